"""Hand model work to the process that holds the model, so that the command loads no weights.

Only the writer's jobs are handed over. Reading, placing, the check and writing stay with the caller.
"""

from __future__ import annotations

import socket
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from fapply.errors import FapplyError, Refusal
from fapply.model import store
from fapply.model.remote.wire import Reply, Request, connected, decode, encode, socket_path
from fapply.model.writer import Job, Observer, Writer, Written
from fapply.settings import Settings


class WarmWriter:
    """Asks the warm process or `fapply serve`, and starts the former if neither runs. Failing that, it works here."""

    def __init__(self, settings: Settings, observer: Observer | None = None) -> None:
        self._model = store.locate(settings.model)
        self._settings = settings
        self._observer = observer or Observer()

    def write(self, jobs: Sequence[Job]) -> list[Written]:
        request = Request("write", tuple(jobs), self._portable_settings())
        try:
            connection, started = self._connect()
            reply = self._exchange(connection, request)
        except (OSError, ValueError):
            reply, started = Reply("declined"), False
        finally:
            self._observer.idle()
        for note in reply.notes:
            self._observer.note(note)
        for stats in reply.stats:
            self._observer.finished(stats)
        if reply.kind == "declined":
            return self._here.write(jobs)
        if started and reply.kind != "error":
            seconds = self._settings.keep_warm
            self._observer.note(f"The model stays loaded for {seconds} s; `fapply model stop` unloads it.")
        if reply.kind != "done":
            raise (Refusal if reply.kind == "refused" else FapplyError)(*reply.failure)
        return list(reply.written)

    def _connect(self) -> tuple[socket.socket, bool]:
        """The connection, and whether this call started the process behind it."""
        try:
            return connected(socket_path(self._model)), False
        except (FileNotFoundError, ConnectionRefusedError):
            if not self._settings.keep_warm:
                raise
        from fapply.model.remote.warm import start

        store.require("llama_cpp")
        return start(self._model)

    def _exchange(self, connection: socket.socket, request: Request) -> Reply:
        """Closing the connection, as Ctrl-C does, cancels the jobs."""
        with connection, connection.makefile("rb") as lines:
            connection.sendall(encode(request))
            while (reply := decode(lines.readline(), Reply)).kind == "working":
                self._observer.progress(*(reply.progress or ("waiting", 0, 0)))
            return reply

    def _portable_settings(self) -> Settings:
        """The other process runs in another folder, where a relative path means another file."""
        named = self._settings.draft_model if self._settings.draft == "model" else None
        return replace(self._settings, draft_model=named and str(store.locate(named).resolve()), endpoint_key=None)

    @cached_property
    def _here(self) -> Writer:
        from fapply.model.local import local_writer

        return local_writer(self._settings, self._observer)
