"""The parts of a snippet: its lines, the gaps between them, and the hunks that they make."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from fapply.answer.edit import Snippet
from fapply.merge.lazy.remarks import Remark
from fapply.merge.lazy.shapes import Shape


@dataclass(slots=True)
class Line:
    """A line that is not blank. `indent` is in the file's units."""

    text: str
    key: str
    indent: int
    shape: Shape
    #: The blank lines above it.
    blanks: int = 0
    #: "+" or "-" where the snippet says that it is added or removed.
    sign: str = ""
    #: The file does not have it.
    novel: bool = True
    #: The remarks just above it.
    remarks: tuple[Remark, ...] = ()
    #: `text` is indented in the file's style.
    styled: bool = True
    #: It stands in a new block that holds only lines of the file.
    wrapped: bool = False
    #: If it is new and starts a short statement of several lines, the words of them all.
    words: frozenset[str] = frozenset()


@dataclass(slots=True)
class Gap:
    """What parts two hunks: a marker, the edge of a snippet, or a skip that nothing marks."""

    kind: Literal["marker", "edge", "skip"]
    indent: int = 0
    blanks: int = 0
    text: str = ""
    remarks: tuple[Remark, ...] = ()
    #: The header of the block that the next hunk seems to go on in.
    header: Line | None = None
    #: Nothing in the snippet marks it.
    tacit: bool = False


@dataclass(slots=True, eq=False)
class Hunk:
    lines: list[Line]
    before: Gap
    after: Gap
    snippet: Snippet
    #: The snippet has markers.
    lazy: bool = False
    #: The snippet has `+` or `-` lines, so it states what it removes.
    signed: bool = False
    #: The snippet has no markers, and starts and ends as the file does.
    whole: bool = False
    #: For each line of a whole definition that the file lacks, the index of its header.
    fresh: dict[int, int] = field(default_factory=dict)
    #: The lines inside any other whole block whose header is new. Such a block may be a copy of an old one.
    sheltered: set[int] = field(default_factory=set)

    def may_be_copy(self, index: int) -> bool:
        return index in self.fresh or index in self.sheltered

    @property
    def remarks(self) -> list[Remark]:
        return [remark for line in self.lines for remark in line.remarks] + list(self.after.remarks)

    @property
    def shown(self) -> tuple[str, ...]:
        if not self.lines:
            return tuple(remark.text for remark in self.remarks)
        rows = [row for line in self.lines for row in (*[""] * line.blanks, line.sign + line.text)]
        return tuple(rows[self.lines[0].blanks :])
