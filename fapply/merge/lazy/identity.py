"""Which members of a snippet the file has, which are new, and which are old ones under a new name."""

from __future__ import annotations

import re
from collections import Counter

from fapply.merge.lazy.hunks import Gap, Line
from fapply.merge.lazy.imports import Imports
from fapply.merge.lazy.outline import DEFINITIONS, Outline
from fapply.merge.lazy.shapes import key_of, names_of
from fapply.merge.lazy.told import Told, short_name
from fapply.text.structure import Member, piece_members

#: A constant may become a function, and a variable an import, without becoming something else.
_CODE = {"function", "variable", "type"}


def find_renames(lines: list[Line], outline: Outline, told: Told) -> dict[str, str]:
    """The old name of each new one, if the prose says so or every line that has the old name changes with it."""
    shown = {name for line in lines if line.shape.job != "comment" for name in names_of(line.key)}
    spoken = told.about("rename", "replace")
    votes: Counter[tuple[str, str]] = Counter()
    for index, line in [(index, line) for index, line in enumerate(lines) if not line.known][:200]:
        for new in sorted({name for name in names_of(line.key) if name not in outline.uses}):
            olds = _old_names(line.key, new, outline)
            for old, at in olds.items():
                around = [other.key for other in lines[max(0, index - 1) : index + 2] if other is not line]
                enclosed = around == [*outline.keys[max(0, at - 1) : at], *outline.keys[at + 1 : at + 2]]
                if old not in shown and (len(olds) == 1 or enclosed or {new, old} <= spoken):
                    votes[new, old] += 1 + enclosed
    renames = {}
    for (new, old), count in sorted(votes.items(), key=lambda vote: vote[1]):
        if {new, old} <= spoken or (count >= max(2, outline.uses[old] / 2) and not told.only_adds):
            renames[new] = old
    if told.says("rename"):
        spoken = told.about("rename")
        news = [name for name in sorted(spoken & shown) if name not in outline.uses and name not in renames]
        olds = [name for name in sorted(spoken - shown) if name in outline.uses and outline.source.structure.named(name)]
        if len(news) == 1 == len(olds):
            renames[news[0]] = olds[0]
    return renames


def _old_names(key: str, new: str, outline: Outline) -> dict[str, int]:
    """The names that make this line one of the file's, in place of a new name. Each with that line's position."""
    head, *_, tail = key.split(new)
    alike = (old for old in outline.places if old.startswith(head) and old.endswith(tail))
    named = (("".join(names_of(old[len(head) :])[:1]), old) for old in (alike if head or len(tail) > 2 else ()))
    return {name: outline.places[old][0] for name, old in named if name and old == key.replace(new, name)}


