"""Carry a hunk's indentation over to the file's.

The old lines show how the two relate, and the new lines follow suit. Without this, a block that was quoted at the
margin would leave its method:

    -return total           in a file with        return total
    +return round(total)
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from fapply.answer.edit import Hunk
from fapply.merge.diff.index import Index
from fapply.merge.diff.restyle import restyled
from fapply.text.folding import folded
from fapply.text.indentation import TAB_WIDTHS, indent_of, steps_in, tabbed, usual_step

Convert = Callable[[str], str]
#: A line's indentation in the hunk, and in the file.
Pair = tuple[str, str]


class Fit(NamedTuple):
    kind: Literal["exact", "regular", "irregular"]
    convert: Convert
    #: The sign and the two indentations of each line that was placed.
    pairs: Sequence[tuple[str, Pair]] = ()


def fit(index: Index, hunk: Hunk, at: Sequence[int | None]) -> Fit:
    """How the hunk's lines, which stand at the lines `at`, are indented against the file."""
    found = _pairs(index, hunk, at, range(len(at)))
    pairs = [pair for _, pair in found]
    if all(own == theirs for own, theirs in pairs):
        return Fit("exact", str, found)
    if _lost_leading_space(hunk, found) or _lost_first_indent(hunk, found):
        return Fit("regular", str, found)
    steps = steps_in(hunk.new) or steps_in(hunk.old)
    convert = _relate(index, steps, pairs)
    if not convert and hunk.format != "search-replace":
        # The signs were followed by a space, or stood in place of one, and the context was written otherwise.
        changed = [pair for sign, pair in found if sign != " "]
        if changed and all(abs(len(own) - len(theirs)) <= 1 for own, theirs in pairs):
            convert = _relate(index, steps, changed)
    return Fit("regular", convert, found) if convert else Fit("irregular", str, found)


def added_lines(index: Index, hunk: Hunk, at: Sequence[int | None], fitted: Fit) -> tuple[dict[int, str], bool]:
    """Each added line, by its number in the hunk, as the file would write it, and whether their depth is certain."""
    added = {number: text for number, (sign, text) in enumerate(hunk.lines) if sign == "+"}
    found = fitted.pairs
    if not any(map(str.strip, added.values())) or (hunk.literal and fitted.kind == "exact"):
        return added, True
    if fitted.kind == "irregular":
        return _locally(index, hunk, at, added)
    if _lost_first_indent(hunk, found):
        first = next(number for number, (sign, text) in enumerate(hunk.lines) if sign != "-" and text.strip())
        if first in added and not indent_of(added[first]):
            added[first] = found[0][1][1] + added[first]
        return added, True
    if fitted.kind == "regular" and _only_old_half_shifted(hunk, found):
        return added, True
    if fitted.kind == "exact" or not any(own for _, (own, _) in found):
        added = dict(zip(added, restyled(index, hunk), strict=True))
    return {number: _converted(line, fitted.convert) for number, line in added.items()}, True


def _converted(line: str, convert: Convert) -> str:
    return convert(indent_of(line)) + line.lstrip(" \t") if line.strip() else line


def _pairs(index: Index, hunk: Hunk, at: Sequence[int | None], numbers: Sequence[int]) -> list[tuple[str, Pair]]:
    return [
        (hunk.lines[number][0], (indent_of(hunk.lines[number][1]), indent_of(index.lines[line])))
        for number in numbers
        if (line := at[number]) is not None and index.line_keys[line]
    ]


def _lost_leading_space(hunk: Hunk, found: Sequence[tuple[str, Pair]]) -> bool:
    """Context that was written with no sign had its first space taken for one."""
    if hunk.format == "search-replace":
        return False
    if not all(own == theirs or (sign == " " and f" {own}" == theirs) for sign, (own, theirs) in found):
        return False
    added = [text for sign, text in hunk.lines if sign == "+" and text.strip()]
    if any(sign != " " for sign, _ in found) or not added:
        return True
    return (len(indent_of(added[0])) + added[0].lstrip().startswith("*")) % 2 == 0


