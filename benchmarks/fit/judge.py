"""Whether one hunk's reading agrees with the true result, whatever becomes of the other hunks."""

from collections import Counter
from itertools import pairwise


class Truth:
    """A reading is right if it moves the count of each pair of neighbouring lines towards the true one."""

    def __init__(self, search, true):
        self.old = ["", *search.outline.keys, ""]
        self.indents = search.outline.indents
        self.lines = set(zip(true.keys, true.indents, strict=False))
        self.wanted = Counter(pairwise(["", *true.keys, ""]))
        self.wanted.subtract(pairwise(self.old))
        self.route = {hunk: self._change(hunk, stop) for hunk, stop in zip(search.hunks, search.route, strict=True)}

    def agrees(self, hunk, stop):
        fit = stop.fit
        if any((line.key, line.indent + fit.offset) not in self.lines for line in hunk.lines if line.sign != "-"):
            return False
        below = self.old[fit.end + 1]
        shifts = [
            shift for shift in (0, -4, -2, 2, 4, fit.shift) if (below, self.indents[fit.end] + shift) in self.lines
        ]
        if fit.shift not in (shifts or [0]):
            return False
        # Code that moves shows in no count, unless the other hunks are applied first.
        left = self.wanted.copy()
        for other, change in self.route.items():
            left.subtract(change if other is not hunk else ())
        change = self._change(hunk, stop).items()
        return any(all((wanted[pair] - delta) * delta >= 0 for pair, delta in change) for wanted in (self.wanted, left))

    def _change(self, hunk, stop):
        old = self.old[stop.start : stop.fit.end + 2]
        change = Counter(pairwise([old[0], *(line.key for line in hunk.lines if line.sign != "-"), old[-1]]))
        change.subtract(pairwise(old))
        return change
