"""The working tree, and which of its files a path in an answer means."""

from __future__ import annotations

import os
import re
from functools import cached_property
from itertools import islice
from pathlib import Path

from fapply.errors import FapplyError, Refusal
from fapply.workspace.git_folders import in_git_folder, is_git_folder, is_git_name
from fapply.workspace.git_folders import repository_of as repository_of

#: A search by name gives up after this many folders, so that a run in a home folder stays quick.
_SEARCHED_FOLDERS = 5000
#: As on Linux. Looking at each folder of a path takes time in the square of its length.
_LONGEST_PATH = 4096
_NOT_SOURCES = {"node_modules", "__pycache__", "site-packages", "target", "vendor", "build", "dist"}


def resolved(path: str | os.PathLike[str]) -> Path:
    try:
        return Path(os.path.realpath(path))
    except ValueError:
        raise Refusal("bad-path", f"{os.fspath(path)!r} cannot be a file's name.") from None


def _as_path(named: str) -> Path:
    if len(named) > _LONGEST_PATH:
        raise Refusal("bad-path", f"The path {named[:40]}... is longer than {_LONGEST_PATH} characters.", "Correct it.")
    return Path(named.replace("\\", "/"))


class Tree:
    """No path from an answer leaves `root`. Paths are read from `here`, and shown from there."""

    def __init__(self, root: str | os.PathLike[str], here: Path | None = None) -> None:
        self.root = resolved(root)
        self.here = here or self.root
        if not os.path.isdir(self.root):
            raise FapplyError("usage", f"{os.fspath(root)} is not a folder.")

    @classmethod
    def current(cls) -> Tree:
        """The repository around the current folder, or else that folder."""
        here = resolved(".")
        return cls(repository_of(here) or here, here)

    def name(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.here)).as_posix() if path.is_relative_to(self.root) else str(path)

    def confined(self, named: str, base: Path | None = None) -> Path:
        """The path that an answer names, with its last part as written, since that may be a symlink."""
        if named.endswith(("/", "\\")):
            raise Refusal("bad-path", f"{named} names a folder.", "Name a file.")
        written = (base or self.here) / _as_path(named)
        path = resolved(written.parent) / written.name
        foreign = named.startswith(("~/", "~\\")) or (os.name != "nt" and re.match(r"[A-Za-z]:[\\/]", named))
        for form in (Path(os.path.normpath(path)), resolved(path)):
            if foreign or not form.is_relative_to(self.root):
                raise Refusal("outside-tree", f"{named} leads out of the working tree.", "Name a file inside it.")
            parts = form.relative_to(self.root).parts + Path(named).parts
            if any(map(is_git_name, parts)) or in_git_folder(form, self.root):
                raise Refusal(
                    "outside-tree",
                    f"{named} leads into a repository's .git folder.",
                    "Name a file of the working tree.",
                )
        return path

    def base_of(self, named: str, *, top_first: bool = False) -> Path:
        """Answers count paths from here or from the top. Take the one that has the file, or else its folder."""
        bases = (self.root, self.here) if top_first else (self.here, self.root)
        path = _as_path(named)
        parts = (path, *path.parents) if ".." not in path.parts else ()
        return next((base for part in parts for base in bases if os.path.lexists(base / part)), self.here)

    def namesakes(self, named: str) -> list[Path]:
        """The files whose paths end in this one."""
        parts = _as_path(named).parts
        paths = [Path(folder, parts[-1]) for folder, names in self._folders if parts and parts[-1] in names]
        return sorted(path for path in paths if path.parts[-len(parts) :] == parts)

    @cached_property
    def _folders(self) -> list[tuple[str, set[str]]]:
        found = []
        for folder, below, names in islice(os.walk(self.root), _SEARCHED_FOLDERS):
            if "HEAD" in names and is_git_folder(Path(folder)):
                below.clear()
                continue
            below[:] = [name for name in below if name[0] != "." and name not in _NOT_SOURCES]
            found.append((folder, set(names)))
        return found
