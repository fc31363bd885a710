"""The file as the aligner sees it: its lines that are not blank, how they nest, and where each line and word occurs."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, pairwise
from math import log

from fapply.merge.lazy.shapes import DEFINITIONS, Shape, Shapes
from fapply.merge.plan import Source
from fapply.text.languages import language_of

TAB = 4
_names = re.compile(r"[\w$]+").findall
#: The most lines of a statement that is compared as a whole.
SHORT = 16


def indent_of(line: str) -> int:
    width = len(line) - len(line.lstrip())
    return len(line[:width].expandtabs(TAB)) if "\t" in line else width


def steps_of(lines: Iterable[tuple[tuple[str, int], tuple[str, int]]]) -> Counter[int]:
    """How often a block's first line is indented by each width, among neighbours given as text and indent."""
    return Counter(lower - upper for (key, upper), (_, lower) in lines if key[-1] in "{:>" and 1 < lower - upper <= 8)


class Outline:
    """Positions here count lines that are not blank. `rows` turns them into the source's line numbers."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.language = language_of(source.path)
        self.shape_of = Shapes(self.language)
        self.rows = [row for row, line in enumerate(source.lines) if line and not line.isspace()]
        self.texts = [source.lines[row] for row in self.rows]
        self.size = len(self.rows)
        self.keys = [text.strip() for text in self.texts]
        #: Has one more entry, for the end of the file, which closes every block.
        self.indents = [*map(indent_of, self.texts), 0]
        self.shapes: list[Shape] = [self.shape_of[key] for key in self.keys]
        self.depths = [0, *accumulate(shape.net for shape in self.shapes)]
        self.places: dict[str, list[int]] = {}
        self.named: dict[str, list[int]] = {}
        self.holders: dict[str, list[int]] = {}
        for position, (key, shape) in enumerate(zip(self.keys, self.shapes, strict=True)):
            self.places.setdefault(key, []).append(position)
            if shape.name:
                self.named.setdefault(shape.name, []).append(position)
            for word in shape.words:
                self.holders.setdefault(word, []).append(position)
        self.definitions = [position for position, shape in enumerate(self.shapes) if shape.job in DEFINITIONS]
        self.parents, self.ends = self._nest()
        self.rarity = _Rarity(self)

    def _nest(self) -> tuple[list[int], list[int]]:
        """For each line, the line that it is indented under (or -1), and the next one that is not indented under it."""
        parents, ends = [-1] * (self.size + 1), [self.size] * (self.size + 1)
        indents = self.indents
        open_lines: list[int] = []
        for position in range(self.size):
            indent = indents[position]
            if not indent and open_lines and self.keys[position][0] == "#" and indents[position + 1]:
                ends[position], parents[position] = position + 1, open_lines[0]  # A directive at the margin.
                continue
            while open_lines and indents[open_lines[-1]] >= indent:
                ends[open_lines.pop()] = position
            if open_lines:
                parents[position] = open_lines[-1]
            open_lines.append(position)
        return parents, ends

    @cached_property
    def step(self) -> int:
        steps = steps_of(pairwise(zip(self.keys, self.indents, strict=False)))
        steps = steps or Counter(lower - upper for upper, lower in pairwise(self.indents) if 1 < lower - upper <= 8)
        return max(sorted(steps), key=steps.__getitem__, default=TAB)

    @cached_property
    def tabs(self) -> bool | None:
        """Whether the file indents with tabs, or None if it does not indent."""
        firsts = Counter(text[0] for text in self.texts if text[0] in " \t" and not text.startswith(" *"))
        return firsts["\t"] > firsts[" "] if firsts else None

    def uses(self, name: str) -> list[int]:
        """The lines of code that hold a name."""
        words = self.shape_of[name].words
        holders = min((self.holders.get(word, []) for word in words), key=len, default=[])
        found = (at for at in holders if name in self.keys[at] and self.shapes[at].job != "comment")
        return [at for at in found if not name.isidentifier() or name in _names(self.keys[at])]

    def definitions_in(self, span: range) -> list[int]:
        return self.definitions[bisect_left(self.definitions, span.start) : bisect_left(self.definitions, span.stop)]

    def blanks_before(self, position: int) -> int:
        below = self.rows[position] if position < self.size else len(self.source.lines)
        return below - (self.rows[position - 1] if position else -1) - 1

    def statement_end(self, position: int) -> int:
        """Where the statement that starts here ends, with its body, its closer and its `else`."""
        end = self.ends[position]
        while end < self.size and self.indents[end] == self.indents[position]:
            if not self.shapes[end].closes and self.keys[end] != "{":
                break
            end = self.ends[end]
        return end

    def statement_words(self, position: int) -> frozenset[str]:
        """The words of the statement that starts here, if it is short, and else those of the line."""
        end = self.statement_end(position)
        shapes = self.shapes[position : end if end - position <= SHORT else position + 1]
        return frozenset().union(*(shape.words for shape in shapes))

    def lead(self, position: int) -> int:
        """Where the comments and attributes that belong to this line start."""
        while position and not self.blanks_before(position):
            above = self.header(position - 1) if self.shapes[position - 1].closes else position - 1
            if self.shapes[above].job not in ("comment", "attribute") and not self.keys[above].startswith("template"):
                break
            if not 0 <= self.indents[above] - self.indents[position] <= 1 and self.shapes[position].job != "comment":
                break
            position = above
        return position

    def statement_start(self, position: int) -> int:
        """The first line from here on that is no comment and no attribute, or the file's last."""
        while position < self.size - 1 and self.shapes[position].job in ("comment", "attribute"):
            position += 1
        return position

    def header(self, position: int) -> int:
        """The line that starts the statement which this line closes or continues, as `) -> int:` does."""
        while position > 0 and (self.shapes[position].closes or self.keys[position] == "{"):
            above = position - 1
            while above >= 0 and self.indents[above] > self.indents[position]:
                above = self.parents[above]
            if above < 0 or self.indents[above] < self.indents[position]:
                break
            position = above
        return position

    def scope(self, position: int, indent: int) -> int:
        """The header of the block in which a line with this indent would stand before `position`, or -1."""
        above = position - 1
        while above >= 0 and self.indents[above] >= indent:
            above = self.parents[above]
        return self.header(above) if above >= 0 else -1

    def in_function(self, position: int, indent: int) -> bool:
        header = self.scope(position, indent)
        while header >= 0 and self.shapes[header].job != "function":
            header = self.scope(header, self.indents[header])
        return header >= 0

    def block_end(self, position: int, indent: int) -> int:
        """The first line from here on that is indented less."""
        if indent <= 0:
            return self.size
        while position < self.size and (
            self.indents[position] >= indent or self.parents[position] >= 0 == self.indents[position]
        ):
            parent = self.parents[position]
            position = self.ends[
                parent if parent >= 0 and self.indents[parent] >= indent - 1 and self.indents[position] else position
            ]
        return position


class _Rarity(dict[str, float]):
    """How much a word says of where a line belongs: from about 0.4 for one that is everywhere to 1."""

    def __init__(self, outline: Outline) -> None:
        self._holders = outline.holders

    def __missing__(self, word: str) -> float:
        count = len(self._holders.get(word, ()))
        weight = self[word] = max(0.35, 1 - 0.2 * log(count)) if count else 0.8
        return weight
