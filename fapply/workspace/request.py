"""Everything that one apply is asked to do, but for the answer itself."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from fapply.answer.edit import Edit
from fapply.errors import FapplyError
from fapply.merge.plan import Merge, Options, Source
from fapply.workspace.tree import Tree

if TYPE_CHECKING:
    from fapply.merge.resolver import Resolver
    from fapply.workspace.result import FileResult

#: Where the result goes: the working tree, the index, or both.
Destination = Literal["tree", "index", "both"]


def check_lines(options: Options, source: Source) -> None:
    """A range may run past the end of the file, or name the line after it, but not start further on."""
    if options.lines and options.lines[0] > len(source.lines) + 1:
        message = f"The range starts at line {options.lines[0]}, and the file has {len(source.lines)} lines."
        raise FapplyError("usage", message, "Count lines in the file as it is now.")


class Request(NamedTuple):
    tree: Tree
    #: The one file to touch. Without it, every file that the answer names.
    file: Path | None = None
    options: Options = Options()
    #: Picks for an answer of several files, by each file's name.
    picks: Mapping[str, Mapping[int, int]] = {}
    resolver: Resolver | None = None
    destination: Destination = "tree"
    dry_run: bool = False
    #: Of files that have no byte order mark.
    encoding: str | None = None
    #: A review takes the place of `merge_edit`, and then narrows each file's result or declines it.
    merge: Callable[[Source, Edit, Options, Resolver | None], Merge] | None = None
    confirm: Callable[[FileResult], bool] | None = None

    def options_for(self, name: str) -> Options:
        return self.options._replace(picks={**self.options.picks, **self.picks.get(name, {})})

    def check_hints(self, names: Sequence[str]) -> None:
        """A hunk's number and a range of lines mean something only in one file."""
        if unknown := self.picks.keys() - names:
            message = f"--pick names {min(unknown)}, which is not among the files to change."
            raise FapplyError("bad-pick", message, "Use the name that the refusal shows.")
        if len(names) > 1 and self.options.picks:
            raise FapplyError("bad-pick", "There are several files to change.", "Write --pick FILE:HUNK=N.")
        if len(names) > 1 and self.options.lines:
            raise FapplyError("usage", "--lines is for one file, and the answer is for several.", "Name the file.")
