"""Old code that a result keeps, though the answer may have meant it to go.

    file                      snippet
    if len(p.files) != n:     files = sorted(p.tree)
        raise Mismatch(n)     if len(files) != n:
                                  raise Mismatch(n)

Inserted, the snippet would stand beside the check that it rewrites.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from fapply.merge.lazy import costs
from fapply.merge.lazy.edges import marker_names
from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.outline import DEFINITIONS
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.shapes import names_of
from fapply.merge.lazy.told import Told, short_name, subject_of
from fapply.merge.lazy.verdict import Verdict
from fapply.merge.plan import Doubt, Splice

#: Nobody shows the removal of more lines than this by leaving them out.
_MOST_LINES = 25
#: Old lines this like the new ones beside them may be their old version, if a reading that says so trails by no more.
_ALIKE, _PLAUSIBLE = 0.5, 4.0
#: The likeness that is enough if the words speak of a replacement, and the one that is enough by itself.
_VERY_ALIKE, _NEARLY_EQUAL = 0.7, 0.9
#: The fewest and the most words that are compared.
_FEWEST_WORDS, _MOST_WORDS = 4, 400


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
                leads = outline.lead(stop.start) <= lines.start and not outline.keys[lines[-1]].startswith("template")
                frames = all(line.shape.bare for line in hunk.lines) or all(line.shape.bare for line in above.lines)
                markers = (other.after for other in verdict.scene.hunks if other.after.kind == "marker")
                unmarked = outline.language.data and all(gap.indent > hunk.lines[0].indent for gap in markers)
                suspect = hunk.lazy and not leads and not frames and not unmarked
                yield Passed(number, lines, suspect and not _is_needed(lines, verdict))
            above = stop


def _is_needed(lines: range, verdict: Verdict) -> bool:
    """Whether these lines are several imports, most of which define a name that the result uses."""
    outline, changes = verdict.outline, verdict.changes(verdict.stops)
    spans = [outline.span(member) for member in outline.members_in(lines.start, lines.stop)]
    needed = sum(bool(verdict.scene.names.fates(span.start, span.stop, *changes)[0]) for span in spans)
    return needed > max(2, len(spans) / 2) and all(outline.shape(span.start).job == "import" for span in spans)


def is_removal(passed: Passed, verdict: Verdict) -> bool:
    """Whether the words make it a removal to leave these lines out: they speak of one, or quote all that is there."""
    told = verdict.scene.told
    members = list(verdict.outline.members_in(passed.lines.start, passed.lines.stop))
    quoted = bool(members) and all(f"`{member.name}`" in told.text for member in members)
    quoted &= not any(member in named for _, named, _ in told.places(verdict.outline) for member in members)
    return passed.suspect and (
        told.says("remove", "replace", "rename", "move") or (quoted and not told.says("unchanged", "keep"))
    )


def old_version(verdict: Verdict, number: int, reading: Reading) -> range | None:
    """Old lines that no hunk shows, which would stay beside new ones that look like their rewrite."""
    told, outline = verdict.scene.told, verdict.outline
    if told.only_adds or any(line.moves or line.copies is not None for line in reading.lines):
        return None
    rivals = [rival for lag, rival in verdict.rivals[number] if rival and lag < _PLAUSIBLE]
    takes_more = any(
        len(r.span) > len(reading.span) and r.start <= reading.start and reading.end <= r.end for r in rivals
    )
    least = _ALIKE if takes_more else _VERY_ALIKE if told.says("replace", "rename") else _NEARLY_EQUAL
    defined = (
        short_name(line.member.name) for line in reading.lines if line.member and line.member.kind in DEFINITIONS
    )
    if least == _NEARLY_EQUAL and any(name not in outline.uses for name in defined):
        return None  # A sibling may be a copy under a new name.
    for way in (-1, 1):
        new = _new_end(reading, way, verdict)
        if all(line.shape.job == "import" or (line.fresh is line and len(line.extent) == 1) for line in new):
            continue  # Their names tell whether they are new.
        words = _words(line.key for line in new)
        for old in _beyond(reading, way, min(2 * len(new) + 3, _MOST_LINES), verdict) if words else ():
            alike = _likeness(_words(outline.keys[old.start : old.stop]), words)
            if alike > least:
                if len(old) < 3 and max(verdict.scene.likeness.pairs.series(at, at + 1) for at in old) > costs.SERIES:
                    break  # They are as like their old neighbours.
                if marker_names(reading.hunk.before if way < 0 else reading.hunk.after, old, reading.hunk, outline):
                    break
                return old
    return None


def _new_end(reading: Reading, way: int, verdict: Verdict) -> Sequence[Line]:
    """The lines of a hunk above its first line of context (`way` is -1), or below its last."""
    old = set(verdict.outline.keys[reading.start : reading.end])
    context = [index for index, line in enumerate(reading.lines) if line.key in old and not line.shape.bare]
    if not context:
        return reading.lines
    return reading.lines[: context[0]] if way < 0 else reading.lines[context[-1] + 1 :]


def _beyond(reading: Reading, way: int, reach: int, verdict: Verdict) -> Iterator[range]:
    """Ever longer runs of the old lines on one side of a hunk, up to the next hunk."""
    for size in range(1, reach + 1):
        at = reading.start - size if way < 0 else reading.end + size - 1
        if not 0 <= at < verdict.outline.size or any(at in stop.span for stop in verdict.stops if stop):
            return
        yield range(at, reading.start) if way < 0 else range(reading.end, at + 1)


def _words(keys: Iterable[str]) -> list[str]:
    return re.findall(r"\w+", " ".join(keys).lower())[:_MOST_WORDS]


def _likeness(old: list[str], new: list[str]) -> float:
    """From 0 to 1: how many of its words each side has in the other's order. The old side weighs more."""
    if len(old) < _FEWEST_WORDS:
        return 0.0
    shared = sum(block.size for block in SequenceMatcher(None, new, old, autojunk=False).get_matching_blocks())
    return 0.6 * shared / len(old) + 0.4 * shared / len(new)


def unmet_order(verdict: Verdict, gone: Sequence[Splice]) -> Doubt | None:
    """The words say that a name goes, and the snippet does not show it, but these splices take no line with it."""
    scene, outline = verdict.scene, verdict.outline
    code = [line.key for line in scene.lines if line.shape.job != "comment"]
    for name in sorted(_code_in(scene.told)):
        if any(_has(key, name) for key in code):
            continue
        holders = (at for at, key in enumerate(outline.keys) if _has(key, name))
        rows = [outline.rows[at] for at in holders if outline.shape(at).job != "comment"]
        if rows and not any(splice.start <= row < splice.end for row in rows for splice in gone):
            message = f"The words say that `{name}` goes, but line {rows[0] + 1} would still have it."
            return Doubt("ambiguous", message, "Show the unchanged lines above and below each place where it goes.")
    return None


def _code_in(told: Told) -> set[str]:
    """The names and the quoted code that are said to go. A plain word counts only in backticks."""
    objects = list(map(subject_of, told.objects("remove", "replace")))
    names = {name for words in objects for name in names_of(words)}
    quoted = {
        code for code in told.text.split("`")[1::2] if " " in code and any(f"`{code}`" in words for words in objects)
    }
    return quoted | {name for name in names if re.search(r"[a-z][A-Z]|\w_\w", name) or f"`{name}" in told.text}


def _has(key: str, code: str) -> bool:
    return code in key and (" " in code or code in names_of(key))
