"""`--strategy model`, from placements to windows and back."""

import pytest

from fapply.answer.edit import Edit, Snippet
from fapply.errors import Refusal
from fapply.merge.plan import Candidate, Options, Placement, Splice
from fapply.model.resolver import ModelResolver
from tests.model.scripted import IN_CLOSE, IN_OPEN, QUIET, SHOP, Scripted, in_doubt, replacing, sure

EDIT = Edit(snippets=(Snippet(("the snippet", "as it was written")),))


def rewritten(writer, *placements, windowed=True):
    return ModelResolver(writer, windowed).rewrite(SHOP, EDIT, placements, Options(strategy="model"))


def merged(placements):
    assert not any(placement.doubt for placement in placements)
    return SHOP.render([splice for placement in placements for splice in placement.candidates[0].splices])


def test_hunks_far_apart_get_a_window_each_and_the_model_has_the_last_word():
    writer = Scripted(lambda job: job.code.replace("busy", "calm"))
    placements = rewritten(writer, sure(IN_OPEN), sure(IN_CLOSE))
    assert ["def open" in job.code for job in writer.jobs] == [True, False]
    assert merged(placements) == SHOP.text.replace("busy", "calm")
    assert {placement.strategy for placement in placements} == {"model"}


def test_hunks_close_together_share_a_window_and_each_keeps_its_own_change():
    writer = Scripted(lambda job: job.code.replace("busy", "calm").replace("unlock", "lift"))
    first, second = rewritten(writer, sure(replacing(6, "        self.door.open()")), sure(IN_OPEN))
    assert len(writer.jobs) == 1
    assert first.candidates[0].splices == (Splice(6, 7, ("        self.door.lift()",)),)
    assert second.candidates[0].splices == (Splice(8, 9, ('        self.log("calm")',)),)


def test_a_hunk_that_only_locates_is_not_sent():
    writer = Scripted(lambda job: job.guess)
    locator = Placement(("import math",), "ast", (Candidate((), 0, 1),))
    assert merged(rewritten(writer, locator, sure(IN_CLOSE))) == SHOP.render(IN_CLOSE.splices)
    assert len(writer.jobs) == 1


def test_the_model_places_a_hunk_in_doubt():
    writer = Scripted(lambda job: job.code.replace('empty()\n        self.log("busy")', f"empty()\n{QUIET}"))
    [placement] = rewritten(writer, in_doubt(IN_OPEN, IN_CLOSE))
    assert merged([placement]) == SHOP.render(IN_CLOSE.splices)
    assert (placement.candidates[0].start, placement.candidates[0].end) == (16, 17)


def test_a_reply_that_is_the_best_candidate_but_for_blank_lines_takes_the_candidates():
    spaced = replacing(16, "", QUIET, "")
    placements = rewritten(Scripted(lambda job: job.guess.replace("\n\n", "\n")), sure(spaced))
    assert merged(placements) == SHOP.render(spaced.splices)


def test_with_no_windows_the_model_gets_the_whole_file_and_the_snippet_as_written():
    writer = Scripted(lambda job: job.code.replace("busy", "calm", 1).replace("math\n\n", "math\n"))
    placements = rewritten(writer, sure(IN_OPEN), windowed=False)
    assert [(job.code + "\n", job.update) for job in writer.jobs] == [(SHOP.text, "the snippet\nas it was written")]
    assert merged(placements) == SHOP.text.replace("busy", "calm", 1)


def test_a_reply_that_drops_lines_around_a_gap_is_refused():
    with pytest.raises(Refusal) as refusal:
        rewritten(Scripted(lambda job: "I cannot help with that."), sure(IN_CLOSE))
    assert refusal.value.reason == "model-strayed"


def test_a_reply_that_ignores_a_removal_is_refused():
    removal = Placement(("self.bins.empty()", "self.door.lock()"), "ast", (replacing(16),))
    with pytest.raises(Refusal, match="Hunk 1: the model left the code as it was"):
        rewritten(Scripted(lambda job: job.code.replace("empty()", "empty()\n")), removal)


def test_a_doubt_that_is_closed_to_a_model_stays():
    writer, closed = Scripted(), in_doubt(IN_OPEN, reason="no-match")
    assert rewritten(writer, closed, sure(IN_CLOSE)) == [closed, sure(IN_CLOSE)]
    assert writer.jobs == []
