"""Bounded queues of blocking work, which is dropped or stopped when its client leaves."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fapply.errors import FapplyError

T = TypeVar("T")

_job = threading.local()


class Abandoned(Exception):
    """Nobody waits for this work any more."""


def stop_if_abandoned() -> None:
    """Long work in a queue calls this between its steps."""
    left: threading.Event | None = getattr(_job, "left", None)
    if left and left.is_set():
        raise Abandoned


class WorkQueue:
    """`workers` jobs run at once, and `room` more may wait. Use it from the event loop only."""

    def __init__(self, name: str, workers: int, room: int) -> None:
        self.name = name
        #: Jobs that run or wait.
        self.load = 0
        self._limit = workers + room
        self._free = asyncio.Semaphore(workers)
        self._threads = ThreadPoolExecutor(workers, f"fapply-{name}")

    async def run(self, work: Callable[[], T]) -> T:
        """Cancelling this call drops work that still waits, and tells work that runs to stop."""
        if self.load >= self._limit:
            raise FapplyError("busy", f"The server's {self.name} queue is full.", "Try again in a moment.")
        self.load += 1
        try:
            await self._free.acquire()
        except asyncio.CancelledError:
            self.load -= 1
            raise
        running, stop = self._start(work)
        running.add_done_callback(self._finished)
        try:
            return await asyncio.shield(running)
        finally:
            stop()

    def _start(self, work: Callable[[], T]) -> tuple[asyncio.Future[T], Callable[[], object]]:
        """The running work, and what tells it to stop."""
        left = threading.Event()
        return asyncio.get_running_loop().run_in_executor(self._threads, _watched, work, left), left.set

    def _finished(self, running: asyncio.Future[T]) -> None:
        """A job keeps its place until its worker is free. Taking its exception keeps asyncio from logging it."""
        self.load -= 1
        self._free.release()
        if not running.cancelled():
            running.exception()


def _watched(work: Callable[[], T], left: threading.Event) -> T:
    _job.left = left
    return work()


async def unless_left(work: Awaitable[T], leaving: Awaitable[object]) -> T:
    """The result of `work`, or `Abandoned` if `leaving` ends first."""
    working, watching = asyncio.ensure_future(work), asyncio.ensure_future(leaving)
    try:
        await asyncio.wait((working, watching), return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise Abandoned
        return working.result()
    finally:
        working.cancel()
        watching.cancel()
