"""The lines of a hunk stand in the result as they do in the snippet: together, in order, and at the same depth."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from fapply.merge.verify.comparison import indent
from fapply.merge.verify.finding import SHOW_CONTEXT, Finding, Severity, quoted
from fapply.merge.verify.trace import Trace

_NONE = range(0)


def lines_astray(trace: Trace) -> Iterator[Finding]:
    """A hunk may pass over old members, and show whole ones in any order. The rest of it keeps its neighbours."""
    new = trace.comparison.new
    for _, lines in groupby(trace.lines, key=lambda line: line.hunk):
        hunk = _Hunk(trace, [line.at for line in lines if line.at is not None and line.kind != "comment"])
        parts = hunk.parts if len(hunk.parts) > 1 else []
        for before, part, after in zip([_NONE, *parts], parts, [*parts[1:], _NONE], strict=False):
            if not all(map(new.is_closer, part)) and hunk.is_astray(before, part, after):
                line, rows = trace.line_at(part[0]).text, trace.comparison.rows_at(part[0])
                where = f"below {quoted(new[before[-1]])}" if before else f"above {quoted(new[after[0]])}"
                message = f"{quoted(line)} would not stand {where}, as it does in the answer."
                yield Finding(Severity.DOUBT, "line-lost", message, SHOW_CONTEXT, *rows, line)
                break


class _Hunk:
    def __init__(self, trace: Trace, placed: list[int]) -> None:
        self._trace, self._comparison, self._new = trace, trace.comparison, trace.comparison.new
        self._margin = min(map(self._depth, placed), default=0)
        #: The stretches of the result that hold the hunk's lines, in the hunk's order.
        self.parts: list[range] = []
        for at in placed:
            last = self.parts[-1] if self.parts else _NONE
            if last and last.stop <= at and all(map(self._new.is_preamble, range(last.stop, at))):
                self.parts[-1] = range(last.start, at + 1)
            else:
                self.parts.append(range(at, at + 1))

    def _depth(self, at: int) -> int:
        return indent(self._trace.line_at(at).text)

    def is_astray(self, before: range, part: range, after: range) -> bool:
        new, is_code = self._new, not self._comparison.language.data
        nested = self._depth(part[0]) > self._margin
        is_new = all(at in self._comparison.added for at in part)
        # One old line that fits somewhere by itself is what a line that was left out looks like.
        lone = len(part) == 1 and not is_new and new.block_end(part[0]) == part.stop
        if before and nested and is_code and self._leaves_block(before, part):
            return True
        if before and after and before.stop <= after.start and not before.stop <= part.start < after.start:
            return lone or (is_new and (nested or self._trace.has_markers or before.stop == after.start))
        if lone and is_code and indent(new[part[0]]):
            return not any(self._are_related(part[0], at) for at in (*before[-1:], *after[:1]))
        return is_new and (len(part) > 1 or indent(new[part[0]]) > 0) and self._has_anchor(before, part, after)

    def _leaves_block(self, before: range, part: range) -> bool:
        """Whether lines from inside a block jump back, or jump ahead into another block."""
        new = self._new
        if new.is_closer(part[0]):
            return False
        if part.start < before.stop:
            return new.block_end(next((at for at in part if not new.is_preamble(at)), part[0])) <= part.start + 1
        floor = min(indent(new[before[-1]]), indent(new[part[0]]))
        passed = (at for at in range(before.stop, part.start) if indent(new[at]) < floor)
        return any(not new.is_comment(at) and not new.goes_on(at) for at in passed)

    def _are_related(self, at: int, other: int) -> bool:
        new = self._new
        return new.parent(at) in (other, *new.ancestors(other)) or new.parent(other) in list(new.ancestors(at))

    def _has_anchor(self, before: range, part: range, after: range) -> bool:
        """Where markers stand for what is left out, old code beside a new block is there to say where it goes."""
        new, added = self._new, self._comparison.added
        starts_inside = bool(before) and self._depth(before[0]) > self._margin
        if not (self._trace.has_markers or starts_inside):
            return False
        is_context = after and added.keys().isdisjoint(after) and self._depth(after[0]) >= self._depth(part[0])
        anchors = {*before[-1:], *(after[:1] if is_context else ())}.difference(new.ancestors(part[0]))
        # An import or a constant above a new function is no anchor: models show the first lines of a file anyway.
        return any(
            at not in added and (new.parent(at) is not None or new.block_end(at) > at + 1 or new.is_preamble(at))
            for at in anchors
        )


def depths_changed(trace: Trace) -> Iterator[Finding]:
    """Where indentation is syntax, a new line steps in or out from the line above as it does in the snippet."""
    comparison, new = trace.comparison, trace.comparison.new
    changed = sorted({at + step for at in comparison.rewritten for step in (0, 1)}) if trace.lines else []
    for at in changed if comparison.language.offside else ():
        if not trace.joined(at - 1):
            continue
        above, line = trace.line_at(at - 1), trace.line_at(at)
        # Models, and tools that strip an answer, lose the indentation of a hunk's first line.
        is_first = not trace.shown[at - 1] or trace.lines[trace.shown[at - 1] - 1].hunk != above.hunk
        if "comment" in (above.kind, line.kind) or new.goes_on(at) or (is_first and not indent(above.text)):
            continue
        shown, written = indent(line.text) - indent(above.text), indent(new[at]) - indent(new[at - 1])
        if (shown < -1 and written >= 0) or (shown > 1 and written <= 0) or (shown == 0 and abs(written) > 1):
            message = f"{quoted(line.text)} would be in another block than the answer shows it in."
            advice = "Indent the snippet as the file is indented."
            yield Finding(Severity.DOUBT, "line-lost", message, advice, *comparison.rows_at(at), line.text)
            return
