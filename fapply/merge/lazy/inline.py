"""Markers inside a line, turned into the file's text or into markers on lines of their own.

`def load(...):  # same arguments` takes the old arguments. `fn stop() { /* unchanged */ }` becomes three lines.
"""

from __future__ import annotations

import re
from itertools import accumulate
from os.path import commonprefix

from fapply.merge.lazy.outline import DEFINITIONS, Outline, indent_of
from fapply.text.indentation import margin_of
from fapply.text.markers import hole, inline_marker

MARKER = "// ... existing code ..."
#: In these languages `...` is also code, as in `tuple[int, ...]` and `printf(format, ...)`.
_DOTS_ARE_CODE = ("python", "c", "cpp", "lua")
#: The ends of a signature that shows no return type.
_SIGNATURE_ENDS = ("):", ") {", ")")
#: In lines: how far below its start the closing bracket of an old header is looked for.
_LONGEST_HEADER = 40


def expand(line: str, outline: Outline) -> list[str] | None:
    """The lines that this one stands for, or None if it holds no marker that the file can fill."""
    if line.endswith(">") and (tag := _without_attributes(line, outline)):
        return tag
    marked = inline_marker(line)
    halves = marked or hole(line)
    if halves is None:
        return None
    before, after = halves
    if (opening := _open_bracket(before)) >= 0:
        closing = _closing(after, 0)
        return _Brackets(before, opening, after, closing, outline).filled(bool(marked)) if closing >= 0 else None
    margin, start, end = margin_of(line), before.strip(), after.strip()
    if start.endswith("=") and end in ("", ";") and not outline.source.path.endswith(".pyi"):
        return _old_assignment(margin, start, outline)
    is_element = start.endswith(">") and end.startswith("</")
    if is_element or (marked and start and end):
        same = [key for key in outline.starting_with(start) if key.endswith(end)]
        if len(same) == 1:
            return [margin + same[0]]
        if is_element and (marked or same or start in outline.places):
            return [before.rstrip(), margin + "  " + MARKER, margin + end]
    if start.endswith(":") and not end and (marked or _has_body(start, outline)):
        return [before.rstrip(), margin + "    " + MARKER]
    return None


def _without_attributes(line: str, outline: Outline) -> list[str] | None:
    """`<application ...>`, or `... />` by itself, where the dots stand for attributes on lines of their own."""
    start, dots, end = line.strip().partition("...")
    if not dots or end.strip() not in (">", "/>"):
        return None
    if not start:
        return [margin_of(line) + MARKER]
    tag = start.rstrip()
    olds = [key for key in outline.starting_with(tag) if key == tag or key[len(tag)] == " "] if tag[0] == "<" else []
    if len(olds) != 1:
        return None
    return [margin_of(line) + olds[0], *[f"{margin_of(line)}    {MARKER}"] * (olds[0][-1] != ">")]


def _old_assignment(margin: str, start: str, outline: Outline) -> list[str] | None:
    """The one old statement that starts like this, at a new margin."""
    olds = [at for key in outline.starting_with(start) for at in outline.places[key]]
    if len(olds) != 1 or outline.keys[olds[0]].endswith("..."):
        return None
    return outline.texts_at(range(olds[0], outline.statement_end(olds[0])), margin)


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


