"""The writer that runs a GGUF file in this process."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from fapply.model import store
from fapply.model.writer import Job, Observer, Written
from fapply.settings import Settings

if TYPE_CHECKING:
    from fapply.model.local.engine import Engine


def local_writer(settings: Settings, observer: Observer | None = None) -> LocalWriter:
    """Raises `no-model` if there is none. The weights are loaded by the first job."""
    path = store.locate(settings.model)
    store.require("llama_cpp")
    return LocalWriter(path, settings, observer or Observer())


@dataclass
class _Loaded:
    engine: Engine | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


@dataclass
class LocalWriter:
    path: Path
    settings: Settings
    observer: Observer
    _loaded: _Loaded = field(default_factory=_Loaded)

    def configured(self, settings: Settings, observer: Observer | None = None) -> LocalWriter:
        """A writer with other draft settings, on the same loaded weights."""
        return LocalWriter(self.path, settings, observer or Observer(), self._loaded)

    @property
    def loaded(self) -> bool:
        return self._loaded.engine is not None

    def load(self) -> None:
        """Load the weights and read the fixed head of the prompt, ahead of the first job."""
        with self._engine() as engine:
            engine.warm(self.settings)

    def close(self) -> None:
        with self._loaded.lock:
            if self._loaded.engine:
                self._loaded.engine.close()
                self._loaded.engine = None

    def write(self, jobs: Sequence[Job]) -> list[Written]:
        with self._engine() as engine:
            return [self._write(engine, job) for job in jobs]

    def _write(self, engine: Engine, job: Job) -> Written:
        from fapply.model.local.reply import Reply

        reply = Reply(engine.weights, job)
        self.observer.finished(engine.write(self.settings, job, reply, self.observer))
        return Written(reply.text())

    @contextmanager
    def _engine(self) -> Iterator[Engine]:
        with self._loaded.lock:
            try:
                if self._loaded.engine is None:
                    self.observer.progress("loading", 0, 0)
                    from fapply.model.local.engine import Engine

                    self._loaded.engine = Engine(self.path, self.observer)
                yield self._loaded.engine
            finally:
                self.observer.idle()
