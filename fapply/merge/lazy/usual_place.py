"""Where the file keeps such members, for a hunk whose place neither anchors, words nor markers give.

A new method goes below the last method of its class, and a new constant below the last one above the first definition.
"""

from __future__ import annotations

import re

from fapply.merge.lazy.outline import DEFINITIONS
from fapply.merge.lazy.room import Place, Room
from fapply.merge.lazy.shapes import names_of
from fapply.merge.lazy.told import short_name, told
from fapply.text.structure import Member

#: A hunk is for this file if the file has this share of its names.
_FAMILIAR = 0.4

_AS_USUAL = "where the file keeps its like"
#: What marks a test, a hook or a declaration that belongs in a module of tests, a suite, a component or a service.
_NESTED = r"""^#\[(?:\w+::)?test\]|^(?:it|test)\(["'`]| = use[A-Z]\w*(?=[(<])|^(?:event|modifier|rpc) """


class UsualPlace:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.hunk, self.kind, self.scene, self.outline = room.hunk, room.kind, room.scene, room.outline

    def find(self) -> Place | None:
        """None, if the hunk may be for another file, or its place matters too much to be assumed."""
        if last := self._last_entry():
            return self.room.beside(last, True, _AS_USUAL)
        if not self.kind or self._needs_context() or not self._belongs():
            return None
        if nested := self._nested_likes():
            is_one_parent = len({self.outline.parent(self.outline.position(old.head)) for old in nested}) == 1
            return self.room.beside(nested[-1], True, _AS_USUAL) if is_one_parent else None
        if overload := self._last_overload():
            return self.room.beside(overload, True, _AS_USUAL)
        parent = self.room.parent()
        if not parent or (parent.kind in ("function", "call") and self.kind not in DEFINITIONS):
            return None
        return self._among_children(parent)

    def _nested_likes(self) -> list[Member]:
        """The tests or hooks like the new one, if it is shown at the margin and the file has none there."""
        outline, room = self.outline, self.room
        sign = re.search(_NESTED, self.hunk.lines[0].key) if self.hunk.is_alone and not room.floor else None
        places = [at for at, key in enumerate(outline.keys) if sign[0] in key] if sign else []
        innermost = (member for at in places for member in outline.members_at(at)[-1:])
        likes = [member for member in innermost if member.kind == self.kind]
        return likes if all(map(room.indent_of, likes)) else []

    def _last_overload(self) -> Member | None:
        new = self.room.headers[0].member if self.kind == "function" and self.hunk.is_alone else None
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
            return self.room.beside(likes[-1], True, _AS_USUAL)
        if parent.kind != "file" and (room.block or self.kind in DEFINITIONS):
            return self.room.inside(parent, self.kind != "variable" or not siblings, _AS_USUAL)
        if self.kind == "variable" and not room.floor and room.top() in room.positions:
            return Place(room.top(), 0, "after the imports")
        if self.kind in ("function", "type") and room.above and not room.below and siblings[-1:]:
            return self.room.beside(siblings[-1], True, "the last thing that the file defines")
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
            return self.room.beside(above, True, "the last one that the snippet shows")
        if below and below.kind in DEFINITIONS:
            return self.room.beside(below, False, "the next one that the snippet shows")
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
        if (
            self.hunk.is_alone
            and self.kind == "variable"
            and any(self.room.stops)
            and not told(self.hunk.snippet.prose).says("add")
        ):
            return self._is_used()  # Else the block may only show a use of the change.
        if any(self.room.stops) or any(said.says("add") for said in self.scene.said_of(self.hunk)):
            return True
        if any(line.member and line.member.kind in DEFINITIONS and not line.whole for line in self.scene.lines):
            return False
        names = {name for line in self.hunk.lines if line.shape.job != "comment" for name in names_of(line.key)}
        return sum(name in self.outline.uses for name in names) >= _FAMILIAR * len(names)
