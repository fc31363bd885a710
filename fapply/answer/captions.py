"""Old and new code that comments, and not the answer's words, tell apart.

    # Before
    return total
    # After
    return round(total)

As one snippet, this would write both comments and keep both lines.
"""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from fapply.answer.owners import Owned
from fapply.answer.text import Lookup, Original, trimmed
from fapply.text.markers import comment_text, has_marker

_CAPTION = (
    r"(?i)\W*(?:(before|old|original|(?:replace|change) this|instead of)|after|new|(?:with|to|use) this|replace with)"
    r"(?: code| version)?(?: \(.*\))?\W*"
)


def split_at_captions(owned: Owned, lookup: Lookup) -> list[Owned]:
    """A block for each caption, with that caption as the words that lead up to it."""
    block, original = owned.block, lookup(owned.path)
    if block.format or not block.lines or not _caption(block.lines[0], original):
        return [owned]
    starts = [index for index, line in enumerate(block.lines) if _caption(line, original)]
    parts = []
    for start, end in pairwise([*starts, len(block.lines)]):
        words = (*(() if start else block.prose), _caption(block.lines[start], original))
        parts.append(replace(block, lines=trimmed(block.lines[start + 1 : end]), prose=words))
    is_quoted = [all(original.has(line) or has_marker(line) for line in part.lines if line.strip()) for part in parts]
    # New code may have such comments too, but then neither side is in the file.
    is_new_code = not any(is_quoted) and (len(parts) > 1 or parts[0].prose[-1] == "Before:")
    alternates = all(one.prose[-1] != other.prose[-1] for one, other in pairwise(parts))
    if is_new_code or not alternates or not all(part.lines for part in parts):
        return [owned]
    return [owned._replace(block=part) for part in parts]


def _caption(line: str, original: Original) -> str:
    words = comment_text(line) if len(line) < 80 else None
    found = re.fullmatch(_CAPTION, words) if words else None
    if not found or original.has(line):
        return ""
    return "Before:" if found[1] else "After:"
