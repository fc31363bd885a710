"""Advice fits the front end."""

import pytest

from fapply.errors import FapplyError, Refusal
from fapply.merge.plan import Placement
from fapply.report.front_end import FrontEnd
from fapply.server.replies import explained

AGENT = FrontEnd(arguments={"--whole": "`whole`"})


@pytest.mark.parametrize(
    ("advice", "left"),
    [
        ("Show the line above, or give --lines.", "Show the line above."),
        ("Add a line. Get a model with `fapply model pull`.", "Add a line."),
        ("Give the FILE, or put its path above the block.", "Put its path above the block."),
        ("Give the FILE. Mend i-- and a--b.", "Mend i-- and a--b."),
        ("Check the path, or add --whole to create it.", "Check the path, or add `whole` to create it."),
        ("Give the path, or use `--whole FILE` to create it.", "Give the path, or use `whole` to create it."),
        ("Use `a` with --force. Keep `--accent: red, or FILE. X` too.", "Keep `--accent: red, or FILE. X` too."),
    ],
)
def test_only_advice_that_the_caller_can_follow_is_left(advice, left):
    assert explained(FapplyError("io", "It has --x.", advice), AGENT) == f"error: It has --x.\n{left}"
    assert FrontEnd().usable(advice) == advice


def test_http_is_offered_no_option_and_is_still_told_what_to_do():
    refusal = Refusal("ambiguous", "Two places.", "Use --pick, or --whole.", [Placement((), "ast", ())])
    assert explained(refusal).startswith("refused: Two places.\nSend it again with")
