"""A writer on any OpenAI-compatible engine: vLLM, llama-server, Ollama, or a hosted one."""

from __future__ import annotations

import asyncio
import json
import random
import re
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import wait
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Any, TypeVar

from fapply.errors import FapplyError, Refusal
from fapply.model.prompt import SYSTEM, user_message
from fapply.model.remote.completion import Completion
from fapply.model.writer import Job, Observer, Stats, Written
from fapply.settings import Settings

try:
    import httpx2
    from anyio.from_thread import start_blocking_portal
except ImportError as missing:
    _ADVICE = "Run `pip install '.[server]'` in fapply's checkout."
    raise FapplyError("missing-extra", "--endpoint needs fapply's server extra.", _ADVICE) from missing

T = TypeVar("T")

#: Windows in flight at once: enough for an engine to batch, and few enough to share it with a team.
CONCURRENCY = 8
ATTEMPTS = 4
#: Seconds before the second attempt when the engine names no time; it doubles from there.
FIRST_PAUSE = 0.5
#: Seconds. Someone is waiting for the merge, so a longer Retry-After is reported instead of obeyed.
LONGEST_PAUSE = 60.0
_CONNECT_SECONDS = 10.0
_PASSING_FAULTS = (408, 429, 500, 502, 503, 504)
#: How often the observer gets the chance to cancel, in seconds.
_POLL = 0.1
#: How much of an engine's error message is shown.
_QUOTED = 300
#: A merge is no longer than its code and its update, and a token has at least a byte. This many more are for thinking.
_SPARE_TOKENS = 4096
#: No token is this long in the mean, so a stream of more characters than its cap allows has lost its way.
_CHARACTERS_PER_TOKEN = 32
#: The parts of a request that a merge can do without, each with the words by which an engine rejects it. OpenAI's
#: reasoning models reject the cap and the temperature, and vLLM counts the cap against its context.
_DISPENSABLE = {
    "temperature": "temperature",
    "stream_options": "stream_options|include_usage",
    "max_tokens": "max_(?:completion_|new_|output_)?tokens|context",
    "stream": "stream",
    "system": "system",
}


class _Rejected(Exception):
    """The engine does not take this part of the request."""


