"""The chains of anchors that could tie a hunk to the file, best first.

A chain runs downwards in both the hunk and the file. Each anchor gains, and each gap between two of them costs.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from math import log1p
from typing import NamedTuple

from fapply.merge.lazy import costs
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.likeness import Likeness
from fapply.merge.lazy.matching import MOST_PLACES, Anchor, Matcher, closer_of, homes
from fapply.merge.lazy.outline import Outline

__all__ = ["Anchor", "Chain", "find_chains", "homes", "leaves_block"]

#: How many earlier anchors each one is tried behind.
_LOOK_BACK = 40
#: This limit holds only for a hunk with very many anchors.
_MOST_CHAINS = 40
#: Chains are found with their gaps priced this low, since a weak end can be dropped afterwards but not added.
_HOPEFUL = 0.6
#: A chain that trails the best by more than this is left out.
_HOPELESS = 12
#: The first anchors of a chain may be coincidences. Up to this many are dropped, while they gain no more than this.
_MOST_DROPPED = 4
_COINCIDENCE = 7
#: How far above a closer its opener is looked for, and how many lines of a gap are searched for the end of a block.
_LONGEST_BLOCK = 200
_LONGEST_GAP = 2000


class Chain(NamedTuple):
    cost: float
    anchors: tuple[Anchor, ...]

    @property
    def span(self) -> range:
        return range(self.anchors[0].at, self.anchors[-1].at + 1)


class _Link(NamedTuple):
    """The cheapest chain that ends at an anchor: its hopeful cost, and the number of the anchor before, or -1."""

    cost: float
    previous: int


def find_chains(hunk: Hunk, likeness: Likeness, within: range) -> list[Chain]:
    outline = likeness.outline
    anchors = Matcher(hunk, likeness, within).anchors()
    links = _links(hunk, anchors, outline)
    ranked = sorted(range(len(anchors)), key=lambda number: links[number].cost)
    chains: dict[tuple[Anchor, ...], float] = {}
    for last in ranked[:MOST_PLACES]:
        enough = len(chains) > _MOST_CHAINS and len(anchors) > MOST_PLACES
        if enough or links[last].cost > links[ranked[0]].cost + _HOPELESS:
            break
        for cost, path in _paths_to(last, anchors, links):
            closed = _with_closers(hunk, path, outline)
            above, below = _bare_run(hunk, closed[0], -1, outline), _bare_run(hunk, closed[-1], 1, outline)
            chains.setdefault((*reversed(above), *closed, *below), cost)
    return sorted(Chain(cost, found) for found, cost in chains.items())


def _links(hunk: Hunk, anchors: list[Anchor], outline: Outline) -> list[_Link]:
    """The link of each anchor, found from those of the anchors before it."""
    links: list[_Link] = []
    latest_at: dict[int, int] = {}
    leader = -1  # The anchor that ends the cheapest chain so far.
    for number, anchor in enumerate(anchors):
        above = bisect_left(anchors, (anchor.index,), hi=number)  # So many belong to earlier lines of the hunk.
        adjacent = latest_at.get(anchor.at - 1, -1)
        tried = [other for other in (adjacent, leader) if 0 <= other < above]
        follows_on = adjacent >= 0 and anchors[adjacent].index == anchor.index - 1
        if not follows_on:
            tried += range(max(0, above - _LOOK_BACK), above)
        options = [
            (links[earlier].cost + _HOPEFUL * _gap_cost(hunk, anchors[earlier], anchor, outline), earlier)
            for earlier in set(tried)
            if anchors[earlier].at < anchor.at and links[earlier].cost < 0
        ]
        cost, previous = min([(0.0, -1), *options])
        links.append(_Link(cost - anchor.gain, previous))
        latest_at[anchor.at] = number
        if leader < 0 or links[number].cost < links[leader].cost:
            leader = number
    return links


def _paths_to(last: int, anchors: list[Anchor], links: list[_Link]) -> Iterator[tuple[float, list[Anchor]]]:
    """The cheapest chain that ends at an anchor, and the same without its first ones, each at its full cost."""
    path = [last]
    while links[path[-1]].previous >= 0:
        path.append(links[path[-1]].previous)
    path.reverse()
    gains = [anchors[number].gain for number in path]
    gaps = [(links[lower].cost + anchors[lower].gain - links[upper].cost) / _HOPEFUL for upper, lower in pairwise(path)]
    whole = sum(gaps) - sum(gains)
    for dropped in range(min(len(path), _MOST_DROPPED + 1)):
        saved = sum(gaps[:dropped]) - sum(gains[:dropped])
        if saved < -_COINCIDENCE:
            break
        yield whole - saved, [anchors[number] for number in path[dropped:]]


def _gap_cost(hunk: Hunk, upper: Anchor, lower: Anchor, outline: Outline) -> float:
    """A quick estimate of what lies between two anchors."""
    offset = outline.indents[upper.at] - hunk.lines[upper.index].indent
    cost = costs.REINDENT * (offset != outline.indents[lower.at] - hunk.lines[lower.index].indent)
    skipped, added = lower.at - upper.at - 1, lower.index - upper.index - 1
    if not skipped:
        return cost
    after_blanks = [line for line in hunk.lines[upper.index + 1 : lower.index + 1] if line.blanks]
    unwitnessed = 0.0 if upper.firm and lower.firm else costs.SOFT_LOSS * min(skipped, 10) / 2
    leaving = 0.0
    if leaves_block(hunk, upper, lower, outline):
        leaving = costs.LEAVES_BLOCK_LAZY if hunk.lazy else costs.LEAVES_BLOCK
        leaving *= 1 if after_blanks or outline.language.data else 2
    cost += costs.REMOVAL + costs.LOSS * log1p(2 * max(skipped - added / 2, 0.5))
    cost += unwitnessed + leaving
    # A snippet with no markers passes from one top-level part to the next.
    starts_next_part = not hunk.lazy and lower.firm and any(not line.indent for line in after_blanks)
    return min(cost, costs.LEAVES_BLOCK) if starts_next_part else cost


def leaves_block(hunk: Hunk, upper: Anchor, lower: Anchor, outline: Outline) -> bool:
    """Whether the file falls back, between two anchors, to a level that the hunk does not."""
    floor = min(outline.indents[upper.at + 1 : min(lower.at, upper.at + _LONGEST_GAP)], default=None)
    if floor is None or floor >= min(outline.indents[upper.at], outline.indents[lower.at]):
        return False
    offset = outline.indents[upper.at] - hunk.lines[upper.index].indent
    return floor < min(line.indent for line in hunk.lines[upper.index : lower.index + 1]) + offset


def _with_closers(hunk: Hunk, anchors: list[Anchor], outline: Outline) -> list[Anchor]:
    """The anchors, and the closer of each anchored block that the hunk shows to its end."""
    result: list[Anchor] = []
    opened: dict[Line, Anchor] = {}
    pending = anchors[::-1]
    for index in range(anchors[0].index, len(hunk.lines)):
        line = hunk.lines[index]
        if pending and pending[-1].index == index:
            result.append(pending.pop())
            opened[line] = result[-1]
        elif (line.shape.bare or _is_changed_closer(line)) and (opener := _anchored_opener(line, opened)):
            at = closer_of(opener.at, line, outline)
            if at is not None and result[-1].at < at < (pending[-1].at if pending else outline.size):
                result.append(Anchor(index, at, 0.0, opener.firm))
                opened[line] = result[-1]
    return result


def _is_changed_closer(line: Line) -> bool:
    """Whether it ends the callback of a call, and has the call's last arguments, as `}, [id]);` does."""
    return line.key.startswith("}, ") and not line.known and not line.shape.opens


