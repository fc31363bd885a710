"""Blocks that are no part of the edit, and pairs of blocks that are one hunk."""

import pytest

from fapply import merge_text
from tests.answer.support import APP, EDIT, changes, fence, read, reason, snippets

MAIN = f"Round the result:\n\n{fence(EDIT)}\n"
OLD, NEW = "    return math.pi * radius**2\n", "    return math.tau * radius**2 / 2\n"
SWAP = [["-" + OLD.rstrip(), "+" + NEW.rstrip()]]


@pytest.mark.parametrize(
    ("words", "code", "language"),
    [
        ("Then run:", "python app.py\n", "bash"),
        ("Install it:", "pip install numpy\n", ""),
        ("", "$ python app.py\n3.14\n", ""),
        ("", ">>> area(1)\n3.14\n", "python"),
        ("This prints:", "area 3.14\n", ""),
        ("So now:", "area 3.14\n", "text"),
        ("The layout:", "src/\n├── app.py\n└── util.py\n", ""),
        ("For example:", "print(area(2))\n", "python"),
        ("**Usage:**", "area(2)\n", "python"),
        ("You can now call it like this:", "area(2.5)\n", "python"),
        ("Small circles come out as zero:", "area(0.01)  # 0.0\n", "python"),
        ("", "pytest -k area\n", ""),
        ("And:", "# Example\narea(2.5)\n", "python"),
        ("And then:", "from app import area\n\nprint(area(2))\n", "python"),
        ("Add a test:", "def test_area():\n    assert area(1) == 3.14\n", "python"),
        ("The settings stay:", '{"digits": 2}\n', "json"),
        ("Alternatively, floor it:", EDIT.replace("round", "floor"), "python"),
    ],
)
def test_a_block_beside_the_edit_is_skipped_and_mentioned(words, code, language):
    answer = f"{MAIN}{words}\n\n{fence(code, language)}"
    assert snippets(answer) == [EDIT]
    assert code.splitlines()[0] in "".join(read(answer).asides + read(answer).skipped)


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("Add a helper, for example:", "def double(radius):\n    return 2 * radius\n"),
        ("Callers need it too:", "def report(radius):\n    print(area(radius))\n"),
        ("For example:", "# ... existing code ...\nreport(2)\n"),
        ("The output is shorter now:", "def report(radius):\n    print(area(radius))\n"),
        ("", "DIGITS = 2\n"),
        ('Under "Usage examples":', "DIGITS = 2\n"),
        ("This belongs at the bottom:", "report(1)\n"),
        ("And so for the plain one:", "report(1)\n"),
        ("The message is shorter that way:", "    print(area(radius))\n"),
        ("It comes from the other module:", "from numpy import round\n"),
    ],
)
def test_a_block_that_may_be_meant_is_kept(words, code):
    assert snippets(f"{MAIN}{words}\n\n{fence(code)}") == [EDIT, code]


def test_the_only_block_is_the_edit_whatever_introduces_it():
    assert snippets(f"For example:\n{fence('DIGITS = 2' + chr(10))}") == ["DIGITS = 2\n"]


def test_a_test_belongs_in_a_file_of_tests():
    one, two = "def test_one():\n    assert one()\n", "def test_two():\n    assert two()\n"
    answer = f"Import it:\n{fence('import os' + chr(10))}Add a test:\n{fence(two)}"
    assert snippets(answer, "checks.py", one) == ["import os\n", two]


def test_a_shell_script_takes_shell_blocks_but_not_the_command_that_runs_it():
    code = "set -eu\nbuild --fast\n"
    answer = f"{fence(code, 'bash')}Run it with:\n{fence('./go.sh' + chr(10), 'bash')}"
    assert snippets(answer, "go.sh", "set -eu\nbuild\n") == [code]


def test_text_for_a_document_is_no_example():
    parts = ["# Guide\n\nRead on.\n", "Call it twice.\n"]
    answer = f"Start so:\n{fence(parts[0], 'md')}Then say more, for example:\n{fence(parts[1], 'md')}"
    assert snippets(answer, "README.md", "# Guide\n\nCall it.\n") == parts


def test_a_page_takes_scripts_and_styles():
    parts = ["const count = ref(0)\n", ".card { margin: 0 }\n"]
    assert snippets(fence(parts[0], "js") + fence(parts[1], "css"), "Card.vue", "<template/>\n") == parts


