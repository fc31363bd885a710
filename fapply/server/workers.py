"""A queue whose work runs in other processes.

A thread cannot be stopped in the middle of a merge, and it holds up the event loop while it parses or matches a huge
text. A process can be killed, has a core of its own, and takes only its own request with it if it crashes.
"""

from __future__ import annotations

import asyncio
import os
import signal
from collections.abc import Callable
from typing import Any, TypeVar

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process

from fapply.errors import FapplyError
from fapply.server.work_queue import WorkQueue

T = TypeVar("T")

#: Seconds for which abandoned work may go on. Most ends within them, and its process need not be started again.
_GRACE = 1


class ProcessQueue(WorkQueue):
    """Its work, and what that returns or raises, must be fit to pickle."""

    def __init__(self, name: str, workers: int, room: int) -> None:
        super().__init__(name, workers, room)
        self._limiter = CapacityLimiter(workers)
        self._running: set[asyncio.Task[Any]] = set()
        os.environ["PYTHONSAFEPATH"] = "1"  # Or a worker would import a `typing.py` from the current folder.

    async def close(self) -> None:
        """Kill the workers that are busy. Idle ones end when this process does."""
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _start(self, work: Callable[[], T]) -> tuple[asyncio.Future[T], Callable[[], object]]:
        task = asyncio.create_task(self._in_a_worker(work))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task, lambda: task.done() or task.get_loop().call_later(_GRACE, task.cancel)

    async def _in_a_worker(self, work: Callable[[], T]) -> T:
        try:
            return await to_process.run_sync(_uninterrupted, work, cancellable=True, limiter=self._limiter)
        except BrokenWorkerProcess as error:
            advice = "It may have run out of memory. The server goes on."
            raise FapplyError("internal", "The process that merged this request died.", advice) from error


def _uninterrupted(work: Callable[[], T]) -> T:
    """A terminal sends Ctrl-C to the workers too, but the server decides when they end."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return work()
