"""`fapply -p`, through a pseudo-terminal, with the answer on a pipe."""

import pytest

from fapply.cli.by_hand import inserted
from fapply.merge.plan import Placement, Source, Splice
from tests.cli.project import FAPPLY
from tests.cli.samples import (
    AFTER,
    AMBIGUOUS,
    BEFORE,
    EVERY_ACTION,
    LAZY_TWIN,
    TWINS,
    VALUES,
    lay_out,
    negate,
    texts,
    twins,
    values,
)
from tests.cli.terminal import Terminal
from tests.server.engine import running_engine, tagged


def review(project, answer, keys, *arguments, status=0, env=None):
    """What was shown before each key."""
    with Terminal(project, FAPPLY, "-p", *arguments, piped=answer, env=env) as terminal:
        screens = [terminal.answer(key) for key in keys]
        assert terminal.wait() == status, terminal.screen
    return screens


@pytest.fixture(autouse=True)
def _files(project):
    project.write("a.py", VALUES)
    project.write("t.py", TWINS)


@pytest.mark.parametrize(
    ("keys", "taken"),
    [("yyy", (2, 20, 38)), ("nyn", (20,)), ("nnn", ()), ("na", (20, 38)), ("yd", (2,)), ("yq", (2,)), ("?yq", (2,))],
)
def test_each_key(project, keys, taken):
    screens = review(project, negate(2, 20, 38), keys, "a.py")
    assert "+ v2 = -2" in screens[0]
    assert "v20" not in screens[0]
    assert project.read("a.py") == values(*taken)


def test_split(project):
    review(project, negate(10, 12), "sny", "a.py")
    assert project.read("a.py") == values(12)


def test_a_doubt_shows_its_candidates_and_takes_the_users_pick(project):
    first, second = review(project, AMBIGUOUS, "2y", "t.py")
    assert "Candidate 1" in first
    assert "Candidate 2" in first
    assert "def write():" in second
    assert project.read("t.py") == twins("write")


def test_a_doubt_that_the_model_leaves_is_put_to_the_user_and_not_to_the_model_again(project):
    with running_engine() as engine:
        engine.replies = [tagged("no_help()")]
        with Terminal(project, FAPPLY, "-p", "t.py", "--endpoint", engine.url, piped=LAZY_TWIN) as terminal:
            terminal.expect("Take which candidate")
            asked = len(engine.requests)
            terminal.answer("2"), terminal.answer("y")
            assert terminal.wait() == 0
        assert len(engine.requests) == asked > 0
    assert project.read("t.py") in (twins("read"), twins("write"))


def test_a_doubt_can_be_left_out(project):
    review(project, AMBIGUOUS + "@@\n-go()\n+stop()\n", "ny", "t.py")
    assert project.read("t.py") == TWINS.replace("go()", "stop()")


def test_a_hunk_with_no_place_can_be_passed_over(project):
    screens = review(project, "@@\n-nowhere(at, all)\n+x\n" + negate(2), "yy", "a.py")
    assert "-nowhere(at, all)" in screens[0]
    assert project.read("a.py") == values(2)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [("yyyyy", AFTER), ("nnnnn", BEFORE), ("nynnn", {**BEFORE, "d.py": values(5)})],
    ids=["all", "none", "a hunk without its rename"],
)
def test_new_deleted_and_renamed_files_are_confirmed(project, keys, expected):
    lay_out(project, BEFORE)
    questions = [screen.rpartition("\n")[2].split()[0] for screen in review(project, EVERY_ACTION, keys)]
    assert questions == ["(1/1)", "(1/1)", "Create", "Delete", "Rename"]
    assert texts(project) == {**expected, "t.py": TWINS}


def test_only_what_was_chosen_is_staged(repo):
    repo.commit()
    review(repo, negate(2, 20), "ny", "a.py", "--stage")
    assert repo.staged("a.py") == repo.read("a.py") == values(20)


