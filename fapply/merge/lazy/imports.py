"""The file's imports: which of them a new one is the new version of, and where it goes among them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from os.path import commonprefix
from typing import NamedTuple

from fapply.merge.lazy.names import defined_by
from fapply.merge.lazy.outline import DEFINITIONS, Outline
from fapply.text.structure import Member


class Import(NamedTuple):
    keyword: str
    module: str
    names: frozenset[str]
    text: str

    @property
    def relative(self) -> bool:
        return self.module.startswith((".", "crate", "super"))


#: How sorters compare imports. Some put `import a` before every `from`, and some mind the case.
_ORDERS: tuple[Callable[[Import], str], ...] = (
    lambda read: f"{read.keyword:6}{read.relative:d}{read.module.lower()} {read.text}",
    lambda read: f"{read.relative:d}{read.module} {read.text}".lower(),
    lambda read: f"{read.keyword:6}{read.module} {read.text}",
)


def _sortedness(keys: Sequence[str]) -> int:
    return sum(one <= other for one, other in pairwise(keys))


class Imports:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline

    def read(self, keys: Sequence[str], member: Member | None) -> Import | None:
        """The import that these lines are, if they are one."""
        shape = self.outline.shape_of[" ".join(keys[:60])]
        if shape.job != "import" and not (member and member.kind == "import"):
            return None
        module = shape.name if shape.job == "import" and shape.name else member.name if member else ""
        keyword = "from" if shape.key.startswith("from ") else "static" if " static " in shape.key else ""
        return Import(keyword, module.strip("\"'<>"), frozenset(defined_by(shape)), shape.key)

    @cached_property
    def olds(self) -> dict[Member, Import]:
        outline = self.outline
        found = {}
        for member in outline.source.structure.root.children:
            start = outline.position(member.head)
            if member.kind in ("import", "variable") or outline.shape(start).job == "import":
                if read := self.read(outline.keys[start : outline.position(member.end)], member):
                    found[member] = read
        return found

    def namesakes(self, new: Import) -> list[Member]:
        """The same import; else those that bring in one of its names; else the only one from its module."""
        olds = self.olds.items()
        same_module = [member for member, old in olds if (old.keyword, old.module) == (new.keyword, new.module)]
        sharing = [member for member, old in olds if old.names & new.names]
        return (
            [member for member, old in olds if old.text == new.text]
            or [member for member in same_module if member in sharing]
            or [member for member in sharing if self.olds[member].names <= new.names and len(sharing) == 1]
            or (same_module if len(same_module) == 1 and not self._one_name_each() else [])
        )

    def _one_name_each(self) -> bool:
        modules = [old.module for old in self.olds.values() if old.keyword == "from"]
        return len(set(modules)) < len(modules) - 1

    @cached_property
    def leading(self) -> list[Member]:
        """The imports above the file's first definition."""
        members = self.outline.source.structure.root.children
        first = next(iter(self.olds), None)
        code = (
            m.head for m in members if first and m.head > first.head and m.kind in DEFINITIONS and m.end > m.head + 1
        )
        limit = next(code, len(self.outline.source.lines))
        return [
            member
            for member in self.olds
            if member.head < limit and not self.outline.indents[self.outline.position(member.head)]
        ] or [m for m in self.olds if m.head < limit]

    def neighbour(self, new: Import, among: Sequence[Member]) -> tuple[Member, bool]:
        """The import beside which a new one goes, and whether after it: in its group, and in order if that has one."""
        groups: list[list[Member]] = []
        for member in among:
            if not groups or self.outline.blanks_before(self.outline.span(member).start):
                groups.append([])
            groups[-1].append(member)

        def kinship(member: Member) -> int:
            old = self.olds[member]
            shared = len(commonprefix((old.module, new.module)))
            standard = _is_standard(old, self.outline) == _is_standard(new, self.outline)
            return (
                4 * (old.relative == new.relative)
                + 4 * standard
                + 4 * (shared > 2) * min(shared, 20)
                - 9 * (old.module == "__future__")
            )

        group = max(groups, key=lambda group: max(map(kinship, group)))
        best = max(_ORDERS, key=lambda order: _sortedness([order(self.olds[member]) for member in group]))
        if _sortedness([best(self.olds[member]) for member in group]) >= 0.85 * (len(group) - 1):
            lower = [member for member in group if best(self.olds[member]) <= best(new)]
            return (lower[-1], True) if lower else (group[0], False)
        return max(reversed(group), key=lambda member: kinship(member) // 4), True


def _is_standard(read: Import, outline: Outline) -> bool:
    """Whether the module comes with the language. Such imports form the first group."""
    from sys import stdlib_module_names

    if outline.language.name == "python":
        return read.module.partition(".")[0] in stdlib_module_names
    return read.module.startswith(("std::", "core::", "java.", "node:", "System")) or "<" in read.text[:10]
