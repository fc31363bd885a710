"""Whether a line that looks like a marker stands for old code in its place.

    def close(self):
        ...

These dots are a marker if the file has a body for `close`. In a new stub they are the body, and must be written.
"""

from __future__ import annotations

from fapply.merge.lazy.outline import Outline, indent_of
from fapply.merge.lazy.shapes import key_of
from fapply.text.markers import comment_text, continues, is_dots, is_marker, may_be_marker
from fapply.text.words import says, says_any

#: How many rows are searched for a marker's neighbour.
_NEIGHBOURS = 4
_DEF = ("def ", "async def ")


def stands_for_code(text: str, lines: tuple[str, ...], row: int, outline: Outline) -> bool:
    """Whether a line is a marker in this place, and not text that only looks like one."""
    key = key_of(text)
    dots = key[0] in ".…" and is_dots(text)
    sure = dots or is_marker(text)
    is_heading = outline.language.prose and key[0] == "#"
    if not sure and (key in outline.places or is_heading or not may_be_marker(text) or _says_gone(text)):
        return False
    if row and continues(lines[row - 1], text):
        return False
    above = next((line for line in reversed(lines[max(0, row - _NEIGHBOURS) : row]) if line.strip()), "")
    below = next((line for line in lines[row + 1 : row + 1 + _NEIGHBOURS] if line.strip()), "")
    if not sure:
        touches = lines[row + 1 : row + 2] == (below,)
        return _has_code_between(key_of(above), key_of(below), text, touches, outline)
    if _is_copied(key, key_of(above), key_of(below), outline):
        return False
    whole_body = above.endswith(":") and indent_of(below) < indent_of(text)
    may_be_stub = dots and whole_body and outline.language.name == "python"
    return not may_be_stub or _has_body(key_of(above), outline)


def _says_gone(comment: str) -> bool:
    return says(comment, "remove") and not says_any(comment, "unchanged", "keep")


def _is_copied(key: str, above: str, below: str, outline: Outline) -> bool:
    """Whether the file has this line beside one of these neighbours."""
    places = outline.places.get(key, ())
    return any((at and outline.keys[at - 1] == above) or outline.keys[at + 1 : at + 2] == [below] for at in places)


def _has_body(header: str, outline: Outline) -> bool:
    """Whether the file has code under this header, or under one that starts like it. If not, dots are the body."""
    start = header.partition("(")[0] + "(" if header.startswith(_DEF) else header
    olds = outline.places.get(header) or [at for at, key in enumerate(outline.keys) if key.startswith(start)]
    if not olds:
        stubs = "..." in outline.places or any(key.endswith(": ...") for key in outline.places)
        return not header.startswith((*_DEF, ")")) and not (stubs and header.startswith("class "))
    return any(not outline.keys[outline.statement_end(at) - 1].endswith("...") for at in olds)


def _has_code_between(above: str, below: str, comment: str, touches: bool, outline: Outline) -> bool:
    """Whether the file has code between two lines, for which a comment like `// checks as before` may stand.

    A comment that `touches` the line below, with no blank line between, may well describe it.
    """
    if not below or outline.shape_of[below].bare or says(comment, "unchanged"):
        return bool(below or above)
    if below not in outline.places:
        return not touches or may_be_marker(below) or is_marker(below) or outline.shape_of[below].closes
    if len(outline.places[below]) > 1 and (comment_text(comment) or "").lower().startswith("existing "):
        return True  # The line below may start the second of two like blocks.
    for at in outline.places[below]:
        while at and outline.shape(at - 1).job == "comment" and outline.keys[at - 1] != above:
            at -= 1
        if (outline.keys[at - 1] == above) if at else not above:
            return False
    framed = above in outline.places or outline.shape_of[above].opens or outline.shape_of[below].closes
    return not touches or not above or framed or may_be_marker(above)
