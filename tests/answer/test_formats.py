"""The formats that state their old lines."""

from textwrap import indent

import pytest

from fapply import merge_text
from tests.answer.support import APP, actions, changes, fence, read, read_all, reason

SWAP = [["-import math", "+import cmath"]]
BODY = "-import math\n+import cmath\n"
DIFF = f"--- a/src/app.py\n+++ b/src/app.py\n@@ -1 +1 @@\n{BODY}"
BLOCK = "<<<<<<< SEARCH\nimport math\n=======\nimport cmath\n>>>>>>> REPLACE\n"
PATCH = f"*** Begin Patch\n*** Update File: src/app.py\n@@\n{BODY}*** End Patch\n"
GIT = "diff --git a/src/app.py b/src/app.py\nindex 1a2b3c4..5d6e7f8 100644\n"
MAIL = "From 1a2b Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Go complex\n\n- one reason\n---\n src/app.py | 2 +-\n\n"


@pytest.mark.parametrize(
    "answer",
    [
        DIFF,
        GIT + DIFF,
        MAIL + GIT + DIFF + "-- \n2.43.0\n",
        fence(DIFF, "diff"),
        fence(DIFF, "python"),
        fence(BODY, "diff"),
        fence(f"# src/app.py\n{BODY}", "diff"),
        fence(f"src/app.py\n@@ ... @@\n{BODY}", "diff"),
        fence(f"--- src/app.py\n@@ ... @@\n{BODY}", "diff"),
        fence(f"+++ b/src/app.py\n@@ ... @@\n{BODY}", "diff"),
        fence(f"git apply <<'EOF'\n{DIFF}EOF\n", "bash"),
        f"@@ ... @@\n{BODY}",
        f"Apply this:\n\n{DIFF}\nIt uses complex numbers.\n\n- No other change.\n",
        f"Apply this:\n\n{DIFF}\n`cmath` takes complex numbers.\n",
        f"Apply this:\n\n{indent(DIFF, '    ')}",
        fence(indent(DIFF, "  "), "diff"),
        f"<diff>\n{DIFF}</diff>\n",
        DIFF.replace("a/src/app.py", "src/app.py.orig\t2024-01-01").replace("b/src/app.py", "src/app.py\t2024-01-02"),
        DIFF.replace("a/src/app.py", "original").replace("b/src/app.py", "modified"),
        "".join(f"\x1b[1m{line}\x1b[m\n" for line in DIFF.splitlines()),
        BLOCK,
        f"src/app.py\n{fence(BLOCK)}",
        fence(f"src/app.py\n{BLOCK}"),
        indent(BLOCK, "  "),
        "------- SEARCH\nimport math\n=======\nimport cmath\n+++++++ REPLACE\n",
        "<<<<< SEARCH\nimport math\n=====\nimport cmath\n+++++++++ REPLACE\n",
        "<<<<<<< ORIGINAL\nimport math\n=======\nimport cmath\n>>>>>>> UPDATED\n",
        BLOCK.lower(),
        BLOCK.replace("SEARCH\n", "SEARCH\n:start_line:1\n-------\n"),
        BLOCK.replace("import", "1 | import"),
        BLOCK.replace("cmath\n", "cmath\n=======\n"),
        BLOCK.replace("import cmath", "7 | import cmath"),
        BLOCK.replace("import cmath", "     1\timport cmath"),
        BLOCK.replace("import cmath\n", fence("import cmath\n")),
        BLOCK.replace("cmath\n", "cmath\n```\n"),
        BLOCK.replace("\n", "\\n"),
        DIFF + "-- \n2.43.0\n",
        f"<replace_in_file>\n<path>src/app.py</path>\n<diff>\n{BLOCK}</diff>\n</replace_in_file>\n",
        f"<apply_diff><path>src/app.py</path><diff>{BLOCK.rstrip()}</diff></apply_diff>",
        PATCH,
        PATCH.replace("@@\n", ""),
        fence(PATCH, "patch"),
        f"apply_patch <<'EOF'\n{PATCH}EOF\n",
        fence(f"apply_patch <<'EOF'\n{PATCH}EOF\n", "bash"),
        f"*** Begin Patch\n{DIFF}*** End Patch\n",
    ],
)
def test_each_spelling_is_read(answer):
    edit = read(answer)
    assert (changes(edit), edit.snippets) == (SWAP, ())
    assert edit.hunks[0].old == ["import math"]
    assert edit.path in (None, "src/app.py")


def test_a_hunk_keeps_what_its_header_says():
    (hunk,) = read(f"@@ -7,2 +9,2 @@ def area(radius):\n{BODY} \n").hunks
    assert (hunk.line, hunk.new_line, hunk.counted, hunk.scopes) == (7, 9, True, ("def area(radius):",))


