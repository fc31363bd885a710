"""Results and failures as JSON and as words. `--json`, the MCP tools and the server all report through here."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from fapply.errors import FapplyError
from fapply.merge.plan import Candidate, Doubt, Placement, Source
from fapply.workspace.patch import counts, hunks
from fapply.workspace.result import FileResult, FilesRefused, Result, status_of

#: Keys may be added within a version. None is removed, and none changes its meaning.
VERSION = 1
EXIT_CODES = {"applied": 0, "unchanged": 0, "refused": 1, "error": 2, "partial": 3}

#: A report is read by a person or pasted into a prompt, so it shows enough to tell places apart and no more.
_SHOWN_PLACES = 4
_SHOWN_LINES = 12
_CONTEXT = 2

Json = dict[str, Any]
Outcome = Result | FileResult | FapplyError
#: What a line of words is, for a terminal to colour it by: code is a quoted line, and + and - are a change to one.
Kind = Literal["problem", "warning", "heading", "advice", "plain", "code", "+", "-"]


def to_json(outcome: Outcome) -> Json:
    """The object that `--json` prints, for a result or an error."""
    status: str
    if isinstance(outcome, FapplyError):
        refused = isinstance(outcome, FilesRefused) and Result(outcome.files, other_files=outcome.other_files)
        result, status = refused or Result(()), status_of(outcome)
        problem: FapplyError | Doubt | None = outcome
    else:
        result = _as_result(outcome)
        status, problem = result.status, next(filter(None, map(_problem, result.files)), None)
    return {
        "version": VERSION,
        **_verdict(status, problem),
        "undo_id": result.undo_id,
        "staged": result.staged,
        "warnings": [*result.warnings, *_notes(outcome)],
        "other_files": list(result.other_files),
        "files": [_file(file) for file in result.files],
    }


def _notes(outcome: Outcome) -> list[str]:
    """What a failed run did beside failing, such as rolling back a run that had died."""
    return list(getattr(outcome, "__notes__", ()))


def _as_result(outcome: Result | FileResult) -> Result:
    return outcome if isinstance(outcome, Result) else Result((outcome,))


def _problem(file: FileResult) -> FapplyError | Doubt | None:
    return file.error or next((placement.doubt for placement in file.placements if placement.doubt), None)


def _verdict(status: str, problem: FapplyError | Doubt | None) -> Json:
    if problem:
        return {"status": status, "reason": problem.reason, "message": problem.message, "advice": problem.advice}
    return {"status": status, "reason": "ok" if status == "applied" else "no-change", "message": "", "advice": ""}


def _file(file: FileResult) -> Json:
    added, removed = counts(file.before, file.after)
    lines = Source(file.before or "").lines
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
        "hunks": [hunk_json(number, placement, lines) for number, placement in enumerate(file.placements, 1)],
    }


def to_diff(file: FileResult) -> str:
    """A unified diff of the file's text. Empty if the text is the same."""
    body = hunks(file.before or "", file.after or "")
    old = "/dev/null" if file.before is None else f"a/{file.path}"
    new = "/dev/null" if file.after is None else f"b/{file.moved_to or file.path}"
    return body and f"--- {old}\n+++ {new}\n{body}"


def hunk_json(number: int, placement: Placement, lines: Sequence[str], places: int = _SHOWN_PLACES) -> Json:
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
            for rank, candidate in enumerate(placement.candidates[: places if doubt else 1], 1)
        ],
        "candidate_count": len(placement.candidates) if doubt else 1,
        "nearest": [_place(Candidate((), *span), lines) for span in placement.nearest[:places]],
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


def words(outcome: Outcome, *, verbose: bool = False, quiet: bool = False) -> Iterator[tuple[Kind, str]]:
    """Problems come with the places that they are about. `quiet` leaves out everything else."""
    for note in _notes(outcome):
        yield "warning", f"warning: {note}"
    if isinstance(outcome, FapplyError) and not isinstance(outcome, FilesRefused):
        yield from _problem_words("", outcome)
        return
    refused = isinstance(outcome, FilesRefused)
    result = Result(outcome.files) if isinstance(outcome, FilesRefused) else _as_result(outcome)
    for file in result.files:
        yield from _file_words(file, verbose, several=len(result.files) > 1)
    if refused:
        yield "plain", "Nothing was changed."
    if refused or quiet:
        return
    for warning in (*result.warnings, *(f"{f.path}: {w}" for f in result.files for w in f.warnings)):
        yield "warning", f"warning: {warning}"
    for file in result.files:
        for placement in file.placements:
            if placement.assumption and not placement.doubt and not file.error:
                yield assumed(file.path, placement)
    if result.other_files:
        yield "warning", f"note: The answer also names {', '.join(result.other_files)}, which fapply left alone."
    for file in result.files:
        if not file.error:
            yield "plain", _summary(file, result)
    staged = result.staged and not result.index_only
    if result.undo_id and result.undoes:
        yield "plain", f"Undid {result.undoes}{', staging included' * staged}. To redo it: fapply undo {result.undo_id}"
    elif result.undo_id:
        yield "plain", f"{'Staged. ' * staged}To take it back: fapply undo {result.undo_id}"


