"""Sections by the headings of Markdown and reStructuredText."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fapply.text.patterns import lazy_compile
from fapply.text.structure.member import Member

_FENCE = lazy_compile(r"[ \t]*+(`{3,}+(?!.*`)|~{3,}+)")
_HASHES = lazy_compile(r" {0,3}(#{1,6})[ \t]+(\S.*)")
_RULE = lazy_compile(r"""([-=~^"'`#*+])\1{2,}+[ \t]*$""")


class _Heading(NamedTuple):
    #: 1 for the outermost.
    level: int
    title: str
    start: int
    head: int
    body: int


def headed_sections(lines: Sequence[str], markdown: bool) -> list[Member]:
    """The outermost sections of a text, each with those of deeper headings as its children."""
    root = Member("file", "", 0, len(lines))
    stack = [(0, root)]

    def close(level: int, end: int) -> None:
        while end and not lines[end - 1].strip():
            end -= 1
        while stack[-1][0] >= level:
            section = stack.pop()[1]
            section.closer = section.end = end

    for heading in _headings(lines, markdown):
        close(heading.level, heading.start)
        section = Member("section", " ".join(heading.title.split()), heading.head, len(lines))
        section.start, section.body = heading.start, heading.body
        section.parent = stack[-1][1] if len(stack) > 1 else None
        stack[-1][1].children.append(section)
        stack.append((heading.level, section))
    close(1, len(lines))
    return root.children


def _headings(lines: Sequence[str], markdown: bool) -> Iterator[_Heading]:
    # reStructuredText ranks its underlines in the order in which they appear.
    styles = ["=", "-"] if markdown else []
    fence, free = "", _after_front_matter(lines)
    for row, line in enumerate(lines):
        if row < free:
            continue
        if markdown and (found := _FENCE.match(line)):
            closes = found[1].startswith(fence) and not line[found.end() :].strip()
            fence = found[1] if not fence else "" if closes else fence
        elif fence:
            continue
        elif markdown and (found := _HASHES.match(line)):
            yield _Heading(len(found[1]), re.sub(r" #+$", "", found[2].rstrip()), row, row, row + 1)
        elif line.strip() and row + 1 < len(lines) and (found := _RULE.match(lines[row + 1])) and not _RULE.match(line):
            above = lines[row - 1].rstrip() if row > free else ""
            overlined = not markdown and above == lines[row + 1].rstrip()
            style = found[1] * (1 + overlined)
            if overlined or not (above or line[0].isspace() or (markdown and style not in styles)):
                styles += [style] * (style not in styles)
                yield _Heading(styles.index(style) + 1, line, row - overlined, row, row + 2)
                free = row + 2


def _after_front_matter(lines: Sequence[str]) -> int:
    if len(lines) < 2 or lines[0].rstrip() != "---" or not re.match(r"[\w-]+:", lines[1]):
        return 0
    return next((row + 1 for row in range(1, len(lines)) if lines[row].rstrip() == "---"), 0)
