"""Every line of the file that a line of a hunk may be. `anchors` picks the ones that fit together."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from math import log
from typing import NamedTuple

from fapply.merge.lazy import costs
from fapply.merge.lazy.bounds import member_bounds
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.likeness import Likeness, is_new_statement, statement_of
from fapply.merge.lazy.outline import DEFINITIONS, Outline
from fapply.merge.lazy.pairs import likeness as alike

#: A line that the file has more often than this is looked for only near the anchors of rarer ones.
_COMMON = 12
#: The most places at which one line is tried.
MOST_PLACES = 300
#: A hunk of this many lines, or of this many common ones, is too long for the slow searches.
_LONG_HUNK = 400
_MANY_COMMON = 40
#: With this many namesakes, it is not worth comparing a header with each.
_MANY_NAMESAKES = 30
#: A header that is more like its namesake's than this gains, and any other loses.
_USUAL_LIKENESS = 0.7
#: The support at which a new member of one line may be an old one under another name.
_RENAMED = costs.ALIKE + 0.15
#: How much a name tells about the place, for the kinds of member whose names are often used again.
_NAME_WEIGHTS = {"variable": 0.6, "key": 0.6, "import": 0.5, "element": 0.15, "item": 0.7}


class Anchor(NamedTuple):
    """Line `index` of a hunk is the file's line `at`, or its new version. A `firm` one is more than a resemblance."""

    index: int  # type: ignore[assignment]
    at: int
    gain: float
    firm: bool = True


class Matcher:
    """Collects the possible anchors of one hunk."""

    def __init__(self, hunk: Hunk, likeness: Likeness, within: range) -> None:
        self.hunk, self.lines, self.within = hunk, hunk.lines, within
        self.likeness, self.outline = likeness, likeness.outline
        self._own = set(hunk.lines)
        self._bounds = member_bounds(hunk, self.outline)
        self._found: dict[tuple[int, int], Anchor] = {}
        #: The indexes of the lines that the file has too often to try each place.
        self._common: list[int] = []
        #: Resemblances below even odds.
        self._faint: list[Anchor] = []

    def anchors(self) -> list[Anchor]:
        """In the order of the hunk, and then of the file."""
        for index, line in enumerate(self.lines):
            self._match(index, line)
        self._drop_sheltered()
        if not self._common and not self._has_firm():  # Then the hunk must replace something.
            self._add(self._faint)
        if len(self.lines) == 1:  # With no context, a line for another name may as well be one more of a series.
            self._keep(a for a in self._found.values() if not self.likeness.is_sibling(a.at, self.lines[0]))
        if not self._has_firm():
            self._common += [index for index, line in enumerate(self.lines) if self._closes_outer_block(line)]
        rare = sorted(self._found.values())
        for index in self._common:
            self._add(self._near_rare(index, rare))
        return sorted(
            anchor
            for anchor in self._found.values()
            if anchor.at in self.within and anchor.at not in self.likeness.condemned
        )

    def _match(self, index: int, line: Line) -> None:
        if line.fresh:
            self._add(self._renamed(index, line))
            return
        self._add(self._namesakes(index, line))
        if line.shape.bare:
            self._add(self._outer_closers(index, line))
            return
        if line.key.startswith("#endif") and line.opener and not line.opener.known:
            return
        places = self.outline.places.get(line.key, ())
        if len(places) > _COMMON:
            self._common.append(index)
        else:
            self._add(Anchor(index, at, self.likeness.gain(1.0, line)) for at in places)
        if not line.known:
            renamed = self.outline.places.get(self.likeness.with_old_names(line.key), ())
            if not renamed and len(line.shape.words) > 2 and not self.outline.language.prose:
                ending = line.key[:-1] if line.key[-1] == "," else line.key + ";"  # What was last has a successor.
                renamed = self.outline.places.get(ending) or self.outline.places.get(line.shape.without_brace, ())
            if len(renamed) == 1:
                self._add([Anchor(index, renamed[0], self.likeness.gain(1.0, line))])
                return
        redefines = line.namesakes and line.member and line.member.kind in DEFINITIONS
        if not line.known and not redefines and len(self.lines) < _LONG_HUNK:
            for at, support in self.likeness.resembling(line, statement_of(self.lines, index))[:4]:
                anchor = Anchor(index, at, self.likeness.gain(support, line), firm=False)
                if support > costs.ALIKE:
                    self._add([anchor])
                else:
                    self._faint.append(anchor)

    def _renamed(self, index: int, line: Line) -> Iterator[Anchor]:
        """The old lines from which a new member of one line may differ only by its name."""
        if line.fresh is line and len(line.extent) == 1:
            for at, support in self.likeness.resembling(line, [line])[:2]:
                may_be_it = is_new_statement(line) or self.outline.shape(at).words == line.shape.words
                if may_be_it and support > _RENAMED and not self.likeness.adding and len(line.shape.words) > 3:
                    yield Anchor(index, at, self.likeness.gain(support, line), firm=False)

    def _namesakes(self, index: int, line: Line) -> Iterator[Anchor]:
        """The headers of the file's members that have this line's identity."""
        if not line.member or not line.namesakes:
            return
        weight = _NAME_WEIGHTS.get(line.member.kind, 1.0)
        identity = max(0.5, costs.IDENTITY * weight - costs.REPEATED * log(len(line.namesakes)))
        for old in line.namesakes[:MOST_PLACES]:
            at, gain = self.outline.position(old.head), identity
            if len(line.namesakes) < _MANY_NAMESAKES:
                gain += costs.LIKENESS / 2 * (alike(self.outline.shape(at), line.shape) - _USUAL_LIKENESS)
            yield Anchor(index, at, max(0.3, gain) * (costs.SHELTERED if line.sheltered else 1))

    def _outer_closers(self, index: int, line: Line) -> Iterator[Anchor]:
        """Where the file closes the block that an earlier hunk opened and this line closes."""
        opener = line.opener
        while opener and opener in self._own and opener.shape.closes:
            opener = opener.opener
        if not opener or opener in self._own:
            return
        for at in _closers(opener, line, self.likeness):
            after_body = self.hunk.before.indent > line.indent and all(o.shape.bare for o in self.lines[:index])
            certain = after_body and len(homes(opener, self.likeness)) == 1
            yield Anchor(index, at, costs.CLOSER + costs.IN_BLOCK * certain)

    def _drop_sheltered(self) -> None:
        """Where other lines anchor firmly, a new block is judged as a whole, by where those put it."""
        exposed = [anchor for anchor in self._found.values() if not self.lines[anchor.index].sheltered]
        if any(anchor.firm for anchor in exposed):
            self._keep(exposed)
            self._common = [index for index in self._common if not self.lines[index].sheltered]

    def _near_rare(self, index: int, rare: list[Anchor]) -> Iterator[Anchor]:
        """The places of a common line to which the nearest rare anchors point, or many if none of those is firm."""
        line = self.lines[index]
        places = self.outline.places.get(line.key, [])
        near = bisect_left(rare, (index,))
        chosen = []
        for anchor in rare[max(0, near - 4) : near + 4]:
            cut = bisect_left(places, anchor.at + index - anchor.index)
            chosen += places[max(0, cut - 1) : cut + 2]
        if len(self._common) < _MANY_COMMON and not any(anchor.firm for anchor in rare[:50]):
            chosen += places[bisect_left(places, self.within.start) :][:MOST_PLACES]
        gain = self.likeness.gain(1.0, line)
        for at in chosen or places[bisect_left(places, index) :][:2]:
            if not line.shape.bare or self.outline.indents[at] == line.indent:
                yield Anchor(index, at, gain)

    def _closes_outer_block(self, line: Line) -> bool:
        return line.shape.bare and line.shape.closes and not line.fresh and line.opener not in self._own

    def _has_firm(self) -> bool:
        return any(anchor.firm for anchor in self._found.values())

    def _add(self, anchors: Iterable[Anchor]) -> None:
        """Of two anchors between the same lines, the one with more gain stays."""
        for anchor in anchors:
            rival = self._found.get(anchor[:2])
            line = self.lines[anchor.index]
            allowed = all(anchor.at in bounds.get(line, self.within) for bounds in (self._bounds, self.likeness.bounds))
            if allowed and (not rival or rival.gain < anchor.gain):
                self._found[anchor[:2]] = anchor

    def _keep(self, anchors: Iterable[Anchor]) -> None:
        self._found = {anchor[:2]: anchor for anchor in anchors}


