"""The path of one answer through a tree: prepare every file, then write them all under the lock."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from fapply.answer.edit import Edit
from fapply.errors import FapplyError, Refusal
from fapply.workspace.files import Change, Content, read_file, shown
from fapply.workspace.git_folders import may_hide_files, named_repository
from fapply.workspace.lock import locked
from fapply.workspace.prepare import Preparation
from fapply.workspace.request import Request
from fapply.workspace.result import FileResult, Result
from fapply.workspace.transaction import commit, recover_locked, recovered


def apply(answer: str | bytes | Edit, request: Request) -> Result:
    with recovered() as notes:
        result = Preparation(answer, request, _reader(request)).result()
        paths = [change.path for file in result.files for change in file.changes]
        if paths and not request.dry_run:
            with locked(paths):
                notes += recover_locked()
                result = write(_current(answer, request, result), request, "apply")
        elif request.destination == "both" and not paths:
            notes.append("Nothing was staged, as nothing changed. --cached applies the edit to the index alone.")
    return replace(result, warnings=(*notes, *result.warnings), index_only=request.destination == "index")


def write(result: Result, request: Request, command: str) -> Result:
    """Call with the lock held."""
    files = [change for file in result.files for change in file.changes if request.destination != "index"]
    staged: list[Change] = []
    named = None
    notes = []
    if request.destination != "tree":
        from fapply.workspace.git import Index

        index = Index(named := named_repository())
        for file in (file for file in result.files if file.changes):
            staged += index.changes_for(file.changes)
            if file.action in ("update", "rename") and not index.entry(file.changes[0].path):
                notes.append(f"{file.path} was not in the index, so all of it is staged.")
    undo_id = commit(command, request.tree.root, files, staged, named) if files or staged else None
    return replace(result, undo_id=undo_id, staged=bool(staged), warnings=(*result.warnings, *notes))


def _reader(request: Request) -> Callable[[Path], Content | None]:
    """Like `git apply --cached`, an edit for the index alone is merged into the staged file."""
    if request.destination != "index":
        return _read_checked_out
    from fapply.workspace.git import Index

    index = Index(named_repository())
    return lambda path: index.read(path) or read_file(path)


def _read_checked_out(path: Path) -> Content | None:
    """A tracked file that a sparse checkout leaves out is no new file: written anew, it would lose its lines."""
    content = read_file(path)
    if content is None and may_hide_files(path) and _is_hidden(path):
        advice = "Check it out first, with `git sparse-checkout add`, or edit it in the index with --cached."
        raise Refusal("not-checked-out", f"{shown(path)} is tracked, but is not checked out.", advice)
    return content


def _is_hidden(path: Path) -> bool:
    from fapply.workspace.git import Index

    try:
        return Index(named_repository()).hides(path)
    except FapplyError:  # An edit of the working tree does not need git.
        return False


def _current(answer: str | bytes | Edit, request: Request, result: Result) -> Result:
    """If another writer came between the read and the lock, merge again on top of its work.

    The new merge must add and remove the very same lines, so it cannot take any of that work away. A review or a
    model is too slow to repeat while others wait.
    """
    read = _reader(request)
    stale = [file for file in result.files for change in file.changes if read(change.path) != change.before]
    if not stale:
        return result
    changed = FapplyError("file-changed", f"{stale[0].path} changed after it was read.", "Run again.")
    if request.merge or any(p.strategy == "model" for file in result.files for p in file.placements):
        raise changed
    try:
        again = Preparation(answer, request._replace(resolver=None), read).result()
    except FapplyError as error:
        raise changed from error
    if len(again.files) != len(result.files) or not all(map(_same_edit, result.files, again.files)):
        raise changed
    return again


def _same_edit(first: FileResult, again: FileResult) -> bool:
    def net(file: FileResult) -> Counter[str]:
        lines = Counter(filter(str.strip, (file.after or "").split("\n")))
        lines.subtract(filter(str.strip, (file.before or "").split("\n")))
        return lines

    return again.status == "unchanged" or (again.status == first.status and net(again) == net(first))
