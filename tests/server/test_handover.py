"""The private socket, with a scripted writer."""

import json
import socket
import tempfile
import threading
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal

from fapply.errors import FapplyError, Refusal
from fapply.model.remote import wire
from fapply.model.remote.handover import WarmWriter
from fapply.model.remote.wire import Reply, Request, decode, encode, socket_path
from fapply.model.writer import Job, Observer, Stats, Written
from fapply.server.handover import handover
from fapply.server.work_queue import WorkQueue
from fapply.settings import Settings
from tests.server.engine import DEADLINE

JOB = Job("a = 'π'\nb = 2", "b = 3", guesses=("a = 'π'\nb = 3",))


@pytest.fixture
def home(monkeypatch):
    """Not `tmp_path`, which can be longer than a socket's path may be."""
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("XDG_STATE_HOME", f"{folder}/state")
        yield Path(folder)


@pytest.fixture
def model(home):
    (path := home / "model.gguf").write_bytes(b"weights")
    return path


class Scripted:
    def __init__(self, settings, observer):
        self.settings, self.observer = settings, observer

    def write(self, jobs):
        self.observer.note("a note")
        self.observer.finished(Stats(tokens=3))
        return [Written(f"{job.guess} {self.settings.draft}") for job in jobs]


@contextmanager
def listening(model, writer=Scripted):
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(handover(model, writer, WorkQueue("m", 1, 1))),
    ):
        yield


class NoServer(Exception):
    """The command would have loaded the weights itself."""


@pytest.fixture(autouse=True)
def _no_weights_here(monkeypatch):
    def loaded(*_):
        raise NoServer

    monkeypatch.setattr("fapply.model.local.local_writer", loaded)


def warm(model, observer=None):
    return WarmWriter(Settings(model=str(model), draft="none", keep_warm=0), observer)


def test_jobs_go_over_with_the_callers_settings_and_results_come_back(model):
    heard = []
    observer = Observer()
    observer.note = observer.finished = heard.append
    with listening(model):
        written = warm(model, observer).write([JOB, replace(JOB, guesses=())])
    assert written == [Written(f"{JOB.guess} none"), Written("None none")]
    assert heard == ["a note", Stats(tokens=3)]


@pytest.mark.parametrize(
    ("raised", "seen"),
    [(Refusal("too-long", "Long."), Refusal), (FapplyError("io", "Bad."), FapplyError), (KeyError("code"), NoServer)],
)
def test_a_failure_arrives_as_what_it_is(model, caplog, raised, seen):
    class Failing(Scripted):
        def write(self, jobs):
            raise raised

    with listening(model, Failing), pytest.raises(seen) as caught:
        warm(model).write([JOB])
    assert type(caught.value) is seen
    assert "'code'" not in caplog.text


def test_only_a_server_with_this_very_model_is_asked(model, home):
    (other := home / "other.gguf").write_bytes(b"weights")
    (link := home / "link.gguf").symlink_to(model)
    with listening(model):
        assert warm(link).write([JOB])
        with pytest.raises(NoServer):
            warm(other).write([JOB])
        model.write_bytes(b"new weights")
        with pytest.raises(NoServer):
            warm(model).write([JOB])


def test_a_folder_that_others_can_enter_is_not_used(model, caplog):
    folder = socket_path(model).parent
    with listening(model):
        assert folder.stat().st_mode & 0o777 == 0o700
        folder.chmod(0o755)
        with pytest.raises(NoServer):
            warm(model).write([JOB])
    with listening(model):
        assert not socket_path(model).exists()
    assert "yours alone" in caplog.text


def test_a_second_server_leaves_the_socket_to_the_first(model, caplog):
    with listening(model):
        with listening(model):
            assert "already holds" in caplog.text
        assert warm(model).write([JOB])
    assert not socket_path(model).exists()


def test_the_socket_of_a_suspended_or_killed_server_is_passed_over_and_then_replaced(model, monkeypatch):
    path = socket_path(model)
    path.parent.mkdir(0o700, parents=True)
    with socket.socket(socket.AF_UNIX) as silent, monkeypatch.context() as patch, pytest.raises(NoServer):
        patch.setattr(wire, "PATIENCE", 0.05)
        silent.bind(str(path))
        silent.listen()
        warm(model).write([JOB])
    with pytest.raises(NoServer):
        warm(model).write([JOB])
    with listening(model):
        assert warm(model).write([JOB])


def test_a_caller_that_leaves_stops_its_job(model):
    stopped = threading.Event()

    class Endless(Scripted):
        def write(self, jobs):
            try:
                while not stopped.wait(0.01):
                    self.observer.progress("writing", 1, 2)
            finally:
                stopped.set()

    class Impatient(Observer):
        def progress(self, stage, done, total):
            if stage == "writing":
                raise KeyboardInterrupt

    with listening(model, Endless):
        with pytest.raises(KeyboardInterrupt):
            warm(model, Impatient()).write([JOB])
        was_stopped = stopped.wait(DEADLINE)
        stopped.set()
    assert was_stopped


def test_a_request_of_another_release_is_declined(model):
    request = json.loads(encode(Request("write", (JOB,))))
    request["jobs"][0]["new_field"] = 1
    with listening(model), socket.socket(socket.AF_UNIX) as connection, connection.makefile("rb") as lines:
        connection.connect(str(socket_path(model)))
        connection.sendall(json.dumps(request).encode() + b"\n")
        assert decode(lines.readline(), Reply).kind == "declined"
