"""Run each request's merge in the queue that it needs.

Every merge starts in a worker process, with a writer that only raises. The few that reach it start again in the model
queue, which costs them milliseconds, and no other merge ever waits for a model.
"""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from fapply.errors import FapplyError
from fapply.merge.plan import Strategy
from fapply.model.local import local_writer
from fapply.server.handover import Configure, handover
from fapply.server.log import Watcher, log
from fapply.server.respond import NeedsModel, Reply, Tripwire, load, respond
from fapply.server.work_queue import WorkQueue
from fapply.server.workers import ProcessQueue
from fapply.settings import Settings

#: Processes, started as they are needed. Even on one core they keep a huge file from holding up the rest.
_QUICK_WORKERS = 4
#: An engine batches the merges that it gets together. Local weights run one job at a time.
_ENDPOINT_WORKERS = 8
#: Places in the queues: about a second of quick merges, and more model merges than a client will wait for.
QUICK_ROOM = 256
MODEL_ROOM = 64


class Merger:
    """`configure` gives a writer for some settings, and is None without a model. `weights` is a local model's file."""

    def __init__(
        self,
        settings: Settings,
        strategy: Strategy = "auto",
        configure: Configure | None = None,
        weights: Path | None = None,
    ) -> None:
        self._settings = settings
        self._strategy = strategy
        self._configure = configure
        self._weights = weights
        self._quick = ProcessQueue("merge", _QUICK_WORKERS, QUICK_ROOM)
        self._slow = WorkQueue("model", _ENDPOINT_WORKERS if settings.endpoint else 1, MODEL_ROOM)

    @property
    def has_model(self) -> bool:
        return self._configure is not None

    @property
    def jobs(self) -> dict[str, int]:
        return {queue.name: queue.load for queue in (self._quick, self._slow)}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self._quick.close)
            await self._quick.run(load)
            if self._weights and self._configure:
                await stack.enter_async_context(handover(self._weights, self._configure, self._slow))
            yield

    async def reply_to(self, body: bytes) -> Reply:
        work = partial(respond, body, self._settings, self._strategy)
        if not self._configure:
            return await self._quick.run(partial(work, None))
        with suppress(NeedsModel):
            return await self._quick.run(partial(work, Tripwire()))
        return await self._slow.run(partial(work, self._configure(self._settings, Watcher())))


def merger_for(settings: Settings, strategy: Strategy) -> Merger:
    """Load the model now. It is no error to have none, unless one was asked for."""
    if settings.no_model:
        return Merger(settings, strategy)
    if settings.endpoint:
        from fapply.model.remote.endpoint import Endpoint

        endpoint = Endpoint(settings, Watcher())
        return Merger(settings, strategy, lambda *_: endpoint)
    try:
        writer = local_writer(settings, Watcher())
    except FapplyError as error:
        if error.reason != "no-model" or settings.model or strategy == "model":
            raise
        log.info("Merging without a model. %s", error)
        return Merger(settings, strategy)
    log.info("Loading %s", writer.path.name)
    writer.load()
    return Merger(settings, strategy, writer.configured, writer.path)
