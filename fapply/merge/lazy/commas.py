"""The commas between the items of a list, where new items meet old ones."""

from __future__ import annotations

from collections.abc import Sequence

from fapply.merge.lazy.outline import Outline, indent_of
from fapply.merge.lazy.shapes import LEAD_JOBS, Shape
from fapply.merge.plan import Splice

#: Languages in which a comma after the last item is an error.
_STRICT = ("json", "sql")
#: How far above an item the bracket of its list is looked for.
_LONGEST_LIST = 200


def with_commas(splices: Sequence[Splice], outline: Outline, shown: range = range(0)) -> tuple[Splice, ...]:
    """The splices, with a comma after each item that now has a successor, and none where a last one may not have it.

    The snippet shows the junctions in `shown` itself, so there its commas stand, except in JSON.
    """
    if outline.language.prose or outline.language.name == "yaml":
        return tuple(splices)
    trusted = shown if outline.language.name != "json" else range(0)
    result: list[Splice] = []
    for splice in splices:
        before, after = outline.position(splice.start) - 1, outline.position(splice.end)
        below = outline.texts[after] if after < outline.size else ""
        start, lines = splice.start, list(splice.lines)
        written = [index for index, line in enumerate(lines) if line.strip()]
        # If the new lines leave the brackets that they start in, their last one is in those of the line below.
        leaves = any(indent_of(lines[index]) < indent_of(lines[written[-1]]) for index in written)
        if (
            written
            and splice.end not in trusted
            and _in_list(after if leaves else before + 1, lines[written[-1]], outline)
        ):
            lines[written[-1]] = _mended(lines[written[-1]], below, outline)
        untouched = before >= 0 and (not result or result[-1].end <= outline.rows[before])
        if untouched and splice.start not in trusted and _in_list(before, outline.texts[before], outline):
            mended = _mended(outline.texts[before], lines[written[0]] if written else below, outline)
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
    ends = _item_ends(position, indent_of(text), outline)
    if not ends:
        return False
    *others, last = ends
    is_statement = outline.keys[last].endswith(";")
    if others:
        return not is_statement and all(outline.keys[at].endswith(",") for at in others)
    if outline.language.name == "sql":
        return True
    is_entry = any(member.kind == "key" and member.end - 1 == outline.rows[last] for member in outline.members_at(last))
    return is_entry and not is_statement and not outline.language.selectors


def _item_ends(position: int, indent: int, outline: Outline) -> list[int]:
    """The last line of each old item at this indent, in the brackets around a position."""
    top = position
    while top > max(0, position - _LONGEST_LIST) and outline.indents[top - 1] >= indent:
        top -= 1
    if not indent or not top or not outline.keys[top - 1].endswith(("(", "[", "{")):
        return []
    inside = range(top, outline.block_end(top - 1))
    return [at for at in inside if outline.indents[at] == indent and _ends_item(outline.shape(at))]


def _ends_item(shape: Shape) -> bool:
    return not shape.opens and shape.job not in LEAD_JOBS


def _mended(text: str, following: str, outline: Outline) -> str:
    """A line of a list, with or without a comma as the following line demands."""
    language, code = outline.language, text.rstrip()
    shape, below = outline.shape_of[text.strip()], outline.shape_of[following.strip()]
    commented = any(f" {start}" in text for start in language.comments)
    ends_statement = code.endswith(";") or (shape.key == "}" and language.name == "rust")
    if not following or not _ends_item(shape) or commented or ends_statement:
        return text
    step = indent_of(following) - indent_of(text)
    if code.endswith(","):
        is_last = below.closes and step < 0
        return code[:-1] if is_last and language.name in _STRICT else text
    has_successor = not step and not below.closes and below.key[0] not in ".?:|&+" and below.job != "comment"
    return code + "," if has_successor else text
