"""The one gate for every strategy. It trusts none of them: it compares the plan with the answer and the file."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from fapply.answer.edit import Edit
from fapply.errors import Refusal
from fapply.merge.joins import syntax_warnings
from fapply.merge.plan import Candidate, Placement, Source, Splice
from fapply.text.languages import language_of
from fapply.text.markers import comment_text, continues, has_marker, hole, is_dots

_words = re.compile(r"\w+").findall
_WRITE_IT_OUT = "Write that code out, or show the old lines above and below it."
_NO_MODEL = "Apply it without the model, or try a larger one."


def check(source: Source, edit: Edit, placements: Sequence[Placement], plan: Sequence[Splice]) -> tuple[str, ...]:
    """Raise `Refusal` for a plan that is not safe to write, and return the warnings for one that is."""
    old = set(map(str.strip, source.lines))
    answer = [line for snippet in edit.snippets for line in snippet.lines]
    answer += [text for hunk in edit.hunks for _, text in hunk.lines]
    warnings: list[str] = []
    try:
        for number, placement in enumerate(placements, 1):
            if not placement.doubt and placement.strategy == "model":
                _check_written(source, number, placement, old)
        new = [key for splice in plan for key in map(str.strip, splice.lines) if key not in old]
        warnings += _check_markers(source, edit, plan, old)
        _check_invented(source, answer, new)
        if not any(placement.doubt for placement in placements):
            _check_accounted(edit, old.union(new))
        warnings += syntax_warnings(source, placements, plan)
    except Refusal as refusal:
        raise Refusal(refusal.reason, refusal.message, refusal.advice, placements) from None
    return tuple(warnings)


def _check_markers(source: Source, edit: Edit, plan: Sequence[Splice], old: set[str]) -> Iterator[str]:
    """A marker is text only in a diff that a program wrote, or in a new page of prose, where it is an example."""
    meant = {text.strip() for hunk in edit.hunks if hunk.counted for text in hunk.new}
    neighbours = (
        pair
        for splice in plan
        for pair in pairwise((*(source.lines[splice.start - 1 : splice.start] or [""]), *splice.lines))
    )
    for above, line in neighbours:
        key = line.strip()
        if key in old or not has_marker(key) or continues(above, line):
            continue
        if key not in meant and not (language_of(source.path).prose and not source.lines):
            message = f"`{key}` stands for code that the file does not have there."
            raise Refusal("marker-left", message, _WRITE_IT_OUT)
        yield f"`{key}` looks like a marker, and was written as text."


def _check_invented(source: Source, answer: Sequence[str], new: Sequence[str]) -> None:
    given = set(map(str.strip, answer))
    pieced = [key for key in new if key not in given]
    known = set(_words("\n".join(answer))) if pieced else set()
    for key in pieced:
        if any(word not in source.text for word in _words(key) if word not in known):
            raise Refusal("invented", f"`{key}` is neither in the file nor in the answer.", _NO_MODEL)


def _check_accounted(edit: Edit, lines: set[str]) -> None:
    """A line of code in a snippet is in the file or written. Comments may be directions, and signs are not text."""
    for key in (line.strip() for snippet in edit.snippets for line in snippet.lines):
        if not key or key in lines or key[0] == "-" or comment_text(key) is not None:
            continue
        code = key.removeprefix("+").strip()
        bare = re.sub(r"\s+(?:#|//|--)(?!.*\s(?:#|//|--)).*", "", code)
        if code and not lines & {code, bare} and not (has_marker(code) or is_dots(code) or hole(code)):
            raise Refusal("line-lost", f"`{key}` would not be written.", "Show an unchanged line above and below it.")


def _check_written(source: Source, number: int, placement: Placement, old: set[str]) -> None:
    """What a model wrote has the hunk's lines in order, no others, and removes nothing beyond the hunk's reach."""
    candidate = placement.candidates[0]
    shown = [line.strip() for line in placement.hunk if line.strip()]
    removed = [row for splice in candidate.splices for row in range(splice.start, splice.end)]
    removed = [row for row in removed if source.lines[row].strip()]
    written = [key for splice in candidate.splices for key in map(str.strip, splice.lines) if key]
    if any(key[0] == "+" and key not in old and key not in written for key in shown) or any(
        key[0] == "-" and key not in old and key[1:].strip() in old for key in shown
    ):
        shown = [key if key in old else key.removeprefix("+").strip() for key in shown if key in old or key[0] != "-"]
    kept = {source.lines[row].strip() for row in removed}.intersection(written)
    for key in written:
        if written.count(key) > shown.count(key) and key not in kept:
            raise Refusal(
                "invented", f"Hunk {number}: the model wrote `{key}`, which the hunk does not ask for.", _NO_MODEL
            )
    removes_only = (
        not written and len(shown) == 1 and comment_text(shown[0]) is None and shown[0] not in old and removed
    )
    result = iter(_surroundings(source, candidate, len(placement.hunk)))
    for key in () if removes_only and _names_them(shown[0], source, removed) else filter(None, shown):
        if key not in result:
            raise Refusal("line-lost", f"Hunk {number}: the model left out `{key}`.", _NO_MODEL)
    for row in removed:
        if not candidate.start <= row < candidate.end and source.lines[row].strip() not in kept:
            raise Refusal(
                "code-lost",
                f"Hunk {number}: the model removed line {row + 1}, which the hunk gives no ground for.",
                _NO_MODEL,
            )


def _names_them(remark: str, source: Source, removed: Sequence[int]) -> bool:
    """Whether a hunk that is only a remark, such as `removed parse_old`, speaks of these lines."""
    return not {word for row in removed for word in _words(source.lines[row])}.isdisjoint(_words(remark))


def _surroundings(source: Source, candidate: Candidate, reach: int) -> list[str]:
    """The stripped lines of the result around one candidate."""
    start = max(0, min([candidate.start, *(splice.start for splice in candidate.splices)]) - reach)
    end = max([candidate.end, *(splice.end for splice in candidate.splices)]) + reach
    return [line.strip() for line in source.spliced(candidate.splices, start, end)]