def _anchored_opener(line: Line, opened: dict[Line, Anchor]) -> Anchor | None:
    opener = line.opener
    while opener and opener not in opened:
        opener = opener.opener
    return opened[opener] if opener else None


def _bare_run(hunk: Hunk, anchor: Anchor, way: int, outline: Outline) -> list[Anchor]:
    """The bare lines that go on alike in the hunk and in the file, above (`way` is -1) or below an anchor."""
    found = []
    index, at = anchor.index + way, anchor.at + way
    offset = outline.indents[anchor.at] - hunk.lines[anchor.index].indent
    while 0 <= index < len(hunk.lines) and 0 <= at < outline.size:
        line = hunk.lines[index]
        if not line.shape.bare or line.fresh or line.indent + offset != outline.indents[at]:
            break
        under_heading = outline.language.prose and hunk.lines[index - way].member
        underlines = under_heading and len({*line.key}) == 1 == len({*outline.keys[at]})
        if line.key != outline.keys[at] and not underlines:
            break
        earlier = hunk.lines[max(0, index - _LONGEST_BLOCK) : index]
        if line.opener in earlier or (way < 0 and _ends_own_fence(line, earlier)):
            break
        found.append(Anchor(index, at, costs.BARE, anchor.firm))
        index, at = index + way, at + way
    return found


def _ends_own_fence(line: Line, earlier: list[Line]) -> bool:
    """Whether the line ends a fenced block that the hunk opens, and that has none of the file's lines."""
    if line.key != "```":
        return False
    fences = [index for index, other in enumerate(earlier) if other.key.startswith("```")]
    return len(fences) % 2 == 1 and not any(other.known for other in earlier[fences[-1] + 1 :])
