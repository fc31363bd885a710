"""A snippet's indentation, in the file's units.

A snippet that indents by two spaces, for a file that indents by four, would put a method's body at the level of the
methods. So would a hunk whose first line has lost its indent, as happens when a model starts in the middle of a block.
"""

from __future__ import annotations

from itertools import pairwise

from fapply.merge.lazy.hunks import Gap, Line
from fapply.merge.lazy.outline import Outline, steps_of

#: How many lines below a header are searched for one at its own depth.
_LOOK_AHEAD = 200
#: A line with fewer words starts like an old one by chance.
_TELLING_WORDS = 4


def restyle(items: list[Line | Gap], outline: Outline) -> None:
    """Set the indent of each item in place."""
    if not outline.language.prose and outline.language.name != "make":  # No sign shows that a target has a body.
        _mend_first_lines(items, outline)
    _rescale(items, outline)


def _mend_first_lines(items: list[Line | Gap], outline: Outline) -> None:
    """Models often start a hunk at the margin, and indent the rest as the file does."""
    for index, (line, below) in enumerate(pairwise(items)):
        starts_hunk = not index or isinstance(items[index - 1], Gap)
        if not starts_hunk or isinstance(line, Gap) or isinstance(below, Gap):
            continue
        if below.indent and not line.indent and (indent := _lost_indent(line, below, items[index + 1 :], outline)):
            line.indent, line.text = indent, outline.margin(indent) + line.text


def _lost_indent(line: Line, below: Line, rest: list[Line | Gap], outline: Outline) -> int:
    """The indent that a hunk's first line was meant to have, or 0 if it belongs at the margin."""
    fitting = _indent_above(line, below, outline)
    olds = [outline.indents[at] for at in outline.places.get(line.key, ())]
    if not fitting or 0 in olds:
        return 0
    if olds and below.known:
        aligned = any(outline.indents[at] == below.indent for at in outline.places[below.key])
        return min(olds, key=lambda old: abs(old - fitting)) if aligned else 0
    continues = below.key[0] in ".?:&|+*"
    if continues or (_closed_at_margin(rest) and not _is_closed_at(line, rest, fitting)):
        return 0
    if olds:
        return fitting if fitting in olds else 0
    if (line.shape.job == "import" and below.blanks) or _starts_at_margin(line, outline):
        return 0
    return fitting if fitting >= outline.step and (not line.shape.opens or _goes_on_at(rest, fitting)) else 0


def _indent_above(line: Line, below: Line, outline: Outline) -> int:
    """The indent that a line has if the one below it is indented rightly."""
    starts_item = line.key.startswith("- ") and not below.key.startswith("- ") and not line.shape.opens
    return below.indent - len("- ") * starts_item + outline.step * (below.shape.closes - line.shape.opens)


def _starts_at_margin(line: Line, outline: Outline) -> bool:
    """Whether the line continues one that the file has at its margin."""
    starts = outline.starting_with(line.key[:-1]) if len(line.shape.words) >= _TELLING_WORDS else ()
    return any(not outline.indents[at] for key in starts for at in outline.places[key])


def _is_closed_at(header: Line, items: list[Line | Gap], indent: int) -> bool:
    """Whether the lines under a header end with a closer of this indent, before any marker."""
    end = next((item for item in items if isinstance(item, Gap) or item.indent <= indent), None)
    return header.shape.opens and isinstance(end, Line) and end.shape.closes and end.indent == indent


def _closed_at_margin(items: list[Line | Gap]) -> bool:
    return next((item.shape.closes for item in items if isinstance(item, Line) and not item.indent), False)


def _goes_on_at(items: list[Line | Gap], indent: int) -> bool:
    """Whether the lines below go on as those of a block at this indent would."""
    lines = [item for item in items[:_LOOK_AHEAD] if isinstance(item, Line)]
    return not lines[0].shape.closes and (lines[0].known or any(line.indent == indent for line in lines))


def _rescale(items: list[Line | Gap], outline: Outline) -> None:
    """Measure every indent in the file's units, where the snippet has another width or character for a level."""
    if outline.tabs is None:
        return
    indented = [item for item in items if isinstance(item, Line) and item.indent > 1]
    firsts = {line.text[0] for line in indented}
    other_character = bool(firsts) and ("\t" if outline.tabs else " ") not in firsts
    if other_character and any(_is_verbatim(line, outline) for line in indented):
        return  # The file has both, and this part of it has the snippet's.
    scale = 1.0 if outline.language.prose else _scale(items, other_character, outline)
    if other_character or scale != 1:
        for item in items:
            # The stars of a block comment stand one column in, whatever the width of a level.
            star = isinstance(item, Line) and item.key[0] == "*" and item.indent % 2
            item.indent = round((item.indent - star) * scale) + star
            if isinstance(item, Line):
                item.styled = False


def _is_verbatim(line: Line, outline: Outline) -> bool:
    places = outline.places.get(line.key, ())
    return len(places) == 1 and outline.texts[places[0]] == line.text


def _scale(items: list[Line | Gap], other_character: bool, outline: Outline) -> float:
    """The factor from the snippet's indents to the file's."""
    runs = [(one, other) for one, other in pairwise(items) if isinstance(one, Line) and isinstance(other, Line)]
    steps = set(steps_of(((one.key, one.indent), (other.key, other.indent)) for one, other in runs))
    other_width = steps and outline.step not in steps
    if not other_character and not other_width:
        return 1.0
    steps = steps or {other.indent - one.indent for one, other in runs if other.indent > one.indent + 1}
    places = ((item.indent, outline.places.get(item.key, [])) for item in items if isinstance(item, Line))
    pairs = [(indent, outline.indents[at[0]]) for indent, at in places if len(at) == 1]
    likeliest = outline.step / min(steps, default=outline.step)
    return max((likeliest, 1.0, 2.0, 0.5), key=lambda scale: _agreement(scale, pairs))


def _agreement(scale: float, pairs: list[tuple[int, int]]) -> float:
    """How many steps between lines a scale explains, from their new and old indents. Equal depths break a tie."""
    steps = ((lower[0] - upper[0], lower[1] - upper[1]) for upper, lower in pairwise(pairs))
    explained = sum(new * scale == old for new, old in steps if new)
    return explained + sum(new * scale == old for new, old in pairs if new) / (len(pairs) + 1)
