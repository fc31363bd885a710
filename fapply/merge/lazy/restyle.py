"""A snippet's indentation, in the file's units."""

from __future__ import annotations

from itertools import pairwise

from fapply.merge.lazy.hunks import Gap, Line
from fapply.merge.lazy.outline import Outline, steps_of


def restyle(items: list[Line | Gap], outline: Outline) -> None:
    if not outline.language.prose:
        _mend_first_lines(items, outline)
    _rescale(items, outline)


def _mend_first_lines(items: list[Line | Gap], outline: Outline) -> None:
    """Models often start a hunk at the margin, and indent the rest as the file does."""
    for index, (line, below) in enumerate(pairwise(items)):
        starts = not index or isinstance(items[index - 1], Gap)
        if not starts or isinstance(line, Gap) or line.indent or isinstance(below, Gap) or not below.indent:
            continue
        step = outline.step
        fitting = (
            below.indent
            - (2 if line.key[:2] == "- " != below.key[:2] and not line.shape.opens else 0)
            - step * line.shape.opens
            + step * below.shape.closes
        )
        olds = [outline.indents[at] for at in outline.places.get(line.key, ())]
        if not fitting:
            continue
        if olds and 0 not in olds and below.known:
            aligned = any(outline.indents[at] == below.indent for at in outline.places[below.key])
            indent = min(olds, key=lambda old: abs(old - fitting)) if aligned else 0
        elif 0 in olds or _closed_at_margin(items[index + 1 :]) or below.key[0] in ".?:&|+*":
            indent = 0
        elif olds:
            indent = fitting if fitting in olds else 0
        else:
            indent = (
                fitting if fitting >= step and (not line.shape.opens or _has_like(items[index + 1 :], fitting)) else 0
            )
        if indent:
            line.indent, line.text = indent, outline.margin(indent) + line.text


def _closed_at_margin(items: list[Line | Gap]) -> bool:
    return next((item.shape.closes for item in items if isinstance(item, Line) and not item.indent), False)


def _has_like(items: list[Line | Gap], indent: int) -> bool:
    """Whether the lines below go on as those of a block at this indent would."""
    lines = [item for item in items[:200] if isinstance(item, Line)]
    return not lines[0].shape.closes and (lines[0].known or any(line.indent == indent for line in lines))


def _rescale(items: list[Line | Gap], outline: Outline) -> None:
    """Measure every indent in the file's units, where the snippet has another width or character for a level."""
    lines = [item for item in items if isinstance(item, Line)]
    firsts = {line.text[0] for line in lines if line.indent > 1}
    foreign = outline.tabs is not None and bool(firsts) and ("\t" if outline.tabs else " ") not in firsts
    runs = [(one, other) for one, other in pairwise(items) if isinstance(one, Line) and isinstance(other, Line)]
    steps = steps_of(((one.key, one.indent), (other.key, other.indent)) for one, other in runs)
    step = min(
        steps or {other.indent - one.indent for one, other in runs if other.indent > one.indent + 1 and foreign},
        default=0,
    )
    scale = 1.0
    if outline.tabs is not None and not outline.language.prose and (foreign or (step and outline.step not in steps)):
        places = ((line.indent, outline.places.get(line.key, [])) for line in lines)
        pairs = [(indent, outline.indents[at[0]]) for indent, at in places if len(at) == 1]

        def agreement(scale: float) -> float:
            steps = sum((c - a) * scale == d - b for (a, b), (c, d) in pairwise(pairs) if a != c)
            return steps + sum(a * scale == b for a, b in pairs if a) / (len(pairs) + 1)

        scale = max((outline.step / step if step else 1.0, 1.0, 2.0, 0.5), key=agreement)
    if foreign or scale != 1:
        for item in items:
            star = isinstance(item, Line) and item.key[0] == "*" and item.indent % 2
            item.indent = round((item.indent - star) * scale) + star
            if isinstance(item, Line):
                item.styled = False
