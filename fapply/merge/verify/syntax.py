"""Whether a result parses as well as the file did."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from fapply.merge.verify.comparison import Comparison
from fapply.merge.verify.finding import Finding, Severity, quoted
from fapply.merge.verify.members import Members
from fapply.text.languages import UNKNOWN, Language
from fapply.text.parsing import grammar_errors, syntax_errors

#: These grammars fail on much that people write: templates, interpolation, and the dialects of SQL.
_LAGGING = ("html", "scss", "sql")
_ADVICE = "If the answer was cut off, ask for it again. Else start and end each hunk with an unchanged line."


def syntax_broken(members: Members, keep_tree: bool) -> Iterator[Finding]:
    """Where the grammar already fails on the file, or there is none, only brackets and blocks must stay balanced.

    `keep_tree` says that the result's members will be read too, from the same parse.
    """
    comparison, language = members.comparison, members.comparison.language
    if language.prose:
        return
    after: list[range] = []
    if members.parsed and language.name not in _LAGGING:
        after = members.after.errors if keep_tree else syntax_errors(comparison.result, comparison.source.path)
    before = members.before.errors if after else []
    if before and language.grammar:
        # The file may be in a dialect, such as JSON with comments, that only the grammar reads.
        before, after = (grammar_errors(side.tree, len(side.lines)) for side in (members.before, members.after))
    trusted = members.parsed and language.grammar and language.name not in _LAGGING and not before
    if trusted and not after:
        return
    if unbalanced := _unbalanced(members):
        yield unbalanced
    elif trusted:
        yield _error(comparison, after[0], Severity.DOUBT, "would")
    elif len(after) > len(before):
        known = {_shape(line) for error in before for line in comparison.source.lines[error.start : error.stop]}
        new = [error for error in after if _is_new(comparison, error, known)]
        yield from (_error(comparison, error, Severity.WARNING, "may") for error in new[:1])


def _error(comparison: Comparison, error: range, severity: Severity, verb: str) -> Finding:
    inside = range(comparison.new.index(error.start), comparison.new.index(error.stop))
    at = next((at for at in inside if at in comparison.added), min(inside.start, len(comparison.new) - 1))
    where = f"its line {comparison.new.rows[at] + 1}, {quoted(comparison.new[at])}" if at >= 0 else "its end"
    message = f"The merged file {verb} have a syntax error at {where}."
    return Finding(severity, "syntax", message, _ADVICE, *comparison.rows_at(max(at, 0)))


def _is_new(comparison: Comparison, error: range, known: set[str]) -> bool:
    """Whether an error is in a new line, and that line is unlike those that the grammar failed on before."""
    at = comparison.new.index(error.start)
    return at in comparison.added and _shape(comparison.new[at]) not in known


def _shape(line: str) -> str:
    """How a line starts, without its names."""
    return re.sub(r"[\w\s]+", " ", line.strip()[:200])[:3]


def _unbalanced(members: Members) -> Finding | None:
    comparison, language = members.comparison, members.comparison.language
    pairs = [("a bracket", r"[(\[{]", r"[)\]}]"), *([("a block", *language.blocks)] if language.blocks else [])]
    for what, opens, closes in pairs:
        steps = {}
        for change in comparison.changes:
            old, new = (
                comparison.old.text[change.start : change.end],
                comparison.new.text[change.new_start : change.new_end],
            )
            steps[change] = _depth(new, opens, closes, language) - _depth(old, opens, closes, language)
        if not (total := sum(steps.values())):
            continue
        if what == "a block":
            before = _depth(comparison.old.text, opens, closes, language) if members.parsed else 1
            sure = not before
        else:
            sure = members.parsed and _unmatched(comparison.result, language) > _unmatched(
                comparison.source.lines, language
            )
        if sure or (not members.parsed and what == "a bracket"):
            change = max(steps, key=lambda change: steps[change] * total)
            start, end = comparison.rows_of(change.start, change.end)
            fault = f"leave {what} open" if total > 0 else f"close {what} too many"
            message = f"The change at line {start + 1} would {fault}."
            return Finding(Severity.DOUBT, "syntax", message, _ADVICE, start, end)
    return None


def _depth(lines: Sequence[str], opens: str, closes: str, language: Language) -> int:
    code = [line.strip() for line in lines if not line.lstrip().startswith(language.comments)]
    return sum(len(re.findall(opens, line)) - len(re.findall(closes, line)) for line in code)


def _unmatched(lines: Sequence[str], language: Language) -> int:
    """How many brackets have no partner, outside strings and comments. In markup, those of scripts and styles count."""
    from fapply.text.structure.layout import Layout
    from fapply.text.structure.text import Text

    layout = Layout(Text(lines, UNKNOWN if "<!--" in language.comments else language), range(len(lines)))
    return len(layout.strays) + sum(closer is None for opened in layout.opened.values() for _, closer in opened)
