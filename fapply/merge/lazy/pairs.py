"""Whether a new statement is the new version of an old one: a few traits of the pair, each with its weight.

`retries = 5` replaces `retries = 3`. But `add("--port")` is as like `add("--host")`, and is only one more of a series.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from fapply.merge.lazy.names import names_bound_by
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.shapes import Shape, names_of
from fapply.text.patterns import lazy_compile

#: The most lines of a statement that is compared as a whole.
SHORT = 16
#: The most lines that are compared one by one.
MOST_COMPARED = 40
#: The most lines that are searched for tokens, and the most old lines that one name points to.
MOST_SEARCHED = 200
#: How many lines away a line is still a rival of the old statement, and its ending is still no sign of its own.
_NEAR, _CLOSE_BY = 6, 40
#: How far above a statement the start of the one before it is looked for.
_LONGEST_STATEMENT = 200
#: How many characters are compared at most, and how many two lines must share at their start or end to be a sign.
_LONGEST_LINE, _TELLING_START, _TELLING_END = 1000, 8, 11
#: Two statements are respellings of each other only if they share this many words.
_TELLING_WORDS = 4
#: Below this likeness, a pair's neighbours are not looked at. They count for no more than its own, and this much.
_UNLIKE, _LEEWAY = 0.25, 0.1
#: A string of more characters than this, with its quotes, is no mere key.
_TELLING_STRING = 16
_STRING = lazy_compile(r"""\"[^"]*"|'[^']*'""")
_NUMBER = lazy_compile(r"\b\d[\d.]*")
_ends_label = re.compile(r"[=:(,\]]").search
_sets = re.compile(r"[\w.]+\.set([A-Z]\w+)\(").match
_listed = re.compile(
    r"""(?:[\w.]+[ (](?:[\w.]+\()?|<(?:link|script|meta)\b.{0,200}? (?:href|src"""
    r"""|name)=)['"]((?:[A-Z]+ (?=/))?[\w./:@{}-]+)['"]"""
).match


class Traits(NamedTuple):
    """Each is from 0 to 1. `python -m benchmarks.fit` fits `WEIGHTS` to the changes of the rounds."""

    always: float
    alike: float
    #: The share of the old statement's words that the new one has.
    kept: float
    #: The same, of those words that the lines around it lack.
    own: float
    #: The new one has no word that the old one lacks.
    shrunk: float
    #: Something was only put into the line, or only taken out.
    grown: float
    #: How much the old statement resembles its neighbours, and the new one other lines close by: a series.
    series: float
    rival: float
    #: Both set, import or describe the same name, or each another.
    same_name: float
    other_name: float
    #: They start with the same few words, as no other line of the file does.
    same_start: float
    #: They start with the same label, such as `color:` or `set("src",`, as no neighbour does.
    same_label: float
    #: Only one of them opens a block.
    one_opens: float
    #: They end alike, as no other line close by does.
    same_end: float
    #: Both are blocks with bodies of their own, as siblings are.
    blocks: float
    #: Both have a message or another long string that the file has once.
    same_text: float


#: In log odds.
WEIGHTS = Traits(
    always=-2.6,
    alike=3.4,
    kept=1.5,
    own=2.5,
    shrunk=1.2,
    grown=1.0,
    series=-1.7,
    rival=-0.8,
    same_name=1.2,
    other_name=-0.6,
    same_start=0.4,
    same_label=1.2,
    one_opens=-0.8,
    same_end=0.4,
    blocks=-3.3,
    same_text=1.6,
)


@lru_cache(maxsize=4096)
def likeness(old: Shape, new: Shape) -> float:
    """From 0 to 1: how much of each line the other has, in words, in their order, and at its two ends."""
    if old.key == new.key:
        return 1.0
    shared = len(old.words & new.words)
    if not shared:
        return 0.0
    return (
        0.35 * share(shared, len(old.words), len(new.words))
        + 0.35 * share(len(old.pairs & new.pairs), len(old.pairs), len(new.pairs))
        + 0.3 * share(sum(_ends(old.key, new.key)), len(old.key), len(new.key))
    )


def names_differ(old: Shape, new: Shape) -> bool:
    return (_are_named(old, new) or (_is_keyed(old) and _is_keyed(new))) and old.name != new.name


def is_step(shape: Shape) -> bool:
    """Whether a line is one of the steps `x = f(x)`, by which a value is built up."""
    return shape.job == "set" and shape.key.startswith(f"{shape.name} = ") and shape.key.endswith(f"({shape.name})")


def lists_another(old: Shape, new: Shape) -> bool:
    """Whether two lines register different things, as `add_argument("--port")` and `add_argument("--host")` do."""
    first, second = (_listed(key) or _sets(key) for key in (old.key, new.key))
    if not first or not second:
        return False
    words, others = (
        set(re.findall(r"[a-z]{2,}", re.sub("(?=[A-Z][a-z])", " ", found[1]).lower())) for found in (first, second)
    )
    return bool(words - others and others - words)


