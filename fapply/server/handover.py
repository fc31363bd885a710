"""The private socket on which a process that holds a model does model work for its user's commands."""

from __future__ import annotations

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from dataclasses import replace
from pathlib import Path

from fapply.errors import FapplyError, Refusal
from fapply.model.remote import warm
from fapply.model.remote.wire import Holder, Reply, Request, claimed, decode, encode, socket_path
from fapply.model.writer import Observer, Stats, Writer
from fapply.server.log import log, log_crash
from fapply.server.work_queue import Abandoned, WorkQueue, stop_if_abandoned, unless_left
from fapply.settings import Settings

#: Gives a writer on the loaded weights, with a caller's draft options.
Configure = Callable[[Settings, Observer], Writer]

#: Seconds between reports, which move the caller's progress bar and show it that this process is alive.
_REPORT_EVERY = 0.25
#: Bytes. A job holds a few texts of at most a file's size, escaped.
_LONGEST_REQUEST = 256 * 2**20


@asynccontextmanager
async def handover(model: Path, configure: Configure, queue: WorkQueue) -> AsyncIterator[None]:
    """Listen while the context lasts, in place of a warm process. Where that cannot be done, say why and carry on."""
    async with AsyncExitStack() as stack:
        try:
            path = socket_path(model)
            await asyncio.to_thread(warm.ask, path, "stop")
            listener, _ = stack.enter_context(claimed(model))
            server = await Attendant(model, configure, queue).listen(listener)
        except OSError as error:
            cause = "another one already holds this model" if isinstance(error, BlockingIOError) else error.strerror
            log.warning("Commands will not hand their model work to this server: %s.", cause or error)
        else:
            stack.callback(path.unlink, missing_ok=True)
            stack.callback(server.close)
        yield


class Attendant:
    """Answers the requests on a model's socket."""

    def __init__(self, model: Path, configure: Configure, queue: WorkQueue) -> None:
        self.model = model
        self.queue = queue
        self._configure = configure

    async def listen(self, listener: socket.socket) -> asyncio.Server:
        return await asyncio.start_unix_server(self.attend, sock=listener, limit=_LONGEST_REQUEST)

    def seconds_left(self) -> int | None:
        """A server runs until its user ends it."""
        return None

    def answered(self, request: Request) -> None:
        """The reply has been sent, and the connection is still open."""

    async def attend(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(Abandoned, OSError):
            try:
                request = await asyncio.to_thread(decode, await reader.readline(), Request)
            except ValueError:
                writer.write(encode(Reply("declined")))
                return
            if request.kind == "write":
                relay = _Relay()
                reply = await unless_left(self.write(request, relay), relay.report_until_gone(reader, writer))
                reply = replace(reply, notes=tuple(relay.notes), stats=tuple(relay.stats))
                log.info("hand-over %s", reply.kind)
            else:
                reply = Reply("done", holder=Holder(str(self.model), os.getpid(), self.queue.load, self.seconds_left()))
            writer.write(encode(reply))
            await writer.drain()
            self.answered(request)

    async def write(self, request: Request, observer: Observer) -> Reply:
        try:
            written = await self.queue.run(lambda: self._configure(request.settings, observer).write(request.jobs))
        except FapplyError as error:
            failure = (error.reason, error.message, error.advice)
            return Reply("refused" if isinstance(error, Refusal) else "error", failure=failure)
        except Exception as error:
            log_crash(error)
            return Reply("declined")
        return Reply("done", tuple(written))


class _Relay(Observer):
    """Keeps what the writer says, for the caller's own observer."""

    def __init__(self) -> None:
        self.latest: tuple[str, int, int] | None = None
        self.notes: list[str] = []
        self.stats: list[Stats] = []

    def progress(self, stage: str, done: int, total: int) -> None:
        stop_if_abandoned()
        self.latest = (stage, done, total)

    def note(self, message: str) -> None:
        self.notes.append(message)

    def finished(self, stats: Stats) -> None:
        self.stats.append(stats)

    async def report_until_gone(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while not reader.at_eof() and not writer.is_closing():
            writer.write(encode(Reply("working", progress=self.latest)))
            with suppress(TimeoutError, OSError):
                await asyncio.wait_for(reader.read(1), _REPORT_EVERY)
