"""Find the tool calls in an answer. Their readers are imported when a line first looks like the start of one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, count
from typing import TYPE_CHECKING, NamedTuple

from fapply.answer.text import Original

if TYPE_CHECKING:
    from fapply.answer.calls import Shape
    from fapply.answer.calls.call import Call

_FIRST_CHARACTERS = ("<", "{", "[", "print(default_api", "default_api")


class Found(NamedTuple):
    calls: list[Call]
    #: The line on which the calls end, and the rest of that line.
    last: int
    rest: str


class Finder:
    """Finds the calls in some lines. Text that a shape has turned down is not offered to it again."""

    def __init__(self, lines: Sequence[str], original: Original) -> None:
        self._lines = lines
        self._original = original
        self._turned_down: dict[str, int] = {}
        self._found: dict[int, Found | None] = {}

    @cached_property
    def _text(self) -> str:
        return "\n".join(self._lines)

    @cached_property
    def _shapes(self) -> list[Shape]:
        from fapply.answer.calls import SHAPES

        return [
            one for one in SHAPES if not one.sign or (one.sign in self._text and not self._original.holds(one.sign))
        ]

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self._lines)]

    def at(self, index: int) -> Found | None:
        """The calls that start on this line, and those that follow them with nothing but wrappers between."""
        line = self._lines[index]
        if not line.lstrip().startswith(_FIRST_CHARACTERS) and "<<" not in line:
            return None
        if index not in self._found:
            self._found[index] = self._read_from(index)
        return self._found[index]

    def _read_from(self, index: int) -> Found | None:
        from fapply.answer.calls import BEFORE, BETWEEN

        text, at = self._text, self._starts[index]
        calls: list[Call] = []
        end = at
        for step in count():
            while text.startswith((" ", "\t"), at):
                at += 1
            if found := self._read(at):
                calls += found[0]
                at = end = found[1]
            elif (calls or not step) and (wrapper := re.compile(BETWEEN if calls else BEFORE).match(text, at)):
                at = wrapper.end()
                end = at if calls else end
            else:
                break
        if not calls:
            return None
        last = index + text.count("\n", self._starts[index], end)
        return Found(calls, last, text[end : self._starts[last + 1] - 1].strip())

    def _read(self, at: int) -> tuple[list[Call], int] | None:
        for shape in self._shapes:
            opener = at >= self._turned_down.get(shape.name, 0) and re.compile(shape.opener).match(self._text, at)
            if not opener:
                continue
            calls, end = shape.read(self._text, opener, self._original)
            if calls:
                return calls, end
            self._turned_down[shape.name] = end
        return None
