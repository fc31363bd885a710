"""Lines of an answer, and what they have in common with a file."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from fapply.errors import Refusal

#: A line with fewer letters and digits than this (`else`, `end`, `});`) could come from any file.
TELLING_LENGTH = 6
#: A block that has this share of its telling lines in the file is about the file, whatever introduces it.
ANCHORED = 0.5

_SENTENCE = re.compile(r"[*_#\d. ]{0,8}(?:[A-Z][a-z']*|`[^`]+`),?(?: \S+){2,}[.:!?][*_]{0,2}")
_TITLE = re.compile(r"[*_# ]{0,8}[A-Z][a-z]+(?: [A-Za-z]+){0,3}[*_]{0,2}:[*_]{0,2}")
_NOT_CODE = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\\.|(?:^|\s)(?:#|//)\s.*"""


def split_lines(text: str) -> list[str]:
    """Split at line endings alone: form feeds and Unicode's separators are ordinary characters."""
    text = text.removeprefix("\ufeff")
    lines = text.replace("\r\n", "\n").split("\n" if "\n" in text else "\r")
    return lines if lines[-1] else lines[:-1]


def trimmed(lines: Sequence[str]) -> tuple[str, ...]:
    """The lines without the blank ones at either end."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    return tuple(lines[filled[0] : filled[-1] + 1]) if filled else ()


def is_telling(line: str) -> bool:
    return sum(map(str.isalnum, line[:200])) >= TELLING_LENGTH


def is_sentence(line: str) -> bool:
    """Whether a line reads as the answer's own words: a sentence or a title, from the first column."""
    line = line.rstrip()
    return not line.startswith(" ") and bool(_SENTENCE.fullmatch(line) or _TITLE.fullmatch(line))


def head_of(line: str) -> str:
    """A line up to its first bracket or operator: what it calls or assigns to, which an edit of it leaves alone."""
    return re.split(r"[(=:{]", line, maxsplit=1)[0].strip()


def toggles_string(line: str) -> bool:
    """Whether a line opens or closes a string in triple quotes."""
    return bool((line.count('"""') + line.count("'''")) % 2)


def in_string(above: Iterable[str]) -> bool:
    return bool(sum(map(toggles_string, above)) % 2)


def outside_strings(lines: Sequence[str]) -> Iterator[int]:
    """The numbers of the lines that stand in no string of several lines, whether in triple quotes or in backticks."""
    inside = False
    for index, line in enumerate(lines):
        if not inside:
            yield index
        inside ^= toggles_string(line) or ("```" not in line and line.count("`") % 2 == 1)


def bracket_balance(line: str) -> int:
    """How many more brackets a line opens than it closes, outside its strings and its comment."""
    code = re.sub(_NOT_CODE, "", line[:1000])
    return sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))


def cut_off(where: str) -> Refusal:
    return Refusal("cut-off", f"The answer is cut off: {where}.", "Ask for the whole answer again, or for less of it.")


class Original:
    """The file that an answer is read against, as evidence of what is code and what is talk about it."""

    def __init__(self, path: str, text: str | None) -> None:
        self.path = path
        self.exists = text is not None
        self.text = text or ""

    @cached_property
    def lines(self) -> list[str]:
        """The lines that are not blank, without their indentation."""
        return [line for line in map(str.strip, split_lines(self.text)) if line]

    @cached_property
    def heads(self) -> frozenset[str]:
        return frozenset(map(head_of, self.lines))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(re.findall(r"\w+", self.text))

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self.lines)

    @cached_property
    def _joined(self) -> str:
        return "\n".join(["", *self.lines, ""])

    def has_at(self, number: int, lines: Sequence[str]) -> bool:
        """Whether the file has these lines from line `number` (from 1) on."""
        there = split_lines(self.text)[max(number - 1, 0) :][: len(lines)]
        return list(map(str.strip, there)) == list(map(str.strip, lines))

    def has(self, line: str) -> bool:
        return line.strip() in self._known

    def has_run(self, lines: Iterable[str]) -> bool:
        """Whether the file has these lines in a row, white space aside."""
        run = [line for line in map(str.strip, lines) if line]
        return bool(run) and "\n".join(["", *run, ""]) in self._joined

    def share(self, lines: Iterable[str]) -> float:
        """The part of the telling lines that the file has."""
        found = [self.has(line) for line in lines if is_telling(line)]
        return sum(found) / len(found) if found else 0.0


#: Finds the file for a path that the answer gives, or for none.
Lookup = Callable[[str | None], Original]
