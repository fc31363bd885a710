"""The best route, weighed as a whole result, and for each hunk whether it is certain, assumed or in doubt."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from fapply.merge.lazy import costs
from fapply.merge.lazy.hunks import Hunk
from fapply.merge.lazy.loose import GUESS, Loose
from fapply.merge.lazy.outline import DEFINITIONS
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.route import Route, Router, Stops
from fapply.merge.lazy.told import told
from fapply.merge.lazy.write import write
from fapply.merge.plan import Candidate, Doubt, Placement, Splice
from fapply.merge.syntax import errors_in

MORE_CONTEXT = "Show an unchanged line above and below the change."
_MOST_CANDIDATES = 5
#: Beyond this many hunks, a rival is priced among its neighbours only.
_NEIGHBOURS = 6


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
        self._guesses: dict[int, list[Reading]] = {}
        for number, hunk in enumerate(router.hunks):
            if hunk.lines and not self.stops[number]:
                found = Loose(number, self.stops, router).readings()
                if found and found[0].cost < GUESS:
                    self.stops[number] = found[0]
                else:
                    self._guesses[number] = found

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
        plan = [one for one in self.plan(stops) if [*map(str.strip, one.lines)] != [*map(str.strip, lines[one.start : one.end])]]
        removed = [range(position(splice.start), position(splice.end)) for splice in plan]
        return [span for span in removed if span], [(position(splice.start), line) for splice in plan for line in splice.lines if line.strip()]

    def needed(self) -> set[int]:
        """The positions that go between two anchors, and define a name that the result still uses."""
        removed, added = self.changes(self.stops)
        doomed = [self.outline.span(group[0]) for group in self.scene.told.doomed(self.outline) if group[0] not in self.scene.shown]
        spans = (span for span in removed[:50] if self.scene.names.fates(span.start, span.stop, removed + doomed, added)[0])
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
            close = [route for route in ranked if route.cost < ranked[0].cost + costs.MARGIN and route.stops not in checked]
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
        if any(not stop and hunk.lines and hunk.lines[0].shape.closes for stop, hunk in zip(route.stops, self.router.hunks, strict=True)):
            return False  # A hunk that is not placed yet closes what another opens.
        plan = self.plan(route.stops)
        if any(one.end > other.start for one, other in zip(plan, plan[1:], strict=False)):
            return True
        return len(errors_in(self.outline.source, plan)) > before

    def _variants(self, number: int) -> Iterator[Route]:
        router, stops = self.router, self.best.stops
        window = min(len(stops), number + _NEIGHBOURS)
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
        new = [line.rstrip() for line in outline.source.spliced(splices, splices[0].start, splices[-1].end) if line.strip()]
        while new and start < outline.size and new[0] == outline.texts[start].rstrip():
            # Slide down over equal lines, so that two ways to insert the same text compare equal.
            new, start = new[1:], start + 1
            if start > end:
                new, end = [*new, outline.texts[end].rstrip()], start
        while new and start < end and new[-1] == outline.texts[end - 1].rstrip():
            new, end = new[:-1], end - 1
        return (start, end, tuple(new)) if new or start < end else ()

    def placement(self, number: int) -> Placement:
        hunk, reading = self.router.hunks[number], self.stops[number]
        rivals = [(lag, rival) for lag, rival in self.rivals[number] if rival and lag < costs.CERTAIN + 3]
        if reading is None:
            return self._unplaced(number, hunk, [*(rival for _, rival in rivals), *self._guesses[number]])
        candidates = tuple(self._candidate(number, one, lag) for lag, one in [(0.0, reading), *rivals][:_MOST_CANDIDATES])
        if doubt := self._marker_doubt(number):
            return Placement(hunk.shown, "ast", candidates, doubt)
        lead = self.rivals[number][0][0] if self.rivals[number] else costs.CERTAIN
        if lead < costs.MARGIN and not reading.why:
            return Placement(hunk.shown, "ast", candidates, self._ambiguous(candidates))
        return Placement(hunk.shown, "ast", candidates, assumption=self._assumption(reading, candidates[0], lead))

    def _marker_doubt(self, number: int) -> Doubt | None:
        """The marker below a hunk may ask for a change, or stand in a new block where the file has nothing for it."""
        reading, following = self.stops[number], self.stops[number + 1 : number + 2]
        assert reading
        marker, advice = reading.hunk.after.text.strip(), "Write out the lines that it stands for."
        if re.search(r"(?i)\b(?:but|except)\b|但|ただし|\bно\b|\bpero\b|\baber\b", marker) and told(marker).says("add", "remove", "replace", "rename"):
            return Doubt("unknown-marker", f"`{marker}` asks for a change that it does not show.", advice)
        last = reading.lines[-1]
        empty = following and following[0] and following[0].start == reading.end and following[0].lines[0].opener is last
        if marker and empty and last not in reading.anchors and not last.known:
            return Doubt("no-match", f"`{marker}` stands in a new block, so the file has no lines for it.", advice)
        return None

    def _assumption(self, reading: Reading, candidate: Candidate, lead: float) -> str:
        if not candidate.splices:
            return ""
        for line in reading.lines:
            if line.moves or line.copies is not None:
                return f"`{line.key[:40]}` is taken to move here."
            if line.member and line in reading.anchors and line.namesakes and line.member.kind in DEFINITIONS and line.member.name != line.namesakes[0].name:
                return f"`{line.namesakes[0].name}` is taken to be renamed to `{line.member.name}`."
        if reading.why:
            return f"Nothing around it is shown, so it goes {reading.why}."
        if reading.resembled:
            return f"It is taken for the new version of {self._lines(reading.resembled)}."
        if lead < costs.CERTAIN:
            return f"It is taken to be {candidate.evidence}."
        return ""

    def _ambiguous(self, candidates: Sequence[Candidate]) -> Doubt:
        if len(candidates) < 2:
            return Doubt("no-anchor", f"It could be {candidates[0].evidence}, but nothing else in it says so.", MORE_CONTEXT)
        return Doubt("ambiguous", f"It could be {candidates[0].evidence}, or {candidates[1].evidence}.", MORE_CONTEXT)

    def _unplaced(self, number: int, hunk: Hunk, guesses: Sequence[Reading]) -> Placement:
        outline = self.outline
        if all(line.known for line in hunk.lines) and self._effect(number, None, self.stops) == () and len(hunk.lines) < 3:
            return Placement(hunk.shown, "ast", (Candidate((), 0, 0, "only context"),))
        candidates = tuple(self._candidate(number, guess, 0.0) for guess in guesses[:_MOST_CANDIDATES])
        near = (at for line in hunk.lines[:3] for at, _ in self.scene.likeness.resembling(line, [line])[:1])
        nearest = tuple((outline.rows[at], outline.rows[at] + 1) for at in near)
        doubt = Doubt("no-anchor", "The file has none of the lines around it, and nothing else says where it goes.", MORE_CONTEXT)
        return Placement(hunk.shown, "ast", candidates, doubt, nearest)

    def _candidate(self, number: int, reading: Reading, lag: float) -> Candidate:
        outline, splices = self.outline, self.splices(number, reading, self.stops)
        rows = [*outline.rows, len(outline.source.lines)] if reading.start == outline.size else outline.rows
        start = min([rows[reading.start], *(splice.start for splice in splices)])
        end = max([outline.rows[reading.end - 1] + 1 if reading.start < reading.end else start, *(splice.end for splice in splices)])
        return Candidate(splices, start, end, reading.why or self._evidence(reading, splices), lag)

    def _evidence(self, reading: Reading, splices: Sequence[Splice]) -> str:
        outline = self.outline
        holder = next((member for member in reversed(outline.members_at(reading.start)) if member.kind in ("function", "type", "section", "rule")), None)
        inside = f" in `{holder.label}`" if holder else ""
        if not splices:
            return f"already at {self._lines(range(reading.start, reading.end))}{inside}"
        gone = range(outline.position(splices[0].start), outline.position(splices[-1].end))
        if gone:
            return f"a change of {self._lines(gone)}{inside}"
        return f"new after line {outline.rows[gone.start - 1] + 1}{inside}" if gone.start else "new at the top"

    def _lines(self, span: range) -> str:
        first, last = self.outline.rows[span.start] + 1, self.outline.rows[span.stop - 1] + 1
        return f"line {first}" if first == last else f"lines {first} to {last}"