class _Brackets:
    """A line with dots in brackets: `head` ends with the opening one, and `tail` starts with the closing one."""

    def __init__(self, before: str, opening: int, after: str, closing: int, outline: Outline) -> None:
        self.outline = outline
        self.head, self.tail = before[: opening + 1], after[closing:]
        #: What is written inside the brackets, before and after the dots.
        self.first, self.last = before[opening + 1 :].strip(), after[:closing].strip(" ,")
        self.margin = margin_of(self.head)
        self.inner = self.margin + ("\t" if outline.tabs else " " * outline.step)
        self.olds = _old_contents(self.head.strip(), self.tail.strip(), outline)
        if self.olds:
            self.defines = any(_defines(at, outline) for at, _ in self.olds)
        else:
            self.defines = self.head.endswith(") {") and bool(re.match(r"[\w<>\[\], ]+ \w+\(", self.head.strip()))
        #: A signature that is left out keeps its return type.
        self.keeps_ending = self.defines and self.tail.strip() in _SIGNATURE_ENDS

    def filled(self, marked: bool) -> list[str] | None:
        """The lines that it stands for. `marked` says that the dots are surely a marker."""
        is_body = self.head.endswith("{") and not self.first and not self.last and (marked or self.defines)
        if not marked and not is_body and self._may_be_code():
            return None
        if len({content for _, content in self.olds}) != 1:
            return self._as_body() if is_body else None
        position, content = self.olds[0]
        if content and "..." in content and not marked:
            return None  # The file has dots there too.
        if content is not None:
            return [self._on_one_line(position, content)]
        headers = [lines for at, _ in self.olds if (lines := self._as_old_header(at))]
        return headers[0] if len(headers) == 1 else self._as_block(position)

    def _as_old_header(self, position: int) -> list[str] | None:
        """The old lines down to the closing bracket, if the line has only their first items and the same ending."""
        outline, rows = self.outline, range(position, min(position + _LONGEST_HEADER, self.outline.size))
        depths = accumulate(outline.keys[at].count("(") - outline.keys[at].count(")") for at in rows)
        last = next((at for at, depth in zip(rows, depths, strict=True) if depth <= 0), position)
        old, start = "".join(outline.keys[position : last + 1]), self.head + self.first.removesuffix(",")
        same_start = self.head[-1] == "(" and "".join(old.split()).startswith("".join(start.split()))
        same_ending = self.keeps_ending or old.endswith(self.tail.strip())
        if self.last or last == position or not same_start or not same_ending:
            return None
        return outline.texts_at(range(position, last + 1), self.margin)

    def _may_be_code(self) -> bool:
        has_items = bool(self.first or self.last)
        is_type_or_call = self.head[-1] == "[" or (has_items and not self.defines)
        if is_type_or_call and self.outline.language.name in _DOTS_ARE_CODE:
            return True
        return has_items and bool(re.search(r",\s*\.\.\.\s*" + re.escape(self.tail[0]), self.outline.source.text))

    def _as_body(self) -> list[str]:
        header, outline = self.head[:-1].strip(), self.outline
        brace_below = any(outline.keys[at + 1 : at + 2] == ["{"] for at in outline.places.get(header, ()))
        opening = [self.margin + header, self.margin + "{"] if brace_below else [self.head]
        return [*opening, self.inner + MARKER, self.margin + self.tail]

    def _on_one_line(self, position: int, content: str) -> str:
        old, start, tail = self.outline.keys[position], self.head.strip(), self.tail
        if self.keeps_ending:
            tail = old[old.index(content, len(start) - 1 if old.startswith(start) else 0) + len(content) :]
        items = (self.first.removesuffix(","), content.strip().removesuffix(","), self.last)
        padding = " " * content.startswith(" ")
        head = self.head
        omits_type_parameters = self.defines and old.startswith(start[:-1] + "<")
        if omits_type_parameters and f"({content}" in old:
            head = self.margin + old[: old.index(f"({content}") + 1]
        return head + padding + ", ".join(filter(None, items)) + padding + tail

    def _as_block(self, position: int) -> list[str]:
        """The old brackets span several lines. Their last item is shown, if a new one follows it, to get its comma."""
        outline, margin, inner = self.outline, self.margin, self.inner
        end = outline.block_end(position)
        head = margin + outline.keys[position] if outline.keys[position].startswith(self.head.strip()) else self.head
        old_ending = self.keeps_ending and end < outline.size and outline.keys[end][0] == ")"
        lines = [head, *([inner + self.first] if self.first else []), inner + MARKER]
        if self.last and end - 1 > position:
            final = outline.keys[end - 1]
            deeper = outline.indents[end - 1] - outline.indents[position] - indent_of(inner) + indent_of(margin)
            lines += [
                inner + " " * deeper + final.removesuffix(",") + ",",
                inner + self.last + "," * final.endswith(","),
            ]
        return [*lines, margin + (outline.keys[end] if old_ending else self.tail)]


def _old_contents(head: str, tail: str, outline: Outline) -> list[tuple[int, str | None]]:
    """The lines that open the same bracket and end most alike, each with the content if it is all on that line."""
    ranked: list[tuple[int, int, str | None]] = []
    for at, column in _old_openings(head, outline):
        key = outline.keys[at]
        close = _closing(key, column)
        ending = key[close:] if close >= 0 else outline.keys[min(outline.block_end(at), outline.size - 1)]
        ranked.append((len(commonprefix([ending, tail])), at, key[column:close] if close >= 0 else None))
    best = max((score for score, _, _ in ranked), default=0)
    return [(at, content) for score, at, content in ranked if score == best]


def _old_openings(head: str, outline: Outline) -> list[tuple[int, int]]:
    """The position and column behind the same bracket, in lines that start alike or else define the same name."""
    found = [(at, len(head)) for key, places in outline.places.items() if key.startswith(head) for at in places]
    name = re.search(r"([\w$]+)(?:<[^(]*>)?\(", head) or re.search(r"([\w$]+)[^\w$]*$", head)
    if found or not name:
        return found
    bracket, nth = head[-1], head.count(head[-1])
    for member in outline.source.structure.named(name[1]):
        at = outline.position(member.head)
        parts = outline.keys[at].split(bracket)
        if len(parts) > nth:
            found.append((at, len(bracket.join(parts[:nth])) + 1))
    return found


def _defines(position: int, outline: Outline) -> bool:
    row = outline.rows[position]
    return any(member.head == row and member.kind in DEFINITIONS for member in outline.members_at(position))
