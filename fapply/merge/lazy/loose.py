"""The place of a hunk that has no anchor: where the words say, where the markers leave it, or beside its like."""

from __future__ import annotations

import re
from typing import NamedTuple

from fapply.merge.lazy import costs
from fapply.merge.lazy.edges import net_of
from fapply.merge.lazy.outline import DEFINITIONS
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.room import Room
from fapply.merge.lazy.route import Router, Stops
from fapply.merge.lazy.shapes import names_of
from fapply.merge.lazy.told import members_named, short_name, told
from fapply.text.structure import Member
from fapply.text.words import Meaning

#: A hunk is for this file if the file has this share of its names.
_FAMILIAR = 0.4

_AS_TOLD = "as the words say"
_AS_USUAL = "where the file keeps its like"


class Place(NamedTuple):
    """Where the new lines go, the indentation of their outermost ones, and why."""

    at: int
    indent: int
    why: str


class Loose:
    def __init__(self, number: int, stops: Stops, router: Router) -> None:
        self.room = room = Room(number, stops, router)
        self.hunk, self.kind, self.scene, self.outline = room.hunk, room.kind, room.scene, room.outline
        self.stops = stops
        #: The hunk is all of its snippet.
        self.alone = self.hunk.before.kind == "edge" == self.hunk.after.kind

    def readings(self) -> list[Reading]:
        """The best first. If it costs `costs.GUESS`, nothing really says where the hunk goes."""
        room, lines, first = self.room, self.hunk.lines, self.hunk.lines[0]
        if first.opener and room.above and room.above.shift > 0 and room.positions:
            return [self._reading(self._after_wrapped(room.above))]  # It closes a block around a marker.
        if all(line.shape.bare for line in lines):
            return []
        if first.shape.closes and first.shape.opens and self.outline.language.offside and room.block:
            return [self._reading(place) for place in self._after_branches()[-1:]]
        changes_member = any(line.namesakes for line in lines if line.indent == room.floor)
        if changes_member or first.shape.closes or net_of(lines):
            return []
        if old := self._replaced():
            return [self._in_place_of(old)]
        shown = (self._imports, self._tied, self._between_names, self._pinned, self._below_elided)
        for source in (self._told, *shown, self._conventional):
            if place := source():
                return [self._reading(place)]
        guesses = dict.fromkeys([*room.slots[-1:], *room.slots[:1]]) if self.kind else ()
        why = "one of the places where it could stand"
        return [self._reading(Place(at, room.indent, why), costs.GUESS) for at in guesses]

    def _reading(self, place: Place, cost: float = 0.0) -> Reading:
        offset = place.indent - self.room.floor
        return Reading(self.hunk, self.hunk.lines, place.at, place.at, offset, cost, why=place.why)

    def _in_place_of(self, old: Member) -> Reading:
        span, offset = self.outline.span(old), self.room.indent_of(old) - self.room.floor
        why = f"in place of `{old.name}`, {_AS_TOLD}"
        return Reading(self.hunk, self.hunk.lines, span.start, span.stop, offset, 0.0, why=why)

    def _beside(self, member: Member, after: bool, why: str) -> Place:
        span = self.outline.span(member)
        at, side = (span.stop, "after") if after else (span.start, "before")
        if after and member.kind == "variable" and self.outline.shape(at).job == "doc":
            at = self.outline.statement_end(at)  # In Python, a variable's docstring stands below it.
        return Place(at, self.room.indent_of(member), f"{side} `{member.name}`, {why}")

    def _inside(self, member: Member, at_end: bool, why: str) -> Place:
        """Below a docstring at the top, and at the end above a last `return`, or the rule that ends a section."""
        outline = self.outline
        if member.body < member.closer:
            indent = outline.indents[outline.position(member.body)]
        else:
            indent = self.room.indent_of(member) + outline.step
        at = outline.position(member.closer if at_end else member.body)
        if not at_end and outline.shape(at).job == "doc":
            at = outline.statement_end(at)
        if at_end and member.kind == "function" and outline.shape(at - 1).leaves and outline.indents[at - 1] == indent:
            at -= 1
        if at_end and member.kind == "section" and outline.keys[at - 1] == "---" and outline.blanks_before(at - 1):
            at -= 1
        return Place(at, indent, f"at the {'end' if at_end else 'top'} of `{member.name}`, {why}")

    # Hunks that go on with a block.

    def _after_wrapped(self, opener: Reading) -> Place:
        indents, positions = self.outline.indents, self.room.positions
        end = next((at for at in positions if indents[at] < indents[opener.end]), positions[-1])
        return Place(end, self.room.indent, "at the end of the lines that it wraps")

    def _after_branches(self) -> list[Place]:
        outline, indent = self.outline, self.room.indent
        heads = [at for at in self.room.positions[:-1] if outline.indents[at] == indent and outline.shape(at).opens]
        return [Place(outline.block_end(at), indent, "after the last branch") for at in heads]

    # What the words say.

    def _replaced(self) -> Member | None:
        """The one member that the block's own words say to replace, if the hunk is all of that block."""
        if self.kind == "import" and (old_import := self._replaced_import()):
            return old_import
        said = told(self.hunk.snippet.prose)
        said = said if said.text or len(self.scene.hunks) > 1 else told(self.scene.instruction)
        names_it = any(line.member and said.mentions(line.member) for line in self.room.headers)
        if not self.kind or not self.alone or (not names_it and (said.says("add") or self.kind not in DEFINITIONS)):
            return None
        named = [group for words in said.objects("replace") for group in members_named(words, self.outline, True)]
        if len(named) != 1 or len(named[0]) != 1:
            return None
        old = named[0][0]
        head = self.outline.position(old.head)
        free = old not in self.scene.shown and not any(head in stop.span for stop in self.stops if stop)
        is_alike = old.kind == self.kind or {old.kind, self.kind} <= set(DEFINITIONS)
        return old if is_alike and free and self.room.holds(old) else None

    def _replaced_import(self) -> Member | None:
        """The one import whose names the words say go, and that no hunk shows."""
        spoken = " ".join(self.scene.told.objects("replace", "remove"))
        olds = [old for old, read in self.scene.imports.olds.items() if read.is_named_in(spoken)]
        free = [old for old in olds if old not in self.scene.shown and self.room.holds(old)]
        return free[0] if len(olds) == len(free) == 1 else None

    def _told(self) -> Place | None:
        for said in self.scene.said_of(self.hunk):
            names = (short_name(line.member.name) for line in self.room.headers[:1] if line.member)
            own = [place for name in names if name for place in said.places(self.outline, name)]
            for side, named, words in [*own, *said.places(self.outline)]:
                members = self._landmarks(self._imports_named(words) or named or self._sections_named(side, words))
                if self.kind == "import" and not (members and members[0].is_import):
                    continue
                if place := self._told_by_members(side, members) if members else self._told_by_words(side, words):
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
        if self.kind in DEFINITIONS:
            others = [member for member in others if member.kind in DEFINITIONS] or others
        others = [member for member in others if self.room.indent_of(member) == self.room.indent] or others
        near = [member for member in others if self.room.touches(member)]
        return others if not near and self.hunk.before.kind == "skip" else near

    def _told_by_members(self, side: Meaning, members: list[Member]) -> Place | None:
        if side in ("top", "bottom"):
            one_body = len(members) == 1 and members[0].body < members[0].end
            return self._inside(members[0], side == "bottom", _AS_TOLD) if one_body else None
        member = members[-1 if side == "after" else 0]
        said_of_other_hunk = member.kind == "import" and self.kind != "import" and self._shares_snippet()
        if said_of_other_hunk or len({other.parent for other in members}) > 1:
            return None
        return self._beside(member, side == "after", _AS_TOLD)

    def _shares_snippet(self) -> bool:
        own = sum(hunk.snippet is self.hunk.snippet for hunk in self.scene.hunks)
        return own > 1 or bool(self.room.above or self.room.below)

    def _told_by_words(self, side: Meaning, words: str) -> Place | None:
        room = self.room
        if side == "after" and ("import" in words.lower() or "导入" in words):
            return Place(room.top(), 0, f"after the imports, {_AS_TOLD}")
        if side in ("after", "before"):
            return None if self.kind == "section" else self._beside_quoted(side, words)
        lacks_parent = self.kind in DEFINITIONS and room.floor and not room.block
        if lacks_parent or not room.slots:
            return None
        if side == "bottom":
            return Place(room.slots[-1], room.indent, f"at the end, {_AS_TOLD}")
        top = room.slots[0] if room.block else max(room.slots[0], room.top())
        return Place(top, room.indent, f"at the top, {_AS_TOLD}")

    def _beside_quoted(self, side: Meaning, words: str) -> Place | None:
        outline = self.outline
        quoted = "".join(words.split("`")[1:2])
        found = [at for at in self.room.positions[:-1] if quoted in outline.keys[at]] if quoted else []
        if len(found) != 1:
            return None
        line = found[0]
        at = outline.statement_end(line) if side == "after" else outline.lead(line)
        return Place(at, outline.indents[line], f"{side} line {outline.rows[line] + 1}, {_AS_TOLD}")

    # What the snippet shows.

    def _imports(self) -> Place | None:
        if self.kind != "import":
            return None
        hunk, imports = self.hunk, self.scene.imports
        first = (self.room.headers or hunk.lines)[0]
        new = imports.read([line.key for line in first.extent or [first] if line.shape.job != "comment"], first.member)
        if not new:
            return None
        olds = [member for member in imports.leading if self.room.touches(member)] or imports.leading
        if not olds:
            return Place(self.room.top(), 0, "at the top, where imports stand")
        if "import" in hunk.before.text.lower() and "import" not in hunk.after.text.lower():
            return self._beside(olds[-1], True, "the last import")
        return self._beside(*imports.neighbour(new, olds), "among the imports")

    def _tied(self) -> Place | None:
        """With no marker between them, the hunk stands beside the member that the snippet shows next to it."""
        room, why = self.room, "as the snippet shows it"
        previous = room.just_above if self.hunk.before.kind == "skip" else None
        if previous and previous.why and previous.lines[0].shape.job != "import":  # That one has no anchor either.
            return Place(previous.start, room.indent, previous.why)
        above = room.sibling_above() if previous else None
        below = room.sibling_below() if self.hunk.after.kind == "skip" else None
        defines = self.kind in DEFINITIONS
        if above and above.kind != "import":
            only_below_alike = below and (below.kind in DEFINITIONS) == defines != (above.kind in DEFINITIONS)
            if not only_below_alike:
                return self._beside(above, True, why)
        if below and (defines or below.kind not in DEFINITIONS or not room.above):
            return self._beside(below, False, why)
        guards_imports = len(self.hunk.lines) > 1 and self.hunk.lines[1].shape.job == "import"
        if previous and (self.kind or guards_imports) and not defines and not room.block:
            return Place(room.top(), room.indent, "after the imports")
        return None

    def _between_names(self) -> Place | None:
        """A marker that names members stands for them, so the hunk goes next to those."""
        room = self.room
        for gap, after in ((self.hunk.before, True), (self.hunk.after, False)):
            groups = members_named(gap.text, self.outline) if gap.kind == "marker" else []
            named = [m for members in groups for m in members if room.indent_of(m) == room.indent and room.holds(m)]
            if named:
                named.sort(key=lambda member: member.head)
                if after and named[-1].kind == "import" and named[-1] in self.scene.imports.leading:
                    named = self.scene.imports.leading  # Code goes below all imports, whichever the marker names.
                return self._beside(named[-1 if after else 0], after, "which the marker names")
        return None

    def _pinned(self) -> Place | None:
        """A marker on one side only puts the hunk at the other end of the room."""
        hunk, room = self.hunk, self.room
        if (room.block or (room.above and room.below)) and len(room.slots) == 1:
            return Place(room.slots[0], room.indent, "the one place that the markers leave")
        if self._comes_last() and room.slots:
            why = "since no marker follows it"
            parent = room.parent() if self.kind in DEFINITIONS and room.block and not room.below else None
            if parent and parent.kind != "file":
                return self._inside(parent, True, why)
            return Place(room.slots[-1], room.indent, f"at the end, {why}")
        comes_first = hunk.before.kind == "edge" and hunk.after.kind == "marker"
        outer_comment = hunk.lines[0].shape.job == "comment" and not self.kind and not room.floor
        if comes_first and outer_comment and room.slots:
            return Place(0, 0, "at the top, since no marker precedes it")
        return None

    def _below_elided(self) -> Place | None:
        """A marker that is indented under a sibling stands for the rest of that one, and for nothing beyond it."""
        room, marker = self.room, self.hunk.before
        above = room.sibling_above() if self.kind and marker.kind == "marker" and marker.indent > room.floor else None
        return self._beside(above, True, "as the snippet shows it") if above and room.touches(above) else None

    def _comes_last(self) -> bool:
        """Whether a marker precedes the hunk, and none follows it in its block or file."""
        room, after = self.room, self.hunk.after
        field = self.kind == "variable" and room.block and after.kind == "edge"  # It goes with the other fields.
        has_level = room.block or (self.kind and not room.floor)
        if self.hunk.before.kind != "marker" or field or not has_level:
            return False
        if room.block is None:
            return after.kind != "marker" and not room.below
        return after.kind != "marker" or after.indent < room.floor

    # Where the file keeps such members.

    def _conventional(self) -> Place | None:
        if last := self._last_entry():
            return self._beside(last, True, _AS_USUAL)
        if not self.kind or self._needs_context() or not self._belongs():
            return None
        if overload := self._last_overload():
            return self._beside(overload, True, _AS_USUAL)
        parent = self.room.parent()
        if not parent or (parent.kind in ("function", "call") and self.kind not in DEFINITIONS):
            return None
        return self._among_children(parent)

    def _last_overload(self) -> Member | None:
        new = self.room.headers[0].member if self.kind == "function" and self.alone else None
        olds = [old for old in self.outline.source.structure.named(new.name) if old.kind == new.kind] if new else []
        return olds[-1] if len({old.parent for old in olds}) == 1 else None

    def _needs_context(self) -> bool:
        """Whether the place of such a member matters too much to be taken from convention."""
        hunk, room, kind = self.hunk, self.room, self.kind
        if kind == "variable":
            return bool(room.indent) and not room.block  # It may be a local one.
        if room.above:
            return False
        may_replace = kind in ("rule", "section") and self.scene.told.says("rename", "replace", "remove")
        comes_first = kind == "section" and hunk.before.kind == "edge" and hunk.after.kind == "marker"
        is_release = kind == "section" and bool(re.search(r"\d\.\d", hunk.lines[0].key))  # Changelogs grow at the top.
        return may_replace or comes_first or (not room.block and (kind in ("item", "element") or is_release))

    def _among_children(self, parent: Member) -> Place | None:
        outline, room = self.outline, self.room
        siblings = [member for member in parent.children if outline.span(member).stop in room.positions]
        level = min(map(room.indent_of, siblings), default=0)
        siblings = [member for member in siblings if room.indent_of(member) == level]  # Not those in a branch.
        if self.kind in DEFINITIONS and (place := self._beside_shown()):
            return place
        if likes := self._likes(siblings):
            return self._beside(likes[-1], True, _AS_USUAL)
        if parent.kind != "file" and (room.block or self.kind in DEFINITIONS):
            return self._inside(parent, self.kind != "variable" or not siblings, _AS_USUAL)
        if self.kind == "variable" and not room.floor and room.top() in room.positions:
            return Place(room.top(), 0, "after the imports")
        if self.kind in ("function", "type") and room.above and not room.below and siblings[-1:]:
            return self._beside(siblings[-1], True, "the last thing that the file defines")
        return None

    def _last_entry(self) -> Member | None:
        """The last entry of the array or mapping to which the hunk adds one."""
        outline, room, first = self.outline, self.room, self.hunk.lines[0]
        if self.kind == "item" and first.key.startswith("[[") and first.known:  # One more table of a TOML array.
            return outline.members_at(outline.places[first.key][-1])[-1]
        if self.kind == "key" and outline.language.data and room.floor and not room.block:
            mapping = self._mapping_of_peers()
            return mapping.children[-1] if mapping else None
        return None

    def _mapping_of_peers(self) -> Member | None:
        """The one mapping with an entry at the hunk's depth that has most of the new entry's keys."""
        room, new = self.room, self.room.headers[0].member
        own = {child.name for child in new.children} if new else set()
        level = (member for member in self.outline.source.structure.walk() if room.indent_of(member) == room.floor)
        parents = {m.parent for m in level if 2 * len(own & {child.name for child in m.children}) > len(own)}
        return parents.pop() if len(parents) == 1 else None

    def _beside_shown(self) -> Place | None:
        above, below = self.room.sibling_above(), self.room.sibling_below()
        if above and above.kind in DEFINITIONS:
            return self._beside(above, True, "the last one that the snippet shows")
        if below and below.kind in DEFINITIONS:
            return self._beside(below, False, "the next one that the snippet shows")
        return None

    def _likes(self, siblings: list[Member]) -> list[Member]:
        """The members that the new one follows. For a variable of the file, those above the first definition."""
        likes = [member for member in siblings if member.kind == self.kind]
        definitions = [member for member in siblings if member.kind in DEFINITIONS]
        if self.kind in DEFINITIONS:
            return likes or definitions
        if self.room.block:
            return likes
        if self.kind == "variable":
            return [member for member in likes if not definitions or member.head < definitions[0].head]
        return []

    def _is_used(self) -> bool:
        """Whether another block of the edit names what the hunk defines."""
        own = {short_name(line.member.name) for line in self.room.headers if line.member}
        return any(
            own.intersection(self.scene.names.used(line.key))
            for line in self.scene.lines
            if line not in self.hunk.lines and not line.known
        )

    def _belongs(self) -> bool:
        """Whether anything ties the hunk to this file. A definition for another one would otherwise be appended."""
        if self.alone and self.kind == "variable" and any(self.stops) and not told(self.hunk.snippet.prose).says("add"):
            return self._is_used()  # Else the block may only show a use of the change.
        if any(self.stops) or any(said.says("add") for said in self.scene.said_of(self.hunk)):
            return True
        if any(line.member and line.member.kind in DEFINITIONS and not line.whole for line in self.scene.lines):
            return False
        names = {name for line in self.hunk.lines if line.shape.job != "comment" for name in names_of(line.key)}
        return sum(name in self.outline.uses for name in names) >= _FAMILIAR * len(names)
