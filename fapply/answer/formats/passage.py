"""What the formats share: the text that they are given, and hunks made from signed lines or from two halves."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from fapply.answer.text import Original, likeness
from fapply.errors import Refusal
from fapply.text.linediff import opcodes

Signed = tuple[tuple[str, str], ...]

#: Two list items with more than this share of their words in common may be one item, reworded.
REWORDED = 0.6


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


def with_list_items(body: list[str], original: Original, is_counted: bool = False) -> list[str]:
    """Give a sign to each `- item` that has none: one that the file has with its dash, and not without."""
    is_item = [line.startswith("- ") and original.has(line) and not original.has(line[1:]) for line in body]
    items = list(compress(body, is_item))
    changes = [line for item, line in zip(is_item, body, strict=True) if not item and line.startswith(("+", "-"))]
    # Beside `+ item`, the dash is a sign and the list's own dash is left out on both sides.
    if not items or any(re.match(r"\+ [^ -]", line) for line in changes):
        return body
    # Where the counts say so, nothing else changes, or the items that stay have their space, the dash is both.
    has_spaced_items = any(line.startswith(" - ") for line in body) and not any(line[0] == "-" for line in changes)
    is_removal = is_counted or not changes or has_spaced_items
    is_reworded = len(items) == 1 and len(changes) == 1 and likeness(items[0], changes[0]) > REWORDED
    if changes and not is_counted and is_removal != is_reworded:
        message = f"`{items[0][:60]}` has no sign before its dash, so it may stay or go."
        raise Refusal("ambiguous", message, "Start a list item that stays with a space, and one that goes with `--`.")
    return [("-" if is_removal else " ") * item + line for item, line in zip(is_item, body, strict=True)]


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
