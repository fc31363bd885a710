"""The readings of a chain: how far the hunk reaches beyond its outermost anchors, and at which indentation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from fapply.merge.lazy import costs
from fapply.merge.lazy.anchors import Anchor, Chain, leaves_block
from fapply.merge.lazy.hunks import Gap, Hunk, Line
from fapply.merge.lazy.likeness import Likeness
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.seams import reparents, seam
from fapply.text.words import says

#: How many lines, and how many whole statements, an open edge may replace.
_REACH = 300
_STATEMENTS = 10
_MARKER_WORDS = frozenset(
    [
        "existing",
        "unchanged",
        "other",
        "rest",
        "same",
        "stay",
        "stays",
        "remain",
        "remains",
        "before",
        "this",
        "with",
        "from",
        "than",
        "then",
        "that",
        "here",
        "keep",
        "self",
    ]
)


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


class _Edge(NamedTuple):
    cost: float
    #: Where the old lines that it replaces end, or start.
    at: int
    #: The closers that are left out as a mere frame.
    framed: int = 0
    resembled: range = range(0)


def readings_of(hunk: Hunk, chain: Chain, likeness: Likeness, within: range, reluctance: float) -> list[Reading]:
    """`reluctance` is added wherever an open edge removes lines."""
    outline, lines = likeness.outline, hunk.lines
    first, last = chain.anchors[0], chain.anchors[-1]
    core = _core_cost(hunk, chain.anchors, likeness)
    inner = _net(lines[first.index : last.index + 1]) - outline.net(first.at, last.at + 1)
    head, tail = lines[: first.index], lines[last.index + 1 :]
    appends = hunk.before.kind == "marker" and all(line.shape.closes for line in lines[first.index :])
    tops = _edges(
        head, first, -1, {0, inner, inner + _net(tail)}, hunk, likeness, within, reluctance + costs.APPENDS * appends
    )
    tops += _over_old_doc(head, first, hunk, outline)
    bottoms = _edges(tail, last, 1, {0, inner, inner + _net(head)}, hunk, likeness, within, reluctance)
    bottoms = [*_to_end_of_body(bottoms, hunk, chain, likeness), *_framed(tail, last, hunk, likeness, within)]
    anchors = {lines[anchor.index]: anchor.at for anchor in chain.anchors}
    worded = [anchor for anchor in chain.anchors if not lines[anchor.index].shape.bare] or chain.anchors
    firm = [anchor.index for anchor in chain.anchors if anchor.firm]
    changed = [
        anchor
        for anchor in (worded[0], worded[-1])
        if not anchor.firm and not (firm and firm[0] < anchor.index < firm[-1])
    ]
    core += reluctance * len(set(changed)) * any(anchor.firm for anchor in chain.anchors)
    for anchor, gap in ((worded[0], hunk.before), (worded[-1], hunk.after)):
        core += costs.MARKED * (not anchor.firm and _is_named(gap, range(anchor.at, anchor.at + 1), hunk, outline))
    for line, edge in ((lines[0], first), (lines[-1], last)):
        near = (at for at in outline.places.get(line.key, ())[:50] if abs(at - edge.at) < 60)
        core += costs.LOOSE_END * (
            line not in anchors and not (line.shape.bare or line.fresh or line.sheltered) and any(near)
        )
    span = range(first.at - 12, last.at + 12)
    copies = [
        line
        for line in lines
        if line.known and line not in anchors and not (line.fresh or line.sheltered) and len(line.shape.words) > 2
    ]
    twins = [places[0] for line in copies[:30] if len(places := outline.places[line.key]) == 1 and places[0] in span]
    named = {outline.position(old.head) for line in lines if len(line.namesakes) == 1 for old in line.namesakes}
    found = []
    for top, bottom, (offset, moved) in product(tops, bottoms, _offsets(hunk, chain.anchors, outline)):
        shown = lines[: len(lines) - bottom.framed]
        reading = Reading(hunk, shown, top.at, bottom.at, offset, core + top.cost + bottom.cost + moved, anchors)
        reading.imbalance = inner + _net(head) + _net(shown[last.index + 1 :])
        reading.imbalance -= outline.net(top.at, first.at) + outline.net(last.at + 1, bottom.at)
        reading.cost += costs.TWICE * any(at not in reading.span for at in twins)
        if changed:
            reading.resembled = range(changed[-1].at, changed[-1].at + 1)
        for edge in (top, bottom):
            reading.resembled = edge.resembled or reading.resembled
        if len(reading.resembled) == 1 and reading.resembled[0] in named:
            reading.resembled = range(0)
        _add_seams(reading, outline)
        found.append(reading)
    return sorted(found, key=lambda reading: reading.cost + costs.UNBALANCED * bool(reading.imbalance))[:10]


def _net(lines: Sequence[Line]) -> int:
    return sum(line.shape.net for line in lines)


def _core_cost(hunk: Hunk, anchors: Sequence[Anchor], likeness: Likeness) -> float:
    outline, lines = likeness.outline, hunk.lines
    cost = sum(costs.REMOVAL * (not anchor.firm and anchor.gain > 0) - anchor.gain for anchor in anchors)
    headers = [lines[anchor.index] for anchor in anchors if anchor.firm]
    rewritten = {
        part
        for line in headers
        if line.whole and line.member and line.member.kind == "function"
        for part in line.extent
    }
    firm = [anchor.index for anchor in anchors if anchor.firm]
    for upper, lower in pairwise(anchors):
        offsets = {outline.indents[anchor.at] - lines[anchor.index].indent for anchor in (upper, lower)}
        cost += costs.REINDENT * (len(offsets) > 1)
        if lower.at > upper.at + 1:
            loss = likeness.loss(lines[upper.index + 1 : lower.index], upper.at + 1, lower.at)
            witnessed = bool(firm) and firm[0] <= upper.index and lower.index <= firm[-1]
            price = loss.cost + costs.SOFT_LOSS * min(loss.unexplained, 10) * (not witnessed)
            cost += min(price, 1.0) if lines[upper.index] in rewritten and lines[lower.index] in rewritten else price
            cost += costs.LEAVES_BLOCK * leaves_block(hunk, upper, lower, outline)
    return cost


def _edges(
    new: Sequence[Line],
    anchor: Anchor,
    way: int,
    spare: set[int],
    hunk: Hunk,
    likeness: Likeness,
    within: range,
    reluctance: float,
) -> list[_Edge]:
    """The ways to end a hunk above (`way` is -1) or below an anchor. `spare` holds what the rest may leave open."""
    outline = likeness.outline
    base = anchor.at + (way > 0)
    line = hunk.lines[anchor.index]
    changed = line.key != outline.keys[anchor.at]
    described = way > 0 and line.shape.job == "comment" != outline.shape(base).job and not outline.blanks_before(base)
    usurps = (
        described
        and bool(new)
        and new[0].shape.job != "comment"
        and not new[0].blanks
        and not outline.shape(base).closes
    )
    found = [_Edge(costs.USURPS * usurps, base)]
    if not new and (not changed or way < 0):
        return found
    offset = outline.indents[anchor.at] - line.indent
    floor = min(outline.indents[anchor.at], *(other.indent + min(offset, 0) for other in (line, *new)))
    wanted = {_net(new) + extra for extra in spare} | {0}
    own = (
        outline.statement_end(anchor.at)
        if way > 0 and changed and not line.shape.opens and not any(other.shape.opens for other in new[-1:])
        else base
    )
    outermost = new[-1 if way > 0 else 0] if new else line
    at, depth, boundaries = base, 0, []
    while abs(at - base) < _REACH and (row := at - (way < 0)) in within and outline.indents[row] >= floor - 1:
        at, depth = at + way, depth + outline.shape(row).net
        if (
            depth in wanted
            and outline.indents[at if way > 0 else row]
            <= max(other.indent for other in (line, *new)) + max(offset, 0) + outline.step
        ):
            boundaries.append(at)
        if new and outline.keys[row] == outermost.key and not outermost.shape.bare:
            boundaries.append(at)
            break
        if depth * way < min(0, *(want * way for want in wanted)) or (not new and at >= own):
            break
    closers = [
        at
        for at in boundaries
        if outline.indents[at if way > 0 else at - 1] < floor or outline.keys[at - (way > 0)] == outermost.key
    ]
    for at in sorted(
        {*boundaries[:_STATEMENTS], *closers[:4], *boundaries[-1:], *([own] if own in boundaries else [])}
    ):
        start, end = sorted((base, at))
        if (
            way > 0 and at <= own and not any(other.known and not other.shape.bare for other in new)
        ):  # The rest of a statement whose first line changed.
            found.append(_Edge(min(likeness.loss(new, start, end).cost, 1.5), at))
            continue
        loss = likeness.loss(new, start, end, offset if anchor.firm and not offset else None)
        support = loss.last if way > 0 else loss.first
        if way < 0 and line.parent is outermost and not offset and outline.parent(anchor.at) == at:
            support = max(support, costs.ALIKE + 0.1)  # The block stays, so its header changed.
        cost = costs.MARKED * _is_named(hunk.after if way > 0 else hunk.before, range(start, end), hunk, outline)
        cost += (
            loss.cost
            + costs.OPEN_LOSS * max(0.0, 1 - support / (costs.ALIKE + 0.1))
            + (reluctance + costs.SOFT_LOSS * min(loss.unexplained, 10)) * (support < 1)
        )
        if (
            way < 0
            and 0.4 < support < 1
            and outermost.shape.job == "comment" == outline.shape(at).job
            and outline.lead(at) == at
        ):
            cost -= costs.WHOLE_COMMENT
        found.append(_Edge(cost, at, 0, range(start, end) if support < 1 else range(0)))
    ranked = sorted(found[1:], key=lambda edge: edge.cost)
    return found[:1] + ranked[:5] + [edge for edge in ranked[5:] if edge.at in closers or edge.at == own]


def _over_old_doc(head: Sequence[Line], anchor: Anchor, hunk: Hunk, outline: Outline) -> Iterator[_Edge]:
    """A new doc comment above a member takes the place of its old one."""
    doc = [line for line in head if line.shape.job == "comment"]
    if (
        not doc
        or len(doc) < len(head)
        or hunk.lines[anchor.index].blanks
        or hunk.lines[anchor.index].shape.job == "comment"
    ):
        return
    start = outline.lead(anchor.at)
    olds = range(start, anchor.at)
    opener = doc[0].key[:3]
    if (
        opener in ("/**", "///")
        and not _net(doc)
        and outline.keys[start][:3] == opener
        and all(outline.shape(at).job == "comment" for at in olds)
    ):
        yield _Edge(-costs.CERTAIN, start)


def _is_named(gap: Gap, old: range, hunk: Hunk, outline: Outline) -> bool:
    """Whether a marker names one of these old lines as something that it stands for."""
    words = {
        word
        for word in outline.shape_of.plain(gap.text).words
        if len(word) > 3 and not says(word, "code") and word not in _MARKER_WORDS
    }
    words = {word for word in words if not any(word in line.shape.words for line in hunk.lines)}
    return (
        bool(words)
        and not outline.language.prose
        and any(words & outline.shape(at).words for at in old[:60] if outline.shape(at).job != "comment")
    )


def _to_end_of_body(edges: list[_Edge], hunk: Hunk, chain: Chain, likeness: Likeness) -> list[_Edge]:
    """A definition that is shown whole replaces all of its namesake, also where no closer marks its end."""
    outline, last = likeness.outline, chain.anchors[-1]
    final = hunk.lines[last.index]
    for anchor in chain.anchors:
        header = hunk.lines[anchor.index]
        old = next((old for old in header.namesakes if outline.position(old.head) == anchor.at), None)
        if (
            not old
            or not header.whole
            or old.kind not in ("function", "section", "arm")
            or old.closer < old.end
            or old.body == old.end
            or final not in header.extent
        ):
            continue
        subsections = old.children if old.kind == "section" else []
        end = outline.position(
            next((child.start for child in subsections if child.start > outline.rows[last.at]), old.end)
        )
        if end <= last.at + 1:
            return edges
        new = hunk.lines[last.index + 1 :]
        ends_new = header.extent[-1] is not final or not final.known
        doubted = (1.0 if ends_new else 0.2) * (
            0.15
            if (hunk.lazy and not header.extent[-1].shape.leaves) or (old.kind == "section" and likeness.adding)
            else 0.4
            if old.kind == "section"
            else 1.0
        )
        unfinished = (
            hunk.after.kind == "marker"
            and outline.shape(end - 1).leaves
            and not any(line.shape.leaves for line in header.extent)
        )
        whole = _Edge(likeness.loss(new, last.at + 1, end).cost + 2 * (not ends_new or unfinished), end)
        return [whole, *(edge._replace(cost=edge.cost + costs.PART * doubted * (edge.at < end)) for edge in edges)]
    return edges


def _framed(tail: Sequence[Line], anchor: Anchor, hunk: Hunk, likeness: Likeness, within: range) -> Iterator[_Edge]:
    """Ways to end a hunk whose last lines close blocks that it did not open, as if the file's went on unseen."""
    own = set(hunk.lines)
    count = 0
    while (
        count < len(tail) and tail[~count].shape.closes and tail[~count].shape.bare and tail[~count].opener not in own
    ):
        count += 1
        if hunk.after.kind == "edge":
            for edge in _edges(tail[: len(tail) - count], anchor, 1, {0}, hunk, likeness, within, 0.0)[:3]:
                yield _Edge(edge.cost + costs.FRAME, edge.at, count)


