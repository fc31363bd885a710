"""The names that removed lines define, and whether anything still needs them.

A snippet that passes over `import json` must not remove it while `json.dumps` stays further down.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.shapes import Shape, names_of
from fapply.merge.lazy.told import short_name
from fapply.text.comments import in_docstrings
from fapply.text.patterns import lazy_compile
from fapply.text.structure import Member

_KEYWORDS = frozenset(
    ("import", "export", "type", "as", "const", "let", "var", "use", "using", "pub", "static", "self", "_")
)
#: A header that binds names for its block, as a loop or a closure does.
_BINDS = r"\b(?:for|as|let|catch|lambda)\b|=>|\||:="
#: A target that is part of something else, such as `self.size` or `rows[0]`.
_PART = r"""[.'"@>]|\w\["""
#: A comment at the end of a line, or a string into which no name is interpolated.
_NO_CODE = lazy_compile(r"""(?<![fF])'[^'$]*'|"[^"{$]*"|\s(?:#|//) .*""")
#: A name behind a dot, or before the `=` of a named argument.
_FIELD = lazy_compile(r"(?<!\.)\.\w+|\b\w+=(?![=>])")
#: Bounds on the work: the removed lines that are read, and the characters of a line.
_MOST_LINES = 400
_LONGEST_LINE = 1000


class Definition(NamedTuple):
    name: str
    #: The positions in which the name is seen, and that of the line which defines it.
    scope: range
    at: int
    #: It may be used behind a dot.
    is_field: bool


def names_bound_by(shape: Shape) -> list[str]:
    """The names that an import or an assignment brings into being."""
    if shape.job == "import":
        return _imported_by(shape.key)
    assigns = shape.job == "set" and re.search(r" :?= ", shape.key) and not re.search(_PART, shape.name)
    return names_of(shape.name) if assigns else []


def _imported_by(key: str) -> list[str]:
    listed = key.partition(" import ")[2] or key.partition(" from ")[0].partition(" = ")[0]
    if listed == key and key.rstrip(";")[-1] in "\"'>":
        return []  # It names only a file, as `#include <stdio.h>` does.
    last_part = listed.rpartition(".")[2].rpartition("::")[2]
    names = names_of(re.sub(r"\w+ as ", "", last_part))
    return [name for name in names if name not in _KEYWORDS or (name == "_" and key.startswith("from "))]


class Names:
    def __init__(self, outline: Outline, lines: Sequence[Line], struck: set[str]) -> None:
        """`struck` holds the lines that the edit's diffs remove."""
        self.outline, self.lines, self._struck = outline, lines, struck
        self._defined: dict[tuple[int, int], list[Definition]] = {}

    def fates(
        self, start: int, end: int, removed: Sequence[range], added: Sequence[tuple[int, str]]
    ) -> tuple[list[str], list[str]]:
        """Of the names that these lines define: those that the result still uses, and those whose uses all go."""
        keys = self.outline.keys
        dangling, spent = [], []
        for name, scope, line, is_field in self.defined(start, end):
            if name in self.redefined or any(text.strip() == keys[line] for _, text in added):
                continue
            holders = (at for at in scope if name in keys[at] and not start <= at < end)
            users = [at for at in holders if name in self.used(keys[at], is_field) and at not in self._documentation]
            staying = (at for at in users if keys[at] not in self._struck and not any(at in gone for gone in removed))
            arriving = (text for at, text in added if name in text and scope.start <= at <= scope.stop)
            if any(name in self.used(text, is_field) for text in arriving) or next(staying, None) is not None:
                dangling.append(name)
            elif users:
                spent.append(name)
        return dangling, spent

    def used(self, text: str, fields: bool = True) -> list[str]:
        """The names in a line's code, with or without those that can only be `fields`."""
        if self.outline.shape_of[text.strip()].job == "comment":
            return []
        code = _NO_CODE.sub("", text[:_LONGEST_LINE])
        return names_of(code if fields else _FIELD.sub(" ", code))

    def defined(self, start: int, end: int) -> list[Definition]:
        """The names that only these lines define."""
        language = self.outline.language
        if language.prose or language.data or language.name == "sql" or start == end:
            return []
        if (start, end) not in self._defined:
            function = self._function_around(start)
            earlier = self.outline.keys[function.start : start] if function else ()
            taken = {name for key in earlier for name in names_of(key)}
            self._defined[start, end] = [
                Definition(name, self._scope(at, function), at, not function and self._may_be_field(at))
                for at, names in self._read(start, end, local=bool(function))
                for name in names
                if name and name not in taken
            ]
        return self._defined[start, end]

    def _scope(self, position: int, function: range | None) -> range:
        """A name that `let` or its like declares in a function is seen only in the rest of its block."""
        outline = self.outline
        if function and outline.keys[position].startswith(("let ", "const ", "val ", "auto ", "local ")):
            return range(position, outline.block_end(max(outline.parent(position), function.start)))
        return function or range(outline.size)

    def _may_be_field(self, position: int) -> bool:
        """A method may stand at the margin, as in Go and Lua."""
        members = self.outline.members_at(position)
        is_import = self.outline.shape(position).job == "import"
        return not is_import and any(member.kind != "variable" for member in members[:1])

    def _function_around(self, position: int) -> range | None:
        outline = self.outline
        for member in reversed(outline.members_at(position)):
            if member.kind in ("function", "call") and member.head < outline.rows[position]:
                return range(outline.position(member.head), outline.position(member.end))
        return None

    def _read(self, start: int, end: int, local: bool) -> Iterator[tuple[int, list[str]]]:
        """What each of these lines defines. A whole member gives its own name, and none of those inside it."""
        outline, at = self.outline, start
        while at < min(end, start + _MOST_LINES):
            member = next((member for member in outline.members_at(at) if member.head == outline.rows[at]), None)
            stop = max(outline.position(member.end), at + 1) if member else at + 1
            is_whole = stop <= end
            if member and member.is_import and outline.language.name == "go" and stop == at + 1:
                yield at, _go_package(outline.keys[at])
            elif member and member.is_import and is_whole:
                yield at, names_bound_by(outline.shape_of[" ".join(outline.keys[at:stop])])
            elif member and member.kind == "variable" and outline.indents[at] and _is_foreign_field(member.name):
                is_whole = False
            elif member and (member.kind in ("function", "type") or (member.kind == "variable" and is_whole)):
                if local or " " in member.name or self._has_all_namesakes(member, range(start, end)):
                    yield at, names_bound_by(outline.shape(at)) if " " in member.name else [short_name(member.name)]
            else:
                yield at, names_bound_by(outline.shape(at))
                is_whole = False
            at = stop if is_whole else at + 1

    def _has_all_namesakes(self, member: Member, span: range) -> bool:
        outline = self.outline
        return all(outline.position(other.head) in span for other in outline.source.structure.named(member.name))

    @cached_property
    def _documentation(self) -> set[int]:
        """The lines of docstrings, which use no names. Empty if a formatted string is among them."""
        keys = self.outline.keys
        found = in_docstrings(keys) if self.outline.language.name == "python" else set()
        return set() if any('f"""' in keys[at] for at in found) else found

    @cached_property
    def redefined(self) -> set[str]:
        """What the edit's own lines define."""
        lines = (line for line in self.lines if not line.known or line.fresh or line.member)
        return {name for line in lines for name in _bound_by(line)}


def _go_package(key: str) -> list[str]:
    """The name that an import of Go brings in: its alias, or the end of its path."""
    alias, _, path = key.removeprefix("import ").partition('"')
    return [name for name in names_of(alias or path.partition('"')[0].rpartition("/")[2])[:1] if name != "_"]


def _is_foreign_field(target: str) -> bool:
    """Whether it is a field of another object, such as `config.size`, to assign to which defines nothing."""
    return "." in target and not target.startswith(("self.", "this."))


def _bound_by(line: Line) -> Iterator[str]:
    """The names that a line of the edit may define. Where that is hard to tell, all of its names count."""
    kind = line.member.kind if line.member else ""
    binds = line.shape.opens and not line.known and re.search(_BINDS, line.key)
    if binds or kind == "function":  # A name with a capital is only the type of what they bind.
        yield from (name for name in names_of(line.key) if not name[0].isupper())
    else:
        yield from names_bound_by(line.shape)
    if kind == "import" and re.fullmatch(r'(?:import )?(?:\w+ )?".*"', line.key):
        yield from _go_package(line.key)
        return
    is_listed = line.parent.shape.job == "import" if line.parent else line.key == f"{line.shape.name},"
    if is_listed:
        yield from names_of(line.key)
    elif line.member and line.member.is_import:
        yield from (name for part in line.extent for name in names_of(part.key))
    elif line.member and (kind in ("type", "variable", "function") or line.namesakes):
        yield short_name(line.member.name)
