"""The checks of what a result adds: no marker, no word from nowhere, and no line that the edit did not ask for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from fapply.answer.edit import Edit
from fapply.merge.verify.comparison import Comparison, indent, runs, words
from fapply.merge.verify.finding import SHOW_CONTEXT, Finding, Severity, quoted
from fapply.merge.verify.trace import Trace, loose
from fapply.text.markers import continues, has_marker, hole
from fapply.text.patterns import lazy_compile

_LONGEST_REPEAT = 500
_WRITE_IT_OUT = "Write that code out, or show the old lines above and below it."
#: A call with dots for its arguments. `Field(...)` is how some libraries say that a value is required.
_CALLED = lazy_compile(r"\b[a-z_]\w*\($")


def markers_left(comparison: Comparison, edit: Edit) -> Iterator[Finding]:
    """A marker is text only in a diff that a program wrote, or in a new page of prose, where it is an example."""
    new = comparison.new
    for at in comparison.added:
        line = new[at].strip()
        is_marker = has_marker(line) and not continues(new[at - 1] if at else "", line)
        if not (is_marker or _hides_arguments(comparison, at)) or line in comparison.source.text:
            continue
        rows = comparison.rows_at(at)
        meant = any(line in text for hunk in edit.hunks if hunk.counted or hunk.literal for text in hunk.new)
        if meant or (comparison.language.prose and not comparison.old):
            message = f"{quoted(line)} looks like a marker, and was written as text."
            yield Finding(Severity.WARNING, "marker-left", message, "", *rows, line)
        elif is_marker:
            message = f"{quoted(line)} stands for code that the file does not have there."
            yield Finding(Severity.FATAL, "marker-left", message, _WRITE_IT_OUT, *rows, line)
        elif edit.snippets:
            message = f"The dots in {quoted(line)} would take the place of the arguments."
            yield Finding(Severity.DOUBT, "marker-left", message, _WRITE_IT_OUT, *rows, line)


def _hides_arguments(comparison: Comparison, at: int) -> bool:
    line, change = comparison.new[at], comparison.added[at]
    if "(..." not in line or comparison.language.prose or comparison.new.is_comment(at):
        return False
    start = (hole(line) or ("", ""))[0].strip()[-200:]
    old = comparison.old.text[change.start : change.end]
    return bool(_CALLED.search(start)) and any(start in text and "..." not in text for text in old)


def words_invented(comparison: Comparison, edit: Edit, instruction: str) -> Iterator[Finding]:
    answer = [line for snippet in edit.snippets for line in snippet.lines]
    answer += [text for hunk in edit.hunks for _, text in hunk.lines]
    given = set(map(str.strip, answer))
    pieced = [at for at in comparison.added if comparison.new[at].strip() not in given]
    removed = (comparison.old[at] for at in comparison.removed)
    known = set(words("\n".join([*answer, edit.prose, instruction, *removed]))) if pieced else set()
    for at in pieced:
        unknown = set(words(comparison.new[at])) - known
        if any(word not in comparison.source.text for word in unknown):
            message = f"{quoted(comparison.new[at])} is neither in the file nor in the answer."
            yield Finding(Severity.FATAL, "invented", message, SHOW_CONTEXT, *comparison.rows_at(at))
            return
        known |= unknown


def lines_unasked(trace: Trace, edit: Edit) -> Iterator[Finding]:
    """Each new line is one that the edit shows, an old one from another place, or is pieced from both."""
    comparison, new = trace.comparison, trace.comparison.new
    pieces = [text for hunk in edit.hunks for text in hunk.new]
    stated = set(map(loose, pieces))
    unshown = [at for at in comparison.added if at not in trace.shown and loose(new[at]) not in stated]
    if not unshown:
        return
    pieces += [line.text for line in trace.lines if line.holed or (line.at is None and line.kind == "code")]
    removed = [comparison.old[at] for at in comparison.removed]
    known, spare = set(words(" ".join([*pieces, *removed]))), Counter(map(loose, removed))
    shown = {line.key for line in trace.lines if line.at is not None and not line.holed}
    unasked = []
    for at in unshown:
        spare[key := loose(new[at])] -= 1
        owner = new.parent(at)
        fills_hole = owner is not None and owner in trace.shown and trace.line_at(owner).holed
        is_pieced = pieces and (
            (key not in shown and known.issuperset(words(new[at]))) or (fills_hole and key in shown)
        )
        unasked += [] if spare[key] >= 0 or is_pieced or new.is_closer(at) else [at]
    for at, *_ in runs(at for at in unasked if not _is_quoted_whole(trace, at)):
        copied = len(trace.places.get(loose(new[at]), ())) > 1
        message = f"{quoted(new[at])} would be written {'more often than the answer asks' if copied else 'unasked'}."
        reason = "duplicate" if copied else "invented"
        yield Finding(Severity.DOUBT, reason, message, SHOW_CONTEXT, *comparison.rows_at(at))


def _is_quoted_whole(trace: Trace, at: int) -> bool:
    """Whether a snippet has all the new lines around this one in a row. Some of them may also fit an old look-alike."""
    change = trace.comparison.added[at]
    rows = range(change.new_start, change.new_end)
    shown = next((row for row in rows if row in trace.shown), None)
    if shown is None:
        return False
    first = trace.shown[shown] - (shown - rows.start)
    keys = trace.keys[rows.start : rows.stop]
    return first >= 0 and [line.key for line in trace.lines[first : first + len(rows)]] == keys


def lines_doubled(trace: Trace) -> Iterator[Finding]:
    """New lines repeat the old ones right beside them, and the snippet shows them once: they were its context."""
    comparison, new = trace.comparison, trace.comparison.new
    for _, _, start, end in comparison.changes if trace.lines else ():
        sizes = range(1, min(end - start, _LONGEST_REPEAT) + 1)
        pairs = ((*pair, size) for size in sizes for pair in ((start, start - size), (end - size, end)))
        at = next((first for first, twin, size in pairs if _repeats(trace, first, twin, size)), None)
        if at is not None:
            message = f"{quoted(new[at])} would be there twice in a row."
            yield Finding(Severity.DOUBT, "duplicate", message, SHOW_CONTEXT, *comparison.rows_at(at), new[at])


def _repeats(trace: Trace, first: int, twin: int, size: int) -> bool:
    new, keys = trace.comparison.new, trace.keys
    if not 0 <= twin < len(keys) or keys[first] != keys[twin] or indent(new[first]) != indent(new[twin]):
        return False
    hidden = (at for at in range(twin, twin + size) if at not in trace.shown and not new.is_closer(at))
    return keys[first : first + size] == keys[twin : twin + size] and any(words(keys[at]) for at in hidden)