def homes(line: Line, likeness: Likeness) -> list[int]:
    """The lines of the file that this one may be."""
    outline = likeness.outline
    if line.opener and line.shape.bare:
        return _closers(line.opener, line, likeness)
    if line.shape.quotes and line.parent and line.parent.namesakes:
        return [outline.position(old.body) for old in line.parent.namesakes]
    found = [outline.position(old.head) for old in line.namesakes] or outline.places.get(line.key)
    return (found or [at for at, _ in likeness.resembling(line, [line])])[:MOST_PLACES]


def _closers(opener: Line, line: Line, likeness: Likeness) -> list[int]:
    found = (closer_of(at, line, likeness.outline) for at in ([] if opener.fresh else homes(opener, likeness)))
    return [at for at in found if at is not None]


def closer_of(opener: int, line: Line, outline: Outline) -> int | None:
    """Where the block of an old line has this closer."""
    if line.shape.quotes:
        return outline.statement_end(opener) - 1
    if line.key == "{":
        below = (opener + 1, outline.block_end(opener))  # The header may have several lines.
        return next((at for at in below if outline.keys[at : at + 1] == ["{"]), None)
    at = outline.block_end(opener)
    while at < outline.size and outline.indents[at] == outline.indents[opener] and outline.shape(at).closes:
        if outline.keys[at].rstrip(",;") == line.key.rstrip(",;"):
            return at
        if not outline.shape(at).opens:
            return at if not line.known and not line.shape.opens and outline.shape(at).net < 0 else None
        at = outline.block_end(at)
    return None
