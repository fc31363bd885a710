"""The readings of a chain: how far the hunk reaches beyond its outermost anchors, and at which indentation."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, product

from fapply.merge.lazy import costs
from fapply.merge.lazy.anchors import Anchor, Chain, leaves_block
from fapply.merge.lazy.edges import (
    DOWN,
    UP,
    Edge,
    OpenEnd,
    above_namesake,
    net_of,
    over_old_decorators,
    over_old_doc,
    over_old_header,
    to_end_of_body,
    within_namesake,
    without_frame,
)
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.likeness import Likeness
from fapply.merge.lazy.marked import marker_names
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.seams import cuts_off, parts_statement, reparents, seam
from fapply.text.words import says

_MOST_READINGS = 10
#: Within so many lines of the chain, an old line counts for `costs.LOOSE_END`, and for `costs.TWICE`.
_NEAR = 60
_CLOSE = 12
#: The most that a gap costs inside a function that is shown whole.
_REWRITTEN = 1.0
#: What each of two signs takes off `costs.WRAP`: the marker has the new depth, and the last anchor has moved as far.
_MARKER_MOVED = 1.0
_ANCHOR_MOVED = 2 * costs.REINDENT
#: Seams lower a cost only through these signs, and so by less than this.
_SEAM_SLACK = max(0.0, _MARKER_MOVED + _ANCHOR_MOVED - costs.WRAP) + 0.01


@dataclass(eq=False)
class Reading:
    """The hunk's `lines`, moved in by `offset`, take the place of positions `start` to `end`."""

    hunk: Hunk
    lines: Sequence[Line]
    start: int
    end: int
    offset: int
    cost: float
    #: The position of each anchored line.
    anchors: dict[Line, int] = field(default_factory=dict)
    #: How many more blocks it leaves open than the old lines did.
    imbalance: int = 0
    #: How far the lines behind the next marker move in.
    shift: int = 0
    #: What its junction with the line above costs. It is void if that line moves with an earlier hunk.
    top_seam: float = 0.0
    #: Old lines that go only because they resemble the new ones.
    resembled: range = range(0)
    #: Why here, for a hunk that has no anchor.
    why: str = ""

    @property
    def span(self) -> range:
        return range(self.start, self.end)

    @cached_property
    def core(self) -> range:
        """From its first anchor to its last."""
        places = list(self.anchors.values())
        return range(places[0], places[-1] + 1) if places else self.span


def readings_of(hunk: Hunk, chain: Chain, likeness: Likeness, within: range, reluctance: float) -> list[Reading]:
    """The best readings, the best first. `reluctance` is added wherever an open edge removes lines."""
    best: list[tuple[float, int, Reading]] = []
    readings = _combinations(hunk, chain, likeness, within, reluctance)
    for estimate, number, reading in sorted((_rank(one), number, one) for number, one in enumerate(readings)):
        if len(best) >= _MOST_READINGS and estimate - _SEAM_SLACK > best[_MOST_READINGS - 1][0]:
            break
        _add_seams(reading, likeness.outline)
        insort(best, (_rank(reading), number, reading))
    return [reading for _, _, reading in best[:_MOST_READINGS]]


def _rank(reading: Reading) -> float:
    return reading.cost + costs.UNBALANCED * bool(reading.imbalance)


def _combinations(hunk: Hunk, chain: Chain, likeness: Likeness, within: range, reluctance: float) -> Iterator[Reading]:
    """A reading for each upper edge, lower edge and indentation, priced except for its seams."""
    outline, lines = likeness.outline, hunk.lines
    first, last = chain.anchors[0], chain.anchors[-1]
    anchors = {lines[anchor.index]: anchor.at for anchor in chain.anchors}
    guessed = _guessed_ends(hunk, chain)
    core = _core_cost(hunk, chain.anchors, likeness)
    core += reluctance * len(set(guessed)) * any(anchor.firm for anchor in chain.anchors)
    for doubt in _end_costs(hunk, chain, anchors, outline):
        core += doubt
    tops, bottoms = _edges(hunk, chain, likeness, within, reluctance)
    offsets = _offsets(hunk, chain.anchors, outline)
    twins = _twins(hunk, chain, anchors, outline)
    named = {outline.position(line.namesakes[0].head) for line in lines if len(line.namesakes) == 1}
    redefined = list(_redefined(hunk, anchors, outline))
    guess = range(guessed[-1].at, guessed[-1].at + 1) if guessed else range(0)
    opened = net_of(lines) - outline.net(first.at, last.at + 1)
    opened_with = {top.at: opened - outline.net(top.at, first.at) for top in tops}
    closed_by = {
        bottom: net_of(lines[len(lines) - bottom.framed :]) + outline.net(last.at + 1, bottom.at) for bottom in bottoms
    }
    for top, bottom in product(tops, bottoms):
        shown = lines[: len(lines) - bottom.framed]
        imbalance = opened_with[top.at] - closed_by[bottom]
        twice = costs.TWICE * any(not top.at <= at < bottom.at for at in twins)
        twice += costs.SAME_NAME * any(not top.at <= at < bottom.at for at in redefined)
        resembled = bottom.resembled or top.resembled or guess
        if len(resembled) == 1 and resembled[0] in named:
            resembled = range(0)
        for offset, moved in offsets:
            cost = core + top.cost + bottom.cost + moved + twice
            yield Reading(hunk, shown, top.at, bottom.at, offset, cost, anchors, imbalance, resembled=resembled)


