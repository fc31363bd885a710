"""Windows: the lines of a file that a model needs to see for some hunks, and the way back from its text to splices."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from fapply.merge.plan import Options, Placement, Source, Splice
from fapply.model.writer import Job
from fapply.text.languages import language_of

#: Lines with text shown on either side of a hunk: enough to tell where it joins the file.
CONTEXT_LINES = 2

#: Lines of the source, from 0, the end excluded.
Span = tuple[int, int]

_OPENERS = ("{", "(", "[")
_CLOSER = re.compile(r"\s*([})\]]|</|(end|fi|done|esac)\b)")
_COMMENT_ENDS = {"/*": " */", "<!--": " -->"}


@dataclass(frozen=True)
class Window:
    source: Source
    #: The lines shown, in order. Between the spans, and up to the lines that enclose them, there are gaps.
    numbers: tuple[int, ...]
    #: What is in question.
    spans: tuple[Span, ...]

    @classmethod
    def around(cls, source: Source, spans: Sequence[Span]) -> Window:
        shown = {number for span in spans for number in _enclosed(source.lines, *_padded(source.lines, *span))}
        return cls(source, tuple(sorted(shown)), tuple(spans))

    @classmethod
    def whole(cls, source: Source) -> Window:
        return cls(source, tuple(range(len(source.lines))), ((0, len(source.lines)),))

    def near(self) -> set[int]:
        """The spans and their context, without the lines that enclose them."""
        return {number for span in self.spans for number in range(*_padded(self.source.lines, *span))}

    def text(self, splices: Iterable[Splice] = ()) -> str:
        """The lines shown, after splices that lie within them."""
        lines: list[str] = []
        done = 0
        for splice in sorted(splices, key=lambda splice: (splice.start, splice.end)):
            lines += (self.source.lines[number] for number in self.numbers if done <= number < splice.start)
            lines += splice.lines
            done = splice.end
        return "\n".join(lines + [self.source.lines[number] for number in self.numbers if number >= done])

    def job(self, placements: Sequence[Placement]) -> Job:
        """Ask for these hunks. The lines before the first span are not in question."""
        comment = language_of(self.source.path).comments[0]
        marker = f"{comment} ... existing code ...{_COMMENT_ENDS.get(comment, '')}"
        update = [marker]
        for placement in placements:
            update += [*placement.hunk, marker]
        first = min(start for start, _ in self.spans)
        lead = "".join(f"{self.source.lines[number]}\n" for number in self.numbers if number < first)
        return Job(self.text(), "\n".join(update), self.guess(placements), lead)

    def guess(self, placements: Sequence[Placement]) -> str | None:
        if not all(placement.candidates for placement in placements):
            return None
        return self.text(splice for placement in placements for splice in placement.candidates[0].splices)

    def splices(self, text: str) -> list[Splice] | None:
        """What turns the window into `text`, or None if that changes lines on both sides of a gap at once.

        Models pad and trim the ends of their reply, so blank lines there are not compared.
        """
        lines = self.source.lines
        numbers = [self.numbers[index] for index in _filled([lines[number] for number in self.numbers])]
        new = text.replace("\r\n", "\n").split("\n")
        new = [new[index] for index in _filled(new)]
        if not numbers:
            return [Splice(0, 0, tuple(new))] if new else []
        old = [lines[number].rstrip() for number in numbers]
        changes = SequenceMatcher(None, old, [line.rstrip() for line in new], autojunk=False).get_opcodes()
        splices = []
        for kind, start, end, first, last in changes:
            if kind == "equal":
                continue
            if start == end:
                sides = {numbers[start - 1] + 1} if start else set()
                sides |= {numbers[start]} if start < len(numbers) else set()
                span = (at := min(sides, key=lambda side: (self._distance(side), side)), at)
            elif numbers[end - 1] - numbers[start] == end - 1 - start:
                span = (numbers[start], numbers[end - 1] + 1)
            else:
                return None
            splices.append(Splice(*span, tuple(new[first:last])))
        return splices

    def _distance(self, line: int) -> int:
        return min(distance((line, line), span) for span in self.spans)


def spans_of(source: Source, placements: Sequence[Placement], index: int, options: Options, most: int) -> list[Span]:
    """Where a hunk may go: its candidates, if it is in doubt; with none, all between the sure hunks on either side."""
    placement = placements[index]
    if placement.candidates:
        return [
            (
                min([candidate.start, *(splice.start for splice in candidate.splices)]),
                max([candidate.end, *(splice.end for splice in candidate.splices)]),
            )
            for candidate in placement.candidates[: most if placement.doubt else 1]
        ]
    low, high = (options.lines[0] - 1, options.lines[1]) if options.lines else (0, len(source.lines))
    before = [other.candidates[0].end for other in placements[:index] if not other.doubt]
    after = [other.candidates[0].start for other in placements[index + 1 :] if not other.doubt]
    start, end = max([low, *before[-1:]]), min([high, len(source.lines), *after[:1]])
    return [(start, end)] if start <= end else [(low, min(high, len(source.lines)))]


def distance(one: Span, other: Span) -> int:
    return max(one[0] - other[1], other[0] - one[1], 0)


def essence(text: str) -> list[str]:
    """A text without what models are careless of: blank lines and trailing spaces."""
    return [line.rstrip() for line in text.split("\n") if line.strip()]


def _padded(lines: Sequence[str], start: int, end: int) -> Span:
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


def _filled(lines: Sequence[str]) -> range:
    """From the first line with text to the last."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    return range(filled[0], filled[-1] + 1) if filled else range(0)
