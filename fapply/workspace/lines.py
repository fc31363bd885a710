"""Differences laid out as hunks, and the three-way merge that undo and staging share."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from fapply.text.linediff import Difference, differences

#: Lines shown around a change, as in git.
CONTEXT = 3


class Overlap(Exception):
    """Both sides changed the same lines. `line` counts from 1, in `theirs`."""

    def __init__(self, line: int) -> None:
        self.line = line


def split_lines(text: str) -> list[str]:
    """Lines with their endings. As in git, only LF ends one."""
    *lines, rest = text.split("\n")
    return [line + "\n" for line in lines] + ([rest] if rest else [])


def changed_lines(before: str, after: str) -> tuple[int, list[str], list[str]]:
    """How many lines both texts start with, then each one's lines from there to their common end, context included.

    Splitting all of a huge file would cost several times its size.
    """
    shorter = min(len(before), len(after))
    head = bisect_left(range(1, shorter + 1), True, key=lambda size: not after.startswith(before[:size]))
    tail = bisect_left(range(1, shorter - head + 1), True, key=lambda size: not after.endswith(before[-size:]))
    start, end = head + 1, len(before) - tail
    for _ in range(CONTEXT + 1):
        start = before.rfind("\n", 0, max(start - 1, 0)) + 1
        end = before.find("\n", end) + 1 or len(before)
    new_end = end + len(after) - len(before)
    return before.count("\n", 0, start), split_lines(before[start:end]), split_lines(after[start:new_end])


def grouped(found: Sequence[Difference]) -> list[list[Difference]]:
    """Differences whose context would touch form one hunk."""
    groups: list[list[Difference]] = []
    for difference in found:
        if groups and difference.start - groups[-1][-1].end <= 2 * CONTEXT:
            groups[-1].append(difference)
        else:
            groups.append([difference])
    return groups


def rows(old: Sequence[str], new: Sequence[str], group: Sequence[Difference]) -> Iterator[tuple[str, int, int]]:
    """One hunk with its context: each row's sign and its index in the old and in the new lines."""
    done = max(group[0].start - CONTEXT, 0)
    for start, end, new_start, new_end in group:
        yield from ((" ", i, i + new_start - start) for i in range(done, start))
        yield from (("-", i, new_start) for i in range(start, end))
        yield from (("+", end, j) for j in range(new_start, new_end))
        done = end
    yield from ((" ", i, i + new_end - end) for i in range(end, min(end + CONTEXT, len(old))))


def three_way(base: str, ours: str, theirs: str) -> str:
    """`base` with both sides' changes. Unlike git's merge it takes changes to neighbouring lines."""
    # A missing final newline is merged apart, or a line added after the last would count as changing it.
    texts = (base, ours, theirs)
    ending = "\r\n" if "\r\n" in base else "\n"
    unended = [bool(text) and not text.endswith("\n") for text in texts]
    old, mine, other = (split_lines(text + ending * open_) for text, open_ in zip(texts, unended, strict=True))
    later = differences(old, other)
    changes = {(d.start, d.end, tuple(mine[d.new_start : d.new_end])) for d in differences(old, mine)}
    changes |= {(d.start, d.end, tuple(other[d.new_start : d.new_end])) for d in later}
    merged: list[str] = []
    last = (-1, 0)
    for start, end, lines in sorted(changes):
        if start < last[1] or (start, end) == last:
            raise Overlap(next(d.new_start for d in later if (d.start, d.end) in (last, (start, end))) + 1)
        merged += [*old[last[1] : start], *lines]
        last = (start, end)
    text = "".join(merged + old[last[1] :])
    return text.removesuffix(ending) if unended[1 if unended[1] != unended[0] else 2] else text
