"""Where a fenced block ends.

Models nest fences of one length, which CommonMark would close at the first inner one and so lose the rest:

    ```markdown
    ```sh
    make
    ```
    The end of the file.
    ```
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from fapply.answer import paths
from fapply.answer.formats import SEARCH_REPLACE
from fapply.answer.kinds import kind_of_file, kind_of_language
from fapply.answer.text import is_sentence, toggles_string
from fapply.text.patterns import lazy_compile

_FENCE = lazy_compile(r"([ \t]*(?:(?:[-*]|\d{1,3}[.)]) +|> ?)?)(`{3,}|~{3,})([^`]*)")
_AFTER_WORDS = r"([^\W\d_a-z][^`]*(?:`[^`]+`[^`]*)*[:.：。]) ?(`{3,}[\w+#-]+)"

#: CommonMark lets a closing fence stand this many columns further in than its opener.
CLOSER_SLACK = 3


class Fence(NamedTuple):
    margin: str
    run: str
    info: str

    @property
    def language(self) -> str:
        return re.split(r"[\s:{,]", self.info.lstrip("{."), maxsplit=1)[0].lower()

    def can_close(self, opener: Fence) -> bool:
        return not self.info and self.run.startswith(opener.run)


def fence_of(line: str) -> Fence | None:
    found = _FENCE.fullmatch(line) if "```" in line or "~~~" in line else None
    if not found or (found[2][0] == "~" and "~" in found[3]):
        return None
    return Fence(found[1], found[2], found[3].strip())


def opener_after_words(line: str) -> tuple[str, str] | None:
    """Split a line such as "Here it is: ```python" into its words and its fence."""
    found = re.fullmatch(_AFTER_WORDS, line.rstrip()) if "```" in line and line[0] != "`" else None
    return (found[1], found[2]) if found else None


def closer_of(lines: Sequence[str], start: int, opener: Fence, is_document: bool) -> int | None:
    """The line that closes the fence at `start`. In a document, fences are content as well."""
    depth = 0
    in_string = False
    search_end = start
    further_in = glued = None
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if SEARCH_REPLACE.starts(lines, index):
            search_end = _search_end(lines, index)
        in_string ^= toggles_string(line)
        fence = fence_of(line)
        if not fence and not (depth or in_string or index < search_end) and _ends_in_fence(line, opener):
            glued = glued or index
        if fence and glued and (fence.info or _follows_words(lines, glued, index)):
            return glued
        if not fence or not fence.run.startswith(opener.run) or index < search_end:
            continue
        underlines = is_document and len(fence.run) > len(opener.run) and 0 < len(lines[index - 1]) <= len(line)
        if underlines or fence.margin.strip() not in ("", opener.margin.strip()):
            continue
        if len(fence.margin) > len(opener.margin):
            if fence.can_close(opener) and len(fence.margin) <= len(opener.margin) + CLOSER_SLACK:
                further_in = index
        elif depth and not fence.info:
            depth -= 1
        elif fence.info or ((is_document or in_string) and _opens_inner_block(lines, index, opener, in_string)):
            depth += 1
        else:
            return index
    # A diff's context line may be a fence, so one further in closes only when it is the last word.
    return glued or (further_in if opener.language not in ("diff", "patch") and not (depth or is_document) else None)


def _follows_words(lines: Sequence[str], start: int, index: int) -> bool:
    above = next((lines[at] for at in range(index - 1, start, -1) if lines[at].strip()), "")
    return is_sentence(above) and above.rstrip("* ").endswith((":", "："))


def _ends_in_fence(line: str, opener: Fence) -> bool:
    """Whether the closing fence may stand right behind this line of code. A comment may hold a sample's fence."""
    code = line.rstrip().removesuffix(opener.run)
    return code != line.rstrip() and opener.run not in code and bool(code.strip(" \t#/*!+->`~"))


def is_doubled(lines: Sequence[str], start: int, opener: Fence, path: str) -> bool:
    """Whether another opening fence follows at once. In a document, that one is content."""
    second = fence_of(lines[start + 1]) if start + 1 < len(lines) else None
    if not second or not second.info or second.run != opener.run or paths.in_info(opener.info):
        return False
    return opener.info in ("", second.info) and "document" not in (
        kind_of_file(path),
        kind_of_language(opener.language),
    )


def is_closed_twice(lines: Sequence[str], end: int, is_doubled: bool) -> bool:
    """Whether a second closing fence follows. The fence of another block has code right below it."""
    is_repeated = end + 1 < len(lines) and lines[end + 1].strip() == lines[end].strip()
    return is_repeated and (is_doubled or end + 2 == len(lines) or not lines[end + 2].strip())


def unfenced(lines: Sequence[str], path: str) -> Sequence[str]:
    """The lines without one more fence around them all. In a document it is content, unless it says `markdown`."""
    opener = fence_of(lines[0]) if len(lines) > 1 else None
    if not opener or lines[-1].strip() != opener.run or opener.margin.strip():
        return lines
    is_content = kind_of_file(path) == "document" and kind_of_language(opener.language) not in ("document", "diff")
    return lines if is_content else lines[1:-1]


def content(lines: Sequence[str], opener: Fence) -> list[str]:
    """The lines up to the closing fence, without the margin of the list item or the quotation that they stand in."""
    lines = lines[:-1] if fence_of(lines[-1]) else [*lines[:-1], lines[-1].rstrip().removesuffix(opener.run)]
    if ">" in opener.margin:
        return [line.removeprefix(opener.margin) if line.strip() != ">" else "" for line in lines]
    margin = opener.margin if not opener.margin.strip() else " " * len(opener.margin)
    if all(line.startswith(margin) or not line.strip() for line in lines):
        return [line.removeprefix(margin) for line in lines]
    return list(lines)


def _search_end(lines: Sequence[str], start: int) -> int:
    """The line that closes the SEARCH block at `start`, whose fences are content. One that is left open has none."""
    from fapply.answer.formats import search_replace

    for index in range(start + 1, len(lines)):
        if search_replace.closes(lines[index]):
            return index
        if search_replace.starts(lines, index):
            break
    return start


def _opens_inner_block(lines: Sequence[str], index: int, opener: Fence, in_string: bool) -> bool:
    """A bare fence opens a block when code follows it at once and the next fence is bare too."""
    later = (fence for at in range(index + 1, len(lines)) if (fence := fence_of(lines[at])))
    following = next((fence for fence in later if fence.run.startswith(opener.run)), None)
    if following is None or following.info:
        return False
    return bool(lines[index + 1].strip()) and (not in_string or next(later, None) is not None)
