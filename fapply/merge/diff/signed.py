"""Snippets with `+` and `-` lines: diffs that have markers in place of hunk headers.

    // ... existing code ...
    -const limit = 10;
    +const limit = 20;
    // ... existing code ...

They are as loose as any snippet. What old lines place is placed here. What is left, such as a new function between two
markers, or a change that has no sign, goes to the ast strategy as plain code.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import NamedTuple

from fapply.answer.edit import Edit, Hunk, Snippet
from fapply.merge.diff.index import Index
from fapply.merge.diff.place import as_scopes, place_indexed
from fapply.merge.diff.scopes import block_of
from fapply.merge.diff.search import search
from fapply.merge.plan import Candidate, Doubt, Options, Placement, Source
from fapply.text.folding import folded
from fapply.text.indentation import indent_of
from fapply.text.markers import comment_text, hole, is_dots, is_marker, may_be_marker, without_remark
from fapply.text.signs import Row, read_signs

#: A change that is placed apart from the rest of its stretch takes no more context than this on either side.
MOST_CONTEXT = 5


class _Part(NamedTuple):
    """Some rows of one snippet, and the hunk that places them."""

    snippet: int
    rows: range
    hunk: Hunk


def place_signed(source: Source, edit: Edit, options: Options) -> list[Placement] | None:
    """Place the edit's snippets, if they use signs as a diff does."""
    signed = read_signs([snippet.lines for snippet in edit.snippets], source.lines, source.path)
    if signed is None:
        return None
    index = Index(source)
    signed = [_tidied(index, rows) for rows in signed]
    parts: list[_Part] = []
    is_loose = False
    for number, (snippet, rows) in enumerate(zip(edit.snippets, signed, strict=True)):
        scopes: tuple[str, ...] = ()
        for stretch in _stretches(index, rows):
            hunk = Hunk(tuple(rows[stretch.start : stretch.stop]), format="patch", prose=snippet.prose)
            places = len(search(index, hunk, None).places) if any(map(folded, hunk.old)) else 0
            is_loose |= not places
            if not hunk.runs:
                scopes = (scopes + as_scopes(hunk))[-MOST_CONTEXT:]
                continue
            if _adds_without_anchor(hunk):
                is_loose = True  # A closer alone tells no place, but the block that it closes does.
                continue
            for own in [range(len(stretch))] if places else _changes_apart(index, hunk):
                part = replace(hunk, lines=hunk.lines[own.start : own.stop])
                if places != 1:
                    part = replace(part, scopes=scopes + as_scopes(Hunk(hunk.lines[: own.start])))
                parts.append(_Part(number, stretch[own.start : own.stop], part))
            scopes = ()
    placed = place_indexed(index, Edit(hunks=tuple(part.hunk for part in parts), prose=edit.prose), options)
    kept = [(part, one) for part, one in zip(parts, placed, strict=True) if not one.doubt or _removes(part.hunk.lines)]
    if not is_loose and len(kept) == len(parts):
        return placed
    rest = _place_rest(source, edit, signed, kept, options)
    # If only added lines were left, and the file has their neighbours, they take no old line's place.
    if not is_loose and any(_takes_lines(source, placement) for placement in rest):
        return placed
    return [placement for _, placement in kept] + rest


def _adds_without_anchor(hunk: Hunk) -> bool:
    """Whether the hunk only adds lines, and its context has no word."""
    return not _removes(hunk.lines) and not any(map(str.isalnum, "".join(hunk.old)))


def _takes_lines(source: Source, placement: Placement) -> bool:
    splices = placement.candidates[0].splices if placement.candidates else ()
    return any(line.strip() for splice in splices for line in source.lines[splice.start : splice.end])


def _tidied(index: Index, rows: Sequence[Row]) -> list[Row]:
    """The rows without remarks that the file lacks, and without the sign of a marker that takes nothing's place."""
    tidy: list[Row] = []
    has_removed = False
    for sign, text in rows:
        has_removed = sign == "-" or (has_removed and sign == "+")
        if sign != "+" and folded(text) not in index.counts:
            text = "..." if sign == " " and text.startswith("@@") else without_remark(text) or text
            text = _filled(index, text)
        tidy.append((" " if sign == "+" and not has_removed and is_marker(text) else sign, text))
    return [row for run in _runs_and_context(tidy) for row in _written_out(index, run)]


def _filled(index: Index, text: str) -> str:
    """The one old line that a header such as `def load(...):` stands for, or else the text itself."""
    before, _ = hole(text) or ("", "")
    if not before.endswith("("):
        return text
    olds = [line for line in index.lines if line.lstrip().startswith(before.lstrip())]
    return olds[0] if len(olds) == 1 else text


def _runs_and_context(rows: Sequence[Row]) -> Iterator[list[Row]]:
    return (list(group) for _, group in groupby(rows, lambda row: row[0] != " "))


