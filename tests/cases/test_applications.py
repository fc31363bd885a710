"""The application rounds that the code was debugged on. Each case is right, unless it is listed as failing."""

import json
import tomllib
from pathlib import Path

import pytest

from benchmarks.accuracy.__main__ import ROUNDS, merged
from benchmarks.accuracy.cases import rebuild
from benchmarks.accuracy.grades import grade

FAILING = tomllib.loads((Path(__file__).parent / "failing_in_applications.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", FAILING)
def test_round(name, tmp_path):
    stored = [json.loads(line) for line in (ROUNDS / f"{name}.jsonl").read_bytes().splitlines()]
    failing = {}
    for case in rebuild(stored, tmp_path):
        if (found := grade(case, merged(case, strict=False))) != "right":
            failing.setdefault(found, []).append(case["id"])
    assert failing == FAILING[name]