def _lost_first_indent(hunk: Hunk, found: Sequence[tuple[str, Pair]]) -> bool:
    """Both halves were quoted from their first word on, as a selection in an editor would be."""
    if len(found) < (1 if hunk.format == "search-replace" else 2):
        return False
    (_, (own, theirs)), rest = found[0], found[1:]
    if own or not theirs or any(one != other for _, (one, other) in rest):
        return False
    new = [line for line in hunk.new if line.strip()]
    if rest or len(new) < 2 or indent_of(new[0]):
        return bool(rest)
    continues = new[0].rstrip().endswith((":", "{", "(", "[", ",", "\\", "=", "+")) or new[1].lstrip()[0] in ".?&|+"
    reaches = all(indent_of(line).startswith(theirs) for line in new[1:])
    return reaches and not (continues and indent_of(new[1]) == theirs)


def _only_old_half_shifted(hunk: Hunk, found: Sequence[tuple[str, Pair]]) -> bool:
    """The old lines were quoted at the margin, and the new ones written where they belong."""
    own, theirs = found[0][1]
    if own or any(sign == " " for sign, _ in found):
        return False
    new = [line for line in hunk.new if line.strip()]
    is_reindented = list(map(folded, new)) == [folded(line) for line in hunk.old if line.strip()]
    return not is_reindented and indent_of(new[0]) == theirs and all(line.startswith(theirs) for line in new)


def _relate(index: Index, steps: Counter[int], pairs: Sequence[Pair]) -> Convert | None:
    """One rule that turns every indentation of the hunk into the file's: a shift, other units, or both."""
    known = dict(pairs)
    if len(known) != len(set(pairs)):
        return None
    own, theirs = pairs[0]
    step, file_step = usual_step(steps), usual_step(index.steps)
    scaled = bool(own and step and step != file_step) and len(own) * file_step == len(theirs) * step
    if not (scaled and len(known) == 1):
        margin = theirs.removesuffix(own)
        if all(margin + one == other for one, other in pairs):
            return lambda indent: margin + indent
        margin = own.removesuffix(theirs)
        if all(one == margin + other for one, other in pairs):
            return lambda indent: indent[len(margin) :]
    has_tabs = any("\t" in other for _, other in pairs)
    if has_tabs != any("\t" in one for one, _ in pairs):
        exact = [width for width in TAB_WIDTHS if len(own.expandtabs(width)) == len(theirs.expandtabs(width))]
        likely = (step if has_tabs else file_step) or TAB_WIDTHS[0]
        units = [(width, 1.0) for width in (*([likely] if step else []), *exact, likely, *TAB_WIDTHS)]
    elif any(one == other != "" for one, other in pairs):
        # A line at its own depth shows that the units are the file's, so the others are other lines.
        return None
    else:
        units = [(TAB_WIDTHS[0], scale) for scale in (*([file_step / step] if scaled else []), 2.0, 0.5)]
    for width, scale in units:
        offsets = {len(other.expandtabs(width)) - scale * len(one.expandtabs(width)) for one, other in pairs}
        if len(offsets) == 1:
            return _scaling(known, width, scale, offsets.pop(), has_tabs)
    return None


def _scaling(known: dict[str, str], width: int, scale: float, offset: float, has_tabs: bool) -> Convert:
    def convert(indent: str) -> str:
        columns = max(round(scale * len(indent.expandtabs(width)) + offset), 0)
        return known.get(indent, tabbed(columns, width) if has_tabs else " " * columns)

    return convert


def _locally(index: Index, hunk: Hunk, at: Sequence[int | None], added: dict[int, str]) -> tuple[dict[int, str], bool]:
    """With no rule for the whole hunk, each run follows the lines that it replaces, or else its neighbours."""
    placed = [number for number, line in enumerate(at) if line is not None and index.line_keys[line]]
    is_flat = not any(indent_of(text) for _, text in hunk.lines)
    steps = steps_in(hunk.new) or steps_in(hunk.old)
    certain = True
    for run in hunk.runs:
        own = [number for number in run if added.get(number, "").strip()]
        start, end = bisect_left(placed, run.start), bisect_left(placed, run.stop)
        replaced = [pair for _, pair in _pairs(index, hunk, at, placed[start:end])]
        beside = [
            pair for _, pair in _pairs(index, hunk, at, placed[max(start - 1, 0) : start] + placed[end : end + 1])
        ]
        pairs = next((pairs for pairs in (replaced, beside) if pairs and _relate(index, steps, pairs)), [])
        is_known = {indent_of(added[number]) for number in own} <= dict(pairs).keys()
        certain &= is_known and not (is_flat and len(own) > 1)
        convert = _relate(index, steps, pairs or (replaced or beside)[:1]) or str
        added |= {number: _converted(added[number], convert) for number in own}
    return added, certain
