"""Members that go though no hunk covers them: the answer says to remove them, or shows them in another place."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from fapply.merge.lazy.commas import with_commas
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.moves import is_unchanged
from fapply.merge.lazy.outline import DEFINITIONS
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.scene import Scene
from fapply.merge.lazy.shapes import names_of
from fapply.merge.lazy.told import Told, members_named, short_name, told
from fapply.merge.lazy.write import removal
from fapply.merge.plan import Candidate, Doubt, Placement
from fapply.text.structure import Member


class Removals:
    def __init__(
        self, scene: Scene, readings: Sequence[Reading], removed: Sequence[range], added: Sequence[tuple[int, str]]
    ) -> None:
        self.scene, self.outline = scene, scene.outline
        self.covered = [reading.span for reading in readings if not all(line.shape.bare for line in reading.lines)]
        self.removed, self.added = list(removed), added

    def of_hunk(self, hunk: Hunk, reading: Reading | None, room: range) -> Iterator[Placement]:
        """What a hunk moves away, and what its remarks say to remove. `room` lies between the hunks around it."""
        for line in hunk.lines:
            old = line.moves or (self._left_behind(line, reading) if reading else None)
            if old and self._is_free(span := self.outline.span(old)):
                yield self._placement(
                    hunk.shown, span, f"`{old.label}` moves, so its old copy at line {old.head + 1} goes."
                )
            for old in self._merged_into(line):
                yield self._placement(
                    hunk.shown, self.outline.span(old), f"The import at line {old.head + 1} is now part of another."
                )
        copied = [line.copies for line in hunk.lines if line.copies is not None and not line.moves]
        if (
            copied
            and self.scene.told.says("move")
            and all(at in copied or self.outline.shape(at).bare for at in range(min(copied), max(copied)))
            and copied == sorted(copied)
        ):
            span = range(copied[0], copied[-1] + 1)
            if self._is_free(span) and not self.outline.net(span.start, span.stop):
                yield self._placement(
                    hunk.shown,
                    span,
                    f"These lines move, so their old copy at line {self.outline.rows[span.start] + 1} goes.",
                )
        for remark in hunk.remarks:
            said = told(remark)
            found = (
                list(self._asked(said, room, (remark,)))
                or list(self._quoted(remark, room))
                or list(self._beside(hunk, remark, reading))
            )
            yield from found
            handled = (
                found
                or any(members_named(remark, self.outline))
                or any(gone.start < room.stop and room.start < gone.stop for gone in self.removed)
            )
            if not hunk.lines and not handled and said.says("remove"):
                doubt = Doubt(
                    "no-anchor",
                    f"`{remark}` does not say which lines go.",
                    "Name them, or show the unchanged lines above and below them.",
                )
                yield Placement(hunk.shown, "ast", (), doubt)

    def _merged_into(self, line: Line) -> Iterator[Member]:
        """The other old imports whose names this one now brings in from the same module."""
        imports = self.scene.imports
        is_changed = (
            line.member and line.member.kind == "import" and line.whole and not all(part.known for part in line.extent)
        )
        new = imports.read([part.key for part in line.extent], line.member) if is_changed and not line.indent else None
        for old, read in imports.olds.items() if new else ():
            shown = any(
                other.key == self.outline.keys[self.outline.position(old.head)]
                for other in self.scene.lines
                if other is not line
            )
            if (
                new
                and read.module == new.module
                and read.names
                and read.names <= new.names
                and not shown
                and self._is_free(self.outline.span(old))
            ):
                yield old

    def _left_behind(self, line: Line, reading: Reading) -> Member | None:
        """The old copy of a member that the hunk puts, unchanged, in another place of the same parent."""
        if not line.whole or len(line.namesakes) != 1 or line in reading.anchors or line.fresh:
            return None
        old, outline = line.namesakes[0], self.outline
        parents = [outline.source.structure.root, *outline.members_at(reading.start)]
        level = outline.indents[outline.position(old.head)] == line.indent + reading.offset
        movable = (
            old.kind == "import"
            or (old.kind == "key" and old.end > old.head + 1)
            or (old.kind == "variable" and old.parent is parents[0] and not line.indent)
            or (old.end > old.head + 1 and self._stands_alone(old))
            or self.scene.told.says("move")
        )
        return old if movable and level and old.parent in parents and is_unchanged(line, old, outline) else None

    def _quoted(self, remark: str, room: range) -> Iterator[Placement]:
        """The one line that a remark quotes as gone."""
        quoted = remark.partition("`")[2].removesuffix("`") or remark.partition(": ")[2]
        places = [at for at in self.outline.places.get(quoted, ()) if at in room]
        if len(places) == 1 and told(remark).says("remove") and self._is_free(span := range(places[0], places[0] + 1)):
            yield self._placement((remark,), span, "")

    def _beside(self, hunk: Hunk, remark: str, reading: Reading | None) -> Iterator[Placement]:
        """A remark at a hunk's edge that says what is gone speaks of the statement beside it, if that has its words."""
        outline = self.outline
        if (
            not reading
            or not told(remark).says("remove")
            or (remark not in hunk.after.remarks and remark not in hunk.lines[0].remarks)
        ):
            return
        start = reading.end if remark in hunk.after.remarks else reading.start - 1
        while (
            start > 0
            and start < reading.start
            and (outline.indents[start] > outline.indents[reading.start] or outline.shape(start).closes)
        ):
            start -= 1
        end = outline.statement_end(start) if 0 <= start < outline.size else start
        names = {name for key in outline.keys[start:end] for name in names_of(key)} & told(remark).names
        if any(len(name) > 6 and outline.uses[name] < 12 for name in names) and self._is_free(range(start, end)):
            yield self._placement(
                (remark,), range(outline.lead(start), end), f"Line {outline.rows[start] + 1} goes, as the comment says."
            )

    def of_prose(self, texts: Sequence[str]) -> Iterator[Placement]:
        for text in texts:
            yield from self._heading_comment(told(text))
            yield from self._quoted_lines(told(text))
            yield from self._asked(told(text), range(self.outline.size), tuple(text.strip().splitlines()[-1:]))

    def _quoted_lines(self, said: Told) -> Iterator[Placement]:
        """The whole statements that the words quote as going, if the file has each once and the edit does not."""
        for code in (code for words in said.objects("remove") for code in re.findall(r"`([^`\s]+ [^`]+)`", words)):
            places = self.outline.places.get(code, [])
            if len(places) == 1 and all(line.key != code for line in self.scene.lines):
                span = range(places[0], places[0] + 1)
                if (
                    self.outline.statement_end(span.start) == span.stop
                    and not self.outline.net(span.start, span.stop)
                    and self._is_free(span)
                ):
                    yield self._placement(
                        (code,), span, f"Line {self.outline.rows[span.start] + 1} goes, as the words say."
                    )

    def _heading_comment(self, said: Told) -> Iterator[Placement]:
        """The comment above all that the snippet shows, if the words say to remove one there."""
        first = min((span.start for span in self.covered), default=0)
        spoken = any(
            re.search(r"(?i)comment|coding|header|注释|コメント|주석|коммент|koment|kommentar", words)
            for words in said.objects("remove")
        )
        if spoken and 0 < first < 8 and self.scene.hunks[0].before.kind == "edge" and said.says("top", "before"):
            if all(self.outline.shape(at).job == "comment" for at in range(first)) and self._is_free(range(first)):
                yield self._placement((said.text,), range(first), "The comment at the top goes, as the words say.")

    def _asked(self, said: Told, room: range, shown: tuple[str, ...]) -> Iterator[Placement]:
        outline = self.outline
        groups = [
            [
                m
                for m in members
                if self._is_free(outline.span(m))
                and m not in self.scene.shown
                and not self._is_shown(m)
                and outline.span(m).start in room
            ]
            for members in said.doomed(outline)
            if not any(outline.position(m.head) in gone for m in members for gone in self.removed)
        ]
        # `removed f(String) and f(Double)` names each overload.
        groups = [
            [m] for group in groups for m in group if len(group) in (1, said.text.count(f"{short_name(m.name)}("))
        ]
        spoken = {name for words in said.objects("remove") for name in told(words).names}
        groups += (
            [
                [old]
                for old, read in self.scene.imports.olds.items()
                if read.names
                and read.names <= spoken
                and old not in self.scene.shown
                and outline.span(old).start in room
            ]
            if spoken
            else []
        )
        members = [group[0] for group in groups if len(group) == 1 and self._stands_alone(group[0])]
        spans = [outline.span(member) for member in members]
        for member, span in zip(members, spans, strict=True):
            if (
                self._is_free(span)
                and not self.scene.names.fates(span.start, span.stop, [*self.removed, *spans], self.added)[0]
            ):
                yield self._placement(
                    shown, span, f"`{member.label}` at line {member.head + 1} goes, as the words say."
                )

    def _stands_alone(self, member: Member) -> bool:
        """Whether a name means this member wherever it is said. A key or a variable in a function is one of many."""
        local = (
            member.parent and member.parent.kind not in ("file", "type", "section") and not self.outline.language.data
        )
        return member.kind != "element" and (not local or member.kind in DEFINITIONS)

    def _is_shown(self, member: Member) -> bool:
        name = short_name(member.name.rpartition(" ")[2])
        return member.kind in ("import", "variable") and any(
            name in names_of(line.key) for line in self.scene.lines if line.shape.job != "comment"
        )

    def _is_free(self, span: range) -> bool:
        return span.start in self.scene.within and not any(
            other.start < span.stop and span.start < other.stop for other in self.covered
        )

    def _placement(self, shown: tuple[str, ...], span: range, assumption: str) -> Placement:
        self.covered.append(span)
        self.removed.append(span)
        splices = with_commas([removal(self.outline, span.start, span.stop)], self.outline)
        return Placement(
            shown, "ast", (Candidate(splices, splices[0].start, splices[-1].end, "a removal"),), assumption=assumption
        )
