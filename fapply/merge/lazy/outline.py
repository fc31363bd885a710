"""The file as the merger sees it: its lines that are not blank, how they nest, and where each line and name occurs."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice, pairwise, takewhile

from fapply.merge.lazy.shapes import Shape, Shapes, key_of, names_of
from fapply.merge.plan import Source
from fapply.text.comments import block_comments
from fapply.text.indentation import margin_of
from fapply.text.index import LineIndex
from fapply.text.languages import language_of
from fapply.text.structure import Member

TAB = 4
#: Members that have a body of their own, and a name by which people speak of them.
DEFINITIONS = ("type", "function", "rule", "section", "call")
#: So many lines tell how the file is indented. No level is wider than this.
_SAMPLE, _WIDEST_STEP = 2000, 8
#: How far below a directive the code is looked for, and how far above its end a block comment may start.
_MOST_DIRECTIVES, _LONGEST_COMMENT = 9, 99


def holds_definitions(member: Member) -> bool:
    """Whether a member's children stand side by side, and are not the steps of one body."""
    holds_code = member.kind == "element" and member.name in ("script", "style")
    return holds_code or member.kind in ("file", "type", "section")


def is_label(key: str) -> bool:
    """Whether a line may stand level with the header of its block, as `case 1:`, `public:` and `fail:` do."""
    return key.endswith(":") and (
        key[:-1].isidentifier() or key.startswith(("case ", "public", "private", "protected"))
    )


def indent_of(line: str) -> int:
    width = len(line) - len(line.lstrip())
    return len(line[:width].expandtabs(TAB)) if "\t" in line else width


def steps_of(lines: Iterable[tuple[tuple[str, int], tuple[str, int]]]) -> Counter[int]:
    """How often a block's first line is indented by each width, among neighbours given as text and indent."""
    return _count_steps(lower - upper for (key, upper), (_, lower) in lines if key[-1] in "{:>")


def _count_steps(widths: Iterable[int]) -> Counter[int]:
    return Counter(width for width in widths if 1 < width <= _WIDEST_STEP)


