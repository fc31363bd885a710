"""One file on disk: what it holds, whether it may be replaced, and the steps that replace it."""

from __future__ import annotations

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fapply.errors import FapplyError
from fapply.workspace.encoding import FILE_LIMIT, check_size


class Content(NamedTuple):
    data: bytes
    #: Permission bits. None for a new file, which gets what the umask gives.
    mode: int | None = None
    #: The answer asks for the executable bit to be set, or cleared. None: it says nothing of it.
    runnable: bool | None = None
    #: Of an entry in the index: "skip-worktree" and "assume-unchanged", where they are set.
    flags: tuple[str, ...] = ()

    def made_executable(self, wanted: bool) -> Content:
        mode = self.mode
        if mode is not None and bool(mode & 0o100) != wanted:
            mode = mode | (mode & 0o444) >> 2 if wanted else mode & ~0o111
        return self._replace(mode=mode, runnable=wanted)


class Change(NamedTuple):
    """A file, or its entry in the index, before and after. None: there is no such file."""

    #: Absolute, with symlinks resolved.
    path: Path
    before: Content | None
    after: Content | None

    def reversed(self) -> Change:
        return Change(self.path, self.after, self.before)


def data_of(content: Content | None) -> bytes | None:
    return content.data if content else None


def read_file(path: Path) -> Content | None:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            kind = "a folder" if stat.S_ISDIR(status.st_mode) else "not a regular file"
            raise FapplyError("not-a-file", f"{shown(path)} is {kind}.", "Name a text file.")
        check_size(status.st_size, FILE_LIMIT, shown(path))
        return Content(path.read_bytes(), stat.S_IMODE(status.st_mode))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise io_error("read", path, error) from error


def check_unchanged(change: Change) -> None:
    if read_file(change.path) != change.before:
        raise FapplyError("file-changed", f"{shown(change.path)} changed after it was read.", "Run again.")


def check_replaceable(change: Change) -> None:
    if not change.before:
        return
    status, name = change.path.stat(), shown(change.path)
    if not status.st_mode & 0o222 or not os.access(change.path, os.W_OK):
        raise FapplyError("read-only", f"{name} is read-only.", "Make it writable (chmod u+w), or use --stdout.")
    if status.st_nlink > 1 and change.after:
        raise FapplyError(
            "hard-link",
            f"{name} has {status.st_nlink} hard links, and an atomic write would part it from the others.",
            "Replace it with a copy of itself, or write the output of --stdout where you want it.",
        )


def write_new(path: Path, content: Content, like: Path | None = None) -> None:
    """Create a file that is on the disk when this returns, with the owner and extended attributes of `like`."""
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    before_umask = 0o600 if content.mode is not None else 0o777 if content.runnable else 0o666
    with open(os.open(path, flags, before_umask), "wb") as file:
        file.write(content.data)
        file.flush()
        if like:
            _copy_ownership(like, path)
        if content.mode is not None:
            os.chmod(path, content.mode)
        os.fsync(file.fileno())


def _copy_ownership(source: Path, target: Path) -> None:
    """As far as this user may."""
    if sys.platform != "win32":
        with suppress(OSError):
            status = source.stat()
            os.chown(target, -1, status.st_gid)
            os.chown(target, status.st_uid, -1)
    if sys.platform == "linux":
        with suppress(OSError):
            for name in os.listxattr(source):
                os.setxattr(target, name, os.getxattr(source, name))


def sync_folder(folder: Path) -> None:
    """Make a rename in it survive a power cut, where the platform can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def shown(path: Path) -> str:
    """A path as the user would type it here."""
    with suppress(ValueError, OSError):
        return path.relative_to(Path.cwd()).as_posix()
    return str(path)


def stray_io_error(error: OSError) -> FapplyError:
    """For a front end's boundary, where nothing says what was being done."""
    return FapplyError("io", f"{error.filename or 'I/O failed'}: {error.strerror or error}.")


def io_error(verb: str, path: Path, error: OSError) -> FapplyError:
    return FapplyError("io", f"Cannot {verb} {shown(path)}: {error.strerror or error}.")
