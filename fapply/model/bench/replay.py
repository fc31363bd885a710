"""Timing a perfect model on any weights: every pass is run, and the true result is taken as its choice."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice, product

from fapply.merge.plan import Placement, Source, Splice
from fapply.model.local.context import Logits
from fapply.model.local.reply import Reply
from fapply.model.local.weights import Weights
from fapply.model.prompt import CLOSE, OPEN
from fapply.model.tasks import Task
from fapply.model.writer import Job, essence
from fapply.text.linediff import differences

#: How many combinations of candidates are tried for the true result.
_MOST_READINGS = 200


class Replay(Reply):
    def __init__(self, weights: Weights, job: Job, truth: str) -> None:
        super().__init__(weights, job)
        self.tokens = weights.tokenize(f"{OPEN}{truth}{CLOSE}".encode(errors="replace")[len(self.data) :])
        self._taken = 0

    def take(self, best: int, logits: Logits) -> int:
        token = super().take(self.tokens[self._taken], logits)
        self._taken += 1
        self.done = self._completed is not None or self._taken == len(self.tokens)
        return token


class Perfect:
    """The draft that is never wrong, whose speed is the machine's batch rate."""

    def __init__(self, replay: Replay) -> None:
        self._tokens = replay.tokens
        self._start: int | None = None

    def propose(self, tokens: list[int], room: int) -> list[int]:
        self._start = self._start or len(tokens)
        return self._tokens[len(tokens) - self._start : -1][:room]


def true_texts(work: Sequence[Task], placements: Sequence[Placement], expected: Source) -> dict[str, str]:
    """For each task's code, what a perfect model would write: the window after the true changes of its hunks."""
    texts = {}
    for task in work:
        source, near = task.window.source, task.window.near()
        asked = {question.index for question in task.questions}
        unseen = [splice for question in task.questions for splice in question.agreed]
        others = [hunk for index, hunk in enumerate(placements) if index not in asked and not hunk.doubt]
        unseen += [splice for hunk in others for splice in hunk.candidates[0].splices]
        texts[task.job.code] = task.window.text(
            change
            for change in _true_changes(source, placements, expected)
            if near.issuperset(range(change.start, change.end)) and {change.start - 1, change.start} & near
            if change not in unseen
        )
    return texts


def _true_changes(source: Source, placements: Sequence[Placement], expected: Source) -> list[Splice]:
    """A diff may slide a change along equal lines, and out of its window. So the candidates are tried first."""
    choices = (hunk.candidates if hunk.doubt else hunk.candidates[:1] for hunk in placements)
    for reading in islice(product(*choices), _MOST_READINGS):
        changes = sorted((s for candidate in reading for s in candidate.splices), key=lambda s: (s.start, s.end))
        if essence("\n".join(source.spliced(changes))) == essence(expected.text):
            return changes
    return [Splice(a, b, tuple(expected.lines[c:d])) for a, b, c, d in differences(source.lines, expected.lines)]
