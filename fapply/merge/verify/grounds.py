"""Why an old line may go. A line with no ground is lost code.

    file                     snippet
    connect()                connect()
    retry = 3                retry = 5
    log.info("ready")        # ... existing code ...

`retry = 3` may go, for `retry = 5` succeeds it. Nothing speaks for dropping `log.info("ready")`.
The lines that the rules here leave over go to `derived_grounds`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Literal

from fapply.merge.verify.comparison import indent, words
from fapply.merge.verify.likeness import ALIKE, LEAVES, SAME_JOB, parts, rewritten, share, target
from fapply.merge.verify.stated import Requests, is_name
from fapply.merge.verify.trace import Trace, loose, split_remark
from fapply.text.linediff import Difference
from fapply.text.markers import is_dots, is_marker
from fapply.text.words import Meaning, says

Ground = Literal["stated", "enclosed", "succeeded", "resembled"]
Found = Iterator[tuple[int, Ground]]
Rule = Callable[[Difference], Found]

#: The share of its words that a block must keep to be the same one.
_SAME_BODY = 0.3


class Grounds:
    """The grounds of the old lines that a result lacks. Each rule is a method, and the first that holds counts."""

    def __init__(self, trace: Trace, requests: Requests) -> None:
        self._trace, self._requests, self._comparison = trace, requests, trace.comparison
        self._old, self._new = trace.comparison.old, trace.comparison.new
        self._whole: dict[int, bool] = {}
        self.found: dict[int, Ground] = {}
        direct = (self._signed, self._enclosed, self._rewritten, self._in_whole_block, self._moved, self._named)
        if changes := self._apply(direct, self._comparison.changes):
            from fapply.merge.verify.derived_grounds import DerivedGrounds

            self._apply(DerivedGrounds(self, trace, requests).rules(), changes)

    def _apply(self, rules: Iterable[Rule], changes: Iterable[Difference]) -> list[Difference]:
        """Note the grounds that the rules give. Returns the changes in which a line still has none."""
        left = list(filter(self.groundless, changes))
        for rule in rules:
            for change in filter(self.groundless, left):  # A rule may also give grounds to lines of later changes.
                for at, ground in rule(change):
                    self.found.setdefault(at, ground)
            left = list(filter(self.groundless, left))
        return left

    @cached_property
    def successors(self) -> dict[int, int]:
        """For an old line that was rewritten, the line of the result that took its place."""
        return {at: heir for found in self._rewrites.values() for at, heir, _ in found if heir is not None}

    @cached_property
    def _rewrites(self) -> dict[Difference, list[tuple[int, int | None, float]]]:
        """A snippet's members are judged by their successors, even where every line has another ground."""
        return {
            change: [] if self._is_only_stand_in(change) else list(rewritten(self._trace, change))
            for change in self._comparison.changes
            if self._trace.lines or self.groundless(change)
        }

    def _is_only_stand_in(self, change: Difference) -> bool:
        """Old code does not live on in a comment that may stand for it, however many of its words that has."""
        is_lone = change.new_end == change.new_start + 1 and self._new.is_comment(change.new_start)
        return bool(self.stand_in(change) if is_lone else self._naming_what_stays(change))

    def groundless(self, change: Difference) -> list[int]:
        return [at for at in range(change.start, change.end) if at not in self.found]

    def _signed(self, change: Difference) -> Found:
        """A `-` line or a SEARCH half states the line, a part of it, the line with a slip, or a marker for it."""
        if not self._requests.minus_lines:
            return
        keys = {at: loose(self._old[at]) for at in self.groundless(change)}
        exact = [at for at, key in keys.items() if key in self._requests.minus_lines]
        yield from ((at, "stated") for at in exact)
        if len(exact) == len(keys) or not self._unmatched:
            return
        elided = exact and any(is_marker(text) or is_dots(text) for text in self._unmatched.values())
        pool = parts(" ".join(self._unmatched))
        for at, key in keys.items():
            is_part = any(len(part) > 2 and (part in key or key in part) for part in self._unmatched)
            if elided or is_part or share(parts(key), pool) >= ALIKE:
                yield at, "stated"

    @cached_property
    def _unmatched(self) -> dict[str, str]:
        """The `-` lines that are no line of the file."""
        removed, kept = self._trace.removed_keys, self._trace.places
        return {key: text for key, text in self._requests.minus_lines.items() if not (key in removed or key in kept)}

    def _enclosed(self, change: Difference) -> Found:
        """The hunk shows the line above the change, its new lines and the line below, and nothing else between."""
        if not all(map(self._trace.joined, range(change.new_start - 1, change.new_end))):
            return
        remarks = (line.text for line in self._trace.dropped_around(change.new_start) if line.kind != "code")
        if change.new_start == change.new_end and any(says(text, "remove") for text in remarks):
            yield from ((at, "stated") for at in self.groundless(change))
        elif not self.stand_in(change) and not self._fits_without(change):
            end = self.enclosure_end(change)
            yield from ((at, "enclosed") for at in self.groundless(change) if at < end)

    def _fits_without(self, change: Difference) -> bool:
        """Whether the hunk's last or first lines also stand inside the removed ones, so that it needs no removal."""
        start, end, at, new_end = change
        for old, new, step in ((start, at, 1), (end - 1, at - 1, -1)) if at == new_end else ():
            while start <= old < end and loose(self._old[old]) == self._trace.keys[new]:
                if not self._trace.joined(min(new, new + step)):
                    return 0 <= new + step < len(self._new)
                old, new = old + step, new + step
        return False

    def enclosure_end(self, change: Difference) -> int:
        """Closers that end a hunk are those of the blocks that it shows, not the like ones of a later block."""
        below = change.new_end
        while self._new.is_closer(below) and self._trace.joined(below):
            below += 1
        opener = self._new.parent(below) if below + 1 < len(self._new) and self._new.is_closer(below) else None
        if opener is None or opener in self._comparison.added:
            return change.end
        return self._old.block_end(self._comparison.old_index(opener))

    def stand_in(self, change: Difference) -> str:
        """A lone comment that ends a change, where old code would go. Whatever its words, it may be a marker."""
        trace, new, last = self._trace, self._new, change.new_end - 1
        if comment := self._naming_what_stays(change):
            return comment
        comments = [line.text for line in trace.dropped_around(change.new_end) if line.kind == "comment"]
        is_written = last >= change.new_start and last in trace.shown and new.is_comment(last)
        comments += [new[last]] if is_written else []
        if len(comments) != 1 or (is_written and last > change.new_start and new.is_comment(last - 1)):
            return ""
        if change.end in self._comparison.removed or self._old.is_comment(change.end - 1):
            return ""
        if any(at in self._comparison.rewritten for at in (last + 1, last + 2)):
            return ""  # It speaks of the changed lines below it.
        comment = comments[0]
        old = parts(" ".join(self._old.text[change.start : change.end]))
        known = share(parts(comment), old)
        if says(comment, "remove") or says(comment, "move") or (known and says(comment, "negation")):
            return ""
        is_commented_out = is_written and known >= 0.75 and share(old, parts(comment)) >= ALIKE
        return "" if is_commented_out else comment

    def _naming_what_stays(self, change: Difference) -> str:
        """A comment that starts a change and speaks of the removed code as existing, as `existing cache entry` does."""
        first = change.new_start
        if first == change.new_end or change.start == change.end or not self._new.is_comment(first):
            return ""
        comment, old = self._new[first], self._old.text[change.start : change.end]
        if self._old.is_comment(change.start):
            return ""
        is_named = share(parts(comment), parts(" ".join(old))) >= ALIKE and says(comment, "old")
        return comment if is_named or says(comment, "unchanged") else ""

    def _rewritten(self, change: Difference) -> Found:
        """New lines in the same place do the old lines' job, or have their words."""
        for at, _, score in self._rewrites[change]:
            yield at, "succeeded" if score >= SAME_JOB else "resembled"
        if change.new_start < change.new_end and self._new.is_attribute(change.new_start):
            yield from ((at, "resembled") for at in self.groundless(change)[:1] if self._old.is_attribute(at))

    def _in_whole_block(self, change: Difference) -> Found:
        """A block that is shown from its first line to its last replaces its old version, however little survives."""
        for at in () if not self._trace.lines or self.stand_in(change) else self.groundless(change):
            for owner in self._old.ancestors(at):
                head = self._counterpart(owner)
                if head is None or not self._replaces(head, owner):
                    continue
                # A part of the block may live on in a new one, which the same hunk shows below it.
                beyond = range(self._new.block_end(head) - 1, change.new_start - 1)
                if at < self._old.block_end(owner) and all(map(self._trace.joined, beyond)):
                    yield at, "enclosed"
                    break

    def _counterpart(self, at: int) -> int | None:
        change = self._comparison.removed.get(at)
        if change is None or at in self.successors:
            return self.successors[at] if change else self._comparison.new_index(at)
        heir = self.successors.get(at + 1)  # A header of two lines becomes one.
        return heir if heir is not None and (target(self._old[at]) or None) == target(self._new[heir]) else None

    def _replaces(self, head: int, owner: int) -> bool:
        if head not in self._whole:
            self._whole[head] = self._is_shown_whole(head) and self.is_same_block(head, owner)
        return self._whole[head]

    def is_same_block(self, head: int, owner: int) -> bool:
        """A header that only resembles the old one needs a body that does too."""
        if self.found.get(owner) != "resembled":
            return True
        old, new = self._old.text[owner : self._old.block_end(owner)], self._new.text[head : self._new.block_end(head)]
        return share(parts(" ".join(old)), parts(" ".join(new))) >= _SAME_BODY

    def _is_shown_whole(self, head: int) -> bool:
        trace = self._trace
        last = self._new.block_end(head) - 1 if head in trace.shown else head
        if last not in trace.shown or not all(map(trace.joined, range(head, last))):
            return False
        return self._new.is_closer(last) or trace.joined(last) or self._ends_at(head, last)

    def _ends_at(self, head: int, last: int) -> bool:
        """With no closer, a block may go on behind a marker, or behind the unchanged line at which a snippet stops."""
        trace, new = self._trace, self._new
        line, after = trace.line_at(last), trace.lines[trace.shown[last] + 1 : trace.shown[last] + 2]
        after = [each for each in after if each.snippet == line.snippet]
        if line.holed or line.kind == "marker":
            return False
        if last == head:
            return not new[head].rstrip().endswith((":", "{", "(", "[", ","))
        if after and after[0].kind == "marker" and indent(after[0].text) > indent(trace.line_at(head).text):
            return False
        statement = next((at for at in (last, *new.ancestors(last)) if new.parent(at) == head), last)
        return last in self._comparison.added or bool(
            LEAVES.match(new[statement]) or (after and after[0].kind == "code")
        )

    def _moved(self, change: Difference) -> Found:
        """The result has the line in another place. Whether it belongs there is judged with the new lines."""
        for at in self.groundless(change):
            if self._spare[key := loose(self._old[at])] > 0:
                self._spare[key] -= 1
                yield at, "succeeded"

    @cached_property
    def _spare(self) -> Counter[str]:
        taken = set(self.successors.values())
        return Counter(loose(self._new[at]) for at in self._comparison.added if at not in taken)

    def _named(self, change: Difference) -> Found:
        """The edit quotes a line to be removed, or asks to remove or replace what a statement's first line names."""
        meanings: list[Meaning] = ["remove", "move"]
        meanings += ["replace", "rename"] if change.new_start < change.new_end else []
        names = set(filter(is_name, self._requests.names(*meanings) or ()))
        asks_for_comments = change.new_end in self._trace.shown and not names.isdisjoint(("comment", "comments"))
        for at in self.groundless(change):
            is_quoted = loose(self._old[at]) in self._quoted or self._requests.quotes_to_remove(self._old[at])
            if is_quoted or (asks_for_comments and self._old.is_comment(at)):
                yield at, "stated"
            elif at not in self.found and names.intersection(words(split_remark(self._old[at])[0])):
                block = range(self._opener(at), self._old.block_end(at))
                goes_whole = all(row in self._comparison.removed or self._old.is_closer(row) for row in block)
                yield from ((row, "stated") for row in (block if goes_whole else [at]))

    def _opener(self, at: int) -> int:
        """The first line of an import that has its module in this last one. Of any other line, itself."""
        opener = self._old.parent(at - 1) if self._old[at].startswith("} from ") else None
        return at if opener is None else opener

    @cached_property
    def _quoted(self) -> set[str]:
        lines = enumerate(self._trace.lines)
        return {line.key for number, line in lines if line.at is None and self._requests.is_quoted_to_go(number)}