@pytest.mark.parametrize(
    "form",
    [
        "Replace this:\n```python\n{}```\nwith this:\n```python\n{}```\n",
        "**Before:**\n```python\n{}```\n\n**After:**\n```python\n{}```\n",
        "In `src/app.py`, change:\n```python\n{}```\nto:\n```python\n{}```\n",
        "Find this line:\n```python\n{}```\nAnd replace it with:\n```python\n{}```\n",
        "```python\n# Before\n{}\n# After\n{}```\n",
        "```python\n# OLD:\n{}```\n```python\n# NEW:\n{}```\n",
    ],
)
def test_before_and_after_are_one_hunk(form):
    edit = read(form.format(OLD, NEW))
    assert (changes(edit), edit.snippets) == (SWAP, ())


@pytest.mark.parametrize("words", ["The code currently reads:", "The problem is here:", "Look at `area`:"])
def test_a_quotation_of_the_file_is_no_edit(words):
    quoted = APP[APP.index("def area") : APP.index("\n\ndef report")]
    answer = f"{words}\n{fence(quoted)}\nIt should round:\n{fence(EDIT)}"
    assert merge_text(APP, answer, path="app.py").after == APP.replace(quoted, EDIT)


def test_a_quotation_may_say_where_lines_go():
    edit = read(f"Find this:\n{fence('import math' + chr(10))}and add this below it:\n{fence('import os' + chr(10))}")
    assert edit.hunks[0].lines == ((" ", "import math"), ("+", "import os"))


def test_lines_to_remove_are_a_hunk():
    assert changes(read(f"Remove this import:\n{fence('import math' + chr(10))}")) == [["-import math"]]


def test_a_complete_version_replaces_its_steps():
    whole = APP.replace(OLD, EDIT.splitlines(True)[1])
    assert snippets(f"{MAIN}Here is the complete file:\n{fence(whole)}") == [whole]


def test_a_view_of_a_diffs_result_is_not_applied_again():
    change = fence(f"@@ ... @@\n-{OLD}+{NEW}", "diff")
    edit = read(f"{change}\nSo the function reads:\n{fence('def area(radius):' + chr(10) + NEW)}")
    assert (changes(edit), edit.snippets) == (SWAP, ())


BLOCK = fence(f"<<<<<<< SEARCH\n{OLD}=======\n{NEW}>>>>>>> REPLACE\n")


@pytest.mark.parametrize("code", [OLD, NEW, "if radius:\n    something()\n"])
@pytest.mark.parametrize("form", ["Think of it so:\n{plain}{hunk}", "{hunk}In short:\n{plain}"])
def test_a_plain_block_beside_hunks_is_an_illustration(form, code):
    edit = read(form.format(plain=fence(code), hunk=BLOCK))
    assert (changes(edit), edit.snippets) == (SWAP, ())


@pytest.mark.parametrize(
    ("words", "code"), [("Also add:", "DIGITS = 2\n"), ("", "def report(radius):\n    return area(radius)\n")]
)
def test_a_plain_block_beside_hunks_may_clearly_be_an_edit(words, code):
    assert len(read(f"{BLOCK}{words}\n{fence(code)}").snippets) == 1


def test_a_block_that_is_said_twice_counts_once():
    assert snippets(f"{MAIN}To recap:\n{fence(EDIT)}") == [EDIT]


def test_a_line_may_be_given_for_two_places():
    line = "    check(radius)\n"
    assert snippets(f"Add to `area`:\n{fence(line)}Add to `report`:\n{fence(line)}") == [line, line]


def test_an_edit_is_not_taken_for_the_old_half_of_a_pair():
    assert snippets(f"Replace the function:\n{fence(EDIT)}To test:\n{fence('report(2)' + chr(10))}") == [EDIT]


def test_the_new_code_may_come_first():
    new = OLD.replace("pi", "tau")
    assert changes(read(f"Use:\n{fence(new)}instead of:\n{fence(OLD)}")) == [["-" + OLD.rstrip(), "+" + new.rstrip()]]


def test_an_example_may_come_before_the_edit():
    assert snippets(f"This has many digits:\n{fence('area(0.1)' + chr(10))}{MAIN}") == [EDIT]


def test_a_command_is_skipped_without_a_warning():
    edit = read(f"{MAIN}Then run:\n{fence('pytest -q' + chr(10), 'sh')}")
    assert (edit.asides, len(edit.skipped)) == ((), 1)


def test_numbered_options_are_the_users_to_choose():
    assert reason(read, f"Option 1:\n{fence(EDIT)}Option 2:\n{fence(NEW)}") == "ambiguous"
