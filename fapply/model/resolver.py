"""The way into the model strategy. Most merges never need it, so nothing is loaded until one does."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from fapply.errors import FapplyError
from fapply.model.writer import Observer

if TYPE_CHECKING:
    from fapply.answer.edit import Edit
    from fapply.merge.plan import Options, Placement, Source
    from fapply.merge.resolver import Resolver
    from fapply.model.writer import Writer
    from fapply.settings import Settings

#: The doubts that a model may settle. It cannot know what a cut-off answer lacks, or which file a stray one is for.
OPEN_TO_A_MODEL = ("ambiguous", "no-anchor")


def resolver_for(settings: Settings, observer: Observer | None = None) -> Resolver | None:
    """The resolver that the settings ask for. It keeps its model loaded for as long as it is kept."""
    return None if settings.no_model else _OnDemand(settings, observer)


class ModelResolver:
    """Puts the hunks in question to one writer."""

    def __init__(self, writer: Writer, windowed: bool = True) -> None:
        self._writer = writer
        self._windowed = windowed

    def settle(self, source: Source, edit: Edit, placements: Sequence[Placement], options: Options) -> list[Placement]:
        from fapply.model.settle import settle

        if _lost(placements, options):
            return list(placements)
        return settle(self._writer, source, placements, options)

    def rewrite(self, source: Source, edit: Edit, placements: Sequence[Placement], options: Options) -> list[Placement]:
        from fapply.model.rewrite import rewrite

        if _lost(placements, options):
            return list(placements)
        return rewrite(self._writer, source, edit, placements, options, self._windowed)


class _OnDemand:
    """The endpoint if one is set; else the local model, in a running server if one holds it."""

    def __init__(self, settings: Settings, observer: Observer | None) -> None:
        self._settings = settings
        self._observer = observer

    def settle(self, source: Source, edit: Edit, placements: Sequence[Placement], options: Options) -> list[Placement]:
        if not any(map(is_open, placements)) or _lost(placements, options):
            return list(placements)
        try:
            return self._resolver.settle(source, edit, placements, options)
        except FapplyError as error:
            if error.reason != "no-model" or self._settings.model:
                raise
            (self._observer or Observer()).no_model()
            return list(placements)

    def rewrite(self, source: Source, edit: Edit, placements: Sequence[Placement], options: Options) -> list[Placement]:
        return self._resolver.rewrite(source, edit, placements, options)

    @cached_property
    def _resolver(self) -> Resolver:
        if self._settings.endpoint:
            from fapply.model.remote.endpoint import Endpoint

            return ModelResolver(Endpoint(self._settings, self._observer), self._settings.window)
        from fapply.model.remote.handover import WarmWriter

        return ModelResolver(WarmWriter(self._settings, self._observer), self._settings.window)


def is_open(placement: Placement) -> bool:
    return placement.doubt is not None and placement.doubt.reason in OPEN_TO_A_MODEL


def _lost(placements: Sequence[Placement], options: Options) -> bool:
    """Whether the edit will be refused whatever a model says."""
    if options.partial or options.force or options.picks:
        return False
    return any(placement.doubt and not is_open(placement) for placement in placements)