def _edges(
    hunk: Hunk, chain: Chain, likeness: Likeness, within: range, reluctance: float
) -> tuple[list[Edge], list[Edge]]:
    """The ways to end the hunk above its first anchor, and below its last."""
    outline, lines = likeness.outline, hunk.lines
    first, last = chain.anchors[0], chain.anchors[-1]
    head, tail = lines[: first.index], lines[last.index + 1 :]
    inner = net_of(lines[first.index : last.index + 1]) - outline.net(first.at, last.at + 1)
    heading = lines[first.index].member
    ends_block = all(line.shape.closes for line in lines[first.index :]) or (heading and heading.kind == "section")
    ends_list = lines[first.index].key[0] in ")]" and all(line.key[-1] == "," for line in head)
    appends = hunk.before.kind == "marker" and bool(ends_block or ends_list)
    above, below = OpenEnd(hunk, head, first, UP, likeness, within), OpenEnd(hunk, tail, last, DOWN, likeness, within)
    tops = above.edges({0, inner, inner + net_of(tail)}, reluctance + costs.APPENDS * appends)
    bottoms = below.edges({0, inner, inner + net_of(head)}, reluctance)
    bottoms = within_namesake(to_end_of_body(bottoms, hunk, chain, likeness), hunk, chain, likeness)
    tops = above_namesake(tops, hunk, first, likeness)
    tops += [*over_old_doc(hunk, first, outline), *over_old_decorators(hunk, first, likeness)]
    bottoms += without_frame(hunk, last, likeness, within)
    bottoms += over_old_header(hunk, last, outline)
    return tops, bottoms


def _core_cost(hunk: Hunk, anchors: Sequence[Anchor], likeness: Likeness) -> float:
    """The gains of the anchors, and the cost of the gaps between them."""
    outline, lines = likeness.outline, hunk.lines
    cost = sum(costs.REMOVAL * (not anchor.firm and anchor.gain > 0) - anchor.gain for anchor in anchors)
    firm = [anchor.index for anchor in anchors if anchor.firm]
    rewritten = {part for index in firm if _is_whole_function(lines[index]) for part in lines[index].extent}
    cost += costs.OTHER_CLOSER * _closes_later_block(hunk, anchors, outline)
    for upper, lower in pairwise(anchors):
        cost += costs.REINDENT * (_offset(hunk, upper, outline) != _offset(hunk, lower, outline))
        if lower.at > upper.at + 1:
            loss = likeness.losses.of(lines[upper.index + 1 : lower.index], upper.at + 1, lower.at)
            witnessed = bool(firm) and firm[0] <= upper.index and lower.index <= firm[-1]
            price = loss.cost + loss.unwitnessed * (not witnessed)
            cost += min(price, _REWRITTEN) if {lines[upper.index], lines[lower.index]} <= rewritten else price
            if not upper.index and lines[1].sheltered and len(outline.places.get(lines[0].key, ())) > 1:
                # A common first line may be any of its copies. It is not the one above what the marker names.
                named = marker_names(hunk.before, range(upper.at + 1, lower.at), hunk, outline)
                cost += costs.MARKED_BELOW_ANCHOR * named
            cost += costs.LEAVES_BLOCK * leaves_block(hunk, upper, lower, outline)
    return cost


