"""Lines of an answer, and what they have in common with a file."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile

from fapply.errors import Refusal
from fapply.text.words import says, says_any, words_of

#: A line with fewer letters and digits than this (`else`, `end`, `});`) could come from any file.
TELLING_LENGTH = 6
#: A block that has this share of its telling lines in the file is about the file, whatever introduces it.
ANCHORED = 0.5

_ENGLISH = r"(?i)\b(?:the|this|that|these|its?|is|are|your?|and|to|from|with|of|now|then|like|be|can|we|for|add|here)\b"
#: English verbs of change, which add to the table of words.
_ORDERS = (
    r"(?i)\b(?:update[ds]?|change[ds]?|modify|put|define|declare|import|register|wrap|fix|becomes?|implement|export)\b"
)
_WORD = r"[A-ZÀ-ÞА-ЯЁ][a-zß-ÿа-яё'’]"
_SENTENCE = rf"[*_#\d. ¿¡]{{0,8}}(?:{_WORD}*|`[^`]+`)[,!]?(?: \S+){{2,}}[.:!?][*_]{{0,2}}"
_TITLE = rf"[*_# ]{{0,8}}{_WORD}+(?: [^\W\d_]+){{0,3}} ?[*_]{{0,2}}:[*_]{{0,2}}"
_MODIFIERS = (
    r"\s*(?:(?:@\w+|export|default|pub(?:\(\w+\))?|public|private|protected|internal|static|async|abstract|final"
    r"|local|suspend|override) )*"
)
_DEFINITION = (
    rf"{_MODIFIERS}(?:(?:def|class|function\*?|func(?: \([^()]*\))?|fn|fun|struct|enum|interface|type|trait|impl|module"
    r"|object) (\w++)(?! \**\w+ ?[=;])|(?:const|let) (\w+) = (?:async )?(?:function|\([^()]*\)[^=]*=>)"
    r"|(?:[\w<>\[\],:]+[ *&]+){0,4}(?!(?:if|for|while|switch|catch|function)\b)(\w+)\([^()]*\)[^;=()]*\{$)"
)
_NOT_CODE = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\\.|(?:^|\s)(?:#|//)\s.*"""


def split_lines(text: str) -> list[str]:
    """Split at line endings alone: form feeds and Unicode's separators are ordinary characters."""
    text = text.removeprefix("\ufeff")
    lines = text.replace("\r\n", "\n").split("\n" if "\n" in text else "\r")
    return lines if lines[-1] else lines[:-1]


def trimmed(lines: Sequence[str]) -> tuple[str, ...]:
    """The lines without the blank ones at either end."""
    start, end = 0, len(lines)
    while end and not lines[end - 1].strip():
        end -= 1
    while start < end and not lines[start].strip():
        start += 1
    return tuple(lines[start:end])


def is_telling(line: str) -> bool:
    return sum(map(str.isalnum, line[:200])) >= TELLING_LENGTH


def is_sentence(line: str) -> bool:
    """Whether a line reads as the answer's own words: a sentence or a title, from the first column."""
    line = line.rstrip()
    if line.startswith(" ") or not line.rstrip("*_").endswith(tuple(".:!?。：！？")):
        return False
    if not line.isascii():
        words = re.sub(r"`[^`]*`|^[*_\d. ]+", "", line).lstrip()
        if has_cjk(words[:1]) and not re.search(r"[={\"]", words):
            return True
    elif (first := line.lstrip("*_#0123456789. ")[:1]) != "`" and not first.isupper():
        return False  # Most code, which is spared the compiling of the two patterns.
    return bool(re.fullmatch(_SENTENCE, line) or re.fullmatch(_TITLE, line))


def has_cjk(text: str) -> bool:
    return not text.isascii() and any(
        "\u3040" <= letter <= "\u30ff" or "\u3400" <= letter <= "\u9fff" or "\uac00" <= letter <= "\ud7af"
        for letter in text
    )


def is_english(prose: str) -> bool:
    """Whether fapply can judge a sentence by its turns of phrase, and also by those that it lacks."""
    words = re.sub(r"`[^`]*`", "", prose)
    is_latin = all(letter.isascii() for letter in words if letter.isalpha())
    return is_latin and bool(re.search(_ENGLISH, words))


def asks_for_change(lead: str) -> bool:
    """Whether the lead asks for a change. In "修改后的用法示例" (usage after the change) it only speaks of one."""
    if says_any(lead, "add", "remove", "replace", "rename", "move") or re.search(_ORDERS, re.sub("`[^`]*`", "", lead)):
        return True
    return not is_english(lead) and says(lead, "changed") and not says_any(lead, "example", "output", "run", "after")


def likeness(one: str, other: str) -> float:
    """The share of their words that two texts have in common, from 0 to 1."""
    first, second = set(words_of(one)), set(words_of(other))
    return 2 * len(first & second) / (len(first) + len(second)) if first or second else float(one == other)


