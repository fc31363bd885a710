"""The names that removed lines define, and whether anything still needs them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.shapes import Shape, names_of
from fapply.merge.lazy.told import short_name

_KEYWORDS = frozenset(
    ("import", "export", "type", "as", "const", "let", "var", "use", "using", "pub", "static", "self", "_")
)


def defined_by(shape: Shape) -> list[str]:
    """The names that an import or an assignment brings into being."""
    key = shape.key
    if shape.job == "import":
        listed = key.partition(" import ")[2] or key.partition(" from ")[0].partition(" = ")[0]
        if listed == key and key.rstrip(";")[-1] in "\"'>":
            return []
        names = names_of(re.sub(r"\w+ as ", "", listed.rpartition(".")[2].rpartition("::")[2]))
        return [name for name in names if name not in _KEYWORDS]
    assigns = shape.job == "set" and re.search(r" :?= ", key) and not re.search(r"""[.'"@>]|\w\[""", shape.name)
    return names_of(shape.name) if assigns else []


class Names:
    def __init__(self, outline: Outline, lines: Sequence[Line], struck: set[str]) -> None:
        """`struck` holds the lines that the edit's diffs remove."""
        self.outline, self.lines, self._struck = outline, lines, struck
        self._defined: dict[tuple[int, int], list[tuple[str, range]]] = {}

    @cached_property
    def _redefined(self) -> set[str]:
        """What the edit's new lines define."""
        found: set[str] = set()
        for line in self.lines:
            if not line.known or line.fresh or line.member:
                found.update(
                    names_of(line.key)
                    if line.shape.opens
                    and not line.known
                    and re.search(r"\b(?:for|as|let|catch|lambda)\b|=>|\|", line.key)
                    else defined_by(line.shape)
                )
                if line.member and line.member.kind == "import":
                    found.update(name for part in line.extent for name in names_of(part.key))
                elif line.member and line.member.kind in ("function", "type", "variable"):
                    found.update(
                        names_of(line.key) if line.member.kind == "function" else [short_name(line.member.name)]
                    )
        return found

    def defined(self, start: int, end: int) -> list[tuple[str, range]]:
        """The names that only these lines define, each with the positions in which it is seen."""
        if (start, end) not in self._defined:
            self._defined[start, end] = list(self._read(start, end)) if not self.outline.language.prose else []
        return self._defined[start, end]

    def _read(self, start: int, end: int) -> Iterator[tuple[str, range]]:
        outline = self.outline
        if outline.language.data or outline.language.name == "sql" or start == end:
            return
        function = next(
            (
                m
                for m in reversed(outline.members_at(start))
                if m.kind in ("function", "call") and m.head < outline.rows[start]
            ),
            None,
        )
        scope = (
            range(outline.position(function.head), outline.position(function.end)) if function else range(outline.size)
        )
        earlier = {name for key in outline.keys[scope.start : start] for name in names_of(key)} if function else set()
        at = start
        while at < min(end, start + 400):
            member = next((m for m in outline.members_at(at) if m.head == outline.rows[at]), None)
            if member and member.kind in ("function", "type", "variable") and outline.position(member.end) <= end:
                names = [short_name(member.name)] if " " not in member.name else defined_by(outline.shape(at))
                names = names if function or len(outline.source.structure.named(member.name)) == 1 else []
                following = outline.position(member.end)
            else:
                names, following = defined_by(outline.shape(at)), at + 1
            yield from ((name, scope) for name in names if name and name not in earlier)
            at = max(following, at + 1)

    def fates(
        self, start: int, end: int, removed: Sequence[range], added: Sequence[tuple[int, str]]
    ) -> tuple[list[str], list[str]]:
        """Of the names that these lines define: those that the result still uses, and those whose uses all go."""
        keys = self.outline.keys
        defined = [(name, scope) for name, scope in self.defined(start, end) if name not in self._redefined]
        dangling, spent = [], []
        for name, scope in defined:
            users = [at for at in scope if name in keys[at] and not start <= at < end and name in self.used(keys[at])]
            new = any(
                name in text and scope.start <= at <= scope.stop and name in self.used(text) for at, text in added
            )
            staying = (at for at in users if keys[at] not in self._struck)
            if new or any(not any(at in gone for gone in removed) for at in staying):
                dangling.append(name)
            elif users and len(scope) == self.outline.size:
                spent.append(name)
        return dangling, spent

    def used(self, text: str) -> list[str]:
        return (
            []
            if self.outline.shape_of[text.strip()].job == "comment"
            else names_of(re.sub(r"""'[^'{$]*'|"[^"{$]*"|\s(?:#|//) .*""", "", text[:1000]))
        )
