"""Turn a hunk and its place into splices. Context is never rewritten, however loosely it matched."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from fapply.answer.edit import Hunk
from fapply.merge.diff.indent import added_lines
from fapply.merge.diff.index import Index
from fapply.merge.diff.match import Match
from fapply.merge.plan import Candidate, Doubt, Splice
from fapply.text.indentation import indent_of

_CLOSER = re.compile(r"[)\]}]+[,;]?|end|</[\w.-]*>")


class Outcome(NamedTuple):
    """What a hunk comes to at one place. There is a second candidate only with a doubt."""

    candidates: tuple[Candidate, ...]
    doubt: Doubt | None = None
    assumption: str = ""


def outcome(index: Index, hunk: Hunk, match: Match) -> Outcome:
    if match.done:
        return Outcome((Candidate((), match.start, match.end, "already there"),))
    first: list[Splice] = []
    second: list[Splice] = []
    doubt = None
    added, certain = added_lines(index, hunk, match.at, match.fit)
    # A blank line among added ones, where the file has none, has lost its `+`.
    added |= {number: "" for number in hunk.inner_blanks if match.at[number] is None}
    for run in _joined(hunk.runs, match):
        # A line that is removed only to be added again is context, and stays as the file spells it.
        respelled = {
            hunk.lines[number][1]: index.lines[line]
            for number in run
            if (line := match.at[number]) is not None and index.lines[line].strip() != hunk.lines[number][1].strip()
        }
        lines = tuple(respelled.get(hunk.lines[number][1], added[number]) for number in run if number in added)
        one, other, forgotten = _splice(index, match, run, lines)
        first += trimmed(index.lines, one)
        second += trimmed(index.lines, other)
        if forgotten is not None:
            shown = excerpt(index.lines[forgotten])
            message = f"It leaves out line {forgotten + 1}, `{shown}`, just where it makes its change."
            doubt = Doubt("ambiguous", message, "Show that line, as context or as removed.")
        elif not certain and index.language.offside and not doubt:
            message = (
                f"It is not indented as line {match.start + 1} and those below, so its new lines' depth is unclear."
            )
            doubt = Doubt("ambiguous", message, "Indent the hunk as the file is.")
    ways = dict.fromkeys((tuple(first), tuple(second)))
    return Outcome(tuple(Candidate(way, match.start, match.end, _evidence(match)) for way in ways), doubt)


def _joined(runs: Sequence[range], match: Match) -> list[range]:
    """Runs with nothing but blank lines between them that the file lacks are one change."""
    joined: list[range] = []
    for run in runs:
        between = match.at[joined[-1].stop : run.start] if joined else ()
        is_one = between and all(line is None for line in between)
        joined.append(range(joined.pop().start, run.stop) if is_one else run)
    return joined


def _splice(index: Index, match: Match, run: range, added: tuple[str, ...]) -> tuple[Splice, Splice, int | None]:
    """A run's splice. If a forgotten line lies in its way: the other way to read it, and that line."""
    removed = [line for number in run if (line := match.at[number]) is not None]
    if removed:
        start, end = removed[0], removed[-1] + 1
        inside = [line for line in match.skipped if start < line < end]
        kept = tuple(index.lines[line] for line in inside)
        return Splice(start, end, kept + added), Splice(start, end, added), inside[0] if inside else None
    above, below = match.around(run)
    start = match.start if above is None else above
    inside = [line for line in match.skipped if below is not None and start <= line < below]
    if inside and below is not None and any(map(str.strip, added)):
        early, late = Splice(start, start, added), Splice(below, below, added)
        sure = _by_depth(index, inside, early, late)
        return (sure, sure, None) if sure else (early, late, inside[0])
    return Splice(start, start, added), Splice(start, start, added), None


def _by_depth(index: Index, forgotten: Sequence[int], early: Splice, late: Splice) -> Splice | None:
    """New lines go before a forgotten closer if they stand deeper than it, and otherwise after it."""
    if not all(_CLOSER.fullmatch(index.line_keys[line]) for line in forgotten):
        return None
    depth = len(indent_of(next(line for line in early.lines if line.strip())))
    inside = {depth > len(indent_of(index.lines[line])) for line in forgotten}
    has_closer = _CLOSER.match(next(line for line in early.lines if line.strip()).lstrip()[0])
    return None if len(inside) > 1 or has_closer else early if inside.pop() else late


def trimmed(lines: Sequence[str], splice: Splice) -> tuple[Splice, ...]:
    """The splice without the lines that it would only write again, if anything is left of it."""
    start, end, first, last = splice.start, splice.end, 0, len(splice.lines)
    while start < end and first < last and lines[start] == splice.lines[first]:
        start, first = start + 1, first + 1
    while start < end and first < last and lines[end - 1] == splice.lines[last - 1]:
        end, last = end - 1, last - 1
    return (Splice(start, end, splice.lines[first:last]),) if start < end or first < last else ()


def excerpt(line: str) -> str:
    text = line.strip()
    return text if len(text) <= 80 else text[:77] + "..."


def _evidence(match: Match) -> str:
    notes = [
        *(["reindented"] if match.fit.kind != "exact" else []),
        *(f"line {line + 1} left out" for line in match.skipped),
        *(f"line {line + 1} misquoted" for line in match.misquoted),
    ]
    if notes:
        return "the old lines, " + ", ".join(notes)
    return "the old lines, white space aside" if match.cost else "the old lines, exactly"
