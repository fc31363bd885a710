"""Which file each block is for, and what happens to that file."""

from contextlib import nullcontext

import pytest

from fapply import Refusal, apply_answer
from fapply.answer.read import read_edit, read_edits
from tests.answer.support import APP, EDIT, actions, fence, read, read_all, reason, snippets

CLAMP = "def clamp(value):\n    return max(value, 1)\n"
LABELS = [
    "{path}\n```python\n{code}```\n",
    "**{path}**\n\n```python\n{code}```\n",
    "### 2. `{path}` (updated)\n\nRound it.\n\n```python\n{code}```\n",
    "## Update `{path}`\n\nIt needs rounding.\n\n```python\n{code}```\n",
    "File: {path}\n```python\n{code}```\n",
    "📄 **File:** `{path}`\n```python\n{code}```\n",
    "`{path}:4-5`\n```python\n{code}```\n",
    "[{path}]({path})\n```python\n{code}```\n",
    "=== {path} ===\n```python\n{code}```\n",
    "In `{path}`, round the result:\n```python\n{code}```\n",
    "Here is the updated {path}:\n```python\n{code}```\n",
    "```python {path}\n{code}```\n",
    "```python:{path}\n{code}```\n",
    '```python title="{path}"\n{code}```\n',
    "```{path}\n{code}```\n",
    "```4:5:{path}\n{code}```\n",
    "```python\n# {path}\n{code}```\n",
    "```python\n# filepath: {path}\n{code}```\n",
    "```python\n{path}\n{code}```\n",
    '<file path="{path}">\n{code}</file>\n',
    "<write_to_file>\n<path>{path}</path>\n<content>\n{code}</content>\n</write_to_file>\n",
]


@pytest.mark.parametrize("form", LABELS)
def test_a_label_names_a_blocks_file(form):
    answer = form.format(path="src/util.py", code=CLAMP) + "\n" + form.format(path="src/app.py", code=EDIT)
    assert [(edit.path, edit.snippets[0].lines[0]) for edit in read_all(answer)] == [
        ("src/util.py", "def clamp(value):"),
        ("src/app.py", "def area(radius):"),
    ]
    assert snippets(answer) == [EDIT]
    assert read_edit(answer, "src/app.py", APP)[1] == ("src/util.py",)


@pytest.mark.parametrize("form", LABELS)
def test_a_label_for_another_file_is_refused(form):
    assert reason(read, form.format(path="src/other.py", code=EDIT)) == "wrong-file"


@pytest.mark.parametrize("form", ["`{}`", "**{}**", "{}", "File: {}", "In `{}`, add one:"])
def test_a_name_may_hold_spaces(form):
    assert actions(form.format("my notes.py") + "\n" + fence("TODO = [1]\n")) == [("update", "my notes.py")]


@pytest.mark.parametrize(
    "name", ["app.py", "./src/app.py", "/home/me/shapes/src/app.py", "src\\app.py", "path/to/app.py"]
)
def test_a_longer_or_shorter_path_is_this_file(name):
    assert snippets(f"{name}\n{fence(EDIT)}") == [EDIT]


@pytest.mark.parametrize("name", ["Dockerfile.dev", "bin/deploy", "BUILD", "main.tfvars", "文档/说明.note"])
@pytest.mark.parametrize("form", ["{}", "### `{}`", "**{}**:"])
def test_any_file_of_the_tree_is_a_label(form, name):
    tree = {"Dockerfile": "A=1\n", name: "A=1\n"}
    answer = "".join(form.format(path) + "\n" + fence("A=2\n", "") for path in tree)
    assert [edit.path for edit in read_edits(answer, tree.get)] == list(tree)
    assert read_edit(answer, "Dockerfile", "A=1\n", text_of=tree.get)[1] == (name,)


def test_a_sentence_that_ends_in_a_file_labels_the_block():
    answer = f"In `src/app.py`:\n{fence(EDIT)}and this to your `.env`:\n{fence('DIGITS=2' + chr(10), '')}"
    assert actions(answer) == [("update", "src/app.py"), ("create", ".env")]


@pytest.mark.parametrize(
    ("words", "code", "applies"),
    [
        ("Update", EDIT, True),
        ("Update", '    print("area:", area(radius))\n', True),
        ("Update", CLAMP, False),
        ("Create", EDIT, False),
    ],
)
def test_a_bare_name_means_the_one_file_whose_code_the_block_shows(tmp_path, words, code, applies):
    (tmp_path / "src").mkdir()
    (tmp_path / "src/app.py").write_text(APP)
    with nullcontext() if applies else pytest.raises(Refusal, match="may mean src/app"):
        result = apply_answer(f"{words} `app.py`:\n{fence(code)}", tmp_path, dry_run=True)
        assert [file.path for file in result.files] == ["src/app.py"]


def test_the_same_name_in_another_folder_is_not():
    assert reason(read, f"lib/app.py\n{fence(EDIT)}") == "wrong-file"


def test_two_files_that_could_be_this_one_are_refused():
    assert reason(read, f"a/app.py\n{fence(EDIT)}b/app.py\n{fence(EDIT)}", "app.py") == "ambiguous"


