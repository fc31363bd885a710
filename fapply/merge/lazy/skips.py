"""Cuts a hunk where it passes over old lines with no marker, so that each part is placed by itself.

`strays` finds the lines that belong elsewhere than their neighbours. `passage` judges what lies between two anchors.
"""

from __future__ import annotations

from itertools import pairwise

from fapply.merge.lazy import costs
from fapply.merge.lazy.anchors import Anchor, Chain, homes
from fapply.merge.lazy.copies import mark_copies
from fapply.merge.lazy.hunks import Gap, Hunk, Line
from fapply.merge.lazy.outline import DEFINITIONS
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
    if index := _far_closer(hunk, scene):
        parts = hunk.cut({index: skip_before(hunk, index)})
        return [piece for part in parts for piece in split(part, scene, depth + 1)]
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


def _far_closer(hunk: Hunk, scene: Scene) -> int:
    """The index of the last line that stands below the closer of an object, and is further off in the file. Else 0.

    Such closers only end the path to a key.
    """
    lines = hunk.lines if hunk.lazy and not scene.told.says("remove") else []
    for index in range(len(lines) - 1, 0, -1):
        closer, line = lines[index - 1], lines[index]
        if _ends_earlier_object(line, hunk) and _stops_short(hunk, index, scene):
            return index
        if not _ends_earlier_object(closer, hunk) or not (_ends_earlier_object(line, hunk) or line.shape.opens):
            continue
        above, below = homes(closer, scene.likeness), homes(line, scene.likeness) if line.known else []
        if len(above) == len(below) == 1 and above[0] + 1 < scene.outline.lead(below[0]):
            return index
    return 0


def _stops_short(hunk: Hunk, index: int, scene: Scene) -> bool:
    """Whether the hunk is one old key below a marker and then this closer, before which the file has more keys."""
    key = hunk.lines[0]
    if not key.whole or not key.member or key.member.kind != "key" or key.extent[-1] is not hunk.lines[index - 1]:
        return False
    if hunk.before.kind != "marker" or len(key.namesakes) != 1:
        return False
    ends = homes(hunk.lines[index], scene.likeness)
    return len(ends) == 1 and scene.outline.span(key.namesakes[0]).stop < ends[0]


def _ends_earlier_object(line: Line, hunk: Hunk) -> bool:
    opener = line.opener
    if (
        line.key[0] not in "}]"
        or not line.shape.bare
        or not opener
        or not opener.known
        or opener.indent > hunk.before.indent
    ):
        return False
    is_object = opener.shape.job in ("", "set") and not (opener.member and opener.member.kind in DEFINITIONS)
    return is_object and opener.row < hunk.lines[0].row


def _gaps(hunk: Hunk, scene: Scene) -> dict[int, Gap]:
    """The gaps that the snippet does not mark, by the index of the line below each."""
    chains = scene.chains(hunk)
    anchors = _with_ends(hunk, _likeliest(hunk, chains, scene), scene) if chains else ()
    whole_file = _repeats_file(hunk, scene)
    gaps = {index: skip_before(hunk, index) for index in Strays(hunk, anchors, scene).cuts(whole_file)}
    if not gaps:
        for upper, lower in pairwise(anchors):
            if lower.at > upper.at + 1:
                gaps |= Passage(hunk, upper, lower, scene, whole_file).gaps()
    return {index: gap for index, gap in gaps.items() if gap.kind == "marker" or 0 < index < len(hunk.lines)}


def _likeliest(hunk: Hunk, chains: list[Chain], scene: Scene) -> Chain:
    """The first chain, unless the next is as good as that and only has one more anchor within it."""
    first = chains[0]
    close = (chain for chain in chains[1:2] if chain.cost < first.cost + costs.MARGIN)
    return next((chain for chain in close if chain.span == first.span and {*first.anchors} < {*chain.anchors}), first)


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
