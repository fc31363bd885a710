"""Each refusal of the check fires, and its nearest lawful neighbour passes."""

import pytest

from fapply import Refusal
from fapply.answer.edit import Edit, Hunk
from fapply.merge.check import check
from fapply.merge.plan import Doubt, Source
from tests.merge.handmade import carried_out, placed, stopped
from tests.merge.support import Sample, merged, refusal

JOB = Sample("job.py", "def run(job):\n    job.start()\n    job.wait()\n    job.report()\n    return job.code\n")
START, WAIT, REPORT, LOG = "    job.start()", "    job.wait()", "    job.report()", "    log(job)"
MARKER = "    # ... existing code ..."
LOGGED = JOB.text.replace(WAIT, f"{LOG}\n{WAIT}")


@pytest.mark.parametrize("strategy", ["ast", "model"])
def test_a_faithful_plan_passes(strategy):
    merge = carried_out(JOB, placed([START, LOG, WAIT], 2, 2, LOG, strategy=strategy))
    assert (merge.text, merge.warnings) == (LOGGED, ())


@pytest.mark.parametrize("line", [MARKER, "    job.wait(...)  # unchanged"])
def test_a_marker_is_not_written(line):
    placement = placed([START, line], 2, 3, line)
    error = stopped(JOB, placement)
    assert (error.reason, error.placements) == ("marker-left", (placement,))
    assert line.strip() in error.message


def test_a_marker_that_the_file_has_may_be_written_again():
    sample = JOB.changed((WAIT, MARKER))
    assert carried_out(sample, placed([LOG, MARKER], 2, 3, LOG, MARKER)).text == JOB.text.replace(
        WAIT, f"{LOG}\n{MARKER}"
    )


def test_a_new_file_of_code_takes_no_marker():
    assert refusal(Sample("job.py", ""), f"def run(job):\n{MARKER}\n{LOG}\n").reason == "marker-left"


def test_a_new_page_of_prose_may_quote_a_marker():
    page = f"Elide code like this:\n\n{MARKER}\n"
    result = merged(Sample("guide.md", ""), f"````markdown\n{page}````\n")
    assert result.text == page
    assert "looks like a marker" in result.warnings[0]


def test_only_a_diff_that_a_program_wrote_may_add_a_marker():
    def checked(counted):
        edit = Edit(hunks=(Hunk(((" ", START), ("+", MARKER)), counted=counted),))
        placement = placed([START, MARKER], 2, 2, MARKER, strategy="diff")
        return check(Source(JOB.text, JOB.path), edit, [placement], placement.candidates[0].splices)

    assert "looks like a marker" in checked(counted=True)[0]
    with pytest.raises(Refusal, match="stands for code"):
        checked(counted=False)


def test_a_word_from_nowhere_is_not_written():
    error = stopped(JOB, placed([START, LOG], 2, 2, LOG, "    launch(job)"))
    assert error.reason == "invented"
    assert "launch(job)" in error.message


def test_a_line_may_be_pieced_from_the_file_and_the_answer():
    merge = carried_out(JOB, placed(["def run(..., quiet):"], 0, 1, "def run(job, quiet):"))
    assert merge.text == JOB.text.replace("(job)", "(job, quiet)")


def test_a_line_of_the_snippet_is_not_dropped():
    error = stopped(JOB, placed([START, LOG, "    job.poll()"], 2, 2, LOG))
    assert error.reason == "line-lost"
    assert "job.poll()" in error.message


@pytest.mark.parametrize("line", [MARKER, "    ...", "    # add this here", "-    gone()", f"+{LOG}", f"{LOG}  # new"])
def test_markers_directions_and_signs_need_not_be_written(line):
    assert carried_out(JOB, placed([START, line, LOG], 2, 2, LOG)).text == LOGGED


def test_the_lines_of_a_hunk_in_doubt_are_not_missed_under_partial():
    doubtful = placed(["    job.poll()"], 3, 3, "    job.poll()", doubt=Doubt("ambiguous", "It fits twice."))
    assert carried_out(JOB, placed([START, LOG], 2, 2, LOG), doubtful, partial=True).text == LOGGED


@pytest.mark.parametrize("extra", [REPORT, LOG], ids=["from-the-file", "twice"])
def test_a_model_writes_no_line_beyond_the_hunks(extra):
    assert stopped(JOB, placed([START, LOG, WAIT], 2, 2, LOG, extra, strategy="model")).reason == "invented"


def test_a_model_keeps_the_order_of_the_hunks_lines():
    assert stopped(JOB, placed([START, LOG, WAIT], 3, 3, LOG, strategy="model")).reason == "line-lost"


def test_a_model_may_not_leave_the_file_as_it_was():
    assert stopped(JOB, placed([START, LOG, WAIT], 2, 2, strategy="model")).reason == "line-lost"


def test_a_model_removes_nothing_beyond_the_hunks_reach():
    error = stopped(JOB, placed([START, LOG], 2, 4, LOG, strategy="model", reach=(1, 3)))
    assert error.reason == "code-lost"
    assert "line 4" in error.message


def test_a_model_may_remove_within_the_hunks_reach():
    merge = carried_out(JOB, placed([START, LOG, REPORT], 2, 3, LOG, strategy="model", reach=(1, 4)))
    assert merge.text == JOB.text.replace(WAIT, LOG)


def test_a_model_may_obey_signs():
    hunk = [START, f"-{WAIT}", f"+{LOG}", REPORT]
    assert carried_out(JOB, placed(hunk, 2, 3, LOG, strategy="model")).text == JOB.text.replace(WAIT, LOG)
