"""One writer at a time. The system drops these locks when their holder dies, and none leaves a file in the tree."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from fapply.errors import FapplyError
from fapply.workspace import journal

#: A holder only merges and writes; it never waits for a person or a model. One this slow is stuck.
_PATIENCE_SECONDS = 120
_POLL_SECONDS = 0.01
#: Each lock takes a descriptor, of which macOS gives a process 256.
_MOST_FOLDERS = 32

_held: ContextVar[frozenset[Path]] = ContextVar("held", default=frozenset())


@contextmanager
def locked(paths: Iterable[Path] = ()) -> Iterator[None]:
    """Lock the user's journal, then the folders of these files, against runs that have another journal.

    Too many folders are left to `folder_locked`, one at a time. No edit is lost then either, but a rival's write makes
    this run fail, where it would have waited.
    """
    with ExitStack() as stack:
        try:
            for folder in (journal.folder().parent, journal.folder()):
                folder.mkdir(0o700, parents=True, exist_ok=True)
            _hold(stack, journal.folder() / "lock", os.O_RDWR | os.O_CREAT)
        except OSError as error:
            message = f"Cannot keep the undo journal in {journal.folder()}: {error.strerror}."
            raise FapplyError("io", message, "Set XDG_STATE_HOME to a folder that you can write.") from error
        folders = sorted({path.parent for path in paths})
        for folder in folders if len(folders) <= _MOST_FOLDERS else ():
            stack.enter_context(folder_locked(folder))
        yield


@contextmanager
def folder_locked(folder: Path) -> Iterator[None]:
    with ExitStack() as stack:
        if folder not in _held.get():
            with suppress(OSError):  # The folder is new, or is on Windows or NFS, which cannot lock one.
                _hold(stack, folder, os.O_RDONLY)
            stack.callback(_held.reset, _held.set(_held.get() | {folder}))
        yield


def _hold(stack: ExitStack, path: Path, flags: int) -> None:
    descriptor = os.open(path, flags, 0o600)
    stack.callback(os.close, descriptor)
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not _try_lock(descriptor):
        if time.monotonic() > deadline:
            raise FapplyError("busy", f"Another run has held {path} for two minutes.", "End it, and run again.")
        time.sleep(_POLL_SECONDS)


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
