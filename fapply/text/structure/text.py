"""The lines that members are read from, and what both readers need to know of them."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from fapply.text.languages import Language
from fapply.text.structure import names
from fapply.text.structure.member import Member

CLOSER = re.compile(r"[)\]}]|</|/?>|(?:end|fi|done|esac)\b(?![:=.(]| =)")
#: A longer line is minified: its members need not begin it.
LONG_LINE = 500
#: The languages of a page's parts. Each reads the plainer ones too.
SCRIPT, STYLE = ".ts", ".scss"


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
        return line.startswith(self.language.comments) and not line.startswith("#!")

    def is_decorator(self, row: int) -> bool:
        line = self.lines[row]
        return bool(self.members.decorator and len(line) < LONG_LINE and re.match(self.members.decorator, line.strip()))

    def attachment(self, row: int, floor: int) -> int | None:
        """The first line of the comment or decorator that ends on this line, if one does at or after `floor`."""
        line = self.lines[row].strip()
        if not line:
            return None
        for opener, closer in (("/*", "*/"), ("<!--", "-->")):
            if line.endswith(closer) and opener in self.language.comments:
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
        return {"script": SCRIPT, "style": STYLE}.get(tag)

    def attach(self, member: Member, floor: int) -> None:
        """Give a member its comments and decorators, back to the line `floor` at most."""
        while member.start > floor and (above := self.attachment(member.start - 1, floor)) is not None:
            member.start = above

    def finish(self, member: Member, floor: int, own_text: str = "", declared: bool = False) -> Member:
        """Give a member its comments and the rest of its identity. `own_text` is needed where it shares a line."""
        self.attach(member, floor)
        member.name = names.normalised(member.name)
        if member.kind not in ("function", "item", "element"):
            return member
        end = member.body if member.kind == "function" else min(member.end, member.head + 40)
        text = own_text or "\n".join(self.lines[member.head : end])[: names.REACH]
        if member.kind == "function":
            decorators = "\n".join(line for line in self.lines[member.start : member.head] if line.lstrip()[:1] == "@")
            member.signature = names.signature(member.name, decorators, text, self.members.overloads, declared)
        elif member.kind == "element":
            member.name = names.element_name(member.name, text)
        elif not member.name or text.startswith("[["):
            member.name = f"{member.name} {names.item_name(text)}".strip()
        return member

    def _is_bare(self, row: int) -> bool:
        return not self.lines[row].rstrip().endswith(("}", ";"))
