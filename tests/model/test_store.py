"""`fapply model`, with the real hub client and a hub of our own on the loopback."""

import hashlib
import json
import signal
import subprocess
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.cli.project import DEADLINE, FAPPLY

WEIGHTS = b"GGUF" + bytes(range(256)) * 64


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self._head(len(WEIGHTS))

    def do_GET(self):
        self.server.asked.append(self.path)
        if "/tree/" in self.path and self.server.status == 200:
            files = [
                {"type": "file", "path": name, "size": len(WEIGHTS), "oid": "0" * 40} for name in self.server.files
            ]
            body = json.dumps(files).encode()
        else:
            body = self.server.body if "/resolve/" in self.path else b"{}"
        self._head(len(body))
        if "/resolve/" in self.path and not self.server.flowing.is_set():
            self.server.stalled.set()
            self.server.flowing.wait(DEADLINE)
        with suppress(OSError):
            self.wfile.write(body)

    def _head(self, size):
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(size))
        self.send_header("X-Repo-Commit", "1" * 40)
        self.send_header("ETag", f'"{hashlib.sha256(WEIGHTS).hexdigest()}"')
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(project):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files = ["README.md", "renamed.F16.gguf", "renamed.Q4_K_M.gguf"]
        server.body, server.status, server.asked = WEIGHTS, 200, []
        server.flowing, server.stalled = threading.Event(), threading.Event()
        server.flowing.set()
        project.environment |= {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(project.base / "hub"),
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1",
            "HF_HUB_OFFLINE": "0",
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def paths(project):
    return {model["name"]: model["path"] for model in json.loads(project.run("model", "list", "--json").out)["models"]}


def test_a_model_is_pulled_once_listed_and_removed(project, hub):
    path = Path(project.run("model", "pull").out.decode().strip())
    assert path.read_bytes() == WEIGHTS
    assert hub.asked[-1] == "/Kortix/FastApply-1.5B-v1.0_GGUF/resolve/main/renamed.Q4_K_M.gguf"
    hub.asked.clear()
    assert project.run("model", "pull", "1.5B").out.decode().strip() == str(path)
    assert paths(project) == {"1.5b": str(path), "7b": None}
    project.run("model", "remove", "1.5b")
    assert not path.parent.exists() and hub.asked == []


@pytest.mark.parametrize(
    ("fault", "cause"),
    [({"status": 403}, "403"), ({"files": ["other.Q8_0.gguf"]}, "no *Q4_K_M.gguf"), ({"body": WEIGHTS[:99]}, "size")],
)
def test_a_failed_pull_says_why_and_leaves_no_model(project, hub, fault, cause):
    vars(hub).update(fault)
    said = project.run("model", "pull", "7b", status=2).said
    assert cause in said and "--model" in said and "first byte" in said
    assert paths(project) == {"1.5b": None, "7b": None}


@contextmanager
def stalled_pull(project, hub, hang_up=signal.SIG_DFL):
    hub.flowing.clear()
    before = signal.signal(signal.SIGHUP, hang_up)
    process = subprocess.Popen([FAPPLY, "model", "pull"], env=project.environment, stdout=subprocess.DEVNULL)
    signal.signal(signal.SIGHUP, before)
    with process:
        try:
            assert hub.stalled.wait(DEADLINE)
            yield process
        finally:
            hub.flowing.set()


def kept(project):
    return [path.name for path in (project.base / "data/fapply/models/1.5b").rglob("*")]


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGTERM, signal.SIGINT])
def test_a_pull_that_is_ended_keeps_nothing(project, hub, ending):
    with stalled_pull(project, hub) as process:
        process.send_signal(ending)
        process.wait(DEADLINE)
    assert kept(project) == []


def test_the_next_pull_clears_what_a_killed_one_left(project, hub):
    with stalled_pull(project, hub) as process:
        process.kill()
    project.run("model", "pull")
    assert kept(project) == ["renamed.Q4_K_M.gguf"]


def test_a_pull_under_nohup_outlives_its_terminal(project, hub):
    with stalled_pull(project, hub, hang_up=signal.SIG_IGN) as process:
        process.send_signal(signal.SIGHUP)
    assert kept(project) == ["renamed.Q4_K_M.gguf"]


def test_nothing_is_downloaded_unasked(project, hub):
    project.write("a.py", "def f():\n    return 1\n")
    said = project.fails("no-model", "--strategy", "model", "a.py", answer="def f():\n    return 2\n")
    assert "fapply model pull" in said and hub.asked == []


@pytest.mark.parametrize(
    ("arguments", "said"),
    [(["pull", "3b"], "1.5b or 7b"), (["remove", ".."], "1.5b or 7b"), (["remove", "7b"], "has not been pulled")],
)
def test_a_wrong_name_is_an_error(project, hub, arguments, said):
    assert said in project.run("model", *arguments, status=2).said
