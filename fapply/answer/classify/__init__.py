"""Stage 6, classify: say of each of a file's blocks whether it is an edit, half of one, the whole file, or an aside."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fapply.answer.block import Block, Part
from fapply.answer.edit import Edit
from fapply.answer.kinds import kind_of_language
from fapply.answer.text import Original


class Aside(NamedTuple):
    what: str
    #: Nobody would take the block for an edit, so leaving it out needs no warning.
    is_plain: bool = False


class Sorted:
    def __init__(self) -> None:
        self.kept: list[Part] = []
        #: A note on each block that is left out: those that may have been meant, and those that plainly were not.
        self.asides: list[str] = []
        self.skipped: list[str] = []

    def set_aside(self, block: Block, why: Aside) -> None:
        note = f"Skipped the block that starts `{block.opening}`: it is {why.what}."
        (self.skipped if why.is_plain else self.asides).append(note)


def classified(parts: Sequence[Part], original: Original, has_other_files: bool) -> Sorted:
    """`has_other_files`: the answer has blocks for other files too."""
    result = Sorted()
    if len(parts) == 1 and _is_plain(parts[0]) and not parts[0].block.fenced and not parts[0].block.prose:
        result.kept += parts  # A bare snippet can only be the edit.
        return result
    from fapply.answer.classify import asides, quotations
    from fapply.answer.classify.siblings import Siblings
    from fapply.answer.classify.whole import is_whole

    siblings = Siblings(parts, original)
    pending = list(reversed(parts))
    while pending:
        part = pending.pop()
        block, edit = part
        following = pending[-1].block if pending and _is_plain(pending[-1]) else None
        why = None
        if result.kept and asides.is_alternative(block):
            why = Aside("an alternative")
        elif pending and asides.is_superseded(part, siblings):
            why = Aside("repeated in the complete version", is_plain=True)
        elif not _is_plain(part):
            why = asides.why_call_is_aside(block)
        elif why := asides.why_beside_hunks(block, siblings, original):
            pass
        elif following and (hunk := quotations.paired(block, following, original, is_last=len(pending) == 1)):
            part = Part(block, Edit(edit.path, hunks=(hunk,)))
            pending.pop()
        elif following and quotations.shows_old_code(block, following, original):
            why = Aside("the code as it was", is_plain=original.has_run(block.lines))
        elif hunk := quotations.removal(block, original) or quotations.in_place_of_quoted(block, original):
            part = Part(block, Edit(edit.path, hunks=(hunk,)))
        else:
            is_alone = len(parts) == 1 and not (has_other_files and block.basis == "carried")
            why = asides.why_aside(block, original, siblings, is_alone)
        if why:
            result.set_aside(block, why)
            continue
        if part.edit.snippets and is_whole(block, original):
            part = Part(block, edit._replace(snippets=(edit.snippets[0]._replace(whole=True),)))
        result.kept.append(part)
        if pending:
            siblings.keep(part)
    return result


def why_ownerless(parts: Sequence[Part], files: Sequence[Original]) -> Iterator[tuple[Part, Aside | None]]:
    """Each block that has no file, with what it is if it is an aside. `files` are those that the others are for."""
    from fapply.answer.classify import asides
    from fapply.answer.classify.siblings import Siblings

    siblings = Siblings(parts, Original("", None))
    for part in parts:
        block = part.block
        if part.edit.path:
            siblings.keep(part)
        elif not _is_plain(part):
            yield part, asides.why_call_is_aside(block)
        else:
            # No file is known, so read the block against one of no kind that a command could belong to.
            unknown = Original("code.toml" if kind_of_language(block.language) == "shell" else "", None)
            why = asides.why_aside(block, unknown, siblings, is_alone=len(parts) == 1)
            yield part, why or (asides.why_beside_hunks(block, siblings, files[0]) if len(files) == 1 else None)


def _is_plain(part: Part) -> bool:
    """Whether only the words around a block say what it is."""
    return bool(part.edit.snippets) and not part.block.call
