"""The rungs of the benchmark, and the run of one case up them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from itertools import product
from time import perf_counter

import numpy as np

from fapply.answer.read import read_edit
from fapply.errors import FapplyError, Refusal
from fapply.merge.cascade import merge_edit
from fapply.merge.lazy import place_snippets
from fapply.merge.plan import Options, Source
from fapply.model.bench.cases import Case
from fapply.model.bench.replay import Perfect, Replay, true_texts
from fapply.model.drafts import Draft
from fapply.model.local.engine import Engine
from fapply.model.local.reply import Reply
from fapply.model.resolver import ModelResolver
from fapply.model.tasks import tasks
from fapply.model.writer import Job, Observer, Stats, Written, essence
from fapply.settings import Settings

#: Each rung's draft kind, in an order that lets neighbours share one evaluation of the prompt.
RUNGS = {
    "batch": "none",  # The true result as its own draft: none can be faster.
    "none": "none",
    "library": "none",  # llama-cpp-python's own lookup, in our loop.
    "model": "model",
    "lookup": "lookup",
    "markers": "guided",  # With the ast strategy's candidate withheld.
    "guided": "guided",
    "windows": "guided",
    "pld+": "pld+",
    "pld+last": "pld+",
    "pld+attention": "pld+attention",
}
#: A rung that takes less than this many seconds is run again, up to so many times, and the median is kept.
_STEADY_SECONDS = 1.5
_MOST_RUNS = 5


@dataclass(frozen=True)
class Row:
    case: str
    rung: str
    draft_tokens: int | None
    ngram: int | None
    stats: Stats
    #: The whole merge with a warm model: placing, the prompt, generation and the check.
    total_seconds: float
    #: The result is the true one, blank lines aside. Under replay that tests only the windows and the check.
    right: bool


class Ladder:
    """It stands in for the writer, so that each rung is a real merge under `--strategy model`."""

    def __init__(self, engine: Engine, settings: Settings, replay: bool, observer: Observer) -> None:
        self._engine, self._base, self._replay, self._observer = engine, settings, replay, observer
        self._settings, self._rung = settings, ""
        self._truths: dict[str, str] = {}
        self._stats = Stats()

    def climb(
        self, case: Case, rungs: Sequence[str], lengths: Sequence[int | None], ngrams: Sequence[int | None]
    ) -> Iterator[Row]:
        read: Stats | None = None
        self._engine.warm(replace(self._base, draft="none"))
        for rung in (rung for rung in RUNGS if rung in rungs):
            swept = product(
                [None] if rung in ("batch", "none") else lengths,
                ngrams if rung == "library" or RUNGS[rung].startswith(("lookup", "pld")) else [None],
            )
            for length, ngram in swept:
                self._rung = rung
                self._settings = replace(
                    self._base,
                    draft=RUNGS[rung],
                    draft_tokens=length,
                    ngram=ngram,
                    draft_layer=-1 if rung == "pld+last" else self._base.draft_layer,
                )
                if rung == "windows" or rung.startswith("pld"):
                    read = None
                row = self._steady(case, read)
                read = row.stats
                yield row

    def _steady(self, case: Case, read: Stats | None) -> Row:
        rows: list[Row] = []
        while len(rows) < _MOST_RUNS and sum(row.total_seconds for row in rows) < _STEADY_SECONDS:
            rows.append(self._merge(case, read))
        return sorted(rows, key=lambda row: row.total_seconds)[(len(rows) - 1) // 2]

    def _merge(self, case: Case, read: Stats | None) -> Row:
        """`read` is what the prompt cost, if the rung before has left it in the context."""
        source, expected = Source(case.original, case.path), Source(case.expected)
        edit, _ = read_edit(case.snippet, case.path, case.original)
        if edit.hunks or not edit.snippets:
            raise FapplyError("bad-cases", f"Case {case.id} is not a lazy snippet.", "The model merges no diffs.")
        options, windowed = Options(strategy="model"), self._rung == "windows"
        placements = place_snippets(source, edit, options)
        self._truths = true_texts(tasks(source, edit, placements, options, windowed), placements, expected)
        if read is None:
            self._engine.warm(self._settings)
        self._stats = Stats()
        began = perf_counter()
        try:
            merged = merge_edit(source, edit, options, ModelResolver(self, windowed)).text
        except Refusal:
            merged = ""
        total, stats = perf_counter() - began, self._stats
        if read:
            total += read.prompt_seconds - stats.prompt_seconds
            stats = replace(stats, prompt_tokens=read.prompt_tokens, prompt_seconds=read.prompt_seconds)
        right = essence(merged) == essence(case.expected)
        return Row(case.id, self._rung, self._settings.draft_tokens, self._settings.ngram, stats, total, right)

    def _write(self, job: Job) -> Written:
        weights = self._engine.weights
        replay = Replay(weights, job, self._truths[job.code])
        reply = replay if self._replay or self._rung == "batch" else Reply(weights, job)
        draft: Draft | None = None
        if self._rung == "batch":
            draft = Perfect(replay)
        elif self._rung == "library":
            draft = _LibraryLookup(self._settings)
        elif self._rung == "markers":
            job = replace(job, guesses=())
        stats = self._engine.write(self._settings, job, reply, self._observer, draft)
        self._stats = Stats(*(a + b for a, b in zip(astuple(self._stats), astuple(stats), strict=True)))
        return Written(reply.text())

    def write(self, jobs: Sequence[Job]) -> list[Written]:
        return [self._write(job) for job in jobs]


class _LibraryLookup:
    def __init__(self, settings: Settings) -> None:
        from llama_cpp.llama_speculative import LlamaPromptLookupDecoding

        usual = LlamaPromptLookupDecoding()
        self._lookup = LlamaPromptLookupDecoding(
            settings.ngram or usual.max_ngram_size, settings.draft_tokens or usual.num_pred_tokens
        )

    def propose(self, tokens: list[int], room: int) -> list[int]:
        return list(self._lookup(np.array(tokens, np.intc)).tolist())


def figures(row: Row, earlier: Sequence[Row]) -> dict[str, str | float | None]:
    """A row as it is published. Its ratios are to the `none` and `batch` rows of the same case, if they ran."""
    stats = row.stats
    beside = {other.rung: other for other in [*earlier, row] if other.case == row.case}
    none, batch = beside.get("none"), beside.get("batch")
    return {
        "case": row.case,
        "draft": row.rung,
        "draft_tokens": row.draft_tokens,
        "ngram": row.ngram,
        "prompt_tokens": stats.prompt_tokens,
        "tokens": stats.tokens,
        "passes": stats.passes,
        "prompt_seconds": round(stats.prompt_seconds, 4),
        "generation_seconds": round(stats.seconds, 4),
        "total_seconds": round(row.total_seconds, 4),
        "tokens_per_second": _ratio(stats.tokens, stats.seconds),
        "speed_up": _ratio(_rate(row), _rate(none)) if none else None,
        "total_speed_up": _ratio(none.total_seconds, row.total_seconds) if none else None,
        "tokens_per_pass": _ratio(stats.tokens, stats.passes),
        "evaluated_per_token": _ratio(stats.evaluated, stats.tokens),
        "share_of_batch_rate": _ratio(_rate(row), _rate(batch)) if batch else None,
        "right": row.right,
    }


def _rate(row: Row) -> float:
    return row.stats.tokens / row.stats.seconds if row.stats.seconds else 0.0


def _ratio(one: float, other: float) -> float | None:
    return round(one / other, 3) if other else None
