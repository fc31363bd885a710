"""The cheap test that spares most comments the pattern for narrations must let every narration through."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fapply.merge.lazy.remarks import _CUES, _NARRATIONS

ASCII = st.characters(min_codepoint=32, max_codepoint=126)


@pytest.mark.parametrize("narration", _NARRATIONS, ids=range(len(_NARRATIONS)))
@settings(max_examples=30, derandomize=True, deadline=None)
@given(data=st.data())
def test_every_narration_has_a_cue(narration, data):
    comment = data.draw(st.from_regex(re.compile(narration, re.ASCII), fullmatch=True, alphabet=ASCII))
    assert any(cue in comment.lower() for cue in _CUES)
