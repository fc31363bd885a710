"""The best route, weighed as a whole result, and how far each hunk's rivals trail it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from fapply.merge.lazy import costs
from fapply.merge.lazy.loose import GUESS, Loose
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.route import Route, Router, Stops
from fapply.merge.lazy.write import write
from fapply.merge.plan import Splice
from fapply.merge.syntax import errors_in


class Verdict:
    def __init__(self, router: Router) -> None:
        self.router, self.scene, self.outline = router, router.scene, router.outline
        self._splices: dict[tuple[Reading, int], tuple[Splice, ...]] = {}
        self._routes = router.search()
        self._routes = sorted((self._weighed(route) for route in self._routes), key=lambda route: route.cost)
        self.best = self._routes[0]
        #: For each hunk, its other results with how far each trails.
        self.rivals: list[list[tuple[float, Reading | None]]] = []
        self._settle()
        self.stops = list(self.best.stops)
        self.guesses: dict[int, list[Reading]] = {}
        for number, hunk in enumerate(router.hunks):
            if hunk.lines and not self.stops[number]:
                found = Loose(number, self.stops, router).readings()
                if found and found[0].cost < GUESS:
                    self.stops[number] = found[0]
                else:
                    self.guesses[number] = found

    def splices(self, number: int, reading: Reading, stops: Stops) -> tuple[Splice, ...]:
        below = (stop.start for stop in stops[number + 1 :] if stop and stop.start >= reading.end)
        limit = next(below, self.outline.size) if reading.shift else 0
        if (reading, limit) not in self._splices:
            self._splices[reading, limit] = write(reading, limit, self.outline)
        return self._splices[reading, limit]

    def plan(self, stops: Stops) -> list[Splice]:
        found = [splice for number, stop in enumerate(stops) if stop for splice in self.splices(number, stop, stops)]
        return sorted(found, key=lambda splice: (splice.start, splice.end))

    def changes(self, stops: Stops) -> tuple[list[range], list[tuple[int, str]]]:
        """The positions that go, and the lines that come."""
        lines, position = self.outline.source.lines, self.outline.position
        plan = [
            one
            for one in self.plan(stops)
            if [*map(str.strip, one.lines)] != [*map(str.strip, lines[one.start : one.end])]
        ]
        removed = [range(position(splice.start), position(splice.end)) for splice in plan]
        return [span for span in removed if span], [
            (position(splice.start), line) for splice in plan for line in splice.lines if line.strip()
        ]

    def needed(self) -> set[int]:
        """The positions that go between two anchors, and define a name that the result still uses."""
        removed, added = self.changes(self.stops)
        doomed = [
            self.outline.span(group[0])
            for group in self.scene.told.doomed(self.outline)
            if group[0] not in self.scene.shown
        ]
        spans = (
            span for span in removed[:50] if self.scene.names.fates(span.start, span.stop, removed + doomed, added)[0]
        )
        return {at for span in spans for at in span}

    def _weighed(self, route: Route) -> Route:
        """The route, with what its result does to the file's names."""
        removed, added = self.changes(route.stops)
        cost = 0.0
        for span in removed[:50]:
            dangling, spent = self.scene.names.fates(span.start, span.stop, removed, added)
            cost += costs.DANGLING * bool(dangling) - costs.ORPHAN * bool(spent)
        return route._replace(cost=route.cost + cost)

    def _settle(self) -> None:
        """Try each hunk's other readings in the best route, and let the parser speak where it can tell them apart."""
        router = self.router
        for number in range(len(router.hunks)):
            self._routes += self._variants(number)
        ranked = self._distinct()
        broken = len(errors_in(self.outline.source, ())) if len(ranked) > 1 else 0
        checked: set[tuple[Reading | None, ...]] = set()
        while len(ranked) > 1 and len(checked) < 6:
            close = [
                route for route in ranked if route.cost < ranked[0].cost + costs.MARGIN and route.stops not in checked
            ]
            if not close:
                break
            checked.add(close[0].stops)
            if self._breaks(close[0], broken):
                ranked[ranked.index(close[0])] = close[0]._replace(cost=close[0].cost + costs.BROKEN)
                ranked.sort(key=lambda route: route.cost)
        self.best = ranked[0]
        for number, own in enumerate(self.best.stops):
            mine = self._effect(number, own, self.best.stops)
            rivals = {}
            for route in ranked[1:]:
                effect = self._effect(number, route.stops[number], route.stops)
                if effect != mine and effect not in rivals:
                    rivals[effect] = route.cost - self.best.cost, route.stops[number]
            self.rivals.append(list(rivals.values()))

    def _breaks(self, route: Route, before: int) -> bool:
        if any(
            not stop and hunk.lines and hunk.lines[0].shape.closes
            for stop, hunk in zip(route.stops, self.router.hunks, strict=True)
        ):
            return False  # A hunk that is not placed yet closes what another opens.
        plan = self.plan(route.stops)
        if any(one.end > other.start for one, other in pairwise(plan)):
            return True
        return len(errors_in(self.outline.source, plan)) > before

    def _variants(self, number: int) -> Iterator[Route]:
        router, stops = self.router, self.best.stops
        base = router.priced(stops).cost
        for reading in router.tried[number]:
            if reading is not stops[number]:
                route = router.priced((*stops[:number], reading, *stops[number + 1 :]))
                if route.cost < base + costs.CERTAIN + costs.DANGLING:
                    yield self._weighed(route)

    def _distinct(self) -> list[Route]:
        found: dict[object, Route] = {}
        for route in sorted(self._routes, key=lambda route: route.cost):
            effects = tuple(self._effect(number, stop, route.stops) for number, stop in enumerate(route.stops))
            found.setdefault(effects, route)
        return list(found.values())

    def _effect(self, number: int, reading: Reading | None, stops: Stops) -> object:
        """What a reading does to the file, whichever blank lines or equal neighbours it takes along."""
        if reading is None:
            return None if any(not line.known for line in self.router.hunks[number].lines) else ()
        splices, outline = self.splices(number, reading, stops), self.outline
        if not splices:
            return ()
        start, end = outline.position(splices[0].start), outline.position(splices[-1].end)
        new = [
            line.rstrip() for line in outline.source.spliced(splices, splices[0].start, splices[-1].end) if line.strip()
        ]
        while new and start < outline.size and new[0] == outline.texts[start].rstrip():
            # Slide down over equal lines, so that two ways to insert the same text compare equal.
            new, start = new[1:], start + 1
            if start > end:
                new, end = [*new, outline.texts[end].rstrip()], start
        while new and start < end and new[-1] == outline.texts[end - 1].rstrip():
            new, end = new[:-1], end - 1
        return (start, end, tuple(new)) if new or start < end else ()
