"""All that is known of one edit before its hunks are placed."""

from __future__ import annotations

from functools import cached_property
from itertools import pairwise

from fapply.answer.edit import Edit
from fapply.merge.lazy import costs
from fapply.merge.lazy.anchors import Chain, find_chains
from fapply.merge.lazy.bounds import below_closer, path_bounds
from fapply.merge.lazy.cutting import cut_at_markers, read_items
from fapply.merge.lazy.hunks import Gap, Hunk, Line
from fapply.merge.lazy.identity import mark_members
from fapply.merge.lazy.imports import Imports
from fapply.merge.lazy.likeness import Likeness
from fapply.merge.lazy.names import Names
from fapply.merge.lazy.outline import DEFINITIONS, Outline
from fapply.merge.lazy.readings import Reading, readings_of
from fapply.merge.lazy.renames import Renames
from fapply.merge.lazy.shapes import key_of, names_of
from fapply.merge.lazy.siblings import shelter_siblings
from fapply.merge.lazy.told import Told, told
from fapply.merge.plan import Options, Source
from fapply.text.structure import Member


class Scene:
    def __init__(self, source: Source, edit: Edit, options: Options) -> None:
        self.outline = outline = Outline(source)
        self.instruction = options.instruction
        read = [read_items(snippet, outline) for snippet in edit.snippets]
        self.lines = [item for items in read for item in items if isinstance(item, Line)]
        self.remarks = [remark for items in read for item in items for remark in item.remarks]
        prose = edit.prose or "\n".join(snippet.prose for snippet in edit.snippets)
        #: All the words of the answer and the user, wherever they stand.
        self.told = Told("\n".join([prose, self.instruction, *self.remarks]))
        self.imports = Imports(outline)
        markers = " ".join(item.text for items in read for item in items if isinstance(item, Gap))
        renames = Renames(self.lines, markers, outline, self.told)
        self.hunks: list[Hunk] = []
        for items, snippet in zip(read, edit.snippets, strict=True):
            mark_members(items, self.imports, self.told, renames, told(snippet.prose))
            self.hunks += cut_at_markers(items, snippet)
        self.likeness = Likeness(outline, self.lines, renames.old, self._removed_names(), self.told.only_adds)
        remarks = told("\n".join(remark for hunk in self.hunks for remark in hunk.remarks))
        doomed = (group[0] for group in remarks.doomed(outline) if len(group) == 1 and group[0] not in self.shown)
        self.likeness.condemned = {at for old in doomed if old.kind == "function" for at in outline.span(old)[:-1]}
        for items in read:
            self.likeness.bounds |= path_bounds(items, outline)
        for hunk in self.hunks if not self.told.says("move") else ():
            self.likeness.bounds |= below_closer(hunk, outline) if hunk.lines else {}
        for above, hunk in pairwise([*self.hunks[:1], *self.hunks]):
            shelter_siblings(hunk, above.lines if above.snippet is hunk.snippet else (), self.likeness)
        #: The lines that the edit's diffs remove.
        self.struck = {key_of(text) for hunk in edit.hunks for sign, text in hunk.lines if sign == "-"}
        self.names = Names(outline, self.lines, self.struck)
        #: The positions that the user allows.
        self.within = range(outline.size)
        if options.lines:
            self.within = range(outline.position(options.lines[0] - 1), outline.position(options.lines[1]))
        #: Positions that a first try removed, though the result still needs what they define.
        self.needed: set[int] = set()
        self._readings: dict[tuple[Hunk, Chain], list[Reading]] = {}
        self._said: dict[Hunk, list[Told]] = {}
        self._named: dict[tuple[Hunk, int], int] = {}
        self._chains: dict[Hunk, list[Chain]] = {}

    def _removed_names(self) -> frozenset[str]:
        """The names that the words say go. In code, one that the edit shows on an old line stays after all."""
        removed, language = self.told.removed, self.outline.language
        if not removed or not language.grammar or language.data:
            return removed
        return removed - {name for line in self.lines if line.known for name in names_of(line.key)}

    def chains(self, hunk: Hunk) -> list[Chain]:
        """The ways in which a hunk's lines anchor in the file."""
        if hunk not in self._chains:
            self._chains[hunk] = find_chains(hunk, self.likeness, self.within)
        return self._chains[hunk]

    def readings(self, hunk: Hunk, chain: Chain) -> list[Reading]:
        """What a hunk may replace, given these anchors. The words make some removals dearer."""
        if (hunk, chain) not in self._readings:
            reluctance = costs.ONLY_ADDS * any(words.only_adds for words in self.said_of(hunk)[:1])
            found = self._readings[hunk, chain] = readings_of(hunk, chain, self.likeness, self.within, reluctance)
            for reading in found:
                if self._has_landmark(reading.span):
                    reading.cost += costs.MARKED
        return self._readings[hunk, chain]

    def _has_landmark(self, span: range) -> bool:
        return any(name in names_of(self.outline.keys[at]) for name in self._landmarks for at in span)

    def forget(self, hunk: Hunk) -> None:
        """Drop what was worked out from a hunk's lines, after their marks have changed."""
        del self._chains[hunk]
        self.likeness.losses.forget()

    def said_of(self, hunk: Hunk) -> list[Told]:
        """The words that may speak of this hunk, the nearest first."""
        if hunk not in self._said:
            texts = ("\n".join(hunk.remarks), hunk.snippet.prose, self.instruction)
            self._said[hunk] = [told(text) for text in texts if text.strip()]
        return self._said[hunk]

    def names_around(self, hunk: Hunk, position: int) -> int:
        """How many of the members that hold a line are named in the words about this hunk."""
        said = self.said_of(hunk)
        if said and (hunk, position) not in self._named:
            holders = (m for m in self.outline.members_at(position) if m.kind in (*DEFINITIONS, "key", "variable"))
            self._named[hunk, position] = sum(any(words.mentions(member) for words in said) for member in holders)
        return self._named.get((hunk, position), 0)

    @cached_property
    def _landmarks(self) -> set[str]:
        """The names beside which the words put something new, if the edit does not show them. They must stay."""
        names = self.told.landmarks(self.outline) if self.told.only_adds else set()
        return names - {name for line in self.lines for name in names_of(line.key)}

    @cached_property
    def keys(self) -> set[str]:
        """The edit's lines, without a comma at their end."""
        return {line.key.rstrip(",") for line in self.lines}

    @cached_property
    def shown(self) -> set[Member]:
        """The file's members that the edit shows."""
        return {old for line in self.lines for old in (*line.namesakes, line.moves) if old}
