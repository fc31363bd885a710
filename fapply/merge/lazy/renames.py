"""Names that an edit changes. A new name is an old one's only with evidence: the prose, or callers that change too.

A snippet shows `def fetch_user(id):` and `user = fetch_user(7)`, where the file has both lines with `get_user`. Taken
for a new function, `fetch_user` would be added and `get_user` left behind.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from os.path import commonprefix

from fapply.answer.text import defined_by
from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.outline import DEFINITIONS, Outline
from fapply.merge.lazy.shapes import LEAD_JOBS, Shape, names_of
from fapply.merge.lazy.told import Told, short_name
from fapply.text.structure import Member

#: Bounds on the work: the new lines that vote, and the new names of each.
_MOST_VOTERS = 200
_MOST_NAMES = 3
#: And the lines of a new body that are looked up, the places of each, and the old definitions that are tried.
_MOST_BODY_LINES = 60
_MOST_PLACES = 3
_MOST_DONORS = 3
#: In characters: shorter parts of a name, and shorter ends of a line, match by chance.
_SHORTEST_PART = 4
_SHORTEST_TAIL = 3
#: "`old` → `new`" says a rename in any language.
_ARROW = r"`(\w+)(?:\(\))?` ?(?:→|[-=]+>) ?`(\w+)(?:\(\))?`"
#: "Replace `old` with `new`".
_WITH = r"(?i)replac\w+ (?:the )?`?(\w+)(?:\(\))?`? (?:with|by) (?:an? )?`?(\w+)"
#: "`old` to `new`", or "the old parameter to new".
_FROM_TO = (
    r"(\w+)(?:\(\))?`?(?: (?:parameter|argument|variable|constant|field|function|method|handler|class))? to `?(\w+)"
)


class Renames:
    def __init__(self, lines: Sequence[Line], markers: str, outline: Outline, told: Told) -> None:
        """`markers` is the text of the edit's markers. What they name stays as it is."""
        self.outline, self.told, self.lines = outline, told, lines
        #: The names in the edit's code, and those that its words say are renamed or replaced.
        self._shown = {name for line in lines if line.shape.job != "comment" for name in names_of(line.key)}
        arrows = {name for pair in re.findall(_ARROW, told.text) for name in pair}
        self._spoken = told.about("rename", "replace") | arrows
        #: How many lines of the edit are lines of the file but for a new name in place of an old one.
        self._votes = self._count_votes()
        kept = set(names_of(markers)) | (self._landmarks if self._votes else set())
        #: The old name of each new one.
        self.old = {new: old for new, old in self._voted().items() if old not in kept}
        self.old.update(self._stated())
        self.old.update(self._remarked())
        self.old.update(self._retitled())
        self.old.update(self._listed())

    @cached_property
    def _landmarks(self) -> set[str]:
        """The names beside which the words put something, and of which they say nothing else."""
        return self.told.landmarks(self.outline) - self._spoken

    def _count_votes(self) -> Counter[tuple[str, str]]:
        """A line that fits several old names votes only for one that its neighbours or the words confirm."""
        keys, lines = self.outline.keys, self.lines
        votes: Counter[tuple[str, str]] = Counter()
        for index in [index for index, line in enumerate(lines) if not line.known][:_MOST_VOTERS]:
            line = lines[index]
            around = [other.key for other in lines[max(0, index - 1) : index + 2] if other is not line]
            for new in sorted({name for name in names_of(line.key) if name not in self.outline.uses})[:_MOST_NAMES]:
                olds = {} if _stands_under(line, new) else self._old_names(line.key, new)
                for old, at in olds.items():
                    enclosed = around == [*keys[max(0, at - 1) : at], *keys[at + 1 : at + 2]]
                    votes[new, old] += len(olds) == 1 or enclosed or {new, old} <= self._spoken
        return +votes

    def _old_names(self, key: str, new: str) -> dict[str, int]:
        """The names that make this line one of the file's, in place of a new name. Each with that line's position."""
        head, *_, tail = key.split(new)
        alike = self.outline.starting_with(head) if head or len(tail) >= _SHORTEST_TAIL else ()
        named = (("".join(names_of(old[len(head) :])[:1]), old) for old in alike if old.endswith(tail))
        return {name: self.outline.places[old][0] for name, old in named if name and old == key.replace(new, name)}

    def _voted(self) -> dict[str, str]:
        """The renames that lines show and that the words or the callers confirm. The most votes come last, and win."""
        renamed = " ".join(self.told.objects("rename"))
        found = {}
        for new, old in sorted(self._votes, key=self._votes.__getitem__):
            said = {new, old} <= self._spoken or f"`{old}`" in renamed
            if old not in self._shown and (said or self._callers_agree(new, old)):
                found[new] = old
        return found

    def _callers_agree(self, new: str, old: str) -> bool:
        """Whether half of the old name's uses change, or all but its import."""
        if self.told.only_adds or self.outline.language.data:
            return False
        votes, uses = self._votes[new, old], self.outline.uses[old]
        return votes >= max(2, uses / 2) or (votes == uses - 1 and self._is_imported_and_used(new))

    def _is_imported_and_used(self, name: str) -> bool:
        """Whether a new name is imported, and stands in place of an old one in a line that is no import."""
        holders = [line for line in self.lines if name in names_of(line.key)]
        uses = (line for line in holders if line.shape.job != "import" and self._old_names(line.key, name))
        return any(line.shape.job == "import" for line in holders) and any(uses)

    def _stated(self) -> dict[str, str]:
        """The rename that the words alone give, if they have just one new name and one old member's."""
        outline, spoken = self.outline, self.told.about("rename")
        news = [name for name in spoken & self._shown if name not in outline.uses and name not in self.old]
        olds = [name for name in spoken - self._shown if name in outline.uses and outline.source.structure.named(name)]
        if not news and len(olds) == 1:
            # They give only the old name. The new one has it as a part, or is the only new definition.
            defined = {defined_by(line.key) for line in self.lines if not line.known} - {None}
            unknown = (name for name in self._shown if name not in outline.uses)
            news = [name for name in unknown if olds[0] in name or defined == {name}]
        return {news[0]: olds[0]} if len(news) == len(olds) == 1 else {}

    def _remarked(self) -> dict[str, str]:
        """The header that ends in `# was old_name`, and has one name that the file lacks."""
        found = {}
        for line in self.lines:
            olds = [remark.split("`")[1] for remark in line.remarks if remark.startswith("renamed from `")]
            news = [name for name in names_of(line.key) if name not in self.outline.uses] if olds else []
            if len(news) == 1 and self.outline.source.structure.named(olds[0]):
                found[news[0]] = olds[0]
        return found

    def _listed(self) -> dict[str, str]:
        """The renames that the words give as `old to new`, where the edit has the new name and drops the old one."""
        pairs = re.findall(_FROM_TO, self.told.text, re.ASCII) if self.told.says("rename") else ()
        named = self.outline.source.structure.named
        return {
            new: old
            for old, new in pairs
            if new in self._shown and old in self.outline.uses and old not in (new, "it") and not named(new)
            if old not in self._shown or any(member.kind == "function" for member in named(old))
        }

    def _retitled(self) -> dict[str, str]:
        """The headings that the words quote in pairs: the file's one, and then the snippet's."""
        if not self.outline.language.prose or not self.told.says("rename"):
            return {}
        named, headings = self.outline.source.structure.named, {line.key.lstrip("# ") for line in self.lines}
        pairs = pairwise(self.told.quoted)
        return {new: old for old, new in pairs if new in headings - {old} and not named(new) and named(old)}

    def predecessor(self, member: Member, lines: Sequence[Line]) -> Member | None:
        """The old member of which one with no namesake is the renamed version. A definition's name goes into `old`."""
        if self.told.only_adds:
            return None
        has_body = member.kind in DEFINITIONS or (member.kind == "key" and len(lines) > 1 and lines[0].key[0] != "[")
        return (
            self._by_analogy(member)
            or self._by_words(member)
            or (self._by_body if has_body else self._by_value)(member, lines)
        )

    def _by_words(self, member: Member) -> Member | None:
        """The one old member of its kind that the words replace with it, if the edit drops that name."""
        name = member.name.rpartition(" ")[2].removeprefix("id=")
        pairs = re.findall(_WITH, self.told.text) if name in self.told.names and self.told.says("replace") else ()
        names = {member.name.removesuffix(name) + old for old, new in pairs if new == name and old not in self._shown}
        olds = [old for one in names for old in self.outline.source.structure.named(one) if old.kind == member.kind]
        return olds[0] if len(olds) == 1 else None

    def _by_value(self, member: Member, lines: Sequence[Line]) -> Member | None:
        """The variable that the words say is replaced, if the new one has its value and the edit drops its name."""
        value = lines[-1].key.partition(" = ")[2] if member.kind == "variable" else ""
        source, names = self.outline.source, sorted(self.told.removed - self._shown) if value else ()
        olds = [
            old for name in names for old in source.structure.named(name) if f" = {value}" in source.lines[old.head]
        ]
        return olds[0] if len(olds) == 1 else None

    def _by_analogy(self, member: Member) -> Member | None:
        """If `DraftState` became `FinalState`, then `runFinal` is what was `runDraft`."""
        for came, went in [pair for new, old in self.old.items() for pair in _forms(new, old)]:
            name = member.name.replace(came, went)
            if min(len(came), len(went)) < _SHORTEST_PART or name == member.name or name in self._shown:
                continue
            found = self.outline.source.structure.named(name)
            if len(found) == 1 and found[0].kind == member.kind:
                self.old[short_name(member.name)] = short_name(name)
                return found[0]
        return None

    def _by_body(self, member: Member, lines: Sequence[Line]) -> Member | None:
        """The old definition with the same body, or with much of it if the words or a caller say that it goes."""
        outline, new = self.outline, short_name(member.name)
        worded = [line for line in lines if not line.shape.bare]
        places = (at for line in worded[:_MOST_BODY_LINES] for at in outline.places.get(line.key, ())[:_MOST_PLACES])
        donors = Counter(old for at in places for old in outline.members_at(at) if old.kind == member.kind)
        for old, shared in donors.most_common(_MOST_DONORS):
            name, old_header = short_name(old.name), outline.keys[outline.position(old.head)]
            if old.name == member.name or any(line.key == old_header for line in self.lines):
                continue
            # A third of the new lines, and a sixth of the old ones.
            alike = 3 * shared >= len(worded) and 6 * shared >= len(outline.span(old))
            if self._has_same_body(member, lines, old) or (alike and self._gives_way(name, old_header, new, lines)):
                if new != name:
                    self.old[new] = name
                return old
        return None

    def _has_same_body(self, member: Member, lines: Sequence[Line], old: Member) -> bool:
        """Nobody adds a second definition with the very same body, unless that is a single line."""
        outline = self.outline
        keys = outline.keys[outline.position(old.body) : outline.position(old.closer)]
        old_body = [key for key in keys if outline.shape_of[key].job != "comment"]
        body = _body_of(member, lines)
        header_lines = len(body) - len(old_body)
        if body[-len(old_body) :] != old_body or header_lines >= member.body - member.head:
            return False
        is_new_selector = member.kind == "rule" and not outline.source.structure.named(member.name)
        telling = len(old_body) > 1 or is_new_selector or self.told.says("rename", "replace")
        return telling and any(outline.has_once(key) for key in old_body)

    def _gives_way(self, old: str, old_header: str, new: str, lines: Sequence[Line]) -> bool:
        """Whether the edit drops the old name, and a caller or the words put the new one in its place."""
        if (
            old in self._shown
            or old in self._landmarks
            or any(other != new and was == old for other, was in self.old.items())
        ):
            return False
        header = next((line for line in lines if line.shape.job not in LEAD_JOBS), lines[0])
        own_vote = old_header == header.key.replace(new, old)
        if self._votes[new, old] > own_vote or old in self._spoken:
            return True
        lost_words = Shape(old).words - Shape(new).words
        return bool(lost_words) and lost_words <= {word.lower() for word in self._spoken}


def _stands_under(line: Line, name: str) -> bool:
    """Whether a line is under a header with this name. A definition's own body is no caller of it."""
    header = line.parent
    while header and name not in header.key:
        header = header.parent
    return header is not None


def _forms(new: str, old: str) -> list[tuple[str, str]]:
    """How a rename may show within another name: as it is, with a capital, or only by the parts that differ."""
    return [(new, old), (_capital(new), _capital(old)), _differing_parts(new, old)]


def _capital(name: str) -> str:
    return name[:1].upper() + name[1:]


def _differing_parts(one: str, other: str) -> tuple[str, str]:
    """Two names without the start and the end that they share."""
    start = len(commonprefix([one, other]))
    end = len(commonprefix([one[start:][::-1], other[start:][::-1]]))
    return one[start : len(one) - end], other[start : len(other) - end]


def _body_of(member: Member, lines: Sequence[Line]) -> list[str]:
    """The code under a member's first line. A section's text is not indented."""
    code = [line for line in lines if line.shape.job != "comment"]
    if member.kind == "section":
        return [line.key for line in code if line.indent >= lines[0].indent][1:]
    return [line.key for line in code if line.indent > lines[0].indent]
