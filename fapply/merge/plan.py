"""A merge is a plan: splices of a source, each from the chosen candidate of one hunk."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from fapply.text.structure import Structure

Strategy = Literal["auto", "diff", "ast", "model"]


class Splice(NamedTuple):
    """Lines `start` to `end` of the source (from 0, `end` excluded) become `lines`, which carry no line endings."""

    start: int
    end: int
    lines: tuple[str, ...]


class Source:
    """A file's decoded text, as lines without their endings. Only LF, CRLF and, in a file with no LF, CR end a line."""

    def __init__(self, text: str, path: str = "") -> None:
        self.text = text
        #: Only the name matters: it selects the language.
        self.path = path
        self._break = "\r" if "\r" in text and "\n" not in text else "\n"
        self.lines = re.split(r"\r?\n", text) if "\r\n" in text else text.split(self._break)
        self.final_newline = self.lines[-1] == ""
        if self.final_newline:
            self.lines.pop()
        #: The syntax errors after each plan that was tried, so that no result is parsed twice.
        self.errors: dict[tuple[Splice, ...], list[range]] = {}

    @cached_property
    def endings(self) -> list[str]:
        """Each line's ending. A last line without one has the ending that it would take."""
        if "\r\n" not in self.text:
            return [self._break] * len(self.lines)
        found: list[str] = re.findall(r"\r?\n", self.text)
        return found if self.final_newline else [*found, found[-1]]

    @cached_property
    def structure(self) -> Structure:
        """The file's members, parsed once for every strategy and for the check."""
        from fapply.text.structure import Structure

        return Structure(self.lines, self.path)

    def spliced(self, plan: Iterable[Splice], start: int = 0, end: int | None = None) -> list[str]:
        """Lines `start` to `end` after a plan, whose splices lie between them, in order, and do not overlap."""
        result: list[str] = []
        done = start
        for splice in plan:
            result += self.lines[done : splice.start]
            result += splice.lines
            done = splice.end
        return result + self.lines[done:end]

    def render(self, plan: Sequence[Splice]) -> str:
        """The text after a plan. New lines end as those that they replace or follow. The file ends as before."""
        if not plan:
            return self.text
        old = self.endings or ["\n"]
        endings: list[str] = []
        done = 0
        for splice in plan:
            endings += self.endings[done : splice.start]
            last = max(splice.end - 1, 0)
            endings += (old[min(splice.start + offset, last)] for offset in range(len(splice.lines)))
            done = splice.end
        endings += self.endings[done:]
        if endings and not self.final_newline:
            endings[-1] = ""
        return "".join(map(str.__add__, self.spliced(plan), endings))


class Candidate(NamedTuple):
    """One way to apply a hunk."""

    #: In order. None at all: the hunk only locates, or is already there.
    splices: tuple[Splice, ...]
    #: The lines of the source that the hunk covers, context included (from 0, `end` excluded).
    start: int
    end: int
    #: Why here, in a few words.
    evidence: str = ""
    #: How far it trails the best candidate, in its strategy's units.
    cost: float = 0.0


class Doubt(NamedTuple):
    """Why a hunk cannot be applied unasked."""

    reason: str
    message: str
    advice: str = ""


class Placement(NamedTuple):
    """Where one hunk goes. Without a doubt, its first candidate is the one applied."""

    #: The hunk as the answer wrote it.
    hunk: tuple[str, ...]
    strategy: Strategy
    #: Best first. Empty only with a doubt.
    candidates: tuple[Candidate, ...]
    doubt: Doubt | None = None
    #: Where a hunk that has no candidate comes closest: ranges of source lines (from 0, end excluded).
    nearest: tuple[tuple[int, int], ...] = ()
    #: The choice that the first candidate rests on, in one plain sentence. Empty if the hunk is certain.
    assumption: str = ""


class Options(NamedTuple):
    """What the user adds to an answer. Hunks, candidates and lines count from 1, as the user sees them."""

    strategy: Strategy = "auto"
    instruction: str = ""
    #: The first and last line of the range in which the edit belongs.
    lines: tuple[int, int] | None = None
    whole: bool = False
    #: For a hunk's number, the number of the candidate to take.
    picks: Mapping[int, int] = {}
    force: bool = False
    partial: bool = False
    #: Refuse a hunk that rests on an assumption.
    strict: bool = False


class Merge(NamedTuple):
    """A plan that passed the check. Hunk N is `placements[N - 1]`; one is still in doubt only under `partial`."""

    source: Source
    plan: tuple[Splice, ...]
    placements: tuple[Placement, ...]
    warnings: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return self.source.render(self.plan)

    @property
    def status(self) -> Literal["applied", "unchanged", "partial"]:
        if any(placement.doubt for placement in self.placements):
            return "partial"
        return "unchanged" if self.text == self.source.text else "applied"
