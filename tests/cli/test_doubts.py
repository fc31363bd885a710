"""What a refusal says, the hints that prevent one, and the ways out of one."""

import pytest

from tests.cli.samples import AMBIGUOUS, GREETING, LAZY, LAZY_TWIN, TWINS, VALUES, negate, twins, values

EITHER = pytest.mark.parametrize("answer", [AMBIGUOUS, LAZY_TWIN], ids=["diff", "lazy"])
NOWHERE = "@@ ... @@\n-nothing_like_it(at, all)\n+something()\n"


@pytest.fixture(autouse=True)
def _files(project):
    project.write("twins.py", TWINS)
    project.write("a.py", VALUES)


def test_a_refusal_shows_the_block_the_rival_places_and_the_way_out(project):
    done = project.run("twins.py", answer=AMBIGUOUS, status=1)
    assert done.out == b""
    assert done.said.startswith("refused: twins.py: ")
    assert "hunk" not in done.said.lower()
    assert "       | +    retry = 2\n" in done.said
    assert "Candidate 1 replaces line 3, in `read`\n" in done.said
    assert "Candidate 2 replaces line 9, in `write`\n" in done.said
    assert done.said.endswith("--pick 1=N\nNothing was changed.\n")
    assert "    3 -|     retry = 1" in done.said
    assert "    9 -|     retry = 1" in done.said


def test_several_doubts_end_in_one_way_out(project):
    answer = AMBIGUOUS + "@@\n-go()\n+stop()\n@@\n-    close()\n+    shut()\n"
    said = project.run("twins.py", answer=answer, status=1).said
    assert (said.count("refused: "), said.count("--pick 1=N --pick 3=N\n"), len(said.splitlines()) < 24) == (2, 1, True)
    project.run("twins.py", "--pick", "1=2", "--pick", "3=1", answer=answer)
    assert project.read("twins.py") == twins("write").replace("close", "shut", 1).replace("go()", "stop()")


@EITHER
def test_pick_takes_the_candidate_that_the_refusal_numbers(project, answer):
    report = project.run("twins.py", "--json", answer=answer, status=1).json
    assert (report["status"], report["reason"]) == ("refused", "ambiguous")
    (hunk,) = report["files"][0]["hunks"]
    for candidate in hunk["candidates"][:2]:
        (line,) = [row["line"] for row in candidate["excerpt"] if row["sign"] == "-"]
        merged = project.run("twins.py", "--stdout", "--pick", f"1={candidate['number']}", answer=answer).out
        assert merged.decode() == twins({3: "read", 9: "write"}[line])


@EITHER
def test_force_takes_the_first_candidate(project, answer):
    first = project.run("twins.py", "--stdout", "--pick", "1=1", answer=answer).out.decode()
    project.run("twins.py", "--force", answer=answer)
    assert project.read("twins.py") == first != TWINS


def test_force_cannot_place_a_hunk_that_fits_nowhere(project):
    project.refuses("no-match", "a.py", "--force", answer=NOWHERE)


@pytest.mark.parametrize("pick", ["1=9", "2=1", "0=0", "one", "other.py:1=1"])
def test_a_pick_that_names_nothing_is_an_error(project, pick):
    project.fails("bad-pick", "twins.py", "--pick", pick, answer=AMBIGUOUS)


@EITHER
@pytest.mark.parametrize(("lines", "name"), [("1:4", "read"), ("7:10", "write")])
def test_lines_says_where_the_edit_belongs(project, answer, lines, name):
    project.run("twins.py", "--lines", lines, answer=answer)
    assert project.read("twins.py") == twins(name)


def test_lines_past_the_end_of_the_file_are_an_error(project):
    assert "13 lines" in project.fails("usage", "twins.py", "--lines", "50:60", answer=AMBIGUOUS)


@pytest.mark.parametrize("name", ["read", "write"])
def test_an_instruction_places_the_edit_and_is_not_written(project, name):
    project.run("twins.py", "--instruction", f"Retry twice in {name}()", answer=LAZY_TWIN)
    assert project.read("twins.py") == twins(name)


def test_whole_replaces_the_file(project):
    project.run("a.py", "--whole", answer="v7 = 7\n")
    assert project.read("a.py") == "v7 = 7\n"


def test_partial_applies_the_sure_hunks_and_reports_the_rest(project):
    answer = negate(2) + NOWHERE + negate(30)
    project.refuses("no-match", "a.py", answer=answer)
    report = project.run("a.py", "--partial", "--json", answer=answer, status=3).json
    assert (report["status"], report["reason"]) == ("partial", "no-match")
    assert [hunk["status"] for hunk in report["files"][0]["hunks"]] == ["applied", "refused", "applied"]
    assert report["undo_id"]
    assert project.read("a.py") == values(2, 30)


def test_partial_with_nothing_sure_is_a_refusal(project):
    project.refuses("no-match", "a.py", "--partial", answer=NOWHERE)


def test_a_hunk_that_fits_nowhere_shows_the_nearest_place(project):
    answer = "@@ ... @@\n v10 = 10\n-v11 = eleven(1, 1)\n+v11 = 0\n v12 = 12\n"
    said = project.run("a.py", answer=answer, status=1).said
    assert "Nearest" in said
    assert "   11  | v11 = 11" in said


@pytest.mark.parametrize(
    ("text", "answer", "strategy", "changed"), [(VALUES, negate(4, 33), "diff", [4, 33]), (GREETING, LAZY, "ast", [6])]
)
def test_verbose_and_json_say_where_each_hunk_went_and_why(project, text, answer, strategy, changed):
    project.write("a.py", text)
    hunks = project.run("a.py", "-n", "--json", answer=answer).json["files"][0]["hunks"]
    said = project.run("a.py", "-n", "-v", answer=answer).said.splitlines()
    for hunk, line, told in zip(hunks, changed, said[: len(changed)], strict=True):
        (place,) = hunk["candidates"]
        assert hunk["strategy"] == strategy
        assert place["start_line"] <= line <= place["end_line"]
        assert place["evidence"]
        assert told.startswith("a.py, line")
        assert f"{place['end_line']}: {strategy}: " in told
        assert told.endswith(place["evidence"])
