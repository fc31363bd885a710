"""Markers inside hunks."""

import pytest

from fapply.merge.plan import Candidate, Placement, Splice
from tests.merge.diff.support import SHOP, applied, block, diff, refusal, shop, text

USER = text("type User = {", "  id: string;", "  name: string;", "  email: string;", "};")
RENAMED = shop("def load(path):", "def read(path):").replace("return data", "return dict(data)")


def test_a_marker_in_the_new_half_keeps_old_lines():
    new = text("type User = {", "  // ... other fields unchanged ...", "  email: string;", "  admin: boolean;", "};")
    assert applied(USER, block(USER, new), "user.ts") == USER.replace("};", "  admin: boolean;\n};")


@pytest.mark.parametrize("marker", ["     # ... existing code ...", "     ...", " ...", "..."])
def test_a_marker_in_the_context_skips_ahead(marker):
    answer = diff("-def load(path):", "+def read(path):", marker, "-    return data", "+    return dict(data)")
    assert applied(SHOP, answer) == RENAMED


def test_a_marker_in_both_halves_skips_ahead_however_it_is_worded():
    old = text("def load(path):", "    # ...", "    return data")
    new = text("def read(path):", "    # ... same as before ...", "    return dict(data)")
    assert applied(SHOP, block(old, new)) == RENAMED


def test_lines_shown_only_as_a_marker_are_not_removed():
    assert refusal(SHOP, block(text("def load(path):", "    # ...", "    return data"), "")).reason == "no-match"


def test_a_marker_that_stands_for_nothing_is_not_written():
    answer = diff(" import os", "+def main():", "+    # ... existing code ...", "+    run()")
    assert refusal(SHOP, answer).reason == "no-match"


def test_a_marker_that_the_file_has_is_context():
    original = text("PROMPT = '''", "# ... existing code ...", "'''")
    answer = diff(" # ... existing code ...", "+Keep it short.")
    assert applied(original, answer) == original.replace("...\n", "...\nKeep it short.\n")


def test_dots_are_a_body_in_python():
    answer = diff(" import os", "+def hook():", "+    ...")
    assert applied(SHOP, answer) == shop("import os\n", "import os\ndef hook():\n    ...\n")


@pytest.mark.parametrize("between", [(), ("",), (" import os", "", '     print("loaded", path)')])
def test_a_hunk_may_jump_ahead_with_no_header(between):
    answer = diff("-import json", "+import csv", *between, "-    return data", "+    return dict(data)")
    assert applied(SHOP, answer) == shop("import json", "import csv").replace("return data", "return dict(data)")


def test_a_header_alone_may_stand_for_the_way_to_a_change_inside_it():
    change = ("-        return self", "+        return item")
    assert applied(SHOP, diff(" class Wishlist:", *change)) == shop("return self", "return item", 2)


@pytest.mark.parametrize(
    "lines",
    [
        (" class Cart:", "-    return data", "+    return None"),
        ("-import json", "+import csv", " import os", "+import sys", " def load(path):", "+    check(path)"),
        ("-import json", "-    return data"),
        ("-import json", "+import csv", " def load(path):"),
        ("-    return data", "+    return None", "", "-import json", "+import csv"),
    ],
)
def test_a_jump_that_leaves_a_question_is_refused(lines):
    assert refusal(SHOP, diff(*lines)).reason == "no-match"


def test_stretches_between_markers_that_claim_the_same_line_give_no_candidate(monkeypatch):
    def both_on_one_line(source, edit, options):
        return [Placement((), "ast", (Candidate((Splice(1, 2, (line,)),), 1, 2),)) for line in ("  a: 1;", "  b: 2;")]

    monkeypatch.setattr("fapply.merge.lazy.place_snippets", both_on_one_line)
    new = text("type User = {", "  a: 1;", "  // ... other fields ...", "  b: 2;", "};")
    refused = refusal(USER, block(USER, new), "user.ts", force=True)
    assert (refused.reason, refused.placements[0].candidates) == ("ambiguous", ())
