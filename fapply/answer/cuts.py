"""Whether an answer with no fence and no last line ending stops in the middle of a line.

    def total(order):
        return sum(item.pri

Many whole answers lack the line ending too, as a tool's argument does. So the last line must show the cut itself.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from fapply.answer.kinds import is_program, kind_of_file
from fapply.answer.text import (
    Original,
    bracket_balance,
    cut_off,
    head_of,
    in_string,
    is_english,
    is_telling,
    toggles_string,
)
from fapply.text.markers import comment_text, has_marker, is_marker, may_be_marker
from fapply.text.words import words_of

#: The words that may end a statement without being a name that the file or the answer has.
_KEYWORDS = (
    " true false none null nil undefined pass break continue return raise yield end fi done esac else int str bool"
    " float bytes list dict set tuple object any string number boolean void error rune byte int64 float64 double self "
)
_STRINGS = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`"""
_UNFINISHED = (
    r"""["]|(?<![\w&<])'|(?:(?<!\.)\.|[^-+=!<>]=|[&|]{2}| [-+*/%?]|[=!]=|::|->) ?$|[\w§)] $"""
    r"|^\W*(?:import|from|const|let|var|def|class|function|type|if|for)$"
)
_USUAL_MARKER = "... existing code ..."
#: No longer line is looked into.
_LONGEST = 1000


def refuse_cut_snippet(lines: Sequence[str], original: Original) -> None:
    last = lines[-1]
    if last.startswith(("--- a/", "diff --git ", "*** Begin", "<<<<")) and not original.has(last):
        raise cut_off("it ends in a diff's first line")
    refuse_cut_line(last, lines[:-1], original)
    if is_program(original.path) and not original.has(last) and not has_marker(last) and _leaves_open(lines, original):
        raise cut_off("it ends inside a bracket or a string that it opens")


def refuse_cut_line(last: str, above: Sequence[str], original: Original) -> None:
    """`last` is the answer's last line, and `above` are the lines of code before it."""
    if not last.strip() or len(last) > _LONGEST or original.has(last):
        return
    if any(shows(last, above, original) for shows in (_starts_marker, _starts_old_line, _is_unfinished, _ends_in_word)):
        raise cut_off(f"it stops in the middle of `{last.strip()[-60:]}`")


def _starts_marker(last: str, above: Sequence[str], original: Original) -> bool:
    part, words = last.strip(), comment_text(last)
    if part.endswith(("...", "…", "*/", "-->", "}")) or words is None:
        return False
    is_repeat = any(line.strip() != part and line.strip().startswith(part) and is_marker(line) for line in above)
    is_usual = _USUAL_MARKER.startswith(words) and not words.endswith(" code") and (bool(words) or part in ("#", "//"))
    return is_repeat or (is_usual and kind_of_file(original.path) != "document")


def _starts_old_line(last: str, above: Sequence[str], original: Original) -> bool:
    """Whether the file has a longer line that starts as the last one does, and no edit would shorten it so."""
    before = next((line.strip() for line in reversed(above) if line.strip()), None)
    part = last.strip()
    for previous, line in zip([None, *original.lines], original.lines, strict=False):
        if not line.startswith(part) or not (previous == before or is_telling(part)):
            continue
        rest = line[len(part) :]
        if re.fullmatch(r"\w\w", part[-1] + rest[0]):
            if not part[-1].isdigit() and (previous == before or words_of(part)[-1] not in original.words):
                return True
        elif previous == before or before is None:
            is_comment = comment_text(line) is not None and not re.match(r"[.!?]", part[-1])
            if is_comment or bracket_balance(rest) or rest.startswith((" = ", " from ")):
                return True
    return False


def _code_of(last: str, above: Sequence[str], original: Original) -> str | None:
    """The line with a sign for each string. None if it holds a comment or text, or is in no program."""
    code = re.sub(_STRINGS, "§", last)
    is_text = comment_text(last) is not None or in_string(above) or toggles_string(last)
    return code if is_program(original.path) and not is_text and not re.search(r"\s(?:#|//) |/\*|</|/>", code) else None


def _is_unfinished(last: str, above: Sequence[str], original: Original) -> bool:
    """Whether the line ends in a space, a string, an operator, or a bracket that has more in it."""
    code = _code_of(last, above, original)
    if code is None:
        return last.endswith(" ") and not last.endswith("  ") and not has_marker(last)
    is_open = bracket_balance(last) > 0 and not code.rstrip().endswith(("{", "(", "[", ","))
    return is_open or bool(re.search(_UNFINISHED, code))


def _ends_in_word(last: str, above: Sequence[str], original: Original) -> bool:
    """Whether the line ends in a word that neither the file nor the answer has, where a new one is unlikely."""
    found = re.search(r"(?<!\w)[A-Za-z_]\w*$", last, re.A)
    if not found or f" {found[0].lower()} " in _KEYWORDS or has_marker(last) or may_be_marker(last):
        return False
    word, before = found[0], last[: found.start()]
    known = original.words | set(words_of("\n".join([*above, before])))
    if word in known or not original.exists or kind_of_file(original.path) == "document":
        return False
    is_name_in_use = word[0].islower() and not re.search(r"(?:\.|::|@)$|\b(?:import|as|package|use|case) |#", before)
    if is_name_in_use and _code_of(last, above, original) is not None:
        return True
    if comment_text(last) is not None and (len(word) > 3 or is_english(word)):
        return False
    return any(other.startswith(word) and other != word + "s" for other in known)


def _leaves_open(lines: Sequence[str], original: Original) -> bool:
    """Whether new lines open what the answer never closes. A line of context may leave its block to the file."""
    if in_string(lines):
        return not toggles_string(lines[-1]) and not original.has(next(filter(toggles_string, reversed(lines))))
    tail = list(
        takewhile(lambda line: not is_marker(line) and not (is_telling(line) and original.has(line)), lines[::-1])
    )
    depth = 0
    for line in reversed(tail):
        depth = max(depth + bracket_balance(line), 0)
    replaces_opener = any(bracket_balance(line) > 0 and head_of(line) in original.heads for line in tail)
    return depth > 0 and not replaces_opener and not lines[-1].rstrip().endswith(tuple("{([)};,"))
