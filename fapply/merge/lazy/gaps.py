"""Which rows of a snippet are lines of code, and which stand for code that the file has."""

from __future__ import annotations

from fapply.merge.lazy.hunks import Gap, Line
from fapply.merge.lazy.inline import expand
from fapply.merge.lazy.outline import Outline, indent_of
from fapply.merge.lazy.remarks import without_pointer
from fapply.text.markers import comment_text, continues, is_dots, is_marker, may_be_marker, without_remark


def read_items(rows: list[tuple[str, str]], outline: Outline) -> list[Line | Gap]:
    items: list[Line | Gap] = []
    blanks = 0
    for number, (sign, row) in enumerate(rows):
        key = row.strip()
        if not key:
            blanks += 1
            continue
        known = key in outline.places
        texts = [row] if known or is_marker(row) else expand(row, outline) or [_bare(row)]
        for text in texts:
            if _stands_for_code(text, rows, number, outline):
                items.append(Gap("marker", indent_of(text), blanks, text))
            else:
                key = text.strip()
                novel = sign == "+" or key not in outline.places
                items.append(Line(text, key, indent_of(text), outline.shape_of[key], blanks, sign, novel))
            blanks = 0
    return [*items, Gap("edge", blanks=blanks)]


def _bare(row: str) -> str:
    """A line of code without the comment at its end that only points at it."""
    return row if comment_text(row) is not None else without_pointer(without_remark(row))


def _stands_for_code(text: str, rows: list[tuple[str, str]], number: int, outline: Outline) -> bool:
    dots = text.strip()[0] in ".…" and is_dots(text)
    sure = dots or is_marker(text)
    if not sure and (text.strip() in outline.places or not may_be_marker(text)):
        return False
    above = next((row.strip() for _, row in reversed(rows[max(0, number - 4) : number]) if row.strip()), "")
    below = next((row for _, row in rows[number + 1 : number + 5] if row.strip()), "")
    if number and continues(rows[number - 1][1], text):
        return False
    if not sure:
        return _parts(above, below.strip(), rows[number + 1 : number + 2] == [("", below)], outline)
    for at in outline.places.get(text.strip(), ()):
        if (at and outline.keys[at - 1] == above) or outline.keys[at + 1 : at + 2] == [below.strip()]:
            return False
    if dots and outline.language.name == "python" and above.endswith(":") and indent_of(below) < indent_of(text):
        olds = outline.places.get(above) or outline.named.get(outline.shape_of[above].name, [])
        return any(outline.keys[outline.ends[at] - 1] != "..." for at in olds)
    return True


def _parts(above: str, below: str, touches: bool, outline: Outline) -> bool:
    """Whether the file has code between these two lines, for which a comment like `// checks as before` may stand."""
    if below and below not in outline.places:
        return not touches or may_be_marker(below) or is_marker(below)
    for at in outline.places.get(below, ()):
        while at and outline.shapes[at - 1].job == "comment" and outline.keys[at - 1] != above:
            at -= 1
        if (outline.keys[at - 1] == above) if at else not above:
            return False
    return (
        not touches
        or not above
        or above in outline.places
        or outline.shape_of[above].opens
        or outline.shape_of[below].closes
        or may_be_marker(above)
    )
