"""Where a run's words and diffs go: JSON or a patch on stdout, messages on stderr, colour on a terminal."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from fapply.cli.terminal import is_terminal, size_of, visible, write
from fapply.errors import FapplyError
from fapply.report import EXIT_CODES, Json, to_json
from fapply.report.front_end import FrontEnd, Line
from fapply.report.words import words
from fapply.settings import state_folder
from fapply.workspace.patch import git_patch
from fapply.workspace.result import FileResult, Result, status_of

if TYPE_CHECKING:
    from fapply.answer.edit import Edit
    from fapply.cli.progress import TerminalObserver
    from fapply.merge.plan import Options, Placement, Source
    from fapply.merge.resolver import Resolver
    from fapply.settings import Settings


def _pick(picks: Sequence[str]) -> str:
    from shlex import quote

    what = "a candidate for each, in turn" if picks[1:] else "it" if picks[0].endswith("=1") else "a candidate"
    return f"To take {what}: {' '.join(f'--pick {quote(pick)}' for pick in picks)}"


#: What every subcommand that can meet a doubt offers.
COMMAND = FrontEnd(pick=_pick, undo=": fapply undo {}")
_NO_MODEL = "note: No model is installed. One can help with such doubts: `fapply model pull`. This is said only once."


class _Deferred:
    """A resolver that is made at the first doubt, so that a merge without one imports nothing of the model's."""

    def __init__(self, make: Callable[[], Resolver]) -> None:
        self._made = cache(make)

    def settle(self, source: Source, edit: Edit, placements: Sequence[Placement], options: Options) -> list[Placement]:
        return self._made().settle(source, edit, placements, options)


class Output:
    def __init__(self, *, json: bool = False, quiet: bool = False, verbose: bool = False, color: str = "auto") -> None:
        self.json = json
        self.quiet = quiet
        self.verbose = verbose
        self.color = color
        self.front_end = COMMAND
        self._observer: TerminalObserver | None = None

    def report(self, outcome: Result | FapplyError, *, diff: bool = True) -> int:
        """Print how a run ended, and return its exit status."""
        try:
            if self.json:
                self.print_json(to_json(outcome))
            elif isinstance(outcome, Result) and diff and not self.quiet:
                self.print_diff(outcome.files)
        except Exception as error:  # The status must still say what happened to the files.
            if isinstance(outcome, Result) and not outcome.undo_id:
                raise
            self.say([("warning", f"warning: {error}")])
        if not self.json:
            columns, lines = size_of(sys.stderr)
            note = self._note_on_models()
            front_end = self.front_end._replace(columns=columns, lines=lines - 2 * len(note))
            self.say([*words(outcome, front_end, verbose=self.verbose, quiet=self.quiet), *note])
        return EXIT_CODES[outcome.status if isinstance(outcome, Result) else status_of(outcome)]

    def resolver(self, settings: Settings) -> Resolver | None:
        """The user's model, with its progress shown as this run's other messages are."""
        return None if settings.no_model else _Deferred(lambda: self._resolver(settings))

    def _resolver(self, settings: Settings) -> Resolver:
        from fapply.cli.progress import TerminalObserver
        from fapply.model.resolver import OnDemand

        self._observer = TerminalObserver(verbose=self.verbose, quiet=self.quiet)
        return OnDemand(settings, self._observer)

    def _note_on_models(self) -> list[Line]:
        """A person hears once that a model could have helped. An empty file in the state folder remembers it."""
        if self._observer and self._observer.missed_a_model and is_terminal(sys.stderr) and not self.quiet:
            with suppress(OSError):
                state_folder().mkdir(0o700, parents=True, exist_ok=True)
                (state_folder() / "told-of-models").touch(exist_ok=False)
                return [("warning", _NO_MODEL)]
        return []

    def print_json(self, value: Json) -> None:
        import json

        write(sys.stdout, json.dumps(value, indent=2 if is_terminal(sys.stdout) else None) + "\n")

    def say(self, lines: Iterable[Line], stream: TextIO | None = None) -> None:
        stream = stream or sys.stderr
        if self._rich(stream):
            from fapply.cli.display import Display

            write(stream, Display(stream, self.color).words(lines))
        else:
            write(stream, "".join(visible(line) + "\n" for _, line in lines))

    def print_file(self, data: bytes, text: str) -> None:
        """The file's own bytes, unless a terminal would obey them."""
        if is_terminal(sys.stdout):
            write(sys.stdout, "\n".join(visible(line.removesuffix("\r")) for line in text.split("\n")))
        else:
            write(sys.stdout, data)

    def print_diff(self, files: Iterable[FileResult]) -> None:
        if self._rich(sys.stdout):
            from fapply.cli.display import Display

            display = Display(sys.stdout, self.color)
            write(sys.stdout, "".join(display.file(file) for file in files if file.changes))
        else:
            write(sys.stdout, b"".join(git_patch(file, Path.cwd()) for file in files))

    def _rich(self, stream: TextIO | None) -> bool:
        return stream is not None and (self.color == "always" or is_terminal(stream))
