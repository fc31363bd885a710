"""A block of an answer, as it passes from stage to stage."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from fapply.answer.edit import Edit
from fapply.text.markers import is_marker

if TYPE_CHECKING:
    from fapply.answer.calls.call import Call
    from fapply.answer.formats import Format

#: How a block's file is known: the path is on or right above the block, it heads the block's section, a sentence
#: points at it, or it is merely the last file that was named.
Basis = Literal["label", "heading", "sentence", "carried"]

#: Only the end of the prose introduces a block.
LEAD_LENGTH = 300


class Block(NamedTuple):
    lines: tuple[str, ...]
    #: The answer's lines since the block before.
    prose: tuple[str, ...] = ()
    #: What follows the opening fence.
    info: str = ""
    language: str = ""
    #: None for a snippet.
    format: Format | None = None
    #: The tool call that holds the block.
    call: Call | None = None
    fenced: bool = False
    #: More of the answer follows, so the block was not cut off.
    closed: bool = False
    #: The block's file, once it is labelled.
    path: str | None = None
    basis: Basis = "carried"

    @property
    def lead(self) -> str:
        """The last sentence before the block. What it quotes, such as a heading, is put in backticks like code."""
        return _last_sentence(next((line for line in reversed(self.prose) if line.strip()), "")[-LEAD_LENGTH:].strip())

    @property
    def opening(self) -> str:
        """The words by which a message names the block."""
        return next((line.strip() for line in self.lines if line.strip() and not is_marker(line)), "...")[:60]


@lru_cache(maxsize=32)
def _last_sentence(line: str) -> str:
    if any(quote in line for quote in '"“「『«'):
        line = re.sub(r'["“「『«]([^"“”「」『』«»`]{1,80})["”」』»]', r"`\1`", line)
    if any(stop in line for stop in (". ", "! ", "? ", "。", "！", "？")):
        return re.split(r"(?<=[.!?]) +(?=[A-ZÀ-ÞА-Я가-힣])|(?<=[。！？])(?=\w|`)", line)[-1]
    return line


class Part(NamedTuple):
    """What one block asks of one file."""

    block: Block
    edit: Edit

    @property
    def added(self) -> Sequence[str]:
        """The lines that the part may write."""
        if self.edit.snippets:
            return self.block.lines
        return [text for hunk in self.edit.hunks for sign, text in hunk.lines if sign == "+"]
