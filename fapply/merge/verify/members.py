"""The checks of members: none is there twice, and none that is still used has gone."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from fapply.merge.verify.comparison import Comparison, Lines, squeezed, words
from fapply.merge.verify.finding import Finding, Severity, quoted
from fapply.merge.verify.trace import Trace, split_remark
from fapply.text.parsing import LARGEST_PARSED
from fapply.text.patterns import lazy_compile

if TYPE_CHECKING:
    from fapply.text.structure import Member, Structure

#: Each name takes a pass over the file.
_MOST_NAMES = 50
#: For more names than this, one reading of all members costs less than those passes.
_FEW_NAMES = 12
#: Blocks that a language lets one open again.
_REOPENED = lazy_compile(
    r"\W*(?:\w+ )*?(?:impl|namespace|extension|module|partial|extern|declare)\b|func init\("
    r"|\s*@(?:media|supports|layer|if|else|each|include|font-face)"
)
_EXPORTED = lazy_compile(
    r"\s*(?:(?:export|public|pub|override)\b|(?:async )?(?:def|class) [^_]|func (?:\(.*?\) )?[A-Z])"
)
_USED = lazy_compile(r"(?<!\w)\w++(?=[(<.,)])")
_DECLARES = lazy_compile(r"\s*(?:const|let|val)\b")
_STRING = lazy_compile(r"""(?<![\w$])(?:"(?:[^"\\$#{]|\\.)*+"|'(?:[^'\\]|\\.)*+')""")
_BOUND = lazy_compile(r"(?<![\w$])[A-Za-z_][\w$]*+(?![.\\/]|::| as\b)")
_IMPORTS = lazy_compile(r"\s*(?:import|from|(?:pub )?use) ")
_IMPORT_WORD = lazy_compile("import|export|from|as|use|pub|type|typeof|static|using|crate|self|super|require|include")


class Members:
    """The members that a result adds and removes. Only the branches that hold a change are read."""

    def __init__(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.parsed = len(comparison.source.text) <= LARGEST_PARSED

    @property
    def before(self) -> Structure:
        return self.comparison.source.structure

    @cached_property
    def after(self) -> Structure:
        from fapply.text.structure import Structure

        return Structure(self.comparison.result, self.comparison.source.path)

    @cached_property
    def fences(self) -> list[int]:
        """The result's lines that start another branch of the preprocessor, or another YAML document."""
        starts = () if self.comparison.language.name == "python" else ("#if", "#el", "#endif", "---")
        return [at for at, line in enumerate(self.comparison.new.text) if line.lstrip().startswith(starts)]

    @cached_property
    def added(self) -> list[Member]:
        """The result's members whose first line is new."""
        new = self.comparison.new
        return [member for member in self._gaining if new.index(member.head) in self.comparison.added]

    @cached_property
    def removed(self) -> list[Member]:
        """The file's members whose first line has gone or changed."""
        old = self.comparison.old
        return [member for member in self._losing if old.index(member.head) in self.comparison.removed]

    @cached_property
    def gone(self) -> list[Member]:
        """The file's members whose name is neither at their place nor on a changed member, and overloads that go."""
        if not self._losing:
            return []
        names = {member.name for member in self._gaining}
        vanished = [each for each in self._losing if each.name and each.name not in names and not self._stays(each)]
        counts = Counter(member.name for member in self.removed)
        counts.subtract(member.name for member in self.added)
        fewer = [each for each in self.removed if counts[each.name] > 0 and each.name in names]
        keys = {member.key for member in self._gaining} if fewer else set()
        return vanished + [each for each in fewer if each.signature and each.key not in keys]

    def _stays(self, member: Member) -> bool:
        comparison = self.comparison
        head = comparison.old.index(member.head)
        if head in comparison.removed:
            return False
        return any(
            other.name == member.name for other in self.after.at(comparison.new.rows[comparison.new_index(head)])
        )

    @cached_property
    def _gaining(self) -> list[Member]:
        return self._holding(self.after, self.comparison.new, self.comparison.added)

    @cached_property
    def _losing(self) -> list[Member]:
        return self._holding(self.before, self.comparison.old, self.comparison.removed)

    def _holding(self, structure: Structure, lines: Lines, changed: Collection[int]) -> list[Member]:
        return structure.holding([lines.rows[at] for at in changed]) if self.parsed and changed else []

    def uses(self, name: str, lines: Lines, lead: str = "") -> Iterator[int]:
        """The lines of code that have this name, outside strings. `lead` is a pattern for what may stand before it."""
        pattern = lazy_compile(rf"(?:{lead}(?<![\w$.>:-])){re.escape(name)}(?![\w$-])")
        for at, line in enumerate(lines.text):
            if (
                name in line
                and not (lines.is_comment(at) or at in lines.in_docstrings)
                and pattern.search(_STRING.sub("", split_remark(line)[0]))
            ):
                yield at


def duplicates(members: Members, trace: Trace) -> Iterator[Finding]:
    """A new member has the identity of another in the same block, and neither the file nor the answer has both."""
    comparison = members.comparison
    families: dict[int, dict[tuple[object, ...], list[Member]]] = {}
    settings: dict[int, dict[tuple[object, ...], list[Member]]] = {}
    for member in members.added:
        if member.parent is None or not _is_unique(member, comparison):
            continue
        if len(members.added) <= _FEW_NAMES and not members.after.has_namesake(member):
            continue
        if id(member.parent) not in families:
            families[id(member.parent)] = defaultdict(list)
            for sibling in member.parent.children:
                families[id(member.parent)][sibling.key].append(sibling)
        twins = families[id(member.parent)][member.key]
        if len(twins) < 2:
            continue
        if id(twins) not in settings:
            settings[id(twins)] = defaultdict(list)
            for twin in twins:
                settings[id(twins)][_setting(twin, members)].append(twin)
        twins = settings[id(twins)].pop(_setting(member, members), [])
        heads = [comparison.new.index(twin.head) for twin in twins]
        old = [at for at in heads if at not in comparison.added]
        if len(twins) < 2 or (len(set(heads)) > 1 and all(at in trace.shown for at in heads)):
            continue
        if len(old) > 1 or sum(other.key == member.key for other in members.removed) + len(old) >= len(twins):
            continue
        line = comparison.result[member.head]
        where = f": the file has it at line {comparison.rows_at(old[0])[0] + 1}" if old else ""
        message = f"{quoted(member.label if member.kind != 'import' else line)} would be there twice{where}."
        advice = "To change it, show it in its place, with an unchanged line above and below it."
        rows = comparison.rows_at(comparison.new.index(member.head))
        yield Finding(Severity.DOUBT, "duplicate", message, advice, *rows, line)


def _is_unique(member: Member, comparison: Comparison) -> bool:
    """Whether a second member of this identity would be a fault."""
    head = comparison.result[member.head][:200]
    if member.kind == "element":
        return " id=" in member.name
    if head.startswith("[["):  # A table of a TOML array.
        return "=" in member.name
    if member.kind == "variable" and member.parent and member.parent.kind not in ("file", "type"):
        return comparison.language.name != "rust" and bool(_DECLARES.match(head))
    return member.name not in ("", "_") and not _REOPENED.match(head)


def _setting(member: Member, members: Members) -> tuple[object, ...]:
    """What keeps namesakes apart: their block, a condition over them, and for some kinds their own words."""
    comparison = members.comparison
    new, head = comparison.new, comparison.new.index(member.head)
    conditions = [line.strip() for line in comparison.result[member.start : member.head] if "cfg" in line]
    # A variable that takes a value apart is named after where the value is from.
    clauses = (
        member.kind in ("import", "call")
        or member.name.startswith("from ")
        or (member.kind == "function" and not comparison.language.grammar)
    )
    own = "".join(
        map(squeezed, comparison.result[member.head : member.body if member.kind != "import" else member.end])
    )
    return new.parent(head), bisect_left(members.fences, head), own if clauses else "", *conditions


def names_undefined(members: Members) -> Iterator[Finding]:
    comparison, new = members.comparison, members.comparison.new
    if comparison.language.data or comparison.language.prose or not comparison.language.grammar:
        return
    if not comparison.removed:
        return
    names = [(member.name, member) for member in members.gone if member.kind in ("function", "type", "variable")]
    names += _imports_lost(members)
    for name, member in names[:_MOST_NAMES]:
        parent = member.parent
        if (
            not name.isidentifier()
            or parent is None
            or (member.kind != "import" and parent.kind not in ("file", "type"))
        ):
            continue
        uses = list(members.uses(name, new, r"\b(?:self|this|cls)(?:\.|->)|" if parent.kind == "type" else ""))
        if parent.kind == "type":
            first, last = (comparison.new_index(comparison.old.index(row)) for row in (parent.head, parent.end))
            uses = [at for at in uses if first <= at < last and re.search(rf"[.>]{name}\b|{name}\(", new[at])]
        if not uses or members.after.named(name) or any(_may_define(members, at, name, member) for at in uses):
            continue
        message = f"{quoted(name)} would lose its definition, and {quoted(new[uses[0]])} uses it."
        advice = "Show the changed uses too, or keep the definition."
        yield Finding(Severity.DOUBT, "code-lost", message, advice, member.head, member.end)


def _imports_lost(members: Members) -> Iterator[tuple[str, Member]]:
    comparison = members.comparison
    if comparison.language.name not in ("python", "javascript", "typescript", "tsx", "rust", "java", "kotlin"):
        return
    if any("*" in comparison.result[member.head] for member in members.added if member.kind == "import"):
        return
    new = (comparison.new[at] for at in comparison.added)
    imported = set(words(" ".join(line for line in new if _IMPORTS.match(line))))
    for at in comparison.removed if members.parsed else ():
        holders = members.before.at(comparison.old.rows[at])
        if holders and holders[-1].kind == "import" and not comparison.old.is_preamble(at):
            if re.fullmatch(r"import (?:java\.lang|kotlin)\.\w+;?", comparison.old[at]):
                continue  # Those names need no import.
            line = re.sub(r"^\s*from \S+", "", _STRING.sub("", split_remark(comparison.old[at])[0]))
            yield from (
                (name, holders[-1])
                for name in _BOUND.findall(line)
                if name not in imported and not _IMPORT_WORD.fullmatch(name)
            )


def _may_define(members: Members, at: int, name: str, old: Member) -> bool:
    """Whether a line that has the name may be what defines it now: an import, or a new line that binds it."""
    line = members.comparison.new[at]
    if any(member.kind == "import" for member in members.after.at(members.comparison.new.rows[at])):
        return True
    is_field = old.parent is not None and old.parent.kind == "type"
    declares = r"\b(?:as|for|let|const|var|val) (?:(?! in | of )[^=])*"
    binds = rf"{declares}\b{name}\b|\b{name}\b[\w\s,)\]}}]*(?:=(?!=)|:)|^\s*{name},?$"
    return bool(re.search(binds, line[:300])) or (
        old.kind == "variable" and is_field and at in members.comparison.added
    )


def names_unused(members: Members) -> Iterator[Finding]:
    """A function or a type that is not exported loses its last use."""
    comparison, old = members.comparison, members.comparison.old
    if not members.parsed or not comparison.language.grammar or comparison.language.data:
        return
    code = (_STRING.sub("", old[at]) for at in comparison.removed if not old.is_comment(at))
    lost = dict.fromkeys(name for line in code for name in _USED.findall(line) if not name.startswith("__"))
    for name in _written_once(lost, comparison.new.text)[:_MOST_NAMES]:
        for member in members.after.named(name):
            head = comparison.new.index(member.head)
            is_private = not _EXPORTED.match(comparison.new[head][:200])
            if member.kind in ("function", "type") and is_private and head not in comparison.added:
                message = f"{quoted(name)} is no longer used in this file."
                yield Finding(Severity.WARNING, "code-lost", message, "", *comparison.rows_at(head))


def _written_once(names: Collection[str], lines: list[str]) -> list[str]:
    if len(names) > _MOST_NAMES:
        counts = Counter(filter(names.__contains__, words("\n".join(lines))))
        return [name for name in names if counts[name] == 1]
    return [name for name in names if _is_written_once(name, lines)]


def _is_written_once(name: str, lines: list[str]) -> bool:
    total = 0
    for line in lines:
        if name in line and (total := total + words(line).count(name)) > 1:
            return False
    return total == 1
