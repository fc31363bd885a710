"""The guided draft, counted with a real tokenizer and no forward pass."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.count_drafts import replayed
from fapply.model.drafts.guided import Guided, cheapest_cut
from fapply.model.writer import Job
from tests.model.jobs import CODE, MARKER, MERGED, NAMES, PRICES, function, module

GPU, CPU = 50, 4


def counted(vocabulary, job, truth, cost=GPU, length=None):
    return replayed(vocabulary, job, truth, lambda job, start: Guided(vocabulary, job, start, cost, length), 1024)


def test_a_right_candidate_wastes_no_token_and_its_drafts_are_longer_where_a_pass_costs_more(vocabulary):
    on_gpu, on_cpu = (counted(vocabulary, PRICES, MERGED, cost) for cost in (GPU, CPU))
    assert on_gpu.evaluated == on_cpu.evaluated == on_gpu.tokens > 500
    assert on_gpu.passes == 1 < on_cpu.passes


def test_a_given_length_replaces_the_one_that_pays_best(vocabulary):
    stats = counted(vocabulary, PRICES, MERGED, length=9)
    assert stats.passes == -(-stats.tokens // 10)


def test_with_no_candidate_the_markers_lead_through_both_texts(vocabulary):
    stats = counted(vocabulary, replace(PRICES, guesses=()), MERGED)
    assert stats.passes <= 4 and stats.evaluated == stats.tokens


FUNCTIONS = list(map(function, NAMES))
NEW = "def total(basket):\n    prices = [item.price for item in basket]\n    return sum(prices) + delivery(basket)"
ADDED = Job(CODE, f"{MARKER}\n{NEW}\n{MARKER}", (module(*FUNCTIONS, NEW),))


@pytest.mark.parametrize(
    ("job", "truth"),
    [
        pytest.param(ADDED, module(*FUNCTIONS[:4], NEW, *FUNCTIONS[4:]), id="placed elsewhere"),
        pytest.param(replace(ADDED, guesses=(CODE,)), module(*FUNCTIONS[:4], NEW, *FUNCTIONS[4:]), id="left out"),
        pytest.param(PRICES, CODE, id="not applied"),
        pytest.param(PRICES, MERGED.replace(f"{FUNCTIONS[2]}\n\n\n", ""), id="a function dropped"),
        pytest.param(PRICES, MERGED.replace("so many figs", "so many ripe figs"), id="a word invented"),
        pytest.param(PRICES, MERGED + "\n", id="a final newline"),
    ],
)
def test_the_route_is_found_again_soon_after_a_miss(vocabulary, job, truth):
    stats = counted(vocabulary, job, truth)
    assert stats.passes <= 10
    assert counted(vocabulary, job, truth, CPU).evaluated <= 1.3 * stats.tokens


def test_a_run_that_is_indented_anew_is_followed_at_its_new_depth(vocabulary):
    code = "\n".join(f"total += price_of_{name}(basket.{name})" for name in NAMES)
    truth = "if basket:\n    " + code.replace("\n", "\n    ")
    assert counted(vocabulary, Job(code, f"if basket:\n{MARKER}", (f"if basket:\n{code}",)), truth).passes <= 6


TEXTS = st.lists(st.sampled_from(["", " ", "\t}", "  a = 1", "long_enough()", "é", MARKER, "</updated-code>"])).map(
    "\n".join
)


@settings(deadline=None)
@given(TEXTS, TEXTS, st.none() | TEXTS, TEXTS)
def test_any_reply_to_any_job_is_followed_to_its_end(vocabulary, code, update, guess, truth):
    stats = counted(vocabulary, Job(code, update, () if guess is None else (guess,)), truth)
    assert 1 <= stats.passes <= stats.tokens <= stats.evaluated


def test_a_draft_is_cut_after_a_risk_only_if_what_follows_outweighs_a_pass():
    assert cheapest_cut([(10, 0.5), (200, 0.0)], GPU) == 1
    assert cheapest_cut([(10, 0.5), (20, 0.0)], GPU) == 2
    assert cheapest_cut([(10, 0.5), (20, 0.0)], CPU) == 1
