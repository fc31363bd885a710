"""A hunk that edits what an earlier one wrote. Tools that apply blocks one by one allow that, so models do it."""

from __future__ import annotations

from dataclasses import replace

from fapply.answer.edit import Hunk
from fapply.answer.formats.passage import between

#: Longer hunks are not tried at every offset.
LONGEST = 500


def fused(first: Hunk, second: Hunk) -> Hunk | None:
    """The one hunk that does both, if the second's old lines take in a line that the first adds, in just one way."""
    written, wanted = first.new, second.old
    added = {text for sign, text in first.lines if sign == "+" and text.strip()}
    if added.isdisjoint(wanted) or max(len(written), len(wanted)) > LONGEST:
        return None
    found = []
    for offset in range(1 - len(wanted), len(written)):
        shared = written[max(offset, 0) : offset + len(wanted)]
        if shared == wanted[max(-offset, 0) :][: len(shared)] and not added.isdisjoint(shared):
            found.append(offset)
    whole = [offset for offset in found if 0 <= offset <= len(written) - len(wanted)]
    if len(whole or found) != 1:
        return None
    offset = (whole or found)[0]
    old = [*wanted[: max(-offset, 0)], *first.old, *wanted[len(written) - offset :]]
    new = [*written[: max(offset, 0)], *second.new, *written[offset + len(wanted) :]]
    return replace(first, lines=between(old, new), counted=False)
