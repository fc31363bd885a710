"""Short blocks with no name, which may be new siblings of old ones and so have copies of their lines.

    if not user.email:
        log.warning("rejected")
        return None

The file has the last two lines under `if not user.name:`. Anchored there, this block would replace that one, so its
lines are marked `sheltered`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from fapply.merge.lazy import costs
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.likeness import Likeness, statement_of
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.pairs import SHORT, messages_in
from fapply.merge.lazy.shapes import names_of

#: A header with more words tells which block it starts, even if the file has it twice.
_GENERIC_WORDS = 5
#: A line that the file has more often says nothing of where it came from.
_RARE = 2
#: In words, with its keyword: a shorter condition is part of another by chance.
_TELLING_CONDITION = 3
#: What follows the bracket of a call whose first argument is a block of code, and which so has no name.
_CALLBACKS = ("() => {", "async () => {", "function () {", "function() {")


def shelter_siblings(hunk: Hunk, earlier: Sequence[Line], likeness: Likeness) -> None:
    """Mark the lines of each such block in a hunk. `earlier` are those of the hunk above it in its snippet."""
    lines, outline, only_adds = hunk.lines, likeness.outline, likeness.adding
    offset = _offset([*lines, *earlier], outline)
    for line in (appended := _appended(hunk, outline, only_adds)):
        line.fresh, line.namesakes = appended[0], ()
    for document in _new_documents(hunk, likeness) if outline.language.name == "yaml" else ():
        for line in document:
            line.fresh, line.namesakes = document[0], ()
    for index, header in enumerate(lines[:-1]):
        for line in _rest_of_definition(lines, index) if outline.language.name == "sql" else ():
            line.fresh = header
        for line in _new_step(lines, index) if outline.language.prose else ():
            line.sheltered = header
        if (branch := _new_branch(lines, index)) and not _has_old_body(branch, offset, outline):
            for line in branch:
                line.sheltered = header
        if not _starts_nameless_block(lines, index):
            continue
        if header.known and not (
            _is_generic(lines, index, outline, only_adds) or _is_other_callback(lines, index, likeness)
        ):
            continue
        old_header = likeness.with_old_names(header.key.partition("  # ")[0])
        if not header.known and len(outline.places.get(old_header, ())) == 1:
            continue  # An old header gains a comment, or a name in it is changed.
        if index and _describes_old_block(lines[index - 1], header, outline):
            continue
        block = statement_of(lines, index)
        left = hunk.after.kind == "marker" and hunk.after.indent == header.indent
        left = left and (
            block[-1].shape.leaves or (header.indent > 0 and outline.language.offside and header.shape.job == "flow")
        )
        is_whole_member = header.whole and (header.known or header.key.startswith("- "))
        ended = index + len(block) < len(lines) or block[-1].shape.closes or left or is_whole_member
        whole = ended and not sum(line.shape.net for line in block)
        if whole and only_adds and _sets_new_name(header, outline):
            for line in block:
                line.fresh, line.namesakes = header, ()
        elif (
            whole
            and len(block) <= SHORT
            and not (_has_old_body(block, offset, outline) or _is_retagged(block, likeness))
        ):
            for line in (*block, *_new_comment_above(lines, index)):
                line.sheltered = header
            is_one_more = header.known and header.namesakes[1:] and header.namesakes[0].kind != "function"
            for line in (
                block
                if _is_new_record(block, outline)
                or (is_one_more and _is_all_common(header, outline) and not likeness.doomed)
                else ()
            ):
                line.fresh = header


def _appended(hunk: Hunk, outline: Outline, only_adds: bool) -> Sequence[Line]:
    """A whole block that only closers follow, below a marker for its siblings. Else it would overwrite the last."""
    lines, marker = hunk.lines, hunk.before
    if marker.kind != "marker" or hunk.after.kind != "edge" or len(lines) < 3 or marker.indent != lines[0].indent:
        return ()
    header, is_document = lines[0], lines[0].key == "---" and outline.language.data
    block = lines if is_document else statement_of(lines, 0)
    is_block = header.shape.opens and not header.shape.job and block[-1].opener is header and len(header.namesakes) != 1
    if header.fresh or not (is_block or is_document) or not all(line.shape.bare for line in lines[len(block) :]):
        return ()
    noun, words = "".join(names_of(header.key)[:1]).lower(), outline.shape_of.plain(marker.text).words
    stands_for_all = "existing" in words and not words.isdisjoint((noun, f"{noun}s"))
    keys = {line.key for line in block}
    starts = outline.places.get(header.key, ())[:SHORT]
    ends = (*starts[1:], outline.size) if is_document else map(outline.statement_end, starts)
    only_grows = any(keys.issuperset(outline.keys[start:end]) for start, end in zip(starts, ends, strict=False))
    return block if (only_adds or stands_for_all) and not only_grows and not _is_unique(header, outline) else ()


def _new_documents(hunk: Hunk, likeness: Likeness) -> Iterator[Sequence[Line]]:
    """Each whole YAML document, with its `---`, of a `kind` that the file lacks. Alone, it may be a changed one."""
    lines = hunk.lines
    starts = [index for index, line in enumerate(lines) if line.key == "---"]
    shows_old = any(line.known and line.key.startswith("kind: ") for line in likeness.lines)
    is_replaced = any(
        key.removeprefix("kind: ") in likeness.doomed
        for key in likeness.outline.starting_with("kind: ")
        if all(line.key != key for line in likeness.lines)
    )
    for start, end in pairwise([*starts, *[len(lines)] * (hunk.after.kind == "edge")]):
        kinds = (line for line in lines[start:end] if not line.indent and line.key.startswith("kind: "))
        if (shows_old or likeness.adding) and not is_replaced and any(not line.known for line in kinds):
            yield lines[start:end]


def _is_unique(header: Line, outline: Outline) -> bool:
    return header.key != "---" and len(outline.places.get(header.key, ())) == 1


def _sets_new_name(header: Line, outline: Outline) -> bool:
    """Whether a block starts as `exports.save = ` does, with a name that the file lacks."""
    owner, _, name = header.shape.name.rpartition(".")
    return header.shape.job == "set" and bool(owner) and name.isidentifier() and name not in outline.uses


def _is_retagged(block: Sequence[Line], likeness: Likeness) -> bool:
    """Whether the words speak of a replacement, and an element has several of an old one's own attributes."""
    places = likeness.outline.places
    own = sum(len(places.get(line.key, ())) == 1 for line in block[1:] if not line.shape.bare)
    return block[0].shape.job == "tag" and bool(likeness.doomed) and own > _RARE


