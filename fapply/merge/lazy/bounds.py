"""The part of the file outside which a line of a hunk does not anchor, however well it would match there.

    worker:
      # ... as before ...
      volumes:

Only `web` has `volumes:` in the file. The snippet shows this one under `worker`, so it is a new key there.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fapply.merge.lazy.hunks import Gap, Hunk, Line
from fapply.merge.lazy.outline import Outline

#: How far above a function the comment on it may start.
_LONGEST_COMMENT = 30

Bounds = dict[Line, range]


def member_bounds(hunk: Hunk, outline: Outline) -> Bounds:
    """The lines of a function, an import or a whole JSON key that the file has once anchor only within that member."""
    found: Bounds = {}
    # Headers of earlier hunks count too, if they are changed and this hunk closes them behind its marker.
    closed = (line.opener for line in hunk.lines if line.opener and line.opener.indent < hunk.before.indent)
    earlier = [header for header in closed if header not in hunk.lines and not header.known]
    for header in [*earlier, *hunk.lines]:
        kind = header.member.kind if header.member and len(header.namesakes) == 1 else ""
        if (
            kind == "function"
            or (kind == "call" and header.whole and header.known)
            or (kind == "item" and header.known and header.key[0] == "-")
            or (kind == "import" and not header.indent)
            or (kind == "key" and header.whole and outline.language.name == "json")
        ):
            span = outline.span(header.namesakes[0])
            commented = outline.shape(span.start - 1).job == "comment"
            with_comment = range(span.start - _LONGEST_COMMENT * commented, span.stop)
            found |= {line: with_comment if line.shape.job == "comment" else span for line in header.extent}
    return found


def below_closer(hunk: Hunk, outline: Outline) -> Bounds:
    """A marker that ends a block stands for all the rest of it, so the lines below the closer are none of those."""
    closer, opener = hunk.lines[0], hunk.lines[0].opener
    if not opener or not outline.has_once(opener.key) or hunk.before.indent <= closer.indent or closer.shape.opens:
        return {}
    end = outline.block_end(outline.places[opener.key][0])
    return dict.fromkeys(hunk.lines, range(end, outline.size)) if outline.keys[end : end + 1] == [closer.key] else {}


def path_bounds(items: Sequence[Line | Gap], outline: Outline) -> Bounds:
    """In YAML, each line of a snippet stays in the nearest mapping above it that the file has at one place."""
    holders = dict(_holders(items)) if outline.language.name == "yaml" else {}
    homes: dict[Line, int] = {}
    for line in holders:
        if outline.has_once(line.key) and line.shape.job != "comment" and not line.fresh:
            path = _path(line, holders, outline)
            if all(homes.get(header, at) == at for header, at in path):  # Else it copies a line from elsewhere.
                homes.update(path)
    found: Bounds = {}
    for line, holder in holders.items():
        if holder in homes:
            found[line] = range(homes[holder], outline.block_end(homes[holder]))
        elif holder in found:
            found[line] = found[holder]
    return {line: span for line, span in found.items() if len(span) > 1 and line.shape.job != "comment"}


def _holders(items: Sequence[Line | Gap]) -> Iterator[tuple[Line, Line | None]]:
    """Each line with its parent, unless a marker between them may hide another, or the parent has that key already."""
    open_headers: list[tuple[Line, set[str]]] = []
    for item in items:
        while open_headers and open_headers[-1][0].indent >= item.indent:
            open_headers.pop()
        if isinstance(item, Gap):
            continue
        parent, names = open_headers[-1] if open_headers else (None, set())
        if item.shape.name in names or parent is not item.parent:
            open_headers, parent = [], None
        names.update(filter(None, [item.shape.name]))
        yield item, parent
        open_headers.append((item, set()))


def _path(line: Line, holders: dict[Line, Line | None], outline: Outline) -> list[tuple[Line, int]]:
    """A line that the file has once and its holders, each with its position. Empty if the file has other holders."""
    path = [(line, outline.places[line.key][0])]
    while holder := holders[path[-1][0]]:
        at = outline.parent(path[-1][1])
        if at < 0 or outline.keys[at] != holder.key:
            return []
        path.append((holder, at))
    return path
