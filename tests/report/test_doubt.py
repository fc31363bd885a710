"""A doubt fits its screen, and shows how its candidates differ."""

import random
import re
import textwrap

import pytest

import fapply
from fapply.merge.plan import Candidate, Doubt, Placement, Source, Splice
from fapply.report.doubt import doubt_words
from fapply.report.front_end import FrontEnd
from fapply.server.replies import explained
from tests.cli.project import FAPPLY
from tests.cli.terminal import Terminal

JOBS = ("lint", "test", "docs", "build", "release")
INSTALL = "      - run: pip install -e .\n"
WORKFLOW = "jobs:\n" + "".join(f"  {job}:\n    steps:\n{INSTALL}      - run: make {job}\n" for job in JOBS)
STEP = "      - name: Cache\n" + "".join(f"        key{n}: value\n" for n in range(30))
ANSWER = f"<<<<<<< SEARCH\n{INSTALL}=======\n{INSTALL}{STEP}>>>>>>> REPLACE\n"


def shown(text, *splices, front_end=FrontEnd(arguments={}), hunk=("new",)):  # noqa: B008
    candidates = tuple(Candidate((splice,), splice.start, splice.end) for splice in splices)
    placement = Placement(hunk, "ast", candidates, Doubt("ambiguous", "It fits several places."))
    return doubt_words(Source(text, "a.py"), placement, front_end, alone=True)


@pytest.mark.parametrize("review", [False, True])
def test_five_candidates_and_the_block_fit_24_lines(project, review):
    project.write("ci.yml", WORKFLOW)
    with Terminal(project, FAPPLY, "ci.yml", *["-p"] * review, piped=ANSWER, lines=24) as terminal:
        screen = terminal.expect(",?]? " if review else "Nothing was changed.")
    assert len(screen.splitlines()) < 24
    assert max(map(len, screen.splitlines())) <= 80
    assert "+      - name: Cache" in screen
    assert re.findall(r"Candidate \d inserts 31 lines after line \d+, in `jobs\.(\w+)\.steps`", screen) == list(JOBS)


def test_a_program_gets_a_short_refusal():
    with pytest.raises(fapply.Refusal) as refusal:
        fapply.merge_text(WORKFLOW, ANSWER, path="ci.yml")
    said = explained(refusal.value)
    assert all(f"`jobs.{job}.steps`" in said for job in JOBS)
    assert "pick" not in said
    # Each digit, sign, space before a digit and short word counts, as it does for the least thrifty tokenizers.
    assert len(re.findall(r"[a-zA-Z]{1,8}|\S|\n| (?=\d)", said)) < 200


def test_candidates_at_one_place_show_the_line_that_one_would_remove():
    lines = shown("a = 1\nb = 2\nc = 3\n", Splice(1, 2, ("new",)), Splice(2, 2, ("new",)))
    assert [text for _, text in lines[1:3]] == ["Candidate 1 replaces line 2", "2-|b = 2"]


def test_candidates_in_one_block_show_the_closest_line_that_differs():
    lines = shown("first()\nsame()\nx\nsecond()\nsame()\nx\n", Splice(2, 3, ("new",)), Splice(5, 6, ("new",)))
    assert [text for kind, text in lines if kind != "heading"][1:] == ["1|first()", "4|second()"]


def test_candidates_that_differ_in_depth_show_it():
    lines = shown("if a:\n    b()\n", Splice(2, 2, ("    new",)), Splice(2, 2, ("new",)))
    assert [text for kind, text in lines if kind == "+"] == ["+|    new", "+|new"]


def test_a_file_that_is_too_deep_to_parse_still_shows_its_doubt():
    lines = shown("x\n" + " " * 300 + "y\nx\n", Splice(0, 1, ("new",)), Splice(2, 3, ("new",)))
    assert ("heading", "Candidate 2 replaces line 3") in lines


def test_any_doubt_fits_its_screen():
    chance = random.Random(1)
    for _ in range(300):
        text = [" " * chance.choice((0, 4, 8)) + f"line_{chance.randrange(9)}()" for _ in range(60)]
        starts = [chance.randrange(50) for _ in range(chance.randrange(1, 13))]
        splices = [Splice(at, at + chance.randrange(10), tuple(text[: chance.randrange(20)])) for at in starts]
        lines = shown("\n".join(text), *splices, front_end=FrontEnd(), hunk=tuple(text[: chance.randrange(40)]))
        assert sum(len(textwrap.wrap(line, 80)) for _, line in lines) <= 22
