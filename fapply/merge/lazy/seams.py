"""Whether new and old lines meet as code does."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fapply.merge.lazy import costs
from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.shapes import Shape

_LABEL = re.compile(r"case\b|default\b|when\b|(?:public|private|protected)\b.*:$|#|\w+:$").match
_GOES_ON = tuple(".?:&|+-*/=<>,{")


def seam(upper: Shape, upper_indent: int, lower: Shape, lower_indent: int, outline: Outline) -> float:
    """The cost of one line directly below another. An empty shape is an end of the file."""
    if outline.language.prose:  # A section with nothing in it.
        level = upper.key.partition(" ")[0]
        return costs.SEAM * (level[:1] == "#" and level == lower.key.partition(" ")[0])
    if not upper.key:
        return 0.0
    if upper.key == lower.key and (not upper.bare or len(upper.key) > 2) and upper_indent == lower_indent:
        return costs.SEAM
    step = lower_indent - upper_indent
    commented = "comment" in (upper.job, lower.job)
    if upper.opens:
        return costs.SEAM * (
            step < 0 or (step == 0 and not lower.closes and not _LABEL(lower.key) and not lower.key.startswith("- "))
        )
    if step > 1:
        return costs.SEAM * (0.3 if lower.key.startswith(_GOES_ON) or upper.key.endswith(",") or commented else 1.0)
    if step < -1:
        ended = outline.language.offside or lower.closes or not lower.key or _LABEL(lower.key)
        return costs.SEAM * (0.0 if ended else 0.5)
    if lower.closes and lower.net < 0 and lower.job != "comment":
        return costs.SEAM
    if (
        upper.leaves
        and lower.key
        and not lower.closes
        and not _LABEL(lower.key)
        and not lower.key.startswith("function")
    ):
        return costs.SEAM
    if lower.key[:1] in ("'", '"', "`") and upper.key[-1] in "'\"`" and not outline.language.offside:
        return costs.SEAM / 2
    if lower.job == "doc" and upper.job != "comment" and not outline.language.data:
        return costs.SEAM / 2
    return 0.0


def reparents(
    lines: Sequence[Line], anchors: dict[Line, int], start: int, end: int, offset: int, outline: Outline
) -> bool:
    """Whether the old line below the hunk would stand under another header than before."""
    if end == outline.size or outline.language.prose:
        return False
    indent = outline.indents[end] + (outline.shape(end).closes and outline.shape(end).job != "comment")
    header = next(
        (
            line
            for line in reversed(lines)
            if line.indent + offset < indent - 1 + outline.shape(end).closes and line.shape.job != "comment"
        ),
        None,
    )
    old = next(
        (
            at
            for at in range(end - 1, start - 1, -1)
            if outline.indents[at] < indent - 1 + outline.shape(end).closes and outline.shape(at).job != "comment"
        ),
        None,
    )
    if header is None or old is None:
        return (header is None) != (old is None)
    if header in anchors or old in anchors.values():
        return anchors.get(header) != old and not header.shape.closes and not outline.shape(old).closes
    return bool(header.fresh) or header.indent + offset != outline.indents[old]
