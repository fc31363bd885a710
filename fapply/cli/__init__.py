"""The `fapply` command: find the subcommand, run it, and turn every failure into a message and a status."""

from __future__ import annotations

import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from fapply.cli.flags import for_typer, read_plainly, valued_names
from fapply.errors import FapplyError

#: Each is the module `fapply.cli.NAME`, imported only to be run. It has a function `run`, or else a typer `app`.
COMMANDS = {
    "apply": "Merge an answer into files (the default).",
    "undo": "Take an apply back.",
    "log": "List past applies.",
    "scan": "Find markers that were written into files.",
    "repair": "Bring back the code that markers replaced.",
    "model": "Download, list, unload and remove models.",
    "serve": "Serve merges over an OpenAI-compatible API.",
    "mcp": "Serve merges to an agent over MCP.",
    "bench": "Measure the speed of the model.",
    "doctor": "Check the installation.",
}
_INTERRUPTED = 130
#: Allocations between collections. At Python's 700, a short run keeps scanning its own imports for garbage.
_COLLECT_EVERY = 200_000
_USUAL_THRESHOLDS = gc.get_threshold()
_LONG_LIVED = ("serve", "mcp")


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        return _guarded(list(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        return _INTERRUPTED
    finally:
        gc.freeze()  # Spares the collection at exit.


def command(name: str) -> Any:
    """A subcommand as typer has built it. Its class is private to typer."""
    import typer

    module = import_module(f"fapply.cli.{name}")
    app = typer.Typer(add_completion=False, rich_markup_mode=None)  # Our own completions cover every subcommand.
    if hasattr(module, "app"):
        app.info.help = module.app.info.help
        for info in module.app.registered_commands:
            app.command(info.name, epilog=info.epilog)(for_typer(info.callback))
    else:
        app.command(epilog=getattr(module, "EPILOG", None))(for_typer(module.run))
    built = typer.main.get_command(app)
    built.context_settings["help_option_names"] = ["-h", "--help"]
    return built


def _guarded(arguments: list[str]) -> int:
    gc.set_threshold(_COLLECT_EVERY)
    from fapply.cli.output import Output
    from fapply.cli.terminal import flush
    from fapply.workspace.files import stray_io_error

    try:
        return _run(arguments) or 0
    except FapplyError as error:
        failure = error
    except OSError as error:
        failure = stray_io_error(error)
    except Exception as error:  # Python's own status would be 1, which says that the answer is at fault.
        failure = _bug(error, trace=bool({"-v", "--verbose"} & set(arguments)))
    finally:
        flush()
    return Output(json="--json" in arguments).report(failure)


def _run(arguments: list[str]) -> int | None:
    name, rest = _subcommand(arguments)
    if name in _LONG_LIVED:
        gc.set_threshold(*_USUAL_THRESHOLDS)
    module = import_module(f"fapply.cli.{name or 'apply'}")
    if not hasattr(module, "app") and (given := read_plainly(module.run, rest)) is not None:
        status: int | None = module.run(**given)
        return status
    return _run_by_typer(name, rest)


def _run_by_typer(name: str | None, arguments: list[str]) -> int | None:
    import typer

    program = f"fapply {name}" if name else "fapply"
    try:
        status: int | None = command(name or "apply").main(arguments, program, standalone_mode=False)
    except typer.Abort:
        return _INTERRUPTED
    except SystemExit as stop:
        # typer's answer to a closed pipe. Commands that write print through Output, which never raises.
        if not isinstance(stop.__context__, BrokenPipeError):
            raise
        return 0
    except typer.TyperException as error:
        message = getattr(error, "format_message", error.__str__)()
        # `git apply` takes its patch as an argument.
        habit = name in (None, "apply") and "extra argument" in message
        advice = "Give one FILE at most, and the answer on stdin or by --from." if habit else f"See `{program} --help`."
        raise FapplyError("usage", message, advice) from None
    return status


def _bug(error: Exception, trace: bool) -> FapplyError:
    import traceback

    if trace:
        traceback.print_exception(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    message = f"A bug in fapply: {type(error).__name__}: {error} ({frame.filename}:{frame.lineno})."
    return FapplyError("internal", message, "Please report it. With `fapply apply`, -v adds the traceback.")


def _subcommand(arguments: list[str]) -> tuple[str | None, list[str]]:
    """The first word that is neither an option nor an option's value, if it names a subcommand, and the other words."""
    if arguments and arguments[0] in COMMANDS:
        return arguments[0], arguments[1:]
    if COMMANDS.keys() & arguments:
        valued = valued_names(import_module("fapply.cli.apply").run)
        words = enumerate(arguments)
        for position, word in words:
            if word in COMMANDS:
                return word, arguments[:position] + arguments[position + 1 :]
            if word == "--" or not word.startswith("-"):
                break
            if word in valued:
                next(words, None)
    return None, arguments
