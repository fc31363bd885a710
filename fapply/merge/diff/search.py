"""One hunk's places, narrowed by what the hunk and the user say about it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from fapply.answer.edit import Hunk
from fapply.merge.diff import elision, fragment
from fapply.merge.diff.index import CROWD, Index
from fapply.merge.diff.match import INDENTATION, SAMPLE, SLIP, Match
from fapply.merge.diff.numbered import stated_match
from fapply.merge.diff.places import Places, find_places
from fapply.merge.diff.scopes import block_of, scope_lines
from fapply.merge.diff.splices import Outcome, excerpt, outcome
from fapply.merge.plan import Doubt
from fapply.text.folding import folded

#: A place must trail the best by a shift in indentation, or more, to be out of the running.
MARGIN = INDENTATION["regular"]


@dataclass(frozen=True)
class Place:
    #: The hunk as it reads here.
    hunk: Hunk
    match: Match
    #: The file has both the old and the new lines here.
    shadows: bool = False

    @property
    def changed(self) -> range:
        """The lines from the hunk's first change to its last. An insertion has the line that it follows."""
        signs = [number for number, (sign, _) in enumerate(self.hunk.lines) if sign != " "]
        at = self.match.at
        lines = [line for number in signs if (line := at[number]) is not None]
        if signs and not lines:
            lines = [line for line in at[: signs[0]] if line is not None][-1:]
        return range(lines[0], lines[-1] + 1) if lines else range(self.match.start, self.match.start + 1)


@dataclass
class Search:
    hunk: Hunk
    #: Every place that the hunk's own words allow, and those of them that are still in the running.
    places: list[Place] = field(default_factory=list)
    rivals: list[Place] = field(default_factory=list)
    crowded: bool = False
    doubt: Doubt | None = None
    #: What chose among several places.
    chosen_by: str = ""
    #: What the choice rests on, if that is less than proof.
    assumption: str = ""

    @property
    def sure(self) -> Place | None:
        return self.rivals[0] if len(self.rivals) == 1 and not self.doubt else None

    def choose(self, place: Place, reason: str, assumed: bool = False) -> None:
        if assumed:
            count = max(len(self.rivals), 2)
            line = place.match.start + 1
            self.assumption = f"It fits {'many' if self.crowded else count} places; line {line} was chosen by {reason}."
        self.rivals, self.chosen_by = [place], reason


def search(index: Index, hunk: Hunk, within: range | None) -> Search:
    scopes = scope_lines(index, hunk.scopes)
    hints = [*([hunk.line] if hunk.line else []), *([within.start] if within else []), *scopes[:SAMPLE]]
    hints += [len(index.lines)] if hunk.at_end else []
    result = _everywhere_it_fits(index, hunk, hints)
    places = result.places
    if within and places:
        inside = _narrow(result, lambda place: _meet(place.changed, within), "the given lines")
        if not inside and not _narrow(
            result, lambda place: _meet(range(place.match.start, place.match.end), within), "the given lines"
        ):
            message = f"It fits at line {places[0].match.start + 1}, outside lines {within.start + 1}:{within.stop}."
            result.doubt = Doubt("no-match", message, "Give a wider range of lines, or none.")
    if hunk.at_end:
        _narrow(result, lambda place: place.match.end > index.rows[-1], "the end of the file")
    if scopes and places:
        _narrow_to_scope(index, result, scopes)
    result.rivals = rivals(index, result)
    return result


def _everywhere_it_fits(index: Index, hunk: Hunk, hints: Sequence[int]) -> Search:
    """As exact text if the hunk is literal, then as whole lines, then as a part of a line."""
    if hunk.literal and (places := _exact(index, hunk, whole_words=True)):
        return Search(hunk, places, crowded=len(places) > CROWD)
    read = elision.expanded(index, hunk)
    found = find_places(index, read, hints)
    places = _listed(read, found)
    if fragment.may_be_fragment(hunk) and (parts := _fragments(index, hunk, places)):
        is_guess = hunk.format != "search-replace" and not parts[0].match.done
        assumption = "Its removed line is only a part of a line in the file, and the rest of that line was kept."
        return Search(hunk, parts, crowded=len(parts) > CROWD, assumption=assumption * is_guess)
    if hunk.literal and not places and (places := _exact(index, hunk, whole_words=False)):
        assumption = "Its old text starts or ends inside a word."
        return Search(hunk, places, crowded=len(places) > CROWD, assumption=assumption)
    return Search(hunk, places, crowded=found.crowded)


def _exact(index: Index, hunk: Hunk, whole_words: bool) -> list[Place]:
    hunks = fragment.exactly(index, hunk, fragment.occurrences(index, hunk, whole_words))
    return [Place(wide, stated_match(index, wide, done=False)) for wide in hunks]


