"""Starting, finding and stopping the warm process, which keeps the local model loaded between commands."""

from __future__ import annotations

import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from fapply.model.remote import wire
from fapply.model.remote.wire import Holder, Reply, Request, claimed, connected, decode, encode, run_folder, socket_path

#: The process runs in the folder that holds this package, so that it is this very copy and keeps no project's folder.
_HOME = Path(__file__).parents[3]
_POLL = 0.01


def start(model: Path) -> tuple[socket.socket, bool]:
    """A connection to the model's warm process, and whether this call started it. Raises `OSError` if none can run.

    Of many callers at once, one gets the lock. It hands the process a socket that already listens, so all can connect.
    """
    deadline = time.monotonic() + wire.PATIENCE
    while time.monotonic() < deadline:
        with suppress(BlockingIOError), claimed(model) as (listener, lock):
            _stop_idle_ones(but=socket_path(model))
            _spawn(model, listener.fileno(), lock)
            return connected(socket_path(model)), True
        with suppress(FileNotFoundError, ConnectionRefusedError):
            return connected(socket_path(model)), False
        time.sleep(_POLL)
    raise TimeoutError


def holders() -> list[Holder]:
    """The user's processes that keep a model loaded."""
    return [holder for path in _sockets() if (holder := ask(path, "status"))]


def stop() -> list[Holder]:
    """End every warm process, and return all that held a model. `fapply serve` is among them, and goes on."""
    return [holder for path in _sockets() if (holder := ask(path, "stop"))]


def ask(path: Path, kind: Literal["status", "stop"]) -> Holder | None:
    """None if nobody answers. A process that stops keeps the connection open until it has ended."""
    with suppress(OSError, ValueError), connected(path) as connection, connection.makefile("rb") as lines:
        connection.sendall(encode(Request(kind)))
        return decode(lines.read(), Reply).holder
    return None


def _stop_idle_ones(but: Path) -> None:
    """After a change of model, the old one would only take the new one's memory."""
    for path in _sockets():
        if path != but and (holder := ask(path, "status")) and not holder.jobs:
            ask(path, "stop")


def _sockets() -> Iterator[Path]:
    return filter(Path.is_socket, sorted(run_folder().glob("*")))


def _spawn(model: Path, listener: int, lock: int) -> None:
    """It gets no pipe or terminal of the caller's. The thread collects its status for a caller that outlives it."""
    process = subprocess.Popen(
        [sys.executable, "-m", "fapply.server.warm", model.resolve(), str(listener), str(lock)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        pass_fds=(listener, lock),
        cwd=_HOME,
        start_new_session=True,
    )
    threading.Thread(target=process.wait, daemon=True).start()
