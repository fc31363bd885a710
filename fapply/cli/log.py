"""`fapply log`."""

import sys
from datetime import datetime
from typing import Annotated

from fapply.cli import options
from fapply.cli.flags import Flag
from fapply.cli.output import Output
from fapply.cli.terminal import is_terminal, size_of, visible, write
from fapply.errors import FapplyError
from fapply.report import VERSION, Json, to_diff
from fapply.settings import load_settings
from fapply.workspace import journal
from fapply.workspace.patch import counts
from fapply.workspace.result import FileResult
from fapply.workspace.transaction import recover
from fapply.workspace.tree import Tree
from fapply.workspace.undo import file_result


def run(
    everywhere: Annotated[bool, Flag("--all", help="In every tree, not only this one.")] = False,
    patch: Annotated[bool, Flag("-p", "--patch", help="Show each one's diff.")] = False,
    last: Annotated[int | None, Flag("--last", metavar="N", help="Only the newest N.")] = None,
    json: options.Json = False,
    color: options.Color = None,
) -> None:
    """List the applies that `fapply undo` can take back, the newest first.

    \b
    Examples:
      fapply log -p --last 1
      fapply log --all --json
    """
    if last is not None and last < 1:
        raise FapplyError("usage", f"--last is {last}.", "It must be at least 1.")
    tree, notes = Tree.current(), recover()
    output = Output(color=load_settings(color=color).color if patch else "auto")
    columns = size_of(sys.stdout)[0] if is_terminal(sys.stdout) else sys.maxsize
    history, entries = journal.history(), []
    notes += [f"{file} cannot be read, and is not listed." for file in journal.unreadable(history)]
    for summary in [summary for summary in history if everywhere or summary.belongs_to(tree.root)][:last]:
        files = _files(summary, tree)
        entry = _entry(summary, files, tree)
        if json:
            entries.append({**entry, "diff": "".join(map(to_diff, files or ()))} if patch else entry)
        elif not write(sys.stdout, _line(entry, columns) + "\n"):
            break
        elif patch:
            output.print_diff(files or ())
    if json:
        output.print_json({"version": VERSION, "status": "ok", "reason": "ok", "warnings": notes, "entries": entries})
    else:
        output.say(("warning", f"warning: {note}") for note in notes)


def _files(summary: journal.Summary, tree: Tree) -> list[FileResult] | None:
    """None if the entry's contents cannot be read."""
    try:
        entry = journal.load(summary.file)
    except FapplyError:
        return None
    return [file_result(change, tree) for change in entry.files or entry.staged]


def _entry(summary: journal.Summary, files: list[FileResult] | None, tree: Tree) -> Json:
    changed = [counts(*file.shown) for file in files or ()]
    return {
        "id": summary.id,
        "time": datetime.fromtimestamp(summary.time_ns // 10**9).astimezone().isoformat(),
        "command": summary.command,
        "files": list(map(tree.name, summary.paths)),
        "staged": summary.staged,
        "undoes": summary.undoes,
        "undone": summary.undone,
        "added": None if files is None else sum(added for added, _ in changed),
        "removed": None if files is None else sum(removed for _, removed in changed),
    }


def _line(entry: Json, columns: int) -> str:
    """The files' names give way, so that the line fits and no ID is broken in two."""
    notes = [f"undoes {entry['undoes']}"] if entry["undoes"] else []
    notes += [note for note in ("staged", "undone") if entry[note]]
    size = "damaged" if entry["added"] is None else f"+{entry['added']} -{entry['removed']}"
    head = f"{entry['id']}  {entry['time'][:16].replace('T', ' ')}  {entry['command']:6}  {size:7}  "
    tail = f"  ({', '.join(notes)})" if notes else ""
    return head + _names(list(map(visible, entry["files"])), columns - len(head) - len(tail)) + tail


def _names(names: list[str], room: int) -> str:
    from rich.cells import cell_len

    if cell_len(every := ", ".join(names)) <= room or not names:
        return every
    more = f" and {len(names) - 1} more" * (len(names) > 1)
    name = names[0]
    for text in (name + more, *(f"…{name[cut:]}{more}" for cut in range(1, len(name) - 3))):
        if cell_len(text) <= room:
            return text
    return f"{len(names)} file{'s' * (len(names) > 1)}"
