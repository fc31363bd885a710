"""From a reading to splices: old lines keep their bytes, and new ones take the file's indentation and blank lines."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from fapply.merge.lazy.commas import with_commas
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.outline import DEFINITIONS, Outline
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.spacing import Spacing
from fapply.merge.plan import Splice
from fapply.text.linediff import matches


def write(reading: Reading, limit: int, outline: Outline) -> tuple[Splice, ...]:
    """The lines behind the hunk's marker reach to `limit` at most."""
    old = [(outline.keys[at], outline.indents[at]) for at in reading.span]
    new = [(line.key, _indent(line, reading.offset)) for line in reading.lines]
    first = _above_documented(reading, outline)
    same = [(first + j + n, reading.start + i + n) for i, j, size in matches(old, new[first:]) for n in range(size)]
    splices = list(_between(same, reading, outline))
    if reading.shift:
        splices += _shifted(reading, limit, outline)
    shown = range(outline.rows[same[0][1]] + 1, outline.rows[same[-1][1]] + 1) if same else range(0)
    return with_commas([splice for splice in splices if splice.lines or splice.start < splice.end], outline, shown)


def _above_documented(reading: Reading, outline: Outline) -> int:
    """How many lines stand above a header that has a comment in the file. They go above that, whatever they match."""
    line, at = next(iter(reading.anchors.items()), (None, -1))
    is_header = line and line.known and line.namesakes and at == reading.start and outline.lead(at) < at
    return reading.lines.index(line) if line and is_header else 0


def _between(same: list[tuple[int, int]], reading: Reading, outline: Outline) -> Iterator[Splice]:
    """The changes around the lines that stay, each of which is given by its index in the hunk and its position."""
    hunk, lines = reading.hunk, reading.lines
    spaced = any(not row.strip() for row in hunk.snippet.lines[1:-1])
    for (above, upper), (below, lower) in pairwise([(-1, reading.start - 1), *same, (len(lines), reading.end)]):
        shows_blanks = spaced and above >= 0 and below < len(lines)
        if upper + 1 < lower and 0 < below < len(lines):
            lower = _above_unshown_comment(lines[below - 1], lines[below], range(upper + 1, lower), outline)
        if above + 1 < below:
            yield _replacement(reading, range(above + 1, below), range(upper + 1, lower), outline)
        elif upper + 1 != lower:
            yield removal(outline, upper + 1, lower, lines[below].blanks if shows_blanks else None)
        elif shows_blanks and _respaces(hunk, lines[below], lower, outline):
            yield _splice(outline, lower, lower, [], lines[below].blanks, 0)


def _above_unshown_comment(above: Line, header: Line, old: range, outline: Outline) -> int:
    """Where the old lines end that go. The comment on the definition below them is not part of that change."""
    lead = outline.lead(old.stop)
    if not header.member or header.member.kind not in DEFINITIONS or above.shape.job == "comment" or lead < old.start:
        return old.stop
    shapes = [outline.shape(at) for at in range(lead, old.stop)]
    is_incidental = lead > old.start or all(shape.bare for shape in shapes)
    return lead if is_incidental and header.blanks and all(shape.job == "comment" for shape in shapes) else old.stop


def _replacement(reading: Reading, new: range, old: range, outline: Outline) -> Splice:
    """Put the hunk's lines of the `new` indexes in place of the `old` positions, which may be none."""
    added = reading.lines[new.start : new.stop]
    top = added[0].blanks if new.start else None
    bottom = reading.lines[new.stop].blanks if new.stop < len(reading.lines) else None
    stands_alone = top is None and (bottom or added[-1].fresh)
    if stands_alone and not old:  # A comment or decorator stays with the definition below it.
        lead = outline.lead(old.start)
        old = range(lead, lead)
    margins = Spacing(reading.hunk, added, reading.offset, old, outline).margins(top, bottom)
    rows = [row for line in added for row in (*[""] * line.blanks, _indented(line, reading.offset, outline))]
    return _splice(outline, old.start, old.stop, rows[added[0].blanks :], *margins)


def removal(outline: Outline, start: int, end: int, blanks: int | None = None) -> Splice:
    """Drop these lines, and one of the two runs of blank lines around them."""
    above, below = outline.blanks_before(start), outline.blanks_before(end)
    closes = end == outline.size or outline.shape(end).closes or outline.indents[end] < outline.indents[start]
    opens = not start or outline.shape(start - 1).opens
    habit = below if closes else above if opens else max(above, below)
    return _splice(outline, start, end, [], habit if blanks is None or (blanks and habit) else blanks, 0)


def _respaces(hunk: Hunk, line: Line, position: int, outline: Outline) -> bool:
    """Whether the snippet changes a run of blank lines. One that never shows two may have squeezed the file's."""
    had = outline.blanks_before(position)
    squeezed = 0 < line.blanks < had and all(
        one.strip() or other.strip() for one, other in pairwise(hunk.snippet.lines)
    )
    return line.blanks != had and not squeezed and not line.remarks


def _indent(line: Line, offset: int) -> int:
    has_hash = not line.indent and line.key[0] == "#" and line.shape.job != "comment"
    is_code = line.key.endswith(("{", ",", "}"))  # A selector, or a private method.
    directive = has_hash and not is_code and not line.key.startswith(("#[", "#region", "#endregion"))
    return 0 if directive else line.indent + offset


def _indented(line: Line, offset: int, outline: Outline) -> str:
    if offset > 0 and outline.language.name == "go" and line.key.startswith('import "'):  # It joins a group.
        return outline.margin(offset) + line.key.removeprefix("import ")
    return line.text if line.styled and not offset else outline.margin(_indent(line, offset)) + line.text.lstrip()


def _shifted(reading: Reading, limit: int, outline: Outline) -> Iterator[Splice]:
    """Move the old lines below the hunk in or out, as far as their block goes."""
    start = end = reading.end
    last, floor = reading.lines[-1], outline.indents[start]
    if last in reading.anchors and (was := outline.indents[reading.anchors[last]]) != last.indent + reading.offset:
        floor = min(floor, was)
    while end < min(limit, outline.size) and outline.indents[end] >= floor:
        end += 1
    if start < end:
        rows = range(outline.rows[start], outline.rows[end - 1] + 1)
        texts = {
            outline.rows[at]: outline.margin(outline.indents[at] + reading.shift) + outline.texts[at].lstrip()
            for at in range(start, end)
        }
        yield Splice(rows.start, rows.stop, tuple(texts.get(row, outline.source.lines[row]) for row in rows))


def _splice(outline: Outline, start: int, end: int, rows: list[str], top: int, bottom: int) -> Splice:
    """Put `rows`, between blank lines, in place of these positions and the blank lines around them."""
    old = outline.source.lines
    first = outline.rows[start - 1] + 1 if start else 0
    last = outline.rows[end] if end < outline.size else len(old)
    new = [*[""] * top, *rows, *[""] * bottom]
    head = tail = 0
    while first < last and head < len(new) and not new[head] and not old[first].strip():
        first, head = first + 1, head + 1
    while first < last and head + tail < len(new) and not new[~tail] and not old[last - 1].strip():
        last, tail = last - 1, tail + 1
    return Splice(first, last, tuple(new[head : len(new) - tail]))
