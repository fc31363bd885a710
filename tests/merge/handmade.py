"""Placements made by hand, to show the cascade and the check what no strategy of ours would propose."""

import pytest

from fapply.answer.edit import Edit, Snippet
from fapply.errors import Refusal
from fapply.merge.cascade import merge_edit
from fapply.merge.plan import Candidate, Options, Placement, Source, Splice


def placed(hunk, start, end, *lines, strategy="ast", reach=None, doubt=None):
    """A hunk that makes `lines` of the source's lines `start` to `end`."""
    candidate = Candidate((Splice(start, end, lines),), *(reach or (start, end)))
    return Placement(tuple(hunk), strategy, (candidate,), doubt)


class Scripted:
    """A resolver that answers with the same placements whatever it is asked."""

    def __init__(self, *placements):
        self.placements, self.calls = list(placements), []

    def settle(self, source, edit, placements, options):
        self.calls.append("settle")
        return self.placements


def carried_out(sample, *placements, **options):
    """The merge of a snippet of the placements' hunks, if they are placed like this."""
    edit = Edit(snippets=tuple(Snippet(placement.hunk) for placement in placements))
    return merge_edit(Source(sample.text, sample.path), edit, Options("model", **options), Scripted(*placements))


def stopped(sample, *placements, **options):
    with pytest.raises(Refusal) as caught:
        carried_out(sample, *placements, **options)
    return caught.value
