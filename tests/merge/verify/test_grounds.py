"""An old line goes only on a ground, and stays where it is."""

import pytest

from fapply.merge.plan import Source
from fapply.merge.verify import removal_grounds, verify
from tests.merge.verify.support import CANCEL, JOB, MARKER, changed, edit_of, findings, verdict

WAIT, AUDIT, RETURN = "    job.wait()\n", '    audit.record("finished")\n', "    return job.code\n"
RENAMED = CANCEL.replace("cancel", "halt")
HALT = RENAMED.replace("stop", "kill")


@pytest.mark.parametrize(
    ("snippet", "prose", "change", "ground"),
    [
        (["-" + AUDIT[:-1]], "", (AUDIT, ""), "stated"),
        (f"{WAIT}-{AUDIT}", "", (AUDIT, ""), "stated"),
        (f"{MARKER}\n# removed: cancel\n{MARKER}\n", "", (CANCEL, ""), "stated"),
        (f"{WAIT}{MARKER}\n", "Delete the `audit` call.", (AUDIT, ""), "stated"),
        (f"{WAIT}{MARKER}\n", "删除 audit 调用。", (AUDIT, ""), "stated"),
        (WAIT + RETURN, "", (AUDIT, ""), "enclosed"),
        ("def cancel(job):\n    abort()\n", "", ('job.signal("stop")\n    job.join', "abort"), "enclosed"),
        ("LIMIT = 10\n", "", ("= 3", "= 10"), "succeeded"),
        (f'    audit.record("done")\n{MARKER}\n', "", ("finished", "done"), "resembled"),
        (f"{WAIT}    log(job)\n{MARKER}\n", "", (AUDIT, "    log(job)\n"), None),
        (f"{WAIT}    {MARKER}\n{RETURN}", "", (AUDIT, ""), None),
        (f"{WAIT}    # ... audit unchanged ...\n{RETURN}", "Remove the retries.", (AUDIT, ""), None),
    ],
)
def test_the_ground_of_a_line(snippet, prose, change, ground):
    found = removal_grounds(Source(JOB, "job.py"), edit_of(snippet, prose), changed(JOB, change).splitlines())
    assert set(found.values()) == {ground}


def test_a_lost_line_is_named_with_its_place():
    (found,) = findings("LIMIT = 4\n", ("= 3", "= 4"), (AUDIT, ""))
    assert (found.reason, found.start, found.end) == ("code-lost", 9, 10)
    assert 'line 10, `audit.record("finished")`' in found.message


def test_the_instruction_is_a_ground():
    assert verdict("LIMIT = 4\n", ("= 3", "= 4"), (CANCEL, ""), instruction="Raise it, and remove cancel") is None


def test_a_diff_is_no_ground_for_lines_that_it_does_not_state():
    assert verdict(["-LIMIT = 3", "+LIMIT = 4"], ("= 3", "= 4"), (AUDIT, "")) == "doubt code-lost"


@pytest.mark.parametrize("written", [True, False])
@pytest.mark.parametrize("new", ["", "    log(job)\n"])
def test_a_lone_comment_in_any_words_does_not_replace_code(new, written):
    comment = "    # sen jälkeen kuten ennenkin\n"
    (found,) = findings(WAIT + new + comment + RETURN, (AUDIT, new + comment * written))
    assert comment.strip() in found.message


def test_dots_do_not_replace_a_body():
    assert verdict("def cancel(job):\n    ...\n", ('job.signal("stop")\n    job.join()', "...")) == "doubt code-lost"


def test_a_function_goes_on_behind_the_line_at_which_a_snippet_stops():
    snippet = "def cancel(job):\n    log(job)\n    job.signal('stop')\n"
    assert (
        verdict(snippet, ("    job.signal", "    log(job)\n    job.signal"), ("    job.join()\n", ""))
        == "doubt code-lost"
    )


def test_a_function_that_a_snippet_with_no_marker_passes_over_stays():
    (found,) = findings(f"{RETURN}\n\ndef drain(jobs, limit):\n", (CANCEL, ""), ("(jobs)", "(jobs, limit)"))
    assert "`cancel` at line 14" in found.message


