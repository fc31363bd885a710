"""OpenAI's chat completions on the wire: the request, and the reply whole or as a stream."""

from __future__ import annotations

import json
import secrets
import time
from dataclasses import dataclass
from typing import Any

from fapply.errors import FapplyError
from fapply.server.prompt import Prompt, read_prompt
from fapply.workspace.result import FileResult

MODEL_ID = "fapply"

#: Characters in one streamed event. Some clients buffer an event in a line reader of 64 KiB, escapes included.
_PIECE = 4096
#: Most merges involve no tokens, but clients add these fields up without looking.
_NO_USAGE = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}


@dataclass(frozen=True)
class Chat:
    """One request. Sampling options, `max_tokens` and `stop` are ignored: the reply is the whole file or an error."""

    prompt: Prompt
    #: The file's name, which is fapply's own addition to the protocol.
    path: str
    model: str
    stream: bool
    stream_usage: bool

    def completion(self, merge: FileResult) -> dict[str, Any]:
        message = {"role": "assistant", "content": self.prompt.reply(merge.text), "refusal": None}
        choice = {"index": 0, "message": message, "finish_reason": "stop", "logprobs": None}
        return {**self._head("chat.completion"), "choices": [choice], "usage": _NO_USAGE, **_notes(merge)}

    def events(self, merge: FileResult) -> str:
        """The same reply as server-sent events."""
        reply, head = self.prompt.reply(merge.text), self._head("chat.completion.chunk")
        deltas = [{"role": "assistant", "content": ""}]
        deltas += [{"content": reply[start : start + _PIECE]} for start in range(0, len(reply), _PIECE)]
        chunks = [{**head, "choices": [{"index": 0, "delta": delta, "finish_reason": None}]} for delta in deltas]
        chunks.append({**head, "choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}], **_notes(merge)})
        if self.stream_usage:
            chunks.append({**head, "choices": [], "usage": _NO_USAGE})
        return "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"

    def _head(self, kind: str) -> dict[str, Any]:
        identity = "chatcmpl-" + secrets.token_hex(12)
        return {"id": identity, "object": kind, "created": int(time.time()), "model": self.model}


def _notes(merge: FileResult) -> dict[str, tuple[str, ...]]:
    return {"warnings": merge.warnings, "assumptions": merge.assumptions}


def read_chat(body: bytes) -> Chat:
    try:
        request = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise _malformed("The body is not valid JSON.") from error
    if not isinstance(request, dict):
        raise _malformed("The body is not a JSON object.")
    messages = _field(request, "messages", list) or []
    if not all(isinstance(message, dict) for message in messages):
        raise _malformed("Each of `messages` must be an object with a role and content.")
    users = [message for message in messages if message.get("role") == "user"]
    if not users:
        raise _malformed("`messages` holds no message from the user.")
    system = "\n".join(_text(message) for message in messages if message.get("role") in ("system", "developer"))
    prefill = _text(messages[-1]) if messages[-1].get("role") == "assistant" else ""
    return Chat(
        read_prompt(_text(users[-1]), system, prefill),
        path=_field(request, "path", str) or "",
        model=_field(request, "model", str) or MODEL_ID,
        stream=bool(_field(request, "stream", bool)),
        stream_usage=bool((_field(request, "stream_options", dict) or {}).get("include_usage")),
    )


def _field(request: dict[str, Any], name: str, kind: type) -> Any:
    value = request.get(name)
    if value is not None and not isinstance(value, kind):
        wanted = {list: "a list", str: "a string", bool: "true or false", dict: "an object"}[kind]
        raise _malformed(f"`{name}` must be {wanted}.")
    return value


def _text(message: dict[str, Any]) -> str:
    content = message.get("content") or ""
    if isinstance(content, list) and all(isinstance(p, dict) and isinstance(p.get("text"), str) for p in content):
        content = "".join(part["text"] for part in content)
    if not isinstance(content, str):
        raise _malformed("A message's `content` must be a string or a list of text parts.")
    try:
        content.encode()
    except UnicodeEncodeError as error:
        raise _malformed("A message holds half of a surrogate pair, so it was cut or wrongly decoded.") from error
    return content


def _malformed(message: str) -> FapplyError:
    return FapplyError("bad-request", message, "Send an OpenAI chat completion request.")
