"""The index, through git itself, so that attributes, filters and linked worktrees behave as they do there."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from fapply.errors import FapplyError
from fapply.workspace.encoding import FILE_LIMIT, check_size
from fapply.workspace.files import Change, Content, data_of, shown
from fapply.workspace.git_folders import NamedRepository, named_repository, repository_of, top_of
from fapply.workspace.lines import Overlap
from fapply.workspace.patch import git_mode
from fapply.workspace.rebase import rebased


class Staged(NamedTuple):
    """A file's entry in the index."""

    mode: int
    blob: str
    flags: tuple[str, ...]


class Repository:
    """What it has read of the index it remembers, so make a new one to look again."""

    def __init__(self, top: Path, named: NamedRepository | None) -> None:
        try:
            import git
        except ImportError as error:
            raise FapplyError("no-git", "This needs git, which is not on PATH.", "Install git.") from error
        self.top = top
        self._git = git.Git(top)
        self.staged = cache(self._staged)
        self.blob = cache(self._blob)
        self._aim(named.git_folder if named and named.top == top else None)

    def _aim(self, git_folder: Path | None) -> None:
        """git's variables, which a hook inherits, speak of the repository around the current folder and no other."""
        if git_folder or {"GIT_DIR", "GIT_WORK_TREE"} & os.environ.keys():
            self._git.update_environment(GIT_DIR=str(git_folder or self.top / ".git"), GIT_WORK_TREE=str(self.top))
        if "GIT_INDEX_FILE" in os.environ and self.top != repository_of(Path.cwd()):
            own = os.fsdecode(self.run("rev-parse", "--absolute-git-dir").rstrip(b"\n"))
            self._git.update_environment(GIT_INDEX_FILE=os.path.join(own, "index"))

    @classmethod
    def around(cls, path: Path) -> Repository:
        return Index(named_repository()).repository(path)

    def attempt(self, *arguments: str, feed: bytes = b"") -> tuple[int, bytes, str]:
        with tempfile.TemporaryFile() as stdin:
            stdin.write(feed)
            stdin.seek(0)
            status, output, said = self._git.execute(
                [self._git.GIT_PYTHON_GIT_EXECUTABLE, *arguments],
                istream=stdin,
                with_extended_output=True,
                with_exceptions=False,
                stdout_as_string=False,
                strip_newline_in_stdout=False,
            )
        return status, output, said

    def run(self, *arguments: str, feed: bytes = b"") -> bytes:
        status, output, said = self.attempt("--literal-pathspecs", *arguments, feed=feed)
        if status:
            raise FapplyError("git", f"git {arguments[0]} failed: {said.strip() or f'status {status}'}")
        return output

    def name(self, path: Path) -> str:
        return path.relative_to(self.top).as_posix()

    def _blob(self, name: str) -> bytes:
        return self.run("cat-file", "blob", name)

    def checked_out(self, name: str, path: Path) -> bytes:
        """A blob as git would write it to this path."""
        return self.run("cat-file", "--filters", f"--path={self.name(path)}", name)

    def store(self, data: bytes, path: Path | None = None) -> str:
        """Make a blob, as `git add` would for this path, or else of the bytes as they are."""
        how = f"--path={self.name(path)}" if path else "--no-filters"
        return self.run("hash-object", "-w", "--stdin", how, feed=data).decode().strip()

    def _staged(self, path: Path) -> Staged | None:
        """`git add -N` makes an entry that stands for nothing."""
        listed = self.run("ls-files", "--stage", "-v", "-z", "--", self.name(path)).partition(b"\0")[0]
        fields, _, name = listed.partition(b"\t")
        if os.fsdecode(name) != self.name(path) or name in self._only_intended:
            return None
        tag, mode, blob, _ = fields.decode().split()
        flags = ("skip-worktree",) * (tag in "Ss") + ("assume-unchanged",) * tag.islower()
        return Staged(int(mode, 8), blob, flags)

    def mode_for(self, content: Content, staged: Content | None) -> int:
        """What the answer asks for, or else what the entry has, or else what `git add` would give."""
        if content.runnable is not None:
            return 0o100755 if content.runnable else 0o100644
        if staged and staged.mode:
            return staged.mode
        return git_mode(content if self._trusts_modes else None)

    @cached_property
    def _trusts_modes(self) -> bool:
        return self.attempt("config", "--bool", "core.fileMode")[1].strip() != b"false"

    def check_room_for(self, path: Path) -> None:
        """git would make room for a new entry by dropping those that take its name as a folder, or its folder's."""
        name = os.fsencode(self.name(path))
        for other in self._tracked:
            if other.startswith(name + b"/") or name.startswith(other + b"/"):
                message = f"{shown(path)} cannot be staged beside {os.fsdecode(other)}, which is in the index."
                raise FapplyError("index-conflict", message, "Stage the removal of that first.")

    def tracks(self, path: Path) -> bool:
        return os.fsencode(self.name(path)) in self._tracked

    @cached_property
    def _tracked(self) -> set[bytes]:
        return set(self.run("ls-files", "-z").split(b"\0"))

    @cached_property
    def _only_intended(self) -> list[bytes]:
        return self.run("diff-files", "--name-only", "--diff-filter=A", "-z").split(b"\0")

    def check_writable(self) -> None:
        lock = self.top / (os.fsdecode(self.run("rev-parse", "--git-path", "index").rstrip(b"\n")) + ".lock")
        if lock.exists():
            advice = "Wait for the git command that holds it, or remove it if none is running."
            raise FapplyError("index-locked", f"The index is locked: {shown(lock)} exists.", advice)
        if unmerged := self.run("ls-files", "--unmerged", "-z").partition(b"\0")[0].partition(b"\t")[2]:
            message = f"The index has a conflict in {os.fsdecode(unmerged)}."
            raise FapplyError("index-conflict", message, "Resolve it first, or apply without staging.")