def test_a_snippet_with_markers_removes_a_function_by_showing_its_neighbours():
    assert verdict(f"{MARKER}\n{RETURN}\n\ndef drain(jobs):\n{MARKER}\n", (CANCEL, "")) is None


def test_a_closer_belongs_to_the_function_that_the_hunk_shows():
    file = "function a() {\n  one();\n}\n\nfunction b() {\n  two();\n}\n\nfunction c() {\n  three();\n}\n"
    snippet = "function a() {\n  one();\n}\n// ... existing code ...\n"
    assert verdict(snippet, ("}\n\nfunction b() {\n  two();\n", ""), file=file, path="a.js") == "doubt code-lost"


def test_a_look_alike_does_not_replace_its_neighbour():
    assert verdict(f"{MARKER}\n{HALT}{MARKER}\n", (CANCEL, HALT)) == "doubt code-lost"


@pytest.mark.parametrize(("snippet", "prose"), [(RENAMED, ""), (f"def halt(job):\n    {MARKER}\n", "")])
def test_a_rename_has_evidence(snippet, prose):
    assert verdict(snippet, (CANCEL, RENAMED), prose=prose) is None


def test_a_list_item_with_a_new_name_does_not_replace_another():
    file = "steps:\n  - name: Build\n    run: make\n  - name: Test\n    run: make test\n"
    snippet = "  - name: Lint\n    run: make\n  - name: Test\n"
    assert verdict(snippet, ("Build", "Lint"), file=file, path="ci.yml") == "doubt code-lost"


def test_keys_that_a_partial_object_does_not_show_stay():
    file = '{\n  "name": "shop",\n  "private": true,\n  "port": 80\n}\n'
    change = '"name": "shop",\n  "private": true,\n  "port": 80', '"port": 81'
    assert verdict('{\n  "port": 81\n}\n', change, file=file, path="a.json") == "doubt code-lost"


@pytest.mark.parametrize(("whole", "expected"), [(True, None), (False, "doubt code-lost")])
def test_only_a_whole_file_replaces_the_file(whole, expected):
    assert verdict(CANCEL, (JOB, CANCEL), whole=whole) == expected


@pytest.mark.parametrize(("prose", "expected"), [("Move cancel to the top.", None), ("", "doubt code-lost")])
def test_a_function_moves_only_when_asked(prose, expected):
    assert (
        verdict(f"{MARKER}\n{CANCEL}{MARKER}\n", (CANCEL, ""), ("def run", CANCEL + "def run"), prose=prose) == expected
    )


def test_a_function_moves_to_the_neighbour_that_it_is_shown_with():
    snippet = f"{MARKER}\n{CANCEL}def run(job):\n{MARKER}\n"
    assert verdict(snippet, (CANCEL, ""), ("def run", CANCEL + "def run")) is None


def test_a_new_function_does_not_take_the_end_of_an_old_one():
    new = "def pause(job):\n    job.hold()\n"
    (found,) = findings(f"{MARKER}\n{new}{MARKER}\n", (AUDIT, new + AUDIT))
    assert "would end up under `def pause(job):`" in found.message


def test_lines_behind_a_marker_may_be_wrapped():
    snippet = "def cancel(job):\n    with job.lock:\n        # ... existing code ...\n"
    body = '    job.signal("stop")\n    job.join()\n'
    assert verdict(snippet, (body, "    with job.lock:\n" + body.replace("    ", " " * 8))) is None


def test_one_more_line_of_a_series_replaces_none_of_it():
    file = "app.mount(carts.routes)\napp.mount(users.routes)\n"
    assert verdict("app.mount(stock.routes)\n", ("users", "stock"), file=file) == "doubt code-lost"


def test_a_return_in_a_new_block_does_not_succeed_the_old_one():
    new = "    if job.late:\n        return None\n"
    assert verdict(f"{MARKER}\n{new}", (RETURN, new)) == "doubt code-lost"


