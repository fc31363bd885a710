"""The file's indentation wins over the hunk's."""

from tests.merge.diff.support import SHOP, applied, block, diff, refusal, shop, text

GUARDED = shop("        return amount", "        if amount < 0:\n            raise ValueError\n        return amount")
GO = text(
    "func Sum(all []int) int {",
    "\ttotal := 0",
    "\tfor _, one := range all {",
    "\t\ttotal += one",
    "\t}",
    "\treturn total",
    "}",
)
GO_GUARDED = GO.replace("\t\ttotal +=", "\t\tif one < 0 {\n\t\t\tcontinue\n\t\t}\n\t\ttotal +=")


def test_a_hunk_at_the_margin_moves_in():
    assert (
        applied(SHOP, diff(" # Prices are in cents.", "+if amount < 0:", "+    raise ValueError", " return amount"))
        == GUARDED
    )


def test_a_hunk_too_far_in_moves_out():
    assert applied(SHOP, block("    import os\n", "    import os\n    if os.name:\n        pass\n")) == shop(
        "import os\n", "import os\nif os.name:\n    pass\n"
    )


def test_two_spaces_become_four():
    old = text(
        "  def total(self):", "    amount = sum(item.price for item in self.items)", "    # Prices are in cents."
    )
    assert applied(SHOP, block(old, old + text("    if amount < 0:", "      raise ValueError"))) == GUARDED


def test_spaces_become_tabs():
    head, tail = "    for _, one := range all {\n", "        total += one\n"
    guard = text("        if one < 0 {", "            continue", "        }")
    assert applied(GO, block(head + tail, head + guard + tail), "sum.go") == GO_GUARDED


def test_new_lines_take_tabs_even_where_the_old_ones_were_quoted_rightly():
    answer = diff(
        " \tfor _, one := range all {",
        "+        if one < 0 {",
        "+            continue",
        "+        }",
        " \t\ttotal += one",
    )
    assert applied(GO, answer, "sum.go") == GO_GUARDED


def test_tabs_become_spaces():
    assert (
        applied(SHOP, diff(" \t\t# Prices are in cents.", "+\t\tif amount < 0:", "+\t\t\traise ValueError")) == GUARDED
    )


def test_a_recipe_keeps_its_tab():
    original = text("ifdef CI", "    FLAGS = -q", "endif", "test:")
    assert applied(original, diff(" test:", "+\tpytest"), "Makefile") == original + "\tpytest\n"


def test_a_space_after_the_sign_is_dropped():
    answer = diff(
        "          # Prices are in cents.",
        "+         if amount < 0:",
        "+             raise ValueError",
        "          return amount",
    )
    assert applied(SHOP, answer) == GUARDED


def test_only_the_first_line_may_have_lost_its_indentation():
    old = "# Prices are in cents.\n        return amount\n"
    new = "# Prices are in cents.\n        if amount < 0:\n            raise ValueError\n        return amount\n"
    assert applied(SHOP, block(old, new)) == GUARDED


def test_only_the_old_half_may_be_at_the_margin():
    assert applied(SHOP, block("return amount\n", "        return -amount\n")) == shop(
        "return amount", "return -amount"
    )


def test_every_run_of_a_shifted_hunk_moves_alike():
    original = text("void f() {", "\tfirst();", "", "\tsecond();", "}")
    answer = block(text("first();", "", "second();"), text("if (ready) {", "", "\tthird();", "}"))
    assert applied(original, answer, "f.c") == text("void f() {", "\tif (ready) {", "", "\t\tthird();", "\t}", "}")


def test_an_edit_may_change_indentation_on_purpose():
    answer = diff("         data = json.load(file)", '-    print("loaded", path)', '+        print("loaded", path)')
    result = shop("    print(", "        print(")
    assert applied(SHOP, answer) == result
    assert applied(result, answer) == result


def test_text_in_a_string_keeps_its_spaces():
    answer = diff(" \ttotal := 0", "+\tusage := `", "+    sum N...", "+`")
    assert applied(GO, answer, "sum.go") == GO.replace("0\n", "0\n\tusage := `\n    sum N...\n`\n")


def test_a_flattened_hunk_is_a_doubt_where_indentation_is_syntax():
    answer = diff(
        " with open(path) as file:",
        " data = json.load(file)",
        "+if not data:",
        "+return None",
        ' print("loaded", path)',
    )
    assert refusal(SHOP, answer).reason == "ambiguous"
