"""The front ends for programs: MCP over stdio, and an OpenAI-compatible HTTP server."""

from importlib.util import find_spec

from fapply.errors import FapplyError
from fapply.settings import Settings


def require_extra(extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        advice = f"Run `pip install '.[{extra}]'` in fapply's checkout."
        raise FapplyError("missing-extra", f"fapply was installed without its {extra} extra.", advice)


def check_model(settings: Settings, strategy: str) -> None:
    """A model that was asked for and is not there stops a server at its start, and not at some later doubt."""
    if settings.no_model:
        if strategy == "model":
            raise FapplyError("no-model", "The model strategy needs a model.", "Drop --no-model.")
    elif settings.endpoint:
        from fapply.model.remote.endpoint import Endpoint

        Endpoint(settings)
    elif settings.model or strategy == "model":
        from fapply.model.store import locate

        locate(settings.model)
