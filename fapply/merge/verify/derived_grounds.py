"""Why an old line may go that has no ground of its own: it belongs to a line that has one, or to a wider change.

If `try:` may go, so may its `except` clause. If a name changes alike in several lines, each of them is succeeded.
"""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from itertools import pairwise

from fapply.merge.verify.comparison import indent, words
from fapply.merge.verify.grounds import Found, Grounds, Rule
from fapply.merge.verify.likeness import target
from fapply.merge.verify.stated import Requests
from fapply.merge.verify.trace import Trace
from fapply.text.linediff import Difference
from fapply.text.patterns import lazy_compile

#: How far below a local variable its uses are looked for.
_LONGEST_BLOCK = 200
_CLAUSE = lazy_compile(r"\s*(?:except|finally)\b")
_IMPORT = lazy_compile(
    r"""(?P<module>from \S+ import )(?P<listed>[\w, ]+)|import (?P<braced>[\w,{} ]+?) (?P<path>from \S+?);?"""
)


class DerivedGrounds:
    """Each rule is a method. It sees the grounds that were found before it."""

    def __init__(self, grounds: Grounds, trace: Trace, requests: Requests) -> None:
        self._requests = requests
        self._grounds, self._trace, self._comparison = grounds, trace, trace.comparison
        self._old, self._new = trace.comparison.old, trace.comparison.new
        self._found, self._successors, self._groundless = grounds.found, grounds.successors, grounds.groundless

    def rules(self) -> tuple[Rule, ...]:
        """In the order in which they are tried."""
        return (
            self._renamed,
            self._retitled,
            self._under_heading,
            self._in_paragraph,
            self._joined,
            self._reimported,
            self._folded,
            self._reheaded,
            self._between,
            self._orphaned,
            self._dangling,
            self._carried,
        )

    def _renamed(self, change: Difference) -> Found:
        """A new line is the old one but for a name, and another line of the result changes that name alike."""
        for at in self._groundless(change):
            if any(self._renames[pair] > 1 for pair in self._swaps(at, change)):
                yield at, "succeeded"

    @cached_property
    def _renames(self) -> Counter[tuple[str, str]]:
        return Counter(pair for at, change in self._comparison.removed.items() for pair in self._swaps(at, change))

    def _swaps(self, at: int, change: Difference) -> set[tuple[str, str]]:
        """The old and the new name, if only one name tells this line from its counterpart, counted from either end."""
        old, found = words(self._old[at]), set()
        for row in (change.new_start + at - change.start, change.new_end + at - change.end):
            new = words(self._new[row]) if change.new_start <= row < change.new_end else []
            pairs = {pair for pair in zip(old, new, strict=False) if pair[0] != pair[1]}
            found |= pairs if len(pairs) == 1 and len(old) == len(new) else set()
        return found

    def _retitled(self, change: Difference) -> Found:
        """An underlined heading goes for another above the same text."""
        start, end, new_start, new_end = change
        if self._comparison.language.prose and end - start == new_end - new_start == 2 and new_end in self._trace.shown:
            marks = {*self._old[start + 1].strip(), *self._new[new_start + 1].strip()}
            yield from ((at, "stated") for at in range(start, end) if len(marks) == 1)

    def _under_heading(self, change: Difference) -> Found:
        """A section's text goes with its heading, and a table's keys with its header."""
        structure, rows = self._comparison.source.structure, self._old.rows
        language = self._comparison.language
        for at in self._groundless(change) if language.prose or language.members.sections else ():
            heads = (self._old.index(section.head) for section in structure.at(rows[at]))
            if any(head >= change.start and self._found.get(head) == "stated" for head in heads):
                yield at, "stated"

    def _in_paragraph(self, change: Difference) -> Found:
        """The rest of a sentence goes with its rewritten start, and so does that of a section that is shown whole."""
        old, trace = self._old, self._trace
        if not self._comparison.language.prose:
            return
        is_section = (
            change.new_start - 1 in trace.shown and old[change.start - 1].startswith("#") and not trace.has_markers
        )
        is_replaced = is_section and set(words(old[change.start - 1])) <= (self._requests.names("replace") or set())
        for at in self._groundless(change):
            goes_on = is_section and any(row in self._found for row in range(change.start, at))
            if (is_replaced or goes_on) and old[at][0] != "#":
                yield at, "enclosed"
            elif at - 1 in self._successors and old.rows[at] == old.rows[at - 1] + 1 and old[at].lstrip()[0].islower():
                yield at, "resembled"

    def _joined(self, change: Difference) -> Found:
        """A line whose brackets are closed succeeds all the lines of an old list of arguments."""
        for at in range(change.start, change.end):
            heir = self._successors.get(at)
            if heir is None or not self._old[at].rstrip().endswith("(") or self._new[heir].count(")") == 0:
                continue
            below = (row for row in range(at + 1, change.end) if indent(self._old[row]) <= indent(self._old[at]))
            closer = next(below, at)
            if self._old[closer].lstrip()[0] == ")" and self._new[heir].count("(") == self._new[heir].count(")"):
                yield from ((row, "succeeded") for row in range(at + 1, closer + 1))

    def _reimported(self, change: Difference) -> Found:
        """An import goes for a new one from its module, if the edit also changes a line with each of its names."""
        for at in self._groundless(change):
            if not (found := _IMPORT.fullmatch(self._old[at].strip())):
                continue
            own = words(self._old[at])
            names = set(words(found["listed"] or found["braced"])) - {"as", "type"}
            module = found["module"] or found["path"]
            if module in self._added_text and all(self._changed_words[name] > own.count(name) for name in names):
                yield at, "succeeded"

    @cached_property
    def _added_text(self) -> str:
        return "\n".join(self._new[row] for row in self._comparison.added)

    @cached_property
    def _changed_words(self) -> Counter[str]:
        return Counter(words("\n".join([self._added_text, *(self._old[row] for row in self._comparison.removed)])))

    def _folded(self, change: Difference) -> Found:
        """A whole statement goes if a new line at its own depth has taken over a line from within it."""
        for at in self._groundless(change):
            block = range(at, self._old.block_end(at))
            heirs = (self._successors[row] for row in block[1:] if row in self._successors)
            if block.stop <= change.end and any(indent(self._new[heir]) <= indent(self._old[at]) for heir in heirs):
                yield from ((row, "resembled") for row in block)

    def _reheaded(self, change: Difference) -> Found:
        """A condition goes for a new one, if the first line under that succeeds the first line under the old one."""
        for at in self._groundless(change):
            heir = self._successors.get(at + 1) if self._found.get(at + 1) == "succeeded" else None
            if not heir or heir <= change.new_start:
                continue
            if words(self._old[at])[:1] == words(self._new[heir - 1])[:1] == ["if"]:
                yield at, "resembled"

    def _between(self, change: Difference) -> Found:
        """A rewritten line is an anchor too, and encloses what lies between it and the next."""
        pairs = [(i, self._successors[i]) for i in range(change.start, change.end) if i in self._successors]
        below = [] if not pairs or self._grounds.stand_in(change) else [(self._bottom(change), change.new_end)]
        for (i, j), (next_i, next_j) in pairwise([(change.start - 1, change.new_start - 1), *pairs, *below]):
            if i in self._successors and next_j < self._new.block_end(j):
                if next_i >= self._old.block_end(i) and next_i not in self._successors:
                    continue  # The next anchor lies in the new line's block, and beyond the old line's.
                if not self._grounds.is_same_block(j, i):
                    continue
            if all(map(self._trace.joined, range(min(j, next_j), max(j, next_j)))):
                yield from ((at, "enclosed") for at in range(i + 1, next_i))

    def _bottom(self, change: Difference) -> int:
        return min(change.end, self._grounds.enclosure_end(change)) if change.new_end < len(self._new) else change.end

    def _orphaned(self, change: Difference) -> Found:
        """A local variable goes with the last lines that use it."""
        new = set(words(" ".join(self._new.text[change.new_start : change.new_end])))
        for at in self._groundless(change) if new and not self._comparison.language.data else ():
            name, owner = target(self._old[at]), self._old.parent(at)
            if owner is not None and name.isidentifier() and name not in new:
                rest = range(at + 1, min(self._old.block_end(owner), at + _LONGEST_BLOCK))
                uses = [row for row in rest if name in self._old[row] and name in words(self._old[row])]
                if uses and all(row in self._found and row < change.end for row in uses):
                    yield at, "resembled"

    def _dangling(self, change: Difference) -> Found:
        """An `except` or a `finally` goes with its `try`."""
        for at in self._groundless(change):
            if not _CLAUSE.match(self._old[at]):
                continue
            above = range(at - 1, max(-1, at - _LONGEST_BLOCK), -1)
            peers = (row for row in above if indent(self._old[row]) <= indent(self._old[at]))
            head = next((row for row in peers if not _CLAUSE.match(self._old[row])), -1)
            if head in self._found and words(self._old[head]) == ["try"]:
                yield from ((row, self._found[head]) for row in range(at, min(self._old.block_end(at), change.end)))

    def _carried(self, change: Difference) -> Found:
        """A closer goes with its opener, a comment or an attribute with the line below it, a comment for a new one."""
        old, (start, end, new_start, new_end) = self._old, change
        # Where two members have the same attribute, the line diff may keep the first one's and remove the second's.
        owner = start if 0 < start < end and old[end - 1] == old[start - 1] else None
        has_comment = any(map(self._new.is_comment, range(new_start, new_end)))
        for at in reversed(range(start, end)):
            owner = owner if old.is_preamble(at) else at
            if at in self._found:
                continue
            opener = old.parent(at) if old.goes_on(at) or not words(old[at]) else None
            if opener is not None and opener in self._comparison.removed:
                yield at, self._found.get(opener, "enclosed")
            elif owner is not None and owner in self._found and owner not in self._successors:
                yield at, self._found[owner]
            elif has_comment and old.is_comment(at):
                yield at, "resembled"
            elif old[at].strip() == "```" and any("```" in line for line in self._new.text[new_start:new_end]):
                yield at, "succeeded"  # A fence gains its language.
