"""What `fapply log` shows of each apply."""

import re

import pytest

from tests.cli.project import FAPPLY
from tests.cli.samples import VALUES, create, negate, patch
from tests.cli.terminal import Terminal


@pytest.fixture(autouse=True)
def _two_applies(project):
    project.write("a.py", VALUES)
    project.run("a.py", answer=negate(2, 30))
    project.run(answer=patch(*(create(f"a/rather/long/path/to/file_{n}.py") for n in range(3))))


def test_it_counts_the_lines(project):
    assert re.findall(r"\+\d+ -\d+", project.run("log").out.decode()) == ["+3 -0", "+2 -2"]
    entries = project.run("log", "--json").json["entries"]
    assert [(entry["added"], entry["removed"]) for entry in entries] == [(3, 0), (2, 2)]


def test_it_shows_the_diffs(project):
    assert b"-v30 = 30\n+v30 = -30\n" in project.run("log", "-p").out
    (entry,) = project.run("log", "-p", "--last", "1", "--json").json["entries"]
    assert entry["diff"].count("+fresh = True") == 3
    project.fails("usage", "log", "--last", "0")


def test_a_terminal_gets_one_line_for_each(project):
    undone = project.run("log", "--json").json["entries"][0]["id"]
    project.run("undo")
    with Terminal(project, FAPPLY, "log") as terminal:
        assert terminal.wait() == 0
    lines = terminal.screen.splitlines()
    assert (len(lines), max(map(len, lines)) <= 80) == (3, True)
    assert lines[0].endswith(f".py and 2 more  (undoes {undone})")
    assert "a/rather/long/path/to/file_2.py" in project.run("log").out.decode()


def test_an_entry_with_damaged_contents_is_listed_as_such(project):
    newest = max(project.journal.glob("*.entry"))
    newest.write_bytes(newest.read_bytes()[:-9])
    assert "damaged" in project.run("log", "-p").out.decode().splitlines()[0]


def test_an_entry_that_cannot_be_read_is_named(project):
    (newest := max(project.journal.glob("*.entry"))).write_bytes(b"?")
    assert f"{newest} cannot be read" in project.run("log").said
