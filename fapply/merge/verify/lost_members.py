"""A member whose name vanishes needs more of a ground than a line does.

A new function may be much like its neighbour, line for line, and a snippet may pass over a function with no marker.
Neither is a reason to drop that function.
"""

from __future__ import annotations

from collections import Counter
from difflib import SequenceMatcher
from functools import cached_property
from typing import TYPE_CHECKING

from fapply.merge.verify.comparison import squeezed, words
from fapply.merge.verify.grounds import Grounds
from fapply.merge.verify.likeness import parts
from fapply.merge.verify.members import Members
from fapply.merge.verify.stated import Requests, is_name
from fapply.merge.verify.trace import Trace
from fapply.text.patterns import lazy_compile

if TYPE_CHECKING:
    from fapply.text.structure import Member

_DEFINITIONS = ("function", "type", "rule", "section")
#: From this likeness up, a title is the old one with a slip put right.
_MISSPELT = 0.9
#: The name of a style sheet's directive is only its text. That of an element may be only a tag, or an address.
_DIRECTIVE = lazy_compile(r"@(?!mixin|function|keyframes)")
#: A list item that is a plain value has its text for a name.
_KEYED = lazy_compile(r"(?:^| )[\w-]+=")
_IDENTIFIED = lazy_compile(r"^\S+ (?!href|src)[\w:]+=")


def lost_members(trace: Trace, requests: Requests, grounds: Grounds, members: Members) -> dict[int, Member]:
    """The members that go with too little ground, each by the first of its lines that the result lacks."""
    comparison, judge = trace.comparison, _Judge(trace, requests, grounds, members)
    lost: dict[int, Member] = {}
    for member in members.gone if trace.lines else ():
        rows = range(comparison.old.index(member.head), comparison.old.index(member.end))
        first = next(at for at in rows if at in comparison.removed)
        if not judge.may_go(member, rows, first):
            lost.setdefault(first, member)
    return lost


