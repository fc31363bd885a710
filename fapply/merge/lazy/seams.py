"""Whether new and old lines meet as code does."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fapply.merge.lazy import costs
from fapply.merge.lazy.hunks import Line
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.shapes import Shape
from fapply.text.languages import Language
from fapply.text.structure import Member

#: A line such as `case 1:` need not be indented like the code around it.
_is_label = re.compile(r"case\b|default\b|when\b|(?:public|private|protected)\b.*:$|#|\w+:$").match
#: A line of prose that need not go on with the sentence above it.
_STARTS_ANEW = r"[-*+#|>:.=~`]|\d+\."
_GOES_ON = tuple(".?:&|+-*/=<>,{")
#: With these, a line is surely the rest of the one above it.
_CONTINUES = (".", ": ", "&& ", "|| ", "?? ", "+ ")
_QUOTES = ("'", '"', "`")


def seam(upper: Shape, upper_indent: int, lower: Shape, lower_indent: int, outline: Outline) -> float:
    """The cost of one line directly below another. An empty shape is an end of the file."""
    if outline.language.prose:  # A section with nothing in it.
        level = upper.key.partition(" ")[0]
        return costs.SEAM * (level[:1] == "#" and level == lower.key.partition(" ")[0])
    return costs.SEAM * _oddness(upper, lower, lower_indent - upper_indent, outline.language) if upper.key else 0.0


def _oddness(upper: Shape, lower: Shape, step: int, language: Language) -> float:
    """From 0 to 1: how rarely code has these two lines together, with the lower one `step` columns further in."""
    repeats = not step and upper.key == lower.key and (not upper.bare or len(upper.key) > 2)
    if repeats:
        return 1.0
    if upper.opens:
        may_be_level = lower.closes or _is_label(lower.key) or lower.key.startswith("- ") or upper.key[-1] == "\\"
        return float(step < 0 or (step == 0 and not may_be_level))
    if step > 1:
        continues = lower.key.startswith(_GOES_ON) or upper.key.endswith(",") or "comment" in (upper.job, lower.job)
        return 0.0 if _is_bare_condition(upper) else 0.3 if continues else 1.0
    if step < -1:
        return 0.0 if language.offside or _ends_block(lower) or upper.key.startswith(_CONTINUES) else 0.5
    closes_nothing = lower.closes and lower.net < 0 and lower.job != "comment"
    unreachable = upper.leaves and _is_next_step(lower)
    has_no_header = upper.key == "}" and lower.key == "{" and not language.data
    if closes_nothing or unreachable or has_no_header:
        return 1.0
    lacks_comma = upper.key.endswith(_QUOTES) and lower.key.startswith(_QUOTES) and not language.offside
    stray_docstring = lower.job == "doc" and upper.job != "comment" and not language.data
    return 0.5 if lacks_comma or stray_docstring else 0.0


def cuts_off(last: Line, indent: int, end: int, outline: Outline) -> bool:
    """Whether a hunk ends with a `return` of several lines, below which the old line could no longer run."""
    leaves = last.opener is not None and last.opener.shape.leaves and not last.opener.known and not last.shape.opens
    return leaves and outline.indents[end] == indent and _is_next_step(outline.shape(end))


def parts_statement(last: Line, indent: int, old: range, outline: Outline) -> bool:
    """Whether a hunk takes the body from a condition with no brace, or leaves the rest of a line or a sentence."""
    if not old:
        return False
    language, last_old = outline.language, outline.keys[old[-1]]
    if _is_bare_condition(last.shape) and language.grammar and not language.members.ending:
        return outline.indents[old.stop] <= indent < outline.indents[old[-1]]
    ends_sentence = language.prose and last.key[-1] == "."
    if ends_sentence and old.stop < outline.size and not outline.blanks_before(old.stop):
        return last_old[-1].isalpha() and not re.match(_STARTS_ANEW, outline.keys[old.stop])
    return last_old.endswith(" \\") and last.key[-1] != "\\"


def _is_bare_condition(shape: Shape) -> bool:
    """Whether the line is a header with no brace, whose body is the one statement below it."""
    return shape.name in ("if", "else if", "for", "while") and shape.key[-1] == ")" and not shape.net


def _is_next_step(shape: Shape) -> bool:
    """Whether a line runs only after the one above it. A `function` is hoisted."""
    return not _ends_block(shape) and not shape.key.startswith("function")


def _ends_block(shape: Shape) -> bool:
    return bool(shape.closes or not shape.key or _is_label(shape.key))


def _beheads(lines: Sequence[Line], start: int, end: int, outline: Outline) -> bool:
    """Whether a section or a table would lose its heading, get no other, and keep some of its lines."""
    holders = [member for member in outline.members_at(end) if start <= outline.position(member.head) < end]
    headings = (line for line in lines if line.member and (line.member.kind == "section" or line.key[0] == "["))
    keeps_lines = any(member.end > member.head + 1 for member in holders)
    return keeps_lines and not any(headings) and _is_flat(holders[0], outline)


def _is_flat(member: Member, outline: Outline) -> bool:
    """Whether its lines are not indented under its heading, as in a section or a TOML table."""
    return member.kind == "section" or outline.source.lines[member.head].startswith("[")


def reparents(
    lines: Sequence[Line], anchors: dict[Line, int], start: int, end: int, offset: int, outline: Outline
) -> bool:
    """Whether the old line below the hunk would stand under another header than before."""
    if end == outline.size or outline.language.prose:
        return end < outline.size and _beheads(lines, start, end, outline)
    if outline.language.members.sections and _beheads(lines, start, end, outline):
        return True
    below = outline.shape(end)
    # A header is at least two columns further out than its body, and about level with its closer.
    limit = outline.indents[end] - 1 + below.closes + (below.closes and below.job != "comment")
    headers = (line for line in reversed(lines) if line.indent + offset < limit and line.shape.job != "comment")
    olds = (at for at in reversed(range(start, end)) if outline.indents[at] < limit)
    header, old = next(headers, None), next((at for at in olds if outline.shape(at).job != "comment"), None)
    if header and old is None and not header.known and header.shape.closes and below.closes:
        return False  # A new branch stands between two old ones.
    if header is None or old is None:
        return (header is None) != (old is None)
    if header in anchors or old in anchors.values():
        return anchors.get(header) != old and not header.shape.closes and not outline.shape(old).closes
    return bool(header.fresh or header.sheltered is header) or header.indent + offset != outline.indents[old]
