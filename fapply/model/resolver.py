"""The way into the model strategy. Most merges never need it, so nothing is loaded until one does."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from fapply.errors import FapplyError
from fapply.model.writer import Observer, Writer

if TYPE_CHECKING:
    from fapply.answer.edit import Edit
    from fapply.merge.plan import Options, Placement, Source
    from fapply.merge.resolver import Resolver
    from fapply.settings import Settings


def resolver_for(settings: Settings, observer: Observer | None = None) -> Resolver | None:
    """The resolver that the settings ask for."""
    return None if settings.no_model else OnDemand(settings, observer or Observer())


class ModelResolver:
    """Puts the hunks in question to one writer."""

    def __init__(self, writer: Writer, windowed: bool = True) -> None:
        self._writer = writer
        self._windowed = windowed

    def settle(self, source: Source, edit: Edit, placements: Sequence[Placement], options: Options) -> list[Placement]:
        from fapply.model.settle import settle

        return settle(self._writer, source, edit, placements, options, self._windowed)


class OnDemand:
    """The endpoint if one is set, else the local model. Under auto it is no error to have none, unless it was named."""

    def __init__(self, settings: Settings, observer: Observer) -> None:
        self._settings = settings
        self._observer = observer

    def settle(self, source: Source, edit: Edit, placements: Sequence[Placement], options: Options) -> list[Placement]:
        try:
            return ModelResolver(self._writer, self._settings.window).settle(source, edit, placements, options)
        except FapplyError as error:
            if error.reason != "no-model" or self._settings.model or options.strategy == "model":
                raise
            self._observer.no_model()
            return list(placements)

    @cached_property
    def _writer(self) -> Writer:
        if self._settings.endpoint:
            from fapply.model.remote.endpoint import Endpoint

            return Endpoint(self._settings, self._observer)
        from fapply.model.store import locate

        locate(self._settings.model)  # Most users have none, and should not wait for the imports below.
        from fapply.model.remote.handover import WarmWriter

        return WarmWriter(self._settings, self._observer)