def test_ctrl_c_drops_what_was_chosen(project):
    with Terminal(project, FAPPLY, "-p", "a.py", piped=negate(2, 20)) as terminal:
        terminal.answer("y")
        terminal.expect("]? ")
        terminal.type("\x03")
        assert terminal.wait() == 130
    assert project.read("a.py") == VALUES


def test_a_pasted_answer_can_be_reviewed(project):
    with Terminal(project, FAPPLY, "-p", "a.py") as terminal:
        terminal.expect("Ctrl-D")
        terminal.type(negate(2) + "\x04")
        terminal.answer("y")
        assert terminal.wait() == 0
    assert project.read("a.py") == values(2)


def test_without_a_terminal_it_is_an_error(project):
    assert "--pick" in project.fails("no-terminal", "-p", "a.py", answer=negate(2))


def editor(project, *scripts):
    """An editor that runs the next of these sed scripts each time, and fails unless it has the terminal."""
    for number, script in enumerate(scripts):
        project.write(f"../edits/{number}", script)
    body = 'test -t 0 || exit 1\nnext=../edits/$(ls ../edits | head -1)\nsed -i.bak -f "$next" "$2" && rm "$next"\n'
    return {"VISUAL": "", "EDITOR": f"sh '{project.write('../editor', body)}' --wait"}


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("s/= -10/= 0/", values(30).replace("v10 = 10", "v10 = 0")),
        ("s/^-v10/ v10/", values(30).replace("v10 = 10", "v10 = 10\nv10 = -10")),
        ("s/^ v8/-v8/", values(10, 30).replace("v8 = 8\n", "")),
    ],
    ids=["a new line changed", "an old line kept", "context removed"],
)
def test_a_hunk_can_be_edited(project, script, expected):
    review(project, negate(10, 30), "ey", "a.py", env=editor(project, script))
    assert project.read("a.py") == expected


def test_an_edit_that_misquotes_the_file_can_be_mended(project):
    environment = editor(project, "s/^ v9 /  v9 /; s/= -10/= 0/", "s/^  v9 / v9 /")
    screens = review(project, negate(10), "ey", "a.py", env=environment)
    assert "no longer those of the file" in screens[1]
    assert project.read("a.py") == VALUES.replace("v10 = 10", "v10 = 0")


def test_an_emptied_edit_goes_back_to_the_question(project):
    review(project, negate(10), "ey", "a.py", env=editor(project, "d"))
    assert project.read("a.py") == values(10)


def test_an_editor_that_fails_loses_nothing(project):
    screens = review(project, negate(10), "eny", "a.py", env={"VISUAL": "false"})
    assert "`false` failed" in screens[1]
    assert project.read("a.py") == values(10)


def test_editing_half_of_a_split_hunk_leaves_the_other_half(project):
    review(project, negate(10, 12), "sey", "a.py", env=editor(project, "s/= -10/= 0/"))
    assert project.read("a.py") == values(12).replace("v10 = 10", "v10 = 0")


@pytest.mark.parametrize("context", ["    connect()", "nowhere(at, all)"], ids=["two candidates", "none"])
def test_a_hunk_can_be_inserted_at_a_line(project, context):
    with Terminal(project, FAPPLY, "-p", "t.py", piped=f"@@\n {context}\n+    flush()\n") as terminal:
        for number in ("99", "4"):
            terminal.answer("i")
            terminal.expect("13 for the end)? ")
            terminal.type(number + "\n")
        assert "+     flush()" in terminal.answer("y")
        assert terminal.wait() == 0
        assert "no number from 0 to 13" in terminal.screen
    assert project.read("t.py") == TWINS.replace("    close()\n", "    close()\n    flush()\n", 1)


def test_an_inserted_snippet_loses_its_markers_and_its_context():
    placement = Placement(("# ... existing code ...", "v3 = 3", "extra = 0", "v4 = 4"), "ast", ())
    assert inserted(Source(VALUES), placement, 3) == Splice(3, 3, ("extra = 0",))
