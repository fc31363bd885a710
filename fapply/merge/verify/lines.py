"""The checks of single lines: what the result has that nobody asked for, and what it lacks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from fapply.answer.edit import Edit
from fapply.merge.verify.comparison import Comparison, indent, is_closer, squeezed, words
from fapply.merge.verify.finding import SHOW_CONTEXT, Finding, Severity, quoted
from fapply.merge.verify.grounds import Grounds, runs
from fapply.merge.verify.stated import Requests
from fapply.merge.verify.trace import Shown, Trace, loose
from fapply.text.linediff import Difference
from fapply.text.markers import continues, has_marker, is_dots
from fapply.text.words import says

#: A block's name stands within this many lines of its start.
_LONGEST_HEADER = 30
_LONGEST_REPEAT = 500
_WRITE_IT_OUT = "Write that code out, or show the old lines above and below it."
_STATE_IT = (
    "If it is to go, show the unchanged lines above and below it. If it is to stay, show it or put a marker there."
)


def markers_left(comparison: Comparison, edit: Edit) -> Iterator[Finding]:
    """A marker is text only in a diff that a program wrote, or in a new page of prose, where it is an example."""
    new = comparison.new
    for at in comparison.added:
        line = new[at].strip()
        if not has_marker(line) or continues(new[at - 1] if at else "", line) or line in comparison.source.text:
            continue
        meant = any(line in text for hunk in edit.hunks if hunk.counted or hunk.literal for text in hunk.new)
        if meant or (comparison.language.prose and not comparison.old):
            message = f"{quoted(line)} looks like a marker, and was written as text."
            yield Finding(Severity.WARNING, "marker-left", message, "", *comparison.rows_at(at), line)
        else:
            message = f"{quoted(line)} stands for code that the file does not have there."
            yield Finding(Severity.FATAL, "marker-left", message, _WRITE_IT_OUT, *comparison.rows_at(at), line)


def words_invented(comparison: Comparison, edit: Edit, instruction: str) -> Iterator[Finding]:
    answer = [line for snippet in edit.snippets for line in snippet.lines]
    answer += [text for hunk in edit.hunks for _, text in hunk.lines]
    given = set(map(str.strip, answer))
    pieced = [at for at in comparison.added if comparison.new[at].strip() not in given]
    if not pieced:
        return
    known = set(
        words("\n".join([*answer, edit.prose, instruction, *map(comparison.old.__getitem__, comparison.removed)]))
    )
    for at in pieced:
        if any(word not in comparison.source.text for word in set(words(comparison.new[at])) - known):
            message = f"{quoted(comparison.new[at])} is neither in the file nor in the answer."
            yield Finding(Severity.FATAL, "invented", message, SHOW_CONTEXT, *comparison.rows_at(at))
            return


def lines_unasked(trace: Trace, edit: Edit, requests: Requests) -> Iterator[Finding]:
    """Each new line is one that the edit shows, an old one that goes with a shown one, or is pieced from both."""
    comparison, new = trace.comparison, trace.comparison.new
    unshown = [at for at in comparison.added if at not in trace.shown]
    stated = {loose(text) for hunk in edit.hunks for text in hunk.new}
    unshown = [at for at in unshown if loose(new[at]) not in stated]
    if not unshown:
        return
    removed = {loose(comparison.old[at]): at for at in comparison.removed}
    spare = Counter(loose(comparison.old[at]) for at in comparison.removed)
    pieces = [line.text for line in trace.lines if line.holed or (line.at is None and line.kind == "code")]
    pieces += [text for hunk in edit.hunks for text in hunk.new]
    shown = {line.key for line in trace.lines if line.at is not None and not line.holed}
    piece_words = set(words(" ".join(pieces)))
    for run in runs(unshown):
        change = comparison.added[run[0]]
        known = piece_words.union(words(" ".join(comparison.old.text[change.start : change.end])))
        moved, unasked = [], []
        for at in run:
            key = loose(new[at])
            if key in shown and not new.is_closer(at) and spare[key] <= 0:
                unasked.append(at)
            elif spare[key] > 0:
                spare[key] -= 1
                moved += [] if new.is_closer(at) or not words(key) else [at]
            elif not ((pieces and known.issuperset(words(new[at]))) or new.is_closer(at)):
                unasked.append(at)
        if unasked:
            line = new[unasked[0]]
            copied = line.strip() in comparison.source.text or len(trace.places[loose(line)]) > 1
            message = f"{quoted(line)} would be written {'once more than the answer asks' if copied else 'unasked'}."
            reason = "duplicate" if copied else "invented"
            yield Finding(Severity.DOUBT, reason, message, SHOW_CONTEXT, *comparison.rows_at(unasked[0]))
        elif moved and edit.snippets and not _may_move(trace, requests, run, old := removed[loose(new[moved[0]])]):
            start, end = comparison.rows_of(old, old + 1)
            message = f"Line {start + 1}, {quoted(new[moved[0]])}, would move, and the answer does not show it."
            yield Finding(Severity.DOUBT, "code-lost", message, SHOW_CONTEXT, start, end)


def _may_move(trace: Trace, requests: Requests, run: range, old: int) -> bool:
    """Lines that a snippet does not show move with a line that it shows, or because such lines move past them."""
    comparison, new = trace.comparison, trace.comparison.new
    origin, target = comparison.removed[old], comparison.added[run[0]]
    passed = _passed(origin, target)
    if origin == target or requests.asks_to_move(new[at] for at in (*run, *passed[:_LONGEST_HEADER])):
        return True
    if any(at in trace.shown and comparison.added.get(at) == target for at in new.ancestors(run[0])):
        return True
    above = run[0] - 1
    if above in trace.shown and above in comparison.added and trace.keys[above] in trace.removed_keys:
        return not new.is_closer(above)
    return bool(passed) and passed[0] in trace.shown and any(map(trace.joined, (origin.new_start - 1, passed[0] - 1)))


def _passed(origin: Difference, target: Difference) -> range:
    return range(origin.new_end, target.new_start) if origin < target else range(target.new_end, origin.new_start)


def blocks_moved(trace: Trace, requests: Requests) -> Iterator[Finding]:
    """A block that a snippet shows moves only if the snippet shows it elsewhere, or the words ask for it."""
    comparison, new = trace.comparison, trace.comparison.new
    removed = {loose(comparison.old[at]): at for at in comparison.removed} if trace.lines else {}
    for target in comparison.changes if removed else ():
        head = next((at for at in range(target.new_start, target.new_end) if not new.is_preamble(at)), None)
        if head not in trace.shown or target.start < target.end or len(trace.places[trace.keys[head]]) > 1:
            continue
        if (old := removed.get(trace.keys[head])) is None:
            continue
        origin = comparison.removed[old]
        if requests.asks_to_move(new[at] for at in (head, *_passed(origin, target)[:_LONGEST_HEADER])):
            continue
        if any(map(trace.joined, (target.new_start - 1, target.new_end - 1, origin.new_start - 1))):
            continue
        passed = [trace.shown[at] for at in _passed(origin, target) if at in trace.shown and not new.is_closer(at)]
        if not passed or any((number < trace.shown[head]) != (origin < target) for number in passed):
            start, end = comparison.rows_of(old, old + 1)
            message = f"Line {start + 1}, {quoted(new[head])}, would move, and nothing in the answer asks for that."
            yield Finding(Severity.DOUBT, "code-lost", message, SHOW_CONTEXT, start, end, new[head])


def lines_doubled(trace: Trace) -> Iterator[Finding]:
    """An insertion repeats the old lines right beside it, and the snippet shows them once: they were its context."""
    comparison, new = trace.comparison, trace.comparison.new
    for change in comparison.changes if trace.lines else ():
        for size in range(1, min(change.new_end - change.new_start, _LONGEST_REPEAT) + 1):
            pairs = ((change.new_start, change.new_start - size), (change.new_end - size, change.new_end))
            if at := [first for first, twin in pairs if _repeats(trace, first, twin, size)]:
                message = f"{quoted(new[at[0]])} would be there twice in a row."
                yield Finding(
                    Severity.DOUBT, "duplicate", message, SHOW_CONTEXT, *comparison.rows_at(at[0]), new[at[0]]
                )
                break


def _repeats(trace: Trace, first: int, twin: int, size: int) -> bool:
    new, keys = trace.comparison.new, trace.keys
    if not 0 <= twin < len(keys) or keys[first] != keys[twin] or keys[first : first + size] != keys[twin : twin + size]:
        return False
    hidden = [
        at for at in range(twin, twin + size) if at not in trace.shown and words(keys[at]) and not new.is_closer(at)
    ]
    return bool(hidden) and indent(new[first]) == indent(new[twin])


def lines_dropped(trace: Trace, edit: Edit, grounds: Grounds) -> Iterator[Finding]:
    """Each line of code that the edit shows is in the result. Comments may only narrate, and signs are not text."""
    comparison = trace.comparison
    for number, line in enumerate(trace.lines):
        if line.at is not None or line.kind in ("marker", "removal"):
            continue
        if line.key in trace.removed_keys and trace.is_quoted_to_go(number):
            continue
        if not (_is_context if line.kind == "code" else _may_narrate)(trace, number):
            severity = Severity.FATAL if line.kind == "code" else Severity.DOUBT
            message = f"{quoted(line.text)} would not be written."
            yield Finding(severity, "line-lost", message, SHOW_CONTEXT, *_rows_near(trace, number), line.text)
    if not edit.hunks:
        return
    present = {loose(comparison.new[at]) for at in comparison.added}
    present.update(loose(text) for hunk in edit.hunks for sign, text in hunk.lines if sign == "-")
    missing = [text for hunk in edit.hunks for sign, text in hunk.lines if sign == "+" and loose(text) not in present]
    missing = [text for text in missing if text.strip() and not (has_marker(text) or is_dots(text))]
    whole = "".join(map(squeezed, comparison.new.text)) if missing else ""
    for text in missing:
        if squeezed(text) not in whole and not all(word in whole for word in words(text)):
            message = f"{quoted(text)} would not be written."
            yield Finding(Severity.FATAL, "line-lost", message, SHOW_CONTEXT, 0, 0, text)
            return


def _rows_near(trace: Trace, number: int) -> tuple[int, int]:
    """The source's rows at the nearest line of the same hunk that the result has."""
    hunk = trace.lines[number].hunk
    near = [(abs(other - number), at) for at, other in trace.shown.items() if trace.lines[other].hunk == hunk]
    return trace.comparison.rows_at(min(near)[1]) if near else (0, 0)


