"""Pairs of statements of which the new one surely takes the old one's place, however little else they share.

    ctx := r.Context()          ctx, cancel := context.WithTimeout(r.Context(), limit)

The new line does all that the old one did.
"""

from __future__ import annotations

from collections.abc import Sequence

from fapply.merge.lazy import costs
from fapply.merge.lazy.outline import Outline
from fapply.merge.lazy.pairs import Pairs
from fapply.merge.lazy.shapes import Shape, names_of

#: A line with fewer words is part of another by chance.
_TELLING_WORDS = 3


def succeeds(top: int, bottom: int, keys: Sequence[str], pairs: Pairs, is_shown: bool, adding: bool) -> bool:
    """Whether the statement of these `keys` succeeds the old one.

    It takes more if the edit shows the old one too, and if the words only speak of `adding`.
    """
    outline = pairs.outline
    old, new = outline.shape(top), outline.shape_of[keys[0]]
    if (old.key == new.key and _gains_lines(outline.keys[top:bottom], keys)) or _is_spread_out(old, new, outline):
        return True
    return not is_shown and (
        (bottom == top + 1 and _takes_result_of(old, new))
        or (_gains_attributes(old, new) and outline.has_once(old.key))
        or _declares_more(old, new)
        or (not adding and outline.has_once(old.key) and _has_other_attributes(old, keys, outline))
        or pairs.only_respelled(top, bottom, keys)
        or (bottom == top + 1 and _only_grows(top, keys, pairs))
    )


def _gains_lines(old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether the new block has all the lines of the old one, and more."""
    return {key.rstrip(",") for key in old} < {key.rstrip(",") for key in new}


def _is_spread_out(old: Shape, new: Shape, outline: Outline) -> bool:
    """Whether the new line is just the opening tag, with its attributes, of an element that had one line."""
    return new.net > 0 and "=" in new.key and _is_start_of_element(new, old, outline)


def _is_start_of_element(new: Shape, old: Shape, outline: Outline) -> bool:
    """Whether a tag is the start of an element of one line, and of no other line."""
    is_start = new.job == "tag" and not old.net and old.key.startswith(new.key)
    return is_start and outline.starts_one_line(new.key)


def _gains_attributes(old: Shape, new: Shape) -> bool:
    """Whether an opening tag with several attributes only has more of them."""
    return old.job == new.job == "tag" and old.key.count("=") > 1 and new.key.startswith(old.key[:-1] + " ")


def _has_other_attributes(old: Shape, keys: Sequence[str], outline: Outline) -> bool:
    """Whether an expression in an attribute grows, or most attributes of one line now have a line each."""
    new, count = outline.shape_of[keys[0]], old.key.count("={") + old.key.count('="')
    if old.job == new.job == "tag" and old.net > 0 and "={" in old.key:
        return count > 1 and old.words < new.words
    kept = sum("=" in key and key in old.key for key in keys[1:])
    return 2 * kept > count > 1 and _is_start_of_element(new, old, outline)


def _only_grows(at: int, keys: Sequence[str], pairs: Pairs) -> bool:
    """Whether the new statement starts as the old line does and has all of its words in order, as no series would."""
    outline, old = pairs.outline, pairs.outline.shape(at)
    if old.job or outline.language.prose or len(old.words) < _TELLING_WORDS:
        return False
    new = pairs.joined(keys)
    if not old.words < new.words:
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


def _declares_more(old: Shape, new: Shape) -> bool:
    """Whether the new line declares the old one's names and more, from an expression that holds the old value."""
    (names, _, value), (more, _, expression) = old.key.partition(" := "), new.key.partition(" := ")
    return "(" in value and value in expression and set(names_of(names)) < set(names_of(more))
