"""The part of the file in which a hunk with no anchor may stand, and the places in it."""

from __future__ import annotations

import re
from functools import cached_property
from typing import NamedTuple

from fapply.merge.lazy.route import Router, Stops
from fapply.merge.lazy.seams import seam
from fapply.merge.lazy.shapes import LEAD_JOBS
from fapply.text.structure import Member

#: In characters: enough for `} = require(`, the last line of an import that spans several.
_REQUIRE_REACH = len("} = require(")
#: A method's signature with no body, as an interface has it.
_SIGNATURE = r"\w+\(.*\): .*;"


class Place(NamedTuple):
    """Where the new lines go, the indentation of their outermost ones, and why."""

    at: int
    indent: int
    why: str


class Room:
    """The room of hunk `number`, where `stops` are the readings of all hunks."""

    def __init__(self, number: int, stops: Stops, router: Router) -> None:
        self.hunk = hunk = router.hunks[number]
        self.scene, self.outline = router.scene, router.outline
        self.stops = stops
        #: The indentation of the hunk's outermost lines in the snippet, and the headers of members among them.
        self.floor = min(line.indent for line in hunk.lines)
        self.headers = [line for line in hunk.lines if line.member and line.indent == self.floor]
        first = self.headers[0].member if self.headers else None
        is_required = first and "require(" in self.headers[0].extent[-1].key[:_REQUIRE_REACH]
        is_import = hunk.lines[0].shape.job == "import" or is_required
        #: The kind of member that the hunk starts with. Empty for mere statements.
        self.kind = "import" if is_import else first.kind if first else ""
        own = [stop if stop and stop.hunk.snippet is hunk.snippet else None for stop in stops]
        #: The nearest placed hunks of the same snippet.
        self.above = next((stop for stop in reversed(own[:number]) if stop), None)
        self.below = next((stop for stop in own[number + 1 :] if stop), None)
        #: The same, if no other hunk stands between.
        self.just_above = own[number - 1] if self.above else None
        self.just_below = own[number + 1] if self.below else None
        #: The inside of the block that the hunk goes into, if the snippet tells.
        self.block = self._block(router.block_of(hunk.lines[0], stops[:number]))
        #: The positions before which it may stand.
        self.positions = self._positions()
        neighbour = self.above or self.below
        #: The indentation of its outermost lines in the file.
        self.indent = self.floor + (neighbour.offset if neighbour else 0)

    def _block(self, shown: range | None) -> range | None:
        outline, above = self.outline, self.just_above
        more_text = outline.language.prose and not self.kind and self.hunk.before.kind == "marker"
        headings = [line for line in above.anchors if line.namesakes] if more_text and above else []
        if above and headings:
            section = outline.members_at(above.anchors[headings[-1]])[-1]
            return range(above.end, outline.position(section.children[0].start if section.children else section.end))
        under_title = above and len(above.lines) == 1 and above.lines[0].shape.job == "comment"
        if above and under_title and self.kind == "key" and not self.floor and self.hunk.before.kind == "marker":
            ends = (at for at in range(above.end + 1, outline.size) if outline.blanks_before(at))
            return range(above.end, next(ends, outline.size))  # The settings that the comment heads.
        if not shown and outline.language.data and self.hunk.lines[0].parent and outline.keys[0] == "{":
            return range(1, outline.size - 1)
        return shown

    def _positions(self) -> range:
        size, within = self.outline.size, self.scene.within
        start, end = self.above.end if self.above else 0, self.below.start if self.below else size
        if start > end:
            start, end = 0, size
        block = self.block or range(size)
        return range(max(start, block.start, within.start), min(end, block.stop, within.stop) + 1)

    @cached_property
    def slots(self) -> list[int]:
        """The positions at which whole statements of the hunk's indentation can stand."""
        return [at for at in self.positions if self._is_between_statements(at) and not self._has_seam(at)]

    def _is_between_statements(self, at: int) -> bool:
        outline, indent = self.outline, self.outline.indents[at]
        if indent > self.indent or (at and outline.indents[at - 1] < self.indent and not outline.shape(at - 1).opens):
            return False
        if indent < self.indent:
            return bool(self.kind) or not self._is_unreachable(at)
        goes_on = outline.shape(at).closes or outline.keys[at : at + 1] == ["{"]
        has_lead = at and outline.shape(at - 1).job in LEAD_JOBS and not outline.blanks_before(at)
        return not goes_on and not has_lead

    def _is_unreachable(self, at: int) -> bool:
        """Whether the statement above, at the hunk's level, leaves its block as `return` does."""
        outline = self.outline
        outer = (other for other in reversed(range(at)) if outline.indents[other] <= self.indent)
        above = next((other for other in outer if not outline.shape(other).closes), at)
        return outline.shape(above).leaves and outline.indents[above] == self.indent

    def _has_seam(self, at: int) -> bool:
        outline, offset = self.outline, self.indent - self.floor
        first, last = self.hunk.lines[0], self.hunk.lines[-1]
        above = outline.shape(at - 1), outline.indents[at - 1] if at else 0
        below = outline.shape(at), outline.indents[at]
        return bool(
            seam(*above, first.shape, first.indent + offset, outline)
            or seam(last.shape, last.indent + offset, *below, outline)
        )

    def top(self) -> int:
        """The first position below the file's imports, or below its title."""
        outline = self.outline
        members = outline.source.structure.root.children
        if outline.language.prose:
            titled = len(members) == 1 and members[0].children and not self.hunk.lines[0].key.startswith("# ")
            sections = members[0].children if titled else members
            return outline.span(sections[0]).start if sections and self.kind == "section" else 0
        if imports := self.scene.imports.leading:
            end = outline.span(imports[-1]).stop
            return end + (outline.keys[end : end + 1] == [")"])  # Go has its imports in brackets.
        return outline.span(members[0]).start if members else 0

    def touches(self, member: Member) -> bool:
        span = self.outline.span(member)
        return span.stop >= self.positions.start and span.start < self.positions.stop

    def holds(self, member: Member) -> bool:
        span = self.outline.span(member)
        return span.start in self.positions and span.stop in self.positions

    def indent_of(self, member: Member) -> int:
        return self.outline.indents[self.outline.position(member.head)]

    def beside(self, member: Member, after: bool, why: str) -> Place:
        span = self.outline.span(member)
        at, side = (span.stop, "after") if after else (span.start, "before")
        if after and member.kind == "variable" and self.outline.shape(at).job == "doc":
            at = self.outline.statement_end(at)  # In Python, a variable's docstring stands below it.
        return Place(at, self.indent_of(member), f"{side} `{member.name}`, {why}")

    def inside(self, member: Member, at_end: bool, why: str) -> Place:
        """Below a docstring at the top, and at the end above a last `return`, or the rule that ends a section."""
        outline = self.outline
        if member.body < member.closer:
            indent = outline.indents[outline.position(member.body)]
        else:
            indent = self.indent_of(member) + outline.step
        at = outline.position(member.closer if at_end else member.body)
        if not at_end and outline.shape(at).job == "doc":
            at = outline.statement_end(at)
        if at_end and member.kind == "function" and outline.shape(at - 1).leaves and outline.indents[at - 1] == indent:
            at -= 1
        if at_end and member.kind == "section" and outline.keys[at - 1] == "---" and outline.blanks_before(at - 1):
            at -= 1
        return Place(at, indent, f"at the {'end' if at_end else 'top'} of `{member.name}`, {why}")

    def sibling_above(self) -> Member | None:
        """The member of the hunk's level in which the hunk just above it ends."""
        return self._sibling(self.just_above.end - 1) if self.just_above else None

    def sibling_below(self) -> Member | None:
        return self._sibling(self.just_below.start) if self.just_below else None

    def _sibling(self, at: int) -> Member | None:
        members = self.outline.members_at(at)
        if self.outline.language.prose:
            return next(filter(self.is_of_level, reversed(members)), None)
        level = [member for member in members if self.indent_of(member) == self.indent]
        # A YAML item shares its line with its first key.
        return next((member for member in level if member.head == level[-1].head), None)

    def is_of_level(self, section: Member) -> bool:
        """Whether an old section has a heading of the same level as the hunk's: as many `#`, or the same underline."""
        lines = self.headers[0].extent if self.kind == "section" else ()
        old = self.outline.source.lines[section.head : section.body]
        if lines and lines[0].key[0] == "#":
            return old[0].partition(" ")[0] == lines[0].key.partition(" ")[0]
        return len(lines) > 1 and old[-1][:3] == next((line.key[:3] for line in lines[1:3] if line.shape.bare), None)

    def parent(self) -> Member | None:
        """The member that the hunk goes into."""
        outline = self.outline
        root = outline.source.structure.root
        if self.block:
            header = self.block.start - 1
            holders = outline.members_at(header)
            headed = (member for member in reversed(holders) if member.head <= outline.rows[header] < member.body)
            return next(headed, None) if holders else root
        if element := self.element():
            return element
        method = self.kind == "function" and any("(self" in line.key or "this." in line.key for line in self.hunk.lines)
        method |= self.kind == "function" and bool(re.fullmatch(_SIGNATURE, self.headers[0].key))
        method |= self.kind == "function" and outline.language.name in ("java", "csharp")
        if self.indent:
            return self._type(root)
        return (self._type(root) or root) if method else root

    def element(self) -> Member | None:
        """The page's one script or style, for code or a rule that is shown at the margin."""
        tag = {"function": "script", "type": "script", "rule": "style"}.get(self.kind) if not self.indent else None
        found = [one for one in self.outline.source.structure.root.children if (one.kind, one.name) == ("element", tag)]
        return found[0] if len(found) == 1 else None

    def _type(self, root: Member) -> Member | None:
        """The one type that the words name, or else that holds a neighbour, or else that has methods."""
        types = [member for member in root.children if member.kind == "type" and self.touches(member)]
        while len(types) == 1 and {child.kind for child in types[0].children} == {"type"}:  # A namespace.
            types = types[0].children
        said = self.scene.said_of(self.hunk)
        stops = [stop for stop in (self.above, self.below) if stop]
        named = [member for member in types if any(told.mentions(member) for told in said)]
        near = [member for member in types if any(stop.start in self.outline.span(member) for stop in stops)]
        with_methods = [member for member in types if any(child.kind == "function" for child in member.children)]
        return next((found[0] for found in (named, near, with_methods) if len(found) == 1), None)
