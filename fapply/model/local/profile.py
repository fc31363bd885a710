"""What has been measured of a model on this machine, kept between runs."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import Any, TypeVar

from fapply.model.local.context import Context, likeliest
from fapply.model.local.weights import Weights
from fapply.settings import cache_folder

T = TypeVar("T")

#: Part of each entry's key, so that an entry of another version is never read.
VERSION = 1

#: A busy moment can spoil a measurement; no device lies outside these.
_PASS_COSTS = (2.0, 200.0)


def remembered(
    weights: Weights, name: str, measure: Callable[[], T], read: Callable[[Any], T], again: bool = False
) -> T:
    """The cache may be lost, damaged or read-only: that only costs the measurement."""
    status = weights.path.stat()
    key = repr((VERSION, os.path.realpath(weights.path), status.st_size, status.st_mtime_ns, weights.device))
    file = cache_folder() / "profiles" / f"{hashlib.sha256(key.encode()).hexdigest()[:16]}-{name}.json"
    if not again:
        with suppress(OSError, ValueError, KeyError, TypeError):
            return read(json.loads(file.read_text())[name])
    value = measure()
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps({"version": VERSION, name: value}))
    return value


def pass_cost(context: Context, again: bool = False) -> float:
    """What a pass costs before its first token, in tokens: about 4 on a CPU and 30 on a GPU."""
    return remembered(context.weights, "pass-cost", lambda: _measure_pass_cost(context), float, again)


def _measure_pass_cost(context: Context) -> float:
    def seconds(count: int) -> float:
        start, began = len(context.tokens), perf_counter()
        likeliest(context.evaluate([0] * count, rows=count))
        context.rewind(start)
        return perf_counter() - began

    context.rewind(context.size - context.batch)
    many, tries = (context.batch // 2, 3) if context.weights.on_gpu else (32, 1)
    alone = min(seconds(1) for _ in range(4))
    each = (min(seconds(many) for _ in range(tries)) - alone) / (many - 1)
    least, most = _PASS_COSTS
    return round(min(max(alone / each - 1, least), most), 1) if each > 0 else most
