"""Under `auto`: the model chooses among the candidates of a hunk in doubt, or writes its window if it has none."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from fapply.errors import Refusal
from fapply.merge.plan import Candidate, Options, Placement, Source
from fapply.model.resolver import is_open
from fapply.model.windows import Window, essence, spans_of
from fapply.model.writer import Writer, Written

#: Each rival lengthens the window. With more than this many, the model only ranks the first ones.
MOST_RIVALS = 4
#: A hunk with nothing to anchor it is not worth a rewrite of more lines than this: there are too many places.
_MOST_LINES_TO_WRITE = 120


def settle(writer: Writer, source: Source, placements: Sequence[Placement], options: Options) -> list[Placement]:
    """A job that fails leaves its doubt as it was."""
    settled = list(placements)
    unwritten: dict[int, Window] = {}
    for index, placement in enumerate(placements):
        if not is_open(placement) or len(placement.candidates) == 1:  # A lone candidate leaves nothing to choose.
            continue
        window = Window.around(source, spans_of(source, placements, index, options, MOST_RIVALS))
        if len(window.numbers) <= _MOST_LINES_TO_WRITE:
            unwritten[index] = window
    jobs = [window.job([placements[index]]) for index, window in unwritten.items()]
    with suppress(Refusal):
        for (index, window), written in zip(unwritten.items(), writer.write(jobs) if jobs else [], strict=True):
            settled[index] = _as_written(placements[index], window, written)
    # A pick counts candidates as the user saw them: it needs the same ranking, and no verdict.
    return [
        replace(after, doubt=before.doubt) if number in options.picks else after
        for number, (before, after) in enumerate(zip(placements, settled, strict=True), 1)
    ]


def _as_written(placement: Placement, window: Window, written: Written) -> Placement:
    """What a model writes is only offered: nothing tells whether the hunk belongs in this file at all."""
    splices = window.splices(written.text)
    if not splices:
        return placement
    result = essence(window.text(splices))
    rivals = placement.candidates[:MOST_RIVALS]
    same = next((rival for rival in rivals if essence(window.text(rival.splices)) == result), None)
    best = same or Candidate(tuple(splices), splices[0].start, splices[-1].end, "written by the model")
    others = (candidate for candidate in placement.candidates if candidate is not best)
    return replace(placement, candidates=(best, *others))
