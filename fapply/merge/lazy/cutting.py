"""A snippet, cut at its markers into hunks."""

from __future__ import annotations

import re
from itertools import pairwise, takewhile

from fapply.answer.edit import Snippet
from fapply.merge.lazy.hunks import Gap, Hunk, Line
from fapply.merge.lazy.inline import expand, margin_of
from fapply.merge.lazy.outline import Outline, indent_of
from fapply.merge.lazy.remarks import struck_out, without_pointer, without_remarks
from fapply.merge.lazy.restyle import restyle
from fapply.merge.lazy.shapes import Shape, key_of
from fapply.text.markers import comment_text, continues, is_dots, is_marker, may_be_marker, without_remark
from fapply.text.words import says

Item = Line | Gap

#: How many markers inside one line are expanded.
_MOST_INLINE = 3
#: How many rows are searched for a marker's neighbour, and for a new line under a header.
_NEIGHBOURS = 4
_LOOK_AHEAD = 40
#: A line with dots in it is looked up in the file only if this many characters come before them.
_TELLING_START = 12
_DEF = ("def ", "async def ")


def read_items(snippet: Snippet, outline: Outline) -> list[Item]:
    """The snippet's lines and markers, in the file's indentation. The last item is its lower edge."""
    items: list[Item] = []
    blanks = 0
    for row, written in enumerate(snippet.lines):
        if not written.strip():
            blanks += 1
            continue
        for text in _spelled_out(written, snippet, row, outline):
            if _stands_for_code(text, snippet.lines, row, outline):
                items.append(Gap("marker", indent_of(text), row, blanks, text))
            else:
                key = key_of(text)
                items.append(Line(text, outline.shape_of[key], indent_of(text), row, blanks, key in outline.places))
            blanks = 0
    items = without_remarks([*items, Gap("edge", 0, len(snippet.lines), blanks)], outline)
    restyle(items, outline)
    _nest(items)
    return items


def cut_at_markers(items: list[Item], snippet: Snippet) -> list[Hunk]:
    lazy = any(isinstance(item, Gap) and item.kind == "marker" for item in items)
    hunks: list[Hunk] = []
    before = Gap("edge")
    lines: list[Line] = []
    for item in items:
        if isinstance(item, Line):
            lines.append(item)
            continue
        if lines or item.remarks:
            hunks.append(Hunk(lines, before, item, snippet, lazy))
        elif before.kind == "marker" and item.kind == "marker":
            item.indent, item.text = min(item.indent, before.indent), f"{before.text}\n{item.text}"
        before, lines = item, []
    return hunks


def _spelled_out(line: str, snippet: Snippet, row: int, outline: Outline) -> list[str]:
    """The plain lines, markers and remarks that a line of the snippet stands for."""
    if (struck := struck_out(line)) and key_of(struck) in outline.places:
        line = f"{margin_of(line)}{outline.language.comments[0]} removed `{key_of(struck)}`"
    if line.endswith(": ...") and _is_overload(snippet.lines, row):
        return [line]
    line = _with_old_comment(line, snippet, row, outline)
    return _expanded(line, outline, _MOST_INLINE)


def _is_overload(lines: tuple[str, ...], row: int) -> bool:
    """Whether the line ends a Python signature under `@overload`, whose body is the dots."""
    above = takewhile(
        lambda line: line.strip() and not line.endswith((":", "...")), reversed(lines[max(0, row - _LOOK_AHEAD) : row])
    )
    return any(re.fullmatch(r"\s*@(?:\w+\.)?overload", line) for line in above)


def _is_context(line: str, outline: Outline) -> bool:
    """Whether the line is an old one or a marker."""
    return key_of(line) in outline.places or is_marker(line)


def _with_old_comment(line: str, snippet: Snippet, row: int, outline: Outline) -> str:
    """A header above a marker only shows the way, so it keeps the comment at its end."""
    key = key_of(line)
    if key in outline.places or not outline.shape_of[key].opens or says(snippet.prose, "remove"):
        return line
    rest = [other for other in snippet.lines[row + 1 : row + _LOOK_AHEAD] if other.strip()]
    if not rest or not is_marker(rest[0]) or all(_is_context(other, outline) for other in rest):
        return line
    longer = outline.starting_with(f"{key} ")
    olds = [old for old in longer if outline.shape_of[old[len(key) :].strip()].job == "comment"]
    return margin_of(line) + olds[0] if len(olds) == 1 else line


def _expanded(line: str, outline: Outline, times: int) -> list[str]:
    """The lines that this one stands for, once each marker inside it is filled or stands on a line of its own."""
    if _is_context(line, outline):
        return [line]
    if times and (lines := expand(line, outline)):
        return [*lines[:-1], *_expanded(lines[-1], outline, times - 1)]
    return [_shortened(line, outline) or _bare(line, outline)]


