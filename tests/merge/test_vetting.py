"""A finding becomes the doubt of the hunk that caused it, and a rejected candidate is not offered."""

import pytest

from fapply.answer.edit import Edit, Snippet
from fapply.merge.plan import Candidate, Doubt, Options, Placement, Source, Splice
from fapply.merge.vetting import Vetting

SOURCE = Source("function run(job) {\n  job.start();\n  audit(job);\n  job.wait();\n}\n\nconst LIMIT = 3;\n", "job.js")
LOG = "  log.debug('running');"


def candidate(start, end, *lines):
    return Candidate((Splice(start, end, lines),), start, end)


def hunk(lines, *candidates, doubt=None):
    return Placement(tuple(lines), "ast", candidates, doubt)


def vetting(placements, **options):
    return Vetting(SOURCE, Edit(snippets=tuple(Snippet(each.hunk) for each in placements)), Options(**options))


LIMIT = hunk(["const LIMIT = 4;"], candidate(6, 7, "const LIMIT = 4;"))
INSERTS, OVERWRITES = candidate(2, 2, LOG), candidate(2, 3, LOG)
INVENTS, BREAKS = candidate(2, 2, LOG, "  launch();"), candidate(2, 2, LOG, "  }")


def reasons(placements, settled=(), **options):
    return [each.doubt and each.doubt.reason for each in vetting(placements, **options).doubted(placements, settled)]


def test_the_doubt_goes_to_the_hunk_that_caused_it():
    assert reasons([LIMIT, hunk([LOG], OVERWRITES)]) == [None, "code-lost"]


def test_the_other_hunks_stand_under_partial():
    assert reasons([hunk([LOG], INVENTS), LIMIT], partial=True) == ["invented", None]


@pytest.mark.parametrize(("chosen", "reason"), [(OVERWRITES, None), (BREAKS, None), (INVENTS, "invented")])
def test_the_user_settles_a_doubt_but_not_what_is_fatal(chosen, reason):
    assert reasons([hunk([LOG], chosen)], settled=[0]) == [reason]


def test_picking_one_hunk_does_not_settle_another():
    assert reasons([LIMIT, hunk([LOG], OVERWRITES)], settled=[0]) == [None, "code-lost"]


@pytest.mark.parametrize(
    ("candidates", "offered"),
    [((INVENTS, BREAKS, OVERWRITES, INSERTS), (INSERTS, OVERWRITES)), ((INVENTS, BREAKS), (BREAKS,)), ((INVENTS,), ())],
)
def test_only_ways_out_are_offered_and_clean_ones_lead(candidates, offered):
    doubtful = hunk([LOG], *candidates, doubt=Doubt("ambiguous", "It fits twice."))
    assert vetting([LIMIT, doubtful]).narrowed([LIMIT, doubtful]) == [LIMIT, doubtful._replace(candidates=offered)]
