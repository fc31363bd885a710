import random

import pytest

from fapply.text.linediff import differences, matches, opcodes


def changed_lines(old, new):
    return sum(end - start + new_end - new_start for start, end, new_start, new_end in differences(old, new))


def test_opcodes_are_those_of_difflib():
    assert opcodes("abcdef", "aXcefg") == [
        ("equal", 0, 1, 0, 1),
        ("replace", 1, 2, 1, 2),
        ("equal", 2, 3, 2, 3),
        ("delete", 3, 4, 3, 3),
        ("equal", 4, 6, 3, 5),
        ("insert", 6, 6, 5, 6),
    ]


@pytest.mark.parametrize(
    ("old", "new", "steps"),
    [("", "", []), ("a", "a", [("equal", 0, 1, 0, 1)]), ("", "a", [("insert", 0, 0, 0, 1)])],
)
def test_empty_and_equal_sides(old, new, steps):
    assert opcodes(old, new) == steps


def test_the_steps_turn_old_into_new():
    chance = random.Random(1)
    for _ in range(300):
        kinds, size = chance.choice((2, 5, 40)), chance.choice((4, 30, 200))
        old, new = ([chance.randrange(kinds) for _ in range(chance.randrange(size))] for _ in "12")
        steps = opcodes(old, new)
        assert [x for _, i, end, _, _ in steps for x in old[i:end]] == old
        assert [x for tag, i, end, j, to in steps for x in (old[i:end] if tag == "equal" else new[j:to])] == new


def test_unique_lines_count_for_more_than_braces():
    assert matches(["f", "}", "}", "x"], ["}", "}", "f", "y"]) == [(0, 2, 1)]


def test_scattered_changes_among_repeated_rows_stay_small():
    old = [f"row {number % 7}" for number in range(20_000)]
    new = [line for number, line in enumerate(old) if number % 100 != 50]
    assert changed_lines(old, new) == 200


def test_a_line_that_moves_past_repeated_rows_is_all_that_changes():
    rows = ["0,0"] * 5000
    assert changed_lines(["total", *rows], [*rows, "total"]) == 2


def test_two_distant_changes_in_a_long_file():
    old = list(range(50_000))
    new = [*old[:5], "a", *old[5:49_000], *old[49_001:]]
    assert differences(old, new) == [(5, 5, 5, 6), (49_000, 49_001, 49_001, 49_001)]
