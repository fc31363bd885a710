"""What the model strategy asks of whatever runs the model: this process, a warm one or an endpoint."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Job:
    """One window to merge. Lines are joined by LF, with none after the last."""

    code: str
    update: str
    #: The results that the rules find possible, the likeliest first.
    guesses: tuple[str, ...] = ()
    #: How the result must begin: the lines that are not in question.
    lead: str = ""
    #: How each guess ends. A model that has written all the rest of one need not go on.
    tail: str = ""
    #: Only one of the guesses is of use, so a model that writes anything else need not go on.
    bound: bool = False

    @property
    def guess(self) -> str | None:
        return self.guesses[0] if self.guesses else None


@dataclass(frozen=True)
class Written:
    #: The whole of `Job.code` after the merge, without the tags around it.
    text: str


def essence(text: str) -> list[str]:
    """A text without what models are careless of: blank lines and trailing spaces."""
    return [line.rstrip() for line in text.split("\n") if line.strip()]


class Writer(Protocol):
    """A job that fails raises `Refusal` (`model-cut-off`, `too-long`); a writer that fails raises `FapplyError`."""

    def write(self, jobs: Sequence[Job]) -> list[Written]:
        """Merge each job's update into its code."""


@dataclass
class Stats:
    """What one job cost."""

    #: Tokens of the prompt that were evaluated; those kept from the job before are not counted.
    prompt_tokens: int = 0
    prompt_seconds: float = 0.0
    #: Tokens written.
    tokens: int = 0
    seconds: float = 0.0
    passes: int = 0
    drafted: int = 0
    accepted: int = 0

    @property
    def evaluated(self) -> int:
        """A pass evaluates the last token and its draft."""
        return self.passes + self.drafted


class Observer:
    """Hears what a writer is doing. This one ignores it all."""

    def progress(self, stage: str, done: int, total: int) -> None:
        """`done` of about `total` tokens of a stage are through. A total of 0 is unknown."""

    def idle(self) -> None:
        """The work has ended, well or badly."""

    def note(self, message: str) -> None:
        """Something that the user should know."""

    def no_model(self) -> None:
        """A doubt would have gone to the model, and none is installed."""

    def finished(self, stats: Stats) -> None:
        """A job is done."""
