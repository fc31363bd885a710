"""A hunk that fits several places, or that shows no old line at all."""

import pytest

from tests.merge.diff.support import SHOP, applied, block, diff, patch, refusal, shop, text

TWICE = ("         self.items.append(item)", "-        return self", "+        return item")
FIRST, SECOND = (shop("return self", "return item", occurrence) for occurrence in (1, 2))
ROWS = text(*(line for number in range(300) for line in (f"def row_{number}():", "    check()", "    return 0", "")))


def test_two_places_are_refused_and_listed():
    refused = refusal(SHOP, diff(*TWICE))
    assert (refused.reason, refused.message) == ("ambiguous", "It fits 2 places, at lines 8, 20.")
    assert applied(SHOP, diff(*TWICE), picks={1: 2}) == SECOND


@pytest.mark.parametrize(("line", "expected"), [(8, FIRST), (20, SECOND), (21, SECOND)])
def test_a_line_number_chooses(line, expected):
    assert applied(SHOP, diff(f"@@ -{line},2 +{line},2 @@", *TWICE)) == expected


@pytest.mark.parametrize("header", ["@@ -14,2 +14,2 @@", "@@ -18,7 +18,9 @@"])
def test_a_number_between_the_places_or_in_a_made_up_header_does_not(header):
    assert refusal(SHOP, diff(header, *TWICE)).reason == "ambiguous"


def test_a_start_line_hint_chooses():
    answer = block("        return self\n", "        return item\n", ":start_line:22", "-------")
    assert applied(SHOP, answer) == SECOND


def test_the_users_lines_choose_and_confine():
    assert applied(SHOP, diff(*TWICE), lines=(17, 22)) == SECOND
    assert refusal(SHOP, diff(*TWICE), lines=(24, 28)).reason == "no-match"


@pytest.mark.parametrize(
    "answer",
    [
        patch("@@ class Wishlist:", *TWICE),
        patch("@@ class Wishlist", "@@     def add(self, item):", *TWICE),
        patch("@@", " class Wishlist:", "@@", *TWICE),
        diff("@@ ... @@ class Wishlist:", *TWICE),
        diff("@@ class Wishlist @@", *TWICE),
    ],
)
def test_a_scope_chooses(answer):
    assert applied(SHOP, answer) == SECOND


def test_a_scope_that_the_file_lacks_chooses_nothing():
    assert refusal(SHOP, patch("@@ class Basket:", *TWICE)).reason == "ambiguous"


def test_a_patch_keeps_to_the_files_order():
    answer = patch("@@", "-class Wishlist:", "+class Wishes:", "@@", *TWICE)
    assert applied(SHOP, answer) == SECOND.replace("Wishlist", "Wishes")


def test_one_hunk_for_each_place_means_each_in_turn():
    answer = diff(*TWICE, "@@ ... @@", *TWICE[:2], "+        return None")
    assert applied(SHOP, answer) == FIRST.replace("return self", "return None")


def test_end_of_file_chooses():
    assert applied("a\nb\na\n", patch("@@", "-a", "+c", "*** End of File")) == "a\nb\nc\n"


def test_either_of_two_equal_neighbours_is_one_edit():
    assert applied("start()\nwait()\nwait()\n", diff("-wait()")) == "start()\nwait()\n"


def test_a_number_or_a_scope_chooses_among_hundreds():
    expected = ROWS.replace("row_250():\n    check()\n    return 0", "row_250():\n    check()\n    return 1")
    change = ("     check()", "-    return 0", "+    return 1")
    assert applied(ROWS, diff("@@ -1002,4 +1002,4 @@", *change)) == expected
    assert applied(ROWS, patch("@@ def row_250():", *change)) == expected
    assert "more than 100 places" in refusal(ROWS, diff(*change)).message


def test_no_context_and_right_numbers():
    answer = diff("@@ -2,0 +3 @@", "+", "@@ -21 +22 @@", "-        return self", "+        return item")
    expected = SECOND.replace("os\n", "os\n\n")
    assert applied(SHOP, answer) == expected
    assert applied(expected, answer) == expected


def test_an_empty_range_names_the_line_before():
    assert applied(SHOP, diff("@@ -1,0 +2 @@", "+import math")) == shop("import os", "import math\nimport os")


def test_a_number_is_not_trusted_when_the_others_are_wrong():
    answer = diff("@@ -40 +40 @@", "-import os", "+import sys", "@@ -9,0 +10 @@", "+        log(item)")
    assert refusal(SHOP, answer).reason == "no-anchor"


@pytest.mark.parametrize("answer", [diff("+import sys"), block("", "import sys\n")])
def test_an_addition_with_nothing_to_place_it_is_a_doubt(answer):
    assert refusal(SHOP, answer).reason == "no-anchor"


def test_a_patchs_bare_addition_is_appended_or_follows_its_scope():
    assert applied(SHOP, patch("@@", "+load('a')")) == SHOP + "load('a')\n"
    answer = patch("@@ def load(path):", '+    """Read a cart."""')
    assert applied(SHOP, answer) == shop("def load(path):\n", 'def load(path):\n    """Read a cart."""\n')


@pytest.mark.parametrize(
    "lines",
    [
        ("@@", " ", "+LIMIT = 3", "+", " "),
        ("@@", "+import sys", "@@", "-    return data", "+    return sys.intern(data)"),
        ("@@ def load(path):", "+def save(path):", "+    pass"),
    ],
)
def test_a_patchs_addition_that_belongs_elsewhere_is_a_doubt(lines):
    assert refusal(SHOP, patch(*lines)).reason == "no-anchor"


def test_a_new_version_written_as_a_new_file_is_not_put_on_top_of_the_old():
    lines = FIRST.splitlines()
    assert refusal(SHOP, diff(f"@@ -0,0 +1,{len(lines)} @@", *("+" + line for line in lines))).reason == "exists"
    assert applied(SHOP, diff("@@ -0,0 +1 @@", "+import csv")) == "import csv\n" + SHOP
