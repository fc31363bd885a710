"""Members from a syntax tree, by the rules in the language's row."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

from fapply.text.member_rules import Rule
from fapply.text.patterns import lazy_compile
from fapply.text.structure.member import Member
from fapply.text.structure.names import REACH
from fapply.text.structure.paths import follow
from fapply.text.structure.text import CLOSER, LONG_LINE, Text, indentation

if TYPE_CHECKING:
    from tree_sitter import Node

#: What may stand before a member on its line: `export`, a list's dash, a decorator, or a whole statement.
_LEAD = re.compile(rb"(?:[\w\s-]++|@\w+(?:\([^()]*\))?|#\[[^\]]*\]|\"C\"|/\*[^*]*\*/|\xef\xbb\xbf)*+|.*[;}] ?")
_BODY_TYPES = ("body", "block", "compound_statement", "declaration_list", "statement_list")
_PLACEHOLDER = lazy_compile(r"\{(<?)([^{}]+)\}")


class NodeReader:
    """Reads a tree of `source`, whose line `n` is the text's line `n + shift`.

    `by_lines` reads a range of lines without the tree, where the grammar lags. It also gets the member that holds them.
    """

    def __init__(
        self, text: Text, source: str, shift: int, by_lines: Callable[[range, Member | None], list[Member]]
    ) -> None:
        self.text = text
        self.data = source.encode(errors="replace")
        self.shift = shift
        self.by_lines = by_lines
        self.rules = _by_type(text.members.rules)
        self.one_line = False
        #: The members of each node that was read, so that reading a part and then the whole gives the same objects.
        self._known: dict[int, Sequence[Member]] = {}

    def members(self, parent: Node, rows: range, floor: int) -> list[Member] | None:
        """The nearest members inside a node that begin in `rows`, or None if a syntax error hides them.

        Their comments reach back to the line `floor` at most.
        """
        found: list[Member] = []
        for member in self._walk(parent, rows, None):
            if member is None:
                return None
            if isinstance(member, _NodeMember):
                member.floor = found[-1].end if found else floor
            found.append(member)
        return found

    def members_near(self, parent: Node, rows: range, wanted: Sequence[int]) -> list[Member]:
        """Those of `members` whose nodes reach into one of the `wanted` lines, which ascend.

        The node must have no syntax error, since one would hide members at any distance.
        """
        return list(filter(None, self._walk(parent, rows, wanted)))

    def _walk(self, parent: Node, rows: range, wanted: Sequence[int] | None) -> Iterator[Member | None]:
        """The nearest members inside a node, in order, and None for a syntax error that hides some."""
        shift, unread, known = self.shift, self.text.members.unread, self._known
        stack = [(iter(parent.named_children), self._inside(parent.type))]
        while stack:
            nodes, rules_of = stack[-1]
            for node in nodes:
                kind = node.type
                if kind == "ERROR":
                    yield None
                    return
                rules = rules_of.get(kind)
                if not rules and not node.named_child_count and kind != unread:
                    continue  # Most nodes are leaves, and their positions are costly to read.
                (row, column), last = node.start_point, node.end_point[0]
                if wanted is not None and bisect_left(wanted, row + shift) == bisect_left(wanted, last + shift + 1):
                    continue
                if node.id in known:
                    yield from known[node.id]
                    continue
                begins = row + shift in rows and self._begins_line(node, row, column)
                if begins and rules and (named := self._identify(node, rules, row)):
                    member = _NodeMember(self, node, *named, rows.stop)
                    if node.has_error and not self._is_aligned(member):
                        yield None
                        return
                    known[node.id] = (member,)
                    yield member
                elif kind == unread:
                    known[node.id] = self.by_lines(range(max(row + shift + 1, rows.start), last + shift), None)
                    yield from known[node.id]
                elif (begins or last > row or node.has_error) and kind != "decorator":
                    stack.append((iter(node.named_children), self._inside(kind)))
                    break
            else:
                stack.pop()

    def header(self, root: Node, head: int) -> tuple[str, str] | None:
        """The kind and name of the member that begins on the line `head`."""
        pending = [(root, "")]
        while pending:
            node, outer = pending.pop()
            row, column = node.start_point
            if row + self.shift <= head <= node.end_point[0] + self.shift:
                begins = row + self.shift == head and self._begins_line(node, row, column)
                if begins and (named := self._identify(node, self._inside(outer).get(node.type, ()), row)):
                    return named[:2]
                pending += [(child, node.type) for child in reversed(node.named_children)]
        return None

    def is_minified(self, line: int) -> bool:
        return self.one_line or len(self.text.lines[line]) > LONG_LINE

    def between(self, start: int, end: int) -> str:
        return self.data[start : min(end, start + REACH)].decode(errors="replace")

    def _begins_line(self, node: Node, row: int, column: int) -> bool:
        if not column:
            return True
        start = node.start_byte
        return self.is_minified(row + self.shift) or _LEAD.fullmatch(self.data, start - column, start) is not None

    def _inside(self, outer: str) -> dict[str, list[Rule]]:
        return self.rules.get(outer) or self.rules[""]

    def _identify(self, node: Node, rules: Sequence[Rule], first: int) -> tuple[str, str, int] | None:
        """The kind and name of a member whose node starts on the row `first`, and the row of the name."""
        for rule in rules:
            if rule.when and not follow(node, rule.when):
                continue
            name, row = "", first
            for literal, before, path in _template(rule.name):
                name += literal
                if path:
                    part = follow(node, path)
                    if part is None:
                        break
                    name += self.between(*((node.start_byte, part.start_byte) if before else part.byte_range))
                    row = row if before else part.start_point[0]
            else:
                return rule.kind, name, row
        return None

    def _is_aligned(self, member: Member) -> bool:
        """Whether a member with a syntax error inside ends where its indentation says."""
        lines, level = self.text.lines, indentation(self.text.lines[member.head])
        if member.closer < member.end:
            return indentation(lines[member.closer]) == level and not any(
                lines[row].startswith("}", level)
                and indentation(lines[row]) == level
                and lines[row].rstrip()[-1] in "};"
                for row in range(member.body, member.closer)
                if not lines[member.head].lstrip().startswith("namespace")
            )
        after = next((line for line in map(lines.__getitem__, range(member.end, len(lines))) if line.strip()), "")
        return indentation(after) <= level and (member.end == member.head + 1 or self.text.language.offside)


class _NodeMember(Member):
    """A member in a tree. Most are only passed on the way to another, so all but name and extent is found on demand."""

    #: The line that its comments reach back to at most. It is known once all of its siblings are read.
    floor: int | None = None

    def __init__(self, reader: NodeReader, node: Node, kind: str, name: str, name_row: int, ceiling: int) -> None:
        text, shift = reader.text, reader.shift
        first = head = node.start_point[0] + shift
        if name_row + shift > first and kind in ("function", "type", "variable"):
            head = name_row + shift
            while head > first and text.attachment(head - 1, first) is None:
                head -= 1
        last, column = node.end_point
        end = head + 1
        if last + shift > head:
            ends_line = bool(reader.data[node.end_byte - min(column, LONG_LINE) : node.end_byte].strip())
            end = text.trimmed(head, max(end, min(last + shift + ends_line, ceiling)))
        self._reader, self._node, self._first = reader, node, first
        self.kind, self.head, self.end, self.closed, self.parent, self._children = kind, head, end, True, None, None
        self.name = text.full_name(self, name, self._own_text() if kind in ("item", "element") else "")

    @cached_property
    def start(self) -> int:  # type: ignore[override]
        text, first = self._reader.text, self._first
        if not first or not text.lines[first - 1].strip():
            return first
        if self.floor is None and self.parent:
            _ = self.parent.children  # Reading them sets the floor.
        return text.start_of(first, self.floor or 0)

    @cached_property
    def signature(self) -> str:  # type: ignore[override]
        return (
            self._reader.text.signature(self, self._own_text(), self._is_declared()) if self.kind == "function" else ""
        )

    @cached_property
    def body(self) -> int:  # type: ignore[override]
        if self.end == self.head + 1 or self._is_declared():
            return self.end
        return min(self.end, max(self.head + 1, self._body_row()))

    @cached_property
    def closer(self) -> int:  # type: ignore[override]
        text, lines, head, end = self._reader.text, self._reader.text.lines, self.head, self.end
        if end == self.body or not CLOSER.match(lines[end - 1].lstrip()):
            return end
        closes = indentation(lines[end - 1]) <= indentation(lines[head]) or (
            self._body_node is not None
            and not text.language.offside
            and self._reader.data[self._node.end_byte - 1] in b"}>"
        )
        is_section = lines[head].startswith("[") and text.members.sections
        return end - 1 if closes and not is_section else end

    def children_near(self, rows: Sequence[int]) -> list[Member]:
        if self.is_read or self._node.has_error or self._reader.text.embedded(self):
            return self.children
        found = self._reader.members_near(self._node, range(self.head, self.end), rows)
        return self.adopt(self._below_head(found))

    def _read_children(self) -> list[Member]:
        reader, found = self._reader, None
        if not reader.text.embedded(self):
            found = reader.members(self._node, range(self.head, self.end), self.head + 1)
        return reader.by_lines(range(self.body, self.closer), self) if found is None else self._below_head(found)

    def _below_head(self, found: list[Member]) -> list[Member]:
        if self.kind == "item" or self._reader.is_minified(self.head):
            return found
        return [child for child in found if child.head > self.head]

    def _own_text(self) -> str:
        return self._reader.between(*self._node.byte_range) if self._reader.is_minified(self.head) else ""

    @cached_property
    def _body_node(self) -> Node | None:
        return _body(self._node) if self.kind in ("function", "type", "element") else None

    def _is_declared(self) -> bool:
        declarations = self._reader.text.members.declarations
        return self.kind == "function" and self._node.type in declarations and self._body_node is None

    def _body_row(self) -> int:
        node, below = self._node, self._reader.shift + 1
        body = node.named_children[-1] if self.kind == "rule" else self._body_node
        if body is None:
            parameters = node.child_by_field_name("parameters")
            return parameters.end_point[0] + below if parameters else 0
        if self.kind == "element":
            return body.end_point[0] + below
        if self._reader.data[body.start_byte : body.start_byte + 1] == b"{":
            return body.start_point[0] + below
        before = body.prev_sibling
        while before and before.is_extra:
            before = before.prev_sibling
        return (before or body).end_point[0] + below


def _body(node: Node) -> Node | None:
    """The node that holds a definition's body, or an element's opening tag."""
    if node.type.endswith("element"):
        return node if "self_closing" in node.type else node.named_child(0)
    for path in ("body", "*/value/body", "value|right|type/body"):
        if body := follow(node, path):
            return body
    return next((child for child in reversed(node.named_children) if child.type.endswith(_BODY_TYPES)), None)


@cache
def _by_type(rules: tuple[Rule, ...]) -> dict[str, dict[str, list[Rule]]]:
    """The rules for each type of node, under the type of its parent. Those under "" hold for any parent."""
    tables: dict[str, dict[str, list[Rule]]] = {"": {}}
    for rule in rules:
        for node_type in rule.nodes.split():
            outer, _, inner = node_type.rpartition(">")
            tables.setdefault(outer, {}).setdefault(inner, []).append(rule)
    return {outer: table | tables[""] for outer, table in tables.items()}


@cache
def _template(name: str) -> list[tuple[str, str, str]]:
    parts = [*_PLACEHOLDER.split(name), "", ""]
    return list(zip(parts[::3], parts[1::3], parts[2::3], strict=True))
