"""Old code goes only with a ground: a look-alike, an unknown marker or a cut-off line must not take it."""

import pytest

from fapply import Refusal, merge_text

MARKER = "# ... existing code ...\n"
SHOP = """\
import argparse

LIMITS = {
    "items": 50,
    "weight": 20,
    "parcels": 3,
}


class Basket:
    def __init__(self, owner):
        self.owner = owner
        self.lines = []
        self.closed = False

    def close(self, ledger):
        entry = ledger.open(self.owner)
        entry.attach(self.lines)
        warn("Closing a basket cannot be undone, and sends the invoice.")
        return entry.number


def options():
    parser = argparse.ArgumentParser()
    parser.add_argument("--port", type=int)
    parser.add_argument("--debug", action="store_true")
    return parser.parse_args()


def test_empty():
    basket = Basket("ann")
    assert basket.lines == []
"""


def merged(snippet, original=SHOP, path="shop.py"):
    return merge_text(original, snippet, path=path).text


def reason(snippet, original=SHOP):
    with pytest.raises(Refusal) as caught:
        merged(snippet, original)
    return caught.value.reason


@pytest.mark.parametrize(
    ("anchor", "new"),
    [
        ("        self.lines = []\n", "        self.shipped = False\n"),
        ('    parser.add_argument("--port", type=int)\n', '    parser.add_argument("--quiet", action="store_true")\n'),
    ],
)
def test_a_line_for_another_name_is_added_beside_its_look_alike(anchor, new):
    assert merged(MARKER + anchor + new + MARKER) == SHOP.replace(anchor, anchor + new)


def test_a_new_function_never_takes_the_place_of_its_look_alike():
    new = 'def test_empty_again():\n    basket = Basket("bob")\n    assert basket.lines == []\n'
    assert merged(new) == f"{SHOP}\n\n{new}"


@pytest.mark.parametrize("wording", ["# truncated for brevity", "# 其他代码不变", "pass  # unchanged", "# etc."])
def test_more_wordings_of_a_marker_keep_the_code(wording):
    snippet = (
        f"    def close(self, ledger):\n        {wording}\n        self.closed = True\n        return entry.number\n"
    )
    assert merged(snippet) == SHOP.replace("        return entry", "        self.closed = True\n        return entry")


def test_a_comment_alone_in_place_of_code_is_a_marker_whatever_it_says():
    snippet = "    def close(self, ledger):\n        # el resto sigue igual\n        return entry.number\n"
    assert merged(snippet) == SHOP


def test_dots_that_shorten_an_old_line_are_refused():
    snippet = '        entry.attach(self.lines)\n        warn("Closing a basket ...")\n        return entry.number\n'
    assert reason(MARKER + snippet + MARKER) == "line-lost"


def test_a_snippet_that_stops_inside_an_old_line_is_cut_off():
    assert (
        reason("    def close(self, ledger):\n        entry = ledger.open(self.owner)\n        entry.att") == "cut-off"
    )


def test_a_key_is_never_written_twice():
    assert merged(f'LIMITS = {{\n    {MARKER}    "weight": 25,\n}}\n') == SHOP.replace("20", "25")


def test_a_plus_line_that_is_there_is_not_added_again():
    assert merged(f"{MARKER}        self.owner = owner\n+        self.lines = []\n{MARKER}") == SHOP


SETTINGS = '[project]\nname = "shop"\nversion = "1.4"\n\n[extras]\nfast = ["ujson"]\n\n[lint]\nwidth = 100\n'


def test_a_fragment_of_data_leaves_the_keys_that_it_passes_over():
    assert merged('[project]\nversion = "1.5"\n', SETTINGS, "shop.toml") == SETTINGS.replace("1.4", "1.5")


def test_a_new_key_stays_in_the_table_that_the_snippet_shows():
    expected = SETTINGS.replace('"ujson"]\n', '"ujson"]\ndocs = 7\n')
    assert merged(f"[extras]\n{MARKER}docs = 7\n", SETTINGS, "shop.toml") == expected


def test_a_new_header_never_cuts_an_old_function_in_two():
    snippet = "    def finish(self, book):\n        entry = book.open(self.owner)\n        entry.attach(self.lines)\n"
    snippet += f"        {MARKER}"
    assert merged(snippet) == SHOP.replace("close(self, ledger)", "finish(self, book)").replace("ledger.", "book.")


def test_a_look_alike_with_no_context_has_no_place():
    assert reason(f'{MARKER}    parser.add_argument("--quiet", action="store_true")\n{MARKER}') == "no-anchor"


def test_a_moved_function_never_takes_a_copy_of_its_context_along():
    function = SHOP[SHOP.index("def options") : SHOP.index("\n\ndef test_empty")]
    snippet = f"{MARKER}    assert basket.lines == []\n\n\n{function}"
    original = SHOP.replace("class Basket:", "def size():\n    return 1\n\n\nclass Basket:")
    assert merged(snippet, original) == original.replace(function + "\n\n", "") + "\n\n" + function


STEPS = "def wash():\n    return 1\n\n\ndef rinse():\n    return 2\n\n\ndef dry():\n    return 3\n"


def test_a_definition_that_goes_unnamed_is_an_assumption():
    snippet = f"def wash():\n    return 1\n\n\ndef dry():\n    return 3\n{MARKER}"
    merged = merge_text(STEPS, snippet, path="steps.py")
    assert merged.text == STEPS.replace("def rinse():\n    return 2\n\n\n", "")
    assert ["`rinse` is taken to be removed" in each for each in merged.assumptions] == [True]


def test_a_doubt_whether_old_lines_go_offers_both_answers():
    snippet = f"{MARKER}def wash():\n    return 1 + soap\n\n\ndef dry():\n    return 3 + heat\n{MARKER}"
    assert reason(snippet, STEPS) == "ambiguous"
    kept = STEPS.replace("1", "1 + soap").replace("3", "3 + heat")
    results = [merge_text(STEPS, snippet, path="steps.py", picks={2: choice}).text for choice in (1, 2)]
    assert results == [kept, kept.replace("def rinse():\n    return 2\n\n\n", "")]
