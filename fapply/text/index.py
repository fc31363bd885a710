"""A text's lines that are not blank, in the form in which a strategy compares them."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import compress, count


class LineIndex:
    """A line's *key* is what `key_of` leaves of it. A *position* counts only the lines whose key is not empty."""

    def __init__(self, lines: Sequence[str], key_of: Callable[[str], str]) -> None:
        self.line_keys = list(map(key_of, lines))
        #: For each position, its line's number (from 0) and its key.
        self.rows = list(compress(count(), self.line_keys))
        self.keys = list(filter(None, self.line_keys))

    def position(self, line: int) -> int:
        """That of this line or, for a blank one, of the next that is not."""
        return bisect_left(self.rows, line)
