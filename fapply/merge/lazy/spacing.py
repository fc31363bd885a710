"""The blank lines above and below new code.

The snippet shows them only beside a line of context. Behind a marker they follow from the neighbours and from how the
file spaces its definitions.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.outline import DEFINITIONS, Outline
from fapply.merge.lazy.shapes import LEAD_JOBS

#: How many members of each parent tell the file's habit.
_SAMPLE = 40


class Spacing:
    """The `new` lines, moved in by `offset`, take the place of the positions in `old`."""

    def __init__(self, hunk: Hunk, new: Sequence[Line], offset: int, old: range, outline: Outline) -> None:
        self.hunk, self.new, self.old, self.outline = hunk, new, old, outline
        floor = min(line.indent for line in new)
        self.indent = floor + offset
        #: The blank lines that the file has there now.
        self.above, self.below = outline.blanks_before(old.start), outline.blanks_before(old.stop)
        upper, lower = outline.shape(old.start - 1), outline.shape(old.stop)
        #: The new code is of its neighbour's sort, as an import beside an import.
        self.like_above, self.like_below = upper.job == new[0].shape.job, lower.job == new[-1].shape.job
        #: The old line below it is less deep.
        self.dedents = outline.indents[old.stop] < self.indent
        #: It is the first or the last thing in its block.
        self.first = not old.start or (upper.opens and outline.indents[old.start - 1] < self.indent)
        self.last = old.stop == outline.size or (lower.closes and (self.dedents or lower.key == "</script>"))
        leads, trails = _definition_at_ends(new, floor)
        is_spaced = (leads or trails) and (len(new) > 1 or _is_set_off(outline, old.start - 1))
        #: The blank lines that the file keeps around a definition, if the new code starts or ends with one.
        self.habit = _habit(outline, old.start, self.indent) if is_spaced else 0
        self.habit_above, self.habit_below = self.habit * leads, self.habit * trails

    def margins(self, top: int | None, bottom: int | None) -> tuple[int, int]:
        """The blank lines above and below, from those that the snippet shows. None means that it does not show them."""
        if top and not self.first:
            top = max(top, self.habit_above)
        if bottom and not self.last:
            bottom = max(bottom, self.habit_below)
        if self.old:
            return self.above if top is None else top, self.below if bottom is None else bottom
        if top is None:
            return self._both_hidden() if bottom is None else self._top_hidden(bottom)
        return top, self._bottom_hidden(top) if bottom is None else bottom

    def _both_hidden(self) -> tuple[int, int]:
        above, below, prose = self.above, self.below, self.outline.language.prose
        if self._goes_on_list():
            return 0, below
        apart = self._apart()
        if apart or prose:
            return above if self.first else apart or above, below if self.last else max(apart, below)
        joins_below = self.like_below and not self.like_above and not self.last and not self.dedents
        return (above, 0) if self.first or (above and joins_below) else (0, below)

    def _goes_on_list(self) -> bool:
        """Whether the new text is one more item below an old one, which may have several lines."""
        outline, bullet = self.outline, self.new[0].key[:2]
        if not outline.language.prose or bullet not in ("- ", "* "):
            return False
        level = (at for at in reversed(range(self.old.start)) if outline.indents[at] <= self.indent)
        return outline.keys[next(level, 0)].startswith(bullet)

    def _goes_on_fields(self) -> bool:
        """Whether a new field follows an old one."""
        member, above = self.new[0].member, self.outline.members_at(self.old.start - 1)[-1:]
        return member is not None and all(one.kind == "variable" for one in (member, *above)) and bool(above)

    def _apart(self) -> int:
        """The blank lines that set the new code off from its neighbours, or 0 if it joins one of them."""
        outline, head, at = self.outline, self.new[0], self.old.start
        set_off = self.hunk.lines[0].blanks and self.hunk.after.blanks and head.shape.job != "import"
        is_table = head.key[0] == "[" and head.member and at and len(self.new) > 1
        if self.habit or set_off or is_table:
            return self.habit or 1
        block_after_block = head.shape.opens and outline.indents[at - 1] > self.indent
        if not block_after_block:
            return 0
        if at < outline.size and outline.indents[at] == self.indent:
            return self.below
        sibling = next((other for other in reversed(range(at)) if outline.indents[other] <= self.indent), 0)
        return outline.blanks_before(outline.lead(sibling))

    def _top_hidden(self, bottom: int) -> tuple[int, int]:
        head, after_marker = self.new[0].shape, self.hunk.lines[0].blanks
        if head.closes or (not after_marker and (self._goes_on_list() or (self.indent and self._goes_on_fields()))):
            return 0, bottom
        if self.first:
            return self.above, bottom
        if self.last or self.dedents:
            return max(self.habit_above, min(after_marker, 1)), bottom
        joins_above = self.like_above and not after_marker and not (head.opens and self.outline.language.data)
        if joins_above and head.job == "import" and not self.like_below:
            return 0, max(bottom, self.below)
        if joins_above and bottom and head.job not in ("comment", ""):
            return self.habit_above, bottom
        return max(self.habit_above, self.above or min(after_marker, bottom)), bottom

    def _bottom_hidden(self, top: int) -> int:
        final, gap = self.new[-1].shape, self.hunk.after
        if self.last:
            ends_block_as_definition = top and self.habit and self.old.stop < self.outline.size
            return 0 if ends_block_as_definition else self.below
        introduces_next = final.opens or (final.job in LEAD_JOBS and not gap.blanks)
        if introduces_next:
            return 0
        has_job = final.job or (self.new[-1].member and self.new[-1].member.kind == "import")
        joins_below = self.like_below and has_job and gap.kind == "marker" and not gap.blanks
        if joins_below and top and self.above:
            return self.habit_below
        if gap.kind == "skip" and final.job == "import":
            return self.below  # The snippet's blank lines stand below the imports that it passes over.
        before_marker = min(gap.blanks, 1) * (gap.kind != "edge")
        return max(self.habit_below, self.below or before_marker)


def _definition_at_ends(new: Sequence[Line], floor: int) -> tuple[bool, bool]:
    """Whether the lines start with a definition, and whether they end with a whole one."""
    code = (line for line in new if line.shape.job not in LEAD_JOBS)
    outer = [line for line in code if line.indent == floor and not line.shape.closes]
    if not outer:
        return False, False
    leads = _defines(outer[0]) and new[0].indent == floor and not new[0].shape.closes
    trails = _defines(outer[-1]) and outer[-1].whole and new[-1] is outer[-1].extent[-1]
    return leads, trails


def _defines(line: Line) -> bool:
    return bool(line.member and line.member.kind in DEFINITIONS)


def _is_set_off(outline: Outline, position: int) -> bool:
    """Whether a line belongs to a definition of one line that has a blank line above it."""
    olds = (old for old in outline.members_at(position) if old.kind in DEFINITIONS and old.end == old.head + 1)
    return any(outline.blanks_before(outline.span(old).start) for old in olds)


def _habit(outline: Outline, position: int, indent: int) -> int:
    """The blank lines that the file keeps above its definitions at this indent."""
    structure = outline.source.structure
    parents = dict.fromkeys([structure.root, *outline.members_at(position), *outline.members_at(position - 1)])
    members = (member for parent in parents for member in structure.first_in(parent, _SAMPLE))
    starts = (outline.position(member.start) for member in members if member.kind in DEFINITIONS)
    siblings = (at for at in starts if at and outline.indents[at] == indent and not outline.shape(at - 1).opens)
    runs = Counter(map(outline.blanks_before, siblings))
    return runs.most_common(1)[0][0] if runs else 1 + (outline.language.name == "python" and not indent)
