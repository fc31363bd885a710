"""Whether a member whose name the file lacks is really new, or an old one whose header changed.

`a, b, c { ... }` has no namesake in a style sheet that has `a, b { ... }`. Taken for new, it would leave both rules.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.piece import Piece
from fapply.text.structure import Member

#: Above this share of old lines, a body is old text under a new header.
_MOSTLY = 0.7
#: So few old lines in a section may be there by chance.
_FEW_LINES = 3
#: A member may be an old one under a new name if one in so many of its worded lines is from that one.
_ONE_IN = 3
#: An item's line with more words than this counts as two.
_LONG_LINE = 8
#: In characters: a shorter old line starts a new one by chance, and a longer one is not looked for.
_SHORTEST_START = 12
_LONGEST_START = 200
#: Sass blocks that are parsed as rules, and have no name.
_CONTROL_FLOW = ("@each", "@for", "@if", "@else")


def is_new(member: Member, header: Line, piece: Piece, only_adds: bool) -> bool:
    """Whether a member with no namesake has a name that sets it apart from those that look like it."""
    lines, outline = header.extent, piece.outline
    if member.kind == "rule" and header.known and header.parent and header.parent.key.startswith("@media"):
        return True  # It overrides the rule of that name.
    if _has_old_header(member, header, outline):
        return False
    if not _has_telling_name(member, header) or all(line.known for line in lines):
        return False
    if _extends_old_line(header, outline) or _sets_old_attribute(header, outline):
        return False
    if member.kind != "function" and _wraps_old_lines(header, outline):
        return False
    if member.kind == "section" and is_old_text(lines, outline):
        return False
    may_be_renamed = member.kind in ("section", "item") or " id=" in member.name
    donors = _donors(member, header, piece) if may_be_renamed else ()
    # If the words only add, an old section or item that has a name was copied, and not renamed.
    if any(not only_adds or old.kind == "element" or not old.name for old in donors):
        return False
    if member.kind == "element" and _has_old_content(header, outline):
        return False
    if member.kind == "rule":
        return not member.name.startswith(_CONTROL_FLOW) and not _shares_selectors(member, outline)
    named_by_children = member.kind in ("element", "item") and not header.key.startswith("{%")
    named_beyond_first_line = named_by_children or member.body > member.head + 1 or header.key.startswith("typedef ")
    return not header.known or named_beyond_first_line or bool(member.signature)


def is_old_text(lines: Sequence[Line], outline: Outline) -> bool:
    """Whether most of a section's lines are in the file, each once."""
    worded = [line for line in lines if not line.shape.bare]
    return sum(outline.has_once(line.key) for line in worded) > max(_FEW_LINES, _MOSTLY * len(worded))


def _donors(member: Member, header: Line, piece: Piece) -> Iterator[Member]:
    """The old members whose body it may have: each alone has several of its lines, and is not shown beside it."""
    outline = piece.outline
    worded = [line for line in header.extent if len(line.shape.words) > 1]
    holders: Counter[Member] = Counter()
    for line in (line for line in worded if outline.has_once(line.key)):
        olds = (old for old in outline.members_at(outline.places[line.key][0]) if old.kind == member.kind)
        holders.update(dict.fromkeys(olds, 1 + (member.kind == "item" and len(line.shape.words) > _LONG_LINE)))
    for old, count in holders.items():
        top = outline.position(old.head)
        is_table = old.kind == "item" and outline.keys[top].startswith("[[") and top + 1 < outline.size
        key = outline.keys[top + 1 if is_table else top]  # A table's first key names it.
        if count > 1 and count >= len(worded) / _ONE_IN and (key == header.key or not piece.shows(key)):
            yield old


def _has_old_header(member: Member, header: Line, outline: Outline) -> bool:
    """Whether the file has once the header that names this element, or this rule, which its grammar fails to see."""
    if not outline.has_once(header.key):
        return False
    if member.kind == "element":
        value = member.name.partition("=")[2]
        return any(value and value in line.key and outline.has_once(line.key) for line in header.extent[:2])
    is_rule = member.kind == "rule" and header.key[-1] == "{" and member.name in header.key
    return is_rule and not any(old.name == member.name for old in outline.members_at(outline.places[header.key][0]))


def _has_old_content(header: Line, outline: Outline) -> bool:
    """Whether all that an element holds is in the file, each line once."""
    inner = [line for line in header.extent[1:] if line.indent > header.indent and not line.shape.bare]
    return bool(inner) and all(outline.has_once(line.key) for line in inner)


def _has_telling_name(member: Member, header: Line) -> bool:
    """A bare tag names nothing, and an item of one line is named by its text, which any change of it changes."""
    if member.kind in ("item", "element") and len(header.extent) == 1:
        return False
    return " " in member.name if member.kind == "element" else bool(member.name)


def _extends_old_line(header: Line, outline: Outline) -> bool:
    """Whether the member is one line, and that is an old one with more words at its end."""
    key = header.key[:_LONGEST_START]
    cuts = (cut for cut in range(_SHORTEST_START, len(key)) if key[cut] == " ")
    return len(header.extent) == 1 and any(key[:cut] in outline.places for cut in cuts)


def _sets_old_attribute(header: Line, outline: Outline) -> bool:
    """Whether it assigns to a target as an old line does that is no member: `self.size`, or a line in a string."""
    shape, (start, sign, _) = header.shape, header.key.partition("=")
    if shape.job == "set" and "." in shape.name:
        return any(outline.starting_with(f"{shape.name} ="))
    is_global = sign and not header.indent and header.member and header.member.kind == "variable"
    olds = outline.starting_with(start + sign) if is_global else ()
    return any(not outline.indents[at] for key in olds for at in outline.places[key])


def _wraps_old_lines(header: Line, outline: Outline) -> bool:
    """Whether most of the body is old lines, indented further than they were."""
    inner = [line for line in header.extent if line.indent > header.indent and not line.shape.bare]
    olds = (line for line in inner if line.known)
    depths = ((line, [outline.indents[at] for at in outline.places[line.key]]) for line in olds)
    moved_in = sum((min(old) if line.shape.opens else max(old)) < line.indent for line, old in depths)
    return len(inner) > 1 and moved_in > _MOSTLY * len(inner)


def _shares_selectors(rule: Member, outline: Outline) -> bool:
    """Whether half of the selectors are shared with an old rule, whose list then only gained or lost some."""
    own = set(rule.name.split(","))
    olds = (set(old.name.split(",")) for old in outline.source.structure.root.children if old.kind == "rule")
    return any(1 < len(own | old) <= 2 * len(own & old) for old in olds)
