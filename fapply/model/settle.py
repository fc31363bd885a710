"""The model strategy: a model writes the windows of the hunks in question, and its text becomes their placements.

The cascade puts that text to the same check as any other merge. But the check cannot tell two lawful readings apart,
and a poor model writes many. So under auto the text must also be one of the rules' candidates, if any of them passes.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fapply.answer.edit import Edit
from fapply.errors import Refusal
from fapply.merge.plan import Candidate, Options, Placement, Source, Splice
from fapply.merge.verify.trace import loose
from fapply.model.tasks import MOST_CANDIDATES, Question, Task, tasks
from fapply.model.windows import Window, distance
from fapply.model.writer import Writer, essence
from fapply.text.markers import comment_text

#: Characters. Under auto a longer window is not sent: with its result it would not fit what FastApply was trained on.
_LONGEST_WINDOW = 16_000
_ADVICE = "Leave the strategy at auto, or try a larger model."


def settle(
    writer: Writer, source: Source, edit: Edit, placements: Sequence[Placement], options: Options, windowed: bool
) -> list[Placement]:
    work = tasks(source, edit, placements, options, windowed)
    settled = list(placements)
    if options.strategy == "auto":
        work = [task for task in work if _worth_asking(task, placements, windowed)]
    try:
        for task, written in zip(work, writer.write([task.job for task in work]) if work else [], strict=True):
            for index, placement in list(_placed(task, written.text, placements, options)):
                settled[index] = placement
    except Refusal:
        if options.strategy == "model":
            raise
    return settled


def _worth_asking(task: Task, placements: Sequence[Placement], windowed: bool) -> bool:
    """A model that does not see every candidate cannot tell that its own choice is the best."""
    hunks = [placements[question.index] for question in task.questions]
    hidden = any(hunk.doubt and len(hunk.candidates) > MOST_CANDIDATES for hunk in hunks)
    return not windowed or (len(task.job.code) <= _LONGEST_WINDOW and not hidden)


def _placed(
    task: Task, text: str, placements: Sequence[Placement], options: Options
) -> Iterator[tuple[int, Placement]]:
    """A text that is one of the rules' readings, but for blank lines, is written with their splices."""
    written = essence(text)
    same = (
        reading for reading, guess in zip(task.readings, task.job.guesses, strict=True) if essence(guess) == written
    )
    reading = next(same, None)
    if not reading and _only_reorders(task, written, placements):
        message = "The model and the rules put the same lines in different places."
        raise Refusal("ambiguous", message, "Show an unchanged line above and below the change.")
    for question, candidate in zip(task.questions, reading or _own_reading(task, text), strict=True):
        placement = placements[question.index]
        if candidate not in question.candidates:
            if question.bound:
                raise Refusal("model-strayed", "The model's text is none of the candidates.")
            assumption = "The model wrote this change."
        elif placement.doubt:
            assumption = "The answer leaves this change in doubt, and the model settled it."
        elif options.strategy == "model":
            assumption = placement.assumption
        else:
            continue
        yield (
            question.index,
            placement._replace(strategy="model", candidates=(candidate,), doubt=None, assumption=assumption),
        )


def _only_reorders(task: Task, written: list[str], placements: Sequence[Placement]) -> bool:
    """The check passes a block with no anchor wherever it stands, and models are known to move code."""
    sure = not any(placements[question.index].doubt for question in task.questions)
    guess = essence(task.job.guess or "")
    # The model may also have kept a comment that only narrates the edit.
    code, guessed = ([loose(line) for line in lines if comment_text(line) is None] for lines in (written, guess))
    return sure and (sorted(written) == sorted(guess) or (code != guessed and sorted(code) == sorted(guessed)))


def _own_reading(task: Task, text: str) -> list[Candidate]:
    """The model's changes, each given to the hunk that has most of its lines, or else to the nearest."""
    splices = task.window.splices(text)
    if splices is None:
        raise Refusal("model-strayed", "The model changed code that the answer does not show.", _ADVICE)
    lines = task.window.source.lines
    keys = {question.index: set(filter(None, map(str.strip, question.lines))) for question in task.questions}
    shares: dict[int, list[Splice]] = {question.index: [*question.agreed] for question in task.questions}

    def remoteness(splice: Splice, question: Question) -> tuple[int, int]:
        shared = keys[question.index].intersection(map(str.strip, splice.lines))
        return -len(shared), min(distance((splice.start, splice.end), span) for span in question.spans)

    for splice in splices:
        shares[min(task.questions, key=lambda question: remoteness(splice, question)).index].append(splice)
    # The check sees lines that are missing. It cannot see a removal that was not made.
    for question in task.questions:
        if _only_removes(question, lines) and not any(
            distance((splice.start, splice.end), span) == 0 for splice in splices for span in question.spans
        ):
            raise Refusal("model-strayed", "The model kept code that the answer removes.", _ADVICE)
    return [_candidate(task.window, question, shares[question.index]) for question in task.questions]


def _only_removes(question: Question, lines: Sequence[str]) -> bool:
    def removes(candidate: Candidate) -> bool:
        old = [line for splice in candidate.splices for line in lines[splice.start : splice.end]]
        return any(map(str.strip, old)) and not any(
            line.strip() for splice in candidate.splices for line in splice.lines
        )

    return bool(question.candidates) and all(map(removes, question.candidates))


def _candidate(window: Window, question: Question, splices: Sequence[Splice]) -> Candidate:
    plan = tuple(sorted(splices))
    start, end = (plan[0].start, plan[-1].end) if plan else question.spans[0]
    own = Candidate(plan, start, end, "written by the model")
    written = essence(window.text(plan))
    return next((each for each in question.candidates if essence(window.text(each.splices)) == written), own)
