"""The HTTP routes. A refusal is an error status, so nothing is sent until the merge is known to be good."""

from __future__ import annotations

import json
import time
from collections.abc import Awaitable, Callable, Mapping

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from fapply.errors import FapplyError, Refusal
from fapply.server.access import Access
from fapply.server.chat import MODEL_ID
from fapply.server.log import log, log_crash
from fapply.server.merger import Merger
from fapply.server.work_queue import Abandoned, unless_left
from fapply.workspace.encoding import FILE_LIMIT, MIB

Handler = Callable[[Request], Awaitable[Response]]

#: Bytes. The file in a request is then never too large to merge.
LARGEST_BODY = FILE_LIMIT

#: By reason. Any other refusal is 422, and any other error 500.
_STATUS = {
    "bad-request": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "too-large": 413,
    "too-deep": 413,
    "endpoint-failed": 502,
    "busy": 503,
    "endpoint-timeout": 504,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}
#: OpenAI's clients repeat a request after any 5xx unless told not to. Only a full queue is worth that.
_FINAL = {"X-Should-Retry": "false"}
#: nginx's status for a client that left. Only the log sees it.
_CLIENT_LEFT = 499


def create_app(merger: Merger, access: Access) -> Starlette:
    started = int(time.time())

    async def completions(request: Request) -> Response:
        reply = await unless_left(merger.reply_to(await _body(request)), request.receive())
        return Response(reply.body, media_type=reply.media_type)

    async def models(request: Request) -> Response:
        model = {"id": MODEL_ID, "object": "model", "created": started, "owned_by": "fapply"}
        return _json({"object": "list", "data": [model]})

    async def health(request: Request) -> Response:
        return _json({"status": "ok", "model": merger.has_model, "jobs": merger.jobs})

    async def unknown(request: Request, error: Exception) -> Response:
        routes = "The routes are POST /v1/chat/completions, GET /v1/models and GET /health."
        status = error.status_code if isinstance(error, HTTPException) else 404
        return _failure(FapplyError("not-found", "There is no such route.", routes), status)

    routes = [
        Route("/v1/chat/completions", _guarded(completions, access), methods=["POST"]),
        Route("/v1/models", _guarded(models, access)),
        Route("/health", _guarded(health, access, token=False)),
    ]
    return Starlette(routes=routes, exception_handlers={HTTPException: unknown}, lifespan=lambda _: merger.running())


def _guarded(handler: Handler, access: Access, *, token: bool = True) -> Handler:
    """The one boundary: check the caller, turn every failure into OpenAI's form of error, and log the outcome."""

    async def guarded(request: Request) -> Response:
        started, outcome = time.perf_counter(), "ok"
        try:
            access.check_origin(request.headers)
            if token:
                access.check_token(request.headers)
            response = await handler(request)
        except FapplyError as error:
            response, outcome = _failure(error), error.reason
        except (Abandoned, ClientDisconnect):
            response, outcome = Response(status_code=_CLIENT_LEFT), "client-left"
        except Exception as error:
            log_crash(error)
            fault = FapplyError("internal", "fapply failed on this request.", "The server's log says where.")
            response, outcome = _failure(fault), fault.reason
        if request.method == "POST" or outcome != "ok":
            milliseconds = (time.perf_counter() - started) * 1000
            log.info("%s %d %s %.0f ms", request.scope["path"], response.status_code, outcome, milliseconds)
        return response

    return guarded


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_BODY:
            raise FapplyError("too-large", f"The request is over {LARGEST_BODY // MIB} MiB.", "Send a smaller file.")
    return bytes(body)


def _failure(error: FapplyError, status: int | None = None) -> Response:
    status = status or _STATUS.get(error.reason, 422 if isinstance(error, Refusal) else 500)
    kind = "refusal" if status == 422 else "invalid_request_error" if status < 500 else "server_error"
    body = {"message": str(error), "type": kind, "param": None, "code": error.reason}
    return _json({"error": body}, status, _HEADERS.get(status, _FINAL))


def _json(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json.dumps(content), status, headers, "application/json")
