"""What a command and the process that holds its model say to each other: lines of JSON, and where they meet."""

from __future__ import annotations

import dataclasses
import functools
import hashlib
import json
import os
import socket
import stat
import types
import typing
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeVar

from fapply.model.writer import Job, Stats, Written
from fapply.settings import Settings, state_folder

T = TypeVar("T")

#: Part of the socket's name. Raise it when a message changes its meaning; a change of fields is noticed without it.
VERSION = 2
#: Seconds. A process that works reports several times a second, so this much silence means that it is suspended.
PATIENCE = 10.0


@dataclass(frozen=True)
class Request:
    kind: Literal["write", "status", "stop"]
    jobs: tuple[Job, ...] = ()
    #: The caller's, so that its draft options and its `keep_warm` hold.
    settings: Settings = field(default_factory=Settings)


@dataclass(frozen=True)
class Holder:
    """A process that keeps a model loaded."""

    model: str
    pid: int
    #: Requests that it works on.
    jobs: int
    #: Until it ends, if no job comes. None for `fapply serve`, which only its user ends.
    seconds_left: int | None

    def __str__(self) -> str:
        if self.seconds_left is None:
            return f"{self.model} is loaded in `fapply serve` (process {self.pid})."
        state = "and at work" if self.jobs else f"for {self.seconds_left} s more"
        return f"{self.model} is loaded {state} (process {self.pid})."


@dataclass(frozen=True)
class Reply:
    """The server says "working" until it says one of the others. "declined": the caller has to do the job itself."""

    kind: Literal["working", "done", "refused", "error", "declined"]
    written: tuple[Written, ...] = ()
    holder: Holder | None = None
    #: An error's reason, message and advice.
    failure: tuple[str, str, str] = ("", "", "")
    #: What the observer heard.
    progress: tuple[str, int, int] | None = None
    notes: tuple[str, ...] = ()
    stats: tuple[Stats, ...] = ()


def run_folder() -> Path:
    return state_folder() / "run"


def socket_path(model: Path) -> Path:
    """The socket is named for the model file, so whoever listens there holds that very model.

    It is not under XDG_RUNTIME_DIR, which MCP clients do not pass on. The host's name keeps a shared home apart.
    """
    file = model.stat()
    identity = (VERSION, socket.gethostname(), os.path.realpath(model), file.st_size, file.st_mtime_ns)
    return run_folder() / hashlib.sha256(ascii(identity).encode()).hexdigest()[:16]


def is_private(folder: Path) -> bool:
    """Nobody else can have put a socket into this folder, or reach one in it."""
    if not hasattr(socket, "AF_UNIX") or not hasattr(os, "getuid"):
        return False
    found = folder.lstat()
    return stat.S_ISDIR(found.st_mode) and found.st_uid == os.getuid() and not found.st_mode & 0o077


@contextmanager
def claimed(model: Path) -> Iterator[tuple[socket.socket, int]]:
    """Listen on the model's socket. Gives it, and the descriptor of a lock that lasts while any process has that open.

    The lock tells a live socket from one that a killed process left. Raises `BlockingIOError` if it is taken.
    """
    path = socket_path(model)
    path.parent.parent.mkdir(0o700, parents=True, exist_ok=True)
    path.parent.mkdir(0o700, exist_ok=True)
    if not is_private(path.parent):
        raise OSError(f"it takes Unix sockets, and {path.parent} to be yours alone")
    import fcntl

    with path.with_suffix(".lock").open("wb") as lock, socket.socket(socket.AF_UNIX) as listener:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        path.unlink(missing_ok=True)
        listener.bind(str(path))
        listener.listen()
        yield listener, lock.fileno()


def connected(path: Path) -> socket.socket:
    """Raises `OSError` if nobody listens there."""
    if not is_private(path.parent):
        raise PermissionError(path.parent)
    connection = socket.socket(socket.AF_UNIX)
    try:
        connection.settimeout(PATIENCE)
        connection.connect(str(path))
    except OSError:
        connection.close()
        raise
    return connection


def encode(message: Request | Reply) -> bytes:
    return json.dumps(dataclasses.asdict(message)).encode() + b"\n"


def decode(line: bytes, kind: type[T]) -> T:
    """Raises `ValueError` for anything but a whole message of this release."""
    try:
        return typing.cast(T, _build(json.loads(line), kind))
    except (TypeError, KeyError, AttributeError, RecursionError) as error:
        raise ValueError(f"not a {kind.__name__}") from error


@functools.cache
def _fields(kind: Any) -> dict[str, Any]:
    hints = typing.get_type_hints(kind)
    return {field.name: hints[field.name] for field in dataclasses.fields(kind)}


def _build(value: Any, kind: Any) -> Any:
    """Undo `asdict` by the annotations. The command runs this, and need not have pydantic."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return None if value is None and type(None) in arguments else _build(value, arguments[0])
    if hasattr(kind, "__dataclass_fields__"):
        if value.keys() != _fields(kind).keys():
            raise ValueError(f"{kind.__name__} has other fields in this release")
        return kind(**{name: _build(value[name], hint) for name, hint in _fields(kind).items()})
    if origin is tuple and arguments[-1] is not Ellipsis:
        return tuple(_build(item, hint) for item, hint in zip(value, arguments, strict=True))
    if origin is tuple:
        return tuple(_build(item, arguments[0]) for item in value)
    if not (value in arguments if origin is Literal else isinstance(value, (int, float) if kind is float else kind)):
        raise ValueError(f"not a {kind}")
    return value
