"""Old lines that a hunk passes over between two anchors: do they stay, or does leaving them out remove them?

They go if the new lines rewrite them, and stay if a new comment stands for them. Otherwise `omission` weighs the signs.
Where lines stay, the hunk is cut in two there.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from fapply.merge.lazy.anchors import Anchor, leaves_block
from fapply.merge.lazy.hunks import Gap, Hunk, Line
from fapply.merge.lazy.marked import marked_words
from fapply.merge.lazy.outline import DEFINITIONS, holds_definitions
from fapply.merge.lazy.scene import Scene
from fapply.merge.lazy.shapes import LEAD_JOBS
from fapply.text.markers import continues, may_be_marker
from fapply.text.structure import Member
from fapply.text.words import says

#: With fewer old lines than this that nothing new accounts for, the old lines are only rewritten.
_REWRITTEN = 0.5
#: A new comment with this many words of an old one is its new version.
_SHARED_WORDS = 3


def skip_before(hunk: Hunk, index: int) -> Gap:
    line = hunk.lines[min(index, len(hunk.lines) - 1)]
    return Gap("skip", line.indent, line.row, line.blanks)


class Passage:
    """The `old` lines between two anchors, and the `new` ones that the hunk has there."""

    def __init__(self, hunk: Hunk, upper: Anchor, lower: Anchor, scene: Scene, whole_file: bool) -> None:
        self.hunk, self.upper, self.lower, self.scene = hunk, upper, lower, scene
        self.outline = scene.outline
        #: The hunk repeats the whole file.
        self.whole_file = whole_file
        self.old = range(upper.at + 1, lower.at)
        self.new = hunk.lines[upper.index + 1 : lower.index]
        #: The lines of the two anchors.
        self.above, self.below = hunk.lines[upper.index], hunk.lines[lower.index]

    def gaps(self) -> dict[int, Gap]:
        """Where to cut the hunk so that the old lines stay. Empty if they go."""
        if all(self.outline.shape(at).bare for at in self.old) and not self.is_torn:
            return {}
        unexplained = self.scene.likeness.losses.of(self.new, self.old.start, self.old.stop).unexplained
        for index, line in enumerate(self.new, self.upper.index + 1):
            if self._is_marker(index, unexplained):
                return {index: Gap("marker", line.indent, line.row, line.blanks, line.text)}
        if unexplained < _REWRITTEN and not self._displaces_definition():
            return {}
        from fapply.merge.lazy.omission import Omission

        return {index: skip_before(self.hunk, index) for index in self._cuts()} if Omission(self).stays() else {}

    # What the passage holds.

    @cached_property
    def units(self) -> list[Member]:
        """The members among the old lines that a snippet may leave out, and that this edit shows nowhere."""
        found = self.outline.members_in(self.old.start, self.old.stop)
        return [member for member in found if member not in self.scene.shown and self._can_be_left_out(member)]

    def _can_be_left_out(self, member: Member) -> bool:
        outline, parent = self.outline, member.parent
        if not member.name or (member.kind == "column" and not (parent and parent.kind == "type")):
            return False
        is_method = member.kind == "function" and parent is not None and parent.kind not in ("function", "call")
        if outline.language.data or is_method:
            return True
        if parent and not holds_definitions(parent) and member.kind not in ("rule", "call"):
            return False
        if member.kind in (*DEFINITIONS, "import"):
            return True
        header = outline.parent(outline.position(member.head))
        return header < 0 or outline.shape(header).job != "flow"  # In a branch or a loop, it is only a statement.

    @cached_property
    def only_comments(self) -> bool:
        return all(self.outline.shape(at).job == "comment" for at in self.old)

    @cached_property
    def is_torn(self) -> bool:
        """Whether the old lines end or start blocks that go on outside them, and the new ones do not."""
        if leaves_block(self.hunk, self.upper, self.lower, self.outline):
            return True
        return self._ends_outermost_block() or self._opens_unshown_definition() or self._ends_definition()

    def _ends_outermost_block(self) -> bool:
        """Whether the old lines have the lower anchor's closing tag already, as in a template with no indentation."""
        below = self.below
        closes_at_margin = not below.indent and not below.shape.bare and below.shape.net < 0
        return closes_at_margin and below.key in self.outline.keys[self.old.start : self.old.stop]

    def _opens_unshown_definition(self) -> bool:
        """Whether the lower anchor lies under an old header for which no new line stands."""
        definitions = (member for member in self.outline.members_at(self.lower.at) if member.kind in DEFINITIONS)
        unshown = any(self.outline.position(m.head) in self.old and m not in self.scene.shown for m in definitions)
        return unshown and not any(line.member and not line.fresh for line in self.new)

    def _ends_definition(self) -> bool:
        """Whether the upper anchor's definition ends among the old lines, and the hunk has no closer for it."""
        definitions = (member for member in self.outline.members_at(self.upper.at) if member.kind in DEFINITIONS)
        if not any(self.outline.position(member.end) in self.old for member in definitions):
            return False
        if not self.unbalances(self.new, self.old):
            return False
        return self.unbalances(self.hunk.lines, self.scene.chains(self.hunk)[0].span) and bool(self.units)

    def unbalances(self, new: list[Line], old: range) -> bool:
        return sum(line.shape.net for line in new) != self.outline.net(old.start, old.stop)

    def _displaces_definition(self) -> bool:
        """Whether a definition would go though the new lines are a definition of another name."""
        return any(line.fresh for line in self.new) and any(unit.kind in DEFINITIONS for unit in self.units)

    # Comments that stand for the old lines.

    def _is_marker(self, index: int, unexplained: float) -> bool:
        """A new comment that stands alone where old code would go is a marker, whatever it says."""
        above, line, below = self.hunk.lines[index - 1 : index + 2]
        in_block_comment = line.shape.net or line.key[0] == "*"
        if not _is_new_comment(line) or in_block_comment or self.only_comments:
            return False
        if {self.outline.keys[at] for at in self.old} <= {other.key for other in self.hunk.lines}:
            return False  # The old lines only change places.
        if says(line.key, "remove") or self._replaces_comment(line, below) or continues(above.text, line.text):
            return False
        if may_be_marker(line.text) or (says(line.key, "unchanged") and (len(self.new) == 1 or unexplained >= 1)):
            return True
        joined = (_is_new_comment(above) and not line.blanks) or (_is_new_comment(below) and not below.blanks)
        heads_new_code = not below.known and below.indent >= line.indent
        # The words of markers are known less well in other scripts, so there the place counts for more.
        foreign_at_edge = not line.key.isascii() and (above is self.above or below is self.below)
        alone = below.blanks or (not heads_new_code and (len(self.new) == 1 or foreign_at_edge))
        is_in_place = alone or (above is self.above and not heads_new_code and self._names_old_code(line))
        least = _REWRITTEN if len(self.new) == 1 else 1
        return bool(is_in_place) and not joined and not line.fresh and unexplained >= least

    def _names_old_code(self, comment: Line) -> bool:
        """Whether a comment has a word of the old lines that the rest of the hunk lacks."""
        rest = replace(self.hunk, lines=[line for line in self.hunk.lines if line is not comment])
        return bool(marked_words(Gap("marker", text=comment.text), self.old, rest, self.outline, unshown=True))

    def _replaces_comment(self, line: Line, below: Line) -> bool:
        shapes = [self.outline.shape(at) for at in self.old]
        if not below.blanks and line.key.isascii() and "comment" in (shapes[0].job, shapes[-1].job):
            return True
        return any(old.job == "comment" and len(old.words & line.shape.words) >= _SHARED_WORDS for old in shapes)

    # Where to cut.

    def _cuts(self) -> set[int]:
        """Where the new lines part: those that go on from the upper anchor, and those that lead up to the lower one."""
        lines, below = self.hunk.lines, self.below
        first, last = self.upper.index + 1, self.lower.index
        level = below.indent + below.shape.closes * self.outline.step
        starts = [index for index in range(first, last) if lines[index].indent <= level and self._starts_part(index)]
        if starts and not below.shape.closes and not below.blanks:
            return {starts[0], starts[-1]}
        lead = last
        while (
            not below.shape.closes
            and lead > first
            and not lines[lead].blanks
            and lines[lead - 1].shape.job in LEAD_JOBS
        ):
            lead -= 1
        return {min([*starts, lead]), lead}

    def _starts_part(self, index: int) -> bool:
        above, line = self.hunk.lines[index - 1], self.hunk.lines[index]
        first_in_block = line.fresh and line.fresh is not above.fresh and above.shape.opens
        return not line.shape.closes and bool(line.blanks or first_in_block)


def _is_new_comment(line: Line) -> bool:
    return line.shape.job == "comment" and not line.known