class Outline(LineIndex):
    def __init__(self, source: Source) -> None:
        super().__init__(source.lines, key_of)
        self.source = source
        self.language = language_of(source.path)
        self.shape_of = Shapes(self.language)
        self.texts = [source.lines[row] for row in self.rows]
        self.size = len(self.rows)
        #: Has one more entry, for the end of the file, which closes every block.
        self.indents = [*map(indent_of, self.texts), 0]
        self._shapes: dict[int, Shape] = {}
        self._block_ends: dict[int, int] = {}
        self._statement_ends: dict[int, int] = {}
        self._tells_apart: dict[str, bool] = {}
        self._members: dict[int, list[Member]] = {}
        #: The positions of each key.
        self.places: dict[str, list[int]] = {}
        for position, key in enumerate(self.keys):
            self.places.setdefault(key, []).append(position)
        self._note_comments()

    def _note_comments(self) -> None:
        """Take the lines of block comments for comments, but not one that is code elsewhere: a text has one shape."""
        blocks = [] if self.language.prose else list(block_comments(self.keys, self.language))
        inside = {at for block in blocks for at in block}

        def is_only_comment(key: str) -> bool:
            return key not in self.shape_of and inside.issuperset(self.places[key])

        for block in blocks:
            self.shape_of.note_comment(self.keys[block.start : block.stop], is_only_comment)

    def shape(self, position: int) -> Shape:
        """Outside the file, that of an empty line."""
        try:
            return self._shapes[position]
        except KeyError:
            shape = self._shapes[position] = self.shape_of[self.keys[position] if 0 <= position < self.size else ""]
            return shape

    def span(self, member: Member) -> range:
        """The member's positions. A comment directly above the first import is the file's, and not among them."""
        start = member.head if member.is_import and not member.start else member.start
        return range(self.position(start), self.position(member.end))

    def stands_alone(self, member: Member) -> bool:
        """Whether a name means this member wherever it is said. A key or a variable in a function is one of many."""
        nested = member.parent and member.parent.kind not in ("file", "type", "section")
        return member.kind != "element" and (member.kind in DEFINITIONS or not nested or self.language.data)

    def texts_at(self, span: range, margin: str) -> list[str]:
        """These lines, moved so that the first has this margin."""
        texts = self.texts[span.start : span.stop]
        return [margin + text[len(margin_of(texts[0])) :] for text in texts]

    def is_docstring(self, span: range) -> bool:
        return self.shape(span.start).job == "doc" and self.statement_end(span.start) == span.stop

    def members_at(self, position: int) -> list[Member]:
        """The members that hold a line, outermost first."""
        if position not in self._members:
            self._members[position] = self.source.structure.at(self.rows[position]) if 0 <= position < self.size else []
        return self._members[position]

    def members_in(self, start: int, end: int) -> Iterator[Member]:
        """The outermost members whose header and end both lie in these positions."""
        while start < end:
            whole = (m for m in self.members_at(start) if m.head >= self.rows[start] and self.position(m.end) <= end)
            member = next(whole, None)
            if member:
                yield member
            start = max(start + 1, self.position(member.end) if member else 0)

    # How the lines nest.

    def net(self, start: int, end: int) -> int:
        """How many blocks these lines leave open."""
        return sum(self.shape_of[key].net for key in self.keys[start:end])

    def starts_branch(self, position: int) -> bool:
        """Whether a line closes one block and opens the next, as `} else {` does."""
        shape = self.shape(position)
        return shape.closes and shape.opens

    def parent(self, position: int) -> int:
        """The line that this one is indented under, or -1."""
        indent = self.indents[position]
        above = range(position - 1, -1, -1) if indent else ()
        return next((at for at in above if self.indents[at] < indent and not self._is_directive(at)), -1)

    def block_end(self, position: int) -> int:
        """The first line below that is not indented under this one: its closer, if it has one."""
        if position not in self._block_ends:
            self._block_ends[position] = self._block_end(position)
        return self._block_ends[position]

    def _block_end(self, position: int) -> int:
        indent, end = self.indents[position], position + 1
        if self.keys[end : end + 1] == ["{"] and self.indents[end] == indent:
            end += 1
        has_labels = end < self.size and self.keys[end - 1].endswith("{")
        while end < self.size and (
            self.indents[end] > indent
            or self._is_directive(end)
            or (has_labels and self.indents[end] == indent and is_label(self.keys[end]))
        ):
            end += 1
        return end

    def statement_end(self, position: int) -> int:
        """The first line below this one's statement, with its `else` branches and its closer."""
        if position not in self._statement_ends:
            self._statement_ends[position] = self._statement_end(position)
        return self._statement_ends[position]

    def _statement_end(self, position: int) -> int:
        if self.shape(position).quotes:
            return next((at for at in range(position + 1, self.size) if self.shape(at).quotes), position) + 1
        end = self.block_end(position)
        while self._is_closer_of(position, end):
            position, end = end, self.block_end(end)
            if not self.shape(position).opens and self.keys[end : end + 1] not in (["else {"], ["else"]):
                break
        return end

    def _is_closer_of(self, header: int, at: int) -> bool:
        """Whether the first line below a block belongs to that block's statement, and not to an outer one."""
        if at >= self.size or self.indents[at] != self.indents[header]:
            return False
        head, line = self.shape(header), self.shape(at)
        closes_outer = at == header + 1 and not head.opens and line.net < 0
        return line.closes and head.net >= 0 and not closes_outer

    def _is_directive(self, position: int) -> bool:
        """A line such as `#ifdef` stands at the margin, however deep its block is."""
        return not self.indents[position] and self.keys[position][0] == "#" and self._goes_on_indented(position)

    def _goes_on_indented(self, position: int) -> bool:
        code = (at for at in range(position, min(position + _MOST_DIRECTIVES, self.size)) if self.keys[at][0] != "#")
        following = next(code, self.size)
        return not self.language.prose and bool(self.indents[following] or self.shape(following).closes)

    def lead(self, position: int) -> int:
        """The first of the comments and decorators that belong to this line."""
        for member in self.members_at(position):
            if member.start <= self.rows[position] <= member.head:
                return self.span(member).start
        while position and not self.blanks_before(position) and self.shape(position - 1).job == "comment":
            position -= 1
            if self.shape(position).net < 0:  # The lines of a block comment need not look like comments.
                above = range(position, max(-1, position - _LONGEST_COMMENT), -1)
                openers = (at for at in above if self.shape(at).job == "comment" and self.shape(at).net > 0)
                position = next(openers, position)
        return position

    def blanks_before(self, position: int) -> int:
        row = self.rows[position] if position < self.size else len(self.source.lines)
        return row - (self.rows[position - 1] + 1 if position else 0)

    # What the whole file has.

    @cached_property
    def uses(self) -> Counter[str]:
        """How often the file has each name."""
        return Counter(names_of(self.source.text))

    def has_once(self, key: str) -> bool:
        return len(self.places.get(key, ())) == 1

    @cached_property
    def sorted_keys(self) -> list[str]:
        return sorted(self.places)

    def starting_with(self, text: str) -> Iterator[str]:
        keys = (self.sorted_keys[at] for at in range(bisect_left(self.sorted_keys, text), len(self.sorted_keys)))
        return takewhile(lambda key: key.startswith(text), keys)

    def starts_one_line(self, start: str) -> bool:
        return len(list(islice(self.starting_with(start), 2))) == 1

    def tells_apart(self, start: str) -> bool:
        """Whether several lines start with this text, and no two of them are equal."""
        if start not in self._tells_apart:
            keys = list(self.starting_with(start))
            self._tells_apart[start] = len(keys) > 1 and all(map(self.has_once, keys))
        return self._tells_apart[start]

    @cached_property
    def step(self) -> int:
        """The width of one level of indentation."""
        indents = self.indents[:_SAMPLE]
        steps = steps_of(pairwise(zip(self.keys, indents, strict=False)))
        steps = steps or _count_steps(lower - upper for upper, lower in pairwise(indents))
        return steps.most_common(1)[0][0] if steps else TAB

    @cached_property
    def tabs(self) -> bool | None:
        """Whether the file is indented with tabs. None if it has no indented line."""
        sample = zip(self.texts, self.indents[:_SAMPLE], strict=False)
        firsts = Counter(text[0] for text, indent in sample if indent > 1)
        return firsts["\t"] > firsts[" "] if firsts else None

    def margin(self, width: int) -> str:
        """An indentation of this width in the file's style."""
        width = max(width, 0)
        return "\t" * (width // TAB) + " " * (width % TAB) if self.tabs else " " * width
