"""What the prose, the instruction and a hunk's remarks say: where it goes, and what goes away.

"Removed `parse_old`, since `parse` covers it" names two functions. Only the object of the verb goes.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from fapply.merge.lazy.outline import Outline
from fapply.text.structure import Member
from fapply.text.words import SPACE_AFTER_EXCLAMATION, Meaning, object_comes_first, object_of, says, says_any, spans

_names = re.compile(r"[A-Za-z_$][\w$]*", re.ASCII).findall
_QUOTED = r"`([^`\n]+)`|\"([^\"\n]+)\"|[“「«„]([^”」»“\n]+)[”」»“]|\*\*([^*\n]+)\*\*|(?<!\w)'([^'\n]+)'(?!\w)"
#: What may name a member: anything quoted, or a word or a path that is not.
_MENTION = rf"{_QUOTED}|(?P<unquoted>[A-Za-z_$.@][\w$.:/-]*[\w$]|[A-Za-z])"
#: Words that are there for the sentence, even if the file has a member of that name.
_FILLER = r"(?i)the|an?|and|it|this|from|function|method|class|section|import|file|line"
_CLAUSE_END = (
    rf"[。；！？\n]|[.;?](?=\s|$)|!(?=$|{SPACE_AFTER_EXCLAMATION}(?s:.))"
    r"|(?:,| and| but| then) (?=\w+(?:ed)? (?:(?:the|it|its|an?)\b|`))|，"
    r"| and (?=(?:mak|us|hav|rais|giv)(?:e|ing) |(?:add|let|keep|return|pass|call|show)(?:ing)? \w)"
)
_OBJECT_END = rf"{_CLAUSE_END}|:\s| [-–—] |(?<!\w)\("
_PREPOSITION = (
    r"(?<![\w-])(?:above|below|before|after|into|up|down|from|in|to|since|because|as|that|which|with|so|inside|for|on|by"
    r"|(?<!import )(?<!export )(?<!definition )(?<!declaration )(?<!copy )of|durch|por|par|на|из)(?![\w-])"
)
#: Of the words that say `changed`, the starts of those that only say "new" or "added".
_NEW = r"(?i)new|add|nue|nov|neu|nouv|нов|доб|新|追|추|새"
#: To remove "the call to `f`" is not to remove `f`.
_A_USE = r"(?i)\b(?:call|usage|use|reference|param|argument|annotation|decorator|check)s?\b"
#: In "add a job that removes old files", only the program takes anything away.
_OF_THE_PROGRAM = r" (?:(?:that|which) \w+s|when|whenever|if|once)\b(?:(?! and )[^,.;:\n])*"
#: An object that points back.
_THOSE = r"(?:it|them|(?:them )?both|both of them|the two)(?: entirely| completely| altogether)?|这两个|它们"
#: The quoted names that start a sentence.
_SUBJECT = r"`[^`]+`(?:(?:,| and|, and| 和|、) ?`[^`]+`)*"
_SIDES: tuple[Meaning, ...] = ("after", "before", "top", "bottom")
#: Only the end of a long text leads up to a block.
_LONGEST = 2000
#: In characters: how far before its verb the subject of "... was removed" is looked for.
_LONGEST_SUBJECT = 80
#: In words: what is longer, and has a comma, starts with a clause of its own.
_LONGEST_LIST = 6
#: In characters: a shorter name with a space in it occurs in a text by chance.
_SHORTEST_PHRASE = 6


class Told:
    def __init__(self, text: str) -> None:
        self.text = text[-_LONGEST:].strip()

    def says(self, *meanings: Meaning) -> bool:
        return bool(self.text) and says_any(self.text, *meanings)

    @cached_property
    def names(self) -> frozenset[str]:
        return _names_in(self.text)

    @property
    def quoted(self) -> list[str]:
        return _quoted_in(self.text)

    def mentions(self, member: Member) -> bool:
        name = member.name
        is_phrase = " " in name and len(name) >= _SHORTEST_PHRASE
        return name in self.names or short_name(name) in self.names or (is_phrase and name in self.text)

    def keeps(self, member: Member) -> bool:
        """Whether a clause names the member, says that it stays as it is, and speaks of no change."""
        clauses = map(Told, re.split(_CLAUSE_END, self.text)) if self.says("unchanged") else ()
        return any(member.name in one.text and one.says("unchanged") and not one.takes_away for one in clauses)

    @cached_property
    def takes_away(self) -> bool:
        """Whether it speaks of a change by which old lines go from their place."""
        own = re.sub(_OF_THE_PROGRAM, "", self.text) if self.says("add") else self.text
        return bool(own) and says_any(own, "replace", "remove", "rename", "move")

    @cached_property
    def only_adds(self) -> bool:
        """Whether it speaks of adding and of no other change, so that old lines are expected to stay."""
        if not self.says("add") or self.takes_away:
            return False
        return all(re.match(_NEW, self.text[at:]) for at, _ in spans(self.text, "changed"))

    def about(self, *meanings: Meaning) -> frozenset[str]:
        """The names in the clauses that say one of these, and do not deny it."""
        clauses = re.split(_CLAUSE_END, self.text) if self.says(*meanings) else ()
        chosen = (c for c in clauses if says_any(c, *meanings) and not says(c, "negation"))
        return frozenset(name for clause in chosen for name in _names_in(clause))

    def objects(self, *meanings: Meaning) -> Iterator[str]:
        """The words for each thing that it says to remove, replace or rename, without where, why or with what."""
        verbs = sorted(span for meaning in meanings for span in spans(self.text, meaning)) if self.text else ()
        return (words for words in map(self._object, verbs) if words is not None)

    def _object(self, verb: tuple[int, int]) -> str | None:
        """None if the verb is denied, or tells what the code does, as in "a helper that removes"."""
        text, masked, (start, end) = self.text, self._masked, verb
        clause = max((found.end() for found in re.finditer(_CLAUSE_END, masked[:start])), default=0)
        before = text[clause:start]
        describes = before.endswith((" that ", " which ")) and text[end - 1] == "s"
        describes |= bool(re.search("会.{0,4}$", before))  # What the code "will" do.
        is_noun = before.endswith(("新增", "添加", "增加", "一个"))  # As in "add a delete route".
        if describes or is_noun or says(text[clause:end], "negation"):
            return None
        end += not before and text[end : end + 2] == ": "  # As in "REMOVED: parse".
        rest = re.split(_OBJECT_END, masked[end:], maxsplit=1)[0]
        after = text[end : end + len(re.split(_PREPOSITION, rest, maxsplit=1)[0])]
        if text[end - 1] in "到至入":  # "Move to": what follows is the place, and what precedes "from" is the thing.
            return before[-_LONGEST_SUBJECT:].partition("从")[0]
        if re.fullmatch(_THOSE, after.strip()):  # "`a` and `b` are unused, so remove both."
            return self._subject_before(start) or after
        passive = not _names(after) or after.strip() in ("entirely", "completely", "too")
        if before.endswith(", ") and text[end:].lstrip().startswith(":"):
            return None  # "In `f`, replace:" speaks of the block below.
        passive &= text[start:end].lower() not in ("replace", "remove", "delete", "drop")
        return f"{_passive_subject(before)} {after}" if passive or object_comes_first(text, verb) else after

    def _subject_before(self, verb: int) -> str:
        """The quoted names that start a verb's sentence, or the one before it if the verb starts its own."""
        ends = (found.end() for found in re.finditer(r"[.;!?]\s+|[。\n]", self._masked[:verb]))
        start = max((end for end in ends if end < verb), default=0)
        subject = re.match(_SUBJECT, self.text[start:verb].lstrip())
        return subject[0] if subject else ""

    @cached_property
    def _masked(self) -> str:
        """The text with its quoted code crossed out, so that nothing in that code ends a clause."""
        return re.sub(r"`[^`\n]+`", lambda code: f"`{'x' * (len(code[0]) - 2)}`", self.text)

    @cached_property
    def removed(self) -> frozenset[str]:
        """The names of what it says to remove, replace or rename."""
        objects = self.objects("remove", "replace", "rename")
        return frozenset(name for words in objects for name in _names_in(words))

    def replaces_among_others(self, member: Member) -> bool:
        """Whether a function is one of several that it says to replace."""
        named = (words for words in self.objects("replace") if words.count("`") > 2)
        return member.kind == "function" and any(f"`{member.name}`" in words for words in named)

    def doomed(self, outline: Outline) -> Iterator[list[Member]]:
        """For each thing that it says to remove, the members of that name."""
        for words in self.objects("remove"):
            subject = subject_of(words)
            if not re.search(_A_USE, re.sub(_QUOTED, "", subject)):
                titles = _titles_in(words)
                yield from members_named(subject, outline, surely=True) or members_named(titles, outline, surely=True)

    def landmarks(self, outline: Outline) -> set[str]:
        """The quoted names before or after which it puts something."""
        places = (words for side, _, words in self.places(outline) if side in ("after", "before"))
        return {name for words in places for name in words.split("`")[1::2]}

    def places(self, outline: Outline, of: str = "") -> Iterator[tuple[Meaning, list[Member], str]]:
        """Each place that it gives: a side, the members that it is a side of, and the words for them.

        With `of`, only the place that follows that name in its sentence.
        """
        found = [(span, side) for side in _SIDES for span in spans(self.text, side)] if self.text else []
        if of:
            clause = re.search(rf"(?<!\w){re.escape(of)}(?!\w)(?:[^.;。；\n]|\.(?=\w))*", self.text, re.ASCII)
            found = sorted(one for one in found if clause and clause.start() < one[0][0] < clause.end())[:1]
        for span, side in sorted(found, reverse=True):
            if self.text[: span[0]].endswith(" from "):
                continue  # That is where it was.
            words = object_of(self.text, span)
            named = members_named(words, outline)
            yield side, (named[-1 if object_comes_first(self.text, span) else 0] if named else []), words


