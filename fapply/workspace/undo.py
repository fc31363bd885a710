"""Take a past apply back, and keep whatever has been done since."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from fapply.errors import FapplyError, Refusal
from fapply.workspace import journal
from fapply.workspace.encoding import decode
from fapply.workspace.files import Change, Content, data_of, read_file
from fapply.workspace.lines import Overlap
from fapply.workspace.lock import locked
from fapply.workspace.rebase import rebased
from fapply.workspace.result import Action, FileResult, Result
from fapply.workspace.transaction import commit, recovered, remove_folders
from fapply.workspace.tree import Tree, resolved


def undo(undo_id: str | None, tree: Tree, *, anywhere: bool = False, dry_run: bool = False) -> Result:
    """Without an ID, the tree's latest apply that still stands. Only `anywhere` touches files outside the tree."""

    def eligible(entry: journal.Summary) -> bool:
        return bool(undo_id or entry.belongs_to(tree.root)) if anywhere else entry.stays_in(tree.root)

    if undo_id == "":  # A script's empty variable must not take back some earlier apply.
        raise FapplyError("usage", "The undo ID is empty.", "An apply that changes nothing has none.")
    with recovered() as notes:
        entry = journal.load(_chosen(undo_id, eligible).file)
        with locked(change.path for change in entry.files):
            _chosen(entry.id, eligible)  # Another undo may have had the lock first.
            files = _reversed(entry.files, read_file, tree, "")
            staged = _reversed_index(entry, tree)
            new_id = None if dry_run else commit("undo", tree.root, files, staged, entry.named, entry.id)
            if new_id:
                remove_folders(entry.folders)
    if not files and not staged:
        notes.append(f"The changes of {entry.id} were gone already.")
    results = tuple(file_result(change, tree) for change in files or staged)
    return Result(results, new_id, bool(new_id and staged), (), tuple(notes), index_only=not files, undoes=entry.id)


def _chosen(undo_id: str | None, eligible: Callable[[journal.Summary], bool]) -> journal.Summary:
    everywhere = journal.history()
    history = list(filter(eligible, everywhere))
    if not undo_id:
        latest = next((entry for entry in history if not entry.undone and not entry.undoes), None)
        for file in journal.unreadable(everywhere):
            if not latest or file.name > latest.file.name:
                _check_readable(file)
        if latest:
            return latest
        raise FapplyError("no-such-apply", "There is nothing to undo here.", "`fapply log --all` lists every tree.")
    found = [entry for entry in history if entry.id.startswith(undo_id)]
    for file in journal.unreadable(everywhere):
        if file.stem.partition("-")[2].startswith(undo_id):
            journal.load(file)  # Says why it was passed over.
    if len(found) != 1:
        message = f"{len(found)} IDs start with {undo_id}." if found else f"No apply has the ID {undo_id}."
        raise FapplyError("no-such-apply", message, "`fapply log` lists them.")
    if found[0].undone:
        by = next(entry.id for entry in everywhere if entry.undoes == found[0].id and not entry.undone)
        raise Refusal("already-undone", f"{found[0].id} has been undone.", f"To redo it, undo {by}.")
    return found[0]


def _check_readable(file: Path) -> None:
    """An entry that cannot be read may be the one that is meant, and the one before it must not go in its place."""
    try:
        journal.load(file)
    except FapplyError as error:
        advice = (
            f"It may be the latest apply. {error.advice} To take back an earlier one, give its ID from `fapply log`."
        )
        raise FapplyError(error.reason, error.message, advice) from error


def _reversed_index(entry: journal.Entry, tree: Tree) -> list[Change]:
    if not entry.staged:
        return []
    from fapply.workspace.git import Index

    index = Index(entry.named)
    for change in entry.staged:
        index.repository(change.path, to_write=True)
    return _reversed(entry.staged, index.entry, tree, " in the index")


def _reversed(
    changes: Sequence[Change], read: Callable[[Path], Content | None], tree: Tree, where: str
) -> list[Change]:
    found = []
    for path, before, after in changes:
        name, now = tree.name(path) + where, read(path)
        if resolved(path) != path:
            raise _overlap(f"{name} has been replaced by a symlink")
        if data_of(now) == data_of(before):
            continue
        if before and after and now:
            mode = before.mode if now.mode == after.mode else now.mode
            try:
                found.append(
                    Change(path, now, now._replace(data=rebased(after.data, before.data, now.data), mode=mode))
                )
            except Overlap as overlap:
                raise _overlap(f"{name} has been edited at line {overlap.line}") from None
        elif data_of(now) == data_of(after):
            found.append(Change(path, now, before))
        else:
            raise _overlap(f"{name} has been {'edited' if now else 'removed'}")
    return found


def _overlap(what: str) -> Refusal:
    return Refusal("undo-overlap", f"{what} since, and an undo would lose that.", "Take the later change back first.")


def file_result(change: Change, tree: Tree) -> FileResult:
    action: Action = "create" if not change.before else "update" if change.after else "delete"
    return FileResult(tree.name(change.path), action, _text(change.before), _text(change.after), changes=(change,))


def _text(content: Content | None) -> str | None:
    """Only for display, so bytes that cannot be read must not stop an undo."""
    try:
        return decode(content.data, "")[0] if content else None
    except FapplyError:
        return (data_of(content) or b"").decode(errors="replace")
