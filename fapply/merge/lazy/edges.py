"""The open edges of a hunk: which old lines its new ones replace, beyond its first anchor and its last.

Nothing in the snippet says where such lines end. So each whole statement is tried, and priced by how well the new lines
account for the old ones.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from fapply.merge.lazy import costs
from fapply.merge.lazy.anchors import Anchor, Chain
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.likeness import Likeness
from fapply.merge.lazy.marked import marker_names
from fapply.merge.lazy.outline import Outline
from fapply.text.structure import Member

UP, DOWN = -1, 1
#: How many lines, and how many whole statements, an open edge may replace.
_REACH = 300
_STATEMENTS = 10
#: How many of the cheapest edges are kept, besides those at a landmark.
_MOST_EDGES = 5
#: The most that it costs to drop the rest of a statement whose first line changed.
_REST_OF_STATEMENT = 1.5
#: From this support up, the outermost line that goes is accounted for.
_ACCOUNTED = costs.ALIKE + 0.1
#: From this support up, a new comment may be the new version of a longer one.
_LIKE_COMMENT = 0.4
#: A definition that seems whole may stop at a line of context, or before its old `return`.
_STOPS_SHORT = 2
#: From 0 to 1: how surely a definition ends where the snippet stops, if that is in doubt.
_HARDLY_WHOLE, _MAY_BE_WHOLE = 0.15, 0.4
#: Fewer keys than this may only show the path to a change.
_KEYS_OF_COPY = 3
_WHOLE_CLASS = r"(?i)\b(?:whole|entire|full|complete) (?:\S+ )?class\b|(?:整个|完整的)类"


class Edge(NamedTuple):
    cost: float
    #: Where the old lines that it replaces end, or start.
    at: int
    #: The closers that are left out as a mere frame.
    framed: int = 0
    #: The old lines, if they go only because they resemble the new ones.
    resembled: range = range(0)


def net_of(lines: Sequence[Line]) -> int:
    """How many blocks these lines leave open. A whole new member leaves none, whatever its strings hold."""
    return sum(line.shape.net for line in lines if line.shape.net and not _is_in_new_member(line))


def _is_in_new_member(line: Line) -> bool:
    return bool(line.fresh and line.fresh.whole and line.fresh.copies is None and line.shape.job != "comment")


class OpenEnd:
    """The `new` lines of a hunk that stand above or below its outermost anchor."""

    def __init__(
        self, hunk: Hunk, new: Sequence[Line], anchor: Anchor, way: int, likeness: Likeness, within: range
    ) -> None:
        self.hunk, self.new, self.anchor, self.way, self.within = hunk, new, anchor, way, within
        self.likeness, self.outline = likeness, likeness.outline
        self.line = line = hunk.lines[anchor.index]
        self.down = way == DOWN
        self.outermost = new[-1 if self.down else 0] if new else line
        self.offset = self.outline.indents[anchor.at] - line.indent
        #: The edge at which no old line goes.
        self.base = anchor.at + self.down
        #: The anchored line is a new version, so the old statement may have more lines below it.
        self.changed = self.down and line.key != self.outline.keys[anchor.at]
        has_marked_body = hunk.after.kind == "marker" and hunk.after.indent > line.indent and not new
        has_marked_body &= not self.outline.language.prose
        opens = line.shape.opens or self.outermost.shape.opens or has_marked_body
        self.statement_end = self.outline.statement_end(anchor.at) if self.changed and not opens else self.base

    def edges(self, spare: set[int], reluctance: float) -> list[Edge]:
        """The ways to end the hunk here. `spare` holds the numbers of blocks that the rest of it may leave open."""
        insertion = Edge(costs.USURPS * self._takes_old_comment(), self.base)
        if not self.new and not self.changed:
            return [insertion]
        indents = [line.indent for line in (self.line, *self.new)]
        floor = min(self.outline.indents[self.anchor.at], min(indents) + min(self.offset, 0))
        ceiling = max(indents) + max(self.offset, 0) + self.outline.step
        boundaries = list(self._boundaries({net_of(self.new) + extra for extra in spare} | {0}, floor, ceiling))
        landmarks = [at for at in boundaries if self._is_landmark(at, floor)]
        tried = {*boundaries[:_STATEMENTS], *landmarks[:4], *boundaries[-1:]} | ({self.statement_end} & {*boundaries})
        ranked = sorted((self._priced(at, reluctance) for at in sorted(tried)), key=lambda edge: edge.cost)
        kept = {*landmarks, self.statement_end}
        return [insertion, *ranked[:_MOST_EDGES], *(edge for edge in ranked[_MOST_EDGES:] if edge.at in kept)]

    def _takes_old_comment(self) -> bool:
        """Whether new code would come between the anchored comment and the old line that it describes."""
        if not self.down or not self.new or self.line.shape.job != "comment":
            return False
        old, new = self.outline.shape(self.base), self.new[0]
        describes_old = old.job != "comment" and not old.closes and not self.outline.blanks_before(self.base)
        heads_series = self.outline.shape(self.base + 1).job == old.job == new.shape.job == "set"
        if heads_series and new.fresh and not self.outline.blanks_before(self.base + 1):
            return False
        return describes_old and new.shape.job != "comment" and not new.blanks

    def _boundaries(self, depths: set[int], floor: int, ceiling: int) -> Iterator[int]:
        """The edges, nearest first, up to which the old lines leave open one of these numbers of blocks."""
        outline, way = self.outline, self.way
        context = self.outermost.key if self.new and not self.outermost.shape.bare else None
        dips = accumulate(line.shape.net for line in self.new[::way])  # The new lines may leave a block for the next.
        shallowest = min(depth * way for depth in (*depths, *dips))
        at, depth = self.base, 0
        for _ in range(_REACH):
            passed = at if self.down else at - 1
            if passed not in self.within or outline.indents[passed] < floor - 1:
                return
            at, depth = at + way, depth + outline.shape(passed).net
            if depth in depths and outline.indents[at] <= ceiling:
                yield at
            if outline.keys[passed] == context:
                yield at
                return
            if depth * way < shallowest or (not self.new and at >= self.statement_end):
                return

    def _is_landmark(self, at: int, floor: int) -> bool:
        """Whether the block ends at this edge, or the last old line to go equals the outermost new one."""
        beyond, passed = (at, at - 1) if self.down else (at - 1, at)
        return self.outline.indents[beyond] < floor or self.outline.keys[passed] == self.outermost.key

    def _priced(self, at: int, reluctance: float) -> Edge:
        outline, new = self.outline, self.new
        start, end = sorted((self.base, at))
        if self.down and at <= self.statement_end and not any(line.known and not line.shape.bare for line in new):
            return Edge(min(self.likeness.losses.of(new, start, end).cost, _REST_OF_STATEMENT), at)
        loss = self.likeness.losses.of(new, start, end, 0 if self.anchor.firm and not self.offset else None)
        support = loss.last if self.down else loss.first
        if (
            not self.down
            and new
            and outline.shape(at).job == "comment" != new[0].shape.job
            and support < costs.SUCCEEDED
        ):
            support = 0.0  # A comment above the new code is not the old version of one within it.
        if self._changes_header(at):
            support = max(support, _ACCOUNTED)
        marker = self.hunk.after if self.down else self.hunk.before
        cost = costs.MARKED * marker_names(marker, range(start, end), self.hunk, outline)
        unlike = costs.OPEN_LOSS * max(0.0, 1 - support / _ACCOUNTED)
        cost += loss.cost + unlike + (reluctance + loss.unwitnessed) * (support < 1)
        cost += costs.INSIDE * (not self.down and outline.indents[at] > self.outermost.indent + self.offset + 1)
        if _LIKE_COMMENT < support < 1 and self._replaces_whole_comment(at):
            cost -= costs.WHOLE_COMMENT
        return Edge(cost, at, resembled=range(start, end) if support < 1 else range(0))

    def _changes_header(self, at: int) -> bool:
        """Whether the anchored line stays at its depth, under a new header in place of the one at this position."""
        if self.down or self.offset or self.line.parent not in self.new:
            return False
        above = [line.key for line in self.new[: self.new.index(self.line.parent)]]
        header = at + len(above)
        return self.outline.keys[at:header] == above and self.outline.parent(self.anchor.at) == header

    def _replaces_whole_comment(self, at: int) -> bool:
        comments = self.outermost.shape.job == "comment" == self.outline.shape(at).job
        return not self.down and comments and self.outline.lead(at) == at


def over_old_doc(hunk: Hunk, first: Anchor, outline: Outline) -> Iterator[Edge]:
    """A new doc comment above a member takes the place of its old one."""
    doc, header = hunk.lines[: first.index], hunk.lines[first.index]
    if not doc or header.blanks or header.shape.job == "comment":
        return
    opener = doc[0].key[:3]
    if opener in ("/**", "///") and all(line.shape.job == "comment" for line in doc) and not net_of(doc):
        start = outline.lead(first.at)
        only_comments = all(outline.shape(at).job == "comment" for at in range(start, first.at))
        if only_comments and outline.keys[start][:3] == opener:
            yield Edge(-costs.CERTAIN, start)


def over_old_decorators(hunk: Hunk, first: Anchor, likeness: Likeness) -> Iterator[Edge]:
    """One who shows several decorators of a member shows them all, unless the words only add."""
    lead, outline = hunk.lines[: first.index], likeness.outline
    jobs = {line.shape.job for line in lead}
    shows_several = len(lead) > 1 and hunk.lines[first.index].member and jobs - {"comment"} == {"attribute"}
    old = [*takewhile(lambda at: outline.shape(at).job == "attribute", range(first.at - 1, -1, -1))] if lead else []
    repeats_only_one = len(old) == len(lead) == 1 and lead[0].shape.name == outline.shape(old[0]).name
    if old and (shows_several or (repeats_only_one and lead[0].key != outline.keys[old[0]])) and not likeness.adding:
        loses_arguments = "(" not in lead[0].key
        gain = costs.ALL_DECORATORS if shows_several or loses_arguments else costs.ALL_DECORATORS / 2
        yield Edge(-gain, old[-1], resembled=range(old[-1], first.at))


def over_old_header(hunk: Hunk, last: Anchor, outline: Outline) -> Iterator[Edge]:
    """A function's header on one line takes the place of all the lines of its old one."""
    header = hunk.lines[-1]
    is_one_line = header.key.endswith(("{", ":")) and header.shape.net < 2
    if last.index != len(hunk.lines) - 1 or header.known or not is_one_line:
        return
    if outline.shape(last.at).net <= header.shape.net and not outline.keys[last.at].endswith("("):
        return  # The old header is on one line too.
    for old in header.namesakes:
        if old.kind == "function" and outline.position(old.head) == last.at:
            end = outline.block_end(last.at) + 1
            if end <= outline.position(old.end) and outline.net(last.at, end) == header.shape.net:
                yield Edge(0.0, end)


