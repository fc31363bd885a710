"""Tool calls: every wire shape, every kind of call, and markup that is refused by name."""

import json
from pathlib import Path

import pytest

from fapply import FapplyError, Refusal, merge_text
from fapply.answer import calls
from tests.answer.shapes import SHAPES
from tests.answer.support import APP, EDIT, actions, changes, fence, read, read_all, reason, snippets

OLD, NEW = "return math.pi * radius**2", "return math.tau * radius**2 / 2"
CHANGED = APP.replace(OLD, NEW)
SHORT = "def area(radius):\n    return 3 * radius**2\n"
PATCH = f"*** Begin Patch\n*** Update File: src/app.py\n@@\n-    {OLD}\n+    {NEW}\n*** End Patch\n"
PAIR = {"file_path": "src/app.py", "old_string": OLD, "new_string": NEW}
in_every_shape = pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)


def applied(answer, original=APP, path="src/app.py"):
    return merge_text(original, answer, path=path).after


def as_json(tool="Edit", **given):
    return SHAPES["json"](tool, {"path": "src/app.py", **given})


@in_every_shape
@pytest.mark.parametrize("words", ["{}", "I'll use tau.\n\n{}\n\nThat is all.\n", "我来修改：\n{}"])
def test_old_and_new_text(shape, words):
    assert applied(words.format(shape("edit", PAIR))) == CHANGED


@in_every_shape
def test_a_write_replaces_the_file(shape):
    assert applied(shape("write_file", {"path": "src/app.py", "content": SHORT})) == SHORT


@in_every_shape
def test_a_write_creates_a_missing_file(shape):
    assert actions(shape("create_file", {"filePath": "src/new.py", "content": SHORT})) == [("create", "src/new.py")]


@in_every_shape
def test_a_lazy_call_passes_its_instruction_on(shape):
    given = {"target_file": "src/app.py", "instructions": "Round it.", "code_edit": EDIT.rstrip()}
    (snippet,) = read(shape("edit_file", given)).snippets
    assert (snippet.lines, snippet.prose, snippet.whole) == (tuple(EDIT.splitlines()), "Round it.", False)


@in_every_shape
def test_a_patch_in_a_call(shape):
    assert applied(shape("apply_patch", {"input": PATCH})) == CHANGED


@in_every_shape
def test_calls_in_a_row(shape):
    second = {"file_path": "src/util.py", "old_string": "value, 0", "new_string": "value, 1"}
    answer = f"{shape('edit', PAIR)}\n{shape('edit', second)}\n"
    assert actions(answer) == [("update", "src/app.py"), ("update", "src/util.py")]


@in_every_shape
def test_no_cut_of_a_call_is_applied_in_part(shape):
    answer = shape("write_file", {"path": "src/app.py", "content": CHANGED})
    results = set()
    for end in range(answer.index("import math"), len(answer), 7):
        try:
            results.add(applied(answer[:end]))
        except Refusal as refusal:
            results.add(refusal.reason)
    assert results - {CHANGED} == {"cut-off"}


@pytest.mark.parametrize(
    "answer",
    [
        json.dumps(PAIR),
        "I'll do it." + SHAPES["hermes"]("edit", PAIR),
        as_json(oldText=OLD, newText=NEW),
        as_json("str_replace_editor", command="str_replace", old_str=OLD, new_str=NEW),
        as_json(edits=[{"oldString": OLD, "newString": NEW}]),
        as_json(replacements=json.dumps([{"old_text": OLD, "new_text": NEW}])),
        as_json(old_string=f"):\\n    {OLD}", new_string=f"):\\n    {NEW}"),
        as_json(old_string=f"    {OLD}\r\n", new_string=f"    {NEW}\r\n"),
        as_json(old_string=f"\t{OLD}", new_string=f"\t{NEW}"),
        as_json(edits=[{"old": "math.pi", "new": "math.tau"}, {"old": "**2", "new": "**2 / 2"}]),
        as_json(edits=[{"old": "math.pi", "new": "math.e"}, {"old": "math.e * radius**2", "new": NEW[7:]}]),
        as_json("Read") + "\n" + json.dumps(PAIR),
        as_json("apply_diff", diff=f"<<<<<<< SEARCH\n    {OLD}\n=======\n    {NEW}\n>>>>>>> REPLACE"),
        json.dumps({"name": "shell", "arguments": {"command": ["bash", "-lc", f"apply_patch <<'EOF'\n{PATCH}EOF"]}}),
        json.dumps({"name": "Bash", "input": {"command": f"cat > src/app.py <<'EOF'\n{CHANGED}EOF"}}),
        f"Hm.<|end|><|start|>assistant to=apply_patch<|channel|>commentary<|message|>{PATCH}",
        f"<old_text>\n    {OLD}\n</old_text>\n<new_text>\n    {NEW}\n</new_text>\n",
        f"<edits>\n<old_text line=5>\n    {OLD}\n</old_text>\n<new_text>\n    {NEW}\n</edits>\n",
        f"<search_and_replace>\n<path>app.py</path>\n<search>{OLD}</search>\n<replace>{NEW}</replace>\n</search_and_replace>",
        f'<lov-write file_path="src/app.py">\n{CHANGED}</lov-write>\nIt uses tau now.\n',
        f'<boltArtifact id="a">\n<boltAction type="file" filePath="src/app.py">\n{CHANGED}</file>\n</boltArtifact>\n',
        f"<write_to_file>\n<path>src/app.py</path>\n<content><![CDATA[\n{CHANGED}]]></content>\n</write_to_file>",
        f"<file>\n{CHANGED}</file>",
        f"cat <<'END' > src/app.py\n{CHANGED}END\n",
        fence(f"mkdir -p src\ncd src\ntee app.py > /dev/null << EOF\n{CHANGED}EOF\npython app.py\n", "bash"),
    ],
)
def test_other_spellings(answer):
    assert applied(answer) == CHANGED


