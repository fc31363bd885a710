"""Which members of a snippet the file has, which are new, and which are old ones under a new name."""

from __future__ import annotations

import re
from itertools import dropwhile, groupby

from fapply.merge.lazy.hunks import Gap, Line
from fapply.merge.lazy.imports import Imports
from fapply.merge.lazy.outline import DEFINITIONS
from fapply.merge.lazy.pairs import likeness
from fapply.merge.lazy.renames import Renames
from fapply.merge.lazy.shapes import key_of, names_of
from fapply.merge.lazy.told import Told, short_name
from fapply.text.structure import Member, piece_members

#: A constant may become a function, and a variable an import, without becoming something else.
_CODE = {"function", "variable", "type"}
#: The clauses of an Elixir function differ by the atoms that they match.
_atoms = re.compile(r"(?<![\w:]):\w+").findall


def _level(heading: list[str]) -> str:
    """The signs before a heading, or the one that underlines it."""
    return heading[0].partition(" ")[0] if heading[0][0] == "#" else heading[-1][0]


def _drop_closing_fences(texts: list[str], items: list[Line | Gap | None]) -> None:
    """A hunk may start inside a code block. Its first fence then closes that block, and must not open one."""
    for _, run in groupby(range(len(items)), lambda index: isinstance(items[index], Gap)):
        fences = [index for index in run if texts[index].lstrip().startswith("```")]
        if len(fences) % 2 and texts[fences[0]].strip() == "```":
            texts[fences[0]] = ""


