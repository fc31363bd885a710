"""One hunk in doubt, on one screen: the block as it was pasted, and what tells its candidates apart.

Five excerpts that look alike help nobody. So each candidate gets a sentence, with its lines and the member that it lies
in, and the room that is left goes first to the rows that its rivals do not share.
"""

from __future__ import annotations

import os
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from fapply.errors import FapplyError
from fapply.merge.plan import Candidate, Placement, Source
from fapply.report.front_end import FrontEnd, Line
from fapply.text.indentation import indent_of
from fapply.text.markers import is_marker

#: The block gets a third of the screen where the candidates leave that much, and never less than this.
_LEAST_BLOCK = 3
#: Many doubts scroll, since each needs this many lines to make sense.
_LEAST_SCREEN = 10
#: `-p` takes a candidate by one digit.
_MOST_CANDIDATES = 9
#: For a program, these keep a usual refusal under 200 tokens. Several readings of one place need more rows each.
_BRIEF_PLACES = 6
_BRIEF_READINGS = 3
_BRIEF_LINES = 6
_BRIEF_COLUMNS = 50
#: How many lines above a candidate are searched for one that its rivals lack.
_NEARBY = 12
#: A larger file is not parsed only to name a place in it.
_PARSED_CHARACTERS = 2**20
_NAME_COLUMNS = 36

# What a row tells, the most useful first.
_DIFFERS, _LOCATES, _SHARED = range(3)


class _Row(NamedTuple):
    sign: str
    #: From 1. None for a new line.
    number: int | None
    text: str
    worth: int = _SHARED


class _Place(NamedTuple):
    heading: str
    rows: list[_Row]


