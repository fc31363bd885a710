"""Find the places at which a file has a hunk's old lines, or already has its new ones."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from fapply.answer.edit import Hunk
from fapply.answer.text import is_telling
from fapply.merge.diff.indent import Fit, fit
from fapply.merge.diff.index import CROWD, Index
from fapply.text.folding import folded
from fapply.text.markers import comment_text

# What each departure from the file costs. Only the order matters: trailing spaces and blank lines are lost in
# passing, a shift is a habit, a forgotten line is a slip, and lines at the wrong depths are probably other lines.
TRAILING_SPACE = 0.1
BLANK_LINE = 0.3
RESPELLED = 0.5
INDENTATION = {"exact": 0.0, "regular": 1.0, "irregular": 4.0}
SLIP = 3.0

#: The most lines in a row, and in all, that a hunk may forget or misquote.
LONGEST_GAP = 4
MOST_SLIPS = 8
#: A comment or a line of prose this similar to the file's is a misquotation of it.
SIMILAR = 0.85
#: Places looked at on either side of a hint, when a hunk fits too many to look at all.
SAMPLE = 8
#: Steps of the search for slips, for each line of the hunk: enough for any hunk that has one place.
EFFORT = 400

_TRAILING_COMMENT = re.compile(r"\s(?:#|//|--|/\*) ?\w.*")


@dataclass(frozen=True)
class Match:
    #: These are the new lines, so the hunk is already there.
    done: bool
    #: For each line of the hunk, its line in the file. None for the other side's, and for a blank that the file lacks.
    at: tuple[int | None, ...]
    start: int
    end: int
    #: Lines of the file that the hunk forgot, and that it misquoted.
    skipped: tuple[int, ...]
    misquoted: tuple[int, ...]
    fit: Fit
    cost: float
    #: How many of its lines hold more than brackets.
    words: int

    @property
    def slips(self) -> int:
        return len(self.skipped) + len(self.misquoted)

    def overlaps(self, other: Match) -> bool:
        return self.start < other.end and other.start < self.end

    def around(self, run: range) -> tuple[int | None, int | None]:
        """The line after the last one placed above a run of the hunk's lines, and the first one placed below it."""
        placed = self._placed
        start, end = bisect_left(placed, (run.start,)), bisect_left(placed, (run.stop,))
        return placed[start - 1][1] + 1 if start else None, placed[end][1] if end < len(placed) else None

    @cached_property
    def _placed(self) -> list[tuple[int, int]]:
        return [(number, line) for number, line in enumerate(self.at) if line is not None]

    def outweighs(self, other: Match) -> bool:
        """Whether it explains so many more lines than the other that its further slips do not matter."""
        return self.words - other.words > self.slips - other.slips


