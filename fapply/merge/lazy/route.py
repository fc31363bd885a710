"""One reading for each hunk, so that together they are in order, stay in the blocks that were shown, and balance."""

from __future__ import annotations

from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

from fapply.merge.lazy import costs
from fapply.merge.lazy.anchors import Chain
from fapply.merge.lazy.edges import net_of
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.scene import Scene

_BEAM = 6
#: A route or a chain that trails the best by this much is not followed.
_HOPELESS = 9.0
_MOST_CHAINS = 6
_MOST_READINGS = 12

#: None for a hunk that no anchor places.
Stops = Sequence[Reading | None]


class Route(NamedTuple):
    cost: float
    stops: tuple[Reading | None, ...]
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
            longer = [self.extended(route, reading) for route in routes for reading in self._options(number, route)]
            longer.sort(key=lambda route: route.cost)
            routes = [route for route in longer[:_BEAM] if route.cost < longer[0].cost + _HOPELESS + 3]
        return sorted(map(self.finished, routes), key=lambda route: route.cost)

    def extended(self, route: Route, reading: Reading | None) -> Route:
        if reading is None:
            previous = _last(route.stops)
            closes = (
                previous
                and previous.shift > 0
                and self.hunks[len(route.stops)].lines[:1]
                and self.hunks[len(route.stops)].lines[0].opener
            )
            return Route(
                route.cost + (-costs.IN_BLOCK - costs.FILE_EDGE if closes else self._nowhere(len(route.stops))),
                (*route.stops, None),
                route.imbalance + self._net(len(route.stops)),
            )
        cost = reading.cost + self._fit(reading.hunk, reading.core, reading.span, route.stops)
        cost += costs.UNBALANCED * bool(reading.imbalance and route.imbalance + reading.imbalance)
        previous = _last(route.stops)
        if (
            previous
            and previous.hunk.snippet is reading.hunk.snippet
            and reading.offset
            and previous.offset == reading.offset
        ):
            cost -= costs.DEDENTED
        if previous and previous.shift:
            cost -= reading.top_seam
            cost += costs.SEAM * bool(
                reading.resembled and reading.start in reading.resembled
            )  # The marker covers that.
        return Route(route.cost + cost, (*route.stops, reading), route.imbalance + reading.imbalance)

    def finished(self, route: Route) -> Route:
        return route._replace(cost=route.cost + costs.NEVER_BALANCED * bool(route.imbalance))

    def priced(self, stops: Stops) -> Route:
        route = Route(0.0, ())
        for reading in stops:
            route = self.extended(route, reading)
        return self.finished(route)

    def _nowhere(self, number: int) -> float:
        """Loose statements must replace something. Whole blocks, and what the words only add, need not."""
        hunk = self.hunks[number]
        places = (members for told in self.scene.said_of(hunk) for _, members, _ in told.places(self.outline))
        if (
            not any((line.known and not line.shape.bare) or line.namesakes for line in hunk.lines)
            and not self.scene.told.says("replace")
            and any(places)
        ):
            return -costs.NAMED / 2
        whole = all(line.sheltered or line.fresh or line.shape.job == "comment" for line in hunk.lines)
        return costs.NOWHERE * (0.0 if whole else 0.4 if self.scene.told.only_adds else 1.0)

    def _net(self, number: int) -> int:
        """How many blocks a hunk with no place leaves open. Mere context opens none."""
        lines = self.hunks[number].lines
        net = net_of(lines)
        return min(net, 0) if all(line.known for line in lines) else net

    def _options(self, number: int, route: Route) -> list[Reading | None]:
        hunk = self.hunks[number]
        chains = self.scene.chains(hunk) if hunk.lines else []
        near = [chain for chain in chains if chain.cost < chains[0].cost + _HOPELESS + 3]
        ranked = sorted(
            (chain.cost + self._fit(hunk, chain.span, chain.span, route.stops), n) for n, chain in enumerate(near)
        )
        found: dict[tuple[int, int, int, int], Reading] = {}
        for estimate, n in ranked[:_MOST_CHAINS]:
            if estimate < ranked[0][0] + (_HOPELESS if not _is_framed(hunk, near[ranked[0][1]]) else costs.CERTAIN + 1):
                for reading in self.scene.readings(hunk, near[n]):
                    key = reading.start, reading.end, reading.offset, len(reading.lines)
                    if key not in found or reading.cost < found[key].cost:
                        found[key] = reading
        best = sorted(
            found.values(), key=lambda reading: reading.cost + self._fit(hunk, reading.core, reading.span, route.stops)
        )[:_MOST_READINGS]
        self.tried[number].update(dict.fromkeys(best))
        return [*best, None]

    def _fit(self, hunk: Hunk, core: range, span: range, stops: Stops) -> float:
        """What it costs that a hunk covers `span`, after those that came before it. Its anchors lie in `core`."""
        cost, start, end = 0.0, span.start, span.stop
        previous = _last(stops)
        if previous and start < previous.end:
            free = previous.hunk.snippet is not hunk.snippet or hunk.before.kind == "skip"
            cost += costs.OUT_OF_ORDER * (0.3 if free else 1.0)
        elif previous:
            cost += (
                costs.DISTANCE
                * log1p(max(0, core.start - previous.core.stop))
                * (previous.hunk.snippet is hunk.snippet)
            )
            cost += costs.EMPTY_MARKER * (
                start == previous.end and hunk.before.kind == "marker" and previous is stops[-1]
            )
        for other in stops[-50:]:
            if other and other.start < end and start < other.end:
                cost += costs.OVERLAP * (1.0 if other.hunk.snippet is hunk.snippet else 0.4)
                break
        if block := self.block_of(hunk.lines[0], stops):
            closes = hunk.lines[0].opener is not None
            cost -= costs.IN_BLOCK * (start == block.stop if closes else block.start <= start <= block.stop)
        if hunk.lazy:
            cost -= costs.FILE_EDGE * (hunk.before.kind == "edge" and not start and core.start < 3)
            cost -= costs.FILE_EDGE * (
                hunk.after.kind == "edge" and end == self.outline.size and len(span) <= len(hunk.lines) + 1
            )
            cost += costs.EMPTY_MARKER * (
                (hunk.before.kind == "marker" and not start)
                + (hunk.after.kind == "marker" and end == self.outline.size)
            )
        return cost - costs.NAMED * min(1.5, self.scene.names_around(hunk, core.start))

    def block_of(self, line: Line, stops: Stops) -> range | None:
        """The inside of the block whose header an earlier hunk showed, and in which this line seems to stand."""
        header = line.opener or line.parent
        while header:
            number = self._numbers.get(header, len(stops))
            stop = stops[number] if number < len(stops) else None
            if stop and header in stop.anchors:
                at = stop.anchors[header]
                end = self.outline.block_end(at)
                while (
                    not line.opener
                    and end < self.outline.size
                    and self.outline.shape(end).closes
                    and self.outline.shape(end).opens
                ):
                    end = self.outline.block_end(end)
                if header.key[0] == "[" and header.namesakes and end == at + 1:  # A table's keys are not indented.
                    end = self.outline.span(header.namesakes[0]).stop
                return range(at + 1, end)
            header = header.opener or (None if line.opener else header.parent)
        return None


def _is_framed(hunk: Hunk, chain: Chain) -> bool:
    """Whether the hunk starts and ends with context, so that its estimate is close to its cost."""
    first, last = chain.anchors[0], chain.anchors[-1]
    return first.firm and last.firm and not first.index and last.index == len(hunk.lines) - 1


def _last(stops: Stops) -> Reading | None:
    return next((stop for stop in reversed(stops) if stop), None)
