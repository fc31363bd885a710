"""Members that go though no hunk covers them: the answer says to remove them, or has moved them (`old_copies`).

    # ... existing code ...
    # removed parse_old
    # ... existing code ...

No hunk has a line here, so matching lines alone would leave `parse_old` in the file and report success.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from fapply.answer.text import defined_by
from fapply.merge.lazy.commas import with_commas
from fapply.merge.lazy.edges import DOWN, UP
from fapply.merge.lazy.hunks import Hunk
from fapply.merge.lazy.old_copies import it_moves, old_copies
from fapply.merge.lazy.phrases import line_numbers
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.scene import Scene
from fapply.merge.lazy.shapes import names_of
from fapply.merge.lazy.spoken import spoken_run
from fapply.merge.lazy.told import Told, members_named, short_name, told
from fapply.merge.lazy.write import removal
from fapply.merge.plan import Candidate, Doubt, Placement, Splice
from fapply.text.structure import Member

#: A longer comment at the top of a file is more than "the header comment" can be trusted to mean.
_LONGEST_TOP_COMMENT = 7
_DECORATOR_WORDS = r"(?i)@|decorator|annotation|attribute|marker|装饰器|注解"
_PLAIN_DECORATOR = r"(\w+) (?:decorator|annotation|marker)\b"
_COMMENT_WORDS = r"(?i)comment|coding|header|注释|コメント|주석|коммент|koment|kommentar"
#: Quoted code with a space in it, which is a statement and no name.
_QUOTED_STATEMENT = r"`([^`\s]+ [^`]+)`"


class Removals:
    """Each placement that is yielded takes its lines, so that no later one removes them again."""

    def __init__(
        self, scene: Scene, readings: Sequence[Reading], removed: Sequence[range], added: Sequence[tuple[int, str]]
    ) -> None:
        self.scene, self.outline = scene, scene.outline
        self.covered = [_claimed(reading) for reading in readings if not all(line.shape.bare for line in reading.lines)]
        self.removed, self.added = list(removed), added

    def of_hunk(self, hunk: Hunk, reading: Reading | None, room: range) -> Iterator[Placement]:
        """What a hunk moves away, and what its remarks say to remove. `room` lies between the hunks around it."""
        for span, assumption in old_copies(hunk, reading, self.scene):
            yield from self._take(span, hunk.shown, assumption)
        for remark in hunk.remarks:
            yield from self._of_remark(remark, hunk, reading, room)

    def of_prose(self, texts: Sequence[str]) -> Iterator[Placement]:
        """What the answer's prose or the instruction says to remove."""
        for text in texts:
            yield from self._top_comment(told(text))
            yield from self._quoted_statements(told(text))
            yield from self._decorators(told(text))
            yield from self._named_members(told(text), range(self.outline.size), tuple(text.strip().splitlines()[-1:]))

    def _of_remark(self, remark: str, hunk: Hunk, reading: Reading | None, room: range) -> list[Placement]:
        """What one remark says to remove, or a doubt if it stands alone and nothing answers to it."""
        if not told(remark).says("remove"):
            return []
        found = (
            list(self._named_members(told(remark), room, (remark,)))
            or list(self._quoted_line(remark, room))
            or list(self._beside(hunk, remark, reading, room))
        )
        rest = range(reading.end if reading else room.start, self.outline.size)
        is_last = hunk.lazy and hunk.lines and hunk.after.kind == "edge" and remark in hunk.after.remarks
        # Such a remark stands for all the rest of the file, or else a marker would follow it.
        means_more = is_last and not all(self.outline.shape(at).bare or self._goes(at) for at in rest)
        loses_lines = _overlaps(room, self.removed) or (reading and _overlaps(reading.span, self.removed))
        if not means_more and (found or loses_lines or self._is_met_elsewhere(remark)):
            return found
        advice = "Name them, or show the unchanged lines above and below them."
        doubt = Doubt("no-anchor", f"`{remark}` does not say which lines go.", advice)
        return [Placement(hunk.shown, "ast", (), doubt)]

    def _goes(self, position: int) -> bool:
        return any(position in span for span in (*self.removed, *self.covered))

    def _is_met_elsewhere(self, remark: str) -> bool:
        """Whether a member that the remark names is shown, and so may lose a part, or goes anyway."""
        named = [member for members in members_named(remark, self.outline) for member in members]
        return any(member in self.scene.shown or self._goes(self.outline.position(member.head)) for member in named)

    def _beside(self, hunk: Hunk, remark: str, reading: Reading | None, room: range) -> Iterator[Placement]:
        """A remark at a hunk's edge that says what is gone speaks of the statements beside it that have its words."""
        if remark in hunk.after.remarks and (reading or hunk.after.kind == "edge"):
            span = spoken_run(remark, reading.end if reading else room.stop, DOWN if reading else UP, self.scene)
        elif reading and remark in hunk.lines[0].remarks:
            span = spoken_run(remark, reading.start, UP, self.scene)
        elif reading and hunk.lines[0].shape.closes and any(remark in line.remarks for line in hunk.lines[1:2]):
            span = spoken_run(remark, reading.start + 1, UP, self.scene)  # The closer is that of what stays.
        else:
            return
        if span:
            assumption = f"{line_numbers(span, self.outline).capitalize()} should go, as the comment says."
            yield from self._take(span, (remark,), assumption)

    def _quoted_line(self, remark: str, room: range) -> Iterator[Placement]:
        """The one line that a remark quotes as gone."""
        quoted = remark.partition("`")[2].removesuffix("`") or remark.partition(": ")[2]
        places = [at for at in self.outline.places.get(quoted, ()) if at in room]
        if len(places) == 1:
            yield from self._take(range(places[0], places[0] + 1), (remark,), "")

    def _top_comment(self, said: Told) -> Iterator[Placement]:
        """The comment above all that the snippet shows, if the words say to remove one there."""
        if not any(re.search(_COMMENT_WORDS, words) for words in said.objects("remove")):
            return
        above = range(min((span.start for span in self.covered), default=0))
        is_short = 0 < len(above) <= _LONGEST_TOP_COMMENT
        is_comment = is_short and all(self.outline.shape(at).job == "comment" for at in above)
        if is_comment and self.scene.hunks[0].before.kind == "edge" and said.says("top", "before"):
            yield from self._take(above, (said.text,), "The comment at the top is removed, as asked.")

    def _quoted_statements(self, said: Told) -> Iterator[Placement]:
        """The whole statements that the words quote as going, if the file has each once and the edit does not."""
        outline = self.outline
        for code in (code for words in said.objects("remove") for code in re.findall(_QUOTED_STATEMENT, words)):
            places = outline.places.get(code, [])
            if len(places) != 1 or any(line.key == code for line in self.scene.lines):
                continue
            at = places[0]
            if outline.statement_end(at) == at + 1 and not outline.shape(at).net:
                assumption = f"Line {outline.rows[at] + 1} is removed, as asked."
                yield from self._take(range(at, at + 1), (code,), assumption)

    def _decorators(self, said: Told) -> Iterator[Placement]:
        """The one decorator with a name that is said to go, if the edit shows its member without it."""
        outline = self.outline
        objects = (words for words in said.objects("remove") if re.search(_DECORATOR_WORDS, words))
        names = [
            name
            for words in objects
            for name in re.findall(r"`@?([\w.]+)`", words) or re.findall(_PLAIN_DECORATOR, words)
        ]
        shown = self.scene.shown if names else ()
        leads = [at for old in shown for at in range(outline.span(old).start, outline.position(old.head))]
        for name in names:
            found = [at for at in leads if name.rpartition(".")[2] in names_of(outline.shape(at).name)]
            if len(found) == 1 and outline.shape(found[0]).job == "attribute":
                span = range(found[0], outline.statement_end(found[0]))
                yield from self._take(span, (name,), f"{line_numbers(span, outline).capitalize()} should go, as asked.")

    def _named_members(self, said: Told, room: range, shown: tuple[str, ...]) -> Iterator[Placement]:
        """The members that the words name as going, unless the result would still use them."""
        named = (*self._doomed(said, room), *self._doomed_imports(said, room), *self._merged(said, room))
        members = [
            member for member in named if self.outline.stands_alone(member) and not self._is_said_to_stay(member)
        ]
        for old in self._rehomed(said, room):
            yield from self._take(self.outline.span(old), shown, it_moves(old))
        spans = [self.outline.span(member) for member in members]
        for member, span in zip(members, spans, strict=True):
            dangling, _ = self.scene.names.fates(span.start, span.stop, [*self.removed, *spans], self.added)
            if not dangling:
                assumption = f"`{member.label}` at line {member.head + 1} is removed, as asked."
                yield from self._take(span, shown, assumption)

    def _is_said_to_stay(self, member: Member) -> bool:
        """Whether a marker names it among the code that it stands for."""
        markers = (gap.text for hunk in self.scene.hunks for gap in (hunk.before, hunk.after))
        return any(member.name in names_of(text) and not told(text).says("remove") for text in markers)

    def _doomed(self, said: Told, room: range) -> Iterator[Member]:
        """The one member that each name can mean, unless a hunk removed one, or new code is to go beside it."""
        places = said.places(self.outline) if said.says("add") else ()
        landmarks = {member for side, named, _ in places if side in ("after", "before") for member in named}
        for namesakes in filter(landmarks.isdisjoint, said.doomed(self.outline)):
            if any(self.outline.position(member.head) in gone for member in namesakes for gone in self.removed):
                continue
            found = [member for member in namesakes if self._may_go(member, room)]
            # `removed f(String) and f(Double)` names each overload.
            yield from (one for one in found if len(found) in (1, said.text.count(f"{short_name(one.name)}(")))

    def _merged(self, said: Told, room: range) -> Iterator[Member]:
        """The functions that the words replace together with one that the edit defines: "replace `a` and `b` with"."""
        defines = any(line.member and line.member.kind == "function" and not line.known for line in self.scene.lines)
        for words in said.objects("replace") if defines else ():
            groups = members_named(words, self.outline, surely=True)
            if len(groups) > 1 and all(len(group) == 1 and group[0].kind == "function" for group in groups):
                yield from (old for (old,) in groups if self._may_go(old, room))

    def _rehomed(self, said: Told, room: range) -> Iterator[Member]:
        """The functions that are said to move, that a new class of the edit has, and that nothing calls."""
        inner = (line for line in self.scene.lines if line.fresh and line.fresh is not line and line.shape.opens)
        names = {defined_by(line.key) for line in inner} if said.says("move") else set()
        for words in said.objects("move") if names else ():
            groups = members_named(words, self.outline, surely=True)
            olds = (old for old, *others in groups if not others and old.name in names and self._may_go(old, room))
            yield from (old for old in olds if self.outline.uses[old.name] == 1)

    def _doomed_imports(self, said: Told, room: range) -> Iterator[Member]:
        """The imports that are said to go, by all of their names or by their module."""
        spoken = " ".join(said.objects("remove", "replace"))
        for old, read in self.scene.imports.olds.items() if spoken else ():
            is_shown = old in self.scene.shown and any(
                read.names.intersection(names_of(line.key)) for line in self.scene.lines
            )
            if read.is_named_in(spoken) and not is_shown and self.outline.span(old).start in room:
                yield old

    def _may_go(self, member: Member, room: range) -> bool:
        """Whether the edit leaves a member alone: it neither shows it nor, for an import or a variable, uses it."""
        span = self.outline.span(member)
        if member in self.scene.shown or span.start not in room or not self._is_free(span):
            return False
        name = short_name(member.name.rpartition(" ")[2])
        code = (line.key for line in self.scene.lines if line.shape.job != "comment")
        return member.kind not in ("import", "variable") or not any(name in names_of(key) for key in code)

    def _is_free(self, span: range) -> bool:
        struck = all(self.outline.keys[at] in self.scene.struck for at in span[-1:])
        return span.start in self.scene.within and not _overlaps(span, self.covered) and not struck

    def _take(self, span: range, shown: tuple[str, ...], assumption: str) -> Iterator[Placement]:
        """The removal of these lines, unless a hunk or another removal has some of them."""
        if self._is_free(span):
            yield self._placement(span, shown, assumption)

    def _placement(self, span: range, shown: tuple[str, ...], assumption: str) -> Placement:
        self.covered.append(span)
        self.removed.append(span)
        gone, rows = removal(self.outline, span.start, span.stop), self.outline.rows
        if any(at in (span.start, span.stop) for at, _ in self.added):  # The new lines there bring their own spacing.
            gone = Splice(rows[span.start], rows[span.stop - 1] + 1, ())
        splices = with_commas([gone], self.outline)
        candidate = Candidate(splices, splices[0].start, splices[-1].end, "a removal")
        return Placement(shown, "ast", (candidate,), assumption=assumption)


def _claimed(reading: Reading) -> range:
    """The old lines that a hunk speaks for. A closer that starts it, as context, may be that of any block."""
    first, *rest = reading.lines
    is_context = first.shape.closes and not first.shape.opens and rest and reading.anchors.get(first) == reading.start
    return reading.span[1:] if is_context and reading.anchors.get(rest[0]) == reading.start + 1 else reading.span


def _overlaps(span: range, others: Sequence[range]) -> bool:
    return any(other.start < span.stop and span.start < other.stop for other in others)
