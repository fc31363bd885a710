"""Hand model work to the user's running `fapply serve`, so that the command loads no weights.

Only the writer's jobs are handed over. Reading, placing, the check and writing stay with the caller.
"""

from __future__ import annotations

import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from fapply.answer.edit import Edit
from fapply.errors import FapplyError, Refusal
from fapply.merge.plan import Options, Placement, Source
from fapply.merge.resolver import Resolver
from fapply.model.remote_wire import Reply, Request, decode, encode, is_private, socket_path
from fapply.model.resolver import ModelResolver
from fapply.model.store import locate
from fapply.model.writer import Choice, Job, Observer, Written
from fapply.settings import Settings

#: Seconds. A server that works reports several times a second, so this much silence means that it is suspended.
PATIENCE = 10.0


def handed_over(
    model: Path, settings: Settings, fallback: Callable[[], Resolver], observer: Observer | None = None
) -> Resolver:
    """A resolver that asks the server which holds `model`, and `fallback()` when none answers."""
    return _HandOver(ModelResolver(WarmServer(model, settings, observer or Observer()), settings.window), fallback)


class NoServer(Exception):
    """No server holds the model, or it went away, or it declined the job."""


@dataclass(frozen=True)
class _HandOver:
    remote: Resolver
    fallback: Callable[[], Resolver]

    def settle(self, source: Source, edit: Edit, placements: Sequence[Placement], options: Options) -> list[Placement]:
        with suppress(NoServer):
            return self.remote.settle(source, edit, placements, options)
        return self.fallback().settle(source, edit, placements, options)

    def rewrite(self, source: Source, edit: Edit, placements: Sequence[Placement], options: Options) -> list[Placement]:
        with suppress(NoServer):
            return self.remote.rewrite(source, edit, placements, options)
        return self.fallback().rewrite(source, edit, placements, options)


@dataclass(frozen=True)
class WarmServer:
    """A writer in another process. It looks for the server anew at each call."""

    model: Path
    settings: Settings
    observer: Observer

    def write(self, jobs: Sequence[Job]) -> list[Written]:
        return list(self._ask(tuple(jobs), None).written)

    def choose(self, job: Job, texts: Sequence[str]) -> Choice | None:
        return self._ask((job,), tuple(texts)).choice

    def _ask(self, jobs: tuple[Job, ...], texts: tuple[str, ...] | None) -> Reply:
        try:
            reply = self._exchange(jobs, texts)
        except (OSError, ValueError) as error:
            raise NoServer from error
        finally:
            self.observer.idle()
        for note in reply.notes:
            self.observer.note(note)
        for stats in reply.stats:
            self.observer.finished(stats)
        if reply.kind == "declined":
            raise NoServer
        if reply.kind != "done":
            raise (Refusal if reply.kind == "refused" else FapplyError)(*reply.failure)
        return reply

    def _exchange(self, jobs: tuple[Job, ...], texts: tuple[str, ...] | None) -> Reply:
        """Closing the connection, as Ctrl-C does, cancels the jobs."""
        path = socket_path(self.model)
        if not is_private(path.parent):
            raise NoServer
        with socket.socket(socket.AF_UNIX) as connection, connection.makefile("rb") as lines:
            connection.settimeout(PATIENCE)
            connection.connect(str(path))
            connection.sendall(encode(Request(jobs, texts, self._portable_settings())))
            while (reply := decode(lines.readline(), Reply)).kind == "working":
                self.observer.progress(*(reply.progress or ("waiting", 0, 0)))
            return reply

    def _portable_settings(self) -> Settings:
        """The server runs in another folder, where a relative path means another file."""
        named = self.settings.draft_model if self.settings.draft == "model" else None
        return replace(self.settings, draft_model=named and str(locate(named).resolve()), endpoint_key=None)
