"""Each hunk's placement: its candidates, whether it is certain, assumed or in doubt, and the words that say why."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from fapply.merge.lazy import costs
from fapply.merge.lazy.assumptions import Assumptions
from fapply.merge.lazy.doubts import Doubts
from fapply.merge.lazy.leftovers import Passed
from fapply.merge.lazy.outline import DEFINITIONS, Outline
from fapply.merge.lazy.pairs import likeness, lists_another
from fapply.merge.lazy.phrases import MORE_CONTEXT, line_numbers
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.verdict import Verdict
from fapply.merge.lazy.write import removal
from fapply.merge.plan import Candidate, Doubt, Placement, Splice
from fapply.text.structure import Member
from fapply.text.words import says

_MOST_CANDIDATES = 5
#: A hunk of up to so many lines, all of which the file has, asks for nothing and needs no place.
_MERE_CONTEXT = 2
#: For so many lines of a hunk with no place, the most similar line of the file is reported.
_MOST_NEAREST = 3


class Placer:
    """Builds the placement of hunk `number`. `passed` is the unmarked gap above it, if there is one."""

    def __init__(self, verdict: Verdict, number: int, passed: Passed | None) -> None:
        self.verdict, self.number, self.passed = verdict, number, passed
        self.hunk, self.outline = verdict.router.hunks[number], verdict.outline
        self.rivals = verdict.rivals[number]
        #: The rivals that have a place and are worth offering, each with how far it trails.
        self.offered = [(lag, rival) for lag, rival in self.rivals if rival and lag < costs.REMOTE]

    def placement(self) -> Placement:
        stops, shown = self.verdict.stops, self.hunk.shown
        reading, others = stops[self.number], [rival for _, rival in self.offered]
        if reading is None:
            return self._unplaced([*others, *self.verdict.guesses[self.number]])
        if reading.cost > 0 and len(stops) > 1 and all(not stop or stop.cost >= 0 for stop in stops):
            return self._unplaced([reading, *others])  # No hunk fits well, so they may be for another file.
        candidates = tuple(self._candidate(one, lag) for lag, one in [(0.0, reading), *self.offered][:_MOST_CANDIDATES])
        best = candidates[0]
        found = Doubts(self.verdict, self.number, reading, best.splices, self.passed).find()
        if doubt := found.doubt if found else self._tie(reading):
            other = self._removing(found.kept, reading, best) if found and found.kept else None
            if other and all(other.splices != candidate.splices for candidate in candidates):
                candidates = (best, other, *candidates[1:])[:_MOST_CANDIDATES]
            return Placement(shown, "ast", candidates, doubt)
        assumption = Assumptions(self.verdict, self.number, reading, best).first() if best.splices else ""
        return Placement(shown, "ast", candidates, assumption=assumption or self._gap_assumption())

    def _unplaced(self, guesses: Sequence[Reading]) -> Placement:
        hunk, rows = self.hunk, self.outline.rows
        if len(hunk.lines) <= _MERE_CONTEXT and all(line.known for line in hunk.lines):
            return Placement(hunk.shown, "ast", (Candidate((), 0, 0, "only context"),))
        candidates = tuple(self._candidate(guess, 0.0) for guess in guesses[:_MOST_CANDIDATES])
        resembling = self.verdict.scene.likeness.resembling
        near = (at for line in hunk.lines[:_MOST_NEAREST] for at, _ in resembling(line, [line])[:1])
        message = "The file has none of the lines around it, and nothing else says where it goes."
        nearest = tuple((rows[at], rows[at] + 1) for at in near)
        return Placement(hunk.shown, "ast", candidates, Doubt("no-anchor", message, MORE_CONTEXT), nearest)

    # A lead that is too small.

    def _tie(self, reading: Reading) -> Doubt | None:
        close = (rival for lag, rival in self.rivals if lag < self._margin(reading, rival))
        if reading.why or all(self._give_same_code(reading, rival) for rival in close):
            return None
        if self.offered:
            together = _touch(reading, self.offered[0][1])
            message = "It is unclear which old lines it replaces." if together else "It fits more than one place."
            return Doubt("ambiguous", message, MORE_CONTEXT)
        if reading.imbalance:
            return None  # `verify` has better words for a hunk whose only fault is an open bracket.
        return Doubt("no-anchor", "It resembles a place in the file, but too little to be sure.", MORE_CONTEXT)

    def _margin(self, reading: Reading, rival: Reading | None) -> float:
        """The lead that a reading needs. It is wider over another place, unless the words name this one."""
        if not rival:
            is_wide = reading.cost > 0
        elif _touch(reading, rival):
            is_wide = _keeps_look_alike(reading, rival, self.outline)
        else:
            own, other = (self.verdict.scene.names_around(self.hunk, one.core.start) for one in (reading, rival))
            is_wide = own <= other
        return costs.WIDE_MARGIN if is_wide else costs.MARGIN

    def _give_same_code(self, reading: Reading, rival: Reading | None) -> bool:
        """Whether two readings differ only in how much they replace of an old comment, or of what is said to go."""
        if not rival or rival.offset != reading.offset or not _touch(reading, rival):
            return False
        outline, between = self.outline, set(reading.span) ^ set(rival.span)
        groups = self.verdict.scene.told.doomed(outline)
        doomed = {at for group in groups if len(group) == 1 for at in outline.span(group[0])}
        if between & doomed:  # Then the words remove what the hunk does not.
            return all(at in doomed or outline.shape(at).bare for at in between)
        return all(outline.shape(at).job == "comment" for at in between)

    # What is taken for granted.

    def _gap_assumption(self) -> str:
        """A snippet with no markers shows only the members that change, so to pass over others assumes nothing."""
        if not self.passed:
            return ""
        lines, told = self.passed.lines, self.verdict.scene.told
        over_members = any(map(_has_own_place, self.outline.members_in(lines.start, lines.stop)))
        if over_members and not self.hunk.lazy and not told.takes_away:
            return ""
        numbers = line_numbers(lines, self.outline)
        return f"The snippet passes over {numbers} with no marker. That code is taken to stay."

    # The candidates.

    def _candidate(self, reading: Reading, lag: float) -> Candidate:
        outline, splices = self.outline, self.verdict.splices(self.number, reading, self.verdict.stops)
        first = outline.rows[reading.start] if reading.start < outline.size else len(outline.source.lines)
        start = min([first, *(splice.start for splice in splices)])
        last = outline.rows[reading.end - 1] + 1 if reading.span else start
        end = max([last, *(splice.end for splice in splices)])
        return Candidate(splices, start, end, reading.why or self._evidence(reading, splices), lag)

    def _removing(self, old: range, reading: Reading, best: Candidate) -> Candidate:
        """The best candidate, but these old lines go."""
        if old.start == reading.end or old.stop == reading.start:
            wider = replace(reading, start=min(old.start, reading.start), end=max(old.stop, reading.end), why="")
            return self._candidate(wider, 0.0)
        gone = removal(self.outline, old.start, old.stop)
        evidence = f"{best.evidence}, without {line_numbers(old, self.outline)}"
        splices = tuple(sorted((*best.splices, gone)))
        return Candidate(splices, min(best.start, gone.start), max(best.end, gone.end), evidence)

    def _evidence(self, reading: Reading, splices: Sequence[Splice]) -> str:
        outline = self.outline
        if not splices:
            return f"already at {line_numbers(reading.span, outline)}"
        gone = range(outline.position(splices[0].start), outline.position(splices[-1].end))
        holders = (member for member in reversed(outline.members_at(gone.start)) if member.kind in DEFINITIONS)
        inside = next((f" in `{one.label}`" for one in holders if one.head < splices[0].start), "")
        if gone:
            return f"a change of {line_numbers(gone, outline)}{inside}"
        return f"new after line {outline.rows[gone.start - 1] + 1}{inside}" if gone.start else "new at the top"


def _keeps_look_alike(reading: Reading, rival: Reading, outline: Outline) -> bool:
    """Whether the reading ends with an insertion, where the rival takes that for the new version of an old line."""
    side = -1 if rival.end > reading.end else 0
    outermost = reading.lines[side]
    inserts = outermost not in reading.anchors and not (reading.span and reading.span[side] in reading.resembled)
    is_import = outermost.member is not None and outermost.member.kind == "import"
    if len(rival.span) <= len(reading.span) or not rival.resembled or not inserts or is_import:
        return False
    old = outline.shape(rival.resembled[side])
    shown = max((likeness(line.shape, outermost.shape) for line in reading.anchors if line.known), default=0.0)
    follows_its_like = not outline.language.prose and shown > max(costs.SERIES, likeness(old, outermost.shape))
    marker = reading.hunk.before.text
    follows_its_like |= side == 0 and says(marker, "old") and not says(marker, "code")
    return not lists_another(old, outermost.shape) and not follows_its_like


def _touch(one: Reading, other: Reading) -> bool:
    return one.start <= other.end and other.start <= one.end


def _has_own_place(member: Member) -> bool:
    """An item of a list, and a call in a function, are steps that a snippet would show in their order."""
    in_function = member.parent is not None and member.parent.kind == "function"
    return member.kind != "item" and not (member.kind == "call" and in_function)
