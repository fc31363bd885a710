"""The tools that make cases and fit the merger to them run, here on the samples. They write nothing."""

import json
import subprocess
import sys
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.fit.lessons import lessons
from benchmarks.fit.ranker import hunks_of, train
from benchmarks.generate import __main__ as generate
from benchmarks.generate.invent import invent
from fapply.merge.lazy import ranker
from tests.merge.changes import CHANGES, cases
from tests.merge.samples import ORDERS

#: Tracing replaces the weights, so it needs a process of its own.
FIT = """
import sys
from benchmarks.fit.__main__ import gather, solve, trace
print(abs(solve(*gather(sys.argv[1:], len(trace())))).max())
"""


def test_the_generator_repeats_itself_for_a_seed():
    found = [
        {"source": sample.path, "path": sample.path, "original": sample.text, "expected": sample.changed(change).text}
        for sample, changes in CHANGES.items()
        for change in changes
    ]
    first, again, other = (list(islice(generate.cases(found, seed), 40)) for seed in (1, 1, 2))
    assert first == again != other
    assert {"agent", "outline", "signs"} <= {case["kind"] for case in first}


def test_invented_edits_add_and_remove_code():
    texts = {invent(ORDERS.text, ORDERS.path, Random(seed)) for seed in range(60)} - {None, ORDERS.text}
    assert len(texts) > 20
    assert min(map(len, texts)) < len(ORDERS.text) < max(map(len, texts))


def test_each_lesson_sets_one_right_reading_against_wrong_ones():
    hunks = [hunk for case in cases("terse", range(20)) for hunk in lessons(case) or ()]
    assert hunks
    for readings in hunks:
        assert sorted(right for right, _, _ in readings) == [False] * (len(readings) - 1) + [True]


def test_a_result_that_no_reading_gives_teaches_nothing():
    case = next(cases("agent", range(20)))
    assert lessons({**case, "expected": "pass\n"}) is None


def test_a_round_of_fitting_moves_the_weights(tmp_path):
    path = tmp_path / "cases.jsonl"
    path.write_text("".join(json.dumps(case) + "\n" for case in cases("terse", range(6))))
    command = [sys.executable, "-c", FIT, path]
    output = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=True).stdout
    assert 0 < float(output.split()[-1]) < float("inf")


def test_training_gives_a_network_of_the_size_that_the_package_holds():
    hunks = [hunk for case in cases("terse", range(8)) for hunk in hunks_of(case)]
    assert any(hunk.right.any() for hunk in hunks)
    network = train(hunks, np.ones(len(hunks)))
    assert np.isfinite(network).all()
    assert len(network.astype("<f4").tobytes()) == Path(ranker.PATH).stat().st_size