class Identities:
    """Reads the members of one snippet, and marks its lines."""

    def __init__(self, items: list[Line | Gap], imports: Imports, told: Told, renames: Renames) -> None:
        self.imports, self.told, self.renames = imports, told, renames
        self.outline = outline = imports.outline
        #: The snippet as it is parsed: `None` for a blank line.
        self.items: list[Line | Gap | None] = []
        for item in items[:-1]:
            self.items += [*[None] * item.blanks, item]
        self.edge = items[-1]
        self._keys = {item.key for item in items if isinstance(item, Line)}
        texts = [" " * item.indent + item.text.lstrip() if isinstance(item, Line) else "" for item in self.items]
        if outline.language.prose:
            _drop_closing_fences(texts, self.items)
        gaps = {index for index, item in enumerate(self.items) if isinstance(item, Gap)}
        self._mark(piece_members(texts, outline.source.path, gaps), None)

    def _mark(self, members: list[Member], parents: tuple[Member, ...] | None) -> None:
        found = [self._namesakes(member, parents) for member in members]
        claimed = {old for member, olds in zip(members, found, strict=True) for old in olds if old.key == member.key}
        for member, olds in zip(members, found, strict=True):
            header = self.items[member.head]
            if not isinstance(header, Line) or header.member:
                continue
            lines = [item for item in self.items[member.start : member.end] if isinstance(item, Line)]
            end = member.end
            if not olds and member.closer == member.end:
                end = self._end_of_new(member, header)
                lines = [item for item in self.items[member.start : end] if isinstance(item, Line)]
                self._mark([child for child in member.children if child.head >= end], None)
            olds = [old for old in olds if key_of(self.outline.source.lines[old.head]) == header.key] or olds
            if member.kind == "import" and not header.known:  # The snippet may show the old one beside it.
                olds = [
                    old
                    for old in olds
                    if old.end > old.head + 1 or key_of(self.outline.source.lines[old.head]) not in self._keys
                ]
            olds = olds or self._retitled(member, lines)
            if all(old.signature != member.signature for old in olds):
                olds = (
                    []
                    if self._overloads(member, lines, olds) or self._closest(header, olds) in claimed
                    else [old for old in olds if old not in claimed]
                )
            if not olds and member.kind in DEFINITIONS and (old := self.renames.predecessor(member, lines)):
                olds = [old]
            # One that the snippet shows beside its old parent has left that parent.
            hoisted = member.kind == "function" and bool(olds) and all(old.parent in claimed for old in olds)
            olds = [] if hoisted else olds
            header.member, header.namesakes, header.extent = member, tuple(olds), tuple(lines)
            header.whole = self._is_whole(member, end, header, lines)
            reassigns = (
                member.kind in ("variable", "key")
                and header.indent
                and (not parents or parents[0].kind == "function")
                and member.name in self.outline.uses
            )
            if not olds and header.whole and not reassigns and (hoisted or self._is_new(member, header, lines)):
                if member.kind in DEFINITIONS:
                    lines = [*self._comment_above(member.start), *lines]
                elif not lines[0].shape.bare:  # A comment that the file has is context.
                    lines = list(dropwhile(lambda line: line.known and line.shape.job == "comment", lines))
                for line in lines:
                    line.fresh = header
            elif member.end > member.head + 1:
                self._mark(member.children, tuple(olds) or None)

    def _is_new(self, member: Member, header: Line, lines: list[Line]) -> bool:
        """Whether a member with no namesake has a name that sets it apart from those that look like it."""
        if (
            not member.name
            or all(line.known for line in lines)
            or (member.kind == "element" and " " not in member.name)
        ):
            return False
        if len(lines) == 1 and any(
            header.key[:cut] in self.outline.places
            for cut in range(12, len(header.key[:200]))
            if header.key[cut] == " "
        ):
            return False  # An old line grew.
        inner = [line for line in lines if line.indent > header.indent and not line.shape.bare]
        moved_in = sum(
            all(self.outline.indents[at] < line.indent for at in self.outline.places[line.key])
            for line in inner
            if line.known
        )
        if member.kind != "function" and len(inner) > 1 and moved_in > 0.7 * len(inner):
            return False  # It is wrapped around old lines.
        if member.kind == "section" and self._holds_old_text(lines):
            return False
        if member.kind in ("item", "element") and len(lines) == 1:
            return False  # Its text is its name, so a change of it cannot be told from a new one by that.
        if (
            header.shape.job == "set"
            and "." in header.shape.name
            and any(self.outline.starting_with(f"{header.shape.name} ="))
        ):
            return False
        if member.kind == "rule":  # A list of selectors may gain or lose one, and a loop has no name at all.
            own = set(member.name.split(","))
            siblings = (
                set(old.name.split(",")) for old in self.outline.source.structure.root.children if old.kind == "rule"
            )
            return not member.name.startswith(("@each", "@for", "@if", "@else")) and not any(
                len(own | other) > 1 and 2 * len(own & other) > len(own | other) - 1 for other in siblings
            )
        return (
            not header.known
            or member.kind in ("element", "item")
            or member.body > member.head + 1
            or bool(member.signature)
        )

    def _holds_old_text(self, lines: list[Line]) -> bool:
        """Whether most of a section's lines are in the file, each once."""
        places = self.outline.places
        worded = [line for line in lines if not line.shape.bare]
        return sum(len(places.get(line.key, ())) == 1 for line in worded) > max(3, 0.7 * len(worded))

    def _end_of_new(self, member: Member, header: Line) -> int:
        """A new member with no closer ends at a marker of its own level, or at a section that the file has."""
        gaps = (
            n
            for n in range(member.head, member.end)
            if isinstance(gap := self.items[n], Gap) and gap.indent <= header.indent
        )
        sections = (child for child in member.children if child.kind == "section")
        olds = (child.start for child in sections if self._is_old_section(child))
        return min(next(gaps, member.end), next(olds, member.end))

    def _is_old_section(self, section: Member) -> bool:
        lines = [item for item in self.items[section.head : section.end] if isinstance(item, Line)]
        return lines[0].known and self._holds_old_text(lines)

    def _retitled(self, member: Member, lines: list[Line]) -> list[Member]:
        """The old section of the same level that starts with the same text, if the snippet lacks its heading."""
        outline = self.outline
        body = self.items[member.body : member.end] if member.kind == "section" and not self.told.only_adds else ()
        first = next(filter(None, body), None)
        places = outline.places.get(first.key, ()) if isinstance(first, Line) else ()
        olds = outline.members_at(places[0])[-1:] if len(places) == 1 else ()
        return [
            old
            for old in olds
            if outline.position(old.body) == places[0]
            and outline.keys[outline.position(old.head)] not in self._keys
            and _level(outline.keys[outline.position(old.head) : places[0]])
            == _level([line.key for line in self.items[member.head : member.body] if isinstance(line, Line)])
        ]

    def _comment_above(self, start: int) -> list[Line]:
        """A new block comment that a blank line parts from its member."""
        lines: list[Line] = []
        for item in reversed(self.items[max(0, start - 40) : start]):
            if isinstance(item, Line) and item.shape.job == "comment" and (lines or item.shape.net < 0):
                lines.append(item)
                if item.shape.net > 0:
                    return lines if not all(line.known for line in lines) else []
            elif item:
                break
        return []

    def _namesakes(self, member: Member, parents: tuple[Member, ...] | None) -> list[Member]:
        keys = [item.key for item in self.items[member.head : member.end] if isinstance(item, Line)]
        header = self.items[member.head]
        if (
            member.kind in ("import", "variable")
            and isinstance(header, Line)
            and (not header.indent or member.kind == "import")
        ):
            new = self.imports.read(keys, member)
            new = new and new._replace(names=frozenset(self.renames.old.get(name, name) for name in new.names))
            if new and (not header.indent or header.shape.job != "import") and member.closed:
                if (found := self.imports.namesakes(new)) or not any(
                    old.parent and old.parent.parent for old in self.outline.source.structure.named(member.name)
                ):
                    return found
        name = (
            member.name
            if member.kind != "element" or " " in member.name or member.name in ("script", "style", "head", "body")
            else ""
        )
        if old := self.renames.old.get(short_name(name)):
            name = name.removesuffix(short_name(name)) + old
        if parents and name:
            olds = [child for parent in parents for child in parent.children if child.name == name]
        else:
            olds = []
        if name and not (parents and self._directly_under(member)) and (not olds or member.kind == "function"):
            olds = self.outline.source.structure.named(name)
        if self.outline.source.path.endswith((".ex", ".exs")) and (atoms := _atoms(keys[0] if keys else "")):
            olds = [old for old in olds if _atoms(self.outline.source.lines[old.head]) in ([], atoms)]
        same = [old for old in olds if old.kind == member.kind]
        if not same and member.kind in ("key", "function"):
            same = [
                old
                for old in olds
                if {old.kind, member.kind} == {"key", "function"}
                and (not parents or old.parent in parents)
                and self.outline.indents[self.outline.position(old.head)] == getattr(header, "indent", -1)
            ]
        olds = same or [
            old for old in olds if {old.kind, member.kind} <= _CODE and old.parent and not old.parent.parent
        ]
        return [old for old in olds if old.signature == member.signature] or olds

    def _directly_under(self, member: Member) -> bool:
        """Whether a member surely belongs to the parent that the snippet shows. Behind a marker it may not."""
        parent = member.parent
        if parent is None:
            return False
        if (
            parent.closer == parent.end
            and self.outline.language.name not in ("python", "yaml")
            and not self.outline.language.prose
        ):
            return True  # A table or a section of settings goes on until the next one.
        gaps = [item for item in self.items[parent.head : member.head] if isinstance(item, Gap)]
        header, line = self.items[parent.head], self.items[member.head]
        if not gaps or not isinstance(header, Line) or not isinstance(line, Line):
            return True
        if member.kind == "key" and any(
            other.name == member.name and other.head < member.head for other in parent.children
        ):
            return False  # A mapping has each key once.
        framed = parent.closed and parent.closer < parent.end
        return (
            (not line.known or framed)
            and all(gap.indent > header.indent for gap in gaps)
            and (framed or line.indent <= gaps[-1].indent)
        )

    def _overloads(self, member: Member, lines: list[Line], olds: list[Member]) -> bool:
        """Whether a member with the name of others, and with other parameters, stands beside them."""
        if not olds or member.kind != "function" or not member.closed:
            return False
        if "overload" in self.told.text.lower() or "重载" in self.told.text:
            return self.told.says("add", "changed") and not self.told.says("remove", "replace")
        own = {
            name for line in lines if line.indent <= lines[-1].indent or not line.known for name in names_of(line.key)
        }
        grew = any(set(names_of(" ".join(self.outline.source.lines[old.head : old.body]))) <= own for old in olds)
        if self.told.only_adds and not grew and member.signature:
            return True
        calls = re.compile(rf"(?:(?<![.\w])|(?<=this\.)|(?<=self\.)){re.escape(short_name(member.name))}\(").findall
        source = self.outline.source.lines
        recurses = any(calls(line) for old in olds for line in source[old.body : old.end])
        return not recurses and sum(len(calls(line.key)) for line in lines if line.shape.job != "comment") > 1

    def _closest(self, header: Line, olds: list[Member]) -> Member | None:
        outline = self.outline
        return max(
            olds, key=lambda old: likeness(outline.shape(outline.position(old.head)), header.shape), default=None
        )

    def _starts_body(self, position: int) -> bool:
        outline = self.outline
        holder = next((member for member in reversed(outline.members_at(position)) if member.kind in DEFINITIONS), None)
        first = outline.position(holder.body) if holder else -1
        return position in (first, outline.statement_end(first) if holder and outline.shape(first).job == "doc" else -1)

    def _is_whole(self, member: Member, end: int, header: Line, lines: list[Line]) -> bool:
        if (not member.closed and end == member.end) or any(
            isinstance(item, Gap) for item in self.items[member.head : end]
        ):
            return False
        last = lines[-1]
        if sum(line.shape.net for line in lines) > 0 or (last.shape.opens and last.shape.job != "comment"):
            return False
        following = next((item for item in self.items[end:] if item), self.edge)
        if member.kind == "section" and isinstance(following, Gap) and following.kind == "marker":
            worded = [line for line in lines[1:] if not line.shape.bare]
            return bool(worded) and not any(
                line.known and len(self.outline.places[line.key]) == 1
                for line in (*worded[:2], last)
                if not line.shape.bare
            )
        if last is header or last.shape.closes or isinstance(following, Line):
            return True
        if member.kind not in DEFINITIONS:
            return following.indent <= header.indent
        # Without a closer, the end is open: is the last line one in the middle of an old body?
        outline = self.outline
        goes_on = [outline.indents[at + 1] > header.indent for at in outline.places.get(last.key, ())]
        body = next((line for line in lines if line.parent is header and line.shape.job != "doc"), last)
        if not header.namesakes and (
            self.told.only_adds or not any(map(self._starts_body, outline.places.get(body.key, ())))
        ):
            goes_on = []
        if last.shape.leaves and last.indent <= header.indent + outline.step:
            return True
        return following.indent <= header.indent and not (goes_on and all(goes_on))
