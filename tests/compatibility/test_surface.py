"""A program that was written against 37fe2f2 keeps working."""

from pathlib import Path

import pytest

from tests.compatibility.surface import surface

RELEASED = set((Path(__file__).parent / "37fe2f2/surface.txt").read_text().splitlines())


@pytest.fixture(scope="module")
def today(tmp_path_factory):
    return surface(tmp_path_factory.mktemp("home"))


def test_nothing_is_gone(today):
    assert sorted(fact for fact in RELEASED - today if ": requires " not in fact) == []


def test_nothing_that_existed_requires_more(today):
    existed = {fact.partition(": ")[0] for fact in RELEASED}
    assert [fact for fact in today - RELEASED if fact.partition(": requires ")[0] in existed] == []
