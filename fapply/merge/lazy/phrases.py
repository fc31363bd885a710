"""How doubts and assumptions refer to a hunk and to lines of the file."""

from __future__ import annotations

from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.outline import Outline

MORE_CONTEXT = "Show an unchanged line above and below the change."
_LONGEST_QUOTE = 40


def quoted(line: Line) -> str:
    return f"`{line.key}`" if len(line.key) <= _LONGEST_QUOTE else f"`{line.key[: _LONGEST_QUOTE - 3]}`…"


def subject(hunk: Hunk, below: Line | None = None) -> str:
    """The line by which the user knows a hunk, or its part below a line: the first new one."""
    lines = hunk.lines[hunk.lines.index(below) + 1 :] if below else hunk.lines
    worded = [line for line in lines if not line.shape.bare] or hunk.lines
    return quoted(next((line for line in worded if not line.known), worded[0]))


def line_numbers(span: range, outline: Outline) -> str:
    first, last = outline.rows[span.start] + 1, outline.rows[span.stop - 1] + 1
    return f"line {first}" if first == last else f"lines {first} to {last}"
