"""Which comments of a snippet direct the edit, judged by their words and by what stands around them."""

from __future__ import annotations

import re

from fapply.merge.lazy.hunks import Gap, Line
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.remarks import Remark, may_narrate, read_remark
from fapply.text.markers import comment_text


def without_remarks(items: list[Line | Gap], outline: Outline) -> list[Line | Gap]:
    """Hang each comment that directs the edit on the item below it."""
    shown = {item.shape.name for item in items if isinstance(item, Line)}
    kept: list[Line | Gap] = []
    remarks: list[Remark] = []
    blanks = 0
    found = [
        _remark(items, index, shown, outline) if isinstance(item, Line) and item.novel else None
        for index, item in enumerate(items)
    ]
    narrated = any(remark and remark.kind == "narrate" for remark in found)
    for item, remark in zip(items, found, strict=True):
        if narrated and not remark and isinstance(item, Line) and item.novel and item.shape.job == "comment":
            text = comment_text(item.key) if item.key[0] != "*" else None
            remark = Remark("narrate", text) if text and may_narrate(text) else None
        if remark:
            blanks = max(blanks, item.blanks)
            remarks.append(remark)
            continue
        item.remarks, item.blanks = tuple(remarks), max(blanks, item.blanks)
        kept.append(item)
        remarks, blanks = [], 0
    return kept


def _remark(items: list[Line | Gap], index: int, shown: set[str], outline: Outline) -> Remark | None:
    def words(item: Line | Gap) -> str | None:
        if isinstance(item, Gap) or item.key[0] == "*" or item.key[:3] in ('"""', "'''", "///", "/**"):
            return None
        return None if outline.language.prose and item.key[0] != "<" else comment_text(item.key)

    line, above, below = items[index], items[index - 1], items[index + 1]
    text = words(line)
    remark = read_remark(text) if text else None
    if remark is None:
        return None
    if remark.kind == "narrate":
        return remark
    for neighbour, apart in ((above, line.blanks), (below, below.blanks)):
        other = None if apart else words(neighbour)
        if other and isinstance(neighbour, Line) and neighbour.novel and not read_remark(other):
            return None  # It is part of a longer comment.
    alone = isinstance(below, Gap) or below.blanks or below.shape.closes
    introduces = not alone and isinstance(below, Line) and below.novel
    hidden = any(name in outline.named and name not in shown for name in remark.names)
    code_like = bool(re.search(r"[a-z][A-Z]|\w_|_\w|`", remark.text))
    if remark.kind == "gone":
        terse = remark.text[:6].isupper() or len(remark.text.split()) <= 3
        return remark if alone or hidden or code_like or remark.points or terse else None
    asks = (remark.points and (hidden or not introduces)) or (code_like and hidden and not introduces)
    return remark if alone or asks or (remark.points and str(text).startswith("(")) else None
