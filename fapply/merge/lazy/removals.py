"""Members that go though no hunk covers them: the answer says to remove them, or shows them in another place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fapply.merge.lazy.commas import with_commas
from fapply.merge.lazy.hunks import Hunk
from fapply.merge.lazy.readings import Reading
from fapply.merge.lazy.scene import Scene
from fapply.merge.lazy.told import Told, members_named, told
from fapply.merge.lazy.write import removal
from fapply.merge.plan import Candidate, Doubt, Placement
from fapply.text.structure import Member


class Removals:
    def __init__(self, scene: Scene, readings: Sequence[Reading], removed: Sequence[range], added: Sequence[str]) -> None:
        self.scene, self.outline = scene, scene.outline
        self.covered = [range(reading.start, reading.end) for reading in readings]
        self.removed, self.added = list(removed), added

    def of_hunk(self, hunk: Hunk, room: range) -> Iterator[Placement]:
        """What a hunk moves away, and what its remarks say to remove. `room` lies between the hunks around it."""
        for line in hunk.lines:
            if line.moves and self._is_free(line.moves):
                yield self._placement(hunk.shown, line.moves, f"`{line.moves.label}` moves, so its old copy at line {line.moves.head + 1} goes.")
        for remark in hunk.remarks:
            said = told(remark)
            found = list(self._asked(said, room, (remark,)))
            yield from found
            handled = found or any(members_named(remark, self.outline)) or any(gone.start < room.stop and room.start < gone.stop for gone in self.removed)
            if not hunk.lines and not handled and said.says("remove"):
                doubt = Doubt("no-anchor", f"`{remark}` does not say which lines go.", "Name them, or show the unchanged lines above and below them.")
                yield Placement(hunk.shown, "ast", (), doubt)

    def of_prose(self, texts: Sequence[str]) -> Iterator[Placement]:
        for text in texts:
            yield from self._asked(told(text), range(self.outline.size), tuple(text.strip().splitlines()[-1:]))

    def _asked(self, said: Told, room: range, shown: tuple[str, ...]) -> Iterator[Placement]:
        outline = self.outline
        groups = [[m for m in members if self._is_free(m) and m not in self.scene.shown and outline.span(m).start in room] for members in said.doomed(outline)]
        members = [group[0] for group in groups if len(group) == 1 and group[0].kind != "element"]
        spans = [outline.span(member) for member in members]
        for member, span in zip(members, spans, strict=True):
            if self._is_free(member) and not self.scene.names.fates(span.start, span.stop, [*self.removed, *spans], self.added)[0]:
                yield self._placement(shown, member, f"`{member.label}` at line {member.head + 1} goes, as the words say.")

    def _is_free(self, member: Member) -> bool:
        span = self.outline.span(member)
        return span.start in self.scene.within and not any(other.start < span.stop and span.start < other.stop for other in self.covered)

    def _placement(self, shown: tuple[str, ...], member: Member, assumption: str) -> Placement:
        span = self.outline.span(member)
        self.covered.append(span)
        self.removed.append(span)
        splices = with_commas([removal(self.outline, span.start, span.stop)], self.outline)
        return Placement(shown, "ast", (Candidate(splices, member.start, member.end, f"`{member.label}`"),), assumption=assumption)
