"""Inputs on which the fuzzer found a pass over everything for each line. They now end, with the right result."""

import pytest

from fapply.answer.read import read_edits
from tests.merge.diff.support import SHOP, applied, block, diff, refusal, shop, text

MANY = 5000


def test_a_hunk_that_spans_a_file():
    before = [line for number in range(MANY) for line in (f"def f{number}():", f"    return {number}")]
    lines = [each for line in before for each in ([f"-{line}", f"+{line} + 1"] if "return" in line else [f" {line}"])]
    assert applied(text(*before), diff(*lines)) == text(*(line[1:] for line in lines if line[0] != "-"))


def test_blank_context_that_the_file_lacks():
    assert applied(SHOP, diff(" import json", *["+", " "] * MANY, " import os")) == shop(
        "json\n", "json\n" + "\n" * (2 * MANY - 1)
    )


@pytest.mark.parametrize("line", ["-...", "-- ", " # ..."])
def test_a_long_run_of_markers_or_signatures(line):
    assert refusal(SHOP, diff("@@ -1,2 +1,2 @@", "-import json", *[line] * MANY, "+import csv")).reason == "no-match"


def test_an_answer_for_thousands_of_files():
    answer = "".join(f"--- a/{number}.py\n+++ b/{number}.py\n@@\n-a\n+b\n" for number in range(MANY))
    assert [edit.path for edit in read_edits(answer, lambda _: "a\n")] == [f"{number}.py" for number in range(MANY)]


def test_a_search_block_full_of_fences():
    fences = text(*["```"] * MANY)
    answer = "```\n" + block("Title\n", "Title\n" + fences) + "```\n"
    assert applied("Title\n", answer, "notes.md") == "Title\n" + fences


def test_a_long_run_of_markers_among_new_lines():
    answer = block("import json\nimport os\n", "import json\n" + "# ...\nimport re\n" * MANY)
    assert refusal(SHOP, answer).reason == "ambiguous"
