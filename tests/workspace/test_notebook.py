"""An edit for a notebook goes into the source of its cells, and nothing else in the file changes."""

import difflib
import json

import pytest

from fapply import Refusal, apply_answer, merge_text, undo
from fapply.report import to_diff
from fapply.server.naming import name_for

INTRO = "# Tides\n\nIt's the gauge at the harbour.\nReadings are in metres."
LOAD = '%matplotlib inline\nimport csv\nrows = list(csv.reader(open("tides.csv")))'
NOTE = "## Peaks\n\nThe highest reading of each day."
PEAK = "def peak(rows):\n    levels = [float(row[1]) for row in rows]\n    return max(levels)"
SHOW = "print(peak(rows))\n"
SOURCES = (INTRO, LOAD, NOTE, PEAK, SHOW)


def cell(number, source):
    lines = source.splitlines(keepends=True)
    if source.startswith("#"):
        return {"cell_type": "markdown", "id": f"c{number}", "metadata": {}, "source": lines}
    outputs = [{"name": "stdout", "output_type": "stream", "text": ["return max(levels)\n", "3,1 m – hoch"]}]
    fields = {"execution_count": number, "id": f"c{number}", "metadata": {"scale": 1.50}, "outputs": outputs}
    return {"cell_type": "code", **fields, "source": lines}


def notebook(*sources, **layout):
    cells = [cell(number, source) for number, source in enumerate(sources)]
    whole = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, **{"indent": 1, "ensure_ascii": False, **layout}) + "\n"


def changed(*pairs, **layout):
    sources = SOURCES
    for old, new in pairs:
        assert any(old in source for source in sources)
        sources = [source.replace(old, new) for source in sources]
    return notebook(*sources, **layout)


def merged(answer, text=None, **options):
    return merge_text(notebook(*SOURCES) if text is None else text, answer, path="tides.ipynb", **options)


def sources_of(result):
    return ["".join(cell["source"]) for cell in json.loads(result.text)["cells"]]


def block(old, new):
    return f"<<<<<<< SEARCH\n{old}\n=======\n{new}\n>>>>>>> REPLACE\n"


ROUNDED = ("return max(levels)", 'return round(max(levels), 2)  # "±1 cm"')
ROUND = block(*("    " + line for line in ROUNDED))


@pytest.mark.parametrize(
    "answer",
    [
        ROUND,
        f"```diff\n@@ ... @@\n-    {ROUNDED[0]}\n+    {ROUNDED[1]}\n```\n",
        f"Round it:\n\n```python\n{PEAK.replace(*ROUNDED)}\n```\n",
        f"修改后的完整代码：\n\n```python\n{PEAK.replace(*ROUNDED)}\n```\n",
        f"```python\n# ... existing code ...\n{PEAK.replace(*ROUNDED)}\n# ... existing code ...\n```\n",
        f"```python\n{LOAD}\n\n{PEAK.replace(*ROUNDED)}\n\n{SHOW}```\n",
        f"```python\n# %%\n{LOAD}\n\n# %%\n{PEAK.replace(*ROUNDED)}\n\n# %%\n{SHOW}```\n",
    ],
    ids=["block", "diff", "cell", "complete cell", "markers", "all code", "all code under headers"],
)
def test_any_format_merges_into_the_cell(answer):
    assert merged(answer).text == changed(ROUNDED)


@pytest.mark.parametrize(
    "layout", [{"indent": None}, {"indent": None, "separators": (",", ":")}, {"indent": "\t"}, {"ensure_ascii": True}]
)
def test_the_layout_stays(layout):
    assert merged(ROUND, notebook(*SOURCES, **layout)).text == changed(ROUNDED, **layout)


def test_line_endings_a_byte_order_mark_and_the_spelling_of_numbers_stay():
    def saved(text):
        return "\ufeff" + text.replace("1.5", "1.50").replace("\n", "\r\n")

    assert merged(ROUND, saved(notebook(*SOURCES))).text == saved(changed(ROUNDED))


