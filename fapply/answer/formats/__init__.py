"""The formats that state their old lines: one module and one row each."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fapply.answer.edit import Edit
from fapply.answer.formats import patch, search_replace, unified
from fapply.answer.formats.passage import Passage
from fapply.answer.text import Lookup, Original


class Format(NamedTuple):
    name: str
    #: Whether a passage in this format starts at the given line.
    starts: Callable[[Sequence[str], int], bool]
    #: Where the passage that starts at the given line ends, when no fence says so.
    end: Callable[[Sequence[str], int, Original], int]
    #: The passage's edits. One that names no file has no path.
    parse: Callable[[Passage, Lookup], list[Edit]]


PATCH = Format("patch", patch.starts, patch.end, patch.parse)
SEARCH_REPLACE = Format("search-replace", search_replace.starts, search_replace.end, search_replace.parse)
UNIFIED = Format("unified", unified.starts, unified.end, unified.parse)
FORMATS = (PATCH, SEARCH_REPLACE, UNIFIED)


def format_at(lines: Sequence[str], index: int) -> Format | None:
    return next((row for row in FORMATS if row.starts(lines, index)), None)