def imports_another(old: Shape, new: Shape) -> bool:
    """Whether two imports bring in different things, and not the same from another place."""
    paths = (shape.name or shape.key for shape in (old, new))
    ends = [path.rpartition("/")[2].strip("\"'<>") for path in paths]
    return ends[0] != ends[1] and {*names_bound_by(old)}.isdisjoint(names_bound_by(new))


def messages_in(key: str, outline: Outline) -> Iterator[str]:
    """The long strings of a line that the file has once."""
    strings = (found[0] for found in _STRING.finditer(key[:_LONGEST_LINE]) if len(found[0]) > _TELLING_STRING)
    return (text for text in strings if outline.source.text.count(text) == 1)


def _are_named(old: Shape, new: Shape) -> bool:
    return old.job == new.job and old.job in ("set", "import", "doc", "attribute")


def _is_keyed(shape: Shape) -> bool:
    """Whether the line is a call whose first argument is a name in quotes, as in `add_argument("--quiet")`."""
    return shape.job == "call" and shape.name[-1] != "(" and " " not in shape.name


def share(common: int, old: int, new: int) -> float:
    """From 0 to 1: how much of each side is common to both. The old one weighs more, since rewrites tend to grow."""
    return 0.6 * common / old + 0.4 * common / new


def _ends(old: str, new: str) -> tuple[int, int]:
    """How many characters the two have in common at their starts, and at their ends."""
    start, end, most = 0, 0, min(len(old), len(new), _LONGEST_LINE)
    while start < most and old[start] == new[start]:
        start += 1
    while start + end < most and old[~end] == new[~end]:
        end += 1
    return start, end


def _shared_start(old: str, new: str) -> str:
    """The words with which two lines start. Half a word does not count, nor do signs alone."""
    size = _ends(old, new)[0]
    while size and (old[size : size + 1].isalnum() or new[size : size + 1].isalnum()) and old[size - 1].isalnum():
        size -= 1
    return old[:size] if size and names_of(old[:size]) else ""


