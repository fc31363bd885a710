"""Blocks by brackets and indentation, for lines that do not parse as a whole."""

from __future__ import annotations

import re
from functools import cache
from operator import itemgetter
from typing import Literal, NamedTuple

from fapply.text.patterns import lazy_compile
from fapply.text.structure.text import CLOSER, LONG_LINE, Text, compiled, indentation

_WHOLE = itemgetter(0)
_PAIRS = {"(": ")", "[": "]", "{": "}"}
#: Lines whose indentation says nothing: the inside of a comment, preprocessor lines and access labels.
_LOOSE = lazy_compile(r"\*(?: |/|$)(?!.*\{$)|# *(?:if|el|endif|pragma|region|endregion)|(?:public|private|protected):$")
#: Lines that go on with the header above them, at its indentation.
_CONTINUES = lazy_compile(r"\{(?:$| *\}$)|: |(?:where|throws)(?: \w|$)")
#: Lines within a block that ends with a word or a tag, at its indentation.
_KEEPS_OPEN = lazy_compile(r">[^<]*$|(?:rescue|ensure|elsif|elseif|else)\b")
#: Blocks whose bodies are often not indented.
_FLAT = lazy_compile(r'(?:(?:inline )?namespace\b|extern "C")[^{}]*\{[^}]*$|<(html|head|body|script|style)\b(?!.*</)')
_INDENTS = lazy_compile(r"(?:- |case |when ).*|.*(?:[:=|]|[-=]>|: &[-\w]+)(?: +(?:#|//).*)?$")
#: How many lines a header may have, beside those in its brackets.
_HEADER_LINES = 30

#: What will end a block: a bracket, a word or tag such as `end`, a fall in indentation, or nothing, as it has ended.
_Awaits = Literal["bracket", "word", "dedent", ""]


class Block(NamedTuple):
    head: int
    #: The first line after the header.
    body: int
    end: int
    closed: bool


