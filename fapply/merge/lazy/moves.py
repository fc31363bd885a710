"""Members that a hunk shows away from their own neighbours: moved, new under another parent, or just out of order."""

from __future__ import annotations

from fapply.merge.lazy.anchors import homes
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.outline import DEFINITIONS, Outline
from fapply.merge.lazy.scene import Scene
from fapply.merge.lazy.shapes import names_of
from fapply.merge.lazy.told import short_name, told
from fapply.text.structure import Member


def mark_displaced(hunk: Hunk, scene: Scene) -> None:
    """A whole member beside context that is not its own belongs beside that context, and so anchors nowhere."""
    outline = scene.outline
    asked = {name for words in scene.told.objects("move") for name in told(words).names}
    headers = [line for line in hunk.lines if line.member and line.whole and line.namesakes and not line.fresh]
    named = [
        line
        for line in headers
        if line.member
        and {
            line.member.name,
            short_name(line.member.name),
            *(names_of(line.member.name)[1:] if line.member.kind == "rule" else ()),
        }
        & asked
    ]
    named.sort(key=lambda line: scene.told.text.find(short_name(line.member.name)) if line.member else 0)
    if not named and scene.told.says("move"):  # Else there would be no reason to show it whole.
        named = [
            line
            for line in headers
            if len(line.extent) > 2 and not line.parent and is_unchanged(line, line.namesakes[0], outline)
        ]
        named = named if len(named) == 1 else []
    indexes = {line: index for index, line in enumerate(hunk.lines)}
    for header in [*named, *(line for line in headers if line not in named)]:
        assert header.member
        if (
            header.fresh
            or (
                header not in named
                and header.member.kind not in DEFINITIONS
                and (header.member.kind != "item" or len(header.extent) < 2)
            )
            or header.extent[0] not in indexes
        ):
            continue
        above = hunk.lines[: indexes[header.extent[0]]][::-1][:60]
        below = hunk.lines[indexes.get(header.extent[-1], len(hunk.lines)) + 1 :][:60]
        sides = ((above, -1), (below, 1))
        stands = {_stand(header, old, lines, way, scene) for old in header.namesakes[:20] for lines, way in sides} - {
            ""
        }
        old = header.namesakes[0] if len(header.namesakes) == 1 else None
        unchanged = old is not None and is_unchanged(header, old, outline)
        repeatable = (
            header.member.kind in ("rule", "section")
            and hunk.lazy
            and not any(line.fresh for line in above[:1] + below[:1])
        )
        if "beside" in stands and "itself" not in stands:
            continue
        if (header in named and stands) or (unchanged and (("crossed" in stands and not named) or header in named[:1])):
            header.moves = old
        elif unchanged or not stands or not (stands == {"elsewhere"} or "itself" in stands or repeatable):
            continue
        header.namesakes = ()
        for line in header.extent:
            line.fresh = header


def mark_copies(hunk: Hunk, scene: Scene) -> bool:
    """A hunk's first and last lines are its context. Old lines between them that anchor elsewhere are copies, or moved.

    Tells whether it found any.
    """
    outline, chains = scene.outline, scene.chains(hunk)
    worded = [line for line in hunk.lines if not line.shape.bare]
    anchored = {hunk.lines[anchor.index]: anchor.at for anchor in chains[0].anchors} if chains else {}
    if len(worded) < 3 or not anchored:
        return False
    for outer, other, way in ((worded[0], worded[-1], 1), (worded[-1], worded[0], -1)):
        places = outline.places.get(outer.key, ())
        if outer in anchored or outer.fresh or len(places) != 1 or (len(outer.shape.words) < 2 and not outer.namesakes):
            continue
        if not _is_context(outer, places[0], anchored, outline):
            continue
        if not hunk.lazy and not scene.told.says("move") and (outer.member or way < 0):
            continue
        if (places[0] - (min if way > 0 else max)(anchored.values())) * way < 0 and not scene.told.says("move"):
            continue  # It is in order, so only a gap parts it from the rest.
        if min(abs(places[0] - at) for at in anchored.values()) < 3 and not scene.told.says("move"):
            continue  # Then that line changed places with its neighbours.
        ends = [at for at in outline.places.get(other.key, ()) if 0 < (at - places[0]) * way <= 2 * len(worded)]
        in_block = any(
            line.whole and line.member and line.member.kind in DEFINITIONS and other in line.extent for line in anchored
        )
        if other.known and other in anchored and not ends and not in_block and not scene.told.says("move"):
            continue
        reach = sorted((places[0], ends[0] if ends and other in anchored else places[0] + way * len(worded)))
        copies = [
            line
            for line, at in anchored.items()
            if not reach[0] <= at <= reach[1] and not (line.shape.bare and line.opener not in anchored)
        ]
        for line in copies:
            line.fresh, line.copies = copies[0], anchored[line] if line.key == outline.keys[anchored[line]] else None
        return bool(copies)
    return False


def _is_context(line: Line, at: int, anchored: dict[Line, int], outline: Outline) -> bool:
    """Whether a hunk's outermost line is the old one at this position, and not new code that happens to equal it."""
    if line.indent != outline.indents[at] and any(other.indent == outline.indents[n] for other, n in anchored.items()):
        return False
    header = line.parent
    while header:
        if header.member and header.member.kind in DEFINITIONS and len(header.namesakes) == 1:
            span = outline.span(header.namesakes[0])
            if at not in span and all(n in span for n in anchored.values()):
                return False
        header = header.parent
    return True


def is_unchanged(header: Line, old: Member, outline: Outline) -> bool:
    shown = [line.key.rstrip(",") for line in header.extent[header.extent.index(header) :]]
    return shown == [key.rstrip(",") for key in outline.keys[outline.position(old.head) : outline.position(old.end)]]


def _stand(header: Line, old: Member, neighbours: list[Line], way: int, scene: Scene) -> str:
    """How an old member stands to the context on one side of its header: beside, apart, crossed or elsewhere.

    Empty if that side has no context, but only other changes.
    """
    outline = scene.outline
    lines = [line for line in neighbours if not line.fresh and not line.shape.bare]
    lines = lines or [line for line in neighbours[:1] if line.opener and line.indent == header.indent]
    if not lines or not lines[0].known:
        return ""
    unit = next(
        (
            line
            for line in lines
            if line.indent <= header.indent
            and line.shape.job not in ("comment", "attribute")
            and not (line.shape.closes and line.opener in lines)
        ),
        None,
    )
    changed = unit and unit.whole and unit.namesakes and not is_unchanged(unit, unit.namesakes[0], outline)
    if changed and unit and unit.indent == header.indent and not scene.told.says("move"):
        return ""
    span = outline.span(old)
    found = set()
    for at in homes(lines[0], scene.likeness):
        between = range(at + 1, span.start) if way < 0 else range(span.stop, at)
        if at in span and way < 0 and lines[0].indent > header.indent and len(outline.places[lines[0].key]) == 1:
            stand = "itself"
        elif between.start > between.stop:
            stand = "crossed"
        else:
            stand = (
                "beside"
                if all(outline.shape(n).bare or outline.shape(n).job in ("comment", "attribute") for n in between)
                else "apart"
            )
        parents = [member for member in outline.members_at(at) if member.kind == "type"]
        foreign = old.parent and old.parent.kind == "type" and parents and old.parent not in parents
        found.add("elsewhere" if foreign and stand != "beside" and lines[0].indent >= header.indent else stand)
    return next((stand for stand in ("itself", "beside", "apart", "crossed", "elsewhere") if stand in found), "")
