"""The one line diff: a patience diff, with Myers's search where no line is unique.

difflib is quadratic on repeated rows. This stays near linear, and takes any hashable items, such as words.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import compress, count, islice
from operator import itemgetter, ne
from typing import NamedTuple

#: Myers's search is quadratic in its edits. After this many it keeps its best path and starts afresh from there.
_MOST_EDITS = 64
#: How often a stretch is split again at the lines that are unique within it.
_MOST_ROUNDS = 24
#: Unique lines anchor a stretch only if one line in this many is. Else one that moved would unpair all that it passed.
_SPARSEST = 50
#: A stretch this long is first halved at a run that both sides share, to spare a count of every line of a huge file.
_LONG_STRETCH = 10_000
_MIDDLE_RUN = 1000

Lines = Sequence[Hashable]
#: Where equal items start in the old and in the new sequence, and how many they are.
Match = tuple[int, int, int]


class Difference(NamedTuple):
    """Old lines `start` to `end` became new lines `new_start` to `new_end` (from 0, ends excluded)."""

    start: int
    end: int
    new_start: int
    new_end: int


def differences(old: Lines, new: Lines) -> list[Difference]:
    """The stretches that differ, in order. At least one equal line stands between two of them."""
    found = []
    done = new_done = 0
    for at, new_at, size in [*matches(old, new), (len(old), len(new), 0)]:
        if at > done or new_at > new_done:
            found.append(Difference(done, at, new_done, new_at))
        done, new_done = at + size, new_at + size
    return found


def opcodes(old: Lines, new: Lines) -> list[tuple[str, int, int, int, int]]:
    """As `difflib.SequenceMatcher.get_opcodes`: "equal", "replace", "delete" or "insert", with both ranges."""
    steps = []
    done = new_done = 0
    for start, end, new_start, new_end in differences(old, new):
        if start > done:
            steps.append(("equal", done, start, new_done, new_start))
        tag = "insert" if start == end else "delete" if new_start == new_end else "replace"
        steps.append((tag, start, end, new_start, new_end))
        done, new_done = end, new_end
    if done < len(old):
        steps.append(("equal", done, len(old), new_done, len(new)))
    return steps


def matches(old: Lines, new: Lines) -> list[Match]:
    """The longest runs of equal lines, in order, as `get_matching_blocks` gives them but without its empty last one."""
    runs: list[Match] = []
    for at, new_at, size in sorted(_matches(list(old), list(new), 0, 0, _MOST_ROUNDS)):
        if runs and at - runs[-1][0] == new_at - runs[-1][1] == runs[-1][2]:
            runs[-1] = (runs[-1][0], runs[-1][1], runs[-1][2] + size)
        elif size:
            runs.append((at, new_at, size))
    return runs


def _matches(old: list[Hashable], new: list[Hashable], at: int, new_at: int, rounds: int) -> Iterator[Match]:
    """Matches in any order, for stretches that start at these two lines."""
    shorter = min(len(old), len(new))
    head = next(compress(count(), map(ne, old, new)), shorter)
    tail = next(compress(count(), islice(map(ne, reversed(old), reversed(new)), shorter - head)), shorter - head)
    yield at, new_at, head
    yield at + len(old) - tail, new_at + len(new) - tail, tail
    if head + tail == shorter:
        return
    old, new, at, new_at = old[head : len(old) - tail], new[head : len(new) - tail], at + head, new_at + head
    if len(old) <= _LONG_STRETCH and set(old).isdisjoint(new):
        return
    anchors = (_middle(old, new) or _unique_pairs(old, new)) if rounds else []
    if not anchors:
        yield from ((at + i, new_at + j, 1) for i, j in _shared_pairs(old, new))
        return
    done = new_done = 0
    for i, j, size in [*_runs(anchors), (len(old), len(new), 0)]:
        if i > done and j > new_done:
            yield from _matches(old[done:i], new[new_done:j], at + done, new_at + new_done, rounds - 1)
        yield at + i, new_at + j, size
        done, new_done = i + size, j + size


def _runs(pairs: list[tuple[int, int]]) -> Iterator[Match]:
    """Ascending pairs of lines, as runs of neighbours."""
    (first, new_first), size = pairs[0], 0
    for i, j in pairs:
        if i - first != size or j - new_first != size:
            yield first, new_first, size
            first, new_first, size = i, j, 0
        size += 1
    yield first, new_first, size


def _middle(old: list[Hashable], new: list[Hashable]) -> list[tuple[int, int]]:
    middle = len(old) // 2
    for i in range(middle, middle + 10) if len(old) > _LONG_STRETCH else ():
        if old.count(old[i]) == 1 == new.count(old[i]):
            j = new.index(old[i])
            stayed = abs(i - j) * 10 < len(old) and old[i : i + _MIDDLE_RUN] == new[j : j + _MIDDLE_RUN]
            return [(i, j)] if stayed else []
    return []


def _unique_pairs(old: Lines, new: Lines) -> list[tuple[int, int]]:
    """The longest chain of lines that are unique on both sides and in the same order."""
    in_old, in_new = Counter(old), Counter(new)
    place = dict(zip(new, count()))
    pairs = [(i, place[line]) for i, line in enumerate(old) if in_old[line] == 1 == in_new.get(line)]
    if len(pairs) * _SPARSEST < len(old) and len(pairs) * _SPARSEST < (in_old & in_new).total():
        return []
    if pairs == sorted(pairs, key=itemgetter(1)):
        return pairs
    tails: list[int] = []
    lengths = []
    for _, j in pairs:
        length = bisect_left(tails, j)
        tails[length : length + 1] = [j]
        lengths.append(length)
    chain: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(tails) - len(chain) - 1:
            chain.append(pair)
    return chain[::-1]


def _shared_pairs(old: Lines, new: Lines) -> Iterator[tuple[int, int]]:
    """Pairs of equal lines along a short edit script. Lines that one side lacks cost the search nothing."""
    shared = set(old).intersection(new)
    rows, new_rows = ([row for row, line in enumerate(side) if line in shared] for side in (old, new))
    old, new = [old[row] for row in rows], [new[row] for row in new_rows]
    at = new_at = 0
    while at < len(old) and new_at < len(new):
        furthest = _furthest_path(old, new, at, new_at)
        at, new_at = furthest.end, furthest.new_end
        path: _Path | None = furthest
        while path:
            yield from ((rows[path.end - back], new_rows[path.new_end - back]) for back in range(1, path.equal + 1))
            path = path.before


class _Path(NamedTuple):
    """Some edits, then `equal` equal lines that stop before old line `end` and new line `new_end`."""

    end: int
    new_end: int
    equal: int
    before: _Path | None


def _furthest_path(old: Lines, new: Lines, at: int, new_at: int) -> _Path:
    def followed(i: int, j: int, before: _Path | None) -> _Path:
        start = i
        while i < len(old) and j < len(new) and old[i] == new[j]:
            i, j = i + 1, j + 1
        return _Path(i, j, i - start, before)

    paths = [followed(at, new_at, None)]
    for _ in range(_MOST_EDITS):
        starts: dict[int, tuple[int, int, _Path]] = {}
        for path in paths:
            if path.end == len(old) and path.new_end == len(new):
                return path
            for i, j in ((path.end + 1, path.new_end), (path.end, path.new_end + 1)):
                if i <= len(old) and j <= len(new) and (i - j not in starts or i > starts[i - j][0]):
                    starts[i - j] = (i, j, path)
        paths = [followed(*start) for start in starts.values()]
    return max(paths, key=lambda path: path.end + path.new_end)
