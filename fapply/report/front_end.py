"""How one front end is spoken to: the ways out that it has, what it calls them, and how much room there is."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

#: What a line of words is, for a terminal to colour it by: code is a quoted line, and + and - are a change to one.
Kind = Literal["problem", "warning", "heading", "advice", "plain", "code", "+", "-"]
Line = tuple[Kind, str]

_OPTION = r"(?<![\w-])--[a-z][a-z-]*"
_COMMAND_LINE = rf"{_OPTION}|\bFILE\b|`fapply "
#: The user's own code, which may look like an option.
_QUOTED = r"`(?!fapply |--whole\b)[^`]*`"


class FrontEnd(NamedTuple):
    #: Given `HUNK=N` for each doubt in turn, the way to take those candidates.
    pick: Callable[[Sequence[str]], str] | None = None
    #: The way to say where a hunk belongs.
    place: str = ""
    #: What follows "To take it back", with {} for the ID.
    undo: str = ""
    #: Its names for the command's options, where it has no command line. An option that is not here is never offered.
    arguments: Mapping[str, str] | None = None
    #: The size of its screen.
    columns: int = 80
    lines: int = 24

    @property
    def is_program(self) -> bool:
        """A program knows what it sent, and pays for each token."""
        return self.arguments is not None

    def named(self, text: str) -> str:
        """The text with each option under this front end's name for it."""
        if not (names := self.arguments):
            return text
        pattern = rf"{_QUOTED}|`(--whole) FILE`|({_OPTION})"
        return re.sub(pattern, lambda found: names.get(found[1] or found[2], found[0]), text)

    def usable(self, advice: str) -> str:
        """The advice without the sentences and alternatives that need a command line."""
        if not self.is_program:
            return advice
        quotes = iter(re.findall(_QUOTED, advice := self.named(advice)))
        # Each quotation is set aside under a NUL, so that its own punctuation cuts nothing.
        sentences = re.split(r"(?<=[.?]) (?=[A-Z`\0-])", re.sub(_QUOTED, "\0", advice.replace("\0", "")))
        kept = []
        for sentence in sentences:
            ways = [
                (bool(re.search(_COMMAND_LINE, way)), re.sub("\0", lambda _: next(quotes, ""), way))
                for way in re.split(r"[,;] or ", sentence)
            ]
            text = ", or ".join(way for needs_command, way in ways if not needs_command)
            text = text[:1].upper() + text[1:] if ways[0][0] else text
            kept.append(text + "." * bool(text and ways[-1][0]))
        return " ".join(filter(None, kept))
