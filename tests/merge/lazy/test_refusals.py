"""Answers that nobody could apply with confidence, and edits that are already there."""

import pytest

from tests.merge.samples import ORDERS, ROUTES, STORE, TWINS
from tests.merge.support import merged, refusal


def test_an_answer_that_ends_in_an_open_fence():
    answer = "Here it is:\n\n```python\ndef archive(order, store):\n    record = store.create(order.customer)\n    rec"
    assert refusal(ORDERS, answer).reason == "cut-off"


@pytest.mark.parametrize(
    ("sample", "snippet"),
    [
        (ORDERS, "# ... existing code ...\n    record.seal()\n    store.index(record, fields=["),
        (ROUTES, "// ... existing code ...\n  await applyChanges(changes);\n  if (changes.length) {\n    notify("),
        (STORE, '// ... existing code ...\nfunc (s *Store) Len() int {\n\tlog.Println("counting the'),
    ],
    ids=["python", "javascript", "go"],
)
def test_a_snippet_that_stops_in_mid_statement(sample, snippet):
    assert refusal(sample, snippet).reason == "cut-off"


def test_an_answer_that_names_another_file():
    assert refusal(ORDERS, "**shop/cart.py**\n\n```python\nMAX_ITEMS = 200\n```\n").reason == "wrong-file"


def test_a_snippet_of_another_file():
    snippet = """
        # ... existing code ...
            def render(self, canvas):
                canvas.clear(self.background)
                # ... existing code ...
                for sprite in self.sprites:
                    sprite.draw(canvas, self.camera)
        # ... existing code ...
        """
    assert refusal(ORDERS, snippet).reason == "no-anchor"


def test_a_hunk_that_fits_two_places_names_both():
    snippet = """
        # ... existing code ...
            rows = cursor.fetchall()
            cursor.close()
            connection.close()
        # ... existing code ...
        """
    error = refusal(TWINS, snippet)
    assert error.reason == "ambiguous"
    (placement,) = error.placements
    assert [candidate.evidence for candidate in placement.candidates] == [
        "new after line 4 in `export_users`",
        "new after line 12 in `export_orders`",
    ]


def test_a_marker_in_a_function_that_the_file_lacks():
    snippet = """
        # ... existing code ...
            return record.id


        def restore(identifier, vault):
            # ... existing code ...
        """
    assert refusal(ORDERS, snippet).reason == "no-anchor"


def test_a_statement_with_no_context():
    snippet = '# ... existing code ...\n    metrics.increment("calls")\n# ... existing code ...\n'
    error = refusal(ORDERS, snippet)
    assert error.reason == "no-anchor"
    assert "unchanged line" in error.advice


def test_a_minus_line_that_the_file_lacks():
    snippet = """
        # ... existing code ...
            record.seal()
        -    vault.rotate_keys()
        +    store.index(record)
        # ... existing code ...
        """
    assert refusal(ORDERS, snippet).reason == "no-match"


def test_a_removal_that_does_not_say_what_goes():
    snippet = "# ... existing code ...\n\n# removed\n\n# ... existing code ...\n"
    assert refusal(ORDERS, snippet).reason == "no-anchor"


def test_one_hunk_in_doubt_refuses_the_rest():
    snippet = "# ...\nMAX_ITEMS = 200\n# ...\n    metrics.increment('calls')\n# ...\n"
    assert refusal(ORDERS, snippet).files[0].after == ORDERS.text


@pytest.mark.parametrize(
    "snippet",
    [
        "# ... existing code ...\n    record.seal()\n    store.flush()\n# ... existing code ...\n",
        "# ... existing code ...\nMAX_ITEMS = 50\n# ... existing code ...\n",
        "import os\n# ... existing code ...\n",
        ORDERS.between("def archive"),
        ORDERS.text,
    ],
    ids=["lines", "constant", "import", "function", "file"],
)
def test_an_edit_that_is_already_there_changes_nothing(snippet):
    result = merged(ORDERS, snippet)
    assert (result.status, result.text) == ("unchanged", ORDERS.text)
