"""Checks that put a hunk in doubt, however far its best reading leads the others.

    file              snippet
    def save(row):    def save(row):
        check(row)        # ... as before, but remove the check ...

The snippet fits one place only. Merged, it would change nothing, and seem to have succeeded.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.leftovers import Passed, old_version, passed_over
from fapply.merge.lazy.marked import marked_words, stems
from fapply.merge.lazy.outline import DEFINITIONS
from fapply.merge.lazy.phrases import MORE_CONTEXT, line_numbers, quoted, subject
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.scene import Scene
from fapply.merge.lazy.told import short_name, told
from fapply.merge.lazy.verdict import Verdict
from fapply.merge.plan import Doubt, Splice
from fapply.text.structure import Member
from fapply.text.words import says

_BUT = r"(?i)\b(?:but|except|но|pero|aber)\b|但|ただし"
_WRITE_OUT = "Write out the lines that it stands for."
_SHOW_OR_SAY = "Show the lines that stay, or say which ones go."
_MARK_OR_SAY = "To keep that code, put a marker there. To remove it, say so."
#: Words about a removal may mean a gap of up to so many lines, without naming it.
_SMALL_GAP = 3
#: A change of up to so many lines needs no evidence beyond its place.
_SMALL_CHANGE = 2
#: A resemblance cannot account for more old lines than this that are unlike the hunk.
_MOST_UNLIKE = 9
#: An old line is unlike a hunk that has less than this share of its words, and lives on in one that has this share.
_UNLIKE, _LIVES_ON = 3 / 5, 2 / 3


class Finding(NamedTuple):
    doubt: Doubt
    #: The old lines that the reading keeps, if the doubt is whether they should go.
    kept: range = range(0)


class Doubts:
    """The checks of hunk `number`, whose best reading gives these splices."""

    def __init__(
        self, verdict: Verdict, number: int, reading: Reading, splices: Sequence[Splice], passed: Passed | None
    ) -> None:
        self.verdict, self.number, self.reading, self.splices, self.passed = verdict, number, reading, splices, passed
        self.hunk, self.outline, self.told = verdict.router.hunks[number], verdict.outline, verdict.scene.told
        self.first, self.last = reading.lines[0], reading.lines[-1]
        #: The text of the marker below the hunk, if it has one.
        self.marker = self.hunk.after.text.strip()
        #: The readings of the hunks just above and below.
        self.above = verdict.stops[number - 1] if number else None
        self.below = verdict.stops[number + 1] if number + 1 < len(verdict.stops) else None

    def find(self) -> Finding | None:
        """What the first check finds that finds anything."""
        checks = [self._marker_asks_for_change, self._marker_in_empty_block, self._marker_in_new_section, self._gap]
        if self.splices:
            checks += [
                self._removal_beside_empty_marker,
                self._removal_of_what_marker_names,
                self._removal_on_slight_evidence,
                self._definition_for_another,
                self._removal_among_skips,
                self._outside_shown_parent,
                self._context_written_anew,
                self._old_import_stays,
                self._old_version_stays,
            ]
        return next((found for check in checks if (found := check())), None)

    # Markers and gaps.

    def _marker_asks_for_change(self) -> Finding | None:
        marker = self.marker
        if marker and re.search(_BUT, marker) and told(marker).says("add", "remove", "replace", "rename"):
            return Finding(Doubt("unknown-marker", f"`{marker}` asks for a change that it does not show.", _WRITE_OUT))
        return None

    def _marker_in_empty_block(self) -> Finding | None:
        below, last = self.below, self.last
        is_empty = below and below.start == self.reading.end and below.lines[0].opener is last
        if not (self.marker and below and is_empty):
            return None
        if last not in self.reading.anchors and not last.known:
            return self._empty_marker_in("block")
        if not self.outline.shape(below.start).closes:
            return _ambiguous(f"`{self.marker}` would stand for nothing, and its block would be emptied.")
        return None

    def _marker_in_new_section(self) -> Finding | None:
        outline, reading = self.outline, self.reading
        if not self.marker or not outline.language.prose or reading.resembled:
            return None
        heading = next((line for line in reading.lines[-2:] if _heads(line, "section")), None)
        ends_in_new_heading = heading and not heading.namesakes and (heading is self.last or self.last.shape.bare)
        if not ends_in_new_heading:
            return None
        end = reading.end
        has_no_text = end == outline.size or any(old.head == outline.rows[end] for old in outline.members_at(end))
        return self._empty_marker_in("section") if has_no_text else None

    def _empty_marker_in(self, place: str) -> Finding:
        message = f"`{self.marker}` stands in a new {place}, so the file has no lines for it."
        return Finding(Doubt("no-match", message, _WRITE_OUT))

    def _gap(self) -> Finding | None:
        """To pass over old lines with no marker may be to remove them."""
        if not self.passed:
            return None
        lines = self.passed.lines
        if lines in self.verdict.doomed:
            return None  # The words remove them.
        is_quoted = any(text in self.outline.keys[lines.start] for text in self.told.quoted)
        is_quoted &= not any(self.outline.members_in(lines.start, lines.stop))  # Members go by their names.
        may_be_meant = (len(lines) <= _SMALL_GAP or is_quoted) and self.told.says("remove", "replace")
        may_be_meant &= self.outline.lead(lines.stop) > lines.start or "comment" in self.told.text
        if self.passed.suspect or (may_be_meant and not self.verdict.is_needed(lines)):
            return _unmarked(line_numbers(lines, self.outline), lines)
        return None

    # Old lines that would go.

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset().union(*(line.shape.words for line in self.reading.lines))

    def _lacks_words_of(self, at: int, share: float) -> bool:
        """Whether the hunk has less than this share of an old line's words."""
        words = self.outline.shape(at).words
        return bool(words) and len(words & self._words) / len(words) < share

    @cached_property
    def _lost(self) -> range:
        """From the first to the last line that the hunk removes. Empty if each of them lives on in the hunk."""
        outline = self.outline
        spans = (range(outline.position(splice.start), outline.position(splice.end)) for splice in self.splices)
        gone = [at for span in spans for at in span if not outline.shape(at).bare]
        return range(gone[0], gone[-1] + 1) if any(self._lacks_words_of(at, _LIVES_ON) for at in gone) else range(0)

    def _removal_beside_empty_marker(self) -> Finding | None:
        """A marker that would stand for nothing was probably meant for the lines that go."""
        hunk, reading = self.hunk, self.reading
        empty_above = hunk.before.kind == "marker" and self.above and self.above.end == reading.start
        empty_below = hunk.after.kind == "marker" and self.below and self.below.start == reading.end
        rewrites_function = any(line.whole and line.namesakes and _heads(line, "function") for line in hunk.lines)
        if (empty_above or empty_below) and not rewrites_function and len(lost := self._lost) > _SMALL_CHANGE:
            message = f"It would remove {line_numbers(lost, self.outline)}, for which the marker beside it may stand."
            return Finding(Doubt("ambiguous", message, _SHOW_OR_SAY))
        return None

    def _removal_of_what_marker_names(self) -> Finding | None:
        """A marker beside the hunk has a word of the lines that go, and that no line for which it stands has."""
        hunk, reading, outline = self.hunk, self.reading, self.outline
        above = range(self.above.end if self.above else 0, reading.start)
        below = range(reading.end, self.below.start if self.below else outline.size)
        for gap, elided in ((hunk.before, above), (hunk.after, below)):
            words = marked_words(gap, self._lost, hunk, outline, unshown=True) if gap.kind == "marker" else set()
            if words and words.difference(*(stems(outline.shape(at).words) for at in elided)):
                message = f"It would remove {line_numbers(self._lost, outline)}, of which `{gap.text.strip()}` speaks."
                return Finding(Doubt("ambiguous", message, _SHOW_OR_SAY))
        return None

    def _removal_on_slight_evidence(self) -> Finding | None:
        if lost := self._lost_to_sibling() or self._lost_to_likeness() or self._lost_branch():
            old = line_numbers(lost, self.outline)
            return _ambiguous(f"It is unclear whether {subject(self.hunk)} replaces {old}, or stands beside that.")
        return None

    def _definition_for_another(self) -> Finding | None:
        """With no markers, a new member between two old ones does not say that what stood there goes."""
        headers = [line for line in self.reading.lines if line.fresh is line]
        outermost = (line for line in headers if line.member and not line.parent)
        new = next(outermost, None) or next((line for line in headers if _heads(line, "function")), None)
        if self.hunk.lazy or not new or self.told.takes_away:
            return None
        old = left_out(self.reading, self.verdict.scene)
        if old and self.outline.uses[short_name(old.name)] == 1:  # Else its uses tell whether it goes.
            message = f"It is unclear whether {quoted(new)} replaces `{old.label}`, or stands beside that."
            return Finding(Doubt("ambiguous", message, _MARK_OR_SAY))
        return None

    def _removal_among_skips(self) -> Finding | None:
        """A snippet that passes over other code with no marker may pass over this definition too."""
        old = left_out(self.reading, self.verdict.scene) if self.hunk.lazy and not self.told.takes_away else None
        if old and old.kind == "function" and any(passed_over(self.verdict)):
            return _unmarked(f"`{old.label}`")
        return None

    def _lost_to_sibling(self) -> range | None:
        """The lines that go, if the hunk is tied to them only by a block that may as well be a new one."""
        worded = [line for line in self.reading.anchors if not line.shape.bare]
        only_sheltered = worded and worded[0] is self.first and all(line.sheltered for line in worded)
        return self._lost if only_sheltered and self.first.known else None

    def _lost_to_likeness(self) -> range | None:
        """The lines that go only for a resemblance, if something speaks against it."""
        outline, reading, start = self.outline, self.reading, self.reading.start
        if not reading.resembled:
            return None
        under_comment = start and outline.shape(start - 1).job == "comment" and not outline.blanks_before(start)
        brings_comment = self.first.shape.job == "comment" != outline.shape(start).job
        if start in reading.resembled and under_comment and brings_comment:
            return reading.resembled  # The old lines have a comment of their own, which would stay.
        if len(reading.resembled) == 1 and self._calls_another(reading.resembled[0]):
            return reading.resembled
        unlike = sum(self._lacks_words_of(at, _UNLIKE) for at in reading.span if outline.shape(at).job != "comment")
        ends_in_new_header = _heads(self.last, "function") and not self.last.namesakes
        return reading.span if unlike > _MOST_UNLIKE or (reading.cost > 0 and ends_in_new_header) else None

    def _calls_another(self, at: int) -> bool:
        """Whether an old call would go for one of an unrelated function, as `abort(why)` for `log(why)`."""
        old = self.outline.shape(at)
        edge = self.first if at == self.reading.start else self.last
        if not old.job == edge.shape.job == "call" or self.told.says("replace", "rename"):
            return False
        callee = self.outline.shape_of.plain(old.name.partition("(")[0]).words
        return bool(callee) and callee.isdisjoint(self._words)

    def _lost_branch(self) -> range | None:
        """The `else` that goes where a hunk closes its `if`, though the marker below may stand for it."""
        reading, last = self.reading, self.last
        if self.hunk.after.kind != "marker" or not last.shape.bare or last.opener not in reading.anchors:
            return None
        if last.opener.member and last.opener.member.kind in DEFINITIONS:
            return None
        end = self.outline.block_end(reading.anchors[last.opener])
        has_branch = end + 1 < reading.end and self.outline.starts_branch(end)
        return range(end, reading.end) if has_branch and not self.told.says("replace") else None

    # Old lines that would stay beside their copy or their new version.

    def _outside_shown_parent(self) -> Finding | None:
        """A key that the snippet shows under one mapping is not its namesake in another, as in a second document."""
        if self.hunk.before.kind != "skip" or not self.outline.language.data:
            return None
        block = self.verdict.router.block_of(self.first, self.verdict.stops[: self.number])
        if not block or block.start <= self.outline.lead(self.reading.start) <= block.stop:
            return None
        return _ambiguous(f"{quoted(self.first)} is shown under one key, and the file has it only under another.")

    def _context_written_anew(self) -> Finding | None:
        line = self._unanchored_context()
        return _ambiguous(f"{quoted(line)} looks like context, but would be written anew.") if line else None

    def _unanchored_context(self) -> Line | None:
        """A line beside a marker that the file has elsewhere. The first sign that applies decides."""
        outline, reading, first = self.outline, self.reading, self.first
        if self.hunk.before.kind == "marker":
            old = (
                key.rstrip(",;" if first.key[-1] != ";" else ",") for key in outline.keys[reading.start : reading.end]
            )
            is_old = first.known or f"{first.key};" in outline.places
            if first.shape.closes and is_old and first.key.rstrip(",") not in old:
                is_new_version = first.shape.opens and outline.shape(reading.start).name == first.shape.name != ""
                return None if reading.why or is_new_version else first
            places = outline.places.get(first.key, [])
            is_unplaced_context = len(places) == 1 and first not in reading.anchors and not first.fresh
            if is_unplaced_context and first.shape.job != "attribute" and self._lost:
                same_depth = first.indent + reading.offset == outline.indents[places[0]]
                return first if same_depth and reading.start != places[0] else None
        return self.last if self.hunk.after.kind == "marker" and self._would_be_twice(self.last) else None

    def _would_be_twice(self, line: Line) -> bool:
        """Whether the file's only such line stays, and nothing says that this one is a copy."""
        places = self.outline.places.get(line.key, ())
        if len(places) != 1 or len(line.shape.words) < 2 or self.verdict.covers(places[0]):
            return False
        parent = line.parent if line.parent in self.reading.anchors else None
        in_shown_member = parent and parent.namesakes and parent.namesakes[0].kind in ("function", "rule")
        goes_on_there = in_shown_member and self.hunk.after.indent == line.indent and not says(self.marker, "code")
        if goes_on_there or (line.namesakes and line in self.reading.anchors):
            return False
        header = line.fresh
        if (
            header
            and (_heads(header, "function") or _heads(header, "type"))
            and self.hunk.after.indent <= header.indent
        ):
            return False  # A new definition may end as an old one does.
        return line.copies is None and not (line.fresh and line.fresh.moves) and not self.told.only_adds

    def _old_import_stays(self) -> Finding | None:
        """The hunk shows an import with more or fewer names, and no hunk replaces the old one."""
        imports, outline = self.verdict.scene.imports, self.outline
        for line in self.reading.lines:
            is_resorted = line.copies is not None and len(line.extent) > 1 and not line.moves
            is_changed = len(line.namesakes) == 1 and (not line.known or is_resorted) and not line.indent
            old = line.namesakes[0] if is_changed else None
            new = old and imports.read([part.key for part in line.extent], line.member)
            if old and new and old in imports.olds and new.names & imports.olds[old].names:
                span = outline.span(old)
                if not self.verdict.covers(span[-1]):
                    stale = line_numbers(span, outline)
                    return _ambiguous(f"The new import would stand apart from its old version at {stale}.", span)
        return None

    def _old_version_stays(self) -> Finding | None:
        if old := old_version(self.verdict, self.number, self.reading):
            similar = line_numbers(old, self.outline)
            return _ambiguous(f"It is unclear whether {subject(self.hunk)} replaces the similar {similar}.", old)
        return None


def left_out(reading: Reading, scene: Scene) -> Member | None:
    """A definition that goes though neither the snippet nor the words name it."""
    for member in scene.outline.members_in(reading.start, reading.end):
        if member.kind in DEFINITIONS and member not in scene.shown:
            name = short_name(member.name)
            if name not in scene.told.text and not any(name in line.key for line in scene.lines):
                return member
    return None


def _heads(line: Line, kind: str) -> bool:
    return line.member is not None and line.member.kind == kind


def _unmarked(what: str, kept: range = range(0)) -> Finding:
    message = f"It is unclear whether {what} should go: no marker stands there."
    return Finding(Doubt("ambiguous", message, _MARK_OR_SAY), kept)


def _ambiguous(message: str, kept: range = range(0)) -> Finding:
    return Finding(Doubt("ambiguous", message, MORE_CONTEXT), kept)
