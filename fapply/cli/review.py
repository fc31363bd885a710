"""`fapply -p`: settle each doubt, then choose among the changes, on the terminal even when stdin is a pipe."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TextIO

from fapply.answer.edit import Edit
from fapply.cli.by_hand import GUIDE, as_diff, edited, from_diff, inserted
from fapply.cli.display import Display
from fapply.cli.output import Output
from fapply.cli.terminal import size_of, write
from fapply.errors import FapplyError, Refusal
from fapply.merge.cascade import merge_edit
from fapply.merge.plan import Candidate, Merge, Options, Placement, Source, Splice
from fapply.merge.resolver import Resolver
from fapply.report.doubt import doubt_words
from fapply.report.front_end import FrontEnd, Line
from fapply.report.words import assumed
from fapply.text.linediff import Difference, differences
from fapply.workspace.apply import apply
from fapply.workspace.lines import CONTEXT, grouped
from fapply.workspace.request import Request
from fapply.workspace.result import FileResult, Result

_KEYS = {
    "y": "apply this",
    "n": "leave this out",
    "a": "apply this and the rest of the file",
    "d": "leave out this and the rest of the file",
    "s": "split this into smaller hunks",
    "e": "edit this hunk in your editor, and apply that",
    "i": "insert its new lines after a line that you name",
    "q": "leave out this and all that follows; apply what was chosen",
}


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
        """The check sees the whole edit. Only then does the user narrow it, or add to it by hand."""
        if self._quit:
            return Merge(source, (), ())
        resolver = resolver and _Once(resolver)
        options = options._replace(partial=True)
        merge = _attempt(source, edit, options, resolver)
        asked: set[int] = set()
        by_hand: dict[int, Splice] = {}
        # A pick can bring up a doubt about another hunk, so the merge is repeated until none is new.
        while doubts := [n for n, p in enumerate(merge.placements, 1) if p.doubt and n not in asked]:
            asked.add(number := doubts[0])
            choice = self._settled(merge, merge.placements[number - 1])
            if isinstance(choice, Splice):
                by_hand[number] = choice
            elif choice:
                options = options._replace(picks={**options.picks, number: choice})
                merge = _attempt(source, edit, options, resolver)
        merge = _with_insertions(merge, by_hand)
        plan = self._chosen(merge) if source.text else merge.plan
        return Merge(source, plan, tuple(_as_reviewed(p, plan) for p in merge.placements), merge.warnings)

    def confirm(self, file: FileResult) -> bool:
        """What is not a matter of hunks: a whole file is created, filled, deleted or renamed."""
        if file.action == "update" and file.before:
            return True
        if not self._quit:
            write(self._screen, self._display.file(replace(file, after=file.before) if file.moved_to else file))
        return self._ask(f"{file.action.title()} this file", "ynq") == "y"

    def _settled(self, merge: Merge, placement: Placement) -> int | Splice | None:
        """The number of the user's candidate, their own insertion, or None to leave the hunk out."""
        if self._quit:
            return None
        columns, lines = size_of(self._screen)
        self._say(doubt_words(merge.source, placement, FrontEnd(columns=columns, lines=lines), label=""))
        digits = "123456789"[: len(placement.candidates)]
        question, keys = ("Take which candidate", digits + "in") if digits else ("Go on without it", "yi")
        self._say([("advice", "If it only adds lines, i inserts them after a line that you name.")])
        while (key := self._ask(question, keys + "q", {"y": _KEYS["n"]})) == "i":
            if (after := self._line_number(merge)) is not None:
                return inserted(merge.source, placement, after)
        return int(key) if key.isdigit() else None

    def _line_number(self, merge: Merge) -> int | None:
        last = len(merge.source.lines)
        write(self._screen, f"Insert after which line (0 for the top, {last} for the end)? ")
        text = self._keys.readline().strip()
        if not text.isdecimal() or len(text) > len(str(last)) or int(text) > last:
            self._say([("problem", f"That is no number from 0 to {last}.")])
        elif any(splice.start < int(text) < splice.end for splice in merge.plan):
            self._say([("problem", "Another part of the answer replaces that line.")])
        else:
            return int(text)
        return None

    def _chosen(self, merge: Merge) -> tuple[Splice, ...]:
        old, new = merge.source.lines, merge.source.spliced(merge.plan)
        every = differences(old, new)
        groups = grouped(every)
        taken: list[Splice] = []
        key, done = "", 0
        while done < len(groups) and key != "d" and not self._quit:
            group = groups[done]
            if key != "a":
                self._say([("heading", merge.source.path)])
                write(self._screen, self._display.hunks(merge.source.path, old, new, [group]))
                self._say(_assumptions(merge, group))
                key = self._ask(f"({done + 1}/{len(groups)}) Apply this hunk", "ynadseq" if group[1:] else "ynadeq")
            if key == "s":
                groups[done : done + 1] = [[difference] for difference in group]
                continue
            splices: list[Splice] | None = _splices(new, group)
            if key == "e":  # Its context stops short of the other changes, so that no line can be changed twice.
                start = max(group[0].start - CONTEXT, taken[-1].end if taken else 0)
                end = min(group[-1].end + CONTEXT, groups[done + 1][0].start if groups[done + 1 :] else len(old))
                splices = self._edited(old, start, end, _splices(new, group))
            if splices is not None:
                taken += splices if key in "yae" else []
                done += 1
        return merge.plan if taken == _splices(new, every) else tuple(taken)

    def _edited(self, old: Sequence[str], start: int, end: int, splices: Sequence[Splice]) -> list[Splice] | None:
        """None if the user goes back to the question."""
        text = as_diff(old, start, end, splices) + GUIDE
        while True:
            try:
                text = edited(text, self._keys, self._screen)
                return from_diff(old, start, end, text)
            except FapplyError as error:
                self._say([("problem", str(error))])
            if self._ask("Edit it again", "yn", {"y": "open the editor again", "n": "drop your edit"}) != "y":
                return None

    def _say(self, lines: Iterable[Line]) -> None:
        write(self._screen, self._display.words(lines))

    def _ask(self, question: str, keys: str, meanings: Mapping[str, str] | None = None) -> str:
        meanings = {**_KEYS, **(meanings or {})}
        while not self._quit:
            write(self._screen, f"{question} [{','.join(keys)},?]? ")
            line = self._keys.readline()
            key = line.strip().lower()[:1] if line else "q"
            self._quit = key == "q"
            if key and key in keys:
                write(self._screen, "\n")
                return key
            write(self._screen, "".join(f"{key} - {meanings.get(key, 'take this candidate')}\n" for key in keys))
        return "q"


