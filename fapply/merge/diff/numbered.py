"""A diff whose every number is right, as a program's are. It goes where it says, however little context it has.

    @@ -21,0 +22 @@
    +

Searched for hunk by hunk, a blank line or a lone `}` fits everywhere, and is everywhere already there.
"""

from __future__ import annotations

from collections.abc import Sequence

from fapply.answer.edit import Hunk
from fapply.merge.diff.indent import fit
from fapply.merge.diff.index import Index
from fapply.merge.diff.match import Match


def as_numbered(index: Index, hunks: Sequence[Hunk]) -> list[Match] | None:
    """Each hunk's match, if the file is exactly as the diff finds it, or exactly as it leaves it, and not both."""
    if not all(hunk.counted for hunk in hunks):
        return None
    has_old = [_has(index, hunk.line, hunk.old) for hunk in hunks]
    has_new = [_has(index, hunk.new_line, hunk.new) for hunk in hunks]
    # An insertion leaves its old lines in place, and a deletion finds its new ones there.
    is_done = all(has_new) and any(hunk.new for hunk in hunks)
    if is_done and not (all(has_old) and any(len(hunk.old) >= len(hunk.new) for hunk in hunks)):
        return [stated_match(index, hunk, done=True) for hunk in hunks]
    repeats = any(len(hunk.new) > len(hunk.old) > 0 and _has(index, hunk.line, hunk.new) for hunk in hunks)
    if all(has_old) and not is_done and not repeats and any(hunk.old for hunk in hunks):
        return [stated_match(index, hunk, done=False) for hunk in hunks]
    return None


def _has(index: Index, number: int | None, lines: list[str]) -> bool:
    start = (number or 0) - 1
    return 0 <= start <= len(index.lines) and index.lines[start : start + len(lines)] == lines


def stated_match(index: Index, hunk: Hunk, done: bool) -> Match:
    """The match of a hunk whose lines stand exactly at its number."""
    start = end = ((hunk.new_line if done else hunk.line) or 1) - 1
    at: list[int | None] = []
    for sign, _ in hunk.lines:
        is_there = sign != ("-" if done else "+")
        at.append(end if is_there else None)
        end += is_there
    return Match(done, tuple(at), start, end, (), (), fit(index, hunk, at), cost=0.0, words=0)
