"""The commas between the items of a list, where new items meet old ones."""

from __future__ import annotations

from collections.abc import Sequence

from fapply.merge.lazy.outline import Outline, indent_of
from fapply.merge.lazy.shapes import Shape
from fapply.merge.plan import Splice

#: Languages in which a comma after the last item is an error.
_STRICT = ("json", "sql")


def with_commas(splices: Sequence[Splice], outline: Outline, shown: range = range(0)) -> tuple[Splice, ...]:
    """The splices, with a comma after each item that now has a successor, and none after a last one that may not have it.

    The snippet shows the junctions in `shown` itself, so there its commas stand, except in JSON.
    """
    if outline.language.prose or outline.language.name == "yaml":
        return tuple(splices)
    result: list[Splice] = []
    for splice in splices:
        before, after = outline.position(splice.start) - 1, outline.position(splice.end)
        below = outline.texts[after] if after < outline.size else ""
        lines = list(splice.lines)
        written = [index for index, line in enumerate(lines) if line.strip()]
        start = splice.start
        trusted = shown if outline.language.name != "json" else range(0)
        if written and splice.end not in trusted and _in_list(before + 1, lines[written[-1]], outline):
            lines[written[-1]] = _mended(lines[written[-1]], below, outline)
        following = lines[written[0]] if written else below
        free = before >= 0 and (not result or result[-1].end <= outline.rows[before])
        if free and splice.start not in trusted and _in_list(before, outline.texts[before], outline):
            mended = _mended(outline.texts[before], following, outline)
            if mended != outline.texts[before]:
                start = outline.rows[before]
                lines = [mended, *outline.source.lines[start + 1 : splice.start], *lines]
        if lines != outline.source.lines[start : splice.end]:
            result.append(Splice(start, splice.end, tuple(lines)))
    return tuple(result)


def _in_list(position: int, text: str, outline: Outline) -> bool:
    """Whether a line of this indentation at this position ends an item of a list whose items are parted by commas."""
    if outline.language.name == "json":
        return True
    indent = indent_of(text)
    top = position
    while top > max(0, position - 200) and outline.indents[top - 1] >= indent:
        top -= 1
    if not indent or not top or not outline.keys[top - 1].endswith(("(", "[", "{")):
        return False
    ends = [
        at
        for at in range(top, outline.block_end(top - 1))
        if outline.indents[at] == indent and _ends_item(outline.shape(at))
    ]
    if len(ends) == 1:
        return outline.language.name == "sql" or (
            any(m.kind == "key" and m.end - 1 == outline.rows[ends[0]] for m in outline.members_at(ends[0]))
            and outline.keys[ends[0]][-1] != ";"
            and not outline.language.selectors
        )
    return (
        bool(ends)
        and all(outline.keys[at].endswith(",") for at in ends[:-1])
        and not outline.keys[ends[-1]].endswith(";")
    )


def _ends_item(shape: Shape) -> bool:
    return not shape.opens and shape.job not in ("comment", "attribute")


def _mended(text: str, following: str, outline: Outline) -> str:
    shape, below = outline.shape_of[text.strip()], outline.shape_of[following.strip()]
    commented = any(f" {start}" in text for start in outline.language.comments)
    if (
        not _ends_item(shape)
        or commented
        or not following
        or text.rstrip().endswith(";")
        or (shape.key == "}" and outline.language.name == "rust")
    ):
        return text
    if below.closes and indent_of(following) < indent_of(text):
        return (
            text.rstrip().removesuffix(",")
            if outline.language.name in _STRICT and text.rstrip().endswith(",")
            else text
        )
    if (
        indent_of(following) == indent_of(text)
        and not below.closes
        and below.key[0] not in ".?:|&+"
        and below.job != "comment"
    ):
        return text if text.rstrip().endswith(",") else text.rstrip() + ","
    return text
