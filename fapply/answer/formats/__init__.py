"""The formats that state their old lines: one module and one row each.

A module is imported when a line first shows a sign of its format, which most snippets never do.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from fapply.answer.edit import Edit
    from fapply.answer.formats.passage import Passage
    from fapply.answer.text import Lookup, Original


class Reader(Protocol):
    """A format's module."""

    def starts(self, lines: Sequence[str], index: int) -> bool:
        """Whether a passage in this format starts at the given line."""

    def end(self, lines: Sequence[str], start: int, original: Original) -> int:
        """Where the passage that starts at the given line ends, when no fence says so."""

    def parse(self, passage: Passage, lookup: Lookup) -> list[Edit]:
        """The passage's edits. One that names no file has no path."""


class Format:
    def __init__(self, module: str, *signs: str) -> None:
        self._module = module
        #: A passage's first line starts with one of these, whatever its case and indentation.
        self.signs = signs

    @cached_property
    def reader(self) -> Reader:
        return import_module(f"{__name__}.{self._module}")

    def starts(self, lines: Sequence[str], index: int) -> bool:
        return lines[index].lstrip().lower().startswith(self.signs) and self.reader.starts(lines, index)


PATCH = Format("patch", "***", "apply")
SEARCH_REPLACE = Format("search_replace", "<<<", "---")
UNIFIED = Format("unified", "diff ", "index: ", "@@", "--- ", "+++ ")
FORMATS = (PATCH, SEARCH_REPLACE, UNIFIED)
_SIGNS = tuple(sign for row in FORMATS for sign in row.signs)


def format_at(lines: Sequence[str], index: int) -> Format | None:
    if not lines[index].lstrip().lower().startswith(_SIGNS):
        return None
    return next((row for row in FORMATS if row.starts(lines, index)), None)
