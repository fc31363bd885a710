"""Search for each hunk, let the sure ones settle the others, and say what became of each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from fapply.answer.edit import Edit, Hunk
from fapply.merge.diff import disambiguate, elision, jumps
from fapply.merge.diff.chain import fused
from fapply.merge.diff.everywhere import everywhere
from fapply.merge.diff.index import CROWD, Index
from fapply.merge.diff.nearest import no_match
from fapply.merge.diff.numbered import as_numbered
from fapply.merge.diff.search import Search, outcome_at, search
from fapply.merge.diff.splices import Outcome, outcome
from fapply.merge.diff.unanchored import place_unanchored, whole_file
from fapply.merge.plan import Candidate, Doubt, Options, Placement, Source, Splice
from fapply.text.folding import folded
from fapply.text.linediff import differences

#: A refusal lists no more rival places than this.
MOST_RIVALS = 9
#: Applying hunks one after another takes a pass over the file for each, so it is not tried with more than this.
MOST_IN_TURN = 50


def place_hunks(source: Source, edit: Edit, options: Options) -> list[Placement]:
    """One placement for each of the edit's hunks, all against the source as it is."""
    return place_indexed(Index(source), edit, options)


def place_indexed(index: Index, edit: Edit, options: Options) -> list[Placement]:
    placements = _side_by_side(index, edit, options)
    is_sequence = 1 < len(edit.hunks) <= MOST_IN_TURN and all(hunk.format == "search-replace" for hunk in edit.hunks)
    # Two hunks with the same old lines are two versions of one change, and not two steps.
    is_sequence = is_sequence and len({tuple(hunk.old) for hunk in edit.hunks}) == len(set(edit.hunks))
    if is_sequence and not options.lines and not options.picks and _build_on_each_other(placements):
        return _in_turn(index, edit, options) or placements
    return placements


def _build_on_each_other(placements: Sequence[Placement]) -> bool:
    """Whether a later hunk fits nowhere, or two change one line."""
    if any(placement.doubt for placement in placements):
        return not placements[0].doubt and all(not one.doubt or one.doubt.reason == "no-match" for one in placements)
    splices = sorted(splice for placement in placements for splice in placement.candidates[0].splices)
    return any(one.end > other.start for one, other in pairwise(splices))


def _in_turn(index: Index, edit: Edit, options: Options) -> list[Placement] | None:
    """Apply each hunk to what those before it left, as an edit tool does: two may change parts of one line."""
    current, assumption = index, ""
    for hunk in edit.hunks:
        [placed] = _side_by_side(current, edit._replace(hunks=(hunk,)), options)
        if placed.doubt:
            return None
        # A hunk that an earlier one has made idle, and that is no repetition, would be dropped in silence.
        if not placed.candidates[0].splices and edit.hunks.count(hunk) == 1:
            return None
        assumption = assumption or placed.assumption
        current = Index(Source(current.source.render(placed.candidates[0].splices), index.source.path))
    splices = tuple(
        Splice(start, end, tuple(current.lines[new_start:new_end]))
        for start, end, new_start, new_end in differences(index.lines, current.lines)
    )
    start, end = (splices[0].start, splices[-1].end) if splices else (0, 0)
    written = tuple(line for hunk in edit.hunks for line in _written(hunk))
    leader = Placement(written, "diff", (Candidate(splices, start, end, "each hunk in turn"),), assumption=assumption)
    return [leader, *(_follower(leader, 0) for _ in edit.hunks[1:])]


def _side_by_side(index: Index, edit: Edit, options: Options) -> list[Placement]:
    within = range(options.lines[0] - 1, options.lines[1]) if options.lines else None
    hunks = _with_locators(edit.hunks)
    if edit.action == "update" and not within and (numbered := _by_numbers(index, hunks)):
        return numbered
    searches = [search(index, hunk, within) for hunk in hunks]
    absorbed = _fuse_chains(index, searches, within)
    own = [found for number, found in enumerate(searches) if number not in absorbed]
    disambiguate.settle(index, own, (options.instruction, edit.prose))
    trust_numbers = not any(disambiguate.number_errors(searches).values())
    placements: list[Placement] = []
    seen: dict[tuple[Splice, ...], int] = {}
    for number, found in enumerate(searches):
        hunk = found.hunk
        if number in absorbed:
            placement = _follower(placements[absorbed[number]], absorbed[number])
        elif hunk.replaces_file or (edit.action == "create" and not number):
            placement = _placement(hunk, whole_file(index, hunk))
        elif not any(map(folded, hunk.old)):
            placement = _placement(hunk, place_unanchored(index, hunk, trust_numbers, number == len(hunks) - 1, within))
        elif hunk.every and (changes := everywhere(index, found, within)):
            placement = _placement(hunk, changes)
        elif not found.places and elision.skips(hunk):
            placement = _in_pieces(index, hunk, within)
        elif not found.places and (marked := jumps.with_markers(index, hunk)):
            placement = _in_pieces(index, marked, within)._replace(hunk=_written(hunk))
        else:
            placement = _decided(index, found)
        if not placement.doubt and (splices := placement.candidates[0].splices):
            first = seen.setdefault(splices, number)
            placement = placement if first == number else _follower(placement, first)
        placements.append(placement)
    return placements


def _by_numbers(index: Index, hunks: Sequence[Hunk]) -> list[Placement] | None:
    matches = as_numbered(index, hunks)
    if not matches or len(set(hunks)) < len(hunks) or any(elision.keeps(index, hunk) for hunk in hunks):
        return None
    return [_placement(hunk, outcome(index, hunk, match)) for hunk, match in zip(hunks, matches, strict=True)]


