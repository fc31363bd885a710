"""The real server, while its merges are stuck or die. A merge meets a trap when its snippet names one."""

import json
import os
import signal
from contextlib import closing

import pytest

from tests.server.cases import MERGED, ORIGINAL, SNIPPET
from tests.server.process import CHAT, morph, serving, until

#: Python imports this at the start of the server, and of each of its workers.
TRAPS = """
import json, os, pathlib, re, signal

def loads(body, real=json.loads, **options):
    if isinstance(body, bytes) and b"trap:" in body:
        pathlib.Path(f"trapped-{os.getpid()}").touch()
        if b"trap:die" in body:
            os.kill(os.getpid(), signal.SIGKILL)
        if b"trap:raise" in body:
            raise KeyError("the user's code")
        re.match("(a*)*b", "a" * 99)  # It never ends, and never lets another thread run.
    return real(body, **options)

json.loads = loads
"""


@pytest.fixture
def server(tmp_path):
    (tmp_path / "traps").mkdir()
    (tmp_path / "traps/sitecustomize.py").write_text(TRAPS)
    (tmp_path / "typing.py").write_text("raise SystemExit('A file of the current folder was imported.')")
    path = os.pathsep.join(filter(None, [str(tmp_path / "traps"), os.environ.get("PYTHONPATH")]))
    with serving(tmp_path, "--no-model", PYTHONPATH=path) as server:
        yield server


def trapped(server):
    return [int(path.name.partition("-")[2]) for path in server.log_file.parent.glob("trapped-*")]


def alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def stuck(server):
    """The connection of a request whose merge has begun and will not end."""
    before, connection = len(trapped(server)), server.connect()
    connection.request("POST", CHAT, json.dumps(morph(ORIGINAL, "trap:stall")))
    until(lambda: len(trapped(server)) > before)
    return connection


def merged(server):
    return server.call(CHAT, morph(ORIGINAL, SNIPPET))[1]["choices"][0]["message"]["content"]


def test_a_stuck_merge_holds_up_no_other_request(server):
    with closing(stuck(server)):
        assert (server.jobs()["merge"], merged(server)) == (1, MERGED)


def test_merges_whose_clients_have_left_are_killed_and_free_their_places(server):
    for connection in [stuck(server) for _ in range(4)]:
        connection.close()
    assert merged(server) == MERGED
    until(lambda: not server.jobs()["merge"])
    assert not any(map(alive, trapped(server)))


def test_a_merge_that_dies_fails_alone(server):
    status, reply = server.call(CHAT, morph(ORIGINAL, "trap:die"))
    assert (status, reply["error"]["code"], merged(server)) == (500, "internal", MERGED)


def test_a_fault_in_a_worker_is_logged_with_its_place_and_without_its_message(server):
    assert server.call(CHAT, morph(ORIGINAL, "trap:raise"))[0] == 500
    assert ("(KeyError)" in server.log, "in read_chat" in server.log, "user's code" in server.log) == (
        True,
        True,
        False,
    )


def test_ctrl_c_in_an_idle_worker_is_not_taken_for_a_reply(server):
    server.call(CHAT, morph(ORIGINAL, "trap:raise"))
    os.kill(*trapped(server), signal.SIGINT)
    assert merged(server) == MERGED


def test_no_worker_outlives_the_server(server):
    stuck(server).close()
    server.process.terminate()
    server.process.wait()
    assert not any(map(alive, trapped(server)))
