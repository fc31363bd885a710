"""Blocks by brackets and indentation, for lines that do not parse as a whole."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from fapply.text.structure.text import CLOSER, Text, indentation

PAIRS = {"(": ")", "[": "]", "{": "}"}
#: Lines that stand left of the block that holds them: preprocessor lines and labels.
_OUTDENTED = re.compile(r"#\s*(?:if|el|endif|pragma|region|endregion)|(?:public|private|protected|\w+ slots):")
_CONTINUES = re.compile(r"\{$|where\b")
_FLAT = re.compile(r'(?:inline )?namespace\b|extern "C"')
#: How many lines a header may have, beside those in its brackets.
_HEADER_LINES = 12


class Block(NamedTuple):
    head: int
    #: The first line after the header.
    body: int
    end: int
    #: The brackets that the header leaves open.
    opens: str


class Layout:
    """Brackets match only within a run of lines that has no gap. Across a gap, indentation decides."""

    def __init__(self, text: Text, rows: range) -> None:
        self.text = text
        #: For each line, the brackets that it leaves open, each with the line that closes it, if one does.
        self.opened: dict[int, list[tuple[str, int | None]]] = {}
        #: Lines that go on with a string or a comment.
        self.quoted: set[int] = set()
        #: Lines that close a bracket which their run did not open.
        self.strays: set[int] = set()
        start = rows.start
        for stop in [*sorted(gap for gap in text.gaps if gap in rows), rows.stop]:
            self._scan(start, stop)
            start = stop + 1

    def blocks(self, rows: range) -> Iterator[Block]:
        """The outermost blocks in these lines. A line that opens nothing is a block too."""
        row = rows.start
        while row < rows.stop:
            if self._is_code(row):
                end = self._end(row, rows.stop)
                yield self._with_header(row, end)
                row = end
            else:
                row += 1

    def _scan(self, start: int, stop: int) -> None:
        language = self.text.language
        source = "\n".join(self.text.lines[start:stop])
        stack: list[tuple[str, int]] = []
        row = start
        for token in _tokens(language.comments, language.name in ("yaml", "ini", "html", "xml", "markup")).findall(
            source
        ):
            if token == "\n":
                row += 1
            elif token in PAIRS:
                stack.append((token, row))
            elif token not in ")]}":
                self.quoted.update(range(row + 1, row + 1 + token.count("\n")))
                row += token.count("\n")
            elif not stack or PAIRS[stack[-1][0]] != token:
                self.strays.add(row)
            elif (opener := stack.pop())[1] < row:
                self.opened.setdefault(opener[1], []).append((opener[0], row))
        for bracket, row in reversed(stack):
            self.opened.setdefault(row, []).append((bracket, None))
        for brackets in self.opened.values():
            brackets.reverse()

    def _is_code(self, row: int) -> bool:
        line = self.text.lines[row].lstrip()
        return (
            bool(line)
            and row not in self.quoted
            and not self.text.is_comment(row)
            and line[:2] not in ("* ", "*/", "*")
        )

    def _end(self, head: int, stop: int) -> int:
        lines, language = self.text.lines, self.text.language
        level, first = indentation(lines[head]), lines[head].lstrip()
        last, row = head, head
        while row < stop:
            line = lines[row].lstrip()
            if row in self.quoted and row == last + 1:
                last = row
            elif row == head or (self._is_code(row) and not _OUTDENTED.match(line)):
                depth = indentation(lines[row]) - level
                if row > head and depth <= 0 and not (depth == 0 and self._goes_on(head, last, row)):
                    if not _FLAT.match(first) or depth < 0 or "{" not in first:
                        break
                    if line.startswith("}") and row in self.strays:
                        return row + 1
                last = row
                # A bracket that closes further left has lost its own closer.
                while reach := [
                    closer
                    for _, closer in self.opened.get(last, ())
                    if closer and closer < stop and indentation(lines[closer]) >= level
                ]:
                    last = max(reach)
                row = last
                ended = indentation(lines[last]) == level and lines[last].rstrip().endswith(("}", ";"))
                if (ended or (last > head and lines[last].startswith("} //", level))) and not language.offside:
                    if last not in self.opened and not lines[last].lstrip().startswith(("<", "case ", "default")):
                        break
            row += 1
        return last + 1

    def _goes_on(self, head: int, last: int, row: int) -> bool:
        """Whether a line at the indentation of a block's first line is part of that block."""
        lines, language = self.text.lines, self.text.language
        first, above, line = lines[head].strip(), lines[last].strip(), lines[row].strip()
        if language.name == "yaml":
            return line.startswith("- ") and not first.startswith("-") and first.partition(" #")[0].endswith(":")
        if CLOSER.match(line):
            finished = indentation(lines[last]) == indentation(lines[head]) and (
                above.startswith(("</", "/>", "end")) or above.endswith((",", ";", "/>")) or "</" in above
            )
            return not finished or last in self.opened
        if language.selectors:
            return above.endswith(",") or line == "{"
        if self.text.members.ending == "end":
            return bool(re.match(r"(?:rescue|ensure|else|elsif|elseif)\b", line))
        if language.name in ("c", "cpp") and last == head == row - 1 and re.fullmatch(r"[\w *&:<>]*[\w*&>]", above):
            return bool(re.match(r"[\w:]+ ?\(", line)) and not above.isupper() and not self.text.is_decorator(head)
        return bool(_CONTINUES.match(line)) and not above.endswith(("}", ",", ";")) and not language.data

    def _with_header(self, head: int, end: int) -> Block:
        lines, text = self.text.lines, self.text
        row, tag = head, lines[head].lstrip().startswith("<")
        braces = not (text.language.offside or text.language.data or text.members.ending == "end")
        for _ in range(_HEADER_LINES * (1 + 3 * tag)):
            bracket, closer = self.opened.get(row, [("", None)])[0]
            line = lines[row].rstrip()
            if closer and closer < end and (tag or (bracket == "(" and (closer < end - 1 or closer in self.opened))):
                row = closer
            elif bracket or row + 1 >= end or row + 1 in text.gaps:
                break
            elif ">" not in line.replace("=>", "") if tag else braces and not line.endswith((";", ":", "=", "=>")):
                row += 1
            else:
                break
        if row not in self.opened and braces and not tag and not lines[row].rstrip().endswith(("=", ";")):
            row = min(row, self.opened.get(head, [("", head)])[0][1] or head)
        opened = [pair for at in range(head, row + 1) for pair in self.opened.get(at, ())]
        return Block(head, row + 1, end, "".join(bracket for bracket, closer in opened if not closer or closer > row))


@cache
def _tokens(comments: tuple[str, ...], wordy: bool) -> re.Pattern[str]:
    """Line breaks, brackets, and the strings and comments that hide brackets. In wordy text only comments count."""
    if wordy:
        return re.compile(r"\n|<!--(?s:.*?)(?:-->|\Z)")
    remarks = [
        r"/\*(?s:.*?)(?:\*/|\Z)" if start == "/*" else rf"(?<![^\s;,{{(]){re.escape(start)}.*" for start in comments
    ]
    strings = [
        r'"""(?s:.*?)"""',
        r"'''(?s:.*?)'''",
        r'"(?:[^"\\\n]|\\(?s:.))*+"?',
        r"'\\?.'|(?<![\w&<])[a-z]{0,2}'(?:[^'\\\n]|\\.){0,300}+'(?!\w)",
        r"`[^`]*+`",
        r"\\.",
    ]
    return re.compile("|".join([r"[\n()\[\]{}]", *remarks, *strings]))