def _offsets(hunk: Hunk, anchors: Sequence[Anchor], outline: Outline) -> list[tuple[int, float]]:
    """Each indentation at which the hunk may stand, with its cost."""
    offsets = [outline.indents[anchor.at] - hunk.lines[anchor.index].indent for anchor in anchors]
    floor = min(line.indent for line in hunk.lines)
    flush = min(outline.indents[anchors[0].at : anchors[-1].at + 1]) - floor
    found = []
    for offset in dict.fromkeys([offsets[0], offsets[-1], 0, flush] if any(offsets) else [0]):
        cost = (
            0.0
            if not offset
            else costs.DEDENTED * min(1.0, len(hunk.lines) / 3)
            if not floor and offset > 0
            else costs.MISINDENTED
        )
        for outer, end in ((offsets[0], anchors[0].index), (offsets[-1], len(hunk.lines) - 1 - anchors[-1].index)):
            cost += (outer != offset) * (costs.REINDENT / 2 if end else costs.REINDENT * 2)
        cost += sum(
            (1 - costs.OTHER_DEPTH) * 2 * max(anchor.gain, 0)
            for anchor, own in zip(anchors, offsets, strict=True)
            if not anchor.firm and own != offset
        )
        if floor + offset >= 0:
            found.append((offset, cost))
    return found or [(0, costs.MISINDENTED)]


