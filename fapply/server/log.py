"""The server's log. No code goes into it, so no message of an error does: those quote the file."""

from __future__ import annotations

import logging
import traceback

from fapply.model.writer import Observer
from fapply.server.work_queue import stop_if_abandoned

log = logging.getLogger("fapply.server")


class Watcher(Observer):
    """The observer of a server's model: logs its notes, and stops it when the client has left."""

    def progress(self, stage: str, done: int, total: int) -> None:
        stop_if_abandoned()

    def note(self, message: str) -> None:
        log.warning("%s", message)


class Crash(Exception):
    """A fault's type and frames, without its message. A traceback itself cannot leave its process."""

    @classmethod
    def of(cls, error: BaseException) -> Crash:
        frames = traceback.extract_tb(error.__traceback__)
        where = "".join(f"\n  {frame.filename}:{frame.lineno} in {frame.name}" for frame in frames)
        return cls(f"A fault in fapply ({type(error).__name__}) at:{where}")


def log_crash(error: BaseException) -> None:
    log.error("%s", error if isinstance(error, Crash) else Crash.of(error))
