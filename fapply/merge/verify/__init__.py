"""The one check for every strategy. It sees the file, the edit and the result, and nothing of how the result was made.

| Module | |
|---|---|
| `comparison`, `trace`, `stated` | what the result changes, where it has the snippet, and what the words ask for |
| `grounds`, `derived_grounds`, `likeness`, `lost_members` | why an old line or member may go |
| `added`, `missing`, `order`, `moves`, `members`, `syntax` | the checks |
"""

from __future__ import annotations

from collections.abc import Sequence

from fapply.answer.edit import Edit
from fapply.merge.plan import Source
from fapply.merge.verify import added, missing, moves, order
from fapply.merge.verify.comparison import Comparison, squeezed
from fapply.merge.verify.finding import Finding, Severity
from fapply.merge.verify.grounds import Ground, Grounds
from fapply.merge.verify.lost_members import lost_members
from fapply.merge.verify.members import Members, duplicates, names_undefined, names_unused
from fapply.merge.verify.stated import Requests
from fapply.merge.verify.syntax import syntax_broken
from fapply.merge.verify.trace import Trace
from fapply.text.markers import is_dots, is_marker

__all__ = ["Finding", "Ground", "Severity", "removal_grounds", "verify"]


def verify(
    source: Source,
    edit: Edit,
    result: Sequence[str],
    instruction: str = "",
    *,
    whole: bool = False,
    partial: bool = False,
) -> list[Finding]:
    """What speaks against these lines as the outcome of the edit, the gravest first.

    `whole` says that the snippet is the whole new file. `partial` says that some hunks were left out on purpose.
    """
    comparison = Comparison(source, result)
    trace, members = Trace(comparison, edit), Members(comparison)
    requests = Requests(edit, trace, instruction)
    found = [*added.markers_left(comparison, edit), *added.words_invented(comparison, edit, instruction)]
    if not partial:
        found += [*missing.snippet_lines_dropped(trace, requests), *missing.plus_lines_dropped(comparison, edit)]
        found += [*order.lines_astray(trace), *order.depths_changed(trace)]
    found += [*added.lines_unasked(trace, edit), *added.lines_doubled(trace)]
    if not (whole or _replaces_file(edit, trace)):
        grounds = Grounds(trace, requests)
        found += missing.old_lines_lost(comparison, grounds, lost_members(trace, requests, grounds, members))
        found += [
            *missing.marked_names_lost(trace),
            *moves.lines_moved(trace, requests, edit),
            *moves.parents_changed(trace),
        ]
    if comparison.touched:
        faults = _faults(members, trace, partial)
        if faults and (not comparison.old or _is_exact_diff(comparison, edit)):
            faults = [fault._replace(severity=Severity.WARNING) for fault in faults]
        found += faults
    return sorted(found, key=lambda finding: -finding.severity)


def removal_grounds(
    source: Source, edit: Edit, result: Sequence[str], instruction: str = ""
) -> dict[int, Ground | None]:
    """For each line of the source that the result lacks (from 0, blank ones aside), the ground on which it may go."""
    comparison = Comparison(source, result)
    trace = Trace(comparison, edit)
    requests = Requests(edit, trace, instruction)
    grounds = Grounds(trace, requests)
    lost = lost_members(trace, requests, grounds, Members(comparison))
    return {comparison.old.rows[at]: None if at in lost else grounds.found.get(at) for at in comparison.removed}


def _faults(members: Members, trace: Trace, partial: bool) -> list[Finding]:
    """What is wrong with the result as a program. A diff of statements within a body is spared reading the members."""
    comparison = members.comparison
    changed = ((comparison.old, comparison.removed), (comparison.new, comparison.added))
    may_define = (
        bool(trace.lines)
        or comparison.language.data
        or any(lines.may_define(at) for lines, rows in changed for at in rows)
    )
    faults = list(syntax_broken(members, keep_tree=may_define))
    faults += duplicates(members, trace) if may_define else ()
    faults += names_undefined(members) if may_define and not partial else ()
    return faults + ([] if partial else list(names_unused(members)))


def _replaces_file(edit: Edit, trace: Trace) -> bool:
    declared = any(snippet.whole for snippet in edit.snippets) and not trace.has_markers
    return declared or any(hunk.replaces_file for hunk in edit.hunks)


def _is_exact_diff(comparison: Comparison, edit: Edit) -> bool:
    """Whether the file, or an earlier hunk, has all of every hunk's old lines. Such a diff states its intent."""
    if edit.snippets:
        return False
    known = set(map(squeezed, comparison.old.text))
    for hunk in edit.hunks:
        missing = (line for line in hunk.old if line.strip() and squeezed(line) not in known)
        if not all(is_marker(line) or is_dots(line) or line.strip() in comparison.source.text for line in missing):
            return False
        known.update(map(squeezed, hunk.new))
    return True