def _add_seams(reading: Reading, outline: Outline) -> None:
    """Price the two junctions with the file, and see whether the lines behind the marker move with the hunk."""
    code = [
        line for line in reading.lines if line.indent or line.key[0] != "#" or line.shape.job == "comment"
    ] or reading.lines
    first, last = code[0], code[-1]
    if first is not reading.lines[0] or last is not reading.lines[-1]:
        if outline.language.name in ("c", "cpp", "csharp", "braces"):
            return  # A directive stands at the margin, and may stand anywhere.
        first, last = reading.lines[0], reading.lines[-1]
    start, end, offset = reading.start, reading.end, reading.offset

    above, below = (
        (outline.shape(start - 1), outline.indents[start - 1] if start else 0),
        (outline.shape(end), outline.indents[end]),
    )
    top = seam(*above, first.shape, first.indent + offset, outline)
    top -= seam(*above, outline.shape(start), outline.indents[start], outline)
    quotes = sum(line.shape.quotes for line in reading.lines) + sum(
        outline.shape(at).quotes for at in range(start, end)
    )
    bottom = seam(last.shape, last.indent + offset, *below, outline)
    bottom -= seam(outline.shape(end - 1), outline.indents[end - 1] if end else 0, *below, outline)
    bottom = max(0.0, bottom) + costs.REPARENT * reparents(reading.lines, reading.anchors, start, end, offset, outline)
    if reading.hunk.after.kind == "marker" and end < outline.size and not outline.shape(end).closes:
        inside = last.indent + offset + outline.step * last.shape.opens
        carried = last.indent + offset - outline.indents[reading.anchors[last]] if last in reading.anchors else 0
        shift = inside - outline.indents[end]
        marked = reading.hunk.after.indent + offset == inside
        wraps = bottom >= costs.WRAP or (marked and carried == shift) or reading.imbalance * shift > 0
        if abs(shift) == outline.step and wraps and (marked or carried == shift or reading.imbalance * shift > 0):
            reading.shift, bottom = shift, costs.WRAP - marked - 2 * costs.REINDENT * (carried == shift)
    reading.top_seam = max(0.0, top)
    reading.cost += max(0.0, top) + bottom + costs.NEVER_BALANCED * (quotes % 2)
