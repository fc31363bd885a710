"""A snippet that is the whole file: because there is no file yet, or because the user or the answer says so."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from fapply.answer.edit import Edit
from fapply.errors import Refusal
from fapply.merge.plan import Candidate, Options, Placement, Source, Splice
from fapply.text.markers import has_marker, is_dots

_SAYS_WHOLE = r"(?i)\b(?:whole|full|complete|entire)(?: \w+)? (?:file|module|contents)\b|\bin (?:full|its entirety)\b"
#: Comparing line by line can take quadratic time.
_MOST_COMPARED = 5000


def place_whole(source: Source, edit: Edit, options: Options) -> Placement | None:
    """None if the snippets are to be merged into the file."""
    if options.whole or not source.text.strip():
        if len(edit.snippets) > 1:
            message = f"The answer has {len(edit.snippets)} blocks for this file, and the whole file is one."
            raise Refusal("ambiguous", message, "Give the whole file in one block.")
    elif len(edit.snippets) > 1 or edit.hunks or options.lines or not _declared(source, edit):
        return None
    lines = edit.snippets[0].lines
    candidate = Candidate(tuple(_splices(source.lines, lines)), 0, len(source.lines), "the whole file")
    return Placement(lines, "ast", (candidate,))


def _declared(source: Source, edit: Edit) -> bool:
    """Models also call a part "the full file", so it must be of a like size, and have no marker."""
    snippet = edit.snippets[0]
    if not re.search(_SAYS_WHOLE, snippet.prose[-200:]) or 2 * len(snippet.lines) < len(source.lines):
        return False
    old = set(map(str.strip, source.lines))
    new = [line for line in snippet.lines if line.strip() not in old]
    elides = any(has_marker(line) or is_dots(line) for line in new)
    return not elides and 4 * len(new) < 3 * len(snippet.lines)


def _splices(old: Sequence[str], new: Sequence[str]) -> Iterator[Splice]:
    from difflib import SequenceMatcher

    start, end = 0, len(old)
    while end and not old[end - 1].strip():
        end -= 1
    new = list(new)
    while start < end and new and old[end - 1] == new[-1]:
        end -= 1
        new.pop()
    while start < min(end, len(new)) and old[start] == new[start]:
        start += 1
    old, new = old[start:end], new[start:]
    steps = [("replace", 0, len(old), 0, len(new))] if old or new else []
    if len(old) < _MOST_COMPARED:
        steps = list(SequenceMatcher(None, old, new).get_opcodes())
    for kind, old_start, old_end, new_start, new_end in steps:
        if kind != "equal":
            yield Splice(start + old_start, start + old_end, tuple(new[new_start:new_end]))
