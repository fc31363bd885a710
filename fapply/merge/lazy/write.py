"""From a reading to splices: old lines keep their bytes, and new ones take the file's indentation and blank lines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from fapply.merge.lazy.commas import with_commas
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.outline import DEFINITIONS, Outline
from fapply.merge.lazy.readings import Reading
from fapply.merge.plan import Splice
from fapply.text.linediff import matches


def write(reading: Reading, limit: int, outline: Outline) -> tuple[Splice, ...]:
    """The lines behind the hunk's marker reach to `limit` at most."""
    hunk, lines, offset = reading.hunk, reading.lines, reading.offset
    spaced = any(not row.strip() for row in hunk.snippet.lines[1:-1])
    old = [(outline.keys[at], outline.indents[at]) for at in range(reading.start, reading.end)]
    new = [(line.key, _indent(line, offset)) for line in lines]
    same = [(j + n, reading.start + i + n) for i, j, size in matches(old, new) for n in range(size)]
    splices = []
    for (above, upper), (below, lower) in pairwise([(-1, reading.start - 1), *same, (len(lines), reading.end)]):
        added = lines[above + 1 : below]
        inner = above >= 0 and below < len(lines)
        if not added and upper + 1 == lower:
            if inner and spaced and _respaces(hunk, lines[below], lower, outline):
                splices.append(_splice(outline, lower, lower, [], lines[below].blanks, 0))
        elif not added:
            splices.append(removal(outline, upper + 1, lower, lines[below].blanks if inner and spaced else None))
        else:
            first, last = upper + 1, lower
            top = added[0].blanks if above >= 0 else None
            bottom = lines[below].blanks if below < len(lines) else None
            if first == last and above < 0 and (bottom or added[-1].fresh):
                first = last = outline.lead(first)  # A comment or decorator stays with the definition below it.
            top, bottom = _margins(hunk, added, offset, first, last, top, bottom, outline)
            rows = [row for line in added for row in (*[""] * line.blanks, _indented(line, offset, outline))]
            splices.append(_splice(outline, first, last, rows[added[0].blanks :], top, bottom))
    if reading.shift:
        splices += _shifted(reading, limit, outline)
    shown = range(outline.rows[same[0][1]] + 1, outline.rows[same[-1][1]] + 1) if same else range(0)
    return with_commas([splice for splice in splices if splice.lines or splice.start < splice.end], outline, shown)


def removal(outline: Outline, start: int, end: int, blanks: int | None = None) -> Splice:
    """Drop these lines, and one of the two runs of blank lines around them."""
    above, below = outline.blanks_before(start), outline.blanks_before(end)
    closes = end == outline.size or outline.shape(end).closes or outline.indents[end] < outline.indents[start]
    opens = not start or outline.shape(start - 1).opens
    habit = below if closes else above if opens else max(above, below)
    return _splice(outline, start, end, [], habit if blanks is None or (blanks and habit) else blanks, 0)


def _defines(line: Line) -> bool:
    return bool(line.member and line.member.kind in DEFINITIONS)


def _respaces(hunk: Hunk, line: Line, position: int, outline: Outline) -> bool:
    """Whether the snippet changes a run of blank lines. One that never shows two may have squeezed the file's."""
    had = outline.blanks_before(position)
    squeezed = 0 < line.blanks < had and all(
        one.strip() or other.strip() for one, other in pairwise(hunk.snippet.lines)
    )
    return line.blanks != had and not squeezed and not line.remarks


