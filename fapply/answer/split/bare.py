"""Tell a bare snippet from a chat answer. In a bare snippet, any fence or diff is the file's own content."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fapply.answer import paths
from fapply.answer.formats import SEARCH_REPLACE, format_at
from fapply.answer.kinds import is_program, kind_of_file, kind_of_language
from fapply.answer.split import fences
from fapply.answer.split.finder import Finder
from fapply.answer.text import Original, has_cjk, in_string, is_sentence, is_telling, likeness, toggles_string, trimmed
from fapply.text.markers import has_marker, is_dots, is_marker

_GREETING = (
    r"(?:Here(?:'s|’s| is| are)|Sure|Certainly|Okay|Below is|Sorry|Unfortunately"
    r"|I(?:['’](?:ve|ll|m)| have| will| am| can| could| don| need| [a-z]+ed))(?:\b|n['’]t|not)"
)
#: A paragraph that shares this much of its words with one of the file's, and starts as it does, is a new version of it.
REWORDED = 0.4


def is_bare(lines: Sequence[str], original: Original) -> bool:
    first = next((index for index in range(len(lines)) if _opens(lines, index, original)), None)
    if _opens_with_call(lines, first, original):
        return False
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
    return any(is_telling(line) and original.has(line) and not paths.on_own_line(line) for line in above)


def code_in(lines: Sequence[str], original: Original) -> range:
    """The lines of a bare snippet that are code. Where a model forgot its fence, its sentences are still not."""

    def is_talk(line: str) -> bool:
        return not line.strip() or (is_sentence(line) and line[0] not in "#*" and not original.has(line))

    start, end = 0, len(lines)
    if not lines:
        return range(0)
    greets = _greets(lines[0]) and not original.has(lines[0])
    if kind_of_file(original.path) == "document":
        return _text_in(lines, original, greets)
    greets = greets and is_talk(lines[0])
    # A prompt that opens the fence gets an answer that only closes it.
    if lines[-1].rstrip() == "```" and sum("```" in line for line in lines) == 1 and not original.has(lines[-1]):
        end -= 1
    is_all_talk = all(map(is_talk, lines)) and kind_of_file(original.path) not in ("page", None)
    if not greets and not is_all_talk and (not is_program(original.path) or in_string(lines)):
        return range(end)
    while start < end and is_talk(lines[start]):
        start += 1
    opening = trimmed(lines[:start])
    if start < end and opening and not greets and not _introduces(opening[-1]):
        return range(end)
    last = end
    while last > start and is_talk(lines[last - 1]):
        last -= 1
    # Sentences that follow more text may well be the rest of a comment.
    is_set_off = start < last < end and not lines[last].strip() and _is_code(lines[last - 1])
    return range(start, last if opening or is_set_off else end)


def _text_in(lines: Sequence[str], original: Original, greets: bool) -> range:
    """The lines of a bare answer that are for a document. Both are prose, so only the file can tell them apart."""
    rest = trimmed(lines[1:])
    has_shape = any(
        original.has(line) or has_marker(line) or line.startswith(("#", "```", "|")) for line in lines if line
    )
    if rest and _introduces(lines[0]) and not original.has(lines[0]):
        starts_afresh = has_marker(rest[0]) or rest[0].startswith("#")
        if (greets and has_shape) or (starts_afresh and not lines[1].strip()):
            return range(len(lines) - len(rest), len(lines))
    # The sentence may have been cut off.
    is_words = lines[0][0] not in "#*-<>[!|0123456789" and (
        greets or is_sentence(lines[0]) or is_sentence(lines[0] + ".")
    )
    if has_shape or not is_words or not original.lines or original.takes_prose:
        return range(len(lines))
    return range(len(lines) if not greets and any(_rewords(line, original) for line in lines[:20] if line) else 0)


def _greets(line: str) -> bool:
    return line[:1].isupper() and bool(re.match(_GREETING, line))


def _rewords(line: str, original: Original) -> bool:
    if has_cjk(line):
        return any(likeness(" ".join(line), " ".join(old)) >= REWORDED for old in original.lines if old[0] == line[0])
    start = line.split(" ")[0] + " "
    return any(likeness(line, old) >= REWORDED for old in original.lines if old.startswith(start))


def _introduces(line: str) -> bool:
    return line.rstrip().endswith((":", "：")) and (" " in line or has_cjk(line)) and is_sentence(line)


def _opens_with_call(lines: Sequence[str], end: int | None, original: Original) -> bool:
    """Whether a tool call starts above `end`, with nothing before it that is the file's code."""
    calls = Finder(lines, original)
    above = ""
    for index, line in enumerate(lines[:end]):
        if not above.endswith(tuple("([{,=")) and (not above or not line.startswith((" ", "\t"))) and calls.at(index):
            return True
        if toggles_string(line) or is_marker(line) or (is_telling(line) and original.has(line)):
            break
        above = line.rstrip() or above
    return False


def _is_code(line: str) -> bool:
    return line.rstrip().endswith((";", "}", ")", "]")) or line.strip() == "end" or is_marker(line)


def _wraps_document(lines: Sequence[str], first: int, fence: fences.Fence, original: Original) -> bool:
    """Whether an answer for a Markdown file has its edit inside a fence, or is Markdown with code samples."""
    above = trimmed(lines[:first])
    if (not above and not fence.info) or (original.path.endswith((".txt", ".rst")) and not original.has(lines[first])):
        return True
    if above and (paths.on_own_line(above[-1], original.path) or _greets(above[0])):
        return True
    for index in range(first, len(lines)):
        found = fences.fence_of(lines[index])
        if found and (kind_of_language(found.language) in ("document", "diff") or paths.in_info(found.info)):
            return not original.has(lines[index]) or not original.share(above)
        if format_at(lines, index) and not original.has(lines[index]):
            return True
    if _holds_call(lines[first + 1 :], original):
        return True
    is_fenced = False
    for line in lines:
        is_fenced ^= line.startswith("```")
        if not is_fenced and (is_dots(line) or is_marker(line) or (is_telling(line) and original.has(line))):
            return False
    return bool(above) and original.exists and not above[0].startswith(("#", "<"))


def _holds_call(lines: Sequence[str], original: Original) -> bool:
    """Whether the lines in a fence open with a call for this very document, which no sample in it would be."""
    from fapply.answer.calls import shell

    name = "".join(paths.parts(original.path)[-1:])
    if not lines or not any(name in line for line in lines):
        return False
    found = Finder(lines, original).at(0)
    return bool(found and found.calls[0].path) or shell.is_command(lines[:3], original)


def _opens(lines: Sequence[str], index: int, original: Original) -> bool:
    line = lines[index]
    if fence := fences.fence_of(line):
        if fence.margin == " * " or (fence.margin.strip() and original.has(line)):
            # It is a sample in a block comment.
            return False
        # A row of tildes underlines a heading.
        return fence.run[0] == "`" or bool(fence.info) or not index or not lines[index - 1].strip()
    return bool(format_at(lines, index) or fences.opener_after_words(line))