def _listed(hunk: Hunk, found: Places) -> list[Place]:
    return [Place(hunk, match, match in found.shadowing) for match in found.matches]


def _fragments(index: Index, hunk: Hunk, whole: Sequence[Place]) -> list[Place]:
    if any(not place.match.slips for place in whole):
        # The new lines are there as whole lines, which a piece of some other line does not outweigh.
        return []
    places = []
    for wide in fragment.widened(index, hunk):
        start = (wide.line or 1) - 1
        places += [place for place in _listed(wide, find_places(index, wide, [start])) if place.match.start == start]
    return places


def _meet(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop


def _narrow(result: Search, keep: Callable[[Place], bool], reason: str) -> bool:
    kept = list(filter(keep, result.places))
    if kept and len(kept) < len(result.places):
        result.places, result.chosen_by = kept, reason
        result.crowded = result.crowded and len(kept) >= SAMPLE
    return bool(kept)


def _narrow_to_scope(index: Index, result: Search, scopes: Sequence[int]) -> None:
    """Within the scope's block if it fits there, and otherwise after it: git's heading is only the last one above."""
    is_binding = result.hunk.format == "patch" or result.hunk.line is None
    if not is_binding and (len(result.places) == 1 or result.hunk.counted):
        return
    best = min(place.match.cost for place in result.places)
    blocks = [block_of(index, line) for line in scopes] if len(result.places) > 1 else []

    def is_inside(place: Place) -> bool:
        inside = any(place.changed.start in block for block in blocks)
        return inside and (is_binding or place.match.cost < best + MARGIN)

    if not _narrow(result, is_inside, "its @@ line"):
        follows = _narrow(result, lambda place: place.match.end > scopes[0], "its @@ line")
        if not follows and result.hunk.format == "patch" and any(not place.match.done for place in result.places):
            scope = excerpt(index.lines[scopes[0]])
            message = f"It fits only above `{scope}` (line {scopes[0] + 1}), which its @@ line says it follows."
            result.doubt = Doubt("ambiguous", message, "Correct the @@ line, or leave it out.")


def rivals(index: Index, result: Search, shifted: bool = False) -> list[Place]:
    """The places that the hunk's lines cannot tell apart. In a `shifted` edit, exact indentation is mere chance."""

    def cost(place: Place) -> float:
        return place.match.cost + INDENTATION["regular"] * (shifted and place.match.fit.kind == "exact")

    places = sorted(result.places, key=lambda place: (cost(place), place.match.start))
    todo = [place for place in places if not place.match.done]
    if not todo:
        return places[:1]
    has_context = any(sign == " " and folded(text) for sign, text in result.hunk.lines)
    done = [place for place in places if place.match.done]
    if (
        done
        and has_context
        and done[0].match.slips < todo[0].match.slips
        and not todo[0].match.outweighs(done[0].match)
    ):
        return done[:1]
    # New lines that merely exist elsewhere are no rival, unless they fit better or hold the old lines too.
    best = todo[0]
    if done and not best.match.words and best.match.cost >= MARGIN and done[0].match.outweighs(best.match):
        return [best, done[0]]
    done = [
        place
        for place in done
        if place.shadows or (cost(place) + MARGIN <= cost(best) and not best.match.outweighs(place.match))
    ]
    kept = [best]
    for place in [*todo[1:], *done]:
        margin = SLIP + MARGIN if best.match.slips and not place.match.overlaps(best.match) else MARGIN
        is_close = cost(place) < cost(best) + margin and (cost(best) > 0 or cost(place) == 0)
        if (is_close or result.crowded) and not _same_result(index, best, place):
            kept.append(place)
    if len(kept) > 1 and kept[1].match.done and kept[1].shadows and cost(kept[1]) + MARGIN <= cost(best):
        return kept[1:2]
    return kept


def outcome_at(index: Index, place: Place) -> Outcome:
    markers = [] if place.match.done else elision.keeps(index, place.hunk)
    if markers:
        return elision.merge_lazily(index, place.hunk, place.match, markers)
    return outcome(index, place.hunk, place.match)


def _same_result(index: Index, one: Place, other: Place) -> bool:
    """Removing either of two equal lines in a row is one edit, and a hunk that changes nothing fits anywhere."""
    if one.hunk.old == one.hunk.new:
        return True
    if one.match.end < other.match.start or other.match.end < one.match.start:
        return False
    start, end = min(one.match.start, other.match.start), max(one.match.end, other.match.end)
    results = []
    for place in (one, other):
        found = outcome(index, place.hunk, place.match)
        lines = index.lines[start:end]
        for splice in reversed(found.candidates[0].splices):
            lines[splice.start - start : splice.end - start] = splice.lines
        results.append(lines)
    return results[0] == results[1]
