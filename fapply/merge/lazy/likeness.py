"""How much old lines resemble the new ones that would take their place, and what it costs that they go."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import log1p, pow
from typing import NamedTuple

from fapply.merge.lazy import costs
from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.pairs import SHORT, Pairs, likeness, lists_another, names_differ
from fapply.merge.lazy.shapes import names_of
from fapply.merge.lazy.told import short_name
from fapply.text.markers import comment_text

#: The most lines that are compared one by one.
_MOST_COMPARED = 40
#: The support of an old statement whose name a new one takes over, or that a new function now holds.
_SUCCEEDED = 0.85
#: The support of a line that is commented out or in again, or only gains a comment.
_TOGGLED = 0.99


def _beyond(alike: float, rival: float) -> float:
    """A likeness counts only as far as it exceeds that of the old line to its own neighbours."""
    return min(alike, costs.SERIES + (1 - costs.SERIES) * max(-0.2, (alike - rival) / (1.01 - rival)))


def _adds_comment(old: str, new: str) -> bool:
    return new.startswith(old) and new[len(old) :].lstrip().startswith(("# ", "// ")) and new[len(old)] == " "


class Loss(NamedTuple):
    """Old lines that go: the cost, how many of them nothing new accounts for, and how well its two ends are."""

    cost: float
    unexplained: float
    first: float
    last: float


class Likeness:
    """Compares the lines of one edit with the file."""

    def __init__(
        self, outline: Outline, lines: Sequence[Line], renames: dict[str, str], doomed: frozenset[str], adding: bool
    ) -> None:
        self.adding = adding
        self.doomed = doomed
        self.outline, self.lines, self.renames = outline, lines, renames
        self.pairs = Pairs(outline)
        self._shown = {line.key for line in lines if line.known and not line.shape.opens}
        self._supports: dict[tuple[int, int, Line, Line], list[tuple[float, Line]]] = {}
        self._losses: dict[object, Loss] = {}
        self._called: dict[tuple[Line, Line], frozenset[tuple[str, str]]] = {}
        self._resembling: dict[Line, list[tuple[int, float]]] = {}

    def loss(self, new: Sequence[Line], start: int, end: int, offset: int | None = None) -> Loss:
        """What it means that these lines, moved in by `offset` if that is known, replace those of the file."""
        if start == end:
            return Loss(0.0, 0.0, 1.0, 1.0)
        key = start, end, offset, new[0] if new else None, len(new)
        if key not in self._losses:
            self._losses[key] = self._loss(new, start, end, offset)
        return self._losses[key]

    def _loss(self, new: Sequence[Line], start: int, end: int, offset: int | None) -> Loss:
        statements = list(self._statements(start, end))
        claims = [
            (
                support
                * (
                    1
                    if support == 1 or offset in (None, self.outline.indents[statement[0]] - line.indent)
                    else costs.OTHER_DEPTH
                ),
                number,
                line,
            )
            for number, statement in enumerate(statements[:_MOST_COMPARED] if new else ())
            for support, line in self._ranked(*statement, new)[:3]
        ]
        cost = unexplained = 0.0
        supports, taken = [0.0] * len(statements), set()
        for support, number, line in sorted(claims, key=lambda claim: -claim[0]):
            if line not in taken and not supports[number]:
                supports[number] = support
                if support > costs.ALIKE:
                    taken.add(line)
                    cost -= self.gain(support, line) * (
                        0.25 if support == 1 else 1
                    )  # An equal line could have anchored.
        free = [line for line in new if line not in taken]
        for number, (top, bottom) in enumerate(statements):
            worded = sum(not self.outline.shape(at).bare for at in range(top, bottom))
            if worded and supports[number] <= costs.ALIKE and self._is_doomed(top):
                supports[number] = _SUCCEEDED
                cost -= costs.STATED
            elif worded and supports[number] <= costs.ALIKE:
                if new and number < _MOST_COMPARED:
                    supports[number] = max(supports[number], self._absorbed(top, bottom, free, new))
                unexplained += worded * max(0.0, 1 - supports[number] / (costs.ALIKE + 0.2))
                cost -= costs.EXTRACTED * (supports[number] > _SUCCEEDED)
                cost -= costs.REWRAPPED * max(0.0, supports[number] - costs.ALIKE) * self._is_text(top)
        cost += costs.REMOVAL * (min(supports) < 1)
        for side, at in ((0, start), (-1, end - 1)):
            if self.outline.shape(at).bare and statements[side][1] - statements[side][0] == 1:
                supports[side] = float(bool(new) and new[side].key.rstrip(",;") == self.outline.keys[at].rstrip(",;"))
                if self.outline.shape(at).job == "comment" and len(supports) > 2:  # Every `/**` is like any other.
                    supports[side] = min(supports[side], supports[-2 if side else 1])
        return Loss(
            cost + costs.LOSS * log1p(2 * unexplained) + costs.BULK * unexplained,
            unexplained,
            supports[0],
            supports[-1],
        )

    def forget(self) -> None:
        """Call this when lines become fresh."""
        self._losses.clear()
        self._called.clear()

    def gain(self, support: float, line: Line) -> float:
        """What it says for a place that a line there has this support. A short or common line says little."""
        if line.shape.bare and (support == 1 or line.sheltered is not line):
            return costs.BARE
        telling = min(1.0, costs.SHORT + 0.15 * len(line.shape.words)) * (costs.SHELTERED if line.sheltered else 1)
        if support == 1:
            return telling * costs.EXACT / pow(len(self.outline.places.get(line.key, "1")), costs.COMMON)
        return (
            costs.LIKENESS
            * (support - costs.ALIKE - costs.ADDING * self.adding)
            * (costs.SHELTERED if line.sheltered not in (None, line) else 1)
        )

    def resembling(self, line: Line, statement: Sequence[Line]) -> list[tuple[int, float]]:
        """The few old lines of which this one may be the new version, each with its support."""
        if line not in self._resembling:
            statement = statement if len(statement) <= SHORT else [line]
            whole = self.pairs.joined([part.key for part in statement])
            votes: Counter[int] = Counter()
            for name in sorted(set(names_of(whole.key)), key=lambda name: (self.outline.uses[name] or 1e9, name))[:8]:
                holders = self._holders.get(self.renames.get(name, name), ())
                for at in holders[:200]:
                    votes[at] += 60 // (2 + len(holders)) + 1
            cut = bisect_left(self.outline.sorted_keys, line.key)
            starts_alike = [
                at for key in self.outline.sorted_keys[max(0, cut - 1) : cut + 1] for at in self.outline.places[key][:4]
            ]
            tried = dict.fromkeys([*(at for at, _ in votes.most_common(6)), *starts_alike])
            found = [(at, self._support(at, self._short_end(at), statement)) for at in tried]
            self._resembling[line] = sorted((pair for pair in found if pair[1] > costs.FAINT), key=lambda p: -p[1])
        return self._resembling[line]

    def is_sibling(self, at: int, line: Line) -> bool:
        """Whether a line differs from an old one by its name, as that one does from its neighbours."""
        differs = not line.namesakes and names_differ(
            self.outline.shape(at), self.outline.shape_of[self._with_old_names(line.key)]
        )
        return differs and self.pairs.series(at, self._short_end(at)) > costs.SERIES

    @cached_property
    def _holders(self) -> dict[str, list[int]]:
        """Where the file has each name that the edit's new lines have."""
        wanted = {name for line in self.lines if not line.known for name in names_of(line.key)} | {
            *self.renames.values()
        }
        holders: dict[str, list[int]] = {}
        for at, key in enumerate(self.outline.keys):
            for name in wanted.intersection(names_of(key)):
                holders.setdefault(name, []).append(at)
        return holders

    def _short_end(self, at: int) -> int:
        end = self.outline.statement_end(at)
        return end if end - at <= SHORT else at + 1

    def _statements(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        while start < end:
            stop = self.outline.statement_end(start)
            stop = (
                stop if stop <= end and not self.outline.shape(start).closes and not self._is_text(start) else start + 1
            )
            yield start, stop
            start = stop

    def _ranked(self, top: int, bottom: int, new: Sequence[Line]) -> list[tuple[float, Line]]:
        """Each new line's claim to be the new version of an old statement, the best first."""
        key = top, bottom, new[0], new[-1]
        if key not in self._supports:
            claims = []
            for index, line in enumerate(new[:_MOST_COMPARED]):
                if line.sheltered in (None, line) and (
                    not line.fresh or (line.fresh is line and len(line.extent) == 1)
                ):
                    claims.append((self._support(top, bottom, statement_of(new, index)), line))
            self._supports[key] = sorted(claims, key=lambda claim: -claim[0])
        return self._supports[key]

    def _support(self, top: int, bottom: int, statement: Sequence[Line]) -> float:
        """From 0 to 1: how surely a new statement is the new version of the old one at these positions."""
        outline, line = self.outline, statement[0]
        head, new = outline.shape(top), line.shape
        keys = [part.key for part in statement]
        if head.bare and (bottom == top + 1 or len(keys) == 1):
            return float(head.key.rstrip(",;") == new.key.rstrip(",;"))
        if keys == outline.keys[top:bottom] or (head.key == new.key and (len(keys) == 1 or bottom == top + 1)):
            return 1.0
        if (head.job == "comment") != (new.job == "comment"):
            return _TOGGLED * (comment_text(head.key) == new.key or comment_text(new.key) == head.key)
        if len(keys) == 1 and bottom == top + 1 and _adds_comment(head.key, new.key):
            return _TOGGLED
        if any(outline.position(old.head) == top for old in line.namesakes):
            return max(_SUCCEEDED, min(0.99, likeness(head, new)))
        if head.key not in self._shown and self.pairs.only_respelled(top, bottom, keys):
            return _SUCCEEDED
        odds = self.pairs.odds(top, bottom, [self._with_old_names(key) for key in keys])
        odds -= costs.OTHER_ENTRY * (head.job != "flow" and lists_another(head, new))
        odds -= costs.KNOWN * (line.known and head.key != new.key)
        return min(0.99, max(0.0, costs.ALIKE + odds / costs.LIKENESS))

    def _with_old_names(self, text: str) -> str:
        for new, old in self.renames.items():
            text = text.replace(new, old)
        return text

    def _is_doomed(self, top: int) -> bool:
        """Whether the words say to remove, replace or rename the member that starts here."""
        if not self.doomed:
            return False
        outline = self.outline
        members = (m for m in outline.members_at(top) if m.start <= outline.rows[top] <= m.head and m.kind != "element")
        return any(
            {m.name, short_name(m.name)} & self.doomed and not any(m in line.namesakes for line in self.lines)
            for m in members
        )

    def _is_text(self, position: int) -> bool:
        return self.outline.language.prose or self.outline.shape(position).job == "comment"

    def _absorbed(self, top: int, bottom: int, free: Sequence[Line], new: Sequence[Line]) -> float:
        """How much of an old statement lives on in the new lines together, or in a new function that they call."""
        outline = self.outline
        if self._is_text(top):  # Sentences are wrapped anew.
            words = outline.shape(top).words
            texts = [
                line.shape.words
                for line in new[:_MOST_COMPARED]
                if not line.known
                and not line.sheltered
                and not line.fresh
                and (outline.language.prose or line.shape.job == "comment")
            ]
            return _beyond(
                0.85 * len(words & frozenset().union(*texts)) / (len(words) + 1), self.pairs.series(top, bottom)
            )
        old = frozenset().union(*(outline.shape(at).pairs for at in range(top, min(bottom, top + _MOST_COMPARED))))
        own = [line for line in free[:200] if not line.fresh and line.sheltered is None]
        called = self._pairs_called_by(new)
        held = len(old) - len(old.difference(*(line.shape.pairs for line in own)))
        best = max(0.8 * held, len(old & called)) / (len(old) + 1)
        rival = self.pairs.series(top, bottom) if best > 0.35 and not called else 0.0
        return _beyond(best, rival)

    def _pairs_called_by(self, new: Sequence[Line]) -> frozenset[tuple[str, str]]:
        """The token pairs of the new functions that these lines call."""
        key = new[0], new[-1]
        if key not in self._called:
            names = {name for line in new[:200] if not line.fresh for name in names_of(line.key)}
            owners = ((line, line.fresh.member) for line in self.lines if line.fresh)
            called = (line for line, owner in owners if owner and owner.name.rpartition(".")[2] in names)
            self._called[key] = frozenset().union(*(line.shape.pairs for line in called))
        return self._called[key]


def statement_of(lines: Sequence[Line], index: int) -> Sequence[Line]:
    """The line with those that go on with it: the deeper ones and their closers."""
    first, end = lines[index], index + 1
    while end < min(len(lines), index + 2 * SHORT):
        line = lines[end]
        if line.indent < first.indent or (line.indent == first.indent and not line.opener):
            break
        end += 1
    depth = sum(line.shape.net for line in lines[index:end])
    for stop in range(end, min(len(lines), index + SHORT)) if depth > 0 else ():  # Templates are often not indented.
        depth += lines[stop].shape.net
        if not depth:
            return lines[index : stop + 1]
    return lines[index:end]
