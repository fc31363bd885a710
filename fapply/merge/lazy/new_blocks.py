"""Blocks with no name of their own that are surely new, though the file has some of their lines.

    ---
    apiVersion: v1
    kind: Service

The file has no document of this kind. Anchored on `apiVersion: v1`, it would replace one, so its lines are marked
`fresh`. `siblings` has the blocks that only may be new.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.likeness import Likeness, statement_of
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.pairs import SHORT
from fapply.merge.lazy.shapes import names_of

#: A line with more words tells which block it belongs to.
GENERIC_WORDS = 5
#: Fewer records than this may differ in their first key by chance.
_FEW_RECORDS = 3


def mark_new_blocks(hunk: Hunk, likeness: Likeness) -> None:
    """Mark the blocks that their place in the hunk, or their language, shows to be new."""
    lines, outline = hunk.lines, likeness.outline
    _mark_new(_appended(hunk, outline, likeness.adding))
    if outline.language.name == "yaml":
        for document in _new_documents(hunk, likeness):
            _mark_new(document)
    elif outline.language.name == "toml":
        _mark_subtables(lines)
    elif outline.language.name == "sql":
        for view in _new_views(lines):
            for line in view:
                line.fresh = view[0]


def _mark_new(block: Sequence[Line]) -> None:
    for line in block:
        line.fresh, line.namesakes = block[0], ()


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
    is_unique = header.key != "---" and outline.has_once(header.key)
    return block if (only_adds or stands_for_all) and not only_grows and not is_unique else ()


def _new_documents(hunk: Hunk, likeness: Likeness) -> Iterator[Sequence[Line]]:
    """Each whole YAML document, with its `---`, of a `kind` that the file lacks. Alone, it may be a changed one."""
    lines = hunk.lines
    bounds = [index for index, line in enumerate(lines) if line.key == "---"]
    if hunk.after.kind == "edge":
        bounds.append(len(lines))
    documents = (lines[start:end] for start, end in pairwise(bounds))
    new = [document for document in documents if any(map(_is_new_kind, document))]
    if not new:
        return
    shown = {line.key for line in likeness.lines}
    old_kinds = set(likeness.outline.starting_with("kind: "))
    is_replaced = any(key.removeprefix("kind: ") in likeness.doomed for key in old_kinds - shown)
    if (old_kinds & shown or likeness.adding) and not is_replaced:
        yield from new


def _is_new_kind(line: Line) -> bool:
    return not line.indent and not line.known and line.key.startswith("kind: ")


def _mark_subtables(lines: list[Line]) -> None:
    """`[shop.address]` below a new `[[shop]]` is that one's, though each old shop has such a table too."""
    table, is_inside = None, False
    for line in lines:
        if line.member and line.key[0] == "[":
            is_inside = table is not None and line.key.lstrip("[").startswith(table.key.strip("[]") + ".")
            table = table if is_inside else line if line.fresh and line.key.startswith("[[") else None
        if is_inside:
            line.fresh, line.namesakes = table, ()


def _new_views(lines: list[Line]) -> Iterator[Sequence[Line]]:
    """Each new view with its query, down to the semicolon. The query is seldom indented under the header."""
    start = None
    for index, line in enumerate(lines):
        if start is None and line.fresh is line and line.key.upper().endswith(" AS"):
            start = index
        elif start is not None and line.key.endswith(";"):
            yield lines[start : index + 1]
            start = None


def is_new_sibling(block: Sequence[Line], likeness: Likeness) -> bool:
    """Whether a short block is one more of a sort that the file has several of."""
    header, outline = block[0], likeness.outline
    if _is_new_item(block, outline) or _is_new_record(block, outline):
        return True
    is_repeated = header.known and len(header.namesakes) > 1 and header.namesakes[0].kind != "function"
    return is_repeated and is_all_common(header, outline) and not likeness.doomed


def _is_new_item(block: Sequence[Line], outline: Outline) -> bool:
    """Whether the file tells the items of its lists apart by their first key, and lacks this value and its lines."""
    key, colon, value = block[0].key.partition(": ")
    if block[0].known or not colon or not block[0].key.startswith("- ") or not outline.tells_apart(key + colon):
        return False
    is_title = " " in value  # It may be reworded, where an identifier is not.
    return not any(outline.has_once(line.key) if is_title else points_at_old(line, outline) for line in block)


def _is_new_record(block: Sequence[Line], outline: Outline) -> bool:
    """Whether the file tells its records apart by their first key, and has neither this value nor a rare line."""
    if block[0].key != "{" or len(block) < 2 or block[1].known or not block[0].member:
        return False
    olds = [outline.position(old.head) for old in block[1].namesakes]
    identifies = len({outline.keys[at] for at in olds if outline.keys[at - 1] == "{"}) == len(olds) >= _FEW_RECORDS
    return identifies and not any(outline.has_once(line.key) for line in block)


def is_all_common(header: Line, outline: Outline) -> bool:
    """Whether a whole block has several new lines, and none that tells which old block it would be."""
    counts = [len(outline.places.get(line.key, ())) for line in header.extent]
    return header.whole and 1 not in counts and counts.count(0) > 1


def points_at_old(line: Line, outline: Outline) -> bool:
    """Whether the file has a line once, and it is too long for that to be chance."""
    return outline.has_once(line.key) and len(line.shape.words) > GENERIC_WORDS
