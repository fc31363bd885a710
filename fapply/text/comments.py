"""Which lines are comments. Those inside a block comment need not look like one."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache

from fapply.text.languages import Language

#: For each start of a comment, the pattern of a block from its opener to its closer, or to the end of the text.
_BLOCKS = {
    "/*": r"\{?/\*.*?(?:\*/|\Z)",
    "<!--": r"<!--.*?(?:-->|\Z)",
    "--": r"--\[(?P<level>=*)\[.*?(?:\](?P=level)\]|\Z)",
}
#: In characters: a longer line is not read as a template's comment.
_LONGEST = 400
#: A template's comment may stand in a file of any language.
_TEMPLATE_BLOCK = r"\{#[-\s].*?(?:#\}|\Z)"


def is_comment(line: str, language: Language) -> bool:
    """Whether a line, read alone, is nothing but a comment. `/* package */ class Cart {` is code."""
    text = line.strip()
    if text.startswith("/*") and text.rpartition("*/")[2] not in (text, "", ",", ";"):
        return False
    if text.startswith("* ") and text.endswith(" {") and language.selectors:
        return False
    if "/*" in language.comments and (text.startswith(("* ", "*\t", "*/", "**/", "{/*")) or text == "*"):
        return True
    return (text.startswith(language.comments) and not text.startswith(("#[", "#!["))) or bool(template_comment(text))


def template_comment(text: str) -> str:
    """The words of a stripped line such as `{{-- words --}}`, `@* words *@` or `<%# words %>`. Else nothing.

    Each template language has its own, but all put a comment's sign behind a bracket of signs, and close that.
    """
    if len(text) < 2 or text[0] not in "{<@[(" or text[1] not in "{%#*-!" or text.startswith("<!"):
        return ""
    found = re.fullmatch(r"[{<@\[(][{%!]{0,2}(?:--|[*#!])\s(.*)\s[-*#%]{0,3}[}>@\])]{1,2}", text[:_LONGEST])
    return found[1].strip() if found else ""


def block_comments(lines: Sequence[str], language: Language) -> Iterator[range]:
    """The lines of each closed comment that starts a line and goes on below it."""
    text = "\n" + "\n".join(lines) + "\n"
    row, done = -1, 0
    for found in _block_pattern(language.comments).finditer(text):
        start, end = found.start() + 1, found.end()
        if end < len(text) and (breaks := text.count("\n", start, end)):
            row, done = row + text.count("\n", done, start), start
            yield range(row, row + breaks + 1)


@cache
def _block_pattern(starts: tuple[str, ...]) -> re.Pattern[str]:
    blocks = [_TEMPLATE_BLOCK, *(_BLOCKS[start] for start in starts if start in _BLOCKS)]
    return re.compile(rf"\n[ \t]*+(?:{'|'.join(blocks)})", re.DOTALL)


def in_docstrings(lines: Sequence[str]) -> set[int]:
    """The lines of the strings in triple quotes that span several."""
    found: set[int] = set()
    for quotes in ('"""', "'''"):
        ends = [at for at, line in enumerate(lines) if quotes in line and line.count(quotes) % 2]
        found.update(at for start, last in zip(ends[::2], ends[1::2], strict=False) for at in range(start, last + 1))
    return found
