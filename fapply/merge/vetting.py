"""The check, applied to placements: a finding becomes the doubt of the hunk that caused it."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from fapply.answer.edit import Edit
from fapply.errors import Refusal
from fapply.merge.plan import Candidate, Doubt, Options, Placement, Source, Splice
from fapply.merge.verify import Finding, Severity, verify

#: Each candidate that is checked costs a parse. A refusal shows four, and this many bytes are parsed to choose them.
_MOST_CHECKED = 8
_MOST_PARSED = 4_000_000


def plan_of(source: Source, placements: Sequence[Placement]) -> tuple[Splice, ...]:
    """The splices of the hunks that are sure, in file order. Insertions at one place keep the answer's order."""
    splices = [splice for placement in placements if not placement.doubt for splice in placement.candidates[0].splices]
    plan: list[Splice] = []
    for splice in sorted(splices, key=lambda splice: (splice.start, splice.end)):
        if plan and splice.start < plan[-1].end:
            if "".join(source.lines[splice.start : min(splice.end, plan[-1].end)]).strip() or splice.end < plan[-1].end:
                message = f"Two parts of the answer both change line {splice.start + 1}."
                raise Refusal("overlap", message, "Write them as one hunk.", placements)
            splice = splice._replace(start=plan[-1].end)  # Only blank lines between the two are at issue.
        plan.append(splice)
    return tuple(plan)


class Vetting:
    """Checks the placements of one edit, and no result twice."""

    def __init__(self, source: Source, edit: Edit, options: Options, whole: bool = False) -> None:
        self._source, self._edit, self._options, self._whole = source, edit, options, whole
        self._known: dict[tuple[tuple[Splice, ...], bool], list[Finding]] = {}
        self._budget = _MOST_PARSED

    def findings(self, placements: Sequence[Placement]) -> list[Finding]:
        """What the check says of the result of the hunks that are sure. Raises `Refusal` if two of them overlap."""
        plan, partial = plan_of(self._source, placements), any(placement.doubt for placement in placements)
        if (plan, partial) not in self._known:
            result, instruction = self._source.spliced(plan), self._options.instruction
            found = verify(self._source, self._edit, result, instruction, whole=self._whole, partial=partial)
            if partial and not self._options.partial:  # A hunk in doubt may close what another opens.
                found = [finding for finding in found if finding.reason != "syntax"]
            self._known[plan, partial] = found
        return self._known[plan, partial]

    def doubted(self, placements: Sequence[Placement], settled: Collection[int] = ()) -> list[Placement]:
        """The placements, with a doubt on each that the check objects to.

        `settled` holds the indexes of the hunks that the user forced or picked. Only a fatal finding stops those.
        """
        placements = list(placements)
        while sure := [index for index, placement in enumerate(placements) if not placement.doubt]:
            blamed: dict[int, Finding] = {}
            for finding in self.findings(placements):
                index = min(sure, key=lambda index: _distance(placements[index], finding))
                if finding.severity > (Severity.DOUBT if index in settled else Severity.WARNING):
                    blamed.setdefault(index, finding)
            for index, finding in blamed.items():
                candidates = placements[index].candidates[finding.severity == Severity.FATAL :]
                doubt = Doubt(finding.reason, finding.message, finding.advice)
                placements[index] = placements[index]._replace(candidates=candidates, doubt=doubt)
            if not blamed or not self._options.partial:
                break
        return placements

    def narrowed(self, placements: Sequence[Placement]) -> list[Placement]:
        """The placements without the candidates that are no way out of their doubts."""
        return [
            placement._replace(candidates=self._offered(placements, index))
            if placement.doubt and placement.strategy != "diff"
            else placement
            for index, placement in enumerate(placements)
        ]

    def _offered(self, placements: Sequence[Placement], index: int) -> tuple[Candidate, ...]:
        """Those that could never be written go. So do those that break the file, unless all do. Clean ones lead."""
        placement = placements[index]
        kinds: list[list[Candidate]] = [[], [], []]
        clean, doubtful, broken = kinds
        known = self.findings(placements)
        checked = 0
        for candidate in placement.candidates[:_MOST_CHECKED]:
            self._budget -= len(self._source.text)
            if self._budget < 0:
                break
            checked += 1
            trial = [
                *placements[:index],
                placement._replace(candidates=(candidate,), doubt=None),
                *placements[index + 1 :],
            ]
            try:
                found = [
                    each for each in self.findings(trial) if each.severity > Severity.WARNING and each not in known
                ]
            except Refusal:
                continue
            if not found or found[0].severity < Severity.FATAL:
                kinds[2 if any(each.reason == "syntax" for each in found) else bool(found)].append(candidate)
        return (*(clean + doubtful or broken), *placement.candidates[checked:])


def _distance(placement: Placement, finding: Finding) -> tuple[bool, bool, int]:
    """The hunk to blame has the line that the finding quotes, and changes the file nearest to it."""
    splices = placement.candidates[0].splices
    quotes = bool(finding.line.strip()) and any(finding.line.strip() in line for line in placement.hunk)
    gaps = (max(0, splice.start - finding.end, finding.start - splice.end) for splice in splices)
    return not quotes, not splices, min(gaps, default=0)