class Index:
    """The entries of whichever repositories hold the files: a submodule has its own."""

    def __init__(self, named: NamedRepository | None) -> None:
        self._named = named
        self._repositories: dict[Path, Repository] = {}
        self._checked: set[Path] = set()

    def repository(self, path: Path, *, to_write: bool = False) -> Repository:
        if not (top := top_of(path, self._named)):
            advice = "Staging, scan and repair need one; `git init` makes it."
            raise FapplyError("no-repository", f"{shown(path)} is not in a git repository.", advice)
        if top not in self._repositories:
            self._repositories[top] = Repository(top, self._named)
        repository = self._repositories[top]
        if to_write and repository.top not in self._checked:
            repository.check_writable()
            self._checked.add(repository.top)
        return repository

    def entry(self, path: Path) -> Content | None:
        """The blob, as it is stored."""
        repository = self.repository(path)
        staged = repository.staged(path)
        return Content(repository.blob(staged.blob), staged.mode, flags=staged.flags) if staged else None

    def holds(self, change: Change) -> bool:
        return data_of(self.entry(change.path)) == data_of(change.after)

    def hides(self, path: Path) -> bool:
        """Whether a file that is not on the disk is tracked, and left out on purpose."""
        staged = self.repository(path).staged(path)
        return bool(staged and "skip-worktree" in staged.flags)

    def read(self, path: Path) -> Content | None:
        """The staged file, as a checkout would give it."""
        repository = self.repository(path)
        staged = repository.staged(path)
        if not staged:
            return None
        check_size(int(repository.run("cat-file", "-s", staged.blob)), FILE_LIMIT, shown(path))
        return Content(repository.checked_out(staged.blob, path), staged.mode & 0o777)

    def changes_for(self, changes: Sequence[Change]) -> list[Change]:
        """What one file's change, or the two of its rename, does to the index, and no more than that."""
        first, last = changes[0], changes[-1]
        staged = self.entry(first.path)
        repository = self.repository(last.path, to_write=True)
        if not last.before and self.entry(last.path):
            message = f"{shown(last.path)} is in the index, and a new file of that name would be staged over it."
            advice = "Bring it back with `git restore`, or stage its removal first."
            raise FapplyError("stage-overlap", message, advice)
        result = None
        if last.after and staged and first.before:
            data = self._edited(first.path, staged, first.before, last.after)
            result = staged._replace(data=data, mode=repository.mode_for(last.after, staged))
        elif last.after:
            if repository.attempt("check-ignore", "-q", "--", f"./{repository.name(last.path)}")[0] == 0:
                advice = "Apply without staging, or `git add -f` it first."
                raise FapplyError("ignored", f"{shown(last.path)} is ignored by git.", advice)
            data = repository.blob(repository.store(last.after.data, last.path))
            result = Content(data, repository.mode_for(last.after, None))
        found = [Change(first.path, staged, result if first is last else None)]
        if first is not last:
            found.append(Change(last.path, None, result))
        if result and not found[-1].before:
            repository.check_room_for(last.path)
        return [change for change in found if change.before != change.after]

    def _edited(self, path: Path, staged: Content, before: Content, after: Content) -> bytes:
        repository = self.repository(path)
        old, new = (repository.blob(repository.store(content.data, path)) for content in (before, after))
        if b"\r\n" in staged.data and b"\r\n" in before.data and b"\r\n" not in old:
            old, new = before.data, after.data  # It was committed with CRLF, and autocrlf leaves such a file alone.
        try:
            return rebased(old, new, staged.data)
        except Overlap as overlap:
            raise FapplyError(
                "stage-overlap",
                f"The edit overlaps unstaged changes to {shown(path)}, at line {overlap.line} of the staged file.",
                "Stage those first, or apply without staging.",
            ) from None


def write_index(changes: Sequence[Change], named: NamedRepository | None) -> None:
    """One atomic update of the contents for each repository."""
    index = Index(named)
    updates: dict[Repository, list[Change]] = {}
    for change in changes:
        updates.setdefault(index.repository(change.path), []).append(change)
    for repository, own in updates.items():
        absent = "0" * len(repository.store(b""))
        lines = [
            (f"{git_mode(after):o} {repository.store(after.data)}" if after else f"0 {absent}")
            + f"\t{repository.name(path)}\0"
            for path, _, after in own
        ]
        for change in own:
            if not index.holds(change.reversed()):
                raise FapplyError("file-changed", f"{shown(change.path)} was staged meanwhile.", "Run again.")
        repository.run("update-index", "-z", "--index-info", feed=os.fsencode("".join(lines)))
        _restore_what_an_update_clears(repository, {path: after.flags for path, _, after in own if after})


def _restore_what_an_update_clears(repository: Repository, flags: dict[Path, tuple[str, ...]]) -> None:
    """The flags, and the file times, without which git's plumbing would call a file modified."""

    def listed(paths: Iterable[Path]) -> bytes:
        return b"".join(os.fsencode(repository.name(path)) + b"\0" for path in paths)

    for flag in ("skip-worktree", "assume-unchanged"):
        if names := listed(path for path in flags if flag in flags[path]):
            repository.run("update-index", f"--{flag}", "-z", "--stdin", feed=names)
    if names := listed(path for path in flags if not flags[path]):
        from_stdin = ("--pathspec-from-file=-", "--pathspec-file-nul")
        repository.attempt("--literal-pathspecs", "add", "--refresh", *from_stdin, feed=names)
