"""Lines of a hunk that belong elsewhere in the file than their neighbours in the snippet.

A snippet may show `import os`, and right below it a function from the end of the file. Placed as one hunk, the import
would land above that function.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fapply.merge.lazy.anchors import Anchor
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.moves import is_unchanged
from fapply.merge.lazy.outline import DEFINITIONS, is_label
from fapply.merge.lazy.scene import Scene
from fapply.merge.lazy.told import short_name
from fapply.text.structure import Member

#: How many lines one import is taken to have at most.
_LONGEST_IMPORT = 40
#: An anchored import within this many lines above a new one is its context.
_IMPORT_CONTEXT = 3


class Strays:
    def __init__(self, hunk: Hunk, anchors: Sequence[Anchor], scene: Scene) -> None:
        self.hunk, self.lines, self.anchors, self.outline = hunk, hunk.lines, anchors, scene.outline
        self.scene = scene
        self.anchored = {hunk.lines[anchor.index] for anchor in anchors}

    def cuts(self, whole_file: bool) -> Iterator[int]:
        """The indexes of the lines before which the hunk parts. A hunk that is the `whole_file` has no stray member."""
        if self.anchors:
            yield from self._at_end_of_parent()
            yield from self._below_lone_header()
            yield from self._below_path()
        for index in range(1, len(self.lines)):
            if self._is_too_deep(index) or self._is_new_below_import(index) or self._is_code_below_import(index):
                yield index
        if not whole_file:
            yield from self._around_members()
            yield from self._around_placed()

    def _around_placed(self) -> Iterator[int]:
        """The bounds of each new member that the words put beside one that the edit does not show, or last."""
        if self.hunk.lazy:
            return
        for header in filter(self._has_told_place, dict.fromkeys(line.fresh for line in self.lines if line.fresh)):
            own = [index for index, line in enumerate(self.lines) if line.fresh is header]
            yield from (own[0], own[-1] + 1)
        headers = {line.fresh for line in self.lines if line.fresh and not line.fresh.parent}
        new = {header for header in headers if header.member and header.member.kind in DEFINITIONS}
        if len(new) == 1 and self.anchors and self._is_told_elsewhere():
            own = [index for index, line in enumerate(self.lines) if line.fresh in new]
            yield from (own[0], own[-1] + 1)

    def _has_told_place(self, header: Line) -> bool:
        name = short_name(header.member.name) if header.member and header.member.kind != "import" else ""
        if not name or (header.parent and not (header.parent.member and header.parent.member.kind == "type")):
            return False
        places = (place for said in self.scene.said_of(self.hunk) for place in said.places(self.outline, name))
        for side, members, _ in places:
            beside_unshown = len(members) == 1 and side in ("after", "before") and self._is_unshown(members[0])
            last_in_type = not members and side == "bottom" and header.parent
            if beside_unshown or last_in_type:
                return True
        return False

    def _is_told_elsewhere(self) -> bool:
        """Whether the words give one definition as the place, and the edit shows nothing of it."""
        places = (place for said in self.scene.said_of(self.hunk) for place in said.places(self.outline))
        landmarks = [members[0] for side, members, _ in places if side in ("after", "before") and len(members) == 1]
        return len(landmarks) == 1 and landmarks[0].kind in DEFINITIONS and self._is_unshown(landmarks[0])

    def _is_unshown(self, member: Member) -> bool:
        span = self.outline.span(member)
        return member not in self.scene.shown and not any(anchor.at in span for anchor in self.anchors)

    def _at_end_of_parent(self) -> Iterator[int]:
        """Where new lines under a header shown earlier end, if the first anchor is not next to that member."""
        outline, first, parent = self.outline, self.anchors[0], self.lines[0].parent
        if not parent or len(parent.namesakes) != 1 or self.hunk.before.indent <= parent.indent:
            return

        def is_outside(line: Line) -> bool:
            return line.indent <= parent.indent and not line.shape.closes and not (line.parent and is_label(line.key))

        is_apart = outline.position(parent.namesakes[0].end) != outline.lead(first.at)
        if is_apart and is_outside(self.lines[first.index]) and not is_outside(self.lines[0]):
            yield next(index for index, line in enumerate(self.lines) if is_outside(line))

    def _below_lone_header(self) -> Iterator[int]:
        """Under nothing but its parent's header, a new member goes where the parent keeps its like."""
        index = self.anchors[-1].index
        header, below = self.lines[index], self.lines[index + 1 :]
        if self.hunk.lazy or not below or not header.member or header.member.kind not in ("type", "key"):
            return
        all_new = below[0].indent > header.indent and all(line.fresh for line in below)
        if all_new and header.namesakes and header.namesakes[0].children:
            yield index + 1

    def _below_path(self) -> Iterator[int]:
        """A header that starts the hunk, and holds its first anchor further down in the file, only leads there."""
        first, header = self.anchors[0], self.lines[0]
        if first.index == 1 and self.lines[1].parent is header and header.known and header.namesakes:
            parent = self.outline.parent(first.at)
            if 0 <= parent < first.at - 1 and self.outline.keys[parent] == header.key and self.outline.language.data:
                yield 1

    def _is_too_deep(self, index: int) -> bool:
        """Whether a line of data cannot stand below the one above it, so that something between them is left out."""
        above, line = self.lines[index - 1], self.lines[index]
        deeper = line.indent > above.indent + 1 and not above.shape.opens
        return bool(self.outline.language.data and line.blanks and deeper)

    def _is_new_below_import(self, index: int) -> bool:
        """An import tells nothing of the place of a new definition, nor of any new member if nothing anchors."""
        above, line = self.lines[index - 1], self.lines[index]
        new = line.fresh.member if line.fresh and line.fresh is not above.fresh else None
        defines = new and new.kind in DEFINITIONS and not line.key.startswith(("mod ", "pub mod "))
        if not new or self.hunk.lazy or line.indent or (self.anchors and not defines):
            return False
        earlier = self.lines[max(0, index - _LONGEST_IMPORT) : index]
        return any(_heads_import(other) and above in other.extent[-1:] for other in earlier)

    def _is_code_below_import(self, index: int) -> bool:
        """Whether new statements follow the last anchor, which is an import, after a blank line."""
        above, line = self.lines[index - 1], self.lines[index]
        if self.hunk.lazy or above.shape.job != "import" or above not in self.anchored:
            return False
        statement = not line.member and line.shape.job not in ("import", "comment", "attribute")
        return self.anchors[-1].index < index and bool(line.blanks) and statement and not line.known

    def _around_members(self) -> Iterator[int]:
        """The bounds of members that are no part of the chain: new imports, and changed members in another order."""
        indexes = {line: index for index, line in enumerate(self.lines)}
        done = 0
        for index, line in enumerate(self.lines):
            member = line.member
            if index < done or not member or line in self.anchored or line.extent[-1] not in indexes:
                continue
            start, end = indexes.get(line.extent[0], index), indexes[line.extent[-1]] + 1
            if "import" in (member.kind, line.shape.job) and not line.indent and not line.namesakes:
                if self._stands_apart(start, end):
                    yield end
            elif self._has_own_place(line, member) and not self._is_held(index, member):
                yield from (at for at in (start, end) if member.kind != "import" or not self._parts_one_import(at))
                done = end

    def _stands_apart(self, start: int, end: int) -> bool:
        """Whether a new import has no context: none above it, and below it code that need not follow the imports."""
        outline, lines = self.outline, self.lines
        if end == len(lines) or not lines[end].blanks or lines[end].shape.job == "import" or _heads_import(lines[end]):
            return False
        above = lines[max(0, start - _IMPORT_CONTEXT) : start]
        if any(line.shape.job == "import" and line in self.anchored for line in above):
            return False
        lower = next((anchor for anchor in self.anchors if anchor.index >= end), None)
        if not lower or not self.hunk.lazy:
            return True
        if not outline.lead(lower.at):
            return False  # The code below it starts the file.
        return not any(member.kind == "import" for member in outline.members_at(outline.lead(lower.at) - 1))

    def _has_own_place(self, header: Line, member: Member) -> bool:
        """Whether the file has this member at an outer level, and none of its lines anchors here."""
        if header.fresh:
            return False
        if member.kind in DEFINITIONS:
            identified = (
                len(header.namesakes) == 1 if header.sheltered not in (None, header) else bool(header.namesakes)
            )
        else:
            placeable = member.kind == "import" or (member.kind in ("variable", "key") and not self.hunk.lazy)
            identified = placeable and not header.known and len(header.namesakes) == 1
        if not identified or any(line in self.anchored for line in header.extent if not line.shape.bare):
            return False
        if member.kind == "variable" and self._is_sibling_of_outer_anchor(header):
            return False
        parent = header.namesakes[0].parent
        return not parent or parent.kind in ("file", "type", "section") or self.outline.language.data

    def _is_sibling_of_outer_anchor(self, header: Line) -> bool:
        """Whether a member stands level with an anchored one, and so is not its namesake, which lies deeper."""
        indents = self.outline.indents
        depth = indents[self.outline.position(header.namesakes[0].head)]
        outer = (self.lines[anchor.index] for anchor in self.anchors if indents[anchor.at] < depth)
        return any(line.member and line.indent == header.indent for line in outer)

    def _is_held(self, index: int, member: Member) -> bool:
        """Whether a member that does not anchor still belongs where the hunk shows it."""
        header, anchors = self.lines[index], self.anchors
        old = header.namesakes[0]
        covered = bool(anchors) and anchors[0].at <= self.outline.position(old.head) < anchors[-1].at
        if member.kind != "import":
            mapping = header.parent if member.kind == "key" and header.parent in self.anchored else None
            return covered and (bool(mapping and mapping.whole) or is_unchanged(header, old, self.outline))
        below_context = self.hunk.lazy and bool(anchors) and anchors[0].index < index
        return covered or bool(header.indent) or below_context

    def _parts_one_import(self, index: int) -> bool:
        """Whether this is between two imports that replace the same old one."""
        if not 0 < index < len(self.lines):
            return False
        above, below = self.lines[index - 1], self.lines[index]
        share_old = bool(above.namesakes) and above.namesakes == below.namesakes
        return share_old and not self.anchored.issuperset((above, below))


def _heads_import(line: Line) -> bool:
    return line.member is not None and line.member.kind == "import"
