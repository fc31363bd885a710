"""A second run changes nothing, and a first run is not mistaken for a second."""

import pytest

from tests.merge.diff.support import SHOP, applied, block, diff, merge, patch, refusal, text

TOTAL = SHOP[SHOP.index("    def total") : SHOP.index("\n\nclass Wishlist")]


@pytest.mark.parametrize(
    "answer",
    [
        diff(" import os", "+import sys"),
        diff("+import csv", " import json"),
        diff("@@ -1,2 +1,3 @@", " import json", " import os", "+import sys"),
        diff("         data = json.load(file)", '-    print("loaded", path)', "     return data"),
        diff("-return amount", "+return round(amount)"),
        block("import os\n", "import os\nimport sys\n"),
        block('"loaded"\n', '"loaded" + SUFFIX\n'),
        block(f"        return self\n\n{TOTAL}\n\nclass Wishlist:\n", "        return self\n\n\nclass Wishlist:\n"),
        patch("@@ def load(path):", '+    """Read a cart."""'),
        patch("@@", "+load('cart.json')"),
    ],
)
def test_a_second_run_changes_nothing(answer):
    once = applied(SHOP, answer)
    assert once != SHOP
    assert merge(once, answer).status == "unchanged"


def test_the_rest_of_a_half_applied_answer_is_applied():
    first = (" import os", "+import sys")
    both = diff(*first, "@@ ... @@", "-    return data", "+    return dict(data)")
    assert applied(applied(SHOP, diff(*first)), both) == applied(SHOP, both)


def test_new_lines_that_exist_elsewhere_are_still_written():
    original = text("def a():", "    start()", "    stop(now)", "def b():", "    start()", "    stop()")
    assert applied(original, diff("     start()", "-    stop()", "+    stop(now)")) == original.replace("p()", "p(now)")


def test_a_hunk_that_reads_both_ways_among_applied_ones_is_a_doubt():
    original = text(
        "import signal", "def a():", "    start()", "    stop(now)", "def b():", "    start()", "    stop()"
    )
    answer = diff("-import sched", "+import signal", "@@ ... @@", "     start()", "-    stop()", "+    stop(now)")
    assert refusal(original, answer).message == "It fits at line 6, but it may be already there at line 3."


def test_a_large_deletion_with_a_slip_outweighs_closers_that_meet_elsewhere():
    kept = text(
        "class View {",
        "    void draw() {",
        "        if (dirty) {",
        "            paint();",
        "        }",
        "        flush();",
        "    }",
    )
    gone = text("", "    void resize() {", "        if (visible) {", "            layout();", "        }", "    }")
    answer = diff("         }", "     }", *("-" + line for line in gone.splitlines()), " }")
    assert applied(kept + gone + "}\n", answer, "View.java") == kept + "}\n"


def test_a_misquoted_deletion_is_not_taken_as_done():
    answer = diff("         data = json.load(file)", '-    print("loading", path)')
    assert refusal(SHOP, answer).reason == "no-match"


def test_a_closer_at_the_end_of_the_file_does_not_show_an_addition_to_be_there():
    assert refusal("f() {\n  g();\n}\n", block("", "}\n"), "f.js").reason == "no-anchor"


def test_creating_a_file_that_exists():
    answer = text("*** Begin Patch", "*** Add File: app.py", "+import os", "*** End Patch")
    assert merge("import os\n", answer).status == "unchanged"
    assert refusal(SHOP, answer).reason == "exists"
