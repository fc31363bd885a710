"""Blocks that are no part of the edit.

    Make it return early:      ```python ... ```    the edit
    You can call it like so:   ```python ... ```    would be appended to the file
    Then run:                  ```sh ... ```        would be too

Dropping a block that was meant loses part of the edit, while keeping one that was not usually ends in a doubt. So the
file speaks first: a block that shares lines with it stays. Then what the block is speaks (`foreign`), and the words
come last (`usage`).
"""

from __future__ import annotations

import re

from fapply.answer.block import Block, Part
from fapply.answer.classify import Aside
from fapply.answer.classify.foreign import A_COMMAND, why_elsewhere, why_not_code, why_not_this_language
from fapply.answer.classify.siblings import Siblings
from fapply.answer.kinds import kind_of_file
from fapply.answer.text import ANCHORED, Original, asks_for_change, is_telling
from fapply.errors import Refusal
from fapply.text.markers import has_marker
from fapply.text.words import says, spans


def why_call_is_aside(block: Block) -> Aside | None:
    if block.call and block.call.kind in ("shell", "look"):
        return A_COMMAND if block.call.kind == "shell" else Aside("a call that changes nothing", is_plain=True)
    return None


def why_beside_hunks(block: Block, siblings: Siblings, original: Original) -> Aside | None:
    """A model that writes hunks gives its edits so. A plain block beside them is one only if it clearly is."""
    if not siblings.has_hunks or not original.exists:
        return None
    code = [line.strip() for line in block.lines if any(map(str.isalnum, line)) and not has_marker(line)]
    new = [line for line in code if not original.has(line) and line not in siblings.changed]
    is_lazy = any(map(has_marker, block.lines))
    if any(is_telling(line) and line in siblings.changed for line in code):
        is_own = len(new) > (0 if is_lazy else len(code) / 2) and (
            asks_for_change(block.lead) or block.basis == "label"
        )
        return None if is_own else Aside("a view of what the hunks change", is_plain=not new)
    if not new:  # With markers, old lines alone may show a removal or a move.
        return None if is_lazy or says(block.lead, "remove") else Aside("the code as it is", is_plain=True)
    if is_lazy or block.basis == "label" or asks_for_change(block.lead) or original.fit(block.lines) >= ANCHORED:
        return None
    return why_not_this_language(block, original) or Aside("an illustration beside the hunks")


def why_aside(block: Block, original: Original, siblings: Siblings, is_alone: bool) -> Aside | None:
    """What a snippet's block is, if it is not part of the edit."""
    if not block.fenced or block.basis == "label":
        return None
    if block.basis == "sentence":
        # "You can now use `app.py` like this" names the file too.
        return None if is_alone or original.share(block.lines) >= ANCHORED else why_elsewhere(block, original)
    if why := why_not_this_language(block, original):
        return why
    if siblings.has_started:
        from fapply.answer.classify.usage import is_example_of_edit

        if is_example_of_edit(block, siblings):
            return Aside("an example", is_plain=True)
    if is_alone or original.share(block.lines) >= ANCHORED or _opens_old_block(block, original):
        return None
    if kind_of_file(original.path) == "document" and original.has(block.lines[0]) and original.has(block.lines[-1]):
        return None  # It may change an example that the document has.
    if why := why_elsewhere(block, original):
        return why
    if any(map(has_marker, block.lines)):
        return None
    from fapply.answer.classify.usage import why_usage

    return why_not_code(block, original, siblings) or why_usage(block, original, siblings)


def _opens_old_block(block: Block, original: Original) -> bool:
    """Whether it starts with a header that the file has once, and is not called an example."""
    first = block.lines[0]
    is_header = first.endswith("{") or (first.endswith(":") and first[0].isspace())
    return is_header and original.lines.count(first.strip()) == 1 and not says(block.lead, "example")


def is_alternative(block: Block) -> bool:
    """Whether the block is offered in place of an earlier one. Numbered options are the user's to choose from."""
    for line in block.prose:
        title = re.sub(r"^\W+", "", line[:60])
        if any(
            not start and re.match(r"(?i) ?(?:[2-9b二]|two)(?![a-z\d])", title[end:])
            for start, end in spans(title, "option")
        ):
            message = "The answer offers several options for one file."
            raise Refusal("ambiguous", message, "Give only the one that you want.")
    lead = re.sub(r"^\W+", "", block.lead)
    return bool(re.match(r"(?i)or\b", lead)) or any(start == 0 for start, _ in spans(lead, "alternative"))


def is_superseded(part: Part, siblings: Siblings) -> bool:
    """Whether the last block, as the complete result, holds all that this one adds, or writes the file anew."""
    if part.block.call and siblings.ends_in_write:
        return True
    code = [line.strip() for line in part.added if line.strip() and not has_marker(line)] if siblings.recap else []
    return bool(code) and siblings.recap.issuperset(code)
