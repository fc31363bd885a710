"""Start the HTTP server: take the port, load the model, and serve until a signal."""

from __future__ import annotations

import logging
import socket

import uvicorn

from fapply.errors import FapplyError
from fapply.merge.plan import Strategy
from fapply.server.access import Access
from fapply.server.app import create_app
from fapply.server.log import log
from fapply.server.merger import merger_for
from fapply.settings import Settings

#: Seconds that requests under way get to finish after a signal.
_GRACE = 5
#: Seconds. Longer than clients keep an idle connection, so that none is closed under a request on its way.
_KEEP_ALIVE = 120


def serve(settings: Settings, strategy: Strategy, access: Access, port: int) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    log.setLevel(logging.INFO)
    with _listen(access.host, port) as listener:
        app = create_app(merger_for(settings, strategy), access)
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            lifespan="on",
            ws="none",
            proxy_headers=False,
            timeout_keep_alive=_KEEP_ALIVE,
            timeout_graceful_shutdown=_GRACE,
        )
        host = f"[{access.host}]" if ":" in access.host else access.host
        _Server(config, f"http://{host}:{listener.getsockname()[1]}/v1").run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, url: str) -> None:
        super().__init__(config)
        self._url = url

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        log.info("Serving on %s", self._url)


def _listen(host: str, port: int) -> socket.socket:
    """Before the weights are loaded, so that a port in use is reported at once."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0].rstrip(".")
        advice = "Choose another with --host and --port; --port 0 takes any free one."
        raise FapplyError("io", f"Cannot listen on {host} port {port}: {cause}.", advice) from error
    # Connections inherit this. asyncio sets it only on sockets that name their protocol, which this one does not.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
