"""Old lines that a hunk passes over with no marker: do they stay, or does leaving them out remove them?

A snippet that repeats the unchanged lines on both sides of a gap shows a removal. One that shows only what changes
passes over the rest. Where lines stay, the hunk is cut in two there, and each part is placed by itself.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from fapply.merge.lazy.anchors import Anchor, Chain, leaves_block
from fapply.merge.lazy.hunks import Gap, Hunk, Line
from fapply.merge.lazy.moves import is_unchanged, mark_copies
from fapply.merge.lazy.outline import DEFINITIONS, holds_definitions
from fapply.merge.lazy.scene import Scene
from fapply.merge.lazy.shapes import names_of
from fapply.merge.lazy.told import short_name
from fapply.text.markers import may_be_marker
from fapply.text.structure import Member
from fapply.text.words import says


def split(hunk: Hunk, scene: Scene, depth: int = 0) -> list[Hunk]:
    """The hunk, in parts that each stand for one run of the file's lines."""
    if not hunk.lines:
        return [hunk]
    if len(hunk.lines) > 1 and all(line.shape.bare and line.known and line.opener for line in hunk.lines) and hunk.lazy:
        adjacent = any(
            chain.span == range(chain.span.start, chain.span.start + len(hunk.lines))
            and len(chain.anchors) == len(hunk.lines)
            for chain in scene.chains(hunk)[:1]
        )
        if not adjacent and all(
            line.opener and line.opener.known for line in hunk.lines
        ):  # Each only closes what the snippet opened.
            return hunk.cut({index: _skip(hunk, index) for index in range(1, len(hunk.lines))})
    if mark_copies(hunk, scene):
        scene.forget(hunk)
    chains = scene.chains(hunk)
    anchors = _with_ends(hunk, chains[0], scene) if chains else ()
    gaps = {index: _skip(hunk, index) for index in _strays(hunk, anchors, scene)}
    for upper, lower in pairwise(anchors) if not gaps else ():
        if lower.at > upper.at + 1:
            gaps |= _Passage(hunk, upper, lower, scene).gaps()
    gaps = {index: gap for index, gap in gaps.items() if gap.kind == "marker" or 0 < index < len(hunk.lines)}
    if not gaps or depth > 8:
        return [hunk]
    return [piece for part in hunk.cut(gaps) for piece in split(part, scene, depth + 1)]


def _with_ends(hunk: Hunk, chain: Chain, scene: Scene) -> tuple[Anchor, ...]:
    """The chain's anchors, and the bare lines beyond them that the file has there too."""
    outline, lines, anchors = scene.outline, hunk.lines, chain.anchors
    first, last = anchors[0], anchors[-1]
    if first.index == 0 and last.index == len(lines) - 1:
        return anchors
    best = scene.readings(hunk, chain)[0]
    above, over_lead = lines[first.index - 1], outline.lead(first.at) - 1
    if first.index and lines[0].shape.bare and best.start < first.at and lines[0].key == outline.keys[best.start]:
        anchors = (Anchor(0, best.start, 0.0), *anchors)
    elif first.index and above.opener and above.opener not in lines and above.key == outline.keys[over_lead]:
        anchors = (Anchor(first.index - 1, over_lead, 0.0), *anchors)
    final = best.lines[-1]
    if last.index < len(best.lines) - 1 and best.end > last.at + 1:
        if final.shape.bare and final.key == outline.keys[best.end - 1]:
            anchors = (*anchors, Anchor(len(best.lines) - 1, best.end - 1, 0.0))
    return anchors


def _skip(hunk: Hunk, index: int) -> Gap:
    line = hunk.lines[min(index, len(hunk.lines) - 1)]
    return Gap("skip", line.indent, line.row, line.blanks)


