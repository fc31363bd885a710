"""Follows the paths of a language's rules, such as `receiver/*/type`, through a syntax tree. See `Rule`."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node


def follow(node: Node, path: str) -> Node | None:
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
    for child in node.named_children:
        if not child.is_extra:
            return child
    return None


def _child(choices: list[str], node: Node) -> Node | None:
    for choice in choices:
        if found := node.child_by_field_name(choice):
            return found
    if node.type in ("reference_declarator", "parenthesized_declarator"):
        # C and C++ give these two no field for what they declare.
        return _first_child(node)
    for child in node.children:
        if child.type in choices:
            return child
    return None


def _repeat(step: Callable[[Node], Node | None], until: str, node: Node) -> Node | None:
    while node.type != until and (inner := step(node)):
        node = inner
    return node if not until or node.type == until else None
