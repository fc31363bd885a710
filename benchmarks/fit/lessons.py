"""What one case teaches: for each hunk, how its wrong readings differ from the right one."""

from collections import defaultdict
from math import inf

from benchmarks.fit.traced import slopes
from fapply.answer.read import read_edit
from fapply.errors import Refusal
from fapply.merge.lazy import searched
from fapply.merge.lazy.outline import Outline
from fapply.merge.plan import Options, Source

#: Added for each wrong stop, so that a route leaves the right one only where it must.
_DETOUR = 1000.0


def lessons(case):
    """For each hunk a list of (right, cost, slopes), or None if the search never reaches the true result."""
    try:
        edit, _ = read_edit(case["snippet"], case["path"], case["original"])
    except Refusal:
        return None
    _, search = searched(Source(case["original"], case["path"]), edit, Options())
    if not search.hunks or not case["expected"]:
        return None
    right = right_stops(search, Outline(Source(case["expected"], case["path"])))
    return right and list(_contrasts(search.layers, right))


def right_stops(search, true):
    """The stops of all routes that give the true result."""
    numbers = range(len(search.hunks))
    for order in (numbers, sorted(numbers, key=lambda number: search.route[number].start)):
        #: How far the old and the true file are used up, the shift of the next line, and the stops on the way there.
        states = {(0, 0, 0): set()}
        for number in order:
            following = defaultdict(set)
            lines = [line for line in search.hunks[number].lines if line.sign != "-"]
            for (old, new, shift), passed in states.items():
                for stop in search.layers[number]:
                    at = new + stop.start - old
                    shown = [(line.key, line.indent + stop.fit.offset) for line in lines]
                    wanted = list(zip(true.keys[at : at + len(lines)], true.indents[at:], strict=False))
                    if shown == wanted and _stays(search.outline, old, stop.start, true, new, shift):
                        following[stop.fit.end, at + len(lines), stop.fit.shift] |= passed | {stop}
            states = following
        size = search.outline.size
        whole = [
            passed
            for (old, new, shift), passed in states.items()
            if size - old == true.size - new and _stays(search.outline, old, size, true, new, shift)
        ]
        if whole:
            return set().union(*whole)
    return None


def _stays(outline, start, end, true, at, shift):
    if end <= start:
        return end == start
    return (
        outline.keys[start:end] == true.keys[at : at + end - start]
        and outline.indents[start] + shift == true.indents[at]
    )


def _contrasts(layers, right):
    """A route is its cost with detours, and the costs that it is made of."""

    def step(route, cost, stop):
        return route[0] + float(cost) + _DETOUR * (stop not in right), (*route[1], cost)

    ahead = {stop: step((0.0, ()), stop.ahead, stop) for stop in layers[0]}
    behind = {stop: (float(stop.behind), (stop.behind,)) for stop in layers[-1]}
    for layer in layers[:-1]:
        for stop in layer:
            for following, cost in stop.links if stop in ahead else ():
                route = step(ahead[stop], cost, following)
                if route[0] < ahead.get(following, (inf,))[0]:
                    ahead[following] = route
    for layer in reversed(layers[:-1]):
        for stop in layer:
            routes = (step(behind[following], cost, following) for following, cost in stop.links if following in behind)
            behind[stop] = min(routes, key=lambda route: route[0])
    known = {}
    for layer in layers:
        rows = {}
        for stop in sorted(
            (stop for stop in layer if stop in ahead), key=lambda stop: ahead[stop][0] + behind[stop][0]
        ):
            key = stop in right or (stop.start, stop.fit.end, stop.fit.offset, stop.fit.shift)
            if key not in rows and len(rows) < 16:
                costs = ahead[stop][1] + behind[stop][1]
                total = defaultdict(float)
                for cost in costs:
                    if id(cost) not in known:
                        known[id(cost)] = slopes(cost)
                    for index, slope in known[id(cost)].items():
                        total[index] += slope
                rows[key] = (stop in right, sum(map(float, costs)), total)
        if True in rows and len(rows) > 1:
            yield list(rows.values())
