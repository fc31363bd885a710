"""The ast strategy: place the hunks of a lazy snippet within the file's structure. docs/merging.md tells the steps."""

from __future__ import annotations

from fapply.answer.edit import Edit
from fapply.errors import Refusal
from fapply.merge.lazy.moves import mark_displaced
from fapply.merge.lazy.removals import Removals
from fapply.merge.lazy.route import Router
from fapply.merge.lazy.scene import Scene
from fapply.merge.lazy.skips import split
from fapply.merge.lazy.verdict import Verdict
from fapply.merge.plan import Options, Placement, Source
from fapply.text.signs import read_signs


def place_snippets(source: Source, edit: Edit, options: Options) -> list[Placement]:
    """Place each hunk of the edit's snippets in the source."""
    if read_signs([snippet.lines for snippet in edit.snippets], source.lines, source.path):
        from fapply.merge.diff import place_signed

        if (signed := place_signed(source, edit, options)) is not None:
            return signed
    scene = Scene(source, edit, options)
    last = scene.hunks[-1] if scene.hunks else None
    if last and last.lines and last.snippet.ragged and last.after.kind == "edge" and not last.lines[-1].known:
        if last.lines[-1].key[-1] in "([,=" and last.lines[-1].shape.net > 0:
            raise Refusal("cut-off", f"The answer stops inside `{last.lines[-1].key[:60]}`.", "Ask for it again.")
    for hunk in scene.hunks:
        mark_displaced(hunk, scene)
    placements = _placements(scene, _judge(scene, edit), edit)
    if any(placement.doubt for placement in placements) and len(placements) > len(scene.hunks):
        uncut = _placements(scene, Verdict(Router(scene.hunks, scene)), edit)
        if not any(placement.doubt for placement in uncut) and _removed(uncut) <= _removed(placements):
            return uncut
    return placements


def _judge(scene: Scene, edit: Edit) -> Verdict:
    verdict = Verdict(Router([part for hunk in scene.hunks for part in split(hunk, scene)], scene))
    if needed := verdict.needed():  # Then the snippet only passed over those lines.
        scene.needed = needed
        return Verdict(Router([part for hunk in scene.hunks for part in split(hunk, scene)], scene))
    return verdict


def _placements(scene: Scene, verdict: Verdict, edit: Edit) -> list[Placement]:
    stops = verdict.stops
    removals = Removals(scene, [stop for stop in stops if stop], *verdict.changes(stops))
    placements = []
    for number, hunk in enumerate(verdict.router.hunks):
        if hunk.lines:
            placements.append(verdict.placement(number))
        above = next((stop.end for stop in reversed(stops[:number]) if stop), 0)
        below = next((stop.start for stop in stops[number + 1 :] if stop), scene.outline.size)
        placements += removals.of_hunk(hunk, stops[number], range(above, below) if above < below else range(scene.outline.size))
    return placements + list(removals.of_prose([edit.prose, scene.instruction]))


def _removed(placements: list[Placement]) -> int:
    splices = (splice for placement in placements if not placement.doubt for splice in placement.candidates[0].splices)
    return sum(splice.end - splice.start for splice in splices)