def _margins(
    hunk: Hunk,
    new: Sequence[Line],
    offset: int,
    start: int,
    end: int,
    top: int | None,
    bottom: int | None,
    outline: Outline,
) -> tuple[int, int]:
    """The blank lines above and below new lines, where the snippet shows them and where a marker hides them."""
    above, below = outline.blanks_before(start), outline.blanks_before(end)
    floor = min(line.indent for line in new)
    outer = [
        line
        for line in new
        if line.indent == floor and line.shape.job not in ("comment", "attribute") and not line.shape.closes
    ]
    leads = bool(outer) and _defines(outer[0]) and new[0].indent == floor and not new[0].shape.closes
    trails = bool(outer) and _defines(outer[-1]) and outer[-1].whole and new[-1] is outer[-1].extent[-1]
    first = not start or (outline.shape(start - 1).opens and outline.indents[start - 1] < floor + offset)
    last = end == outline.size or (outline.shape(end).closes and outline.indents[end] < floor + offset)
    habit = _habit(outline, start, floor + offset) if (leads or trails) and len(new) > 1 else 0
    top = habit if top and leads and not first and top < habit else top
    bottom = habit if bottom and trails and not last and bottom < habit else bottom
    if start < end:
        return above if top is None else top, below if bottom is None else bottom
    same_above = outline.shape(start - 1).job == new[0].shape.job
    same_below = outline.shape(end).job == new[-1].shape.job
    if top is None and bottom is None:
        apart = habit or int(bool(hunk.lines[0].blanks and hunk.after.blanks and new[0].shape.job != "import"))
        if not apart and new[0].key[0] == "[" and new[0].member and start and len(new) > 1:  # A table.
            apart = 1
        if (
            not apart and new[0].shape.opens and outline.indents[start - 1] > floor + offset
        ):  # It follows a block, as a block.
            apart = (
                below
                if outline.indents[end] == floor + offset and end < outline.size
                else outline.blanks_before(outline.lead(_sibling_above(outline, start, floor + offset)))
            )
        if outline.language.prose and new[0].key[:2] == outline.keys[start - 1][:2] in ("- ", "* "):
            return 0, below
        if apart or outline.language.prose:
            return above if first else apart or above, below if last else max(apart, below)
        last = last or outline.indents[end] < floor + offset
        return (above, 0) if first or (above and not last and same_below and not same_above) else (0, below)
    if top is None:
        if first or new[0].shape.closes:
            return above * (not new[0].shape.closes), bottom or 0
        if last or outline.indents[end] < floor + offset:
            return max(habit * leads, min(hunk.lines[0].blanks, 1)), bottom or 0
        if same_above and not same_below and new[0].shape.job == "import" and not hunk.lines[0].blanks:
            return 0, max(bottom or 0, below)
        joins = bottom and not hunk.lines[0].blanks and same_above and new[0].shape.job not in ("comment", "")
        return max(habit * leads, 0 if joins else above or min(hunk.lines[0].blanks, bottom or 0)), bottom or 0
    if bottom is None:
        if last:
            return top, below if end == outline.size or not top or not habit else 0
        if new[-1].shape.opens or (new[-1].shape.job in ("comment", "attribute") and not hunk.after.blanks):
            return top, 0
        joins = (
            top and above and not hunk.after.blanks and same_below and new[-1].shape.job and hunk.after.kind == "marker"
        )
        shown = min(hunk.after.blanks, 1) * (hunk.after.kind != "edge")
        return top, max(habit * trails, 0 if joins else below or shown)
    return top, bottom


def _sibling_above(outline: Outline, position: int, indent: int) -> int:
    return next((at for at in range(position - 1, -1, -1) if outline.indents[at] <= indent), 0)


def _habit(outline: Outline, position: int, indent: int) -> int:
    """The blank lines that the file keeps above its definitions at this indent."""
    parents = [outline.source.structure.root, *outline.members_at(position), *outline.members_at(position - 1)]
    members = (
        member
        for parent in dict.fromkeys(parents)
        for member in outline.source.structure.first_in(parent, 40)
        if member.kind in DEFINITIONS
    )
    starts = (outline.position(member.start) for member in members)
    runs = Counter(
        outline.blanks_before(at)
        for at in starts
        if at and outline.indents[at] == indent and not outline.shape(at - 1).opens
    )
    return runs.most_common(1)[0][0] if runs else 1 + (outline.language.name == "python" and not indent)


def _indent(line: Line, offset: int) -> int:
    directive = not line.indent and line.key[0] == "#" and line.shape.job != "comment" and line.key[:2] != "#["
    return 0 if directive else line.indent + offset


def _indented(line: Line, offset: int, outline: Outline) -> str:
    return line.text if line.styled and not offset else outline.margin(_indent(line, offset)) + line.text.lstrip()


def _shifted(reading: Reading, limit: int, outline: Outline) -> Iterator[Splice]:
    start = end = reading.end
    last = reading.lines[-1]
    carried = last in reading.anchors and outline.indents[reading.anchors[last]] != last.indent + reading.offset
    floor = min(outline.indents[start], outline.indents[reading.anchors[last]] if carried else 1000)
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
