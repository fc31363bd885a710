"""The ast strategy: place the hunks of a lazy snippet in the file's structure. docs/merging.md has a worked example.

The steps, in order, each with its main module first:

1. Read the file, the snippet and the words about it, all of which `scene` holds: `outline`, `shapes`, `told`.
2. Cut the snippet at its markers into `hunks`: `cutting`, `markers`, `inline`, `remarks`, `restyle`.
3. Tell which of its members are old, new, renamed or moved: `identity`, `piece`, `wholeness`, `namesakes`, `novelty`,
   `imports`, `renames`, `siblings`, `new_blocks`, `old_bodies`, `moves`, `moved_blocks`, `copies`.
4. Tie each hunk to the file by chains of equal or similar lines: `anchors`, `matching`, `bounds`, `likeness`,
   `succession`, `pairs`.
5. Cut it again where it passes over old lines with no marker: `skips`, `passage`, `omission`, `strays`.
6. Turn each chain into readings, which say just which old lines the hunk replaces: `readings`, `edges`, `seams`,
   `loss`, `marked`.
7. Choose one reading for each hunk, so that they fit together: `route`.
8. Write the best routes as splices (`write`, `spacing`, `commas`), and rank the results: `verdict`, `names`, `syntax`.
9. Find a place for each hunk that has no anchor: `loose`, `room`, `told_place`, `described`, `usual_place`.
10. Say whether each hunk is certain, assumed or in doubt: `placement`, `doubts`, `assumptions`, `leftovers`, `phrases`.
11. Add the removals that only words or a move ask for: `removals`, `spoken`, `old_copies`.

`costs` has the scores that these steps share.
"""

from __future__ import annotations

from collections.abc import Collection
from itertools import groupby

from fapply.answer.edit import Edit
from fapply.errors import Refusal
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.leftovers import is_removal, passed_over, unmet_order
from fapply.merge.lazy.moves import mark_displaced
from fapply.merge.lazy.placement import Placer
from fapply.merge.lazy.removals import Removals
from fapply.merge.lazy.route import Router
from fapply.merge.lazy.scene import Scene
from fapply.merge.lazy.skips import split
from fapply.merge.lazy.verdict import Verdict
from fapply.merge.plan import Options, Placement, Source, Splice


def place_snippets(source: Source, edit: Edit, options: Options) -> list[Placement]:
    """Place each hunk of the edit's snippets in the source."""
    scene = Scene(source, edit, options)
    for hunk in scene.hunks[-1:]:
        _refuse_cut_off(hunk)
    for hunk in scene.hunks:
        mark_displaced(hunk, scene)
    if scene.told.says("move") and not any(line.moves for line in scene.lines):
        from fapply.merge.lazy.moved_blocks import mark_moved_block

        for _, hunks in groupby(scene.hunks, lambda hunk: id(hunk.snippet)):
            scene.likeness.condemned.update(mark_moved_block(list(hunks), scene.outline))
    placements = _placements(_best_verdict(scene), edit)
    return _placed_whole(placements, scene, edit) or placements


def _refuse_cut_off(last: Hunk) -> None:
    if last.lines and last.snippet.ragged and last.after.kind == "edge":
        line = last.lines[-1]
        if not line.known and line.key[-1] in "([,=" and line.shape.net > 0:
            raise Refusal("cut-off", f"The answer stops inside `{line.key[:60]}`.", "Ask for it again.")


def _best_verdict(scene: Scene) -> Verdict:
    """Judge the hunks, and again if the result shows that a gap with no marker was read the wrong way."""
    verdict = _judge(scene)
    if needed := verdict.needed():  # Then the snippet only passed over those lines.
        scene.needed = needed
        verdict = _judge(scene)
    if meant := [passed for passed in passed_over(verdict) if is_removal(passed, verdict)]:
        verdict = _judge(scene, {verdict.router.hunks[passed.number].lines[0] for passed in meant})
    return verdict


def _judge(scene: Scene, uncut: Collection[Line] = ()) -> Verdict:
    """A hunk that has one of the `uncut` lines stays in one piece."""
    parts = ([hunk] if any(line in uncut for line in hunk.lines) else split(hunk, scene) for hunk in scene.hunks)
    return Verdict(Router([part for hunk_parts in parts for part in hunk_parts], scene))


def _placements(verdict: Verdict, edit: Edit) -> list[Placement]:
    """Those of the hunks, and the removals that only words ask for."""
    scene, stops, size = verdict.scene, verdict.stops, verdict.outline.size
    removals = Removals(scene, [stop for stop in stops if stop], *verdict.result)
    passed = {one.number: one for one in passed_over(verdict)}
    placements = []
    for number, hunk in enumerate(verdict.router.hunks):
        if hunk.lines:
            placements.append(Placer(verdict, number, passed.get(number)).placement())
        above = next((stop.end for stop in reversed(stops[:number]) if stop), 0)
        below = next((stop.start for stop in stops[number + 1 :] if stop), size)
        placements += removals.of_hunk(hunk, stops[number], range(above, below) or range(size))
    placements += removals.of_prose([edit.prose, scene.instruction])
    return _with_unmet_order(placements, verdict)


def _with_unmet_order(placements: list[Placement], verdict: Verdict) -> list[Placement]:
    """If nothing is in doubt but a name that should go would stay, the first change or hunk carries that doubt.

    Words that name nothing, and yet ask for a removal that is not made, give it an assumption.
    """
    if any(placement.doubt for placement in placements):
        return placements
    first = next((number for number, one in enumerate(placements) if one.candidates[0].splices), 0)
    if placements and (doubt := unmet_order(verdict, _splices(placements))):
        placements[first] = placements[first]._replace(doubt=doubt)
    elif _only_inserts_against_words(placements, verdict):
        assumption = "The words speak of taking code away, but the snippet is taken only to add."
        placements[first] = placements[first]._replace(assumption=assumption)
    return placements


def _only_inserts_against_words(placements: list[Placement], verdict: Verdict) -> bool:
    if not verdict.scene.told.takes_away or any(placement.assumption for placement in placements):
        return False
    return bool(_splices(placements)) and not verdict.result.removed and not verdict.scene.struck


def _placed_whole(placements: list[Placement], scene: Scene, edit: Edit) -> list[Placement] | None:
    """The hunks placed whole, if cutting left a part with no place, and whole they fit and remove no more."""
    has_stray_part = any(placement.doubt and placement.doubt.reason == "no-anchor" for placement in placements)
    if not has_stray_part or len(placements) <= len(scene.hunks):
        return None
    uncut = _placements(Verdict(Router(scene.hunks, scene)), edit)
    fits = not any(placement.doubt for placement in uncut) and _removed(uncut) <= _removed(placements)
    return uncut if fits else None


def _splices(placements: list[Placement]) -> list[Splice]:
    return [splice for placement in placements if not placement.doubt for splice in placement.candidates[0].splices]


def _removed(placements: list[Placement]) -> int:
    return sum(splice.end - splice.start for splice in _splices(placements))
