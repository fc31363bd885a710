"""The model's memory of one sequence of tokens, and the forward pass."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from fapply.errors import FapplyError
from fapply.model.local.library import llama, take_error, threads
from fapply.model.local.weights import Weights

if TYPE_CHECKING:
    from fapply.model.local.taps import Tap

Logits = NDArray[np.float32]

#: The most tokens in a pass. A CPU gains nothing from more, and hears Ctrl-C only between passes.
CPU_BATCH = 256
#: Each token's logits take 600 kB, on the card and off it.
GPU_BATCH = 1024
#: Scanning a row of logits takes one core as long as a fast GPU takes to compute it, so long drafts are shared out.
_ROWS_PER_THREAD = 16
_SCANNERS = threads()
_scanners = ThreadPoolExecutor(_SCANNERS)


class Context:
    def __init__(self, weights: Weights, size: int, tap: Tap | None = None, batch: int | None = None) -> None:
        self.weights = weights
        self.size = size
        self.tap = tap
        self.batch = min(batch or (GPU_BATCH if weights.on_gpu else CPU_BATCH), size)
        #: What has been evaluated.
        self.tokens: list[int] = []
        params = llama.llama_context_default_params()
        params.n_ctx = size
        params.n_batch = params.n_ubatch = self.batch
        params.n_threads = params.n_threads_batch = threads()
        params.no_perf = True
        if tap:
            tap.attach(params)
        take_error()
        self._handle = llama.llama_init_from_model(weights.handle, params)
        if not self._handle:
            raise FapplyError("model-failed", f"Cannot start the model: {take_error()}.", "Free some memory.")
        self._memory = llama.llama_get_memory(self._handle)
        self._batch = llama.llama_batch_init(self.batch, 0, 1)
        for row in range(self.batch):
            self._batch.n_seq_id[row] = 1
            self._batch.seq_id[row][0] = 0
        self._token, self._position, self._wanted = (
            np.ctypeslib.as_array(column, (self.batch,))
            for column in (self._batch.token, self._batch.pos, self._batch.logits)
        )

    def evaluate(self, tokens: Sequence[int], rows: int) -> Logits:
        """One pass. Returns the logits after each of the last `rows` tokens, which the next pass overwrites."""
        count, start = len(tokens), len(self.tokens)
        computed = count if self.tap and self.tap.needs_every_row else rows
        self._batch.n_tokens = count
        self._token[:count] = tokens
        self._position[:count] = np.arange(start, start + count)
        self._wanted[: count - computed] = 0
        self._wanted[count - computed : count] = 1
        if self.tap:
            self.tap.begin(start, count, rows)
        # An interrupted pass may have left tokens in the memory that `self.tokens` does not list.
        llama.llama_memory_seq_rm(self._memory, 0, start, -1)
        if llama.llama_decode(self._handle, self._batch):
            raise FapplyError("model-failed", f"The model failed: {take_error()}.", "`fapply doctor` may tell why.")
        llama.llama_synchronize(self._handle)
        if self.tap:
            self.tap.end()
        self.tokens += tokens
        if not rows:
            return np.empty((0, self.weights.vocabulary_size), np.float32)
        shape = (computed, self.weights.vocabulary_size)
        return np.ctypeslib.as_array(llama.llama_get_logits(self._handle), shape)[computed - rows :]

    def rewind(self, length: int) -> None:
        del self.tokens[length:]

    def hold(self, tokens: Sequence[int], progress: Callable[[int, int], None] | None = None) -> int:
        """Make `tokens` the whole sequence, with no logits. Returns how many of them were not already there."""
        kept = shared_length(self.tokens, tokens)
        self.rewind(kept)
        for start in range(kept, len(tokens), self.batch):
            if progress:
                progress(start - kept, len(tokens) - kept)
            self.evaluate(tokens[start : start + self.batch], 0)
        return len(tokens) - kept

    @property
    def closed(self) -> bool:
        return not self._handle

    def close(self) -> None:
        if self._handle:
            llama.llama_batch_free(self._batch)
            llama.llama_free(self._handle)
            self._handle = None


def likeliest(logits: Logits) -> list[int]:
    """The greedy choice in each row."""
    shares = min(len(logits) // _ROWS_PER_THREAD, _SCANNERS)
    if shares < 2:
        return list(logits.argmax(axis=1).tolist())
    parts = _scanners.map(lambda part: part.argmax(axis=1).tolist(), np.array_split(logits, shares))
    return [token for part in parts for token in part]


def shared_length(one: Sequence[int], other: Sequence[int]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))
