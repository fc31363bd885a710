"""One reading for each hunk, so that together they are in order, stay in the blocks that were shown, and balance.

    file                    snippet
    class Reader:           class Writer:
        def close(self):        # ... existing code ...
    class Writer:               def close(self, flush):
        def close(self):

By itself, the second hunk fits either class. A route is found by a beam search, one hunk at a time.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate
from math import log1p
from typing import NamedTuple

from fapply.merge.lazy import costs
from fapply.merge.lazy.anchors import Chain
from fapply.merge.lazy.edges import net_of
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.scene import Scene
from fapply.merge.lazy.told import told
from fapply.text.markers import describes

#: How many routes are followed, and how many chains and readings of a hunk are tried behind each.
_BEAM = 6
_MOST_CHAINS = 6
_MOST_READINGS = 12
#: A route or a chain that trails the best by this much is not followed. The slack is for costs still to come.
_HOPELESS, _SLACK = 9.0, 3.0
#: The same, behind a chain whose estimate is close to its cost.
_HOPELESS_IF_FRAMED = costs.CERTAIN + 1
#: How many earlier hunks are searched for an overlap.
_LOOK_BACK = 50
#: A reading that still trails after so many hunks is not followed to the last one.
_NEAR_HUNKS = 6
#: A hunk starts the file only if its first anchor is among so many lines.
_TOP = 3

#: None for a hunk that no anchor places.
Stops = Sequence[Reading | None]


class Route(NamedTuple):
    cost: float
    stops: tuple[Reading | None, ...]
    #: How many more blocks its hunks leave open than the old lines did.
    imbalance: int = 0


class Router:
    def __init__(self, hunks: list[Hunk], scene: Scene) -> None:
        self.hunks, self.scene, self.outline = hunks, scene, scene.outline
        #: Every reading of each hunk that some route tried.
        self.tried: list[dict[Reading | None, None]] = [{None: None} for _ in hunks]
        self._numbers = {line: number for number, hunk in enumerate(hunks) for line in hunk.lines}

    def search(self) -> list[Route]:
        """The best routes, the best first."""
        routes = [Route(0.0, ())]
        for number in range(len(self.hunks)):
            longer = [self._extended(route, reading) for route in routes for reading in self._options(number, route)]
            longer.sort(key=lambda route: route.cost)
            routes = [route for route in longer[:_BEAM] if route.cost < longer[0].cost + _HOPELESS + _SLACK]
        return sorted(map(_finished, routes), key=lambda route: route.cost)

    def variants(self, stops: Stops, lag: float) -> Iterator[Route]:
        """The routes that differ from this one in one hunk, and trail it by less than `lag`."""
        starts = list(accumulate(stops, self._extended, initial=Route(0.0, ())))
        limit = _finished(starts[-1]).cost + lag
        for number, tried in enumerate(self.tried):
            near = min(number + _NEAR_HUNKS, len(stops))
            for reading in (reading for reading in tried if reading is not stops[number]):
                route = reduce(self._extended, (reading, *stops[number + 1 : near]), starts[number])
                if near == len(stops) or route.cost < starts[near].cost + lag:
                    route = _finished(reduce(self._extended, stops[near:], route))
                    if route.cost < limit:
                        yield route

    # The readings that are worth trying.

    def _options(self, number: int, route: Route) -> list[Reading | None]:
        """The best readings of a hunk behind this route, and None, since it may belong at none of them."""
        hunk, stops = self.hunks[number], route.stops
        found: dict[tuple[int, int, int, int], Reading] = {}
        for chain in self._promising_chains(hunk, stops):
            for reading in self.scene.readings(hunk, chain):
                key = reading.start, reading.end, reading.offset, len(reading.lines)
                if key not in found or reading.cost < found[key].cost:
                    found[key] = reading
        ranked = sorted(found.values(), key=lambda one: one.cost + self._fit(hunk, one.core, one.span, stops))
        best = ranked[:_MOST_READINGS]
        self.tried[number].update(dict.fromkeys(best))
        return [*best, None]

    def _promising_chains(self, hunk: Hunk, stops: Stops) -> list[Chain]:
        """Readings are slow to work out, so chains are sifted first by an estimate."""
        chains = self.scene.chains(hunk) if hunk.lines else []
        if not chains:
            return []
        near = [chain for chain in chains if chain.cost < chains[0].cost + _HOPELESS + _SLACK]
        ranked = sorted((one.cost + self._fit(hunk, one.span, one.span, stops), n) for n, one in enumerate(near))
        lowest, best = ranked[0]
        limit = lowest + (_HOPELESS_IF_FRAMED if _is_framed(hunk, near[best]) else _HOPELESS)
        return [near[n] for estimate, n in ranked[:_MOST_CHAINS] if estimate < limit]

    # What one more hunk costs.

    def _extended(self, route: Route, reading: Reading | None) -> Route:
        if reading is None:
            hunk = self.hunks[len(route.stops)]
            cost, imbalance = self._unanchored_cost(hunk, _last(route.stops)), _left_open(hunk)
        else:
            cost, imbalance = self._anchored_cost(reading, route), reading.imbalance
        return Route(route.cost + cost, (*route.stops, reading), route.imbalance + imbalance)

    def _anchored_cost(self, reading: Reading, route: Route) -> float:
        cost = reading.cost + self._fit(reading.hunk, reading.core, reading.span, route.stops)
        cost += costs.UNBALANCED * bool(reading.imbalance and route.imbalance + reading.imbalance)
        previous = _last(route.stops)
        cost += costs.MARKED * self._empties_marker(reading, previous)
        if not previous:
            return cost
        if previous.hunk.snippet is reading.hunk.snippet and reading.offset and previous.offset == reading.offset:
            cost -= costs.DEDENTED  # The whole snippet is dedented, and has paid for that.
        elif previous.hunk.snippet is reading.hunk.snippet and previous.offset != reading.offset:
            cost += costs.REINDENT * (reading.offset < 0)
        if previous.shift:
            cost -= reading.top_seam
            cost += costs.SEAM * (reading.start in reading.resembled)  # The marker stands for that line.
        return cost

    def _empties_marker(self, reading: Reading, previous: Reading | None) -> bool:
        """Whether it takes the first lines of a block for a mere likeness, though a marker stands for their start."""
        marker, start = reading.hunk.before, reading.start
        if marker.kind != "marker" or start not in reading.resembled or not self.outline.shape(start - 1).opens:
            return False
        is_level = marker.indent == reading.lines[0].indent
        return bool(previous and previous.end == start) or (is_level and describes(marker.text))

    def _unanchored_cost(self, hunk: Hunk, previous: Reading | None) -> float:
        """Loose statements must replace something. Whole blocks, and what the words only add, need not."""
        if previous and previous.shift > 0 and (opener := hunk.lines and hunk.lines[0].opener) and not opener.namesakes:
            return -costs.IN_BLOCK - costs.FILE_EDGE  # It closes a new block around a marker.
        if self._is_placed_by_words(hunk):
            return -costs.NAMED / 2
        if all(line.sheltered or line.fresh or _is_part_of_new_comment(line) for line in hunk.lines):
            is_alone = hunk.is_alone and not any(line.fresh for line in hunk.lines)
            return costs.NOWHERE * (is_alone and told(hunk.snippet.prose).says("replace"))
        return costs.NOWHERE * (costs.NOWHERE_ADDING if self.scene.told.only_adds else 1.0)

    def _is_placed_by_words(self, hunk: Hunk) -> bool:
        """Whether the hunk is all new, and the words name a member beside or in which it goes."""
        shown = (line for line in hunk.lines if not line.sheltered or not self.scene.told.only_adds)
        if any((line.known and not line.shape.bare) or line.namesakes for line in shown):
            return False
        places = [place for said in self.scene.said_of(hunk) for place in said.places(self.outline)]
        if not hunk.lines or not places or self.scene.told.says("replace"):
            return False
        own = told(hunk.snippet.prose).places(self.outline) if hunk.is_alone else ()
        if any(side in ("top", "bottom") for side, _, _ in own):
            return told(hunk.snippet.prose).says("add") or not told(hunk.snippet.prose).says("changed")
        from fapply.merge.lazy.described import described

        return any(
            members or (side in ("after", "before") and described(words, hunk, self.outline))
            for side, members, words in places
        )

    def _fit(self, hunk: Hunk, core: range, span: range, stops: Stops) -> float:
        """What it costs that a hunk covers `span`, after those that came before it. Its anchors lie in `core`."""
        cost = _order_cost(hunk, core, span, stops) if stops else 0.0
        if (
            block := self._section_of(hunk, stops)
            or self.block_of(hunk.lines[0], stops)
            or self._mapping_of(hunk, stops)
        ):
            closes = hunk.lines[0].opener is not None
            top = span.start if span.start <= block.stop else self.outline.lead(span.start)
            cost -= costs.IN_BLOCK * (span.start == block.stop if closes else block.start <= top <= block.stop)
        if hunk.lazy:
            before, after = hunk.before.kind, hunk.after.kind
            at_top, at_end = not span.start, span.stop == self.outline.size
            cost -= costs.FILE_EDGE * (before == "edge" and at_top and core.start < _TOP)
            may_end_file = after == "edge" and (not block or span.start <= block.stop)
            cost -= costs.FILE_EDGE * (may_end_file and at_end and len(span) <= len(hunk.lines) + 1)
            cost += costs.EMPTY_MARKER * ((before == "marker" and at_top) + (after == "marker" and at_end))
        return cost - costs.NAMED * min(costs.MOST_NAMED, self.scene.names_around(hunk, core.start))

    def block_of(self, line: Line, stops: Stops) -> range | None:
        """The inside of the block whose header an earlier hunk showed, and in which this line seems to stand."""
        header = line.opener or line.parent
        while header:
            number = self._numbers.get(header, len(stops))
            stop = stops[number] if number < len(stops) else None
            if stop and header in stop.anchors:
                return self._inside(header, stop.anchors[header], with_branches=not line.opener)
            header = header.opener or (None if line.opener else header.parent)
        return None

    def _section_of(self, hunk: Hunk, stops: Stops) -> range | None:
        """The section whose heading stands just above the hunk's marker, if the hunk has no heading of its own."""
        above = stops[-1] if stops and self.outline.language.prose and hunk.before.kind == "marker" else None
        heading = next((line for line in reversed(above.lines) if not line.shape.bare), None) if above else None
        if not above or not heading or heading not in above.anchors or not heading.namesakes:
            return None
        is_text = not any(line.member and line.member.kind == "section" for line in hunk.lines)
        return self.outline.span(self.outline.members_at(above.anchors[heading])[-1]) if is_text else None

    def _mapping_of(self, hunk: Hunk, stops: Stops) -> range | None:
        """The rest of the mapping whose key ends the hunk above, if the marker and this hunk are level with it."""
        above = stops[-1] if stops and self.outline.language.data and hunk.before.kind == "marker" else None
        if not above:
            return None
        last, first = above.lines[-1], hunk.lines[0]
        is_level = last.indent == hunk.before.indent == first.indent and first.shape.name != last.shape.name
        if last not in above.anchors or not is_level or last.shape.opens or not last.known:
            return None
        holders = self.outline.members_at(above.anchors[last])
        mapping = next((member for member in reversed(holders) if member.end > member.head + 1), None)
        are_keys = last.shape.job == first.shape.job == "set"
        return range(above.end, self.outline.span(mapping).stop) if mapping and are_keys else None

    def _inside(self, header: Line, at: int, with_branches: bool) -> range:
        outline = self.outline
        end = outline.block_end(at)
        while with_branches and end < outline.size and outline.starts_branch(end):
            end = outline.block_end(end)
        if header.key[0] == "[" and header.namesakes and end == at + 1:  # A table's keys are not indented.
            end = outline.span(header.namesakes[0]).stop
        return range(at + 1, end)