def test_counts_that_are_too_small_drop_nothing():
    assert changes(read(f"@@ -1 +1 @@\n{BODY}+import os\n")) == [[*SWAP[0], "+import os"]]


def test_a_removed_sql_comment_is_no_header():
    answer = "@@ ... @@\n SELECT 1;\n--- old note\n+++ counter\n SELECT 2;\n"
    assert changes(read(answer, "q.sql", "SELECT 1;\n-- old note\nSELECT 2;\n")) == [["--- old note", "+++ counter"]]


def test_a_diff_of_markdown_may_have_fences_as_context():
    original = "Run:\n```sh\nmake\n```\nDone.\n"
    answer = fence("@@ ... @@\n ```sh\n-make\n+make all\n ```\n-Done.\n+All done.\n", "diff")
    assert changes(read(answer, "README.md", original)) == [["-make", "+make all", "-Done.", "+All done."]]


def test_a_block_for_markdown_may_hold_fences_and_underlines():
    old = "Title\n=======\n\n```sh\nmake\n```\n"
    answer = fence(f"<<<<<<< SEARCH\n{old}=======\n{old.replace('make', 'just')}>>>>>>> REPLACE\n", "")
    assert changes(read(answer, "README.md", old)) == [["-make", "+just"]]


def test_the_divider_is_the_one_that_fits_the_file_before_and_after():
    old, new = "Intro text.\nLeftover line.\n=======\nClosing text.\n", "Intro text.\nLeftover line.\nClosing text.\n"
    for original in (old, new):
        (hunk,) = read(f"<<<<<<< SEARCH\n{old}=======\n{new}>>>>>>> REPLACE\n", "a.md", original).hunks
        assert (hunk.old, hunk.new) == (old.splitlines(), new.splitlines())


LIST = "# Rules\n\n- Be kind to others.\n- Write it all down.\n"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("- Be kind to others.\n+- Ask first.\n- Write it all down.\n", ["+- Ask first."]),
        ("-- Be kind to others.\n- Write it all down.\n", ["-- Be kind to others."]),
        ("- Be kind to others.\n - Write it all down.\n", ["-- Be kind to others."]),
    ],
)
@pytest.mark.parametrize("form", ["@@ ... @@\n{}", "*** Begin Patch\n*** Update File: a.md\n@@\n{}*** End Patch\n"])
def test_a_lists_dash_is_no_sign(form, body, expected):
    assert changes(read(form.format(body), "a.md", LIST)) == [expected]


def test_an_item_that_may_be_context_or_be_reworded_is_refused():
    assert reason(read, "@@ ... @@\n- Be kind to others.\n+- Be very kind to others.\n", "a.md", LIST) == "ambiguous"


def test_counts_may_say_that_a_dash_removes_its_item():
    answer = "@@ -3 +3 @@\n- Be kind to others.\n+- Ask first.\n"
    assert changes(read(answer, "a.md", LIST)) == [["-- Be kind to others.", "+- Ask first."]]


def test_an_escaped_newline_between_two_statements_is_a_newline():
    assert read(BLOCK.replace("import cmath", "A = 1\\nB = 2")).hunks[0].new == ["A = 1", "B = 2"]


def test_an_empty_search_half_appends():
    assert merge_text(APP, "<<<<<<< SEARCH\n=======\nreport(1)\n>>>>>>> REPLACE\n").after == APP + "report(1)\n"


def test_numbered_lines_that_the_file_may_hold_are_kept():
    assert changes(read("<<<<<<< SEARCH\n1: one\n=======\n1: uno\n>>>>>>> REPLACE\n", "a.yml", "1: one\n")) == [
        ["-1: one", "+1: uno"]
    ]


def test_gits_counts_tell_a_removed_comment_from_a_header():
    answer = "diff --git a/q.sql b/q.sql\n--- a/q.sql\n+++ b/q.sql\n@@ -1 +1 @@\n--- a/b\n+++ c\n"
    assert changes(read(answer, "q.sql", "-- a/b\n")) == [["--- a/b", "+++ c"]]


def test_a_git_diff_whose_counts_are_too_small_drops_nothing():
    assert changes(read(GIT + DIFF + "+import os\n")) == [[*SWAP[0], "+import os"]]


def test_a_diff_may_cover_several_files():
    other = "--- a/src/util.py\n+++ b/src/util.py\n@@ -2 +2 @@\n-    return max(value, 0)\n+    return value\n"
    assert actions(DIFF + other) == [("update", "src/app.py"), ("update", "src/util.py")]
    assert changes(read(other + DIFF)) == SWAP


