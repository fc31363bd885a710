"""Short blocks with no name, which may be new siblings of old ones and so have copies of their lines.

    if not user.email:
        log.warning("rejected")
        return None

The file has the last two lines under `if not user.name:`. Anchored there, this block would replace that one, so its
lines are marked `sheltered`. `new_blocks` has the blocks that are surely new.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from fapply.merge.lazy import costs
from fapply.merge.lazy.edges import marked_words
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.likeness import Likeness, statement_of
from fapply.merge.lazy.new_blocks import GENERIC_WORDS, is_all_common, is_new_sibling, mark_new_blocks, points_at_old
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.pairs import MOST_SEARCHED, SHORT, messages_in

#: A line that the file has more often says nothing of where it came from.
_RARE = 2
#: In words, with its keyword: a shorter condition is part of another by chance.
_TELLING_CONDITION = 3
#: The lines of a step that are not its code.
_ITEM_AND_FENCES = 3
#: What follows the bracket of a call whose first argument is a block of code, and which so has no name.
_CALLBACKS = ("() => {", "async () => {", "function () {", "function() {")


def shelter_siblings(hunk: Hunk, earlier: Sequence[Line], likeness: Likeness) -> None:
    """Mark the lines of each such block in a hunk. `earlier` are those of the hunk above it in its snippet."""
    lines, outline = hunk.lines, likeness.outline
    offset = _offset([*lines, *earlier], outline)
    mark_new_blocks(hunk, likeness)
    for index, header in enumerate(lines[:-1]):
        if outline.language.prose:
            _shelter(_new_step(lines, index), header)
        if (branch := _new_branch(lines, index)) and not _has_old_body(branch, offset, outline):
            _shelter(branch, header)
        for line in _above_its_like(lines, index, outline):
            line.fresh = line.sheltered = header
        may_be_sibling = _may_be_sibling(lines, index, likeness) or _is_beside_its_like(hunk, index, outline)
        if not may_be_sibling or not (block := _whole_block(hunk, index, outline)):
            continue
        known = [line.known for line in block[1:] if not line.shape.bare]
        is_mostly_new = 2 * sum(known) < len(known) and not _keeps_message(block, outline)
        is_new_guard = is_guard(block) and (not all(known) if likeness.adding else is_mostly_new)
        is_old = not is_new_guard and (_has_old_body(block, offset, outline) or _wraps_with_other_name(block, likeness))
        if len(block) <= SHORT and not (is_old or _is_retagged(block, likeness)):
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
    elif any(
        map(outline.has_once, (likeness.with_old_names(header.key.partition("  # ")[0]), header.shape.without_brace))
    ):
        return False  # An old header gains a comment or a brace, or a name in it is changed.
    return not (index and _describes_old_block(lines[index - 1], header, outline))


def _above_its_like(lines: list[Line], index: int, outline: Outline) -> Sequence[Line]:
    """An element above an unchanged one with the same first line, if in the file no such element is above that."""
    header = lines[index]
    if header.shape.job != "tag" or not header.known or not header.whole or header.fresh or header.sheltered:
        return ()
    end = index + len(header.extent)
    keys = [line.key for line in lines[end].extent] if end < len(lines) and lines[end].key == header.key else []
    olds = [
        at for at in outline.places[header.key][:MOST_SEARCHED] if keys and outline.keys[at : at + len(keys)] == keys
    ]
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


def is_guard(block: Sequence[Line]) -> bool:
    """Whether it is an `if` that ends by leaving."""
    last = next(line for line in reversed(block) if not line.shape.bare or line is block[0])
    return block[0].shape.name == "if" and last.shape.leaves and last.parent is block[0]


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


def _is_retagged(block: Sequence[Line], likeness: Likeness) -> bool:
    """Whether the words speak of a replacement, and an element has several of an old one's own attributes."""
    own = sum(likeness.outline.has_once(line.key) for line in block[1:] if not line.shape.bare)
    return block[0].shape.job == "tag" and bool(likeness.doomed) and own > _RARE


def _offset(lines: list[Line], outline: Outline) -> int:
    """How much deeper the file is indented than the hunk, going by the first header that both have."""
    named = ((line, line.namesakes[0]) for line in lines if len(line.namesakes) == 1 and not _is_under_new(line))
    headers = ((line, old) for line, old in named if line.shape.opens or old.kind == "function")
    offsets = (outline.indents[outline.position(old.head)] - line.indent for line, old in headers)
    context = (line for line in lines if not line.indent and line.shape.opens and outline.has_once(line.key))
    return next(offsets, next((outline.indents[outline.places[line.key][0]] for line in context), 0))


def _is_under_new(line: Line) -> bool:
    """Whether the line stands in a new block, which may have moved it in."""
    parent = line.parent
    return parent is not None and ((not parent.known and not parent.member) or _is_under_new(parent))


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


def _is_new_closer(line: Line) -> bool:
    """Whether it closes a block with one word at most, as a new closing tag does."""
    return not line.known and len(line.shape.words) <= 1 and bool(line.opener)


def _has_old_body(block: Sequence[Line], offset: int, outline: Outline) -> bool:
    """Whether the block is an old one under a changed header, or is put around old lines."""
    inner = [line for line in block[1:] if not line.shape.bare and not _is_new_closer(line)]
    content = [
        line for line in dropwhile(lambda line: line.key != ">", block) if line in inner and not line.opener
    ]  # Past attributes.
    unique = all(outline.has_once(line.key) for line in (content or inner))
    keeps_message = _keeps_message(block, outline)
    grows = any(_is_under_shorter_header(line, block[0], outline) for line in inner)
    return unique or keeps_message or grows or any(_is_indented_deeper(line, offset, outline) for line in inner)


def _keeps_message(block: Sequence[Line], outline: Outline) -> bool:
    """Whether a new line under a condition has a message that the file has once."""
    new = (line for line in block[1:] if not line.known)
    return block[0].shape.job == "flow" and any(any(messages_in(line.key, outline)) for line in new)


def _wraps_with_other_name(block: Sequence[Line], likeness: Likeness) -> bool:
    """Whether a callback holds old lines, in which its parameter takes the place of a name, as `trx` that of `db`."""
    found = None if block[0].known else re.search(r"(\w+)\.\w+\((?:async )?\(?(\w+)\)? => \{$", block[0].key)
    changed = (re.sub(rf"\b{found[2]}\b", found[1], line.key) for line in block[1:] if not line.known) if found else ()
    return any(map(likeness.outline.has_once, changed))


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


def _new_comment_above(lines: list[Line], index: int) -> list[Line]:
    """The block comment that ends just above a line, unless the file has all of it."""
    comment = list(takewhile(lambda line: line.shape.job == "comment", reversed(lines[:index])))
    return comment if not all(line.known for line in comment) and comment[0].shape.net < 0 else []
