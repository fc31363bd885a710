"""Tell a bare snippet from a chat answer. In a bare snippet, any fence or diff is the file's own content."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fapply.answer import fences, labels, tags
from fapply.answer.formats import SEARCH_REPLACE, format_at
from fapply.answer.kinds import is_program, kind_of_file, kind_of_language
from fapply.answer.text import Original, in_string, is_sentence, is_telling, trimmed
from fapply.text.markers import has_marker, is_marker

_GREETING = r"(?:Here(?:'s|’s| is| are)|Sure|Certainly|Okay|Below is|I(?:'ve|’ve| have|'ll| will))\b"


def is_bare(lines: Sequence[str], original: Original) -> bool:
    first = next((index for index in range(len(lines)) if _opens(lines, index, original)), None)
    if first is None:
        return True
    above = lines[:first]
    if format_at(lines, first) is SEARCH_REPLACE and not original.has(lines[first]):
        return in_string(above)
    if in_string(above) or any(is_marker(line) and not is_sentence(line) and line[:2] != "##" for line in above):
        return True
    fence = fences.fence_of(lines[first])
    is_document = kind_of_file(original.path) == "document"
    if is_document and fence and not _wraps_document(lines, first, fence, original):
        return True
    if is_document and (not fence or kind_of_language(fence.language) in ("document", "diff")):
        return sum(is_telling(line) and original.has(line) for line in above) > 1
    return any(is_telling(line) and original.has(line) and not labels.on_own_line(line) for line in above)


def code_in(lines: Sequence[str], original: Original) -> range:
    """The lines of a bare snippet that are code. Where a model forgot its fence, its sentences are still not."""

    def is_talk(line: str) -> bool:
        return not line.strip() or (is_sentence(line) and line[0] not in "#*" and not original.has(line))

    start, end = 0, len(lines)
    if not lines:
        return range(0)
    greets = bool(re.match(_GREETING, lines[0])) and is_talk(lines[0])
    if kind_of_file(original.path) == "document":
        return range(int(greets and lines[0].rstrip().endswith(":") and any(map(has_marker, lines[1:3]))), end)
    # A prompt that opens the fence gets an answer that only closes it.
    if lines[-1].rstrip() == "```" and sum("```" in line for line in lines) == 1 and not original.has(lines[-1]):
        end -= 1
    if not greets and (not is_program(original.path) or in_string(lines)):
        return range(end)
    while start < end and is_talk(lines[start]):
        start += 1
    opening = trimmed(lines[:start])
    if start < end and opening and not greets and not (opening[-1].rstrip().endswith(":") and " " in opening[-1]):
        return range(end)
    last = end
    while last > start and is_talk(lines[last - 1]):
        last -= 1
    # Sentences that follow more text may well be the rest of a comment.
    is_set_off = start < last < end and not lines[last].strip() and _is_code(lines[last - 1])
    return range(start, last if opening or is_set_off else end)


def _is_code(line: str) -> bool:
    return line.rstrip().endswith((";", "}", ")", "]")) or line.strip() == "end" or is_marker(line)


def _wraps_document(lines: Sequence[str], first: int, fence: fences.Fence, original: Original) -> bool:
    """Whether an answer for a Markdown file has its edit inside a fence, or is Markdown with code samples."""
    above = trimmed(lines[:first])
    if not above and not fence.info:
        return True
    if above and (labels.on_own_line(above[-1], original.path) or re.match(_GREETING, above[0])):
        return True
    for index in range(first, len(lines)):
        found = fences.fence_of(lines[index])
        if found and (kind_of_language(found.language) in ("document", "diff") or labels.in_info(found.info)):
            return not original.has(lines[index]) or not original.share(above)
        if format_at(lines, index) and not original.has(lines[index]):
            return True
    if any(original.has(line) for line in above if is_telling(line)):
        return False
    return bool(above) and original.exists and not above[0].startswith(("#", "<"))


def _opens(lines: Sequence[str], index: int, original: Original) -> bool:
    line = lines[index]
    if fence := fences.fence_of(line):
        if fence.margin == " * " or (fence.margin.strip() and original.has(line)):
            # It is a sample in a block comment.
            return False
        # A row of tildes underlines a heading.
        return fence.run[0] == "`" or bool(fence.info) or not index or not lines[index - 1].strip()
    return bool(format_at(lines, index) or fences.opener_after_words(line) or tags.code_closer(lines, index, original))