def _closes_later_block(hunk: Hunk, anchors: Sequence[Anchor], outline: Outline) -> bool:
    """Whether the hunk ends with a closer that is anchored below the like closer of its own anchored opener."""
    last, at = hunk.lines[anchors[-1].index], anchors[-1].at
    opener = next((one.at for one in anchors if one.firm and hunk.lines[one.index] is last.opener), None)
    end = at if opener is None else outline.block_end(opener)
    return end < at and outline.keys[end] == last.key


def _is_whole_function(line: Line) -> bool:
    return line.whole and line.member is not None and line.member.kind == "function"


def _worded_ends(hunk: Hunk, chain: Chain) -> tuple[Anchor, Anchor]:
    """The first and the last anchor that is not a bare line."""
    worded = [anchor for anchor in chain.anchors if not hunk.lines[anchor.index].shape.bare] or chain.anchors
    return worded[0], worded[-1]


def _guessed_ends(hunk: Hunk, chain: Chain) -> list[Anchor]:
    """Those ends that only resemble their old line, and do not lie between firm anchors."""
    firm = [anchor.index for anchor in chain.anchors if anchor.firm]
    witnessed = range(firm[0], firm[-1] + 1) if firm else range(0)
    return [anchor for anchor in _worded_ends(hunk, chain) if anchor.index not in witnessed]


def _end_costs(hunk: Hunk, chain: Chain, anchors: dict[Line, int], outline: Outline) -> Iterator[float]:
    """What speaks against the ends of a chain: it replaces a line that a marker names, or stops short of context."""
    for anchor, gap in zip(_worded_ends(hunk, chain), (hunk.before, hunk.after), strict=True):
        if not anchor.firm and marker_names(gap, range(anchor.at, anchor.at + 1), hunk, outline):
            yield costs.MARKED
    if _replaces_last_listed(hunk, chain):
        yield costs.APPENDS
    for side in (0, -1):
        line, end = hunk.lines[side], chain.anchors[side]
        closes_new_block = line.opener in hunk.lines and line.opener not in anchors
        loose = _is_stray(line, anchors) and not line.shape.bare and not closes_new_block
        near = (at for at in outline.places.get(line.key, ())[:50] if abs(at - end.at) < _NEAR)
        if loose and any(bool(outline.indents[at]) == bool(line.indent + _offset(hunk, end, outline)) for at in near):
            yield costs.LOOSE_END


def _replaces_last_listed(hunk: Hunk, chain: Chain) -> bool:
    """Whether a mere likeness takes the last line of a block, below a marker such as `... existing calls ...`."""
    first, marker = chain.anchors[0], hunk.before
    below = hunk.lines[first.index + 1 : first.index + 2]
    is_last = not first.firm and below and below[0].shape.closes and below[0].indent < marker.indent
    return bool(is_last) and says(marker.text, "old") and "code" not in marker.text


def _twins(hunk: Hunk, chain: Chain, anchors: dict[Line, int], outline: Outline) -> list[int]:
    """The unique old lines close to the chain that the hunk has too, though not as anchors."""
    close = range(chain.anchors[0].at - _CLOSE, chain.anchors[-1].at + _CLOSE)
    copies = [line for line in hunk.lines if line.known and _is_stray(line, anchors) and len(line.shape.words) > 2]
    return [places[0] for line in copies[:30] if len(places := outline.places[line.key]) == 1 and places[0] in close]


def _redefined(hunk: Hunk, anchors: dict[Line, int], outline: Outline) -> Iterator[int]:
    """The old headers of the blocks, imports and renamed variables that the hunk shows changed, but not as anchors."""
    for line in hunk.lines:
        if len(line.namesakes) == 1 and not line.known and _is_stray(line, anchors):
            at = outline.position(line.namesakes[0].head)
            is_header = (line.shape.opens or line.shape.job == "import") and outline.indents[at] == line.indent
            if is_header or (line.is_renamed and line.namesakes[0].kind == "variable"):
                yield at


def _is_stray(line: Line, anchors: dict[Line, int]) -> bool:
    """Whether a line is neither anchored nor part of a new block."""
    return line not in anchors and not line.fresh and not line.sheltered


def _offset(hunk: Hunk, anchor: Anchor, outline: Outline) -> int:
    return outline.indents[anchor.at] - hunk.lines[anchor.index].indent


