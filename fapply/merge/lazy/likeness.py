"""How surely a new statement is the new version of an old one, from 0 to 1. That number is its support.

`rows = conn.all(limit=10)` has much support as a version of `rows = conn.all()`, and none as one of `log(rows)`.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from math import inf, pow

from fapply.merge.lazy import costs
from fapply.merge.lazy.hunks import NEW_LINE, Line
from fapply.merge.lazy.loss import Losses
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.pairs import (
    MOST_COMPARED,
    MOST_SEARCHED,
    SHORT,
    Pairs,
    imports_another,
    likeness,
    lists_another,
    names_differ,
    succeeds_bare,
)
from fapply.merge.lazy.shapes import Shape, names_of
from fapply.merge.lazy.succession import succeeds
from fapply.text.markers import comment_text

#: How many new lines may claim one old statement.
_MOST_CLAIMS = 3
#: To find the old versions of a line, so many of its rarest names vote, and the lines with the most votes are tried.
_VOTING_NAMES, _MOST_VOTED = 8, 6
#: At how many of its places a line is tried that only starts alike.
_MOST_COPIES = 4
#: A namesake that is less alike than another by no more than this is as good.
_SMALL_LAG = 0.2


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
        #: The positions of the functions that a comment says are removed, and of a moved block. They are no context.
        self.condemned: set[int] = set()
        #: The positions to which the snippet's nesting confines a line.
        self.bounds: dict[Line, range] = {}
        self.losses = Losses(self)
        self._shown = {line.key for line in lines if line.known and not line.shape.opens}
        self._supports: dict[tuple[int, int, Line, Line], list[tuple[float, Line]]] = {}
        self._resembling: dict[Line, list[tuple[int, float]]] = {}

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
            for at in holders[:MOST_SEARCHED]:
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

    # One old statement and one new one.

    def claims(self, top: int, bottom: int, new: Sequence[Line]) -> list[tuple[float, Line]]:
        """The new lines that are most likely the new version of an old statement, each with its support."""
        key = top, bottom, new[0], new[-1]
        if key not in self._supports:
            lines = ((index, line) for index, line in enumerate(new[:MOST_COMPARED]) if _may_replace(line))
            claims = [(self._support(top, bottom, statement_of(new, index)), line) for index, line in lines]
            self._supports[key] = sorted(claims, key=lambda claim: -claim[0])[:_MOST_CLAIMS]
        return self._supports[key]

    def _support(self, top: int, bottom: int, statement: Sequence[Line]) -> float:
        """From 0 to 1: how surely a new statement is the new version of the old one at these positions."""
        outline, line = self.outline, statement[0]
        head, new = outline.shape(top), line.shape
        keys = [part.key for part in statement]
        if head.bare and (bottom == top + 1 or len(keys) == 1):
            return float(succeeds_bare(head.key, new.key))
        if keys == outline.keys[top:bottom] or (head.key == new.key and (len(keys) == 1 or bottom == top + 1)):
            return 1.0
        if (head.job == "comment") != (new.job == "comment") and not head.enclosed:
            return costs.NEARLY_EQUAL * (_comments_out(head.key, new.key) or _comments_out(new.key, head.key))
        if len(keys) == 1 and bottom == top + 1 and (_adds_comment(head.key, new.key) or head.key + "," == new.key):
            return costs.NEARLY_EQUAL
        is_one_more = self.adding and line.sheltered is line and len(line.namesakes) > 1
        if any(outline.position(old.head) == top for old in line.namesakes) and not is_one_more:
            return self._as_namesake(head, line)
        may_be_renumbered = len(keys) == 1 and bottom == top + 1 and not (line.known or self.adding)
        if may_be_renumbered and self.pairs.only_renumbered(top, new):
            return costs.SUCCEEDED
        least = costs.SUCCEEDED * succeeds(top, bottom, keys, self.pairs, head.key in self._shown, self.adding)
        return min(costs.NEARLY_EQUAL, max(least, costs.ALIKE + self._odds(top, bottom, line, keys) / costs.LIKENESS))

    def _odds(self, top: int, bottom: int, line: Line, keys: Sequence[str]) -> float:
        """The fitted log odds for the statement that starts with this line, less for each sign of a sibling."""
        head, new = self.outline.shape(top), line.shape
        odds = self.pairs.odds(top, bottom, [self.with_old_names(key) for key in keys])
        odds -= costs.OTHER_ENTRY * (head.job != "flow" and lists_another(head, new))
        are_branches = head.closes and head.opens and new.closes and new.opens  # As `} else if (x) {` is one.
        odds -= costs.OTHER_ENTRY * (are_branches and len(keys) > 1)
        is_other_block = line.sheltered is line and bottom > top + 1 and self._lacks_words(top, bottom, keys)
        odds -= costs.OTHER_BLOCK * (self.adding and is_other_block)
        odds -= costs.OTHER_ENTRY * (line.fresh is line and self._are_imports(top, line) and imports_another(head, new))
        odds -= costs.OTHER_ENTRY * (NEW_LINE in line.remarks and not head.words <= new.words)
        return odds - costs.KNOWN * (line.known and head.key != new.key)

    def _as_namesake(self, old: Shape, line: Line) -> float:
        """The support of an old line with the same name. Of a few namesakes, the most like one has the most."""
        alike, outline = likeness(old, line.shape), self.outline
        others = (outline.shape(outline.position(one.head)) for one in line.namesakes[:SHORT])
        lag = max(likeness(other, line.shape) for other in others) - alike if line.shape.job != "flow" else 0.0
        return max(costs.SUCCEEDED, min(costs.NEARLY_EQUAL, alike)) - max(0.0, lag - _SMALL_LAG) / 2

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
        """The text before its renames, and before a new variable took a part of it, if the file has that."""
        for new, old in self.renames.items():
            text = text.replace(new, old)
        inlined = (re.sub(rf"\b{name}\b", value, text) for name, value in self._values.items() if name in text)
        return next(filter(self.outline.has_once, inlined), text)

    @cached_property
    def _values(self) -> dict[str, str]:
        """What each new variable holds, as a replacement for `re.sub`."""
        settings = (line for line in self.lines if not line.known and line.shape.job == "set" and not line.shape.opens)
        new = (line for line in settings if line.shape.name.isidentifier() and not line.namesakes)
        values = {line.shape.name: line.key.partition("= ")[2].removesuffix(";") for line in islice(new, MOST_COMPARED)}
        return {name: value.replace("\\", "\\\\") for name, value in values.items() if "(" in value}


def statement_of(lines: Sequence[Line], index: int) -> Sequence[Line]:
    """The line with those that go on with it: the deeper ones and their closers."""
    first, end = lines[index], index + 1
    while end < min(len(lines), index + 2 * SHORT):
        line = lines[end]
        is_chained = line.key[0] == "." and first.key[0] != "." and line.shape.job == "call" and lines[end - 1].opener
        if line.indent < first.indent or (line.indent == first.indent and not line.opener and not is_chained):
            break
        end += 1
    depth = sum(line.shape.net for line in lines[index:end])
    for stop in range(end, min(len(lines), index + SHORT)) if depth > 0 else ():  # Templates are often not indented.
        depth += lines[stop].shape.net
        if not depth:
            return lines[index : stop + 1]
    return lines[index:end]


def is_new_statement(line: Line) -> bool:
    """Whether the line is all of a new member that is no function. For a function, `renames` must find evidence."""
    is_function = line.member is not None and line.member.kind == "function"
    return line.fresh is line and len(line.extent) == 1 and not is_function


def _may_replace(line: Line) -> bool:
    """Whether a line can be the new version of an old one. The inside of a new block cannot."""
    return line.sheltered in (None, line) and (not line.fresh or is_new_statement(line))


def _comments_out(comment: str, code: str) -> bool:
    return (comment_text(comment) or "").rstrip(",;") == code.rstrip(",;")


def _adds_comment(old: str, new: str) -> bool:
    return new.startswith(old) and new[len(old) :].lstrip().startswith(("# ", "// ")) and new[len(old)] == " "
