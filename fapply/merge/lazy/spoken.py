"""The old statements of which a remark speaks, where it names no member.

    - repo: https://example.org/isort        # isort and black removed
    - repo: https://example.org/black        - repo: https://example.org/ruff
    - repo: https://example.org/mypy

The run goes on from the hunk for as long as each statement has another rare word of the remark.
"""

from __future__ import annotations

from fapply.merge.lazy.edges import DOWN
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.scene import Scene
from fapply.merge.lazy.shapes import names_of
from fapply.merge.lazy.told import is_plain, told

#: A name points at a statement only if it is no more common than this.
_TELLING_USES = 11
#: In characters: how long it must be in the statement's first line, and in any other.
_IN_HEADER, _IN_BODY = 3, 7
_MOST_STATEMENTS = 12
#: A remark with one of these words may speak of so many statements by the same name.
_COUNTS = ("two", "three", "four", "five")


def spoken_run(remark: str, edge: int, way: int, scene: Scene) -> range:
    """The positions of the statements below this edge, or above it, that the remark says are gone."""
    outline = scene.outline
    shown = {name for line in scene.lines if line.shape.job != "comment" for name in names_of(line.key)}
    spelt = {form for name in told(remark).names for form in (name, name.lower())}
    names = {name for name in spelt if outline.uses[name] <= _TELLING_USES and not is_plain(name)}
    phrases, end = [phrase for phrase in told(remark).quoted if " " in phrase], edge
    stated = max((count for count, word in enumerate(_COUNTS, 2) if word in remark.split()), default=1)
    for count in range(1, _MOST_STATEMENTS + 1):
        unit, head = next_unit(end, way, outline)
        if not unit:
            break
        keys = outline.keys[unit.start : unit.stop]
        in_header = {name for name in names_of(outline.keys[head]) if len(name) >= _IN_HEADER} - shown
        in_body = {name for key in keys for name in names_of(key) if len(name) >= _IN_BODY} if count == 1 else set()
        in_header |= set(names_of(keys[1])) if count == 1 and keys[0].endswith("(") and keys[1:] else set()
        has_phrase = not phrases or any(phrase in key for phrase in phrases for key in keys)
        if names.isdisjoint(in_header | in_body) or not has_phrase:
            break
        if count >= stated:
            names -= in_header
        end = unit.stop if way == DOWN else unit.start
    return range(min(edge, end), max(edge, end))


def next_unit(edge: int, way: int, outline: Outline) -> tuple[range, int]:
    """The section or statement on one side of an edge, with its comments, and its first line of code."""
    at = edge if way == DOWN else edge - 1
    if not 0 <= at < outline.size:
        return range(0), edge
    for member in outline.members_at(at):
        span = outline.span(member)
        if edge == (span.start if way == DOWN else span.stop):
            return span, outline.position(member.head)
    if way == DOWN:
        head = next((at for at in range(edge, outline.size) if outline.shape(at).job != "comment"), edge)
        return range(edge, edge if outline.shape(head).closes else outline.statement_end(head)), head
    while at > 0 and (outline.indents[at] > outline.indents[edge] or outline.shape(at).closes):
        at -= 1
    return range(outline.lead(at), edge) if outline.statement_end(at) == edge else range(0), at
