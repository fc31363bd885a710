"""A last block that has no place in the file, because it only shows the edit in use.

    ```python ... ```     the edit
    From the console:
    ```python
    print(Importer(path, dry_run=True).run())
    ```

The reader of the answer knows many such leads, but not all. That nothing ties the block to the file shows only once the
other blocks are placed.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from fapply.answer.edit import Edit, Snippet
from fapply.answer.text import defined_by, is_telling
from fapply.merge.plan import Candidate, Placement, Source
from fapply.text.markers import has_marker, is_dots
from fapply.text.words import says_any, words_of

#: These ask for a block with no verb of adding.
_ASKS = r"(?i)\b(?:too|also|as well|need(?:s|ed)?|required?|must|put)\b"
#: These say that a block is no part of the file, whichever verb they have.
_NO_PART = r"(?i)no need to|не нужно|не надо|不需要|无需|不必|\bin (?:a|the) (?:\w+ )?console\b"


def last_as_example(
    source: Source, edit: Edit, diffs: Sequence[Placement], lazy: Sequence[Placement]
) -> Placement | None:
    """What stands for the edit's last snippet, if that is an example and all the other hunks have their places."""
    last = edit.snippets[-1]
    shown = set(last.lines)
    own = [one for one in lazy if shown.issuperset(one.hunk)]
    others = [*diffs, *(one for one in lazy if not shown.issuperset(one.hunk))]
    has_no_place = own and all(one.doubt and one.doubt.reason == "no-anchor" for one in own)
    if not has_no_place or not others or any(one.doubt for one in others) or not _stands_apart(last, source, others):
        return None
    assumption = f"The last block, `{last.lines[0][:40]}`, has no place in the file, and is taken to be an example."
    return Placement(last.lines, "ast", (Candidate((), 0, 0, "an example"),), assumption=assumption)


def _stands_apart(snippet: Snippet, source: Source, others: Sequence[Placement]) -> bool:
    """Whether it is new statements at the margin, for which no words ask and which the other hunks do not need."""
    lead = snippet.prose.strip().rpartition("\n")[2]
    is_asked = says_any(lead, "add", "replace") and not re.search(_NO_PART, lead)
    if not lead or is_asked or re.search(_ASKS, lead) or snippet.lines[0][:1].isspace():
        return False
    old = set(map(str.strip, source.lines))
    if any(
        defined_by(line) or has_marker(line) or is_dots(line) or (is_telling(line) and line.strip() in old)
        for line in snippet.lines
    ):
        return False
    bound = re.findall(
        r"(?m)^(?:\w+ )*(\w+)(?=(?:: [^=\n]+)? :?= )|^(?:import|from|use) (.*)", "\n".join(snippet.lines)
    )
    needed = {word for one in others for line in one.hunk for word in words_of(line)} - set(words_of(source.text))
    return needed.isdisjoint(words_of(" ".join(map(" ".join, bound))))
