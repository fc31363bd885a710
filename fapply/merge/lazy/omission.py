"""Whether a snippet that leaves out old lines, with no marker and no new version of them, means them to stay.

A snippet that repeats the unchanged lines on both sides of a gap shows a removal. One that shows only what changes
passes over the rest.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from fapply.merge.lazy.anchors import Anchor
from fapply.merge.lazy.edges import is_copy
from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.moves import is_unchanged
from fapply.merge.lazy.outline import DEFINITIONS, holds_definitions
from fapply.merge.lazy.passage import Passage
from fapply.merge.lazy.shapes import LEAD_JOBS, names_of
from fapply.merge.lazy.told import short_name, told
from fapply.text.structure import Member
from fapply.text.words import says

#: So many members, definitions or statements may well go unmentioned. More were probably passed over.
_FEW_MEMBERS = 3
_FEW_DEFINITIONS = 2
_FEW_STATEMENTS = 8
#: So many unchanged lines on each side of a gap show that it is meant.
_CONTEXT = 3
#: A shorter name is in the prose and in a comment by chance.
_TELLING_NAME = 5


class Omission:
    """The signs for and against the old lines of one passage."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.hunk, self.scene, self.outline, self.told = (
            passage.hunk,
            passage.scene,
            passage.outline,
            passage.scene.told,
        )
        self.old, self.new, self.units = passage.old, passage.new, passage.units
        self.upper, self.lower, self.above, self.below = passage.upper, passage.lower, passage.above, passage.below
        #: The hunk's lines up to the upper anchor, and from the lower one on.
        self.head, self.tail = self.hunk.lines[: self.upper.index + 1], self.hunk.lines[self.lower.index :]

    def stays(self) -> bool:
        """The first sign that applies decides."""
        language, units = self.outline.language, self.units
        if not self.scene.needed.isdisjoint(self.old) and (units or not self.new) and not self._in_whole_member:
            return True
        begun = (m for m in self.outline.members_at(self.old[-1]) if self.outline.position(m.head) in self.old)
        if any(member.name and self.told.keeps(member) for member in (*units, *begun)):
            return True
        if (self.passage.whole_file and not language.data) or (self._in_whole_function and not units):
            return False
        if self._only_points() or self._is_path() or self._is_docstring_left_out() or self._is_doc_left_out():
            return True
        if self._is_cut_out():
            return False
        if self.passage.is_torn:
            return True
        if self._is_remarked_to_go() or self._is_shown_elsewhere():
            return False
        if self._only_closes():
            return True
        if self._is_only_change():
            return False
        if self._in_whole_member and not (language.data or language.prose or language.members.sections):
            is_replaced = told(self.hunk.snippet.prose).says("replace") and bool(self.new)
            return any(unit.kind in ("rule", "call") for unit in units) and not (is_replaced or self._is_exhaustive())
        if self._is_lead():
            return self._lead_stays()
        return self._members_stay() if units else self._statements_stay()

    def _only_points(self) -> bool:
        """Whether the hunk is a header that the file has often, and the one line that tells which of them it is."""
        is_pair = self.hunk.lines == [self.above, self.below] and self.hunk.after.kind == "marker"
        is_block = self.above.shape.opens and self.above.shape.job != "flow"
        is_common = is_block and len(self.outline.places.get(self.above.key, ())) > 1
        return is_pair and is_common and self.below.known and not self.told.takes_away

    def _is_path(self) -> bool:
        """Whether the two anchors are headers in a row, which only lead to a marker below them."""
        above, below = self.above, self.below
        is_nested = below.parent is above and above.known and below.member and below.known and not below.whole
        are_keys = all(old.kind == "key" for old in self.outline.members_at(self.old.start)[-1:])
        return bool(is_nested) and are_keys and not self.new and not self.told.takes_away and self.hunk.lazy

    # What the snippet shows around the old lines.

    @cached_property
    def _header_below(self) -> Line:
        """The first line of code from the lower anchor on."""
        return next((line for line in self.tail if line.shape.job not in LEAD_JOBS), self.below)

    @cached_property
    def _in_whole_member(self) -> bool:
        """Whether both anchors are in one body that the snippet shows from start to end."""
        return any(
            self.above in line.extent and self.below in line.extent
            for line in self.head
            if line.whole and line.member and (line.member.kind == "section" or not holds_definitions(line.member))
        )

    @cached_property
    def _in_whole_function(self) -> bool:
        """Whether a function that the snippet shows down to its closer holds both anchors, as its namesake does."""
        return any(
            self.below in line.extent and {self.upper.at, self.lower.at} <= set(self.outline.span(line.namesakes[0]))
            for line in self.head
            if line.whole and len(line.namesakes) == 1 and line.namesakes[0].kind == "function"
            if line.extent[-1].shape.closes
        )

    # The signs for which `stays` asks.

    def _is_docstring_left_out(self) -> bool:
        """Whether the old lines are the docstring of a class, which a snippet seldom repeats."""
        header, is_docstring = self.above, self.outline.is_docstring(self.old)
        is_replaced = any(line.shape.job == "doc" for line in self.new) or "docstring" in self.told.removed
        in_class = header.member is not None and header.member.kind == "type"
        return is_docstring and in_class and not is_replaced and not self._is_only_change()

    def _is_doc_left_out(self) -> bool:
        """Whether the old lines are the comment or decorator of a definition of which the snippet shows only a part."""
        header = self.below
        in_part = header.member is not None and header.member.kind in DEFINITIONS and not header.whole
        is_spelt_out = self.passage.only_comments or "..." in self.hunk.snippet.lines[header.row]
        return in_part and is_spelt_out and not self.new and self._is_lead() and self._lead_stays()

    def _is_cut_out(self) -> bool:
        """Whether the hunk has several unchanged lines on each side, as a diff has, and would balance without these."""
        if not self.hunk.lazy or self.told.only_adds or self.passage.unbalances(self.new, self.old):
            return False
        hunk, anchors = self.hunk, self.scene.chains(self.hunk)[0].anchors
        first, last = anchors[0], anchors[-1]
        starts = not first.index and hunk.before.kind != "skip" and self._has_context(first, 1)
        ends = last.index == len(hunk.lines) - 1 and hunk.after.kind != "skip" and self._has_context(last, -1)
        return (starts or self._has_context(self.upper, -1)) and (ends or self._has_context(self.lower, 1))

    def _has_context(self, anchor: Anchor, way: int) -> bool:
        """Whether the hunk repeats the file from an anchor on, for `_CONTEXT` lines or to the file's edge."""
        lines, outline = self.hunk.lines[anchor.index :: way][:_CONTEXT], self.outline
        old = range(anchor.at, anchor.at + way * _CONTEXT, way)
        at_edge = not 0 <= anchor.at + way * len(lines) < outline.size
        same = all(
            0 <= at < outline.size and line.key == outline.keys[at] for line, at in zip(lines, old, strict=False)
        )
        return same and (len(lines) == _CONTEXT or at_edge)

    def _is_remarked_to_go(self) -> bool:
        remarks = (remark for line in (*self.new, self.below) for remark in line.remarks)
        return any(says(remark, "remove") or "no longer" in remark for remark in remarks) or self._is_named_to_go()

    def _is_named_to_go(self) -> bool:
        """Whether the old lines are one statement, which starts with a name that is said to go."""
        first = names_of(self.outline.keys[self.old.start])[:1]
        is_one = self.outline.statement_end(self.old.start) == self.old.stop
        return is_one and any(name in self.scene.likeness.doomed and len(name) >= _TELLING_NAME for name in first)

    def _is_shown_elsewhere(self) -> bool:
        """Whether a new member holds all the old lines, which then move into it."""
        keys = {self.outline.keys[at] for at in self.old if not self.outline.shape(at).bare}
        return len(keys) > 1 and keys <= {line.key for line in self.scene.lines if line.fresh}

    def _only_closes(self) -> bool:
        """Whether the lower anchor only closes what the snippet opened, and so says nothing of the lines above it."""
        if self.new or not self.below.shape.closes:
            return False
        if not _has_words(self.head):
            return True
        keys = self.outline.keys
        entries = keys[self.old.start : self.old.stop - 1] or [keys[self.upper.at]]
        in_list = self.above.key.endswith(",") and all(key.endswith(",") for key in entries)
        return in_list and self.below.opener not in self.hunk.lines and not any(line.known for line in self.head)

    def _is_only_change(self) -> bool:
        """Whether the hunk would be there for nothing if the old lines stayed."""
        hunk = self.hunk
        idle = not self.new and (hunk.lazy or len(self.scene.hunks) == 1) and all(line.known for line in hunk.lines)
        if not idle or self.above.shape.opens or self.outline.lead(self.lower.at) <= self.old.start:
            return False
        return _has_words(self.head) and (_has_words(self.tail) or self.told.says("remove"))

    def _is_lead(self) -> bool:
        """Whether the old lines are only the comments and decorators of a member below them."""
        header = self._header_below
        heads_member = header.member or (header.shape.opens and not header.indent)
        return bool(heads_member) and (self.passage.only_comments or self.outline.lead(self.lower.at) <= self.old.start)

    def _lead_stays(self) -> bool:
        """Snippets often leave a member's comments and decorators out, so it takes a sign to remove them."""
        hunk, above, below, removed = self.hunk, self.above, self.below, self.told.removed
        names = (name for at in self.old for name in names_of(self.outline.keys[at]) if len(name) >= _TELLING_NAME)
        if not removed.isdisjoint(names) or ("comment" in removed and _has_words(self.head)):
            return False
        has_own_lead = (self.new or [above])[-1].shape.job in LEAD_JOBS
        in_row = hunk.lazy and below.member and below.member.kind not in DEFINITIONS and not above.shape.bare
        in_row = in_row and not (above.shape.opens and self.outline.language.data)
        if not below.blanks and (has_own_lead or in_row):
            return False
        if self.new or above.shape.opens or not _has_words(self.head):
            return True
        idle = all(line.known for line in hunk.lines) and not any(map(self._heads_changed_definition, hunk.lines))
        if (
            (not idle or self.passage.only_comments)
            and below.member
            and below.member.kind in DEFINITIONS
            and not below.whole
        ):
            return True  # An outline shows only the header.
        return not (idle and below.whole) if above.shape.closes else not (hunk.lazy or idle)

    def _heads_changed_definition(self, line: Line) -> bool:
        definition = line.whole and line.namesakes and line.member and line.member.kind in DEFINITIONS
        return bool(definition) and not is_unchanged(line, line.namesakes[0], self.outline)

    def _members_stay(self) -> bool:
        doomed = [not self.told.removed.isdisjoint((unit.name, short_name(unit.name))) for unit in self.units]
        if all(doomed) or (any(doomed) and len(doomed) <= _FEW_MEMBERS):
            return False
        return not self._is_exhaustive()

    def _statements_stay(self) -> bool:
        hunk, above, below, header = self.hunk, self.above, self.below, self._header_below
        takes_away = self.told.says("remove", "replace", "move")
        ends_in_switch = below is hunk.lines[-1] and below.key.startswith(("match ", "switch ", "when "))
        if above.member and not self.new and ends_in_switch:
            return not takes_away  # Headers in a row only show the path to a change.
        if hunk.lazy:
            return False
        changed_one_liner = above.whole and above.extent[-1] is above and not above.known
        ends_member = above.shape.closes or (changed_one_liner and header.whole)
        if ends_member and header.member and not header.indent and not self.told.says("remove"):
            return True  # Between two whole members of the file, the snippet passes over statements too.
        if self._in_whole_member or takes_away:
            return False
        if not self.new and not above.known and not below.known and not below.parent:
            return True  # The snippet shows only the lines that change.
        return len(self.old) > _FEW_STATEMENTS + len(self.new) and any(line.blanks for line in (*self.new, below))

    # Whether the snippet shows so much around members that to leave them out is to remove them.

    def _is_exhaustive(self) -> bool:
        hunk, units, data = self.hunk, self.units, self.outline.language.data
        if self.told.only_adds and (not hunk.lazy or data):
            return False
        parent = units[0].parent
        if self._repeats_parent(parent) or (data and parent and self._is_in_copy(parent)):
            return True
        sides = {self._side(self.upper, units[0]), self._side(self.lower, units[-1])}
        few = len(units) <= _FEW_MEMBERS or not self.new
        if not hunk.lazy:
            only_locates = any(line.fresh for line in self.new) and any(line.fresh for line in self.tail)
            return sides == {"context"} and few and not only_locates
        if data:
            return sides == {"context"} and len(units) <= _FEW_MEMBERS + len(self.new)
        if not any(unit.kind in DEFINITIONS for unit in units):
            return sides != {"frame"} and (few or "frame" not in sides)
        if "frame" in sides:
            return False
        if "change" in sides or not _has_words(self.head):
            return all(map(self._is_spent, units))
        return len(units) <= _FEW_DEFINITIONS or not self.new

    def _repeats_parent(self, parent: Member | None) -> bool:
        """Whether the hunk shows a member whole, with so many unchanged children that it means to list them all."""
        outline = self.outline
        wholes = [line for line in self.hunk.lines if line.whole]
        if not parent or not (self.passage.whole_file or any(parent in line.namesakes for line in wholes)):
            return False
        children = set(parent.children)
        plain_values = (child.kind == "item" and child.end == child.head + 1 for child in children)
        if self.hunk.lazy and outline.language.data and all(plain_values):
            return True  # A list of plain values is one value.
        repeated = sum(is_unchanged(line, old, outline) for line in wholes for old in line.namesakes if old in children)
        outer = parent.parent if outline.language.data and parent.kind != "file" else None
        nested_data = outer and (outer.kind != "file" or outline.keys[0] == "{" or parent.head)
        if nested_data:
            return repeated >= (1 if parent.kind == "item" else 2)
        return repeated >= max(len(children - self.scene.shown), 2 if outline.language.data else 1)

    def _is_in_copy(self, parent: Member) -> bool:
        """Whether the mapping that holds this one is shown whole, with most of its keys or its unchanged ones."""
        outer = parent.parent
        headers = (line for line in self.hunk.lines if line.whole and outer in line.namesakes)
        has_keys = outer is not None and any(is_copy(header, outer, self.hunk) for header in headers)
        return has_keys or bool(outer and outer.kind != "file" and self._repeats_parent(outer))

    def _side(self, anchor: Anchor, unit: Member) -> Literal["frame", "context", "change"]:
        """What the hunk shows on one side of the gap: the parent's `frame`, a sibling as `context`, or a `change`."""
        outline, line = self.outline, self.hunk.lines[anchor.index]
        sibling = next((member for member in outline.members_at(anchor.at) if member.parent is unit.parent), None)
        if not sibling and outline.indents[anchor.at] < outline.indents[outline.position(unit.head)]:
            return "frame"
        header = next((other for other in self.hunk.lines if sibling in other.namesakes), None)
        by_member = outline.language.data or not self.hunk.lazy
        if sibling and header:
            if header.whole and not outline.language.data and (by_member or sibling.kind in DEFINITIONS):
                return "context" if is_unchanged(header, sibling, outline) else "change"
            if by_member and self._has_new_line(header, sibling):
                return "change"
        exact = line.key.rstrip(",") == outline.keys[anchor.at].rstrip(",")
        return "context" if exact or line.shape.bare else "change"

    def _has_new_line(self, header: Line, old: Member) -> bool:
        keys = {self.outline.keys[at].rstrip(",") for at in self.outline.span(old)}
        own = set(self.hunk.lines)
        return any(line.key.rstrip(",") not in keys for line in header.extent if line in own)

    def _is_spent(self, unit: Member) -> bool:
        """Whether the file uses a member elsewhere, and the edit does not."""
        name = short_name(unit.name)
        own = sum(names_of(self.outline.keys[at]).count(name) for at in self.outline.span(unit))
        return self.outline.uses[name] > own and not any(name in names_of(line.key) for line in self.scene.lines)


def _has_words(lines: Iterable[Line]) -> bool:
    return any(not line.shape.bare for line in lines)
