"""Patterns that are compiled on first use."""

import re

import pytest

from fapply.text.patterns import cues_of, lazy_compile


def test_it_matches_as_a_compiled_pattern_does():
    pattern = lazy_compile(r"a(\d)", re.I)
    assert pattern.findall("A1 a2") == pattern.findall("a1 A2") == ["1", "2"]
    assert pattern.fullmatch("a12") is None


def test_nothing_is_compiled_before_use():
    pattern = lazy_compile("(")
    with pytest.raises(re.error):
        pattern.match("")


@pytest.mark.parametrize(
    ("pattern", "cues"),
    [
        ("(?:remov|delet)(?:e|ing)|drops?", ("remov", "delet", "drop")),
        ("(?:re)?run|g[eo]t rid", ("run", "t rid")),
        ("(?:ap|pre)?pend~", ("pend",)),
        (r"e\.g\.|^(?:snip|as above)$", ("e", "")),
        ("(?:a|(?:b|c)d)(?= code)", ("",)),
        ("ab{0,2}c+", ("a",)),
        ("a.{0,9}?bc", ("bc",)),
        ("不[变變]|没有?改", ("不", "没")),
    ],
)
def test_each_branch_gives_a_text_that_its_matches_have(pattern, cues):
    assert cues_of(pattern) == cues
