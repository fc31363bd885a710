"""Where the result has each line of a snippet.

This is found from the two texts alone, by greedy tiling: start from the rarest line, take the place where the longest
run of its neighbours fits too, and go on with the lines that are left. So hunks may stand in any order.
"""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Literal

from fapply.answer.edit import Edit
from fapply.merge.verify.comparison import Comparison, is_closer, squeezed
from fapply.text.comments import is_comment
from fapply.text.linediff import Difference
from fapply.text.markers import comment_text, has_marker, hole, inline_marker, is_dots, is_marker, may_be_marker
from fapply.text.patterns import lazy_compile
from fapply.text.signs import read_signs
from fapply.text.words import says

Kind = Literal["code", "comment", "marker", "removal"]

#: A line that the result has more often than this is looked for only near changes and near its neighbours.
_MOST_PLACES = 24
#: Longer lines are data or minified code, and hold no remark and no hole.
_LONGEST_LINE = 1000
_REMARK = lazy_compile(r"\s(?:#|//|--\s|\{?/\*(?!.*\*/\s*[^\s}])|<!--(?!.*-->\s*\S))")
_COMMENT = lazy_compile(r"/|#(?!include|import|define)")
_QUOTES = str.maketrans("'`‘’“”–—", '""""""--')


def split_remark(line: str) -> tuple[str, str]:
    """A line's code, and the comment that trails it."""
    text = line.strip()
    for found in _REMARK.finditer(text) if len(text) < _LONGEST_LINE else ():
        code = text[: found.start()]
        if code.count('"') % 2 == 0 and not _COMMENT.match(code):
            return code, text[found.start() :]
    return text, ""


def loose(line: str) -> str:
    """What is left of a line however a model misquotes it: in white space, quotes, its last mark or its comment."""
    # Every line of a result comes here, so it spares what is slow: the search for a remark, and `translate`.
    text = squeezed(split_remark(line)[0] if "#" in line or "//" in line or "/*" in line or "--" in line else line)
    text = text.removesuffix(";") or text
    return text.replace("'", '"').replace("`", '"') if text.isascii() else text.translate(_QUOTES)


def around_hole(line: str) -> tuple[str, str] | None:
    """The code before and after a marker or dots that stand for a part of the line."""
    start, dots, end = line.partition("<...>")
    return inline_marker(line) or hole(line) or ((f"{start}<", f">{end}") if dots else None)


class Shown:
    """One line of a snippet that is not blank."""

    def __init__(self, text: str, key: str, kind: Kind, snippet: int) -> None:
        #: The line without its sign.
        self.text = text
        self.key = key
        self.kind = kind
        #: Which snippet it is in, and which of the edit's hunks.
        self.snippet = snippet
        self.hunk = 0
        #: Its index in the result, if it is there.
        self.at: int | None = None
        #: A marker or dots stand for a part of it.
        self.holed = False


