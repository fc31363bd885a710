"""A file and a result side by side. Blank lines are left out, so an index counts only lines that hold something."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress, count

from fapply.merge.plan import Source
from fapply.text.comments import block_comments, in_docstrings, is_comment
from fapply.text.indentation import indent_width
from fapply.text.languages import Language, language_of
from fapply.text.linediff import Difference, differences
from fapply.text.patterns import lazy_compile
from fapply.text.words import words_of

words = words_of
_CLOSER = lazy_compile(
    r"(?:[\s)\]};,>/]|</[\w.:-]*>|\b(?:end|fi|done|esac)\b|#\s?endif\b|\{%-? *end\w+ *-?%\})*+(?:(?://|#|/\*).*)?"
)
_ATTRIBUTE = lazy_compile(r"@\w|#!?\[|\[[A-Z].*\]$|template ?<")


def squeezed(line: str) -> str:
    """The line without what a merge may put right unasked: white space, and the comma of a list's item."""
    text = "".join(line.split())
    return text.removesuffix(",") or text


def indent(line: str) -> int:
    return indent_width(line, 4)


def runs(indexes: Iterable[int]) -> list[range]:
    """Ascending numbers, as runs of neighbours."""
    found: list[range] = []
    for at in indexes:
        if found and found[-1].stop == at:
            found[-1] = range(found[-1].start, at + 1)
        else:
            found.append(range(at, at + 1))
    return found


class Lines:
    """The lines of one side, and the blocks that their indentation shows."""

    def __init__(self, lines: Sequence[str], language: Language) -> None:
        self.language = language
        self._all = lines
        self.text = list(filter(str.strip, lines))
        self._parents: dict[int, int | None] = {}
        self._ends: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, at: int) -> str:
        return self.text[at]

    @cached_property
    def rows(self) -> list[int]:
        """Each line's index among all lines, the blank ones too, and then their number."""
        return [*compress(count(), map(str.strip, self._all)), len(self._all)]

    def index(self, row: int) -> int:
        """The first line that stands at this row or below it."""
        return bisect_right(self.rows, row - 1)

    def is_comment(self, at: int) -> bool:
        return is_comment(self.text[at], self.language) or at in self._in_comments

    @cached_property
    def _in_comments(self) -> set[int]:
        return {at for block in block_comments(self.text, self.language) for at in block}

    @cached_property
    def in_docstrings(self) -> set[int]:
        return in_docstrings(self.text)

    def is_preamble(self, at: int) -> bool:
        """Whether the line belongs to the one below it, as a comment or an attribute does."""
        return self.is_comment(at) or self.is_attribute(at)

    def is_attribute(self, at: int) -> bool:
        return bool(_ATTRIBUTE.match(self.text[at].strip()))

    def is_closer(self, at: int) -> bool:
        return is_closer(self.text[at])

    def may_define(self, at: int) -> bool:
        """Whether the line opens a block, or stands no deeper than the members of a class do."""
        parent = self.parent(at)
        return parent is None or self.parent(parent) is None or self.block_end(at) > at + 1

    def goes_on(self, at: int) -> bool:
        """Whether the line goes on with a statement that began above it at the same indentation."""
        line = self.text[at].strip()
        if line == "{":
            return at > 0 and not self.text[at - 1].rstrip().endswith(tuple(",;:([{}")) and not self.is_comment(at - 1)
        return line.startswith((")", "]", "}", ">", "where ")) or line == "where" or self.is_closer(at)

    def parent(self, at: int) -> int | None:
        """The first line of the statement that holds this line, or that this line closes."""
        if at not in self._parents:
            depth = indent(self.text[at]) + self.goes_on(at)
            above = at - 1 if depth else -1
            while above >= 0 and (indent(self.text[above]) >= depth or self._is_aside(above) or self.goes_on(above)):
                known = self._parents.get(above, above - 1) if indent(self.text[above]) >= depth else above - 1
                above = -1 if known is None else known
            self._parents[at] = above if above >= 0 else None
        return self._parents[at]

    def ancestors(self, at: int) -> Iterator[int]:
        while (parent := self.parent(at)) is not None:
            yield (at := parent)

    def block_end(self, at: int) -> int:
        """Where the statement that starts at this line ends, with all that it holds."""
        if at not in self._ends:
            self._ends[at] = at + 1 if self.is_comment(at) else self._block_end(at)
        return self._ends[at]

    def _block_end(self, at: int) -> int:
        depth, end = indent(self.text[at]), at + 1
        for below in range(at + 1, len(self.text)):
            step = indent(self.text[below]) - depth
            if self.text[below].lstrip().startswith("*") and self.is_comment(below):
                continue  # The stars of a block comment stand one column in.
            if step > 0 or (step == 0 and self.goes_on(below)):
                end = below + 1
            elif not self._is_aside(below):
                break
        return end

    def _is_aside(self, at: int) -> bool:
        """Comments and the preprocessor's lines say nothing by their indentation."""
        return self.is_comment(at) or self.text[at].startswith(("#if", "#e"))