def _attempt(source: Source, edit: Edit, options: Options, resolver: Resolver | None) -> Merge:
    """A merge whose every hunk is in doubt is refused even under `partial`. Here it is the start of a review."""
    try:
        return merge_edit(source, edit, options, resolver)
    except Refusal as refusal:
        if not refusal.placements or not all(placement.doubt for placement in refusal.placements):
            raise
        return Merge(source, (), refusal.placements)


def _with_insertions(merge: Merge, by_hand: Mapping[int, Splice]) -> Merge:
    placements = list(merge.placements)
    for number, splice in by_hand.items():
        if any(other.start < splice.start < other.end for other in merge.plan):
            message = f"Another part of the answer replaces line {splice.start}, so nothing can go after it."
            raise Refusal("overlap", message, "Review it again, and name another line.")
        candidate = Candidate((splice,), splice.start, splice.end, "inserted in review")
        placements[number - 1] = placements[number - 1]._replace(candidates=(candidate,), doubt=None, assumption="")
    plan = sorted((*merge.plan, *by_hand.values()), key=lambda splice: (splice.start, splice.end))
    return merge._replace(plan=tuple(plan), placements=tuple(placements))


def _splices(new: Sequence[str], found: Iterable[Difference]) -> list[Splice]:
    return [Splice(d.start, d.end, tuple(new[d.new_start : d.new_end])) for d in found]


def _assumptions(merge: Merge, group: Sequence[Difference]) -> list[Line]:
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
    return placement._replace(doubt=None, assumption="", candidates=(left_out,))


class _Once:
    """The merge is repeated with the user's picks. The model's part need not be."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._given: list[Placement] = []

    def settle(self, source: Source, edit: Edit, placements: Sequence[Placement], options: Options) -> list[Placement]:
        self._given = self._given or self._resolver.settle(source, edit, placements, options)
        return list(self._given)
