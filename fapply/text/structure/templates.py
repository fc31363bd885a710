"""The named parts of a template, which the grammar of the page around them takes for text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fapply.text.patterns import lazy_compile

_OPENER = lazy_compile(r"\{%[-+]? *(macro|block) +(\w+)")


class Part(NamedTuple):
    kind: str
    name: str
    head: int
    end: int
    closed: bool


def template_parts(lines: Sequence[str], rows: range) -> Iterator[Part]:
    """The outermost macros and blocks that start at the margin. A block counts as an element."""
    end = rows.start
    for head in (row for row in rows if lines[row].startswith("{%")):
        if head >= end and (found := _OPENER.match(lines[head])):
            word, name = found.groups()
            last = _last_line(lines, range(head, rows.stop), word)
            end = rows.stop if last is None else last + 1
            kind, name = ("function", name) if word == "macro" else ("element", f"block name={name}")
            yield Part(kind, name, head, end, closed=last is not None)


def _last_line(lines: Sequence[str], rows: range, word: str) -> int | None:
    tags, depth = re.compile(rf"\{{%[-+]? *(end)?{word}\b").findall, 0
    for row in rows:
        depth += sum(-1 if ends else 1 for ends in tags(lines[row]))
        if depth <= 0:
            return row
    return None
