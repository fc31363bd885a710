"""Whether a snippet shows all of a member, or only its start.

    def total(self):
        amount = 0
    # ... existing code ...

If this were taken for all of `total`, the rest of its old body would be lost.
"""

from __future__ import annotations

from fapply.merge.lazy.hunks import Gap, Line
from fapply.merge.lazy.outline import DEFINITIONS, Outline
from fapply.merge.lazy.piece import Piece
from fapply.text.structure import Member


def is_whole(member: Member, header: Line, end: int, piece: Piece, only_adds: bool) -> bool:
    """Whether nothing is left out of a member that ends before row `end`. Its header has `extent` and `namesakes`."""
    last = header.extent[-1]
    if (not member.closed and end == member.end) or piece.markers(member.head, end):
        return False
    if sum(line.shape.net for line in header.extent) > 0 or (last.shape.opens and last.shape.job != "comment"):
        return False
    following = next(filter(None, piece.rows[end:]), piece.edge)
    if member.kind == "section" and isinstance(following, Gap) and following.kind == "marker":
        return _has_own_text(header, piece.outline)
    if last is header or last.shape.closes or isinstance(following, Line):
        return True
    if member.kind not in DEFINITIONS:
        return following.indent <= header.indent
    if last.shape.leaves and last.indent <= header.indent + piece.outline.step:
        return True
    return following.indent <= header.indent and not _stops_in_old_body(header, piece.outline, only_adds)


def _has_own_text(heading: Line, outline: Outline) -> bool:
    """A section above a marker goes on in that marker, unless both its start and its end are new text."""
    worded = [line for line in heading.extent[1:] if not line.shape.bare]
    ends = (line for line in (*worded[:2], heading.extent[-1]) if not line.shape.bare)
    return bool(worded) and not any(line.known and outline.has_once(line.key) for line in ends)


def _stops_in_old_body(header: Line, outline: Outline, only_adds: bool) -> bool:
    """Whether the last line of a definition with no closer is one after which an old body goes on."""
    last = header.extent[-1]
    places = outline.places.get(last.key, ())
    if not places or any(outline.indents[at + 1] <= header.indent for at in places):
        return False
    if header.namesakes:
        return True
    # Under a new name, the body is an old one only if it starts like one too.
    first = next((line for line in header.extent if line.parent is header and line.shape.job != "doc"), last)
    is_telling = len(first.shape.words) > 1
    return is_telling and not only_adds and any(_starts_body(at, outline) for at in outline.places.get(first.key, ()))


def _starts_body(position: int, outline: Outline) -> bool:
    """Whether an old line is the first of a definition's body, or the first below its docstring."""
    holder = next((member for member in reversed(outline.members_at(position)) if member.kind in DEFINITIONS), None)
    if not holder:
        return False
    first = outline.position(holder.body)
    return position == first or (outline.shape(first).job == "doc" and position == outline.statement_end(first))
