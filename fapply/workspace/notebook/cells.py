"""A notebook's JSON: where each cell's source stands, and how to write another there and touch no other byte."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple
from zlib import crc32

_SPACE = re.compile(r"[ \t\r\n\ufeff]*")
_DECODER = json.JSONDecoder()


class _Value(NamedTuple):
    #: Empty in an array.
    key: str
    value: Any
    start: int
    end: int


class Cell(NamedTuple):
    #: "code", "markdown" or "raw".
    kind: str
    source: str
    #: The number of the notebook's cell that this is, with its outputs and metadata. None for a new cell.
    origin: int | None = None


class Notebook:
    def __init__(self, text: str) -> None:
        """Raises `ValueError` if the text is no notebook of format 4."""
        self.text = text
        try:
            self._json = json.loads(text.removeprefix("\ufeff"))
            self.cells = [
                Cell(str(cell["cell_type"]), "".join(cell["source"]), number)
                for number, cell in enumerate(self._json["cells"])
            ]
        except (KeyError, TypeError, RecursionError) as error:
            raise ValueError("no notebook") from error
        if not isinstance(self._json["cells"], list):
            raise ValueError("no notebook")

    @cached_property
    def ending(self) -> str:
        """The file ending of its code's language."""
        match self._json:
            case {"metadata": {"language_info": {"file_extension": str(ending)}}} if re.fullmatch(r"\.\w+", ending):
                return ending
        return ".py"

    @cached_property
    def ids(self) -> list[str | int]:
        """Each cell's ID, or its number where it has none."""
        return [str(cell["id"]) if "id" in cell else number for number, cell in enumerate(self._json["cells"])]

    def written(self, cells: Sequence[Cell]) -> str:
        """The notebook's text with these cells."""
        array = self._member(0, "cells")
        spans = list(self._inside(array.start))
        texts = []
        for number, cell in enumerate(cells):
            if cell.origin is None:
                texts.append(self._new_cell(cell, number))
            elif cell == self.cells[cell.origin]:
                texts.append(self.text[spans[cell.origin].start : spans[cell.origin].end])
            else:
                span = spans[cell.origin]
                old = self._member(span.start, "source")
                texts.append(
                    self.text[span.start : old.start] + self._source(old, cell) + self.text[old.end : span.end]
                )
        return self.text[: array.start] + self._array(array, spans, texts) + self.text[array.end :]

    def _source(self, old: _Value, cell: Cell) -> str:
        if isinstance(old.value, str):
            return self._dumped(cell.source)
        items = list(self._inside(old.start))
        spelled = {item.value: self.text[item.start : item.end] for item in items}
        return self._array(old, items, [spelled.get(line) or self._dumped(line) for line in _lines(cell.source)])

    def _array(self, array: _Value, items: Sequence[_Value], texts: Sequence[str]) -> str:
        """An array of these texts, laid out as the old one, or else as the notebook is."""
        if not texts:
            return "[]" if items else self.text[array.start : array.end]
        if items:
            opening, closing = self.text[array.start + 1 : items[0].start], self.text[items[-1].end : array.end - 1]
        else:
            closing = self._break_at(array.start)
            opening = closing and closing + self._step
        commas = [self.text[one.end : other.start] for one, other in pairwise(items)]
        commas += ["," + opening if opening or not commas else commas[-1]] * len(texts)
        body = "".join(text + comma for text, comma in zip(texts[:-1], commas, strict=False))
        return f"[{opening}{body}{texts[-1]}{closing}]"

    def _new_cell(self, cell: Cell, number: int) -> str:
        fields: dict[str, object] = {"cell_type": cell.kind, "metadata": {}, "source": _lines(cell.source)}
        if cell.kind == "code":
            fields |= {"execution_count": None, "outputs": []}
        if isinstance(minor := self._json.get("nbformat_minor"), int) and minor >= 5:
            fields["id"] = f"{crc32(f'{number} {len(self.text)} {cell.source!a}'.encode()):08x}"
        line_break = self._break_at(self._member(0, "cells").start)
        text = json.dumps(fields, sort_keys=True, indent=self._step if line_break else None, ensure_ascii=self._escapes)
        return text.replace("\n", line_break + self._step)

    @cached_property
    def _step(self) -> str:
        found = re.match(r"[\s\ufeff]*\{\r?\n([ \t]*)", self.text)
        return found[1] if found else ""

    @cached_property
    def _escapes(self) -> bool:
        """Jupyter writes every character as it is, but some programs write only ASCII."""
        return self.text.isascii() and bool(re.search(r"(?<!\\)\\u(?!00[0-7])", self.text))

    def _break_at(self, at: int) -> str:
        """The line ending and the indentation before the line that holds an offset."""
        start = self.text.rfind("\n", 0, at)
        if start < 0:
            return ""
        start -= self.text[start - 1 : start] == "\r"
        return self.text[start : self._skip(start)]

    def _dumped(self, text: str) -> str:
        return json.dumps(text, ensure_ascii=not text.isascii() and self._escapes)

    def _member(self, start: int, key: str) -> _Value:
        return [member for member in self._inside(self._skip(start)) if member.key == key][-1]

    def _inside(self, start: int) -> Iterator[_Value]:
        """The values in the object or the array that starts at an offset."""
        at = self._skip(start + 1)
        while self.text[at] not in "]}":
            key = ""
            if self.text[start] == "{":
                key, at = _DECODER.raw_decode(self.text, at)
                at = self._skip(self._skip(at) + 1)
            value, end = _DECODER.raw_decode(self.text, at)
            yield _Value(key, value, at, end)
            at = self._skip(end)
            at = self._skip(at + (self.text[at] == ","))

    def _skip(self, at: int) -> int:
        space = _SPACE.match(self.text, at)
        assert space
        return space.end()


def _lines(source: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", source)
