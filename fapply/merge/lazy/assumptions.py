"""What a hunk that is not in doubt still takes for granted. It is written and reported, and `strict` refuses it.

    file                 snippet
    check(row)           check(row)
    log(row)             count += 1
    save(row)            save(row)

The snippet shows that `log(row)` goes. But nothing new is like it, no words ask for that, and models do skip lines.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fapply.merge.lazy import costs
from fapply.merge.lazy.doubts import left_out
from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.outline import DEFINITIONS
from fapply.merge.lazy.pairs import MOST_COMPARED, likeness
from fapply.merge.lazy.phrases import line_numbers, quoted, subject
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.shapes import Shape
from fapply.merge.lazy.verdict import Verdict
from fapply.merge.plan import Candidate

#: From this likeness up, a new line accounts for an old one that goes, and may be the rewrite of one that stays.
_ACCOUNTS, _LOOKS_ALIKE = 0.45, 0.3
#: The name of a new member of these kinds tells that it is new.
_NAMED = (*DEFINITIONS, "key", "import", "item", "arm", "column")
#: One who shows a member of these kinds whole means to replace all of it.
_REPLACED_WHOLE = ("function", "rule", "call", "arm", "import")


class Assumptions:
    """Those of hunk `number`, whose best reading gives this candidate."""

    def __init__(self, verdict: Verdict, number: int, reading: Reading, candidate: Candidate) -> None:
        self.verdict, self.reading, self.candidate = verdict, reading, candidate
        self.hunk, self.outline, self.rivals = reading.hunk, verdict.outline, verdict.rivals[number]

    def first(self) -> str:
        """Empty if the hunk is certain."""
        checks = (self._member, self._place, self._resemblance, self._small_lead, self._removal, self._look_alike)
        return next((found for check in checks if (found := check())), "")

    def _member(self) -> str:
        for line in self.reading.lines:
            if line.moves or line.copies is not None:
                return f"{quoted(line)} is taken to move here."
            if line.member and line.member.kind in DEFINITIONS and line.namesakes and line in self.reading.anchors:
                old, new = line.namesakes[0].name, line.member.name
                if old != new:
                    return f"`{old}` is taken to be renamed to `{new}`."
        member = left_out(self.reading, self.verdict.scene)
        return f"`{member.label}` is taken to be removed, for the snippet shows its place without it." if member else ""

    def _place(self) -> str:
        why = self.reading.why
        return why and f"No line around {subject(self.hunk)} is shown, so it goes {why}."

    def _resemblance(self) -> str:
        old = self.reading.resembled
        if not old or self._rewrites(old, ("function",)):
            return ""
        above = [line for line, at in self.reading.anchors.items() if at < old.start]
        name = subject(self.hunk, below=above[-1] if above else None)
        return f"The part with {name} is taken to replace the similar {line_numbers(old, self.outline)}."

    def _small_lead(self) -> str:
        is_small = self.rivals and self.rivals[0][0] < costs.CERTAIN
        return f"The part with {subject(self.hunk)} is taken to be {self.candidate.evidence}." if is_small else ""

    def _removal(self) -> str:
        """Code goes that nothing new is like, beside another change, and no words speak of that."""
        outline, reading, scene = self.outline, self.reading, self.verdict.scene
        old = set(outline.keys[reading.start : reading.end])
        new = [line.shape for line in reading.lines if line.key not in old and not line.shape.bare][:MOST_COMPARED]
        if scene.told.takes_away or not new:
            return ""
        versioned = set(reading.anchors.values())
        spans = (range(outline.position(one.start), outline.position(one.end)) for one in self.candidate.splices)
        for at in (at for span in spans for at in span if at in reading.span and at not in versioned):
            shape = outline.shape(at)
            is_code = not shape.bare and shape.job != "comment" and shape.key.rstrip(",") not in scene.keys
            if is_code and not _lives_on(shape, new) and not self._rewrites(range(at, at + 1), _REPLACED_WHOLE):
                line = line_numbers(range(at, at + 1), outline)
                return f"The snippet leaves out {line} with no marker, so that is taken to go."
        return ""

    def _look_alike(self) -> str:
        """New statements at an open edge stand next to an old one that is like them, and that no hunk shows."""
        for new, beyond in self._open_edges():
            floor = min(line.indent for line in new) + self.reading.offset
            statements = [line for line in new if not _is_named(line)][:MOST_COMPARED]
            for at in beyond[: min(len(new) + 1, MOST_COMPARED)] if statements else ():
                if self.outline.indents[at] < floor or self.verdict.covers(at):
                    break
                old = self.outline.shape(at)
                alike = (line for line in statements if likeness(old, line.shape) > _LOOKS_ALIKE)
                if old.job != "comment" and (line := next(alike, None)):
                    similar = line_numbers(range(at, at + 1), self.outline)
                    return f"{quoted(line)} is taken to be new, so the similar {similar} stays."
        return ""

    def _open_edges(self) -> Iterator[tuple[Sequence[Line], range]]:
        """The code above the first anchor and below the last, each with the old positions beyond it, nearest first."""
        reading, lines = self.reading, self.reading.lines
        anchored = [index for index, line in enumerate(lines) if line in reading.anchors and not line.shape.bare]
        head, tail = (lines[: anchored[0]], lines[anchored[-1] + 1 :]) if anchored else (lines, lines)
        sides = (head, 0, range(reading.start - 1, -1, -1)), (tail, -1, range(reading.end, self.outline.size))
        for part, side, beyond in sides:
            code = [
                line
                for line in part
                if not (line.shape.bare or line.shape.closes or line.shape.job in ("comment", "import"))
            ]
            if code and lines[side] not in reading.anchors:
                yield code, beyond

    def _rewrites(self, old: range, kinds: Sequence[str]) -> bool:
        """Whether these old lines are in a member of these kinds that the hunk shows whole."""
        shown = (line.namesakes for line in self.reading.lines if line.whole and len(line.namesakes) == 1)
        spans = (self.outline.span(member) for (member,) in shown if member.kind in kinds)
        return any(old.start in span and old[-1] in span for span in spans)


def _lives_on(old: Shape, new: Sequence[Shape]) -> bool:
    """Whether a new line is like the old one or sets the same name, or the new lines together have all its words."""
    has_heir = any(likeness(old, one) >= _ACCOUNTS or (old.job, old.name) == ("set", one.name) for one in new)
    return has_heir or not old.words.difference(*(one.words for one in new))


def _is_named(line: Line) -> bool:
    return bool(line.fresh and line.fresh.member and line.fresh.member.kind in _NAMED)
