"""Members from lines that do not parse as a whole: a piece of a snippet, a macro, or code that the grammar lags on.

The lines are cut into blocks. A block that is complete is parsed inside a parent that suits it. Of any other, only the
header is parsed, with its brackets closed, and its body is cut in turn. A header that does not parse is matched against
the row's patterns.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import pairwise
from typing import TYPE_CHECKING

from fapply.text.languages import language_of
from fapply.text.member_rules import Wrapper
from fapply.text.parsing import error_nodes, parse
from fapply.text.structure.layout import PAIRS, Block, Layout
from fapply.text.structure.member import Member
from fapply.text.structure.nodes import NodeReader
from fapply.text.structure.text import CLOSER, LONG_LINE, Text, indentation

if TYPE_CHECKING:
    from tree_sitter import Node

#: How many blocks that are no members, one inside the other, are looked through.
_DEEPEST = 40
_STYLE = re.compile(r"[.#&*@:\[][^=(]*[{,]$|@media|[-\w]+[-\w ,>.:]* \{$|[a-z-]+: [^=]*;$")
_SCRIPT = re.compile(r"(?:export|import|class|interface|enum|try|else|do|declare)\b|\w+: \{")


def read_lines(text: Text, rows: range, parent: Member | None = None) -> list[Member]:
    """The outermost members in these lines, which are the body of `parent` if that is given."""
    if (
        parent
        and parent.kind == "element"
        and parent.name.split()[0] in ("script", "style")
        and "<!--" in text.language.comments
    ):
        return _embedded(text, rows, parent.name.startswith("style"))
    return _BlockReader(text, rows).sections(rows) if rows else []


def _embedded(text: Text, rows: range, style: bool) -> list[Member]:
    return read_lines(Text(text.lines, language_of(".scss" if style else ".ts"), text.gaps), rows)


class _BlockReader:
    def __init__(self, text: Text, rows: range) -> None:
        self.text = text
        self.rows = rows

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.text, self.rows)

    def sections(self, rows: range) -> list[Member]:
        text = self.text
        heads = [
            (row, named)
            for row in (rows if text.members.sections else ())
            if row not in self.layout.quoted and (named := _match(text.members.sections, text.lines[row].rstrip()))
        ]
        found = self.members(range(rows.start, heads[0][0] if heads else rows.stop), None)
        for (head, named), (stop, _) in pairwise([*heads, (rows.stop, ("", ""))]):
            end = text.trimmed(head, stop)
            section = Member(*named, head, end, partial(self.members, range(head + 1, end), None))
            found.append(text.finish(section, found[-1].end if found else rows.start))
        return found

    def members(self, rows: range, context: Wrapper | None, depth: int = 0) -> list[Member]:
        """`context` is the headers of the blocks that hold the lines, if they are known to parse."""
        found: list[Member] = []
        for block in self.layout.blocks(rows) if depth < _DEEPEST else ():
            if not self.text.is_decorator(block.head):
                found += self._read(block, context, found[-1].end if found else rows.start, depth)
        return found

    def _read(self, block: Block, context: Wrapper | None, floor: int, depth: int) -> list[Member]:
        text, (head, body, end, opens) = self.text, block
        first = text.lines[head].strip()
        if CLOSER.match(first):
            return self.members(range(head + 1, end), None, depth + 1)
        if (
            text.language.name == "markup"
            and not depth
            and not context
            and not re.match(r"""<|\{[#:/{@]|\S+=["'{]""", first)
        ):
            return _embedded(text, range(floor, end), bool(_STYLE.match(first)) and not _SCRIPT.match(first))
        if self._is_complete(block):
            for reader, root, _ in self._parses(head, "\n".join(text.lines[head:end]), "", context):
                if (found := reader.members(root, range(head, end), floor)) is not None:
                    return found
        named, inner = self._header(block, context)
        if not named:
            return self.members(range(head + 1 if inner is None else body, end), inner, depth + 1)
        member = Member(*named, head, end, lambda: self._children(member, inner))
        member.body = body
        last = text.lines[end - 1]
        if end > body and CLOSER.match(last.lstrip()) and indentation(last) <= indentation(text.lines[head]):
            member.closer -= 1
        elif opens:
            member.closed = all(closer for _, closer in self.layout.opened.get(body - 1, ()))
        elif member.kind == "element":
            member.closed = bool(re.search(r"</|/>", last)) and (
                end == body or indentation(last) <= indentation(text.lines[head])
            )
        elif text.members.ending == "end" and member.kind in ("function", "type", "call"):
            member.closed = bool(re.search(r"\bend\b", last)) and end == body
        declared = not opens and last.rstrip().endswith(";") and text.language.name in ("c", "cpp", "typescript", "tsx")
        return [text.finish(member, floor, declared=declared)]

    def _children(self, member: Member, context: Wrapper | None) -> list[Member]:
        text = self.text
        if member.kind == "element" and member.name.split()[0] in ("script", "style"):
            return read_lines(text, range(member.body, member.closer), member)
        if member.kind == "item" and (line := text.lines[member.head]).lstrip().startswith("- "):
            # The first key of a YAML item stands on the line of the dash.
            lines = [*text.lines[: member.head], line.replace("-", " ", 1), *text.lines[member.head + 1 : member.end]]
            return read_lines(Text(lines, text.language, text.gaps), range(member.head, member.end))
        if text.language.name in ("make", "ini", "requirements", "docker"):
            return []
        attributes = self.members(range(member.head + 1, member.body), None, 1) if member.kind == "element" else []
        return attributes + self.members(range(member.body, member.closer), context, 1)

    def _is_complete(self, block: Block) -> bool:
        rows, layout = range(block.head, block.end), self.layout
        first, last = self.text.lines[block.head].strip(), self.text.lines[block.end - 1]
        if first.startswith("<") and not re.search(r"</|/>", last):
            return False
        return not any(
            row in self.text.gaps
            or row in layout.strays
            or not all(at and at in rows for _, at in layout.opened.get(row, ()))
            for row in rows
        )

    def _header(self, block: Block, context: Wrapper | None) -> tuple[tuple[str, str] | None, Wrapper | None]:
        """A block's kind and name, if it is a member, and the context of its body."""
        text = self.text
        header = "\n".join(text.lines[block.head : block.body])
        closers = "".join(PAIRS[bracket] for bracket in reversed(block.opens))
        tag = re.match(r"\s*<([-\w.:]*)", header)
        if tag and text.language.blocks:
            return ("element", tag[1]) if tag[1] else None, None
        ending = text.members.ending
        endings = [closers] if closers else []
        if ending and not (closers and ending != "end"):
            endings.insert(0 if "function" in header else 1, " " * (indentation(header) + 1) + ending + closers)
        for after in endings or [""]:
            for reader, root, wrapper in self._parses(block.head, header, after, context):
                inner = Wrapper(f"{wrapper.before}\n{header}".lstrip("\n"), f"{after}\n{wrapper.after}")
                if ending == "pass" and not closers:
                    inner = None
                return reader.header(root, range(block.head, block.body)), inner if after else None
        return _match(text.members.headers, " ".join(header[:LONG_LINE].split())), None

    def _parses(
        self, head: int, code: str, after: str, context: Wrapper | None
    ) -> Iterator[tuple[NodeReader, Node, Wrapper]]:
        """The clean parses of code that starts on the line `head`, in each parent that suits it."""
        text = self.text
        first = text.lines[head].strip()[:LONG_LINE]
        if not text.language.grammar:
            return
        if text.language.name in ("json", "sql"):
            code = code.rstrip().removesuffix(",") if not after else code
        suited = [wrapper for wrapper in text.members.wrappers if re.match(wrapper.cue, first)]
        for wrapper in [context, *suited] if context else suited:
            before = wrapper.before + "\n" if wrapper.before else ""
            source = f"{before}{code}\n{after}\n{wrapper.after}\n"
            tree = parse(source, text.language.grammar)
            if tree and all(node.is_missing and node.type in ";," for node in error_nodes(tree.root_node)):
                yield (
                    NodeReader(text, source, head - before.count("\n"), partial(read_lines, text)),
                    tree.root_node,
                    wrapper,
                )


def _match(patterns: tuple[tuple[str, str], ...], header: str) -> tuple[str, str] | None:
    for kind, pattern in patterns:
        if found := re.match(pattern, header[:LONG_LINE]):
            name = ".".join(filter(None, found.groupdict().values()))
            return kind, name or "default" * (kind == "arm")
    return None
