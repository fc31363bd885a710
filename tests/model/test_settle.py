"""From a model's text to placements, under `auto` and under `--strategy model`."""

import pytest

from fapply.errors import FapplyError, Refusal
from fapply.merge.plan import Candidate, Options, Placement, Source, Splice
from fapply.model.resolver import ModelResolver, resolver_for
from fapply.model.tasks import MOST_CANDIDATES
from fapply.model.writer import Observer
from fapply.settings import Settings
from tests.model.scripted import IN_CLOSE, IN_OPEN, QUIET, SHOP, Scripted, edit_of, in_doubt, replacing, sure

DOUBT = in_doubt(IN_OPEN, IN_CLOSE)
EDIT = edit_of(DOUBT)


def settled(writer, *placements, source=SHOP, windowed=True, **options):
    return ModelResolver(writer, windowed).settle(source, edit_of(*placements), placements, Options(**options))


def merged(placements):
    assert not any(placement.doubt for placement in placements)
    return SHOP.render([splice for placement in placements for splice in placement.candidates[0].splices])


def second_guess():
    return Scripted(lambda job: job.guesses[1])


def test_a_text_that_is_a_candidate_ends_the_doubt_as_the_models_assumption():
    [placement] = settled(second_guess(), DOUBT)
    assert (placement.doubt, placement.strategy, placement.candidates) == (None, "model", (IN_CLOSE,))
    assert "model" in placement.assumption


def test_where_a_candidate_passes_the_check_no_other_text_is_taken():
    writer = Scripted(lambda job: job.code.replace("empty()\n", f"empty()\n{QUIET}\n"))
    lawful = in_doubt(Candidate((Splice(17, 17, (QUIET,)),), 17, 17))
    assert settled(writer, lawful) == [lawful]
    [placement] = settled(writer, in_doubt(replacing(15, QUIET), reason="code-lost"))
    assert placement.candidates[0].splices == (Splice(16, 16, (QUIET,)),)


def test_a_sure_hunk_stays_the_rules():
    certain = sure(replacing(0, "import cmath"))
    writer = second_guess()
    assert settled(writer, certain, DOUBT)[0] == certain
    assert len(writer.jobs) == 1 and "cmath" not in writer.jobs[0].update


@pytest.mark.parametrize("options", [{"picks": {1: 2}}, {"strict": True}])
def test_no_model_runs_for_a_picked_hunk_or_under_strict(options):
    assert settled(Scripted(), DOUBT, **options) == [DOUBT]


@pytest.mark.parametrize("reason", ["no-match", "cut-off", "wrong-file"])
@pytest.mark.parametrize("strategy", ["auto", "model"])
def test_some_doubts_are_closed_to_a_model_and_spare_it_the_other_hunks(reason, strategy):
    closed = in_doubt(reason=reason)
    assert settled(Scripted(), DOUBT, closed, strategy=strategy) == [DOUBT, closed]
    first, second = settled(second_guess(), DOUBT, closed, strategy=strategy, partial=True)
    assert (first.doubt, second) == (None, closed)


def test_a_hunk_with_no_anchor_goes_where_the_model_puts_it():
    writer = Scripted(lambda job: job.code.replace("stop()\n", f"stop()\n{QUIET}\n"))
    placements = settled(writer, in_doubt(reason="no-anchor"))
    assert merged(placements) == SHOP.text.replace("stop()\n", f"stop()\n{QUIET}\n")
    assert placements[0].assumption == "The model wrote this change."


def test_no_model_runs_where_it_could_not_see_every_place():
    many = in_doubt(*(replacing(5 + number, QUIET) for number in range(MOST_CANDIDATES + 1)))
    anywhere = in_doubt(reason="no-anchor")
    assert settled(Scripted(), many) == [many]
    assert settled(Scripted(), anywhere, source=Source(SHOP.text * 50, SHOP.path)) == [anywhere]


def cut_off(job):
    raise Refusal("model-cut-off", "It stopped.")


@pytest.mark.parametrize(("text", "reason"), [(cut_off, "model-cut-off"), (lambda job: "I cannot.", "model-strayed")])
def test_a_useless_reply_leaves_the_doubt_and_is_a_refusal_only_under_the_model_strategy(text, reason):
    assert settled(Scripted(text), DOUBT) == [DOUBT]
    with pytest.raises(Refusal) as refusal:
        settled(Scripted(text), DOUBT, strategy="model")
    assert refusal.value.reason == reason


def test_under_the_model_strategy_the_model_has_the_last_word():
    writer = Scripted(lambda job: job.code.replace("busy", "calm"))
    placements = settled(writer, sure(IN_OPEN), sure(IN_CLOSE), strategy="model")
    assert merged(placements) == SHOP.text.replace("busy", "calm")
    assert [(placement.strategy, bool(placement.assumption)) for placement in placements] == [("model", True)] * 2


def test_hunks_that_share_a_window_each_keep_their_own_change():
    writer = Scripted(lambda job: job.code.replace("busy", "calm").replace("unlock", "lift"))
    first, second = settled(writer, sure(replacing(6, "        self.door.open()")), sure(IN_OPEN), strategy="model")
    assert first.candidates[0].splices == (Splice(6, 7, ("        self.door.lift()",)),)
    assert second.candidates[0].splices == (Splice(8, 9, ('        self.log("calm")',)),)


def test_a_reply_that_is_a_certain_hunk_but_for_blank_lines_takes_its_splices_and_assumes_nothing():
    spaced = replacing(16, "", QUIET, "")
    [placement] = settled(Scripted(lambda job: job.guess.replace("\n\n", "\n")), sure(spaced), strategy="model")
    assert (placement.candidates, placement.assumption) == ((spaced,), "")


def test_with_no_windows_the_model_gets_the_whole_file_and_its_drift_is_dropped():
    writer = Scripted(lambda job: job.code.replace("busy", "calm", 1).replace("\n\n", "\n").replace("on()", "on() "))
    placements = settled(writer, sure(IN_OPEN), windowed=False, strategy="model")
    assert [(job.code + "\n", job.update) for job in writer.jobs] == [(SHOP.text, QUIET)]
    assert merged(placements) == SHOP.text.replace("busy", "calm", 1)


@pytest.mark.parametrize("written", [QUIET, f"        # Add this line.\n{QUIET}", f"{QUIET}  # new"])
def test_a_reply_that_only_puts_a_sure_hunk_elsewhere_is_refused(written):
    writer = Scripted(lambda job: job.code.replace("stop()\n", f"stop()\n{written}\n"))
    inserted = Placement((QUIET,), "ast", (Candidate((Splice(15, 15, (QUIET,)),), 15, 15),))
    with pytest.raises(Refusal, match="in different places"):
        settled(writer, inserted, strategy="model")


def test_a_reply_that_ignores_a_removal_is_refused():
    removal = Placement(("# remove the log line",), "ast", (replacing(16),))
    with pytest.raises(Refusal, match="kept code that the answer removes"):
        settled(Scripted(lambda job: job.code), removal, strategy="model")


def test_with_no_model_installed_the_doubt_stands_and_the_observer_hears_of_it():
    heard, observer = [], Observer()
    observer.no_model = lambda: heard.append("none")
    assert resolver_for(Settings(), observer).settle(SHOP, EDIT, [DOUBT], Options()) == [DOUBT]
    assert heard == ["none"]


def test_a_model_that_was_named_and_is_missing_is_an_error():
    with pytest.raises(FapplyError, match=r"no model at nowhere\.gguf"):
        resolver_for(Settings(model="nowhere.gguf")).settle(SHOP, EDIT, [DOUBT], Options())
