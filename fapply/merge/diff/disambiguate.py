"""Choose among the places of a hunk that fits several: by its line number, by the other hunks and by the prose."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from fapply.merge.diff.index import Index
from fapply.merge.diff.search import Place, Search, rivals
from fapply.text.indentation import indent_of

#: A line number chooses a place when the next is more than this many times as far off as the number may be.
CLEARLY_NEARER = 3
#: How far off a number is taken to be in a header whose counts are wrong as well.
MADE_UP = 15
#: So many sure hunks in the file's order show that the answer keeps to it.
ORDERLY = 2
#: With more hunks than this still to settle, the edit is refused anyway, and the rest are not looked at.
MOST_UNSETTLED = 50


def settle(index: Index, searches: Sequence[Search], prose: Sequence[str]) -> None:
    """Narrow each search's rivals, from the strongest evidence to the weakest. `prose` is what speaks of them all."""
    if any(found.sure and found.sure.match.fit.kind == "regular" for found in searches):
        for found in searches:
            if not all(indent_of(text) for _, text in found.hunk.lines if text.strip()):
                found.rivals = rivals(index, found, shifted=True)
    _by_state(searches)
    errors = list(number_errors(searches).values())
    drift = errors[0] if len(errors) > 1 and len(set(errors)) == 1 else 0
    slack = max((abs(error - drift) for error in errors), default=0)
    for found in searches:
        if len(found.places) > 1 and found.hunk.line is not None:
            _by_number(found, drift, slack)
    _by_repetition(index, searches)
    _by_elimination(searches)
    _by_order(searches)
    by_definitions(index, searches, prose)


def by_definitions(index: Index, searches: Sequence[Search], prose: Sequence[str]) -> None:
    unsettled = [found for found in searches if _is_open(found)][:MOST_UNSETTLED]
    if not unsettled:
        return
    from fapply.merge.diff import definitions

    for found in unsettled:
        own = found.hunk.prose
        definitions.by_prose(index, found, [definitions.last_sentence(own), own, *prose])
    for found in filter(_is_open, unsettled):
        definitions.by_other_hunks(index, found, searches)


def _is_open(found: Search) -> bool:
    return len(found.rivals) > 1 and not found.crowded and not found.doubt and not found.hunk.every


def _by_state(searches: Sequence[Search]) -> None:
    """An answer is seldom half applied. Where one hunk reads both ways, the others say which way is likely."""
    changing = [found for found in searches if found.places and found.hunk.old != found.hunk.new]
    states = [{place.match.done for place in found.places} for found in changing]
    known = {state for both in states if len(both) == 1 for state in both}
    for found in changing:
        if len(known) == 1 and found.sure and found.sure.match.done not in known:
            found.rivals += [place for place in found.places if place.match.done in known][:1]


def number_errors(searches: Sequence[Search]) -> dict[int, int]:
    """How far from its stated line each hunk is that has only one place."""
    return {
        number: _error(found.sure)
        for number, found in enumerate(searches)
        if found.sure and found.hunk.line is not None and len(found.places) == 1
    }


def _error(place: Place, stated: int | None = None) -> int:
    hunk = place.hunk
    stated = stated or (hunk.new_line if place.match.done else hunk.line) or 0
    return place.match.start + 1 - stated


