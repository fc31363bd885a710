"""Windows: the lines of a file that a model needs to see for some hunks, and the way back from its text to splices."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fapply.merge.plan import Source, Splice
from fapply.model.writer import essence
from fapply.text.linediff import differences

#: Lines with text shown on either side of a hunk: enough to tell where it joins the file.
CONTEXT_LINES = 2

#: Lines of the source, from 0, the end excluded.
Span = tuple[int, int]

_OPENERS = ("{", "(", "[")
_CLOSER = re.compile(r"\s*([})\]]|</|(end|fi|done|esac)\b)")


@dataclass(frozen=True)
class Window:
    source: Source
    #: The lines shown, in order. Between the spans, and up to the lines that enclose them, there are gaps.
    numbers: tuple[int, ...]
    #: What is in question.
    spans: tuple[Span, ...]

    @classmethod
    def around(cls, source: Source, spans: Sequence[Span]) -> Window:
        shown = {number for span in spans for number in _enclosed(source.lines, *padded(source.lines, *span))}
        return cls(source, tuple(sorted(shown)), tuple(spans))

    @classmethod
    def whole(cls, source: Source) -> Window:
        return cls(source, tuple(range(len(source.lines))), ((0, len(source.lines)),))

    def near(self) -> set[int]:
        """The spans and their context, without the lines that enclose them."""
        return {number for span in self.spans for number in range(*padded(self.source.lines, *span))}

    def text(self, splices: Iterable[Splice] = ()) -> str:
        """The lines shown, after splices that lie within them."""
        lines: list[str] = []
        done = 0
        for splice in sorted(splices, key=lambda splice: (splice.start, splice.end)):
            lines += (self.source.lines[number] for number in self.numbers if done <= number < splice.start)
            lines += splice.lines
            done = splice.end
        return "\n".join(lines + [self.source.lines[number] for number in self.numbers if number >= done])

    def lead(self) -> str:
        """The lines before the first span."""
        first = min(start for start, _ in self.spans)
        return "".join(f"{self.source.lines[number]}\n" for number in self.numbers if number < first)

    def tail(self) -> str:
        """The lines after the one with text at which the last span joins the file."""
        last = max(end for _, end in self.spans)
        after = [self.source.lines[number] for number in self.numbers if number >= last]
        junction = next((at for at, line in enumerate(after) if line.strip()), len(after))
        return "\n".join(after[junction + 1 :])

    def splices(self, text: str) -> list[Splice] | None:
        """What turns the window into `text`, or None if that changes lines on both sides of a gap at once.

        Only lines with text are compared, without their trailing spaces. So a model's drift in the rest is dropped.
        """
        lines, new = self.source.lines, text.replace("\r\n", "\n").split("\n")
        rows = [number for number in self.numbers if lines[number].strip()]
        filled = [at for at, line in enumerate(new) if line.strip()]
        shown, splices = set(self.numbers), []
        for start, end, first, last in differences(essence(self.text()), essence("\n".join(new))):
            # From the unchanged line above to the one below, with the blank lines between.
            low = rows[start - 1] + 1 if start else rows[0] if rows else 0
            high = rows[end] if end < len(rows) else rows[-1] + 1 if rows else 0
            top = filled[first - 1] + 1 if first else filled[0] if filled else 0
            bottom = filled[last] if last < len(filled) else filled[-1] + 1 if filled else 0
            if not shown.issuperset(range(low, high)):
                side = min(low, high, key=self._distance)
                low, high = (rows[start], rows[end - 1] + 1) if start < end else (side, side)
                top, bottom = (filled[first], filled[last - 1] + 1) if first < last else (0, 0)
            if not shown.issuperset(range(low, high)):
                return None
            splices.append(_trimmed(lines, Splice(low, high, tuple(new[top:bottom]))))
        return splices

    def _distance(self, line: int) -> int:
        return min(distance((line, line), span) for span in self.spans)


def distance(one: Span, other: Span) -> int:
    return max(one[0] - other[1], other[0] - one[1], 0)


def _trimmed(lines: Sequence[str], splice: Splice) -> Splice:
    """Without the blank lines at its ends that the file has already."""
    start, end, new = splice.start, splice.end, splice.lines
    while start < end and new and not (lines[start].strip() or new[0].strip()):
        start, new = start + 1, new[1:]
    while start < end and new and not (lines[end - 1].strip() or new[-1].strip()):
        end, new = end - 1, new[:-1]
    return Splice(start, end, new)


def padded(lines: Sequence[str], start: int, end: int) -> Span:
    """A span with its context."""
    for _ in range(CONTEXT_LINES):
        start = next((number for number in range(start - 1, -1, -1) if lines[number].strip()), start)
        end = next((number + 1 for number in range(end, len(lines)) if lines[number].strip()), end)
    return start, end


def _enclosed(lines: Sequence[str], start: int, end: int) -> list[int]:
    """The span, the lines that open the blocks in which it starts, and those that close the ones in which it ends."""
    numbers = list(range(start, end))
    filled = [number for number in numbers if lines[number].strip()]
    if not filled:
        return numbers
    # A closer's opener stands at its own depth, and a lone brace's header on the line before.
    depth = _depth(lines[filled[0]]) + bool(_CLOSER.match(lines[filled[0]]))
    for number in range(start - 1, -1, -1):
        if depth == 0:
            break
        line = lines[number]
        if line.strip() and _depth(line) < depth and not line.lstrip().startswith(("#", "//", "*")):
            numbers.append(number)
            depth = _depth(line) + (line.strip() == "{" or bool(_CLOSER.match(line)))
    last = lines[filled[-1]]
    depth = _depth(last) + last.rstrip().endswith(_OPENERS)
    for number in range(end, len(lines)):
        if depth == 0:
            break
        line = lines[number]
        if line.strip() and _depth(line) < depth:
            depth = _depth(line)
            if _CLOSER.match(line):
                numbers.append(number)
                depth += line.rstrip().endswith(_OPENERS)
    return numbers


def _depth(line: str) -> int:
    return len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
