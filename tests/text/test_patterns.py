"""Patterns that are compiled on first use."""

import re

import pytest

from fapply.text.patterns import lazy_compile


def test_it_matches_as_a_compiled_pattern_does():
    pattern = lazy_compile(r"a(\d)", re.I)
    assert pattern.findall("A1 a2") == pattern.findall("a1 A2") == ["1", "2"]
    assert pattern.fullmatch("a12") is None


def test_nothing_is_compiled_before_use():
    pattern = lazy_compile("(")
    with pytest.raises(re.error):
        pattern.match("")