def _with_locators(hunks: Sequence[Hunk]) -> list[Hunk]:
    """A hunk of context alone says where the next one belongs, as a scope does."""
    result = list(hunks[:1])
    for before, hunk in pairwise(hunks):
        if before.old == before.new and not hunk.scopes and hunk.line is None and before.format == "patch":
            hunk = replace(hunk, scopes=before.scopes + as_scopes(before))
        result.append(hunk)
    return result


def as_scopes(hunk: Hunk) -> tuple[str, ...]:
    return tuple(text for text in hunk.old if folded(text))[-3:]


def _fuse_chains(index: Index, searches: list[Search], within: range | None) -> dict[int, int]:
    """Fold each hunk that edits an earlier one's new lines into that one, and return which went into which."""
    absorbed: dict[int, int] = {}
    for number, found in enumerate(searches):
        if found.hunk.every or any(not place.match.done and not place.match.slips for place in found.places):
            continue
        for earlier in reversed(range(max(number - CROWD, 0), number)):
            both = (
                None
                if earlier in absorbed or searches[earlier].hunk.every
                else fused(searches[earlier].hunk, found.hunk)
            )
            if both and ((joint := search(index, both, within)).places or not (both.old or index.rows)):
                searches[earlier], searches[number], absorbed[number] = joint, Search(found.hunk), earlier
                break
    return absorbed


def _written(hunk: Hunk) -> tuple[str, ...]:
    return tuple(sign + text for sign, text in hunk.lines)


def _placement(hunk: Hunk, found: Outcome) -> Placement:
    return Placement(_written(hunk), "diff", found.candidates, found.doubt, assumption=found.assumption)


def _follower(leader: Placement, number: int) -> Placement:
    """A hunk whose work another one does."""
    start, end = (leader.candidates[0].start, leader.candidates[0].end) if leader.candidates else (0, 0)
    return Placement((), "diff", (Candidate((), start, end, f"part of hunk {number + 1}"),))


def _decided(index: Index, found: Search) -> Placement:
    if not found.rivals:
        doubt, nearest = no_match(index, found.hunk)
        return Placement(_written(found.hunk), "diff", (), doubt, nearest)
    if found.doubt and found.doubt.reason == "no-match":
        nearest = tuple((place.match.start, place.match.end) for place in found.rivals[:MOST_RIVALS])
        return Placement(_written(found.hunk), "diff", (), found.doubt, nearest)
    best = found.rivals[0]
    if len(found.rivals) == 1:
        candidates, unclear, assumption = outcome_at(index, best)
        if found.chosen_by:
            candidates = tuple(
                one._replace(evidence=f"{one.evidence}; chosen by {found.chosen_by}") for one in candidates
            )
        return _placement(best.hunk, Outcome(candidates, found.doubt or unclear, found.assumption or assumption))
    shown = found.rivals[:MOST_RIVALS]
    candidates = tuple(
        candidate._replace(cost=max(place.match.cost - best.match.cost, 0.0))
        for place in shown
        for candidate in outcome_at(index, place).candidates[:1]
    )
    done = [place for place in shown if place.match.done]
    if done and len(shown) == 2:
        there, here = (place.match.start + 1 for place in sorted(shown, key=lambda place: not place.match.done))
        message = f"It fits at line {here}, but it may be already there at line {there}."
    else:
        count = f"more than {CROWD}" if found.crowded else len(found.rivals)
        lines = ", ".join(str(place.match.start + 1) for place in shown) + ", ..." * (len(shown) < len(found.rivals))
        message = f"It fits {count} places, at lines {lines}."
    doubt = Doubt("ambiguous", message, "Add unchanged lines around it until it fits only one.")
    return _placement(best.hunk, Outcome(candidates, doubt))


def _in_pieces(index: Index, hunk: Hunk, within: range | None) -> Placement:
    """Place the stretches between a hunk's markers, each within or after the one before."""
    scopes = hunk.scopes
    parts: list[Candidate] = []
    assumption = ""
    for piece in elision.pieces(hunk, elision.skips(hunk)):
        if not any(map(folded, piece.old)):
            doubt = Doubt("no-anchor", "It adds lines between two markers.", "Show the line before or after them.")
            return Placement(_written(hunk), "diff", (), doubt)
        found = search(index, replace(piece, scopes=scopes, line=None, new_line=None), within)
        scopes += as_scopes(piece)[:1]
        if parts:
            found.rivals = [place for place in found.rivals if place.match.start >= parts[-1].end] or found.rivals
        if piece.old == piece.new and len(found.places) > 1:
            continue
        disambiguate.by_definitions(index, [found], ())
        placed = _decided(index, found)
        assumption = assumption or placed.assumption
        if placed.doubt:
            return Placement(
                _written(hunk),
                "diff",
                (),
                placed.doubt,
                placed.nearest or tuple((one.start, one.end) for one in placed.candidates),
            )
        parts.append(placed.candidates[0])
    if not parts or any(one.end > other.start for one, other in pairwise(parts)):
        doubt = Doubt(
            "no-match",
            "The lines around its markers are not in the file in that order.",
            "Write one hunk for each change.",
        )
        return Placement(_written(hunk), "diff", (), doubt, tuple((one.start, one.end) for one in parts))
    start, end = parts[0].start, parts[-1].end
    if elision.removes_unseen(hunk):
        doubt = Doubt(
            "no-match", "It removes lines that it shows only as a marker.", "Write out every line to be removed."
        )
        return Placement(_written(hunk), "diff", (), doubt, ((start, end),))
    splices = tuple(splice for part in parts for splice in part.splices)
    evidence = "the old lines around its markers" if splices else "already there"
    return Placement(_written(hunk), "diff", (Candidate(splices, start, end, evidence),), assumption=assumption)
