"""How much old lines resemble the new ones that would take their place, and what it costs that they go.

    file                  snippet
    conn = connect(url)   conn = connect(url)
    rows = conn.all()     rows = conn.all(limit=10)
    log(rows)

The new line accounts for the second old one, which is cheap to replace. Nothing accounts for the third, so it stays.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf, log1p, pow
from typing import NamedTuple

from fapply.merge.lazy import costs
from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.pairs import SHORT, Pairs, imports_another, likeness, lists_another, names_differ
from fapply.merge.lazy.shapes import Shape, names_of
from fapply.merge.lazy.told import short_name
from fapply.text.markers import comment_text

#: The most lines that are compared one by one.
_MOST_COMPARED = 40
#: The most lines that are searched for tokens, and the most old lines that one name points to.
_MOST_SEARCHED = 200
#: How many new lines may claim one old statement.
_MOST_CLAIMS = 3
#: To find the old versions of a line, so many of its rarest names vote, and the lines with the most votes are tried.
_VOTING_NAMES, _MOST_VOTED = 8, 6
#: At how many of its places a line is tried that only starts alike.
_MOST_COPIES = 4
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


class Likeness:
    """Compares the lines of one edit with the file."""

    def __init__(
        self, outline: Outline, lines: Sequence[Line], renames: dict[str, str], doomed: frozenset[str], adding: bool
    ) -> None:
        #: The words only speak of adding.
        self.adding = adding
        #: The names that are said to go.
        self.doomed = doomed
        self.outline, self.lines, self.renames = outline, lines, renames
        self.pairs = Pairs(outline)
        self._shown = {line.key for line in lines if line.known and not line.shape.opens}
        self._supports: dict[tuple[int, int, Line, Line], list[tuple[float, Line]]] = {}
        self._losses: dict[object, Loss] = {}
        self._called: dict[tuple[Line, Line], frozenset[tuple[str, str]]] = {}
        self._resembling: dict[Line, list[tuple[int, float]]] = {}

    def forget(self) -> None:
        """Call this when lines become fresh."""
        self._losses.clear()
        self._called.clear()

    # The old versions of one new line.

    def gain(self, support: float, line: Line) -> float:
        """What it says for a place that a line there has this support. A short or common line says little."""
        if line.shape.bare and (support == 1 or line.sheltered is not line):
            return costs.BARE
        if support == 1:
            telling = min(1.0, costs.SHORT + costs.PER_WORD * len(line.shape.words))
            telling *= costs.SHELTERED if line.sheltered else 1
            return telling * costs.EXACT / pow(len(self.outline.places.get(line.key, ())) or 1, costs.COMMON)
        odds = costs.LIKENESS * (support - costs.ALIKE - costs.ADDING * self.adding)
        return odds if line.sheltered in (None, line) else odds * costs.SHELTERED

    def resembling(self, line: Line, statement: Sequence[Line]) -> list[tuple[int, float]]:
        """The few old lines of which this one may be the new version, each with its support."""
        if line not in self._resembling:
            statement = statement if len(statement) <= SHORT else [line]
            tried = dict.fromkeys([*self._sharing_names(statement), *self._starting_alike(line)])
            found = [(at, self._best_support(at, statement)) for at in tried]
            self._resembling[line] = sorted((pair for pair in found if pair[1] > costs.FAINT), key=lambda p: -p[1])
        return self._resembling[line]

    def _best_support(self, at: int, statement: Sequence[Line]) -> float:
        """One line may stand for all of an old statement, or only for the first line of text that hangs under it."""
        end = self._short_end(at)
        hangs = len(statement) == 1 and end > at + 1 and not self.outline.shape(at).opens
        return max(self._support(at, end, statement), self._support(at, at + 1, statement) if hangs else 0.0)

    def _sharing_names(self, statement: Sequence[Line]) -> list[int]:
        """The old lines that have most of a statement's names. The rarer a name, the more its vote weighs."""
        names = set(names_of(self.pairs.joined([part.key for part in statement]).key))
        votes: Counter[int] = Counter()
        for name in sorted(names, key=lambda name: (self.outline.uses[name] or inf, name))[:_VOTING_NAMES]:
            holders = self._holders.get(self.renames.get(name, name), ())
            weight = 60 // (2 + len(holders)) + 1
            for at in holders[:_MOST_SEARCHED]:
                votes[at] += weight
        return [at for at, _ in votes.most_common(_MOST_VOTED)]

    def _starting_alike(self, line: Line) -> list[int]:
        """The old lines that sort just before and after this one."""
        keys = self.outline.sorted_keys
        cut = bisect_left(keys, line.key)
        return [at for key in keys[max(0, cut - 1) : cut + 1] for at in self.outline.places[key][:_MOST_COPIES]]

    @cached_property
    def _holders(self) -> dict[str, list[int]]:
        """Where the file has each name that the edit's new lines have."""
        wanted = {name for line in self.lines if not line.known for name in names_of(line.key)}
        wanted.update(self.renames.values())
        holders: dict[str, list[int]] = {}
        for at, key in enumerate(self.outline.keys):
            for name in wanted.intersection(names_of(key)):
                holders.setdefault(name, []).append(at)
        return holders

    def is_sibling(self, at: int, line: Line) -> bool:
        """Whether a line differs from an old one by its name, as that one does from its neighbours."""
        old, new = self.outline.shape(at), self.outline.shape_of[self.with_old_names(line.key)]
        differs = not line.namesakes and names_differ(old, new)
        return differs and self.pairs.series(at, self._short_end(at)) > costs.SERIES

    def _short_end(self, at: int) -> int:
        """Where an old statement ends. Of a long one, only the first line is compared."""
        end = self.outline.statement_end(at)
        return end if end - at <= SHORT else at + 1

    # What it costs that old lines go.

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
        cost, supports, free = self._pair_up(statements, new, offset)
        unexplained, doomed_end = 0.0, start
        for number, (top, bottom) in enumerate(statements):
            if top < doomed_end:
                supports[number] = max(supports[number], costs.SUCCEEDED)
            if supports[number] > costs.ALIKE:
                continue
            worded = sum(not self.outline.shape(at).bare for at in range(top, bottom))
            if worded and (stop := self._doomed_end(top, bottom)) and stop <= end:
                supports[number], doomed_end = costs.SUCCEEDED, stop
                cost -= costs.STATED * (self.outline.shape(top).job not in ("comment", "attribute"))
            elif worded:
                if new and number < _MOST_COMPARED:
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
        for number, (top, bottom) in enumerate(statements[:_MOST_COMPARED] if new else ()):
            for support, line in self._claims(top, bottom, new):
                in_place = support == 1 or offset in (None, self.outline.indents[top] - line.indent)
                claims.append((support if in_place else support * costs.OTHER_DEPTH, number, line))
        cost, supports, taken = 0.0, [0.0] * len(statements), set()
        for support, number, line in sorted(claims, key=lambda claim: -claim[0]):
            if line not in taken and not supports[number]:
                supports[number] = support
                if support > costs.ALIKE:
                    taken.add(line)
                    cost -= self.gain(support, line) * (costs.UNANCHORED if support == 1 else 1)
        return cost, supports, [line for line in new if line not in taken]

    def _claims(self, top: int, bottom: int, new: Sequence[Line]) -> list[tuple[float, Line]]:
        """The new lines that are most likely the new version of an old statement, each with its support."""
        key = top, bottom, new[0], new[-1]
        if key not in self._supports:
            lines = ((index, line) for index, line in enumerate(new[:_MOST_COMPARED]) if _may_replace(line))
            claims = [(self._support(top, bottom, statement_of(new, index)), line) for index, line in lines]
            self._supports[key] = sorted(claims, key=lambda claim: -claim[0])[:_MOST_CLAIMS]
        return self._supports[key]

    def _rate_bare_ends(self, supports: list[float], statements: list[_Statement], new: Sequence[Line]) -> None:
        """A bare line at an end of the old ones is accounted for only by its equal at that end of the new ones."""
        for side, inner in ((0, 1), (-1, -2)):
            top, bottom = statements[side]
            if bottom == top + 1 and (old := self.outline.shape(top)).bare:
                supports[side] = float(bool(new) and _succeeds_bare(old.key, new[side].key))
                if old.job == "comment" and len(supports) > 2:  # Every `/**` is like any other.
                    supports[side] = min(supports[side], supports[inner])

    def _doomed_end(self, top: int, bottom: int) -> int | None:
        """If the words say to remove, replace or rename the member that starts here, where that much of it ends."""
        if not self.doomed:
            return None
        row = self.outline.rows[top]
        members = (m for m in self.outline.members_at(top) if m.start <= row <= m.head and m.kind != "element")
        named = (member for member in members if {member.name, short_name(member.name)} & self.doomed)
        member = next((member for member in named if not any(member in line.namesakes for line in self.lines)), None)
        if not member:
            return None
        is_flat = member.kind == "section" or self.outline.keys[top][0] == "["
        return self.outline.position(member.end) if is_flat else bottom

    def _is_text(self, position: int) -> bool:
        return self.outline.language.prose or self.outline.shape(position).job == "comment"

    def _absorbed(self, top: int, bottom: int, free: Sequence[Line], new: Sequence[Line]) -> float:
        """How much of an old statement lives on in the new lines together, or in a new function that they call."""
        outline = self.outline
        if self._is_text(top):
            return _beyond(self._rewrapped(top, new), self.pairs.series(top, bottom))
        if bottom == top + 1 and self._is_inlined(outline.shape(top), new[:_MOST_COMPARED]):
            return costs.NEARLY_EQUAL
        old = frozenset().union(*(outline.shape(at).pairs for at in range(top, min(bottom, top + _MOST_COMPARED))))
        own = [line for line in free[:_MOST_SEARCHED] if not line.fresh and not line.sheltered]
        called = self._pairs_called_by(new)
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
        own = (line for line in new[:_MOST_COMPARED] if not line.known and not line.sheltered and not line.fresh)
        written = frozenset().union(*(line.shape.words for line in own if prose or line.shape.job == "comment"))
        return costs.SPREAD_TEXT * len(words & written) / (len(words) + 1)

    def _pairs_called_by(self, new: Sequence[Line]) -> frozenset[tuple[str, str]]:
        """The token pairs of the new functions that these lines call."""
        key = new[0], new[-1]
        if key not in self._called:
            names = {name for line in new[:_MOST_SEARCHED] if not line.fresh for name in names_of(line.key)}
            owners = ((line, line.fresh.member) for line in self.lines if line.fresh)
            called = (line for line, owner in owners if owner and owner.name.rpartition(".")[2] in names)
            self._called[key] = frozenset().union(*(line.shape.pairs for line in called))
        return self._called[key]

    # One old statement and one new one.

    def _support(self, top: int, bottom: int, statement: Sequence[Line]) -> float:
        """From 0 to 1: how surely a new statement is the new version of the old one at these positions."""
        outline, line = self.outline, statement[0]
        head, new = outline.shape(top), line.shape
        keys = [part.key for part in statement]
        if head.bare and (bottom == top + 1 or len(keys) == 1):
            return float(_succeeds_bare(head.key, new.key))
        if keys == outline.keys[top:bottom] or (head.key == new.key and (len(keys) == 1 or bottom == top + 1)):
            return 1.0
        if (head.job == "comment") != (new.job == "comment") and not head.enclosed:
            return costs.NEARLY_EQUAL * (_comments_out(head.key, new.key) or _comments_out(new.key, head.key))
        if len(keys) == 1 and bottom == top + 1 and (_adds_comment(head.key, new.key) or head.key + "," == new.key):
            return costs.NEARLY_EQUAL
        is_one_more = self.adding and line.sheltered is line and len(line.namesakes) > 1
        if any(outline.position(old.head) == top for old in line.namesakes) and not is_one_more:
            return max(costs.SUCCEEDED, min(costs.NEARLY_EQUAL, likeness(head, new)))
        if head.key == new.key and {key.rstrip(",") for key in outline.keys[top:bottom]} < {
            key.rstrip(",") for key in keys
        }:
            return costs.SUCCEEDED  # The block only gains lines.
        if head.key not in self._shown and self.pairs.only_respelled(top, bottom, keys):
            return costs.SUCCEEDED
        odds = self.pairs.odds(top, bottom, [self.with_old_names(key) for key in keys])
        odds -= costs.OTHER_ENTRY * (head.job != "flow" and lists_another(head, new))
        odds -= costs.OTHER_ENTRY * (len(keys) > 2 and head.closes and head.opens and new.closes and new.opens)
        is_other_block = line.sheltered is line and bottom > top + 1 and self._lacks_words(top, bottom, keys)
        odds -= costs.OTHER_BLOCK * (self.adding and is_other_block)
        odds -= costs.OTHER_ENTRY * (line.fresh is line and self._are_imports(top, line) and imports_another(head, new))
        odds -= costs.KNOWN * (line.known and head.key != new.key)
        return min(costs.NEARLY_EQUAL, max(0.0, costs.ALIKE + odds / costs.LIKENESS))

    def _lacks_words(self, top: int, bottom: int, keys: Sequence[str]) -> bool:
        """Whether a new block's header lacks a word of the old one's. Under equal headers, the bodies are compared."""
        old = self.outline.keys[top:bottom]
        size = None if old[0] == keys[0] else 1
        return not self.pairs.joined(old[:size]).words <= self.pairs.joined(keys[:size]).words

    def _are_imports(self, top: int, line: Line) -> bool:
        """In Go's list of imports, only the member tells."""
        if self.outline.shape(top).job == line.shape.job == "import":
            return True
        is_import = line.member is not None and line.member.kind == "import"
        return is_import and any(old.kind == "import" for old in self.outline.members_at(top))

    def with_old_names(self, text: str) -> str:
        for new, old in self.renames.items():
            text = text.replace(new, old)
        return text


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


def _may_replace(line: Line) -> bool:
    """Whether a line can be the new version of an old one. The inside of a new block cannot."""
    return line.sheltered in (None, line) and (not line.fresh or (line.fresh is line and len(line.extent) == 1))


def _beyond(alike: float, rival: float) -> float:
    """A likeness counts only as far as it exceeds that of the old line to its own neighbours."""
    return min(alike, costs.SERIES + (1 - costs.SERIES) * max(-0.2, (alike - rival) / (1.01 - rival)))


def _succeeds_bare(old: str, new: str) -> bool:
    """A line with no words can only gain or lose its last mark, a fence gain its language, and a rule its length."""
    is_rule = len({*old, *new}) == 1 and old[:3] == new[:3] == old[0] * 3
    return old.rstrip(",;") == new.rstrip(",;") or old == new[:3] == "```" or is_rule


def _comments_out(comment: str, code: str) -> bool:
    return (comment_text(comment) or "").rstrip(",;") == code.rstrip(",;")


def _adds_comment(old: str, new: str) -> bool:
    return new.startswith(old) and new[len(old) :].lstrip().startswith(("# ", "// ")) and new[len(old)] == " "