def assumed(path: str, placement: Placement) -> tuple[Kind, str]:
    """The line number is that of the first change, in the file as it was."""
    best = placement.candidates[0]
    line = (best.splices[0].start if best.splices else best.start) + 1
    return "warning", f"assumed: {f'{path}:' if path else 'line '}{line}: {placement.assumption}"


def _summary(file: FileResult, result: Result) -> str:
    name = file.path or "the text"
    if file.before == file.after and not file.changes:
        return f"No change to {name}."
    action = file.action.replace("update", "edit")
    verb = f"{action.title().removesuffix('e')}ed" if result.undo_id else f"Would {action}"
    added, removed = counts(file.before, file.after)
    name += f" to {file.moved_to}" if file.moved_to else ""
    return f"{verb} {name}{' in the index' * result.index_only} (+{added} -{removed})."


def _problem_words(where: str, problem: FapplyError) -> Iterator[tuple[Kind, str]]:
    yield "problem", f"{status_of(problem)}: {where and where + ': '}{problem.message}"
    if problem.advice:
        yield "advice", problem.advice


def _file_words(file: FileResult, verbose: bool, several: bool) -> Iterator[tuple[Kind, str]]:
    doubts = [placement.doubt for placement in file.placements if placement.doubt]
    lines = Source(file.before or "").lines if doubts or verbose else []
    for number, placement in enumerate(file.placements, 1):
        where = f"{file.path}, hunk {number} of {len(file.placements)}".removeprefix(", ")
        if doubt := placement.doubt:
            yield "problem", f"refused: {where}: {doubt.message}"
            yield from hunk_words(hunk_json(number, placement, lines))
            if doubt.advice:
                yield "advice", doubt.advice
            if placement.candidates:
                yield "advice", f"To take candidate N: --pick {f'{file.path}:' * several}{number}=N"
        elif verbose:
            hunk = hunk_json(number, placement, lines)
            there = ", no change" if hunk["status"] == "unchanged" else ""
            yield "plain", f"{where}: {placement.strategy}{there}, {_described(hunk['candidates'][0])}"
    if file.error and not any(doubt.message in file.error.message for doubt in doubts):
        yield from _problem_words("" if file.path in file.error.message else file.path, file.error)


def hunk_words(hunk: Json) -> Iterator[tuple[Kind, str]]:
    """A hunk in doubt, then its rival or nearest places."""
    yield from _excerpt([{"sign": " ", "line": None, "text": line} for line in hunk["lines"]])
    for candidate in hunk["candidates"]:
        yield "heading", f"Candidate {candidate['number']}, {_described(candidate)}"
        yield from _excerpt(candidate["excerpt"])
    if more := hunk["candidate_count"] - len(hunk["candidates"]):
        yield "heading", f"And {more} more."
    for place in hunk["nearest"]:
        yield "heading", f"Nearest, {_described(place)}"
        yield from _excerpt(place["excerpt"])


def _described(place: Json) -> str:
    start, end = place["start_line"], place["end_line"]
    span = f"lines {start}-{end}" if start < end else f"line {start}" if start == end else f"before line {start}"
    return f"{span}: {place['evidence']}" if place.get("evidence") else span


def _excerpt(rows: list[Json]) -> Iterator[tuple[Kind, str]]:
    shown: list[tuple[Kind, str]] = [
        ("code" if row["sign"] == " " else row["sign"], f"{row['line'] or '':>5} {row['sign']}| {row['text']}")
        for row in rows
    ]
    if len(shown) > _SHOWN_LINES:
        half = _SHOWN_LINES // 2
        shown[half : 1 - half] = [("code", f"{'':7}: {len(shown) - _SHOWN_LINES + 1} more lines")]
    yield from shown
