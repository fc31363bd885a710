"""All that is known of one edit before its hunks are placed."""

from __future__ import annotations

from bisect import bisect_left
from functools import cached_property
from itertools import takewhile

from fapply.answer.edit import Edit
from fapply.merge.lazy import costs
from fapply.merge.lazy.anchors import Chain, find_chains
from fapply.merge.lazy.cutting import cut_at_markers, read_items
from fapply.merge.lazy.hunks import Hunk, Line
from fapply.merge.lazy.identity import Identities
from fapply.merge.lazy.imports import Imports
from fapply.merge.lazy.likeness import Likeness, statement_of
from fapply.merge.lazy.names import Names
from fapply.merge.lazy.outline import DEFINITIONS, Outline
from fapply.merge.lazy.pairs import SHORT
from fapply.merge.lazy.readings import Reading, readings_of
from fapply.merge.lazy.renames import Renames
from fapply.merge.lazy.shapes import key_of, names_of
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
        #: All the words of the answer and the user, wherever they stand.
        self.told = Told(
            "\n".join([edit.prose or "\n".join(s.prose for s in edit.snippets), self.instruction, *self.remarks])
        )
        renames = Renames(self.lines, outline, self.told)
        self.imports = Imports(outline)
        for items in read:
            Identities(items, self.imports, self.told, renames)
        self.hunks = [
            hunk for items, snippet in zip(read, edit.snippets, strict=True) for hunk in cut_at_markers(items, snippet)
        ]
        for hunk in self.hunks:
            _shelter(hunk.lines, outline)
        self.likeness = Likeness(
            outline,
            self.lines,
            renames.old,
            self.told.removed
            - {
                name
                for line in self.lines
                if line.known
                for name in names_of(line.key)
                if outline.language.grammar and not outline.language.data
            },
            self.told.only_adds,
        )
        self.names = Names(
            outline, self.lines, {key_of(text) for hunk in edit.hunks for sign, text in hunk.lines if sign == "-"}
        )
        #: The positions that the user allows.
        self.within = range(outline.size)
        if options.lines:
            self.within = range(
                bisect_left(outline.rows, options.lines[0] - 1), bisect_left(outline.rows, options.lines[1])
            )
        #: Positions that a first try removed, though the result still needs what they define.
        self.needed: set[int] = set()
        self._readings: dict[tuple[Hunk, Chain], list[Reading]] = {}
        self._said: dict[Hunk, list[Told]] = {}
        self._named: dict[tuple[Hunk, int], int] = {}
        self._chains: dict[Hunk, list[Chain]] = {}

    def chains(self, hunk: Hunk) -> list[Chain]:
        if hunk not in self._chains:
            self._chains[hunk] = find_chains(hunk, self.likeness, self.within)
        return self._chains[hunk]

    def readings(self, hunk: Hunk, chain: Chain) -> list[Reading]:
        if (hunk, chain) not in self._readings:
            reluctance = costs.ONLY_ADDS * any(told.only_adds for told in self.said_of(hunk)[:1])
            found = self._readings[hunk, chain] = readings_of(hunk, chain, self.likeness, self.within, reluctance)
            for reading in found if self._landmarks else ():
                reading.cost += costs.MARKED * any(
                    name in names_of(self.outline.keys[at]) for at in reading.span for name in self._landmarks
                )
        return self._readings[hunk, chain]

    def forget(self, hunk: Hunk) -> None:
        del self._chains[hunk]
        self.likeness.forget()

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
        places = self.told.places(self.outline) if self.told.only_adds else ()
        names = {name for side, _, words in places if side in ("after", "before") for name in words.split("`")[1::2]}
        return names - {name for line in self.lines for name in names_of(line.key)}

    @cached_property
    def shown(self) -> set[Member]:
        """The file's members that the edit shows."""
        return {old for line in self.lines for old in (*line.namesakes, line.moves) if old}


def _shelter(lines: list[Line], outline: Outline) -> None:
    """Mark the lines of each short block that may be a sibling of an old one, and so have copies of its lines."""
    heads = ((line, outline.position(line.namesakes[0].head)) for line in lines if len(line.namesakes) == 1)
    offset = next((outline.indents[at] - line.indent for line, at in heads if line.shape.opens), 0)
    for index, header in enumerate(lines[:-1]):
        if (
            not header.shape.opens
            or header.key[0] == "#"
            or (header.key == "{" and index and not lines[index - 1].key.endswith((",", "[", "{", "(", ";", "}")))
            or header.sheltered
            or header.shape.closes
            or (len(header.namesakes) == 1 and header.shape.job != "flow")
        ):
            continue
        first = lines[index + 1]  # In a call or an element over several lines, this one tells which it is.
        common = (
            header.known
            and header.shape.job != "flow"
            and not header.namesakes
            and (not first.known or (header.shape.bare and not all(line.known for line in statement_of(lines, index))))
        )
        common &= (
            (
                len(outline.places.get(header.key, ())) > 1
                or (not index and header.shape.job == "call" and header.key == header.shape.name and not first.known)
            )
            and header.key[-1] in "([{>"
            and len(header.shape.words) < 6
        )
        block = statement_of(lines, index)
        ended = index + len(block) < len(lines) or block[-1].shape.closes
        if (common or not header.known) and len(block) <= SHORT and ended and not sum(line.shape.net for line in block):
            inner = [line for line in block[1:] if not line.shape.bare]
            if not all(line.known and len(outline.places[line.key]) == 1 for line in inner) and not any(
                _is_wrapped(line, offset, outline) for line in inner
            ):
                lead = list(takewhile(lambda line: line.shape.job == "comment", reversed(lines[:index])))
                for line in [*block, *(lead if not all(line.known for line in lead) and lead[0].shape.net < 0 else ())]:
                    line.sheltered = header


def _is_wrapped(line: Line, offset: int, outline: Outline) -> bool:
    places = outline.places.get(line.key, ())
    return (
        0 < len(places) < 3
        and all(outline.indents[at] < line.indent + offset for at in places)
        and len(line.shape.words) > 1
    )
