"""The members of a file or of a snippet: definitions, imports, keys, list items, arms, rules, elements and sections.

`nodes` reads them from a syntax tree, `blocks` from lines that do not parse, and `sections` from prose.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from operator import attrgetter
from typing import TYPE_CHECKING

from fapply.text.languages import language_of
from fapply.text.parsing import grammar_for, parse, syntax_errors
from fapply.text.structure.blocks import read_lines
from fapply.text.structure.first_line import reindented
from fapply.text.structure.member import Member
from fapply.text.structure.nodes import NodeReader
from fapply.text.structure.sections import headed_sections
from fapply.text.structure.templates import template_parts
from fapply.text.structure.text import CLOSER, Text

if TYPE_CHECKING:
    from tree_sitter import Tree

__all__ = ["Member", "Structure", "piece_members"]

#: A file of so many lines that is not parsed is read in parts of about `_PART_LINES`, and only those that are needed.
_MANY_LINES = 50_000
_PART_LINES = 1000


class Structure:
    """A file's members. The file is parsed when first needed, and only the branches that are asked for are read."""

    def __init__(self, lines: Sequence[str], path: str) -> None:
        self.lines = lines
        self.path = path
        #: The file's row, with no grammar if the file is too large to parse.
        self.language = replace(language_of(path), grammar=grammar_for(lines, path))
        self.root = Member("file", "", 0, len(lines), self._outermost)
        self.root.body = 0
        self._parts: dict[int, list[Member]] = {}

    @cached_property
    def tree(self) -> Tree | None:
        return parse("\n".join(self.lines) + "\n", self.language.grammar) if self.language.grammar else None

    @cached_property
    def errors(self) -> list[range]:
        """The lines of each syntax error."""
        return syntax_errors(self.lines, self.path, lambda: self.tree)

    def at(self, line: int) -> list[Member]:
        """The members that hold a line, outermost first, without the root."""
        chain: list[Member] = []
        while holders := _holders(chain[-1].children if chain else self._outermost_near([line]), line):
            chain.append(holders[0])
        return chain

    def named(self, name: str) -> list[Member]:
        """All members of that name, at any depth, in order."""
        # A name is normalised, so only its last word is sure to stand in the text. A few names have no word there.
        word = "".join(re.findall(r"\w+", name)[-1:])
        if not word or name == "Companion":
            return [member for member in self.walk() if member.name == name]
        rows = [row for row, line in enumerate(self.lines) if word in line]
        if len(self._part_starts) > 1:  # Each further line may cost the reading of a part.
            rows = [row for row in rows if re.search(rf"{word}(?!\w)", self.lines[row])]
        found, pending = [], self._outermost_near(rows)[::-1] if rows else []
        while pending:
            member = pending.pop()
            if member.name == name:
                found.append(member)
            if bisect_left(rows, member.head) < bisect_left(rows, member.end):
                pending += reversed(member.children)
        return found

    def first_in(self, parent: Member, count: int) -> list[Member]:
        """A member's first children. Of the root's, those in the first part are enough."""
        return (self._outermost_near([0]) if parent is self.root else parent.children)[:count]

    def walk(self) -> Iterator[Member]:
        """Every member but the root, each before its children."""
        return self.root.walk()

    @cached_property
    def _part_starts(self) -> list[int]:
        """Where the parts of a file start that is too large to read at once: at the margin, after a blank line."""
        language, lines, starts = self.language, self.lines, [0]
        if len(lines) < _MANY_LINES or language.grammar or language.prose or language.data or language.members.sections:
            return starts
        row = _PART_LINES
        while row < len(lines):
            is_start = not lines[row - 1].strip() and lines[row][:1].isalpha() and not CLOSER.match(lines[row])
            starts += [row] * is_start
            row += _PART_LINES if is_start else 1
        return starts

    def _outermost_near(self, rows: Iterable[int]) -> list[Member]:
        """The outermost members of the parts that hold these lines."""
        starts = self._part_starts
        if len(starts) == 1:
            return self.root.children
        numbers = sorted({max(bisect_right(starts, row) - 1, 0) for row in rows})
        for number in (number for number in numbers if number not in self._parts):
            stop = starts[number + 1] if number + 1 < len(starts) else len(self.lines)
            self._parts[number] = read_lines(Text(self.lines, self.language), range(starts[number], stop))
            for member in self._parts[number]:
                member.parent = self.root
        return [member for number in numbers for member in self._parts[number]]

    def _outermost(self) -> list[Member]:
        if len(self._part_starts) > 1:
            return self._outermost_near(self._part_starts)
        text, rows = Text(self.lines, self.language), range(len(self.lines))
        if self.language.prose:
            return headed_sections(self.lines, _is_markdown(self.path))
        is_template = self.language.members.embeds and any(template_parts(self.lines, rows))
        if not is_template and self.tree and not self.tree.root_node.is_error:
            reader = NodeReader(text, "\n".join(self.lines) + "\n", 0, partial(read_lines, text))
            reader.one_line = len(self.lines) < 3 and sum(map(bool, self.lines)) == 1
            if (found := reader.members(self.tree.root_node, rows, 0)) is not None:
                return found
        return read_lines(text, rows)


def piece_members(lines: Sequence[str], path: str, gaps: Collection[int] = ()) -> list[Member]:
    """The outermost members that one block of a snippet shows, with the identities that they have in the file.

    `gaps` are the indexes of the markers, whose lines are empty. A member does not end with a gap.
    """
    language = language_of(path)
    if language.prose:
        return headed_sections(lines, _is_markdown(path))
    text = Text(lines, language, gaps)
    text.lines = reindented(text)
    return read_lines(text, range(len(lines)))


def _holders(members: Sequence[Member], line: int) -> list[Member]:
    after = bisect_right(members, line, key=attrgetter("end"))
    return [child for child in members[after : after + 1] if child.start <= line]


def _is_markdown(path: str) -> bool:
    return not path.lower().endswith((".rst", ".txt"))