def to_end_of_body(edges: list[Edge], hunk: Hunk, chain: Chain, likeness: Likeness) -> list[Edge]:
    """A definition that is shown whole replaces all of its namesake, also where no closer marks its end."""
    outline, last = likeness.outline, chain.anchors[-1]
    definition = next(_whole_definitions(hunk, chain, outline), None)
    if not definition:
        return edges
    header, old = definition
    subsections = (child.start for child in old.children) if old.kind == "section" else ()
    end = outline.position(next((start for start in subsections if start > outline.rows[last.at]), old.end))
    if end <= last.at + 1:
        return edges
    final = header.extent[-1]
    ends_with_context = final is hunk.lines[last.index] and final.known
    lacks_return = outline.shape(end - 1).leaves and not any(line.shape.leaves for line in header.extent)
    stops_short = ends_with_context or (lacks_return and hunk.after.kind == "marker")
    loss = likeness.losses.of(hunk.lines[last.index + 1 :], last.at + 1, end)
    wholeness = 1.0 if _becomes_mapping(header, old) else _wholeness(hunk, final, old, likeness)
    partial = costs.PART * (0.2 if ends_with_context else 1.0) * wholeness
    goes_on = hunk.after.kind == "marker" and final is hunk.lines[-1] and not (final.shape.leaves or final.shape.closes)
    to_end = Edge(loss.cost + _STOPS_SHORT * stops_short + loss.unwitnessed * goes_on, end)
    return [to_end, *(edge._replace(cost=edge.cost + partial * (edge.at < end)) for edge in edges)]


