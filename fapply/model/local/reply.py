"""A job as tokens, and the model's reply as text."""

from __future__ import annotations

from fapply.errors import Refusal
from fapply.model.local.context import Logits
from fapply.model.local.weights import Weights
from fapply.model.prompt import CLOSE, OPEN, SYSTEM, user_message
from fapply.model.writer import Job, essence

_OPEN, _CLOSE = OPEN.encode(), CLOSE.encode()


def question(weights: Weights, job: Job) -> list[int]:
    """Everything before the reply. Only our own text is searched for control tokens."""
    return [
        *weights.tokenize(f"<|im_start|>system\n{SYSTEM}<|im_end|>\n<|im_start|>user\n", special=True),
        *weights.tokenize(user_message(job.code, job.update)),
        *weights.tokenize("<|im_end|>\n<|im_start|>assistant\n", special=True),
    ]


def opening(weights: Weights, job: Job) -> list[int]:
    """The start of the reply that leaves no choice. Its last token is left out: what follows may fuse with it."""
    return weights.tokenize(OPEN + job.lead)[:-1]


class Reply:
    """Collects tokens up to the closing tag. A tag or a control token that the job's own text holds is only text."""

    def __init__(self, weights: Weights, job: Job) -> None:
        self._weights = weights
        self._given = f"{job.code}\n{job.update}".encode(errors="replace")
        self._tag_is_text = _CLOSE in self._given
        #: From the opening tag on.
        self.data = bytearray(b"".join(map(weights.piece, opening(weights, job))))
        self.done = False
        self._tail = job.tail
        self._bound = job.bound
        self._guesses = [essence(guess) for guess in job.guesses] if job.bound or job.tail.strip() else []
        #: The text, once the model need not go on.
        self._completed: str | None = None

    def take(self, best: int, logits: Logits) -> int:
        """Record the next token and return it: `best`, the greedy choice, unless a subclass overrules the model."""
        piece = self._weights.piece(best)
        if self._weights.is_end(best) and (piece not in self._given or self.data.rstrip().endswith(_CLOSE)):
            self.done = True
        else:
            self.data += piece
            self.done = not self._tag_is_text and _CLOSE in self.data[-len(piece) - len(_CLOSE) :]
            if self._guesses and not self.done and piece.endswith(b"\n"):
                self._complete()
        return best

    def _complete(self) -> None:
        """Stop after the last junction: all of one guess but its tail is written, and no other guess begins so.

        A bound reply also stops at the first line that no guess has there.
        """
        text = self.data.removeprefix(_OPEN).decode(errors="replace")
        begun, whole = essence(text), essence(text + self._tail)
        fitting = [guess for guess in self._guesses if guess[: len(begun)] == begun]
        if self._bound and not fitting and not self._tag_is_text:
            self._completed, self.done = text, True
        elif fitting and self._tail.strip() and all(guess == whole for guess in fitting):
            self._completed, self.done = text + self._tail, True

    def text(self) -> str:
        if self._completed is not None:
            return self._completed
        body, tag, after = bytes(self.data).rpartition(_CLOSE)
        if not self.done or not tag or not body.startswith(_OPEN) or (self._tag_is_text and after.strip()):
            advice = "Leave the strategy at auto, or try a larger model."
            raise Refusal("model-cut-off", "The model did not finish the merged code.", advice)
        return body.removeprefix(_OPEN).decode(errors="replace")
