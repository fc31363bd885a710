"""Which members of a snippet the file has, which are new, and which are old ones under a new name.

    def delete_user(id):
        row = db.find(id)

Beside a `get_user` with the same second line, matching lines alone would overwrite `get_user`. Its name makes this
function new, so its lines are marked `fresh` and anchor nowhere.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import dropwhile, takewhile

from fapply.merge.lazy.hunks import Gap, Line
from fapply.merge.lazy.imports import Imports
from fapply.merge.lazy.namesakes import Namesakes
from fapply.merge.lazy.novelty import is_new, is_old_text
from fapply.merge.lazy.outline import DEFINITIONS
from fapply.merge.lazy.pairs import is_step, likeness
from fapply.merge.lazy.piece import Piece
from fapply.merge.lazy.renames import Renames
from fapply.merge.lazy.shapes import key_of, names_of
from fapply.merge.lazy.told import Told, short_name
from fapply.merge.lazy.wholeness import is_whole
from fapply.text.structure import Member

#: How many rows above a member are searched for the start of its comment.
_LONGEST_COMMENT = 40
#: In characters: shorter titles differ by one letter on purpose.
_SHORTEST_TITLE = 6
#: Words that add a parameter to a function, and so no overload.
_PARAMETER = r"(?i)par[aá]m|argument|参数|引数|параметр"


def mark_members(items: list[Line | Gap], imports: Imports, told: Told, renames: Renames, lead: Told) -> None:
    """Give each header among a snippet's lines its member and namesakes, and mark the lines of new members.

    `lead` is the prose that leads up to this snippet.
    """
    piece = Piece(items, imports.outline)
    _Identities(piece, Namesakes(piece, imports, renames), told, renames, lead).mark(piece.members, ())


class _Identities:
    def __init__(self, piece: Piece, namesakes: Namesakes, told: Told, renames: Renames, lead: Told) -> None:
        self.piece, self.outline, self.lead = piece, piece.outline, lead
        self.namesakes, self.told, self.renames = namesakes, told, renames

    def mark(self, siblings: list[Member], parents: Sequence[Member]) -> None:
        """`parents` are the namesakes of the member that holds these siblings."""
        found = [(member, self.namesakes.of(member, parents)) for member in siblings]
        # An old member that one sibling matches exactly is not to be had by another.
        claimed = {old for member, olds in found for old in olds if old.key == member.key}
        second = self._second_of_one(found)
        for member, olds in found:
            header = self.piece.rows[member.head]
            if member is second and isinstance(header, Line):
                header.member, header.whole = member, True
                header.extent = tuple(self.piece.lines(member.start, member.end))
                for line in header.extent:
                    line.fresh = header
            # Out of its context, a `catch` clause parses as a method.
            if isinstance(header, Line) and not header.member and not header.key.startswith("catch ("):
                self._mark_one(member, header, olds, claimed, parents)

    def _second_of_one(self, found: list[tuple[Member, list[Member]]]) -> Member | None:
        """A whole block that is shown beside the file's only one of its name, which has a marker for its body."""
        by_old: dict[Member, list[Member]] = {}
        for member, olds in found:
            if len(olds) == 1 and member.closer < member.end:
                by_old.setdefault(olds[0], []).append(member)
        pairs = (members for members in by_old.values() if len(members) == 2)
        whole = ([one for one in members if not self.piece.markers(one.head, one.end)] for members in pairs)
        return next((members[0] for members in whole if len(members) == 1), None)

    def _mark_one(
        self, member: Member, header: Line, olds: list[Member], claimed: set[Member], parents: Sequence[Member]
    ) -> None:
        end = member.end
        if not olds and member.closer == member.end:
            end = self._end_of_new(member, header)
            self.mark([child for child in member.children if child.head >= end], ())
        header.extent = tuple(self.piece.lines(member.start, end))
        olds = self._old_versions(member, header, olds, claimed)
        # A function that the snippet shows beside its old parent has left that parent.
        hoisted = member.kind == "function" and bool(olds) and all(old.parent in claimed for old in olds)
        header.member, header.namesakes = member, () if hoisted else tuple(olds)
        header.whole = is_whole(member, header, end, self.piece, self.told.only_adds)
        may_be_new = header.whole and not header.namesakes and not self._reassigns(member, header, parents)
        if may_be_new and (hoisted or is_new(member, header, self.piece, self.told.only_adds)):
            for line in self._own_lines(member, header):
                line.fresh = header
        elif member.end > member.head + 1:
            self.mark(member.children, header.namesakes)

    def _end_of_new(self, member: Member, header: Line) -> int:
        """A new member with no closer ends at a marker of its own level, or at a section that the file has."""
        rows = enumerate(self.piece.rows[member.head : member.end], member.head)
        markers = (row for row, item in rows if isinstance(item, Gap) and item.indent <= header.indent)
        sections = (child.start for child in member.children if child.kind == "section" and self._is_old_section(child))
        return min(next(markers, member.end), next(sections, member.end))

    def _is_old_section(self, section: Member) -> bool:
        lines = self.piece.lines(section.head, section.end)
        return lines[0].known and is_old_text(lines, self.outline)

    def _old_versions(self, member: Member, header: Line, olds: list[Member], claimed: set[Member]) -> list[Member]:
        """The namesakes that the member can be a version of; failing those, what it was before a rename."""
        # A setting may take the value that another of its name has, unless it tells which item is meant.
        in_item = header.parent and header.parent.shape.bare
        if member.kind not in ("key", "variable") or member.end > member.head + 1 or in_item:
            olds = [old for old in olds if self._header_of(old) == header.key] or olds
        if member.kind == "import" and not header.known:  # An import that is shown beside it stays as it is.
            olds = [old for old in olds if old.end > old.head + 1 or not self.piece.shows(self._header_of(old))]
        if len(olds) > 1 and not header.known and is_step(header.shape):
            return []
        olds = olds or self._retitled(member) or self._with_fewer_selectors(member, header)
        if olds and all(old.signature != member.signature for old in olds):
            stands_beside = self._is_overload(member, header.extent, olds) or self._closest(header, olds) in claimed
            olds = [] if stands_beside else [old for old in olds if old not in claimed]
        if olds or (member.kind not in (*DEFINITIONS, "key", "variable") and " id=" not in member.name):
            return olds
        renamed = self.renames.predecessor(member, header.extent)
        return [renamed] if renamed else []

    def _header_of(self, old: Member) -> str:
        return key_of(self.outline.source.lines[old.head])

    def _text_of(self, old: Member) -> Sequence[str]:
        return self.outline.source.lines[old.head : old.end]

    def _closest(self, header: Line, olds: list[Member]) -> Member:
        return max(olds, key=lambda old: likeness(self.outline.shape_of[self._header_of(old)], header.shape))

    def _retitled(self, member: Member) -> list[Member]:
        """The old section of the same level that starts with the same text, if the snippet lacks its heading."""
        if member.kind != "section" or self.told.only_adds:
            return []
        outline = self.outline
        if misspelt := self._misspelt(member):
            return misspelt
        first = next(filter(None, self.piece.rows[member.body : member.end]), None)
        places = outline.places.get(first.key, ()) if isinstance(first, Line) else ()
        if len(places) != 1 or not outline.members_at(places[0]):
            return []
        old = outline.members_at(places[0])[-1]
        if outline.position(old.body) != places[0] or self.piece.shows(self._header_of(old)):
            return []
        heading = [line.key for line in self.piece.lines(member.head, member.body)]
        return [old] if _level(heading) == _level(outline.keys[outline.position(old.head) : places[0]]) else []

    def _with_fewer_selectors(self, rule: Member, header: Line) -> list[Member]:
        """The one old rule that has half or more of this one's selectors, if the snippet keeps or marks its body."""
        own = set(rule.name.split(",")) if rule.kind == "rule" else set()
        if len(own) < 2:
            return []
        rules = (old for selector in own for old in self._rules.get(selector, ()))
        olds = [old for old in rules if set(old.name.split(",")) < own and 2 * (old.name.count(",") + 1) >= len(own)]
        if not self.piece.markers(rule.head, rule.end):
            shown, lines = {"", *(line.key for line in header.extent)}, self.outline.source.lines
            olds = [old for old in olds if shown.issuperset(map(key_of, lines[old.body : old.closer]))]
        return olds if len(olds) == 1 else []

    @cached_property
    def _rules(self) -> dict[str, list[Member]]:
        """The file's rules by their first selector."""
        rules: dict[str, list[Member]] = {}
        for old in self.outline.source.structure.walk():
            if old.kind == "rule":
                rules.setdefault(old.name.partition(",")[0], []).append(old)
        return rules

    def _misspelt(self, section: Member) -> list[Member]:
        """The old section whose title lacks a letter of this one's, or has one too many."""
        olds = (old for old in self.outline.source.structure.walk() if _differ_by_letter(old.name, section.name))
        return [old for old in olds if old.kind == "section" and not self.piece.shows(self._header_of(old))][:1]

    def _is_overload(self, member: Member, lines: Sequence[Line], olds: list[Member]) -> bool:
        """Whether a function with other parameters than its namesakes stands beside them, and replaces none."""
        if member.kind != "function" or not member.closed:
            return False
        told = self.told
        if "overload" in told.text.lower() or "重载" in told.text:
            return told.says("add", "changed") and not told.says("remove", "replace")
        adds = told.only_adds and (not self.lead.text or self.lead.only_adds)
        if adds and member.signature and not (re.search(_PARAMETER, told.text) or self._gains_parameters(lines, olds)):
            return True
        return self._delegates(member, lines, olds)

    def _gains_parameters(self, lines: Sequence[Line], olds: list[Member]) -> bool:
        """Whether the new text has every name of an old header, so that what is added may be just a parameter."""
        header = [*takewhile(lambda line: not line.key.endswith(("{", "=>")), lines)]
        outer_or_new = (line for line in lines if line.indent <= lines[-1].indent or not line.known)
        names = {name for line in (*lines[: len(header) + 1], *outer_or_new) for name in names_of(line.key)}
        headers = (" ".join(self.outline.source.lines[old.head : old.body]) for old in olds)
        return any(names.issuperset(names_of(header)) for header in headers)

    def _delegates(self, member: Member, lines: Sequence[Line], olds: list[Member]) -> bool:
        """Whether it calls its own name or another constructor, as no namesake did. Its header counts as one call."""
        calls = re.compile(rf"(?:(?<![.\w])|(?<=this\.)|(?<=self\.)){re.escape(short_name(member.name))}\(").findall
        if any(line.key.startswith(("this(", "self.init(")) or ") : this(" in line.key for line in lines):
            return not any("this(" in text or "self.init(" in text for old in olds for text in self._text_of(old))
        recursed = any(calls(text) for old in olds for text in self._text_of(old)[old.body - old.head :])
        return not recursed and sum(len(calls(line.key)) for line in lines if line.shape.job != "comment") > 1

    def _reassigns(self, member: Member, header: Line, parents: Sequence[Member]) -> bool:
        """Whether it sets a name that the file has, inside a function. That is a statement, and no new member."""
        is_mapping = self.outline.language.data and len(header.extent) > 1
        local = header.indent > 0 and (not parents or parents[0].kind in ("function", "call")) and not is_mapping
        return local and member.kind in ("variable", "key") and member.name in self.outline.uses

    def _own_lines(self, member: Member, header: Line) -> Sequence[Line]:
        """The lines that come with a new member. Above one that is no definition, an old comment is only context."""
        if member.kind in DEFINITIONS:
            lines = [*self._comment_above(member.start), *header.extent]
            if member.kind == "section" and lines[-1].key in ("---", "***") and lines[-1].known and lines[-1].blanks:
                lines.pop()  # A rule parts sections, and may be the old one.
            while lines[-1].shape.job == "comment" and lines[-1].known and lines[-1].indent <= header.indent:
                lines.pop()  # The parser may take the comment below a body for its last line.
            return lines
        if header.extent[0].shape.bare:
            return header.extent
        own = dropwhile(lambda line: line.known and line.shape.job == "comment", header.extent)
        return [*self._comment_above(member.start), *own]

    def _comment_above(self, start: int) -> list[Line]:
        """A new block comment that a blank line parts from its member."""
        lines: list[Line] = []
        for item in filter(None, reversed(self.piece.rows[max(0, start - _LONGEST_COMMENT) : start])):
            if isinstance(item, Gap) or item.shape.job != "comment" or not (lines or item.shape.net < 0):
                break
            lines.append(item)
            if item.shape.net > 0:
                return [] if all(line.known for line in lines) else lines
        return []


def _differ_by_letter(one: str, other: str) -> bool:
    """Whether one is the other without a letter from its inside."""
    short, long = sorted((one, other), key=len)
    shortened = (long[:at] + long[at + 1 :] for at in range(1, len(long) - 1) if long[at].isalpha())
    return len(long) == len(short) + 1 > _SHORTEST_TITLE and short in shortened


def _level(heading: list[str]) -> str:
    """The signs before a heading, or the one that underlines it."""
    return heading[0].partition(" ")[0] if heading[0][0] == "#" else heading[-1][0]