@lru_cache(maxsize=16)
def told(text: str) -> Told:
    """The same text is asked about for many hunks, so its reading is kept."""
    return Told(text)


def _passive_subject(before: str) -> str:
    """The words before a verb that say what goes, without an opening clause or a place."""
    if before.count(" ") > _LONGEST_LIST:
        before = re.split(r"(?<=[a-z]), (?=[^,]*$)", before)[-1]
    if before.isascii() and before.startswith(("The ", "the ")):  # As in "the `x` in `f` goes".
        thing = re.split(_PREPOSITION, before)[0]
        before = thing if "`" in thing else before
    return before[-_LONGEST_SUBJECT:]


def is_plain(word: str) -> bool:
    """Whether a word is one that any sentence on code may have."""
    return says_any(word, "code", "filler", "continuation")


def subject_of(words: str) -> str:
    """The words without the owner or the place, which Chinese, Japanese and Korean put first."""
    return re.split(r"的|の|의|:\s|里|中|から|에서", words)[-1]


def short_name(name: str) -> str:
    """The last part of a name, as `total` of `Cart.total`, but the first of Objective-C's `open:error`."""
    if ":" in name and re.fullmatch(r"\w{4,}:\w+", name):
        return name.partition(":")[0]
    return "".join(_names(name)[-1:]) if " " not in name else name


