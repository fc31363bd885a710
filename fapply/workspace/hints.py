"""Picks and ranges of lines, as the command and the MCP tools take them in text."""

from __future__ import annotations

import re

from fapply.errors import FapplyError


def parse_picks(texts: list[str] | None) -> dict[str, dict[int, int]]:
    """By file name, which is empty where none is given."""
    picks: dict[str, dict[int, int]] = {}
    for text in texts or ():
        if not (found := re.fullmatch(r"(?:(.+):)?(\d{1,9})=(\d{1,9})", text)):
            raise FapplyError("bad-pick", f"--pick is {text!r}.", "Give a hunk and a candidate, as in 2=1.")
        picks.setdefault(found[1] or "", {})[int(found[2])] = int(found[3])
    return picks


def parse_lines(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"(\d{1,9})(?:[:,-](\d{1,9}))?", text)):
        raise FapplyError("usage", f"--lines is {text!r}.", "Give the first and the last line, as in 10:25.")
    return int(found[1]), int(found[2] or found[1])