class Endpoint:
    def __init__(self, settings: Settings, observer: Observer | None = None) -> None:
        self._base = _base_url(settings.endpoint or "")
        self._model = settings.endpoint_model
        self._key = (settings.endpoint_key or "").strip()
        self._seconds = settings.endpoint_timeout
        self._observer = observer or Observer()
        #: What the engine has rejected, and is not sent again.
        self._left_out: set[str] = set()
        #: For messages: without the password or query that a URL may hold.
        self._name = f"{self._base.scheme}://{self._base.netloc.decode()}{self._base.path}"
        if not (self._key.isascii() and self._key.isprintable()):
            raise FapplyError("bad-setting", "The endpoint's key is not plain ASCII.", "Check FAPPLY_ENDPOINT_KEY.")

    def write(self, jobs: Sequence[Job]) -> list[Written]:
        """The requests run on a loop of their own, so the caller may have one too. Leaving closes the connections."""
        stats, started = Stats(), time.perf_counter()
        with start_blocking_portal() as portal:
            running = portal.start_task_soon(self._write_all, jobs, stats)
            try:
                while not wait([running], _POLL).done:
                    self._observer.progress("waiting", 0, 0)
            finally:
                running.cancel()
                self._observer.idle()
        results = running.result()
        stats.seconds = time.perf_counter() - started
        self._observer.finished(stats)
        return results

    async def _write_all(self, jobs: Sequence[Job], stats: Stats) -> list[Written]:
        slots = asyncio.Semaphore(CONCURRENCY)

        async def written(job: Job, model: str) -> Written:
            async with slots:
                completion = await self._complete(client, job, model)
            stats.prompt_tokens += completion.prompt_tokens
            stats.tokens += completion.tokens
            return Written(completion.code())

        async with self._client() as client:
            self._model = self._model or self._only_model(await self._retried(partial(self._list, client)))
            try:
                async with asyncio.TaskGroup() as group:
                    tasks = [group.create_task(written(job, self._model)) for job in jobs]
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None
        return [task.result() for task in tasks]

    async def _complete(self, client: httpx2.AsyncClient, job: Job, model: str) -> Completion:
        """Each round leaves out one more part of the request, so there are few."""
        while True:
            body = _request(job, model, self._left_out)
            try:
                completion = await self._retried(partial(self._post, client, job, body))
            except _Rejected as rejected:
                self._left_out.add(str(rejected))
                continue
            if "max_tokens" not in body or not completion.cut_by_thinking:
                return completion
            self._left_out.add("max_tokens")

    async def _list(self, client: httpx2.AsyncClient) -> Any:
        return (await client.get(self._url("models"))).raise_for_status().json()

    async def _post(self, client: httpx2.AsyncClient, job: Job, body: dict[str, Any]) -> Completion:
        """An engine may answer in one piece, though it was asked to stream."""
        completion = Completion(job)
        async with client.stream("POST", self._url("chat/completions"), json=body) as response:
            if not response.is_success or "text/event-stream" not in response.headers.get("content-type", ""):
                await response.aread()
                if response.status_code in (400, 422) and (part := _rejected(body, response.text)):
                    raise _Rejected(part)
                completion.add(response.raise_for_status().json(), "message")
                return completion
            async for event in httpx2.EventSource(response):
                if event.data == "[DONE]" or completion.size > _CHARACTERS_PER_TOKEN * _most_tokens(job):
                    break
                chunk = json.loads(event.data or "{}")
                if isinstance(chunk, dict) and chunk.get("error"):
                    raise self._failed(f"broke off its reply: {self._complaint(event.data)}", "Try again.")
                completion.add(chunk, "delta")
        return completion

    def _url(self, route: str) -> httpx2.URL:
        return self._base.copy_with(path=f"{self._base.path}/{route}")

    def _client(self) -> httpx2.AsyncClient:
        """Code for an engine on this machine does not go through the user's proxy."""
        try:
            return httpx2.AsyncClient(
                headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
                timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
                trust_env=self._base.host not in ("localhost", "127.0.0.1", "::1"),
            )
        except (OSError, ValueError, ImportError, httpx2.InvalidURL) as error:
            raise self._failed(f"cannot be called: {error}", "Check the proxy and certificate variables.") from error

    async def _retried(self, request: Callable[[], Awaitable[T]]) -> T:
        """A request that timed out is not sent again: an engine that slow needs less work, not more."""
        for attempt in range(1, ATTEMPTS + 1):
            pause = FIRST_PAUSE * 2 ** (attempt - 1) * random.uniform(0.75, 1.25)
            try:
                async with asyncio.timeout(self._seconds):
                    return await request()
            except TimeoutError:
                message = f"{self._name} did not answer within {self._seconds} s."
                raise FapplyError("endpoint-timeout", message, "Raise FAPPLY_ENDPOINT_TIMEOUT.") from None
            except (ValueError, RecursionError):
                raise self._not_openai() from None
            except httpx2.RequestError as error:
                fault = f"cannot be reached: {str(error) or type(error).__name__}"
            except httpx2.HTTPStatusError as error:
                response = error.response
                complaint = self._complaint(response.text) or response.reason_phrase
                if response.status_code not in _PASSING_FAULTS:
                    raise self._lasting_fault(response, complaint) from None
                fault = f"answered {response.status_code}: {complaint}"
                asked = _retry_after(response.headers.get("retry-after", ""))
                pause = pause if asked is None else asked
            if pause > LONGEST_PAUSE:
                raise self._failed(fault, f"It asks for a pause of {pause:.0f} s; try again then.")
            if attempt < ATTEMPTS:
                await asyncio.sleep(pause)
        raise self._failed(fault, f"That was attempt {ATTEMPTS}. Check that the engine runs.")

    def _lasting_fault(self, response: httpx2.Response, complaint: str) -> FapplyError:
        status = response.status_code
        if status == 413 or (status == 400 and "context" in complaint.lower()):
            message = f"The merge is too long for the engine: {complaint}."
            return Refusal("too-long", message, "Give the engine a longer context, or split the edit.")
        advice = {
            401: "Set FAPPLY_ENDPOINT_KEY to its key.",
            403: "Set FAPPLY_ENDPOINT_KEY to its key.",
            404: "Check the URL, which usually ends in /v1, and FAPPLY_ENDPOINT_MODEL.",
        }.get(status, "Redirects are not followed: give the final URL." if response.is_redirect else "")
        return self._failed(f"answered {status}: {complaint}", advice)

    def _only_model(self, listing: Any) -> str:
        """Of several models, the only one that is made for this job."""
        try:
            names = [str(model["id"]) for model in listing["data"] or ()]
        except (TypeError, KeyError):
            raise self._not_openai() from None
        fitting = names if len(names) == 1 else [name for name in names if "apply" in name.lower()]
        if len(fitting) != 1:
            served = ", ".join(names)[:_QUOTED] or "no model"
            raise self._failed(f"serves {served}", "Name the model to use in FAPPLY_ENDPOINT_MODEL.")
        return fitting[0]

    def _complaint(self, body: str) -> str:
        """Engines put their message in one of several places, and some quote the key that they reject."""
        try:
            said = json.loads(body)
        except (ValueError, RecursionError):
            said = body
        for name in ("error", "message", "detail"):
            said = said.get(name, said) if isinstance(said, dict) else said
        text = re.sub(rf"(?<!\w){re.escape(self._key)}(?!\w)", "[key]", str(said)) if self._key else str(said)
        return "".join(filter(str.isprintable, " ".join(text.split())))[:_QUOTED].rstrip(".")

    def _failed(self, what: str, advice: str) -> FapplyError:
        return FapplyError("endpoint-failed", f"{self._name} {what.rstrip('.')}.", advice)

    def _not_openai(self) -> FapplyError:
        return self._failed("does not answer as OpenAI's API does", "Check the URL, which usually ends in /v1.")


