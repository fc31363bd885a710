"""Old and new code that comments, and not the answer's words, tell apart.

    # Before
    return total
    # After
    return round(total)

As one snippet, this would write both comments and keep both lines.
"""

from __future__ import annotations

import re
from itertools import pairwise

from fapply.answer.block import Block
from fapply.answer.text import Original, has_cjk, is_english, trimmed
from fapply.text.markers import comment_text, has_marker
from fapply.text.words import says, words_of

_ENGLISH = (
    r"(?i)\W*(?:(before|old|original|(?:replace|change) this|instead of)|after|new|(?:with|to|use) this|replace with)"
    r"(?: code| version)?(?: \(.*\))?\W*"
)
BEFORE, AFTER = "Before:", "After:"


def split_at_captions(block: Block, original: Original) -> list[Block]:
    """A block for each caption, with that caption as the words that lead up to it."""
    if block.format or block.call or not block.lines or not _caption(block.lines[0], original):
        return [block]
    starts = [index for index, line in enumerate(block.lines) if _caption(line, original)]
    parts = []
    for start, end in pairwise([*starts, len(block.lines)]):
        words = (*(() if start else block.prose), _caption(block.lines[start], original))
        parts.append(block._replace(lines=trimmed(block.lines[start + 1 : end]), prose=words))
    is_quoted = [all(original.has(line) or has_marker(line) for line in part.lines if line.strip()) for part in parts]
    # New code may have such comments too, but then neither side is in the file.
    is_new_code = not any(is_quoted) and (len(parts) > 1 or parts[0].prose[-1] == BEFORE)
    alternates = all(one.prose[-1] != other.prose[-1] for one, other in pairwise(parts))
    return [block] if is_new_code or not alternates or not all(part.lines for part in parts) else parts


def _caption(line: str, original: Original) -> str:
    words = comment_text(line) if len(line) < 80 else None
    if not words or original.has(line):
        return ""
    if found := re.fullmatch(_ENGLISH, words):
        return BEFORE if found[1] else AFTER
    is_short = len("".join(words_of(words))) <= 6 if has_cjk(words) else len(words_of(words)) <= 3
    if not is_short or has_marker(line) or is_english(words) or says(words, "add") or says(words, "remove"):
        return ""
    if says(words, "this") and (says(words, "replace") or not says(words, "revised")):
        return BEFORE
    if not has_cjk(words) and len(words_of(words)) > 1:
        return ""
    if says(words, "current") or (says(words, "before") and (says(words, "changed") or not has_cjk(words))):
        return BEFORE
    is_new = says(words, "replace") or (says(words, "after") and (says(words, "changed") or not has_cjk(words)))
    return AFTER if is_new or says(words, "revised") else ""
