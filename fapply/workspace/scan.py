"""Find the markers that were written into files in place of code."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from fapply.errors import FapplyError
from fapply.merge.plan import Source
from fapply.text.languages import language_of
from fapply.text.linediff import differences
from fapply.text.markers import comment_text, has_marker, is_dots, may_be_marker
from fapply.text.words import Meaning, says, says_any
from fapply.workspace.encoding import decode
from fapply.workspace.files import read_file, shown
from fapply.workspace.git import Repository
from fapply.workspace.notebook import is_notebook, readable
from fapply.workspace.tree import repository_of, resolved

#: These name a file that no model wrote, so it is passed over.
_NOT_SOURCE = ("binary", "too-large", "not-a-file")
#: A comment in any wording is a marker where so many lines of code went. It takes many if code follows that the comment
#: may be about.
FEW_LOST, MANY_LOST = 3, 10
#: A comment that says why code went, or that is for a tool, is no marker.
_EXPLANATIONS: tuple[Meaning, ...] = ("remove", "move", "replace", "negation", "clause")
_EXPLAINS = r"(?i)\b(?:todo|fixme|now|no longer|nothing|no-?op|empty|deprecated|see|noqa|pragma|eslint)\b"


class Marker(NamedTuple):
    path: Path
    #: From 1. In a notebook, it counts in the source of the cells.
    line: int
    text: str


class Changed(NamedTuple):
    repository: Repository
    path: Path
    #: The blob that the file had in the revision, under whatever name.
    blob: str | None

    def old_text(self) -> str:
        return _decoded(self.repository.checked_out(self.blob, self.path)) if self.blob else ""


def scan(names: Sequence[str], against: str | None) -> list[Marker]:
    return [marker for file in changed_files(names, against) for marker in markers_of(file)]


def markers_of(file: Changed) -> list[Marker]:
    try:
        content = read_file(file.path)
        text = _decoded(content.data) if content else ""
        return added_markers(file.path, file.old_text(), text) if text else []
    except FapplyError as error:
        if error.reason not in _NOT_SOURCE:
            raise
        return []


def _decoded(data: bytes) -> str:
    """A file with a few bad bytes can still be searched."""
    try:
        return decode(data, "")[0]
    except FapplyError as error:
        if error.reason != "bad-encoding":
            raise
        return data.decode(errors="replace")


def added_markers(path: Path, before: str, after: str) -> list[Marker]:
    """Markers that are new: one that only moved, or was indented anew, is not."""
    before, after = (readable(text, path.name) or "" for text in (before, after))
    old, lines = [line.strip() for line in Source(before).lines], Source(after).lines
    new = [line.strip() for line in lines]
    language = language_of(path.name + ".py" * is_notebook(path.name))
    quoted = set(_fenced(new)) if language.prose else set()
    added, gone = Counter(new) - Counter(old), Counter(old) - Counter(new)
    found = []
    for start, end, new_start, new_end in differences(old, new):
        growth = sum(map(bool, new[new_start:new_end]))
        shrank = sum(map(bool, old[start:end])) > growth
        lost = [line for line in old[start:end] if line in gone and _is_code(line)]
        for number in range(new_start, new_end):
            line = new[number]
            if line not in added:
                continue
            if has_marker(line) or is_dots(line):
                is_marker = shrank or not (number in quoted or _may_be_meant(new, number))
            else:
                is_comment = line.startswith("<!--" if language.prose else (*language.comments, "{/*"))
                is_marker = is_comment and _stands_for(new, number, range(new_start, new_end), len(lost) - growth + 1)
                is_marker = is_marker and comment_text(line) not in gone
            if is_marker:
                found.append(Marker(path, number + 1, lines[number]))
    return found


def _is_code(line: str) -> bool:
    return any(map(str.isalnum, line)) and comment_text(line) is None


def _stands_for(lines: Sequence[str], number: int, changed: range, lost: int) -> bool:
    """Whether a new comment is a marker by its position: alone, where `lost` more lines of code went than came."""
    text = comment_text(lines[number])
    if not text or lost < 1:
        return False
    if any(comment_text(lines[at]) is not None for at in (number - 1, number + 1) if at in changed):
        return False
    if may_be_marker(lines[number]):
        return True
    following = "".join(lines[number + 1 : number + 2])
    heads_code = _is_code(following) and following != "end"
    if lost < (MANY_LOST if heads_code else FEW_LOST) or (heads_code and number + 1 in changed):
        return False
    return not re.search(_EXPLAINS, text) and not says_any(text, *_EXPLANATIONS)


def _may_be_meant(lines: Sequence[str], number: int) -> bool:
    """People too write bare dots, `# Other functions`, and `* ...` within a longer comment. Like a marker in a
    document's example, these count only where lines went."""
    line = lines[number]
    if re.search(r"(?i)existing code|\brest of\b", line):
        return False
    if comment_text(line) is None or not (re.search(r"\.\.\.|…", line) or says(line, "unchanged")):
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
