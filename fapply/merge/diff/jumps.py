"""A hunk that goes on in another part of the file with no `@@` to say so.

    -import json
    +import csv

    -    return data
    +    return dict(data)

Its old lines are nowhere together, though each stretch of them has one place.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from fapply.answer.edit import Hunk
from fapply.answer.text import is_telling
from fapply.merge.diff.index import Index
from fapply.merge.diff.scopes import block_of
from fapply.text.folding import folded
from fapply.text.indentation import indent_of

#: Each old line takes a search of the file, so a hunk with more than this is not tried.
LONGEST = 500


def with_markers(index: Index, hunk: Hunk) -> Hunk | None:
    """The hunk with a marker at each jump, if it is plain where they are and which stretch each change belongs to."""
    keys = {at: found for at, (sign, text) in enumerate(hunk.lines) if sign != "+" and (found := folded(text))}
    if (
        hunk.format == "search-replace"
        or len(keys) > LONGEST
        or any(found not in index.counts for found in keys.values())
    ):
        return None
    signs = "".join(sign for sign, _ in hunk.lines)
    if "+ " in signs[: min(keys)] or " +" in signs[max(keys) + 1 :]:
        # Lines added beyond a blank line at the hunk's edge may be a stretch with nothing to place it.
        return None

    def rows(numbers: Sequence[int], start: int = 0) -> int | None:
        return next(index.runs([keys[at] for at in numbers], start), None)

    stretches: list[list[int]] = []
    for at in keys:
        if stretches and rows([*stretches[-1], at]) is not None:
            stretches[-1].append(at)
        else:
            stretches.append([at])
    # A closer from the next stretch may happen to follow this one too, but hardly at the same depth.
    shifts = {
        len(indent_of(index.lines[index.rows[row]])) - len(indent_of(hunk.lines[at][1]))
        for stretch in stretches
        for row, at in enumerate(stretch, rows(stretch) or 0)
    }
    if len(shifts) > 1:
        return None
    cuts = []
    for above, below in pairwise(stretches):
        cut = _cut_between(signs, above[-1], below[0])
        if cut is None or rows([above[-1], *below]) is not None:
            return None
        cuts.append(cut)
    bounds = list(pairwise([0, *cuts, len(hunk.lines)]))
    changes = [bool(signs[start:end].strip()) for start, end in bounds]
    if not cuts or not all(changes[1:]) or not all(any(is_telling(keys[at]) for at in each) for each in stretches):
        return None
    if not changes[0]:
        # Context alone is the header of a definition, and the change must be inside that.
        first = rows(stretches[0]) or 0
        following = rows(stretches[1], first)
        if following is None or index.rows[following] not in block_of(index, index.rows[first]):
            return None
    marked = [line for start, end in bounds for line in ((" ", "..."), *hunk.lines[start:end])]
    return replace(hunk, lines=tuple(marked[1:]))


def _cut_between(signs: str, above: int, below: int) -> int | None:
    """Added lines stay with those that they replace. Any others at a jump could belong to either side."""
    span = signs[above : below + 1]
    rest = span[1:].lstrip("+") if span[0] == "-" else span[1:]
    is_one_removal = set(span) == {"-"}
    return None if "+" in rest or is_one_removal else below + 1 - len(rest)
