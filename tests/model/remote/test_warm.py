"""The warm process, through the real command. The tiny model merges nothing: what counts is where it runs."""

import asyncio
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile

import pytest
from mcp import Client, StdioServerParameters

from fapply.errors import Refusal
from fapply.model.local import local_writer
from fapply.model.remote import warm
from fapply.model.remote.handover import WarmWriter
from fapply.model.remote.wire import run_folder
from fapply.model.writer import Job, Observer
from fapply.settings import Settings
from tests.cli.project import DEADLINE, FAPPLY
from tests.model.smollm import smollm
from tests.server.cases import AMBIGUOUS, ORIGINAL
from tests.server.process import CHAT, morph, serving, until

BEFORE = 'def main():\n    # show a greeting\n    print("Hello!")\n'
AFTER = BEFORE.replace("Hello", "Goodbye")
NOTE = "stays loaded for 300 s"


@pytest.fixture(autouse=True)
def _a_user_who_keeps_it_warm(project, monkeypatch):
    """The state is not in `tmp_path`, which can be longer than a socket's path may be."""
    with tempfile.TemporaryDirectory() as state:
        monkeypatch.setenv("XDG_STATE_HOME", state)
        project.environment |= {"XDG_STATE_HOME": state, "FAPPLY_KEEP_WARM": ""}
        project.write("greeting.py", BEFORE)
        yield
        for holder in warm.stop():
            until(lambda holder=holder: not running(holder.pid))


def running(pid):
    """An ended process that nobody has collected yet is a zombie."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


def by_model(model):
    return ["greeting.py", "--strategy", "model", "--model", str(model)]


def merge(project, model, **env):
    """It returns only when both of the command's pipes are closed, as `fapply | cat` would."""
    return project.run(*by_model(model), answer=AFTER, status=1, env={"PYTHONPROFILEIMPORTTIME": "1", **env}).said


def pids():
    return [holder.pid for holder in warm.holders()]


def test_the_first_merge_starts_it_and_says_so_and_the_second_finds_it(project, stranger):
    first = merge(project, stranger)
    (pid,) = pids()
    second = merge(project, stranger)
    assert NOTE in first and NOTE not in second and pids() == [pid]
    assert "did not" in first and "llama_cpp" not in first + second


def test_it_is_shown_until_it_is_stopped(project, stranger):
    merge(project, stranger)
    (pid,) = pids()
    assert f"{stranger} is loaded for " in project.run("model", "list").out.decode()
    assert f"(process {pid})" in project.run("doctor").out.decode()
    (loaded,) = json.loads(project.run("model", "list", "--json").out)["loaded"]
    assert (loaded["model"], loaded["pid"], loaded["jobs"]) == (str(stranger), pid, 0)
    assert project.run("model", "stop").said == f"Unloaded {stranger}.\n"
    until(lambda: not running(pid))
    assert project.run("model", "stop").said == "No model is loaded.\n"


def test_it_holds_no_descriptor_of_its_caller(project, stranger):
    reading, writing = os.pipe()
    project.run(*by_model(stranger), answer=AFTER, status=1, pass_fds=[writing])
    os.close(writing)
    os.set_blocking(reading, False)
    assert pids() and os.read(reading, 1) == b""
    os.close(reading)


def test_a_merge_that_needs_no_model_does_not_look_for_it(project, stranger):
    said = project.run("greeting.py", "--model", stranger, answer=AFTER, env={"PYTHONPROFILEIMPORTTIME": "1"}).said
    assert "fapply.merge" in said and "fapply.model.remote" not in said and not run_folder().exists()


def test_zero_seconds_turn_it_off(project, stranger):
    assert "llama_cpp" in merge(project, stranger, FAPPLY_KEEP_WARM="0")
    assert not run_folder().exists()


