"""Whether a block with no name is an old one under a changed header, or is put around old lines.

    file                snippet
    send(mail)          if mail.to:
                            send(mail)

Taken for a new sibling, this block would be added, and the mail would be sent twice.
"""

from __future__ import annotations

from collections.abc import Sequence

from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.likeness import Likeness
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.pairs import messages_in

#: A line that the file has more often says nothing of where it came from.
_RARE = 2
#: In words, with its keyword: a shorter condition is part of another by chance.
_TELLING_CONDITION = 3


def offset_of(lines: list[Line], outline: Outline) -> int:
    """How much deeper the file is indented than the hunk, going by the first header that both have."""
    named = ((line, line.namesakes[0]) for line in lines if len(line.namesakes) == 1 and not _is_under_new(line))
    headers = ((line, old) for line, old in named if line.shape.opens or old.kind == "function")
    offsets = (outline.indents[outline.position(old.head)] - line.indent for line, old in headers)
    context = (line for line in lines if not line.indent and line.shape.opens and outline.has_once(line.key))
    return next(offsets, next((outline.indents[outline.places[line.key][0]] for line in context), 0))


def _is_under_new(line: Line) -> bool:
    """Whether the line stands in a new block, which may have moved it in."""
    parent = line.parent
    while parent and (parent.known or parent.member):
        parent = parent.parent
    return parent is not None


def is_old_block(block: Sequence[Line], offset: int, likeness: Likeness) -> bool:
    has_old_lines = has_old_body(block, offset, likeness.outline) and not _is_new_guard(block, likeness)
    return has_old_lines or _is_retagged(block, likeness)


def has_old_body(block: Sequence[Line], offset: int, outline: Outline) -> bool:
    inner = [line for line in block[1:] if not line.shape.bare and not _is_new_closer(line)]
    end_of_tag = next((line.row for line in block if line.key == ">"), block[-1].row)
    content = [line for line in inner if line.row > end_of_tag and not line.opener] or inner
    return (
        all(outline.has_once(line.key) for line in content)
        or _keeps_message(block, outline)
        or any(_is_under_shorter_header(line, block[0], outline) for line in inner)
        or any(_is_indented_deeper(line, offset, outline) for line in inner)
    )


def is_guard(block: Sequence[Line]) -> bool:
    """Whether it is an `if` that ends by leaving."""
    last = next(line for line in reversed(block) if not line.shape.bare or line is block[0])
    return block[0].shape.name == "if" and last.shape.leaves and last.parent is block[0]


def _is_new_guard(block: Sequence[Line], likeness: Likeness) -> bool:
    """Whether a guard has so much of its own that the old lines in it are copies. They go on below it too."""
    known = [line.known for line in block[1:] if not line.shape.bare]
    if not is_guard(block) or all(known):
        return False
    return likeness.adding or (2 * sum(known) < len(known) and not _keeps_message(block, likeness.outline))


def _is_retagged(block: Sequence[Line], likeness: Likeness) -> bool:
    """Whether the words speak of a replacement, and an element has several of an old one's own attributes."""
    own = sum(likeness.outline.has_once(line.key) for line in block[1:] if not line.shape.bare)
    return block[0].shape.job == "tag" and bool(likeness.doomed) and own > _RARE


def _is_new_closer(line: Line) -> bool:
    """Whether it closes a block with one word at most, as a new closing tag does."""
    return not line.known and len(line.shape.words) <= 1 and bool(line.opener)


def _keeps_message(block: Sequence[Line], outline: Outline) -> bool:
    """Whether a new line under a condition has a message that the file has once."""
    new = (line for line in block[1:] if not line.known)
    return block[0].shape.job == "flow" and any(any(messages_in(line.key, outline)) for line in new)


def _is_under_shorter_header(line: Line, header: Line, outline: Outline) -> bool:
    """Whether the file has a line once, under a condition of which the new one has every word."""
    places = outline.places.get(line.key, ())
    parent = outline.parent(places[0]) if len(places) == 1 and header.shape.job == "flow" else None
    parent = parent - 1 if parent and outline.keys[parent] == "{" else parent
    words = {word for word in outline.shape(parent).words if len(word) > 1} if parent is not None else set()
    return len(words) >= _TELLING_CONDITION and words <= header.shape.words


def _is_indented_deeper(line: Line, offset: int, outline: Outline) -> bool:
    """Whether a rare old line is shown further in than the file has it, as it is when a new block wraps it."""
    places = outline.places.get(line.key, ())
    telling = 0 < len(places) <= _RARE and len(line.shape.words) > 1
    return telling and all(outline.indents[at] < line.indent + offset for at in places)
