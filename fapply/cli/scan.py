"""`fapply scan [FILES]`."""

import sys
from typing import Annotated

from fapply.cli import options
from fapply.cli.flags import Flag
from fapply.cli.output import Output
from fapply.cli.terminal import visible, write
from fapply.report import VERSION
from fapply.workspace.scan import scan
from fapply.workspace.tree import Tree


def run(
    files: options.Files = None,
    against: Annotated[
        str | None, Flag("--against", metavar="REV", help="Compare with this commit, not with HEAD.")
    ] = None,
    json: options.Json = False,
    quiet: options.Quiet = False,
) -> int:
    """Report markers, such as `# ... existing code ...`, that were added since HEAD. Exit 1 if there are any.

    \b
    Examples:
      fapply scan                         every changed file that git tracks
      fapply scan --against origin/main   in CI
    """
    tree, output = Tree.current(), Output()
    markers = [{"path": tree.name(path), "line": line, "text": text} for path, line, text in scan(files or [], against)]
    if json:
        status, reason = ("refused", "markers") if markers else ("ok", "ok")
        output.print_json({"version": VERSION, "status": status, "reason": reason, "markers": markers})
    elif markers:
        write(sys.stdout, "".join(visible("{path}:{line}: {text}".format_map(marker)) + "\n" for marker in markers))
        if not quiet:
            output.say([("advice", "These markers may stand where code was. `fapply repair` brings it back.")])
    return int(bool(markers))
