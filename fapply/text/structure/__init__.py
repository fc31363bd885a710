"""The members of a file or of a snippet: definitions, imports, keys, list items, arms, rules, elements and sections.

`nodes` reads them from a syntax tree, `blocks` from lines that do not parse, and `sections` from prose.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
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
from fapply.text.words import words_of

if TYPE_CHECKING:
    from tree_sitter import Tree

__all__ = ["Member", "Structure", "piece_members"]

#: A file of so many lines that is not parsed is read in parts of about `_PART_LINES`, and only those that are needed.
_MANY_LINES = 50_000
_PART_LINES = 1000
#: Each search for a name passes over a branch's nodes. After so many, it costs less to read the branch and keep it.
_FEW_NAMES = 12
_END = attrgetter("end")


class Structure:
    """A file's members. The file is parsed when first needed, and only the branches that are asked for are read."""

    def __init__(self, lines: Sequence[str], path: str) -> None:
        self.lines = lines
        self.path = path
        #: The file's row, with no grammar if the file is too large to parse.
        self.language = language_of(path)._replace(grammar=grammar_for(lines, path))
        self.root = Member("file", "", 0, len(lines), self._outermost)
        self.root.body = 0
        self._parts: dict[int, list[Member]] = {}
        self._named: dict[str, list[Member]] = {}

    @cached_property
    def tree(self) -> Tree | None:
        return parse(self._source, self.language.grammar) if self.language.grammar else None

    @cached_property
    def errors(self) -> list[range]:
        """The lines of each syntax error."""
        return syntax_errors(self.lines, self.path, lambda: self.tree)

    def at(self, line: int) -> list[Member]:
        """The members that hold a line, outermost first, without the root."""
        chain: list[Member] = []
        members = self._in_parts([line])
        while (after := bisect_right(members, line, key=_END)) < len(members):
            member = members[after]
            if line < member.head and line < member.start:
                break
            chain.append(member)
            members = member.children
        return chain

    def holding(self, rows: Sequence[int]) -> list[Member]:
        """The members that have one of these ascending lines, comments above aside. Each comes before its children."""
        found, pending = [], self._outermost_near(rows)[::-1] if rows else []
        while pending:
            member = pending.pop()
            if _holds_any(member, rows):
                found.append(member)
                pending += reversed(member.children_near(rows))
        return found

    def named(self, name: str) -> list[Member]:
        """All members of that name, at any depth, in order."""
        if name not in self._named:
            self._named[name] = list(self._find(name))
        return self._named[name].copy()

    def _find(self, name: str) -> Iterator[Member]:
        if not (word := _last_word(name)):
            yield from (member for member in self.walk() if member.name == name)
            return
        rows = [row for row, line in enumerate(self.lines) if word in line]
        if len(self._part_starts) > 1:  # Each further line may cost the reading of a part.
            rows = [row for row in rows if re.search(rf"{word}(?!\w)", self.lines[row])]
        if not rows:
            return
        near = self._rows_naming(name) if self._reader and len(self._named) < _FEW_NAMES else None
        pending = (self._in_parts(rows) if near is None else self._outermost_near(near))[::-1]
        while pending:
            member = pending.pop()
            if member.name == name:
                yield member
            if _holds_any(member, rows):
                pending += reversed(member.children if near is None else member.children_near(near))

    def has_namesake(self, member: Member) -> bool:
        """Whether another member under the same parent has this one's name."""
        parent = member.parent or self.root
        if parent.is_read or not self._is_clean:
            siblings = parent.children
        else:
            rows = self._rows_naming(member.name)
            siblings = self._outermost_near(rows) if parent is self.root else parent.children_near(rows)
        return any(other.name == member.name and other is not member for other in siblings)

    def first_in(self, parent: Member, count: int) -> list[Member]:
        """A member's first children. Of the root's, those in the first part are enough."""
        return (self._in_parts([0]) if parent is self.root else parent.children)[:count]

    def walk(self) -> Iterator[Member]:
        """Every member but the root, each before its children."""
        return self.root.walk()

    @cached_property
    def _source(self) -> str:
        return "\n".join(self.lines) + "\n"

    @cached_property
    def _unquoted(self) -> list[str]:
        return self._source.replace('"', "").replace("'", "").replace("`", "").split("\n")

    def _rows_naming(self, name: str) -> Sequence[int]:
        """Lines of which every node that has this name holds one. Names lose their quotes: `it's` is `its`."""
        word = _last_word(name)
        if not word or not name.endswith(word):  # In `name=*`, the last word is a key, which may have been `Name`.
            return range(len(self.lines))
        return [row for row, line in enumerate(self._unquoted) if word in line]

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

    def _outermost_near(self, rows: Sequence[int]) -> list[Member]:
        """The outermost members that hold one of these ascending lines, and maybe others."""
        if not self.root.is_read and self._is_clean and self._reader and self.tree:
            return self.root.adopt(self._reader.members_near(self.tree.root_node, range(len(self.lines)), rows))
        return self._in_parts(rows)

    def _in_parts(self, rows: Iterable[int]) -> list[Member]:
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
            return self._in_parts(self._part_starts)
        if self.language.prose:
            return headed_sections(self.lines, _is_markdown(self.path))
        rows = range(len(self.lines))
        found = self._reader.members(self.tree.root_node, rows, 0) if self._reader and self.tree else None
        return read_lines(Text(self.lines, self.language), rows) if found is None else found

    @cached_property
    def _reader(self) -> NodeReader | None:
        """None if the members are not read from a tree."""
        is_template = self.language.members.embeds and any(template_parts(self.lines, range(len(self.lines))))
        if self.language.prose or is_template or not self.tree or self.tree.root_node.is_error:
            return None
        text = Text(self.lines, self.language)
        reader = NodeReader(text, self._source, 0, partial(read_lines, text))
        reader.one_line = len(self.lines) < 3 and sum(map(bool, self.lines)) == 1
        return reader

    @cached_property
    def _is_clean(self) -> bool:
        """Whether the members are read from a tree with no error, in which each can be read by itself."""
        return bool(self._reader and self.tree and not self.tree.root_node.has_error)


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


def _holds_any(member: Member, rows: Sequence[int]) -> bool:
    return bisect_left(rows, member.head) < bisect_left(rows, member.end)


def _last_word(name: str) -> str:
    """A name is normalised, so only its last word is sure to stand in the text. A few names have no word there."""
    return "" if name == "Companion" else "".join(words_of(name)[-1:])


def _is_markdown(path: str) -> bool:
    return not path.lower().endswith((".rst", ".txt"))
