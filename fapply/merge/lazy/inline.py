"""Markers inside a line, turned into the file's text or into markers on lines of their own.

`def load(...):  # same arguments` takes the old arguments. `fn stop() { /* unchanged */ }` becomes three lines.
"""

from __future__ import annotations

import re
from os.path import commonprefix

from fapply.merge.lazy.outline import DEFINITIONS, Outline, indent_of
from fapply.text.markers import hole, inline_marker

MARKER = "// ... existing code ..."


def expand(line: str, outline: Outline) -> list[str] | None:
    """The lines that this one stands for, or None if it holds no marker that the file can fill."""
    marked = inline_marker(line)
    halves = marked or hole(line)
    if halves is None:
        return None
    before, after = halves
    bracket = _open_bracket(before)
    if bracket >= 0:
        return _fill(before, bracket, after, outline, bool(marked))
    margin = line[: len(line) - len(line.lstrip())]
    if before.rstrip().endswith("=") and after.strip() in ("", ";") and outline.source.path[-4:] != ".pyi":
        olds = [at for key, places in outline.places.items() if key.startswith(before.strip()) for at in places]
        if len(olds) == 1 and not outline.keys[olds[0]].endswith("..."):
            cut = len(outline.texts[olds[0]]) - len(outline.texts[olds[0]].lstrip())
            return [margin + text[cut:] for text in outline.texts[olds[0] : outline.statement_end(olds[0])]]
    if before.rstrip().endswith(">") and after.lstrip().startswith("</"):
        same = [key for key in outline.places if key.startswith(before.strip()) and key.endswith(after.strip())]
        if marked or same or before.strip() in outline.places:
            return (
                [margin + same[0]]
                if len(same) == 1
                else [before.rstrip(), margin + "  " + MARKER, margin + after.strip()]
            )
    if before.rstrip().endswith(":") and not after.strip() and (marked or _has_body(before.strip(), outline)):
        return [before.rstrip(), margin + "    " + MARKER]
    return None


def _has_body(header: str, outline: Outline) -> bool:
    return any(
        outline.block_end(at) > at + 1 and outline.keys[at + 1] != "..." for at in outline.places.get(header, ())
    )


def _open_bracket(text: str) -> int:
    opened: list[int] = []
    for column, character in enumerate(text):
        if character in "([{":
            opened.append(column)
        elif character in ")]}" and opened:
            opened.pop()
    return opened[-1] if opened else -1


def _closing(text: str, start: int) -> int:
    """The column of the bracket that closes one opened before `start`, or -1."""
    depth = 0
    for column in range(start, len(text)):
        depth += (text[column] in "([{") - (text[column] in ")]}")
        if depth < 0:
            return column
    return -1


def _fill(before: str, bracket: int, after: str, outline: Outline, marked: bool) -> list[str] | None:
    close = _closing(after, 0)
    if close < 0:
        return None
    head, tail = before[: bracket + 1], after[close:]
    first, last = before[bracket + 1 :].strip(), after[:close].strip(" ,")
    margin = head[: len(head) - len(head.lstrip())]
    inner = margin + ("\t" if outline.tabs else " " * outline.step)
    olds = _old_contents(head.strip(), tail.strip(), outline)
    defines = any(_defines(at, outline) for at, _ in olds)
    defines |= head.endswith(") {") and not olds and bool(re.match(r"[\w<>\[\], ]+ \w+\(", head.strip()))
    body = head.endswith("{") and not first and not last and (marked or defines)
    if not marked and (
        not (olds or body)
        or (
            not body
            and outline.language.name in ("python", "c", "cpp", "lua")
            and (((first or last) and not defines) or head[-1] == "[")
        )
    ):
        return None
    if not marked and (first or last) and re.search(r",\s*\.\.\.\s*" + re.escape(tail[0]), outline.source.text):
        return None
    if len({content for _, content in olds}) > 1 or not olds:
        if not body:
            return None
        allman = any(outline.keys[at + 1 : at + 2] == ["{"] for at in outline.places.get(head[:-1].strip(), ()))
        return [*([head[:-1].rstrip(), margin + "{"] if allman else [head]), inner + MARKER, margin + tail]
    position, content = olds[0]
    if defines and content is not None and tail.strip() in ("):", ") {", ")"):
        old = outline.keys[position]  # A signature that is left out keeps its return type.
        tail = old[old.index(content, len(head.strip()) - 1 if old.startswith(head.strip()) else 0) + len(content) :]
    if content is not None:
        core = content.strip().removesuffix(",")
        padding = " " * content.startswith(" ")
        return [head + padding + ", ".join(filter(None, [first.removesuffix(","), core, last])) + padding + tail]
    end = outline.block_end(position)
    if defines and tail.strip() in ("):", ") {", ")") and outline.keys[end : end + 1] and outline.keys[end][0] == ")":
        tail = outline.keys[end]
    if outline.keys[position].startswith(head.strip()):
        head = margin + outline.keys[position]
    lines = [head, *([inner + first] if first else []), inner + MARKER]
    if last and end - 1 > position:
        final = outline.keys[end - 1]
        shift = " " * max(
            0, outline.indents[end - 1] - outline.indents[position] - indent_of(inner) + indent_of(margin)
        )
        lines += [inner + shift + final.removesuffix(",") + ",", inner + last + "," * final.endswith(",")]
    return [*lines, margin + tail]


def _old_contents(head: str, tail: str, outline: Outline) -> list[tuple[int, str | None]]:
    """The lines that open the same bracket and end most alike, each with the content if it is all on that line."""
    starts = [(at, len(head)) for key, places in outline.places.items() if key.startswith(head) for at in places]
    name = re.search(r"([\w$]+)(?:<[^(]*>)?\(", head) or re.search(r"([\w$]+)[^\w$]*$", head)
    for member in outline.source.structure.named(name[1]) if name and not starts else ():
        at, nth = outline.position(member.head), head.count(head[-1])
        parts = outline.keys[at].split(head[-1])
        if len(parts) > nth:
            starts.append((at, len(head[-1].join(parts[:nth])) + 1))
    ranked: list[tuple[int, int, str | None]] = []
    for at, column in starts:
        key = outline.keys[at]
        close = _closing(key, column)
        ending = key[close:] if close >= 0 else outline.keys[min(outline.block_end(at), outline.size - 1)]
        ranked.append((len(commonprefix([ending, tail])), at, key[column:close] if close >= 0 else None))
    best = max((score for score, _, _ in ranked), default=0)
    return [(at, content) for score, at, content in ranked if score == best]


def _defines(position: int, outline: Outline) -> bool:
    row = outline.rows[position]
    return any(member.head == row and member.kind in DEFINITIONS for member in outline.members_at(position))