def _is_context(trace: Trace, number: int) -> bool:
    """Whether a line that has no place in the result only says where the hunk is."""
    line = trace.lines[number]
    between = _is_between_neighbours(trace, number)
    if is_closer(line.text) or not words(line.text):
        return not (between and _is_removed_there(trace, number))
    if others := trace.places.get(line.key):
        return (
            not between and line.key not in trace.removed_keys and any(_shown_twice(trace, line, at) for at in others)
        )
    return any(line.key in key for key in trace.keys if len(key) > 500) or _is_split(trace, line)


def _may_narrate(trace: Trace, number: int) -> bool:
    """A comment may be left out, unless the file has it there, or it is one line from the middle of a longer one."""
    line, above = trace.lines[number], trace.lines[max(0, number - 1)]
    if _is_removed_there(trace, number):
        return False
    goes_on = above.kind == "comment" and above.at is not None and above.hunk == line.hunk
    if not (goes_on and line.text.lstrip()[:1] == above.text.lstrip().removeprefix("/*")[:1]):
        return True
    return line.text.lstrip()[0] != "*" and any(
        says(line.text, meaning) for meaning in ("add", "remove", "changed", "move", "unchanged", "replace")
    )


def _is_between_neighbours(trace: Trace, number: int) -> bool:
    above = trace.lines[number - 1].at if number else None
    return above is not None and trace.joined(above)


