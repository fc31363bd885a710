"""What the cascade asks of a model. Keeping it a protocol keeps this package pure."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from fapply.answer.edit import Edit
from fapply.merge.plan import Options, Placement, Source


class Resolver(Protocol):
    """A local model, a running server or a remote endpoint. Whatever it returns still has to pass the check.

    Both methods get the ast strategy's placements of the edit's snippets, and may raise `Refusal` or `FapplyError`.
    """

    def settle(self, source: Source, edit: Edit, placements: Sequence[Placement], options: Options) -> list[Placement]:
        """Under `auto`: return the same hunks, with each doubt either settled or left standing."""

    def rewrite(self, source: Source, edit: Edit, placements: Sequence[Placement], options: Options) -> list[Placement]:
        """Under `model`: have the model write every hunk, and return its output aligned into placements."""
