"""The place of a hunk that has no anchor.

Three sources are asked in turn: the words (`told_place`), the snippet's markers and other hunks (this module), and the
file's conventions (`usual_place`).
"""

from __future__ import annotations

from fapply.merge.lazy import costs
from fapply.merge.lazy.edges import net_of
from fapply.merge.lazy.outline import DEFINITIONS
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.room import Place, Room
from fapply.merge.lazy.route import Router, Stops
from fapply.merge.lazy.told import is_plain, members_named
from fapply.merge.lazy.told_place import AS_TOLD, ToldPlace
from fapply.text.structure import Member


class Loose:
    def __init__(self, number: int, stops: Stops, router: Router) -> None:
        self.room = room = Room(number, stops, router)
        self.hunk, self.kind, self.scene, self.outline = room.hunk, room.kind, room.scene, room.outline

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
        told_place = ToldPlace(room)
        if old := told_place.replaced():
            return [self._in_place_of(old)]
        shown = (self._imports, self._tied, self._between_names, self._below_elided, self._pinned, self._between_words)
        for source in (told_place.find, *shown, self._usual):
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
        why = f"in place of `{old.name}`, {AS_TOLD}"
        return Reading(self.hunk, self.hunk.lines, span.start, span.stop, offset, 0.0, why=why)

    def _usual(self) -> Place | None:
        from fapply.merge.lazy.usual_place import UsualPlace

        return UsualPlace(self.room).find()

    # Hunks that go on with a block.

    def _after_wrapped(self, opener: Reading) -> Place:
        indents, positions = self.outline.indents, self.room.positions
        end = next((at for at in positions if indents[at] < indents[opener.end]), positions[-1])
        return Place(end, self.room.indent, "at the end of the lines that it wraps")

    def _after_branches(self) -> list[Place]:
        outline, indent = self.outline, self.room.indent
        heads = [at for at in self.room.positions[:-1] if outline.indents[at] == indent and outline.shape(at).opens]
        return [Place(outline.block_end(at), indent, "after the last branch") for at in heads]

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
            return self.room.beside(olds[-1], True, "the last import")
        return self.room.beside(*imports.neighbour(new, olds), "among the imports")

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
                return self.room.beside(above, True, why)
        if below and (defines or below.kind not in DEFINITIONS or not room.above):
            return self.room.beside(below, False, why)
        guards_imports = len(self.hunk.lines) > 1 and self.hunk.lines[1].shape.job == "import"
        if previous and (self.kind or guards_imports) and not defines and not room.block:
            return Place(room.top(), room.indent, "after the imports")
        return None

    def _between_names(self) -> Place | None:
        """A marker that names members stands for them, so the hunk goes next to those."""
        room = self.room
        if self.kind == "key" and room.block and self._comes_last():
            return None
        for gap, after in ((self.hunk.before, True), (self.hunk.after, False)):
            groups = members_named(gap.text, self.outline) if gap.kind == "marker" else []
            named = [m for members in groups for m in members if room.indent_of(m) == room.indent and room.holds(m)]
            if named:
                named.sort(key=lambda member: member.head)
                if not after:
                    named.insert(0, self._first_described(named[0], gap.text))
                if after and named[-1].kind == "import" and named[-1] in self.scene.imports.leading:
                    named = self.scene.imports.leading  # Code goes below all imports, whichever the marker names.
                return self.room.beside(named[-1 if after else 0], after, "which the marker names")
        return None

    def _first_described(self, named: Member, marker: str) -> Member:
        """The first of the siblings just above a named one that end in a word of the marker, as "managers" is."""
        words = {word.removesuffix("s") for word in self.outline.shape_of.plain(marker).words if not is_plain(word)}
        siblings = named.parent.children if named.parent else []
        for sibling in reversed([member for member in siblings if member.head < named.head]):
            if not self.room.holds(sibling) or not sibling.name.lower().endswith(tuple(words)):
                break
            named = sibling
        return named

    def _between_words(self) -> Place | None:
        """The one place with all that the upper marker speaks of above it, and all of the lower one's below."""
        room, outline, hunk = self.room, self.outline, self.hunk
        if not room.block or hunk.before.kind != "marker" or hunk.after.kind != "marker":
            return None
        above, below = (self._first_places(gap.text) for gap in (hunk.before, hunk.after))
        shared = above.keys() & below.keys()
        lowest = max((at for word, at in above.items() if word not in shared), default=outline.size)
        highest = min((at for word, at in below.items() if word not in shared), default=-1)
        slots = [at for at in room.slots if lowest < at <= highest]
        return Place(slots[0], room.indent, "between the lines that the markers describe") if len(slots) == 1 else None

    def _first_places(self, marker: str) -> dict[str, int]:
        """Where the room first has each word of a marker."""
        words = {word for word in self.outline.shape_of.plain(marker).words if len(word) > 1 and not is_plain(word)}
        return {word: at for at in reversed(self.room.positions[:-1]) for word in words & self.outline.shape(at).words}

    def _pinned(self) -> Place | None:
        """A marker on one side only puts the hunk at the other end of the room."""
        hunk, room = self.hunk, self.room
        if (room.block or (room.above and room.below)) and len(room.slots) == 1:
            return Place(room.slots[0], room.indent, "the one place that the markers leave")
        joins_array = hunk.lines[0].known and hunk.lines[0].key.startswith("[[")
        if self._comes_last() and room.slots and not joins_array:
            why = "since no marker follows it"
            parent = room.parent() if self.kind in DEFINITIONS and room.block and not room.below else None
            if parent and parent.kind != "file":
                return self.room.inside(parent, True, why)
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
        return self.room.beside(above, True, "as the snippet shows it") if above and room.touches(above) else None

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