def test_replace_all():
    assert applied(as_json(old_string="radius", new_string="r", replace_all=True)) == APP.replace("radius", "r")


def test_a_pair_may_quote_what_replace_all_wrote():
    pairs = [{"old": "radius", "new": "r", "replace_all": True}, {"old": "r**2", "new": "r * r"}]
    assert applied(as_json(edits=pairs)) == APP.replace("radius", "r").replace("r**2", "r * r")


@pytest.mark.parametrize(
    "edits", [[{"old": "x", "new": "y"}] * 1001, [{"old": "a", "new": "a" * 999, "replace_all": True}] * 9]
)
def test_calls_past_a_limit_are_turned_down(edits):
    with pytest.raises(FapplyError) as caught:
        read(as_json(edits=edits))
    assert caught.value.reason == "too-large"


def test_old_text_that_fits_twice_is_refused():
    assert reason(applied, as_json(old_string="(radius):", new_string="(r):")) == "ambiguous"


def test_a_call_that_has_run_changes_nothing():
    answer = as_json(old_string="import math", new_string="import math\nimport os")
    assert applied(answer, applied(answer)) == applied(answer)


@pytest.mark.parametrize("line", [0, 1, 5, 9])
def test_an_insertion(line):
    lines = APP.splitlines(True)
    answer = as_json("str_replace_editor", command="insert", insert_line=line, new_str="# note\n")
    assert applied(answer) == "".join([*lines[:line], "# note\n", *lines[line:]])


def test_an_insertion_past_the_end_is_refused():
    assert reason(read, as_json(insert_line=99, new_str="x")) == "no-match"


def test_a_here_document_may_append():
    assert applied("cat >> src/app.py <<'EOF'\nreport(1)\nEOF\n") == APP + "report(1)\n"


def test_an_unquoted_here_document_loses_the_shells_escapes():
    assert applied("cat > go.sh <<EOF\necho \\$HOME\nEOF\n", "echo\n", "go.sh") == "echo $HOME\n"


def test_entities_are_undone_only_where_the_file_needs_it():
    given = {"path": "a.py", "old_string": "a &lt; b", "new_string": "a &lt;= b"}
    answer = SHAPES["invoke"]("edit", given)
    assert [applied(answer, f"x = '{old}'\n", "a.py") for old in ("a < b", "a &lt; b")] == [
        "x = 'a <= b'\n",
        "x = 'a &lt;= b'\n",
    ]


def test_a_write_with_a_marker_keeps_the_rest():
    content = "import cmath\nimport math\n\n# ... existing code ...\n"
    assert applied(as_json("Write", content=content)) == "import cmath\n" + APP


def test_a_later_write_replaces_the_calls_before_it():
    assert applied(json.dumps(PAIR) + "\n" + as_json("Write", content=SHORT)) == SHORT


@pytest.mark.parametrize("original", ["", SHORT])
def test_calls_after_a_write_change_what_it_wrote(original):
    answer = f"{as_json('Write', content=APP)}\n{json.dumps(PAIR)}\ncat >> src/app.py <<EOF\nreport(1)\nEOF\n"
    assert applied(answer, original) == CHANGED + "report(1)\n"


def test_a_call_may_delete():
    assert actions(as_json("delete_file")) == [("delete", "src/app.py")]


@pytest.mark.parametrize(
    "command",
    [
        "cd src && apply_patch <<'EOF'\n{}EOF\n",
        "```sh\ncd src\napply_patch <<'EOF'\n{}EOF\n```\n",
        "cd 'src'; apply_patch <<EOF\n{}",
        "cd src && apply_patch '{}'",
    ],
)
def test_a_patch_is_counted_from_the_folder_of_its_command(command):
    assert actions(command.format(PATCH.replace("src/", ""))) == [("update", "src/app.py")]


def test_a_folder_on_another_machine_is_the_top_of_the_tree():
    assert actions(f"cd /testbed && apply_patch <<'EOF'\n{PATCH}EOF\n") == [("update", "src/app.py")]


