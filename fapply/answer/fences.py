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

from fapply.answer.formats import search_replace
from fapply.answer.text import toggles_string

_FENCE = re.compile(r"([ \t]*(?:(?:[-*]|\d{1,3}[.)]) +|> ?)?)(`{3,}|~{3,})([^`]*)")
_AFTER_WORDS = re.compile(r"([A-Z][^`]*(?:`[^`]+`[^`]*)*[:.]) ?(`{3,}[\w+#-]+)")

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
    found = _AFTER_WORDS.fullmatch(line.rstrip()) if "```" in line else None
    return (found[1], found[2]) if found else None


def closer_of(lines: Sequence[str], start: int, opener: Fence, is_document: bool) -> int | None:
    """The line that closes the fence at `start`. In a document, fences are content as well."""
    depth = 0
    in_string = False
    search_end = start
    further_in = None
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if search_replace.starts(lines, index):
            search_end = _search_end(lines, index)
        in_string ^= toggles_string(line)
        fence = fence_of(line)
        if not fence or not fence.run.startswith(opener.run) or index < search_end:
            continue
        if fence.margin.strip() not in ("", opener.margin.strip()):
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
    return further_in if opener.language not in ("diff", "patch") and not depth and not is_document else None


def content(lines: Sequence[str], opener: Fence) -> list[str]:
    """A block's lines without the margin of the list item or the quotation that it stands in."""
    if ">" in opener.margin:
        return [line.removeprefix(opener.margin) if line.strip() != ">" else "" for line in lines]
    margin = opener.margin if not opener.margin.strip() else " " * len(opener.margin)
    if all(line.startswith(margin) or not line.strip() for line in lines):
        return [line.removeprefix(margin) for line in lines]
    return list(lines)


def _search_end(lines: Sequence[str], start: int) -> int:
    """The line that closes the SEARCH block at `start`, whose fences are content. One that is left open has none."""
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
