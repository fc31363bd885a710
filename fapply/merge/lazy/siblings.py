"""Short blocks with no name, which may be new siblings of old ones and so have copies of their lines.

    if not user.email:
        log.warning("rejected")
        return None

The file has the last two lines under `if not user.name:`. Anchored there, this block would replace that one, so its
lines are marked `sheltered`. `new_blocks` has the blocks that are surely new, and `old_bodies` those that are not.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from fapply.merge.lazy import costs
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.likeness import Likeness, statement_of
from fapply.merge.lazy.marked import marked_words
from fapply.merge.lazy.new_blocks import GENERIC_WORDS, is_all_common, is_new_sibling, mark_new_blocks, points_at_old
from fapply.merge.lazy.old_bodies import has_old_body, is_guard, is_old_block, offset_of
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.pairs import MOST_SEARCHED, SHORT

#: The lines of a step that are not its code.
_ITEM_AND_FENCES = 3
#: What follows the bracket of a call whose first argument is a block of code, and which so has no name.
_CALLBACKS = ("() => {", "async () => {", "function () {", "function() {")


def shelter_siblings(hunk: Hunk, earlier: Sequence[Line], likeness: Likeness) -> None:
    """Mark the lines of each such block in a hunk. `earlier` are those of the hunk above it in its snippet."""
    lines, outline = hunk.lines, likeness.outline
    offset = offset_of([*lines, *earlier], outline)
    mark_new_blocks(hunk, likeness)
    for index, header in enumerate(lines[:-1]):
        if outline.language.prose:
            _shelter(_new_step(lines, index), header)
        if (branch := _new_branch(lines, index)) and not has_old_body(branch, offset, outline):
            _shelter(branch, header)
        for line in _above_its_like(lines, index, outline):
            line.fresh = line.sheltered = header
        may_be_sibling = _may_be_sibling(lines, index, likeness) or _is_beside_its_like(hunk, index, outline)
        if not may_be_sibling or not (block := _whole_block(hunk, index, outline)):
            continue
        if len(block) <= SHORT and not is_old_block(block, offset, likeness):
            _shelter([*block, *_new_comment_above(lines, index)], header)
            if is_new_sibling(block, likeness):
                for line in block:
                    line.fresh = header


def _shelter(lines: Sequence[Line], header: Line) -> None:
    for line in lines:
        line.sheltered = header


def _may_be_sibling(lines: list[Line], index: int, likeness: Likeness) -> bool:
    """Whether a line starts a block, and nothing tells which old block that would be."""
    header, outline = lines[index], likeness.outline
    if not _starts_nameless_block(lines, index):
        return False
    if header.known:
        is_other = _is_other_callback(lines, index, likeness) or (likeness.adding and _has_new_content(header, outline))
        if not (is_other or _is_generic(lines, index, outline, likeness.adding)):
            return False
    elif outline.has_once(likeness.with_old_names(header.key.partition("  # ")[0])):
        return False  # An old header gains a comment, or a name in it is changed.
    elif outline.has_once(header.shape.without_brace):
        return False
    return not (index and _describes_old_block(lines[index - 1], header, outline))


def _above_its_like(lines: list[Line], index: int, outline: Outline) -> Sequence[Line]:
    """An element above an unchanged one with the same first line, if in the file no such element is above that."""
    header = lines[index]
    if header.shape.job != "tag" or not header.known or not header.whole or header.fresh or header.sheltered:
        return ()
    end = index + len(header.extent)
    keys = [line.key for line in lines[end].extent] if end < len(lines) and lines[end].key == header.key else []
    places = outline.places[header.key][:MOST_SEARCHED] if keys else ()
    olds = [at for at in places if outline.keys[at : at + len(keys)] == keys]
    is_first = len(olds) == 1 and outline.keys[olds[0] - 1] != header.extent[-1].key
    return header.extent if is_first and not all(line.known for line in header.extent) else ()


def _is_beside_its_like(hunk: Hunk, index: int, outline: Outline) -> bool:
    """Whether a block has the header of an old one for which, by its words, the marker beside it stands."""
    header = hunk.lines[index]
    is_bare_call = header.shape.job == "call" and header.key == header.shape.name
    if not header.known or header.namesakes or not (header.shape.job == "tag" or is_bare_call):
        return False
    olds = [range(at, outline.statement_end(at)) for at in outline.places[header.key][:SHORT]]
    markers = [*[hunk.before] * (not index), *[hunk.after] * (hunk.lines[-1].opener is header)]
    is_named = any(marked_words(gap, old, hunk, outline, unshown=True) for gap in markers for old in olds)
    return is_named and (len(olds) == 1 or not any(outline.has_once(line.key) for line in hunk.lines[index:]))


def _whole_block(hunk: Hunk, index: int, outline: Outline) -> Sequence[Line]:
    """The block that a line starts, if the hunk shows where it ends."""
    header, block = hunk.lines[index], statement_of(hunk.lines, index)
    has_level_marker = hunk.after.kind == "marker" and hunk.after.indent == header.indent
    needs_no_closer = header.indent > 0 and outline.language.offside and header.shape.job == "flow"
    guards = hunk.after.kind == "marker" and hunk.after.indent < header.indent and is_guard(block)
    ends_at_marker = guards or (has_level_marker and (block[-1].shape.leaves or needs_no_closer))
    is_whole_member = header.whole and (header.known or header.key.startswith("- "))
    ends = index + len(block) < len(hunk.lines) or block[-1].shape.closes or ends_at_marker or is_whole_member
    return block if ends and not sum(line.shape.net for line in block) else ()


def _new_branch(lines: list[Line], index: int) -> list[Line]:
    """The lines of a new `else if`, if an old branch follows it."""
    header = lines[index]
    if header.known or header.sheltered or not (header.shape.closes and header.shape.opens):
        return []
    end = next((at for at in range(index + 1, min(len(lines), index + SHORT)) if lines[at].indent <= header.indent), 0)
    return lines[index:end] if end and lines[end].known and lines[end].shape.closes and lines[end].shape.opens else []


def _new_step(lines: list[Line], index: int) -> Sequence[Line]:
    """A new item of a list in prose, with the new code block under it, whose fences are like those of any other."""
    step = statement_of(lines, index) if not lines[index].known and re.match(r"\d+\. |[-*] ", lines[index].key) else ()
    code = [line for line in step[1:] if not line.shape.quotes]
    return step if len(step) - len(code) == _ITEM_AND_FENCES and not any(line.known for line in code) else ()


def _starts_nameless_block(lines: list[Line], index: int) -> bool:
    header = lines[index]
    below = lines[index + 1]
    is_entry = below.parent is header and (header.shape.job == "tag" or (header.key[:2] == "- " and not header.known))
    has_brace_below = header.shape.job == "flow" and below.key == "{"
    # A new `except` has a block of its own, as a new `catch` has with its brace below.
    is_new_handler = not header.known and header.shape.name in ("except", "catch") and header.key[0] != "}"
    is_branch = header.shape.closes and not is_new_handler
    if not (header.shape.opens or is_entry or has_brace_below) or is_branch or header.sheltered or header.key[0] == "#":
        return False
    above = lines[index - 1] if index and lines[index - 1].shape.job != "comment" else None
    if header.key == "{" and above and not above.key.endswith((",", "[", "{", "(", ";", "}")):
        return False  # The brace belongs to the header above it.
    return len(header.namesakes) != 1 or header.shape.job == "flow"


def _describes_old_block(comment: Line, header: Line, outline: Outline) -> bool:
    """Whether the file has this comment once, above a block of the header's sort."""
    places = outline.places.get(comment.key, [])
    if comment.shape.job != "comment" or comment.shape.bare or len(places) != 1 or header.blanks:
        return False
    old = outline.shape(places[0] + 1)
    return old.opens and (old.job, old.name) == (header.shape.job, header.shape.name)


