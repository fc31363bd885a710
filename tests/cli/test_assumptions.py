"""An assumption is never silent, and `strict` refuses it."""

import sys

import pytest

import fapply
from tests.cli.samples import MARKER, VALUES, negate, values
from tests.cli.terminal import Terminal
from tests.server.process import CHAT, morph, serving

#: The real command, but that the diff strategy makes an assumption about each change to `v30`.
ASSUMING = """
import sys
from fapply.cli import main
from fapply.merge import diff

def place(*arguments, real=diff.place_hunks):
    return [p._replace(assumption="It is v30." * ("v30" in "".join(p.hunk))) for p in real(*arguments)]

diff.place_hunks = place
if __name__ == "__main__":
    sys.exit(main())
"""
ANSWER = negate(3, 30)


@pytest.fixture
def run(project):
    project.write("a.py", VALUES)
    return lambda *words, **options: project.call(
        sys.executable, "-c", ASSUMING, "a.py", *words, feed=ANSWER, **options
    )


def test_an_assumed_hunk_is_written_and_told(project, run):
    done = run()
    assert (done.status, project.read("a.py")) == (0, values(3, 30))
    assert [line for line in done.said.splitlines() if "assumed" in line] == ["assumed: a.py:30: It is v30."]


def test_json_has_it_for_the_file_and_the_hunk(run):
    (file,) = run("--json").json["files"]
    assert file["assumptions"] == ["It is v30."]
    assert [hunk["assumption"] for hunk in file["hunks"]] == ["", "It is v30."]


@pytest.mark.parametrize(("words", "env"), [(["--strict"], {}), ([], {"FAPPLY_STRICT": "1"})])
def test_strict_refuses_it(project, run, words, env):
    done = run("--json", *words, env=env)
    assert (done.status, done.json["reason"], project.read("a.py")) == (1, "assumed", VALUES)


@pytest.mark.parametrize("words", [["--no-strict"], ["--pick", "2=1"]])
def test_the_way_past_the_setting(project, run, words):
    project.write(project.config, "strict = true\n")
    assert (run(*words).status, project.read("a.py")) == (0, values(3, 30))


def test_a_review_shows_it_at_its_hunk(project):
    project.write("a.py", VALUES)
    with Terminal(project, sys.executable, "-c", ASSUMING, "a.py", "-p", piped=ANSWER) as terminal:
        assert "assumed" not in terminal.answer("y")
        assert "assumed: a.py:30: It is v30." in terminal.answer("n")
        assert terminal.wait() == 0
        assert terminal.screen.count("assumed") == 1


def test_a_real_assumption_on_the_command_line_and_over_http(project):
    """At an open edge, the last line is taken for a new version of the one that it resembles."""
    before = 'def start():\n    connect()\n    log("starting the main service now")\n'
    snippet = f'{MARKER}    connect()\n    log("starting the main service soon")\n{MARKER}'
    project.write("s.py", before)
    assert "\nassumed: s.py:3: " in "\n" + project.run("s.py", "-n", answer=snippet).said
    project.refuses("assumed", "s.py", "--strict", answer=snippet)
    with serving(project.base, "--no-model") as server:
        assert len(server.call(CHAT, morph(before, snippet))[1]["assumptions"]) == 1
    with serving(project.base, "--no-model", "--strict") as server:
        assert server.call(CHAT, morph(before, snippet))[1]["error"]["code"] == "assumed"


def test_python(project, monkeypatch):
    from fapply.merge import diff

    monkeypatch.setattr(diff, "place_hunks", diff.place_hunks)
    exec(ASSUMING, {"__name__": "assuming"})
    project.write("a.py", VALUES)
    assert fapply.merge_text(VALUES, ANSWER).assumptions == ("It is v30.",)
    assert fapply.apply_answer(ANSWER, project.root, file="a.py", dry_run=True).assumptions == ("a.py: It is v30.",)
    with pytest.raises(fapply.Refusal, match="It is v30"):
        fapply.merge_text(VALUES, ANSWER, strict=True)
    with pytest.raises(fapply.Refusal, match="It is v30"):
        fapply.apply_answer(ANSWER, project.root, file="a.py", strict=True)
