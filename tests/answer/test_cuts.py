"""Answers with no fence and no last line ending: some are cut off, and most are whole."""

import pytest

from tests.answer.support import APP, read, reason

HEAD = "# ... existing code ...\ndef area(radius):\n"
FORMS = [HEAD + "{}", "@@ ... @@\n def area(radius):\n+{}"]


@pytest.mark.parametrize(
    "last",
    [
        "    return math.pi * rad",
        "    size = rou",
        "    return round(radius, 2",
        "    return radius *",
        "    return math.",
        "    size = ",
        '    print("the ar',
        "    # ... exis",
        "    import",
    ],
)
@pytest.mark.parametrize("form", FORMS)
def test_a_line_that_stops_in_the_middle_is_a_cut(form, last):
    assert reason(read, form.format(last)) == "cut-off"


@pytest.mark.parametrize(
    "last",
    [
        "    return radius",
        "    return None",
        "    return radius  ",
        "    return math.tau",
        "    import cmath",
        "    size = 10",
        "    return 'it\\'s'",
        '    return f"{radius}"',
        "    # ... existing code ...",
    ],
)
@pytest.mark.parametrize("form", FORMS)
def test_a_whole_line_needs_no_line_ending(form, last):
    edit = read(form.format(last))
    assert (edit.snippets[0].lines if edit.snippets else edit.hunks[0].new)[-1] == last


@pytest.mark.parametrize(
    "answer", ["--- a/src/ap", "import math\nSIZES = [\n    1,\n    2", HEAD + '    """Compute it.\n\n    More text']
)
def test_a_header_bracket_or_string_that_is_left_open_is_a_cut(answer):
    assert reason(read, answer) == "cut-off"


def test_a_line_ending_shows_that_the_last_line_is_whole():
    assert read(HEAD + "    size = rou\n", original=APP).snippets
