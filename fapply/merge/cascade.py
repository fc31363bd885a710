"""The path of one edit: place its hunks, settle the doubts, check the plan."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from fapply.answer.edit import Edit
from fapply.errors import FapplyError, Refusal
from fapply.merge.check import check
from fapply.merge.plan import Doubt, Merge, Options, Placement, Source, Splice
from fapply.merge.resolver import Resolver
from fapply.merge.whole import place_whole


def merge_edit(source: Source, edit: Edit, options: Options, resolver: Resolver | None = None) -> Merge:
    """Merge an edit into a source, which is empty for a new file, or raise `Refusal`."""
    placements = _decide(_place(source, edit, options, resolver), options)
    doubts = [(number, placement.doubt) for number, placement in enumerate(placements, 1) if placement.doubt]
    if doubts and (not options.partial or len(doubts) == len(placements)):
        number, doubt = doubts[0]
        raise Refusal(doubt.reason, f"Hunk {number}: {doubt.message}", doubt.advice, placements)
    plan = _plan(source, placements)
    return Merge(source, plan, tuple(placements), check(source, edit, placements, plan))


def _place(source: Source, edit: Edit, options: Options, resolver: Resolver | None) -> list[Placement]:
    if edit.snippets if options.strategy == "diff" else edit.hunks and options.strategy == "ast":
        kind = "no diff" if options.strategy == "diff" else "a diff"
        message = f"The answer is {kind}, so the {options.strategy} strategy cannot apply it."
        raise Refusal("wrong-strategy", message, "Leave the strategy at auto.")
    placements: list[Placement] = []
    if edit.hunks:
        from fapply.merge.diff import place_hunks

        placements += place_hunks(source, edit, options)
    if edit.snippets and (whole := place_whole(source, edit, options)):
        placements.append(whole)
    elif edit.snippets:
        from fapply.merge.lazy import place_snippets

        lazy = place_snippets(source, edit, options)
        if resolver and options.strategy == "model":
            lazy = resolver.rewrite(source, edit, lazy, options)
        elif resolver and options.strategy == "auto" and any(placement.doubt for placement in lazy):
            lazy = resolver.settle(source, edit, lazy, options)
        placements += lazy
    return placements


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
        placements[number - 1] = replace(placement, candidates=chosen, doubt=None, assumption="")
    if options.force:
        return [replace(placement, doubt=None) if placement.candidates else placement for placement in placements]
    return placements


def _doubted(placement: Placement) -> Placement:
    if placement.doubt or not placement.assumption:
        return placement
    advice = "Show an unchanged line above and below the change."
    return replace(placement, doubt=Doubt("assumed", placement.assumption, advice))


def _plan(source: Source, placements: Sequence[Placement]) -> tuple[Splice, ...]:
    """The splices of the hunks that are sure, in file order. Insertions at one place keep the answer's order."""
    numbered = [
        (number, splice)
        for number, placement in enumerate(placements, 1)
        if not placement.doubt
        for splice in placement.candidates[0].splices
    ]
    numbered.sort(key=lambda pair: (pair[1].start, pair[1].end))
    plan: list[Splice] = []
    for index, (number, splice) in enumerate(numbered):
        if plan and splice.start < plan[-1].end:
            if "".join(source.lines[splice.start : min(splice.end, plan[-1].end)]).strip() or splice.end < plan[-1].end:
                message = f"Hunks {numbered[index - 1][0]} and {number} both change line {splice.start + 1}."
                raise Refusal("overlap", message, "Write them as one hunk.", placements)
            splice = replace(splice, start=plan[-1].end)  # Only blank lines between the two are at issue.
        plan.append(splice)
    return tuple(plan)
