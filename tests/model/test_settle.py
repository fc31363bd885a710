"""What `auto` lets a model do with a doubt."""

import pytest

from fapply.answer.edit import Edit
from fapply.errors import FapplyError, Refusal
from fapply.merge.plan import Options, Source
from fapply.model.resolver import ModelResolver, resolver_for
from fapply.settings import Settings
from tests.model.scripted import IN_CLOSE, IN_OPEN, SHOP, Scripted, in_doubt, sure

DOUBT = in_doubt(IN_OPEN, IN_CLOSE)


def settled(writer, *placements, source=SHOP, **options):
    return ModelResolver(writer).settle(source, Edit(), placements, Options(**options))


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


def test_a_model_that_was_named_and_is_missing_is_an_error_only_once_it_is_needed():
    resolver = resolver_for(Settings(model="nowhere.gguf"))
    assert resolver.settle(SHOP, Edit(), [sure(IN_OPEN)], Options()) == [sure(IN_OPEN)]
    with pytest.raises(FapplyError, match=r"no model at nowhere\.gguf"):
        resolver.settle(SHOP, Edit(), [DOUBT], Options())
