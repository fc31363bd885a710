"""A source's lines in the form in which hunks are compared with them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice

from fapply.merge.plan import Source
from fapply.text.folding import folded
from fapply.text.indentation import indent_of, steps_in
from fapply.text.index import LineIndex
from fapply.text.languages import language_of
from fapply.text.words import words_of

_CODE_POINTS = 0x110000

#: A line or a hunk that occurs more often than this says nothing by itself, and its places are only sampled.
CROWD = 100


class Index(LineIndex):
    """A line's *key* is its folded text.

    A *row* is a position in `rows`. Each has one character, so a run is found by a string search.
    """

    def __init__(self, source: Source) -> None:
        super().__init__(source.lines, folded)
        self.source = source
        self.lines = source.lines
        self.language = language_of(source.path)
        self.counts = Counter(self.keys)
        self._codes = {found: chr(number % _CODE_POINTS) for number, found in enumerate(self.counts)}
        self._text = "".join(map(self._codes.__getitem__, self.keys))

    def runs(self, keys: Sequence[str], start: int = 0, backwards: bool = False) -> Iterator[int]:
        """The rows at which these keys follow each other: from `start` on, or from before it back."""
        if not keys or any(found not in self._codes for found in keys):
            return
        needle = "".join(map(self._codes.__getitem__, keys))
        row = start if backwards else start - 1
        while True:
            row = self._text.rfind(needle, 0, row + len(needle) - 1) if backwards else self._text.find(needle, row + 1)
            if row < 0:
                return
            if len(self._codes) <= _CODE_POINTS or self.keys[row : row + len(keys)] == list(keys):
                yield row

    def lines_of(self, text: str) -> list[int]:
        """The first lines that equal a text, white space aside."""
        return [self.rows[row] for row in islice(self.runs([folded(text)]), CROWD)]

    @cached_property
    def text(self) -> str:
        """The lines, each ended by a newline."""
        return "\n".join([*self.lines, ""])

    @cached_property
    def offsets(self) -> list[int]:
        """Where each line starts in `text`, and where that ends."""
        return list(accumulate((len(line) + 1 for line in self.lines), initial=0))

    @cached_property
    def words(self) -> dict[str, list[int]]:
        """For each word, the lines that have it."""
        found = defaultdict(list)
        for line in self.rows:
            for word in set(words_of(self.lines[line])):
                found[word].append(line)
        return dict(found)

    @cached_property
    def indents(self) -> Counter[str]:
        """How often each indentation is used. The stars of a block comment are alignment, and do not count."""
        lines = (self.lines[line] for line, found in zip(self.rows, self.keys, strict=True) if found[0] != "*")
        return Counter(map(indent_of, lines))

    @cached_property
    def steps(self) -> Counter[int]:
        return steps_in(self.lines)