def _shortened(line: str, outline: Outline) -> str | None:
    """The one old line of which this is the start and the end, with dots between them."""
    start, dots, end = line.strip().replace("…", "...").partition("...")
    start, end = start.rstrip(), end.lstrip()
    spreads = end[:1].isalpha()
    if not dots or len(start) < _TELLING_START or spreads:
        return None
    olds = [key for key in outline.starting_with(start) if key.endswith(end)]
    shortens = len(olds) == 1 and len(olds[0]) > len(line.strip()) + len("...") and "..." not in olds[0]
    return margin_of(line) + olds[0] if shortens else None


def _bare(line: str, outline: Outline) -> str:
    """A line of code without the comment at its end that only points at it."""
    return line if comment_text(line) is not None else without_pointer(without_remark(line), outline)


def _stands_for_code(text: str, lines: tuple[str, ...], row: int, outline: Outline) -> bool:
    """Whether a line is a marker in this place, and not text that only looks like one."""
    key = key_of(text)
    dots = key[0] in ".…" and is_dots(text)
    sure = dots or is_marker(text)
    if not sure and (key in outline.places or not may_be_marker(text)):
        return False
    if row and continues(lines[row - 1], text):
        return False
    above = next((line for line in reversed(lines[max(0, row - _NEIGHBOURS) : row]) if line.strip()), "")
    below = next((line for line in lines[row + 1 : row + 1 + _NEIGHBOURS] if line.strip()), "")
    if not sure:
        touches = lines[row + 1 : row + 2] == (below,)
        return _has_code_between(key_of(above), key_of(below), text, touches, outline)
    if _is_copied(key, key_of(above), key_of(below), outline):
        return False
    whole_body = above.endswith(":") and indent_of(below) < indent_of(text)
    may_be_stub = dots and whole_body and outline.language.name == "python"
    return not may_be_stub or _has_body(key_of(above), outline)


def _is_copied(key: str, above: str, below: str, outline: Outline) -> bool:
    """Whether the file has this line beside one of these neighbours."""
    places = outline.places.get(key, ())
    return any((at and outline.keys[at - 1] == above) or outline.keys[at + 1 : at + 2] == [below] for at in places)


def _has_body(header: str, outline: Outline) -> bool:
    """Whether the file has code under this header, or under one that starts like it. If not, dots are the body."""
    start = header.partition("(")[0] + "(" if header.startswith(_DEF) else header
    olds = outline.places.get(header) or [at for at, key in enumerate(outline.keys) if key.startswith(start)]
    if not olds:
        stubs = "..." in outline.places or any(key.endswith(": ...") for key in outline.places)
        return not header.startswith((*_DEF, ")")) and not (stubs and header.startswith("class "))
    return any(not outline.keys[outline.statement_end(at) - 1].endswith("...") for at in olds)


def _has_code_between(above: str, below: str, comment: str, touches: bool, outline: Outline) -> bool:
    """Whether the file has code between two lines, for which a comment like `// checks as before` may stand.

    A comment that `touches` the line below, with no blank line between, may well describe it.
    """
    if not below or outline.shape_of[below].bare or says(comment, "unchanged"):
        return bool(below or above)
    if below not in outline.places:
        return not touches or may_be_marker(below) or is_marker(below) or outline.shape_of[below].closes
    for at in outline.places[below]:
        while at and outline.shape(at - 1).job == "comment" and outline.keys[at - 1] != above:
            at -= 1
        if (outline.keys[at - 1] == above) if at else not above:
            return False
    framed = above in outline.places or outline.shape_of[above].opens or outline.shape_of[below].closes
    return not touches or not above or framed or may_be_marker(above)


def _nest(items: list[Item]) -> None:
    """Tell each line its parent, and each closer its opener."""
    stack: list[Line] = []
    quote: Line | None = None
    table: Line | None = None
    for item, following in pairwise(items):
        if isinstance(item, Gap):
            continue
        if quote and not item.known and not item.shape.quotes and item.shape.net:
            item.shape = Shape(item.key)  # Brackets in a string open nothing.
        if item.shape.quotes:
            item.opener = quote if item.key == '"""' else None
            quote = None if quote else item
        while stack and stack[-1].indent >= item.indent:
            left = stack.pop()
            if left.indent == item.indent and (item.shape.closes or item.key == "{"):
                item.opener = left
        if _is_table_header(item):
            table = item
        item.parent = stack[-1] if stack else table if table is not item else None
        brace_follows = isinstance(following, Line) and following.key == "{"
        if item.shape.opens or brace_follows or following.indent > item.indent + 1:
            stack.append(item)


def _is_table_header(line: Line) -> bool:
    """Whether it is a line such as `[server]`, whose keys are not indented."""
    return not line.indent and line.shape.job != "comment" and bool(re.fullmatch(r"\[+[\w.\"' :-]+\]+", line.key))
