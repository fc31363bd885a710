"""Which new line is the rewritten form of which old one, within one change."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from fapply.merge.verify.comparison import Comparison, Lines, indent, words
from fapply.merge.verify.trace import Trace, loose
from fapply.text.linediff import Difference
from fapply.text.patterns import lazy_compile

#: The share of an old line's words that one new line must have to resemble it, and that several must have together.
ALIKE = 0.5
_COVERED = 0.7
#: Two lines that do the same job score this much more than any that only share words.
SAME_JOB = 1.0
#: Pairing lines is quadratic, so a longer change is only compared as a whole.
_MOST_PAIRS = 10_000
#: How many lines away a line is still a neighbour.
_NEAR = 10
_TARGET = lazy_compile(
    r"""\s*(?:- )?(?:[\w<>\[\]*&,?]+ ){0,4}?["'*&]?([\w.$@\[\]/-]+)["'?]?\s*(?::(?!:)|[-+:?]?=(?![=>~]))|\s*(\w+),$"""
    r"""|\s*(\.\w+|[\w.]+\.set[A-Z]\w*(?=\([^"']))\("""
)
#: What a line is about, where that is no target: a column, a package, or the first cell of a row.
_SUBJECTS = {
    "sql": r"""\s+["`]?([a-z_]\w*)["`]? +[A-Z]{3}""",
    "requirements": r"([\w.-]+)(?:\[.*\])? ?[=<>~!]=",
    "prose": r"\| *([^|]*\w[^|]*?) *\|",
}
_PARAM = lazy_compile(r"^[\s*]*[:@]param\b")
_PARTS = lazy_compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\x00-\x7f]")
LEAVES = lazy_compile(r"\s*(?:return|raise|throw)\b")


def parts(line: str) -> Counter[str]:
    """A line's words, with `maxRetries` and `MAX_RETRIES` cut into theirs."""
    return Counter(map(str.lower, _PARTS.findall(line)))


def share(wanted: Counter[str], pool: Counter[str]) -> float:
    """How much of the first the second holds, from 0 to 1."""
    return sum(max(0, min(count, pool[part])) for part, count in wanted.items()) / (wanted.total() or 1)


def target(line: str) -> str:
    """What a line assigns to, the key that it sets, or the setter or chained method that it calls."""
    found = None if line.lstrip().startswith("<") else _TARGET.match(_PARAM.sub("", line[:200]))
    return found[1] or found[2] or found[3] if found else ""


def _subject(language: str, line: str) -> str:
    found = re.match(_SUBJECTS[language], line) if language in _SUBJECTS else None
    return found[1] if found else target(line)


def rewritten(trace: Trace, change: Difference) -> Iterator[tuple[int, int | None, float]]:
    """The old lines that live on in new ones, each with its new line and a score. A new word stands for one old word.

    The new line is None where an old line's words are spread over several.
    """
    comparison = trace.comparison
    if change.start == change.end or change.new_start == change.new_end:
        return
    new = {at: parts(comparison.new[at]) for at in range(change.new_start, change.new_end)}
    old = {at: parts(comparison.old[at]) for at in range(change.start, change.end)}
    pool: Counter[str] = Counter()
    has_code = not all(map(comparison.old.is_comment, old))
    for at, each in new.items():
        pool.update(() if has_code and comparison.new.is_comment(at) else each)
    pairs = []
    if len(old) * len(new) < _MOST_PAIRS:
        name_of = partial(_subject, comparison.language.name)
        olds = [_Line(comparison.old, at, each, name_of) for at, each in old.items()]
        news = [_Line(comparison.new, at, each, name_of) for at, each in new.items()]
        pairs = [
            (_score(comparison, before, after), before.at, after.at)
            for before in olds
            for after in news
            # A line that was pieced from the file, as when a hole is filled, must keep what the file has.
            if after.at in trace.shown or not trace.lines or _common(before.parts, after.parts) == before.size
        ]
    for score, i, j in sorted(pairs, key=lambda pair: -pair[0]):
        if score >= ALIKE and i in old and j in new:
            is_unsure = score < SAME_JOB and not _changes_number(comparison, i, j)
            if is_unsure and 0 < share(old[i], pool) < 1 and _is_one_of_a_series(trace, j, old[i], new[j]):
                pool.subtract(new.pop(j))
                continue
            pool.subtract(old.pop(i))
            del new[j]
            yield i, j, score
    for i, left in old.items():
        if (score := share(left, pool)) > _COVERED:
            pool.subtract(left)
            yield i, None, min(score, 0.99)


