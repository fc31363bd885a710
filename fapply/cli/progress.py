"""What the user sees of a running model: a bar on a terminal, and its figures under `-v`. All of it goes to stderr."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from fapply.cli.terminal import is_terminal, visible, write
from fapply.model.writer import Observer, Stats

if TYPE_CHECKING:
    from rich.progress import Progress


class TerminalObserver(Observer):
    def __init__(self, *, verbose: bool = False, quiet: bool = False) -> None:
        self._verbose = verbose
        self._quiet = quiet
        self._bar: Progress | None = None
        self.missed_a_model = False

    def no_model(self) -> None:
        self.missed_a_model = True

    def progress(self, stage: str, done: int, total: int) -> None:
        if self._quiet or not is_terminal(sys.stderr):
            return
        if self._bar is None:
            self._bar = _started_bar()
        # A reply's length is only a guess, so the bar is never full while tokens still come.
        size = max(total, done + 1) if total else None
        self._bar.update(self._bar.task_ids[0], description=f"model: {stage.lower()}", completed=done, total=size)

    def idle(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def note(self, message: str) -> None:
        if not self._quiet:
            self._say(message)

    def finished(self, stats: Stats) -> None:
        if self._verbose:
            self._say(f"model: {summary(stats)}")

    def _say(self, line: str) -> None:
        self.idle()
        write(sys.stderr, visible(line) + "\n")


def summary(stats: Stats) -> str:
    parts = [
        f"read {stats.prompt_tokens} tokens" + (f" in {stats.prompt_seconds:.2f} s" if stats.prompt_seconds else "")
    ]
    if stats.tokens and stats.seconds:
        parts.append(f"wrote {stats.tokens} in {stats.seconds:.2f} s ({stats.tokens / stats.seconds:.1f} tok/s)")
    if stats.passes:
        parts.append(f"{stats.passes} pass{'es' * (stats.passes > 1)}")
    if stats.drafted:
        parts.append(f"{stats.accepted / stats.drafted:.0%} of {stats.drafted} drafted tokens accepted")
    return ", ".join(parts)


def _started_bar() -> Progress:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False)
    bar.add_task("model", total=None)
    bar.start()
    return bar
