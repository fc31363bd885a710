"""The draft that knows the merge: it follows a route through file and snippet, and finds it again after a miss."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property

from fapply.model.drafts.route import route, update_steps
from fapply.model.drafts.trail import Trail
from fapply.model.local.weights import Weights
from fapply.model.prompt import CLOSE, OPEN
from fapply.model.writer import Job

_OPEN, _CLOSE = OPEN.encode(), CLOSE.encode()
#: Drafts are planned in bytes, and only what is sent is tokenised. Past its indentation, code has this many to a token.
_BYTES_PER_TOKEN = 4
#: Away from junctions, expect one miss in this many tokens, until the model has shown its own rate.
_TOKENS_PER_MISS = 3000
#: That expectation weighs as much as this many tokens seen.
_PRIOR_TOKENS = 400
#: Enough of a text to tell whether its start would fuse with the token before it.
_FUSING_BYTES = 24


class Guided:
    """`start` is where the reply begins among the tokens. `length`, if given, replaces the one that pays best."""

    def __init__(self, weights: Weights, job: Job, start: int, pass_cost: float, length: int | None = None) -> None:
        self._weights, self._job, self._pass_cost, self._length = weights, job, pass_cost, length
        self._start = self._read = start
        #: What is still to be written of the opening tag, and the reply's last line, so far as it is written.
        self._tag = _OPEN
        self._line = b""
        #: Misses where none was expected.
        self._strays = 0

    @cached_property
    def _trail(self) -> Trail:
        return Trail(route(self._job), update_steps(self._job))

    def propose(self, tokens: list[int], room: int) -> list[int]:
        self._follow(tokens)
        line, trail = self._line, self._trail
        # A line break that would have fused with the expected line, as with a blank one, rules that line out.
        ruled_out = not line and not self._tag and self._fuses(tokens[-1], self._text(1))
        if ruled_out or not self._text(2).startswith(line):
            self._strays += bool(trail.ahead) and not trail.ahead[0].hazard
            trail.find(line, lambda rest: self._fuses(tokens[-1], rest))
        room = min(room, self._length or room)
        text = self._tag + self._text(self._worth_drafting(room))[len(line) :]
        draft = self._weights.tokenize(text)
        # The last token may fuse with what follows, and the pass yields one more token in any case.
        return draft[:-1][:room]

    def _follow(self, tokens: list[int]) -> None:
        """Tick off the lines written since the last draft."""
        text = b"".join(map(self._weights.piece, tokens[self._read :]))
        self._read = len(tokens)
        self._tag, text = self._tag[len(text) :], text[len(self._tag) :]
        *whole, self._line = (self._line + text).split(b"\n")
        for line in whole:
            self._trail.advance(line + b"\n")

    def _text(self, count: int) -> bytes:
        """So many of the lines ahead. FastApply drops the final newline."""
        lines = [line.text for line in self._trail.ahead[: count + 1]]
        if len(lines) > 1 and lines[-1] == _CLOSE:
            return b"".join(lines[:-1]).removesuffix(b"\n") + _CLOSE
        return b"".join(lines[:count])

    def _fuses(self, last: int, text: bytes) -> bool:
        return bool(text) and self._weights.tokenize(self._weights.piece(last) + text[:_FUSING_BYTES])[:1] != [last]

    def _worth_drafting(self, room: int) -> int:
        """How many of the lines ahead to send."""
        ahead = self._trail.ahead
        per_token = (self._strays + _PRIOR_TOKENS / _TOKENS_PER_MISS) / (self._read - self._start + _PRIOR_TOKENS)
        ends: list[int] = []
        stretches: list[tuple[float, float]] = []
        size, safe, total = -len(self._line.lstrip()) / _BYTES_PER_TOKEN, 1.0, 0.0
        for count, line in enumerate(ahead, 1):
            size += len(line.text.lstrip()) / _BYTES_PER_TOKEN + (line.text[0] in b" \t")
            safe *= 1 - line.hazard
            last = count == len(ahead) or total + size > 2 * room
            if last or (line.text.strip() and (safe < 1 or size > 2 * self._pass_cost)):
                ends.append(count)
                stretches.append((size, 1 - safe * (1 - per_token) ** size))
                total, size, safe = total + size, 0.0, 1.0
            if last:
                break
        if not ends or self._length:
            return max(ends, default=0)
        return ends[cheapest_cut(stretches, self._pass_cost) - 1]


def cheapest_cut(stretches: Sequence[tuple[float, float]], pass_cost: float) -> int:
    """How many stretches, each a count of tokens and the chance of a miss among them, to send in the next pass.

    A cut costs a pass, unless a miss has made one necessary anyway; going on wastes all that follows a miss.
    """
    cost_from = [0.0] * (len(stretches) + 1)
    cut = 1
    for start in reversed(range(len(stretches))):
        cost_from[start], alive, waste = math.inf, 1.0, 0.0
        for end, (size, hazard) in enumerate(stretches[start:], start + 1):
            waste += (1 - alive) * size
            alive *= 1 - hazard
            cost = waste + alive * pass_cost + cost_from[end]
            if cost < cost_from[start]:
                cost_from[start], cut = cost, end
    return cut
