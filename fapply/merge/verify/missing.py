"""The checks of what a result lacks: a line of the edit, or an old line that had no ground to go."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import accumulate, islice
from typing import TYPE_CHECKING

from fapply.answer.edit import Edit
from fapply.merge.verify.comparison import Comparison, is_closer, runs, squeezed, words
from fapply.merge.verify.finding import SHOW_CONTEXT, Finding, Severity, quoted
from fapply.merge.verify.grounds import Grounds
from fapply.merge.verify.stated import Requests, is_code_like
from fapply.merge.verify.trace import Shown, Trace, around_hole, loose, split_remark
from fapply.text.markers import has_marker, is_dots
from fapply.text.words import Meaning, says, says_any

if TYPE_CHECKING:
    from fapply.text.structure import Member

#: Looking for a missing line takes a pass over the result, and a few such lines are enough to refuse it.
_MOST_REPORTED = 10
_MOST_LOSSES = 100
#: A longer line is minified, and holds the lines of an edit as its parts.
_LONG_LINE = 500
_MOST_PARTS = 30
_NARRATION: tuple[Meaning, ...] = ("add", "remove", "changed", "move", "unchanged", "replace")


def snippet_lines_dropped(trace: Trace, requests: Requests) -> Iterator[Finding]:
    """Each line of code in a snippet is in the result. Comments may only narrate."""
    dropped = (
        (number, line)
        for number, line in enumerate(trace.lines)
        if (line.at is None and line.kind in ("code", "comment")) or _is_half_written(trace, line)
        if not (line.key in trace.removed_keys and requests.is_quoted_to_go(number))
        if line.at is not None
        or not (_is_context(trace, number) if line.kind == "code" else _may_narrate(trace, number))
    )
    for number, line in islice(dropped, _MOST_REPORTED):
        severity = Severity.FATAL if line.kind == "code" else Severity.DOUBT
        message = f"{quoted(line.text)} would not be written."
        yield Finding(severity, "line-lost", message, SHOW_CONTEXT, *_rows_near(trace, number), line.text)


def plus_lines_dropped(comparison: Comparison, edit: Edit) -> Iterator[Finding]:
    """Each line that a diff adds is in the result, if only as part of a line, unless a later hunk removes it."""
    signed = [(sign, text) for hunk in edit.hunks for sign, text in hunk.lines if sign != " " and text.strip()]
    present = {loose(comparison.new[at]) for at in comparison.added} if signed else set()
    present.update(loose(text) for sign, text in signed if sign == "-")
    missing = [text for _, text in signed if loose(text) not in present and not (has_marker(text) or is_dots(text))]
    whole = "\n".join(comparison.result) if missing else ""
    for text in missing:
        if text.strip() not in whole and not all(word in whole for word in words(text)):
            yield Finding(
                Severity.FATAL, "line-lost", f"{quoted(text)} would not be written.", SHOW_CONTEXT, 0, 0, text
            )
            return


def old_lines_lost(comparison: Comparison, grounds: Grounds, members: Mapping[int, Member]) -> Iterator[Finding]:
    old = comparison.old
    for run in runs(at for at in comparison.removed if at not in grounds.found or at in members)[:_MOST_LOSSES]:
        start, end = comparison.rows_of(run.start, run.stop)
        first = next((at for at in run if not old.is_preamble(at) and not old.is_closer(at)), run.start)
        what = f"lines {start + 1} to {end}, with" if len(run) > 1 else f"line {start + 1},"
        what += f" {quoted(old[first])}"
        if member := members.get(first):
            start, end, what = member.start, member.end, f"{quoted(member.label)} at line {member.head + 1}"
        if comment := grounds.stand_in(comparison.removed[run.start]):
            message = f"The comment {quoted(comment)} would take the place of {what}."
            advice = "If that code stays, write `... existing code ...` there. If it goes, leave the comment out."
        else:
            message = f"The merge would remove {what}, and nothing in the answer asks for that."
            advice = "To remove it, say so, or show the unchanged lines above and below it. To keep it, show it."
        yield Finding(Severity.DOUBT, "code-lost", message, advice, start, end, comment)


def marked_names_lost(trace: Trace) -> Iterator[Finding]:
    """A name that a marker says is unchanged is still in the result."""
    comparison = trace.comparison
    markers = (line for line in trace.lines if line.kind == "marker" and not says(line.text, "remove"))
    named = {name: line for line in markers for name in words(line.text) if _is_identifier(name)}
    for at in comparison.removed if named else ():
        for name in sorted(named.keys() & words(comparison.old[at])):
            if not any(name in line for line in comparison.new.text):
                message = f"The merge would remove {quoted(name)}, for which {quoted(named[name].text)} stands."
                yield Finding(Severity.DOUBT, "code-lost", message, SHOW_CONTEXT, *comparison.rows_of(at, at + 1))
                return


def _is_identifier(word: str) -> bool:
    """`JSX` and `HTML` are words of the sentence."""
    return is_code_like(word) and word.isascii() and not (word.isupper() and word.isalpha())


def _is_half_written(trace: Trace, line: Shown) -> bool:
    """Whether the result has what a line shows before its hole, and not what it shows behind it."""
    if not line.holed or line.at is None:
        return False
    new, (_, end) = trace.comparison.new, around_hole(line.text) or ("", "")
    written = words(" ".join(new.text[line.at : new.block_end(line.at)]))
    return not has_marker(end) and not set(words(split_remark(f"_{end}")[0][1:])) <= set(written)


def _rows_near(trace: Trace, number: int) -> tuple[int, int]:
    """The source's rows at the nearest line of the same hunk that the result has."""
    hunk = trace.lines[number].hunk
    near = [(abs(other - number), at) for at, other in trace.shown.items() if trace.lines[other].hunk == hunk]
    return trace.comparison.rows_at(min(near)[1]) if near else (0, 0)


