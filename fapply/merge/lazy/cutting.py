"""A snippet, cut at its markers into hunks."""

from __future__ import annotations

from itertools import pairwise

from fapply.answer.edit import Snippet
from fapply.merge.lazy.directions import without_remarks
from fapply.merge.lazy.gaps import read_items
from fapply.merge.lazy.hunks import Gap, Hunk, Line
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.restyle import restyle
from fapply.merge.lazy.signs import signed_rows, unless_applied


def read_hunks(snippet: Snippet, outline: Outline) -> list[Hunk]:
    """The snippet's hunks. One with no lines holds remarks that stood alone."""
    rows = signed_rows(snippet.lines, outline)
    items = without_remarks(read_items(rows, outline), outline)
    restyle(items, outline)
    _find_headers(items)
    lazy = any(isinstance(item, Gap) and item.kind == "marker" for item in items)
    signed = any(sign for sign, _ in rows)
    whole = not lazy and not signed and _spans_file([item for item in items if isinstance(item, Line)], outline)
    hunks: list[Hunk] = []
    before = Gap("edge")
    lines: list[Line] = []
    for item in items:
        if isinstance(item, Line):
            lines.append(item)
            continue
        if lines or any(remark.kind != "narrate" for remark in item.remarks):
            lines = unless_applied(lines, outline) if signed else lines
            hunks.append(Hunk(lines, before, item, snippet, lazy, signed, whole))
        elif before.kind == "marker" and item.kind == "marker":
            item.indent = min(item.indent, before.indent)
        before, lines = item, []
    return hunks


def _spans_file(lines: list[Line], outline: Outline) -> bool:
    def shares(shown: list[Line], keys: list[str]) -> bool:
        worded = [line.key for line in shown if line.shape.words]
        return any(key in keys for key in worded) if worded else [line.key for line in shown] == keys

    return (
        (4 * len(lines) > 3 * outline.size if outline.language.data else 3 * len(lines) > outline.size)
        and shares(lines[:3], outline.keys[:3])
        and shares(lines[-6:], outline.keys[-6:])
    )


def _find_headers(items: list[Line | Gap]) -> None:
    opened: list[Line] = []
    for item, following in pairwise(items):
        if isinstance(item, Line):
            while opened and opened[-1].indent >= item.indent:
                opened.pop()
            if item.shape.opens or following.indent > item.indent + 1:
                opened.append(item)
        elif isinstance(following, Line):
            reach = following.indent + following.shape.closes
            item.header = next((line for line in reversed(opened) if line.indent < reach), None)
