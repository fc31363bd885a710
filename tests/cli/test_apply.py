"""One file: the command's contract of flags, streams and exit statuses."""

import os
import signal
import subprocess
import sys

import pytest

from tests.cli.project import DEADLINE, FAPPLY
from tests.cli.samples import GOODBYE, GOODBYES, GREETING, LAZY, VALUES, negate, values
from tests.cli.terminal import Terminal


@pytest.fixture(autouse=True)
def _greeting(project):
    project.write("greeting.py", GREETING)


@pytest.mark.parametrize("form", GOODBYES)
def test_each_form_of_snippet_says_goodbye_with_no_model(project, form):
    project.run("greeting.py", answer=GOODBYES[form])
    assert project.read("greeting.py") == GOODBYE
    assert list(project.files()) == ["greeting.py"]


def test_stdout_carries_the_patch_and_stderr_the_messages(project):
    done = project.run("greeting.py", answer=GOODBYES["no line numbers"])
    assert done.out.startswith(b"diff --git a/greeting.py b/greeting.py\n")
    assert b'-    print("Hello!")\n+    print("Goodbye!")\n' in done.out
    assert done.said.startswith("Edited greeting.py (+1 -1).\nTo take it back: fapply undo ")


def test_an_edit_that_is_already_there_succeeds_and_is_not_journalled(project):
    project.write("greeting.py", GOODBYE)
    report = project.run("greeting.py", "--json", answer=LAZY).json
    assert (report["status"], report["reason"], report["undo_id"]) == ("unchanged", "no-change", None)
    assert project.read("greeting.py") == GOODBYE


def test_a_dry_run_writes_nothing_at_all(project):
    done = project.run("-n", "greeting.py", answer=LAZY)
    assert b"Goodbye" in done.out
    assert "Would edit greeting.py" in done.said
    assert project.read("greeting.py") == GREETING
    assert not project.journal.exists()


@pytest.mark.parametrize("before", [GREETING, GOODBYE], ids=["changed", "unchanged"])
def test_stdout_prints_the_merged_file_changed_or_not(project, before):
    project.write("greeting.py", before)
    assert project.run("greeting.py", "--stdout", answer=LAZY).out.decode() == GOODBYE
    assert project.run("greeting.py", "--stdout", "--json", answer=LAZY).json["text"] == GOODBYE
    assert project.read("greeting.py") == before


def test_quiet_prints_only_failures(project):
    done = project.run("-q", "greeting.py", answer=LAZY)
    assert (done.out, done.said) == (b"", "")
    assert "refused" in project.run("-q", "greeting.py", answer=negate(1), status=1).said


@pytest.mark.parametrize(
    "arguments",
    [
        ["greeting.py", "--from", "answer.md"],
        ["--from", "answer.md", "greeting.py"],
        ["--from=answer.md", "-qv", "--", "greeting.py"],
        ["--from", "answer.md", "apply", "greeting.py"],
    ],
)
def test_options_go_before_or_after_the_file(project, arguments):
    project.write("answer.md", LAZY)
    project.run(*arguments)
    assert project.read("greeting.py") == GOODBYE


def test_a_subcommand_wins_over_a_file_unless_apply_is_written(project):
    project.write("log", VALUES)
    project.run("log", answer=negate(2))
    assert project.read("log") == VALUES
    project.run("apply", "log", answer=negate(2))
    assert project.read("log") == values(2)


def test_an_options_value_is_no_subcommand(project):
    project.run("--instruction", "undo", "greeting.py", answer=LAZY)
    assert project.read("greeting.py") == GOODBYE


def test_a_missing_file_is_an_error_unless_it_is_given_whole(project):
    assert "--whole" in project.fails("missing-file", "new.py", answer="x = 1\n")
    project.run("new.py", "--whole", answer="x = 1\n")
    assert project.read("new.py") == "x = 1\n"


def test_a_missing_file_is_told_its_namesake(project):
    project.write("src/shop/cart.py", "x = 1\n")
    assert "Did you mean src/shop/cart.py?" in project.fails("missing-file", "shop/cart.py", answer="x = 2\n")
    assert "Did you mean" not in project.fails("missing-file", "tests/cart.py", answer="x = 2\n")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--bogus"], "--bogus"),
        (["a.py", "b.py"], "b.py"),
        (["greeting.py", "answer.md"], "--from"),
        (["--stage", "--stdout"], "--stdout and --stage"),
        (["--from", "x", "--clipboard"], "--from and --clipboard"),
        (["--strategy", "guess"], "guess"),
        (["--strategy", "model", "--no-model"], "--no-model"),
        (["--lines", "ten"], "10:25"),
        (["--lines", "9:2"], "no range"),
        (["greeting.py", "--encoding", "klingon"], "klingon"),
        ([""], "FILE is empty"),
    ],
)
def test_bad_usage_names_its_cause(project, arguments, named):
    assert named in project.fails("usage", *arguments, answer=LAZY)


def test_an_answer_that_cannot_be_read_is_an_error_and_an_empty_one_a_refusal(project):
    assert "nowhere.md" in project.fails("io", "greeting.py", "--from", "nowhere.md")
    project.refuses("empty", "greeting.py", answer="\n\n")


