"""Removals, implied or stated, and comments that direct the edit."""

import pytest

from tests.merge.samples import ORDERS, ROUTES
from tests.merge.support import Sample, after, assert_merges, before, refusal

NO_LEGACY = (ORDERS.between("    def legacy_total", "    def pay"), "")
NO_PRINT = ('        print("charged", amount)\n', "")


def test_a_line_missing_between_two_neighbours_goes():
    snippet = """
        # ... existing code ...
                amount = self.total()
                receipt = card.charge(amount)
                self.paid = True
                send_mail(self.customer, receipt)
        # ... existing code ...
        """
    assert_merges(ORDERS, snippet, NO_PRINT)


def test_a_shown_definition_loses_the_lines_that_it_lacks():
    assert_merges(ORDERS, ORDERS.changed(NO_PRINT).between("    def pay", "\n\ndef load"), NO_PRINT)


def test_a_method_missing_from_a_hunk_that_would_otherwise_change_nothing_goes():
    snippet = """
        # ... existing code ...
                tax = net * TAX_RATE
                return net + tax

            def pay(self, card):
                amount = self.total()
        # ... existing code ...
        """
    assert_merges(ORDERS, snippet, NO_LEGACY)


@pytest.mark.parametrize(
    "remark", ["removed legacy_total", "legacy_total() was removed", "Remove the legacy_total method"]
)
def test_a_comment_that_names_a_definition_removes_it(remark):
    snippet = f"class Order:\n    # ... existing code ...\n\n    # {remark}\n\n    # ... existing code ...\n"
    assert_merges(ORDERS, snippet, NO_LEGACY)


def test_a_comment_removes_a_function_with_its_closer():
    snippet = "// ... existing code ...\n\n// Removed the describe() function\n\n// ... existing code ...\n"
    assert_merges(ROUTES, snippet, (ROUTES.between("function describe", "async function sync"), ""))


def test_a_line_may_be_struck_out():
    snippet = """
        # ... existing code ...
                receipt = card.charge(amount)
                print("charged", amount)  # remove this line
                self.paid = True
        # ... existing code ...
        """
    assert_merges(ORDERS, snippet, NO_PRINT)


def test_a_comment_that_narrates_is_obeyed_and_not_written():
    new = "    def clear(self):\n        self.items.clear()\n"
    snippet = f"# ... existing code ...\n    # Add this method after total\n{new}# ... existing code ...\n"
    assert_merges(ORDERS, snippet, before("    def legacy_total", new + "\n"))


def test_a_pointer_at_the_end_of_a_line_is_not_written():
    snippet = """
        // ... existing code ...
        const PAGE_SIZE = 20;
        const cache = new Map(); // <-- add this
        // ... existing code ...
        """
    assert_merges(ROUTES, snippet, after("const PAGE_SIZE = 20;\n", "const cache = new Map();\n"))


@pytest.mark.parametrize(
    "comment", ["Remove stale entries before saving", "Add the record to the index", "... and then make it searchable"]
)
def test_a_comment_that_describes_the_program_is_written(comment):
    new = f"    # {comment}\n    store.index(record)\n"
    snippet = f"# ... existing code ...\n    record.seal()\n{new}    store.flush()\n# ... existing code ...\n"
    assert_merges(ORDERS, snippet, before("    store.flush()\n", new))


def test_a_block_that_only_repeats_what_should_go_is_refused():
    old = "def parse(text):\n    return text.split()\n"
    sample = Sample("a.py", f"{old}\n\ndef main():\n    print(1)\n")
    assert "only repeats the file" in str(refusal(sample, f"Delete `parse`, it is unused:\n\n```python\n{old}```\n"))
