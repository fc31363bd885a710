"""From the body of a request to the body of its reply. All that reads a client's text is here, off the event loop."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from fapply.api import merge_with
from fapply.errors import FapplyError, Refusal
from fapply.merge.plan import Options, Strategy
from fapply.model.resolver import ModelResolver
from fapply.model.writer import Job, Writer
from fapply.server.chat import read_chat
from fapply.server.log import Crash
from fapply.server.naming import name_for
from fapply.server.replies import explained
from fapply.server.work_queue import Abandoned
from fapply.settings import Settings


class Reply(NamedTuple):
    body: bytes
    media_type: str


class NeedsModel(Exception):
    pass


class Tripwire:
    """A writer for a process that has no model: the merge must start again where there is one."""

    def write(self, jobs: Sequence[Job]) -> NoReturn:
        raise NeedsModel


def respond(body: bytes, settings: Settings, strategy: Strategy, writer: Writer | None) -> Reply:
    """What it raises is small and whole, as it may have to reach another process."""
    try:
        return _reply(body, settings, strategy, writer)
    except Refusal as refusal:
        raise Refusal(refusal.reason, explained(refusal)) from None
    except (FapplyError, NeedsModel, Abandoned):
        raise
    except Exception as error:
        raise Crash.of(error) from None


def _reply(body: bytes, settings: Settings, strategy: Strategy, writer: Writer | None) -> Reply:
    chat = read_chat(body)
    original, answer = chat.prompt.original, chat.prompt.answer
    options = Options(strategy, chat.prompt.instruction, strict=settings.strict)
    resolver = ModelResolver(writer, settings.window) if writer else None
    merge = merge_with(original, answer, chat.path or name_for(original, answer), options, resolver)
    if chat.stream:
        return Reply(chat.events(merge).encode(), "text/event-stream")
    return Reply(json.dumps(chat.completion(merge)).encode(), "application/json")


def load() -> None:
    """Nothing: to find this function, a worker imports all that a merge needs."""