def _is_generic(lines: list[Line], index: int, outline: Outline, only_adds: bool) -> bool:
    """Whether an old header, such as `{` or `route(`, leaves it to new lines below to tell which block this is."""
    header, first = lines[index], lines[index + 1]
    shape = header.shape
    is_short = header.key[-1] in "([{>" and len(shape.words) <= GENERIC_WORDS
    is_entry = header.member and header.member.kind in ("element", "item") and header.whole
    is_entry = is_entry and not any(points_at_old(line, outline) for line in header.extent)
    is_one_more = len(header.namesakes) > 1 and header.key[-1] == "{" and is_all_common(header, outline)
    is_named = header.namesakes and (not only_adds or header.key[-1] == ":") and not is_one_more
    if shape.job == "flow" or is_named or not (is_short or is_entry or only_adds):
        return False
    below = lines[index + 1 : index + 1 + SHORT]
    repeated = len(outline.places[header.key]) > 1 or any(line.key == header.key for line in below)
    if first.known:
        block = statement_of(lines, index)
        has_common_start = shape.bare and len(outline.places[first.key]) > 1
        is_common_entry = bool(is_entry) and not any(outline.has_once(line.key) for line in block)
        return repeated and (has_common_start or is_common_entry) and not all(line.known for line in block)
    is_keyed = first.key[0] in "\"'" and " " not in first.key  # As `add_argument(` is by its option.
    return repeated or ((only_adds or not index or is_keyed) and shape.job == "call" and header.key == shape.name)


def _has_new_content(header: Line, outline: Outline) -> bool:
    """Whether a whole element holds one with a new identity, and nothing of an old one's own."""
    inner = [line for line in header.extent[1:-1] if header.whole and header.shape.job == "tag"]
    has_new_child = any(line.fresh is line and line.shape.job == "tag" for line in inner)
    return has_new_child and not any(outline.has_once(line.key) for line in inner if not line.fresh)


def _is_other_callback(lines: list[Line], index: int, likeness: Likeness) -> bool:
    """Whether a call such as `useEffect(() => {` has nothing of the old one's body, and so is one more of its sort."""
    header, outline = lines[index], likeness.outline
    if header.shape.job != "call" or header.key.removeprefix(header.shape.name) not in _CALLBACKS:
        return False
    if header.shape.name.partition("(")[0] in likeness.doomed:
        return False
    olds = [range(at, outline.statement_end(at)) for at in outline.places[header.key][:SHORT]]
    body = [line for line in statement_of(lines, index)[1:] if not line.shape.bare]
    alike = (at for line in body for at, support in likeness.resembling(line, [line]) if support > costs.ALIKE)
    return bool(body) and not any(line.known for line in body) and not any(at in old for at in alike for old in olds)


def _new_comment_above(lines: list[Line], index: int) -> list[Line]:
    """The block comment that ends just above a line, unless the file has all of it."""
    comment = list(takewhile(lambda line: line.shape.job == "comment", reversed(lines[:index])))
    return comment if not all(line.known for line in comment) and comment[0].shape.net < 0 else []
