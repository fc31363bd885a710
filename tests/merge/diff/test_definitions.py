"""Old text that fits several places goes to the definition that the rest of the answer points at."""

from dataclasses import replace

import pytest

from fapply.answer.edit import Edit, Hunk
from fapply.answer.formats.passage import between
from fapply.errors import Refusal
from fapply.merge.cascade import merge_edit
from fapply.merge.plan import Options, Source
from tests.merge.diff.support import SHOP, shop


def hunk(old, new, prose=""):
    return Hunk(between(old.split("\n"), new.split("\n")), format="search-replace", prose=prose)


def merged(*hunks, prose="", text=SHOP, **options):
    return merge_edit(Source(text, "app.py"), Edit(hunks=hunks, prose=prose), Options(**options))


VET = hunk("        self.check(item)", "        self.vet(item)")
IN_CART, IN_WISHLIST = (shop("self.check", "self.vet", occurrence) for occurrence in (1, 2))


@pytest.mark.parametrize(
    "prose",
    [
        "In `Wishlist.add`:",
        "The bug is in Wishlist, so:",
        "`Cart` and `Wishlist` both check. Change only `Wishlist`:",
        "Leave `Cart` alone, and mend `Wishlist`:",
        "修改Wishlist类的方法：",
        "Wishlist の追加処理を直します。",
    ],
)
def test_the_class_that_the_prose_names_chooses(prose):
    assert merged(replace(VET, prose=prose)).text == IN_WISHLIST


def test_the_choice_is_told_and_strict_refuses_it():
    [placement] = merged(VET, instruction="vet the items of `Cart`").placements
    assert placement.assumption == "It fits 2 places; line 7 was chosen by `Cart`, which the answer names."
    with pytest.raises(Refusal, match="`Cart`"):
        merged(VET, instruction="vet the items of `Cart`", strict=True)


@pytest.mark.parametrize(
    "prose",
    [
        "Change `add`:",
        "Change `Cart` or `Wishlist`:",
        "Do it as in `Cart`:",
        "Don't touch `Cart`:",
        "`Cart` is unchanged.",
        "和 Cart 一样：",
    ],
)
def test_prose_that_points_at_no_one_place_chooses_nothing(prose):
    with pytest.raises(Refusal, match="fits 2 places"):
        merged(replace(VET, prose=prose), prose=prose)


def test_a_plain_word_is_no_name():
    text = "def update():\n    ping()\n\n\ndef close():\n    ping()\n"
    with pytest.raises(Refusal, match="fits 2 places"):
        merged(hunk("    ping()", "    pong()", "Now update the call:"), text=text)
    assert merged(hunk("    ping()", "    pong()", "In the close function:"), text=text).text.endswith("pong()\n")


def test_the_class_that_another_hunk_changes_chooses():
    other = hunk("        return amount", "        return amount or 0")
    assert merged(other, VET).text == IN_CART.replace("return amount", "return amount or 0")


def test_a_hunk_outside_both_classes_chooses_nothing():
    with pytest.raises(Refusal, match="fits 2 places"):
        merged(hunk("import os", "import sys"), VET)


def test_a_block_said_twice_for_one_class_is_applied_once():
    assert merged(replace(VET, prose="In `Cart`:"), replace(VET, prose="Once more, for `Cart`:")).text == IN_CART


def test_a_block_said_for_each_class_is_applied_to_each():
    both = merged(replace(VET, prose="In `Wishlist`:"), replace(VET, prose="In `Cart`:"))
    assert both.text == SHOP.replace("self.check", "self.vet")