class Layout:
    """Brackets match only within a run of lines that has no gap. Across a gap, indentation decides."""

    def __init__(self, text: Text, rows: range) -> None:
        self.text = text
        #: For each line, the brackets that it leaves open, outermost first, each with the line that closes it, if any.
        self.opened: dict[int, list[tuple[str, int | None]]] = {}
        #: Lines that go on with a string or a comment.
        self.quoted: set[int] = set()
        #: Lines that close a bracket which their run did not open.
        self.strays: set[int] = set()
        self._tokens = _tokens(text.language.comments, text.members.wordy)
        start = rows.start
        for stop in [*sorted(gap for gap in text.gaps if gap in rows), rows.stop]:
            self._scan(start, stop)
            start = stop + 1

    def first_block(self, rows: range) -> Block | None:
        """The first block in these lines. A line that opens nothing is a block too."""
        head = next(filter(self._is_code, rows), None)
        if head is None:
            return None
        end, closed = self._end(head, rows.stop)
        return Block(head, self._body(head, end), end, closed)

    def is_whole(self, block: Block) -> bool:
        """Whether the block is shown to its end, with no gap and no bracket unmatched."""
        rows = range(block.head, block.end)
        return block.closed and not any(
            row in self.text.gaps
            or row in self.strays
            or any(at not in rows for _, at in self.opened.get(row, ()) if at)
            for row in rows
        )

    def closers(self, code: str) -> str:
        """What would close the brackets that the code leaves open."""
        stack = []
        for token in map(_WHOLE, self._tokens.finditer(code)):
            if token in _PAIRS:
                stack.append(_PAIRS[token])
            elif stack and token == stack[-1]:
                stack.pop()
        return "".join(reversed(stack))

    def _scan(self, start: int, stop: int) -> None:
        stack: list[tuple[str, int]] = []
        row = start
        for token in map(_WHOLE, self._tokens.finditer("\n".join(self.text.lines[start:stop]))):
            if token == "\n":
                row += 1
            elif token in _PAIRS:
                stack.append((token, row))
            elif token not in ")]}":
                self.quoted.update(range(row + 1, row + 1 + token.count("\n")))
                row += token.count("\n")
            elif not stack or _PAIRS[stack[-1][0]] != token:
                self.strays.add(row)
            elif (opener := stack.pop())[1] < row:
                self.opened.setdefault(opener[1], []).append((opener[0], row))
        for bracket, row in reversed(stack):
            self.opened.setdefault(row, []).append((bracket, None))
        for row in self.opened.keys() & range(start, stop):
            self.opened[row].reverse()

    def _is_code(self, row: int) -> bool:
        line = self.text.lines[row].strip()
        return bool(line) and row not in self.quoted and not self.text.is_comment(row) and not _LOOSE.match(line)

    def _end(self, head: int, stop: int) -> tuple[int, bool]:
        """Where a block ends, and whether it is closed there."""
        lines, level = self.text.lines, indentation(self.text.lines[head])
        # `own` is the last line at the block's own indentation, and `last` its last line of all.
        own = head
        last, awaits = self._statement(head, level, stop)
        if awaits and (flat := _FLAT.match(lines[head].strip()[:LONG_LINE])):
            return self._flat_end(head, stop, flat[1])
        after_gap = False
        for row in range(last + 1, stop):
            after_gap = after_gap or row in self.text.gaps
            if row <= last or not self._is_code(row):
                continue
            line, depth = lines[row].strip(), indentation(lines[row]) - level
            if depth > 0 and (awaits or not (after_gap or lines[last].rstrip().endswith((";", "}")))):
                last, inner = self._statement(row, level + 1, stop)
                awaits = awaits or inner
            elif line == "{" and not awaits and lines[last].strip() == "},":
                break  # The next item of a list.
            elif depth == 0 and self._goes_on(lines[head].strip(), lines[own].strip(), line, awaits):
                stays_open = awaits == "word" and not lines[own].rstrip().endswith("<") and _KEEPS_OPEN.match(line)
                own, (last, now) = row, self._statement(row, level, stop)
                awaits = now or ("word" if stays_open else "")
            else:
                break
            after_gap = False
        if own == head and lines[head].lstrip().startswith("<") and self._body(head, last + 1) > last > head:
            # A tag and its attributes, with no content.
            return last + 1, bool(re.search(r"/>|</", lines[last]))
        return last + 1, awaits in ("", "dedent")

    def _flat_end(self, head: int, stop: int, tag: str | None) -> tuple[int, bool]:
        """The same for a namespace or a part of a page, whose body may not be indented."""
        lines, level = self.text.lines, indentation(self.text.lines[head])
        last, inner = head, 0
        for row in filter(self._is_code, range(head + 1, stop)):
            line, depth = lines[row].strip(), indentation(lines[row]) - level
            if tag and line.startswith(f"</{tag}"):
                return row + 1, True
            if depth < 0 and not tag:
                break
            if not tag and not depth and line[0] == "}" and row in self.strays:
                if not inner:
                    return row + 1, True
                inner -= 1
            inner += not depth and any(closer is None for _, closer in self.opened.get(row, ()))
            last = row
        return last + 1, False

    def _statement(self, row: int, level: int, stop: int) -> tuple[int, _Awaits]:
        """The line on which the brackets and strings of this one have closed, and what is then still awaited."""
        lines, language = self.text.lines, self.text.language
        first, dangling = lines[row].strip()[:LONG_LINE], False
        while True:
            reach = row + (row + 1 in self.quoted and row + 1 < stop)
            for _, closer in self.opened.get(row, ()):
                # A bracket that closes further left has lost its own closer.
                if closer and closer < stop and (indentation(lines[closer]) >= level or closer in self.quoted):
                    reach = max(reach, closer)
                else:
                    dangling = True
            if reach == row:
                break
            row = reach
        if dangling:
            return row, "bracket"
        line = lines[row].strip()[:LONG_LINE]
        if language.blocks and (first.startswith("<") != (self.text.members.ending == "end")):
            opens, closes = (len(compiled(pattern).findall(first)) for pattern in language.blocks)
            if opens > closes and not (line != first and re.search(language.blocks[1], line)):
                return row, "word"
        return row, "word" if line.endswith("<") else "dedent" if _INDENTS.match(line) else ""

    def _goes_on(self, first: str, own: str, line: str, awaits: _Awaits) -> bool:
        """Whether a line at a block's own indentation is part of it. `own` is the block's last such line."""
        language = self.text.language
        if CLOSER.match(line):
            return awaits == ("bracket" if line[0] in ")]}" else "word")
        if language.data:
            # A YAML list may stand at the indentation of its key.
            return (
                language.offside
                and line.startswith("- ")
                and first[0] != "-"
                and first.partition(" #")[0].endswith(":")
            )
        if own.endswith(("}", ";")) or language.offside:
            return False
        if language.selectors:
            return (own.endswith(",") and not awaits) or line == "{"
        if compiled(self.text.members.split_header).fullmatch(own[:LONG_LINE]) and re.match(r"[\w:]+ ?\(", line):
            return True
        if awaits == "word":
            return bool(_KEEPS_OPEN.match(line))
        return bool(_CONTINUES.match(line)) and (not own.endswith(",") or own.startswith(":"))

    def _body(self, head: int, end: int) -> int:
        """The first line after a block's header."""
        lines, text = self.text.lines, self.text
        tag = lines[head].lstrip().startswith("<")
        braces = not (text.language.offside or text.language.data or text.members.ending == "end")
        row = settled = head
        for _ in range(_HEADER_LINES):
            bracket, closer = self.opened.get(row, [("", None)])[0]
            line = lines[row].rstrip()
            if bracket == "(" and not closer:
                closer = self._parameters_end(head, row, end)
            if closer and closer < end and (tag or (bracket == "(" and (closer < end - 1 or closer in self.opened))):
                row = settled = closer
            elif bracket or (tag and ">" in line.replace("=>", "")) or line.endswith(("=", "=>", "->")):
                return row + 1
            elif row + 1 < end and (tag or (braces and row + 1 not in text.gaps and not re.search(r";$|[^)]:$", line))):
                row += 1
            else:
                break
        return (row if tag else settled) + 1

    def _parameters_end(self, head: int, row: int, end: int) -> int | None:
        """The line that closes a list of parameters with a gap in it, and opens the body."""
        lines, level = self.text.lines, indentation(self.text.lines[head])
        found = next((at for at in range(row + 1, end) if lines[at].strip() and indentation(lines[at]) == level), None)
        return found if found and re.match(r"[}\]]*[^(]*\).*[{:]$", lines[found].strip()[:200]) else None


