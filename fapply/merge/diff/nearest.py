"""For a hunk that fits nowhere: where it comes closest, and the first line that is wrong."""

from __future__ import annotations

from collections import defaultdict

from fapply.answer.edit import Hunk
from fapply.merge.diff.index import CROWD, Index
from fapply.merge.diff.splices import excerpt
from fapply.merge.plan import Doubt
from fapply.text.folding import folded
from fapply.text.words import words_of

MOST_PLACES = 3
#: Enough of a hunk's lines to tell where it belongs.
MOST_LINES = 50


def no_match(index: Index, hunk: Hunk) -> tuple[Doubt, tuple[tuple[int, int], ...]]:
    old = [text for text in hunk.old if folded(text)]
    starts = _nearest_rows(index, old)
    missing = next((place for place, text in enumerate(old) if folded(text) not in index.counts), None)
    if missing is not None:
        message = f"The file has no line `{excerpt(old[missing])}`."
    else:
        message = "The file has each of its old lines, but not together."
    if starts:
        pairs = [
            (starts[0] + place, text) for place, text in enumerate(old) if 0 <= starts[0] + place < len(index.rows)
        ]
        wrong = [(row, text) for row, text in pairs if index.keys[row] != folded(text)]
        for row, text in [pair for pair in wrong if missing is None or pair[1] == old[missing]][:1]:
            line = index.rows[row]
            expected = f", not `{excerpt(text)}`" if missing is None else ""
            message += f" At the nearest place, line {line + 1} is `{excerpt(index.lines[line])}`{expected}."
    ranges = tuple(
        (index.rows[max(start, 0)], index.rows[min(start + len(old), len(index.rows)) - 1] + 1) for start in starts
    )
    return Doubt("no-match", message, "Copy the old lines from the file as it is now."), ranges


def _nearest_rows(index: Index, old: list[str]) -> list[int]:
    """Each line, or failing that each of its words, votes for where the hunk would start. Rare ones count more."""
    votes: dict[int, float] = defaultdict(float)
    for place, text in enumerate(old[:MOST_LINES]):
        if folded(text) in index.counts:
            voters = [(index.lines_of(text), 1 / index.counts[folded(text)])]
        else:
            words = dict.fromkeys(words_of(text[:300]))
            voters = [
                (lines[:CROWD], 1 / len(lines) / len(words)) for word in words if (lines := index.words.get(word))
            ]
        for lines, weight in voters:
            for line in lines:
                votes[index.position(line) - place] += weight
    chosen: list[int] = []
    for start in sorted(votes, key=lambda start: (-votes[start], start)):
        if len(chosen) == MOST_PLACES or (chosen and votes[start] < votes[chosen[0]] / 2):
            break
        if all(abs(start - other) >= len(old) for other in chosen):
            chosen.append(start)
    return chosen
