"""`fapply mcp`."""

import os
import signal
from typing import Annotated

from fapply.cli import options
from fapply.cli.flags import Flag
from fapply.cli.serve import Strategy
from fapply.errors import FapplyError
from fapply.server import check_model, require_extra

EPILOG = "\b\nExample:\n  claude mcp add fapply -- fapply mcp --root ~/src/shop"


def run(
    root: Annotated[str | None, Flag("--root", metavar="PATH", help="The folder to stay in; else this one.")] = None,
    strategy: Strategy = "auto",
    strict: options.Strict = None,
    model: options.Model = None,
    no_model: options.NoModel = None,
    endpoint: options.Endpoint = None,
    endpoint_model: options.EndpointModel = None,
) -> None:
    """Give an agent the tools edit_file, replace_text, apply_answer and undo, over MCP on stdin and stdout."""
    require_extra("mcp", "mcp")
    from fapply.server.tools import create_server
    from fapply.workspace.tree import Tree, resolved

    settings = options.settings_of(locals())
    check_model(settings, strategy)
    tree = Tree(os.path.expanduser(root or "."))
    if not root and resolved(os.path.expanduser("~")).is_relative_to(tree.root):
        # Some clients start their servers there, whatever project is open.
        message = f"fapply mcp was started in {tree.root}, so the agent could edit all of your files."
        raise FapplyError("usage", message, "Give the project's folder with --root.")
    # The SDK would wait for one more line of input. The journal covers a write that this cuts short.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    create_server(tree, settings, strategy).run("stdio")
