"""Timing a perfect model on any weights: every pass is run, and the true result is taken as its choice."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import SequenceMatcher

from fapply.merge.plan import Placement, Source, Splice
from fapply.model.local.context import Logits
from fapply.model.local.reply import Reply
from fapply.model.local.weights import Weights
from fapply.model.prompt import CLOSE, OPEN
from fapply.model.rewrite import Task
from fapply.model.writer import Job


class Replay(Reply):
    def __init__(self, weights: Weights, job: Job, truth: str) -> None:
        super().__init__(weights, job)
        self.tokens = weights.tokenize(f"{OPEN}{truth}{CLOSE}".encode(errors="replace")[len(self.data) :])
        self._taken = 0

    def take(self, best: int, logits: Logits) -> int:
        token = super().take(self.tokens[self._taken], logits)
        self._taken += 1
        self.done = self._taken == len(self.tokens)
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
    """For each task's code, what a perfect model would write: the window after the true changes near its hunks."""
    if not work:
        return {}
    source = work[0].window.source
    # A diff may slide a change along equal lines, and out of its window. The candidates cannot.
    changes = sorted(splice for hunk in placements for best in hunk.candidates[:1] for splice in best.splices)
    if source.spliced(changes) != expected.lines:
        opcodes = SequenceMatcher(None, source.lines, expected.lines, autojunk=False).get_opcodes()
        changes = [Splice(a, b, tuple(expected.lines[c:d])) for kind, a, b, c, d in opcodes if kind != "equal"]
    texts = {}
    for task in work:
        near = task.window.near()
        texts[task.job.code] = task.window.text(
            change
            for change in changes
            if near.issuperset(range(change.start, change.end)) and {change.start - 1, change.start} & near
        )
    return texts
