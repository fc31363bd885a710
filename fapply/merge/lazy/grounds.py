"""Each hunk's placement: its candidates, whether it is certain, assumed or in doubt, and the words that say why."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fapply.merge.lazy import costs
from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.leftovers import Passed, old_version
from fapply.merge.lazy.outline import DEFINITIONS
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.told import told
from fapply.merge.lazy.verdict import Verdict
from fapply.merge.plan import Candidate, Doubt, Placement, Splice

_MORE_CONTEXT = "Show an unchanged line above and below the change."
_MOST_CANDIDATES = 5
#: A rival that trails by this much is not offered.
_REMOTE = costs.CERTAIN + 3
_BUT = r"(?i)\b(?:but|except|но|pero|aber)\b|但|ただし"


class Grounds:
    """Speaks of hunk `number` of a verdict."""

    def __init__(self, verdict: Verdict, number: int, passed: Passed | None) -> None:
        self.passed = passed
        self.verdict, self.number, self.outline = verdict, number, verdict.outline
        self.hunk = verdict.router.hunks[number]

    def placement(self) -> Placement:
        verdict, shown = self.verdict, self.hunk.shown
        reading, every_rival = verdict.stops[self.number], verdict.rivals[self.number]
        rivals = [(lag, rival) for lag, rival in every_rival if rival and lag < _REMOTE]
        if reading is None:
            return self._unplaced([*(rival for _, rival in rivals), *verdict.guesses[self.number]])
        if reading.cost > 0 and len(verdict.stops) > 1 and all(not stop or stop.cost >= 0 for stop in verdict.stops):
            return self._unplaced([reading, *(rival for _, rival in rivals)])  # It may be for another file.
        candidates = tuple(self._candidate(one, lag) for lag, one in [(0.0, reading), *rivals][:_MOST_CANDIDATES])
        if doubt := self._marker_doubt(reading) or self._gap_doubt() or self._second_thoughts(reading, candidates[0]):
            return Placement(shown, "ast", candidates, doubt)
        lead = every_rival[0][0] if every_rival else costs.CERTAIN
        # The check has better words for a hunk whose only fault is an open bracket.
        close = [rival for lag, rival in every_rival if lag < costs.MARGIN]
        if (
            close
            and not all(self._give_same_code(reading, rival) for rival in close)
            and not reading.why
            and (rivals or not reading.imbalance)
        ):
            return Placement(shown, "ast", candidates, self._tie(reading, rivals[0][1] if rivals else None))
        assumption = self._assumption(reading, candidates[0], lead) if candidates[0].splices else ""
        if self.passed and not assumption:
            assumption = (
                f"The snippet passes over {self._lines(self.passed.lines)} with no marker. They are taken to stay."
            )
        return Placement(shown, "ast", candidates, assumption=assumption)

    def _give_same_code(self, reading: Reading, rival: Reading | None) -> bool:
        """Whether two readings differ only in how much they replace of an old comment, or of what is said to go."""
        if not rival or rival.offset != reading.offset or rival.start > reading.end or reading.start > rival.end:
            return False
        outline, between = self.outline, set(reading.span) ^ set(rival.span)
        doomed = {
            at for group in self.verdict.scene.told.doomed(outline) if len(group) == 1 for at in outline.span(group[0])
        }
        if between & doomed:  # Then the words remove what the hunk does not.
            return all(at in doomed or outline.shape(at).bare for at in between)
        return all(outline.shape(at).job == "comment" for at in between)

    def _marker_doubt(self, reading: Reading) -> Doubt | None:
        """The marker below a hunk may ask for a change, or stand in a new block where the file has nothing for it."""
        marker, advice = self.hunk.after.text.strip(), "Write out the lines that it stands for."
        if marker and re.search(_BUT, marker) and told(marker).says("add", "remove", "replace", "rename"):
            return Doubt("unknown-marker", f"`{marker}` asks for a change that it does not show.", advice)
        last = reading.lines[-1]
        following = next(iter(self.verdict.stops[self.number + 1 : self.number + 2]), None)
        empty = following and following.start == reading.end and following.lines[0].opener is last
        if marker and empty and last not in reading.anchors and not last.known:
            return Doubt("no-match", f"`{marker}` stands in a new block, so the file has no lines for it.", advice)
        heading = next((line for line in reading.lines[-2:] if line.member and line.member.kind == "section"), None)
        if (
            marker
            and heading
            and not heading.namesakes
            and not reading.resembled
            and (heading is last or last.shape.bare)
            and self.outline.language.prose
        ):
            if any(member.head == self.outline.rows[reading.end] for member in self.outline.members_at(reading.end)):
                return Doubt(
                    "no-match", f"`{marker}` stands in a new section, so the file has no lines for it.", advice
                )
        return None

    def _gap_doubt(self) -> Doubt | None:
        if not self.passed or not (self.passed.suspect or self._may_be_meant(self.passed.lines)):
            return None
        message = f"It is unclear whether {self._lines(self.passed.lines)} should go: no marker stands there."
        return Doubt("ambiguous", message, "To keep that code, put a marker there. To remove it, say so.")

    def _may_be_meant(self, lines: range) -> bool:
        """Whether the words speak of a removal, and it may be of these few lines, which nothing needs."""
        verdict = self.verdict
        if self.hunk.lazy or len(lines) > 3 or not verdict.scene.told.says("remove", "replace"):
            return False
        return not verdict.scene.names.fates(lines.start, lines.stop, *verdict.changes(verdict.stops))[0]

    def _second_thoughts(self, reading: Reading, candidate: Candidate) -> Doubt | None:
        """Signs that the best reading is wrong, however far it leads."""
        if not candidate.splices:
            return None
        if gone := self._under_empty_marker(reading, candidate):
            message = f"It would remove {self._lines(gone)}, for which the marker beside it may stand."
            return Doubt("ambiguous", message, "Show the lines that stay, or say which ones go.")
        if gone := self._lost_to_sibling(reading, candidate) or self._lost_to_likeness(reading):
            message = f"It is unclear whether {self._subject()} replaces {self._lines(gone)}, or stands beside that."
            return Doubt("ambiguous", message, _MORE_CONTEXT)
        if line := self._context_written(reading, candidate):
            return Doubt("ambiguous", f"{_quoted(line)} looks like context, but would be written anew.", _MORE_CONTEXT)
        if stale := self._stale_import(reading):
            return Doubt(
                "ambiguous", f"The new import would stand apart from its old version at {stale}.", _MORE_CONTEXT
            )
        if old := old_version(self.verdict, self.number, reading):
            message = f"It is unclear whether {self._subject()} replaces the similar {self._lines(old)}."
            return Doubt("ambiguous", message, _MORE_CONTEXT)
        return None

    def _under_empty_marker(self, reading: Reading, candidate: Candidate) -> range | None:
        """The lines that a hunk removes with nothing like them in their place, while its marker stands for none."""
        stops, hunk = [None, *self.verdict.stops, None], self.hunk
        above, below = stops[self.number], stops[self.number + 2]
        empty_above = hunk.before.kind == "marker" and above and above.end == reading.start
        if not empty_above and not (hunk.after.kind == "marker" and below and below.start == reading.end):
            return None
        if any(line.whole and line.namesakes and line.member and line.member.kind == "function" for line in hunk.lines):
            return None
        gone = self._unexplained(reading, candidate)
        return gone if len(gone) > 2 else None

    def _lost_to_sibling(self, reading: Reading, candidate: Candidate) -> range | None:
        """The lines that a hunk removes, if it is tied to them only by a block that may as well be a new one."""
        worded = [line for line in reading.anchors if not line.shape.bare]
        only_sheltered = worded and worded[0] is reading.lines[0] and all(line.sheltered for line in worded)
        return self._unexplained(reading, candidate) or None if only_sheltered and worded[0].known else None

    def _lost_to_likeness(self, reading: Reading) -> range | None:
        """Old lines that go on slight evidence: many that are unlike the hunk, a header, or a branch at a marker."""
        outline, last = self.outline, reading.lines[-1]
        words = frozenset().union(*(line.shape.words for line in reading.lines))
        shapes = [outline.shape(at) for at in reading.span]
        unlike = [
            shape for shape in shapes if shape.job != "comment" and 5 * len(shape.words & words) < 3 * len(shape.words)
        ]
        first, above = reading.lines[0], reading.start - 1
        under_comment = (
            above >= 0 and outline.shape(above).job == "comment" and not outline.blanks_before(reading.start)
        )
        if reading.start in reading.resembled and under_comment and first.shape.job == "comment" != shapes[0].job:
            return reading.resembled  # The old lines have a comment of their own, which would stay.
        if reading.resembled and len(unlike) > 9:
            return reading.span
        if (
            reading.resembled
            and reading.cost > 0
            and last.member
            and last.member.kind == "function"
            and not last.namesakes
        ):
            return reading.span
        if self.hunk.after.kind == "marker" and last.shape.bare and last.opener in reading.anchors:
            end = outline.block_end(reading.anchors[last.opener])
            if (
                end + 1 < reading.end
                and outline.shape(end).opens
                and outline.shape(end).closes
                and not self.verdict.scene.told.says("replace")
            ):
                return range(end, reading.end)
        return None

    def _unexplained(self, reading: Reading, candidate: Candidate) -> range:
        """From the first to the last line that a hunk removes, if it lacks most of the words of one. Else empty."""
        outline = self.outline
        words = frozenset().union(*(line.shape.words for line in reading.lines))
        spans = (range(outline.position(splice.start), outline.position(splice.end)) for splice in candidate.splices)
        gone = [at for span in spans for at in span if not outline.shape(at).bare]
        unlike = [at for at in gone if 3 * len(outline.shape(at).words & words) < 2 * len(outline.shape(at).words)]
        return range(gone[0], gone[-1] + 1) if unlike else range(0)

    def _context_written(self, reading: Reading, candidate: Candidate) -> Line | None:
        """A line beside a marker that the file has elsewhere: a closer that starts the hunk, or a unique last line."""
        outline, first, last = self.outline, reading.lines[0], reading.lines[-1]
        old = [key.rstrip(",") for key in outline.keys[reading.start : reading.end]]
        if (
            self.hunk.before.kind == "marker"
            and first.shape.closes
            and first.known
            and first.key.rstrip(",") not in old
        ):
            return first if not reading.why else None
        unique = len(outline.places.get(first.key, ())) == 1 and first not in reading.anchors and not first.fresh
        if self.hunk.before.kind == "marker" and unique and self._unexplained(reading, candidate):
            return (
                first
                if first.indent + reading.offset == outline.indents[outline.places[first.key][0]]
                and reading.start != outline.places[first.key][0]
                else None
            )
        places = outline.places.get(last.key, ())
        if self.hunk.after.kind != "marker" or len(places) != 1 or len(last.shape.words) < 2 or last.copies is not None:
            return None
        stays = not any(places[0] in stop.span for stop in self.verdict.stops if stop)
        return (
            last if stays and not (last.fresh and last.fresh.moves) and not self.verdict.scene.told.only_adds else None
        )

    def _stale_import(self, reading: Reading) -> str:
        """The line of an import that the hunk shows with more or fewer names, if that line would stay."""
        imports, outline = self.verdict.scene.imports, self.outline
        for line in reading.lines:
            old = line.namesakes[0] if len(line.namesakes) == 1 and not line.known and not line.indent else None
            new = old and imports.read([part.key for part in line.extent], line.member)
            if old and new and old in imports.olds and new.names & imports.olds[old].names:
                span = outline.span(old)
                if not any(span[-1] in stop.span for stop in self.verdict.stops if stop):
                    return self._lines(span)
        return ""

    def _assumption(self, reading: Reading, candidate: Candidate, lead: float) -> str:
        for line in reading.lines:
            if line.moves or line.copies is not None:
                return f"{_quoted(line)} is taken to move here."
            if line.member and line.member.kind in DEFINITIONS and line.namesakes and line in reading.anchors:
                old, new = line.namesakes[0].name, line.member.name
                if old != new:
                    return f"`{old}` is taken to be renamed to `{new}`."
        subject = self._subject()
        if reading.why:
            return f"No line around {subject} is shown, so it goes {reading.why}."
        if reading.resembled:
            return f"The part with {subject} is taken to replace the similar {self._lines(reading.resembled)}."
        if lead < costs.CERTAIN:
            return f"The part with {subject} is taken to be {candidate.evidence}."
        return ""

    def _subject(self) -> str:
        """The line by which the user knows the hunk: its first new one."""
        lines = self.hunk.lines
        worded = [line for line in lines if not line.shape.bare] or lines
        return _quoted(next((line for line in worded if not line.known), worded[0]))

    def _tie(self, reading: Reading, rival: Reading | None) -> Doubt:
        if rival is None:
            return Doubt("no-anchor", "It resembles a place in the file, but too little to be sure.", _MORE_CONTEXT)
        together = rival.start <= reading.end and reading.start <= rival.end
        message = "It is unclear which old lines it replaces." if together else "It fits more than one place."
        return Doubt("ambiguous", message, _MORE_CONTEXT)

    def _unplaced(self, guesses: Sequence[Reading]) -> Placement:
        hunk, rows = self.hunk, self.outline.rows
        if len(hunk.lines) < 3 and all(line.known for line in hunk.lines):
            return Placement(hunk.shown, "ast", (Candidate((), 0, 0, "only context"),))
        candidates = tuple(self._candidate(guess, 0.0) for guess in guesses[:_MOST_CANDIDATES])
        likeness = self.verdict.scene.likeness
        near = (at for line in hunk.lines[:3] for at, _ in likeness.resembling(line, [line])[:1])
        message = "The file has none of the lines around it, and nothing else says where it goes."
        nearest = tuple((rows[at], rows[at] + 1) for at in near)
        return Placement(hunk.shown, "ast", candidates, Doubt("no-anchor", message, _MORE_CONTEXT), nearest)

    def _candidate(self, reading: Reading, lag: float) -> Candidate:
        outline, splices = self.outline, self.verdict.splices(self.number, reading, self.verdict.stops)
        first = outline.rows[reading.start] if reading.start < outline.size else len(outline.source.lines)
        start = min([first, *(splice.start for splice in splices)])
        last = outline.rows[reading.end - 1] + 1 if reading.span else start
        end = max([last, *(splice.end for splice in splices)])
        return Candidate(splices, start, end, reading.why or self._evidence(reading, splices), lag)

    def _evidence(self, reading: Reading, splices: Sequence[Splice]) -> str:
        outline = self.outline
        if not splices:
            return f"already at {self._lines(reading.span)}"
        gone = range(outline.position(splices[0].start), outline.position(splices[-1].end))
        holders = (member for member in reversed(outline.members_at(gone.start)) if member.kind in DEFINITIONS)
        inside = next((f" in `{one.label}`" for one in holders if one.head < splices[0].start), "")
        if gone:
            return f"a change of {self._lines(gone)}{inside}"
        return f"new after line {outline.rows[gone.start - 1] + 1}{inside}" if gone.start else "new at the top"

    def _lines(self, span: range) -> str:
        first, last = self.outline.rows[span.start] + 1, self.outline.rows[span.stop - 1] + 1
        return f"line {first}" if first == last else f"lines {first} to {last}"


def _quoted(line: Line) -> str:
    return f"`{line.key}`" if len(line.key) <= 40 else f"`{line.key[:37]}`…"
