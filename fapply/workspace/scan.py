"""Find the markers that were written into files in place of code."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from fapply.errors import FapplyError
from fapply.merge.plan import Source
from fapply.text.languages import language_of
from fapply.text.markers import comment_text, has_marker, is_dots
from fapply.workspace.encoding import decode
from fapply.workspace.files import read_file, shown
from fapply.workspace.git import Repository
from fapply.workspace.lines import differences
from fapply.workspace.tree import repository_of, resolved

#: These name a file that no model wrote, so it is passed over.
_NOT_SOURCE = ("binary", "too-large", "not-a-file")


class Marker(NamedTuple):
    path: Path
    #: From 1.
    line: int
    text: str


class Changed(NamedTuple):
    repository: Repository
    path: Path
    #: The blob that the file had in the revision, under whatever name.
    blob: str | None

    def old_text(self) -> str:
        return _readable(self.repository.checked_out(self.blob, self.path)) if self.blob else ""


def scan(names: Sequence[str], against: str | None) -> list[Marker]:
    return [marker for file in changed_files(names, against) for marker in markers_of(file)]


def markers_of(file: Changed) -> list[Marker]:
    try:
        content = read_file(file.path)
        text = _readable(content.data) if content else ""
        if not any(has_marker(line) or is_dots(line) for line in Source(text).lines):
            return []
        return added_markers(file.path, file.old_text(), text)
    except FapplyError as error:
        if error.reason not in _NOT_SOURCE:
            raise
        return []


def _readable(data: bytes) -> str:
    """Markers are all but ASCII, so a file with a few bad bytes can still be searched."""
    try:
        return decode(data, "")[0]
    except FapplyError as error:
        if error.reason != "bad-encoding":
            raise
        return data.decode(errors="replace")


def added_markers(path: Path, before: str, after: str) -> list[Marker]:
    """Markers that are new: one that only moved, or was indented anew, is not."""
    old, lines = [line.strip() for line in Source(before).lines], Source(after).lines
    new = [line.strip() for line in lines]
    quoted = set(_fenced(new)) if language_of(path.name).prose else set()
    found = []
    for start, end, new_start, new_end in differences(old, new):
        shrank = sum(map(bool, old[start:end])) > sum(map(bool, new[new_start:new_end]))
        for number in range(new_start, new_end):
            line = new[number]
            added = (has_marker(line) or is_dots(line)) and new.count(line) > old.count(line)
            if added and (shrank or not (number in quoted or _may_be_meant(new, number))):
                found.append(Marker(path, number + 1, lines[number]))
    return found


def _may_be_meant(lines: Sequence[str], number: int) -> bool:
    """People too write bare dots, `# Other functions`, and `* ...` within a longer comment. Like a marker in a
    document's example, these count only where lines went."""
    line = lines[number]
    if re.search(r"(?i)existing code|\brest of\b", line):
        return False
    if comment_text(line) is None or not re.search(r"\.\.\.|…|(?i:unchanged)", line):
        return True
    return any(
        comment_text(beside) is not None for beside in (*lines[number - 1 : number], *lines[number + 1 : number + 2])
    )


def _fenced(lines: Sequence[str]) -> Iterator[int]:
    fence = ""
    for number, line in enumerate(lines):
        if fence and line.startswith(fence) and not line.strip(fence[0]):
            fence = ""
        elif fence:
            yield number
        elif opening := re.match("`{3,}|~{3,}", line):
            fence = opening[0]


def changed_files(names: Sequence[str], against: str | None) -> list[Changed]:
    """Of these files and folders, or of the repository, what differs from the revision. An untracked file counts only
    when it is named: it may well be a saved answer."""
    found: dict[Path, Changed] = {}
    listings: dict[Path | None, tuple[Repository, dict[Path, Changed]]] = {}
    for name in names or ["."]:
        if not os.path.lexists(name):
            raise FapplyError("missing-file", f"{name} does not exist.")
        path = resolved(name)
        if (top := repository_of(path)) not in listings:
            repository = Repository.around(path)
            listings[top] = repository, _listing(repository, against)
        repository, listing = listings[top]
        if path.is_dir():
            found |= {inner: file for inner, file in listing.items() if not names or inner.is_relative_to(path)}
        elif path in listing:
            found[path] = listing[path]
        elif not repository.tracks(path):
            found[path] = Changed(repository, path, None)
    return list(found.values())


def _listing(repository: Repository, against: str | None) -> dict[Path, Changed]:
    status, commit, _ = repository.attempt("rev-parse", "-q", "--verify", "--end-of-options", against or "HEAD")
    if against and (status or len(commit.split()) != 1):
        message = f"{shown(repository.top)} has no revision {against}."
        raise FapplyError("bad-revision", message, "Name one commit; in a shallow clone, fetch it first.")
    if status:  # There is no commit yet.
        commit = repository.run("hash-object", "-t", "tree", "--stdin")
    fields = iter(repository.run("diff-index", "-M", "-z", commit.decode().strip(), "--").split(b"\0")[:-1])
    listing = {}
    for field in fields:
        old_mode, mode, blob, _, kind = field.decode().split()
        name = next(fields)
        path = repository.top / os.fsdecode(next(fields) if kind[0] == "R" else name)
        if mode.startswith("100"):
            listing[path] = Changed(repository, path, blob if old_mode.startswith(":100") else None)
    return listing
