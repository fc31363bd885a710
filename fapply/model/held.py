"""A reply that is held to the lines of its job, at any indentation."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from fapply.model.context import Logits
from fapply.model.prompt import CLOSE, OPEN
from fapply.model.reply import Reply
from fapply.model.weights import Weights
from fapply.model.writer import Job
from fapply.text.markers import is_marker


class HeldReply(Reply):
    def __init__(self, weights: Weights, job: Job) -> None:
        super().__init__(weights, job)
        lines = [*job.code.split("\n"), *(line for line in job.update.split("\n") if not is_marker(line)), ""]
        self._lines = sorted(
            {f"{line.strip()}{end}".encode(errors="replace") for line in lines for end in ("\n", f"{CLOSE}\n")}
        )

    def take(self, best: int, logits: Logits) -> int:
        line = bytes(self.data[self.data.rfind(b"\n") + 1 :])
        allowed = (token for token in _best_first(best, logits) if self._allows(line, token))
        return super().take(next(allowed, best), logits)

    def _allows(self, line: bytes, token: int) -> bool:
        piece = self._weights.piece(token)
        if self._weights.is_end(token) and line.rstrip().endswith(CLOSE.encode()):
            return True
        text = line + piece
        if b"\n" not in self.data:
            if not text.startswith(OPEN.encode()):
                return bool(piece) and OPEN.encode().startswith(text)
            text = text.removeprefix(OPEN.encode())
        *whole, rest = text.split(b"\n")
        return bool(piece) and all(self._begins(each.strip() + b"\n") for each in whole) and self._begins(rest.lstrip())

    def _begins(self, text: bytes) -> bool:
        index = bisect_left(self._lines, text)
        return index < len(self._lines) and self._lines[index].startswith(text)


def _best_first(best: int, logits: Logits) -> Iterator[int]:
    """Sorting a row takes as long as a GPU's pass, so it waits until the best token has been turned down."""
    yield best
    yield from np.argsort(-logits).tolist()
