"""Members that a hunk shows away from their own neighbours: moved, new under another parent, or just out of order.

A hunk shows the last line of `Order.total`, then all of a `save` that the file has only in `Cart`. Matched by its name,
`Cart.save` would be overwritten. The context says that this `save` is another one, so its lines anchor nowhere.
"""

from __future__ import annotations

from typing import Literal, get_args

from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.matching import homes
from fapply.merge.lazy.outline import DEFINITIONS, Outline
from fapply.merge.lazy.scene import Scene
from fapply.merge.lazy.shapes import LEAD_JOBS, names_of
from fapply.merge.lazy.told import short_name, told
from fapply.text.structure import Member

#: Where the file has the context of a member, nearest first: inside the member's namesake, next to it, further off on
#: the same side, on its other side, or in another type.
Relation = Literal["inside", "beside", "apart", "crossed", "elsewhere"]

#: Bounds on the work: the lines of context on each side, and the namesakes that are compared with it.
_MOST_CONTEXT = 60
_MOST_NAMESAKES = 20
#: A rule or a section that repeats so many lines of its namesake is that one. A second one would not need them.
_SHARED_LINES = 2


def mark_displaced(hunk: Hunk, scene: Scene) -> None:
    """A whole member beside context that is not its own belongs beside that context, and so anchors nowhere."""
    headers = [line for line in hunk.lines if line.whole and line.namesakes and not line.fresh]
    asked = _asked_to_move(headers, scene)
    indexes = {line: index for index, line in enumerate(hunk.lines)}
    for header in [*asked, *(line for line in headers if line not in asked and _is_block(line))]:
        if header.fresh or header.extent[0] not in indexes:
            continue
        start, end = indexes[header.extent[0]], indexes.get(header.extent[-1], len(hunk.lines)) + 1
        above, below = hunk.lines[max(0, start - _MOST_CONTEXT) : start][::-1], hunk.lines[end : end + _MOST_CONTEXT]
        relations = _relations(header, above, -1, scene) | _relations(header, below, 1, scene)
        if "beside" in relations and "inside" not in relations:
            continue
        old = header.namesakes[0] if len(header.namesakes) == 1 else None
        unchanged = old is not None and is_unchanged(header, old, scene.outline)
        if _has_moved(header, relations, unchanged, asked):
            header.moves = old
        elif unchanged or not _is_another(header, relations, above[:1] + below[:1], hunk, scene):
            continue
        header.namesakes = ()
        for line in header.extent:
            line.fresh = header


def is_unchanged(header: Line, old: Member, outline: Outline) -> bool:
    """Whether a member has the very lines of an old one, but for its comments above and for commas."""
    shown = [line.key.rstrip(",") for line in header.extent[header.extent.index(header) :]]
    return shown == [key.rstrip(",") for key in outline.keys[outline.position(old.head) : outline.position(old.end)]]


def _asked_to_move(headers: list[Line], scene: Scene) -> list[Line]:
    """The members that the words say to move, in the order in which they name them."""
    if not scene.told.says("move"):
        return []
    spoken = {name for words in scene.told.objects("move") for name in told(words).names}
    members = {line: line.member for line in headers if line.member and spoken & _names_for(line.member)}
    if members or any(spoken & _names_for(line.member) for line in scene.lines if line.member and line.whole):
        return sorted(members, key=lambda line: scene.told.text.find(short_name(members[line].name)))
    if any("`" in words for words in scene.told.objects("move")):
        return []  # They name some other code.
    # If they name none, it is the one with a body that there would be no other reason to show whole.
    outermost = (line for line in headers if line.extent[1:-1] and not line.parent)
    unchanged = [line for line in outermost if is_unchanged(line, line.namesakes[0], scene.outline)]
    return unchanged if len(unchanged) == 1 else []


