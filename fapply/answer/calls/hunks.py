"""Turn a call's old and new text, which may be any piece of the file, into hunks of whole lines."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from fapply.answer import clean
from fapply.answer.calls.call import Call, Pair
from fapply.answer.edit import Edit, Hunk
from fapply.answer.formats.passage import between
from fapply.answer.text import Original, split_lines
from fapply.errors import FapplyError, Refusal
from fapply.text.markers import has_marker

#: The unchanged lines on each side that place an insertion.
CONTEXT = 3
#: Each change searches the file, and replace-alls in a row can double it each time.
MOST_CHANGES, MOST_GROWTH = 1000, 16 * 2**20


class Drafts:
    """Each file's text after the calls so far. Tools run calls in turn, so each sees what the last one wrote."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self._written: dict[str, str] = {}
        self._changes: Counter[str] = Counter()

    def as_write(self, call: Call, lines: Sequence[str], path: str) -> list[str] | None:
        """The whole file after this call, if the call or an earlier one has written all of it. `lines` are its text."""
        if call.kind == "write" and not any(map(has_marker, lines)):
            self._written[path] = "".join(line + "\n" for line in lines)
        elif path not in self._written or call.kind not in ("replace", "append"):
            return None
        elif call.kind == "append":
            self._written[path] += call.text
        elif (after := _after_all(self._written[path], call.pairs)) is not None:
            self._written[path] = after
        else:
            message = f"A call's old text is not once in what an earlier call writes to {path or 'the file'}."
            raise Refusal("no-match", message, "Give the whole file in one call.")
        self._count(call, path)
        return _lines(self._written[path])

    def _count(self, call: Call, path: str) -> None:
        self._changes[path] += len(call.pairs) or 1
        if self._changes[path] > MOST_CHANGES:
            raise _too_large(f"make more than {MOST_CHANGES} changes to one file")

    def edit(self, call: Call, original: Original) -> Edit:
        self._count(call, original.path)
        if original.path not in self._texts:
            self._texts[original.path] = "".join(line + "\n" for line in split_lines(original.text))
        if call.kind == "replace":
            pairs = [_mended(pair, original) for pair in call.pairs]
            before = self._texts[original.path]
            hunks = [self._replacement(pair, original.path) for pair in pairs]
            # No hunk can be placed in what a replace-all wrote, so give the result of them all.
            if len(pairs) > 1 and any(hunk.every for hunk in hunks) and (after := _after_all(before, pairs)):
                return Edit(hunks=(Hunk(tuple(("+", line) for line in _lines(after)), replaces_file=True),))
        else:
            hunks = [self._insertion(call, original.path)]
        return Edit(action="create" if not original.exists and not hunks[0].old else "update", hunks=tuple(hunks))

    def _replacement(self, pair: Pair, path: str) -> Hunk:
        text, (old, new, every) = self._texts[path], pair
        start = text.find(old) if old else -1
        is_once = start >= 0 and text.find(old, start + 1) < 0
        if is_once and (every or _is_clean_cut(text, start, pair)):
            end = start + len(old)
            self._texts[path] = text[:start] + new + text[end:]
            before = text[text.rfind("\n", 0, start) + 1 : start]
            is_whole = old.endswith("\n") and (not before + new or new.endswith("\n"))
            after = "" if is_whole else text[end : text.find("\n", end) + 1]
            old, new, every = before + old + after, before + new + after, False
        elif every and old:
            self._texts[path] = _replaced(text, old, new)
        elif not old and not text:
            self._texts[path] = new + "\n" * (not new.endswith("\n"))
        lines = between(_lines(old), _lines(new))
        return Hunk(lines, format="search-replace", every=every)

    def _insertion(self, call: Call, path: str) -> Hunk:
        lines, added = _lines(self._texts[path]), _lines(call.text)
        at = len(lines) if call.kind == "append" else call.line
        if at > len(lines) and lines:
            message = f"The call inserts after line {at}, and {path or 'the file'} has {len(lines)} lines."
            raise Refusal("no-match", message, "Count lines in the file as it is now.")
        self._texts[path] = "".join(line + "\n" for line in (*lines[:at], *added, *lines[at:]))
        if call.kind == "append":
            return Hunk(tuple(("+", line) for line in added), at_end=True)
        start = max(at - CONTEXT, 0)
        above, below = ([(" ", line) for line in side] for side in (lines[start:at], lines[at : at + CONTEXT]))
        if lines[at : at + len(added)] == added:
            return Hunk((*above, *((" ", line) for line in added)), start + 1, start + 1, counted=True)
        return Hunk((*above, *(("+", line) for line in added), *below), start + 1, start + 1, counted=True)


def _after_all(text: str, pairs: Sequence[Pair]) -> str | None:
    """The text after pairs that each fit it exactly, in turn."""
    for old, new, every in pairs:
        if not old or old not in text or (text.count(old) > 1 and not every) or any(map(has_marker, _lines(new))):
            return None
        text = _replaced(text, old, new)
    return text


def _replaced(text: str, old: str, new: str) -> str:
    if text.count(old) * (len(new) - len(old)) > MOST_GROWTH:
        raise _too_large(f"add more than {MOST_GROWTH >> 20} MiB by replacing every occurrence")
    return text.replace(old, new)


def _too_large(what: str) -> FapplyError:
    return FapplyError("too-large", f"The answer's calls {what}.", "Ask for the whole file instead.")


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _mended(pair: Pair, original: Original) -> Pair:
    """Undo the escapes of a string or of XML, where only that makes the old text the file's, and a half's slips."""
    old, new = (text.replace("\r\n", "\n") for text in pair[:2])
    if ("\\" in old or "&" in old) and not _is_in(old, original):
        for undo in (clean.unescaped, _without_entities):
            if _is_in(undo(old), original):
                return Pair(undo(old), undo(new), pair.every)
    *halves, _ = clean.mended_halves(_lines(old), _lines(new), original)
    if halves != [_lines(old), _lines(new)] and old:
        old, new = ("\n".join(half) for half in halves)
    return Pair(old, new, pair.every)


def _is_in(text: str, original: Original) -> bool:
    return text in original.text or original.has_run(text.split("\n"))


def _without_entities(text: str) -> str:
    for entity, character in (("&lt;", "<"), ("&gt;", ">"), ("&quot;", '"'), ("&apos;", "'"), ("&amp;", "&")):
        text = text.replace(entity, character)
    return text


def _is_clean_cut(text: str, start: int, pair: Pair) -> bool:
    """`x = 1` is also found in `x = 10`: in another value, or in the result of this very edit."""
    end = start + len(pair.old)
    cuts_word = any(text[max(at - 1, 0) : at + 1].isalnum() for at in (start, end) if at)
    is_done = pair.old in pair.new and text.startswith(pair.new, max(start - pair.new.index(pair.old), 0))
    return not cuts_word and not is_done
