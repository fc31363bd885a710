"""Names that an edit changes. A new name is an old one's only with evidence: the prose, or callers that change too."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from os.path import commonprefix

from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.shapes import Shape, names_of
from fapply.merge.lazy.told import Told, short_name
from fapply.text.structure import Member

_MOST_LINES = 200
#: "`old` → `new`" says a rename in any language.
_ARROW = r"`(\w+)(?:\(\))?` ?(?:→|[-=]+>) ?`(\w+)(?:\(\))?`"


class Renames:
    def __init__(self, lines: Sequence[Line], outline: Outline, told: Told) -> None:
        self.outline, self.told, self.lines = outline, told, lines
        self._shown = {name for line in lines if line.shape.job != "comment" for name in names_of(line.key)}
        arrows = {name for pair in re.findall(_ARROW, told.text) for name in pair}
        self._spoken = told.about("rename", "replace") | arrows
        #: How many lines of the edit are lines of the file but for a new name in place of an old one.
        self._votes = self._count_votes()
        #: The old name of each new one.
        self.old: dict[str, str] = {}
        renamed = " ".join(told.objects("rename"))
        for (new, old), count in sorted(self._votes.items(), key=lambda vote: vote[1]):
            agreed = (
                (
                    count >= max(2, outline.uses[old] / 2)
                    or (count + 1 == outline.uses[old] > 1 and self._is_imported_and_used(new))
                )
                and not told.only_adds
                and not outline.language.data
            )
            if old not in self._shown and ({new, old} <= self._spoken or f"`{old}`" in renamed or agreed):
                self.old[new] = old
        spoken = told.about("rename")
        news = [name for name in sorted(spoken & self._shown) if name not in outline.uses and name not in self.old]
        olds = [
            name
            for name in sorted(spoken - self._shown)
            if name in outline.uses and outline.source.structure.named(name)
        ]
        if len(news) == 1 == len(olds):
            self.old[news[0]] = olds[0]

    def _is_imported_and_used(self, name: str) -> bool:
        """Whether a new name is imported, and stands in place of an old one in a line that is no import."""
        holders = [line for line in self.lines if name in names_of(line.key)]
        uses = (line for line in holders if line.shape.job != "import" and self._old_names(line.key, name))
        return any(line.shape.job == "import" for line in holders) and any(uses)

    def _count_votes(self) -> Counter[tuple[str, str]]:
        outline, lines = self.outline, self.lines
        votes: Counter[tuple[str, str]] = Counter()
        for index in [index for index, line in enumerate(lines) if not line.known][:_MOST_LINES]:
            line = lines[index]
            around = [other.key for other in lines[max(0, index - 1) : index + 2] if other is not line]
            for new in sorted({name for name in names_of(line.key) if name not in outline.uses})[:3]:
                inside = line.parent
                while inside and new not in inside.key:
                    inside = inside.parent
                olds = {} if inside else self._old_names(line.key, new)  # Its own body is no caller.
                for old, at in olds.items():
                    enclosed = around == [*outline.keys[max(0, at - 1) : at], *outline.keys[at + 1 : at + 2]]
                    votes[new, old] += len(olds) == 1 or enclosed or {new, old} <= self._spoken
        return +votes

    def _old_names(self, key: str, new: str) -> dict[str, int]:
        """The names that make this line one of the file's, in place of a new name. Each with that line's position."""
        head, *_, tail = key.split(new)
        alike = self.outline.starting_with(head) if head or len(tail) > 2 else ()
        named = (("".join(names_of(old[len(head) :])[:1]), old) for old in alike if old.endswith(tail))
        return {name: self.outline.places[old][0] for name, old in named if name and old == key.replace(new, name)}

    def _by_analogy(self, member: Member) -> Member | None:
        """If `OldState` became `NewState`, then `runNew` is what was `runOld`."""
        for new, old in list(self.old.items()):
            start = len(commonprefix([new, old]))
            end = len(commonprefix([new[start:][::-1], old[start:][::-1]]))
            came, went = new[start : len(new) - end], old[start : len(old) - end]
            name = member.name.replace(came, went) if min(len(came), len(went)) > 3 else member.name
            found = self.outline.source.structure.named(name) if name != member.name and name not in self._shown else []
            if len(found) == 1 and found[0].kind == member.kind:
                self.old[short_name(member.name)] = short_name(name)
                return found[0]
        return None

    def predecessor(self, member: Member, lines: Sequence[Line]) -> Member | None:
        """The old definition that has much of a new one's body, if the prose or a caller says that one replaces it."""
        outline, new = self.outline, short_name(member.name)
        if not self.told.only_adds and (old := self._by_analogy(member)):
            return old
        worded = [line for line in lines if not line.shape.bare]
        body = [
            line.key
            for line in lines
            if line.shape.job != "comment" and line.indent > lines[0].indent - (member.kind == "section")
        ][member.kind == "section" :]
        if self.told.only_adds or not any(line.known for line in worded):
            return None
        places = (at for line in worded[:60] for at in outline.places.get(line.key, ())[:3])
        donors = Counter(old for at in places for old in outline.members_at(at) if old.kind == member.kind)
        header = next((line for line in lines if line.shape.job not in ("comment", "attribute")), lines[0])
        for old, count in donors.most_common(3):
            name, head = short_name(old.name), outline.position(old.head)
            inside = [
                key
                for key in outline.keys[outline.position(old.body) : outline.position(old.closer)]
                if outline.shape_of[key].job != "comment"
            ]
            twins = (
                any(len(outline.places[key]) == 1 for key in inside)
                and inside == body[-len(inside) :]
                and len(body) - len(inside) <= member.body - member.head
            )
            defined = any(line.key == outline.keys[head] for line in self.lines)
            if (
                twins
                and not defined
                and (len(inside) > 1 or self.told.says("rename", "replace") or member.kind == "rule")
                and name != new
            ):
                self.old[new] = name  # Nobody adds a second definition with the very same body.
                return old
            if 3 * count < len(worded) or 3 * count < len(outline.span(old)) / 2 or name == new:
                continue
            lost = Shape(name).words - Shape(new).words
            spoken = name in self._spoken or (bool(lost) and lost <= {word.lower() for word in self._spoken})
            calls = self._votes[new, name] > (outline.keys[head] == header.key.replace(new, name))
            if not defined and (calls or spoken) and name not in self._shown:
                self.old[new] = name
                return old
        return None
