"""The diffs that git wrote, and git's headers in any diff, as `unidiff` reads them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from fapply.answer.formats.unified_names import NO_FILE, unquoted

if TYPE_CHECKING:
    from unidiff.patch import PatchedFile

#: The library's patterns for these lines take more than linear time, and no path is as long as this.
_LONGEST_HEADER = 600


class Header(NamedTuple):
    """What a hunk's `@@` line says."""

    line: int | None = None
    new_line: int | None = None
    counts: tuple[int, int] | None = None
    scopes: tuple[str, ...] = ()


@dataclass
class FileDiff:
    old: str | None = None
    new: str | None = None
    #: It has a `---` or a `+++` line.
    named: bool = False
    #: The `diff` line and the lines of git's extended header.
    git: list[str] = field(default_factory=list)
    hunks: list[tuple[Header, list[str]]] = field(default_factory=list)


class Facts(NamedTuple):
    """What git's header says of a file."""

    old: str | None = None
    new: str | None = None
    is_rename: bool = False
    executable: bool | None = None
    #: What only `git apply` can do, in words that the file's name follows.
    unsupported: str = ""


def by_counts(lines: Sequence[str]) -> list[FileDiff] | None:
    """The files of a diff in which every count is right. Only counts tell a removed `-- x` from a header."""
    files = _parsed(lines) if lines[0].startswith("diff --git ") else None
    if not files or not all(files):
        return None
    # The library passes over the lines that a count leaves out.
    read = sum(len(hunk) + 1 for file in files for hunk in file) + sum(len(file.patch_info or ()) + 2 for file in files)
    headers = [[line.rstrip("\n") for line in file.patch_info or ()] for file in files]
    if read != len(lines) or any(line.startswith(("+", "-", " ", "@")) for header in headers for line in header):
        return None
    found = []
    for file, header in zip(files, headers, strict=True):
        found.append(FileDiff(unquoted(file.source_file), unquoted(file.target_file), True, header))
        for hunk in file:
            old, new = hunk.source_length, hunk.target_length
            scopes = tuple(filter(None, [hunk.section_header.strip()]))
            stated = Header(hunk.source_start + (not old), hunk.target_start + (not new), (old, new), scopes)
            found[-1].hunks.append((stated, [str(line).removesuffix("\n") for line in hunk]))
    return found


def facts_of(diff: FileDiff) -> Facts:
    files = _parsed(diff.git) if diff.git and diff.git[0].startswith("diff --git ") else None
    if not files:
        return Facts(unsupported="changes binary content in" * any(line.startswith("Binary ") for line in diff.git))
    file = files[0]
    old, new = unquoted(file.source_file), unquoted(file.target_file)
    moves = {line[:9]: unquoted(line.split(" ", 2)[-1]) for line in diff.git if line.startswith("rename ")}
    is_rename = len(moves) == 2
    if is_rename:
        old, new = moves.get("rename fr", old), moves.get("rename to", new)
    sets_mode = file.target_mode != file.source_mode and file.target_mode
    reasons = (
        (file.is_binary_file, "changes binary content in"),
        (any(line.startswith("copy from") for line in diff.git), "makes a copy as"),
        (file.is_symlink or file.is_submodule, "changes a link or a submodule at"),
        (sets_mode and not (diff.hunks or is_rename or old == NO_FILE), "changes only the mode of"),
    )
    executable = sets_mode.endswith("755") if sets_mode else None
    return Facts(old, new, is_rename, executable, next((what for found, what in reasons if found), ""))


def _parsed(lines: Sequence[str]) -> list[PatchedFile] | None:
    from unidiff.errors import UnidiffParseError
    from unidiff.patch import PatchSet

    if any(len(line) > _LONGEST_HEADER and line.startswith(("diff --git ", "Binary file", "@@")) for line in lines):
        return None
    try:
        return PatchSet(line + "\n" for line in lines)
    except UnidiffParseError:
        return None