class Pairs:
    """An old statement is given by the positions `top` and `bottom`, and a new one by the `keys` of its lines."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self._series: dict[tuple[int, int], float] = {}
        self._arounds: dict[tuple[int, int], tuple[frozenset[str], list[str]]] = {}

    def odds(self, top: int, bottom: int, keys: Sequence[str]) -> float:
        """The log odds that the statement of these lines is the new version of the one at these positions."""
        if self.joined(keys).words.isdisjoint(self.joined(self.outline.keys[top:bottom]).words):
            return WEIGHTS.always
        return float(sum(map(mul, self.traits(top, bottom, keys), WEIGHTS)))

    def only_respelled(self, top: int, bottom: int, keys: Sequence[str]) -> bool:
        """Whether two statements have the same words and numbers, and differ only in signs, quotes and line breaks."""
        old, new = self.joined(self.outline.keys[top:bottom]), self.joined(keys)
        if len(old.words & new.words) < _TELLING_WORDS or old.job != new.job or names_differ(old, new):
            return False
        only_prefixes = all(len(word) == 1 and word.islower() for word in old.words ^ new.words)  # As in `f"..."`.
        return only_prefixes and self.series(top, bottom) < likeness(old, new)

    def only_renumbered(self, at: int, new: Shape) -> bool:
        """Whether a line differs from an old one only in a number, and that is not how its neighbours differ."""
        old, keys = self.outline.shape(at), self.outline.keys
        if self.outline.language.prose or not all(map(str.isdigit, old.words ^ new.words)):
            return False
        pattern = _NUMBER.sub("0", old.key)
        near = keys[max(0, at - 2) : at] + keys[at + 1 : at + 3]
        is_same = pattern == _NUMBER.sub("0", new.key) and not old.words.isdisjoint(new.words)
        return is_same and not any(_NUMBER.sub("0", key) == pattern for key in near)

    def traits(self, top: int, bottom: int, keys: Sequence[str]) -> Traits:
        outline = self.outline
        head, new = outline.shape(top), outline.shape_of[keys[0]]
        headed = head.opens and new.opens and (len(keys) == 1 or bottom == top + 1)  # Only a header is shown.
        old, whole = (head, new) if headed else (self.joined(outline.keys[top:bottom]), self.joined(keys))
        heads, wholes = likeness(head, new), likeness(old, whole)
        start, end = _ends(old.key.rstrip(",;"), whole.key.rstrip(",;"))
        shared = _shared_start(head.key, new.key)
        label = shared if len(shared) >= _TELLING_START and outline.starts_one_line(shared) else ""
        around, peers = self._around(top, bottom)
        own = old.words - around
        labelled = bool(_ends_label(shared)) and not lists_another(head, new)
        telling = max(heads, wholes) > _UNLIKE
        return Traits(
            always=1,
            alike=wholes,
            kept=len(old.words & whole.words) / (len(old.words) + 1),
            own=len(own & whole.words) / (len(own) + 1),
            shrunk=whole.words <= old.words,
            grown=start + end >= min(len(old.key), len(whole.key)) - 1,
            series=min(self.series(top, bottom), wholes + _LEEWAY) if telling else 0,
            rival=min(self._rival(top, new), heads + _LEEWAY) if telling else 0,
            same_name=self._name_the_same(head, new, old, whole) or bool(re.search(r"""[:=] |["']\s*,""", label)),
            other_name=names_differ(head, new),
            same_start=bool(label),
            same_label=labelled and not any(key.startswith(shared) for key in peers),
            one_opens=head.opens != new.opens,
            same_end=end >= _TELLING_END and self._is_own_end(top, old.key.rstrip(",;")[-end:]),
            blocks=bottom > top + 1 and len(keys) > 1 and list(keys[1:]) != outline.keys[top + 1 : bottom],
            same_text=telling and any(text in whole.key for text in messages_in(old.key, outline)),
        )

    def joined(self, keys: Sequence[str]) -> Shape:
        """Several lines as one, so that a statement which is only wrapped anew still looks the same."""
        if len(keys) == 1:
            return self.outline.shape_of[keys[0]]
        text = " ".join(keys[: SHORT * 2])
        for spaced, tight in (("( ", "("), (", )", ")"), (" )", ")"), ("[ ", "["), (", ]", "]"), (" .", ".")):
            text = text.replace(spaced, tight)
        return self.outline.shape_of.plain(text)

    def series(self, top: int, bottom: int) -> float:
        """How much an old statement resembles its own neighbours."""
        if (top, bottom) not in self._series:
            outline = self.outline
            own = self.joined(outline.keys[top:bottom])
            others = (self.joined(outline.keys[at : outline.statement_end(at)]) for at in self._neighbours(top, bottom))
            self._series[top, bottom] = max((likeness(own, other) for other in others), default=0.0)
        return self._series[top, bottom]

    def _neighbours(self, top: int, bottom: int) -> list[int]:
        """Where the statements before and after this one start."""
        outline, indents, above = self.outline, self.outline.indents, top - 1
        highest = max(0, top - _LONGEST_STATEMENT)
        while above > highest and (indents[above] > indents[top] or outline.shape(above).closes):
            above -= 1
        return [at for at in (above, bottom) if 0 <= at < outline.size and indents[at] == indents[top]]

    def _rival(self, top: int, new: Shape) -> float:
        """How much a new line resembles the other old ones near this position, at the same depth."""
        outline, indents, keys = self.outline, self.outline.indents, self.outline.keys
        near = range(max(0, top - _NEAR), min(outline.size, top + _NEAR + 1))
        others = (at for at in near if indents[at] == indents[top] and keys[at] != keys[top])
        return max((likeness(outline.shape(at), new) for at in others), default=0.0)

    def _name_the_same(self, old_head: Shape, new_head: Shape, old: Shape, new: Shape) -> bool:
        """Whether two statements, with these first lines, set, import or describe the same name."""
        name, shape_of = old_head.name, self.outline.shape_of
        if not _are_named(old_head, new_head) or name != new_head.name:
            return False
        if new_head.key.count(name) > old_head.key.count(name):
            return False  # The new one builds on the old, as `x = x + 1` does.
        return old_head.job != "import" or bool(
            {*names_bound_by(shape_of[old.key])} & {*names_bound_by(shape_of[new.key])}
        )

    def _around(self, top: int, bottom: int) -> tuple[frozenset[str], list[str]]:
        """The words of the lines near an old statement, and those of these lines that are at its depth."""
        if (top, bottom) not in self._arounds:
            outline = self.outline
            near = [*range(max(0, top - _NEAR), top), *range(bottom, min(outline.size, bottom + _NEAR))]
            words = frozenset().union(*(outline.shape_of.plain(outline.keys[at]).words for at in near))
            peers = [outline.keys[at] for at in near if outline.indents[at] == outline.indents[top]]
            self._arounds[top, bottom] = words, peers
        return self._arounds[top, bottom]

    def _is_own_end(self, top: int, ending: str) -> bool:
        """Whether no second line close to this position ends so."""
        close = self.outline.keys[max(0, top - _CLOSE_BY) : top + _CLOSE_BY]
        return sum(key.rstrip(",;").endswith(ending) for key in close) <= 1


def succeeds_bare(old: str, new: str) -> bool:
    """A line with no words can only gain or lose its last mark, a fence gain its language, and a rule its length."""
    is_rule = len({*old, *new}) == 1 and old[:3] == new[:3] == old[0] * 3
    return old.rstrip(",;") == new.rstrip(",;") or old == new[:3] == "```" or is_rule