def _is_removed_there(trace: Trace, number: int) -> bool:
    """Whether the result removes this very line from beside one of its neighbours in the snippet."""
    comparison, line = trace.comparison, trace.lines[number]
    if line.key not in trace.removed_keys:
        return False
    for step in (-1, 1):
        at = trace.lines[number + step].at if 0 <= number + step < len(trace.lines) else None
        old = -1 if at is None or at in comparison.added else comparison.old_index(at) - step
        if old in comparison.removed and loose(comparison.old[old]) == line.key:
            return True
    return False


def _is_split(trace: Trace, line: Shown) -> bool:
    """Whether the result has the line broken in parts, or has its end as a new line that goes on with an old one."""
    for at, key in enumerate(trace.keys):
        if at in trace.shown or len(key) < 4:
            continue
        if line.key.startswith(key):
            parts = accumulate(part.replace(",", "") for part in trace.keys[at : at + 30])
            if line.key.replace(",", "") in parts:
                return True
        elif at in trace.comparison.added and line.key.endswith(key):
            start = line.key.removesuffix(key)
            if any(trace.keys[above].startswith(start) for above in range(max(0, at - 30), at)):
                return True
    return False


def _shown_twice(trace: Trace, line: Shown, at: int) -> bool:
    if at not in trace.shown:
        return True
    other = trace.lines[trace.shown[at]]
    return other.snippet != line.snippet or (other.hunk != line.hunk and at not in trace.comparison.added)


def lines_lost(comparison: Comparison, grounds: Grounds) -> Iterator[Finding]:
    old = comparison.old
    for run in runs(at for at in comparison.removed if at not in grounds.found):
        start, end = comparison.rows_of(run.start, run.stop)
        first = next((at for at in run if not old.is_preamble(at) and not old.is_closer(at)), run.start)
        what = (
            f"line {start + 1}, {quoted(old[first])}"
            if len(run) == 1
            else f"lines {start + 1} to {end}, with {quoted(old[first])}"
        )
        if member := grounds.lost.get(first):
            start, end = member.start, member.end
            what = f"{quoted(member.label)} at line {member.head + 1}"
        if comment := grounds.stand_in(comparison.removed[run.start]):
            message = f"The comment {quoted(comment)} would take the place of {what}."
            advice = "If that code stays, write `... existing code ...` there. If it goes, leave the comment out."
            yield Finding(Severity.DOUBT, "code-lost", message, advice, start, end, comment)
        else:
            message = f"The merge would remove {what}, and nothing in the answer asks for that."
            yield Finding(Severity.DOUBT, "code-lost", message, _STATE_IT, start, end)