def test_twenty_runs_at_once_start_one(project, stranger):
    options = {"cwd": project.root, "env": project.environment, "stderr": subprocess.PIPE, "text": True}
    answer = project.write("answer.py", AFTER)
    runs = [subprocess.Popen([FAPPLY, *by_model(stranger), "--from", answer], **options) for _ in range(20)]
    said = [run.communicate(timeout=DEADLINE)[1] for run in runs]
    assert [run.returncode for run in runs] == [1] * 20
    assert sum(NOTE in each for each in said) == len(pids()) == 1


def test_its_death_within_a_job_costs_only_a_reload():
    class Killer(Observer):
        def progress(self, stage, done, total):
            if not killed:
                killed.extend(pids())
                os.kill(killed[0], signal.SIGKILL)

    def outcome(writer):
        try:
            return writer.write([Job(BEFORE, AFTER, lead=AFTER)])
        except Refusal as refusal:
            return refusal.reason

    killed, settings = [], Settings(model=str(smollm()))
    assert outcome(WarmWriter(settings, Killer())) == outcome(local_writer(settings))
    assert len(killed) == 1 and pids() == []


def test_the_next_merge_replaces_one_that_was_killed(project, stranger):
    merge(project, stranger)
    (pid,) = pids()
    os.kill(pid, signal.SIGKILL)
    until(lambda: not running(pid))
    assert NOTE in merge(project, stranger) and len(pids()) == 1


def test_another_model_takes_its_place(project, stranger):
    merge(project, stranger)
    (pid,) = pids()
    merge(project, other := shutil.copy(stranger, project.base / "other.gguf"))
    assert [holder.model for holder in warm.holders()] == [str(other)]
    until(lambda: not running(pid))


@pytest.mark.parametrize("cause", ["idle", "new weights", "no weights", "no socket"])
def test_it_ends_by_itself(project, stranger, cause):
    model = shutil.copy(stranger, project.base / "own.gguf")
    merge(project, model)
    (pid,) = pids()
    {
        "idle": lambda: merge(project, model, FAPPLY_KEEP_WARM="1"),
        "new weights": lambda: os.replace(shutil.copy(stranger, project.base / "new.gguf"), model),
        "no weights": model.unlink,
        "no socket": lambda: shutil.rmtree(run_folder()),
    }[cause]()
    until(lambda: not running(pid))


def test_a_file_that_is_no_model_is_reported_and_keeps_nothing_running(project):
    said = project.run(*by_model(project.write("empty.gguf", "")), answer=AFTER, status=2).said
    assert "Cannot load" in said and NOTE not in said
    until(lambda: not pids())


def test_a_server_takes_its_place_and_is_not_stopped(project, stranger):
    merge(project, stranger)
    with serving(project.base, "--model", stranger, XDG_STATE_HOME=os.environ["XDG_STATE_HOME"]) as server:
        assert "fapply serve" in project.run("model", "stop").said
        assert pids() == [server.process.pid]


def test_a_server_does_the_model_work_of_the_command_and_of_mcp_and_logs_no_code(project, stranger):
    async def over_mcp():
        arguments = ["mcp", "--root", str(project.root), "--model", str(stranger)]
        async with Client(StdioServerParameters(command=FAPPLY, args=arguments, env=project.environment)) as client:
            return await client.call_tool("edit_file", {"path": "shapes.py", "code_edit": AMBIGUOUS})

    project.write("shapes.py", ORIGINAL)
    with serving(project.base, "--model", stranger, XDG_STATE_HOME=os.environ["XDG_STATE_HOME"]) as server:
        assert "llama_cpp" not in merge(project, stranger)
        assert asyncio.run(over_mcp()).structured_content["reason"] == "ambiguous"
        assert server.call(CHAT, morph(ORIGINAL, AMBIGUOUS))[0] == 422
    assert server.log.count("hand-over") == 2 and "radius" not in server.log


def test_it_needs_no_extra_beyond_the_models():
    code = "import sys, fapply.server.warm; print({'starlette', 'uvicorn', 'anyio', 'httpx2', 'mcp'} & {*sys.modules})"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
