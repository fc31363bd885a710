"""Parsing with tree-sitter, and syntax errors. A language's own parser has the last word on a file that it accepts."""

from __future__ import annotations

import re
import warnings
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from itertools import count
from types import ModuleType
from typing import TYPE_CHECKING

from fapply.errors import FapplyError
from fapply.text.languages import language_of
from fapply.text.patterns import lazy_compile

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Tree

#: Levels of indentation. The YAML grammar kills the process at 253 of its own levels, of which one here may be two.
DEEPEST = 100
_FAR_RIGHT = lazy_compile(rf"\n[-?: \t]{{{DEEPEST}}}")
_MARGIN = lazy_compile(r"(?:[ \t]|[-?:](?![^ \t]))*+")
#: Runs of type arguments, and of XML tags, that all stay open. Their cost grows fast, and no budget sees it.
_OPEN_RUN = lazy_compile(rf"<(?:[\w .]++<){{{DEEPEST}}}")
_OPEN_TAGS = lazy_compile(rf"(?:<\w[^<>]*+(?<!/)>[^<]*+){{{DEEPEST + 1}}}")
#: The parser's work is counted in its requests for a chunk of text and its reports, one in a hundred steps. Real files
#: need up to 30 for each chunk. A grammar that reads the same text again and again needs thousands.
_CHUNK = 1024
_WORK_PER_CHUNK = 200
_SPARE_WORK = 2000
#: Characters. A tree needs fifty times the text's size in memory, and Python's own parser a hundred times.
LARGEST_PARSED = 2_000_000
#: Characters. The tree of a longer text is not kept for a second use.
_LARGEST_KEPT = 100_000
#: Characters. Many more trees are kept of texts up to this size.
_LARGEST_PIECE = 1000
_UNNAMED = "<fapply>"
warnings.filterwarnings("ignore", module=_UNNAMED)
# The SCSS wheel hands its grammar over in an older way.
warnings.filterwarnings("ignore", "int argument support", DeprecationWarning)
#: A macro before a return type, as in `static FORCE_INLINE int`, of which a grammar cannot know that it is one.
_SPECIFIER_MACRO = r"(?m)^([ \t]*(?:(?:static|extern|inline) )*)[A-Z][A-Z\d_]+ (?=\w+[ *&]*(?:\n|\w+ ?\())"


def parse(text: str, grammar: str) -> Tree | None:
    """None if the parser needs far too many steps, as some grammars do on broken code.

    Text that nests too deeply is refused. The tree may be shared, so do not edit it.
    """
    if len(text) <= _LARGEST_PIECE:
        return _recent_piece(text, grammar)
    return (_recent_parse if len(text) <= _LARGEST_KEPT else _parse)(text, grammar)


def _parse(text: str, grammar: str) -> Tree | None:
    from tree_sitter import Parser

    _check_nesting(text, grammar)
    data = text.encode(errors="replace")
    work, budget = count(), _SPARE_WORK + _WORK_PER_CHUNK * (len(data) // _CHUNK)
    try:
        tree = Parser(_grammar(grammar)).parse(
            lambda at, _: data[at : at + _CHUNK] if next(work) < budget else b"",
            progress_callback=lambda *_: next(work) >= budget,
        )
    except ValueError:
        return None
    return tree if next(work) < budget else None


#: A result is parsed to choose a candidate and again for the check. It is parsed afresh: from the file's tree,
#: tree-sitter may resolve an ambiguity in another way, as it does with Kotlin's annotations.
_recent_parse = lru_cache(maxsize=8)(_parse)
#: A block is parsed for each way to read a snippet, and where the grammar lags, in the file and in each result too.
_recent_piece = lru_cache(maxsize=128)(_parse)


def grammar_for(lines: Sequence[str], path: str) -> str:
    """The grammar that reads a file, or nothing if its language has none or the file is too large to parse."""
    return language_of(path).grammar if sum(map(len, lines)) <= LARGEST_PARSED else ""


def syntax_errors(lines: Sequence[str], path: str, tree: Callable[[], Tree | None] | None = None) -> list[range]:
    """The lines of each syntax error. None are found in a file that no grammar reads.

    A caller that keeps the lines' tree passes a function that returns it, so that they are parsed once.
    """
    grammar = grammar_for(lines, path)
    errors = own_parser_errors(lines, path)
    if errors is not None or not grammar:
        return errors or []
    errors = grammar_errors(tree() if tree else parse("\n".join(lines) + "\n", grammar), len(lines))
    if errors and language_of(path).name in ("c", "cpp"):
        plain, macros = re.subn(_SPECIFIER_MACRO, r"\1", "\n".join(lines) + "\n")
        return errors if not macros or grammar_errors(parse(plain, grammar), len(lines)) else []
    return errors


def own_parser_errors(lines: Sequence[str], path: str) -> list[range] | None:
    """The first error by the language's own parser, or None if it has none for a text of this size."""
    own = _OWN_PARSERS.get(language_of(path).name)
    if ".ipynb." in path:  # A notebook's cells may have IPython's commands, such as `%matplotlib inline` and `!ls`.
        lines = [re.sub(r"^(\s*+)(?:%%?|!)[A-Za-z./].*", r"\1pass", line) for line in lines]
    return list(own("\n".join(lines) + "\n")) if own and grammar_for(lines, path) else None


def grammar_errors(tree: Tree | None, length: int) -> list[range]:
    """The lines of each error in a tree. With no tree, all `length` lines are one error."""
    if tree is None:
        return [range(length)]
    return [range(node.start_point[0], node.end_point[0] + 1) for node in error_nodes(tree.root_node)]


def error_nodes(root: Node) -> list[Node]:
    errors, nodes = [], [root] if root.has_error else []
    while nodes:
        node = nodes.pop()
        inner = [] if node.is_error else [child for child in node.children if child.has_error]
        if not inner:
            errors.append(node)
        nodes += reversed(inner)
    return errors


def _check_nesting(text: str, grammar: str) -> None:
    if len(text) < DEEPEST:
        return
    run = (_OPEN_TAGS if "xml" in grammar else _OPEN_RUN).search(text) if text.count("<") > DEEPEST else None
    if line := text.count("\n", 0, run.end()) + 1 if run else _too_far_right(text):
        message = f"Line {line} is nested more than {DEEPEST} levels deep, which is the limit."
        raise FapplyError("too-deep", message, "Flatten the text, or edit it by hand.")


def _too_far_right(text: str) -> int | None:
    """The first line past the limit. A level is a further indentation, or a further sign of YAML, as in `- - a`."""
    text = "\n" + text.removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    columns: list[int] = []
    for number, line in enumerate(text.split("\n") if _FAR_RIGHT.search(text) else ()):
        if line.strip() and not line.lstrip().startswith("#") and (margin := _MARGIN.match(line)):
            starts = [found.start() for found in re.finditer(r"\S|$", margin[0])]
            columns[bisect_left(columns, starts[0]) :] = starts
            if len(columns) > DEEPEST:
                return number
    return None


@cache
def _grammar(name: str) -> Language:
    from tree_sitter import Language

    module, _, function = name.partition(":")
    return Language(getattr(_binding(module), function)())


def _binding(package: str) -> ModuleType:
    """A grammar's extension module. The package around it imports `tempfile`, `shutil` and more, for its queries."""
    outer = find_spec(package)
    spec = outer and PathFinder.find_spec(f"{package}._binding", outer.submodule_search_locations or [])
    if not spec or not spec.loader:
        return import_module(package)
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@lru_cache(maxsize=4)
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
