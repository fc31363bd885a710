"""Markers inside a hunk. Among the old lines one skips ahead; among the new lines one keeps old ones.

    -  id: string;
    -  guest: string;
    +  // ... other fields unchanged ...

Taken at its word, this hunk would swap two fields for a comment.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from fapply.answer.edit import Edit, Hunk, Snippet
from fapply.merge.diff.index import Index
from fapply.merge.diff.match import Match
from fapply.merge.diff.splices import Outcome, excerpt
from fapply.merge.plan import Candidate, Doubt, Options, Source, Splice
from fapply.text.folding import folded
from fapply.text.markers import has_marker, is_dots, is_marker

#: Each marker takes a pass over its hunk, so a hunk with more than this is refused.
MOST_MARKERS = 50


def skips(hunk: Hunk) -> list[int]:
    """The old lines that read as markers."""
    if hunk.literal:
        return []
    found = [at for at, (sign, text) in enumerate(hunk.lines) if sign != "+" and (is_marker(text) or is_dots(text))]
    return found if len(found) <= MOST_MARKERS else []


def pieces(hunk: Hunk, cuts: list[int]) -> list[Hunk]:
    """The stretches between the markers. Only the first keeps the hunk's numbers, and only the last its end."""
    lines = list(hunk.lines)
    for cut in cuts:
        # A marker that was reworded between the halves is still one marker.
        if lines[cut][0] == "-" and (twin := _twin(hunk, cut)) is not None:
            return pieces(*_with_twin(hunk, cut, twin))
    bounds = zip([0, *(cut + 1 for cut in cuts)], [*cuts, len(lines)], strict=True)
    found = [Hunk(tuple(lines[start:end]), format=hunk.format, prose=hunk.prose) for start, end in bounds]
    found[0] = replace(found[0], line=hunk.line, new_line=hunk.new_line)
    found[-1] = replace(found[-1], at_end=hunk.at_end)
    return [piece for piece in found if any(text.strip() for _, text in piece.lines)]


def removes_unseen(hunk: Hunk) -> bool:
    return any(hunk.lines[cut][0] == "-" and _twin(hunk, cut) is None for cut in skips(hunk))


def _twin(hunk: Hunk, cut: int) -> int | None:
    run = next(run for run in hunk.runs if cut in run)
    added = [at for at in run if hunk.lines[at][0] == "+"]
    return next((at for at in added if is_marker(hunk.lines[at][1]) or is_dots(hunk.lines[at][1])), None)


def _with_twin(hunk: Hunk, cut: int, twin: int) -> tuple[Hunk, list[int]]:
    run = next(run for run in hunk.runs if cut in run)
    first = [hunk.lines[at] for at in run if at < (cut if hunk.lines[at][0] == "-" else twin)]
    second = [hunk.lines[at] for at in run if at > (cut if hunk.lines[at][0] == "-" else twin)]
    lines = (*hunk.lines[: run.start], *first, (" ", hunk.lines[cut][1]), *second, *hunk.lines[run.stop :])
    joined = replace(hunk, lines=lines)
    return joined, skips(joined)


def keeps(index: Index, hunk: Hunk) -> list[int]:
    """The added lines that stand for old ones."""
    old = set(map(folded, hunk.old))
    found = []
    for run in () if hunk.literal else hunk.runs:
        removed = sum(hunk.lines[at][0] == "-" and bool(hunk.lines[at][1].strip()) for at in run)
        for at in run:
            sign, text = hunk.lines[at]
            if sign != "+" or folded(text) in old:
                continue
            if is_dots(text):
                # In Python they are also a body, and in YAML and prose they are text.
                is_text = index.language.offside or index.language.prose
                is_body = is_text and at - 1 in run and hunk.lines[at - 1][1].rstrip().endswith(":") and removed < 3
                if removed > is_text and not is_body:
                    found.append(at)
            elif has_marker(text) and (removed or folded(text) not in index.counts):
                found.append(at)
    return found


def expanded(index: Index, hunk: Hunk) -> Hunk:
    """The hunk with each plain marker resolved: one between two context lines keeps all that lies between them."""
    markers = keeps(index, hunk)
    if not 0 < len(markers) <= MOST_MARKERS:
        return hunk
    counts = Counter(map(folded, hunk.old))
    lines = list(hunk.lines)
    for marker in reversed(markers):
        if marker >= len(lines) or lines[marker] != hunk.lines[marker]:
            continue
        if not is_marker(lines[marker][1]) and not (is_dots(lines[marker][1]) and not index.language.offside):
            continue
        shown = [at for at, (sign, text) in enumerate(lines) if sign != "-" and text.strip() and at != marker]
        above = max((at for at in shown if at < marker), default=-1)
        below = min((at for at in shown if at > marker), default=len(lines))
        hidden = [(" ", text) for sign, text in lines[above + 1 : below] if sign != "+"]
        is_empty = not any(text.strip() for _, text in hidden)
        if is_empty:
            is_plain = (above < 0 or below == len(lines)) and not _follows_removal(lines, above, below)
        else:
            is_plain = _is_firm(lines[: above + 1][::-1], counts) and _is_firm(lines[below:], counts)
        if is_plain:
            lines[above + 1 : below] = hidden
    return replace(hunk, lines=tuple(lines))


def _follows_removal(lines: list[tuple[str, str]], above: int, below: int) -> bool:
    """Whether the run that ends or starts with the marker also removes lines, which the marker may stand for."""
    for sign, _ in lines[: above + 1][::-1] if below == len(lines) else lines[below:]:
        if sign != "+":
            return sign == "-"
    return False


def _is_firm(outwards: list[tuple[str, str]], counts: Counter[str]) -> bool:
    """Whether a marker's neighbour is context that can be no other old line: it is unique, or nothing else goes."""
    if not outwards:
        return True
    sign, text = outwards[0]
    return sign == " " and (counts[folded(text)] == 1 or all(sign != "-" for sign, _ in outwards))


def merge_lazily(index: Index, hunk: Hunk, match: Match, markers: list[int]) -> Outcome:
    """New lines beside a marker may replace old ones or join them. That is the ast strategy's question."""
    from fapply.merge.lazy import place_snippets

    advice, shown = "Write out the lines that it stands for.", excerpt(hunk.lines[markers[0]][1])
    unclear = Doubt("ambiguous", f"It is unclear which old lines `{shown}` stands for.", advice)
    if not any(sign == "-" and text.strip() for sign, text in hunk.lines):
        return Outcome((), Doubt("no-match", f"`{shown}` stands for none of its old lines.", advice))
    if len(markers) > MOST_MARKERS:
        return Outcome((), unclear)
    region = Source("\n".join(index.lines[match.start : match.end]) + "\n", index.source.path)
    placements = place_snippets(region, Edit(snippets=(Snippet(tuple(hunk.new), fenced=True),)), Options())
    if not all(placement.candidates for placement in placements):
        return Outcome((), unclear)
    splices = sorted(
        (
            Splice(splice.start + match.start, splice.end + match.start, splice.lines)
            for placement in placements
            for splice in placement.candidates[0].splices
        ),
        key=lambda splice: (splice.start, splice.end),
    )
    if any(one.end > other.start for one, other in pairwise(splices)):
        return Outcome((), unclear)
    candidate = Candidate(tuple(splices), match.start, match.end, "the old lines, with its markers expanded")
    is_assumed = any(placement.assumption for placement in placements)
    assumption = f"`{shown}` was taken to stand for the old lines that the new ones do not resemble." * is_assumed
    return Outcome((candidate,), unclear if any(placement.doubt for placement in placements) else None, assumption)
