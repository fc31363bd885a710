"""Places for a hunk that has no anchor: the one that the words give, the one that the markers leave, or beside its like."""

from __future__ import annotations

from collections.abc import Iterator

from fapply.merge.lazy.hunks import Gap
from fapply.merge.lazy.outline import DEFINITIONS
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.route import Router, Stops
from fapply.merge.lazy.seams import seam
from fapply.merge.lazy.shapes import names_of
from fapply.merge.lazy.told import members_named, short_name
from fapply.text.structure import Member

#: The cost of a place that is only a guess. Such a hunk is in doubt.
GUESS = 10.0

#: Where the new lines go, the indentation of their outermost ones, and why.
Place = tuple[int, int, str]


class Loose:
    def __init__(self, number: int, stops: Stops, router: Router) -> None:
        self.hunk = hunk = router.hunks[number]
        self.scene, self.outline = router.scene, router.outline
        self.floor = min(line.indent for line in hunk.lines)
        self.headers = [line for line in hunk.lines if line.member and line.indent == self.floor]
        self.kind = self.headers[0].member.kind if self.headers and self.headers[0].member else ""
        self.kind = "import" if hunk.lines[0].shape.job == "import" else self.kind
        beside = [stop if stop and stop.hunk.snippet is hunk.snippet else None for stop in stops]
        self.above = next((stop for stop in reversed(beside[:number]) if stop), None)
        self.below = next((stop for stop in beside[number + 1 :] if stop), None)
        self.others = [stop for stop in stops if stop]
        self.touches = (
            self.above is not None and beside[number - 1] is self.above,
            self.below is not None and beside[number + 1] is self.below,
        )
        self.block = router.block_of(hunk.lines[0], stops[:number])
        if not self.block and self.outline.language.data and hunk.lines[0].parent and self.outline.keys[0] == "{":
            self.block = range(1, self.outline.size - 1)
        heading = self.above.lines[0] if self.above and self.touches[0] and self.outline.language.prose else None
        if heading and len(heading.namesakes) == 1 and not self.kind and self.above and hunk.before.kind == "marker":
            section = heading.namesakes[0]
            self.block = range(
                self.above.end, self.outline.position(next((child.start for child in section.children), section.end))
            )
        start, end = self.above.end if self.above else 0, self.below.start if self.below else self.outline.size
        scope = self.block or range(self.outline.size)
        start, end = (start, end) if start <= end else (0, self.outline.size)
        within = self.scene.within
        #: The positions before which it may stand.
        self.room = range(max(start, scope.start, within.start), min(end, scope.stop, within.stop) + 1)
        self.indent = self.floor + (self.above or self.below).offset if self.above or self.below else self.floor  # type: ignore[union-attr]

    def readings(self) -> list[Reading]:
        """The best first. If it costs `GUESS`, nothing really says where the hunk goes."""
        if self.hunk.lines[0].opener and self.above and self.above.shift > 0:  # It closes a block around a marker.
            floor = self.outline.indents[self.above.end]
            end = next((at for at in self.room if self.outline.indents[at] < floor), self.room[-1])
            return [self._reading((end, self.indent, "at the end of the lines that it wraps"), 0.0)]
        first = self.hunk.lines[0]
        if all(line.shape.bare for line in self.hunk.lines):
            return []
        if (
            first.shape.closes and first.shape.opens and self.outline.language.offside and self.block
        ):  # One more branch.
            heads = [
                at for at in self.room[:-1] if self.outline.indents[at] == self.indent and self.outline.shape(at).opens
            ]
            return [
                self._reading((self.outline.block_end(at), self.indent, "after the last branch"), 0.0)
                for at in heads[-1:]
            ]
        if any(line.namesakes and line.indent == self.floor for line in self.hunk.lines):
            return []
        if sum(line.shape.net for line in self.hunk.lines) or self.hunk.lines[0].shape.closes:
            return []
        for places in (self._told, self._imports, self._tied, self._between_names, self._pinned, self._conventional):
            if place := next(places(), None):
                return [self._reading(place, 0.0)]
        slots = self._slots()
        guesses = dict.fromkeys([*slots[-1:], *slots[:1]]) if self.kind else ()
        return [self._reading((at, self.indent, "one of the places where it could stand"), GUESS) for at in guesses]

    def _reading(self, place: Place, cost: float) -> Reading:
        at, indent, why = place
        return Reading(self.hunk, self.hunk.lines, at, at, indent - self.floor, cost, why=why)

    def _indent_of(self, member: Member) -> int:
        return self.outline.indents[self.outline.position(member.head)]

    def _beside(self, member: Member, after: bool, why: str) -> Place:
        span = self.outline.span(member)
        return (
            span.stop if after else span.start,
            self._indent_of(member),
            f"{'after' if after else 'before'} `{member.name}`, {why}",
        )

    def _inside(self, member: Member, at_end: bool, why: str) -> Place:
        outline = self.outline
        at = outline.position(member.closer if at_end else member.body)
        inner = outline.position(member.body)
        indent = outline.indents[inner] if member.body < member.closer else self._indent_of(member) + outline.step
        if not at_end and outline.shape(at).job == "doc":
            at = outline.statement_end(at)
        if at_end and member.kind == "function" and outline.shape(at - 1).leaves and outline.indents[at - 1] == indent:
            at -= 1
        return at, indent, f"at the {'end' if at_end else 'top'} of `{member.name}`, {why}"

    def _told(self) -> Iterator[Place]:
        outline, why = self.outline, "as the words say"
        own = {short_name(line.member.name) for line in self.headers if line.member}
        for rank, told in enumerate(self.scene.said_of(self.hunk)):
            shared = sum(hunk.snippet is self.hunk.snippet for hunk in self.scene.hunks) > 1 or bool(
                self.above or self.below
            )
            for side, members, words in told.places(outline):
                members = members or self._headed(words)
                members = [
                    member
                    for member in members
                    if short_name(member.name) not in own or self.headers[0].moves is not member
                ]
                members = [
                    member
                    for member in members
                    if outline.span(member).stop >= self.room.start and outline.span(member).start < self.room.stop
                ] or members * (self.hunk.before.kind == "skip")
                if self.kind == "import" and not (members and members[0].kind == "import"):
                    continue
                if members and side in ("after", "before"):
                    member = members[-1 if side == "after" else 0]
                    if len({other.parent for other in members}) == 1 and (
                        member.kind != "import" or self.kind == "import" or not shared
                    ):
                        yield self._beside(member, side == "after", why)
                elif members and len(members) == 1 and members[0].body < members[0].end:
                    yield self._inside(members[0], side == "bottom", why)
                elif side == "after" and "import" in words.lower() + " import" * ("导入" in words):
                    yield self._top(), 0, f"after the imports, {why}"
                elif (
                    side in ("top", "bottom")
                    and not members
                    and (self.block or not self.floor or self.kind not in DEFINITIONS)
                ):
                    slots = self._slots()
                    if slots and side == "top":
                        yield (
                            max(slots[0], self._top()) if not self.block else slots[0],
                            self.indent,
                            f"at the top, {why}",
                        )
                    elif slots:
                        yield slots[-1], self.indent, f"at the end, {why}"
                elif side in ("after", "before") and (at := self._quoted_line(words)) is not None:
                    yield (
                        outline.statement_end(at) if side == "after" else outline.lead(at),
                        outline.indents[at],
                        f"{side} line {outline.rows[at] + 1}, {why}",
                    )

    def _headed(self, words: str) -> list[Member]:
        """The one section of the hunk's level whose heading has most of these words."""
        sections = (
            [m for m in self.outline.source.structure.walk() if self._is_of_level(m)] if self.kind == "section" else []
        )
        said = self.outline.shape_of.plain(words).words
        shared = [len(said & self.outline.shape_of.plain(section.name).words) for section in sections]
        return (
            [sections[shared.index(max(shared))]] if shared and shared.count(max(shared)) == 1 and max(shared) else []
        )

    def _quoted_line(self, words: str) -> int | None:
        quoted = words.split("`")[1:2]
        found = [at for at in self.room[:-1] if quoted[0] in self.outline.keys[at]] if quoted and quoted[0] else []
        return found[0] if len(found) == 1 else None

    def _top(self) -> int:
        """The first position below the file's imports, or below its title."""
        outline = self.outline
        members = outline.source.structure.root.children
        if outline.language.prose:
            titled = len(members) == 1 and members[0].children and not self.hunk.lines[0].key.startswith("# ")
            sections = members[0].children if titled else members
            return outline.span(sections[0]).start if sections and self.kind == "section" else 0
        imports = self.scene.imports.leading
        return outline.span(imports[-1]).stop if imports else outline.span(members[0]).start if members else 0

    def _imports(self) -> Iterator[Place]:
        hunk, imports = self.hunk, self.scene.imports
        first = self.headers[0] if self.headers else hunk.lines[0]
        new = imports.read([line.key for line in first.extent or [first] if line.shape.job != "comment"], first.member)
        if self.kind != "import" or not new:
            return
        olds = [member for member in imports.leading if self._is_near(member)] or imports.leading
        if not olds:
            yield self._top(), 0, "at the top, where imports stand"
        elif "import" in hunk.before.text.lower() and "import" not in hunk.after.text.lower():
            yield self._beside(olds[-1], True, "the last import")
        else:
            yield self._beside(*imports.neighbour(new, olds), "among the imports")

    def _is_near(self, member: Member) -> bool:
        span = self.outline.span(member)
        return span.stop >= self.room.start and span.start < self.room.stop

    def _sibling(self, at: int) -> Member | None:
        """The member around a line that the hunk could stand beside."""
        members = self.outline.members_at(at)
        if self.outline.language.prose:
            return next((member for member in members if self._is_of_level(member)), None)
        return next((member for member in members if self._indent_of(member) == self.indent), None)

    def _is_of_level(self, section: Member) -> bool:
        """Whether an old section has a heading of the same level as the hunk's."""
        lines, old = (
            self.headers[0].extent if self.kind == "section" else (),
            self.outline.source.lines[section.head : section.body],
        )
        if lines and lines[0].key[0] == "#":
            return old[0].partition(" ")[0] == lines[0].key.partition(" ")[0]
        return len(lines) > 1 and old[-1][:3] == next((line.key[:3] for line in lines[1:3] if line.shape.bare), None)

    def _tied(self) -> Iterator[Place]:
        """With no marker between them, the hunk stands beside the member that the snippet shows next to it."""
        why = "as the snippet shows it"
        above = (
            self._sibling(self.above.end - 1)
            if self.above and self.touches[0] and self.hunk.before.kind == "skip"
            else None
        )
        below = (
            self._sibling(self.below.start)
            if self.below and self.touches[1] and self.hunk.after.kind == "skip"
            else None
        )
        if (
            self.above
            and self.above.why
            and self.touches[0]
            and self.hunk.before.kind == "skip"
            and self.above.lines[0].shape.job != "import"
        ):
            yield self.above.start, self.indent, self.above.why
        alike = self.kind in DEFINITIONS
        if (
            above
            and above.kind != "import"
            and (not below or (above.kind in DEFINITIONS) == alike or (below.kind in DEFINITIONS) != alike)
        ):
            yield self._beside(above, True, why)
        if below and (self.kind in DEFINITIONS or below.kind not in DEFINITIONS or not self.above):
            yield self._beside(below, False, why)
        if (
            self.above
            and self.touches[0]
            and self.hunk.before.kind == "skip"
            and not self.block
            and self.kind not in DEFINITIONS
            and self.kind
        ):
            yield self._top(), self.indent, "after the imports"

    def _between_names(self) -> Iterator[Place]:
        """A marker that names members stands for them, so the hunk goes next to those."""
        for gap, after in ((self.hunk.before, True), (self.hunk.after, False)):
            if named := self._named_by(gap):
                yield self._beside(named[-1 if after else 0], after, "which the marker names")

    def _named_by(self, gap: Gap) -> list[Member]:
        outline = self.outline
        found = (
            [member for members in members_named(gap.text, outline) for member in members]
            if gap.kind == "marker"
            else []
        )
        found = [
            m
            for m in found
            if self._indent_of(m) == self.indent
            and outline.span(m).start in self.room
            and outline.span(m).stop in self.room
        ]
        return sorted(found, key=lambda member: member.head)

    def _slots(self) -> list[int]:
        """The positions in the room at which whole statements of this indentation can stand."""
        outline, lines = self.outline, self.hunk.lines
        offset = self.indent - self.floor
        found = []
        for at in self.room:
            if outline.indents[at] > self.indent or (
                at and outline.indents[at - 1] < self.indent and not outline.shape(at - 1).opens
            ):
                continue
            if outline.indents[at] == self.indent and (outline.shape(at).closes or outline.keys[at : at + 1] == ["{"]):
                continue
            if (
                at
                and outline.shape(at - 1).job in ("comment", "attribute")
                and not outline.blanks_before(at)
                and outline.indents[at] == self.indent
            ):
                continue
            above = outline.shape(at - 1), outline.indents[at - 1] if at else 0
            if not seam(*above, lines[0].shape, lines[0].indent + offset, outline) and not seam(
                lines[-1].shape, lines[-1].indent + offset, outline.shape(at), outline.indents[at], outline
            ):
                found.append(at)
        return found

    def _pinned(self) -> Iterator[Place]:
        """A marker on one side only puts the hunk at the other end of the room."""
        hunk, slots = self.hunk, self._slots()
        if len(slots) == 1 and (self.block or (self.above and self.below)):
            yield slots[0], self.indent, "the one place that the markers leave"
        ends = (hunk.after.kind != "marker" and not self.below) or (
            self.block is not None
            and (hunk.after.kind != "marker" or hunk.after.indent < self.floor)
            and hunk.before.kind == "marker"
        )
        field = self.kind == "variable" and self.block and hunk.after.kind == "edge"
        if (
            slots
            and hunk.before.kind == "marker"
            and ends
            and not field
            and (self.block or (self.kind and not self.floor))
        ):
            parent = self._parent() if self.kind in DEFINITIONS and self.block and not self.below else None
            why = "since no marker follows it"
            yield (
                self._inside(parent, True, why)
                if parent and parent.kind != "file"
                else (slots[-1], self.indent, f"at the end, {why}")
            )
        if (
            slots
            and hunk.before.kind == "edge"
            and hunk.after.kind == "marker"
            and not self.floor
            and hunk.lines[0].shape.job == "comment"
            and not self.kind
        ):
            yield 0, 0, "at the top, since no marker precedes it"

    def _conventional(self) -> Iterator[Place]:
        outline, why = self.outline, "where the file keeps its like"
        first = self.hunk.lines[0]
        if self.kind == "item" and first.key.startswith("[[") and first.known:
            yield self._beside(outline.members_at(outline.places[first.key][-1])[-1], True, why)
        if (
            not self.kind
            or not self._belongs()
            or (self.kind in ("section", "rule", "item", "element") and not self.block and not self.above)
        ):
            return
        if self.kind == "variable" and self.indent and not self.block:
            return
        parent = self._parent()
        if parent and parent.kind in ("function", "call") and self.kind not in DEFINITIONS:
            return
        siblings = [m for m in parent.children if outline.span(m).stop in self.room] if parent else []
        likes = [member for member in siblings if member.kind == self.kind]
        if parent and self.kind in DEFINITIONS:
            user = self._sibling(self.below.start) if self.below and self.touches[1] else None
            above = self._sibling(self.above.end - 1) if self.above and self.touches[0] else None
            if above and above.kind in DEFINITIONS:
                yield self._beside(above, True, "the last one that the snippet shows")
            if user and user.kind in DEFINITIONS:
                yield self._beside(user, False, "the next one that the snippet shows")
            likes = likes or [member for member in siblings if member.kind in DEFINITIONS]
        if likes and (self.kind in DEFINITIONS or self.block or self.kind == "variable"):
            first_code = next((m.head for m in siblings if m.kind in DEFINITIONS), outline.rows[-1] + 1)
            early = [
                member for member in likes if member.head < first_code and self.kind == "variable" and not self.block
            ]
            if early or self.kind != "variable" or self.block:
                yield self._beside((early or likes)[-1], True, why)
        if parent and parent.kind != "file" and (self.block or self.kind in DEFINITIONS):
            yield self._inside(parent, self.kind != "variable" or not siblings, why)
        if parent and self.kind == "variable" and not self.floor and self._top() in self.room:
            yield self._top(), 0, "after the imports"

    def _parent(self) -> Member | None:
        """The member that the hunk goes into."""
        outline = self.outline
        root = outline.source.structure.root
        if self.block:
            holders = outline.members_at(self.block.start - 1)
            return next(
                (m for m in reversed(holders) if m.head <= outline.rows[self.block.start - 1] < m.body),
                None if holders else root,
            )
        method = any("(self" in line.key or "this." in line.key for line in self.hunk.lines) and self.kind == "function"
        if not self.indent and not method:
            return root
        types = [
            member
            for member in root.children
            if member.kind == "type"
            and outline.span(member).stop >= self.room.start
            and outline.span(member).start < self.room.stop
        ]
        while (
            len(types) == 1
            and (inner := [m for m in types[0].children if m.kind == "type"])
            and len(inner) == len(types[0].children)
        ):
            types = inner
        named = [member for member in types if any(told.mentions(member) for told in self.scene.said_of(self.hunk))]
        near = [
            member
            for member in types
            for stop in (self.above, self.below)
            if stop and stop.start in outline.span(member)
        ]
        types = [member for member in types if any(child.kind == "function" for child in member.children)]
        chosen = next((list(dict.fromkeys(found)) for found in (named, near, types) if len(set(found)) == 1), None)
        return chosen[0] if chosen else root if not self.indent else None

    def _belongs(self) -> bool:
        """Whether anything ties the hunk to this file. A definition for another one would otherwise be appended."""
        if self.others or any(told.says("add") for told in self.scene.said_of(self.hunk)):
            return True
        names = {name for line in self.hunk.lines if line.shape.job != "comment" for name in names_of(line.key)}
        return sum(name in self.outline.uses for name in names) >= 0.4 * len(names) and not any(
            line.member and line.member.kind in DEFINITIONS and not line.whole for line in self.scene.lines
        )
