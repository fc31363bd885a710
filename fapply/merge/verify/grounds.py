"""Why an old line may go. A line with no ground is lost code.

    file                     snippet
    connect()                connect()
    retry = 3                retries = 5
    log.info("ready")        # ... existing code ...

`retry = 3` may go, for `retries = 5` resembles it. Nothing speaks for dropping `log.info("ready")`.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import Literal

from fapply.answer.edit import Edit
from fapply.merge.verify.comparison import indent, words
from fapply.merge.verify.members import Members
from fapply.merge.verify.stated import Requests, is_name
from fapply.merge.verify.trace import Trace, loose, split_remark
from fapply.text.linediff import Difference
from fapply.text.markers import is_dots, is_marker
from fapply.text.structure import Member
from fapply.text.words import Meaning, says

Ground = Literal["stated", "enclosed", "succeeded", "resembled"]

#: The share of an old line's words that new lines must have to resemble it.
_ALIKE = 0.5
#: Pairing lines is quadratic, so a longer change is compared as a whole.
_MOST_PAIRS = 10_000
_LONGEST_BLOCK = 200
_TARGET = re.compile(
    r"""\s*(?:- )?(?:[\w<>\[\]*&,?]+ ){0,4}?["'*&]?([\w.$@\[\]/-]+)["'?]?\s*(?::(?!:)|[-+:?]?=(?![=>~]))"""
)
_LEAVES = re.compile(r"\s*(?:return|raise|throw)\b")
_PARTS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\x00-\x7f]").findall
_DEFINITIONS = ("function", "type", "rule", "section")
#: Members whose name is only their text, and elements whose name is more than a tag or an address.
_LOOSE_NAME = re.compile(r"@(?!mixin|function|keyframes)")
_IDENTIFIED = re.compile(r" (?!href|src)[\w:]+=")


def _parts(line: str) -> Counter[str]:
    """A line's words, with `maxRetries` and `MAX_RETRIES` cut into theirs."""
    return Counter(map(str.lower, _PARTS(line)))


def _target(line: str) -> str:
    """What a line assigns to, or the key that it sets."""
    found = _TARGET.match(line[:200]) or re.fullmatch(r"\s*(\w+),", line[:200])
    return found[1] if found else ""


