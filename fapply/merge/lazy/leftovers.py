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
from fapply.merge.lazy.edges import DOWN, UP
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.marked import marker_names
from fapply.merge.lazy.old_bodies import is_guard
from fapply.merge.lazy.outline import DEFINITIONS
from fapply.merge.lazy.pairs import likeness, share
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.scene import Scene
from fapply.merge.lazy.shapes import names_of
from fapply.merge.lazy.spoken import next_unit
from fapply.merge.lazy.told import Told, short_name, subject_of, told
from fapply.merge.lazy.verdict import Verdict
from fapply.merge.plan import Doubt, Splice
from fapply.text.markers import describes
from fapply.text.words import says, words_of

#: Nobody shows the removal of more lines than this by leaving them out.
_MOST_LINES = 25
#: The likeness from which old lines may be the old version of the new ones beside them: if a plausible rival replaces
#: them, if the words speak of a replacement, and with no other sign.
_ALIKE, _VERY_ALIKE, _NEARLY_EQUAL = 0.5, 0.7, 0.9
#: The fewest and the most words that are compared.
_FEWEST_WORDS, _MOST_WORDS = 3, 400
#: Up to so many old lines may be entries of a series, which all look alike.
_ENTRY = 2


# Old lines that a snippet passes over.


class Passed(NamedTuple):
    """The old lines between hunk `number` and the one above it, where the snippet has no marker."""

    number: int
    lines: range
    #: The snippet marks its other gaps, and these lines are code. So to leave them out may be to remove them.
    suspect: bool


def passed_over(verdict: Verdict) -> Iterator[Passed]:
    """Each short gap between two anchored parts of what the snippet shows as one hunk."""
    gaps = list(_unmarked_gaps(verdict))
    # A snippet that passes over functions in several places shows only those that change, whatever it marks.
    over_functions = [number for number, lines, _ in gaps if _has_function(lines, verdict)]
    for number, lines, above in gaps:
        if len(lines) <= _MOST_LINES:
            is_habit = len(over_functions) > 1 and number in over_functions
            yield Passed(
                number, lines, not is_habit and _is_suspect(lines, above, verdict.router.hunks[number], verdict)
            )


def _unmarked_gaps(verdict: Verdict) -> Iterator[tuple[int, range, Reading]]:
    """The number of the hunk below each, its old lines, and the reading above it."""
    above = None
    for number, (hunk, stop) in enumerate(zip(verdict.router.hunks, verdict.stops, strict=True)):
        above = above if hunk.before.kind == "skip" else None
        if stop and not stop.why:
            if above and above.end < stop.start:
                yield number, range(above.end, stop.start), above
            above = stop


def _has_function(lines: range, verdict: Verdict) -> bool:
    return any(member.kind == "function" for member in verdict.outline.members_in(lines.start, lines.stop))


def _is_suspect(lines: range, above: Reading, hunk: Hunk, verdict: Verdict) -> bool:
    """Whether a snippet with markers would have put one here, had it meant these lines to stay."""
    outline = verdict.outline
    only_lead = outline.lead(lines.stop) <= lines.start and not outline.keys[lines[-1]].startswith("template")
    only_docstring = outline.is_docstring(lines)
    beside_frame = all(line.shape.bare for line in hunk.lines) or all(line.shape.bare for line in above.lines)
    beside_frame &= not (hunk.after.kind == "skip" and verdict.scene.told.says("remove"))  # Context follows it.
    markers = (other.after for other in verdict.scene.hunks if other.after.kind == "marker")
    depth = outline.indents[lines.start] - above.offset
    is_declarative = outline.language.data or outline.language.selectors
    unmarked_level = is_declarative and all(gap.indent > depth for gap in markers)
    beside_frame |= len(above.lines) == 1 and above.lines[0].key.startswith("namespace ")
    needs_no_marker = only_lead or only_docstring or beside_frame or unmarked_level
    return hunk.lazy and not (needs_no_marker or _are_needed(lines, verdict))


def _are_needed(lines: range, verdict: Verdict) -> bool:
    """Whether these lines are imports or definitions, most of which define a name that the result uses."""
    outline = verdict.outline
    members = list(outline.members_in(lines.start, lines.stop))
    spans = [outline.span(member) for member in members]
    lines_shown = verdict.scene.lines if any(one.kind in ("type", "function") for one in members) else ()
    new = {
        name
        for line in lines_shown
        if not line.known and not line.key.startswith("func (")
        for name in names_of(line.key)
    }
    only_declare = all(
        one.is_import
        or (one.kind in ("type", "function") and one.name not in new)
        or outline.shape(outline.position(one.head)).job == "import"
        for one in members
    )
    return only_declare and sum(map(verdict.is_needed, spans)) > len(spans) / 2


