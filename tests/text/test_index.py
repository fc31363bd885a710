from fapply.text.folding import folded
from fapply.text.index import LineIndex

LINES = ["def f():", "", "    return 1", "\u200b", "f()"]


def test_positions_pass_over_blank_lines():
    index = LineIndex(LINES, folded)
    assert (index.rows, index.keys) == ([0, 2, 4], ["deff():", "return1", "f()"])
    assert [index.position(line) for line in range(6)] == [0, 1, 1, 2, 2, 3]


def test_the_key_says_what_is_blank():
    assert LineIndex(LINES, str.strip).rows == [0, 2, 3, 4]
