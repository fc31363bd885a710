"""Stage 1, clean: undo what a terminal, a web page or a file viewer adds to text that is copied from it.

    12 | def area(radius):

Each repair is made only where the file does not look like that itself.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from fapply.answer.kinds import is_program, kind_of_file
from fapply.answer.text import Original, is_telling, split_lines

_COLOUR = r"\x1b\[[\d;]*m"
#: In a string, or between two tags, a no-break space is meant.
_TEXT_OR_SPACE = r""""[^"\n]*"|'[^'\n]*'|`[^`\n]*`|>[^<>\n]*</|\u00a0"""
_GUTTER = r" *(\d{1,9})(?: ?[|:](?: |$)|\t|→|$)"
_TOOL_CLOSER = r"</(content|file|write_to_file|boltAction|boltArtifact|dyad-write|parameter|invoke|file_text)>\s*"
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


def mended_halves(old: list[str], new: list[str], original: Original) -> tuple[list[str], list[str], int | None]:
    """Old and new lines without fences, numbers and escapes, and the number of the first old line if it had one."""
    if _is_fenced(old) and not original.has(old[0]):
        old, new = old[1:-1], new[1:-1] if _is_fenced(new) else new
    elif kind_of_file(original.path) != "document" and not original.holds("```"):
        is_stray = [line.strip() for line in new if "```" in line] == ["```"] and new[-1].strip() == "```"
        new = new[1:-1] if _is_fenced(new) else new[:-1] if is_stray else new
    if (number := first_number(old, original)) is not None:
        return unnumbered(old), unnumbered(new), number
    if _has_gutter(new, old, original):
        return old, unnumbered(new), None
    if len(old) == 1 and is_escaped(old[0], original):
        return split_lines(unescaped(old[0])), split_lines(unescaped("\n".join(new))), None
    if len(new) == 1 and "\\n" not in "".join(old) and is_escaped(new[0], original):
        return old, split_lines(unescaped(new[0])), None
    return old, new, None


def without_stray_closers(lines: Sequence[str], original: Original) -> Sequence[str]:
    """A model that is used to a tool may end a file with that tool's closing tags."""
    end = len(lines)
    while end > 1 and len(lines) - end < 4 and lines[end - 1].startswith("</"):
        stray = re.fullmatch(_TOOL_CLOSER, lines[end - 1])
        if not stray or original.holds(f"<{stray[1]}") or any(f"<{stray[1]}" in line for line in lines):
            break
        end -= 1
    return lines[:end]


def _is_fenced(half: list[str]) -> bool:
    return len(half) > 1 and half[0].lstrip().startswith("```") and half[-1].strip() == "```"


def _has_gutter(new: Sequence[str], old: Sequence[str], original: Original) -> bool:
    """Whether new lines stand behind rising numbers: those of the old lines, or any with a bar that the file lacks."""
    numbers = [int(found[1]) for line in new if (found := re.match(_GUTTER, line))]
    if not new or len(numbers) < len(new) or any(one > other for one, other in pairwise(numbers)):
        return False
    if all(re.match(_BAR, line) for line in new) and not original.has_line_like(_BAR):
        return True
    return (
        any(unnumbered(new))
        and not any(re.match(_GUTTER, line) for line in old)
        and bool(old)
        and original.has_at(numbers[0], old)
    )


def unescaped(text: str) -> str:
    """A string's escapes, which a model has written once too often."""
    plain = {"n": "\n", "t": "\t", "r": ""}
    return re.sub(r"""\\([ntr"'\\])""", lambda found: plain.get(found[1], found[1]), text)


def is_escaped(line: str, original: Original) -> bool:
    """Whether one line is really several, with `\\n` between them. The file has them so, and not as this one."""
    if "\\n" not in line or original.has(line):
        return False
    pieces = [piece for piece in unescaped(line).split("\n") if piece.strip()]
    known = [is_telling(piece) and original.has(piece) for piece in pieces]
    if len(pieces) > 1 and (sum(known) > 1 or known[0] or original.has_run(pieces)):
        return True
    # In code, an escape stands in a string.
    bare = re.sub(r""""(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|`[^`]*`?|\\[^n]""", "", line)
    starts_statement = re.search(r"[\w)]\\n *[\w.]+(?: = |\()", bare) and "/" not in bare
    is_several = bare.count("\\n") > 1 or bool(starts_statement)
    return is_several and (is_program(original.path) or not original.exists) and line[:1] not in "#/"


def unnumbered(lines: Sequence[str]) -> list[str]:
    return [re.sub(f"^{_GUTTER}", "", line) for line in lines]