def is_removal(passed: Passed, verdict: Verdict) -> bool:
    """Whether the words make it a removal to leave these lines out: they speak of one, or quote all that is there.

    So it is if they say to replace the member that holds the lines, and the snippet shows that whole.
    """
    told = verdict.scene.told
    members = list(verdict.outline.members_in(passed.lines.start, passed.lines.stop))
    quoted = bool(members) and all(f"`{member.name}`" in told.text for member in members)
    quoted &= not any(member in named for _, named, _ in told.places(verdict.outline) for member in members)
    if members and all(member.kind == "import" and verdict.is_superseded(member) for member in members):
        return True
    replaced = told.about("replace") & told.removed
    holders = (line for line in verdict.scene.lines if line.whole and line.member and line.member.name in replaced)
    if any(passed.lines.start in verdict.outline.span(old) for line in holders for old in line.namesakes):
        return True
    return passed.suspect and (told.takes_away or (quoted and not told.says("unchanged", "keep")))


# Old lines beside their rewrite.


def old_version(verdict: Verdict, number: int, reading: Reading) -> range | None:
    """Old lines that no hunk shows, which would stay beside new ones that look like their rewrite."""
    if verdict.scene.told.only_adds or any(line.moves or line.copies is not None for line in reading.lines):
        return None
    least = _least_likeness(verdict, number, reading)
    members = (
        line.member for line in reading.lines if line.member and (line.member.kind in DEFINITIONS or line.fresh is line)
    )
    if least == _NEARLY_EQUAL and any(short_name(member.name) not in verdict.outline.uses for member in members):
        return None  # A sibling may be a copy under a new name.
    for way, gap in ((UP, reading.hunk.before), (DOWN, reading.hunk.after)):
        old = _similar_run(reading, way, least, verdict)
        if not old or any(map(verdict.scene.told.replaces_among_others, verdict.outline.members_at(old.start))):
            continue
        if _is_still_called(old, reading, verdict):
            continue
        if not _is_in_series(old, reading, verdict) and not marker_names(gap, old, reading.hunk, verdict.outline):
            return old
    return None


def _least_likeness(verdict: Verdict, number: int, reading: Reading) -> float:
    """The more signs of a replacement there are, the less alike the lines need to be."""
    is_described = describes(reading.hunk.before.text) and not verdict.scene.told.says("replace")
    limit = costs.CERTAIN if is_described else costs.PLAUSIBLE  # Such a marker tends to speak of the look-alike.
    rivals = (rival for lag, rival in verdict.rivals[number] if rival and lag < limit)
    longer = (rival for rival in rivals if len(rival.span) > len(reading.span))
    if any(rival.start <= reading.start and reading.end <= rival.end for rival in longer):
        return _ALIKE
    return _VERY_ALIKE if verdict.scene.told.says("replace", "rename") else _NEARLY_EQUAL


def _similar_run(reading: Reading, way: int, least: float, verdict: Verdict) -> range | None:
    """The shortest run of old lines on one side of a hunk that is like the new lines at that end."""
    new = _new_end(reading, way, verdict)
    worded = [line for line in new if not line.shape.bare]
    if all(line.shape.job == "import" or (line.fresh is line and len(line.extent) == 1) for line in worded):
        return None  # Their names tell whether they are new.
    if all(line.fresh and line.fresh.member and line.fresh.member.kind in ("item", "arm") for line in worded):
        return None
    if is_guard(new) and not _is_beside_like_guard(new[0], reading, way, verdict):
        return None
    words, keys = _words(line.key for line in new), verdict.outline.keys
    runs = _beyond(reading, way, min(2 * len(new) + 3, _MOST_LINES), verdict) if words else ()
    return next((old for old in runs if _likeness(_words(keys[old.start : old.stop]), words) > least), None)


def _is_beside_like_guard(guard: Line, reading: Reading, way: int, verdict: Verdict) -> bool:
    """Whether the old statement on this side is an `if` with much the same condition."""
    unit, head = next_unit(reading.start if way == UP else reading.end, way, verdict.outline)
    old = verdict.outline.shape(head)
    return not unit or (old.name == "if" and likeness(old, guard.shape) > _ALIKE)


def _is_in_series(old: range, reading: Reading, verdict: Verdict) -> bool:
    """Whether these lines are like their old neighbours too, so that a likeness to new ones says nothing."""
    series = verdict.scene.likeness.pairs.series
    if len(old) <= _ENTRY:
        return any(series(at, at + 1) > costs.SERIES for at in old)
    if any(said.says("replace") for said in verdict.scene.said_of(reading.hunk)[:1]):
        return False
    return verdict.outline.statement_end(old.start) == old.stop and series(old.start, old.stop) > _VERY_ALIKE


def _is_still_called(old: range, reading: Reading, verdict: Verdict) -> bool:
    """Whether these lines, beside a new function, are of one that the edit calls and does not show."""
    scene, holders = verdict.scene, verdict.outline.members_at(old.start)
    names = {short_name(one.name) for one in holders if one.kind == "function" and one not in scene.shown}
    defines = any(line.fresh is line and line.member and line.member.kind == "function" for line in reading.lines)
    return defines and any(names.intersection(scene.names.used(line.key)) for line in scene.lines)


