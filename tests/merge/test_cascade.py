"""Which strategy runs, when a model is asked, and how placements become one plan."""

import pytest

from fapply.answer.edit import Edit, Snippet
from fapply.errors import Refusal
from fapply.merge.cascade import merge_edit
from fapply.merge.plan import Doubt, Options, Placement, Source
from tests.merge.handmade import Scripted, carried_out, placed, stopped
from tests.merge.samples import ORDERS
from tests.merge.support import Sample, assert_merges, refusal

STEPS = Sample("steps.txt", "wash\nrinse\n\ndry\nfold\n")
DIFF = "@@ ... @@\n-MAX_ITEMS = 50\n+MAX_ITEMS = 200\n"
SURE = ("    record.seal()", "    store.index(record)", "    store.flush()")
ADRIFT = ("# ... existing code ...", "    metrics.increment()", "# ... existing code ...")


def resolved(lines, strategy, resolver):
    return merge_edit(Source(ORDERS.text, ORDERS.path), Edit(snippets=(Snippet(lines),)), Options(strategy), resolver)


@pytest.mark.parametrize(("answer", "strategy"), [(DIFF, "ast"), ("MAX_ITEMS = 200\n", "diff")])
def test_a_strategy_takes_its_own_formats_only(answer, strategy):
    assert refusal(ORDERS, answer, strategy=strategy).reason == "wrong-strategy"


def test_a_diff_and_a_snippet_make_one_plan():
    answer = f"```diff\n{DIFF}```\n\nAnd index the record:\n\n```python\n" + "\n".join(SURE) + "\n```\n"
    assert_merges(ORDERS, answer, ("= 50", "= 200"), (SURE[0], "\n".join(SURE[:2])))


@pytest.mark.parametrize(("strategy", "calls"), [("auto", []), ("ast", []), ("model", ["settle"])])
def test_a_sure_hunk_goes_to_the_model_only_on_demand(strategy, calls):
    resolver = Scripted(placed(SURE, 60, 60, SURE[1], strategy="model"))
    assert resolved(SURE, strategy, resolver).text == ORDERS.text.replace(SURE[0], "\n".join(SURE[:2]))
    assert resolver.calls == calls


def test_a_doubt_goes_to_the_model():
    resolver = Scripted(placed(ADRIFT[1:2], 60, 60, ADRIFT[1], strategy="model"))
    assert resolved(ADRIFT, "auto", resolver).text == ORDERS.text.replace(SURE[0], f"{SURE[0]}\n{ADRIFT[1]}")
    assert resolver.calls == ["settle"]


def test_a_refusal_names_the_first_hunk_in_doubt():
    error = stopped(
        STEPS, placed(["soak"], 0, 0, "soak"), placed(["iron"], 4, 4, "iron", doubt=Doubt("why", "Cause.", "Do."))
    )
    assert (error.reason, error.message, error.advice) == ("why", "Cause.", "Do.")


def test_force_cannot_apply_a_hunk_with_no_candidate():
    assert stopped(STEPS, Placement(("iron",), "ast", (), Doubt("no-anchor", "")), force=True).reason == "no-anchor"


def test_hunks_are_applied_in_the_files_order():
    merge = carried_out(STEPS, placed(["iron"], 4, 4, "iron"), placed(["soak"], 0, 0, "soak"))
    assert (merge.text, merge.status) == ("soak\nwash\nrinse\n\ndry\niron\nfold\n", "applied")


def test_insertions_at_one_place_keep_the_answers_order():
    merge = carried_out(STEPS, placed(["spin"], 2, 2, "spin"), placed(["drain"], 2, 2, "drain"))
    assert merge.text == "wash\nrinse\nspin\ndrain\n\ndry\nfold\n"


@pytest.mark.parametrize("span", [(1, 4), (1, 1)], ids=["replaces", "inserts-inside"])
def test_two_hunks_may_not_change_one_line(span):
    error = stopped(STEPS, placed(["soak"], 0, 2, "soak"), placed(["iron"], *span, "iron"))
    assert (error.reason, error.message) == ("overlap", "Two parts of the answer both change line 2.")


def test_two_hunks_may_both_remove_the_blank_line_between_them():
    merge = carried_out(STEPS, placed(["rinse well"], 1, 3, "rinse well"), placed(["dry well"], 2, 4, "dry well"))
    assert merge.text == "wash\nrinse well\ndry well\nfold\n"


def test_under_auto_a_models_text_that_fails_the_check_leaves_the_rules_refusal():
    with pytest.raises(Refusal) as alone:
        resolved(ADRIFT, "auto", None)
    with pytest.raises(Refusal) as helped:
        resolved(ADRIFT, "auto", Scripted(placed(ADRIFT[1:2], 59, 62, ADRIFT[1], strategy="model")))
    assert (helped.value.reason, helped.value.placements) == (alone.value.reason, alone.value.placements)


def test_hunks_that_change_one_line_go_to_the_model(monkeypatch):
    both = [placed(["rinse well"], 1, 2, "rinse well"), placed(["rinse twice"], 1, 2, "rinse twice")]
    monkeypatch.setattr("fapply.merge.lazy.place_snippets", lambda *_: both)
    edit = Edit(snippets=tuple(Snippet(each.hunk) for each in both))
    model = Scripted(both[0], placed(["rinse twice"], 2, 2, "rinse twice"))
    merge = merge_edit(Source(STEPS.text, STEPS.path), edit, Options(), model)
    assert merge.text == STEPS.text.replace("rinse", "rinse well\nrinse twice")
