"""A notebook's cells as one text, and the way back from a plan for that text to the cells.

    # %% [markdown]
    Rain by month.

    # %%
    rain.plot()

People see this form. A merge sees the same lines, but blank where they are headers, or cells of a kind that the edit is
not about. So code parses, an edit may run from one cell into the next, and what is blanked cannot be lost.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches

from fapply.merge.plan import Source, Splice
from fapply.text.linediff import differences
from fapply.workspace.notebook.cells import Cell

HEADER = re.compile(r"# ?%%(?: \[(markdown|raw)\])?(?: .*)?")
#: New lines that replace the ends of two cells are divided where one of this many first ones resembles the second cell.
MOST_COMPARED = 200


class Script:
    def __init__(self, cells: Sequence[Cell]) -> None:
        self.cells = cells
        self.lines: list[str] = []
        #: The lines of each cell's source. Its header is the line before.
        self.rows: list[range] = []
        for cell in cells:
            self.lines += [""] * bool(self.lines) + ["# %%" if cell.kind == "code" else f"# %% [{cell.kind}]"]
            own = Source(cell.source).lines
            self.rows.append(range(len(self.lines), len(self.lines) + len(own)))
            self.lines += own

    @property
    def text(self) -> str:
        return "".join(line + "\n" for line in self.lines)


class View:
    """A script as one merge sees it: the cells of some kinds, with or without their headers."""

    def __init__(self, script: Script, kinds: Collection[str], headers: bool) -> None:
        self.script, self.headers = script, headers
        self.shown = [number for number, cell in enumerate(script.cells) if cell.kind in kinds]
        #: None where a line is blanked.
        self._lines: list[str | None] = [None] * len(script.lines)
        for rows in (script.rows[number] for number in self.shown):
            self._lines[rows.start - headers : rows.stop] = script.lines[rows.start - headers : rows.stop]
        self._starts = [script.rows[number].start for number in self.shown]

    @property
    def text(self) -> str:
        return "".join((line or "") + "\n" for line in self._lines)

    def cells_after(self, plan: Sequence[Splice]) -> list[Cell]:
        script = self.script
        changes = [
            Splice(splice.start + start, splice.start + end, splice.lines[new_start:new_end])
            for splice in plan
            for start, end, new_start, new_end in differences(self._lines[splice.start : splice.end], splice.lines)
        ]
        if not self.shown:
            return [*script.cells, *self._cells_of(Cell("code", ""), [line for one in changes for line in one.lines])]
        plans: dict[int, list[Splice]] = defaultdict(list)
        for change in changes:
            for number, splice in self._by_cell(change):
                plans[number].append(splice)
        removed = {line for change in changes for line in range(change.start, change.end)}
        cells: list[Cell] = []
        for number, cell in enumerate(script.cells):
            if number not in plans:
                cells.append(cell)
                continue
            parts = self._cells_of(cell, Source(cell.source).spliced(plans[number]))
            is_gone = self.headers and script.rows[number].start - 1 in removed
            cells += (part for part in parts if part.source or not is_gone)
        return cells

    def _by_cell(self, change: Splice) -> Iterator[tuple[int, Splice]]:
        """A change as splices of the cells that it touches. Lines added between two cells join the one above."""
        first = max(bisect_right(self._starts, change.start) - 1, 0)
        nearby = self.shown[first : max(bisect_right(self._starts, change.end - 1), first + 1)]
        touched = [number for number in nearby if _shared(self.script.rows[number], change)] or nearby[:1]
        lines = change.lines
        if self.headers and change.start < self._starts[0] and change.end < self._starts[0] and lines:
            lines += (self.script.lines[self._starts[0] - 1],)  # They come before the first cell.
        for number, following in zip(touched, [*touched[1:], None], strict=True):
            rows = self.script.rows[number]
            count = len(lines) if following is None else self._count_before(lines, following)
            start, end = (min(max(line - rows.start, 0), len(rows)) for line in (change.start, change.end))
            yield number, Splice(start, end, lines[:count])
            lines = lines[count:]

    def _count_before(self, lines: Sequence[str], number: int) -> int:
        """How many of the new lines come before a cell whose first lines they replace."""
        first = self.script.lines[self.script.rows[number].start]
        starts = [line[:200] for line in lines[:MOST_COMPARED]]
        like = get_close_matches(first[:200], [line for line in starts if line[:1].strip()], n=1, cutoff=0.5)
        return starts.index(like[0]) if like else len(lines)

    def _cells_of(self, old: Cell, lines: Sequence[str]) -> list[Cell]:
        """The cells that a cell's new lines make: more than one if the edit added headers."""
        own = set(Source(old.source).lines)
        parts: list[tuple[str, list[str]]] = [(old.kind, [])]
        for line in lines:
            if self.headers and line not in own and (header := HEADER.fullmatch(line)):
                parts.append((header[1] or "code", []))
            else:
                parts[-1][1].append(line)
        # The outputs stay with the part that has most of the old source.
        heir = max(parts, key=lambda part: (part[0] == old.kind, len(own.intersection(part[1]) - {""})))
        cells = [
            old._replace(source=_as_source(part[1], old.source)) if part is heir else _new_cell(*part) for part in parts
        ]
        return [cell for cell in cells if cell.source or cell.origin is not None]


def _shared(rows: range, change: Splice) -> bool:
    return max(rows.start, change.start) < min(rows.stop, change.end)


def _new_cell(kind: str, lines: Sequence[str]) -> Cell:
    filled = [line for line in lines if line.strip()]
    # Editors that use these headers write Markdown as comments. One such line alone is a heading.
    is_commented = all(line == "#" or line.startswith("# ") for line in filled)
    if kind != "code" and is_commented and (len(filled) > 1 or "".join(filled).startswith("# #")):
        lines = [line[2:] for line in lines]
    return Cell(kind, _as_source(lines, ""))


def _as_source(lines: Sequence[str], old: str) -> str:
    """A cell's lines as text that starts and ends as the old one did. Blank lines at its edges only part cells."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    if not filled:
        return old if not old.strip() else ""
    source = Source(old)
    kept = [at for at, line in enumerate(source.lines) if line.strip()]
    body = lines[filled[0] : filled[-1] + 1]
    if not kept:
        return "\n".join(body)
    changes = differences(source.lines[kept[0] : kept[-1] + 1], body)
    return source.render([Splice(kept[0] + a, kept[0] + b, tuple(body[c:d])) for a, b, c, d in changes])