def _strays(hunk: Hunk, anchors: Sequence[Anchor], scene: Scene) -> Iterator[int]:
    """The bounds of members that are no part of the chain: changed ones in another order, and imports that stand first."""
    outline, lines = scene.outline, hunk.lines
    anchored = {lines[anchor.index]: anchor.at for anchor in anchors}
    indexes = {line: index for index, line in enumerate(lines)}
    exhaustive = _repeats_file(hunk, scene)
    reach = range(anchors[0].at, anchors[-1].at) if anchors else range(0)
    if anchors and (cut := _leaves_parent(hunk, anchors[0], scene)):
        yield cut
    if (
        not hunk.lazy and anchors
    ):  # Under nothing but its parent's header, a new member goes where the parent keeps its like.
        last = lines[anchors[-1].index]
        below = lines[anchors[-1].index + 1 :]
        if (
            below
            and last.member
            and last.namesakes
            and last.namesakes[0].children
            and last.member.kind in ("type", "key")
            and all(line.fresh for line in below)
            and below[0].indent > last.indent
        ):
            yield anchors[-1].index + 1
    done = 0
    for index, line in enumerate(lines):
        member = line.member
        if (
            index
            and line.blanks
            and line.indent > lines[index - 1].indent + 1
            and outline.language.data
            and not lines[index - 1].shape.opens
        ):
            yield index  # It cannot stand below that line, so something between them is left out.
        if index and not hunk.lazy and line.fresh and line.fresh is not lines[index - 1].fresh and line.fresh.member:
            after_import = any(
                other.member and other.member.kind == "import" and lines[index - 1] in other.extent[-1:]
                for other in lines[max(0, index - 40) : index]
            )
            if after_import and not line.indent and (line.fresh.member.kind in DEFINITIONS or not anchors):
                yield index  # An import is no neighbour that tells a definition's place, nor that of an import with no context.
        following = lines[index + 1] if index + 1 < len(lines) else None
        if (
            following
            and line.shape.job == "import"
            and following.blanks
            and not hunk.lazy
            and line in anchored
            and not following.member
            and not following.known
        ):
            if anchors[-1].index <= index and following.shape.job not in ("import", "comment", "attribute"):
                yield index + 1
        if index < done or not member or line in anchored or line.extent[-1] not in indexes or exhaustive:
            continue
        start, end = indexes.get(line.extent[0], index), indexes[line.extent[-1]] + 1
        if member.kind == "import" and not line.indent and not line.namesakes:
            below = lines[end] if end < len(lines) else None
            beside = any(
                other.shape.job == "import" and other in anchored for other in lines[max(0, start - 3) : start]
            )
            if (
                below
                and below.blanks
                and below.shape.job != "import"
                and not beside
                and not (below.member and below.member.kind == "import")
            ):
                lower = next((anchor for anchor in anchors if anchor.index >= end), None)
                if not lower or not _follows_imports(lower.at, scene) or not hunk.lazy:
                    yield end
        elif (len(line.namesakes) == 1 or (line.namesakes and member.kind in DEFINITIONS)) and not any(
            part in anchored for part in line.extent if not part.shape.bare
        ):
            old = line.namesakes[0]
            outer = not old.parent or old.parent.kind in ("file", "type", "section") or outline.language.data
            enclosed = outline.position(old.head) in reach and (
                member.kind == "import" or is_unchanged(line, old, outline)
            )
            enclosed |= member.kind == "import" and (
                bool(line.indent) or (hunk.lazy and bool(anchors) and anchors[0].index < index)
            )
            if (
                outer
                and not enclosed
                and (
                    member.kind in DEFINITIONS
                    or (
                        not line.known
                        and (member.kind == "import" or (member.kind in ("variable", "key") and not hunk.lazy))
                    )
                )
            ):
                yield from (
                    at for at in (start, end) if not (member.kind == "import" and _within_imports(hunk, at, anchored))
                )
                done = end


