"""Members from a syntax tree, by the rules in the language's row."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING

from fapply.text.member_rules import Rule
from fapply.text.structure.member import Member
from fapply.text.structure.names import REACH
from fapply.text.structure.text import CLOSER, LONG_LINE, Text, indentation

if TYPE_CHECKING:
    from tree_sitter import Node

#: What may stand before a member on its line: `export`, a list's dash, a decorator, or a whole statement.
_LEAD = re.compile(rb"(?:[\w\s-]|@\w+(?:\([^()]*\))?|#\[[^\]]*\]|template ?<.*>|\"C\"|\xef\xbb\xbf)*+|.*[;}] ?")
_BODY = re.compile(r"(?:body|block|compound_statement|declaration_list|statement_list)$")
_PLACEHOLDER = re.compile(r"\{(<?)([^{}]+)\}")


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

    def members(self, parent: Node, rows: range, floor: int) -> list[Member] | None:
        """The nearest members inside a node that begin in `rows`, or None if a syntax error hides them.

        Their comments reach back to the line `floor` at most.
        """
        found: list[Member] = []
        pending = [(child, parent.type) for child in reversed(parent.named_children)]
        while pending:
            node, outer = pending.pop()
            kind = node.type
            if kind == "ERROR":
                return None
            rules = self._rules_for(kind, outer)
            if not rules and not node.named_child_count and kind != self.text.members.unread:
                continue  # Most nodes are leaves, and their positions are costly to read.
            (row, column), last = node.start_point, node.end_point[0]
            begins = row + self.shift in rows and self._begins_line(node, row, column)
            floor = found[-1].end if found else floor
            if begins and rules and (named := self._identify(node, rules)):
                member = self._member(node, *named, floor, rows.stop)
                if node.has_error and not self._is_aligned(member):
                    return None
                found.append(member)
            elif kind == self.text.members.unread:
                found += self.by_lines(range(max(row + self.shift + 1, rows.start), last + self.shift), None)
            elif (begins or last > row or node.has_error) and kind != "decorator":
                pending += [(child, kind) for child in reversed(node.named_children)]
        return found

    def header(self, root: Node, head: int) -> tuple[str, str] | None:
        """The kind and name of the member that begins on the line `head`."""
        pending = [(root, "")]
        while pending:
            node, outer = pending.pop()
            row, column = node.start_point
            if row + self.shift <= head <= node.end_point[0] + self.shift:
                begins = row + self.shift == head and self._begins_line(node, row, column)
                if begins and (named := self._identify(node, self._rules_for(node.type, outer))):
                    return named[:2]
                pending += [(child, node.type) for child in reversed(node.named_children)]
        return None

    def _begins_line(self, node: Node, row: int, column: int) -> bool:
        return self._is_minified(row) or bool(_LEAD.fullmatch(self.data, node.start_byte - column, node.start_byte))

    def _is_minified(self, row: int) -> bool:
        return self.one_line or len(self.text.lines[row + self.shift]) > LONG_LINE

    def _rules_for(self, kind: str, outer: str) -> Sequence[Rule]:
        return self.rules.get(kind) or self.rules.get(f"{outer}>{kind}") or ()

    def _identify(self, node: Node, rules: Sequence[Rule]) -> tuple[str, str, int] | None:
        """A member's kind, its name, and the row of the name."""
        for rule in rules:
            if rule.when and not _follow(node, rule.when):
                continue
            name, row = "", node.start_point[0]
            for literal, before, path in _template(rule.name):
                name += literal
                if path:
                    part = _follow(node, path)
                    if part is None:
                        break
                    name += self._between(*((node.start_byte, part.start_byte) if before else part.byte_range))
                    row = row if before else part.start_point[0]
            else:
                return rule.kind, name, row
        return None

    def _between(self, start: int, end: int) -> str:
        return self.data[start : min(end, start + REACH)].decode(errors="replace")

    def _member(self, node: Node, kind: str, name: str, name_row: int, floor: int, ceiling: int) -> Member:
        text, lines = self.text, self.text.lines
        first = head = node.start_point[0] + self.shift
        if name_row + self.shift > first and kind in ("function", "type", "variable"):
            head = name_row + self.shift
            while head > first and text.attachment(head - 1, first) is None:
                head -= 1
        last, column = node.end_point
        ends_line = bool(self.data[node.end_byte - min(column, LONG_LINE) : node.end_byte].strip())
        end = text.trimmed(head, max(head + 1, min(last + self.shift + ends_line, ceiling)))
        member = Member(kind, name, head, end, lambda: self._children(member, node))
        member.start = first
        body = _body(node) if kind in ("function", "type", "element") else None
        declared = kind == "function" and body is None and node.type in text.members.declarations
        if end > head + 1:
            member.body = end if declared else min(end, max(head + 1, self._body_row(node, body, kind)))
            closes = indentation(lines[end - 1]) <= indentation(lines[head]) or (
                body is not None and not text.language.offside and self.data[node.end_byte - 1] in b"}>"
            )
            is_section = lines[head].startswith("[") and text.members.sections
            if closes and end > member.body and CLOSER.match(lines[end - 1].lstrip()) and not is_section:
                member.closer = end - 1
        own_text = self._between(*node.byte_range) if self._is_minified(head - self.shift) else ""
        return text.finish(member, floor, own_text, declared)

    def _body_row(self, node: Node, body: Node | None, kind: str) -> int:
        if kind == "rule":
            body = node.named_children[-1]
        if body is None:
            parameters = node.child_by_field_name("parameters")
            return parameters.end_point[0] + self.shift + 1 if parameters else 0
        if kind == "element":
            return body.end_point[0] + self.shift + 1
        if self.data[body.start_byte : body.start_byte + 1] == b"{":
            return body.start_point[0] + self.shift + 1
        before = body.prev_sibling
        while before and before.is_extra:
            before = before.prev_sibling
        return (before or body).end_point[0] + self.shift + 1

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

    def _children(self, member: Member, node: Node) -> list[Member]:
        found = None
        if not self.text.embedded(member):
            found = self.members(node, range(member.head, member.end), member.head + 1)
        if found is None:
            return self.by_lines(range(member.body, member.closer), member)
        if self._is_minified(member.head - self.shift):
            return found
        return [child for child in found if child.head > member.head or member.kind == "item"]