class _Judge:
    def __init__(self, trace: Trace, requests: Requests, grounds: Grounds, members: Members) -> None:
        self._trace, self._requests, self._grounds, self._members = trace, requests, grounds, members
        self._comparison, self._old, self._new = trace.comparison, trace.comparison.old, trace.comparison.new

    def may_go(self, member: Member, rows: range, first: int) -> bool:
        ground, parent = self._grounds.found.get(first), member.parent
        if ground in ("stated", None) or member.is_import or _DIRECTIVE.match(member.name):
            return ground is not None
        if member.kind == "element" and not _IDENTIFIED.search(member.name):
            return True
        if member.kind == "item" and (
            not _KEYED.search(member.name) or (ground == "succeeded" and member.name in self._old[first])
        ):
            return True
        named = [word in self._requests.mentioned for word in filter(is_name, words(member.name.rpartition("=")[2]))]
        if named and (all(named) if member.kind == "section" else any(named)):
            return True
        if parent and parent.kind != "file" and self._old.index(parent.head) in self._comparison.removed:
            return True  # The parent is judged.
        head = self._comparison.new_index(rows.start) if first > rows.start else self._grounds.successors.get(first)
        if head is not None and not self._is_namesake(member, head):
            return self._is_renamed(member, rows, head)
        if ground == "enclosed":
            return self._is_unwrapped(rows) or self._is_meant_gap(member, rows)
        return member.kind not in _DEFINITIONS or (ground == "succeeded" and self._loses_uses(member, rows))

    def _is_namesake(self, member: Member, head: int) -> bool:
        """An overload that the file had too is no successor."""
        row = self._new.rows[head]
        return any(other.name == member.name and other.kind == member.kind for other in self._members.after.at(row))

    def _is_renamed(self, member: Member, rows: range, head: int) -> bool:
        """Evidence is an anchor on each side, the same body or a marker for it, or uses that change with the name."""
        trace, new, end = self._trace, self._new, self._new.block_end(head)
        if member.kind == "section" and self._comparison.language.prose:
            title = [word for word in words(new[head].lower()) if word.isalpha()]
            is_reworded = bool(title) and set(title) <= set(words(member.name.lower()))
            is_reworded |= SequenceMatcher(None, " ".join(title), member.name.lower()).ratio() > _MISSPELT
            below = 1 + (head + 1 < len(new) and not words(new[head + 1]))  # An underline changes with its title.
            if is_reworded or (
                head + below not in self._comparison.added and rows.start + below not in self._comparison.removed
            ):
                return True
        above = next((at for at in range(head - 1, -1, -1) if not new.is_preamble(at)), -1)
        if any(at not in trace.shown for at in range(head, end)) or (trace.joined(above) and trace.joined(end - 1)):
            return True
        renamed = map(parts, self._requests.names("rename") or ())
        if any(name.total() > 1 and name <= parts(member.name) for name in renamed):
            return True  # `setMaxSize` changes with `maxSize`.
        if parts(self._old[rows.start]) == parts(new[head]):
            return True  # Only the spelling changes, as from `base_url` to `base-url`.
        is_local = member.kind == "variable" and member.parent is not None and member.parent.kind == "function"
        # A name of several words may grow, as a selector or a pattern does. A call is named by its first argument.
        name = [] if member.name.isidentifier() else words(member.name)[member.kind == "call" :]
        if is_local or self._loses_uses(member, rows) or (name and set(name) <= set(words(new[head]))):
            return True
        body = list(map(squeezed, self._old.text[rows.start + 1 : rows.stop]))
        if sum(bool(words(line)) for line in body) > 1 and body == list(map(squeezed, new.text[head + 1 : end])):
            return member.kind == "function"
        row = new.rows[head]
        return not any(other.kind == member.kind and other.head == row for other in self._members.after.at(row))

    def _is_unwrapped(self, rows: range) -> bool:
        """Whether the lines below a removed header stay, and now stand under a header from above it."""
        change = self._comparison.removed[rows.start]
        if all(at in self._comparison.removed or self._old.is_closer(at) for at in rows):
            return False
        parent = self._new.parent(change.new_end)
        return parent is None or parent < change.new_start

    def _is_meant_gap(self, member: Member, rows: range) -> bool:
        """Whether a member between two anchors was left out in order to remove it."""
        trace, comparison, parent = self._trace, self._comparison, member.parent
        is_local = parent is not None and parent.kind not in ("file", "type")
        if not comparison.language.data and (is_local or member.kind not in _DEFINITIONS):
            return True
        if self._requests.names("remove", "replace", "rename", "move") is not None or self._loses_uses(member, rows):
            return True
        if len(trace.shown) == len(self._new) and 2 * len(comparison.removed) < len(self._old):
            return True  # The snippet is the whole file.
        if (
            comparison.language.data
            and trace.joined(comparison.new_index(rows.start) - 1)
            and self._is_in_a_copy(rows.start)
        ):
            return True
        edges = (comparison.new_index(at) - 1 for at in (rows.start, rows.stop))
        if not all(map(trace.joined, edges)) or trace.skips_code or self._is_only_a_path(rows.start):
            return False
        return trace.has_markers or (len(comparison.changes) == 1 and not comparison.added)

    def _is_in_a_copy(self, head: int) -> bool:
        """One who passes over keys does not copy out others around them that do not change."""
        trace, change = self._trace, self._comparison.removed[head]
        first, last = change.new_start - 1, change.new_end
        while trace.joined(first - 1):
            first -= 1
        while trace.joined(last):
            last += 1
        parent = self._old.parent(head)
        top = -1 if parent is None else self._comparison.new_index(parent)
        unchanged = [at for at in range(first, last + 1) if at not in self._comparison.added]
        end = len(self._new) if top < 0 else self._new.block_end(top)
        values = [at for at in unchanged if top < at < end and self._is_value(at)]
        old = range(self._comparison.old_index(first), self._comparison.old_index(last))
        return len(values) > 1 or len(unchanged) > 2 * sum(at in self._comparison.removed for at in old) + 1

    def _is_value(self, at: int) -> bool:
        return self._new.block_end(at) == at + 1 and not self._new.is_closer(at) and not self._new.is_comment(at)

    def _is_only_a_path(self, head: int) -> bool:
        """In data, a parent's first and last line are shown to say where a key is, and enclose nothing."""
        old, (start, end, new_start, new_end) = self._old, self._comparison.removed[head]
        at_edge = old.parent(start) == start - 1 or end == len(old) or old.is_closer(end)
        return self._comparison.language.data and at_edge and new_start == new_end and end - start > 1

    def _loses_uses(self, member: Member, rows: range) -> bool:
        """Whether the edit also changes a line outside the member that names it."""
        own = sum(words(self._old[at]).count(member.name) for at in rows if at in self._comparison.removed)
        return self._removed_words[member.name] > own

    @cached_property
    def _removed_words(self) -> Counter[str]:
        code = (self._old[at] for at in self._comparison.removed if not self._old.is_comment(at))
        return Counter(words("\n".join(code)))
