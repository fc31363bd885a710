"""Pairs of statements of which the new one surely takes the old one's place, however little else they share.

    ctx := r.Context()          ctx, cancel := context.WithTimeout(r.Context(), limit)

A block declares a name once, so these two cannot both stay.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice

from fapply.merge.lazy import costs
from fapply.merge.lazy.names import names_bound_by
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.pairs import Pairs
from fapply.merge.lazy.shapes import Shape, names_of

#: A line with fewer words is part of another by chance.
_TELLING_WORDS = 3
_LONGEST_CELL = 100
_declares = re.compile(r"(?:const|val) |[\w, ]+ := ").match
_first_cell = re.compile(r"\| *[^|]*\w[^|]*\|").match


def succeeds(top: int, bottom: int, keys: Sequence[str], pairs: Pairs, is_shown: bool) -> bool:
    """Whether the statement of these `keys` succeeds the old one. If the edit shows that too, it takes more."""
    outline = pairs.outline
    old, new = outline.shape(top), outline.shape_of[keys[0]]
    if (old.key == new.key and _gains_lines(outline.keys[top:bottom], keys)) or _is_spread_out(old, keys, outline):
        return True
    return not is_shown and (
        (bottom == top + 1 and _takes_result_of(old, new))
        or (_gains_attributes(old, new) and outline.has_once(old.key))
        or _declares_again(old, new, outline)
        or _is_same_row(old, new, outline)
        or pairs.only_respelled(top, bottom, keys)
        or (bottom == top + 1 and _only_grows(top, keys, pairs))
    )


def _starts_one_line(start: str, outline: Outline) -> bool:
    return len(list(islice(outline.starting_with(start), 2))) == 1


def _gains_lines(old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether the new block has all the lines of the old one, and more."""
    return {key.rstrip(",") for key in old} < {key.rstrip(",") for key in new}


def _is_spread_out(old: Shape, keys: Sequence[str], outline: Outline) -> bool:
    """Whether an element that had one line has several: its opening tag, or its name and some of its attributes."""
    new = outline.shape_of[keys[0]]
    if new.job != "tag" or old.net or not old.key.startswith(new.key):
        return False
    has_attributes = (new.net > 0 and "=" in new.key) or any("=" in key and key in old.key for key in keys[1:])
    return has_attributes and _starts_one_line(new.key, outline)


def _gains_attributes(old: Shape, new: Shape) -> bool:
    """Whether an opening tag with several attributes only has more of them, or more in them."""
    is_tag = old.job == new.job == "tag" and old.key.count("=") > 1
    return is_tag and (new.key.startswith(old.key[:-1] + " ") or (old.net > 0 and old.words < new.words))


def _only_grows(at: int, keys: Sequence[str], pairs: Pairs) -> bool:
    """Whether the new statement starts as the old line does and has all of its words in order, as no series would."""
    outline = pairs.outline
    old, new = outline.shape(at), pairs.joined(keys)
    if len(old.words) < _TELLING_WORDS or not old.words < new.words or old.job or outline.language.prose:
        return False
    own, grown = names_of(old.key), names_of(new.key)
    rest = iter(grown)
    in_order = own[:1] == grown[:1] and all(name in rest for name in own)
    return in_order and outline.has_once(old.key) and pairs.series(at, at + 1) < costs.ALIKE


def _takes_result_of(old: Shape, new: Shape) -> bool:
    """Whether an old call has become part of a condition or of another call, which takes its result."""
    call = old.key.rstrip(";,")
    is_call = old.job in ("call", "") and call.endswith(")") and len(old.words) > 1
    return is_call and (new.name == "if" or new.job == "call") and call in new.key[1:]


def _declares_again(old: Shape, new: Shape, outline: Outline) -> bool:
    """Whether the new line declares all that the old one does, and more or in another pattern."""
    if old.name == new.name or not (_declares(old.key) and _declares(new.key)) or not outline.has_once(old.key):
        return False
    names = set(names_bound_by(old)) - {"err", "ok", "_"}
    return bool(names) and names.issubset(names_bound_by(new))


def _is_same_row(old: Shape, new: Shape, outline: Outline) -> bool:
    """Whether two rows of a table start with the same cell, as no other does."""
    cell = _first_cell(old.key[:_LONGEST_CELL]) if outline.language.prose else None
    return cell is not None and new.key.startswith(cell[0]) and _starts_one_line(cell[0], outline)
