"""Results and failures in sentences."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from fapply.errors import FapplyError
from fapply.merge.plan import Doubt, Placement, Source
from fapply.report import Outcome, as_result, notes_of
from fapply.report.front_end import FrontEnd, Line
from fapply.workspace.patch import counts
from fapply.workspace.result import FileResult, FilesRefused, Result, status_of

_MORE_CONTEXT = "Send it again with two or three unchanged lines around each change, copied from the file as it is now."


def words(outcome: Outcome, front_end: FrontEnd, *, verbose: bool = False, quiet: bool = False) -> Iterator[Line]:
    """Problems come with the places that they are about. `quiet` leaves out everything else."""
    for note in notes_of(outcome):
        yield "warning", f"warning: {front_end.usable(note) or note}"
    if isinstance(outcome, FapplyError) and not isinstance(outcome, FilesRefused):
        yield from _problem("", outcome, front_end)
        return
    result = Result(outcome.files) if isinstance(outcome, FilesRefused) else as_result(outcome)
    for file in result.files:
        yield from _hunks(file, result, front_end, verbose)
    if isinstance(outcome, FilesRefused):
        yield "plain", "Nothing was changed."
    elif not quiet:
        yield from _remarks(result, front_end, verbose)
        yield from (("plain", _summary(file, result)) for file in result.files if not file.error)
        yield from _way_back(result, front_end)


def assumed(path: str, placement: Placement) -> Line:
    """The line number is that of the first change, in the file as it was."""
    best = placement.candidates[0]
    line = (best.splices[0].start if best.splices else best.start) + 1
    return "warning", f"assumed: {f'{path}:' if path else 'line '}{line}: {placement.assumption}"


def _remarks(result: Result, front_end: FrontEnd, verbose: bool) -> Iterator[Line]:
    for warning in (*result.warnings, *(f"{f.path}: {w}" for f in result.files for w in f.warnings)):
        yield "warning", f"warning: {front_end.usable(warning) or warning}"
    for file in (file for file in result.files if not file.error):
        yield from (assumed(file.path, p) for p in file.placements if p.assumption and not p.doubt)
        yield from (("warning", f"note: {file.path}: {skipped}") for skipped in file.skipped if verbose)
    if result.other_files:
        yield "warning", f"note: The answer also names {', '.join(result.other_files)}, which fapply left alone."


def _summary(file: FileResult, result: Result) -> str:
    name = file.path or "the text"
    if file.before == file.after and not file.changes:
        return f"No change to {name}."
    action = file.action.replace("update", "edit")
    verb = f"{action.title().removesuffix('e')}ed" if result.undo_id else f"Would {action}"
    added, removed = counts(*file.shown)
    name += f" to {file.moved_to}" if file.moved_to else ""
    return f"{verb} {name}{' in the index' * result.index_only} (+{added} -{removed})."


def _way_back(result: Result, front_end: FrontEnd) -> Iterator[Line]:
    staged, how = result.staged and not result.index_only, front_end.undo.format(result.undo_id)
    if result.undo_id and result.undoes:
        yield "plain", f"Undid {result.undoes}{', staging included' * staged}. To redo it{how}"
    elif result.undo_id:
        yield "plain", f"{'Staged. ' * staged}To take it back{how}"


def _problem(where: str, problem: FapplyError, front_end: FrontEnd) -> Iterator[Line]:
    yield "problem", f"{status_of(problem)}: {where and where + ': '}{front_end.named(problem.message)}"
    if advice := front_end.usable(problem.advice) or _MORE_CONTEXT * bool(getattr(problem, "placements", ())):
        yield "advice", advice


def _hunks(file: FileResult, result: Result, front_end: FrontEnd, verbose: bool) -> Iterator[Line]:
    doubts = {number: placement.doubt for number, placement in enumerate(file.placements, 1) if placement.doubt}
    if doubts or verbose:
        from fapply.report.doubt import doubt_words, span

        source, ways = Source(file.shown[0], file.path), list(_ways_out(file, doubts, result, front_end))
        for placement in file.placements:
            if placement.doubt:
                alone = len(file.placements) == 1
                yield from doubt_words(source, placement, front_end, ways, among=len(doubts), alone=alone)
            elif verbose:
                best = placement.candidates[0]
                where = f"{file.path}, {span(best.start, best.end)}".removeprefix(", ")
                yield "plain", f"{where}: {placement.strategy}{', no change' * (not best.splices)}: {best.evidence}"
        yield from ways
    if file.error and not any(doubt.message in file.error.message for doubt in doubts.values()):
        yield from _problem("" if file.path in file.error.message else file.path, file.error, front_end)


def _ways_out(file: FileResult, doubts: Mapping[int, Doubt], result: Result, front_end: FrontEnd) -> Iterator[Line]:
    """Once for all of a file's doubts: what to add to the answer, then what this front end can do with it as it is."""
    for advice in dict.fromkeys(front_end.usable(doubt.advice) or _MORE_CONTEXT for doubt in doubts.values()):
        yield "advice", advice
    if result.undo_id:  # A part has been written, so the lines and the candidates would be numbered anew.
        return
    sizes = {number: len(file.placements[number - 1].candidates) for number in doubts}
    name = f"{file.path}:" * (len(result.files) > 1)
    picks = [f"{name}{number}={'N' if size > 1 else 1}" for number, size in sizes.items() if size]
    if picks and front_end.pick:
        yield "advice", front_end.pick(picks)
    elif front_end.place and any(doubt.reason in ("no-anchor", "ambiguous") for doubt in doubts.values()):
        yield "advice", front_end.place
