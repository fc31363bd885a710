"""Old lines stay where they are, and under their own header, unless the edit puts them elsewhere."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from fapply.answer.edit import Edit
from fapply.merge.verify.comparison import indent, runs, words
from fapply.merge.verify.finding import SHOW_CONTEXT, Finding, Severity, quoted
from fapply.merge.verify.stated import Requests
from fapply.merge.verify.trace import Trace, loose
from fapply.text.linediff import Difference

#: A block's name stands within this many lines of its start.
_LONGEST_HEADER = 30
#: Whether the snippet accounts for the move of a line, given the changes that remove it and add it.
_Evidence = Callable[[Trace, int, Difference, Difference], bool]


def lines_moved(trace: Trace, requests: Requests, edit: Edit) -> Iterator[Finding]:
    if not trace.lines:
        return
    comparison, new = trace.comparison, trace.comparison.new
    stated = {loose(text) for hunk in edit.hunks for _, text in hunk.lines}
    origins = {loose(comparison.old[at]): at for at in comparison.removed}
    for at, may_move in [*_hidden_runs(trace, origins), *_shown_blocks(trace, origins)]:
        old = origins[trace.keys[at]]
        origin, target = comparison.removed[old], comparison.added[at]
        # The line diff cannot know which of two blocks that change places is the one that moved.
        either = (*range(at, target.new_end)[:_LONGEST_HEADER], *_passed(origin, target)[:_LONGEST_HEADER])
        if (
            origin != target
            and trace.keys[at] not in stated
            and not may_move(trace, at, origin, target)
            and not requests.asks_to_move(map(new.__getitem__, either))
        ):
            start, end = comparison.rows_of(old, old + 1)
            message = f"Line {start + 1}, {quoted(new[at])}, would move, and nothing in the answer asks for that."
            yield Finding(Severity.DOUBT, "code-lost", message, SHOW_CONTEXT, start, end, new[at])


def _hidden_runs(trace: Trace, origins: dict[str, int]) -> Iterator[tuple[int, _Evidence]]:
    """The first line that moved, of each run of new lines that the snippet does not show."""
    new = trace.comparison.new
    for run in runs(at for at in trace.comparison.added if at not in trace.shown) if origins else ():
        moved = (at for at in run if trace.keys[at] in origins and words(trace.keys[at]) and not new.is_closer(at))
        if (at := next(moved, None)) is not None:
            yield at, _goes_with_shown_lines


def _shown_blocks(trace: Trace, origins: dict[str, int]) -> Iterator[tuple[int, _Evidence]]:
    """The first line of each insertion that starts with a line which the result has nowhere else, and the file had."""
    for start, end, new_start, new_end in trace.comparison.changes if origins else ():
        head = next((at for at in range(new_start, new_end) if not trace.comparison.new.is_preamble(at)), -1)
        if (
            start == end
            and head in trace.shown
            and trace.keys[head] in origins
            and len(trace.places[trace.keys[head]]) == 1
        ):
            yield head, _is_shown_elsewhere


def _goes_with_shown_lines(trace: Trace, at: int, origin: Difference, target: Difference) -> bool:
    """Lines behind a marker go into a new block, follow a shown line that moves, or have shown lines move past them."""
    comparison, new = trace.comparison, trace.comparison.new
    wrappers = [owner for owner in new.ancestors(at) if owner in trace.shown and owner in comparison.added]
    if any(comparison.added[owner] == target or new[owner].lstrip()[0] == "<" for owner in wrappers):
        return True
    above = next((row for row in range(at, target.new_start - 1, -1) if row in trace.shown), None)
    if above is not None and trace.keys[above] in trace.removed_keys:
        return not new.is_closer(above)
    passed = _passed(origin, target)
    return bool(passed) and passed[0] in trace.shown and any(map(trace.joined, (origin.new_start - 1, passed[0] - 1)))


def _is_shown_elsewhere(trace: Trace, at: int, origin: Difference, target: Difference) -> bool:
    """The snippet shows a new neighbour, or the old place closed up, or the lines that it passes on its other side."""
    if any(map(trace.joined, (target.new_start - 1, target.new_end - 1, origin.new_start - 1))):
        return True
    new = trace.comparison.new
    passed = [trace.shown[row] for row in _passed(origin, target) if row in trace.shown and not new.is_closer(row)]
    return bool(passed) and all((number < trace.shown[at]) == (origin < target) for number in passed)


def _passed(origin: Difference, target: Difference) -> range:
    return range(origin.new_end, target.new_start) if origin < target else range(target.new_end, origin.new_start)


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
        return now is None or not new[now].rstrip().endswith(("{}", ";"))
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
    depth = indent(trace.line_at(head).text)
    shown = next(row for row in range(at, head - 1, -1) if row in trace.shown)
    gaps = [line for line in trace.dropped_around(shown + 1) if line.kind != "removal"]
    return trace.line_at(shown).holed or any(indent(line.text) > depth or shown == head for line in gaps)