class Trace:
    """The lines of an edit's snippets, each with its place in the result."""

    def __init__(self, comparison: Comparison, edit: Edit) -> None:
        self.comparison = comparison
        self.keys = list(map(loose, comparison.new.text)) if edit.snippets else []
        self.places: dict[str, list[int]] = defaultdict(list)
        for at, key in enumerate(self.keys):
            self.places[key].append(at)
        source, texts = comparison.source, [snippet.lines for snippet in edit.snippets]
        signed = read_signs(texts, source.lines, source.path) or [[(" ", line) for line in lines] for lines in texts]
        self.lines = [
            Shown(text, key := loose(text), "removal" if sign == "-" else self._kind(text, key), number)
            for number, rows in enumerate(signed)
            for sign, text in rows
            if text.strip()
        ]
        #: For a line of the result that a snippet shows, its index in `lines`.
        self.shown: dict[int, int] = {}
        self._placed: list[int] = []
        self._tile()
        self._fill_holes()
        self._number_hunks()
        if edit.snippets:
            comparison.set_changes(list(self._slid()))

    @cached_property
    def has_markers(self) -> bool:
        return any(line.kind == "marker" and line.at is None for line in self.lines)

    @cached_property
    def skips_code(self) -> bool:
        """Whether a hunk passes over old code with no marker, and the result keeps that code."""
        placed = [(line.hunk, line.at) for line in self.lines if line.at is not None and line.kind == "code"]
        return any(
            hunk == next_hunk and not all(map(self.comparison.new.is_preamble, range(above + 1, below)))
            for (hunk, above), (next_hunk, below) in pairwise(placed)
        )

    @cached_property
    def removed_keys(self) -> set[str]:
        return {loose(self.comparison.old[at]) for at in self.comparison.removed}

    def _kind(self, text: str, key: str) -> Kind:
        if is_marker(text) or is_dots(text) or (text.startswith("@@") and key not in self.places):
            return "marker"
        if is_comment(text, self.comparison.language):
            return "comment"
        if key in self.removed_keys:
            remark = split_remark(text)[1]
            return "removal" if remark and says(remark, "remove") else "code"
        return "comment" if key not in self.places and self._is_foreign_comment(text) else "code"

    def _is_foreign_comment(self, text: str) -> bool:
        """Models write their remarks in any language's syntax."""
        starts = ("//", "/*", "<!--", "{/*", "{#", "<%#", "{{!") + (
            () if self.comparison.language.prose else ("# ", "-- ")
        )
        if text.startswith(".. ") and "::" not in text and not text.startswith((".. _", ".. [")):
            return True
        if self.comparison.language.prose and text[0] + text[-1] == "[]" and says(text, "remove"):
            return True
        return text.lstrip().startswith(starts) or (comment_text(text) is not None and may_be_marker(text))

    def _tile(self) -> None:
        added = {self.keys[at] for at in self.comparison.added} if self.lines else set()
        seeds = [
            number
            for number, line in enumerate(self.lines)
            if line.key in self.places and line.kind != "removal" and (line.kind != "marker" or line.key in added)
        ]
        seeds.sort(key=self._vagueness)
        for number in seeds:
            line = self.lines[number]
            if line.at is None and (free := self._free_places(number)):
                tiles = [self._tile_at(number, at) for at in free]
                first, at, size = max(tiles, key=self._worth) if len(tiles) > 1 else tiles[0]
                if size > 1 or at in self.comparison.added or self._stands_alone(number, at):
                    for offset in range(size):
                        self._place(first + offset, at + offset)

    def _vagueness(self, number: int) -> tuple[bool, int, bool]:
        """A line that only leads up to a marker must not take the place of its equal in new code."""
        line = self.lines[number]
        leads_to_marker = any(one.kind == "marker" for one in self.lines[number + 1 : number + 2])
        return is_closer(line.text), len(self.places[line.key]), leads_to_marker

    def _stands_alone(self, number: int, at: int) -> bool:
        """A closer or a comment says too little to be placed with no neighbour, unless it is in order and near."""
        line = self.lines[number]
        if line.kind == "code" and not is_closer(line.text):
            return True
        above, below = self._neighbours(number)
        return at - 1 == above or at + 1 == below or (line.kind == "comment" and len(self.places[line.key]) == 1)

    def _place(self, number: int, at: int) -> None:
        self.lines[number].at, self.shown[at] = at, number
        insort(self._placed, number)

    def _neighbours(self, number: int) -> tuple[int | None, int | None]:
        """Where the nearest lines above and below this one, of those that are placed, stand in the result."""
        after = bisect_left(self._placed, number)
        near = (
            self.lines[self._placed[side]] if 0 <= side < len(self._placed) else None for side in (after - 1, after)
        )
        above, below = (line.at if line and line.snippet == self.lines[number].snippet else None for line in near)
        return above, below

    def _free_places(self, number: int) -> list[int]:
        places = self.places[self.lines[number].key]
        if len(places) > _MOST_PLACES:
            changes = (change.new_start for change in self.comparison.changes[:_MOST_PLACES])
            centres = (bisect_left(places, at) for at in (*self._neighbours(number), *changes, 0) if at is not None)
            places = sorted({at for centre in centres for at in places[max(0, centre - 2) : centre + 2]})
        return [at for at in places if at not in self.shown]

    def _tile_at(self, number: int, at: int) -> tuple[int, int, int]:
        """The longest run of free lines around this pair: its first line on each side, and its length."""

        def fits(offset: int) -> bool:
            if not (0 <= number + offset < len(self.lines) and 0 <= at + offset < len(self.keys)):
                return False
            line = self.lines[number + offset]
            free = line.at is None and at + offset not in self.shown and line.kind != "removal"
            return free and line.key == self.keys[at + offset] and line.snippet == self.lines[number].snippet

        up = down = 1
        while fits(-up):
            up += 1
        while fits(down):
            down += 1
        return number - up + 1, at - up + 1, up + down - 1

    def _worth(self, tile: tuple[int, int, int]) -> tuple[float, int]:
        """A place is better the more lines fit there, if they are new or beside a change, and if it keeps the order."""
        first, at, size = tile
        changes = self.comparison.changes
        worth = size + 2.0 * sum(row in self.comparison.added for row in range(at, at + size))
        nearest = bisect_left(changes, at, key=lambda change: change.new_end)
        worth += nearest < len(changes) and changes[nearest].new_start <= at + size
        above, below = self._neighbours(first)
        gaps = [gap for gap in (above is not None and at - above, below is not None and below - at - size + 1) if gap]
        worth += sum(3 if gap == 1 else 1.5 if gap > 0 else 0 for gap in gaps)
        return worth, -min(map(abs, gaps), default=0)

    def _fill_holes(self) -> None:
        """`def send(...):` is the line of the result that starts like it."""
        for number, line in enumerate(self.lines):
            if line.at is not None or line.kind != "code" or not (parts := around_hole(line.text)):
                continue
            line.holed = True
            if not (start := squeezed(parts[0]).removesuffix("{").translate(_QUOTES)):
                line.kind = "marker"
                continue
            # The result may have each argument on a line of its own.
            opening = start[: start.find("(") + 1] or start
            starts = (start, f"{opening[:-1]}<")  # It may also have type parameters that the line leaves out.
            found = [at for at, key in enumerate(self.keys) if key.startswith(starts) or key == opening]
            found = [at for at in found if at not in self.shown]
            if found:
                self._place(number, max(found, key=lambda at: self._worth((number, at, 1))))

    def _number_hunks(self) -> None:
        hunk = 0
        for number, line in enumerate(self.lines):
            added = self.comparison.added
            heads_nothing_new = line.at is None or (line.at in added and line.at + 1 not in added)
            if heads_nothing_new and line.kind == "comment" and may_be_marker(line.text):
                line.kind = "marker"
            hunk += bool(number) and self.lines[number - 1].snippet != line.snippet
            line.hunk = hunk
            hunk += (line.kind == "marker" and line.at is None) or (line.holed and not self._is_one_line(line))
            hunk += line.kind == "code" and bool(remark := split_remark(line.text)[1]) and has_marker(remark)

    def _is_one_line(self, line: Shown) -> bool:
        return line.at is not None and self.comparison.new.block_end(line.at) == line.at + 1

    def line_at(self, at: int) -> Shown:
        return self.lines[self.shown[at]]

    def joined(self, at: int) -> bool:
        """Whether one hunk shows this line of the result and the next, with no marker and no written line between."""
        first, second = self.shown.get(at), self.shown.get(at + 1)
        if first is None or second is None or second < first or self.lines[first].hunk != self.lines[second].hunk:
            return False
        if any(self.line_at(row).kind == "marker" and row in self.comparison.added for row in (at, at + 1)):
            return False  # Dots that were written as code enclose nothing.
        return all(self.lines[number].at is None for number in range(first + 1, second))

    def dropped_around(self, at: int) -> list[Shown]:
        """The snippet's lines that the result lacks, just after the line before `at` and just before the line at it."""
        found: dict[int, Shown] = {}
        for number, step in ((self.shown.get(at - 1), 1), (self.shown.get(at), -1)):
            while number is not None and 0 <= (number := number + step) < len(self.lines):
                if self.lines[number].at is not None:
                    break
                found[number] = self.lines[number]
        return list(found.values())

    def _slid(self) -> Iterator[Difference]:
        """Among equal lines an insertion or a removal can slide. Take the place that agrees best with the snippet."""
        comparison, floor = self.comparison, 0
        ceilings = [*(change.start for change in comparison.changes[1:]), len(comparison.old)]
        for change, ceiling in zip(comparison.changes, ceilings, strict=False):
            start, end, new_start, new_end = change
            if start == end or new_start == new_end:
                side, first, last = (comparison.new, *change[2:]) if start == end else (comparison.old, start, end)
                up = down = 0
                while start - up > floor and squeezed(side[first - up - 1]) == squeezed(side[last - up - 1]):
                    up += 1
                while end + down < ceiling and squeezed(side[first + down]) == squeezed(side[last + down]):
                    down += 1
                # Among many equal lines, only the ends and the places that the snippet shows are worth a try.
                steps = {*range(-up, down + 1)[:_MOST_PLACES], *range(-up, down + 1)[-_MOST_PLACES:]}
                steps.update(at - new_start for at in (self.shown if up + down > _MOST_PLACES else ()))
                slid = (Difference(*(at + step for at in change)) for step in sorted(steps) if -up <= step <= down)
                change = max(slid, key=self._agreement) if up or down else change
            floor = change.end
            yield change

    def _agreement(self, change: Difference) -> tuple[int, int, bool, bool]:
        start, end, new_start, new_end = change
        side, first = (self.comparison.new, new_start) if start == end else (self.comparison.old, start)
        shown = (
            sum(at in self.shown for at in range(new_start, new_end)) if start == end else self.joined(new_start - 1)
        )
        is_fence = side[first].strip() == "```"
        opens = not (side.is_closer(first) or is_fence) and (not first or not side.is_preamble(first - 1))
        is_set_off = first > 0 and side.rows[first] > side.rows[first - 1] + 1
        return shown, len(side[first].lstrip()) - len(side[first]) if opens else -_LONGEST_LINE, opens, is_set_off
