"""Members from lines that do not parse as a whole: a piece of a snippet, a macro, or code that the grammar lags on.

The lines are cut into blocks. A block that is whole is parsed inside a parent that suits it. Of any other, only the
header is parsed, with its brackets closed, and its body is cut in turn. A header that does not parse is matched against
the row's patterns.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from fapply.text.languages import language_of
from fapply.text.member_rules import CONTROL, Patterns, Wrapper
from fapply.text.parsing import error_nodes, parse
from fapply.text.patterns import lazy_compile
from fapply.text.structure.layout import Block, Layout
from fapply.text.structure.member import Member
from fapply.text.structure.nodes import NodeReader
from fapply.text.structure.templates import template_parts
from fapply.text.structure.text import CLOSER, LONG_LINE, SCRIPT, STYLE, Text, compiled, indentation

if TYPE_CHECKING:
    from tree_sitter import Node

#: Blocks that are nested deeper are not read.
_DEEPEST = 50
#: Each level of a template's macros and blocks takes a pass over its lines, so deeper ones are plain lines.
_DEEPEST_PART = 5
#: Past this many characters, the headers around a block are no longer parsed with it.
_CONTEXT = 2000
#: How the lines of a page start, if they are markup, and if they are styles. The rest is script.
_MARKUP = lazy_compile(r"""<|\{[#:/{@%]|[-\w:@.#]+=["'{]""")
_STYLE = lazy_compile(
    r"(?!(?:export|import|class|interface|enum|try|else|do|declare|const|let|var|return)\b|\w+: \{)"
    r"(?:[.#&*:][-\w:. ][^=]*[{,]$|@(?:media|keyframes)|[.#]?[-\w][-\w ,>.:#]*\{|[-a-z]+:(?: [^=]*;)?$)"
)


def read_lines(text: Text, rows: range, parent: Member | None = None, depth: int = 0) -> list[Member]:
    """The outermost members in these lines, which are the body of `parent`, or lie in `depth` parts of a template."""
    if parent and (part := text.embedded(parent)):
        text = Text(text.lines, language_of(part), text.gaps)
    found: list[Member] = []
    row = rows.start
    for kind, name, head, end, closed in template_parts(text.lines, rows) if depth < _DEEPEST_PART else ():
        found += read_lines(text, range(row, head))
        closer = max(end - closed, head + 1)
        member = Member(kind, name, head, end, partial(read_lines, text, range(head + 1, closer), None, depth + 1))
        member.closer, member.closed = closer, closed
        found.append(member)
        row = end
    rest = range(row, rows.stop)
    return found + (_BlockReader(text, rest).sections(rest) if rest else [])


class _BlockReader:
    def __init__(self, text: Text, rows: range) -> None:
        self.text = text
        self.rows = rows
        self.layout = Layout(text, rows)
        self.parts: dict[str, _BlockReader] = {}

    def sections(self, rows: range) -> list[Member]:
        """The members before the first section, and then the sections, in a language that has them."""
        text = self.text
        heads = [
            (row, named)
            for row in (rows if text.members.sections else ())
            if row not in self.layout.quoted and (named := _match(text.members.sections, text.lines[row].rstrip()))
        ]
        found = self.members(range(rows.start, heads[0][0] if heads else rows.stop))
        for (head, named), (stop, _) in pairwise([*heads, (rows.stop, ("", ""))]):
            end = text.trimmed(head, stop)
            section = Member(*named, head, end, partial(self.members, range(head + 1, end)))
            found.append(text.finish(section, found[-1].end if found else rows.start))
        return found

    def members(self, rows: range, context: Wrapper | None = None, depth: int = 0) -> list[Member]:
        """`context` is the headers of the blocks that hold the lines, if they are known to parse."""
        found: list[Member] = []
        lines, row = self.text.lines, rows.start
        level = min((indentation(lines[row]) for row in rows if lines[row].strip()), default=0) if context else 0
        while depth < _DEEPEST and (block := self.layout.first_block(range(row, rows.stop))):
            first = lines[block.head].strip()[:LONG_LINE]
            reader = self._reader_for(first, block.head)
            if reader is not self:
                block = reader.layout.first_block(range(block.head, rows.stop)) or block
            # A block further right, or a statement, may be in a member whose header is not shown.
            direct = context and indentation(lines[block.head]) == level and not compiled(CONTROL).match(first)
            if not reader.text.is_decorator(block.head):
                found += reader._read(block, context if direct else None, found[-1].end if found else rows.start, depth)
            row = block.end
        return found

    def _reader_for(self, first: str, row: int) -> _BlockReader:
        """A page's snippet may show script or styles without their tag."""
        if not self.text.members.embeds or _MARKUP.match(first) or not re.search(r"[{(;=]|,$|^\w+: ", first):
            return self
        part = STYLE if _STYLE.match(first) else SCRIPT
        if part not in self.parts or row < self.parts[part].rows.start:
            text = Text(self.text.lines, language_of(part), self.text.gaps)
            self.parts[part] = _BlockReader(text, range(row, self.rows.stop))
        return self.parts[part]

    def _read(self, block: Block, context: Wrapper | None, floor: int, depth: int) -> list[Member]:
        text, (head, body, end, closed) = self.text, block
        first = text.lines[head].strip()[:LONG_LINE]
        if CLOSER.match(first):
            return self.members(range(head + 1, end), None, depth + 1)
        if text.language.grammar and self.layout.is_whole(block):
            for reader, root, _ in self._parses(head, "\n".join(text.lines[head:end]), "", context):
                if (found := reader.members(root, range(head, end), floor)) is not None:
                    return found
        named, inner = self._header(block, context)
        if not named:
            return self.members(range(body if inner else head + 1, end), inner, depth + 1)
        member = Member(*named, head, end, lambda: self._children(member, inner, depth + 1))
        member.body, member.closed = body, closed
        last = text.lines[end - 1]
        if closed and end > body and CLOSER.match(last.lstrip()) and indentation(last) <= indentation(text.lines[head]):
            member.closer -= 1
        declared = bool(text.members.declarations) and last.rstrip().endswith(";") and "}" not in last
        return [text.finish(member, floor, declared=closed and declared)]

    def _children(self, member: Member, context: Wrapper | None, depth: int) -> list[Member]:
        text, rows = self.text, range(member.body, member.closer)
        if text.embedded(member):
            return read_lines(text, rows, member)
        if member.kind == "item" and (line := text.lines[member.head]).lstrip().startswith("- "):
            # The first key of a YAML item stands on the line of the dash.
            lines = [*text.lines[: member.head], line.replace("-", " ", 1), *text.lines[member.head + 1 : member.end]]
            return read_lines(Text(lines, text.language, text.gaps), range(member.head, member.end))
        if not text.members.nests or re.search(r": [|>][-+]?$", text.lines[member.head].rstrip()):
            return []
        # A tag's attributes, and the properties in a class's parameters, stand in the header.
        in_header = member.kind == "element" or (member.kind == "type" and text.lines[member.head].endswith("("))
        header = range(member.head + 1, member.body if in_header else 0)
        return self.members(header, None, depth) + self.members(rows, context, depth)

    def _header(self, block: Block, context: Wrapper | None) -> tuple[tuple[str, str] | None, Wrapper | None]:
        """A block's kind and name, if it is a member, and the context of its body."""
        text = self.text
        header = "\n".join(text.lines[block.head : block.body])
        if text.language.blocks and not text.members.ending and (tag := re.match(r"\s*<([-\w.:]*)", header)):
            return ("element", tag[1]) if tag[1] else None, None
        for after in self._completions(block, header):
            for reader, root, wrapper in self._parses(block.head, header, after, context):
                inner = Wrapper(f"{wrapper.before}\n{header}".lstrip("\n"), f"{after}\n{wrapper.after}")
                holds = CLOSER.match(after.lstrip()) and len(inner.before) < _CONTEXT
                return reader.header(root, block.head), inner if holds else None
        return _match(text.members.headers, " ".join(header[: LONG_LINE * 4].split())), None

    def _completions(self, block: Block, header: str) -> Iterator[str]:
        """Texts that may make a header parse without its body, the likeliest first."""
        lines, ending = self.text.lines, self.text.members.ending
        level = indentation(lines[block.head])
        # The closing lines may hold the name, as in `} from "./cart"`.
        own = "\n".join(
            line for line in lines[block.body : block.end] if indentation(line) == level and CLOSER.match(line, level)
        )
        if own:
            yield own + self.layout.closers(f"{header}\n{own}")
        closers = self.layout.closers(header)
        if closers:
            yield closers
            yield "w" + closers
        if ending:
            yield lines[block.head][:level] + " " + ending + closers
        if not closers:
            yield ""

    def _parses(
        self, head: int, code: str, after: str, context: Wrapper | None
    ) -> Iterator[tuple[NodeReader, Node, Wrapper]]:
        """The clean parses of code that starts on the line `head`, in each parent that suits it."""
        text = self.text
        if not text.language.grammar:
            return
        code = f"{code}\n{after}".rstrip()
        first = text.lines[head].strip()[:LONG_LINE]
        if code.partition("\n")[2].lstrip().startswith("{\n") and first.endswith(")"):
            first += "\n{"  # In JavaScript, that would also parse as a call and a block.
        suited = [wrapper for wrapper in text.members.wrappers if compiled(wrapper.cue).match(first)]
        if not text.members.trailing_commas and (code.endswith(",") or indentation(code)):
            # It is an entry of a list, though it may parse as a whole document too.
            code = code.removesuffix(",")
            suited.sort(key=lambda wrapper: not wrapper.before)
        for wrapper in [context, *suited] if context else suited:
            before = wrapper.before + "\n" if wrapper.before else ""
            opening = before + (" " + code.replace("\n", "\n ") if wrapper.before.endswith(":") else code)
            source = f"{opening}\n{wrapper.after}\n"
            tree = parse(source, text.language.grammar)
            # Only the last semicolon may be missing.
            length = len(opening.encode(errors="replace"))
            if tree and all(node.type == ";" and node.start_byte >= length for node in error_nodes(tree.root_node)):
                shift = head - before.count("\n")
                yield NodeReader(text, source, shift, partial(read_lines, text)), tree.root_node, wrapper


def _match(patterns: Patterns, header: str) -> tuple[str, str] | None:
    for kind, pattern, *name in patterns:
        if found := compiled(pattern).match(header[:LONG_LINE]):
            return kind, found.expand(name[0]) if name else found.groupdict().get("name") or "default" * (kind == "arm")
    return None
