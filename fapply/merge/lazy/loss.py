"""What it costs that old lines go, given the new ones that would take their place.

    file                  snippet
    conn = connect(url)   conn = connect(url)
    rows = conn.all()     rows = conn.all(limit=10)
    log(rows)

The new line accounts for the second old one, which is cheap to replace. Nothing accounts for the third, so it stays.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import log1p
from typing import TYPE_CHECKING, NamedTuple

from fapply.merge.lazy import costs
from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.pairs import (
    MOST_COMPARED,
    MOST_SEARCHED,
    succeeds_bare,
)
from fapply.merge.lazy.shapes import LEAD_JOBS, Shape, names_of
from fapply.merge.lazy.told import is_plain, short_name

if TYPE_CHECKING:
    from fapply.merge.lazy.likeness import Likeness

#: Below this support, it is not worth asking whether an old statement is as like its neighbours.
_NEGLIGIBLE = 0.35

#: The positions at which an old statement starts and ends.
_Statement = tuple[int, int]


class Loss(NamedTuple):
    """Old lines that go: the cost, how many of them nothing new accounts for, and the support of each end."""

    cost: float
    unexplained: float
    first: float
    last: float

    @property
    def unwitnessed(self) -> float:
        """What it costs besides, if no context stands beyond these lines."""
        return costs.SOFT_LOSS * min(self.unexplained, costs.MOST_SOFT_LOSSES)


class Losses:
    """Prices the replacements that one edit could make."""

    def __init__(self, likeness: Likeness) -> None:
        self.likeness = likeness
        self.outline, self.lines, self.pairs = likeness.outline, likeness.lines, likeness.pairs
        self._losses: dict[object, Loss] = {}
        self._called: dict[tuple[Line, Line], frozenset[tuple[str, str]]] = {}

    def forget(self) -> None:
        """Call this when lines become fresh."""
        self._losses.clear()
        self._called.clear()

    def of(self, new: Sequence[Line], start: int, end: int, offset: int | None = None) -> Loss:
        """What it means that these lines, moved in by `offset` if that is known, replace those of the file."""
        if start == end:
            return Loss(0.0, 0.0, 1.0, 1.0)
        key = start, end, offset, new[0] if new else None, len(new)
        if key not in self._losses:
            self._losses[key] = self._loss(new, start, end, offset)
        return self._losses[key]

    def _loss(self, new: Sequence[Line], start: int, end: int, offset: int | None) -> Loss:
        statements = list(self._statements(start, end))
        cost, supports, free = self._pair_up(statements, new, offset)
        unexplained, doomed_end = 0.0, start
        for number, (top, bottom) in enumerate(statements):
            if top < doomed_end or top in self.likeness.condemned:
                supports[number] = max(supports[number], costs.SUCCEEDED)
            if supports[number] > costs.ALIKE:
                cost -= costs.SPOKEN * (supports[number] < costs.EXPLAINED and self._is_said_to_go(top, bottom))
                continue
            worded = sum(not self.outline.shape(at).bare for at in range(top, bottom))
            if worded and (stop := self._doomed_end(top, bottom)) and stop <= end:
                supports[number], doomed_end = costs.SUCCEEDED, stop
                cost -= costs.STATED * (self.outline.shape(top).job not in LEAD_JOBS)
            elif worded and not all(line.known for line in new) and self._is_said_to_go(top, bottom):
                supports[number] = costs.EXPLAINED
                cost -= costs.SPOKEN
            elif worded:
                if new and number < MOST_COMPARED:
                    supports[number] = max(supports[number], self._absorbed(top, bottom, free, new))
                unexplained += worded * max(0.0, 1 - supports[number] / costs.EXPLAINED)
                cost -= costs.EXTRACTED * (supports[number] > costs.SUCCEEDED)
                cost -= costs.REWRAPPED * max(0.0, supports[number] - costs.ALIKE) * self._is_text(top)
        cost += costs.REMOVAL * (min(supports) < 1)
        self._rate_bare_ends(supports, statements, new)
        cost = cost + costs.LOSS * log1p(2 * unexplained) + costs.BULK * unexplained
        return Loss(cost, unexplained, supports[0], supports[-1])

    def _statements(self, start: int, end: int) -> Iterator[_Statement]:
        """A closer, a line of text, and a line whose statement goes on beyond `end` each count as one."""
        while start < end:
            stop = self.outline.statement_end(start)
            if stop > end or self.outline.shape(start).closes or self._is_text(start):
                stop = start + 1
            yield start, stop
            start = stop

    def _pair_up(
        self, statements: list[_Statement], new: Sequence[Line], offset: int | None
    ) -> tuple[float, list[float], list[Line]]:
        """Pair old and new statements, the surest first. Gives the cost, each old one's support, and the lines left."""
        claims = []
        for number, (top, bottom) in enumerate(statements[:MOST_COMPARED] if new else ()):
            for support, line in () if top in self.likeness.condemned else self.likeness.claims(top, bottom, new):
                in_place = support == 1 or offset in (None, self.outline.indents[top] - line.indent)
                claims.append((support if in_place else support * costs.OTHER_DEPTH, number, line))
        cost, supports = 0.0, [0.0] * len(statements)
        taken: dict[Line, int] = {}
        for support, number, line in sorted(claims, key=lambda claim: -claim[0]):
            if line not in taken and not supports[number]:
                crosses = any((other.row < line.row) != (old < number) for other, old in taken.items())
                support = supports[number] = support * (costs.CROSSED if crosses and support < costs.SUCCEEDED else 1)
                if support > costs.ALIKE:
                    taken[line] = number
                    cost -= self.likeness.gain(support, line) * (costs.UNANCHORED if support == 1 else 1)
        return cost, supports, [line for line in new if line not in taken]

    def _rate_bare_ends(self, supports: list[float], statements: list[_Statement], new: Sequence[Line]) -> None:
        """A bare line at an end of the old ones is accounted for only by its equal at that end of the new ones."""
        for side, inner in ((0, 1), (-1, -2)):
            top, bottom = statements[side]
            if bottom == top + 1 and (old := self.outline.shape(top)).bare:
                supports[side] = float(bool(new) and succeeds_bare(old.key, new[side].key))
                if old.job == "comment" and len(supports) > 2:  # Every `/**` is like any other.
                    supports[side] = min(supports[side], supports[inner])

    def _doomed_end(self, top: int, bottom: int) -> int | None:
        """If the words say to remove, replace or rename the member that starts here, where that much of it ends."""
        if not self.likeness.doomed:
            return None
        row = self.outline.rows[top]
        members = (m for m in self.outline.members_at(top) if m.start <= row <= m.head and m.kind != "element")
        named = (member for member in members if {member.name, short_name(member.name)} & self.likeness.doomed)
        member = next((member for member in named if not any(member in line.namesakes for line in self.lines)), None)
        if not member:
            return None
        is_flat = member.kind == "section" or self.outline.keys[top][0] == "["
        return self.outline.position(member.end) if is_flat else bottom

    def _is_said_to_go(self, top: int, bottom: int) -> bool:
        """Whether an old line has a word that is said to be replaced, and that the edit has nowhere."""
        is_plain_line = bottom == top + 1 and not self._is_text(top) and self.outline.keys[top][0] != "["
        is_quoted = any(code in self.outline.keys[top] for code in self._dropped_code)
        return is_plain_line and (is_quoted or not self._dropped_words.isdisjoint(self.outline.shape(top).words))

    @cached_property
    def _dropped_code(self) -> list[str]:
        quoted = (code.removesuffix("()").rstrip(">") for code in self.likeness.doomed if not {*code}.isdisjoint(".(<"))
        return [code for code in quoted if not any(code in line.key for line in self.lines)]

    @cached_property
    def _dropped_words(self) -> set[str]:
        spoken = {
            name.lower().removesuffix("ing") for name in self.likeness.doomed if len(name) > 2 and not is_plain(name)
        }
        return spoken.difference(*(line.shape.words for line in self.lines)) if spoken else spoken

    def _is_text(self, position: int) -> bool:
        return self.outline.language.prose or self.outline.shape(position).job == "comment"

    def _absorbed(self, top: int, bottom: int, free: Sequence[Line], new: Sequence[Line]) -> float:
        """How much of an old statement lives on in the new lines together, or in a new function that they call."""
        outline = self.outline
        if self._is_text(top):
            return _beyond(self._rewrapped(top, new), self.pairs.series(top, bottom))
        if bottom == top + 1 and self._is_inlined(outline.shape(top), new[:MOST_COMPARED]):
            return costs.NEARLY_EQUAL
        old = frozenset().union(*(outline.shape(at).pairs for at in range(top, min(bottom, top + MOST_COMPARED))))
        own = [line for line in free[:MOST_SEARCHED] if not line.fresh and not line.sheltered]
        called = frozenset() if outline.language.data else self._pairs_called_by(new)
        held = len(old) - len(old.difference(*(line.shape.pairs for line in own)))
        best = max(costs.SPREAD_CODE * held, len(old & called)) / (len(old) + 1)
        return _beyond(best, self.pairs.series(top, bottom) if best > _NEGLIGIBLE and not called else 0.0)

    def _is_inlined(self, old: Shape, new: Sequence[Line]) -> bool:
        """Whether the new lines have a used variable's value, which is no mere name or number, and not its name."""
        value = old.key.partition("= ")[2].removesuffix(";")
        if old.job != "set" or self.outline.uses[old.name] < 2 or len(names_of(value)) < 2:
            return False
        has_value = any(value in line.key and not line.known and line.fresh in (None, line) for line in new)
        return has_value and not any(old.name in names_of(line.key) for line in new)

    def _rewrapped(self, at: int, new: Sequence[Line]) -> float:
        """How many words of an old line of text the new text has, wherever its lines now break."""
        words, prose = self.outline.shape(at).words, self.outline.language.prose
        own = (line for line in new[:MOST_COMPARED] if not line.known and not line.sheltered and not line.fresh)
        written = frozenset().union(*(line.shape.words for line in own if prose or line.shape.job == "comment"))
        return costs.SPREAD_TEXT * len(words & written) / (len(words) + 1)

    def _pairs_called_by(self, new: Sequence[Line]) -> frozenset[tuple[str, str]]:
        """The token pairs of the new functions that these lines call."""
        key = new[0], new[-1]
        if key not in self._called:
            names = {name for line in new[:MOST_SEARCHED] if not line.fresh for name in names_of(line.key)}
            owners = ((line, line.fresh.member) for line in self.lines if line.fresh)
            called = (line for line, owner in owners if owner and owner.name.rpartition(".")[2] in names)
            self._called[key] = frozenset().union(*(line.shape.pairs for line in called))
        return self._called[key]


def _beyond(alike: float, rival: float) -> float:
    """A likeness counts only as far as it exceeds that of the old line to its own neighbours."""
    return min(alike, costs.SERIES + (1 - costs.SERIES) * max(-0.2, (alike - rival) / (1.01 - rival)))
