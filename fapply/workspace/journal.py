"""Past applies, one file each, in the user's state folder.

An entry is a line of JSON, then the zlib-compressed contents that the line lists, one after the other. It is named
`TIME-ID.pending` while its files are being written and `TIME-ID.entry` afterwards.

The keys `flags` and `repository` are written only where they apply, and a reader must not count on them.
"""

from __future__ import annotations

import json
import os
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from fapply.errors import FapplyError
from fapply.settings import state_folder
from fapply.workspace.encoding import MIB
from fapply.workspace.files import Change, Content, sync_folder, write_new
from fapply.workspace.git_folders import NamedRepository

VERSION = 1
#: Undo is for recent work, and entries hold the user's code. The newest stays whatever its size.
KEPT_ENTRIES = 1000
KEPT_DAYS = 30
KEPT_BYTES = 256 * MIB


class Entry(NamedTuple):
    id: str
    time_ns: int
    #: "apply", "repair" or "undo".
    command: str
    #: The working tree in which it was run. A file named on the command line may lie elsewhere.
    root: Path
    files: Sequence[Change] = ()
    staged: Sequence[Change] = ()
    #: The folders that it creates, outermost first.
    folders: Sequence[Path] = ()
    undoes: str | None = None
    #: What GIT_DIR meant when it staged, so that an undo finds the same index from any shell.
    named: NamedRepository | None = None

    def file(self, suffix: str) -> Path:
        return folder() / f"{self.time_ns:020}-{self.id}{suffix}"


class Summary(NamedTuple):
    """An entry without its contents."""

    file: Path
    id: str
    time_ns: int
    command: str
    root: Path
    paths: list[Path]
    staged: bool
    undoes: str | None
    undone: bool

    def stays_in(self, root: Path) -> bool:
        return all(path.is_relative_to(root) for path in self.paths or [self.root])

    def belongs_to(self, root: Path) -> bool:
        return self.root == root or self.stays_in(root)


def folder() -> Path:
    return state_folder() / "journal"


def begin(entry: Entry) -> None:
    """Put an entry on the disk before the first of its files is touched."""
    contents: list[bytes] = []

    def listed(content: Content | None) -> dict[str, object] | None:
        if content is None:
            return None
        contents.append(content.data)
        return {"size": len(content.data), "mode": content.mode, **({"flags": content.flags} if content.flags else {})}

    header: dict[str, object] = {"version": VERSION, "id": entry.id, "time_ns": entry.time_ns}
    header |= {"command": entry.command, "root": str(entry.root)}
    header |= {"undoes": entry.undoes, "folders": list(map(str, entry.folders))}
    if entry.named:
        header["repository"] = {key: str(path) for key, path in entry.named._asdict().items()}
    for key, changes in (("files", entry.files), ("index", entry.staged)):
        header[key] = [{"path": str(c.path), "before": listed(c.before), "after": listed(c.after)} for c in changes]
    data = json.dumps(header).encode() + b"\n" + zlib.compress(b"".join(contents), 1)
    write_new(entry.file(".new"), Content(data, 0o600))
    os.replace(entry.file(".new"), entry.file(".pending"))
    sync_folder(folder())


def finish(entry: Entry) -> None:
    os.replace(entry.file(".pending"), entry.file(".entry"))


def discard(entry: Entry) -> None:
    for suffix in (".new", ".pending", ".entry"):
        entry.file(suffix).unlink(missing_ok=True)


def files(suffix: str) -> list[Path]:
    """The newest first."""
    return list(map(folder().joinpath, _names(suffix)))


def _names(suffix: str) -> list[str]:
    try:
        return sorted((name for name in os.listdir(folder()) if name.endswith(suffix)), reverse=True)
    except OSError:
        return []


def load(file: Path) -> Entry:
    with _reading(file) as header:
        data = memoryview(zlib.decompress(file.read_bytes().partition(b"\n")[2]))

        def take(listed: dict[str, Any] | None) -> Content | None:
            nonlocal data
            if listed is None:
                return None
            own, data = bytes(data[: listed["size"]]), data[listed["size"] :]
            if len(own) != listed["size"]:
                raise ValueError("it holds less than it lists")
            return Content(own, listed["mode"], flags=tuple(listed.get("flags", ())))

        in_tree, in_index = (
            [Change(Path(change["path"]), take(change["before"]), take(change["after"])) for change in header[key]]
            for key in ("files", "index")
        )
        if data:
            raise ValueError("it holds more than it lists")
        folders = list(map(Path, header["folders"]))
        named = header.get("repository") and NamedRepository(**{k: Path(v) for k, v in header["repository"].items()})
        return Entry(*_identity(header), in_tree, in_index, folders, header["undoes"], named)


def _identity(header: dict[str, Any]) -> tuple[str, int, str, Path]:
    return header["id"], header["time_ns"], header["command"], Path(header["root"])


def history() -> list[Summary]:
    """The newest first. An entry that cannot be read is passed over; `unreadable` lists those."""
    found: list[Summary] = []
    undone: set[str | None] = set()
    for file in files(".entry"):
        with suppress(FapplyError), _reading(file) as header:
            paths = list(dict.fromkeys(Path(change["path"]) for change in header["files"] + header["index"]))
            name, staged, undoes = header["id"], bool(header["index"]), header["undoes"]
            found.append(Summary(file, *_identity(header), paths, staged, undoes, name in undone))
            if name not in undone:
                undone.add(undoes)
    return found


def unreadable(known: Sequence[Summary]) -> list[Path]:
    """The entries that this history lacks, the newest first."""
    listed = {entry.file for entry in known}
    return [file for file in files(".entry") if file not in listed]


@contextmanager
def _reading(file: Path) -> Iterator[dict[str, Any]]:
    try:
        with file.open("rb") as stream:
            header = json.loads(stream.readline())
        if header["version"] != VERSION:
            message = f"{file} has format version {header['version']}, and this fapply reads {VERSION}."
            raise FapplyError("bad-journal", message, "Use the fapply that wrote it.")
        if file.stem != f"{header['time_ns']:020d}-{header['id']}":
            raise ValueError("its ID or its time is not the one in its name")
        yield header
    except (OSError, ValueError, KeyError, TypeError, AttributeError, zlib.error) as error:
        raise FapplyError("bad-journal", f"{file} is damaged: {error}.", "Remove it.") from error


def prune() -> None:
    """Call with the lock held, so that a `.new` file can only be a dead run's."""
    oldest, size = time.time() - KEPT_DAYS * 86400, 0
    prefix = f"{folder()}{os.sep}"  # Every run looks at every entry, and a `Path` costs more than its `stat`.
    with suppress(OSError):
        for count, name in enumerate(_names(".entry")):
            status = os.stat(prefix + name)
            size += status.st_size
            if count and (count >= KEPT_ENTRIES or status.st_mtime < oldest or size > KEPT_BYTES):
                os.unlink(prefix + name)
        for file in files(".new"):
            file.unlink()
