"""What a block is judged against besides the file: the answer's other blocks for that file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from fapply.answer.block import Block, Part
from fapply.answer.text import ANCHORED, Original, defined_by, head_of
from fapply.text.markers import has_marker
from fapply.text.words import says

_RECAP = r"(?i)\b(?:complete|full|whole|entire|final|together|resulting)\b"


class Siblings:
    def __init__(self, parts: Sequence[Part], original: Original) -> None:
        self._parts = parts
        self.has_hunks = any(part.edit.hunks for part in parts)
        #: Of the blocks that are kept so far, or sure to be: the names that they use and define, and their languages.
        self.used: set[str] = set()
        self.defined: set[str] = set()
        self.languages: set[str] = set()
        self.has_started = False
        for part in parts if len(parts) > 1 else ():
            if not part.edit.snippets or _is_about(part.block, original):
                self._note(part)

    def keep(self, part: Part) -> None:
        self.has_started = True
        self._note(part)

    def _note(self, part: Part) -> None:
        self.languages.add(part.block.language)
        # A name in a string or after a dot is a setting that the edit reads, and not one that a block must define.
        self.used.update(re.findall(r"""(?<![\w.'"])\w+""", "\n".join(part.added)))
        self.defined.update(filter(None, map(defined_by, part.added)))

    @cached_property
    def changed(self) -> frozenset[str]:
        """The lines that the hunks add or remove."""
        hunks = (hunk for part in self._parts for hunk in part.edit.hunks)
        return frozenset(text.strip() for hunk in hunks for sign, text in hunk.lines if sign != " ")

    @cached_property
    def ends_in_write(self) -> bool:
        block = self._parts[-1].block
        return bool(block.call and block.call.kind == "write") and not any(map(has_marker, block.lines))

    @cached_property
    def recap(self) -> frozenset[str]:
        """The lines of the last block, if it is given as the complete result."""
        block, edit = self._parts[-1]
        is_complete = says(block.lead, "whole") or re.search(_RECAP, block.lead)
        is_recap = edit.snippets and is_complete and not any(map(has_marker, block.lines))
        return frozenset(map(str.strip, block.lines) if is_recap else ())


def _is_about(block: Block, original: Original) -> bool:
    heads = (head_of(line) for line in block.lines if is_comparable(line))
    return (
        original.fit(block.lines) >= ANCHORED
        or any(map(has_marker, block.lines))
        or all(head in original.heads for head in heads)
    )


def is_comparable(line: str) -> bool:
    """Examples print their result, so a file that prints too is no sign of an edit."""
    return any(map(str.isalnum, line)) and not line.startswith(("print", "console.log", "fmt.Print", "puts "))
