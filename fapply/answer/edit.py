"""What reading an answer yields: for each file, one edit."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple


class Snippet(NamedTuple):
    """A block of lazy code, or a whole file: text that does not state which old lines it replaces."""

    lines: tuple[str, ...]
    #: The answer's words that lead up to the block. They are evidence for removal and placement.
    prose: str = ""
    #: The block stood in a fence that was closed, so it was not cut off.
    fenced: bool = False
    #: The answer ends on the block's last line, with no newline.
    ragged: bool = False
    #: The answer gives the block as the whole new file: by a tool call that writes it, or in so many words.
    whole: bool = False


@dataclass(frozen=True)
class Hunk:
    """A change that states its old lines."""

    #: Each line with its sign: " " for context, "-" for removed, "+" for added.
    lines: tuple[tuple[str, str], ...]
    #: Where the answer says that the old lines start, and the new ones once it is applied (from 1). Often wrong.
    line: int | None = None
    new_line: int | None = None
    #: The header's counts agree with the body, as they do when a program wrote it.
    counted: bool = False
    #: Lines that come before the hunk, outermost first: the text after `@@`.
    scopes: tuple[str, ...] = ()
    #: The hunk ends where the file does.
    at_end: bool = False
    #: The hunk's added lines are the whole new file, whatever it held.
    replaces_file: bool = False
    format: Literal["unified", "search-replace", "patch"] = "unified"
    #: The change is meant for every place where the old lines fit: a tool call's `replace_all`.
    every: bool = False
    #: The halves are exact text, cut at each newline: no line is a marker, and the outer ones may be parts of lines.
    literal: bool = False
    #: The answer's words that lead up to the hunk's block. They may name the definition that it is in.
    prose: str = field(default="", compare=False)

    @cached_property
    def old(self) -> list[str]:
        return [text for sign, text in self.lines if sign != "+"]

    @cached_property
    def new(self) -> list[str]:
        return [text for sign, text in self.lines if sign != "-"]

    @cached_property
    def runs(self) -> list[range]:
        """The stretches of changed lines: each some removed lines with the added ones that take their place."""
        signs = "".join(sign for sign, _ in self.lines)
        return [range(*found.span()) for found in re.finditer(r"-+\+*|\+[-+]*", signs)]

    @cached_property
    def inner_blanks(self) -> frozenset[int]:
        """The blank lines of context that stand between two added lines."""
        signs = "".join("_" if sign == " " and not text.strip() else sign for sign, text in self.lines)
        return frozenset(at for found in re.finditer(r"(?<=\+)_+(?=\+)", signs) for at in range(*found.span()))


class Edit(NamedTuple):
    """All that an answer asks of one file."""

    #: The path as the answer gives it, if it does.
    path: str | None = None
    action: Literal["update", "create", "delete"] = "update"
    moved_to: str | None = None
    hunks: tuple[Hunk, ...] = ()
    snippets: tuple[Snippet, ...] = ()
    #: All of the answer's words outside its blocks.
    prose: str = ""
    #: Warnings: what was left out although it may have been meant, each in a few words that say which block and why.
    asides: tuple[str, ...] = ()
    #: What a git diff says that the file's executable bit becomes, if it says so.
    executable: bool | None = None
    #: The blocks that are plainly no edit, such as a command or its output, in the same form as `asides`.
    skipped: tuple[str, ...] = ()
