"""Blocks that quote the file, for the answer's words to say what becomes of those lines.

    Replace this:   ```python ... ```    the old lines
    with:           ```python ... ```    the new ones

As two snippets, the first would change nothing and the second might be added beside it.
"""

from __future__ import annotations

import re

from fapply.answer.asides import lead
from fapply.answer.blocks import Block
from fapply.answer.edit import Hunk
from fapply.answer.formats.passage import between
from fapply.answer.text import Original, is_telling
from fapply.text.markers import has_marker

_BEFORE = (
    r"^\W*(?:before|old|original|current(?:ly)?|from|previously|find|replace|change|instead of)(?: \w+){0,2}\W*$"
    r"|\b(?:replace|change|find|locate|swap|instead of) (?:this|these|the following)(?: \w+){0,2}\W*$"
    r"|\b(?:currently|right now|at the moment|used to)\b|\b(?:problem|bug|issue|culprit) is\b"
    r"|\b(?:current|original|old|existing|buggy) (?:code|version|implementation|function|method)"
    r"(?: is| was| looks| reads|\W*$)"
)
_AFTER = (
    r"^\W*(?:after|new|with|to|by|into|use|write|(?:and )?(?:replace|change) (?:it|them|that) (?:with|to))"
    r"(?: \w+){0,2}\W*$"
)
_BESIDE = r"\b(?:add|insert|put)\b.*\b(after|below|before|above) (?:it|that|them|this|those)(?: lines?)?\W*$"
_REMOVE = (
    r"\b(?:remove|delete|drop) (?:this|these|the following)(?: [\w-]+){0,3}(?: (?:from|in|at)(?: \S+){1,6})?\W*$"
    r"|^\W*(?:remove|delete)\W*$"
)


def shows_old_code(block: Block, following: Block, original: Original) -> bool:
    """Whether the block only quotes the file, for the next one to change."""
    if re.search(_AFTER, lead(following)) and re.search(_BEFORE + r"|\b(?:replace|change)\b", lead(block)):
        return True
    code = [line for line in block.lines if not has_marker(line)]
    is_quoted = all(original.has(line) for line in code if line.strip())
    if is_quoted and (re.search(_BEFORE, lead(block)) or re.search(_BESIDE, lead(following))):
        return True
    is_shown_again = not set(filter(is_telling, block.lines)).isdisjoint(following.lines)
    return is_shown_again and "\n" + "\n".join(block.lines) in "\n" + original.text


def paired(old: Block, new: Block, original: Original) -> Hunk | None:
    """The hunk that "replace this" and "with this" state, where both blocks span the same lines."""
    if any(map(has_marker, old.lines + new.lines)) or not original.has_run(old.lines):
        return None
    if beside := re.search(_BESIDE, lead(new)):
        context, added = [(" ", line) for line in old.lines], [("+", line) for line in new.lines]
        return Hunk(tuple(context + added if beside[1] in ("after", "below") else added + context))
    quoted = {line.strip() for line in old.lines}
    shows_more = any(is_telling(line) and original.has(line) and line.strip() not in quoted for line in new.lines)
    if shows_more or not re.search(_AFTER, lead(new)):
        return None
    return Hunk(between(old.lines, new.lines), format="search-replace")


def removal(block: Block) -> Hunk | None:
    """The hunk that "remove these lines" states."""
    if not block.fenced or not re.search(_REMOVE, lead(block)) or any(map(has_marker, block.lines)):
        return None
    return Hunk(tuple(("-", line) for line in block.lines))