def _names_for(member: Member) -> set[str]:
    """The names by which words may speak of a member: `@keyframes spin` is also `spin`."""
    return {member.name, short_name(member.name), *(names_of(member.name)[1:] if member.kind == "rule" else ())}


def _is_block(header: Line) -> bool:
    kind = header.member.kind if header.member else ""
    return kind in DEFINITIONS or (kind == "item" and len(header.extent) > 1)


def _has_moved(header: Line, relations: set[Relation], unchanged: bool, asked: list[Line]) -> bool:
    """The words tell which member moves. Without them, only an unchanged one on the wrong side of its context does."""
    if not asked:
        return unchanged and "crossed" in relations
    return (header in asked and bool(relations)) or (unchanged and header is asked[0])


def _is_another(header: Line, relations: set[Relation], neighbours: list[Line], hunk: Hunk, scene: Scene) -> bool:
    """Whether a member that differs from its namesake is a second one of that name, as rules and sections may be."""
    if relations == {"elsewhere"} or "inside" in relations:
        return True
    member = header.member
    repeatable = member is not None and member.kind in ("rule", "section") and member.name == header.namesakes[0].name
    if not repeatable or not relations or not hunk.lazy or any(line.fresh for line in neighbours):
        return False
    if relations == {"apart"} and scene.told.says("remove"):
        return False  # What stands between may be what goes.
    old = {scene.outline.keys[at] for at in scene.outline.span(header.namesakes[0])}
    body = [line.key in old for line in header.extent if not line.shape.bare and line is not header]
    return sum(body) < _SHARED_LINES


def _relations(header: Line, side: list[Line], way: int, scene: Scene) -> set[Relation]:
    """How each namesake relates to the context above (`way` is -1) or below (1). `side` has the nearest line first."""
    context = _context(header, side, scene)
    places = homes(context, scene.likeness) if context else []
    if not context or not places:
        return set()
    return {
        min((_relation(header, old, context, at, way, scene.outline) for at in places), key=get_args(Relation).index)
        for old in header.namesakes[:_MOST_NAMESAKES]
    }


def _context(header: Line, side: list[Line], scene: Scene) -> Line | None:
    """The nearest line on one side of a member, if it is shown to tell the place and not as part of another change."""
    lines = [line for line in side if not line.fresh and not line.shape.bare]
    lines = lines or [line for line in side[:1] if line.opener and line.indent == header.indent]
    if not lines or not lines[0].known:
        return None
    outer = (line for line in lines if line.indent <= header.indent and line.shape.job not in LEAD_JOBS)
    neighbour = next((line for line in outer if not (line.shape.closes and line.opener in lines)), None)
    if neighbour and neighbour.whole and neighbour.namesakes and neighbour.indent == header.indent:
        shows_place = is_unchanged(neighbour, neighbour.namesakes[0], scene.outline) or scene.told.says("move")
        return lines[0] if shows_place else None
    return lines[0]


def _relation(header: Line, old: Member, context: Line, at: int, way: int, outline: Outline) -> Relation:
    """How an old member relates to a line of context, if that is the old one at this position."""
    span = outline.span(old)
    holders = outline.members_at(at) if old.kind == "rule" else ()
    above = next((outline.span(member).stop for member in holders if member.parent is old.parent), at + 1)
    between = range(above, span.start) if way < 0 else range(span.stop, at)
    in_order = between.start <= between.stop
    if way > 0 and at in span and context.indent > header.indent:
        return "beside"  # It is more of the member's own body.
    if in_order and all(shape.bare or shape.job in LEAD_JOBS for shape in map(outline.shape, between)):
        return "beside"
    types = [member for member in outline.members_at(at) if member.kind == "type"]
    in_other_type = types and old.parent and old.parent.kind == "type" and old.parent not in types
    if in_other_type and context.indent >= header.indent:
        return "elsewhere"
    if at in span and way < 0 and context.indent > header.indent and outline.has_once(context.key):
        return "inside"
    return "apart" if in_order else "crossed"
