"""The file's imports: which of them a new one is the new version of, and where it goes among them.

`from os import path, sep` replaces `from os import path`, wherever the snippet shows it, and is not added beside it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from math import floor
from os.path import commonprefix
from sys import stdlib_module_names
from typing import NamedTuple

from fapply.merge.lazy.names import names_bound_by
from fapply.merge.lazy.outline import DEFINITIONS, Outline
from fapply.text.structure import Member

#: How many lines of one import are read.
_MOST_LINES = 60
#: A group counts as sorted if this share of its neighbours is in order.
_SORTED = 0.85
#: Fewer imports than this are in order by chance.
_FEWEST_SORTED = 3
#: In characters: module names that share less are unrelated, and those that share more are no closer for it.
_SHORTEST_SHARED = 3
_LONGEST_SHARED = 20
#: `__future__` must stand first and alone, so it loses a little more than being standard and absolute gains it.
_FUTURE_PENALTY = 2.25


class Import(NamedTuple):
    #: "from", "static" or empty. Sorters keep these apart.
    keyword: str
    module: str
    names: frozenset[str]
    text: str

    @property
    def relative(self) -> bool:
        return self.module.startswith((".", "crate", "super"))

    def lists(self, other: Import) -> bool:
        """Whether the other is one of the paths in its braces, as `a::c::*` is in `a::{b, c::*}`."""
        paths = self.text.partition("::{")[2].rstrip("};, ").split(",")
        return any(self.module + path.strip() == other.module for path in paths if path)

    def is_framework_of(self, other: Import) -> bool:
        """Whether it has the other's header in a framework: `<Kit/Door.h>` for `"Door.h"`, `Kit` for `<Kit/Kit.h>`."""
        if self.text.startswith("@import"):
            return other.module == f"{self.module}/{self.module}.h"
        return other.text.endswith(f'"{self.module.partition("/")[2]}"') and self.text.endswith(">")

    def is_named_in(self, words: str) -> bool:
        """Whether the words have all of its names, or speak of an import by the end of its module or by its alias."""
        spoken = set(re.findall(r"[\w$-]+", words, re.ASCII))
        if self.names and self.names <= spoken:
            return True
        labels = (self.module.rpartition("/")[2], self.text.partition(" as ")[2].rstrip(";"))
        return any(
            label and re.search(rf"(?<![\w-]){re.escape(label)}`? (?:import|require|one)\b", words) for label in labels
        )

    def is_part_of(self, other: Import) -> bool:
        return self.module == other.module and bool(self.names) and self.names <= other.names


#: How sorters compare imports. Some put `import a` before every `from`, and some mind the case.
_ORDERS: tuple[Callable[[Import], str], ...] = (
    lambda read: f"{read.keyword:6}{read.relative:d}{read.module.lower()} {read.text}",
    lambda read: f"{read.relative:d}{read.module} {read.text}".lower(),
    lambda read: f"{read.keyword:6}{read.module} {read.text}",
)


def _sortedness(imports: Sequence[Import], order: Callable[[Import], str]) -> int:
    """How many neighbours are in this order."""
    return sum(one <= other for one, other in pairwise(map(order, imports)))


