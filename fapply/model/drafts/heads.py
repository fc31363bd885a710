"""Finding a model's copy heads: those that, in a repeated text, look at the token that is to come next."""

from __future__ import annotations

import random

import numpy as np

from fapply.model.local.context import Context
from fapply.model.local.profile import remembered
from fapply.model.local.taps import AttentionTap, Head
from fapply.model.local.weights import Weights

#: As in arXiv 2412.01447.
_HEADS = 50
#: The text has few distinct words, so a head that only matches the last token cannot score.
_WORDS = ("count", "total", "name", "path", "index", "value", "line", "size", "item", "key", "text", "node")
_TOKENS = 96


def copy_heads(weights: Weights) -> list[Head]:
    return remembered(
        weights, "copy-heads", lambda: _calibrate(weights), lambda kept: [(int(a), int(b)) for a, b in kept]
    )


def _calibrate(weights: Weights) -> list[Head]:
    chance = random.Random(0)
    text = "".join("{} = {}({})\n".format(*chance.sample(_WORDS, 3)) for _ in range(_TOKENS))
    once = weights.tokenize(text)[:_TOKENS]
    every = [(layer, head) for layer in range(weights.layers) for head in range(weights.heads)]
    tap = AttentionTap(every)
    context = Context(weights, 2 * _TOKENS, tap)
    try:
        context.hold(once)
        context.evaluate(once, rows=_TOKENS)
    finally:
        context.close()
    rows = ((tap.attention(_TOKENS + offset), offset + 1) for offset in range(_TOKENS - 1))
    scores = np.sum([attention[:, source] for attention, source in rows if attention is not None], axis=0)
    return [every[index] for index in np.argsort(-scores)[:_HEADS]]
