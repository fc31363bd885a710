"""Reading the model's inner tensors while a pass runs. Only the `pld+` drafts need them."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fapply.errors import FapplyError
from fapply.model.local.library import ggml, llama
from fapply.model.local.weights import Weights

Floats = NDArray[np.float32]
#: A layer and one of its attention heads, both from 0.
Head = tuple[int, int]


class _Tensor(ctypes.Structure):
    """How `ggml_tensor` begins."""

    _fields_ = (("type", ctypes.c_int), ("buffer", ctypes.c_void_p), ("shape", ctypes.c_int64 * 4))


class Tap:
    #: The tensor holds only the rows whose logits were asked for.
    needs_every_row = False

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {name.encode() for name in names}
        self._callback = llama.ggml_backend_sched_eval_callback(self._visit)
        self._failure: BaseException | None = None
        self._start = self._count = self._rows = self._seen = 0

    def attach(self, params: Any) -> None:
        params.cb_eval = self._callback

    def begin(self, start: int, count: int, rows: int) -> None:
        self._start, self._count, self._rows, self._seen = start, count, rows, 0

    def end(self) -> None:
        failure, self._failure = self._failure, None
        if failure:
            raise failure
        if not self._seen:
            raise FapplyError(
                "bad-model", "This model does not show the tensors that pld+ reads.", "Use another --draft."
            )

    def _visit(self, tensor: int, asking: bool, _: object) -> bool:
        """llama.cpp asks of each node whether it is wanted, and calls again once a wanted one is computed."""
        try:
            name = ggml.ggml_get_name(tensor)
            if asking:
                return name in self._names
            self._seen += 1
            self._read(name.decode(), tensor)
        except BaseException as error:  # Nothing can be raised through C, not even Ctrl-C.
            self._failure = error
        return not asking

    def _read(self, name: str, tensor: int) -> None:
        raise NotImplementedError


def _fetch(tensor: int, first_row: int, rows: int) -> Floats:
    width = _Tensor.from_address(tensor).shape[0]
    values = np.empty((rows, width), np.float32)
    ggml.ggml_backend_tensor_get(tensor, values.ctypes.data, first_row * width * values.itemsize, values.nbytes)
    return values


class StateTap(Tap):
    """Keeps each position's hidden state after one layer (from 1), scaled to length 1."""

    def __init__(self, weights: Weights, size: int, layer: int) -> None:
        self.needs_every_row = layer == weights.layers
        super().__init__(["result_norm" if self.needs_every_row else f"l_out-{layer - 1}"])
        self.states: Floats = np.zeros((size, weights.width), np.float32)

    def _read(self, name: str, tensor: int) -> None:
        states = _fetch(tensor, 0, self._count)
        lengths = np.linalg.norm(states, axis=1, keepdims=True)
        self.states[self._start : self._start + self._count] = states / np.maximum(lengths, np.finfo(np.float32).tiny)


class AttentionTap(Tap):
    """Keeps what some heads attend to, from the positions of the last pass that have logits."""

    def __init__(self, heads: Sequence[Head]) -> None:
        super().__init__(f"kq_soft_max-{layer}" for layer, _ in heads)
        self._heads = heads
        self._attention: dict[Head, Floats] = {}

    def attach(self, params: Any) -> None:
        super().attach(params)
        # Flash attention never forms the matrix.
        params.flash_attn_type = llama.LLAMA_FLASH_ATTN_TYPE_DISABLED

    def attention(self, position: int) -> Floats | None:
        """A row for each head and a column for each earlier position, or None if the last pass did not keep it."""
        row = position - (self._start + self._count - self._rows)
        if not 0 <= row < self._rows:
            return None
        return np.stack([self._attention[head][row, : position + 1] for head in self._heads])

    def _read(self, name: str, tensor: int) -> None:
        this = int(name.rpartition("-")[2])
        for layer, head in self._heads:
            if layer == this and self._rows:
                self._attention[layer, head] = _fetch(tensor, (head + 1) * self._count - self._rows, self._rows)
