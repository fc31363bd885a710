"""The real `fapply mcp`, driven by the official client."""

import json
import re
import signal
import subprocess
from functools import partial

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from fapply import merge_text
from fapply.server.tools import EDIT_FILE
from tests.server.cases import MERGED, ORIGINAL, SNIPPET
from tests.server.engine import DEADLINE
from tests.server.process import FAPPLY, private_environment

LOG = '    log("measuring a circle", level=DEBUG)\n'
AMBIGUOUS = f"<<<<<<< SEARCH\n{LOG}=======\n    count_call()\n{LOG}>>>>>>> REPLACE\n"
IN_GIRTH = ORIGINAL.replace(LOG + "    return 2", "    count_call()\n" + LOG + "    return 2")


@pytest.fixture(scope="module", params=["auto", "legacy"])
def session(request, tmp_path_factory):
    """One server for each generation of the protocol."""
    home = tmp_path_factory.mktemp("home")
    (root := home / "project").mkdir()
    arguments = [*FAPPLY[1:], "mcp", "--root", str(root)]
    server = StdioServerParameters(command=FAPPLY[0], args=arguments, env=private_environment(home), cwd=home)
    client = Client(server, mode=request.param)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield portal, client, root


@pytest.fixture
def file(session):
    path = session[2] / "shapes.py"
    path.write_text(ORIGINAL)
    return path


@pytest.fixture
def call(session):
    portal, client, _ = session
    return lambda tool, **arguments: portal.call(partial(client.call_tool, tool, arguments))


def test_it_offers_the_tools_that_agents_know(session):
    portal, client, _ = session
    tools = {tool.name: tool for tool in portal.call(client.list_tools).tools}
    assert list(tools) == ["edit_file", "apply_answer", "undo", "replace_text"]
    assert {"path", "instruction", "code_edit", "dry_run"} <= tools["edit_file"].input_schema["properties"].keys()


def test_the_example_in_the_description_merges():
    example = EDIT_FILE.split("\n\n")[1]
    original = (
        "const a = 1;\n\nfunction total(items) {\n  const prices = items.map(priceOf);\n  return sum(prices);\n}\n"
    )
    assert merge_text(original, example, path="a.js").text == original.replace("sum(prices)", "round(sum(prices))")


def test_an_edit_is_written_shown_and_undone(call, file):
    result = call("edit_file", path="shapes.py", instruction="Use pi", code_edit=SNIPPET)
    assert (result.is_error, result.structured_content["status"], file.read_text()) == (False, "applied", MERGED)
    undo_id = result.structured_content["undo_id"]
    assert "+    return math.pi * radius**2" in result.content[0].text
    assert f"undo_id {undo_id}" in result.content[0].text
    assert result.structured_content["text"] == result.content[0].text
    assert call("edit_file", path=str(file), code_edit=SNIPPET).structured_content["status"] == "unchanged"
    assert not call("undo", undo_id=undo_id).is_error
    assert file.read_text() == ORIGINAL


def test_a_dry_run_only_shows(call, file):
    result = call("edit_file", path="shapes.py", code_edit=SNIPPET, dry_run=True)
    assert "-    return 3.14 * radius**2" in result.content[0].text
    assert (file.read_text(), result.structured_content["undo_id"]) == (ORIGINAL, None)


def test_a_refusal_says_what_to_add_and_that_works(call, file):
    result = call("edit_file", path="shapes.py", code_edit=AMBIGUOUS)
    text, report = result.content[0].text, result.structured_content
    assert (result.is_error, report["reason"], file.read_text()) == (True, "ambiguous", ORIGINAL)
    assert "Candidate 2" in text and report["text"] == text
    assert "--" not in text and "fapply model" not in text
    call("edit_file", path="shapes.py", code_edit=AMBIGUOUS.replace(LOG, LOG + "    return 2 * math.pi * radius\n"))
    assert file.read_text() == IN_GIRTH


@pytest.mark.parametrize("hint", [{"pick": ["1=2"]}, {"lines": "10:13"}])
@pytest.mark.parametrize("again", [{}, {"code_edit": None}, {"code_edit": AMBIGUOUS}], ids=["alone", "null", "resent"])
def test_one_more_call_gets_out_of_an_ambiguous_edit(call, file, hint, again):
    text = call("edit_file", path="shapes.py", code_edit=AMBIGUOUS).content[0].text
    assert "Candidate 2 inserts after line 11, in `girth`" in text
    assert 'pick: ["1=N"]' in text
    assert not call("edit_file", path="shapes.py", **hint, **again).is_error
    assert file.read_text() == IN_GIRTH


