"""What the check reports."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

SHOW_CONTEXT = "Show an unchanged line above and below the change."
_LONGEST_QUOTE = 80


class Severity(IntEnum):
    #: The result is written, and the user is told.
    WARNING = 1
    #: The result is written only if the user forces it or picks it.
    DOUBT = 2
    #: The result is never written.
    FATAL = 3


class Finding(NamedTuple):
    severity: Severity
    reason: str
    message: str
    advice: str
    #: The lines of the source that it concerns (from 0, `end` excluded). An insertion has `start == end`.
    start: int
    end: int
    #: The line of the answer that it concerns, if there is one, as the answer wrote it.
    line: str = ""


def quoted(line: str) -> str:
    text = line.strip()
    return f"`{text}`" if len(text) <= _LONGEST_QUOTE else f"`{text[:_LONGEST_QUOTE]}`…"
