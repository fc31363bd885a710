"""A snippet, cut at its markers into hunks."""

from __future__ import annotations

import re
from itertools import pairwise, takewhile

from fapply.answer.edit import Snippet
from fapply.merge.lazy.hunks import Gap, Hunk, Line
from fapply.merge.lazy.inline import expand
from fapply.merge.lazy.markers import stands_for_code
from fapply.merge.lazy.outline import Outline, indent_of, is_label
from fapply.merge.lazy.remarks import struck_out, without_pointer, without_remarks
from fapply.merge.lazy.restyle import restyle
from fapply.merge.lazy.shapes import Shape, key_of
from fapply.text.comments import block_comments
from fapply.text.indentation import margin_of
from fapply.text.markers import LONGEST_CODE, comment_text, is_dots, is_marker, without_remark
from fapply.text.words import says

Item = Line | Gap

#: How many markers inside one line are expanded.
_MOST_INLINE = 3
#: How many rows are searched for a new line under a header, and for a decorator above one.
_LOOK_AHEAD = 40
#: A line with dots in it is looked up in the file only if this many characters come before them.
_TELLING_START = 12
#: The types in a signature without its spaces.
_TYPES = r"(?:->|:)(?:[^,()=\[{:]|\[[^=()]*?\](?=[,)=:{|]))+"


def read_items(snippet: Snippet, outline: Outline) -> list[Item]:
    """The snippet's lines and markers, in the file's indentation. The last item is its lower edge."""
    items: list[Item] = []
    blanks = 0
    _note_comments(snippet, outline)
    for row, written in enumerate(snippet.lines):
        if not written.strip():
            blanks += 1
            continue
        for text in _spelled_out(written, snippet, row, outline):
            if stands_for_code(text, snippet.lines, row, outline):
                items.append(Gap("marker", indent_of(text), row, blanks, text))
            else:
                key = key_of(text)
                items.append(Line(text, outline.shape_of[key], indent_of(text), row, blanks, key in outline.places))
            blanks = 0
    items = without_remarks([*items, Gap("edge", 0, len(snippet.lines), blanks)], outline)
    restyle(items, outline)
    _mark_strings(items)
    _nest(items)
    return items


def cut_at_markers(items: list[Item], snippet: Snippet) -> list[Hunk]:
    """The runs of lines between gaps. Two markers in a row count as one, at the lesser indent."""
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


def _note_comments(snippet: Snippet, outline: Outline) -> None:
    """Take the new lines of block comments for comments. One with a marker in it may be two, with code between."""
    for block in () if outline.language.prose else block_comments(snippet.lines, outline.language):
        keys = [*map(key_of, snippet.lines[block.start : block.stop])]
        if not any(is_dots(key) or is_marker(key) for key in keys):
            outline.shape_of.note_comment(keys, lambda key: key not in outline.places)


def _spelled_out(line: str, snippet: Snippet, row: int, outline: Outline) -> list[str]:
    """The plain lines, markers and remarks that a line of the snippet stands for."""
    if (struck := struck_out(line)) and key_of(struck) in outline.places:
        line = f"{margin_of(line)}{outline.language.comments[0]} removed `{key_of(struck)}`"
    if line.endswith(": ...") and _is_overload(snippet.lines, row):
        return [line]
    if wrapped := _as_wrapped(line, snippet, row, outline):
        return wrapped
    line = _with_old_comment(line, snippet, row, outline)
    return _expanded(line, outline, _MOST_INLINE)


def _is_overload(lines: tuple[str, ...], row: int) -> bool:
    """Whether the line ends a Python signature under `@overload`, whose body is the dots."""
    rows = reversed(lines[max(0, row - _LOOK_AHEAD) : row])
    above = takewhile(lambda line: line.strip() and not line.endswith((":", "...")), rows)
    return any(re.fullmatch(r"\s*@(?:\w+\.)?overload", line) for line in above)


def _is_context(line: str, outline: Outline) -> bool:
    """Whether the line is an old one or a marker."""
    return key_of(line) in outline.places or is_marker(line)


def _as_wrapped(line: str, snippet: Snippet, row: int, outline: Outline) -> list[str]:
    """The old lines of a header that is shown on one line, or without its types, above a marker for its body."""
    start = key_of(line).partition("(")[0] + "("
    below = snippet.lines[row + 1 : row + 2]
    if not outline.has_once(start) or not below or not (is_marker(below[0]) or is_dots(below[0])):
        return []
    if says(snippet.prose, "remove"):
        return []
    at = outline.places[start][0]
    header = range(at, min(outline.block_end(at) + 1, at + _LOOK_AHEAD))
    old = "".join("".join(outline.keys[header.start : header.stop]).split()).replace(",)", ")")
    if len(old) > LONGEST_CODE or "".join(line.split()) not in (old, re.sub(_TYPES, "", old)):
        return []
    return outline.texts_at(header, margin_of(line))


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
    return [whole] if (whole := _shortened(line, outline)) else _bare(line, outline)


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


def _bare(line: str, outline: Outline) -> list[str]:
    """A line of code without the comment at its end that only points at it, below any remark that this becomes."""
    return [line] if comment_text(line) is not None else without_pointer(without_remark(line), outline)


def _mark_strings(items: list[Item]) -> None:
    """Pair the quotes of each string of several lines. New brackets inside one open nothing."""
    quote: Line | None = None
    for line in (item for item in items if isinstance(item, Line)):
        if line.shape.quotes:
            line.opener = quote if line.key == '"""' else None
            quote = None if quote else line
        elif quote and not line.known and line.shape.net:
            line.shape = Shape(line.key)


def _nest(items: list[Item]) -> None:
    """Tell each line its parent, and each closer its opener."""
    stack: list[Line] = []
    table: Line | None = None
    for line, following in pairwise(items):
        if isinstance(line, Gap):
            continue
        while stack and stack[-1].indent >= line.indent:
            if stack[-1].indent == line.indent and stack[-1].key.endswith("{") and is_label(line.key):
                break
            left = stack.pop()
            if left.indent == line.indent and (line.shape.closes or line.key == "{"):
                line.opener = left
        if _is_table_header(line):
            table = line
        else:
            line.parent = stack[-1] if stack else table
        brace_follows = isinstance(following, Line) and following.key == "{" and line.key[-1] not in ",;"
        brace_follows &= line.shape.job != "comment"
        if line.shape.opens or brace_follows or following.indent > line.indent + 1:
            stack.append(line)


def _is_table_header(line: Line) -> bool:
    """Whether it is a line such as `[server]`, whose keys are not indented."""
    return not line.indent and line.shape.job != "comment" and bool(re.fullmatch(r"\[+[\w.\"' :-]+\]+", line.key))
