"""How doubts and assumptions refer to a hunk and to lines of the file."""

from __future__ import annotations

from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.outline import Outline

MORE_CONTEXT = "Show an unchanged line above and below the change."
_LONGEST_QUOTE = 40


def quoted(line: Line) -> str:
    return f"`{line.key}`" if len(line.key) <= _LONGEST_QUOTE else f"`{line.key[: _LONGEST_QUOTE - 3]}`…"


def subject(hunk: Hunk) -> str:
    """The line by which the user knows a hunk: its first new one."""
    worded = [line for line in hunk.lines if not line.shape.bare] or hunk.lines
    return quoted(next((line for line in worded if not line.known), worded[0]))


def line_numbers(span: range, outline: Outline) -> str:
    first, last = outline.rows[span.start] + 1, outline.rows[span.stop - 1] + 1
    return f"line {first}" if first == last else f"lines {first} to {last}"
