"""How far a hunk's old lines may differ from the file's."""

import pytest

from tests.merge.diff.support import SHOP, applied, block, diff, merge, patch, refusal, shop, text

ROUNDED = shop("return amount", "return round(amount)")
CHANGE = ("         # Prices are in cents.", "-        return amount", "+        return round(amount)")


@pytest.mark.parametrize(
    "header",
    ["@@ -13,2 +13,2 @@", "@@ -90,2 +7,2 @@", "@@ -13,9 +13,1 @@", "@@ ... @@", "@@", "@@ @@", "@@ -X,Y +X,Y @@"],
)
@pytest.mark.parametrize("fenced", [True, False])
def test_the_body_places_a_hunk_whatever_its_header(header, fenced):
    lines = ("--- a/app.py", "+++ b/app.py", header, *CHANGE, " ")
    assert applied(SHOP, diff(*lines) if fenced else text(*lines)) == ROUNDED


def test_hunks_come_in_any_order():
    answer = diff(*CHANGE, "@@ ... @@", " import os", "+import sys")
    assert applied(SHOP, answer) == ROUNDED.replace("import os\n", "import os\nimport sys\n")


def test_hunks_may_share_context():
    answer = diff("-import json", "+import csv", " import os", "@@ ... @@", " import os", "+import sys")
    assert applied(SHOP, answer) == shop("import json\nimport os\n", "import csv\nimport os\nimport sys\n")


def test_context_may_lose_its_leading_space():
    answer = diff(
        "def load(path):", "    with open(path) as file:", "+        file.readline()", "        data = json.load(file)"
    )
    assert applied(SHOP, answer) == shop("        data =", "        file.readline()\n        data =")


def test_a_forgotten_context_line_stays():
    answer = diff("     def total(self):", *CHANGE)
    assert applied(SHOP, answer) == ROUNDED
    assert "line 12 left out" in merge(SHOP, answer).placements[0].candidates[0].evidence


def test_the_forgotten_line_may_be_one_that_the_hunk_also_adds():
    original = text("def first(job):", "    if job.is_empty:", "        return None", "", "    job.start()")
    answer = diff("     if job.is_empty:", " ", "+    if job.is_late:", "+        return None", "+", "     job.start()")
    assert applied(original, answer) == original.replace(
        "    job.s", "    if job.is_late:\n        return None\n\n    job.s"
    )


def test_short_lines_are_enough_where_the_file_has_them_once():
    original = text("ENDINGS = [", '    ".py",', '    ".js",', '    ".ts",', "]")
    answer = diff('     ".py",', '     ".ts",', '+    ".rs",', " ]")
    assert applied(original, answer) == original.replace("]\n", '    ".rs",\n]\n')


def test_a_line_forgotten_just_where_lines_are_added_is_a_doubt_with_both_readings():
    answer = diff("         data = json.load(file)", "+    validate(data)", "     return data")
    refused = refusal(SHOP, answer)
    assert refused.reason == "ambiguous"
    assert "line 27" in refused.message
    assert applied(SHOP, answer, picks={1: 1}) == shop("    print(", "    validate(data)\n    print(")
    assert applied(SHOP, answer, picks={1: 2}) == shop("    return data", "    validate(data)\n    return data")


METER = text("class Meter {", "  reset() {", "    this.count = 0;", "    return this;", "  }", "}")


def test_a_method_goes_after_a_forgotten_closer():
    answer = diff(
        "     this.count = 0;", "     return this;", "+", "+  read() {", "+    return this.count;", "+  }", " }"
    )
    assert applied(METER, answer, "a.js") == METER[:-2] + text("", "  read() {", "    return this.count;", "  }", "}")


def test_a_statement_goes_before_a_forgotten_closer():
    answer = diff("     this.count = 0;", "     return this;", "+    // Chainable.", " }")
    assert applied(METER, answer, "a.js") == METER.replace("this;\n", "this;\n    // Chainable.\n")


def test_a_line_forgotten_among_removed_ones_is_a_doubt():
    answer = diff(
        "     def total(self):",
        "-        amount = sum(item.price for item in self.items)",
        "-        return amount",
        "+        return 0",
    )
    assert refusal(SHOP, answer).reason == "ambiguous"


@pytest.mark.parametrize("context", ["         # Prices are in cents", "         #  Prices are in cents.  "])
def test_context_that_matched_loosely_is_not_rewritten(context):
    lines = ("     def total(self):", "         amount = sum(item.price for item in self.items)", context, *CHANGE[1:])
    assert applied(SHOP, diff(*lines)) == ROUNDED


def test_typography_is_the_files():
    original = text("It’s open — “always”.\u00a0Really…", "Closed on Mondays.")
    answer = diff(' It\'s open - "always". Really...', "-Closed on Mondays.", "+Closed on Sundays.")
    assert applied(original, answer, "hours.md") == original.replace("Mondays", "Sundays")


