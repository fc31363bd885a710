"""Write a set of changes: all of them or none, whatever happens.

The journal entry comes first, then every new content in a temporary file, and only then the renames, which need no
space. A run that dies leaves a pending entry, from which the next run rolls back.
"""

from __future__ import annotations

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from fapply.errors import FapplyError
from fapply.workspace import journal
from fapply.workspace.files import (
    Change,
    Content,
    check_replaceable,
    check_unchanged,
    data_of,
    io_error,
    read_file,
    shown,
    sync_folder,
    write_new,
)
from fapply.workspace.git_folders import NamedRepository, top_of
from fapply.workspace.lock import folder_locked, locked


def commit(
    command: str,
    root: Path,
    files: Sequence[Change],
    index: Sequence[Change] = (),
    named: NamedRepository | None = None,
    undoes: str | None = None,
) -> str:
    """Write the changes and return the undo ID. Call with the lock held."""
    for change in files:
        check_unchanged(change)
        check_replaceable(change)
    folders = sorted({folder for change in files for folder in change.path.parents if not os.path.lexists(folder)})
    if both := {change.path for change in files}.intersection(folders):
        raise FapplyError("not-a-file", f"{shown(min(both))} would be both a file and a folder.", "Rename one.")
    entry = journal.Entry(os.urandom(4).hex(), time.time_ns(), command, root, files, index, folders, undoes, named)
    try:
        _write(entry)
    except BaseException as error:
        try:
            _roll_back(entry)
        except (OSError, FapplyError):
            if isinstance(error, FapplyError):
                advice = "Some files may already be changed; the next run of fapply puts them back."
                raise FapplyError("half-written", error.message, advice) from error
        raise
    journal.prune()
    return entry.id


def _write(entry: journal.Entry) -> None:
    path = journal.folder()
    try:
        journal.begin(entry)
        for path in entry.folders:
            path.mkdir(exist_ok=True)
        for number, change in enumerate(entry.files):
            path = change.path
            if change.after:
                write_new(_temporary(entry, number), change.after, like=path)
        # Deletions come last, so that a renamed file exists under one name or the other at every moment.
        for number, change in sorted(enumerate(entry.files), key=lambda pair: pair[1].after is None):
            path = change.path
            with folder_locked(path.parent):
                check_unchanged(change)
                _put(change, _temporary(entry, number))
        for folder in {change.path.parent for change in entry.files}:
            sync_folder(folder)
        _write_index(entry.staged, entry.named)
        path = journal.folder()
        journal.finish(entry)
    except OSError as error:
        raise io_error("write", path, error) from error


def _temporary(entry: journal.Entry, number: int) -> Path:
    return entry.files[number].path.with_name(f".fapply-{entry.id}-{number}.tmp")


def _put(change: Change, temporary: Path) -> None:
    if change.after:
        os.replace(temporary, change.path)
    else:
        os.unlink(change.path)


def _write_index(changes: Sequence[Change], named: NamedRepository | None) -> None:
    if changes:
        from fapply.workspace.git import write_index

        write_index(changes, named)


def _staged(entry: journal.Entry) -> list[Change]:
    """The entry's changes that are in the index."""
    if not entry.staged:
        return []
    from fapply.workspace.git import Index

    index = Index(entry.named)
    return [change for change in entry.staged if top_of(change.path, entry.named) and index.holds(change)]


def _roll_back(entry: journal.Entry) -> list[Path]:
    """Put back each file that holds what the entry wrote. Return those that someone has changed since."""
    _write_index([change.reversed() for change in _staged(entry)], entry.named)
    for number in range(len(entry.files)):
        if os.path.lexists(_temporary(entry, number)):
            os.unlink(_temporary(entry, number))
    changed = []
    for number, change in enumerate(entry.files):
        if _holds(change.path, change.before) or not os.path.isdir(change.path.parent):
            continue
        if not _holds(change.path, change.after):
            changed.append(change.path)
            continue
        if change.before:
            write_new(_temporary(entry, number), change.before, like=change.path)
        _put(change.reversed(), _temporary(entry, number))
    remove_folders(entry.folders)
    journal.discard(entry)
    return changed


def _holds(path: Path, content: Content | None) -> bool:
    try:
        return data_of(read_file(path)) == data_of(content)
    except FapplyError as error:
        if error.reason == "io":
            raise
        return False  # It has become a folder, or larger than anything that fapply writes.


def remove_folders(folders: Sequence[Path]) -> None:
    """Remove those that are empty."""
    for folder in reversed(folders):
        with suppress(OSError):
            folder.rmdir()


def recover() -> list[str]:
    """Deal with the runs that died while writing, and say what was done."""
    if not journal.files(".pending"):
        return []
    with locked():
        return recover_locked()


@contextmanager
def recovered() -> Iterator[list[str]]:
    """Recover first. What was done is told even if the run then fails."""
    notes = recover()
    try:
        yield notes
    except FapplyError as error:
        for note in notes:
            error.add_note(note)
        raise


def recover_locked() -> list[str]:
    return [_recovery(file) for file in journal.files(".pending")]


def _recovery(file: Path) -> str:
    """A failure is only reported: one tree's trouble must not stop work in every other."""
    try:
        entry = journal.load(file)
        written = all(_holds(change.path, change.after) for change in entry.files)
        if written and len(_staged(entry)) == len(entry.staged):
            if flagged := [change for change in entry.staged if change.after and change.after.flags]:
                # Their flags are set in a step of their own, which the run may not have reached.
                _write_index([change._replace(before=change.after) for change in flagged], entry.named)
            journal.finish(entry)
            return f"A run was interrupted after its last write. `fapply undo {entry.id}` takes it back."
        changed = _roll_back(entry)
    except (OSError, FapplyError) as error:
        return f"Cannot roll back the interrupted run in {file}: {error}"
    names = ", ".join(shown(change.path) for change in entry.files or entry.staged)
    left = f" Left alone, as changed since: {', '.join(map(shown, changed))}." if changed else ""
    return f"Rolled back an interrupted run on {names}.{left}"
