"""The file's members that a member of the snippet may be, going by its name and its parent.

A `save` shown under `class Order:` is `Order.save`, however like `Cart.save` its body is.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.imports import Imports
from fapply.merge.lazy.piece import Piece
from fapply.merge.lazy.renames import Renames
from fapply.merge.lazy.told import short_name
from fapply.text.structure import Member

#: At the top of a file, a constant may become a function without becoming something else.
_INTERCHANGEABLE = {"function", "variable", "type"}
#: Elements that a page has so few of that the tag alone names them.
_SINGULAR_TAGS = ("script", "style", "head", "body", "main", "footer", "h1")
#: The clauses of an Elixir function differ by the atoms and the events that they match.
_atoms = re.compile(r'(?<![\w:]):\w+|(?<=\()"[^"]*"').findall


class Namesakes:
    def __init__(self, piece: Piece, imports: Imports, renames: Renames) -> None:
        self.piece, self.outline, self.imports, self.renames = piece, piece.outline, imports, renames

    def of(self, member: Member, parents: Sequence[Member]) -> list[Member]:
        """`parents` are the namesakes of the member's parent, if the snippet shows one that the file has."""
        if (imported := self._old_imports(member)) is not None:
            return imported
        olds = self._of_kind(member, self._same_clause(member, self._named(member, parents)), parents)
        return [old for old in olds if old.signature == member.signature] or olds

    def _old_imports(self, member: Member) -> list[Member] | None:
        """An import is known by its module and its names. None if the member is to be looked up by name instead."""
        header = self.piece.rows[member.head]
        if member.kind not in ("import", "variable") or not member.closed or not isinstance(header, Line):
            return None
        if header.indent and (member.kind == "variable" or header.shape.job == "import"):
            return None  # It is local to a function.
        new = self.imports.read([line.key for line in self.piece.lines(member.head, member.end)], member)
        if not new:
            return None
        old_names = frozenset(self.renames.old.get(name, name) for name in new.names)
        if found := self.imports.namesakes(new._replace(names=old_names)):
            return found
        nested = any(old.parent and old.parent.parent for old in self.outline.source.structure.named(member.name))
        return None if nested else []

    def _named(self, member: Member, parents: Sequence[Member]) -> list[Member]:
        """The members of that name under the parents, or anywhere if the member may have another parent."""
        name = member.name
        if not name or (member.kind == "element" and " " not in name and name not in _SINGULAR_TAGS):
            return []
        if old_name := self.renames.old.get(short_name(name)):
            name = name.removesuffix(short_name(name)) + old_name
        children = [child for parent in parents for child in parent.children if child.name == name]
        if (children and member.kind != "function") or (parents and self._is_surely_child(member)):
            return children
        olds = self.outline.source.structure.named(name)
        header = self.piece.rows[member.head]
        if member.kind == "rule" and header and not header.indent and not self.piece.markers(member.head, member.end):
            olds = [
                old for old in olds if not (old.parent and old.parent.kind == "rule")
            ] or olds  # Not one under `@media`.
        has_fields = member.kind == "arm" and "::" in name and "{" in name  # They may change.
        return olds or ([*self._variants.get(_variant(name), ())] if has_fields else [])

    @cached_property
    def _variants(self) -> dict[str, list[Member]]:
        """The file's members by their names without the fields."""
        variants: dict[str, list[Member]] = {}
        for old in self.outline.source.structure.walk():
            variants.setdefault(_variant(old.name), []).append(old)
        return variants

    def _same_clause(self, member: Member, olds: list[Member]) -> list[Member]:
        source = self.outline.source
        lines = self.piece.lines(member.head, member.end) if source.path.endswith((".ex", ".exs")) else ()
        atoms = _atoms(lines[0].key) if lines else []
        return [old for old in olds if _atoms(source.lines[old.head]) in ([], atoms)] if atoms else olds

    def _of_kind(self, member: Member, olds: list[Member], parents: Sequence[Member]) -> list[Member]:
        """Those of the member's kind, or else of a kind that it may have had."""
        kinds = [(old, {old.kind, member.kind}) for old in olds]
        return (
            [old for old in olds if old.kind == member.kind]
            # `save: function () {` may become `save() {`.
            or [old for old, both in kinds if both == {"key", "function"} and self._is_level(member, old, parents)]
            or [old for old, both in kinds if both <= _INTERCHANGEABLE and old.parent and not old.parent.parent]
        )

    def _is_level(self, member: Member, old: Member, parents: Sequence[Member]) -> bool:
        header, indent = self.piece.rows[member.head], self.outline.indents[self.outline.position(old.head)]
        if header is None:
            return False
        is_dedented = not header.indent and "function" in self.outline.source.lines[old.head]
        return (header.indent == indent or is_dedented) and (not parents or old.parent in parents)

    def _is_surely_child(self, member: Member) -> bool:
        """Whether a member belongs to the parent that the snippet shows. A marker between them may hide another."""
        parent, language = member.parent, self.outline.language
        if parent is None:
            return False
        has_closer = parent.closer < parent.end
        if not has_closer and parent.closed and language.name not in ("python", "yaml") and not language.prose:
            return True  # A table or a section of settings goes on until the next one.
        markers = self.piece.markers(parent.head, member.head)
        header, line = self.piece.rows[parent.head], self.piece.rows[member.head]
        if not markers or not isinstance(header, Line) or not isinstance(line, Line):
            return True
        earlier_names = (other.name for other in parent.children if other.head < member.head)
        if member.kind == "key" and member.name in earlier_names:
            return False  # A mapping has each key once.
        if any(marker.indent <= header.indent for marker in markers):
            return False
        return (parent.closed and has_closer) or (not line.known and line.indent <= markers[-1].indent)


def _variant(pattern: str) -> str:
    """`Shape::Circle` for `Shape::Circle { radius }`."""
    return pattern.partition("{")[0].strip()
