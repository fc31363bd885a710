"""What `auto` lets a model do with a doubt."""

import pytest

from fapply.answer.edit import Edit
from fapply.errors import FapplyError, Refusal
from fapply.merge.plan import Options, Source
from fapply.model.resolver import ModelResolver, resolver_for
from fapply.model.settle import MOST_RIVALS
from fapply.model.writer import Choice
from fapply.settings import Settings
from tests.model.scripted import IN_CLOSE, IN_OPEN, QUIET, SHOP, Scripted, in_doubt, replacing, sure

SECOND = Choice((20.0, 0.0), sure=True)
DOUBT = in_doubt(IN_OPEN, IN_CLOSE)


def settled(writer, *placements, source=SHOP, **options):
    return ModelResolver(writer).settle(source, Edit(), placements, Options(**options))


def test_a_sure_choice_ends_the_doubt():
    writer = Scripted(choice=SECOND)
    [placement] = settled(writer, DOUBT)
    assert (placement.doubt, placement.strategy, placement.candidates[0]) == (None, "model", IN_CLOSE)
    [(first, second)] = writer.rivals
    assert first.index("quiet") < first.index("busy") and second.index("busy") < second.index("quiet")


def test_a_narrow_choice_only_ranks_the_candidates():
    [placement] = settled(Scripted(choice=Choice((1.0, 0.0))), DOUBT)
    assert (placement.doubt, placement.candidates) == (DOUBT.doubt, (IN_CLOSE, IN_OPEN))


def test_a_choice_that_left_a_rival_out_is_never_sure():
    doubt = in_doubt(*(replacing(5 + number, QUIET) for number in range(MOST_RIVALS + 1)))
    [placement] = settled(Scripted(choice=Choice((0.0, *[20.0] * (MOST_RIVALS - 1)), sure=True)), doubt)
    assert placement == doubt


def test_a_picked_hunk_is_ranked_as_the_user_saw_it_and_left_to_the_pick():
    [placement] = settled(Scripted(choice=SECOND), DOUBT, picks={1: 2})
    assert (placement.doubt, placement.candidates) == (DOUBT.doubt, (IN_CLOSE, IN_OPEN))


@pytest.mark.parametrize("reason", ["no-match", "cut-off", "wrong-file", "unclear-removal"])
def test_other_doubts_are_not_put_to_a_model(reason):
    writer, closed = Scripted(choice=SECOND), in_doubt(IN_OPEN, IN_CLOSE, reason=reason)
    assert settled(writer, closed, partial=True) == [closed]
    assert writer.rivals == writer.jobs == []


def test_no_model_runs_for_an_edit_that_another_hunk_has_lost():
    writer, lost = Scripted(choice=SECOND), in_doubt(reason="no-match")
    assert settled(writer, DOUBT, lost) == [DOUBT, lost]
    assert writer.rivals == []
    assert settled(writer, DOUBT, lost, partial=True)[0].doubt is None


def test_a_sure_hunk_in_view_is_part_of_every_rival():
    writer = Scripted(choice=SECOND)
    settled(writer, sure(replacing(6, "        self.door.open()")), DOUBT)
    assert all("door.open()" in text for text in writer.rivals[0])


def test_a_hunk_with_no_anchor_is_ranked_and_never_settled():
    doubt = in_doubt(IN_OPEN, IN_CLOSE, reason="no-anchor")
    [placement] = settled(Scripted(choice=SECOND), doubt)
    assert (placement.doubt, placement.candidates) == (doubt.doubt, (IN_CLOSE, IN_OPEN))


def test_one_candidate_leaves_a_model_nothing_to_choose():
    writer, doubt = Scripted(), in_doubt(IN_OPEN, reason="no-anchor")
    assert settled(writer, doubt) == [doubt]
    assert writer.rivals == writer.jobs == []


def test_with_no_candidate_the_model_writes_one_held_to_the_windows_lines():
    writer = Scripted(lambda job: job.code.replace("stop()\n", f"stop()\n{QUIET}\n"))
    [placement] = settled(writer, in_doubt(reason="no-anchor"))
    assert writer.jobs[0].held
    assert SHOP.render(placement.candidates[0].splices) == SHOP.text.replace("stop()\n", f"stop()\n{QUIET}\n")
    assert placement.doubt


def test_a_window_that_comes_back_unchanged_settles_nothing():
    doubt = in_doubt(reason="no-anchor")
    assert settled(Scripted(lambda job: job.code), doubt) == [doubt]


def test_a_hunk_that_could_go_anywhere_in_a_long_file_is_not_written():
    writer, doubt = Scripted(), in_doubt(reason="no-anchor")
    assert settled(writer, doubt, source=Source(SHOP.text * 20, SHOP.path)) == [doubt]
    assert writer.jobs == []


def test_a_job_that_fails_leaves_the_doubt():
    def cut_off(job):
        raise Refusal("model-cut-off", "It stopped.")

    assert settled(Scripted(cut_off), DOUBT) == [DOUBT]


def test_with_no_model_installed_the_doubt_says_how_to_get_one():
    [placement] = resolver_for(Settings()).settle(SHOP, Edit(), [DOUBT], Options())
    assert placement.candidates == DOUBT.candidates
    assert placement.doubt.advice.startswith("Add context.") and "fapply model pull" in placement.doubt.advice


def test_a_model_that_was_named_and_is_missing_is_an_error_only_once_it_is_needed():
    resolver = resolver_for(Settings(model="nowhere.gguf"))
    assert resolver.settle(SHOP, Edit(), [sure(IN_OPEN)], Options()) == [sure(IN_OPEN)]
    with pytest.raises(FapplyError, match=r"no model at nowhere\.gguf"):
        resolver.settle(SHOP, Edit(), [DOUBT], Options())
