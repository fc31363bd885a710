"""An engine's reply, streamed or whole, and the merged code within it."""

from __future__ import annotations

from typing import Any

from fapply.errors import Refusal
from fapply.model.prompt import CLOSE, OPEN
from fapply.model.writer import Job

_THINK, _THOUGHT = "<think>", "</think>"
#: What engines call a reply that the model ended itself.
_ENDED = ("stop", "eos", "eos_token", "end_turn", "stop_sequence")
_LONGER = "Give the engine a longer context, or split the edit."


class Completion:
    """Collects a reply from its chunks. A reply that is not streamed is one chunk."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._given = f"{job.code}\n{job.update}"
        self._pieces: list[str] = []
        self._thought_apart = False
        #: Characters so far.
        self.size = 0
        self.finish: str | None = None
        self.prompt_tokens = self.tokens = 0

    def add(self, chunk: Any, key: str) -> None:
        """`key` is where a choice holds its text: "delta" or "message". Raises `ValueError` for any other shape."""
        try:
            usage = chunk.get("usage") or {}
            self.prompt_tokens = int(usage.get("prompt_tokens") or self.prompt_tokens)
            self.tokens = int(usage.get("completion_tokens") or self.tokens)
            self._thought_apart |= bool((usage.get("completion_tokens_details") or {}).get("reasoning_tokens"))
            if key == "delta" and not chunk.get("choices"):
                return
            choice = chunk["choices"][0]
            part = choice.get("delta") or {} if key == "delta" else choice[key]
            self._thought_apart |= bool(part.get("reasoning_content") or part.get("reasoning"))
            self.finish = choice.get("finish_reason") or self.finish
            text = part.get("content") or ""
            if not isinstance(text, str):
                text = "".join(each["text"] for each in text if each["type"] == "text")
        except (TypeError, LookupError, AttributeError) as error:
            raise ValueError("not a chat completion") from error
        self._pieces.append(text)
        self.size += len(text)

    @property
    def cut_by_thinking(self) -> bool:
        """The model ran out of tokens, and spent some of them on thinking."""
        text = "".join(self._pieces)
        return self.finish == "length" and (self._thought_apart or not text or self._without_thinking(text) != text)

    def code(self) -> str:
        """FastApply writes its tags. Other models add a fence, or write that or nothing in their place."""
        reply = self._without_thinking("".join(self._pieces))
        if self.finish not in _ENDED and (self.finish or not reply.rstrip().endswith(CLOSE)):
            message = f"The engine stopped before the end of its reply ({self.finish or 'it gave no reason'})."
            raise Refusal("model-cut-off", message, _LONGER)
        head, opened, rest = reply.partition(OPEN)
        if opened and (not head.strip() or OPEN not in self._given):
            reply, closed, _ = rest.rpartition(CLOSE) if CLOSE in self._given else rest.partition(CLOSE)
            if not closed:
                raise Refusal("model-cut-off", f"The model's reply ends before its {CLOSE}.", _LONGER)
        lines = reply.strip().split("\n")
        own_fence = any(text.lstrip().startswith("```") for text in (self._job.code, self._job.update))
        if len(lines) > 1 and lines[0].startswith("```") and lines[-1].strip() == "```" and not own_fence:
            return "\n".join(lines[1:-1])
        return reply

    def _without_thinking(self, reply: str) -> str:
        """Some templates put the opening tag into the prompt. A tag that the job's own text holds may be only text."""
        opened = reply.lstrip().startswith(_THINK) and not self._job.code.lstrip().startswith(_THINK)
        if not opened and (_THOUGHT in self._given or _THOUGHT not in reply):
            return reply
        parts = reply.split(_THOUGHT)
        first = next((at for at, part in enumerate(parts) if at and part.lstrip().startswith(OPEN)), 1)
        return _THOUGHT.join(parts[first:]).lstrip("\n")