def _leaves_parent(hunk: Hunk, first: Anchor, scene: Scene) -> int:
    """Where new lines that belong under a header shown earlier end, if the first anchor is not next to that member."""
    outline, lines = scene.outline, hunk.lines
    parent = lines[0].parent
    if (
        not parent
        or len(parent.namesakes) != 1
        or lines[first.index].indent > parent.indent
        or lines[first.index].shape.closes
    ):
        return 0
    if outline.position(parent.namesakes[0].end) == outline.lead(first.at) or hunk.before.indent <= parent.indent:
        return 0
    return next(index for index, line in enumerate(lines) if line.indent <= parent.indent and not line.shape.closes)


def _within_imports(hunk: Hunk, index: int, anchored: dict[Line, int]) -> bool:
    """Whether this is between two imports that replace the same old one."""
    pair = hunk.lines[max(0, index - 1) : index + 1]
    return (
        len(pair) == 2
        and bool(pair[0].namesakes)
        and pair[0].namesakes == pair[1].namesakes
        and anchored.keys().isdisjoint(pair)
    )


def _follows_imports(at: int, scene: Scene) -> bool:
    outline = scene.outline
    return any(member.kind == "import" for member in outline.members_at(outline.lead(at) - 1))


def _repeats_file(hunk: Hunk, scene: Scene) -> bool:
    """Whether the hunk is the whole file: it has no marker, and most of the file's lines from the first on."""
    outline = scene.outline
    keys = {line.key for line in hunk.lines}
    if hunk.lazy or 2 * len(hunk.lines) < outline.size or not keys & {*outline.keys[:2]}:
        return False
    return sum(key in keys for key in outline.keys) > 0.7 * outline.size


