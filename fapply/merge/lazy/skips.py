"""Cuts a hunk where it passes over old lines with no marker, so that each part is placed by itself.

`strays` finds the lines that belong elsewhere than their neighbours. `passage` judges what lies between two anchors.
"""

from __future__ import annotations

from itertools import pairwise

from fapply.merge.lazy.anchors import Anchor, Chain
from fapply.merge.lazy.copies import mark_copies
from fapply.merge.lazy.hunks import Gap, Hunk
from fapply.merge.lazy.passage import Passage, skip_before
from fapply.merge.lazy.scene import Scene
from fapply.merge.lazy.strays import Strays

#: How often the parts of a hunk are cut again.
_DEEPEST = 8
#: A hunk with no marker is the whole file if it has this share of the file's lines.
_MOST_OF_FILE = 0.7


def split(hunk: Hunk, scene: Scene, depth: int = 0) -> list[Hunk]:
    """The hunk, in parts that each stand for one run of the file's lines."""
    if not hunk.lines:
        return [hunk]
    if _is_scattered_closers(hunk, scene):
        return hunk.cut({index: skip_before(hunk, index) for index in range(1, len(hunk.lines))})
    if mark_copies(hunk, scene):
        scene.forget(hunk)
    if depth > _DEEPEST or not (gaps := _gaps(hunk, scene)):
        return [hunk]
    return [piece for part in hunk.cut(gaps) for piece in split(part, scene, depth + 1)]


def _is_scattered_closers(hunk: Hunk, scene: Scene) -> bool:
    """Whether each line only closes what the snippet opened, and the file does not have them in a row."""
    lines = hunk.lines
    closers = all(line.shape.bare and line.known and line.opener and line.opener.known for line in lines)
    if not (closers and hunk.lazy and len(lines) > 1):
        return False
    return not any(len(chain.span) == len(chain.anchors) == len(lines) for chain in scene.chains(hunk)[:1])


def _gaps(hunk: Hunk, scene: Scene) -> dict[int, Gap]:
    """The gaps that the snippet does not mark, by the index of the line below each."""
    chains = scene.chains(hunk)
    anchors = _with_ends(hunk, chains[0], scene) if chains else ()
    whole_file = _repeats_file(hunk, scene)
    gaps = {index: skip_before(hunk, index) for index in Strays(hunk, anchors, scene).cuts(whole_file)}
    if not gaps:
        for upper, lower in pairwise(anchors):
            if lower.at > upper.at + 1:
                gaps |= Passage(hunk, upper, lower, scene, whole_file).gaps()
    return {index: gap for index, gap in gaps.items() if gap.kind == "marker" or 0 < index < len(hunk.lines)}


def _with_ends(hunk: Hunk, chain: Chain, scene: Scene) -> tuple[Anchor, ...]:
    """The chain's anchors, and the bare lines beyond them that the file has there too."""
    outline, lines, anchors = scene.outline, hunk.lines, chain.anchors
    first, last = anchors[0], anchors[-1]
    if first.index == 0 and last.index == len(lines) - 1:
        return anchors
    best = scene.readings(hunk, chain)[0]
    if first.index:
        above, over_lead = lines[first.index - 1], outline.lead(first.at) - 1
        if lines[0].shape.bare and best.start < first.at and lines[0].key == outline.keys[best.start]:
            anchors = (Anchor(0, best.start, 0.0), *anchors)
        elif above.opener and above.opener not in lines and above.key == outline.keys[over_lead]:
            anchors = (Anchor(first.index - 1, over_lead, 0.0), *anchors)
    final = best.lines[-1]
    goes_on = last.index < len(best.lines) - 1 and best.end > last.at + 1
    if goes_on and final.shape.bare and final.key == outline.keys[best.end - 1]:
        anchors = (*anchors, Anchor(len(best.lines) - 1, best.end - 1, 0.0))
    return anchors


def _repeats_file(hunk: Hunk, scene: Scene) -> bool:
    """Whether the hunk is the whole file: it has no marker, and most of the file's lines from the first on."""
    outline = scene.outline
    if hunk.lazy or 2 * len(hunk.lines) < outline.size:
        return False
    keys = {line.key for line in hunk.lines}
    has_start = not keys.isdisjoint(outline.keys[:2])
    return has_start and sum(key in keys for key in outline.keys) > _MOST_OF_FILE * outline.size