def test_a_wrong_pick_or_a_dry_run_does_not_cost_the_edit(call, file):
    call("edit_file", path="shapes.py", code_edit=AMBIGUOUS)
    assert call("edit_file", path="shapes.py", pick=["7=1"]).structured_content["reason"] == "bad-pick"
    assert not call("edit_file", path="shapes.py", pick=["1=1"], dry_run=True).is_error
    call("edit_file", path="shapes.py", pick=["1=2"])
    assert file.read_text() == IN_GIRTH


def test_a_pick_is_not_taken_for_a_file_that_has_changed(call, file):
    call("edit_file", path="shapes.py", code_edit=AMBIGUOUS)
    file.write_text(changed := f"def first():\n{LOG}\n\n{ORIGINAL}")
    assert call("edit_file", path="shapes.py", pick=["1=2"]).structured_content["reason"] == "file-changed"
    assert file.read_text() == changed


def test_partial_writes_what_is_sure(call, file):
    answer = AMBIGUOUS + "<<<<<<< SEARCH\nimport math\n=======\nimport math, os\n>>>>>>> REPLACE\n"
    report = call("edit_file", path="shapes.py", code_edit=answer, partial=True).structured_content
    assert (report["status"], file.read_text()) == ("partial", ORIGINAL.replace("import math", "import math, os"))
    assert "at `count_call()`" in report["text"]


def test_apply_answer_takes_a_pick(call, file):
    assert not call("apply_answer", answer=f"shapes.py\n{AMBIGUOUS}", pick=["1=2"]).is_error
    assert file.read_text() == IN_GIRTH


@pytest.mark.parametrize(
    ("old", "new", "every"),
    [
        ("radius", "r", True),
        ("3.14", "math.pi", False),
        ("import math\n", "", False),
        ("3.14 * ", "", False),
        ("import math", "import math\n# ... existing code ...", False),
        ("import math", 'NOTE = """\n```\n<<<<<<< SEARCH\n=======\n>>>>>>> REPLACE\n```\n"""', False),
    ],
    ids=["a rename", "part of a line", "a line", "with its spaces", "a marker", "an answer"],
)
def test_replace_text_takes_its_strings_as_text(call, file, old, new, every):
    result = call("replace_text", path="shapes.py", old_string=old, new_string=new, replace_all=every)
    assert file.read_text() == ORIGINAL.replace(old, new), result.content[0].text


def test_replace_text_forgives_indentation(call, file):
    old = LOG.lstrip() + "return 3.14 * radius**2"
    call("replace_text", path="shapes.py", old_string=old, new_string=old.replace("3.14", "math.pi"))
    assert file.read_text() == MERGED


def test_replace_text_refuses_two_places_and_a_pick_settles_it(call, file):
    result = call("replace_text", path="shapes.py", old_string=LOG, new_string="    count_call()\n" + LOG)
    assert (result.structured_content["reason"], file.read_text()) == ("ambiguous", ORIGINAL)
    assert "replace_all" in result.content[0].text
    call("edit_file", path="shapes.py", pick=["1=2"])
    assert file.read_text() == IN_GIRTH


def test_replace_text_creates_no_file(call, file):
    result = call("replace_text", path="absent.py", old_string="a", new_string="b")
    assert (result.structured_content["reason"], file.with_name("absent.py").exists()) == ("missing-file", False)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"path": "shapes.py"}, "code_edit"),
        ({"code_edit": SNIPPET}, "`path` is missing"),
        ({"path": "shapes.py", "code_edit": 5}, "`code_edit` must be a string"),
        ({"path": "", "code_edit": SNIPPET}, "`path` is empty"),
        ({"path": "shapes.py", "code_edit": SNIPPET, "pick": [1]}, "`pick` must be a list of strings"),
        ({"path": "shapes.py", "code_edit": SNIPPET, "pick": ["two"]}, "`pick` is 'two'"),
        ({"path": "shapes.py", "code_edit": SNIPPET, "pick": ["other.py:1=1"]}, "other.py"),
        ({"path": "shapes.py", "code_edit": SNIPPET, "lines": "top"}, "`lines` is 'top'"),
        ({"path": "shapes.py", "code_edit": SNIPPET, "lines": "9:2"}, "no range"),
        ({"path": "shapes.py", "code_edit": SNIPPET, "strict": "very"}, "`strict` must be true or false"),
        ({"path": "never.py", "pick": ["1=1"]}, "code_edit"),
        ({"path": "shapes.py", "code_edit": SNIPPET, "dryRun": True}, "no argument dryRun"),
        ({"path": "shapes.py", "code_edit": ""}, "empty"),
        ({"path": ".", "code_edit": SNIPPET}, "folder"),
        ({"path": "a\0b", "code_edit": SNIPPET}, "name"),
        ({"path": "typo.py", "code_edit": "x = 1\n"}, "`whole`"),
    ],
)
def test_a_malformed_call_names_its_fault(call, file, arguments, named):
    result = call("edit_file", **arguments)
    assert result.is_error and named in result.content[0].text
    assert not re.search("pydantic|validation|--", result.structured_content["text"])
    assert file.read_text() == ORIGINAL


