"""`fapply repair [FILES]`."""

from typing import Annotated

from fapply.cli import options
from fapply.cli.flags import Flag
from fapply.cli.output import Output
from fapply.merge.plan import Options
from fapply.workspace.hints import parse_picks
from fapply.workspace.repair import repair
from fapply.workspace.request import Request
from fapply.workspace.tree import Tree


def run(
    files: options.Files = None,
    dry_run: options.DryRun = False,
    pick: options.Pick = None,
    force: options.Force = False,
    partial: Annotated[bool, Flag("--partial", help="Repair the files that are sure.")] = False,
    strict: options.Strict = None,
    encoding: options.Encoding = None,
    no_model: options.NoModel = None,
    model: options.Model = None,
    json: options.Json = False,
    quiet: options.Quiet = False,
    color: options.Color = None,
) -> int:
    """Bring back the code that markers replaced, and keep the edit. Each file that `fapply scan` reports is merged, as
    a snippet, into its last whole version: the staged one, or else HEAD's.

    \b
    Examples:
      fapply repair            every changed file that git tracks
      fapply repair -n app.py  show what would come back
    """
    settings = options.settings_of(locals())
    output = Output(json=json, quiet=quiet, color=settings.color)
    picks = parse_picks(pick)
    hints = Options(picks=picks.pop("", {}), force=force, partial=partial, strict=settings.strict)
    request = Request(Tree.current(), None, hints, picks, output.resolver(settings), dry_run=dry_run, encoding=encoding)
    result = repair(files or [], request)
    if not (result.files or json or quiet):
        output.say([("plain", "Nothing to repair.")])
    return output.report(result)
