"""Drafts that copy what followed an earlier occurrence of the last tokens: prompt lookup (PLD) and PLD+."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from fapply.model.local.taps import AttentionTap, StateTap

NGRAM = 3
#: The published lengths, which were chosen for a GPU.
LOOKUP_TOKENS = 100
RANKED_TOKENS = 70
#: A CPU pays for every token that a miss throws away.
CPU_LOOKUP_TOKENS = 32
#: The layer that arXiv 2412.01447 found best.
LAYER = 9

Places = NDArray[np.intp]


class Lookup:
    """Copies from the latest place where the last `ngram` tokens stand, or as many of them as stand anywhere."""

    def __init__(self, length: int = LOOKUP_TOKENS, ngram: int = NGRAM) -> None:
        self._length = length
        self._ngram = ngram
        self._known: NDArray[np.int32] = np.empty(0, np.int32)

    def propose(self, tokens: list[int], room: int) -> list[int]:
        known = self._known = np.concatenate([self._known, np.array(tokens[len(self._known) :], np.int32)])
        places = np.flatnonzero(known[1:-1] == known[-1]) + 1
        if not places.size:
            return []
        for back in range(1, min(self._ngram, len(known))):
            longer = places[(places >= back) & (known[np.maximum(places - back, 0)] == known[-1 - back])]
            if not longer.size:
                break
            places = longer
        after = self._best(places, len(tokens) - 1) + 1
        return tokens[after : after + min(self._length, room)]

    def _best(self, places: Places, last: int) -> int:
        return int(places[-1])


class StateLookup(Lookup):
    """Copies from the place whose preceding hidden state is most like the present one."""

    def __init__(self, tap: StateTap, length: int = RANKED_TOKENS, ngram: int = 1) -> None:
        super().__init__(length, ngram)
        self._tap = tap

    def _best(self, places: Places, last: int) -> int:
        return int(places[(self._tap.states[places - 1] @ self._tap.states[last - 1]).argmax()])


class AttentionLookup(Lookup):
    """Copies from the place that some copy head attended to most when the last token was chosen."""

    def __init__(self, tap: AttentionTap, length: int = RANKED_TOKENS, ngram: int = 1) -> None:
        super().__init__(length, ngram)
        self._tap = tap

    def _best(self, places: Places, last: int) -> int:
        attention = self._tap.attention(last - 1)
        if attention is None:
            return super()._best(places, last)
        return int(places[attention[:, places].max(axis=0).argmax()])