class Identities:
    """Reads the members of one snippet, and marks its lines."""

    def __init__(self, items: list[Line | Gap], imports: Imports, told: Told, renames: dict[str, str]) -> None:
        self.imports, self.told, self.renames = imports, told, renames
        self.outline = outline = imports.outline
        #: The snippet as it is parsed: `None` for a blank line.
        self.items: list[Line | Gap | None] = []
        for item in items[:-1]:
            self.items += [*[None] * item.blanks, item]
        self.edge = items[-1]
        texts = [" " * item.indent + item.text.lstrip() if isinstance(item, Line) else "" for item in self.items]
        gaps = {index for index, item in enumerate(self.items) if isinstance(item, Gap)}
        self._mark(piece_members(texts, outline.source.path, gaps), None)

    def _mark(self, members: list[Member], parents: tuple[Member, ...] | None) -> None:
        found = [self._namesakes(member, parents) for member in members]
        claimed = {old for member, olds in zip(members, found, strict=True) for old in olds if old.key == member.key}
        for member, olds in zip(members, found, strict=True):
            header = self.items[member.head]
            if not isinstance(header, Line) or header.member:
                continue
            lines = [item for item in self.items[member.start : member.end] if isinstance(item, Line)]
            olds = [old for old in olds if key_of(self.outline.source.lines[old.head]) == header.key] or olds
            if all(old.signature != member.signature for old in olds):
                olds = [] if self._overloads(member, lines, olds) else [old for old in olds if old not in claimed]
            header.member, header.namesakes, header.extent = member, tuple(olds), tuple(lines)
            header.whole = self._is_whole(member, header, lines)
            reassigns = member.kind in ("variable", "key") and header.indent and (not parents or parents[0].kind == "function") and member.name in self.outline.uses
            if not olds and header.whole and not header.known and member.name and member.kind != "element" and not reassigns:
                for line in lines:
                    line.fresh = header
            elif member.end > member.head + 1:
                self._mark(member.children, tuple(olds) or None)

    def _namesakes(self, member: Member, parents: tuple[Member, ...] | None) -> list[Member]:
        keys = [item.key for item in self.items[member.head : member.end] if isinstance(item, Line)]
        header = self.items[member.head]
        if member.kind in ("import", "variable") and isinstance(header, Line) and (not header.indent or member.kind == "import"):
            new = self.imports.read(keys, member)
            if new and (not header.indent or header.shape.job != "import") and member.closed:
                return self.imports.namesakes(new)
        name = member.name
        if old := self.renames.get(short_name(name)):
            name = name.removesuffix(short_name(name)) + old
        if parents:
            olds = [child for parent in parents for child in parent.children if child.name == name]
        else:
            olds = []
        if not olds and name and not (parents and self._directly_under(member)):
            olds = self.outline.source.structure.named(name)
        same = [old for old in olds if old.kind == member.kind]
        olds = same or [old for old in olds if {old.kind, member.kind} <= _CODE and old.parent and not old.parent.parent]
        return [old for old in olds if old.signature == member.signature] or olds

    def _directly_under(self, member: Member) -> bool:
        """Whether a member surely belongs to the parent that the snippet shows. Behind a marker it may not."""
        parent = member.parent
        if parent is None:
            return False
        gaps = [item for item in self.items[parent.head : member.head] if isinstance(item, Gap)]
        header, line = self.items[parent.head], self.items[member.head]
        if not gaps or not isinstance(header, Line) or not isinstance(line, Line):
            return True
        framed = parent.closed and parent.closer < parent.end
        return not line.known and all(gap.indent > header.indent for gap in gaps) and (framed or line.indent <= gaps[-1].indent)

    def _overloads(self, member: Member, lines: list[Line], olds: list[Member]) -> bool:
        """Whether a member with the name of others, and with other parameters, stands beside them."""
        if not olds or member.kind != "function" or not member.closed:
            return False
        if "overload" in self.told.text.lower() or "重载" in self.told.text:
            return self.told.says("add", "changed") and not self.told.says("remove", "replace")
        calls = re.compile(rf"(?:(?<![.\w])|(?<=this\.)|(?<=self\.)){re.escape(short_name(member.name))}\(").findall
        source = self.outline.source.lines
        recurses = any(calls(line) for old in olds for line in source[old.body : old.end])
        return not recurses and sum(len(calls(line.key)) for line in lines if line.shape.job != "comment") > 1

    def _is_whole(self, member: Member, header: Line, lines: list[Line]) -> bool:
        if not member.closed or any(isinstance(item, Gap) for item in self.items[member.head : member.end]):
            return False
        last = lines[-1]
        if sum(line.shape.net for line in lines) > 0 or (last.shape.opens and last.shape.job != "comment"):
            return False
        following = next((item for item in self.items[member.end :] if item), self.edge)
        if last is header or last.indent == header.indent or isinstance(following, Line) or member.kind not in DEFINITIONS:
            return True
        # Without a closer, the end is open: is the last line one in the middle of an old body?
        outline = self.outline
        goes_on = [outline.indents[at + 1] > header.indent for at in outline.places.get(last.key, ())]
        if last.shape.leaves and last.indent <= header.indent + outline.step:
            return True
        return following.indent <= header.indent and not (goes_on and all(goes_on))
