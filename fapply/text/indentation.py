"""How lines are indented."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

#: The columns that models write for a tab, likeliest first.
TAB_WIDTHS = (4, 2, 8, 3)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def margin_of(line: str) -> str:
    """Unlike `indent_of`, all the white space before the text: form feeds and Unicode's spaces too."""
    return line[: len(line) - len(line.lstrip())]


def indent_width(line: str, tab: int) -> int:
    return len(indent_of(line).expandtabs(tab))


def tabbed(columns: int, width: int) -> str:
    return "\t" * (columns // width) + " " * (columns % width)


def usual_step(steps: Counter[int]) -> int:
    return max(steps, key=steps.__getitem__, default=0)


def steps_in(lines: Sequence[str]) -> Counter[int]:
    """How many spaces further in a block's first line stands than the line that opens it."""
    found: Counter[int] = Counter()
    opener = None
    for line in lines:
        if not line.strip():
            continue
        indent = indent_of(line)
        if opener is not None and "\t" not in indent and len(indent) > opener:
            found[len(indent) - opener] += 1
        opener = len(indent) if line.rstrip().endswith((":", "{", " do", " then")) else None
    return found