def test_whole_creates_a_file_and_takes_no_marker(call, file):
    result = call("edit_file", path="new/made.py", code_edit=ORIGINAL, whole=True)
    assert not result.is_error and "radius" not in result.content[0].text
    assert (file.parent / "new/made.py").read_text() == ORIGINAL
    assert call("edit_file", path="new/lazy.py", code_edit=SNIPPET, whole=True).is_error
    assert not (file.parent / "new/lazy.py").exists()


@pytest.mark.parametrize("text", ['{"a": [1]}\n', "null\n"])
def test_an_argument_that_reads_as_json_stays_text(call, file, text):
    assert not call("edit_file", path="data.json", code_edit=text, whole=True).is_error
    assert file.with_name("data.json").read_text() == text


def test_calls_sent_together_all_land(session, file):
    portal, client, _ = session
    file.write_text("".join(f"limit_{number} = 0\n" for number in range(8)))
    edits = [f"<<<<<<< SEARCH\nlimit_{n} = 0\n=======\nlimit_{n} = 1\n>>>>>>> REPLACE\n" for n in range(8)]
    calls = [portal.start_task_soon(client.call_tool, "edit_file", {"path": file.name, "code_edit": e}) for e in edits]
    assert not any(running.result().is_error for running in calls)
    assert file.read_text() == "".join(f"limit_{number} = 1\n" for number in range(8))


def test_an_answer_is_applied_to_all_of_its_files_or_none(call, file):
    notes = file.with_name("notes.py")

    def answer(snippet):
        return f"notes.py\n```python\nNOTES = []\n```\n\nshapes.py\n```python\n{snippet}```\n"

    assert call("apply_answer", answer=answer(AMBIGUOUS)).is_error
    assert not call("apply_answer", answer=answer(SNIPPET), dry_run=True).is_error
    assert (notes.exists(), file.read_text()) == (False, ORIGINAL)
    assert not call("apply_answer", answer=answer(SNIPPET)).is_error
    assert (notes.read_text(), file.read_text()) == ("NOTES = []\n", MERGED)


def test_it_stays_inside_its_root(call, file):
    outside = file.parent.with_name("outside.py")
    outside.write_text(ORIGINAL)
    file.with_name("link.py").symlink_to(outside)
    for path in ("../outside.py", str(outside), "link.py"):
        for result in (
            call("edit_file", path=path, code_edit=SNIPPET, dry_run=True),
            call("apply_answer", answer=f"{path}\n```python\n{SNIPPET}```\n"),
        ):
            assert (result.is_error, result.structured_content["reason"]) == (True, "outside-tree")
    assert outside.read_text() == ORIGINAL


def test_it_cannot_undo_an_apply_outside_its_root(call, file):
    home = file.parent.parent
    (home / "other.py").write_text(ORIGINAL)
    run = partial(subprocess.run, capture_output=True, text=True, cwd=home, env=private_environment(home), check=True)
    undo_id = json.loads(run([*FAPPLY, "other.py", "--json"], input=SNIPPET).stdout)["undo_id"]
    assert call("undo", undo_id=undo_id).structured_content["reason"] == "no-such-apply"
    assert (home / "other.py").read_text() == MERGED


def test_the_home_folder_is_a_root_only_when_asked_for(tmp_path):
    environment = private_environment(tmp_path, HOME=str(tmp_path))
    run = partial(subprocess.run, input="", capture_output=True, text=True, cwd=tmp_path, env=environment)
    refused = run([*FAPPLY, "mcp"])
    assert (refused.returncode, refused.stdout, "--root" in refused.stderr) == (2, "", True)
    assert run([*FAPPLY, "mcp", "--root", "."]).returncode == 0


@pytest.mark.parametrize(
    ("option", "said"), [("--root", "not a folder"), ("--model", "no model at"), ("--endpoint", "not an HTTP URL")]
)
def test_a_wrong_option_is_reported_at_the_start(tmp_path, option, said):
    command, environment = [*FAPPLY, "mcp", option, "absent.gguf"], private_environment(tmp_path)
    done = subprocess.run(command, input="", capture_output=True, text=True, cwd=tmp_path, env=environment)
    assert (done.returncode, done.stdout, said in done.stderr) == (2, "", True), done.stderr


def test_ctrl_c_ends_it_while_it_waits_for_input(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*FAPPLY, "mcp"], cwd=tmp_path, env=private_environment(tmp_path), **pipes) as server:
        server.stdin.write(b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
        server.stdin.flush()
        assert json.loads(server.stdout.readline())["id"] == 1
        server.send_signal(signal.SIGINT)
        assert server.wait(DEADLINE) == -signal.SIGINT