def _new_end(reading: Reading, way: int, verdict: Verdict) -> Sequence[Line]:
    """The lines of a hunk above its first line of context (`way` is `UP`), or below its last."""
    keys, outermost = verdict.outline.keys[reading.start : reading.end], reading.lines[0 if way == UP else -1]
    if outermost.shape.closes and outermost.opener not in reading.lines and keys[::-way][:1] == [outermost.key]:
        return ()
    if way == UP and outermost in reading.anchors and any(old.kind in DEFINITIONS for old in outermost.namesakes):
        return ()  # Its name says which member it is.
    old = set(keys)
    shape = verdict.outline.shape
    retouched = {
        line for line, at in reading.anchors.items() if line.namesakes or likeness(shape(at), line.shape) > _VERY_ALIKE
    }
    shown = ((index, line) for index, line in enumerate(reading.lines) if line.key in old or line in retouched)
    context = [index for index, line in shown if not line.shape.bare]
    if not context:
        return reading.lines
    return reading.lines[: context[0]] if way == UP else reading.lines[context[-1] + 1 :]


def _beyond(reading: Reading, way: int, reach: int, verdict: Verdict) -> Iterator[range]:
    """Ever longer runs of the old lines on one side of a hunk, up to the next hunk."""
    for size in range(1, reach + 1):
        at = reading.start - size if way == UP else reading.end + size - 1
        if not 0 <= at < verdict.outline.size or verdict.covers(at):
            return
        yield range(at, reading.start) if way == UP else range(reading.end, at + 1)


def _words(keys: Iterable[str]) -> list[str]:
    return words_of(" ".join(keys).lower())[:_MOST_WORDS]


def _likeness(old: list[str], new: list[str]) -> float:
    """From 0 to 1: how many of its words each side has in the other's order."""
    if len(old) < _FEWEST_WORDS:
        return 0.0
    shared = sum(block.size for block in SequenceMatcher(None, new, old, autojunk=False).get_matching_blocks())
    return share(shared, len(old), len(new))


# Names that are said to go.


def unmet_order(verdict: Verdict, gone: Sequence[Splice]) -> Doubt | None:
    """The words say that a name goes, and the snippet does not show it, but these splices take no line with it.

    Or they say that the code shown goes, and there are no splices.
    """
    scene, outline = verdict.scene, verdict.outline
    code = [line.key for line in scene.lines if line.shape.job != "comment"]
    if not gone and _means_shown_code(scene):
        message = "The words ask for a removal, but the snippet only repeats the file."
        return Doubt("ambiguous", message, "Put `-` before each line that goes, or show the code without them.")
    for name in sorted(_code_in(scene.told)):
        if any(_has(key, name) for key in code):
            continue
        holders = (at for at, key in enumerate(outline.keys) if _has(key, name) and key not in scene.struck)
        rows = [outline.rows[at] for at in holders if outline.shape(at).job != "comment"]
        if rows and not any(splice.start <= row < splice.end for row in rows for splice in gone):
            message = f"The words say that `{name}` goes, but line {rows[0] + 1} would still have it."
            return Doubt("ambiguous", message, "Show the unchanged lines above and below each place where it goes.")
    return None


def _means_shown_code(scene: Scene) -> bool:
    """Whether the words that lead up to a block say to remove "this" or "it", or the block's first member."""
    lead = told(scene.hunks[0].snippet.prose)
    if not lead.says("remove") or lead.says("negation", "add", "replace", "revised"):
        return False
    first = next((line.member for line in scene.lines if line.member), None)
    is_named = first is not None and any(first.name in words.split("`") for words in lead.objects("remove"))
    points_back = bool(re.search(r"(?i)\b(?:remove|delete) (?:it|them)\W*$", lead.text))
    return is_named or points_back or any(says(words, "this") for words in lead.objects("remove"))


def _code_in(told: Told) -> set[str]:
    """The names and the quoted code that are said to go. A plain word counts only in backticks."""
    things = [*told.objects("remove"), *(words for words in told.objects("replace") if not says(words, "after"))]
    objects = [subject_of(part) for words in things for part in re.split("和|、", words)]
    names = {name for words in objects for name in names_of(re.sub(r"\b[A-Z]\w*\.(?=\w)", "", words))}
    phrases = (code for code in told.text.split("`")[1::2] if " " in code)
    quoted = {code for code in phrases if any(f"`{code}`" in words for words in objects)}
    ticked = set(re.findall(r"`(?:[\w.]*\.)?(\w+)[`(]", told.text))
    return quoted | {name for name in names if re.search(r"[a-z][A-Z]|\w_\w", name) or name in ticked}


def _has(key: str, code: str) -> bool:
    return code in key and (" " in code or code in names_of(key))
