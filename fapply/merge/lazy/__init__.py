"""The ast strategy: place the hunks of a lazy snippet in the file's structure. docs/merging.md tells the steps."""

from __future__ import annotations

from fapply.answer.edit import Edit
from fapply.errors import Refusal
from fapply.merge.lazy.grounds import Grounds
from fapply.merge.lazy.hunks import Hunk
from fapply.merge.lazy.moves import mark_displaced
from fapply.merge.lazy.removals import Removals
from fapply.merge.lazy.route import Router
from fapply.merge.lazy.scene import Scene
from fapply.merge.lazy.skips import split
from fapply.merge.lazy.verdict import Verdict
from fapply.merge.plan import Options, Placement, Source


def place_snippets(source: Source, edit: Edit, options: Options) -> list[Placement]:
    """Place each hunk of the edit's snippets in the source."""
    scene = Scene(source, edit, options)
    for hunk in scene.hunks[-1:]:
        _refuse_cut(hunk)
    for hunk in scene.hunks:
        mark_displaced(hunk, scene)
    verdict = _judge(scene)
    if needed := verdict.needed():  # Then the snippet only passed over those lines.
        scene.needed = needed
        verdict = _judge(scene)
    placements = _placements(verdict, edit)
    if any(placement.doubt for placement in placements) and len(placements) > len(scene.hunks):
        uncut = _placements(Verdict(Router(scene.hunks, scene)), edit)
        if not any(placement.doubt for placement in uncut) and _removed(uncut) <= _removed(placements):
            return uncut
    return placements


def _refuse_cut(last: Hunk) -> None:
    if last.lines and last.snippet.ragged and last.after.kind == "edge":
        line = last.lines[-1]
        if not line.known and line.key[-1] in "([,=" and line.shape.net > 0:
            raise Refusal("cut-off", f"The answer stops inside `{line.key[:60]}`.", "Ask for it again.")


def _judge(scene: Scene) -> Verdict:
    return Verdict(Router([part for hunk in scene.hunks for part in split(hunk, scene)], scene))


def _placements(verdict: Verdict, edit: Edit) -> list[Placement]:
    """Those of the hunks, and the removals that only words ask for."""
    scene, stops, size = verdict.scene, verdict.stops, verdict.outline.size
    removals = Removals(scene, [stop for stop in stops if stop], *verdict.changes(stops))
    placements = []
    for number, hunk in enumerate(verdict.router.hunks):
        if hunk.lines:
            placements.append(Grounds(verdict, number).placement())
        above = next((stop.end for stop in reversed(stops[:number]) if stop), 0)
        below = next((stop.start for stop in stops[number + 1 :] if stop), size)
        placements += removals.of_hunk(hunk, stops[number], range(above, below) or range(size))
    return placements + list(removals.of_prose([edit.prose, scene.instruction]))


def _removed(placements: list[Placement]) -> int:
    sure = (placement.candidates[0] for placement in placements if not placement.doubt)
    return sum(splice.end - splice.start for candidate in sure for splice in candidate.splices)
