"""What the formats share: the text that they are given, and hunks made from signed lines or from two halves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from fapply.text.linediff import opcodes

Signed = tuple[tuple[str, str], ...]


class Passage(NamedTuple):
    lines: Sequence[str]
    #: A closing fence or more of the answer follows, so the passage was not cut off.
    closed: bool
    #: The answer ends here, and without a line ending.
    ragged: bool = False


def signed(body: Sequence[str]) -> Signed:
    """Split off each line's sign. A line with none is context that lost its leading space."""
    return tuple(
        (line[0], line[1:]) if line[:1] in ("+", "-", " ") else (" ", line) for line in body if not is_remark(line)
    )


def counts_of(body: Sequence[str]) -> tuple[int, int]:
    """How many old and how many new lines a hunk's body has."""
    signs = [sign for sign, _ in signed(body)]
    return len(signs) - signs.count("+"), len(signs) - signs.count("-")


def is_remark(line: str) -> bool:
    return line.lstrip("+- ").startswith("\\ No newline at end")


def _slid(longer: Sequence[str], shared: int, starts: range) -> int:
    """Where a stretch that only one half has starts: not at a closer, and with as much context above as below."""
    return min(starts, key=lambda at: (longer[at].lstrip().startswith((")", "]", "}")), abs(2 * at - shared)))


def between(old: Sequence[str], new: Sequence[str]) -> Signed:
    """The signed lines that turn one half into the other."""
    most = min(len(old), len(new))
    head = next((count for count in range(most) if old[count] != new[count]), most)
    tail = next((count for count in range(most) if old[-1 - count] != new[-1 - count]), most)
    if head + tail > most and len(old) != len(new):
        head = _slid(max(old, new, key=len), most, range(most - tail, head + 1))
    tail = min(tail, most - head)
    before, after = old[head : len(old) - tail], new[head : len(new) - tail]
    lines = [(" ", text) for text in old[:head]]
    for tag, start, end, new_start, new_end in opcodes(before, after):
        lines += [(" " if tag == "equal" else "-", text) for text in before[start:end]]
        if tag != "equal":
            lines += [("+", text) for text in after[new_start:new_end]]
    return (*lines, *((" ", text) for text in old[len(old) - tail :]))
