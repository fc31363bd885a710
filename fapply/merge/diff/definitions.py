"""Choose among a hunk's places by the definitions that hold them.

    Add `__len__` to `Wishlist`:

    <<<<<<< SEARCH
        def add(self, item):

Both `Cart` and `Wishlist` have that line, and the prose says which is meant.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from fapply.merge.diff.index import Index
from fapply.merge.diff.search import Place, Search
from fapply.text.structure import Member
from fapply.text.words import says, says_any, spans, words_of

#: No more of the prose is read than this much of its end.
MOST_PROSE = 20_000

_SENTENCE_END = r"[。！？\n]|[.!?](?=\s)"
_CLAUSE_END = r"[，；]|[,;](?=\s)"


def by_prose(index: Index, found: Search, texts: Sequence[str]) -> None:
    """Take the place whose definitions are named, by the first of the texts that names any that tell them apart."""
    texts = [text[-MOST_PROSE:] for text in texts if text.strip()]
    if not texts:
        return
    # A name that the change itself uses is spoken of as code, and not as a place.
    used = {word for sign, text in found.hunk.lines if sign != " " for word in words_of(text)}
    holders = _holders(index, found.rivals)
    for text in texts:
        named = [
            [one for one in own if (one.kind == "type" or one.name not in used) and _names(text, one)]
            for own in holders
        ]
        if any(named):
            _choose(found, named, "the answer names")
            return


def last_sentence(prose: str) -> str:
    sentences = re.split(_SENTENCE_END, prose[-MOST_PROSE:])
    return next((sentence for sentence in reversed(sentences) if " " in sentence.strip() or not sentence.isascii()), "")


def by_other_hunks(index: Index, found: Search, searches: Sequence[Search]) -> None:
    """Take the place in the one definition that other hunks change too."""
    own = _changes(found)
    others = [place for other in searches if (place := other.sure) and not other.assumption and other.hunk.runs]
    if not others:
        return
    lines = [place.changed.start for place in others]
    holders = _holders(index, found.rivals)
    shared = [[one for one in members if any(one.start <= line < one.end for line in lines)] for members in holders]
    # The same change, made twice, is as likely meant for two definitions.
    if all(_changes(other) != own for other in searches if other.sure):
        _choose(found, shared, "other hunks change")


def _changes(found: Search) -> list[tuple[str, str]]:
    return [(sign, text.strip()) for sign, text in found.hunk.lines if sign != " "]


def _holders(index: Index, places: Sequence[Place]) -> list[list[Member]]:
    """For each place, the named members around it, without those whose name is around every place."""
    chains = [[one for one in index.source.structure.at(place.changed.start) if one.name] for place in places]
    common = set.intersection(*({one.name for one in chain} for chain in chains))
    return [[one for one in chain if one.name not in common] for chain in chains]


def _choose(found: Search, marked: Sequence[Sequence[Member]], evidence: str) -> None:
    """Take the place whose marked members are all that any other has, and more."""
    best = max(range(len(marked)), key=lambda at: len(marked[at]))
    names = [{one.name for one in members} for members in marked]
    if all(other < names[best] for at, other in enumerate(names) if at != best):
        found.choose(found.rivals[best], f"`{marked[best][-1].label}`, which {evidence}", assumed=True)


def _names(prose: str, member: Member) -> bool:
    """Whether the prose speaks of the member as the place of a change, and not as a model or as one to leave alone."""
    for before, after in _mentions(prose, member.name.rpartition(".")[2] if member.kind == "function" else member.name):
        clause = before + member.name + after
        is_other = says(clause, "unchanged") or says_any(before, "negation", "keep", "likeness")
        is_other = is_other or (not clause.isascii() and says_any(after, "likeness", "negation"))
        if not is_other and _is_name(before, member, after):
            return True
    return False


def _mentions(prose: str, name: str) -> Iterator[tuple[str, str]]:
    """The rest of the clause before and after each of the first few places where the prose has the name."""
    pattern = rf"(?<![A-Za-z0-9_/]){re.escape(name)}(?![A-Za-z0-9_/])"
    for _, mention in zip(range(20), re.finditer(pattern, prose), strict=False):
        before = re.split(f"{_SENTENCE_END}|{_CLAUSE_END}", prose[max(mention.start() - 60, 0) : mention.start()])[-1]
        yield before, re.split(f"{_SENTENCE_END}|{_CLAUSE_END}", prose[mention.end() : mention.end() + 60])[0]


def _is_name(before: str, member: Member, after: str) -> bool:
    """A function may be called `update` or `total`, which prose also has as plain words."""
    if re.match(r"\.[a-z]{1,4}\b(?!\()", after) and member.name.islower():
        return False  # The stem of a file's name.
    is_quoted = before.count("`") % 2 == 1 or before.endswith(("**", '"', "'", ".", "::")) or after.startswith("(")
    is_spelled = bool(re.search(r"[_\d]|.[A-Z]", member.name)) or (member.name[0].isupper() and bool(before.strip()))
    has_noun = any(start <= 1 for start, _ in spans(after, "code")) or any(
        end >= len(before) - 1 for _, end in spans(before, "code")
    )
    return is_quoted or is_spelled or has_noun or not (before[-2:] + after[:2]).isascii()