class _Passage:
    """The old lines between two anchors, and the new ones that the hunk has there."""

    def __init__(self, hunk: Hunk, upper: Anchor, lower: Anchor, scene: Scene) -> None:
        self.hunk, self.upper, self.lower, self.scene = hunk, upper, lower, scene
        self.outline = scene.outline
        self.new = hunk.lines[upper.index + 1 : lower.index]
        self.old = range(upper.at + 1, lower.at)

    def gaps(self) -> dict[int, Gap]:
        outline, old = self.outline, self.old
        if all(outline.shape(at).bare for at in old) and not self._is_torn():
            return {}
        loss = self.scene.likeness.loss(self.new, old.start, old.stop)
        if (line := self._stand_in(loss.unexplained)) is not None:
            index = self.upper.index + 1 + self.new.index(line)
            return {index: Gap("marker", line.indent, line.row, line.blanks, line.text)}
        if loss.unexplained < 0.5 and not self._keeps_definition():
            return {}
        return {index: _skip(self.hunk, index) for index in self._cuts()} if self._stays() else {}

    def _keeps_definition(self) -> bool:
        """Whether a definition would go though the new lines are a definition of another name."""
        return any(line.fresh for line in self.new) and any(unit.kind in DEFINITIONS for unit in self._units())

    def _stand_in(self, unexplained: float) -> Line | None:
        """A new comment that stands alone where old code would go is a marker, whatever it says."""
        outline = self.outline
        if all(outline.shape(at).job == "comment" for at in self.old):
            return None
        around = self.hunk.lines[self.upper.index : self.lower.index + 1]
        for above, line, below in zip(around, around[1:], around[2:], strict=False):
            if (
                line.shape.job != "comment"
                or line.known
                or (line.fresh and not may_be_marker(line.text))
                or line.shape.net
                or line.key[0] == "*"
            ):
                continue
            joined = (above.shape.job == "comment" and not line.blanks and not above.known) or (
                below.shape.job == "comment" and not below.blanks and not below.known
            )
            alone = below.blanks or below.known or below.indent < line.indent
            replaces = any(
                outline.shape(at).job == "comment" and len(outline.shape(at).words & line.shape.words) > 2
                for at in self.old
            )
            replaces |= (
                not below.blanks
                and line.key.isascii()
                and any(outline.shape(at).job == "comment" for at in (self.old[0], self.old[-1]))
            )
            only = (
                len(self.new) == 1
                or (not line.key.isascii() and (below is around[-1] or above is around[0]))
                or bool(below.blanks)
            )
            if (
                not says(line.key, "remove")
                and not replaces
                and (may_be_marker(line.text) or (alone and only and not joined and unexplained >= 1))
            ):
                return line
        return None

    def _is_torn(self) -> bool:
        """Whether the old lines end or start blocks that go on outside them, and the new ones do not."""
        lines, outline = self.hunk.lines, self.outline
        if not leaves_block(self.hunk, self.upper, self.lower, outline):
            torn = outline.net(self.old.start, self.old.stop) - sum(line.shape.net for line in self.new)
            whole = sum(line.shape.net for line in lines) - outline.net(*self._span())
            opened = {
                m
                for m in outline.members_at(self.lower.at)
                if m.kind in DEFINITIONS and outline.position(m.head) in self.old
            }
            left = {
                m
                for m in outline.members_at(self.upper.at)
                if m.kind in DEFINITIONS and outline.position(m.end) in self.old
            }
            return bool(
                opened - self.scene.shown and not any(line.member and not line.fresh for line in self.new)
            ) or bool(left and torn and whole and self._units())
        return True

    def _span(self) -> tuple[int, int]:
        anchors = self.scene.chains(self.hunk)[0].anchors
        return anchors[0].at, anchors[-1].at + 1

    def _units(self) -> list[Member]:
        """The members among the old lines that a snippet may leave out, and that this edit shows nowhere."""
        data = self.outline.language.data
        found = self.outline.members_in(self.old.start, self.old.stop)
        return [
            member
            for member in found
            if member not in self.scene.shown
            and member.name
            and (member.kind != "column" or (member.parent and member.parent.kind == "type"))
            and (member.kind in DEFINITIONS or member.kind == "import" or not self._is_nested(member))
            and (data or not member.parent or holds_definitions(member.parent) or member.kind in ("rule", "call"))
        ]

    def _is_nested(self, member: Member) -> bool:
        """Whether a member stands in a branch or a loop, and so is only a statement."""
        outline = self.outline
        header = outline.parent(outline.position(member.head))
        return header >= 0 and outline.shape(header).job == "flow" and not outline.language.data

    def _stays(self) -> bool:
        hunk, scene, outline = self.hunk, self.scene, self.outline
        if not scene.needed.isdisjoint(self.old) and (self._units() or not self.new) and not self._in_whole_member():
            return True
        if _repeats_file(hunk, scene) and not outline.language.data:
            return False
        if self._is_torn():
            return True
        if any(
            says(remark, "remove") or "no longer" in remark
            for line in hunk.lines[self.upper.index + 1 : self.lower.index + 1]
            for remark in line.remarks
        ):
            return False
        above, below = hunk.lines[self.upper.index], hunk.lines[self.lower.index]
        worded_above = any(not line.shape.bare for line in hunk.lines[: self.upper.index + 1])
        if not worded_above and below.shape.closes and not self.new:
            return True  # Closers after a marker only close what the snippet opened.
        listed = all(
            key.endswith(",")
            for key in outline.keys[self.old.start : self.old.stop - 1] or outline.keys[self.upper.at : self.old.start]
        )
        if (
            listed
            and below.shape.closes
            and below.opener not in hunk.lines
            and not self.new
            and above.key.endswith(",")
            and not any(line.known for line in hunk.lines[: self.upper.index + 1])
        ):
            return True  # A changed entry says nothing of those below it.
        worded_below = not below.shape.bare or any(not line.shape.bare for line in hunk.lines[self.lower.index :])
        idle = all(line.known for line in hunk.lines) and not self.new and (hunk.lazy or len(scene.hunks) == 1)
        if (
            idle
            and worded_above
            and (worded_below or scene.told.says("remove"))
            and not above.shape.opens
            and outline.lead(self.lower.at) > self.old.start
        ):
            return False  # Else the hunk would be there for nothing.
        if self._in_whole_member() and not (
            outline.language.data or outline.language.prose or outline.language.members.sections
        ):
            return any(member.kind in ("rule", "call") for member in self._units()) and not self._is_exhaustive(
                self._units()
            )
        header = next(
            (line for line in hunk.lines[self.lower.index :] if line.shape.job not in ("comment", "attribute")), below
        )
        described = (
            all(outline.shape(at).job == "comment" for at in self.old) or outline.lead(self.lower.at) <= self.old.start
        )
        if described and (header.member or (header.shape.opens and not header.indent)):
            return self._keeps_lead(worded_above)
        units = self._units()
        if units and any({unit.name, short_name(unit.name)} & scene.told.removed for unit in units):
            return (
                len(units) > 3
                and not all({unit.name, short_name(unit.name)} & scene.told.removed for unit in units)
                and not self._is_exhaustive(units)
            )
        if units:
            return not self._is_exhaustive(units)
        if (
            not self.new
            and above.member
            and below is hunk.lines[-1]
            and below.key.startswith(("match ", "switch ", "when "))
        ):
            return not scene.told.says("remove", "replace", "move")  # Headers in a row only show the path to a change.
        if (
            not hunk.lazy
            and header.member
            and not header.indent
            and above.shape.closes
            and not scene.told.says("remove")
        ):
            return True  # Between two whole members of the file, the snippet passes over statements too.
        if hunk.lazy or self._in_whole_member() or scene.told.says("remove", "replace", "move"):
            return False
        return len(self.old) > 8 + len(self.new) and bool(below.blanks or any(line.blanks for line in self.new))

    def _keeps_lead(self, worded_above: bool) -> bool:
        """Whether the comments and decorators above a member stay. Snippets often leave them out."""
        hunk, outline = self.hunk, self.outline
        above, below = hunk.lines[self.upper.index], hunk.lines[self.lower.index]
        named = self.scene.told.removed & {
            name for at in self.old for name in names_of(outline.keys[at]) if len(name) > 4
        }
        leading = self.new[-1] if self.new else above
        if (
            named
            or ("comment" in self.scene.told.removed and worded_above)
            or (leading.shape.job in ("comment", "attribute") and not below.blanks)
        ):
            return False
        if (
            below.member
            and below.member.kind not in DEFINITIONS
            and hunk.lazy
            and not below.blanks
            and not above.shape.bare
        ):
            return False
        idle = all(line.known for line in hunk.lines) and not any(
            line.whole
            and line.namesakes
            and line.member
            and line.member.kind in DEFINITIONS
            and not is_unchanged(line, line.namesakes[0], outline)
            for line in hunk.lines
        )
        shown_beside = worded_above and not above.shape.opens and (not above.shape.closes or (idle and below.whole))
        return bool(self.new) or not (shown_beside and (hunk.lazy or idle))

    def _in_whole_member(self) -> bool:
        above, below = self.hunk.lines[self.upper.index], self.hunk.lines[self.lower.index]
        headers = (line for line in self.hunk.lines[: self.upper.index + 1] if line.whole and line.member)
        return any(
            line.member
            and (line.member.kind == "section" or not holds_definitions(line.member))
            and above in line.extent
            and below in line.extent
            for line in headers
        )

    def _is_exact(self, anchor: Anchor) -> bool:
        return self.hunk.lines[anchor.index].key.rstrip(",") == self.outline.keys[anchor.at].rstrip(",")

    def _side(self, anchor: Anchor, unit: Member) -> str:
        """What the hunk shows on one side of the gap: the parent's `frame`, a sibling as `context`, or a `change`."""
        outline, line = self.outline, self.hunk.lines[anchor.index]
        sibling = next((member for member in outline.members_at(anchor.at) if member.parent is unit.parent), None)
        if not sibling and outline.indents[anchor.at] < outline.indents[outline.position(unit.head)]:
            return "frame"
        header = next((other for other in self.hunk.lines if sibling in other.namesakes), None)
        if sibling and header and (not self.hunk.lazy or sibling.kind in DEFINITIONS or outline.language.data):
            if header.whole and not outline.language.data:
                return "context" if is_unchanged(header, sibling, outline) else "change"
            own = set(self.hunk.lines)
            keys = {
                key.rstrip(",") for key in outline.keys[outline.position(sibling.start) : outline.position(sibling.end)]
            }
            if any(part.key.rstrip(",") not in keys for part in header.extent if part in own) and (
                outline.language.data or not self.hunk.lazy
            ):
                return "change"
        return "context" if self._is_exact(anchor) or line.shape.bare else "change"

    def _is_exhaustive(self, units: list[Member]) -> bool:
        """Whether the snippet shows so much around these members that to leave them out is to remove them."""
        hunk, outline, parent = self.hunk, self.outline, units[0].parent
        sides = {self._side(self.upper, units[0]), self._side(self.lower, units[-1])}
        siblings = set(parent.children) if parent else set()
        repeated = sum(
            1
            for line in hunk.lines
            for old in line.namesakes
            if old in siblings and line.whole and is_unchanged(line, old, outline)
        )
        missing = len(siblings - self.scene.shown)
        framed = any(line.whole and parent in line.namesakes for line in hunk.lines) or _repeats_file(hunk, self.scene)
        if self.scene.told.only_adds and (not hunk.lazy or outline.language.data):
            return False
        nested = (
            outline.language.data
            and parent is not None
            and parent.kind != "file"
            and bool(parent.parent and (parent.parent.kind != "file" or outline.keys[0] == "{" or parent.head))
        )
        if framed and repeated >= (
            2 - (parent is not None and parent.kind == "item") if nested else max(missing, 1 + outline.language.data)
        ):
            return True
        small = not any(unit.kind in DEFINITIONS for unit in units)
        if not hunk.lazy:
            rest = hunk.lines[self.lower.index :]
            locates = any(line.fresh for line in self.new) and any(line.fresh for line in rest)
            return sides == {"context"} and not locates and (len(units) <= 3 or not self.new)
        if "frame" in sides and (outline.language.data or not small):
            return False
        if outline.language.data:
            return sides == {"context"} and len(units) <= 3 + len(self.new)
        if small:
            return sides != {"frame"} and (len(units) <= 3 or "frame" not in sides or not self.new)
        if "change" in sides or not any(not line.shape.bare for line in hunk.lines[: self.upper.index + 1]):
            return all(self._is_spent(unit) for unit in units)
        return len(units) <= 2 or not self.new

    def _is_spent(self, unit: Member) -> bool:
        """Whether the file uses a member elsewhere, and the edit does not."""
        name = short_name(unit.name)
        return self.outline.uses[name] > 1 and not any(name in names_of(line.key) for line in self.scene.lines)

    def _cuts(self) -> set[int]:
        """Where the new lines part: those that go on from the upper anchor, and those that lead up to the lower one."""
        lines = self.hunk.lines
        first, last = self.upper.index + 1, self.lower.index
        level = min(line.indent for line in lines[first : last + 1])
        starts = [
            index
            for index in range(first, last + 1)
            if index == last
            or (
                lines[index].indent <= max(level, lines[last].indent + lines[last].shape.closes * self.outline.step)
                and not lines[index].shape.closes
                and (
                    lines[index].blanks
                    or (
                        lines[index].fresh
                        and lines[index].fresh is not lines[index - 1].fresh
                        and lines[index - 1].shape.opens
                    )
                )
            )
        ]
        if lines[last].shape.closes or lines[last].blanks or len(starts) == 1:
            lead = last
            while (
                lead > first
                and not lines[lead].blanks
                and not lines[last].shape.closes
                and lines[lead - 1].shape.job in ("comment", "attribute")
            ):
                lead -= 1
            return {min(starts[0], lead), lead}
        return {starts[0], starts[-2]}
