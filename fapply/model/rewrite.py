"""Under `--strategy model`: the model writes every hunk, a window at a time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fapply.answer.edit import Edit
from fapply.errors import Refusal
from fapply.merge.plan import Candidate, Options, Placement, Source, Splice
from fapply.model.resolver import is_open
from fapply.model.settle import MOST_RIVALS
from fapply.model.windows import Span, Window, distance, essence, spans_of
from fapply.model.writer import Job, Writer

_STRAYED_ADVICE = "Apply it without --strategy model, or try the larger model."


@dataclass(frozen=True)
class Task:
    window: Window
    job: Job
    #: For each hunk in the window, by its index, where it may go.
    spans: dict[int, list[Span]]


def rewrite(
    writer: Writer, source: Source, edit: Edit, placements: Sequence[Placement], options: Options, windowed: bool
) -> list[Placement]:
    work = tasks(source, edit, placements, options, windowed)
    rewritten = list(placements)
    for task, written in zip(work, writer.write([task.job for task in work]) if work else [], strict=True):
        if task.job.guess is not None and essence(written.text) == essence(task.job.guess):
            for index in task.spans:
                rewritten[index] = _taken(placements[index], placements[index].candidates[0])
            continue
        splices = task.window.splices(written.text)
        if splices is None:
            raise Refusal("model-strayed", "The model changed code that the snippet does not show.", _STRAYED_ADVICE)
        for index, own in _shared_out(source, splices, task.spans).items():
            # The check sees lines that are missing. It cannot see a removal that was not made.
            if not _changes(source, own) and all(
                _changes(source, each.splices) for each in placements[index].candidates
            ):
                raise Refusal("model-strayed", f"Hunk {index + 1}: the model left the code as it was.", _STRAYED_ADVICE)
            rewritten[index] = _as_written(placements[index], own, task.spans[index])
    return rewritten


def tasks(source: Source, edit: Edit, placements: Sequence[Placement], options: Options, windowed: bool) -> list[Task]:
    """Hunks whose windows would meet share one. A window in which every hunk is sure to change nothing is not sent."""
    spans = {
        index: spans_of(source, placements, index, options, MOST_RIVALS)
        for index, placement in enumerate(placements)
        if is_open(placement) or not placement.doubt
    }
    if not windowed and len(spans) == len(placements):
        window = Window.whole(source)
        update = "\n\n".join("\n".join(snippet.lines) for snippet in edit.snippets)
        return [Task(window, Job(window.text(), update, window.guess(placements)), spans)]
    groups: list[tuple[set[int], list[int]]] = []
    for index, own in spans.items():
        lines = Window.around(source, own).near()
        met = [group for group in groups if group[0] & lines]
        groups = [group for group in groups if group not in met]
        members = sorted([index, *(member for _, others in met for member in others)])
        groups.append((lines.union(*(shown for shown, _ in met)), members))
    work = []
    for _, members in groups:
        hunks = [placements[index] for index in members]
        if any(hunk.doubt or hunk.candidates[0].splices for hunk in hunks):
            window = Window.around(source, [span for index in members for span in spans[index]])
            work.append(Task(window, window.job(hunks), {index: spans[index] for index in members}))
    return work


def _shared_out(source: Source, splices: Sequence[Splice], spans: dict[int, list[Span]]) -> dict[int, list[Splice]]:
    """Give each splice to the nearest hunk. Blank lines that moved away from every hunk are put back."""
    shares: dict[int, list[Splice]] = {index: [] for index in spans}
    for splice in splices:
        at = (splice.start, splice.end)
        span, index = min(
            ((span, index) for index, own in spans.items() for span in own),
            key=lambda pair: (distance(at, pair[0]), -_overlap(at, pair[0])),
        )
        if distance(at, span) and not _changes(source, [splice]):
            continue
        shares[index].append(splice)
    return shares


def _changes(source: Source, splices: Sequence[Splice]) -> bool:
    """Whether they touch more than blank lines."""
    return any(line.strip() for each in splices for line in (*source.lines[each.start : each.end], *each.lines))


def _overlap(one: Span, other: Span) -> int:
    return min(one[1], other[1]) - max(one[0], other[0])


def _as_written(placement: Placement, splices: Sequence[Splice], spans: Sequence[Span]) -> Placement:
    """The hunk keeps the span that the snippet gives it, so that the check sees a change beyond it for what it is."""
    at = (splices[0].start, splices[-1].end) if splices else spans[0]
    start, end = min(spans, key=lambda span: distance(at, span)) if placement.candidates else at
    return _taken(placement, Candidate(tuple(splices), start, end, "written by the model"))


def _taken(placement: Placement, candidate: Candidate) -> Placement:
    return replace(placement, strategy="model", candidates=(candidate,), doubt=None)
