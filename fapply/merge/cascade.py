"""The path of one edit: place its hunks, check them, settle the doubts, and check what came of that."""

from __future__ import annotations

from itertools import pairwise

from fapply.answer.edit import Edit
from fapply.errors import FapplyError, Refusal
from fapply.merge.plan import Doubt, Merge, Options, Placement, Source
from fapply.merge.resolver import Resolver, for_the_model
from fapply.merge.vetting import Vetting, plan_of
from fapply.merge.whole import place_whole
from fapply.text.signs import read_signs


def merge_edit(source: Source, edit: Edit, options: Options, resolver: Resolver | None = None) -> Merge:
    """Merge an edit into a source, which is empty for a new file, or raise `Refusal`."""
    diffs, lazy, whole = _place(source, edit, options)
    if any(placement.doubt for placement in lazy) and not whole:
        from fapply.merge.examples import last_as_example

        if example := last_as_example(source, edit, diffs, lazy):
            edit = edit._replace(snippets=edit.snippets[:-1])
            diffs, lazy, whole = _place(source, edit, options)
            lazy.append(example)
    vetting = Vetting(source, edit, options, whole)
    placements = vetting.narrowed(vetting.doubted(diffs + _apart(source, lazy)))
    if resolver and not whole and for_the_model(placements, options):
        written = resolver.settle(source, edit, placements, options)
        if options.strategy == "model" or _passes(vetting, written):
            placements = written
    placements = _decide(placements, options)
    settled = range(len(placements)) if options.force else [number - 1 for number in options.picks]
    placements = vetting.doubted(placements, settled)
    doubts = [placement.doubt for placement in placements if placement.doubt]
    if doubts and (not options.partial or len(doubts) == len(placements)):
        raise Refusal(doubts[0].reason, doubts[0].message, doubts[0].advice, placements)
    warnings = tuple(finding.message for finding in vetting.findings(placements))
    return Merge(source, plan_of(source, placements), tuple(placements), warnings)


def _place(source: Source, edit: Edit, options: Options) -> tuple[list[Placement], list[Placement], bool]:
    """The placements of the edit's diff hunks, those of its snippets, and whether a snippet is the whole file."""
    if edit.snippets if options.strategy == "diff" else edit.hunks and options.strategy == "ast":
        kind = "no diff" if options.strategy == "diff" else "a diff"
        message = f"The answer is {kind}, so the {options.strategy} strategy cannot apply it."
        raise Refusal("wrong-strategy", message, "Leave the strategy at auto.")
    diffs: list[Placement] = []
    if edit.hunks:
        from fapply.merge.diff import place_hunks

        diffs += place_hunks(source, edit, options)
    if not edit.snippets:
        return diffs, [], False
    if whole := place_whole(source, edit, options):
        return diffs, [whole], True
    if read_signs([snippet.lines for snippet in edit.snippets], source.lines, source.path):
        from fapply.merge.diff import place_signed

        if (signed := place_signed(source, edit, options)) is not None:
            return diffs, signed, False
    from fapply.merge.lazy import place_snippets

    return diffs, place_snippets(source, edit, options), False


def _apart(source: Source, placements: list[Placement]) -> list[Placement]:
    """Hunks that change one line are both in doubt: a model can write them as one."""
    changing = [index for index, each in enumerate(placements) if not each.doubt and each.candidates[0].splices]
    changing.sort(key=lambda index: placements[index].candidates[0].splices[0])
    doubts: dict[int, Doubt] = {}
    for pair in pairwise(changing):
        try:
            plan_of(source, [placements[index] for index in pair])
        except Refusal as overlap:
            doubts |= dict.fromkeys(pair, Doubt(overlap.reason, overlap.message, overlap.advice))
    return [each._replace(doubt=doubts[index]) if index in doubts else each for index, each in enumerate(placements)]


def _passes(vetting: Vetting, placements: list[Placement]) -> bool:
    """Under auto, a model's text that fails the check is dropped, so that the user is told of the rules' doubt."""
    try:
        return vetting.doubted(placements) == placements
    except Refusal:
        return False


def _decide(placements: list[Placement], options: Options) -> list[Placement]:
    """Apply `strict`, the user's picks, then `force`."""
    if options.strict:
        placements = [_doubted(placement) for placement in placements]
    for number, choice in options.picks.items():
        if not 1 <= number <= len(placements) or not 1 <= choice <= len(placements[number - 1].candidates):
            raise FapplyError(
                "bad-pick", f"Hunk {number} has no candidate {choice}.", "Run without --pick to list them."
            )
        placement = placements[number - 1]
        chosen = (placement.candidates[choice - 1],)
        placements[number - 1] = placement._replace(candidates=chosen, doubt=None, assumption="")
    if options.force:
        return [placement._replace(doubt=None) if placement.candidates else placement for placement in placements]
    return placements


def _doubted(placement: Placement) -> Placement:
    if placement.doubt or not placement.assumption:
        return placement
    advice = "Show an unchanged line above and below the change."
    return placement._replace(doubt=Doubt("assumed", placement.assumption, advice))
