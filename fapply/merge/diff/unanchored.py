"""Hunks with no old lines to look for: new files, and additions that only a number or a scope places."""

from __future__ import annotations

from fapply.answer.edit import Hunk
from fapply.answer.text import is_telling
from fapply.merge.diff.index import Index
from fapply.merge.diff.restyle import restyled
from fapply.merge.diff.scopes import block_of, scope_lines
from fapply.merge.diff.splices import Outcome, trimmed
from fapply.merge.plan import Candidate, Doubt, Splice
from fapply.text.folding import folded
from fapply.text.indentation import indent_of

_ADD_CONTEXT = "Add a few unchanged lines before and after it."


def whole_file(index: Index, hunk: Hunk) -> Outcome:
    """A hunk that states all of a file. Unless it says that it replaces one, the file must not hold anything else."""
    size = len(index.lines)
    splices = trimmed(index.lines, Splice(0, size, tuple(hunk.new)))
    if hunk.replaces_file or not index.rows:
        return Outcome((Candidate(splices, 0, size, "the whole file"),))
    if _filled(hunk.new) == _filled(index.lines):
        return Outcome((Candidate((), 0, size, "already there"),))
    message = "It creates the file, which exists and has other content."
    return Outcome((), Doubt("exists", message, "Write the change as an update, or delete the file first."))


def place_unanchored(index: Index, hunk: Hunk, trust_numbers: bool, is_last: bool, within: range | None) -> Outcome:
    size = len(index.lines)
    if not index.rows:
        whole = trimmed(index.lines, Splice(0, size, tuple(hunk.new)))
        return Outcome((Candidate(whole, 0, size, "an empty file"),))
    if hunk.old == hunk.new:
        return Outcome((Candidate((), 0, 0, "no change"),))
    if hunk.line == 1 and _is_rewrite(index, hunk):
        return whole_file(index, hunk)
    if hunk.line is not None and hunk.counted and trust_numbers:
        return _by_number(index, hunk, hunk.line - 1, (hunk.new_line or hunk.line) - 1)
    if hunk.scopes and hunk.line is None and not hunk.at_end:
        return _by_scope(index, hunk, within)
    # The patch format appends a bare addition. One with a blank line of context, or before another hunk, is not that.
    if hunk.at_end or (hunk.format == "patch" and hunk.line is None and is_last and not hunk.old and not within):
        return _insert(index, hunk, size, "the end of the file")
    if hunk.format == "search-replace" and _filled(hunk.new) == _filled(index.lines):
        return Outcome((Candidate((), 0, size, "already there"),))
    guess = min(within.stop if within else size if hunk.line is None else max(hunk.line - 1, 0), size)
    found = _insert(index, hunk, guess, "the end of the given lines" if within else "a guess")
    if not found.candidates[0].splices or (within and len(within) == 1):
        return found
    return Outcome(found.candidates, Doubt("no-anchor", "It shows no old line to place it by.", _ADD_CONTEXT))


def _is_rewrite(index: Index, hunk: Hunk) -> bool:
    """`@@ -0,0` heads both an insertion at the top and a new file. An insertion does not repeat most of the file."""
    shown = set(map(folded, hunk.new))
    is_there = index.lines[: len(hunk.new)] == hunk.new
    return not is_there and 2 * sum(found in shown for found in index.keys) > len(index.keys)


def _filled(lines: list[str]) -> list[str]:
    return [line.rstrip() for line in lines if line.strip()]


def _by_number(index: Index, hunk: Hunk, start: int, new_start: int) -> Outcome:
    """A diff made with no context, as by `git diff -U0`."""
    old, new = hunk.old, hunk.new
    has_old = 0 <= start <= len(index.lines) - len(old) and not any(index.line_keys[start : start + len(old)])
    for at in (new_start, start):
        if any(new) and index.lines[at : at + len(new)] == new and (len(new) >= len(old) or not has_old):
            return Outcome((Candidate((), at, at + len(new), "already there"),))
    if not has_old:
        message = f"Only its header places it, and line {start + 1} is not as the hunk has it."
        return Outcome((), Doubt("no-anchor", message, _ADD_CONTEXT))
    end = start + len(old)
    return Outcome((Candidate(trimmed(index.lines, Splice(start, end, tuple(new))), start, end, "its line number"),))


def _by_scope(index: Index, hunk: Hunk, within: range | None) -> Outcome:
    lines = [line for line in scope_lines(index, hunk.scopes) if not within or line in within]
    if not lines or not scope_lines(index, hunk.scopes[-1:]):
        return Outcome((), Doubt("no-match", f"The file has no line `{hunk.scopes[-1]}`.", _ADD_CONTEXT))
    candidates = tuple(_insert(index, hunk, line + 1, "after its @@ line").candidates[0] for line in lines)
    if len(lines) > 1:
        return Outcome(candidates, Doubt("ambiguous", f"`{hunk.scopes[-1]}` is in {len(lines)} places.", _ADD_CONTEXT))
    opener, block = index.lines[lines[0]], block_of(index, lines[0])
    first = next((text for text in hunk.new if text.strip()), "")
    has_body = any(index.line_keys[block.start + 1 : block.stop])
    is_inside = len(indent_of(first)) > len(indent_of(opener)) and not opener.rstrip().endswith(("(", ","))
    is_open = index.keys[index.position(lines[0]) + 1 :][:1] != ["{"]
    if candidates[0].splices and has_body and not (is_inside and is_open):
        after = _insert(index, hunk, block.stop, "after the block that its @@ line opens").candidates
        message = f"Straight after line {lines[0] + 1} it would cut that line off from its block."
        return Outcome((*after, *candidates), Doubt("no-anchor", message, _ADD_CONTEXT))
    return Outcome(candidates)


def _insert(index: Index, hunk: Hunk, line: int, evidence: str) -> Outcome:
    keys = [found for found in map(folded, hunk.new) if found]
    row = index.position(line)
    for first in (row, row - len(keys)) if line == len(index.lines) else (row,):
        if is_telling("".join(keys)) and first >= 0 and index.keys[first : first + len(keys)] == keys:
            return Outcome((Candidate((), index.rows[first], index.rows[first + len(keys) - 1] + 1, "already there"),))
    return Outcome((Candidate((Splice(line, line, tuple(restyled(index, hunk))),), line, line, evidence),))
