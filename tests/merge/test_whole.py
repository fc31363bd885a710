"""A snippet that is the whole file."""

import pytest

from fapply.answer.edit import Edit, Snippet
from fapply.merge.plan import Options, Source
from fapply.merge.whole import place_whole
from tests.merge.samples import ORDERS
from tests.merge.support import Sample, merged, refusal

SHORTER = ORDERS.text[: ORDERS.text.index("\n\ndef invoice_path")]


def fenced(prose, text):
    return f"{prose}\n\n```python\n{text}```\n"


@pytest.mark.parametrize("text", ["", "\n"])
def test_a_snippet_fills_an_empty_file(text):
    assert merged(Sample("a.py", text), "x = 1\n").text.rstrip("\n") == "x = 1"


def test_a_whole_file_is_one_block():
    answer = fenced("First:", "MAX_ITEMS = 1\n") + fenced("Then:", "TAX_RATE = 0\n")
    assert refusal(ORDERS, answer, whole=True).reason == "ambiguous"


@pytest.mark.parametrize("prose", ["Here is the complete file:", "The full updated file:", "Here it is in full:"])
def test_an_answer_that_says_so_is_the_whole_file(prose):
    assert merged(ORDERS, fenced(prose, SHORTER)).text == SHORTER


def test_a_small_part_that_is_called_the_full_file_is_merged():
    new = ORDERS.changed(("store.flush()", "store.flush(wait=True)"))
    assert merged(ORDERS, fenced("Here is the full file:", new.between("def archive"))).text == new.text


def test_a_full_file_with_a_marker_is_merged():
    snippet = SHORTER.replace("= 50", "= 200") + "\n\n# ... existing code ...\n"
    assert merged(ORDERS, fenced("Here is the full file:", snippet)).text == ORDERS.text.replace("= 50", "= 200")


@pytest.mark.parametrize("prose", ["Replace the entire file with this:", "Replace the contents of `a.py` with:"])
def test_a_declared_rewrite_may_be_much_shorter_and_says_so(prose):
    old, new = "import os\n" + "os.sync()\n" * 9, "import sys\nsys.exit()\n"
    merge = merged(Sample("a.py", old), fenced(prose, new))
    assert (merge.text, "2 lines" in merge.placements[0].assumption) == (new, True)


def test_any_new_comment_in_the_place_of_code_keeps_a_file_from_being_whole():
    source = Source("a = 1\nb = 2\nc = 3\nd = 4\n", "a.py")
    edit = Edit(snippets=(Snippet(("a = 0", "b = 2", "# burada bir şey yok", "d = 4"), whole=True),))
    assert place_whole(source, edit, Options()) is None


def test_a_long_copy_of_repeated_rows_is_the_whole_file_unannounced():
    old = "0,0,0\n" * 3000
    new = "1,2,3\n".join([old[:600], old[606:9000], old[9006:12000], old[12006:]])
    assert merged(Sample("rows.csv", old), new).placements[0].candidates[0].evidence == "the whole file"


def test_a_long_copy_that_stops_early_is_not_the_whole_file():
    rows = [f"row {number}" for number in range(1000)]
    edit = Edit(snippets=(Snippet(("first", *rows[1:990])),))
    assert place_whole(Source("\n".join(rows), "rows.txt"), edit, Options()) is None


def test_lines_that_a_whole_file_repeats_keep_their_endings():
    sample = Sample("a.py", "a = 1\r\nb = 2\nc = 3\r\nd = 4\n")
    assert merged(sample, "a = 0\nb = 2\nc = 3\nd = 5\n", whole=True).text == "a = 0\r\nb = 2\nc = 3\r\nd = 5\n"


def test_the_same_file_is_no_change():
    assert merged(ORDERS, ORDERS.text, whole=True).status == "unchanged"


def test_a_file_too_long_to_compare_is_still_replaced():
    old = "".join(f"row {number}\n" for number in range(6000))
    new = old.replace("row 1\n", "first\n").replace("row 5998\n", "")
    assert merged(Sample("rows.txt", old), new, whole=True).text == new