def _base_url(endpoint: str) -> httpx2.URL:
    """`http://host:8000`, `.../v1/` and `.../v1/chat/completions` all mean `http://host:8000/v1`."""
    try:
        url = httpx2.URL(endpoint)
    except httpx2.InvalidURL:
        url = httpx2.URL()
    if url.scheme not in ("http", "https") or not url.host or not 0 <= (url.port or 0) < 2**16:
        raise FapplyError("bad-setting", "The endpoint is not an HTTP URL.", "Write it as http://HOST:PORT/v1.")
    return url.copy_with(path=url.path.rstrip("/").removesuffix("/chat/completions") or "/v1")


def _request(job: Job, model: str, left_out: set[str]) -> dict[str, Any]:
    """Hosts limit a reply that is not streamed. The cap stops a model that loops, and lifts a host's low default."""
    messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": user_message(job.code, job.update)}]
    optional: dict[str, Any] = {"temperature": 0, "max_tokens": _most_tokens(job)}
    if "stream" not in left_out:
        optional |= {"stream": True, "stream_options": {"include_usage": True}}
    body = {"model": model, "messages": messages[1:] if "system" in left_out else messages}
    return body | {name: value for name, value in optional.items() if name not in left_out}


def _rejected(body: dict[str, Any], complaint: str) -> str | None:
    """The part of the request that an engine complains of, if the merge can do without it."""
    sent = {*body, body["messages"][0]["role"]}
    return next(
        (part for part, words in _DISPENSABLE.items() if part in sent and re.search(words, complaint, re.I)), None
    )


def _most_tokens(job: Job) -> int:
    return len((job.code + job.update).encode(errors="replace")) + _SPARE_TOKENS


def _retry_after(header: str) -> float | None:
    """The header holds seconds or a date."""
    try:
        if header.replace(".", "", 1).isdecimal():
            return float(header)
        moment = parsedate_to_datetime(header)
    except ValueError:
        return None
    return max((moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds(), 0.0)
