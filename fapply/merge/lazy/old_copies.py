"""The old copies of what a hunk shows in another place.

    import os
    import sys
    # ... existing code ...

The file has `import sys` further down. No hunk covers it there, so the result would have it twice.
"""

from __future__ import annotations

from collections.abc import Iterator

from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.moves import is_unchanged
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.scene import Scene
from fapply.text.structure import Member


def old_copies(hunk: Hunk, reading: Reading | None, scene: Scene) -> Iterator[tuple[range, str]]:
    """The positions of each, and the assumption on which it goes."""
    outline = scene.outline
    for line in hunk.lines:
        if old := line.moves or (_left_behind(line, reading, scene) if reading else None):
            yield outline.span(old), it_moves(old)
        for old in _merged_into(line, scene):
            yield outline.span(old), f"The import at line {old.head + 1} is now part of another."
    if span := _moved_lines(hunk, scene):
        yield span, f"These lines move, so their old copy at line {outline.rows[span.start] + 1} goes."


def it_moves(old: Member) -> str:
    return f"`{old.label}` moves, so its old copy at line {old.head + 1} goes."


def _left_behind(line: Line, reading: Reading, scene: Scene) -> Member | None:
    """The old copy of a member that the hunk puts, unchanged, in another place of the same parent."""
    if not line.whole or len(line.namesakes) != 1 or line in reading.anchors or line.fresh:
        return None
    old, outline = line.namesakes[0], scene.outline
    if old.parent not in (outline.source.structure.root, *outline.members_at(reading.start)):
        return None
    level = outline.indents[outline.position(old.head)] == line.indent + reading.offset
    movable = _occurs_once(old, line, outline) or scene.told.says("move")
    return old if level and movable and is_unchanged(line, old, outline) else None


def _occurs_once(old: Member, line: Line, outline: Outline) -> bool:
    """Whether nobody would want a second copy of this member, as they might of a statement."""
    is_global = old.kind == "variable" and old.parent is outline.source.structure.root and not line.indent
    is_block = old.end > old.head + 1 and (old.kind == "key" or outline.stands_alone(old))
    return old.kind == "import" or is_global or is_block


def _merged_into(line: Line, scene: Scene) -> list[Member]:
    """The other old imports whose names this one now brings in from the same module."""
    is_import = line.member and line.member.kind == "import" and line.whole and not line.indent
    if not is_import or all(part.known for part in line.extent):
        return []
    imports, outline = scene.imports, scene.outline
    new = imports.read([part.key for part in line.extent], line.member)
    merged = (old for old, read in imports.olds.items() if new and read.is_part_of(new))
    shown = {other.key for other in scene.lines if other is not line}
    return [old for old in merged if outline.keys[outline.position(old.head)] not in shown]


def _moved_lines(hunk: Hunk, scene: Scene) -> range | None:
    """The unbroken run of old lines that a hunk repeats, if the words speak of moving."""
    outline = scene.outline
    copies = {line: line.copies for line in hunk.lines if line.copies is not None and not line.moves}
    if not copies or not scene.told.says("move"):
        return None
    copied = list(copies.values())
    span = range(copied[0], copied[-1] + 1)
    is_run = copied == sorted(copied) and all(outline.shape(at).bare for at in set(span).difference(copied))
    if not is_run or outline.net(span.start, span.stop):
        span = _run_from_rare_line([line.key for line in copies], outline)
    return None if outline.net(span.start, span.stop) else span


def _run_from_rare_line(keys: list[str], outline: Outline) -> range:
    """A line that the file has often may be tied to any of its places, so follow the first that it has once."""
    rare = next((index for index, key in enumerate(keys) if outline.has_once(key)), None)
    if rare is None:
        return range(0)
    start = outline.places[keys[rare]][0]
    run = range(start, start + len(keys) - rare)
    return run if outline.keys[run.start : run.stop] == keys[rare:] else range(0)
