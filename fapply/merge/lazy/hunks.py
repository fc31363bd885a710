"""The parts of a snippet: its lines, the gaps between them, and the hunks that they make."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from fapply.answer.edit import Snippet
from fapply.merge.lazy.shapes import Shape
from fapply.text.structure import Member

#: The remark on a line whose own comment said that it is new.
NEW_LINE = "new line"


@dataclass(slots=True, eq=False)
class Line:
    """A line that is not blank. `indent` is in the file's units."""

    text: str
    shape: Shape
    indent: int
    #: Its index in the snippet, and the blank lines above it.
    row: int
    blanks: int
    #: The file has this line.
    known: bool
    #: `text` is indented in the file's style.
    styled: bool = True
    #: The comments just above it that direct the edit, and are not written.
    remarks: tuple[str, ...] = ()
    #: The line of the snippet that it is indented under, and the one whose block it closes.
    parent: Line | None = None
    opener: Line | None = None
    #: The member whose header it is, and the file's members of that identity.
    member: Member | None = None
    namesakes: tuple[Member, ...] = ()
    #: All the lines of that member, and whether none is left out.
    extent: tuple[Line, ...] = ()
    whole: bool = False
    #: The old member that goes, because this one is the same in another place.
    moves: Member | None = None
    #: The position of the old line that it repeats in another place.
    copies: int | None = None
    #: The header of the new member that it belongs to. Such a line anchors nowhere.
    fresh: Line | None = None
    #: The header of the short block that it belongs to, if that is shown whole and may be a sibling of an old one.
    sheltered: Line | None = None

    @property
    def key(self) -> str:
        return self.shape.key

    @property
    def is_renamed(self) -> bool:
        """Whether it heads the new version of one old member, under another name."""
        return self.member is not None and len(self.namesakes) == 1 and self.member.name != self.namesakes[0].name


@dataclass(slots=True)
class Gap:
    """What parts two hunks: a marker, an edge of the snippet, or a skip that nothing marks."""

    kind: Literal["marker", "edge", "skip"]
    indent: int = 0
    row: int = 0
    blanks: int = 0
    text: str = ""
    remarks: tuple[str, ...] = ()


@dataclass(slots=True, eq=False)
class Hunk:
    """What lies between two gaps. One with no lines holds remarks that stood alone."""

    lines: list[Line]
    before: Gap
    after: Gap
    snippet: Snippet
    #: The snippet has markers.
    lazy: bool

    @property
    def is_alone(self) -> bool:
        """Whether it is all of its snippet."""
        return self.before.kind == "edge" == self.after.kind

    @property
    def remarks(self) -> list[str]:
        return [remark for line in self.lines for remark in line.remarks] + list(self.after.remarks)

    @property
    def shown(self) -> tuple[str, ...]:
        """The hunk as the answer wrote it."""
        if not self.lines:
            return tuple(self.snippet.lines[self.before.row + (self.before.kind != "edge") : self.after.row])
        return self.snippet.lines[self.lines[0].row : self.lines[-1].row + 1]

    def cut(self, gaps: dict[int, Gap]) -> list[Hunk]:
        """The parts that are left if a gap stands before the line of each index. A marker takes its line's place."""
        parts, start, before = [], 0, self.before
        for index, gap in [*sorted(gaps.items()), (len(self.lines), self.after)]:
            if start < index:
                parts.append(replace(self, lines=self.lines[start:index], before=before, after=gap))
            start, before = index + (gap.kind == "marker"), gap
        return parts
