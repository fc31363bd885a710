"""The lines that a merge is expected to pass through, each with the chance that the model leaves the route there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import Match, SequenceMatcher
from itertools import groupby

from fapply.model.prompt import CLOSE
from fapply.model.writer import Job
from fapply.text.indentation import margin_of
from fapply.text.linediff import opcodes
from fapply.text.markers import has_marker, is_marker

#: The chance of leaving where the ast strategy's candidate passes between the file and the snippet.
_CANDIDATE_JUNCTION = 0.03
#: The same where only the markers say so, and the hunk has lines in the file to go by, or has none.
_ANCHORED_JUNCTION = 0.12
_UNANCHORED_JUNCTION = 0.6
#: A run of equal lines with fewer characters, as `}` alone, anchors nothing unless it lies close to one that does.
_ANCHOR_CHARACTERS = 12
#: How many more lines of the file than of the hunk may lie before such a run.
_CLOSE_LINES = 2


@dataclass(frozen=True)
class Step:
    #: With its line ending.
    text: bytes
    #: False: a line that the route passes by, and that the model may write all the same.
    taken: bool = True
    #: Above 0 at a junction.
    hazard: float = 0.0


def route(job: Job) -> list[Step]:
    """Every line of the code is a step, among those that the merge adds. The last is the closing tag."""
    code, update = job.code.split("\n"), job.update.split("\n")
    legs = list(_by_markers(code, update) if job.guess is None else _by_guess(code, job.guess.split("\n")))
    steps = [
        Step(f"{line}\n".encode(errors="replace"), taken, hazard if index == 0 else 0.0)
        for lines, taken, hazard in legs
        for index, line in enumerate(lines)
    ]
    return [*steps, Step(CLOSE.encode())]


def update_steps(job: Job) -> list[Step]:
    """The update's own order, for when the route is wrong. A marker is an empty step, which ends a run."""
    return [Step(b"" if is_marker(line) else f"{line}\n".encode(errors="replace")) for line in job.update.split("\n")]


_Leg = tuple[Sequence[str], bool, float]


def _by_guess(code: list[str], guess: list[str]) -> Iterator[_Leg]:
    for kind, start, end, first, last in opcodes(code, guess):
        yield guess[first:last], True, _CANDIDATE_JUNCTION if start or kind != "equal" else 0.0
        if kind != "equal":
            yield code[start:end], False, 0.0


def _by_markers(code: list[str], update: list[str]) -> Iterator[_Leg]:
    """Copy the file up to where the next hunk's lines stand, then the hunk, then the file after them."""
    in_file = {line.strip() for line in code}
    runs = groupby(update, lambda line: is_marker(line) and line.strip() not in in_file)
    done, hazard = 0, 0.0
    for hunk in [_trimmed(list(lines)) for marker, lines in runs if not marker]:
        if not hunk:
            continue
        anchors = _anchors(code, done, hunk)
        if not anchors:
            yield hunk, False, 0.0
            hazard = _UNANCHORED_JUNCTION
            continue
        first = anchors[0]
        hunk = _reindented(hunk, hunk[first.b], code[first.a])
        start = first.a - _replaced(code[done : first.a][::-1], hunk[: first.b][::-1])
        yield code[done:start], True, hazard
        done, shown = start, 0
        for anchor in anchors:
            yield from _change(code[done : anchor.a], hunk[shown : anchor.b])
            changed = (done, shown) != (anchor.a, anchor.b)
            yield code[anchor.a : anchor.a + anchor.size], True, _ANCHORED_JUNCTION if changed else 0.0
            done, shown = anchor.a + anchor.size, anchor.b + anchor.size
        end = done + _replaced(code[done:], hunk[shown:])
        yield from _change(code[done:end], hunk[shown:])
        done, hazard = end, _UNANCHORED_JUNCTION if shown < len(hunk) else _ANCHORED_JUNCTION
    yield code[done:], True, hazard


def _change(old: Sequence[str], new: Sequence[str]) -> Iterator[_Leg]:
    if any(map(has_marker, new)) or (not any(map(str.strip, old)) and not any(map(str.strip, new))):
        old, new = new, old
    yield new, True, _ANCHORED_JUNCTION
    yield old, False, 0.0


def _anchors(code: list[str], start: int, hunk: list[str]) -> list[Match]:
    """Runs of the hunk's lines in `code[start:]`. Blank lines are too common to begin one."""
    theirs, ours = [line.strip() for line in code[start:]], [line.strip() for line in hunk]
    runs = SequenceMatcher(lambda line: not line, theirs, ours, autojunk=False).get_matching_blocks()[:-1]
    strong = [i for i, run in enumerate(runs) if len("".join(ours[run.b : run.b + run.size])) >= _ANCHOR_CHARACTERS]
    if not strong:
        return []
    first, last = strong[0], strong[-1]
    while first and _close(runs[first - 1], runs[first]):
        first -= 1
    while last + 1 < len(runs) and _close(runs[last], runs[last + 1]):
        last += 1
    return [Match(run.a + start, run.b, run.size) for run in runs[first : last + 1]]


def _close(one: Match, other: Match) -> bool:
    return (other.a - one.a) - (other.b - one.b) <= _CLOSE_LINES


def _replaced(old: Sequence[str], new: Sequence[str]) -> int:
    """How many of the file's lines beside an anchor the hunk's lines beside it seem to replace: those they resemble."""
    count = 0
    for line in new:
        for index in range(count, min(count + _CLOSE_LINES, len(old))):
            if line.strip() and SequenceMatcher(None, old[index].strip(), line.strip()).ratio() > 0.5:
                count = index + 1
                break
    return count


def _reindented(hunk: list[str], line: str, in_file: str) -> list[str]:
    theirs, ours = margin_of(in_file), margin_of(line)
    if not line.strip() or theirs == ours:
        return hunk
    return [theirs + each.removeprefix(ours) if each.strip() and each.startswith(ours) else each for each in hunk]


def _trimmed(lines: list[str]) -> list[str]:
    filled = [index for index, line in enumerate(lines) if line.strip()]
    return lines[filled[0] : filled[-1] + 1] if filled else []