def members_named(text: str, outline: Outline, surely: bool = False) -> list[list[Member]]:
    """For each name in the text that members of the file have, those members.

    With `surely`, a plain word counts only if it is quoted or names a definition.
    """
    found = []
    for word in re.finditer(_MENTION, text, re.ASCII):
        name, quoted = next(filter(None, word.groups())).strip("#[]! ").partition("(")[0], not word["unquoted"]
        if re.fullmatch(_FILLER, name):
            continue
        members = _look_up(name, quoted, outline) or (_imports_of(name, outline) if surely else [])
        if surely and not quoted and name.isalpha() and name.islower() and not outline.language.data:
            kinds = ("function", "type", "import") if "import" in text else ("function", "type")
            members = [member for member in members if member.kind in kinds]
        if members:
            found.append(members)
    return found


def _look_up(name: str, quoted: bool, outline: Outline) -> list[Member]:
    """The members with this name, or with a longer or a shorter form of it."""
    structure, source = outline.source.structure, outline.source.text
    members = structure.named(name) if name in source else []
    if not members and quoted and outline.language.data:
        members = structure.named(f"name={name}")
    is_title = quoted and (" " in name or f'"{name}" {{' in source)  # As a test has it, or a block of Terraform.
    if not members and is_title and name in source:
        members = [member for member in structure.walk() if member.kind == "call" and member.name.endswith(f" {name}")]
    if not members and (f"::{name}(" in source or f") {name}(" in source):  # A method of C++ or Go.
        members = [member for member in structure.walk() if member.name.endswith((f"::{name}", f".{name}"))]
    last = short_name(name)
    if not members and last != name and last in outline.uses and (quoted or "-" not in name):
        members = structure.named(last)
        return [member for member in members if member.label.endswith(name)] or members
    return members


def _imports_of(name: str, outline: Outline) -> list[Member]:
    imports = (member for member in outline.source.structure.root.children if member.kind == "import")
    last_word = _names(name)[-1:]
    return [member for member in imports if last_word and _names(member.name)[-1:] == last_word]


def _names_in(text: str) -> frozenset[str]:
    """Each word of a text, and each thing that it quotes."""
    return frozenset((*_names(text), *_quoted_in(text)))


def _quoted_in(text: str) -> list[str]:
    return [next(filter(None, groups)).strip("#[] ") for groups in re.findall(_QUOTED, text)]


def _titles_in(text: str) -> str:
    """The phrases that a text quotes other than as code, each in double quotes."""
    return " ".join(f'"{title}"' for title in _quoted_in(text) if " " in title and f"`{title}" not in text)
