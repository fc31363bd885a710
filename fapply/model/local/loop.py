"""Greedy speculative decoding: the model checks a whole draft in one pass, and keeps what it would have written."""

from __future__ import annotations

from collections.abc import Sequence
from time import perf_counter

from fapply.model.drafts import Draft
from fapply.model.local.context import Context, likeliest
from fapply.model.local.reply import Reply
from fapply.model.writer import Observer, Stats


def generate(
    context: Context, prompt: Sequence[int], draft: Draft, reply: Reply, limit: int, observer: Observer, expected: int
) -> Stats:
    """Write until the reply is done or has `limit` tokens. The draft changes only how many passes that takes.

    `expected` is where the reply will probably be done, so no draft runs across it.
    """
    stats = Stats()
    began = perf_counter()
    stats.prompt_tokens = context.hold(prompt[:-1], lambda done, total: observer.progress("reading", done, total))
    stats.prompt_seconds = perf_counter() - began

    tokens = list(prompt)  # The last one is always still to be evaluated.
    while not reply.done and stats.tokens < limit:
        observer.progress("writing", stats.tokens, expected)
        room = min(context.batch, limit - stats.tokens) - 1
        if stats.tokens < expected:
            room = min(room, expected - stats.tokens - 1)
        proposal = draft.propose(tokens, room)[:room]
        logits = context.evaluate([tokens[-1], *proposal], rows=len(proposal) + 1)
        for row, best in enumerate(likeliest(logits)):
            tokens.append(reply.take(best, logits[row]))
            if row == len(proposal) or tokens[-1] != proposal[row]:
                break
            stats.accepted += 1
            if reply.done:
                break
        context.rewind(len(tokens) - 1)
        stats.passes += 1
        stats.drafted += len(proposal)
        stats.tokens = len(tokens) - len(prompt)
    stats.seconds = perf_counter() - began - stats.prompt_seconds
    return stats
