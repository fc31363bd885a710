"""Whether the lines of a hunk stand together in the result, and whether old lines stay under their own header."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from fapply.merge.verify.comparison import indent
from fapply.merge.verify.finding import SHOW_CONTEXT, Finding, Severity, quoted
from fapply.merge.verify.trace import Trace


def lines_astray(trace: Trace) -> Iterator[Finding]:
    """A hunk may pass over old members, and show whole ones in any order. The rest of it keeps its neighbours."""
    for _, lines in groupby(trace.lines, key=lambda line: line.hunk):
        placed = [line.at for line in lines if line.at is not None and line.kind != "comment"]
        parts = _parts(trace, placed)
        margin = min((_depth(trace, at) for at in placed), default=0)
        for before, part, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
            if _is_astray(trace, before, part, after, margin):
                line = trace.lines[trace.shown[part[0]]]
                where = (
                    f"below {quoted(trace.comparison.new[before[-1]])}" if before else "above the lines that follow it"
                )
                message = f"{quoted(line.text)} would not stand {where}, as it does in the answer."
                rows = trace.comparison.rows_at(part[0])
                yield Finding(Severity.DOUBT, "line-lost", message, SHOW_CONTEXT, *rows, line.text)
                break


def _parts(trace: Trace, placed: list[int]) -> list[range]:
    """The stretches of the result that hold a hunk's lines, in the hunk's order."""
    new = trace.comparison.new
    parts: list[range] = []
    for at in placed:
        if parts and parts[-1].stop <= at and all(map(new.is_preamble, range(parts[-1].stop, at))):
            parts[-1] = range(parts[-1].start, at + 1)
        else:
            parts.append(range(at, at + 1))
    return parts


def _depth(trace: Trace, at: int) -> int:
    return indent(trace.lines[trace.shown[at]].text)


def _is_astray(trace: Trace, before: range | None, part: range, after: range | None, margin: int) -> bool:
    comparison, new = trace.comparison, trace.comparison.new
    neighbours = [at for at in (before and before[-1], after and after[0]) if isinstance(at, int)]
    if not neighbours or all(map(new.is_closer, part)):
        return False
    nested = _depth(trace, part[0]) > margin
    is_new = all(at in comparison.added for at in part)
    lone = len(part) == 1 and not is_new and new.block_end(part[0]) == part.stop
    if before and nested and not comparison.language.data and not new.is_closer(part[0]):
        floor = min(indent(new[before[-1]]), indent(new[part[0]]))
        passed = range(before.stop, part.start)
        if part.start < before.stop and not _starts_member(trace, part):
            return True
        if any(indent(new[at]) < floor and not new.is_comment(at) and not new.goes_on(at) for at in passed):
            return True
    if before and after and before.stop <= after.start and not before.stop <= part.start < after.start:
        return lone or (is_new and (nested or trace.has_markers))
    if lone and not comparison.language.data and indent(new[part[0]]):
        return all(
            new.parent(part[0]) not in (at, *new.ancestors(at)) and new.parent(at) not in new.ancestors(part[0])
            for at in neighbours
        )
    # With markers to stand for what is left out, old code beside a new block is there to say where it goes.
    anchors = [before[-1]] if before else []
    anchors += (
        [after[0]]
        if after and comparison.added.keys().isdisjoint(after) and _depth(trace, after[0]) >= _depth(trace, part[0])
        else []
    )
    anchors = [at for at in anchors if at not in comparison.added and at not in new.ancestors(part[0])]
    anchors = [at for at in anchors if new.parent(at) is not None or new.block_end(at) > at + 1 or new.is_preamble(at)]
    fragment = before is not None and _depth(trace, before[0]) > margin
    return is_new and (trace.has_markers or fragment) and (len(part) > 1 or indent(new[part[0]]) > 0) and bool(anchors)


def _starts_member(trace: Trace, part: range) -> bool:
    new = trace.comparison.new
    return new.block_end(next((at for at in part if not new.is_preamble(at)), part[0])) > part.start + 1


def parents_changed(trace: Trace) -> Iterator[Finding]:
    """New lines that land inside a block can cut it in two, and take its second half for their own."""
    comparison, new = trace.comparison, trace.comparison.new
    if comparison.language.prose or not trace.lines:
        return
    for stretch in comparison.touched:
        for at in _hidden_lines(trace, stretch.new_start, stretch.new_end):
            was, now = comparison.old_index(at), new.parent(at)
            if new.goes_on(at) or _keeps_parent(trace, was, at):
                continue
            start, end = comparison.rows_of(was, was + 1)
            where = "at the top level" if now is None else f"under {quoted(new[now])}"
            message = (
                f"Line {start + 1}, {quoted(new[at])}, would end up {where}, and the answer does not show it there."
            )
            yield Finding(Severity.DOUBT, "code-lost", message, SHOW_CONTEXT, start, end)
            break


def _keeps_parent(trace: Trace, was: int, at: int) -> bool:
    """Whether an old line stands under its own header, or under one that the snippet gives it."""
    comparison, old, new = trace.comparison, trace.comparison.old, trace.comparison.new
    before, now = old.parent(was), new.parent(at)
    if before is not None and before in comparison.removed:
        return now is None or not new[now].rstrip().endswith(("}", ";"))
    if now == (None if before is None else comparison.new_index(before)):
        return True
    if indent(old[was]) != indent(new[at]) and (not comparison.language.offside or now in comparison.added):
        return True
    return now is not None and now in trace.shown and now in comparison.added and _holds_marker(trace, now, at)


def _hidden_lines(trace: Trace, start: int, end: int) -> Iterator[int]:
    """The old lines of code in a changed stretch that the snippet does not show, and the first one below it."""
    new = trace.comparison.new
    below = next((at for at in range(end, len(new)) if not new.is_comment(at)), None)
    for at in (*range(start, end), *([] if below is None else [below])):
        if at not in trace.shown and at not in trace.comparison.added and not new.is_comment(at):
            yield at


def _holds_marker(trace: Trace, head: int, at: int) -> bool:
    """Whether the snippet has a marker within this new block, just above the line."""
    depth = _depth(trace, head)
    shown = next(row for row in range(at, head - 1, -1) if row in trace.shown)
    gaps = [line for line in trace.dropped_around(shown + 1) if line.kind != "removal"]
    return trace.lines[trace.shown[shown]].holed or any(indent(line.text) > depth or shown == head for line in gaps)
