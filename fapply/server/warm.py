"""The warm process: it keeps one model loaded, and ends when it is idle or outdated.

`fapply.model.remote.warm` starts it with the model's path, and the descriptors of the listening socket and its lock.
"""

from __future__ import annotations

import asyncio
import math
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path
from time import time
from typing import NoReturn

from fapply.model.local import LocalWriter
from fapply.model.remote.wire import Reply, Request
from fapply.model.writer import Observer
from fapply.server.handover import Attendant
from fapply.server.work_queue import WorkQueue
from fapply.settings import Settings

#: Seconds between looks at the clock and at the files.
_TICK = 0.5
#: Seconds to wait for the first job, whose caller says for how long to stay after it.
_FIRST_WAIT = 10
#: Callers that may wait their turn.
_ROOM = 1024


class Warm(Attendant):
    def __init__(self, model: Path, listener: socket.socket, lock: int) -> None:
        self._writer = LocalWriter(model, Settings(), Observer())
        super().__init__(model, self._writer.configured, WorkQueue("model", 1, _ROOM))
        self._listener, self._lock = listener, lock
        self._socket = Path(listener.getsockname())
        self._started_on = self._files()
        self._callers = 0
        self._stay = _FIRST_WAIT
        #: By the wall clock, which goes on while a laptop sleeps.
        self._idle_since = time()

    async def run(self) -> NoReturn:
        await self.listen(self._listener)
        while True:
            await asyncio.sleep(_TICK)
            if not self._callers and (not self.seconds_left() or self._files() != self._started_on):
                self._end()

    async def attend(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._callers += 1
        try:
            await super().attend(reader, writer)
        finally:
            self._callers -= 1

    async def write(self, request: Request, observer: Observer) -> Reply:
        try:
            return await super().write(request, observer)
        finally:
            self._idle_since = time()
            self._stay = request.settings.keep_warm if self._writer.loaded else 0

    def seconds_left(self) -> int:
        return max(self._stay + math.ceil(self._idle_since - time()), 0)

    def answered(self, request: Request) -> None:
        if request.kind == "stop":
            self._end()

    def _files(self) -> list[tuple[int, int, int]] | None:
        """It changes when the socket or the model is removed or replaced, and when fapply is installed anew."""
        with suppress(OSError):
            found = map(os.stat, (self._socket, self.model, Path(__file__)))
            return [(file.st_ino, file.st_size, file.st_mtime_ns) for file in found]
        return None

    def _end(self) -> NoReturn:
        """At once, even within a pass: the callers that lose their jobs run them themselves."""
        with suppress(OSError):
            if os.path.samestat(os.fstat(self._lock), self._socket.with_suffix(".lock").stat()):
                self._socket.unlink()
        os.close(self._lock)
        os._exit(0)


if __name__ == "__main__":
    asyncio.run(Warm(Path(sys.argv[1]), socket.socket(fileno=int(sys.argv[2])), int(sys.argv[3])).run())
