"""Snippets made by script from a true result, for the property tests."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise

from fapply.text.languages import language_of


@dataclass(frozen=True)
class Style:
    #: How many unchanged lines are shown beside a change; one number is drawn for each edge.
    context: tuple[int, ...]
    wordings: tuple[str, ...] = ("... existing code ...",)
    #: Whether there is a marker above the first hunk and below the last.
    outer_markers: bool = True
    #: Whether the headers of the enclosing blocks are shown.
    headers: bool = False
    #: Whether changed lines start with + and -.
    signs: bool = False


STYLES = {
    "agent": Style((1, 1, 2, 3)),
    "outline": Style((1, 2), wordings=("... unchanged ...", "rest of the code stays the same"), headers=True),
    "terse": Style((1,), wordings=("...",), outer_markers=False),
    "signs": Style((1, 2), signs=True),
}


def elide(original, expected, path, style, random):
    """A snippet that makes `expected` of `original`."""
    rows = list(_diff(original, expected))
    shown = set()
    for at, (sign, line) in enumerate(rows):
        if sign and line.strip():
            start, end = (_edge(rows, at, step, random.choice(style.context)) for step in (-1, 1))
            shown.update(range(start, end + 1), _headers(rows, start) if style.headers else ())
    # No marker stands for blank lines alone.
    for above, below in pairwise(sorted(shown)):
        if not any(line.strip() for _, line in rows[above + 1 : below]):
            shown.update(range(above, below))
    lines, marked = [], False
    for at, (sign, line) in enumerate(rows):
        if at in shown:
            if style.signs or sign != "-":
                lines.append(sign * style.signs + line)
            marked = False
        elif line.strip() and not marked and (style.outer_markers or min(shown) < at < max(shown)):
            lines.append(f"{line[: _indent(line)]}{language_of(path).comments[0]} {random.choice(style.wordings)}")
            marked = True
    return "\n".join(lines) + "\n"


def _diff(original, expected):
    old, new = original.splitlines(), expected.splitlines()
    for action, old_start, old_end, start, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if action != "equal":
            yield from (("-", line) for line in old[old_start:old_end])
        yield from (("" if action == "equal" else "+", line) for line in new[start:end])


def _edge(rows, at, step, count):
    """The row that gives `count` lines of context. Only an unchanged line that occurs once counts."""
    while count and 0 <= at + step < len(rows):
        at += step
        count -= not rows[at][0] and sum(line.strip() == rows[at][1].strip() for _, line in rows) == 1
    return at


def _headers(rows, at):
    depth = _indent(rows[at][1])
    for above in reversed(range(at)):
        line = rows[above][1]
        if line.strip() and _indent(line) < depth:
            depth = _indent(line)
            yield above


def _indent(line):
    return len(line) - len(line.lstrip())
