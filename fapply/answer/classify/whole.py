"""Whether the answer gives a block as the whole file. Models also call a part "the full code"."""

from __future__ import annotations

import re

from fapply.answer.block import Block
from fapply.answer.text import Original, defined_by, head_of
from fapply.text.words import says, spans

#: Only the end of the prose speaks of the block.
_REACH = 200


def is_whole(block: Block, original: Original) -> bool:
    if block.call:
        return block.call.kind == "write"
    prose = "\n".join(block.prose).strip()[-_REACH:]
    said = [prose[start:end] for start, end in spans(prose, "whole")]
    if not said or _denies(block.lead) or block.lines[0].startswith((" ", "\t")):
        return False
    code = [line.strip() for line in block.lines if line.strip()]
    # "The complete code" or "the full contents" may be a function's.
    names_file = any(says(words, "file") for words in said)
    if names_file and says(block.lead, "whole") and says(block.lead, "replace"):
        return True
    if not original.lines or 2 * len(code) < len(original.lines):
        return False
    if not names_file and not _spans_file(code, original):
        return False
    return 4 * sum(map(original.has, code)) > len(code) or _spans_file(code, original)


def _denies(lead: str) -> bool:
    """As in "Rather than the whole file, here is the function"."""
    instead = r"(?i)\b(?:rather than|instead of)\b"
    return says(lead, "whole") and (says(lead, "negation") or bool(re.search(instead, lead)))


def _spans_file(code: list[str], original: Original) -> bool:
    """Whether the block starts about where the file does, and has most of its definitions."""
    starts_alike = not {*map(head_of, code[:5])}.isdisjoint(map(head_of, original.lines[:2]))
    return starts_alike and 3 * len(original.definitions & set(map(defined_by, code))) >= 2 * len(original.definitions)