class Imports:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline

    def read(self, keys: Sequence[str], member: Member | None) -> Import | None:
        """The import that these lines are, if they are one."""
        shape = self.outline.shape_of[" ".join(keys[:_MOST_LINES])]
        if shape.job != "import" and not (member and member.kind == "import"):
            return None
        module = shape.name if shape.job == "import" and shape.name else member.name if member else ""
        keyword = "from" if shape.key.startswith("from ") else "static" if " static " in shape.key else ""
        return Import(keyword, module.strip("\"'<>"), frozenset(names_bound_by(shape)), shape.key)

    @cached_property
    def olds(self) -> dict[Member, Import]:
        """The imports at the file's top level, among which are variables such as `fs = require("fs")`."""
        outline = self.outline
        found = {}
        for member in outline.source.structure.root.children:
            start = outline.position(member.head)
            may_import = member.kind in ("import", "variable") or outline.shape(start).job == "import"
            if may_import and (read := self.read(outline.keys[start : outline.position(member.end)], member)):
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
            or [member for member, old in olds if old.lists(new) or new.is_framework_of(old)]
            or (same_module if len(same_module) == 1 and not self._one_name_each() else [])
        )

    def _one_name_each(self) -> bool:
        """Whether the file gives each name an import of its own. One repeated module may be an accident."""
        modules = [old.module for old in self.olds.values() if old.keyword == "from"]
        return len(set(modules)) < len(modules) - 1

    @cached_property
    def leading(self) -> list[Member]:
        """The imports above the file's first definition."""
        outline = self.outline
        first = next(iter(self.olds), None)
        later = (member for member in outline.source.structure.root.children if first and member.head > first.head)
        definitions = (member.head for member in later if member.kind in DEFINITIONS and member.end > member.head + 1)
        limit = next(definitions, len(outline.source.lines))
        above = [member for member in self.olds if member.head < limit]
        return [member for member in above if not outline.indents[outline.position(member.head)]] or above

    def neighbour(self, new: Import, among: Sequence[Member]) -> tuple[Member, bool]:
        """The import beside which a new one goes, and whether after it: in its group, and in order if that has one."""
        kinship = {member: self._kinship(self.olds[member], new) for member in among}
        group = max(self._groups(among), key=lambda group: max(kinship[member] for member in group))
        olds = [self.olds[member] for member in group]
        is_first_standard = _is_standard(new, self.outline) and not any(_is_standard(old, self.outline) for old in olds)
        if is_first_standard and new.keyword:
            return group[0], False
        root = new.module.partition(".")[0]
        kin = [member for member in group if self.olds[member].module.partition(".")[0] == root]
        # `System` may come first, and each part be sorted by itself.
        for part in (group, kin) if len(kin) >= _FEWEST_SORTED else (group,):
            if order := self._order_of([self.olds[member] for member in part]):
                lower = [member for member in part if order(self.olds[member]) <= order(new)]
                if any(member in kin and member not in lower for member in part):  # `java` may come last.
                    lower = [member for member in lower if member.head < kin[-1].head]
                return (lower[-1], True) if lower else (part[0], False)
        return max(reversed(group), key=lambda member: floor(kinship[member])), True

    def _order_of(self, olds: Sequence[Import]) -> Callable[[Import], str] | None:
        """How these imports are sorted, if they are. Where they do not tell, Java and Kotlin mind the case."""
        orders = _ORDERS[::-1] if self.outline.language.name in ("java", "kotlin") else _ORDERS
        order = max(orders, key=lambda order: _sortedness(olds, order))
        return order if _sortedness(olds, order) >= _SORTED * (len(olds) - 1) else None

    def _groups(self, imports: Sequence[Member]) -> list[list[Member]]:
        """The runs of imports that blank lines part."""
        groups: list[list[Member]] = []
        for member in imports:
            if not groups or self.outline.blanks_before(self.outline.span(member).start):
                groups.append([])
            groups[-1].append(member)
        return groups

    def _kinship(self, old: Import, new: Import) -> float:
        """A point for each trait by which imports are grouped, and one for each character that the modules share."""
        shared = len(commonprefix((old.module, new.module)))
        points = (old.relative == new.relative) + (_is_standard(old, self.outline) == _is_standard(new, self.outline))
        points += min(shared, _LONGEST_SHARED) if shared >= _SHORTEST_SHARED else 0
        return points - _FUTURE_PENALTY * (old.module == "__future__")


def _is_standard(read: Import, outline: Outline) -> bool:
    """Whether the module comes with the language. Such imports form the first group."""
    if outline.language.name == "python":
        return read.module.partition(".")[0] in stdlib_module_names
    in_angle_brackets = "<" in read.text[: len("#include <")]
    return in_angle_brackets or read.module.startswith(("std::", "core::", "java.", "node:", "System"))