def head_of(line: str) -> str:
    """A line up to its first bracket or operator: what it calls or assigns to, which an edit of it leaves alone."""
    return re.split(r"[(=:{]", line, maxsplit=1)[0].strip()


def defined_by(line: str) -> str | None:
    """The name of the function or type that a line starts to define, by its look alone."""
    found = re.match(_DEFINITION, line[:200])
    return found[1] or found[2] or found[3] if found else None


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


def malformed(message: str, advice: str) -> Refusal:
    return Refusal("malformed", message, advice)


def unsupported(what: str) -> Refusal:
    advice = "Ask for the edit as SEARCH/REPLACE blocks or as a diff."
    return Refusal("unsupported", f"The answer holds {what}, which fapply does not read.", advice)


def cut_off(where: str) -> Refusal:
    return Refusal("cut-off", f"The answer is cut off: {where}.", "Ask for the whole answer again, or for less of it.")


class Original:
    """The file that an answer is read against, as evidence of what is code and what is talk about it."""

    def __init__(self, path: str, text: str | None, takes_prose: bool = False) -> None:
        self.path = path
        self.exists = text is not None
        self.text = text or ""
        #: The user has said where the answer goes, so even plain sentences are meant for the file.
        self.takes_prose = takes_prose
        self._held: dict[str, bool] = {}

    @cached_property
    def _numbered(self) -> list[str]:
        return split_lines(self.text)

    @cached_property
    def lines(self) -> list[str]:
        """The lines that are not blank, without their indentation."""
        return list(filter(None, map(str.strip, self._numbered)))

    @cached_property
    def heads(self) -> frozenset[str]:
        return frozenset(map(head_of, self.lines))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(words_of(self.text))

    @cached_property
    def definitions(self) -> frozenset[str]:
        return frozenset(filter(None, map(defined_by, self.lines)))

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self.lines)

    @cached_property
    def _joined(self) -> str:
        return "\n".join(["", *self.lines, ""])

    def has_at(self, number: int, lines: Sequence[str]) -> bool:
        """Whether the file has these lines from line `number` (from 1) on."""
        there = self._numbered[max(number - 1, 0) : max(number - 1, 0) + len(lines)]
        return list(map(str.strip, there)) == list(map(str.strip, lines))

    def holds(self, text: str) -> bool:
        """Whether the file has this text anywhere. Each text is searched for once."""
        if text not in self._held:
            self._held[text] = text in self.text
        return self._held[text]

    def has_line_like(self, pattern: str) -> bool:
        if pattern not in self._held:
            self._held[pattern] = any(re.match(pattern, line) for line in self.lines)
        return self._held[pattern]

    def has(self, line: str) -> bool:
        return line.strip() in self._known

    def has_run(self, lines: Iterable[str]) -> bool:
        """Whether the file has these lines in a row, white space aside."""
        run = [line for line in map(str.strip, lines) if line]
        return bool(run) and self._known.issuperset(run) and "\n".join(["", *run, ""]) in self._joined

    def around(self, lines: Iterable[str], reach: int) -> tuple[list[str], list[str]]:
        """So many of the file's lines above and below the first run of these."""
        run = [line for line in map(str.strip, lines) if line]
        start = self._joined.count("\n", 0, self._joined.index("\n".join(["", *run, ""])))
        return self.lines[max(0, start - reach) : start], self.lines[start + len(run) :][:reach]

    def paragraph(self, first: str) -> list[str]:
        """The file's lines from this one on, down to a blank one."""
        lines = [line.strip() for line in self._numbered]
        return list(takewhile(bool, self._numbered[lines.index(first) :]))

    def ends_with(self, lines: Iterable[str]) -> bool:
        run = [line for line in map(str.strip, lines) if line]
        return bool(run) and self.lines[-len(run) :] == run

    def blanks_around(self, lines: Sequence[str]) -> int:
        """How many blank lines the file has both above and below these lines, if it has them once."""
        old, new = ("\n".join(map(str.strip, each)) for each in (self._numbered, lines))
        above, *below = f"\n{old}\n".split(f"\n{new}\n")
        if len(below) != 1:
            return 0
        return min(len(above) - len(above.rstrip("\n")), len(below[0]) - len(below[0].lstrip("\n")))

    def share(self, lines: Iterable[str]) -> float:
        """The part of the telling lines that the file has."""
        found = [self.has(line) for line in lines if is_telling(line)]
        return sum(found) / len(found) if found else 0.0

    def fit(self, lines: Sequence[str]) -> float:
        """How much a block is about this file: its share, and more if it shows one of the file's definitions."""
        return self.share(lines) + ANCHORED * any(defined_by(line) in self.definitions for line in lines)


#: Finds the file for a path that the answer gives, or for none.
Lookup = Callable[[str | None], Original]