def _is_new_record(block: Sequence[Line], outline: Outline) -> bool:
    """Whether the file tells its records apart by their first key, and has neither this value nor a rare line."""
    if block[0].key.startswith("- ") and not block[0].known and ": " in block[0].key:
        starts = list(outline.starting_with(block[0].key.partition(": ")[0] + ": "))
        is_named = len(starts) > 1 and all(len(outline.places[key]) == 1 for key in starts)
        is_title = " " in block[0].key.partition(": ")[2]  # It may be reworded, where an identifier is not.
        return is_named and not any(
            _is_telling(line, outline) or (is_title and len(outline.places.get(line.key, ())) == 1) for line in block
        )
    if block[0].key != "{" or len(block) < 2 or block[1].known or not block[0].member:
        return False
    olds = [outline.position(old.head) for old in block[1].namesakes]
    identifies = len({outline.keys[at] for at in olds if outline.keys[at - 1] == "{"}) == len(olds) > 2
    return identifies and not any(len(outline.places.get(line.key, ())) == 1 for line in block)


def _offset(lines: list[Line], outline: Outline) -> int:
    """How much deeper the file is indented than the hunk, going by the first header that both have."""
    heads = ((line, outline.position(line.namesakes[0].head)) for line in lines if len(line.namesakes) == 1)
    return next(
        (
            outline.indents[at] - line.indent
            for line, at in heads
            if line.shape.opens or line.namesakes[0].kind == "function"
        ),
        0,
    )


def _new_branch(lines: list[Line], index: int) -> list[Line]:
    """The lines of a new `else if`, if an old branch follows it."""
    header = lines[index]
    if header.known or header.sheltered or not (header.shape.closes and header.shape.opens):
        return []
    end = next((at for at in range(index + 1, min(len(lines), index + SHORT)) if lines[at].indent <= header.indent), 0)
    return lines[index:end] if end and lines[end].known and lines[end].shape.closes and lines[end].shape.opens else []


def _rest_of_definition(lines: list[Line], index: int) -> Sequence[Line]:
    """The query of a new view, down to its semicolon. It is seldom indented under the header."""
    if lines[index].fresh is not lines[index] or not lines[index].key.upper().endswith(" AS"):
        return ()
    return lines[index : next((at + 1 for at in range(index, len(lines)) if lines[at].key.endswith(";")), index)]