class Grounds:
    """The ground, or None, for each old line that a result lacks."""

    def __init__(self, trace: Trace, edit: Edit, requests: Requests, members: Members) -> None:
        self._trace, self._edit, self._requests = trace, edit, requests
        self._comparison = comparison = trace.comparison
        self._members = members
        self._old, self._new = comparison.old, comparison.new
        self.found: dict[int, Ground] = {}
        #: For an old line that was rewritten, the line of the result that took its place.
        self.successors: dict[int, int] = {}
        self._whole: dict[int, bool] = {}
        rules = (self._signed, self._enclosed, self._rewritten, self._in_whole_block, self._moved, self._named)
        for rule in (*rules, self._folded, self._between, self._orphaned, self._carried):
            for change in comparison.changes:
                if self._left(change) or (rule == self._rewritten and change.start < change.end and edit.snippets):
                    for at, ground in rule(change):
                        self.found.setdefault(at, ground)
        #: For an old line with no ground, the member that would be lost with it.
        self.lost: dict[int, Member] = {}
        for member in members.gone if edit.snippets else ():
            rows = range(self._old.index(member.head), self._old.index(member.end))
            first = next(at for at in rows if at in comparison.removed)
            if not self._may_go(member, rows, first):
                self.lost[first] = member
                self.found.pop(first, None)

    def _may_go(self, member: Member, rows: range, first: int) -> bool:
        """A member whose name vanishes takes more than a line does. Likeness is no ground, and a gap may be a lapse."""
        ground, parent = self.found.get(first), member.parent
        if ground in ("stated", None) or _LOOSE_NAME.match(member.name) or member.kind == "import":
            return ground is not None
        if member.kind == "element" and not _IDENTIFIED.search(member.name):
            return True
        if any(map(is_name, self._requests.mentioned.intersection(words(member.name.rpartition("=")[2])))):
            return True
        if parent and parent.kind != "file" and self._old.index(parent.head) in self._comparison.removed:
            return True
        head = self._comparison.new_index(rows.start) if first > rows.start else self.successors.get(first)
        if head is None and ground == "enclosed":
            unwrapped = any(at not in self._comparison.removed and not self._old.is_closer(at) for at in rows)
            return (unwrapped and self._is_unwrapped(first)) or self._is_meant_gap(member, first)
        if head is None:
            return member.kind not in _DEFINITIONS
        return self._is_renamed(member, rows, head)

    def _is_unwrapped(self, head: int) -> bool:
        """Whether the old lines below a removed header stand on under a header from above it."""
        change = self._comparison.removed[head]
        parent = self._new.parent(change.new_end) if change.new_end < len(self._new) else None
        return parent is None or parent < change.new_start

    def _is_meant_gap(self, member: Member, head: int) -> bool:
        """Models pass over definitions and keys with no marker, so it takes more than two anchors to remove one."""
        comparison, change, parent = self._comparison, self._comparison.removed[head], member.parent
        in_code = parent is not None and parent.kind not in ("file", "type") and not comparison.language.data
        if (
            in_code
            or self._requests.names("remove", "replace", "rename", "move") is not None
            or self._loses_uses(member)
        ):
            return True
        if len(self._trace.shown) == len(self._new) and 2 * len(comparison.removed) < len(self._old):
            return True
        if member.kind not in _DEFINITIONS and not comparison.language.data:
            return True
        edges = (comparison.new_index(self._old.index(row)) - 1 for row in (member.head, member.end))
        if not all(map(self._trace.joined, edges)) or self._trace.skips_code:
            return False
        at_edge = (
            self._old.parent(change.start) == change.start - 1
            or change.end == len(self._old)
            or self._old.is_closer(change.end)
        )
        if (
            comparison.language.data
            and at_edge
            and change.new_start == change.new_end
            and change.end - change.start > 1
        ):
            return False
        return self._trace.has_markers or (len(comparison.changes) == 1 and not comparison.added)

    def _loses_uses(self, member: Member) -> bool:
        """Whether the edit also changes a line outside the member that names it."""
        name, rows = max(words(member.name), key=len, default=""), self._old.rows
        others = (at for at in self._comparison.removed if not member.start <= rows[at] < member.end)
        return member.name.isidentifier() and any(
            name in self._old[at] and name in words(self._old[at]) for at in others
        )

    def _is_renamed(self, member: Member, rows: range, head: int) -> bool:
        """Evidence is an anchor on each side, a marker for the body, or uses that change with the name."""
        new, end = self._new, self._new.block_end(head)
        if any(at not in self._trace.shown for at in range(head, end)) or self._loses_uses(member):
            return True
        if self._trace.joined(head - 1) and self._trace.joined(end - 1):
            return True
        local = member.kind == "variable" and member.parent is not None and member.parent.kind == "function"
        if local or (
            not member.name.isidentifier() and set(words(member.name)[member.kind == "call" :]) <= set(words(new[head]))
        ):
            return True
        row = new.rows[head]
        return not any(other.kind == member.kind and other.head == row for other in self._members.after.at(row))

    def _left(self, change: Difference) -> list[int]:
        return [at for at in range(change.start, change.end) if at not in self.found]

    def _signed(self, change: Difference) -> Iterator[tuple[int, Ground]]:
        """A `-` line or a SEARCH half states the line, a part of it, or the line with a slip."""
        minus = self._requests.minus_lines
        skips = self._skips_old_lines and any(
            loose(line) in minus for line in self._old.text[change.start : change.end]
        )
        for at in self._left(change) if minus else ():
            key = loose(self._old[at])
            if (
                key in minus
                or skips
                or any(len(part) > 2 and (part in key or key in part) for part in self._unmatched)
                or (self._unmatched and _share(_parts(key), self._unmatched_parts) >= _ALIKE)
            ):
                yield at, "stated"

    @cached_property
    def _unmatched(self) -> list[str]:
        removed = {loose(self._old[at]) for at in self._comparison.removed}
        keys = [key for key in self._requests.minus_lines if key not in removed]
        return [key for key in keys if not self._trace.places.get(key)]

    @cached_property
    def _unmatched_parts(self) -> Counter[str]:
        return _parts(" ".join(self._unmatched))

    @cached_property
    def _skips_old_lines(self) -> bool:
        """Among the lines to remove stands a marker, for more of them."""
        lines = [text for hunk in self._edit.hunks for sign, text in hunk.lines if sign == "-"]
        lines += [line.text for line in self._trace.lines if line.kind == "removal"]
        return any((is_marker(text) or is_dots(text)) and loose(text) in self._unmatched for text in lines)

    def _enclosed(self, change: Difference) -> Iterator[tuple[int, Ground]]:
        """The hunk shows the line above the change, its new lines and the line below, and nothing else between."""
        dropped = self._trace.dropped_around(change.new_start)
        if change.new_start == change.new_end and any(
            line.kind != "code" and says(line.text, "remove") and self._trace.joined(change.new_start - 1)
            for line in dropped
        ):
            yield from ((at, "stated") for at in self._left(change))
        elif all(map(self._trace.joined, range(change.new_start - 1, change.new_end))) and not self.stand_in(change):
            end = self._enclosure_end(change)
            yield from ((at, "enclosed") for at in self._left(change) if at < end)

    def _enclosure_end(self, change: Difference) -> int:
        """Closers that end a hunk are those of the blocks that it shows, not the like ones of a later block."""
        below = change.new_end
        while below < len(self._new) and self._new.is_closer(below) and self._trace.joined(below):
            below += 1
        if below + 1 >= len(self._new) or not self._new.is_closer(below):
            return change.end
        opener = self._new.parent(below)
        if opener is None or opener in self._comparison.added:
            return change.end
        return self._old.block_end(self._comparison.old_index(opener))

    def stand_in(self, change: Difference) -> str:
        """A new comment that stands alone where this change removes code. Whatever its words, it is a marker."""
        new = range(change.new_start, change.new_end)
        if not all(map(self._new.is_comment, new)) or all(map(self._old.is_comment, range(change.start, change.end))):
            return ""
        comments = [self._new[at] for at in new if at in self._trace.shown]
        comments += [line.text for line in self._trace.dropped_around(change.new_start) if line.kind == "comment"]
        if len(comments) != 1 or any(at in self._comparison.rewritten for at in range(new.stop, new.stop + 2)):
            return ""
        comment, old = comments[0], _parts(" ".join(self._old.text[change.start : change.end]))
        share = _share(_parts(comment), old)
        if says(comment, "remove") or says(comment, "move") or (share and says(comment, "negation")):
            return ""
        return "" if new and share >= 0.75 else comment  # Else it is the old code, commented out.

    def _rewritten(self, change: Difference) -> Iterator[tuple[int, Ground]]:
        """New lines in the same place set the same target, or have the old lines' words. Each word counts once."""
        new = {at: _parts(self._new[at]) for at in range(change.new_start, change.new_end)}
        old = {at: _parts(self._old[at]) for at in range(change.start, change.end)}
        pool: Counter[str] = Counter()
        for parts in new.values():
            pool.update(parts)
        few = len(old) * len(new) < _MOST_PAIRS
        pairs = [(self._likeness(i, j, old[i], new[j]), i, j) for i in (old if few else ()) for j in new]
        taken = set()
        for likeness, i, j in sorted(pairs, key=lambda pair: -pair[0]):
            if likeness >= _ALIKE and i not in self.successors and j not in taken:
                self.successors[i] = j
                taken.add(j)
                pool.subtract(old[i])
                yield i, "succeeded" if likeness >= 1 else "resembled"
        for i in old:
            if i not in self.successors and old[i] and _share(old[i], pool) > 0.7:
                pool.subtract(old[i])
                yield i, "resembled"

    def _likeness(self, i: int, j: int, old: Counter[str], new: Counter[str]) -> float:
        """From 0 to 1 by the words that two lines share, and 1 more if they do the same job."""
        before, after = self._old[i], self._new[j]
        if self._trace.lines and not self._edit.hunks and j not in self._trace.shown and old - new:
            return 0.0  # A line that was pieced from the file must keep what the file has.
        if self._old.is_comment(i) != self._new.is_comment(j):
            return 0.0 if not old or old - new else _ALIKE
        shared = (old & new).total()
        alike = 0.99 * max(shared / (old.total() or 1), 2 * shared / (old.total() + new.total() or 1))
        if self._heads_same_block(i, j):
            return 2 + alike
        same_job = (_target(before) or None) == _target(after) or (_LEAVES.match(before) and _LEAVES.match(after))
        if same_job or loose(before) == loose(after) or self._goes_on_alike(i, j):
            return 1 + alike
        starts_alike = words(before)[:1] == words(after)[:1] and indent(before) == indent(after)
        return min(0.99, alike + 0.1 * starts_alike) if alike < 0.99 else 0.98 + 0.01 * starts_alike

    def _goes_on_alike(self, i: int, j: int) -> bool:
        """Whether both lines go on with one statement, as `): Result {` does."""
        if not (self._old.goes_on(i) and self._new.goes_on(j)) or self._old.is_closer(i) or self._new.is_closer(j):
            return False
        opener = self._old.parent(i)
        return opener is not None and self._comparison.new_index(opener) == self._new.parent(j)

    def _heads_same_block(self, i: int, j: int) -> bool:
        """Whether the unchanged lines below a change stood under the old line, and stand under the new one."""
        change = self._comparison.removed[i]
        if change.end == len(self._old) or self._old.is_closer(change.end):
            return False
        return self._old.parent(change.end) == i and self._new.parent(change.new_end) == j

    def _in_whole_block(self, change: Difference) -> Iterator[tuple[int, Ground]]:
        """A block that is shown from its first line to its last replaces its old version, however little survives."""
        for at in self._left(change):
            for owner in self._old.ancestors(at):
                head = (
                    self.successors.get(owner)
                    if owner in self._comparison.removed
                    else self._comparison.new_index(owner)
                )
                if (
                    head is not None
                    and self._is_shown_whole(head)
                    and at < self._old.block_end(owner)
                    and not self.stand_in(change)
                ):
                    yield at, "enclosed"
                    break

    def _is_shown_whole(self, head: int) -> bool:
        if head not in self._whole:
            last = self._new.block_end(head) - 1 if head in self._trace.shown else head
            whole = last in self._trace.shown and all(map(self._trace.joined, range(head, last)))
            if whole and not self._new.is_closer(last) and not self._trace.joined(last):
                whole = self._ends_openly(head, last)
            self._whole[head] = whole
        return self._whole[head]

    def _ends_openly(self, head: int, last: int) -> bool:
        """With no closer, a block may go on behind a marker, or behind the unchanged line at which a snippet stops."""
        if last == head:
            return not self._new[head].rstrip().endswith((":", "{", "(", "[", ","))
        lines, number = self._trace.lines, self._trace.shown[last]
        after = (
            lines[number + 1]
            if number + 1 < len(lines) and lines[number + 1].snippet == lines[number].snippet
            else None
        )
        if after and after.kind == "marker" and indent(after.text) > indent(lines[self._trace.shown[head]].text):
            return False
        statement = next((at for at in (last, *self._new.ancestors(last)) if self._new.parent(at) == head), last)
        return (
            last in self._comparison.added
            or bool(_LEAVES.match(self._new[statement]))
            or bool(after and after.kind == "code")
        )

    def _moved(self, change: Difference) -> Iterator[tuple[int, Ground]]:
        """The result has the line in another place. Whether it belongs there is judged with the new lines."""
        for at in self._left(change):
            if self._spare[key := loose(self._old[at])] > 0:
                self._spare[key] -= 1
                yield at, "succeeded"

    @cached_property
    def _spare(self) -> Counter[str]:
        taken = set(self.successors.values())
        return Counter(loose(self._new[at]) for at in self._comparison.added if at not in taken)

    def _named(self, change: Difference) -> Iterator[tuple[int, Ground]]:
        """A sentence asks to remove or replace something that the statement's first line names."""
        meanings: tuple[Meaning, ...] = ("remove", "move") + ("replace", "rename") * (change.new_start < change.new_end)
        names = {name for name in self._requests.names(*meanings) or () if is_name(name)}
        for at in self._left(change):
            if loose(self._old[at]) in self._quoted:
                yield at, "stated"
            elif at not in self.found and names.intersection(words(split_remark(self._old[at])[0])):
                end = self._old.block_end(at)
                if all(row in self._comparison.removed for row in range(at, end)):
                    yield from ((row, "stated") for row in range(at, end))
                else:
                    yield at, "stated"

    @cached_property
    def _quoted(self) -> set[str]:
        lines = enumerate(self._trace.lines)
        return {line.key for number, line in lines if line.at is None and self._trace.is_quoted_to_go(number)}

    def _between(self, change: Difference) -> Iterator[tuple[int, Ground]]:
        """A rewritten line is an anchor too, and encloses what lies between it and the next."""
        pairs = [(i, self.successors[i]) for i in range(change.start, change.end) if i in self.successors]
        anchors = [(change.start - 1, change.new_start - 1), *pairs, (change.end, change.new_end)]
        for (i, j), (next_i, next_j) in pairwise(anchors if pairs else ()):
            if all(map(self._trace.joined, range(min(j, next_j), max(j, next_j)))):
                yield from ((at, "enclosed") for at in range(i + 1, next_i))

    def _folded(self, change: Difference) -> Iterator[tuple[int, Ground]]:
        """A whole statement goes if a new line at its own depth has taken over a line from within it."""
        for at in self._left(change):
            end = self._old.block_end(at)
            if end <= change.end and any(
                row in self.successors and indent(self._new[self.successors[row]]) <= indent(self._old[at])
                for row in range(at + 1, end)
            ):
                yield from ((row, "resembled") for row in range(at, end))

    def _orphaned(self, change: Difference) -> Iterator[tuple[int, Ground]]:
        """A local variable goes with the last lines that use it."""
        for at in self._left(change):
            name, owner = _target(self._old[at]), self._old.parent(at)
            if owner is None or not name.isidentifier() or self._comparison.language.data:
                continue
            rest = range(at + 1, min(self._old.block_end(owner), at + _LONGEST_BLOCK))
            uses = [row for row in rest if name in words(self._old[row])]
            new = " ".join(self._new.text[change.new_start : change.new_end])
            if uses and all(row in self.found and row < change.end for row in uses) and name not in words(new):
                yield at, "resembled"

    def _carried(self, change: Difference) -> Iterator[tuple[int, Ground]]:
        """A closer goes with its opener, and a comment or an attribute with the line below it."""
        for at in reversed(self._left(change)):
            opener = self._old.parent(at) if self._old.goes_on(at) or not words(self._old[at]) else None
            if opener is not None and opener in self._comparison.removed:
                yield at, self.found.get(opener, "enclosed")
            elif (
                self._old.is_preamble(at)
                and (owner := self._owner(at, change)) in self.found
                and owner not in self.successors
            ):
                yield at, self.found[owner]
            elif self._old.is_comment(at) and any(map(self._new.is_comment, range(change.new_start, change.new_end))):
                yield at, "resembled"

    def _owner(self, at: int, change: Difference) -> int:
        return next((row for row in range(at, change.end) if not self._old.is_preamble(row)), -1)


def _share(parts: Counter[str], pool: Counter[str]) -> float:
    return sum(max(0, min(count, pool[part])) for part, count in parts.items()) / (parts.total() or 1)


def runs(indexes: Iterable[int]) -> list[range]:
    """Ascending numbers, as runs of neighbours."""
    found: list[range] = []
    for at in indexes:
        if found and found[-1].stop == at:
            found[-1] = range(found[-1].start, at + 1)
        else:
            found.append(range(at, at + 1))
    return found
