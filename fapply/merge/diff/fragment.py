"""A SEARCH half that starts or ends inside a line: `keep them for three weeks`, out of a long sentence."""

from __future__ import annotations

from dataclasses import replace

from fapply.answer.edit import Hunk
from fapply.answer.formats.passage import between
from fapply.answer.text import is_telling, trimmed
from fapply.merge.diff.index import CROWD, Index
from fapply.text.markers import comment_text


def widened(index: Index, hunk: Hunk) -> list[Hunk]:
    """For each place that has the fragment, the hunk of whole lines that it stands for, with that place's number."""
    old, new = "\n".join(trimmed(hunk.old)).strip(), "\n".join(trimmed(hunk.new)).strip()
    text = index.text
    olds, news = _find(text, old), _find(text, new) if is_telling(new) else []
    if old in new:
        olds = [at for at in olds if not any(start <= at and at + len(old) <= start + len(new) for start in news)]
    found = []
    for at in olds or news[: len(news) == 1]:
        start = text.rfind("\n", 0, at) + 1
        stop = at + len(old if olds else new)
        end = len(text) if (end := text.find("\n", stop)) < 0 else end
        before, after = text[start:at], text[stop:end]
        if _is_commented_out(index, before, old) or (
            not index.language.prose and not _splits_cleanly(before, after, old, new)
        ):
            continue
        lines = between((before + old + after).split("\n"), (before + new + after).split("\n"))
        number = text.count("\n", 0, start) + 1
        found.append(replace(hunk, lines=lines, line=number, new_line=number))
    return found


def _find(text: str, piece: str) -> list[int]:
    """Where a piece occurs with its words whole: `x = 1` is not in `max = 10`."""
    found: list[int] = []
    at = text.find(piece) if piece else -1
    while at >= 0 and len(found) <= CROWD:
        end = at + len(piece)
        if not _joins(text[at - 1 : at], piece[0]) and not _joins(piece[-1], text[end : end + 1]):
            found.append(at)
        at = text.find(piece, at + 1)
    return found


def _joins(left: str, right: str) -> bool:
    return all(char.isascii() and (char.isalnum() or char == "_") for char in (left, right))


def _is_commented_out(index: Index, before: str, old: str) -> bool:
    """Code that survives only in a comment is not the code that the hunk means."""
    is_code = any(char in old for char in "=(;{") and not index.language.prose
    return is_code and comment_text(before) == ""


def _splits_cleanly(before: str, after: str, old: str, new: str) -> bool:
    """New lines may not push the rest of a statement onto another: that SEARCH half was a misquoted whole line."""
    return (
        new.count("\n") <= old.count("\n")
        or not after.strip()
        or (bool(before.strip()) and after.lstrip()[0] in ")]},;")
    )
