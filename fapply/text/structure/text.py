"""The lines that members are read from, and what both readers need to know of them."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from functools import cache

from fapply.text.comments import is_comment
from fapply.text.languages import Language
from fapply.text.structure import names
from fapply.text.structure.member import Member

CLOSER = re.compile(r"[)\]}]|</|/?>|(?:end|fi|done|esac)\b(?![:=.(]| =)")
#: A longer line is minified: its members need not begin it.
LONG_LINE = 500
#: The languages of a page's parts. Each reads the plainer ones too.
SCRIPT, STYLE = ".ts", ".scss"
_EMBEDDED = {"script": SCRIPT, "style": STYLE}
_BLOCK_COMMENTS = (("/*", "*/"), ("<!--", "-->"), ("--[=[", "]=]"), ("--[[", "]]"))
#: For the patterns in a language's row. The cache of `re` is slower, and forgets.
compiled = cache(re.compile)


def indentation(line: str) -> int:
    return len(line) - len(line.lstrip())


class Text:
    def __init__(self, lines: Sequence[str], language: Language, gaps: Collection[int] = ()) -> None:
        self.lines = lines
        self.language = language
        self.members = language.members
        #: The lines that stand for code that is not shown.
        self.gaps = frozenset(gaps)

    def is_comment(self, row: int) -> bool:
        line = self.lines[row].lstrip()
        return line.startswith(self.language.comments) and is_comment(line, self.language) and line[:2] != "#!"

    def is_decorator(self, row: int) -> bool:
        line = self.lines[row]
        return bool(
            self.members.decorator and len(line) < LONG_LINE and compiled(self.members.decorator).match(line.strip())
        )

    def attachment(self, row: int, floor: int) -> int | None:
        """The first line of the comment or decorator that ends on this line, if one does at or after `floor`."""
        line = self.lines[row].strip()
        if not line:
            return None
        for opener, closer in _BLOCK_COMMENTS:
            if line.endswith(closer) and opener.startswith(self.language.comments):
                while row > floor and opener not in self.lines[row] and row - 1 not in self.gaps:
                    row -= 1
                return row if self.lines[row].lstrip().startswith((opener, "*")) else None
        if self.is_comment(row) or self.is_decorator(row):
            return row
        if self.members.decorator and line[-1] in ")]>":
            deepest = indentation(self.lines[row]) + bool(CLOSER.match(line))
            for above in range(row - 1, floor - 1, -1):
                if self.lines[above].strip() and indentation(self.lines[above]) < deepest:
                    first = self.lines[above]
                    opens = sum(map(first.count, "([<")) > sum(map(first.count, ")]>"))
                    return above if opens and self.is_decorator(above) else None
        return None

    def trimmed(self, head: int, end: int) -> int:
        """The end of a member without trailing blank lines, and without the comments of the next one."""
        level = indentation(self.lines[head]) if end > head + 1 else 0
        while end > head + 1 and (
            not self.lines[end - 1].strip()
            or (self.is_comment(end - 1) and indentation(self.lines[end - 1]) <= level and self._is_bare(end - 1))
        ):
            end -= 1
        return end

    def embedded(self, member: Member) -> str | None:
        """The file ending for the language of a member's body, if that is another."""
        tag = member.name.partition(" ")[0] if self.members.embeds and member.kind == "element" else ""
        return _EMBEDDED.get(tag)

    def start_of(self, row: int, floor: int) -> int:
        """The first line of the comments and decorators above this one, back to the line `floor` at most."""
        while row > floor and (above := self.attachment(row - 1, floor)) is not None:
            row = above
        return row

    def finish(self, member: Member, floor: int, declared: bool = False) -> Member:
        """Give a member its comments and the rest of its identity."""
        member.start = self.start_of(member.start, floor)
        member.name = self.full_name(member, member.name)
        if member.kind == "function":
            member.signature = self.signature(member, "", declared)
        return member

    def full_name(self, member: Member, name: str, own_text: str = "") -> str:
        """The name with what identifies an item or an element. `own_text` is needed where a member shares a line."""
        name = names.normalised(name)
        if member.kind not in ("item", "element"):
            return name
        text = own_text or "\n".join(self.lines[member.head : min(member.end, member.head + 40)])[: names.REACH]
        if member.kind == "element":
            return names.element_name(name, text)
        return f"{name} {names.item_name(text)}".strip() if not name or text.startswith("[[") else name

    def signature(self, function: Member, own_text: str, declared: bool) -> str:
        text = own_text or "\n".join(self.lines[function.head : function.body])[: names.REACH]
        decorators = "\n".join(line for line in self.lines[function.start : function.head] if line.lstrip()[:1] == "@")
        return names.signature(function.name, decorators, text, self.members.overloads, declared)

    def _is_bare(self, row: int) -> bool:
        return not self.lines[row].rstrip().endswith(("}", ";"))
