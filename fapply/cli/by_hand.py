"""What the user does by hand in a review: edit a hunk's text, or insert a hunk at a line of their choice."""

from __future__ import annotations

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import TextIO

from fapply.errors import FapplyError
from fapply.merge.plan import Placement, Source, Splice
from fapply.text.markers import is_marker

GUIDE = """\
# To keep a line that has a `-`, put a space in place of the sign.
# To leave out a line that has a `+`, delete it. You can change such lines, and add more.
# Lines that start with `#` are dropped. Delete everything to go back.
"""


def as_diff(old: Sequence[str], start: int, end: int, splices: Sequence[Splice]) -> str:
    """Lines `start` to `end` with the splices among them, each line after its sign."""
    rows: list[str] = []
    for splice in splices:
        rows += (f" {line}" for line in old[start : splice.start])
        rows += (f"-{line}" for line in old[splice.start : splice.end])
        rows += (f"+{line}" for line in splice.lines)
        start = splice.end
    return "".join(f"{row}\n" for row in (*rows, *(f" {line}" for line in old[start:end])))


def from_diff(old: Sequence[str], start: int, end: int, text: str) -> list[Splice] | None:
    """The splices of an edited `as_diff`, or None if it was emptied. Editors drop the spaces at the ends of lines."""
    rows = [row for row in text.removesuffix("\n").split("\n") if not row.startswith("#")]
    if not "".join(rows).strip():
        return None
    if stray := next((row for row in rows if row[:1] not in " +-"), None):
        raise FapplyError("malformed", f"`{stray}` has no sign.", "Start each line with a space, `+` or `-`.")
    quoted = "\n".join(row[1:].rstrip() for row in rows if not row.startswith("+"))
    if quoted.rstrip("\n") != "\n".join(line.rstrip() for line in old[start:end]).rstrip("\n"):
        message = "The lines with a space or a `-` are no longer those of the file."
        raise FapplyError("no-match", message, "Change only their signs, and the lines with a `+`.")
    splices = []
    for is_change, group in groupby(rows, lambda row: row.startswith(("+", "-"))):
        run = list(group)
        added = tuple(row[1:] for row in run if row.startswith("+"))
        stop = min(start + len(run) - len(added), end)
        if is_change:
            splices.append(Splice(start, stop, added))
        start = stop
    return splices


def edited(text: str, keys: TextIO, screen: TextIO) -> str:
    """The text as the user's editor leaves it. The editor gets the terminal, since stdin may be the answer's pipe."""
    chosen = next(filter(None, map(os.environ.get, ("GIT_EDITOR", "VISUAL", "EDITOR"))), None)
    editor = chosen or ("notepad" if sys.platform == "win32" else "vi")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hunk.diff")
        path.write_text(text, "utf-8", "surrogateescape")
        # As in git, the variable is a piece of shell, so it may hold arguments.
        name = f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))
        status = subprocess.call(f"{editor} {name}", shell=True, stdin=keys, stdout=screen)
        if status or not path.exists():
            raise FapplyError("io", f"`{editor}` failed.", "Name another editor in the variable EDITOR.")
        return path.read_text("utf-8-sig", "surrogateescape")


def inserted(source: Source, placement: Placement, after: int) -> Splice:
    """The hunk's new lines, after this line. A snippet loses its markers, and the context that the file has there."""
    if placement.strategy == "diff":
        return Splice(after, after, tuple(line[1:] for line in placement.hunk if line.startswith("+")))
    for candidate in placement.candidates:
        if len(candidate.splices) == 1 and (only := candidate.splices[0]).start == only.end:
            return Splice(after, after, only.lines)
    lines = [line for line in placement.hunk if not is_marker(line)]
    keys, old = [line.strip() for line in lines], [line.strip() for line in source.lines]
    head = max(count for count in range(min(len(keys), after) + 1) if keys[:count] == old[after - count : after])
    tail = max(
        count for count in range(len(keys) - head + 1) if keys[len(keys) - count :] == old[after : after + count]
    )
    return Splice(after, after, tuple(lines[head : len(lines) - tail]))