def doubt_words(
    source: Source,
    placement: Placement,
    front_end: FrontEnd,
    after: Sequence[Line] = (),
    *,
    among: int = 1,
    alone: bool = False,
    label: str = "refused: ",
) -> list[Line]:
    """`among` doubts share the room with the lines `after` them. `alone` says that the file has no other hunk."""
    assert placement.doubt
    message = front_end.named(placement.doubt.message)
    if front_end.is_program:
        return list(_briefly(source, placement, message, among, alone))
    places, more = _places(source, placement, _MOST_CANDIDATES, brief=False)
    title = f"{label}{source.path and source.path + ': '}cannot apply this part of the answer as it is:"
    sentences = [title, message, *(place.heading for place in places), *(text for _, text in more)]
    # One line is kept for the last word, and one for the shell's prompt.
    share = (front_end.lines - 2 - _height([text for _, text in after], front_end)) // among
    room = max(share, _LEAST_SCREEN) - _height(sentences, front_end)
    telling = sum(any(row.worth == _DIFFERS for row in place.rows) for place in places)
    block = _block(source, placement, max(min(front_end.lines // 3, room - telling), _LEAST_BLOCK))
    lines: list[Line] = [("problem", title), *block, ("heading", message)]
    for place in _within(places, room - len(block), _SHARED):
        lines.append(("heading", place.heading))
        lines += (_line(row, f"{row.number or '':>5} {row.sign}| {row.text}") for row in place.rows)
    return [*lines, *more]


def _height(sentences: Sequence[str], front_end: FrontEnd) -> int:
    return sum(len(textwrap.wrap(text, front_end.columns)) for text in sentences)


def _briefly(source: Source, placement: Placement, message: str, among: int, alone: bool) -> Iterator[Line]:
    first = placement.hunk[_first_change(source, placement) :][:1]
    which = [] if alone else [f"at {_quoted(line[placement.strategy == 'diff' :])}" for line in first]
    where = ", ".join(filter(None, [source.path, *which]))
    yield "problem", f"refused: {where and where + ': '}{message}"
    found = placement.candidates
    apart = any(rival.start >= found[0].end or rival.end <= found[0].start for rival in found[1:])
    places, more = _places(source, placement, _BRIEF_PLACES if apart else _BRIEF_READINGS if found else 1, brief=True)
    places = _within(places, max(_BRIEF_LINES // among - len(places), 1), _DIFFERS if len(places) > 1 else _SHARED)
    margin = len(os.path.commonprefix([indent_of(row.text) for place in places for row in place.rows]))
    for place in places:
        yield "heading", place.heading
        for row in place.rows:  # A near miss is there to be copied, so it keeps more of its text.
            text = _cut(row.text[margin:], _BRIEF_COLUMNS) if placement.candidates else _cut(row.text, 160)
            yield _line(row, f"{row.number or ''}{row.sign.strip()}|{text}")
    yield from more


def _line(row: _Row, text: str) -> Line:
    return "+" if row.sign == "+" else "-" if row.sign == "-" else "code", text


def _block(source: Source, placement: Placement, room: int) -> list[Line]:
    """The hunk as the answer wrote it. One that is too long is shown from just above its first change."""
    lines = placement.hunk
    rest: list[Line] = []
    if len(lines) > room:
        start = max(min(_first_change(source, placement) - (room > _LEAST_BLOCK), len(lines) - room + 1), 0)
        lines, rest = lines[start : start + room - 1], [("code", f"{'':7}: and {len(lines) - room + 1} more lines")]
    signed = placement.strategy == "diff"
    return [_line(_Row(line[:signed], None, line), f"{'':7}| {line}") for line in lines] + rest


def _first_change(source: Source, placement: Placement) -> int:
    if placement.strategy == "diff":
        return next((at for at, line in enumerate(placement.hunk) if line[:1] in "+-" and line[1:].strip()), 0)
    old = {"", *map(str.strip, source.lines)}
    return next((at for at, line in enumerate(placement.hunk) if line.strip() not in old and not is_marker(line)), 0)


def _within(places: Sequence[_Place], room: int, least: int) -> list[_Place]:
    """The places with their most useful rows. They take turns, so that a long one leaves room for the others."""
    ranked = []
    for which, place in enumerate(places):
        seen: Counter[tuple[int, str]] = Counter()
        for at, row in sorted(enumerate(place.rows), key=lambda pair: not any(map(str.isalnum, pair[1].text))):
            seen[row.worth, row.sign] += 1
            ranked.append((row.worth, seen[row.worth, row.sign], "-+ ".index(row.sign), which, at))
    kept: set[tuple[int, int]] = set()
    for (worth, _, _), turn in groupby(sorted(ranked), lambda rank: rank[:3]):
        rows = [rank[3:] for rank in turn]
        # A shared row that is shown for some places alone would pass for a difference.
        if worth > least or (worth > _DIFFERS and len(kept) + len(rows) > room):
            break
        kept.update(rows[: max(room - len(kept), 0)])
    return [
        place._replace(rows=[row for at, row in enumerate(place.rows) if (which, at) in kept])
        for which, place in enumerate(places)
    ]


def _places(source: Source, placement: Placement, most: int, *, brief: bool) -> tuple[list[_Place], list[Line]]:
    """The candidates or else the nearest misses, and a line for those that are left out."""
    if not placement.candidates:
        return [_nearest(source, placement, start, end) for start, end in placement.nearest[: min(most, 2)]], []
    shown = placement.candidates[:most]
    changes = [_changed_rows(source, candidate) for candidate in shown]
    spread = Counter(key for rows in changes for key in {(row.sign, row.text) for row in rows})
    scopes = [_scope(source, candidate) for candidate in shown]
    places = []
    for at, (candidate, rows, scope) in enumerate(zip(shown, changes, scopes, strict=True)):
        if len(shown) == 1:
            rows = [row._replace(worth=_DIFFERS) for row in rows]
        else:  # New lines that all of them share stand in the block above, so one is enough to show where they go.
            rarest = min((spread[row.sign, row.text] for row in rows), default=0)
            worth = {**dict.fromkeys(range(len(shown)), _LOCATES), rarest: _DIFFERS, len(shown): _SHARED}
            rows = [row._replace(worth=worth[spread[row.sign, row.text]]) for row in rows]
            shared = [index for index, row in enumerate(rows) if row.sign == "+" and row.worth == _SHARED]
            hidden = set(shared[1:])
            rows = [row for index, row in enumerate(rows) if index not in hidden]
        alike = [other for n, other in enumerate(shown) if n != at and scopes[n] == scope]
        heading = f"Candidate {at + 1} {_action(candidate)}"
        if scope and (not brief or len(set(scopes)) > 1):
            heading += f", in {_quoted(scope)}"
        # Evidence with a number in it would only repeat the heading.
        is_news = candidate.evidence and not any(map(str.isdigit, candidate.evidence))
        if is_news and not brief and any(other.evidence != candidate.evidence for other in shown):
            heading += f" ({candidate.evidence})"
        places.append(_Place(heading, _with_context(source, candidate, rows, alike)))
    rest = len(placement.candidates) - len(shown)
    return places, [("heading", f"And {rest} more.")] if rest else []


def _nearest(source: Source, placement: Placement, start: int, end: int) -> _Place:
    quoted = {line[placement.strategy == "diff" :].strip() for line in placement.hunk}
    rows = [
        _Row(" ", at, line, _LOCATES if line.strip() in quoted else _DIFFERS)
        for at, line in enumerate(source.lines[start:end], start + 1)
        if line.strip()
    ]
    return _Place(f"Nearest, {span(start, end)}:", rows)


def span(start: int, end: int) -> str:
    """Lines that count from 0, with `end` excluded, as a person counts them."""
    if start == end:
        return f"after line {start}" if start else "at the top"
    return f"lines {start + 1}-{end}" if end - start > 1 else f"line {end}"


def _action(candidate: Candidate) -> str:
    splices = candidate.splices
    if not splices:
        return f"changes nothing ({span(candidate.start, candidate.end)})"
    removed = sum(splice.end - splice.start for splice in splices)
    added = sum(len(splice.lines) for splice in splices)
    where = span(*_extent(candidate))
    if any(one.end < other.start for one, other in pairwise(splices)):
        return f"edits {where} (+{added} -{removed})"
    if not removed:
        return f"inserts {f'{added} lines ' * (added > 1)}{where}"
    return (
        f"replaces {where}" + f" with {added} line{'s' * (added > 1)}" * (added != removed)
        if added
        else f"removes {where}"
    )


def _extent(candidate: Candidate) -> tuple[int, int]:
    splices = candidate.splices
    return (splices[0].start, splices[-1].end) if splices else (candidate.start, candidate.end)


def _changed_rows(source: Source, candidate: Candidate) -> list[_Row]:
    rows = []
    for splice in candidate.splices:
        rows += [_Row("-", at + 1, source.lines[at]) for at in range(splice.start, splice.end)]
        rows += [_Row("+", None, line) for line in splice.lines]
    return [row for row in rows if row.text.strip()]


def _with_context(source: Source, candidate: Candidate, rows: list[_Row], alike: Sequence[Candidate]) -> list[_Row]:
    """Add the neighbours, and the closest line above that is not also above a rival in a block of the same name."""
    above = _above(source, candidate)
    context = dict.fromkeys(above[:1], _LOCATES)
    rivals = [[source.lines[at] for at in _above(source, other)] for other in alike]
    for distance, at in enumerate(above if rivals else ()):
        if all(lines[distance : distance + 1] != [source.lines[at]] for lines in rivals):
            context[at] = _LOCATES if any(row.sign == "-" and row.worth == _DIFFERS for row in rows) else _DIFFERS
            break
    end = _extent(candidate)[1]
    below = [_Row(" ", at, line) for at, line in enumerate(source.lines[end : end + 3], end + 1) if line.strip()]
    return [*(_Row(" ", at + 1, source.lines[at], context[at]) for at in sorted(context)), *rows, *below[:1]]


def _above(source: Source, candidate: Candidate) -> list[int]:
    """The closest lines above that are not blank, the closest first."""
    return list(islice((at for at in reversed(range(_extent(candidate)[0])) if source.lines[at].strip()), _NEARBY))


def _scope(source: Source, candidate: Candidate) -> str:
    """The name of the innermost member around a change, such as `Cart.total`. Empty at the top level."""
    if len(source.text) > _PARSED_CHARACTERS:
        return ""
    start, end = _extent(candidate)
    added = next((line for splice in candidate.splices for line in splice.lines if line.strip()), "")
    line = start if start < end else next(iter(_above(source, candidate)), -1)
    try:
        members = source.structure.at(line)
    except FapplyError:  # A file that is too deep to parse has no names, but its doubt must still be shown.
        return ""
    for member in reversed(members):
        # Lines that are inserted after a member's last belong to it only if they are indented under it.
        under = len(indent_of(added)) > len(indent_of(source.lines[member.head]))
        inside = end <= member.end if start < end else start < member.end or (under and member.closer == member.end)
        if member.name and member.end - member.head > 1 and (inside or member.kind == "section"):
            return member.label if len(member.label) <= _NAME_COLUMNS else member.name
    return ""


def _quoted(line: str) -> str:
    return f"`{_cut(line.strip(), _NAME_COLUMNS)}`"


def _cut(text: str, columns: int) -> str:
    return text if len(text) <= columns else text[: columns - 3] + "..."
