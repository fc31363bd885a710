"""A block with no name that the words say to move, and that the snippet shows whole in its new place.

    file                            snippet
    <section class="promo">         <section class="game">
      ...                             <!-- ... unchanged ... -->
    <section class="game">          </section>
      ...                           <section class="promo">
                                      <h2>Take it with you</h2>

Anchored in its old place, the block would stay there. Its lines are marked as copies, so that the old ones go.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.likeness import statement_of
from fapply.merge.lazy.outline import Outline

#: A shorter run of lines is context.
_FEWEST_LINES = 3


def mark_moved_block(hunks: Sequence[Hunk], outline: Outline) -> range:
    """Mark the one unchanged block that the file has on the other side of its context, and give its old positions."""
    context = [line for hunk in hunks for line in hunk.lines if _tells_place(line, outline)]
    blocks = (found for hunk in hunks for found in _unchanged_blocks(hunk.lines, outline))
    moved = [(block, at) for block, at in blocks if _crosses(block, at, context, outline)]
    is_swap = len(moved) == 2 and moved[1][1] + len(moved[1][0]) == moved[0][1]
    if len(moved) != 1 and not is_swap:
        return range(0)
    block, at = moved[0]
    for position, line in enumerate(block, at):
        line.fresh, line.copies = block[0], position
    return range(at, at + len(block))


def _crosses(block: Sequence[Line], at: int, context: list[Line], outline: Outline) -> bool:
    above = [outline.places[line.key][0] for line in context if line.row < block[0].row]
    below = [outline.places[line.key][0] for line in context if line.row > block[-1].row]
    return any(place > at for place in above[-1:]) or any(place < at for place in below[:1])


def _tells_place(line: Line, outline: Outline) -> bool:
    return outline.has_once(line.key) and not line.fresh and not line.shape.bare


def _unchanged_blocks(lines: list[Line], outline: Outline) -> Iterator[tuple[Sequence[Line], int]]:
    """The outermost whole statements that the file has once, each with its position."""
    end = 0
    for index, line in enumerate(lines):
        if line.whole and line.namesakes and line.shape.job != "tag":  # Its name tells whether it moves.
            end = max(end, index + len(line.extent) - line.extent.index(line))
        elif index >= end and _tells_place(line, outline):
            block, at = statement_of(lines, index), outline.places[line.key][0]
            if (
                len(block) >= _FEWEST_LINES
                and [one.key for one in block] == outline.keys[at : outline.statement_end(at)]
            ):
                end = index + len(block)
                yield block, at
