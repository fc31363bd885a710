"""Where the words put a hunk that has no anchor: "add this after `parse`", "replace `load` with this"."""

from __future__ import annotations

from fapply.merge.lazy.described import described
from fapply.merge.lazy.outline import DEFINITIONS
from fapply.merge.lazy.phrases import line_numbers
from fapply.merge.lazy.room import Place, Room
from fapply.merge.lazy.told import members_named, short_name, told
from fapply.text.structure import Member
from fapply.text.words import Meaning

AS_TOLD = "as the words say"


class ToldPlace:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.hunk, self.kind, self.scene, self.outline = room.hunk, room.kind, room.scene, room.outline

    def replaced(self) -> Member | None:
        """The one member that the block's own words say to replace, if the hunk is all of that block."""
        if self.kind == "import" and (old_import := self._replaced_import()):
            return old_import
        said = told(self.hunk.snippet.prose)
        said = said if said.text or len(self.scene.hunks) > 1 else told(self.scene.instruction)
        names_it = any(line.member and said.mentions(line.member) for line in self.room.headers)
        if (
            not self.kind
            or not self.hunk.is_alone
            or (not names_it and (said.says("add") or self.kind not in DEFINITIONS))
        ):
            return None
        named = [group for words in said.objects("replace") for group in members_named(words, self.outline, True)]
        if len(named) != 1 or len(named[0]) != 1:
            return None
        old = named[0][0]
        head = self.outline.position(old.head)
        free = old not in self.scene.shown and not any(head in stop.span for stop in self.room.stops if stop)
        is_alike = old.kind == self.kind or {old.kind, self.kind} <= set(DEFINITIONS)
        return old if is_alike and free and self.room.holds(old) else None

    def _replaced_import(self) -> Member | None:
        """The one import whose names the words say go, and that no hunk shows."""
        spoken = " ".join(self.scene.told.objects("replace", "remove"))
        olds = [old for old, read in self.scene.imports.olds.items() if read.is_named_in(spoken)]
        free = [old for old in olds if old not in self.scene.shown and self.room.holds(old)]
        return free[0] if len(olds) == len(free) == 1 else None

    def find(self) -> Place | None:
        """The first place that the words give and the file has. One that follows the hunk's own name comes first."""
        for said in self.scene.said_of(self.hunk):
            names = (short_name(line.member.name) for line in self.room.headers[:1] if line.member)
            own = [place for name in names if name for place in said.places(self.outline, name)]
            for side, named, words in [*own, *said.places(self.outline)]:
                members = self._landmarks(self._imports_named(words) or named or self._sections_named(side, words))
                if self.kind == "import" and not (members and members[0].is_import):
                    continue
                if place := self._by_members(side, members) if members else self._by_words(side, words):
                    return place
        return None

    def _imports_named(self, words: str) -> list[Member]:
        olds = self.scene.imports.olds.items() if self.kind == "import" else ()
        return [old for old, read in olds if read.is_named_in(words)]

    def _sections_named(self, side: Meaning, words: str) -> list[Member]:
        """The one section whose heading has most of these words: a sibling to stand beside, or another to stand in."""
        if self.kind != "section":
            return []
        plain = self.outline.shape_of.plain
        is_beside = side in ("after", "before")
        sections = (old for old in self.outline.source.structure.walk() if self.room.is_of_level(old) == is_beside)
        shared = {section: len(plain(words).words & plain(section.name).words) for section in sections}
        most = max(shared.values(), default=0)
        best = [section for section, count in shared.items() if count == most]
        return best if most and len(best) == 1 else []

    def _landmarks(self, named: list[Member]) -> list[Member]:
        """The named members that can tell the place: those in the room, but not the one that the hunk moves."""
        headers = self.room.headers
        own = {short_name(line.member.name) for line in headers if line.member}
        others = [member for member in named if short_name(member.name) not in own or headers[0].moves is not member]
        if self.kind != "key" and not self.outline.language.data:
            others = [member for member in others if member.kind != "key"]  # Only keys stand beside a key.
        if self.kind in DEFINITIONS:
            others = [member for member in others if member.kind in DEFINITIONS] or others
        others = [member for member in others if self.room.indent_of(member) == self.room.indent] or others
        near = [member for member in others if self.room.touches(member)]
        return others if not near and self.hunk.before.kind == "skip" else near

    def _by_members(self, side: Meaning, members: list[Member]) -> Place | None:
        if side in ("top", "bottom"):
            block, span = self.room.block, self.outline.span(members[0])
            if block and self.kind == "item" and block.start - 1 in span[1:]:  # The snippet shows the list within it.
                return self._by_words(side, "")
            one_body = len(members) == 1 and members[0].body < members[0].end
            return self.room.inside(members[0], side == "bottom", AS_TOLD) if one_body else None
        member = members[-1 if side == "after" else 0]
        said_of_other_hunk = member.kind == "import" and self.kind != "import" and self._shares_snippet()
        if said_of_other_hunk or len({other.parent for other in members}) > 1:
            return None
        return self.room.beside(member, side == "after", AS_TOLD)

    def _shares_snippet(self) -> bool:
        own = sum(hunk.snippet is self.hunk.snippet for hunk in self.scene.hunks)
        return own > 1 or bool(self.room.above or self.room.below)

    def _by_words(self, side: Meaning, words: str) -> Place | None:
        room = self.room
        if side == "after" and ("import" in words.lower() or "导入" in words):
            return Place(room.top(), 0, f"after the imports, {AS_TOLD}")
        if side in ("after", "before"):
            if self.kind == "section":
                return None
            return self._beside_quoted(side, words) or self._beside_described(side, words)
        if element := room.element():
            return room.inside(element, side == "bottom", AS_TOLD)
        lacks_parent = self.kind in DEFINITIONS and room.floor and not room.block
        if lacks_parent or not room.slots:
            return None
        if side == "bottom":
            is_open = not room.indent and not room.block and not self.outline.shape(room.positions[-1] - 1).closes
            return Place(room.positions[-1] if is_open else room.slots[-1], room.indent, f"at the end, {AS_TOLD}")
        top = room.slots[0] if room.block else max(room.slots[0], room.top())
        return Place(top, room.indent, f"at the top, {AS_TOLD}")

    def _beside_quoted(self, side: Meaning, words: str) -> Place | None:
        outline = self.outline
        quoted = "".join(words.split("`")[1:2])
        found = [at for at in self.room.positions[:-1] if quoted in outline.keys[at]] if quoted else []
        if len(found) != 1:
            return None
        line = found[0]
        at = outline.statement_end(line) if side == "after" else outline.lead(line)
        return Place(at, outline.indents[line], f"{side} line {outline.rows[line] + 1}, {AS_TOLD}")

    def _beside_described(self, side: Meaning, words: str) -> Place | None:
        outline = self.outline
        span = described(words, self.hunk, outline)
        if not span or span.start not in self.room.positions:
            return None
        at = span.stop if side == "after" else outline.lead(span.start)
        return Place(at, outline.indents[span.start], f"{side} {line_numbers(span, outline)}, {AS_TOLD}")
