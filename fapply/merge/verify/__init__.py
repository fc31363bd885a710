"""The one check for every strategy. It sees the file, the edit and the result, and nothing of how the result was made.

`comparison` finds what the result changes, and `trace` where it has each line of a snippet. On these rest `grounds`,
which says why an old line may go, and the checks in `lines`, `order`, `members` and `syntax`.
"""

from __future__ import annotations

from collections.abc import Sequence

from fapply.answer.edit import Edit
from fapply.merge.plan import Source
from fapply.merge.verify import lines, order
from fapply.merge.verify.comparison import Comparison, squeezed
from fapply.merge.verify.finding import Finding, Severity
from fapply.merge.verify.grounds import Ground, Grounds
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
    grounds = Grounds(trace, edit, requests, members)
    whole = whole or _replaces_file(edit, trace) or not comparison.old
    found = [*lines.markers_left(comparison, edit), *lines.words_invented(comparison, edit, instruction)]
    if not partial:
        found += lines.lines_dropped(trace, edit, grounds)
        found += order.lines_astray(trace)
    found += lines.lines_unasked(trace, edit, requests)
    found += lines.lines_doubled(trace)
    if not whole:
        found += lines.blocks_moved(trace, requests)
        found += lines.lines_lost(comparison, grounds)
        found += order.parents_changed(trace)
    if comparison.touched:
        faults = [*syntax_broken(members), *duplicates(members, trace)]
        faults += [] if partial else [*names_undefined(members), *names_unused(members)]
        if faults and (_is_exact_diff(comparison, edit) or not comparison.old):
            faults = [fault._replace(severity=Severity.WARNING) for fault in faults]
        found += faults
    return sorted(found, key=lambda finding: -finding.severity)


def removal_grounds(
    source: Source, edit: Edit, result: Sequence[str], instruction: str = ""
) -> dict[int, Ground | None]:
    """For each line of the source that the result lacks (from 0, blank ones aside), the ground on which it may go."""
    comparison = Comparison(source, result)
    trace = Trace(comparison, edit)
    grounds = Grounds(trace, edit, Requests(edit, trace, instruction), Members(comparison))
    return {comparison.old.rows[at]: grounds.found.get(at) for at in comparison.removed}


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
