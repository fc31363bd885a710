"""Old lines that a hunk repeats in another place.

A hunk shows the first line of `save`, then three lines that the file has in `load`, then the last line of `save`. The
three lines outnumber the context, so the hunk would anchor in `load`. They are marked as new text instead.
"""

from __future__ import annotations

from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.outline import DEFINITIONS, Outline
from fapply.merge.lazy.scene import Scene

#: A line that is nearer than this to the anchors only changed places with its neighbours.
_NEAR = 3

#: The position at which each anchored line of a hunk stands in the file.
Anchored = dict[Line, int]


def mark_copies(hunk: Hunk, scene: Scene) -> bool:
    """Mark the lines that anchor away from the hunk's first or last line, and tell whether there are any."""
    outline, chains = scene.outline, scene.chains(hunk)
    worded = [line for line in hunk.lines if not line.shape.bare]
    anchored = {hunk.lines[anchor.index]: anchor.at for anchor in chains[0].anchors} if chains else {}
    if not worded[1:-1] or not anchored:
        return False
    home = _between_neighbours(hunk, anchored, outline, scene.told.only_adds)
    home = home or _home(hunk, worded, 1, anchored, scene) or _home(hunk, worded, -1, anchored, scene)
    if not home:
        return False
    outer = {*outline.places.get(worded[0].key, ()), *outline.places.get(worded[-1].key, ())}
    away = dict.fromkeys(line for line, at in anchored.items() if at not in home or (at in outer and not line.known))
    own = {line for header in anchored if header.whole and header.is_renamed for line in header.extent}
    copies = [line for line in away if line not in own and (not line.shape.bare or line.opener in away)]
    for line in copies:
        at = anchored[line]
        line.fresh, line.copies = copies[0], at if line.key == outline.keys[at] else None
    return bool(copies)


def _between_neighbours(hunk: Hunk, anchored: Anchored, outline: Outline, only_adds: bool) -> range | None:
    """The hunk's first and last line, if the file has each once, and one directly below the other.

    None, if the hunk may only change the order of the lines there.
    """
    first, last = hunk.lines[0], hunk.lines[-1]
    above, below = outline.places.get(first.key, []), outline.places.get(last.key, [])
    if len(above) != 1 or below != [above[0] + 1] or first.fresh or last.fresh:
        return None
    home = range(above[0], below[0] + 1)
    is_beside = any(home.start - _NEAR <= at <= home.stop and at not in home for at in anchored.values())
    is_varied = any(at == home.start and line is not first for line, at in anchored.items())
    only_reordered = is_beside and not only_adds and not is_varied
    return None if only_reordered or first.shape.job == "import" else home


def _home(hunk: Hunk, worded: list[Line], way: int, anchored: Anchored, scene: Scene) -> range | None:
    """Where the hunk belongs going by its first line (`way` is 1) or its last (-1), if that overrules the anchors."""
    outer, other = (worded[0], worded[-1])[::way]
    at = _place_as_context(outer, anchored, scene.outline)
    if at is None:
        return None
    has_variant = any(place == at and not line.known for line, place in anchored.items())
    if has_variant and hunk.lazy:  # The hunk has the old line, and a new one like it.
        return range(at, scene.outline.size) if way > 0 else range(at + 1)
    # The old lines of a hunk may be twice as many as those that it shows.
    ends = [end for end in scene.outline.places.get(other.key, ()) if 0 < (end - at) * way <= 2 * len(worded)]
    if not scene.told.says("move"):
        if (not hunk.lazy and (outer.member or way < 0)) or _goes_with_anchors(at, way, anchored):
            return None
        if other.known and other in anchored and not ends and not _in_whole_definition(other, anchored):
            return None  # The other end is context too, and agrees with the anchors.
    end = ends[0] if ends and other in anchored else at + way * len(worded)
    return range(min(at, end), max(at, end) + 1)


def _goes_with_anchors(at: int, way: int, anchored: Anchored) -> bool:
    """Whether an outer line is in order, so that only a gap parts it from the rest, or is all but in order."""
    places = anchored.values()
    in_order = at < min(places) if way > 0 else at > max(places)
    return in_order or any(0 <= (at - place) * way < _NEAR for line, place in anchored.items() if not line.shape.bare)


def _in_whole_definition(line: Line, anchored: Anchored) -> bool:
    definitions = (header for header in anchored if header.member and header.member.kind in DEFINITIONS)
    return any(header.whole and line in header.extent for header in definitions)


def _place_as_context(line: Line, anchored: Anchored, outline: Outline) -> int | None:
    """The one position of an outer line that is not anchored, unless it is new code that happens to equal that."""
    places = outline.places.get(line.key, ())
    telling = len(line.shape.words) > 1 or line.namesakes
    if line in anchored or line.fresh or len(places) != 1 or not telling:
        return None
    at = places[0]
    if line.indent != outline.indents[at] and any(other.indent == outline.indents[n] for other, n in anchored.items()):
        return None
    header = line.parent
    while header:
        if header.member and header.member.kind in DEFINITIONS and len(header.namesakes) == 1:
            span = outline.span(header.namesakes[0])
            is_own = header.whole and header in anchored and header.member.kind == "function"
            if at not in span and (is_own or all(place in span for place in anchored.values())):
                return None
        header = header.parent
    return at