def within_namesake(edges: list[Edge], hunk: Hunk, chain: Chain, likeness: Likeness) -> list[Edge]:
    """A hunk that ends with a whole member has nothing that could stand for the members below its namesake."""
    headers = (hunk.lines[anchor.index] for anchor in chain.anchors)
    last = next((line for line in headers if line.whole and line.extent[-1] is hunk.lines[-1] is not line), None)
    if not last or len(last.namesakes) != 1 or likeness.doomed or not hunk.lines[-1].shape.closes:
        return edges
    end = likeness.outline.position(last.namesakes[0].end)
    return [edge._replace(cost=edge.cost + costs.OPEN_LOSS * (edge.at > end)) for edge in edges]


def above_namesake(edges: list[Edge], hunk: Hunk, first: Anchor, likeness: Likeness) -> list[Edge]:
    """Nor can the decorators that start a hunk stand for the members above that of its first anchor."""
    header, outline = hunk.lines[first.index], likeness.outline
    if not header.namesakes or header.extent[0] is not hunk.lines[0] or hunk.lines[0].shape.job != "attribute":
        return edges
    start = outline.lead(first.at)
    return [edge._replace(cost=edge.cost + costs.OPEN_LOSS * (edge.at < start)) for edge in edges]


def _whole_definitions(hunk: Hunk, chain: Chain, outline: Outline) -> Iterator[tuple[Line, Member]]:
    """Each anchored header, with its namesake, of a body that holds the last anchor and has no anchored closer."""
    final = hunk.lines[chain.anchors[-1].index]
    for anchor in chain.anchors:
        header = hunk.lines[anchor.index]
        old = next((old for old in header.namesakes if outline.position(old.head) == anchor.at), None)
        if old and header.whole and (old.kind in ("function", "section", "arm") or is_copy(header, old, hunk)):
            open_ended = old.closer >= old.end and old.body != old.end
            closer = header.extent[-1]
            closer_is_loose = closer.shape.closes and closer is hunk.lines[-1] and closer is not final
            is_only_heading = old.kind == "section" and closer is header
            if (open_ended or closer_is_loose) and final in header.extent and not is_only_heading:
                yield header, old


