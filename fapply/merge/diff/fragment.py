"""Old text that starts or ends inside a line: `keep them for three weeks`, out of a long sentence."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from typing import NamedTuple

from fapply.answer.edit import Hunk
from fapply.answer.formats.passage import between
from fapply.answer.text import is_telling, trimmed
from fapply.merge.diff.index import CROWD, Index
from fapply.merge.plan import Splice
from fapply.text.folding import folded
from fapply.text.markers import comment_text

#: A longer line is not searched for a fragment that was respelled.
LONGEST_LINE = 5000


class Occurrences(NamedTuple):
    """Where the file has a hunk's old text exactly, as offsets into `Index.text`."""

    starts: list[int]
    length: int
    new: str
    #: How many more there are inside longer words.
    inside_words: int = 0


def occurrences(index: Index, hunk: Hunk, whole_words: bool = True) -> Occurrences:
    """The places of the old text, except those at which it is only a part of the new text."""
    old, new = ("\n".join(hunk.old), "\n".join(hunk.new)) if hunk.literal else _halves(hunk)
    text = index.text
    starts = _outside(list(_find(text, old)), old, new, text) if old.strip() else []
    whole = [at for at in starts if _is_whole(text, at, old)] if whole_words else starts
    return Occurrences(whole, len(old), new, len(starts) - len(whole))


def replaced(index: Index, found: Occurrences) -> list[Splice]:
    """The splices that put the new text at each of these places."""
    text, offsets = index.text, index.offsets
    splices: list[Splice] = []
    pieces: list[str] = []
    first = done = 0
    for at, following in zip(found.starts, [*found.starts[1:], len(text) + 1], strict=True):
        if not pieces:
            first = bisect_right(offsets, at) - 1
            done = offsets[first]
        pieces += filter(None, (text[done:at], found.new))
        done = at + found.length
        last = bisect_left(offsets, done)
        if offsets[last] == done and pieces and not pieces[-1].endswith("\n"):
            last = min(last + 1, len(index.lines))  # The new text joins the next line to its own.
        if following >= offsets[last]:
            block = "".join(pieces) + text[done : offsets[last]]
            splices.append(Splice(first, last, tuple(block.removesuffix("\n").split("\n")) if block else ()))
            pieces = []
        elif not pieces:
            pieces = [""]
    return splices


def exactly(index: Index, hunk: Hunk, found: Occurrences) -> list[Hunk]:
    """For each of the first places, the hunk of whole lines that makes the change there, with that place's number."""
    hunks = []
    for at in found.starts[: CROWD + 1]:
        [splice] = replaced(index, found._replace(starts=[at]))
        lines = between(index.lines[splice.start : splice.end], splice.lines)
        hunks.append(replace(hunk, lines=lines, line=splice.start + 1, new_line=splice.start + 1))
    return hunks


def may_be_fragment(hunk: Hunk) -> bool:
    """A diff's lines are whole, unless all that it shows is a few words and what they become."""
    if hunk.format == "search-replace":
        return True
    signs = "".join(sign for sign, text in hunk.lines if text.strip())
    return signs == "-+" and not hunk.counted and is_telling("".join(hunk.old))


def widened(index: Index, hunk: Hunk) -> list[Hunk]:
    """For each place that has the fragment, the hunk of whole lines that it stands for, with that place's number."""
    old, new = _halves(hunk)
    text = index.text
    olds = [(at, at + len(old)) for at in occurrences(index, replace(hunk, literal=False)).starts[: CROWD + 1]]
    news = list(islice((at for at in _find(text, new) if _is_whole(text, at, new)), 2)) if is_telling(new) else []
    found = []
    for at, stop in olds or [(at, at + len(new)) for at in news[: len(news) == 1]] or _respelled(index, old, new):
        line = bisect_right(index.offsets, at) - 1
        before, after = text[index.offsets[line] : at], text[stop : text.find("\n", stop)]
        if _is_commented_out(index, before, old) or (
            not index.language.prose and not _splits_cleanly(before, after, old, new)
        ):
            continue
        lines = between((before + old + after).split("\n"), (before + new + after).split("\n"))
        found.append(replace(hunk, lines=lines, line=line + 1, new_line=line + 1))
    return found


def _halves(hunk: Hunk) -> tuple[str, str]:
    return "\n".join(trimmed(hunk.old)).strip(), "\n".join(trimmed(hunk.new)).strip()


def _find(text: str, piece: str) -> Iterator[int]:
    at = text.find(piece) if piece else -1
    while at >= 0:
        yield at
        at = text.find(piece, at + len(piece))


def _outside(starts: Sequence[int], old: str, new: str, text: str) -> list[int]:
    news = [at for at in _find(text, new) if _is_whole(text, at, new)] if old in new and old != new else []
    before = ((at, bisect_right(news, at)) for at in starts)
    return [at for at, count in before if not count or at + len(old) > news[count - 1] + len(new)]


def _is_whole(text: str, at: int, piece: str) -> bool:
    """Whether the piece has its words whole there: `x = 1` is not in `max = 10`."""
    end = at + len(piece)
    return not _joins(text[at - 1 : at], piece[0]) and not _joins(piece[-1], text[end : end + 1])


def _joins(left: str, right: str) -> bool:
    return all(char.isascii() and (char.isalnum() or char == "_") for char in (left, right))


def _respelled(index: Index, old: str, new: str) -> list[tuple[int, int]]:
    """Where a line has the old text with other spaces or punctuation, as models quote CJK text."""
    wanted, written = folded(old), folded(new)
    if old.isascii() or "\n" in old or not wanted:
        return []
    found = []
    for line in islice((line for line, key in enumerate(index.line_keys) if wanted in key), CROWD + 1):
        text, key = index.lines[line], index.line_keys[line]
        if len(text) > LONGEST_LINE:
            return []
        ends = list(accumulate(len(folded(char)) for char in text))
        for at in islice(_outside(list(_find(key, wanted)), wanted, written, key), 2):
            start, stop = bisect_right(ends, at), bisect_left(ends, at + len(wanted)) + 1
            if folded(text[start:stop]) == wanted and _is_whole(text, start, text[start:stop]):
                found.append((index.offsets[line] + start, index.offsets[line] + stop))
    return found


def _is_commented_out(index: Index, before: str, old: str) -> bool:
    """Code that survives only in a comment is not the code that the hunk means."""
    is_code = any(char in old for char in "=(;{") and not index.language.prose
    return is_code and comment_text(before) == ""


def _splits_cleanly(before: str, after: str, old: str, new: str) -> bool:
    """New lines may not push the rest of a statement onto another: that SEARCH half was a misquoted whole line."""
    return (
        new.count("\n") <= old.count("\n")
        or not after.strip()
        or ("\n" in old and old.rpartition("\n")[2] == new.rpartition("\n")[2])
        or (bool(before.strip()) and after.lstrip()[0] in ")]},;")
    )
