"""The chains of anchors that could tie a hunk to the file, best first."""

from __future__ import annotations

from bisect import bisect_left
from itertools import pairwise
from math import log, log1p
from typing import NamedTuple

from fapply.merge.lazy import costs
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.likeness import Likeness, statement_of
from fapply.merge.lazy.outline import DEFINITIONS, Outline
from fapply.merge.lazy.pairs import likeness as alike

#: A line that the file has more often than this is looked for only near the anchors of rarer ones.
_COMMON = 12
_MOST_PLACES = 300
#: How many earlier anchors each one is tried behind.
_LOOK_BACK = 40
_MOST_CHAINS = 40
#: Chains are found with their gaps priced this low, since a weak end can be dropped afterwards but not added.
_HOPEFUL = 0.6


class Anchor(NamedTuple):
    """Line `index` of a hunk is the file's line `at`, or its new version. A `firm` one is more than a resemblance."""

    index: int
    at: int
    gain: float
    firm: bool = True


class Chain(NamedTuple):
    cost: float
    anchors: tuple[Anchor, ...]

    @property
    def span(self) -> range:
        return range(self.anchors[0].at, self.anchors[-1].at + 1)


def find_chains(hunk: Hunk, likeness: Likeness, within: range) -> list[Chain]:
    outline = likeness.outline
    anchors = [anchor for anchor in _anchors(hunk, likeness, within) if anchor.at in within]
    best: list[tuple[float, int]] = []
    latest: dict[int, int] = {}
    leader = -1
    for number, anchor in enumerate(anchors):
        start = bisect_left(anchors, (anchor.index,), hi=number)
        adjacent = latest.get(anchor.at - 1, -1)
        if adjacent >= 0 and anchors[adjacent].index == anchor.index - 1:
            tried = [adjacent, *[leader] * (0 <= leader < start)]
        else:
            tried = [*range(max(0, start - _LOOK_BACK), start), *(n for n in (adjacent, leader) if 0 <= n < start)]
        options = [
            (best[earlier][0] + _HOPEFUL * _step(hunk, anchors[earlier], anchor, outline), earlier)
            for earlier in tried
            if anchors[earlier].at < anchor.at and best[earlier][0] < 0
        ]
        cost, earlier = min([(0.0, -1), *options])
        best.append((cost - anchor.gain, earlier))
        latest[anchor.at] = number
        if leader < 0 or best[number][0] < best[leader][0]:
            leader = number
    return _best_chains(hunk, anchors, best, outline)


def _best_chains(hunk: Hunk, anchors: list[Anchor], best: list[tuple[float, int]], outline: Outline) -> list[Chain]:
    chains: dict[tuple[Anchor, ...], float] = {}
    ranked = sorted(range(len(anchors)), key=lambda number: best[number][0])
    for number in ranked[:_MOST_PLACES]:
        cost = best[number][0]
        if cost > best[ranked[0]][0] + 12 or (len(chains) > _MOST_CHAINS and len(anchors) > _MOST_PLACES):
            break
        path = []
        while number >= 0:
            path.append(number)
            number = best[number][1]
        path.reverse()
        # What each anchor adds to the chain, at the full price.
        gains = [anchors[step].gain for step in path]
        steps = [(best[lower][0] + anchors[lower].gain - best[upper][0]) / _HOPEFUL for upper, lower in pairwise(path)]
        whole = sum(steps) - sum(gains)
        for dropped in range(min(len(path), 5)):  # Its first anchors may be coincidences.
            saved = sum(steps[:dropped]) - sum(gains[:dropped])
            if saved < -7:
                break
            closed = _closed(hunk, [anchors[step] for step in path[dropped:]], outline)
            chains.setdefault(
                (*_run(hunk, closed[0], -1, outline)[::-1], *closed, *_run(hunk, closed[-1], 1, outline)), whole - saved
            )
    return sorted(Chain(cost, found) for found, cost in chains.items())


def _run(hunk: Hunk, anchor: Anchor, way: int, outline: Outline) -> list[Anchor]:
    """The bare lines that go on from an anchor alike in the hunk and in the file."""
    found = []
    index, at = anchor.index + way, anchor.at + way
    offset = outline.indents[anchor.at] - hunk.lines[anchor.index].indent
    while 0 <= index < len(hunk.lines) and 0 <= at < outline.size:
        line = hunk.lines[index]
        opens_here = line.opener in hunk.lines[max(0, index - 200) : index]
        underlines = (
            outline.language.prose
            and way > 0
            and len({*line.key}) == 1 == len({*outline.keys[at]})
            and bool(hunk.lines[index - 1].namesakes)
        )
        if (
            not line.shape.bare
            or line.fresh
            or opens_here
            or (line.key != outline.keys[at] and not underlines)
            or line.indent + offset != outline.indents[at]
        ):
            break
        found.append(Anchor(index, at, costs.BARE, anchor.firm))
        index, at = index + way, at + way
    return found


