"""Old code that a result keeps, though the answer may have meant it to go."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fapply.merge.lazy.shapes import names_of
from fapply.merge.lazy.verdict import Verdict
from fapply.merge.plan import Doubt, Splice

#: Nobody shows the removal of more lines than this by leaving them out.
_MOST_LINES = 25


class Passed(NamedTuple):
    """The old lines between hunk `number` and the one above it, where the snippet has no marker."""

    number: int
    lines: range
    #: The snippet marks its other gaps, and these lines are code. So to leave them out may be to remove them.
    suspect: bool


def passed_over(verdict: Verdict) -> Iterator[Passed]:
    outline, above = verdict.outline, None
    for number, (hunk, stop) in enumerate(zip(verdict.router.hunks, verdict.stops, strict=True)):
        above = above if hunk.before.kind == "skip" else None
        if stop and not stop.why:
            if above and 0 < len(lines := range(above.end, stop.start)) <= _MOST_LINES:
                leads = outline.lead(stop.start) <= lines.start
                frames = all(line.shape.bare for line in hunk.lines) or all(line.shape.bare for line in above.lines)
                yield Passed(number, lines, hunk.lazy and not leads and not frames)
            above = stop


def unmet_order(verdict: Verdict, gone: Sequence[Splice]) -> Doubt | None:
    """The words say that a name goes, and the snippet does not show it, but these splices leave it in the file."""
    scene, outline = verdict.scene, verdict.outline
    shown = {name for line in scene.lines if line.shape.job != "comment" for name in names_of(line.key)}
    spoken = {name for words in scene.told.objects("remove", "replace") for name in names_of(words)}
    for name in sorted(spoken - shown):
        if not re.search(r"[a-z][A-Z]|\w_\w", name) and f"`{name}" not in scene.told.text:
            continue  # It may be a plain word.
        holders = (at for at, key in enumerate(outline.keys) if name in key and name in names_of(key))
        rows = (outline.rows[at] for at in holders if outline.shape(at).job != "comment")
        for row in rows:
            if not any(splice.start <= row < splice.end for splice in gone):
                message = f"The words say that `{name}` goes, but line {row + 1} would still have it."
                return Doubt("ambiguous", message, "Show the unchanged lines above and below each place where it goes.")
    return None