def test_a_shell_calls_working_folder_counts():
    given = {"command": ["apply_patch", PATCH.replace("src/", "")], "workdir": "src"}
    assert actions(SHAPES["json"]("shell", given)) == [("update", "src/app.py")]


@pytest.mark.parametrize(
    ("path", "original", "code"),
    [
        ("setup.sh", "set -eu\n", "cat > app.conf <<EOF\nport=1\nEOF\n"),
        ("tools.json", '[{"name": "a", "parameters": {}}]\n', '{"name": "grep", "parameters": {"path": "src"}}\n'),
        ("site.json", '{"pages": []}\n', '{"path": "index.html", "content": "Hello"}\n'),
        ("pom.xml", "<project>\n</project>\n", "<paths>\n  <path>lib/a.java</path>\n</paths>\n"),
        ("log.xml", "<appender>\n</appender>\n", "<file>out.log</file>\n"),
        ("App.jsx", "export default App;\n", '<Route path="about.html">\n  <About />\n</Route>\n'),
        ("page.html", "<main>\n</main>\n", "<search>\n  <input>\n</search>\n"),
        ("test_wire.py", "import wire\n", 'CALL = """\n<function=edit>\n<parameter=path>\n"""\n'),
        ("test_wire.py", "import wire\n", 'CALLS = [\n    {"old_string": old, "new_string": new},\n]\n'),
    ],
)
@pytest.mark.parametrize("wrap", [str, lambda code: fence(code, "")])
def test_content_that_looks_like_a_call_is_content(path, original, code, wrap):
    assert snippets(wrap(code), path, original) == [code]


def test_a_labelled_script_keeps_its_here_document():
    assert actions("setup.sh\n" + fence("cat > app.conf <<EOF\nport=1\nEOF\n", "sh")) == [("create", "setup.sh")]


@pytest.mark.parametrize(
    ("answer", "name"),
    [
        (f'<acme-edit path="src/app.py">\n{EDIT}</acme-edit>\n', "acme-edit"),
        (f"<patched>\n{EDIT}</patched>\n", "patched"),
        (fence(f"<patched>\n{EDIT}</patched>\n"), "patched"),
        (f'{fence(EDIT)}\n<remove_file path="src/util.py"/>\n', "remove_file"),
        (f'{fence(EDIT)}\n<put path="src/util.py">\nx = 1\n</put>\n', "put"),
        (f"<|tool_call_begin|>functions.edit:0<|tool_call_argument_begin|>{json.dumps(PAIR)}", "tool_call_begin"),
        (f"edit(path='src/app.py', old_string={OLD!r}, new_string={NEW!r})\n", "old_string"),
        (as_json("rename_file", new_path="b.py"), "rename_file"),
        (as_json("Reformat", style="black"), "Reformat"),
        (as_json("search_and_replace", search="p.", replace="e", use_regex=True), "use_regex"),
        (json.dumps({"name": "Bash", "input": {"command": "sed -i s/pi/e/ src/app.py"}}), "sed"),
        ("*** Begin Patch\n[src/app.py#1A2B]\nPUT 1:\n+import os\n*** End Patch\n", "hashline"),
    ],
)
def test_unknown_markup_is_refused_by_name(answer, name):
    with pytest.raises(Refusal, match=name) as caught:
        read(answer)
    assert caught.value.reason == "unsupported"


@pytest.mark.parametrize(
    "answer",
    [
        as_json(old_string=OLD),
        as_json(edits="[{"),
        json.dumps(PAIR).replace(", ", " "),
        as_json(insert_line="x", new_str=""),
    ],
)
def test_a_broken_call_is_refused(answer):
    assert reason(read, answer) == "malformed"


def test_an_unknown_call_is_not_merged_into_a_json_file():
    assert (
        reason(read, '{"name": "tidy", "arguments": {"level": 2}}', "package.json", '{"name": "a"}\n') == "unsupported"
    )


def test_a_call_that_only_looks_is_no_edit():
    assert reason(read, as_json("read_file")) == "empty"


def test_a_command_beside_a_call_is_skipped():
    command = json.dumps({"name": "Bash", "input": {"command": "pytest -q"}})
    (edit,) = read_all(f"{json.dumps(PAIR)}\n{command}\n")
    assert (len(changes(edit)), edit.asides, "pytest" in edit.skipped[0]) == (1, (), True)


def test_a_shape_is_one_row_as_the_manual_shows(monkeypatch):
    manual = Path(__file__).parents[2].joinpath("docs/architecture.md").read_text(encoding="utf-8")
    row = next(line for line in manual.splitlines() if line.startswith("Shape("))
    monkeypatch.setattr(calls, "SHAPES", (*calls.SHAPES, eval(row, vars(calls))))
    assert applied(f"<call:edit>{json.dumps(PAIR)}") == CHANGED
