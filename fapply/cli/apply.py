"""`fapply [apply] [FILE]`."""

import os
import sys
from pathlib import Path
from typing import Annotated, Literal

from fapply.api import checked_options
from fapply.cli import COMMANDS, options
from fapply.cli.answer import read_answer
from fapply.cli.flags import Flag
from fapply.cli.output import Output
from fapply.cli.terminal import is_terminal, write
from fapply.errors import FapplyError
from fapply.merge.plan import Options, Strategy
from fapply.report import EXIT_CODES, to_json
from fapply.workspace.apply import apply
from fapply.workspace.files import data_of, read_file
from fapply.workspace.hints import parse_lines, parse_picks
from fapply.workspace.request import Request
from fapply.workspace.result import Result
from fapply.workspace.tree import Tree, resolved

# \b keeps a paragraph from being wrapped.
EPILOG = (
    "\b\nCommands:\n"
    + "".join(f"  {name:8}{summary}\n" for name, summary in COMMANDS.items())
    + "\n\b\nExit status: 0 applied or already there, 1 refused, 2 error, 3 partial.\n"
    + "After 1 and 2 nothing has changed."
)


def run(
    file: Annotated[
        str | None, Flag(metavar="FILE", help="The one file to change; else those that the answer names.")
    ] = None,
    source: Annotated[str | None, Flag("--from", metavar="PATH", help="Read the answer from a file.")] = None,
    clipboard: Annotated[bool, Flag("--clipboard", help="Read the answer from the clipboard.")] = False,
    dry_run: options.DryRun = False,
    stdout: Annotated[bool, Flag("--stdout", help="Print the merged file and write nothing.")] = False,
    stage: Annotated[bool, Flag("--stage", help="Write, and stage this edit alone.")] = False,
    cached: Annotated[bool, Flag("--cached", help="Stage the edit and leave the file as it is.")] = False,
    patch: Annotated[bool, Flag("-p", "--patch", help="Choose hunk by hunk.")] = False,
    pick: options.Pick = None,
    force: options.Force = False,
    partial: Annotated[bool, Flag("--partial", help="Apply what is sure, and report the rest.")] = False,
    strict: options.Strict = None,
    instruction: Annotated[str, Flag("--instruction", metavar="TEXT", help="What the edit is for.")] = "",
    lines: Annotated[str | None, Flag("--lines", metavar="A:B", help="The lines in which the edit belongs.")] = None,
    whole: Annotated[bool, Flag("--whole", help="The snippet is the whole file.")] = False,
    encoding: options.Encoding = None,
    strategy: Annotated[Strategy, Flag("--strategy", metavar="NAME", help="auto, diff, ast or model.")] = "auto",
    no_model: options.NoModel = None,
    model: options.Model = None,
    draft: options.Draft = None,
    draft_tokens: options.DraftTokens = None,
    ngram: options.Ngram = None,
    draft_model: options.DraftModel = None,
    draft_layer: options.DraftLayer = None,
    window: options.Window = None,
    endpoint: options.Endpoint = None,
    endpoint_model: options.EndpointModel = None,
    json: options.Json = False,
    quiet: options.Quiet = False,
    verbose: options.Verbose = False,
    color: options.Color = None,
    show_completion: Annotated[
        Literal["bash", "zsh", "fish"] | None,
        Flag("--show-completion", metavar="SHELL", help="Print the Tab completions for bash, zsh or fish."),
    ] = None,
    version: Annotated[bool, Flag("--version", help="Print the version.")] = False,
) -> int:
    """Merge a language model's answer, read from stdin, into your files: a lazy snippet, a diff, SEARCH/REPLACE blocks
    or a whole chat reply. When in doubt, say where and change nothing.

    \b
    Examples:
      fapply app.py < snippet.md          merge into one file
      fapply --clipboard                  every file that a copied answer names
      fapply -p --stage < answer.md       review each hunk, then stage the edit
      fapply -n < answer.md | git apply   as a plain patch
      fapply undo                         take the last apply back
    """
    if version:
        from importlib.metadata import version as version_of

        write(sys.stdout, f"fapply {version_of('fapply')}\n")
        return 0
    if show_completion:
        from fapply.cli.completions import script

        write(sys.stdout, script(show_completion))
        return 0
    _exclusive({"--from": source, "--clipboard": clipboard})
    _exclusive({"--stdout": stdout, "--stage": stage, "--cached": cached})
    settings = options.settings_of(locals())
    _exclusive({"--no-model (or the no_model setting)": settings.no_model, "--strategy model": strategy == "model"})
    output = Output(json=json, quiet=quiet, verbose=verbose, color=settings.color)
    output.front_end = output.front_end._replace(
        place="To say where it goes: --lines A:B, or -p to choose on the screen"
    )
    picks = parse_picks(pick)
    hints = Options(
        strategy, instruction, parse_lines(lines), whole, picks.pop("", {}), force, partial, settings.strict
    )
    request = Request(
        Tree.current(),
        _file(file) if file is not None else None,
        checked_options(hints),
        picks,
        output.resolver(settings),
        destination="index" if cached else "both" if stage else "tree",
        dry_run=dry_run or stdout,
        encoding=encoding,
    )
    try:
        answer = read_answer(source, clipboard, file)
        if file and not (answer or source or clipboard or json or quiet):
            # As `git apply PATCH` is run, by a script or an agent, which sees no prompt to paste.
            write(sys.stderr, "Nothing came on stdin. FILE is the file to edit; --from PATH reads a saved answer.\n")
        if patch:
            from fapply.cli.review import reviewed

            result = reviewed(answer, request, output)
        else:
            result = apply(answer, request)
    except FapplyError as error:
        return output.report(error)
    if stdout:
        return _print_merged(result, request, output)
    return output.report(result, diff=not (patch and is_terminal(sys.stdout)))


def _exclusive(flags: dict[str, object]) -> None:
    if len(given := [flag for flag, value in flags.items() if value]) > 1:
        raise FapplyError("usage", f"{' and '.join(given)} cannot be used together.", "Drop one.")


def _file(name: str) -> Path:
    """A mistyped subcommand would otherwise sit waiting for a paste."""
    if not name:
        raise FapplyError("usage", "FILE is empty.", "Leave it out to apply to the files that the answer names.")
    if name.isalpha() and not os.path.lexists(name) and is_terminal(sys.stdin):
        from difflib import get_close_matches

        if close := get_close_matches(name, [*COMMANDS, "--help", "--version"], 1):
            raise FapplyError("missing-file", f"{name} is no file or command.", f"Did you mean `fapply {close[0]}`?")
    return resolved(Path(name).parent) / Path(name).name


def _print_merged(result: Result, request: Request, output: Output) -> int:
    if len(result.files) != 1:
        raise FapplyError("usage", f"--stdout prints one file, and the answer is for {len(result.files)}.", "Name one.")
    (file,) = result.files
    if output.json:
        output.print_json({**to_json(result), "text": file.text})
        return EXIT_CODES[result.status]
    content = file.changes[-1].after if file.changes else read_file(request.tree.here / file.path)
    output.print_file(data_of(content) or b"", file.text)
    return output.report(result, diff=False)