def test_an_answer_that_is_given_as_the_file_points_to_from(project):
    project.write("answer.md", LAZY)
    assert "--from PATH" in project.run("answer.md", status=1).said


@pytest.mark.parametrize("arguments", [["greeting.py"], ["greeting.py", "--json"], ["greeting.py", "--color=always"]])
def test_a_closed_pipe_ends_quietly_and_the_write_happens(project, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = project.run(*arguments, answer=LAZY, stdout=writer)
    os.close(writer)
    assert "pipe" not in done.said.lower()
    assert project.read("greeting.py") == GOODBYE


@pytest.mark.parametrize("arguments", [["--help"], ["log", "--json"]])
def test_a_closed_pipe_is_quiet_for_other_output_too(project, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    assert project.run(*arguments, stdout=writer).said == ""
    os.close(writer)


def test_closed_streams_do_not_stop_the_write(project):
    assert project.call("sh", "-c", "fapply greeting.py >&- 2>&-", feed=LAZY).status == 0
    assert project.read("greeting.py") == GOODBYE


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_stdout_fails_a_dry_run_but_only_warns_after_a_write(project):
    with open("/dev/full", "wb") as full:
        assert "No space" in project.run("-n", "greeting.py", answer=LAZY, stdout=full, status=2).said
        assert "warning: Cannot write to stdout" in project.run("greeting.py", answer=LAZY, stdout=full).said
    assert project.read("greeting.py") == GOODBYE


def test_a_terminal_is_asked_for_a_paste(project):
    with Terminal(project, FAPPLY, "greeting.py") as terminal:
        terminal.expect("Ctrl-D")
        terminal.type(LAZY + "\x04")
        assert terminal.wait() == 0
    assert project.read("greeting.py") == GOODBYE


def test_a_pasted_line_that_the_terminal_may_have_cut_is_not_applied(project):
    with Terminal(project, FAPPLY, "greeting.py") as terminal:
        terminal.expect("Ctrl-D")
        terminal.type(LAZY.replace("Goodbye", "a" * 4200) + "\x04")
        assert terminal.wait() == 2
        assert "--clipboard" in terminal.screen
    assert project.read("greeting.py") == GREETING


def test_ctrl_c_ends_quietly(project):
    with Terminal(project, FAPPLY, "greeting.py") as terminal:
        assert "the edit for greeting.py" in terminal.expect("shows the help")
        terminal.type("\x03")
        assert terminal.wait() == 128 + signal.SIGINT


@pytest.mark.parametrize(("typed", "meant"), [("udno", "undo"), ("help", "--help"), ("version", "--version")])
def test_a_mistyped_subcommand_does_not_wait_for_a_paste(project, typed, meant):
    with Terminal(project, FAPPLY, typed) as terminal:
        assert terminal.wait() == 2
        assert f"Did you mean `fapply {meant}`?" in terminal.screen


def test_a_bug_is_an_error_and_not_a_refusal(project):
    broken = "import sys, fapply.cli, fapply.workspace.prepare as p; p.merge_edit = None; sys.exit(fapply.cli.main())"
    done = project.call(sys.executable, "-c", broken, "greeting.py", "--json", feed=LAZY)
    assert (done.status, done.json["reason"], done.said) == (2, "internal", "")
    assert "Traceback" in project.call(sys.executable, "-c", broken, "greeting.py", "-v", feed=LAZY).said


def test_an_endless_answer_is_refused_at_the_limit(project):
    with subprocess.Popen(["yes"], stdout=subprocess.PIPE) as endless:
        command = [FAPPLY, project.root / "greeting.py"]
        done = subprocess.run(command, stdin=endless.stdout, capture_output=True, text=True, timeout=DEADLINE)
        endless.kill()
    assert done.returncode == 2
    assert "limit of 8 MiB" in done.stderr


def test_a_snippet_imports_no_reader_of_diffs_or_tool_calls(project):
    done = project.call(sys.executable, "-X", "importtime", "-m", "fapply", "greeting.py", feed=LAZY)
    assert "fapply.merge.lazy" in done.said
    assert "fapply.answer.calls" not in done.said
    assert "fapply.answer.formats.git" not in done.said


def test_the_program_ends_with_the_status_after_the_exit_handlers_of_the_command(project):
    program = (
        "import atexit, sys, fapply.__main__ as program;"
        "program.main = lambda: atexit.register(print, 'tidied', end='') and 3;"
        "sys.exit(program.run())"
    )
    done = project.call(sys.executable, "-c", program)
    assert (done.status, done.out) == (3, b"tidied")


def test_a_piped_merge_imports_nothing_heavy(project):
    done = project.call(sys.executable, "-X", "importtime", "-m", "fapply", "greeting.py", feed=LAZY)
    imported = {line.rpartition("|")[2].strip() for line in done.said.splitlines()}
    assert "fapply.merge.lazy" in imported
    assert not imported & {"typer", "pydantic", "rich", "git", "llama_cpp", "numpy", "charset_normalizer", "mcp"}
    assert "fapply.model" not in imported
