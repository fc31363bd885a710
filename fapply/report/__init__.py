"""Results and failures as JSON. `words` says the same in sentences, for each front end."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from fapply.errors import FapplyError
from fapply.merge.plan import Candidate, Doubt, Placement, Source
from fapply.workspace.patch import counts, hunks
from fapply.workspace.result import FileResult, FilesRefused, Result, status_of

#: Keys may be added within a version. None is removed, and none changes its meaning.
VERSION = 1
EXIT_CODES = {"applied": 0, "unchanged": 0, "refused": 1, "error": 2, "partial": 3}

#: A report is read by a person or pasted into a prompt, so it shows enough to tell places apart and no more.
_SHOWN_PLACES = 4
_CONTEXT = 2

Json = dict[str, Any]
Outcome = Result | FileResult | FapplyError


def to_json(outcome: Outcome) -> Json:
    """The object that `--json` prints, for a result or an error."""
    status: str
    if isinstance(outcome, FapplyError):
        refused = isinstance(outcome, FilesRefused) and Result(outcome.files, other_files=outcome.other_files)
        result, status = refused or Result(()), status_of(outcome)
        problem: FapplyError | Doubt | None = outcome
    else:
        result = as_result(outcome)
        status, problem = result.status, next(filter(None, map(_problem, result.files)), None)
    return {
        "version": VERSION,
        **_verdict(status, problem),
        "undo_id": result.undo_id,
        "staged": result.staged,
        "warnings": [*result.warnings, *notes_of(outcome)],
        "other_files": list(result.other_files),
        "files": [_file(file) for file in result.files],
    }


def notes_of(outcome: Outcome) -> list[str]:
    """What a failed run did beside failing, such as rolling back a run that had died."""
    return list(getattr(outcome, "__notes__", ()))


def as_result(outcome: Result | FileResult) -> Result:
    return outcome if isinstance(outcome, Result) else Result((outcome,))


def _problem(file: FileResult) -> FapplyError | Doubt | None:
    return file.error or next((placement.doubt for placement in file.placements if placement.doubt), None)


def _verdict(status: str, problem: FapplyError | Doubt | None) -> Json:
    if problem:
        return {"status": status, "reason": problem.reason, "message": problem.message, "advice": problem.advice}
    return {"status": status, "reason": "ok" if status == "applied" else "no-change", "message": "", "advice": ""}


def _file(file: FileResult) -> Json:
    added, removed = counts(*file.shown)
    lines = Source(file.shown[0]).lines
    return {
        "path": file.path,
        "action": file.action,
        "moved_to": file.moved_to,
        **_verdict(file.status, _problem(file)),
        "added": added,
        "removed": removed,
        "diff": to_diff(file),
        "warnings": list(file.warnings),
        "assumptions": list(file.assumptions),
        "skipped": list(file.skipped),
        "hunks": [_hunk(number, placement, lines) for number, placement in enumerate(file.placements, 1)],
    }


def to_diff(file: FileResult) -> str:
    """A unified diff of the file's text. Empty if the text is the same."""
    body = hunks(*file.shown)
    old = "/dev/null" if file.before is None else f"a/{file.path}"
    new = "/dev/null" if file.after is None else f"b/{file.moved_to or file.path}"
    return body and f"--- {old}\n+++ {new}\n{body}"


def _hunk(number: int, placement: Placement, lines: Sequence[str]) -> Json:
    doubt = placement.doubt
    status = "refused" if doubt else "applied" if placement.candidates[0].splices else "unchanged"
    return {
        "number": number,
        **_verdict(status, doubt),
        "assumption": placement.assumption,
        "strategy": placement.strategy,
        "lines": list(placement.hunk),
        "candidates": [
            {"number": rank, **_place(candidate, lines), "evidence": candidate.evidence}
            for rank, candidate in enumerate(placement.candidates[: _SHOWN_PLACES if doubt else 1], 1)
        ],
        "candidate_count": len(placement.candidates) if doubt else 1,
        "nearest": [_place(Candidate((), *span), lines) for span in placement.nearest[:_SHOWN_PLACES]],
    }


def _place(candidate: Candidate, lines: Sequence[str]) -> Json:
    """A range of the file, and an excerpt: what the candidate changes, or else the range itself."""
    rows: list[tuple[str, int | None, str]] = []

    def quote(sign: str, start: int, end: int) -> None:
        rows.extend((sign, i + 1, lines[i]) for i in range(max(start, 0), min(end, len(lines))))

    done = candidate.splices[0].start - _CONTEXT if candidate.splices else candidate.start
    for splice in candidate.splices:
        quote(" ", max(done, splice.start - _CONTEXT), splice.start)
        quote("-", splice.start, splice.end)
        rows.extend(("+", None, line) for line in splice.lines)
        done = splice.end
    quote(" ", done, done + _CONTEXT if candidate.splices else candidate.end)
    return {
        "start_line": candidate.start + 1,
        "end_line": candidate.end,
        "excerpt": [{"sign": sign, "line": line, "text": text} for sign, line, text in rows],
    }
