"""Whether a unified diff stops early. With no fence to close it, only its own shape can show that.

    @@ -4,2 +4,6 @@
    -    return total
    +    if total < 0:

Applied as it stands, this would leave half a statement.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from fapply.answer.cuts import refuse_cut_line
from fapply.answer.formats.passage import counts_of, signed
from fapply.answer.kinds import is_program, kind_of_file
from fapply.answer.text import Original, bracket_balance, cut_off, in_string, trimmed
from fapply.text.markers import comment_text

if TYPE_CHECKING:
    from fapply.answer.formats.git import Header

#: A model's count of a new file's lines is seldom off by more than this share.
MISCOUNT = 0.25
#: The unchanged lines that diff programs show on each side of a change.
USUAL_CONTEXT = 3


def refuse_if_cut_off(
    hunks: Sequence[tuple[Header, list[str]]], earlier: Sequence[bool], ragged: bool, original: Original
) -> None:
    """`hunks` are the last file's. `earlier` says of each hunk before the very last whether its counts are right."""
    header, body = hunks[-1]
    if not trimmed(body) or body[-1].startswith(("--- a/", "diff --git ")):
        raise cut_off("the diff ends at a header")
    if all(sign == " " for sign, _ in signed(body)) and len(hunks) > 1:
        raise cut_off("the last hunk ends before its change")
    is_counted = header.counts == counts_of(body)
    may_be_open = body[-1].startswith("+") and (ragged or not is_counted) and kind_of_file(original.path) != "document"
    if may_be_open and _leaves_open(hunks):
        raise cut_off("the diff ends inside a bracket that it opens")
    if ragged and not is_counted and _stops_mid_line([lines for _, lines in hunks], original):
        raise cut_off("the diff stops in a change, with no line ending and no context below it")
    if ragged and body[-1][:1] in ("+", "-", " "):
        others = [text for _, lines in hunks for _, text in signed(lines)][:-1]
        refuse_cut_line(body[-1][1:], others, original)
    if _is_short(header, body, earlier, ragged, original):
        raise cut_off("the last hunk is shorter than its header says")


def _leaves_open(hunks: Sequence[tuple[Header, list[str]]]) -> bool:
    """A bracket that the last hunk opens may have been closed by an earlier one, and the other way round."""
    balances = [
        sum(bracket_balance(text) * (1 if sign == "+" else -1) for sign, text in signed(body) if sign != " ")
        for _, body in hunks
    ]
    return balances[-1] > 0 and sum(balances) > 0


def _stops_mid_line(bodies: Sequence[Sequence[str]], original: Original) -> bool:
    """Whoever shows the usual context above a change, or some below the others, does so here unless the file ends."""
    *earlier, body = bodies
    before, after = _context_around(body)
    is_cut = not after or (body[-1].isspace() and body[-1] != " ")
    is_habit = before >= USUAL_CONTEXT or (bool(earlier) and all(_context_around(one)[1] for one in earlier))
    added = [text for sign, text in signed(body) if sign == "+"]
    is_text = body[-1].startswith("+") and (comment_text(body[-1][1:]) is not None or in_string(added))
    stops_in_text = is_text and body[-1][-1].isalpha() and is_program(original.path)
    return is_cut and (is_habit or stops_in_text) and not _ends_with_file(body, original)


def _context_around(body: Sequence[str]) -> tuple[int, int]:
    signs = "".join(sign for sign, _ in signed(body))
    return len(signs) - len(signs.lstrip()), len(signs) - len(signs.rstrip())


def _ends_with_file(body: Sequence[str], original: Original) -> bool:
    """Whether the hunk's old lines, or its new ones, are the file's last."""
    sides = ([text.strip() for sign, text in signed(body) if sign != other and text.strip()] for other in "+-")
    return any(side and original.lines[-len(side) :] == side for side in sides)


def _is_short(header: Header, body: Sequence[str], earlier: Sequence[bool], ragged: bool, original: Original) -> bool:
    """Whether the last hunk lacks lines that its header promises. Models miscount, so that alone proves nothing."""
    if header.counts is None:
        return False
    old, new = map(int.__sub__, header.counts, counts_of(body))
    shown = [text for sign, text in signed(body) if sign != "+"]
    ends_with_file = old and not ragged and _ends_with_file(body, original)
    if min(old, new) < 0 or not (old or new) or not all(earlier) or ends_with_file:
        return False
    before, after = _context_around(body)
    if after >= min(max(before, 1), USUAL_CONTEXT) and len(earlier) < 2 and max(old, new) <= USUAL_CONTEXT:
        return False
    # Whoever got the other numbers right got these counts right too.
    is_exact = bool(earlier) or (
        original.has_at(header.line or 0, shown) if shown else new > MISCOUNT * header.counts[1]
    )
    if old == new:
        return is_exact and ((ragged and after < max(before, 1)) or old > USUAL_CONTEXT)
    return is_exact or (ragged and not after)
