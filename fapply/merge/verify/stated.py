"""What an edit says in so many words: its `-` lines, and the sentences that ask for a removal or a move."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from fapply.answer.edit import Edit
from fapply.merge.verify.comparison import words
from fapply.merge.verify.trace import Trace, loose, split_remark
from fapply.text.patterns import lazy_compile
from fapply.text.words import SPACE_AFTER_EXCLAMATION, Meaning, says, says_any

_CONDEMNS: tuple[Meaning, ...] = ("remove", "replace", "before")
_SENTENCE_END = lazy_compile(rf"(?<=[.?;])\s|(?<=!){SPACE_AFTER_EXCLAMATION}|[。！？；\n]")
_NAME = lazy_compile(r"[A-Za-z_]\w*", re.ASCII)
#: Words that prose and code share, and that name nothing.
_FILLER = frozenset(
    words(
        "the and for from with that this not new old use now def function const let var self return class import "
        "public private static void else true false null none"
    )
)
#: The sentence before such a one has the names.
_OF_BOTH = r"\w+ (?:both|them)\b"


class Requests:
    """The words around an edit's code: its prose, the instruction, and the comments that the result lacks."""

    def __init__(self, edit: Edit, trace: Trace, instruction: str) -> None:
        self._edit, self._trace, self._instruction = edit, trace, instruction
        self._names: dict[tuple[Meaning, ...], set[str] | None] = {}

    @cached_property
    def _sentences(self) -> list[str]:
        texts = [self._instruction, self._edit.prose, *(snippet.prose for snippet in self._edit.snippets)]
        for line in self._trace.lines:
            if line.kind == "marker" and not says_any(line.text, "remove", "move"):
                continue  # What a marker names is what stays.
            if line.kind in ("comment", "marker") and (line.at is None or self._stands_alone(line.at)):
                texts.append(line.text)
            elif line.kind == "code":
                texts.append(split_remark(line.text)[1])
        return list(dict.fromkeys(filter(None, _SENTENCE_END.split("\n".join(texts)))))

    def _stands_alone(self, at: int) -> bool:
        """Whether a comment that was written is all that its change adds. Beside new code it only describes that."""
        change = self._trace.comparison.added.get(at)
        return change is not None and change.new_end - change.new_start == 1

    @cached_property
    def mentioned(self) -> set[str]:
        return set(_NAME.findall("\n".join(self._sentences)))

    def names(self, *meanings: Meaning) -> set[str] | None:
        """The words of the sentences that have one of these meanings. None if there is no such sentence."""
        if meanings not in self._names:
            asking = []
            for earlier, text in pairwise(["", *self._sentences]):
                if says_any(text, *meanings):
                    asking += [text, earlier] if re.match(_OF_BOTH, text.strip()) else [text]
            self._names[meanings] = set(_NAME.findall("\n".join(asking))) if asking else None
        return self._names[meanings]

    def quotes_to_remove(self, line: str) -> bool:
        return any(f"`{line.strip()}`" in text and says(text, "remove") for text in self._sentences)

    def asks_to_move(self, lines: Iterable[str]) -> bool:
        """Whether a sentence speaks of a move, and names either something in these lines or no code at all."""
        names = self.names("move")
        if names is None:
            return False
        names = {name for name in names if is_name(name)}
        return not names.isdisjoint(words(" ".join(lines))) or not any(map(is_code_like, names))

    def is_quoted_to_go(self, number: int) -> bool:
        """Whether the snippet shows this line under a comment such as "remove these lines", or in a block of such."""
        return number in self._condemned or self._trace.lines[number].snippet in self._quotations

    @cached_property
    def _condemned(self) -> set[int]:
        found: set[int] = set()
        hunk = None
        for number, line in enumerate(self._trace.lines):
            if line.at is not None or line.hunk != hunk:
                hunk = None
            if hunk is not None:
                found.add(number)
            elif line.at is None and line.kind == "comment" and says_any(line.text, *_CONDEMNS):
                hunk = line.hunk
        return found

    @cached_property
    def _quotations(self) -> set[int]:
        """The snippets that add nothing, that the result mostly lacks, and whose prose speaks of a removal."""
        adding = {line.snippet for line in self._trace.lines if line.at in self._trace.comparison.added}
        balance: Counter[int] = Counter()
        for line in self._trace.lines:
            balance[line.snippet] += (line.kind == "code") * (1 if line.at is None else -1)
        return {
            number
            for number, snippet in enumerate(self._edit.snippets)
            if number not in adding and balance[number] >= 0 and says_any(snippet.prose[-300:], "remove", "replace")
        }

    @cached_property
    def minus_lines(self) -> dict[str, str]:
        """The old lines that the edit states, by their loose keys."""
        lines = [text for hunk in self._edit.hunks for sign, text in hunk.lines if sign == "-"]
        lines += [line.text for line in self._trace.lines if line.kind == "removal"]
        return {loose(text): text for text in lines if text.strip()}


def is_name(word: str) -> bool:
    return len(word) > 2 and word.lower() not in _FILLER


def is_code_like(word: str) -> bool:
    return "_" in word or word[1:] != word[1:].lower()
