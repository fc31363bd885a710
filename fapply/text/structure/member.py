"""A member: a part of a file that has an identity and an extent."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence


class Member:
    """Lines count from 0, and `start <= head < body <= closer <= end`."""

    def __init__(self, kind: str, name: str, head: int, end: int, read: Callable[[], list[Member]] = list) -> None:
        #: "file", "type", "function", "variable", "import", "key", "item", "arm", "rule", "element", "section",
        #: "column" or "call".
        self.kind = kind
        #: Empty for a list item that has no identifying key.
        self.name = name
        #: What tells namesakes apart, such as the types of an overload's parameters.
        self.signature = ""
        #: The first line of its comments, decorators and attributes.
        self.start = head
        #: The line on which the member itself begins.
        self.head = head
        #: The first line after its header.
        self.body = min(head + 1, end)
        #: Its closing line, or `end` if it has none.
        self.closer = end
        #: The line after its last.
        self.end = end
        #: False if the text stops before the member's closer.
        self.closed = True
        self.parent: Member | None = None
        self._read = read
        self._children: list[Member] | None = None

    @property
    def children(self) -> list[Member]:
        """The nearest members inside this one, in order. They are read when first asked for."""
        if self._children is None:
            self._children = self.adopt(self._read_children())
        return self._children

    @property
    def is_read(self) -> bool:
        """Whether all of its children have been read."""
        return self._children is not None

    def children_near(self, rows: Sequence[int]) -> list[Member]:
        """The children that hold one of these ascending lines, and maybe others. In a tree, the rest stay unread."""
        return self.children

    def adopt(self, children: list[Member]) -> list[Member]:
        for child in children:
            child.parent = self
        return children

    def _read_children(self) -> list[Member]:
        return self._read()

    @property
    def key(self) -> tuple[str, str, str]:
        """Its identity under its parent."""
        return self.kind, self.name, self.signature

    @property
    def is_import(self) -> bool:
        """A variable that is taken out of a module, as with `require`, is named after that module."""
        return self.kind == "import" or self.name.startswith("from ")

    @property
    def label(self) -> str:
        """Its name for messages, such as `Cart.total`."""
        names = []
        member: Member | None = self
        while member:
            names.append(member.name)
            member = member.parent
        return ".".join(filter(None, reversed(names)))

    def walk(self) -> Iterator[Member]:
        """Every member inside this one, each before its children."""
        pending = self.children[::-1]
        while pending:
            member = pending.pop()
            yield member
            pending += reversed(member.children)

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}{self.signature and ' ' + self.signature} {self.start}:{self.end}>"
