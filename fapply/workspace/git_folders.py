"""Where git keeps a file's repository. Most runs never start git, so this is read off the disk."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple


class NamedRepository(NamedTuple):
    """The repository that GIT_DIR or GIT_WORK_TREE names. Its top need not hold a `.git`."""

    top: Path
    git_folder: Path


def named_repository() -> NamedRepository | None:
    variables = os.environ.get("GIT_DIR"), os.environ.get("GIT_WORK_TREE")
    return _asked_of_git(os.getcwd(), *variables) if any(variables) else None


@cache
def _asked_of_git(here: str, *_variables: str | None) -> NamedRepository | None:
    """Only git knows what `core.worktree` and `core.bare` make of the variables."""
    try:
        import git
    except ImportError:
        return None
    status, found, _ = git.Git(here).rev_parse(
        "--show-toplevel", "--absolute-git-dir", with_extended_output=True, with_exceptions=False
    )
    return None if status else NamedRepository(*(Path(line).resolve() for line in found.split("\n", 1)))


def repository_of(path: Path) -> Path | None:
    """The top of the git working tree that holds a path."""
    return top_of(path, named_repository())


def top_of(path: Path, named: NamedRepository | None) -> Path | None:
    tops = (top for top in (path, *path.parents) if (named and top == named.top) or os.path.lexists(top / ".git"))
    return next(tops, None)


def is_git_name(name: str) -> bool:
    """Windows and macOS take several spellings for .git."""
    plain = "".join(filter(str.isprintable, name)).partition(":")[0]
    return plain.rstrip(". ").lower() in (".git", "git~1")


def is_git_folder(folder: Path) -> bool:
    """By what it holds, as git decides it: a gitfile, a symlink or GIT_DIR can give it any name."""
    has = [os.path.lexists(folder / name) for name in ("HEAD", "commondir", "objects", "refs")]
    return has[0] and (has[1] or all(has[2:]))


def in_git_folder(path: Path, root: Path) -> bool:
    for folder in (path, *path.parents):
        if is_git_folder(folder):
            return True
        if folder == root or os.path.lexists(folder / ".git"):  # A bare repository may hold its own worktrees.
            break
    return False


def may_hide_files(path: Path) -> bool:
    """Whether the repository around a path may track files that are left off the disk on purpose."""
    named = named_repository()
    if not (top := top_of(path, named)):
        return False
    folder = named.git_folder if named and top == named.top else top / ".git"
    with suppress(OSError):
        if folder.is_file():
            folder = top / os.fsdecode(folder.read_bytes().removeprefix(b"gitdir:").strip())
        with (folder / "index").open("rb") as index:
            # Version 2, which git writes whenever it can, has no room for the skip-worktree bit.
            return index.read(8) != b"DIRC\0\0\0\2" or (folder / "info/sparse-checkout").exists()
    return False
