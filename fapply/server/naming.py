"""Give a nameless file a name. The name selects its language, and which of an answer's blocks are for it."""

from __future__ import annotations

from fapply.answer.read import read_edit
from fapply.answer.text import ANCHORED, Original
from fapply.errors import Refusal
from fapply.server.sniff import sniff
from fapply.workspace.encoding import checked_answer
from fapply.workspace.notebook import readable

_ADVICE = "Send only the blocks that are for this file, or give its name in the request's `path`."


def name_for(original: str, answer: str) -> str:
    """The one file that the answer names, or else a name that fits the text."""
    answer, guess = checked_answer(answer), sniff(original) or "file"
    if '"nbformat"' in original and (cells := readable(original, "file.ipynb")) and cells != original:
        guess, original = "file.ipynb", cells
    try:
        unlabelled, named = read_edit(answer, guess, original)
    except Refusal as refusal:
        return _only_label(original, answer) if refusal.reason == "wrong-file" else guess
    if not named:
        return guess
    # Some blocks have a label and some have none: either all are for this file, or the labelled ones are not.
    both, _ = read_edit(answer, named[0], original)
    known = {*unlabelled.hunks, *unlabelled.snippets}
    lines = [line for hunk in both.hunks if hunk not in known for line in hunk.old]
    lines += [line for snippet in both.snippets if snippet not in known for line in snippet.lines]
    if len(named) > 1 or Original(guess, original).share(lines) < ANCHORED:
        raise Refusal("ambiguous", f"The answer names {', '.join(named)}, which may or may not be this file.", _ADVICE)
    return named[0]


def _only_label(original: str, answer: str) -> str:
    try:
        return read_edit(answer, "", original)[0].path or ""
    except Refusal as refusal:
        raise Refusal(
            refusal.reason, refusal.message, _ADVICE if refusal.reason == "ambiguous" else refusal.advice
        ) from None