def _step(hunk: Hunk, upper: Anchor, lower: Anchor, outline: Outline) -> float:
    """A quick estimate of what lies between two anchors."""
    first, second = hunk.lines[upper.index], hunk.lines[lower.index]
    offset = outline.indents[upper.at] - first.indent
    cost = costs.REINDENT * (offset != outline.indents[lower.at] - second.indent)
    if skipped := lower.at - upper.at - 1:
        added = lower.index - upper.index - 1
        cost += costs.REMOVAL + costs.LOSS * log1p(2 * max(skipped - added / 2, 0.5))
        cost += costs.SOFT_LOSS * min(skipped, 10) * (not upper.firm or not lower.firm) / 2 + (
            costs.LEAVES_BLOCK_LAZY if hunk.lazy else costs.LEAVES_BLOCK
        ) * leaves_block(hunk, upper, lower, outline) * (
            1
            if any(line.blanks for line in hunk.lines[upper.index + 1 : lower.index + 1]) or outline.language.data
            else 2
        )
        if (
            not hunk.lazy
            and lower.firm
            and any(line.blanks and not line.indent for line in hunk.lines[upper.index + 1 : lower.index + 1])
        ):
            return min(cost, costs.LEAVES_BLOCK)  # A snippet with no markers passes from one part to the next.
    return cost


def leaves_block(hunk: Hunk, upper: Anchor, lower: Anchor, outline: Outline) -> bool:
    """Whether the file falls back, between two anchors, to a level that the hunk does not."""
    floor = min(outline.indents[upper.at + 1 : min(lower.at, upper.at + 2000)], default=1000)
    if floor >= min(outline.indents[upper.at], outline.indents[lower.at]):
        return False
    offset = outline.indents[upper.at] - hunk.lines[upper.index].indent
    return floor < min(line.indent for line in hunk.lines[upper.index : lower.index + 1]) + offset


def _anchors(hunk: Hunk, likeness: Likeness, within: range) -> list[Anchor]:
    outline = likeness.outline
    found: dict[tuple[int, int], Anchor] = {}
    own = set(hunk.lines)
    bounds = _bounds(hunk, outline)

    def add(anchor: Anchor) -> None:
        if anchor.at not in bounds.get(hunk.lines[anchor.index], within):
            return
        if anchor[:2] not in found or found[anchor[:2]].gain < anchor.gain:
            found[anchor[:2]] = anchor

    common: list[int] = []
    resembled: list[Anchor] = []
    for index, line in enumerate(hunk.lines):
        if line.fresh:
            for at, support in (
                likeness.resembling(line, [line])[:2] if line.fresh is line and len(line.extent) == 1 else ()
            ):
                if (
                    support > costs.ALIKE + 0.15 and not likeness.adding and len(line.shape.words) > 3
                ):  # Only its name may have changed.
                    add(Anchor(index, at, likeness.gain(support, line), False))
            continue
        for old in line.namesakes[:_MOST_PLACES] if line.member else ():
            at = outline.position(old.head)
            resemblance = (
                costs.LIKENESS / 2 * (alike(outline.shape(at), line.shape) - 0.7) if len(line.namesakes) < 30 else 0
            )
            add(
                Anchor(
                    index, at, max(0.3, _identity_gain(line) + resemblance) * (costs.SHELTERED if line.sheltered else 1)
                )
            )
        if line.shape.bare:
            opener = line.opener
            while opener in own and opener and opener.shape.closes:
                opener = opener.opener
            for at in _closers(opener, line, likeness) if opener and opener not in own else ():
                framed = hunk.before.indent > line.indent and all(other.shape.bare for other in hunk.lines[:index])
                add(Anchor(index, at, costs.CLOSER + costs.IN_BLOCK * (framed and len(homes(opener, likeness)) == 1)))
        elif len(places := outline.places.get(line.key, ())) > _COMMON:
            common.append(index)
        elif places:
            for at in places:
                add(Anchor(index, at, likeness.gain(1.0, line)))
        if (
            not line.known
            and not line.shape.bare
            and not (line.namesakes and line.member and line.member.kind in DEFINITIONS)
            and len(hunk.lines) < 400
        ):
            for at, support in likeness.resembling(line, statement_of(hunk.lines, index))[:4]:
                (resembled if support <= costs.ALIKE else []).append(
                    Anchor(index, at, likeness.gain(support, line), False)
                )
                if support > costs.ALIKE:
                    add(Anchor(index, at, likeness.gain(support, line), False))
    context = [anchor for anchor in found.values() if anchor.firm and not hunk.lines[anchor.index].sheltered]
    if context:  # Then a new block is judged as a whole, by where that puts it.
        found = {key: anchor for key, anchor in found.items() if not hunk.lines[anchor.index].sheltered}
        common = [index for index in common if not hunk.lines[index].sheltered]
    if not common and not any(anchor.firm for anchor in found.values()):  # Then it must replace something.
        for anchor in resembled:
            add(anchor)
    if len(hunk.lines) == 1:  # With no context, a line for another name may as well be one more of a series.
        found = {key: anchor for key, anchor in found.items() if not likeness.is_sibling(anchor.at, hunk.lines[0])}
    if not any(anchor.firm for anchor in found.values()):
        common += [index for index, line in enumerate(hunk.lines) if line.shape.bare and _is_frame(line, own)]
    rare = sorted(found.values())
    for index in common:
        line = hunk.lines[index]
        places = outline.places.get(line.key, [])
        near = bisect_left(rare, (index,))
        guesses = [anchor.at + index - anchor.index for anchor in rare[max(0, near - 4) : near + 4]]
        chosen = [
            at for guess in guesses for cut in [bisect_left(places, guess)] for at in places[max(0, cut - 1) : cut + 2]
        ]
        if not any(anchor.firm for anchor in rare[:50]) and len(common) < 40:
            chosen += places[bisect_left(places, within.start) :][:_MOST_PLACES]
        for at in chosen or places[bisect_left(places, index) :][:2]:
            if not line.shape.bare or outline.indents[at] == line.indent:
                add(Anchor(index, at, likeness.gain(1.0, line)))
    return sorted(found.values())