def test_gits_quoted_names_are_read():
    assert actions('--- /dev/null\n+++ "b/caf\\303\\251.py"\n@@ -0,0 +1 @@\n+x = 1\n') == [("create", "café.py")]


def test_formats_may_be_mixed():
    answer = f"src/app.py\n{fence(BLOCK)}And:\n" + fence("@@ ... @@\n def report(radius):\n+    check()\n", "diff")
    assert [changes(edit) for edit in read_all(answer)] == [[*SWAP, ["+    check()"]]]


@pytest.mark.parametrize(
    "answer",
    [
        BLOCK.removesuffix(">>>>>>> REPLACE\n"),
        BLOCK + "\n<<<<<<< SEA",
        PATCH.removesuffix("*** End Patch\n"),
        DIFF + "@@ -4,2 +4,2 @@\n",
        DIFF + "@@ ... @@\n def area(radius):\n",
        DIFF + "--- a/src/util.py\n+++ b/src/util.py\n",
        DIFF + "--- a/src/ut",
        DIFF + "@@ -4,2 +4,6 @@\n def area(radius):\n-    return math.pi * radius**2\n+    if radius < 0:\n",
        "@@ ... @@\n def area(radius):\n+    check(radius,",
        "@@ ... @@\n import math\n \n \n+LIMIT = 10",
        f"src/app.py\n{fence(BLOCK)}\nsrc/a",
        "--- /dev/null\n+++ b/src/app.py\n@@ -0,0 +1,40 @@\n+import math\n",
    ],
)
def test_an_edit_that_stops_early_is_refused(answer):
    assert reason(read, answer) == "cut-off"


@pytest.mark.parametrize(
    "answer",
    [
        "@@ ... @@\n import math\n+main()",
        '@@ ... @@\n \n def report(radius):\n     print("area", area(radius))\n+main()',
    ],
)
def test_a_missing_line_ending_alone_does_not_make_a_diff_cut_off(answer):
    assert changes(read(answer)) == [["+main()"]]


def test_wrong_counts_alone_do_not_make_a_diff_cut_off():
    answer = "@@ -1,6 +1,5 @@\n-import math\n+import cmath\n \n \n def area(radius):\n"
    assert changes(read(answer)) == SWAP


@pytest.mark.parametrize(
    "answer",
    [
        BLOCK.replace("=======\n", ""),
        BLOCK.replace("<<<<<<< SEARCH\n", ""),
        BLOCK.replace("=======\n", "=======\nimport os\n=======\n"),
        fence(BLOCK.replace(">>>>>>> REPLACE\n", "") + BLOCK),
        BLOCK.replace("SEARCH", "HEAD").replace("REPLACE", "topic"),
        fence(BLOCK.replace("SEARCH", "OLD").replace("REPLACE", "NEW")),
        "*** Begin Patch\n*** End Patch\n",
        PATCH.replace("Update", "Shuffle"),
        PATCH.replace(BODY, " import math\n"),
        fence("@@ ... @@\n import math\n", "diff"),
        DIFF + "\nAnd one more line here:\n+import os\n",
    ],
)
def test_a_malformed_edit_is_refused(answer):
    assert reason(read, answer) == "malformed"


@pytest.mark.parametrize(
    "answer",
    [
        GIT + "Binary files a/src/app.py and b/src/app.py differ\n",
        "diff --git a/src/app.py b/src/app.py\nold mode 100644\nnew mode 100755\n",
        "diff --git a/src/app.py b/src/b.py\ncopy from src/app.py\ncopy to src/b.py\n",
        "@@ -1 +1 @@\n-import math\n+import math\n\\ No newline at end of file\n",
        "*** app.py\n--- app.py\n***************\n*** 1 ****\n! import math\n--- 1 ----\n! import cmath\n",
        "1c1\n< import math\n---\n> import cmath\n",
    ],
)
def test_what_only_other_tools_apply_is_refused(answer):
    assert reason(read, answer) == "unsupported"


@pytest.mark.parametrize(
    ("headers", "executable"),
    [("", None), ("old mode 100644\nnew mode 100755\n", True), ("old mode 100755\nnew mode 100644\n", False)],
)
def test_a_git_diff_may_change_the_executable_bit(headers, executable):
    assert read(GIT + headers + DIFF).executable is executable


def test_a_new_file_may_be_executable():
    (edit,) = read_all("diff --git a/go b/go\nnew file mode 100755\n--- /dev/null\n+++ b/go\n@@ -0,0 +1 @@\n+make\n")
    assert (edit.action, edit.path, edit.executable) == ("create", "go", True)
