"""Pieces of an edit that no format took. They would be dropped in silence, or written into the file as code."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from fapply.answer import labels
from fapply.answer.formats import search_replace
from fapply.answer.formats.passage import malformed
from fapply.answer.kinds import kind_of_file
from fapply.answer.text import Original, cut_off, outside_strings, trimmed
from fapply.errors import Refusal

_CHANGE = r"\+(?! [A-Za-z`*])|-(?:\s\s|\t|[A-Za-z_}])"
#: The hunk headers of `diff -c` and of plain `diff`, with the start of the next line.
_OTHER_DIFFS = r"\*{15}.*\n\*{3} \d.*|\d+(?:,\d+)?[acd]\d+(?:,\d+)?\n[<>].*"


def refuse_strays(lines: Sequence[str], original: Original, after_diff: bool = False) -> None:
    """Refuse prose or a snippet that holds part of an edit. `after_diff`: it follows a diff that has no fence."""
    is_quoting = kind_of_file(original.path) in ("document", "diff")
    has_opener = False
    for index in outside_strings(lines):
        line = lines[index]
        if after_diff and re.match(_CHANGE, line):
            raise malformed(f"`{line.strip()[:60]}` stands outside any hunk.", "Put the whole diff in one fence.")
        has_opener = has_opener or search_replace.starts(lines, index)
        if search_replace.closes(line) and line.lstrip()[0] in "+>" and not has_opener and not original.has(line):
            raise malformed(f"`{line.strip()}` closes no SEARCH block.", search_replace.SHAPE)
        if is_quoting or has_opener or not (line[:1].isdigit() or line.startswith(("<<<<<<< ", "***"))):
            continue
        if line[0] == "<" and not original.has(line):
            raise malformed(f"`{line.strip()[:60]}` opens no block that fapply knows.", search_replace.SHAPE)
        if re.fullmatch(_OTHER_DIFFS, "\n".join(lines[index : index + 2])) and not original.has(line):
            raise Refusal("unsupported", "This diff is not in the unified format.", "Make it with `diff -u`.")


def refuse_open_end(last_words: Sequence[str], earlier: Iterable[str]) -> None:
    """Refuse an answer whose last words lead up to a block that never comes."""
    words = trimmed(last_words)
    if not words:
        return
    last = words[-1].strip()
    if re.fullmatch(r"``?|<{3,}[ A-Z]*|\*{3} [\w ]*", last):
        raise cut_off("it ends in the middle of a delimiter")
    stands_alone = len(words) == 1 or not words[-2].strip()
    is_label = stands_alone and not re.search(r"^[-*] |[(—–]| - ", last) and labels.on_own_line(last)
    is_part_of_one = " " not in last and any(line.startswith(last) and labels.on_own_line(line) for line in earlier)
    if is_label or is_part_of_one or last.rstrip("*_").endswith(":"):
        raise cut_off(f"no block follows `{last[-60:]}`")
