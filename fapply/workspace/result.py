"""What applying an answer did, or would do, to each file."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from fapply.errors import FapplyError, Refusal
from fapply.merge.plan import Placement
from fapply.workspace.files import Change
from fapply.workspace.notebook import readable

Action = Literal["update", "create", "delete", "rename"]


def status_of(error: FapplyError) -> Literal["refused", "error"]:
    return "refused" if isinstance(error, Refusal) else "error"


@dataclass(frozen=True)
class FileResult:
    """One file's part in a result."""

    path: str
    action: Action = "update"
    #: The file's text. None where there is no such file.
    before: str | None = None
    after: str | None = None
    moved_to: str | None = None
    warnings: tuple[str, ...] = ()
    #: Why this file was left alone.
    error: FapplyError | None = None
    #: Not public: `to_json` describes the hunks.
    placements: tuple[Placement, ...] = field(default=(), repr=False)
    #: Not public. One change, or none, or two for a rename: the old name's and the new name's.
    changes: tuple[Change, ...] = field(default=(), repr=False)
    #: The answer's blocks that are plainly no edit, such as a command to run, each in a sentence.
    skipped: tuple[str, ...] = ()
    #: Not public. The file is a notebook, and the edit is for its JSON.
    as_json: bool = field(default=False, repr=False)

    @cached_property
    def shown(self) -> tuple[str, str]:
        """Not public. The texts that a diff compares and that hunks count lines in: for a notebook, its cells."""
        texts = self.before or "", self.after or ""
        cells = readable(texts[0], self.path) or "", readable(texts[1], self.path) or ""
        return texts if self.as_json or (cells[0] == cells[1] and texts[0] != texts[1]) else cells

    @property
    def text(self) -> str:
        """`after`, for a caller that knows the file to exist."""
        return self.after or ""

    @property
    def assumptions(self) -> tuple[str, ...]:
        """The choices that the applied hunks rest on, a sentence each."""
        return tuple(p.assumption for p in self.placements if p.assumption and not p.doubt and not self.error)

    @property
    def status(self) -> Literal["applied", "unchanged", "partial", "refused", "error"]:
        if self.error:
            return status_of(self.error)
        if any(placement.doubt for placement in self.placements):
            return "partial"
        return "applied" if self.before != self.after or self.changes else "unchanged"


def left_alone(path: str, text: str | None, error: FapplyError) -> FileResult:
    return FileResult(path, before=text, after=text, error=error, placements=getattr(error, "placements", ()))


@dataclass(frozen=True)
class Result:
    """An answer that was applied to a tree, or an apply that was undone."""

    files: tuple[FileResult, ...]
    #: What `undo` takes. None when nothing was written.
    undo_id: str | None = None
    staged: bool = False
    #: Files that the answer names and that were left alone, because one file was asked for.
    other_files: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    #: Not public. The files on the disk were left as they were.
    index_only: bool = field(default=False, repr=False)
    #: Not public. The ID of the apply that this took back.
    undoes: str | None = field(default=None, repr=False)

    @property
    def assumptions(self) -> tuple[str, ...]:
        """Those of every file, each after the file's name."""
        return tuple(f"{file.path}: {assumption}" for file in self.files for assumption in file.assumptions)

    @property
    def status(self) -> Literal["applied", "unchanged", "partial"]:
        statuses = {file.status for file in self.files}
        if statuses - {"applied", "unchanged"}:
            return "partial"
        return "applied" if "applied" in statuses or self.undo_id else "unchanged"


class FilesRefused(Refusal):
    """A refusal that knows its files, so that a report can show every hunk in doubt at once."""

    def __init__(self, files: Sequence[FileResult], other_files: Sequence[str] = ()) -> None:
        path, error = next((file.path, file.error) for file in files if file.error)
        message = error.message if path in error.message else f"{path}: {error.message}"
        super().__init__(error.reason, message, error.advice, getattr(error, "placements", ()))
        self.files = tuple(files)
        self.other_files = tuple(other_files)

    def __reduce__(self) -> tuple[type[FilesRefused], tuple[object, ...]]:
        return FilesRefused, (self.files, self.other_files)


def check_failures(files: Sequence[FileResult], other_files: Sequence[str], partial: bool) -> None:
    """All or nothing: raise if a file failed or, under `partial`, if every one did."""
    failed = [file for file in files if file.error]
    if failed and (not partial or len(failed) == len(files)):
        raise next((file.error for file in failed if file.status == "error"), None) or FilesRefused(files, other_files)