class _Line:
    """What a score needs to know of a line, found once for all of its pairs."""

    def __init__(self, lines: Lines, at: int, parts: Counter[str], name_of: Callable[[str], str]) -> None:
        text = lines[at]
        self.at, self.parts, self.size = at, parts, parts.total()
        self.is_comment, self.leaves = lines.is_comment(at), bool(LEAVES.match(text))
        self.key, self.target = loose(text), name_of(text)
        self.start = indent(text), words(text[:80])[:1]


def _score(comparison: Comparison, old: _Line, new: _Line) -> float:
    i, j, common = old.at, new.at, _common(old.parts, new.parts)
    if old.is_comment != new.is_comment:
        return ALIKE if 0 < old.size == common else 0.0  # The line is commented out, or in.
    if not old.size and not new.size and comparison.language.prose:
        return ALIKE  # A heading gets another underline.
    if _heads_same_block(comparison, i, j):
        return 3 * SAME_JOB
    alike = max(common / old.size, 2 * common / (old.size + new.size)) if common else 0.0
    if old.leaves and new.leaves and old.key != new.key:
        from_new_block = (
            comparison.new.parent(j) in comparison.added and comparison.old.parent(i) not in comparison.removed
        )
        return 0.0 if from_new_block else SAME_JOB + alike
    if (old.target or None) == new.target or old.key == new.key or _go_on_alike(comparison, i, j):
        return SAME_JOB + alike
    starts_alike = old.start == new.start
    return min(0.98, alike + 0.1 * starts_alike) + 0.01 * starts_alike


def _common(old: Counter[str], new: Counter[str]) -> int:
    """How many words two lines share."""
    return sum([min(old[part], new[part]) for part in old.keys() & new.keys()])


def _dice(old: Counter[str], new: Counter[str]) -> float:
    return 2 * _common(old, new) / (old.total() + new.total() or 1)


def _changes_number(comparison: Comparison, i: int, j: int) -> bool:
    """Whether two lines differ only in a number, as the old one does not from its neighbours."""
    old, new = comparison.old.text, comparison.new[j]
    form, *others = (re.sub(r"\b\d+", "", line) for line in (old[i], new, *old[max(0, i - 1) : i], *old[i + 1 : i + 2]))
    return form == others[0] and form not in others[1:]


def _is_one_of_a_series(trace: Trace, j: int, old: Counter[str], new: Counter[str]) -> bool:
    """Whether an old line nearby, which the snippet does not show, is like the new one in just the same words."""
    comparison = trace.comparison
    near = range(max(0, j - _NEAR), min(j + _NEAR, len(comparison.new))) if trace.lines else ()
    rivals = (parts(comparison.new[at]) for at in near if at not in trace.shown and at not in comparison.added)
    shared, alike = old.keys() & new.keys(), _dice(old, new)
    return any(shared <= rival.keys() and _dice(rival, new) >= alike for rival in rivals)


def _heads_same_block(comparison: Comparison, i: int, j: int) -> bool:
    """Whether the unchanged lines below a change stood under the old line, and stand under the new one."""
    change = comparison.removed[i]
    if comparison.language.prose and (i + 1, j + 1) == (change.end, change.new_end):
        level = comparison.old[i].partition(" ")[0]
        return set(level) == {"#"} and level == comparison.new[j].partition(" ")[0]
    if change.end == len(comparison.old) or comparison.old.is_closer(change.end):
        return False
    return comparison.old.parent(change.end) == i and comparison.new.parent(change.new_end) == j


def _go_on_alike(comparison: Comparison, i: int, j: int) -> bool:
    """Whether both lines go on with one statement, as `): Result {` does."""
    old, new = comparison.old, comparison.new
    if not (old.goes_on(i) and new.goes_on(j)) or (old.is_closer(i) and new.is_closer(j)):
        return False
    opener = old.parent(i)
    return opener is not None and comparison.new_index(opener) == new.parent(j)