def _new_step(lines: list[Line], index: int) -> Sequence[Line]:
    """A new item of a list in prose, with the new code block under it, whose fences are like those of any other."""
    step = statement_of(lines, index) if not lines[index].known and re.match(r"\d+\. |[-*] ", lines[index].key) else ()
    code = [line for line in step[1:] if not line.shape.quotes]
    return step if len(step) - len(code) == 3 and not any(line.known for line in code) else ()


def _starts_nameless_block(lines: list[Line], index: int) -> bool:
    header = lines[index]
    below = lines[index + 1]
    is_entry = below.parent is header and (header.shape.job == "tag" or (header.key[:2] == "- " and not header.known))
    has_brace_below = header.shape.job == "flow" and below.key == "{"
    # A new `except` has a block of its own, as a new `catch` has with its brace below.
    is_branch = header.shape.closes and (
        header.known or header.shape.name not in ("except", "catch") or header.key[0] == "}"
    )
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
    is_short = header.key[-1] in "([{>" and len(shape.words) <= _GENERIC_WORDS
    is_entry = header.member and header.member.kind in ("element", "item") and header.whole
    is_entry = is_entry and not any(_is_telling(line, outline) for line in header.extent)
    is_named = header.namesakes and (not only_adds or header.key[-1] == ":")
    is_named = is_named and not (
        len(header.namesakes) > 1 and header.key[-1] == "{" and _is_all_common(header, outline)
    )
    if shape.job == "flow" or is_named or not (is_short or is_entry or only_adds):
        return False
    repeated = len(outline.places[header.key]) > 1 or any(line.key == header.key for line in lines[index + 1 :][:SHORT])
    if first.known:
        block = statement_of(lines, index)
        is_nameless = (shape.bare and len(outline.places[first.key]) > 1) or (
            is_entry and not any(len(outline.places.get(line.key, ())) == 1 for line in block)
        )
        return repeated and bool(is_nameless) and not all(line.known for line in block)
    return repeated or ((only_adds or not index) and shape.job == "call" and header.key == shape.name)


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


def _is_all_common(header: Line, outline: Outline) -> bool:
    """Whether a whole block has several new lines, and none that tells which old block it would be."""
    counts = [len(outline.places.get(line.key, ())) for line in header.extent]
    return header.whole and 1 not in counts and counts.count(0) > 1


def _is_telling(line: Line, outline: Outline) -> bool:
    return len(outline.places.get(line.key, ())) == 1 and len(line.shape.words) > _GENERIC_WORDS


def _is_new_closer(line: Line) -> bool:
    """Whether it closes a block with one word at most, as a new closing tag does."""
    return not line.known and len(line.shape.words) <= 1 and bool(line.opener)


def _has_old_body(block: Sequence[Line], offset: int, outline: Outline) -> bool:
    """Whether the block is an old one under a changed header, or is put around old lines."""
    inner = [line for line in block[1:] if not line.shape.bare and not _is_new_closer(line)]
    unique = all(line.known and len(outline.places[line.key]) == 1 for line in inner)
    keeps_message = block[0].shape.job == "flow" and any(
        any(messages_in(line.key, outline)) for line in inner if not line.known
    )
    grows = any(_is_under_shorter_header(line, block[0], outline) for line in inner)
    return unique or keeps_message or grows or any(_is_wrapped(line, offset, outline) for line in inner)


def _is_under_shorter_header(line: Line, header: Line, outline: Outline) -> bool:
    """Whether the file has a line once, under a condition of which the new one has every word."""
    places = outline.places.get(line.key, ())
    parent = outline.parent(places[0]) if len(places) == 1 and header.shape.job == "flow" else None
    parent = parent - 1 if parent and outline.keys[parent] == "{" else parent
    words = {word for word in outline.shape(parent).words if len(word) > 1} if parent is not None else set()
    return len(words) >= _TELLING_CONDITION and words <= header.shape.words


def _is_wrapped(line: Line, offset: int, outline: Outline) -> bool:
    places = outline.places.get(line.key, ())
    telling = 0 < len(places) <= _RARE and len(line.shape.words) > 1
    return telling and all(outline.indents[at] < line.indent + offset for at in places)


def _new_comment_above(lines: list[Line], index: int) -> list[Line]:
    """The block comment that ends just above a line, unless the file has all of it."""
    comment = list(takewhile(lambda line: line.shape.job == "comment", reversed(lines[:index])))
    return comment if not all(line.known for line in comment) and comment[0].shape.net < 0 else []
