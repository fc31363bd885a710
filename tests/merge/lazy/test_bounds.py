"""Inputs at the ends of a file, and ones that are large in one respect."""

import time

from tests.merge.support import Sample, merged, refusal


def test_a_file_may_end_in_an_empty_table():
    sample = Sample("Cargo.toml", '[package]\nname = "a"\n\n[[tool.bin]]\n')
    table = '[[tool.bin]]\nname = "x"\npath = "src/x.rs"\n'
    assert "twice in a row" in str(refusal(sample, table))


def test_a_long_word_in_a_second_block_is_read_once():
    sample = Sample("a.py", "def one():\n    return 1\n")
    edit, example = "def two():\n    return 2\n", f"two('{'a' * 100_000}')\n"
    start = time.process_time()
    result = merged(sample, f"Add:\n\n```python\n{edit}```\n\nFor example:\n\n```python\n{example}```\n")
    assert result.text == f"{sample.text}\n\n{edit}"
    assert time.process_time() - start < 5
