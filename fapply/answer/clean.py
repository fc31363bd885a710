"""Stage 1, clean: undo what a terminal, a web page or a file viewer adds to text that is copied from it.

    12 | def area(radius):

Each repair is made only where the file does not look like that itself.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from fapply.answer.kinds import is_program, kind_of_file
from fapply.answer.text import Original, is_telling

_COLOUR = r"\x1b\[[\d;]*m"
#: In a string, or between two tags, a no-break space is meant.
_TEXT_OR_SPACE = r""""[^"\n]*"|'[^'\n]*'|`[^`\n]*`|>[^<>\n]*</|\u00a0"""
_GUTTER = r" *(\d{1,9})(?: ?[|:](?: |$)|\t|→|$)"
_BAR = r" *(\d{1,9})(?: ?\|(?: |$)|→)"


def cleaned(answer: str, original: Original) -> str:
    """The answer without colour codes, and with plain spaces in its code where a page had no-break ones."""
    if "\x1b[" in answer and "\x1b" not in original.text:
        answer = re.sub(_COLOUR, "", answer)
    if "\u00a0" in answer and not re.search(r"(?m)^[ \t]*\u00a0", original.text):
        answer = re.sub(r"(?m)^[-+]?[ \u00a0]+", lambda margin: margin[0].replace("\u00a0", " "), answer)
    if "\u00a0" in answer and "\u00a0" not in original.text and kind_of_file(original.path) not in ("document", "page"):
        answer = re.sub(_TEXT_OR_SPACE, lambda found: found[0] if len(found[0]) > 1 else " ", answer)
    return answer


def first_number(lines: Sequence[str], original: Original) -> int | None:
    """The number of the first line, if these are lines of the file, each behind its number."""
    if not lines or not lines[0].lstrip()[:1].isdigit() or any(map(original.has, lines)):
        return None
    numbers = [int(found[1]) for line in lines if (found := re.match(_GUTTER, line))]
    if len(numbers) < len(lines) or any(one >= other for one, other in pairwise(numbers)):
        return None
    return numbers[0] if any(is_telling(line) and original.has(line) for line in unnumbered(lines)) else None


def has_gutter(new: Sequence[str], old: Sequence[str], original: Original) -> bool:
    """Whether new lines stand behind rising numbers and a bar, as the old ones and the file's do not."""
    numbers = [int(found[1]) for line in new if (found := re.match(_BAR, line))]
    if not new or len(numbers) < len(new) or any(one > other for one, other in pairwise(numbers)):
        return False
    return not any(re.match(_BAR, line) for line in (*old, *original.lines))


def unescaped(text: str) -> str:
    """A string's escapes, which a model has written once too often."""
    plain = {"n": "\n", "t": "\t", "r": ""}
    return re.sub(r"""\\([ntr"'\\])""", lambda found: plain.get(found[1], found[1]), text)


def is_escaped(line: str, original: Original) -> bool:
    """Whether one line is really several, with `\\n` between them. The file has them so, and not as this one."""
    if "\\n" not in line or original.has(line):
        return False
    pieces = [piece for piece in unescaped(line).split("\n") if piece.strip()]
    if sum(is_telling(piece) and original.has(piece) for piece in pieces) > 1 or original.has_run(pieces):
        return True
    # In code, an escape stands in a string.
    bare = re.sub(r""""(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|`[^`]*`?|\\[^n]""", "", line)
    return bare.count("\\n") > 1 and (is_program(original.path) or not original.exists) and line[:1] not in "#/"


def unnumbered(lines: Sequence[str]) -> list[str]:
    return [re.sub(f"^{_GUTTER}", "", line) for line in lines]
