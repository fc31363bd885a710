"""The awkward shapes on which speed is measured, at a small size."""

import pytest

from tests.merge.lazy.large import SHAPES
from tests.merge.support import Sample, merged, refusal


@pytest.mark.parametrize("shape", SHAPES)
def test_the_merge_is_right(shape):
    original, snippet, expected = SHAPES[shape](1600)
    sample = Sample("large.py", original)
    if expected is None:
        assert refusal(sample, snippet).reason == "no-anchor"
    else:
        assert merged(sample, snippet).text == expected