def _bounds(hunk: Hunk, outline: Outline) -> dict[Line, range]:
    """The lines of a function that the file has once anchor only within that function."""
    found = {}
    for header in hunk.lines:
        if header.member and header.member.kind == "function" and len(header.namesakes) == 1:
            span = outline.span(header.namesakes[0])
            start = span.start - 30 * (outline.shape(span.start - 1).job == "comment")
            found |= {
                line: range(start if line.shape.job == "comment" else span.start, span.stop) for line in header.extent
            }
    return found


def _is_frame(line: Line, own: set[Line]) -> bool:
    """Whether a bare line closes a block that was opened above the hunk."""
    return line.shape.closes and not line.fresh and line.opener not in own


def _identity_gain(line: Line) -> float:
    assert line.member
    weight = {"variable": 0.6, "key": 0.6, "import": 0.5, "element": 0.15, "item": 0.7}.get(line.member.kind, 1.0)
    return max(0.5, costs.IDENTITY * weight - costs.REPEATED * log(len(line.namesakes)))


def homes(line: Line, likeness: Likeness) -> list[int]:
    """The lines of the file that this one may be."""
    outline = likeness.outline
    if line.opener and line.shape.bare:
        return _closers(line.opener, line, likeness)
    if line.shape.quotes and line.parent and line.parent.namesakes:
        return [outline.position(old.body) for old in line.parent.namesakes]
    found = [outline.position(old.head) for old in line.namesakes] or outline.places.get(line.key)
    return (found or [at for at, _ in likeness.resembling(line, [line])])[:_MOST_PLACES]


def _closers(opener: Line, line: Line, likeness: Likeness) -> list[int]:
    found = (_closer_of(at, line, likeness.outline) for at in ([] if opener.fresh else homes(opener, likeness)))
    return [at for at in found if at is not None]


def _closer_of(opener: int, line: Line, outline: Outline) -> int | None:
    """Where the block of an old line has this closer."""
    if line.shape.quotes:
        return outline.statement_end(opener) - 1
    if line.key == "{":
        return opener + 1 if outline.keys[opener + 1 : opener + 2] == ["{"] else None
    at = outline.block_end(opener)
    while at < outline.size and outline.indents[at] == outline.indents[opener] and outline.shape(at).closes:
        if outline.keys[at].rstrip(",;") == line.key.rstrip(",;"):
            return at
        if not outline.shape(at).opens:
            return at if not line.known and not line.shape.opens and outline.shape(at).net < 0 else None
        at = outline.block_end(at)
    return None


def _closed(hunk: Hunk, anchors: list[Anchor], outline: Outline) -> tuple[Anchor, ...]:
    """The anchors, and the closer of each anchored block that the hunk shows to its end."""
    result: list[Anchor] = []
    opened: dict[Line, Anchor] = {}
    pending = anchors[::-1]
    for index in range(anchors[0].index, len(hunk.lines)):
        line = hunk.lines[index]
        if pending and pending[-1].index == index:
            result.append(pending.pop())
            opened[line] = result[-1]
        elif (opener := _anchored_opener(line, opened)) and line.shape.bare:
            at = _closer_of(opener.at, line, outline)
            if at is not None and result[-1].at < at < (pending[-1].at if pending else outline.size):
                result.append(Anchor(index, at, 0.0, opener.firm))
                opened[line] = result[-1]
    return tuple(result)


def _anchored_opener(line: Line, opened: dict[Line, Anchor]) -> Anchor | None:
    opener = line.opener
    while opener and opener not in opened:
        opener = opener.opener
    return opened[opener] if opener else None