def test_a_like_header_does_not_bring_down_an_unlike_body():
    body = "    <p>Open from Monday to Friday</p>\n    <p>Ring first, and wait at the side door</p>\n"
    file = f'<main>\n  <div class="box">\n{body}  </div>\n</main>\n'
    new = '  <div class="box wide">\n    <img src="map.png">\n  </div>\n'
    assert verdict(new, (file[7:-8], new), file=file, path="a.html") == "doubt code-lost"


def test_its_own_comment_is_no_anchor_for_a_look_alike():
    snippet = f"{MARKER}\n# Stops at once.\n{HALT}def drain(jobs):\n{MARKER}\n"
    assert verdict(snippet, (CANCEL, f"# Stops at once.\n{HALT}")) == "doubt code-lost"


def test_the_prose_is_evidence_of_a_rename():
    assert verdict(HALT, (CANCEL, HALT), prose="Rename cancel to halt.") is None


def test_a_last_line_that_also_stands_further_down_encloses_nothing():
    file = "Read:\n  run(main)\nWrite:\n  run(main)\nThe end.\n"
    change = ("Write:\n  run(main)\n", "")
    assert verdict("Read:\n  run(main)\n...\n", change, file=file, path="a.txt") == "doubt code-lost"


def test_a_comment_that_calls_a_line_existing_does_not_replace_it():
    new = "    # existing audit record\n    log(job)\n"
    assert verdict(WAIT + new + RETURN, (AUDIT, new)) == "doubt code-lost"


def test_a_handler_goes_with_its_try():
    file = "def run():\n    try:\n        work()\n    except OSError:\n        tidy()\n"
    new = "    with guard():\n        work()\n"
    assert verdict(new, (file[11:], new), file=file) is None


def test_a_key_is_removed_from_an_object_that_is_copied_out():
    file = "{\n" + "".join(f'  "{key}": 1,\n' for key in "abcdefg") + '  "port": 80\n}\n'
    changes = ('  "d": 1,\n', ""), ("80", "81")
    assert verdict(changed(file, *changes)[2:], *changes, file=file, path="a.json") is None


def test_the_inside_of_a_block_comment_has_no_parent():
    file = '<list>\n  <item id="a"/>\n  <!--\n    <item id="old"/>\n  -->\n</list>\n'
    new = '  <item id="b"/>\n'
    assert verdict(new, ("  <!--", new + "  <!--"), file=file, path="a.xml") is None


@pytest.mark.parametrize(
    ("new", "expected"),
    [("## Setting up\n", None), ("## 2.0\n\n- Faster.\n", "doubt code-lost")],
    ids=["heading", "section"],
)
def test_a_heading_is_renamed_and_a_new_section_takes_none(new, expected):
    file = "# Guide\n\n## 1.0\n\nUnpack it.\n"
    snippet = f"<!-- ... -->\n{new}<!-- ... -->\n"
    assert verdict(snippet, ("## 1.0\n", new), file=file, path="guide.md") == expected


def test_an_overload_does_not_go_when_its_namesake_is_rewritten():
    short, header = "  int size(Box box) {\n    return size(box, 0);\n  }\n", "  int size(Box box, int pad) {\n"
    file = f"class Boxes {{\n{short}{header}    return box.width + pad;\n  }}\n}}\n"
    new = "  int size(\n    Box box,\n    int pad\n  ) {\n"
    assert verdict(f"{new}    // ...\n", (short + header, new), file=file, path="Boxes.java") == "doubt code-lost"


def test_a_comment_above_the_hunk_goes_when_the_words_ask_for_that():
    file = f"# Made by a template.\n{JOB}"
    assert verdict("import queue\n", (file, JOB), file=file, prose="Remove the comment at the top.") is None


def test_a_name_that_a_marker_stands_for_must_stay():
    original = "def run(job):\n    job.start()\n    base_prefix = job.prefix\n    return job.code\n"
    snippet = "# ... base_prefix as before ...\n    job.start()\n    return job.code\n"
    result = original.replace("    base_prefix = job.prefix\n", "")
    found = verify(Source(original, "job.py"), edit_of(snippet), result.splitlines())
    assert ["`base_prefix`" in one.message for one in found] == [True]