@pytest.mark.parametrize(
    "lines",
    [
        ("     def total(self):", "-        amount = add_up(self.items)", "+        amount = 0", CHANGE[0]),
        ("     def total(self):", "         prices = self.prices()", "         amount = sum(prices)", *CHANGE[1:]),
        ("-        return amount + tax", "+        return amount"[:-1]),
    ],
)
def test_invented_old_lines_do_not_match(lines):
    refused = refusal(SHOP, diff(*lines))
    assert refused.reason == "no-match"
    assert any(start <= 13 and end >= 12 for start, end in refused.placements[0].nearest)


def test_a_refusal_quotes_the_line_that_the_file_has_instead():
    refused = refusal(
        SHOP, diff(" def load(path):", "-    with open(path, 'rb') as file:", "+    with read(path) as file:")
    )
    assert "line 25 is `with open(path) as file:`" in refused.message


def test_one_hunk_that_fits_nowhere_refuses_all_unless_partial():
    answer = diff(*CHANGE, "@@ ... @@", "-import socket", "+import select")
    assert refusal(SHOP, answer).message.startswith("The file has no line `import socket`")
    assert applied(SHOP, answer, partial=True) == ROUNDED


def test_hunks_that_change_one_line_in_two_ways_are_refused():
    assert refusal(SHOP, diff(*CHANGE, "@@ ... @@", *CHANGE[:2], "+        return 0")).reason == "overlap"


def test_a_hunk_given_twice_is_applied_once():
    once = (" import os", "+import sys")
    assert applied(SHOP, diff(*once, "@@ ... @@", *once)) == shop("import os\n", "import os\nimport sys\n")


def test_a_block_may_edit_what_an_earlier_one_wrote():
    answer = block("import os\n", "import os\nimport sys\n") + block("import sys\n", "import sys\nimport time\n")
    assert applied(SHOP, answer) == shop("import os\n", "import os\nimport sys\nimport time\n")


def test_search_may_be_a_piece_of_a_line():
    assert applied(SHOP, block('"loaded"\n', '"read"\n')) == shop('"loaded"', '"read"')


@pytest.mark.parametrize("original", ["max = 10\n", "# x = 1\ny = 2\n"])
def test_a_piece_is_not_found_inside_a_word_or_in_dead_code(original):
    assert refusal(original, block("x = 1\n", "x = 5\n")).reason == "no-match"


def test_replacement_text_is_literal():
    new = 'import os\nPATTERN = r"\\1 $& $1 \\g<0>"\n'
    assert applied(SHOP, block("import os\n", new)) == shop("import os\n", new)


def test_an_empty_replace_half_deletes():
    assert applied(SHOP, block('    print("loaded", path)\n', "")) == shop('    print("loaded", path)\n', "")


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_line_endings_are_the_files(ending):
    assert applied(SHOP.replace("\n", ending), diff(*CHANGE)) == ROUNDED.replace("\n", ending)
    assert applied(SHOP, diff(*CHANGE).replace("\n", ending)) == ROUNDED


def test_the_final_newline_is_the_files():
    answer = diff("-    return data", "\\ No newline at end of file", "+    return dict(data)")
    assert applied(SHOP[:-1], answer) == shop("return data", "return dict(data)")[:-1]


def test_a_blank_file_takes_the_new_lines():
    assert applied("\n", patch("@@", "+import os", " ", "+print(os.name)")) == "import os\n\nprint(os.name)\n"


def test_blank_lines_among_added_ones_may_lose_their_sign():
    answer = diff(" import os", "+import sys", "", "+LIMIT = 3", "", "", " class Cart:")
    assert applied(SHOP, answer) == shop("import os\n", "import os\nimport sys\n\nLIMIT = 3\n")


def test_a_blank_line_that_the_file_has_is_context_even_among_added_ones():
    answer = diff(" import os", "+import sys", "", "+LIMIT = 3", "", " class Cart:")
    assert applied(SHOP, answer) == shop("import os\n\n", "import os\nimport sys\n\nLIMIT = 3\n")


def test_lines_are_not_skipped_to_reach_a_closer_at_another_depth():
    original = text(
        "class A {",
        "  run() {",
        "    start()",
        "    if (x) {",
        "      y()",
        "    }",
        "    stop()",
        "    wait()",
        "    log()",
        "    end()",
        "  }",
        "}",
    )
    answer = diff("   run() {", "     start()", "   }", "+  halt() {}")
    assert refusal(original, answer, "a.js").reason == "no-match"


def test_added_lines_stay_together_on_one_side_of_a_forgotten_line():
    answer = diff("     this.count = 0;", "     return this;", "+  read() {", "", "+    return 1;", "+  }", " }")
    assert applied(METER, answer, "a.js") == METER[:-2] + text("  read() {", "", "    return 1;", "  }", "}")
