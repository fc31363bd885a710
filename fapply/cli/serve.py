"""`fapply serve`."""

import os
from typing import Annotated, Literal

from fapply.cli import options
from fapply.cli.flags import Flag
from fapply.server import check_model, require_extra
from fapply.server.access import TOKEN_VARIABLE, Access

EPILOG = f"\b\nExamples:\n  fapply serve\n  {TOKEN_VARIABLE}=... fapply serve --host 0.0.0.0 --model 7b"

Host = Annotated[str, Flag("--host", metavar="ADDRESS", help=f"Any but loopback needs {TOKEN_VARIABLE}.")]
Strategy = Annotated[Literal["auto", "model"], Flag("--strategy", help="Use the model for doubts, or for everything.")]


def run(
    host: Host = "127.0.0.1",
    port: Annotated[int, Flag("--port", metavar="N", help="0 takes any free port.")] = 7341,
    strategy: Strategy = "auto",
    strict: options.Strict = None,
    model: options.Model = None,
    no_model: options.NoModel = None,
    draft: options.Draft = None,
    draft_tokens: options.DraftTokens = None,
    ngram: options.Ngram = None,
    draft_model: options.DraftModel = None,
    draft_layer: options.DraftLayer = None,
    window: options.Window = None,
    endpoint: options.Endpoint = None,
    endpoint_model: options.EndpointModel = None,
) -> None:
    """Serve merges over an OpenAI-compatible API, and keep the model warm for your other fapply commands."""
    access = Access(host, os.environ.get(TOKEN_VARIABLE, "").strip())
    settings = options.settings_of(locals())
    check_model(settings, strategy)
    require_extra("server", "starlette", "uvicorn")
    from fapply.server.run import serve

    serve(settings, strategy, access, port)
