"""What the prose, the instruction and a hunk's remarks say: where it goes, and what goes away."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from fapply.merge.lazy.outline import Outline
from fapply.text.structure import Member
from fapply.text.words import Meaning, object_comes_first, object_of, says, spans

_names = re.compile(r"[A-Za-z_$][\w$]*", re.ASCII).findall
_QUOTED = r"`([^`\n]+)`|\"([^\"\n]+)\"|[“「«„]([^”」»“\n]+)[”」»“]|\*\*([^*\n]+)\*\*|(?<!\w)'([^'\n]+)'(?!\w)"
_CLAUSE_END = r"[。；！？\n]|[.;!?](?=\s|$)|(?:,| and| but| then) (?=\w+(?:ed)? (?:(?:the|it|its|an?)\b|`))|，"
_PREPOSITION = r"\b(?:above|below|before|after|into|up|down|from|in|of|to|since|because|as|that|which|with|so|inside|for|on|by|durch|por|par|на|из)\b"
_SIDES: tuple[Meaning, ...] = ("after", "before", "top", "bottom")
#: Only the end of a long text leads up to a block.
_LONGEST = 2000


class Told:
    def __init__(self, text: str) -> None:
        self.text = text[-_LONGEST:].strip()

    def says(self, *meanings: Meaning) -> bool:
        return bool(self.text) and any(says(self.text, meaning) for meaning in meanings)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset((*_names(self.text), *_quoted(self.text)))

    def mentions(self, member: Member) -> bool:
        name = member.name
        return (
            name in self.names
            or short_name(name) in self.names
            or (len(name) > 5 and " " in name and name in self.text)
        )

    @cached_property
    def only_adds(self) -> bool:
        return self.says("add") and not self.says("replace", "remove", "rename", "move") and not self._changes

    @cached_property
    def _changes(self) -> bool:
        return any(
            not re.match("(?i)new|add|nue|nov|neu|nouv|нов|доб|新|追|추|새", self.text[at:])
            for at, _ in spans(self.text, "changed")
        )

    def about(self, *meanings: Meaning) -> frozenset[str]:
        """The names in the clauses that say one of these, and do not deny it."""
        clauses = re.split(_CLAUSE_END, self.text) if self.says(*meanings) else ()
        chosen = (c for c in clauses if any(says(c, meaning) for meaning in meanings) and not says(c, "negation"))
        return frozenset(name for clause in chosen for name in (*_names(clause), *_quoted(clause)))

    def objects(self, *meanings: Meaning) -> Iterator[str]:
        """The words for each thing that it says to remove, replace or rename, without where, why or with what."""
        found = sorted(span for meaning in meanings for span in spans(self.text, meaning)) if self.text else ()
        prose = re.sub(r"`[^`\n]+`", lambda code: f"`{'x' * (len(code[0]) - 2)}`", self.text) if found else ""
        for span in found:
            start = max((end.end() for end in re.finditer(_CLAUSE_END, prose[: span[0]])), default=0)
            stop = re.search(rf"{_CLAUSE_END}|:\s| [-–—] |(?<!\w)\(", prose[span[1] :])
            before, after = self.text[start : span[0]], self.text[span[1] :][: stop.start() if stop else None]
            describes = before.endswith((" that ", " which ")) and self.text[span[1] - 1] == "s"  # What the code does.
            if describes or says(before + self.text[slice(*span)], "negation"):
                continue
            after = after[: len(re.split(_PREPOSITION, prose[span[1] : span[1] + len(after)])[0])]
            passive = (
                not _names(after)
                or after.strip() in ("entirely", "completely", "too")
                or object_comes_first(self.text, span)
            )
            yield f"{before[-80:]} {after}" if passive else after

    @cached_property
    def removed(self) -> frozenset[str]:
        """The names of what it says to remove, replace or rename."""
        objects = self.objects("remove", "replace", "rename")
        return frozenset(name for words in objects for name in (*_names(words), *_quoted(words)))

    def doomed(self, outline: Outline) -> Iterator[list[Member]]:
        """For each thing that it says to remove, the members of that name."""
        for words in self.objects("remove"):
            subject = subject_of(words)
            if not re.search(
                r"(?i)\b(?:call|usage|use|reference|param|argument|annotation|decorator|check)s?\b", subject
            ):
                yield from members_named(subject, outline, True)

    def places(self, outline: Outline) -> Iterator[tuple[Meaning, list[Member], str]]:
        """Each place that it gives: a side, the members that it is a side of, and the words for them."""
        found = [(span, side) for side in _SIDES for span in spans(self.text, side)] if self.text else []
        for span, side in sorted(found, reverse=True):
            if self.text[: span[0]].endswith(" from "):
                continue  # That is where it was.
            words = object_of(self.text, span)
            named = members_named(words, outline)
            yield side, (named[-1 if object_comes_first(self.text, span) else 0] if named else []), words


@lru_cache(maxsize=16)
def told(text: str) -> Told:
    return Told(text)


def subject_of(words: str) -> str:
    """The words without the owner or the place, which Chinese, Japanese and Korean put first."""
    return re.split(r"的|の|의|:\s|里|中|から|에서", words)[-1]


def short_name(name: str) -> str:
    """The last part of a name: `total` of `Cart.total`."""
    return "".join(_names(name)[-1:]) if " " not in name else name


def members_named(text: str, outline: Outline, surely: bool = False) -> list[list[Member]]:
    """For each name in the text that members of the file have, those members.

    With `surely`, a plain word counts only if it is quoted or names a definition.
    """
    structure = outline.source.structure
    found = []
    for word in re.finditer(rf"{_QUOTED}|([A-Za-z_$.@][\w$.:/-]*[\w$]|[A-Za-z])", text, re.ASCII):
        name = next(filter(None, word.groups())).strip("#[]! ").partition("(")[0]
        if name.lower() in (
            "the",
            "a",
            "an",
            "and",
            "it",
            "function",
            "method",
            "class",
            "section",
            "import",
            "file",
            "from",
            "this",
            "line",
        ):
            continue
        members = structure.named(name) if name in outline.source.text else []
        if not members and word.lastindex != 6 and outline.language.data:
            members = structure.named(f"name={name}")
        if not members and f"::{name}(" in outline.source.text:
            members = [m for m in structure.walk() if m.name.endswith(f"::{name}")]
        last = "".join(_names(name)[-1:])
        if (
            not members
            and last != name
            and last in outline.uses
            and " " not in name
            and (word.lastindex != 6 or "-" not in name)
        ):
            members = structure.named(last)
            members = [member for member in members if member.label.endswith(name)] or members
        if not members and surely:
            members = [
                m
                for m in structure.root.children
                if m.kind == "import" and name in _names(m.name)[-1:] and name != "import"
            ]
        if surely and word.lastindex == 6 and name.isalpha() and name.islower():
            members = [
                m
                for m in members
                if m.kind in ("function", "type") or outline.language.data or (m.kind == "import" and "import" in text)
            ]
        if members:
            found.append(members)
    return found


def _quoted(text: str) -> list[str]:
    return [next(filter(None, groups)).strip("#[] ") for groups in re.findall(_QUOTED, text)]