def _by_number(found: Search, drift: int, slack: int) -> None:
    """The other hunks' numbers are all off by `drift`, give or take `slack`."""

    def distance(place: Place) -> int:
        return abs(_error(place, found.hunk.new_line if place.match.done else found.hunk.line) - drift)

    hits = [place for place in found.places if not distance(place) and not place.match.slips]
    is_reliable = found.hunk.counted or found.hunk.format != "unified"
    if len(hits) == 1 and not slack and (hits[0] in found.rivals or is_reliable or hits[0].match.done):
        if found.rivals != hits:
            found.choose(hits[0], "its line number")
        return
    # The new lines where the number points mean that the hunk was applied, and that another place is not its own.
    ranked = sorted(
        {id(place): place for place in found.places if place in found.rivals or place.match.done}.values(), key=distance
    )
    if len(ranked) > 1:
        slack = max(slack, distance(ranked[0]), 0 if is_reliable else MADE_UP)
        is_nearest = distance(ranked[1]) > CLEARLY_NEARER * slack
        fits = ranked[0] in found.rivals or ranked[0].match.cost <= found.rivals[0].match.cost
        if is_nearest and fits and found.rivals != ranked[:1]:
            found.choose(ranked[0], "its line number, which is nearest", assumed=not ranked[0].match.done)


def _by_repetition(index: Index, searches: Sequence[Search]) -> None:
    """The same old lines, given once for each of their places, mean each in turn, unless the prose differs."""
    groups = defaultdict(list)
    for found in searches:
        if len(found.rivals) > 1 and not found.crowded:
            groups[tuple(found.hunk.old)].append(found)
    for group in groups.values():
        spans = [sorted(place.match.start for place in found.rivals) for found in group]
        if any(starts != spans[0] for starts in spans) or len(group) != len(spans[0]):
            continue
        named = [replace(found) for found in group]
        if len({found.hunk.prose for found in group}) == len(group):
            for found in named:
                by_definitions(index, [found], ())
        for turn, (found, trial) in enumerate(zip(group, named, strict=True)):
            if all(one.sure for one in named):
                found.rivals, found.chosen_by, found.assumption = trial.rivals, trial.chosen_by, trial.assumption
            else:
                place = sorted(found.rivals, key=lambda place: place.match.start)[turn]
                found.choose(place, "its turn", assumed=found.hunk.format != "patch")


def _by_elimination(searches: Sequence[Search]) -> None:
    """Lines that an earlier hunk removes are no longer there to match."""
    removed: set[int | None] = set()
    for found in searches:
        if len(found.rivals) > 1 and not found.crowded:
            free = [place for place in found.rivals if removed.isdisjoint(place.match.at)]
            if len(free) == 1:
                found.choose(free[0], "the earlier hunks")
        if (place := found.sure) and not place.match.done:
            pairs = zip(place.hunk.lines, place.match.at, strict=True)
            removed.update(line for (sign, _), line in pairs if sign == "-" and line is not None)


def _by_order(searches: Sequence[Search]) -> None:
    """Hunks may come in any order, so order counts only in a patch, whose format promises it, or once it shows."""
    sure = [(number, found.sure) for number, found in enumerate(searches) if found.sure and not _is_vague(found)]
    if any(one.match.start > other.match.start for (_, one), (_, other) in pairwise(sure)):
        return
    numbers = [number for number, _ in sure]
    lows = list(accumulate((place.changed.stop for _, place in sure), max, initial=0))
    highs = list(accumulate((place.changed.start for _, place in reversed(sure)), min))[::-1]
    for number, found in enumerate(searches):
        if len(found.rivals) < 2 or found.crowded:
            continue
        after_locator = number and searches[number - 1].hunk.old == searches[number - 1].hunk.new
        if len(sure) < ORDERLY and found.hunk.format != "patch" and not after_locator:
            continue
        earlier = bisect_left(numbers, number)
        low, high = lows[earlier], highs[earlier] if earlier < len(sure) else None
        left = [
            place
            for place in found.rivals
            if low <= place.changed.stop and (high is None or place.changed.start <= high)
        ]
        if len(left) == 1:
            found.choose(left[0], "the order of the hunks", assumed=found.hunk.format != "patch" and not after_locator)


def _is_vague(found: Search) -> bool:
    """A hunk that changes nothing is sure of that wherever it fits, which says nothing of where it is."""
    place = found.rivals[0]
    return (place.match.done or found.hunk.old == found.hunk.new) and len(found.places) > 1 and not found.chosen_by