def test_a_source_that_is_one_string_stays_one():
    text = '{"cells": [{"cell_type": "code", "source": "a = 1\\nb = 2"}], "nbformat": 4}'
    assert merged(block("b = 2", "b = 3\nc = 4"), text).text == text.replace("b = 2", "b = 3\\nc = 4")


def test_old_lines_may_run_from_one_cell_into_the_next():
    old = "    return max(levels)\nprint(peak(rows))"
    result = merged(block(old, "    return min(levels)\nprint(-peak(rows))"))
    assert result.text == changed(("max(", "min("), ("(peak", "(-peak"))


def test_a_line_added_above_a_cells_first_goes_into_that_cell():
    result = merged(block("print(peak(rows))", "rows.pop(0)\nprint(peak(rows))"))
    assert result.text == changed(("print(", "rows.pop(0)\nprint("))


def test_an_ipython_command_is_no_syntax_error():
    text = notebook("import csv\nrows = []")
    result = merged("```python\nimport csv\n%load_ext autoreload\nrows = []\n```\n", text)
    assert sources_of(result) == ["import csv\n%load_ext autoreload\nrows = []"]


def test_text_cells_are_edited_too():
    answer = block("in metres", "in feet") + ROUND
    assert merged(answer).text == changed(("in metres", "in feet"), ROUNDED)


def test_a_markdown_snippet_merges_into_its_cell():
    note = NOTE + "\nStorm days are left out."
    assert merged(f"```markdown\n{note}\n```\n").text == changed((NOTE, note))


def test_a_header_starts_a_new_cell():
    result = merged(block("    return max(levels)", "    return max(levels)\n\n# %%\nhigh = peak(rows)"))
    assert sources_of(result) == [INTRO, LOAD, NOTE, PEAK, "high = peak(rows)", SHOW]
    assert result.text == json.dumps(json.loads(result.text), indent=1, ensure_ascii=False) + "\n"
    assert json.loads(result.text)["cells"][4]["outputs"] == []


def test_a_cell_goes_with_its_header():
    assert merged("```diff\n@@ ... @@\n-# %%\n-print(peak(rows))\n```\n").text == notebook(*SOURCES[:-1])


def test_a_new_cell_with_no_place_comes_last():
    result = merged("Add a new cell:\n\n```python\nlow = min(rows)\n```\n")
    assert (sources_of(result), result.assumptions) == ([*SOURCES, "low = min(rows)"], ("The new cell was put last.",))


def test_code_for_an_empty_file_makes_a_notebook():
    assert sources_of(merged("```python\nimport csv\n```\n", "")) == ["import csv"]


def test_a_diff_of_the_json_is_applied_to_the_json():
    old, new = notebook(*SOURCES), changed(ROUNDED)
    patch = "".join(difflib.unified_diff(old.splitlines(True), new.splitlines(True), "a/tides.ipynb", "b/tides.ipynb"))
    assert merged(patch).text == new


def test_an_edit_that_breaks_the_json_is_refused():
    with pytest.raises(Refusal) as caught:
        merged(block(' "nbformat": 4,', ' "nbformat": 4'))
    assert caught.value.reason == "bad-notebook"


def test_the_diff_shows_the_source():
    assert f"\n-    {ROUNDED[0]}\n+    {ROUNDED[1]}\n" in to_diff(merged(ROUND))


def test_a_notebook_in_a_tree_is_edited_and_taken_back(tmp_path):
    file = tmp_path / "tides.ipynb"
    file.write_bytes(notebook(*SOURCES).encode())
    result = apply_answer(f"tides.ipynb\n{ROUND}", tmp_path)
    assert file.read_bytes() == changed(ROUNDED).encode()
    undo(result.undo_id, tmp_path)
    assert file.read_bytes() == notebook(*SOURCES).encode()


def test_a_notebook_is_staged(repo):
    repo.commit({"tides.ipynb": notebook(*SOURCES)})
    apply_answer(ROUND, repo.root, file="tides.ipynb", stage=True)
    assert repo.git("show", ":tides.ipynb").strip() == changed(ROUNDED).strip()


def test_the_server_knows_a_notebook_that_has_no_name():
    assert name_for(notebook(*SOURCES), ROUND).endswith(".ipynb")
