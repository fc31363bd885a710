"""`fapply bench`: every draft kind, timed on the user's own model and hardware."""

import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from fapply.cli import options
from fapply.cli.output import Output
from fapply.cli.progress import TerminalObserver
from fapply.cli.terminal import visible, write
from fapply.errors import FapplyError
from fapply.model import store
from fapply.settings import load_settings

app = Typer()

_REPLAY_NOTE = "Replay: real passes, the true result as the model's choice. No test of accuracy."
#: A figure's key, its heading in two lines, and its format.
_COLUMNS = (
    ("prompt_seconds", "prompt", "s", "{:.3g}"),
    ("generation_seconds", "write", "s", "{:.3g}"),
    ("tokens_per_second", "", "tok/s", "{:.1f}"),
    ("speed_up", "speed", "-up", "{:.1f}x"),
    ("total_speed_up", "end to", "end", "{:.1f}x"),
    ("tokens_per_pass", "tokens", "/pass", "{:.1f}"),
    ("evaluated_per_token", "eval.", "/kept", "{:.2f}"),
    ("share_of_batch_rate", "batch", "rate", "{:.0%}"),
)
#: Room in the context for the prompt's own words and for a reply that runs a little long.
_SPARE_TOKENS = 512
#: Python's own library, from which cases are made, runs out of suitable functions beyond this.
_MOST_TOKENS = 6000


@app.command()
def bench(
    model: options.Model = None,
    replay: Annotated[
        bool, Option("--replay", help="Time a perfect model: take the true result as its choice.")
    ] = False,
    cases: Annotated[
        Path | None, Option("--cases", metavar="FILE", help="JSON lines with path, original, snippet and expected.")
    ] = None,
    sizes: Annotated[str, Option("--sizes", metavar="N,...", help="The tokens in each made case.")] = "250,1000,4000",
    draft: Annotated[str, Option("--draft", metavar="ROW,...", help="Run only these rows.")] = "",
    draft_tokens: Annotated[str, Option("--draft-tokens", metavar="N,...", help="Try each length of draft.")] = "",
    ngram: Annotated[str, Option("--ngram", metavar="N,...", help="Try each length of match.")] = "",
    draft_model: options.DraftModel = None,
    draft_layer: options.DraftLayer = None,
    json: options.Json = False,
) -> None:
    """Time every draft kind on your model and hardware.

    On a CPU the whole ladder takes long; start with: fapply bench --sizes 250
    """
    settings = load_settings(model=model, draft_model=draft_model, draft_layer=draft_layer)
    lengths, ngrams = _numbers("--draft-tokens", draft_tokens), _numbers("--ngram", ngram)
    wanted = _numbers("--sizes", sizes)
    if max(wanted, default=0) > _MOST_TOKENS:
        raise FapplyError("usage", f"--sizes is {sizes}.", f"A made case has at most {_MOST_TOKENS:,} tokens.")
    path = store.locate(settings.model)
    store.require("llama_cpp")
    from fapply.model.bench.cases import make_case, read_cases
    from fapply.model.bench.ladder import RUNGS, Ladder, Row, figures
    from fapply.model.local.engine import Engine
    from fapply.model.local.profile import pass_cost
    from fapply.model.local.weights import Weights

    rungs = draft.split(",") if draft else [rung for rung in RUNGS if rung != "model" or settings.draft_model]
    if unknown := set(rungs) - set(RUNGS):
        raise FapplyError("usage", f"--draft has no row {min(unknown)!r}.", f"Choose among {', '.join(RUNGS)}.")
    vocabulary = Weights(path, vocabulary_only=True)

    def count(text: str) -> int:
        return len(vocabulary.tokenize(text))

    merges = read_cases(cases) if cases else [make_case(size, count) for size in wanted]
    if not merges:
        raise FapplyError("usage", "--sizes is empty.", "Give whole numbers, as in 250,1000.")
    size = max(count(case.original + case.snippet + case.expected) for case in merges) + _SPARE_TOKENS
    observer = TerminalObserver()
    engine = Engine(path, observer, size)
    ladder = Ladder(engine, replace(settings, window=True), replay, observer)
    cost = pass_cost(engine.context(), again=True)
    if not json:
        _print(f"{path.name} on {engine.weights.device}; a pass costs as much as {cost:g} tokens.")
        _print(_REPLAY_NOTE if replay else "Live: the model writes.")
        _print("A row marked ! did not give the true result.")
    results = []
    try:
        for case in merges:
            rows: list[Row] = []
            if not json:
                _print(f"\n{case.id}: {count(case.original):,} tokens")
                _print(" " * 15 + "".join(f"{column[1]:>8}" for column in _COLUMNS))
                _print(f"{'draft':15}" + "".join(f"{column[2]:>8}" for column in _COLUMNS))
            for row in ladder.climb(case, rungs, lengths or [None], ngrams or [None]):
                observer.idle()
                results.append(figures(row, rows))
                rows.append(row)
                if not json:
                    _print(_line(results[-1]))
    finally:
        observer.idle()
    if json:
        about = {"model": str(path), "device": engine.weights.device, "pass_cost": cost, "replay": replay}
        Output().print_json({**about, "rows": results})
    engine.close()


def _numbers(flag: str, text: str) -> list[int]:
    words = [word.strip() for word in text.split(",")] if text else []
    if not all(word.isdecimal() and int(word) for word in words):
        raise FapplyError("usage", f"{flag} is {text!r}.", "Give whole numbers above 0, as in 10,100.")
    return [int(word) for word in words]


def _line(figures: Mapping[str, object]) -> str:
    swept = "".join(f" {sign}{figures[key]}" for sign, key in (("k", "draft_tokens"), ("n", "ngram")) if figures[key])
    cells = ("-" if figures[key] is None else form.format(figures[key]) for key, _, _, form in _COLUMNS)
    name = f"{figures['draft']}{swept}{'' if figures['right'] else ' !'}"
    return f"{name:15}" + "".join(f"{cell:>8}" for cell in cells)


def _print(text: str) -> None:
    write(sys.stdout, "".join(visible(line) + "\n" for line in text.split("\n")))
