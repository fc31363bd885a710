"""What holds for any change. Each seed is a case of its own, named in the failure."""

from random import Random

import pytest

from fapply.errors import Refusal
from tests.merge.diff.changes import FORMATS, HABITS, hunks_of, random_change, spoiled, written
from tests.merge.diff.support import applied, refusal

SEEDS = range(60)


@pytest.mark.parametrize("context", [0, 1, 3])
def test_a_true_diff_gives_its_result(context):
    for seed in SEEDS:
        change = random_change(Random(seed))
        answer = written(hunks_of(change, context), change.path, "unified")
        assert applied(change.original, answer, change.path) == change.expected, seed


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("form", FORMATS)
def test_a_spoiled_edit_gives_its_result_and_gives_it_once(form, habit):
    for seed in SEEDS:
        change = random_change(rng := Random(seed))
        answer = spoiled(change, form, habit, rng)
        assert applied(change.original, answer, change.path) == change.expected, seed
        assert applied(change.expected, answer, change.path) == change.expected, seed


@pytest.mark.parametrize("form", FORMATS)
def test_an_edit_of_another_file_is_refused(form):
    for seed in SEEDS:
        change, other = random_change(Random(seed)), random_change(Random(seed + 1000))
        answer = written(hunks_of(change), change.path, form)
        assert refusal(other.original, answer, change.path).reason == "no-match", seed


@pytest.mark.parametrize("form", ["unified", "patch"])
def test_no_prefix_of_an_edit_is_applied(form):
    for seed in SEEDS[:10]:
        change = random_change(Random(seed))
        answer = written(hunks_of(change), change.path, form).rstrip()
        for length in range(answer.index("@@"), len(answer), 7):
            with pytest.raises(Refusal):
                applied(change.original, answer[:length], change.path)
