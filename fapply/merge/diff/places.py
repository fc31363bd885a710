"""All the places of one hunk, with the question "is it already there?" settled for each.

    import time                    import time
    +from collections import deque    in a file with    from collections import deque

The old lines match here, and applying the hunk would add its line twice. So the new lines are looked for too, and
where the two sides match on the same lines, the one that explains more of them wins.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from fapply.answer.edit import Hunk
from fapply.answer.text import is_telling
from fapply.merge.diff.index import Index
from fapply.merge.diff.match import LONGEST_GAP, Match, Side, similar
from fapply.text.folding import folded

#: A line this similar to a removed one may be that line, misquoted, so the removal has not been shown to be done.
RESEMBLES = 0.6


class Places(NamedTuple):
    matches: list[Match]
    #: Those of them that have the old lines as well as the new.
    shadowing: list[Match]
    #: There are too many to list, and these are a sample.
    crowded: bool


def find_places(index: Index, hunk: Hunk, hints: Sequence[int]) -> Places:
    old, new = Side(index, hunk, done=False), Side(index, hunk, done=True)
    todo, crowded = old.tight(hints)
    if all(match.fit.kind == "irregular" for match in todo) and not crowded:
        todo += old.loose()
    if hunk.old == hunk.new:
        return Places(todo, [], crowded)
    done = new.tight(hints)[0]
    if all(match.fit.kind == "irregular" for match in done) and not crowded:
        done += new.loose()
    shadowing: list[Match] = []
    alone: list[Match] = []
    for match in done:
        met = [other for other in todo if match.overlaps(other)]
        if all(_is_done(match, other, len(new.keys) - len(old.keys)) for other in met):
            (shadowing if met else alone).append(match)
    todo = [match for match in todo if not any(map(match.overlaps, shadowing))]
    believed = [match for match in alone if _is_evidence(index, hunk, match, len(shadowing) + len(alone))]
    return Places(todo + shadowing + believed, shadowing, crowded)


def _is_done(done: Match, todo: Match, growth: int) -> bool:
    """Which side wins where both match. The hunk makes the file `growth` rows longer."""
    if done.slips != todo.slips:
        return done.outweighs(todo) if done.slips > todo.slips else not todo.outweighs(done)
    more = done.words - todo.words
    contains = done.start <= todo.start and todo.end <= done.end, todo.start <= done.start and done.end <= todo.end
    if more and contains[more < 0]:
        return more > 0
    # A closer that is added or removed is told from its neighbours by its depth alone.
    irregular = done.fit.kind == "irregular", todo.fit.kind == "irregular"
    if irregular[0] != irregular[1]:
        return irregular[1]
    if growth and contains[growth < 0]:
        return growth > 0
    if abs(done.cost - todo.cost) > 1e-6:
        return done.cost < todo.cost
    return done.end - done.start > todo.end - todo.start


def _is_evidence(index: Index, hunk: Hunk, match: Match, count: int) -> bool:
    """Whether finding the new lines shows that the hunk was applied, and not merely that such lines exist."""
    if not any(sign == " " and text.strip() for sign, text in hunk.lines):
        added = "".join(hunk.new)
        return count == 1 and (is_telling(added) or similar(added, "".join(hunk.old), RESEMBLES))
    filled = [(sign, text) for sign, text in hunk.lines if text.strip()]
    is_deletion = all(sign != "+" for sign, _ in filled)
    if is_deletion and (count > 1 or match.slips) and all(folded(text) in index.counts for _, text in filled):
        return False
    above, below = index.position(match.start), index.position(match.end)
    return _is_gone(index, filled, range(max(above - LONGEST_GAP, 0), above)) and _is_gone(
        index, filled[::-1], range(below, min(below + LONGEST_GAP, len(index.rows)))
    )


def _is_gone(index: Index, lines: Sequence[tuple[str, str]], beyond: range) -> bool:
    """Lines removed at a hunk's edge have no context on their far side, so look there for them."""
    edge = lines[: next(place for place, (sign, _) in enumerate(lines) if sign == " ")]
    if not edge or any(sign == "+" for sign, _ in edge):
        return True
    if all(folded(text) in index.counts for _, text in edge):
        return False
    nearby = [index.lines[index.rows[row]] for row in beyond]
    removed = [text for _, text in edge[-LONGEST_GAP:] if is_telling(text)] or [edge[-1][1]]
    return not any(similar(text, line, RESEMBLES) for text in removed for line in nearby)
