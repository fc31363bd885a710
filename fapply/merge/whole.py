"""A snippet that is the whole file: because there is no file yet, or because the user or the answer says so."""

from __future__ import annotations

from collections.abc import Sequence

from fapply.answer.edit import Edit
from fapply.errors import Refusal
from fapply.merge.plan import Candidate, Options, Placement, Source, Splice
from fapply.text.languages import language_of
from fapply.text.linediff import differences
from fapply.text.markers import comment_text, has_marker, is_dots

#: A snippet of this many lines that repeats this share of the file, from its first line to its last, is a copy of it.
LONG_COPY, COPIED_SHARE = 500, 0.95


def place_whole(source: Source, edit: Edit, options: Options) -> Placement | None:
    """None if the snippets are to be merged into the file."""
    snippet = edit.snippets[0]
    is_forced = options.whole or not source.text.strip()
    if is_forced and len(edit.snippets) > 1:
        message = f"The answer has {len(edit.snippets)} blocks for this file, and the whole file is one."
        raise Refusal("ambiguous", message, "Give the whole file in one block.")
    may_be_whole = snippet.whole or len(snippet.lines) >= max(LONG_COPY, COPIED_SHARE * len(source.lines))
    if not is_forced and (len(edit.snippets) > 1 or edit.hunks or options.lines or not may_be_whole):
        return None
    splices = _splices(source.lines, snippet.lines)
    if not is_forced and (_elides(source, splices) or not (snippet.whole or _is_copy(source, snippet.lines, splices))):
        return None
    candidate = Candidate(splices, 0, len(source.lines), "the whole file")
    assumption = ""
    if not is_forced and 2 * len(snippet.lines) < len(source.lines):
        assumption = (
            f"Its {len(snippet.lines)} lines are the whole file, as the answer says, in place of {len(source.lines)}."
        )
    elif not is_forced and not snippet.whole and sum(len(one.lines) - (one.end - one.start) for one in splices) < 0:
        assumption = "It repeats nearly all of the file, so the lines that it leaves out were removed."
    return Placement(snippet.lines, "ast", (candidate,), assumption=assumption)


def _splices(old: Sequence[str], new: Sequence[str]) -> tuple[Splice, ...]:
    """A snippet has no blank lines at its end, so the file keeps its own."""
    end = len(old)
    while end and not old[end - 1].strip():
        end -= 1
    found = differences(old[:end], new)
    return tuple(Splice(one.start, one.end, tuple(new[one.new_start : one.new_end])) for one in found)


def _elides(source: Source, splices: Sequence[Splice]) -> bool:
    """Whether a marker stands for some of the file: one by its words, or any new comment in the place of code."""
    known = set(map(str.strip, source.lines))
    for splice in splices:
        new = [line for line in splice.lines if line.strip() and line.strip() not in known]
        if any(has_marker(line) or (is_dots(line) and splice.end > splice.start) for line in new):
            return True
        old = [line.strip() for line in source.lines[splice.start : splice.end] if line.strip()]
        remarks = [words for line in new if (words := _remark(line, source))]
        lost = [line for line in old if _remark(line, source) is None and line not in remarks]
        if remarks and lost and (len(remarks) == len(new) or len(lost) > 2 * len(new) + 1):
            return True
    return False


def _remark(line: str, source: Source) -> str | None:
    """In prose, a line that starts with `#` or `*` is no comment."""
    return None if language_of(source.path).prose and not line.lstrip().startswith("<!--") else comment_text(line)


def _is_copy(source: Source, lines: Sequence[str], splices: Sequence[Splice]) -> bool:
    """A part of the file lacks lines at an edge, or a stretch that it passes over. Repeated rows show neither."""
    shown = set(lines)
    for splice in splices:
        missing = sum(bool(line.strip()) and line not in shown for line in source.lines[splice.start : splice.end])
        is_inside = splice.start > 0 and splice.end < len(source.lines) - 1
        if missing > len(splice.lines) + is_inside:
            return False
    return sum(one.end - one.start for one in splices) <= (1 - COPIED_SHARE) * len(source.lines)
