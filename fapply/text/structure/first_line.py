"""A snippet's first line often loses its indentation. The second method here would then seem to be in the first.

def add(self):
        ...
    def drop(self):
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from fapply.text.patterns import lazy_compile
from fapply.text.structure.layout import Layout
from fapply.text.structure.text import CLOSER, Text, indentation

_TYPE = lazy_compile(r"\b(?:class|module|impl|struct|object|namespace)\b")


def reindented(text: Text) -> Sequence[str]:
    """The lines, with the indentation that the first one lost."""
    lines = text.lines
    rest = [row for row in range(1, len(lines)) if lines[row].strip()]
    if not rest or not lines[0].strip() or indentation(lines[0]):
        return lines
    leftmost = min(rest, key=lambda row: indentation(lines[row]))
    margin = lines[leftmost][: indentation(lines[leftmost])]
    if text.language.data and lines[0].startswith("- "):
        # A YAML item lines up with the next one, and its first key with its other keys.
        margin = margin if lines[leftmost].lstrip().startswith("- ") else margin[2:]
        return lines if lines[0].endswith(":") else [margin + lines[0], *lines[1:]]
    return [margin + lines[0], *lines[1:]] if margin and _belongs_with(text, leftmost, rest) else lines


def _belongs_with(text: Text, leftmost: int, rest: list[int]) -> bool:
    """Whether the first line is a sibling of the leftmost of the rest, or has it for a closer."""
    lines, first = text.lines, text.lines[0].rstrip()
    has_deeper_body = indentation(lines[rest[0]]) > indentation(lines[leftmost])
    if opened := Layout(text, range(len(lines))).opened.get(0):
        if closer := opened[0][1]:
            return closer == leftmost
        # After a gap, a closer may as well be that of an inner block.
        sure = (has_deeper_body and 1 not in text.gaps) or rest == [leftmost]
        return sure and bool(CLOSER.match(lines[leftmost].lstrip())) and not _TYPE.search(first)
    is_pair = text.language.data and re.search(r": +[^\s|>&#]", first)
    if is_pair or first.endswith((";", ",", "}")) or text.is_comment(0) or text.is_decorator(0):
        return True
    return has_deeper_body and not _TYPE.match(first) and (1 not in text.gaps or "(self" in first)