class Side:
    """The old or the new lines of a hunk."""

    def __init__(self, index: Index, hunk: Hunk, done: bool) -> None:
        self.index, self.hunk, self.done = index, hunk, done
        other = "-" if done else "+"
        keys = {number: folded(text) for number, (sign, text) in enumerate(hunk.lines) if sign != other}
        self._all = list(keys)
        #: The numbers within the hunk, and the keys, of the lines that are not blank.
        self.numbers = [number for number, found in keys.items() if found]
        self.keys = [found for found in keys.values() if found]
        self.words = sum(found != "end" and any(map(str.isalnum, found)) for found in self.keys)

    def tight(self, hints: Sequence[int]) -> tuple[list[Match], bool]:
        """The places with these very lines, white space aside, and whether they are only a sample near the hints."""
        rows = list(islice(self.index.runs(self.keys), CROWD + 1))
        crowded = len(rows) > CROWD
        if crowded:
            sample = set(rows[:SAMPLE])
            for row in map(self.index.position, hints):
                sample.update(islice(self.index.runs(self.keys, row), SAMPLE))
                sample.update(islice(self.index.runs(self.keys, row, backwards=True), SAMPLE))
            rows = sorted(sample)
        return [self._match(range(row, row + len(self.keys))) for row in rows], crowded

    def loose(self) -> list[Match]:
        """The places that have these lines but for a few slips. None at all when there are too many to compare."""
        counts = self.index.counts
        present = [place for place, found in enumerate(self.keys) if found in counts]
        telling = sum(is_telling(self.keys[place]) or counts[self.keys[place]] == 1 for place in present)
        allowed = min(MOST_SLIPS, len(present) - 1)
        if not self.words or not present or len(self.keys) - len(present) > len(present) // 3:
            return []
        anchor = min(present, key=lambda place: counts[self.keys[place]])
        if counts[self.keys[anchor]] > CROWD:
            return []
        effort = [EFFORT * len(self.keys)]
        found: list[list[int]] = []
        for row in self.index.runs([self.keys[anchor]]):
            for above, slips in self._extend(anchor, row, -1, allowed, effort):
                below = self._extend(anchor, row, 1, allowed - slips, effort)
                found += ([*reversed(above), row, *rows] for rows, more in below if slips + more)
                if len(found) > CROWD:
                    return []
        matches = [self._match(rows) for rows in found] if effort[0] > 0 else []
        return [match for match in matches if self._is_likely(match, telling) and not self._skips_change(match)]

    def _is_likely(self, match: Match, telling: int) -> bool:
        """Lines may meet by chance: any at the wrong depths, and plain ones unless their depths are exact."""
        if match.skipped and match.fit.kind == "irregular":
            return False
        if telling > (len(self.keys) <= 2):
            return True
        return match.fit.kind == "exact" and not match.misquoted and match.slips == 1 and telling + len(self.keys) > 2

    def _skips_change(self, match: Match) -> bool:
        """To step over a line that the hunk adds just there would add it twice; over one that it removes, keep it."""
        skipped = {line: self.index.line_keys[line] for line in match.skipped}
        changed: set[str] = set()
        for run in self.hunk.runs:
            own = {
                folded(self.hunk.lines[at][1])
                for at in run
                if match.at[at] is None and is_telling(self.hunk.lines[at][1])
            }
            above, below = match.around(run)
            if any(found in own and (above or 0) <= line < (below or match.end) for line, found in skipped.items()):
                return True
            changed |= own
        return bool(changed) and changed <= set(skipped.values())

    def _extend(
        self, anchor: int, row: int, step: int, allowed: int, effort: list[int]
    ) -> Iterator[tuple[list[int], int]]:
        """Each way to place the lines on one side of the anchor: their rows, and the slips that it takes."""
        keys = self.index.keys
        path: list[int] = []
        pending = [(0, row, 0)]
        while pending and effort[0] > 0:
            effort[0] -= 1
            depth, row, slips = pending.pop()
            path[depth:] = [row]
            place = anchor + (depth + 1) * step
            if not 0 <= place < len(self.keys):
                yield path[1:], slips
                continue
            for gap in range(min(LONGEST_GAP, allowed - slips) + 1):
                there = row + (gap + 1) * step
                if not 0 <= there < len(keys):
                    break
                if keys[there] == self.keys[place]:
                    pending.append((depth + 1, there, slips + gap))
                elif not gap and slips < allowed and self._is_misquoted(place, there):
                    pending.append((depth + 1, there, slips + 1))

    def _is_misquoted(self, place: int, row: int) -> bool:
        """Only context may differ, and only in ways that do not make it other code: comments and quote marks."""
        sign, text = self.hunk.lines[self.numbers[place]]
        if sign != " " or self.keys[place] in self.index.counts:
            return False
        line = self.index.lines[self.index.rows[row]]
        if self.index.language.prose or (comment_text(text) and comment_text(line)):
            return similar(text, line) and re.findall(r"\d+", text) == re.findall(r"\d+", line)
        one, other = (folded(_TRAILING_COMMENT.sub("", each)).replace("'", '"').rstrip(";") for each in (text, line))
        return one == other and is_telling(one) and not _TRAILING_COMMENT.search(text.lstrip())

    def _match(self, rows: Sequence[int]) -> Match:
        index, hunk = self.index, self.hunk
        at: list[int | None] = [None] * len(hunk.lines)
        cost = 0.0
        misquoted = []
        for number, found, row in zip(self.numbers, self.keys, rows, strict=True):
            line = at[number] = index.rows[row]
            own, theirs = hunk.lines[number][1].lstrip(), index.lines[line].lstrip()
            if found != index.keys[row]:
                misquoted.append(line)
            elif own != theirs:
                cost += TRAILING_SPACE if own.rstrip() == theirs.rstrip() else RESPELLED
        cost += self._place_blanks(at)
        skipped = tuple(index.rows[row] for one, other in pairwise(rows) for row in range(one + 1, other))
        fitted = fit(index, hunk, at)
        placed = [line for line in at if line is not None]
        cost += INDENTATION[fitted.kind] + SLIP * (len(skipped) + len(misquoted))
        return Match(
            self.done, tuple(at), placed[0], placed[-1] + 1, skipped, tuple(misquoted), fitted, cost, self.words
        )

    def _place_blanks(self, at: list[int | None]) -> float:
        """Pair the blank lines between and around the placed ones, and return the cost of those left over."""
        groups: list[list[int]] = [[]]
        anchors: list[int] = []
        for number in self._all:
            if (line := at[number]) is None:
                groups[-1].append(number)
            else:
                anchors.append(line)
                groups.append([])
        keys = self.index.line_keys
        cost = 0.0
        for place, numbers in enumerate(groups):
            if not place:
                numbers, lines = numbers[::-1], _blanks_from(keys, anchors[0] - 1, -1, len(numbers))
            elif place == len(anchors):
                lines = _blanks_from(keys, anchors[-1] + 1, 1, len(numbers))
            else:
                lines = [line for line in range(anchors[place - 1] + 1, anchors[place]) if not keys[line]]
                if len(numbers) > len(lines):
                    # Those that the file lacks are more likely to be new lines that lost their sign.
                    cost += BLANK_LINE * (len(numbers) - len(lines))
                    numbers = sorted(sorted(numbers, key=self.hunk.inner_blanks.__contains__)[: len(lines)])
                if len(lines) > len(numbers) and self._ends_at_change(numbers, self.numbers[place]):
                    numbers, lines = numbers[::-1], lines[::-1]
            for number, line in zip(numbers, lines, strict=False):
                at[number] = line
                cost += TRAILING_SPACE * (self.hunk.lines[number][1] != self.index.lines[line])
            cost += BLANK_LINE * abs(len(numbers) - len(lines))
        return cost

    def _ends_at_change(self, blanks: Sequence[int], following: int) -> bool:
        """A hunk that forgets a blank line forgets one away from its change, so pair from the change's end."""
        return bool(blanks) and any(sign != " " for sign, _ in self.hunk.lines[blanks[-1] : following + 1])


def _blanks_from(keys: Sequence[str], line: int, step: int, most: int) -> list[int]:
    found: list[int] = []
    while len(found) < most and 0 <= line < len(keys) and not keys[line]:
        found.append(line)
        line += step
    return found


def similar(one: str, other: str, threshold: float = SIMILAR) -> bool:
    from difflib import SequenceMatcher

    matcher = SequenceMatcher(None, one.strip()[:300], other.strip()[:300], autojunk=False)
    return matcher.real_quick_ratio() >= threshold and matcher.ratio() >= threshold
