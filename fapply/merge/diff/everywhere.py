"""A hunk that is meant for every place where its old text fits: a tool call's `replace_all`."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from fapply.merge.diff import fragment
from fapply.merge.diff.index import Index
from fapply.merge.diff.search import Search, outcome_at
from fapply.merge.diff.splices import Outcome, trimmed
from fapply.merge.plan import Candidate, Doubt, Splice


def everywhere(index: Index, found: Search, within: range | None) -> Outcome | None:
    """The change at all of its places. None if it has none that is still to do."""
    places = [place for place in found.places if not place.match.done and not place.match.slips]
    as_lines = [place for place in places if place.hunk.old == found.hunk.old]
    # New lines that take the place of indented ones need indenting, which text cannot have.
    is_shifted = len(found.hunk.new) > 1 and any(place.match.fit.kind != "exact" for place in as_lines)
    exact = fragment.occurrences(index, replace(found.hunk, literal=True))
    if not exact.starts and places and not as_lines:
        exact = fragment.occurrences(index, replace(found.hunk, literal=False))
        exact = exact if exact.starts else fragment.occurrences(index, found.hunk, whole_words=False)
    if exact.starts and not is_shifted:
        splices = [one for one in fragment.replaced(index, exact) if not within or one.start in within]
        left = f"Only whole words were replaced, and not the {exact.inside_words} inside longer ones."
        return _at_all(index, splices, left if exact.inside_words else found.assumption)
    places.sort(key=lambda place: place.match.start)
    if found.crowded or any(one.match.overlaps(other.match) for one, other in pairwise(places)):
        message = "It is not the file's text exactly, and its places overlap or are too many."
        return Outcome((), Doubt("ambiguous", message, "Copy the old text from the file as it is now."))
    outcomes = [outcome_at(index, place) for place in places]
    if doubt := next((one.doubt for one in outcomes if one.doubt), None):
        return Outcome((), doubt)
    return _at_all(index, [splice for one in outcomes for splice in one.candidates[0].splices], "")


def _at_all(index: Index, splices: list[Splice], assumption: str) -> Outcome | None:
    if not splices:
        return None
    changes = tuple(change for splice in splices for change in trimmed(index.lines, splice))
    candidate = Candidate(changes, splices[0].start, splices[-1].end, "every place that has it")
    return Outcome((candidate,), assumption=assumption)
