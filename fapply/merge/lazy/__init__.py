"""The ast strategy: place the hunks of a lazy snippet within the file's structure."""

from __future__ import annotations

from bisect import bisect_left

from fapply.answer.edit import Edit
from fapply.merge.lazy.cutting import read_hunks
from fapply.merge.lazy.hunks import Hunk
from fapply.merge.lazy.likeness import Likeness
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.remarks import removed_in
from fapply.merge.lazy.removals import Removals
from fapply.merge.lazy.search import Search
from fapply.merge.lazy.units import mark_fresh, split_at_skips
from fapply.merge.lazy.verdict import MORE_CONTEXT, Verdict
from fapply.merge.plan import Candidate as Candidate
from fapply.merge.plan import Doubt, Options, Placement, Source


def searched(source: Source, edit: Edit, options: Options) -> tuple[list[Hunk], Search]:
    """The edit's hunks, and the finished search for their places."""
    outline = Outline(source)
    hunks = [hunk for snippet in edit.snippets for hunk in read_hunks(snippet, outline)]
    prose = f"{edit.prose}\n\n{options.instruction}"
    likeness = Likeness(outline, hunks, prose)
    for hunk in hunks:
        mark_fresh(hunk, outline, likeness.renamed)
    hunks = [part for hunk in hunks for part in split_at_skips(hunk, outline)]
    remarks = (remark for hunk in hunks for remark in hunk.remarks if remark.kind != "narrate")
    announced = removed_in(prose).union(*(remark.names for remark in remarks))
    within = range(outline.size)
    if options.lines:
        within = range(bisect_left(outline.rows, options.lines[0] - 1), bisect_left(outline.rows, options.lines[1]))
    return hunks, Search([hunk for hunk in hunks if hunk.lines], likeness, options.instruction, announced, within)


def place_snippets(source: Source, edit: Edit, options: Options) -> list[Placement]:
    """Place each hunk of the edit's snippets in the source."""
    hunks, search = searched(source, edit, options)
    search.rank()
    verdict = Verdict(search)
    verdict.charge_syntax()
    removals = Removals(search)
    route = search.route
    placements = []
    number = 0
    for hunk in hunks:
        room = route[number - 1].fit.end if number else 0
        stop = route[number] if search.hunks[number : number + 1] == [hunk] else None
        if stop:
            placements.append(verdict.placement(number))
            number += 1
        elif hunk.lines:
            placements.append(_unplaced(hunk, search.likeness))
        placements += removals.asked(
            hunk, stop, range(room, route[number].start if route[number:] else search.outline.size)
        )
    for hunk, stop in zip(search.hunks, route, strict=True):
        placements += () if stop.fit.idle else removals.moved(hunk, stop)
    return placements


def _unplaced(hunk: Hunk, likeness: Likeness) -> Placement:
    rows = likeness.outline.rows
    nearest = tuple((rows[at], rows[at] + 1) for line in hunk.lines[:3] for at in likeness.resembling(line)[:1])
    if any(line.sign == "-" for line in hunk.lines):
        doubt = Doubt(
            "no-match", "The file does not have the lines that it removes.", "Copy them from the file as it is now."
        )
    else:
        doubt = Doubt(
            "no-anchor", "None of its lines is in the file, and nothing else says where it goes.", MORE_CONTEXT
        )
    return Placement(hunk.shown, "ast", (), doubt, nearest)
