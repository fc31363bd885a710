"""Whether a plan breaks the file where it joins the answer's lines to the old ones.

Grammars lag their languages, so an error within the answer's own lines, or in an exactly placed diff, only warns.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from fapply.errors import Refusal
from fapply.merge.plan import Placement, Source, Splice
from fapply.merge.syntax import errors_in
from fapply.text.languages import Language, language_of

_ADVICE = "If the answer was cut off, ask for it again. Else start and end each hunk with an unchanged line."


def syntax_warnings(source: Source, placements: Sequence[Placement], plan: Sequence[Splice]) -> Iterator[str]:
    """Raises `Refusal` for an error that a join caused."""
    language = language_of(source.path)
    if not plan or language.prose:
        return
    errors = errors_in(source, plan)
    if language.grammar and not errors:
        return
    before = errors_in(source, ())
    sure = [placement for placement in placements if not placement.doubt]
    lazy = any(placement.strategy != "diff" and placement.candidates[0].splices for placement in sure)
    removed = (line for splice in plan for line in source.lines[splice.start : splice.end])
    change = _depth((line for splice in plan for line in splice.lines), language) - _depth(removed, language)
    if lazy and change and (_depth(source.lines, language) == 0 or not before):
        what = "leave a bracket open" if change > 0 else "close a bracket too many"
        raise Refusal("syntax", f"The merged file would {what}.", _ADVICE)
    if len(errors) > len(before):
        own = list(_own_lines(source, sure, plan))
        joins = [error for error in errors if not any(error.start in lines and error[-1] in lines for lines in own)]
        if lazy and joins and not before:
            raise Refusal(
                "syntax", f"The merged file would have a syntax error at its line {joins[0].start + 1}.", _ADVICE
            )
        yield f"The merged file may have a syntax error at line {(joins or errors)[0].start + 1}."


def _depth(lines: Iterable[str], language: Language) -> int:
    """How many more brackets open than close, outside strings and comments."""
    tails = "|".join(re.escape(start) for start in language.comments)
    noise = rf"""(?m)\\.|"(?:[^"\\\n]|\\.)*"|(?<!\w)'(?:[^'\\\n]|\\.)*'(?!\w)|(?:^|\s)(?:{tails}).*|^\s*\*(?: .*)?$"""
    code = re.sub(noise, "", "\n".join(lines))
    return sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))


def _own_lines(source: Source, placements: Sequence[Placement], plan: Sequence[Splice]) -> Iterator[range]:
    """For each hunk, its lines in the result, less a first or last one that is new: that is where it joins."""
    for candidate in (placement.candidates[0] for placement in placements):
        if not candidate.splices:
            continue
        first, last = candidate.splices[0], candidate.splices[-1]
        start, end = min(candidate.start, first.start), max(candidate.end, last.end)
        above = sum(_growth(splice) for splice in plan if splice < first)
        own = sum(map(_growth, candidate.splices))
        top = 1 + (first.lines[:1] == ("",)) if 0 < first.start == start else 0
        bottom = 1 + (last.lines[-1:] == ("",)) if last.end == end and (source.lines or last.lines) else 0
        yield range(start + above + top, end + above + own - bottom)


def _growth(splice: Splice) -> int:
    return len(splice.lines) - (splice.end - splice.start)