def is_copy(header: Line, old: Member, hunk: Hunk) -> bool:
    """Whether the words call a class whole, or a snippet with no markers shows a mapping with most of its keys."""
    if old.kind == "type":
        return bool(re.search(_WHOLE_CLASS, hunk.snippet.prose))
    if _becomes_mapping(header, old):
        return True
    if hunk.lazy or old.kind != "key":
        return False
    shown = {child for line in header.extent for child in line.namesakes if child.parent is old}
    return len(shown) >= max(_KEYS_OF_COPY, len(old.children) - 1)


def _becomes_mapping(header: Line, old: Member) -> bool:
    """Whether a key of YAML held a list and is shown with keys. The two cannot stand together."""
    has_keys = any(line.parent is header and line.member and line.member.kind == "key" for line in header.extent[:3])
    is_list = old.kind == "key" and bool(old.children) and old.children[0].kind == "item"
    return is_list and has_keys and header.key[-1] == ":" and header.extent[-1].key[0] != "-"


def _wholeness(hunk: Hunk, final: Line, old: Member, likeness: Likeness) -> float:
    """From 0 to 1: how surely a definition that stops at this line is meant to end there."""
    if hunk.lazy and not final.shape.leaves:
        return _MAY_BE_WHOLE if hunk.after.kind == "edge" and old.kind == "function" else _HARDLY_WHOLE
    lacks_key = old.kind == "key" and not any(old.children[-1] in line.namesakes for line in hunk.lines)
    if (old.kind == "section" or lacks_key) and old.name not in likeness.doomed:
        return _HARDLY_WHOLE if likeness.adding else _MAY_BE_WHOLE
    return 1.0


def without_frame(hunk: Hunk, last: Anchor, likeness: Likeness, within: range) -> Iterator[Edge]:
    """Ways to end a hunk whose last lines close blocks that it did not open, as if the file's went on unseen."""
    tail = hunk.lines[last.index + 1 :] if hunk.after.kind == "edge" else []
    for count, line in enumerate(reversed(tail), 1):
        if not line.shape.closes or not line.shape.bare or line.opener in hunk.lines:
            return
        for edge in OpenEnd(hunk, tail[:-count], last, DOWN, likeness, within).edges({0}, 0.0)[:3]:
            yield Edge(edge.cost + costs.FRAME, edge.at, framed=count)
