"""`fapply -p`: settle each doubt, then choose among the changes, on the terminal even when stdin is a pipe."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import TextIO

from fapply.answer.edit import Edit
from fapply.cli.display import Display
from fapply.cli.output import Output, write
from fapply.errors import FapplyError, Refusal
from fapply.merge.cascade import merge_edit
from fapply.merge.plan import Candidate, Merge, Options, Placement, Source, Splice
from fapply.merge.resolver import Resolver
from fapply.report import Kind, assumed, hunk_json, hunk_words
from fapply.workspace.apply import apply
from fapply.workspace.lines import Difference, differences, grouped
from fapply.workspace.request import Request
from fapply.workspace.result import FileResult, Result

_KEYS = {
    "y": "apply this",
    "n": "leave this out",
    "a": "apply this and the rest of the file",
    "d": "leave out this and the rest of the file",
    "s": "split this into smaller hunks",
    "q": "leave out this and all that follows; apply what was chosen",
}
#: A candidate is chosen by one digit.
_CANDIDATES = 9


def reviewed(answer: bytes, request: Request, output: Output) -> Result:
    keys_name, screen_name = ("CONIN$", "CONOUT$") if sys.platform == "win32" else ("/dev/tty", "/dev/tty")
    try:
        keys, screen = open(keys_name, errors="replace"), open(screen_name, "w")  # noqa: SIM115
    except OSError as error:
        raise FapplyError("no-terminal", "-p needs a terminal.", "Use --pick or --partial in a script.") from error
    with keys, screen:
        review = _Review(keys, screen, Display(screen, output.color))
        return apply(answer, request._replace(merge=review.merge, confirm=review.confirm))


class _Review:
    def __init__(self, keys: TextIO, screen: TextIO, display: Display) -> None:
        self._keys = keys
        self._screen = screen
        self._display = display
        self._quit = False

    def merge(self, source: Source, edit: Edit, options: Options, resolver: Resolver | None) -> Merge:
        """The check sees the whole edit. Only then does the user narrow it."""
        if self._quit:
            return Merge(source, (), ())
        resolver = resolver and _Once(resolver)
        options = replace(options, partial=True)
        try:
            merge = merge_edit(source, edit, options, resolver)
        except Refusal as refusal:
            if not refusal.placements or not all(placement.doubt for placement in refusal.placements):
                raise
            merge = Merge(source, (), refusal.placements)
        if picks := self._picks(source, merge.placements):
            merge = merge_edit(source, edit, replace(options, picks={**options.picks, **picks}), resolver)
        plan = self._chosen(merge) if source.text else merge.plan
        return Merge(source, plan, tuple(_as_reviewed(p, plan) for p in merge.placements), merge.warnings)

    def confirm(self, file: FileResult) -> bool:
        """What is not a matter of hunks: a whole file is created, filled, deleted or renamed."""
        if file.action == "update" and file.before:
            return True
        if not self._quit:
            write(self._screen, self._display.file(replace(file, after=file.before) if file.moved_to else file))
        return self._ask(f"{file.action.title()} this file", "ynq") == "y"

    def _picks(self, source: Source, placements: Sequence[Placement]) -> dict[int, int]:
        picks = {}
        for number, placement in enumerate(placements, 1):
            if placement.doubt and not self._quit:
                hunk = hunk_json(number, placement, source.lines, _CANDIDATES)
                title = f"{source.path}, hunk {number} of {len(placements)}: {placement.doubt.message}"
                write(self._screen, self._display.words([("problem", title), *hunk_words(hunk)]))
                digits = "123456789"[: len(placement.candidates)]
                key = self._ask(
                    "Take which candidate" if digits else "It has no place. Go on without it",
                    (digits + "nq") if digits else "yq",
                )
                if key.isdigit():
                    picks[number] = int(key)
        return picks

    def _chosen(self, merge: Merge) -> tuple[Splice, ...]:
        old, new = merge.source.lines, merge.source.spliced(merge.plan)
        groups = grouped(differences(old, new))
        taken: list[Difference] = []
        key, done = "", 0
        while done < len(groups) and key != "d" and not self._quit:
            group = groups[done]
            if key != "a":
                write(self._screen, self._display.words([("heading", merge.source.path)]))
                write(self._screen, self._display.hunks(merge.source.path, old, new, [group]))
                write(self._screen, self._display.words(_assumptions(merge, group)))
                key = self._ask(f"({done + 1}/{len(groups)}) Apply this hunk", "ynadsq" if group[1:] else "ynadq")
            if key == "s":
                groups[done : done + 1] = [[difference] for difference in group]
                continue
            taken += group if key in "ya" else []
            done += 1
        if len(taken) == sum(map(len, groups)):
            return merge.plan
        return tuple(Splice(d.start, d.end, tuple(new[d.new_start : d.new_end])) for d in taken)

    def _ask(self, question: str, keys: str) -> str:
        while not self._quit:
            write(self._screen, f"{question} [{','.join(keys)},?]? ")
            line = self._keys.readline()
            key = line.strip().lower()[:1] if line else "q"
            self._quit = key == "q"
            if key and key in keys:
                write(self._screen, "\n")
                return key
            write(self._screen, "".join(f"{key} - {_KEYS.get(key, 'take this candidate')}\n" for key in keys))
        return "q"


def _assumptions(merge: Merge, group: Sequence[Difference]) -> list[tuple[Kind, str]]:
    """What the hunks that change these lines rest on."""
    return [
        assumed(merge.source.path, placement)
        for placement in merge.placements
        if placement.assumption and not placement.doubt
        if any(s.start <= group[-1].end and group[0].start <= s.end for s in placement.candidates[0].splices)
    ]


def _as_reviewed(placement: Placement, plan: Sequence[Splice]) -> Placement:
    """A hunk that the user left out is no longer in doubt, and changes nothing."""
    best = placement.candidates[0] if placement.candidates else Candidate((), 0, 0)
    kept = any(splice.start <= best.end and best.start <= splice.end for splice in plan)
    if not placement.doubt and (kept or not best.splices):
        return placement
    left_out = Candidate((), best.start, best.end, "left out in review")
    return replace(placement, doubt=None, assumption="", candidates=(left_out,))


class _Once:
    """The merge is repeated with the user's picks. The model's part need not be."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._given: list[Placement] = []

    def settle(self, source: Source, edit: Edit, placements: Sequence[Placement], options: Options) -> list[Placement]:
        self._given = self._given or self._resolver.settle(source, edit, placements, options)
        return list(self._given)

    def rewrite(self, source: Source, edit: Edit, placements: Sequence[Placement], options: Options) -> list[Placement]:
        self._given = self._given or self._resolver.rewrite(source, edit, placements, options)
        return list(self._given)