@pytest.mark.parametrize(
    "words",
    [
        "Import it from `util.py`:",
        "Round it as in `util.py`:",
        "Use `math.pi` and `os.path`:",
        "`shapes.h` moved, so it becomes:",
        "This also works in Node.js:",
        "The helper in `util.py` already rounds, so do the same here:",
    ],
)
def test_a_file_that_is_only_spoken_of_is_no_label(words):
    assert snippets(f"{words}\n{fence(EDIT)}") == [EDIT]


def test_a_block_that_fits_this_file_is_not_dropped_on_a_guess():
    guesses = [f"{fence(CLAMP, 'python util.py')}Also:\n", "I changed `util.py` last time.\n\nNow round it:\n"]
    for guess in guesses:
        assert reason(read, f"app.py\n{fence('import os' + chr(10))}{guess}{fence(EDIT)}") == "ambiguous"


def test_a_first_comment_that_the_file_has_is_content():
    assert snippets(fence("# app.py\n" + EDIT), original="# app.py\n" + APP) == ["# app.py\n" + EDIT]


def test_one_fence_may_hold_several_files():
    answer = fence(f"# src/app.py\n{EDIT}\n# src/util.py\n{CLAMP}")
    assert actions(answer) == [("update", "src/app.py"), ("update", "src/util.py")]


def test_later_blocks_follow_the_last_label():
    (edit,) = read_all(
        f"src/app.py\n{fence('import os' + chr(10))}Then:\n{fence(EDIT)}Run:\n{fence('pytest' + chr(10), 'sh')}"
    )
    assert [snippet.lines[0] for snippet in edit.snippets] == ["import os", "def area(radius):"]
    assert "pytest" in edit.skipped[0]


def test_a_block_with_no_file_is_refused():
    assert reason(read_all, fence(EDIT)) == "no-path"


@pytest.mark.parametrize(
    "answer",
    [
        f"Create `src/new.py`:\n{fence(CLAMP)}",
        f"src/new.py\n{fence(CLAMP)}",
        f"### src/new.py (new file)\n{fence(CLAMP)}",
        "--- /dev/null\n+++ b/src/new.py\n@@ -0,0 +1,2 @@\n+def clamp(value):\n+    return max(value, 1)\n",
        "*** Begin Patch\n*** Add File: src/new.py\n+def clamp(value):\n+    return max(value, 1)\n*** End Patch\n",
        "src/new.py\n" + fence(f"<<<<<<< SEARCH\n=======\n{CLAMP}>>>>>>> REPLACE\n"),
    ],
)
def test_a_new_file(answer):
    (edit,) = read_all(answer)
    lines = edit.hunks[0].new if edit.hunks else list(edit.snippets[0].lines)
    assert (edit.action, edit.path, lines) == ("create", "src/new.py", CLAMP.splitlines())


@pytest.mark.parametrize(
    "answer",
    [f"Update `src/new.py`:\n{fence(CLAMP)}", f"src/new.py\n{fence('# ... existing code ...' + chr(10) + CLAMP)}"],
)
def test_a_change_to_a_missing_file_does_not_create_it(answer):
    assert actions(answer) == [("update", "src/new.py")]


@pytest.mark.parametrize(
    "answer",
    [
        "--- a/src/util.py\n+++ /dev/null\n@@ -1,2 +0,0 @@\n-def clamp(value):\n-    return max(value, 0)\n",
        "diff --git a/src/util.py b/src/util.py\ndeleted file mode 100644\n",
        fence("--- a/src/util.py\n+++ /dev/null\n", "diff"),
        "*** Begin Patch\n*** Delete File: src/util.py\n*** End Patch\n",
    ],
)
def test_a_deletion(answer):
    assert actions(answer) == [("delete", "src/util.py")]


def test_a_deletion_of_other_content_is_refused():
    assert reason(read_all, "--- a/src/util.py\n+++ /dev/null\n@@ -1 +0,0 @@\n-import os\n") == "no-match"


@pytest.mark.parametrize(
    "answer",
    [
        "diff --git a/src/util.py b/src/lib.py\nsimilarity index 100%\nrename from src/util.py\nrename to src/lib.py\n",
        "--- a/src/util.py\n+++ b/src/lib.py\n@@ -2 +2 @@\n-    return max(value, 0)\n+    return value\n",
        "*** Begin Patch\n*** Update File: src/util.py\n*** Move to: src/lib.py\n*** End Patch\n",
    ],
)
def test_a_rename(answer):
    assert actions(answer) == [("update", "src/util.py", "src/lib.py")]


@pytest.mark.parametrize(
    "words", ["Finally, delete `src/util.py`.", "Rename src/util.py to src/lib.py.", "**src/util.py** (deleted)"]
)
def test_words_alone_delete_or_rename_nothing_and_are_mentioned(words):
    (edit,) = read_all(f"src/app.py\n{fence(EDIT)}\n{words}\n")
    assert edit.path == "src/app.py"
    assert "src/util.py" in edit.asides[0]


def test_a_file_that_is_both_deleted_and_changed_is_refused():
    answer = "*** Begin Patch\n*** Delete File: src/app.py\n*** Update File: src/app.py\n@@\n-a\n+b\n*** End Patch\n"
    assert reason(read_all, answer) == "malformed"


@pytest.mark.parametrize("empty", ["src/__init__.py\n" + fence(""), fence("# src/__init__.py\n")])
def test_an_empty_block_is_an_empty_file(empty):
    assert actions(f"{empty}src/app.py\n{fence(EDIT)}") == [("create", "src/__init__.py"), ("update", "src/app.py")]
