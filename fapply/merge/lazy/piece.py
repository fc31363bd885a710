"""A snippet, parsed as a piece of the file, so that its members can be compared with the file's."""

from __future__ import annotations

from itertools import groupby

from fapply.merge.lazy.hunks import Gap, Line
from fapply.merge.lazy.outline import Outline
from fapply.text.structure import piece_members


class Piece:
    """The line numbers of `members` index `rows`."""

    def __init__(self, items: list[Line | Gap], outline: Outline) -> None:
        self.outline = outline
        #: The snippet's lines and markers, with `None` for each blank line.
        self.rows: list[Line | Gap | None] = []
        for item in items[:-1]:
            self.rows += [*[None] * item.blanks, item]
        self.edge = items[-1]
        self._keys = {item.key for item in items if isinstance(item, Line)}
        texts = [" " * item.indent + item.text.lstrip() if isinstance(item, Line) else "" for item in self.rows]
        if outline.language.prose:
            self._drop_closing_fences(texts)
        markers = {row for row, item in enumerate(self.rows) if isinstance(item, Gap)}
        self.members = piece_members(texts, outline.source.path, markers)

    def lines(self, start: int, end: int) -> list[Line]:
        return [item for item in self.rows[start:end] if isinstance(item, Line)]

    def markers(self, start: int, end: int) -> list[Gap]:
        return [item for item in self.rows[start:end] if isinstance(item, Gap)]

    def shows(self, key: str) -> bool:
        return key in self._keys

    def _drop_closing_fences(self, texts: list[str]) -> None:
        """A hunk may start inside a code block. Its first fence then closes that block, and must not open one."""
        for _, hunk in groupby(range(len(texts)), lambda row: isinstance(self.rows[row], Gap)):
            fences = [row for row in hunk if texts[row].lstrip().startswith("```")]
            if len(fences) % 2 and texts[fences[0]].strip() == "```":
                texts[fences[0]] = ""