def _offsets(hunk: Hunk, anchors: Sequence[Anchor], outline: Outline) -> list[tuple[int, float]]:
    """Each indentation at which the hunk may stand, with its cost."""
    offsets = [_offset(hunk, anchor, outline) for anchor in anchors]
    floor = min(line.indent for line in hunk.lines)
    flush = min(outline.indents[anchors[0].at : anchors[-1].at + 1]) - floor
    ends = ((offsets[0], anchors[0].index), (offsets[-1], len(hunk.lines) - 1 - anchors[-1].index))
    starts_with_function = not anchors[0].index and hunk.lines[0].namesakes and _is_whole_function(hunk.lines[0])
    found = []
    for offset in dict.fromkeys([offsets[0], offsets[-1], 0, flush] if any(offsets) else [0]):
        if floor + offset < 0:
            continue
        cost = costs.MISINDENTED if offset else 0.0
        if offset > 0 and not floor:
            cost = costs.DEDENTED * min(1.0, len(hunk.lines) / 3)
        for own, lines_beyond in ends:
            cost += (own != offset) * costs.REINDENT * (0.5 if lines_beyond else 2)
        if starts_with_function and offsets[0] != offset:
            cost += costs.REINDENT  # A function that is shown by itself stays at its depth.
        moved = (anchor for anchor, own in zip(anchors, offsets, strict=True) if own != offset)
        cost += sum((1 - costs.OTHER_DEPTH) * 2 * max(anchor.gain, 0) for anchor in moved if not anchor.firm)
        found.append((offset, cost))
    return found or [(0, costs.MISINDENTED)]


def _add_seams(reading: Reading, outline: Outline) -> None:
    """Price the two junctions with the file, as far as they are worse than the old ones."""
    lines, start, end, offset = reading.lines, reading.start, reading.end, reading.offset
    first, last = lines[0], lines[-1]
    ends_in_directive = (_is_directive(first) or _is_directive(last)) and not all(map(_is_directive, lines))
    if ends_in_directive and outline.language.name in ("c", "cpp", "csharp", "braces"):
        return  # A directive stands at the margin, and may stand anywhere.
    old = {at: (outline.shape(at), outline.indents[at]) for at in (start - 1, start, end - 1, end)}
    top = seam(*old[start - 1], first.shape, first.indent + offset, outline)
    top -= seam(*old[start - 1], *old[start], outline)
    if outline.language.data and reading.hunk.before.kind == "marker" and first.fresh and outline.shape(start).closes:
        top = 0.0  # The last entry lacks only its comma, and will get one.
    bottom = seam(last.shape, last.indent + offset, *old[end], outline)
    bottom -= seam(*old[end - 1], *old[end], outline)
    bottom = max(bottom, costs.SEAM * cuts_off(last, last.indent + offset, end, outline))
    bottom = max(bottom, costs.SEAM * parts_statement(last, last.indent + offset, reading.span, outline))
    bottom += costs.REPARENT * reparents(lines, reading.anchors, start, end, offset, outline)
    reading.shift, bottom = _wrap(reading, bottom, outline) or (0, bottom)
    quotes = sum(line.shape.quotes for line in lines) + sum(outline.shape(at).quotes for at in reading.span)
    reading.top_seam = max(0.0, top)
    reading.cost += reading.top_seam + bottom + costs.NEVER_BALANCED * (quotes % 2)


def _is_directive(line: Line) -> bool:
    return not line.indent and line.key[0] == "#" and line.shape.job != "comment"


def _wrap(reading: Reading, seam_cost: float, outline: Outline) -> tuple[int, float] | None:
    """How far the lines behind the marker move, if they follow the hunk in or out a level, and the cost of that."""
    marker, last, end = reading.hunk.after, reading.lines[-1], reading.end
    if marker.kind != "marker" or end >= outline.size or outline.shape(end).closes or last.shape.enclosed:
        return None
    indent = last.indent + reading.offset
    inside = indent + outline.step * last.shape.opens
    shift = inside - outline.indents[end]
    marker_moved = marker.indent + reading.offset == inside
    anchor_moved = last in reading.anchors and indent - outline.indents[reading.anchors[last]] == shift
    brackets_agree = reading.imbalance * shift > 0
    signs = marker_moved + anchor_moved + (seam_cost >= costs.WRAP)
    if abs(shift) == outline.step and (brackets_agree or signs >= 2):
        return shift, costs.WRAP - _MARKER_MOVED * marker_moved - _ANCHOR_MOVED * anchor_moved
    return None