def _body(node: Node) -> Node | None:
    """The node that holds a definition's body, or an element's opening tag."""
    if node.type.endswith("element"):
        return node if "self_closing" in node.type else node.named_child(0)
    for path in ("body", "*/value/body", "value|right|type/body"):
        if body := _follow(node, path):
            return body
    return next((child for child in reversed(node.named_children) if _BODY.search(child.type)), None)


@cache
def _by_type(rules: tuple[Rule, ...]) -> dict[str, list[Rule]]:
    table: dict[str, list[Rule]] = {}
    for rule in rules:
        for node_type in rule.nodes.split():
            table.setdefault(node_type, []).append(rule)
    return table


@cache
def _template(name: str) -> list[tuple[str, str, str]]:
    parts = [*_PLACEHOLDER.split(name), "", ""]
    return list(zip(parts[::3], parts[1::3], parts[2::3], strict=True))


def _follow(node: Node, path: str) -> Node | None:
    for step in _steps(path):
        found = step(node)
        if found is None:
            return None
        node = found
    return node


@cache
def _steps(path: str) -> list[Callable[[Node], Node | None]]:
    return [_step(step) for step in path.split("/") if step != "."]


def _step(step: str) -> Callable[[Node], Node | None]:
    if "+" in step:
        repeated, _, until = step.partition("+")
        return partial(_repeat, _step(repeated), until)
    if step == "*":
        return _first_child
    if step.startswith("=") and step[1:2].isalpha():
        types = step[1:].split("|")
        return lambda node: node if node.type in types else None
    return partial(_child, step.split("|"))


def _first_child(node: Node) -> Node | None:
    return next((child for child in node.named_children if not child.is_extra), None)


def _child(choices: list[str], node: Node) -> Node | None:
    for choice in choices:
        if found := node.child_by_field_name(choice):
            return found
    if node.type in ("reference_declarator", "parenthesized_declarator"):
        # C and C++ give these two no field for what they declare.
        return _first_child(node)
    return next((child for child in node.children if child.type in choices), None)


def _repeat(step: Callable[[Node], Node | None], until: str, node: Node) -> Node | None:
    while node.type != until and (inner := step(node)):
        node = inner
    return node if not until or node.type == until else None