@cache
def _tokens(comments: tuple[str, ...], wordy: bool) -> re.Pattern[str]:
    """Line breaks, brackets, and the strings and comments that hide brackets. In wordy text only comments count."""
    if wordy:
        return re.compile(r"\n|<!--(?s:.*?)(?:-->|\Z)")
    remarks = [
        r"/\*(?s:.*?)(?:\*/|\Z)" if start == "/*" else rf"(?<![^\s;,{{]){re.escape(start)}(?![{{\[]).*"
        for start in comments
    ]
    remarks += [r"--\[(?P<level>=*)\[(?s:.*?)(?:\](?P=level)\]|\Z)"] * ("--" in comments)
    strings = [
        r'"""(?s:.*?)"""',
        r"'''(?s:.*?)'''",
        r'"(?:[^"\\\n]|\\(?s:.))*+"?',
        r"'\\?.'|(?<![\w&<])[a-z]{0,2}'(?:[^'\\\n]|\\.){0,300}+'(?!\w)",
        r"`[^`]*+`",
        r"<<[-~]?['\"]?(?P<tag>[A-Z_]{3,30})['\"]?\n(?s:.*?)(?:^[ \t]*+(?P=tag)\b|\Z)",
        r"\\.",
    ]
    return re.compile("|".join([r"[\n()\[\]{}]", *remarks, *strings]), re.M)
