"""Take a file that holds markers as a snippet against its last whole version, and bring the elided code back."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from fapply.answer.read import bare_edit
from fapply.errors import FapplyError, Refusal
from fapply.merge.cascade import merge_edit
from fapply.merge.plan import Source
from fapply.text.markers import comment_text, has_marker
from fapply.workspace.apply import write
from fapply.workspace.encoding import decode
from fapply.workspace.files import Change, Content, read_file
from fapply.workspace.lock import locked
from fapply.workspace.notebook import is_notebook, mended
from fapply.workspace.request import Request
from fapply.workspace.result import FileResult, Result, check_failures, left_alone
from fapply.workspace.scan import Changed, Marker, added_markers, changed_files, markers_of
from fapply.workspace.transaction import recovered


def repair(names: Sequence[str], request: Request) -> Result:
    """Under `partial`, a file is still repaired whole or left alone: a hunk left out would be lost."""
    with recovered() as notes:
        lazy = [file for file in changed_files(names, None) if markers_of(file)]
        request.check_hints([request.tree.name(file.path) for file in lazy])
        files = [_attempt(file, request) for file in lazy]
        check_failures(files, (), request.options.partial)
        result = Result(tuple(files), warnings=tuple(notes))
        if request.dry_run or not files:
            return result
        with locked(file.path for file in lazy):
            return write(result, request, "repair")


def _attempt(file: Changed, request: Request) -> FileResult:
    name, whole = request.tree.name(file.path), None
    #: The text that a refusal counts lines in.
    shown = ""
    options = request.options_for(name)._replace(partial=False)
    warnings: list[str] = []

    def mend(old: str, new: str, path: str) -> str:
        nonlocal shown
        shown = old
        markers = added_markers(Path(path), old, new)
        if not markers and is_notebook(name):
            return new
        merge = merge_edit(Source(old, path), bare_edit(_plainly_marked(new, markers)), options, request.resolver)
        warnings.extend(merge.warnings)
        return merge.text

    try:
        content = read_file(file.path)
        lazy, _ = decode(content.data if content else b"", name, encoding=request.encoding)
        whole, codec = decode(_last_whole(file, name), name, encoding=request.encoding, peer=lazy)
        after = mended(whole, lazy, name, mend)
        change = Change(file.path, content, Content(codec.encode(after, name), content.mode if content else None))
    except FapplyError as error:
        return left_alone(name, shown or whole, error)
    changes = (change,) if change.before != change.after else ()
    return FileResult(name, before=lazy, after=after, warnings=tuple(warnings), changes=changes)


def _plainly_marked(text: str, markers: Sequence[Marker]) -> str:
    """The text with a plain marker for each comment that only its position shows to be one."""
    lines = Source(text).lines
    for _, number, line in markers:
        if not has_marker(line) and (words := comment_text(line)):
            lines[number - 1] = line.replace(words, "... existing code ...", 1)
    return "\n".join(lines)


def _last_whole(file: Changed, name: str) -> bytes:
    """The staged version, unless the markers were staged too."""
    repository = file.repository
    if staged := repository.staged(file.path):
        data = repository.checked_out(staged[1], file.path)
        if not added_markers(file.path, file.old_text(), decode(data, name)[0]):
            return data
    if not file.blob:
        message = f"Neither the index nor HEAD has a whole version of {name}."
        raise Refusal("no-whole-version", message, "Write the elided code out.")
    return repository.checked_out(file.blob, file.path)
