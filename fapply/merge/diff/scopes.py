"""The text after `@@`: lines that say in which definition a hunk belongs."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fapply.merge.diff.index import CROWD, Index
from fapply.text.indentation import indent_width
from fapply.text.words import words_of

#: Git cuts the heading of a hunk after this many bytes, or at 40 in `diff -p`.
CUT_HEADING = 40
_TAB = 8


def scope_lines(index: Index, scopes: Sequence[str]) -> list[int]:
    """The lines that the last scope names, within those before it. One that the file lacks says nothing."""
    found: list[int] = []
    for scope in scopes:
        lines = _named(index, scope)
        if found and lines:
            blocks = [block_of(index, line) for line in found]
            inside = [line for line in lines if any(line in block[1:] for block in blocks)]
            lines = inside or [line for line in lines if line > found[0]]
        found = lines or found
    return found


def block_of(index: Index, line: int) -> range:
    """From a line to the end of the block that it opens, closer included."""
    depth = indent_width(index.lines[line], _TAB)
    end = line + 1
    for row in range(index.position(line) + 1, len(index.rows)):
        text, at = index.keys[row], index.rows[row]
        if indent_width(index.lines[at], _TAB) <= depth and not _goes_on(text):
            return range(line, at + 1 if text[0] in ")]}" or text == "end" or text.startswith("</") else at)
        end = at + 1
    return range(line, end)


def _goes_on(text: str) -> bool:
    """Whether a line at the opener's depth is still its block: `{`, `#if`, `} else {`, `):` or `private:`."""
    is_section = text.startswith(("public", "private", "protected")) and "(" not in text
    return text[0] in "{#" or (text.endswith(("{", ":")) and (text[0] in ")]}" or is_section))


def _named(index: Index, scope: str) -> list[int]:
    """A scope is a whole line, or a part of one such as `class Square` or `def area()`."""
    if lines := index.lines_of(scope):
        return lines
    words = words_of(scope.partition("(")[0] or scope)
    if len(scope) >= CUT_HEADING and "(" not in scope:
        words = words[:-1]
    if not words or any(word not in index.words for word in words):
        return []
    rarest = min((index.words[word] for word in words), key=len)
    pattern = re.compile(r"\b" + r"\W+".join(words) + r"\b")
    return [line for line in rarest[:CROWD] if pattern.search(index.lines[line])]
