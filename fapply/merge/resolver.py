"""What the cascade asks of a model. Keeping it a protocol keeps this package pure."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from fapply.answer.edit import Edit
from fapply.merge.plan import Options, Placement, Source

#: No model can know what a cut-off answer lacks, or what one meant that was written for another file or version.
_CLOSED = ("cut-off", "wrong-file", "no-match")


class Resolver(Protocol):
    """A local model or an engine. Whatever it returns still has to pass the check."""

    def settle(self, source: Source, edit: Edit, placements: Sequence[Placement], options: Options) -> list[Placement]:
        """Return the same hunks, with the model's text in those of `for_the_model` that it could write.

        Under the model strategy, a reply that is of no use raises `Refusal`. Under auto it leaves its doubt standing.
        """


def for_the_model(placements: Sequence[Placement], options: Options) -> list[int]:
    """The indexes of the hunks that a model is to write. None, if the edit will be refused whatever it says."""
    if options.strategy != "model" and (options.strategy != "auto" or options.strict):
        return []
    free = [index for index in range(len(placements)) if index + 1 not in options.picks]
    doubts = {index: doubt.reason for index in free if (doubt := placements[index].doubt)}
    closed = [index for index, reason in doubts.items() if reason in _CLOSED or placements[index].strategy == "diff"]
    if closed and not (options.partial or options.force):
        return []
    wanted = free if options.strategy == "model" else doubts
    return [index for index in wanted if index not in closed and placements[index].strategy != "diff"]