def _written_out(index: Index, run: list[Row]) -> list[Row]:
    """A run that removes a block by its header, a marker and its closer, with the block's lines for that marker."""
    gaps = [at for at, (sign, text) in enumerate(run) if sign != " " and _is_gap(index, text)]
    if not gaps:  # Any comment that the file lacks stands for a body, if the block's closer follows it.
        unknown = [at for at, (sign, text) in enumerate(run[:-1]) if sign == "-" and folded(text) not in index.counts]
        gaps = [at for at in unknown if comment_text(run[at][1]) and run[at + 1][1].lstrip().startswith(("}", "end"))]
    if len(gaps) != 1 or run[gaps[0]][0] != "-" or any(sign == "+" for sign, _ in run[: gaps[0]]):
        return run
    above = [text for _, text in run[: gaps[0]] if text.strip()]
    below = [folded(text) for sign, text in run[gaps[0] + 1 :] if sign == "-" and text.strip()]
    starts = list(islice(index.runs(list(map(folded, above))), 2))
    if len(starts) != 1:
        return run
    shown = index.rows[starts[0] : starts[0] + len(above)]
    header = min(reversed(shown), key=lambda line: (len(indent_of(index.lines[line])), index.line_keys[line][0] == "{"))
    end = index.position(block_of(index, header).stop) - len(below)
    is_closed = index.keys[end : end + len(below)] == below and (below or index.language.offside)
    if not is_closed or end <= starts[0] + len(above):
        return run
    hidden = index.lines[shown[-1] + 1 : index.rows[end - 1] + 1]
    return [*run[: gaps[0]], *(("-", text) for text in hidden), *run[gaps[0] + 1 :]]


def _is_gap(index: Index, text: str) -> bool:
    return folded(text) not in index.counts and (is_dots(text) or is_marker(text) or may_be_marker(text))


def _stretches(index: Index, rows: Sequence[Row]) -> Iterator[range]:
    """The rows between markers."""
    start = 0
    for at, (sign, text) in enumerate([*rows, (" ", "...")]):
        if sign == " " and (is_dots(text) or _is_gap(index, text)):
            if any(text.strip() for _, text in rows[start:at]):
                yield range(start, at)
            start = at + 1


def _changes_apart(index: Index, hunk: Hunk) -> Iterator[range]:
    """Of a stretch that the file lacks as a whole: each change, with as much context as the file has around it."""
    keys = [folded(text) if sign != "+" else "" for sign, text in hunk.lines]

    def is_there(start: int, end: int) -> bool:
        return next(index.runs(list(filter(None, keys[start:end]))), None) is not None

    def context(rows: range) -> Iterator[int]:
        for at in rows[: 2 * MOST_CONTEXT]:
            if hunk.lines[at][0] != " ":
                return
            if keys[at]:
                yield at

    for run in hunk.runs:
        above = list(context(range(run.start - 1, -1, -1)))[:MOST_CONTEXT]
        below = list(context(range(run.stop, len(keys))))[:MOST_CONTEXT]
        start, end = run.start, run.stop
        if not _removes(hunk.lines[start:end]):
            # Only its neighbours place an insertion, so they must be neighbours in the file too.
            start, end = min([start, *above[:1]]), max([end, *(at + 1 for at in below[:1])])
            if not is_there(start, end):
                continue
        start = min([start, *(at for at in above if is_there(at, end))])
        yield range(start, max([end, *(at + 1 for at in below if is_there(start, at + 1))]))


def _removes(rows: Sequence[Row]) -> bool:
    return any(sign == "-" and text.strip() for sign, text in rows)


def _place_rest(
    source: Source,
    edit: Edit,
    signed: Sequence[Sequence[Row]],
    placed: Sequence[tuple[_Part, Placement]],
    options: Options,
) -> list[Placement]:
    """Merge the snippets as plain code in which each change that has its place is left as the file has it."""
    from fapply.merge.lazy import place_snippets

    to_come = {(part.snippet, at) for part, one in placed if one.doubt or one.candidates[0].splices for at in part.rows}
    # A line that the file lacks cannot be shown as the file has it.
    lacking = {(part.snippet, at) for part, one in placed if not one.candidates for at in part.rows}
    snippets: list[Snippet] = []
    for number, (snippet, rows) in enumerate(zip(edit.snippets, signed, strict=True)):
        lines = [
            text
            for at, (sign, text) in enumerate(rows)
            if sign != ("+" if (number, at) in to_come else "-") and (sign == " " or (number, at) not in lacking)
        ]
        snippets.append(snippet._replace(lines=tuple(lines), whole=False))
    if read_signs([snippet.lines for snippet in snippets], source.lines, source.path):
        doubt = Doubt("ambiguous", "Its lines have more than one sign each.", "Write it as a diff, or with no signs.")
        return [Placement(edit.snippets[0].lines, "diff", (), doubt)]
    rest = place_snippets(source, edit._replace(snippets=tuple(snippets)), options)
    # The parts that have their place were shown only to tell where the others go.
    settled = {folded(text) for part, _ in placed for _, text in part.hunk.lines} | {""}
    covered = [one.candidates[0] for _, one in placed if one.candidates]
    rest = [one for one in rest if not (settled.issuperset(map(folded, one.hunk)) and _touches(one, covered))]
    return [one for one in rest if one.doubt or one.candidates[0].splices or not placed]


def _touches(placement: Placement, others: Sequence[Candidate]) -> bool:
    """Whether the placement's best candidate overlaps or adjoins one of the others."""
    if not placement.candidates:
        return False
    best = placement.candidates[0]
    return any(best.start <= other.end and other.start <= best.end for other in others)
