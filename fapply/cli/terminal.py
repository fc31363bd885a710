"""Writing to a stream that may be a terminal, a closed pipe or missing."""

from __future__ import annotations

import os
import re
import sys
from contextlib import suppress
from typing import TextIO

from fapply.errors import FapplyError

#: Control characters, and those that reorder text on the screen or stand for undecodable bytes.
_UNSAFE = "[\0-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def visible(line: str) -> str:
    """A line that a terminal will show rather than obey."""
    return line if line.isprintable() else re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], line)


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def write(stream: TextIO | None, data: str | bytes) -> bool:
    """Output comes after the write to the files, so a reader that has gone away is no error: that returns False."""
    if stream is None:
        return False
    try:
        stream.flush()
        stream.buffer.write(data if isinstance(data, bytes) else data.encode(stream.encoding, "backslashreplace"))
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # Or Python would try again as it exits.
        if stream is sys.stdout and not isinstance(error, BrokenPipeError):
            raise FapplyError("io", f"Cannot write to stdout: {error.strerror}.") from error
        return False
    return True


def flush() -> None:
    with suppress(FapplyError):
        write(sys.stdout, b"")


def size_of(stream: TextIO | None) -> tuple[int, int]:
    """Columns and lines. What is no terminal counts as 80 by 24."""
    columns = lines = 0
    with suppress(OSError, ValueError):
        columns, lines = os.get_terminal_size(stream.fileno()) if stream else (0, 0)
    if (given := os.environ.get("COLUMNS", "")).isdecimal():
        columns = max(int(given), 20)
    return columns or 80, lines or 24
