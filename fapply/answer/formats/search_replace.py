"""SEARCH/REPLACE blocks, as Aider, Cline and Roo spell them. One block may mix the spellings.

block  = open [":start_line:" N] [":end_line:" N] ["-------"] old-line* "=======" new-line* close
open   = "<<<<<<< SEARCH" | "------- SEARCH"
close  = ">>>>>>> REPLACE" | "+++++++ REPLACE"
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from fapply.answer import clean
from fapply.answer.edit import Edit, Hunk
from fapply.answer.formats.passage import Passage, between
from fapply.answer.kinds import kind_of_file
from fapply.answer.text import ANCHORED, Lookup, Original, cut_off, malformed, trimmed
from fapply.text.indentation import margin_of
from fapply.text.patterns import lazy_compile

_OPEN = lazy_compile(r"\s*(?:(?:<{3,}|-{3,}) ?(?:SEARCH|ORIGINAL)|<{7} [Ss]earch)[>:]?\s*")
_CLOSE = lazy_compile(r"\s*(?:(?:>{3,}|\+{3,}|={3,}|<{3,}|-{3,}) ?(?:REPLACE|UPDATED)|>{7} [Rr]eplace)>?\s*")
_DIVIDER = lazy_compile(r"\s*={3,}\s*")
_HINT = lazy_compile(r"\s*:(start|end)_line: ?(\d{1,9})\s*")
_ESCAPED = lazy_compile(r"\\(?=<{7}|={7}|>{7}|-{7}|:start_line:|:end_line:)")

SHAPE = "Write each block as `<<<<<<< SEARCH`, the old lines, `=======`, the new lines, `>>>>>>> REPLACE`."

#: A block that holds more dividers than this is not searched for the right one.
MOST_DIVIDERS = 50


def starts(lines: Sequence[str], index: int) -> bool:
    return bool(_OPEN.fullmatch(lines[index]))


def closes(line: str) -> bool:
    return bool(_CLOSE.fullmatch(line))


def end(lines: Sequence[str], start: int, original: Original) -> int:
    """Blocks nest when the file itself holds one."""
    depth = 0
    for index in range(start, len(lines)):
        depth += starts(lines, index) - closes(lines[index])
        if not depth:
            return index + 1
    return len(lines)


def parse(passage: Passage, lookup: Lookup) -> list[Edit]:
    lines = trimmed(passage.lines)
    if sum(starts(lines, index) - closes(line) for index, line in enumerate(lines)):
        if passage.closed or closes(lines[-1]):
            raise malformed("A SEARCH block is not closed.", SHAPE)
        raise cut_off("a SEARCH block has no `>>>>>>> REPLACE`")
    margin = margin_of(lines[0])
    body = list(lines[1:-1])
    if all(line.startswith(margin) or not line.strip() for line in body):
        body = [line.removeprefix(margin) for line in body]
    original = lookup(None)
    line = _take_hints(body, original)
    old, new = ([_unescaped(text, original) for text in half] for half in _halves(body, original))
    old, new, number = clean.mended_halves(old, new, original)
    line = line or number
    if not trimmed(old) and not original.lines:
        hunk = Hunk(tuple(("+", text) for text in new), format="search-replace")
        return [Edit(action="update" if original.exists else "create", hunks=(hunk,))]
    appends = not old and line is None and _belongs_at_end(new, original)
    return [Edit(hunks=(Hunk(between(old, new), line, line, at_end=appends, format="search-replace"),))]


def _belongs_at_end(new: list[str], original: Original) -> bool:
    """An empty SEARCH half appends. Not so for an import or a closer, nor for what repeats the file."""
    first = next((line for line in new if line.strip()), "")
    if re.match(r"(?:import|from|use|using|#include)\b", first) or not any(map(str.isalnum, "".join(new))):
        return False
    return original.share(new) < ANCHORED or original.ends_with(new)


def _take_hints(body: list[str], original: Original) -> int | None:
    """Remove Roo's lines from the top of the body, and return the line that they name."""
    hints: dict[str, int] = {}
    while body and (hint := _HINT.fullmatch(body[0])):
        hints[hint[1]] = int(hint[2])
        del body[0]
    if body and body[0].strip() == "-------" and (hints or not original.has(body[0])):
        del body[0]
    return hints.get("start")


def _halves(body: list[str], original: Original) -> tuple[list[str], list[str]]:
    """Split at the divider. A git conflict or an underlined heading can hold lines that look like one."""
    dividers = [index for index, line in enumerate(body) if _DIVIDER.fullmatch(line)]
    dividers = [index for index in dividers if body[index].rstrip() == "======="] or dividers
    if not dividers:
        raise malformed("A SEARCH block has no `=======`.", SHAPE)
    if len(dividers) == 1:
        return body[: dividers[0]], body[dividers[0] + 1 :]
    if len(dividers) <= MOST_DIVIDERS:
        # The half that the file has: the old one or, where the block is already there, the new one.
        lengths = {
            index: index for index in dividers if original.has_run(body[:index]) or not (index or original.lines)
        }
        for index in dividers:
            if len(body) - index - 1 > max(lengths.values(), default=0) and original.has_run(body[index + 1 :]):
                lengths[index] = len(body) - index - 1
        if lengths:
            index = max(lengths, key=lengths.__getitem__)
            old, new = body[:index], body[index + 1 :]
            if index == dividers[-2] and dividers[-1] == len(body) - 1 and not _underlines(new, len(new) - 1, original):
                new.pop()
            if all(_underlines(new, at, original) for at, line in enumerate(new) if line.rstrip() == "======="):
                return old, new
    raise malformed("A SEARCH block has several `=======` lines, and none of them fits the file.", SHAPE)


def _underlines(half: list[str], index: int, original: Original) -> bool:
    """Whether a line of equals signs is content: under a heading, in a quoted block, or just as the file has it."""
    above = half[index - 1].strip() if index else ""
    if any(line.startswith(("<<<<<<<", "-------")) for line in half[:index]):
        return True
    is_document = kind_of_file(original.path) == "document"
    return bool(above) and (is_document or original.has_run([above, half[index]]))


def _unescaped(line: str, original: Original) -> str:
    return line[1:] if _ESCAPED.match(line) and not original.has(line) else line