def is_closer(line: str) -> bool:
    text = line.strip()
    return text.startswith("#endif") or (not text.startswith(("//", "#", "/*")) and bool(_CLOSER.fullmatch(text)))


class Comparison:
    """Which lines a result removes from the file, adds to it and keeps."""

    def __init__(self, source: Source, result: Sequence[str]) -> None:
        self.source = source
        self.result = result
        self.language = language_of(source.path)
        self.old, self.new = Lines(source.lines, self.language), Lines(result, self.language)
        #: The stretches that differ at all.
        self.touched = differences(self.old.text, self.new.text)
        #: The lines of the result in those stretches: new ones, and old ones with another indentation or comma.
        self.rewritten = {at for stretch in self.touched for at in range(stretch.new_start, stretch.new_end)}
        self.set_changes([change for stretch in self.touched for change in self._narrowed(stretch)])

    def _narrowed(self, stretch: Difference) -> Iterator[Difference]:
        start, end, new_start, new_end = stretch
        if start == end or new_start == new_end:
            yield stretch
            return
        old, new = map(squeezed, self.old.text[start:end]), map(squeezed, self.new.text[new_start:new_end])
        for inner in differences(list(old), list(new)):
            yield Difference(start + inner.start, start + inner.end, new_start + inner[2], new_start + inner[3])

    def set_changes(self, changes: list[Difference]) -> None:
        #: The stretches that differ in more than white space and commas.
        self.changes = changes
        #: For each line that is only on one side, its change.
        self.removed = {at: change for change in changes for at in range(change.start, change.end)}
        self.added = {at: change for change in changes for at in range(change.new_start, change.new_end)}

    def new_index(self, old: int) -> int:
        """Where the result has this old line, or what took its place."""
        after = bisect_right(self.changes, old, key=lambda change: change.start)
        if not after:
            return old
        change = self.changes[after - 1]
        return change.new_start if old < change.end else old - change.end + change.new_end

    def old_index(self, new: int) -> int:
        """Where the file has this line of the result, or what it replaces."""
        after = bisect_right(self.changes, new, key=lambda change: change.new_start)
        if not after:
            return new
        change = self.changes[after - 1]
        return change.start if new < change.new_end else new - change.new_end + change.end

    def rows_of(self, start: int, end: int) -> tuple[int, int]:
        """Some old lines as a range of the source's rows."""
        rows = self.old.rows
        return rows[start], rows[end - 1] + 1 if end > start else rows[start]

    def rows_at(self, new: int) -> tuple[int, int]:
        """The source's rows that a line of the result is, or stands in place of."""
        if change := self.added.get(new):
            return self.rows_of(change.start, change.end)
        old = min(self.old_index(new), len(self.old))
        return self.rows_of(old, min(old + 1, len(self.old)))
