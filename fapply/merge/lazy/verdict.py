"""The best route, weighed as a whole result, and how far each hunk's rivals trail it.

The router prices hunks by their surroundings. Only the whole result shows that a route removes a function which is
still called, that it no longer parses, or that two routes give the same file and so are no rivals.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from fapply.merge.lazy import costs
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.route import Route, Router, Stops
from fapply.merge.lazy.syntax import errors_in
from fapply.merge.lazy.write import write
from fapply.merge.plan import Splice
from fapply.text.structure import Member

#: The most results that are parsed, and the most removals of one result whose names are followed.
_MOST_PARSED = 6
_MOST_REMOVALS = 50
#: With more hunks, only close rivals are weighed, since each takes a pass over all of them.
_MANY_HUNKS = 40


class Changes(NamedTuple):
    """The positions that go, and the lines that come, each with its position."""

    removed: list[range]
    added: list[tuple[int, str]]


class Verdict:
    def __init__(self, router: Router) -> None:
        self.router, self.scene, self.outline = router, router.scene, router.outline
        self._splices: dict[tuple[Reading, int], tuple[Splice, ...]] = {}
        self._effects: dict[tuple[Splice, ...], object] = {(): ()}
        routes = sorted(map(self._weighed, router.search()), key=_cost)
        self.best, *others = self._with_syntax(self._distinct([*routes, *self._variants(routes[0].stops)]))
        #: For each hunk, its other results with how far each trails.
        self.rivals = [self._rivals_of(number, others) for number in range(len(router.hunks))]
        #: The reading of each hunk.
        self.stops = list(self.best.stops)
        #: Where each hunk that has no reading could stand.
        self.guesses: dict[int, list[Reading]] = {}
        self._place_loose_hunks()

    # What a choice of readings does to the file.

    def splices(self, number: int, reading: Reading, stops: Stops) -> tuple[Splice, ...]:
        """The splices of one hunk. If it moves the lines behind its marker in or out, they reach to the next hunk."""
        below = (stop.start for stop in stops[number + 1 :] if stop and stop.start >= reading.end)
        limit = next(below, self.outline.size) if reading.shift else 0
        if (reading, limit) not in self._splices:
            self._splices[reading, limit] = write(reading, limit, self.outline)
        return self._splices[reading, limit]

    def plan(self, stops: Stops) -> list[Splice]:
        found = [splice for number, stop in enumerate(stops) if stop for splice in self.splices(number, stop, stops)]
        return sorted(found, key=lambda splice: (splice.start, splice.end))

    def changes(self, stops: Stops) -> Changes:
        """What these readings change, other than indentation."""
        lines, position = self.outline.source.lines, self.outline.position
        plan = [one for one in self.plan(stops) if _stripped(one.lines) != _stripped(lines[one.start : one.end])]
        spans = (range(position(splice.start), position(splice.end)) for splice in plan)
        added = [(position(splice.start), line) for splice in plan for line in splice.lines if line.strip()]
        return Changes([span for span in spans if span], added)

    # Questions about the result.

    @cached_property
    def result(self) -> Changes:
        return self.changes(self.stops)

    @cached_property
    def doomed(self) -> list[range]:
        """The members that the words remove."""
        doomed = (group[0] for group in self.scene.told.doomed(self.outline))
        return [self.outline.span(member) for member in doomed if member not in self.scene.shown]

    def covers(self, position: int) -> bool:
        """Whether some hunk shows or replaces this old line."""
        return any(position in stop.span for stop in self.stops if stop)

    def is_needed(self, span: range) -> bool:
        """Whether these old lines define a name that the result uses."""
        return bool(self.scene.names.fates(span.start, span.stop, *self.result)[0])

    def is_superseded(self, member: Member) -> bool:
        """Whether none of an old member's names is needed: the edit defines them anew or takes a last use away."""
        span, names = self.outline.span(member), self.scene.names
        dangling, spent = names.fates(span.start, span.stop, self.result.removed + self.doomed, self.result.added)
        own = {definition.name for definition in names.defined(span.start, span.stop)}
        return not dangling and bool(spent or (own and own <= names.redefined))

    def needed(self) -> set[int]:
        """The positions that go between two anchors, and define a name that the result still uses."""
        scene, (removed, added) = self.scene, self.result
        gone = removed + self.doomed
        spans = (span for span in removed[:_MOST_REMOVALS] if scene.names.fates(span.start, span.stop, gone, added)[0])
        return {at for span in spans for at in span}

    # How the best route is chosen.

    def _weighed(self, route: Route) -> Route:
        """The route, with what its result does to the file's names."""
        removed, added = self.changes(route.stops)
        cost = 0.0
        for span in removed[:_MOST_REMOVALS]:
            dangling, spent = self.scene.names.fates(span.start, span.stop, removed + self.doomed, added)
            cost += costs.DANGLING * bool(dangling) - costs.ORPHAN * bool(spent)
        return route._replace(cost=route.cost + cost)

    def _variants(self, stops: Stops) -> Iterator[Route]:
        """The routes that differ from this one in one hunk, since the search may have dropped a close rival."""
        lag = costs.CERTAIN + (costs.DANGLING if len(stops) <= _MANY_HUNKS else 0.0)
        return map(self._weighed, self.router.variants(stops, lag))

    def _distinct(self, routes: list[Route]) -> list[Route]:
        """The cheapest route to each result, the best first."""
        found: dict[object, Route] = {}
        for route in sorted(routes, key=_cost):
            found.setdefault(tuple(self._effect(number, route.stops) for number in range(len(route.stops))), route)
        return list(found.values())

    def _with_syntax(self, ranked: list[Route]) -> list[Route]:
        """The routes, ranked anew after those near the lead have paid for syntax errors. A lone one is not parsed.

        If no route is found that parses, the errors tell none from another, and the order stays.
        """
        before, ranked = ranked, list(ranked)
        parsed: dict[Stops, bool] = {}
        while len(ranked) > 1 and len(parsed) < _MOST_PARSED:
            margin = costs.WIDE_MARGIN if parsed.get(ranked[0].stops) else costs.MARGIN
            close = (route for route in ranked if route.cost < ranked[0].cost + margin)
            route = next((route for route in close if route.stops not in parsed), None)
            if route is None:
                break
            parsed[route.stops] = not self._breaks(route.stops)
            if not parsed[route.stops]:
                price = costs.MORE_BROKEN if errors_in(self.outline.source, ()) else costs.BROKEN
                ranked[ranked.index(route)] = route._replace(cost=route.cost + price)
                ranked.sort(key=_cost)
        return ranked if any(parsed.values()) else before

    def _breaks(self, stops: Stops) -> bool:
        unplaced = (hunk for stop, hunk in zip(stops, self.router.hunks, strict=True) if not stop and hunk.lines)
        if any(hunk.lines[0].shape.closes for hunk in unplaced):
            return False  # A hunk that is not placed yet closes what another opens.
        source, plan = self.outline.source, self.plan(stops)
        if any(one.end > other.start for one, other in pairwise(plan)):
            return True
        return len(errors_in(source, ())) < len(errors_in(source, plan))

    def _rivals_of(self, number: int, others: list[Route]) -> list[tuple[float, Reading | None]]:
        """The best of the other routes for each other thing that a hunk could do."""
        seen, rivals = {self._effect(number, self.best.stops)}, []
        for route in others:
            if (effect := self._effect(number, route.stops)) not in seen:
                seen.add(effect)
                rivals.append((route.cost - self.best.cost, route.stops[number]))
        return rivals

    def _place_loose_hunks(self) -> None:
        """Hunks with no anchor come last, since they need the room that the others leave."""
        for number, hunk in enumerate(self.router.hunks):
            if hunk.lines and not self.stops[number]:
                from fapply.merge.lazy.loose import Loose

                found = Loose(number, self.stops, self.router).readings()
                if found and found[0].cost < costs.GUESS:
                    self.stops[number] = found[0]
                else:
                    self.guesses[number] = found

    def _effect(self, number: int, stops: Stops) -> object:
        """What a hunk does to the file, as a value to compare: `()` for nothing, None if new lines have no place."""
        reading = stops[number]
        if reading is None:
            return None if any(not line.known for line in self.router.hunks[number].lines) else ()
        splices = self.splices(number, reading, stops)
        if splices not in self._effects:
            self._effects[splices] = _normal_form(splices, self.outline)
        return self._effects[splices]


def _normal_form(splices: Sequence[Splice], outline: Outline) -> object:
    """A value that is equal for equal changes, whichever blank lines or equal neighbours they take along."""
    first, last = splices[0].start, splices[-1].end
    start, end = outline.position(first), outline.position(last)
    new = [line.rstrip() for line in outline.source.spliced(splices, first, last) if line.strip()]
    while new and start < outline.size and new[0] == outline.texts[start].rstrip():
        # Slide down over equal lines, so that two ways to insert the same text compare equal.
        new, start = new[1:], start + 1
        if start > end:
            new, end = [*new, outline.texts[end].rstrip()], start
    while new and start < end and new[-1] == outline.texts[end - 1].rstrip():
        new, end = new[:-1], end - 1
    return (start, end, tuple(new)) if new or start < end else ()


def _stripped(lines: Sequence[str]) -> list[str]:
    return [*map(str.strip, lines)]


def _cost(route: Route) -> float:
    return route.cost
