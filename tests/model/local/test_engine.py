"""Loading and the context, on a real model."""

from dataclasses import replace

import numpy as np
import pytest

from fapply.errors import FapplyError, Refusal
from fapply.model.local import engine as engines
from fapply.model.local import profile
from fapply.model.local.context import likeliest
from fapply.model.local.library import Device
from fapply.model.local.reply import Reply, question
from fapply.model.writer import Job, Observer
from fapply.settings import Settings, cache_folder
from tests.model.jobs import CODE, MARKER, PRICES, function, module
from tests.model.smollm import smollm

CODE_OF_TWO = module(function("apples"), function("pears"))
SMALL = Job(CODE_OF_TWO, f"{MARKER}\n{function('pears', 99)}")


class Heard(Observer):
    def __init__(self):
        self.notes, self.stats = [], []

    def note(self, message):
        self.notes.append(message)

    def finished(self, stats):
        self.stats.append(stats)


def test_the_fixed_head_of_the_prompt_is_read_once(engine):
    engine.warm(Settings())
    asked = question(engine.weights, SMALL)
    assert engine.context().hold(asked) < len(asked) - 80
    assert engine.context().hold(asked) == 0


def test_a_context_that_is_taken_back_is_as_one_that_never_went_on(engine):
    context, tokens = engine.context(Settings()), engine.weights.tokenize(function("figs"))
    context.hold(tokens[:20])
    before = context.evaluate(tokens[20:24], rows=2).copy()
    context.hold(tokens[:20] + tokens[::-1])
    context.rewind(20)
    assert np.allclose(context.evaluate(tokens[20:24], rows=2), before, atol=1e-3)


def test_a_long_draft_is_scanned_in_order():
    logits = np.random.default_rng(0).random((101, 50), np.float32)
    assert likeliest(logits) == logits.argmax(axis=1).tolist()


def test_a_merge_that_the_model_cannot_hold_is_refused_unread(engine):
    job = replace(PRICES, code=CODE * 3, guesses=())
    with pytest.raises(Refusal, match="holds 2,048"):
        engine.write(Settings(), job, Reply(engine.weights, job), Observer())


@pytest.mark.parametrize("content", [b"", b"not a model", None], ids=["empty", "text", "cut off"])
def test_a_file_that_is_no_whole_model_is_an_error_with_llama_cpps_reason(tmp_path, capfd, content):
    path = tmp_path / "broken.gguf"
    with smollm().open("rb") as whole:
        path.write_bytes(whole.read(3_000_000) if content is None else content)
    with pytest.raises(FapplyError) as error:
        engines.Engine(path, Observer())
    assert error.value.reason == "bad-model" and "no reason" not in error.value.message
    assert capfd.readouterr() == ("", "")


def test_a_gpu_that_is_short_of_memory_gets_fewer_layers_and_the_user_hears_of_it(monkeypatch):
    load, heard = engines._loaded, Heard()

    def short_of_memory(path, size, layers, batch):
        if not 0 <= layers <= 12:
            raise FapplyError("model-failed", "Out of memory.")
        return load(path, size, layers, batch)

    monkeypatch.setattr(engines, "_loaded", short_of_memory)
    monkeypatch.setattr(engines, "devices", lambda: [Device("a small card", gpu=True)])
    engines.Engine(smollm(), heard, 256).close()
    assert heard.notes == ["The GPU is short of memory: it runs 12 of the model's 31 layers."]


@pytest.mark.parametrize("damage", ["", "[]", '{"version": 1}', '{"version": 1, "pass-cost": "dear"}'])
def test_a_measurement_is_kept_and_made_again_if_its_file_is_damaged(engine, monkeypatch, damage):
    monkeypatch.setattr(profile, "_measure_pass_cost", lambda context: 7.0)
    profile.pass_cost(engine.context(), again=True)
    monkeypatch.setattr(profile, "_measure_pass_cost", lambda context: 8.0)
    assert profile.pass_cost(engine.context()) == 7.0
    for file in cache_folder().glob("profiles/*-pass-cost.json"):
        file.write_text(damage)
    assert profile.pass_cost(engine.context()) == 8.0
