"""Blocks that quote the file, for the next block or the answer's words to say what becomes of those lines.

    Replace this:   ```python ... ```    the old lines
    with:           ```python ... ```    the new ones

As two snippets, the first would change nothing and the second might be added beside it.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal

from fapply.answer.block import Block
from fapply.answer.edit import Hunk
from fapply.answer.formats.passage import between
from fapply.answer.text import Original, bracket_balance, defined_by, has_cjk, is_english, is_telling, likeness
from fapply.text.indentation import margin_of
from fapply.text.markers import comment_text, has_marker
from fapply.text.words import says, says_any, spans, words_of

_POINTS_AT_OLD = (
    r"(?i)^\W*(?:from|find|change)(?: \w+){0,2}\W*$|^look at\b|\b(?:change|find|locate) (?:this|these|the following)\b"
    r"|\b(?:problem|bug|issue|culprit) is\b|\b(?:comes? from|caused by) (?:this|these|here)\b"
    r"|(?:^the (?:problem|bug|issue|culprit)|\bbecause of)\W*$"
)
_POINTS_AT_NEW = (
    r"(?i)^\W*(?:after|new|with|to|by|into|use|write|(?:and )?(?:replace|change) (?:it|them|that) (?:with|to))"
    r"(?: \w+){0,2}\W*$|\binstead\W*$"
)
_REMOVES_THIS = (
    r"(?i)\b(?:remove|delete|drop) (?:this|these|the following)(?: [\w-]+){0,3}(?: (?:from|in|at)(?: \S+){1,6})?"
    r"(?:(?:,| [-–—(]) ?(?:which|it|they|as|since|because)\b[^.;]*)?\W*$"
)
#: After these, the block may as well be the result.
_REMOVES_IT = (
    r"(?i)\b(?:remove|delete) (?:(?:it|them) (?:entirely|completely|altogether)"
    r"|(?:this|these) \w+,? (?:together with|along with|including|and its)[^.;]*)\W*$"
)
_REMOVES_IT_TOO = r"(?i)\b(?:remove|delete) it (?:too|as well)\W*$"
#: Two blocks with this share of their words in common are two versions of one passage.
ALIKE = 0.5
#: With words that say so, this share is enough.
RELATED = 0.3
#: Fewer lines than this are too few to be a definition that has lost its end.
_FEW_LINES = 3


def paired(block: Block, following: Block, original: Original, is_last: bool) -> Hunk | None:
    """The hunk that two blocks state, if one quotes the file. `is_last`: no block comes after these."""
    return _old_then_new(block, following, original) or _new_then_old(block, following, original, is_last)


def _old_then_new(old: Block, new: Block, original: Original) -> Hunk | None:
    """The new block replaces the quotation, or goes beside it."""
    if not original.has_run(old.lines) or any(map(has_marker, old.lines + new.lines)):
        return None
    if set(old.lines) < set(new.lines) and any(re.search(r"(?:#|//) *(?:<-|←)", line) for line in new.lines):
        return None  # As a snippet, it has its context, and loses the comments that only point at its lines.
    prose = "\n".join((*old.prose, *new.prose)).strip()
    quoted = {line.strip() for line in old.lines}
    beyond = {line.strip() for line in new.lines if is_telling(line) and original.has(line)} - quoted
    is_retouched = len(old.lines) == len(new.lines) == 1 and _spans_alike(old, new)
    if beyond and not is_retouched and (not _says_pair(old, new) or _has_context(old, new, beyond, original)):
        return None  # The new block has context of its own.
    if _only_adds(new.lead) and not any(is_telling(line) and line.strip() in quoted for line in new.lines):
        side = _side(old.lead, new.lead)
        context, added = [(" ", line) for line in old.lines], [("+", line) for line in new.lines]
        return side and Hunk(tuple(context + added if side == "after" else added + context), prose=prose)
    if _says_pair(old, new) or (_spans_alike(old, new) and not _only_adds(new.lead) and not _is_removal(old)):
        return Hunk(between(old.lines, new.lines), format="search-replace", prose=prose)
    return None


def _has_context(old: Block, new: Block, beyond: set[str], original: Original) -> bool:
    """Whether the new block starts with lines from above the quotation, or ends with lines from below it."""
    above, below = original.around(old.lines, len(new.lines))
    telling = [line.strip() for line in new.lines if is_telling(line)]
    if len(old.lines) > 1 and _is_one_block(old.lines) and _is_one_block(new.lines) and not original.has(new.lines[0]):
        return False
    return bool(beyond & {*above} & {*telling[:2]} or beyond & {*below} & {*telling[-2:]})


def _is_one_block(lines: Sequence[str]) -> bool:
    """Whether all but the first and the last line are indented under the first."""
    outer = [line for line in lines if line.strip() and len(margin_of(line)) <= len(margin_of(lines[0]))]
    return outer == [lines[0], lines[-1]]


def _new_then_old(new: Block, old: Block, original: Original, is_last: bool) -> Hunk | None:
    """As in "use this" and "instead of that". With other words, the quotation may lead to the next block."""
    says_old = re.fullmatch(r"(?i)\W*(?:instead of|in place of|rather than)(?: this| that)?\W*", old.lead)
    if not says_old and not (is_last and _is_caption(old.lead) and _says_old(old.lead)):
        return None
    if not original.has_run(old.lines) or any(map(has_marker, new.lines)) or not _has_same_ends(old, new):
        return None
    return Hunk(between(old.lines, new.lines), format="search-replace", prose="\n".join(new.prose).strip())


def shows_old_code(block: Block, following: Block, original: Original) -> bool:
    """Whether the block only quotes the file, for the next one to change."""
    if _is_removal(block):
        return False
    # A block with only the file's lines may still be an edit, which removes the lines that it leaves out.
    is_run, is_related = original.has_run(block.lines), _likeness(block, following) >= RELATED
    own, next_ones = ({*map(defined_by, one.lines)} - {None} for one in (block, following))
    is_same = not own or not next_ones or "`" not in following.lead or not own.isdisjoint(next_ones)
    if _says_pair(block, following) and (is_run or (is_related and _says_before(block) and is_same)):
        return True
    is_quoted = all(original.has(line) or has_marker(line) for line in block.lines if line.strip())
    if _says_old(block.lead) and (is_run or (is_quoted and is_related)):
        return True
    if is_run and _only_adds(following.lead) and _side("", following.lead):
        return True
    is_fragment = len(block.lines) < _FEW_LINES and not any(map(defined_by, block.lines))
    if is_run and is_fragment and not says(block.lead, "remove"):
        return True  # By themselves, these lines could change nothing.
    is_shown_again = not set(filter(is_telling, block.lines)).isdisjoint(following.lines)
    return is_shown_again and is_run and "\n" + "\n".join(block.lines) in "\n" + original.text


def removal(block: Block, original: Original) -> Hunk | None:
    """The hunk that "remove these lines" states."""
    if not block.fenced or not _is_removal(block) or any(map(has_marker, block.lines)):
        return None
    may_show_result = (
        not is_english(block.lead) or re.search(_REMOVES_IT, block.lead) or re.search(_REMOVES_IT_TOO, block.lead)
    )
    if may_show_result and not original.has_run(block.lines):
        return None
    lines = (*block.lines, *[""] * original.blanks_around(block.lines))
    return Hunk(tuple(("-", line) for line in lines), prose="\n".join(block.prose).strip())


def in_place_of_quoted(block: Block, original: Original) -> Hunk | None:
    """The hunk that "replace `line` with" states, if the file has that line once and the block has no context."""
    lead, quoted = block.lead, re.findall(r"`([^`]+ [^`]+)`", block.lead)
    if not block.fenced or len(quoted) != 1 or original.lines.count(quoted[0]) != 1:
        return None
    says_change = says(lead, "replace") or re.search(r"(?i)\bchange `[^`]+` to\W*$", lead)
    has_context = any(has_marker(line) or (is_telling(line) and original.has(line)) for line in block.lines)
    is_whole = not bracket_balance(quoted[0]) and not quoted[0].endswith(":")
    if not says_change or has_context or not is_whole or says(lead, "add"):
        return None
    if comment_text(quoted[0]) and re.search(r"`[^`]+` (?:block|section|part)\b", lead):  # It names what it heads.
        if comment_text(block.lines[0]) is None:
            return None  # Only a block with a heading of its own shows that such a passage is meant.
        quoted = original.paragraph(quoted[0])
    return Hunk(between(quoted, block.lines), format="search-replace", prose="\n".join(block.prose).strip())


def _is_removal(block: Block) -> bool:
    """Whether the lead asks to remove the block itself. "Remove `x`:" may as well show the code without it."""
    lead = block.lead
    if not says(lead, "remove") or says(lead.rpartition(", so ")[2], "negation"):
        return False
    if len(words_of(lead)) == 1 and len(words_of(lead)[0]) <= (3 if has_cjk(lead) else 12):
        return True
    if is_english(lead):
        is_one_more = len(block.lines) == 1 and "`" not in lead and re.search(_REMOVES_IT_TOO, lead)
        return bool(is_one_more or re.search(_REMOVES_THIS, lead) or re.search(_REMOVES_IT, lead))
    leads_to_result = says_any(lead, "add", "replace", "revised")
    return says(lead, "this") and not leads_to_result


def _is_caption(lead: str) -> bool:
    """Whether the lead is no more than a word or three, as "with this" and "改为" are."""
    words = words_of(re.sub(r"`[^`]*`", "", lead))
    return len("".join(words)) <= 12 if has_cjk(lead) else 0 < len(words) <= 3


def _says_old(lead: str) -> bool:
    if says(lead, "current") or re.search(_POINTS_AT_OLD, lead):
        return True
    return _is_caption(lead) and (says(lead, "before") or says(lead, "replace")) and not says(lead, "revised")


def _says_before(block: Block) -> bool:
    lead = block.lead
    return _says_old(lead) or says(lead, "replace") or bool(re.search(r"(?i)\bchange\b", lead))


def _likeness(one: Block, other: Block) -> float:
    return likeness("\n".join(one.lines), "\n".join(other.lines))


def _says_pair(old: Block, new: Block) -> bool:
    """Whether the words before two blocks make them the old and the new version."""
    if says(new.lead, "example"):
        return False
    if re.search(_POINTS_AT_NEW, new.lead) or (new.lead.startswith("with ") and says(old.lead, "replace")):
        return _says_before(old)
    if is_english(new.lead) or not _is_caption(new.lead) or _only_adds(new.lead) or len("".join(new.prose)) > 60:
        return False
    if any(end == len(old.lead) for _, end in spans(old.lead, "replace")) and len(words_of(new.lead)) == 1:
        return True  # One sentence runs through both blocks.
    if not _says_old(old.lead) and (says(old.lead, "revised") or old.lead == new.lead):
        return False
    if (says(new.lead, "replace") or says(new.lead, "revised")) and "`" not in new.lead:
        return not says(old.lead, "add")
    if _says_old(old.lead):
        # After "replace this", a word or two can only be "with".
        return says(old.lead, "replace") or says(new.lead, "after") or says(new.lead, "changed")
    is_pointer = says(old.lead, "this") and _is_caption(old.lead) and not says(old.lead, "changed")
    return is_pointer and says(new.lead, "changed") and "`" not in new.lead


def _spans_alike(old: Block, new: Block) -> bool:
    """Whether two blocks are versions of one passage by their look alone."""
    if len(old.lines) == 1 and not (_says_old(old.lead) or says(old.lead, "replace")):
        return False  # A line and its look-alike may as well be a place and what goes there.
    return _has_same_ends(old, new)


def _has_same_ends(old: Block, new: Block) -> bool:
    """Whether two blocks start alike, end alike and define the same names."""
    if set(map(defined_by, old.lines)) - {None} != set(map(defined_by, new.lines)) - {None}:
        return False
    ends = min(likeness(old.lines[at].strip(), new.lines[at].strip()) for at in (0, -1))
    return ends >= ALIKE and _likeness(old, new) >= ALIKE


def _only_adds(lead: str) -> bool:
    return (says(lead, "add") or bool(re.search(r"(?i)\bput\b", lead))) and not says(lead, "replace")


def _side(old_lead: str, new_lead: str) -> Literal["before", "after"] | None:
    """The side of the quotation that new lines go on, unless the words place them by something else."""
    if "`" in new_lead or says(new_lead, "top") or says(new_lead, "bottom"):
        return None
    if is_english(new_lead):
        found = re.search(r"(?i)\b(?:after|below|before|above) (?:it|that|them|this|those)(?: lines?)?\W*$", new_lead)
        lead = found[0] if found else old_lead if re.search(r"(?i)\b(?:this|these) lines?\W*$", old_lead) else ""
    else:
        lead = new_lead if spans(new_lead, "before") or spans(new_lead, "after") else old_lead
    is_before, is_after = says(lead, "before"), says(lead, "after")
    return None if is_before == is_after else "before" if is_before else "after"
