"""Classic speculative decoding: a smaller model writes the draft."""

from __future__ import annotations

from fapply.errors import FapplyError
from fapply.model.local.context import Context
from fapply.model.local.weights import Weights

#: Each drafted token costs a pass of the smaller model, so long drafts do not pay.
TOKENS = 8
#: Models of one family pad the same vocabulary to different sizes: Qwen2.5's 1.5B and 7B by this much.
_PADDING = 128
#: Comparing every token takes a second; two vocabularies that agree on this many, spread evenly, are one.
_SAMPLES = 2000


class SmallerModel:
    def __init__(self, context: Context, vocabulary_size: int, length: int = TOKENS) -> None:
        self._context = context
        self._shared = min(vocabulary_size, context.weights.vocabulary_size)
        self._length = length

    def propose(self, tokens: list[int], room: int) -> list[int]:
        if max(tokens) >= self._shared:
            return []
        self._context.hold(tokens[:-1])
        draft = [tokens[-1]]
        for _ in range(min(self._length, room)):
            draft.append(int(self._context.evaluate(draft[-1:], rows=1)[0, : self._shared].argmax()))
        return draft[1:]


def check_vocabulary(model: Weights, smaller: Weights) -> None:
    few, many = sorted((model.vocabulary_size, smaller.vocabulary_size))
    sample = range(0, few, max(few // _SAMPLES, 1))
    if many - few > _PADDING or any(model.piece(token) != smaller.piece(token) for token in sample):
        raise FapplyError(
            "bad-model",
            f"The draft model {smaller.path.name} ({smaller.vocabulary_size} tokens) does not share the vocabulary "
            f"of {model.path.name} ({model.vocabulary_size} tokens).",
            "Give --draft-model a smaller model of the same family.",
        )
