"""What a model is sent."""

import pytest

from fapply.answer.edit import Edit, Snippet
from fapply.merge.plan import Candidate, Options, Placement, Source, Splice
from fapply.model.resolver import ModelResolver
from fapply.model.tasks import tasks
from tests.model.scripted import IN_CLOSE, IN_OPEN, QUIET, SHOP, Scripted, edit_of, in_doubt, replacing, sure

MARKER = "# ... existing code ..."


def sent(*placements, source=SHOP, snippet=(), **options):
    return tasks(
        source,
        Edit(snippets=(Snippet(snippet),)) if snippet else edit_of(*placements),
        placements,
        Options(**options),
        windowed=True,
    )


def test_a_job_has_the_hunk_between_markers_the_candidates_and_the_lines_not_in_question():
    [task] = sent(in_doubt(IN_CLOSE))
    assert task.job.update == f"{MARKER}\n{QUIET}\n{MARKER}"
    assert task.job.guesses == (task.job.code.replace("busy", "quiet"),)
    assert task.job.lead == task.job.code.partition('        self.log("busy")')[0]
    assert task.job.tail == "        self.lights.off()"


@pytest.mark.parametrize(
    ("path", "marker"), [("a.css", "/* ... existing code ... */"), ("a.html", "<!-- ... existing code ... -->")]
)
def test_a_marker_is_a_whole_comment_of_the_language(path, marker):
    [task] = sent(in_doubt(replacing(0, "b"), hunk=("b",)), source=Source("a\n", path))
    assert task.job.update == f"{marker}\nb\n{marker}"


def test_the_update_keeps_the_answers_own_markers_and_remarks_and_the_header_that_locates_the_hunk():
    snippet = ("    def close(self):", "        # ... as before", "        # Be quiet now:", QUIET)
    header = Placement(snippet[:1], "ast", (Candidate((), 12, 13),))
    [task] = sent(header, in_doubt(IN_CLOSE), snippet=snippet)
    assert task.job.update.split("\n") == [MARKER, *snippet, MARKER]


def test_hunks_far_apart_get_a_window_each_and_close_ones_share_one():
    work = sent(sure(replacing(6, "        self.door.open()")), sure(IN_OPEN), sure(IN_CLOSE), strategy="model")
    assert [[question.index for question in task.questions] for task in work] == [[0, 1], [2]]


def test_a_hunk_that_only_locates_is_not_sent():
    assert sent(Placement(("import math",), "ast", (Candidate((), 0, 1),)), strategy="model") == []


def test_a_hunk_with_no_candidate_may_go_anywhere_between_its_sure_neighbours_within_the_given_lines():
    placements = sure(IN_OPEN), in_doubt(reason="no-anchor"), sure(IN_CLOSE)
    assert sent(*placements)[0].window.spans == ((9, 16),)
    assert sent(*placements, lines=(13, 20))[0].window.spans == ((12, 16),)


def test_of_a_long_hunk_only_the_part_in_doubt_is_sent_and_the_rest_is_written_too():
    agreed = Splice(5, 6, ("        self.lights.dim()",))
    inserting, replaced = (Candidate((agreed, Splice(16, end, (QUIET,))), 4, end) for end in (16, 17))
    doubt = in_doubt(inserting, replaced, hunk=(SHOP.lines[4], *agreed.lines, *SHOP.lines[6:16], QUIET))
    writer = Scripted(lambda job: job.guesses[1])
    [placement] = ModelResolver(writer).settle(SHOP, edit_of(doubt), [doubt], Options())
    [job] = writer.jobs
    assert job.update.split("\n") == [MARKER, *SHOP.lines[14:16], QUIET, MARKER]
    assert "lights.on" not in job.code and placement.candidates == (replaced,)
