"""Syntax errors in a result. A language's own parser has the last word on a file that it accepts; else tree-sitter."""

from __future__ import annotations

import time
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from fapply.merge.plan import Source, Splice
from fapply.text.languages import language_of

if TYPE_CHECKING:
    from tree_sitter import Language, Tree

#: Seconds of parsing for a small file, and for each 100 kB more.
_PATIENCE = 0.5
#: Python's own parser needs a hundred times the text's size in memory.
_LARGEST = 2_000_000
_UNNAMED = "<fapply>"
warnings.filterwarnings("ignore", module=_UNNAMED)


def errors_in(source: Source, plan: Sequence[Splice]) -> list[range]:
    """The lines of each syntax error in the source after a plan. None are found in a language with no grammar."""
    key = tuple(plan)
    if key not in source.errors:
        language = language_of(source.path)
        text = "\n".join(source.spliced(plan)) + "\n"
        own = _OWN_PARSERS.get(language.name) if len(source.text) < _LARGEST else None
        errors = own(text) if own else []
        if language.grammar and (not own or (errors and own("\n".join(source.lines) + "\n"))):
            errors = _grammar_errors(text, language.grammar)
        source.errors[key] = errors
    return source.errors[key]


def parse(text: str, grammar: str) -> Tree | None:
    """None if the parser takes far too long, as some grammars do on broken code."""
    from tree_sitter import Parser

    data = text.encode(errors="replace")
    deadline = time.thread_time() + _PATIENCE * (1 + len(data) / 100_000)
    try:
        return Parser(_grammar(grammar)).parse(
            lambda at, _: data[at : at + 16384], progress_callback=lambda *_: time.thread_time() > deadline
        )
    except ValueError:
        return None


@cache
def _grammar(name: str) -> Language:
    from tree_sitter import Language

    module, _, function = name.partition(":")
    return Language(getattr(import_module(module), function)())


def _grammar_errors(text: str, grammar: str) -> list[range]:
    errors = []
    tree = parse(text, grammar)
    if tree is None:
        return [range(text.count("\n"))]
    nodes = [tree.root_node]
    while nodes:
        node = nodes.pop()
        inner = [child for child in node.children if child.has_error] if node.has_error and not node.is_error else []
        if node.has_error and not inner:
            errors.append(range(node.start_point[0], node.end_point[0] + 1))
        nodes += inner
    return errors


def _python_errors(text: str) -> list[range]:
    """Tree-sitter lets most faults of indentation pass, and those are what a wrong join makes in Python."""
    from symtable import symtable

    try:
        symtable(text, _UNNAMED, "exec")
    except SyntaxError as error:
        line = error.lineno or 1
        return [range(line - 1, max(line, error.end_lineno or line))]
    except (ValueError, RecursionError, MemoryError):
        return [range(1)]
    return []


def _json_errors(text: str) -> list[range]:
    import json

    try:
        json.loads(text)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        return [range(max(0, line - 2), line)]
    return []


_OWN_PARSERS: dict[str, Callable[[str], list[range]]] = {"python": _python_errors, "json": _json_errors}