def _is_context(trace: Trace, number: int) -> bool:
    """Whether a line that has no place of its own in the result only says where the hunk is."""
    line, above = trace.lines[number], trace.lines[number - 1].at if number else None
    is_between = above is not None and trace.joined(above)
    if is_closer(line.text) or not words(line.text):
        return not (is_between and _is_removed_there(trace, number))
    if others := trace.places.get(line.key):
        is_repeated = any(_is_shown_again(trace, line, at) for at in others)
        return is_repeated and not is_between and line.key not in trace.removed_keys
    return any(line.key in key for key in trace.keys if len(key) > _LONG_LINE) or _is_split(trace, line)


def _is_shown_again(trace: Trace, line: Shown, at: int) -> bool:
    """Two hunks may have the same old line as context, and two snippets may show the same new one."""
    if at not in trace.shown:
        return True
    other = trace.line_at(at)
    return other.snippet != line.snippet or (other.hunk != line.hunk and at not in trace.comparison.added)


def _is_split(trace: Trace, line: Shown) -> bool:
    """Whether the result has the line broken in parts, or has its end as a new line that goes on with an old one."""
    for at, key in enumerate(trace.keys):
        if at in trace.shown or len(key) < 4:
            continue
        if line.key.startswith(key):
            if line.key.replace(",", "") in accumulate(
                part.replace(",", "") for part in trace.keys[at : at + _MOST_PARTS]
            ):
                return True
        elif at in trace.comparison.added and line.key.endswith(key):
            start = line.key.removesuffix(key)
            if any(above.startswith(start) for above in trace.keys[max(0, at - _MOST_PARTS) : at]):
                return True
    return False


def _may_narrate(trace: Trace, number: int) -> bool:
    """A comment may be left out, unless the file has it there, or it goes on with a comment that is written."""
    line, above = trace.lines[number], trace.lines[max(0, number - 1)]
    if _is_removed_there(trace, number):
        return False
    sign = line.text.lstrip()[0]
    if above.kind != "comment" or above.at is None or above.hunk != line.hunk:
        return True
    if not squeezed(above.text).removeprefix("/*").startswith(sign):
        return True
    return sign != "*" and says_any(line.text, *_NARRATION)


def _is_removed_there(trace: Trace, number: int) -> bool:
    """Whether the result removes this very line from beside one of its neighbours in the snippet."""
    comparison, line = trace.comparison, trace.lines[number]
    for step in (-1, 1) if line.key in trace.removed_keys else ():
        at = trace.lines[number + step].at if 0 <= number + step < len(trace.lines) else None
        old = -1 if at is None or at in comparison.added else comparison.old_index(at) - step
        if old in comparison.removed and loose(comparison.old[old]) == line.key:
            return True
    return False
