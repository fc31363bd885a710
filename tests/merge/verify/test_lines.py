"""What a result may add, and what it may leave out of the edit."""

import pytest

from fapply.answer.edit import Edit, Hunk
from fapply.merge.plan import Source
from fapply.merge.verify import Severity, verify
from tests.merge.verify.support import JOB, MARKER, changed, findings, verdict

START, WAIT, LOG = "    job.start()\n", "    job.wait()\n", "    log(job)\n"
LOGGED = (START, START + LOG)


def test_a_faithful_result_has_no_finding():
    assert findings(f"{MARKER}\n{START}{LOG}{MARKER}\n", LOGGED) == []


def test_a_marker_is_never_written():
    assert verdict(f"{START}    {MARKER}\n", (START, f"{START}    {MARKER}\n")) == "fatal marker-left"


def test_a_marker_that_the_file_has_may_be_written_again():
    assert verdict(f"{START}{MARKER}\n", (START, f"{START}{MARKER}\n"), file=f"{JOB}{MARKER}\n") is None


def test_a_new_page_of_prose_may_quote_a_marker():
    page = f"Elide code like this:\n\n    {MARKER}\n"
    assert verdict(page, ("", page), file="", path="guide.md") == "warning marker-left"


@pytest.mark.parametrize(("counted", "severity"), [(True, Severity.WARNING), (False, Severity.FATAL)])
def test_only_a_diff_that_a_program_wrote_may_add_a_marker(counted, severity):
    edit = Edit(hunks=(Hunk(((" ", "LIMIT = 3"), ("+", MARKER)), counted=counted),))
    result = changed(JOB, ("= 3\n", f"= 3\n{MARKER}\n")).splitlines()
    assert [found.severity for found in verify(Source(JOB, "job.py"), edit, result)] == [severity]


def test_dots_do_not_take_the_place_of_arguments():
    assert verdict(f"{WAIT}    audit.record(...)\n", ('"finished"', "...")) == "doubt marker-left"


def test_a_word_from_nowhere_is_never_written():
    assert verdict(START + LOG, (START, f"{START}{LOG}    launch(job)\n")) == "fatal invented"


def test_a_line_of_known_words_that_nobody_asked_for():
    assert verdict(START + LOG, (START, f"{START}{LOG}    job.join(job)\n")) == "doubt invented"


def test_a_hole_is_filled_from_the_file():
    assert verdict(f"def run(..., quiet):\n    {MARKER}\n", ("run(job)", "run(job, quiet)")) is None


def test_a_filled_hole_keeps_all_that_the_file_has():
    file = "def send(\n    mail,\n) -> Receipt:\n    post(mail)\n"
    snippet = f"def send(...):\n    check(mail)\n    {MARKER}\n"
    assert verdict(snippet, (") -> Receipt:\n", "):\n    check(mail)\n"), file=file) == "doubt code-lost"


def test_a_line_of_the_snippet_is_never_dropped():
    (found,) = findings(f"{START}{LOG}    job.poll()\n", LOGGED)
    assert (found.severity, found.reason, found.line) == (Severity.FATAL, "line-lost", "    job.poll()")


def test_a_line_that_a_diff_adds_is_never_dropped():
    assert verdict(["     job.start()", "+    log(job)", "+    job.poll()"], LOGGED) == "fatal line-lost"


def test_hunks_that_were_left_out_on_purpose_are_not_missed():
    assert verdict(f"{START}{LOG}{MARKER}\n    job.poll()\n", LOGGED, partial=True) is None


@pytest.mark.parametrize(
    "snippet",
    [
        f"{START}    # add this after start\n{LOG}",
        f"{START}    # NEW\n{LOG}",
        f"{START}    log(job)  # <-- changed\n",
        f"{START}+{LOG}",
        f"@@ ... @@\n {START}+{LOG}",
        "job.start()\nlog(job)\n",
        f"    job.start( )  # begin\n{LOG}",
        f"{START}{LOG}    ...\n    audit.record('finished')\n",
    ],
)
def test_directions_signs_and_misquoted_context_are_not_missed(snippet):
    assert verdict(snippet, LOGGED) is None


def test_a_comma_is_put_right():
    file = '{\n  "name": "shop"\n}\n'
    assert (
        verdict('{\n  "private": true\n}', ('"shop"', '"shop",\n  "private": true'), file=file, path="a.json") is None
    )


def test_a_line_from_the_middle_of_a_new_comment_is_missed():
    comment = "    # Workers poll the queue,\n    # and sleep between two polls.\n"
    assert verdict(START + comment + LOG, (START, f"{START}    # Workers poll the queue,\n{LOG}")) == "doubt line-lost"


def test_context_is_not_written_as_new():
    assert verdict(f"{MARKER}\n{LOG}{WAIT}{MARKER}\n", (WAIT, LOG + WAIT + WAIT)) == "doubt duplicate"


def test_a_new_line_stays_between_its_anchors():
    assert verdict(f"{START}{LOG}    attempts = 0\n", (WAIT, WAIT + LOG)) == "doubt line-lost"


def test_a_new_line_stays_in_the_block_that_shows_it():
    put = "        pending.put(job)\n"
    assert verdict(f"    for job in jobs:\n{put}    {LOG}", (put, put + LOG)) == "doubt line-lost"


def test_whole_functions_may_be_shown_in_any_order():
    snippet = "def drain(jobs):\n    return jobs\n\n\ndef cancel(job):\n    job.kill()\n"
    changes = (JOB[JOB.index("    pending =") :], "    return jobs\n"), ('signal("stop")\n    job.join', "kill")
    assert verdict(snippet, *changes) is None


def test_what_a_line_shows_behind_its_hole_is_written():
    assert verdict(f"def run(..., quiet):\n    {MARKER}\n") == "fatal line-lost"


def test_a_body_of_dots_finds_a_header_whose_brace_is_on_the_next_line():
    file, new = "class Bag\n{\n    bool Has(int key)\n    {\n        return true;\n    }\n}\n", "    int size;\n"
    assert (
        verdict("    bool Has(int key) { ... }\n" + new, ("    }\n", "    }\n" + new), file=file, path="a.cs") is None
    )