def _order_cost(hunk: Hunk, core: range, span: range, stops: Stops) -> float:
    """A hunk should stand below the one before it, not far from it, and share no line with any."""
    previous = _last(stops)
    if not previous:
        return 0.0
    same_snippet = previous.hunk.snippet is hunk.snippet
    if span.start < previous.end:
        cost = costs.OUT_OF_ORDER * (1.0 if same_snippet and hunk.before.kind != "skip" else costs.FREE_ORDER)
    else:
        cost = costs.DISTANCE * log1p(max(0, core.start - previous.core.stop)) * same_snippet
        adjacent = span.start == previous.end and previous is stops[-1]
        cost += costs.EMPTY_MARKER * (adjacent and hunk.before.kind == "marker")
    for other in stops[-_LOOK_BACK:]:
        if other and other.start < span.stop and span.start < other.end:
            return cost + costs.OVERLAP * (1.0 if other.hunk.snippet is hunk.snippet else costs.FREE_OVERLAP)
    return cost


def _finished(route: Route) -> Route:
    return route._replace(cost=route.cost + costs.NEVER_BALANCED * bool(route.imbalance))


def _left_open(hunk: Hunk) -> int:
    """How many blocks a hunk with no place leaves open. Mere context opens none."""
    net = net_of(hunk.lines)
    return min(net, 0) if all(line.known for line in hunk.lines) else net


def _is_part_of_new_comment(line: Line) -> bool:
    """A line with no words, such as `/**`, counts even if the file has it too."""
    return line.shape.job == "comment" and (not line.known or line.shape.bare)


def _is_framed(hunk: Hunk, chain: Chain) -> bool:
    """Whether the hunk starts and ends with context, so that its estimate is close to its cost."""
    first, last = chain.anchors[0], chain.anchors[-1]
    return first.firm and last.firm and not first.index and last.index == len(hunk.lines) - 1


def _last(stops: Stops) -> Reading | None:
    return next((stop for stop in reversed(stops) if stop), None)
