"""How a snippet is laid out: outlines, signs, no markers, gaps, and hunks in any order."""

import pytest

from tests.merge.samples import CARD, ORDERS, ROUTES, STORE
from tests.merge.support import after, assert_merges, before

ROUNDED = ("tax = net * TAX_RATE", "tax = round(net * TAX_RATE, 2)")
INDEXED = before("    store.flush()\n", "    store.index(record)\n")
BOTH = ORDERS.changed(ROUNDED, INDEXED)


def test_hunks_that_only_locate_change_nothing():
    snippet = """
        class Order:
            # ... existing code ...
            def total(self):
                # ... existing code ...
                tax = round(net * TAX_RATE, 2)
                # ... existing code ...
            def pay(self, card):
                # ... existing code ...
        """
    assert_merges(ORDERS, snippet, ROUNDED)


def test_an_outline_keeps_what_its_headers_and_closers_enclose():
    snippet = """
        package store

        // ... imports and types ...

        func (s *Store) Get(key string) (string, error) {
        \t// ... unchanged ...
        }

        func (s *Store) Put(key, value string) {
        \t// ... unchanged ...
        }

        func (s *Store) Len() int {
        \ts.mu.Lock()
        \tdefer s.mu.Unlock()
        \treturn len(s.items)
        }
        """
    assert_merges(STORE, snippet, before("\treturn len(", "\ts.mu.Lock()\n\tdefer s.mu.Unlock()\n"))


def test_a_line_above_a_closer_goes_to_the_end_of_that_block():
    snippet = """
        async function sync(remote) {
          // ... existing code ...
          remote.disconnect();
        }
        """
    assert_merges(ROUTES, snippet, after("(changes.length);\n", "  remote.disconnect();\n"))


def test_a_field_after_a_marker_goes_to_the_end_of_its_type():
    snippet = "interface Props {\n  // ... existing props ...\n  admin?: boolean;\n}\n"
    assert_merges(CARD, snippet, after("  email: string;\n", "  admin?: boolean;\n"))


@pytest.mark.parametrize("margin", ["        ", "       "], ids=["before-the-indent", "in-place-of-a-space"])
def test_signs_between_markers_say_what_goes_and_what_comes(margin):
    snippet = f"""
        # ... existing code ...
                receipt = card.charge(amount)
        -{margin}print("charged", amount)
        +{margin}ledger.record(receipt)
                self.paid = True
        # ... existing code ...
        """
    assert_merges(ORDERS, snippet, ('print("charged", amount)', "ledger.record(receipt)"))


def test_a_plus_line_is_added_though_it_resembles_its_neighbour():
    snippet = """
        // ... existing code ...
        const PAGE_SIZE = 20;
        +const MAX_PAGE_SIZE = 200;
        // ... existing code ...
        """
    assert_merges(ROUTES, snippet, after("const PAGE_SIZE = 20;\n", "const MAX_PAGE_SIZE = 200;\n"))


def test_a_minus_line_needs_no_context():
    snippet = "# ... existing code ...\n-    record.seal()\n# ... existing code ...\n"
    assert_merges(ORDERS, snippet, ("    record.seal()\n", ""))


def test_a_fragment_with_no_marker():
    assert_merges(ORDERS, "    record.seal()\n    store.index(record)\n    store.flush()\n", INDEXED)


def test_a_definition_with_no_marker_replaces_its_old_version():
    new = "function describe(user, locale, options) {\n  return formatter(locale, options).format(user);\n}\n"
    assert_merges(ROUTES, new, (ROUTES.between("function describe", "\nasync function"), new))


def test_several_definitions_with_no_marker_leave_those_between_them():
    change = ("open(path)", 'open(path, encoding="utf-8")')
    new = ORDERS.changed(change, INDEXED)
    assert_merges(
        ORDERS, new.between("def load_order", "def invoice_path") + new.between("def archive"), change, INDEXED
    )


def test_the_whole_file_with_no_marker():
    assert_merges(ORDERS, BOTH.text, ROUNDED, INDEXED)


def test_siblings_that_a_class_skips_with_no_marker_stay():
    assert_merges(ORDERS, "class Order:\n" + BOTH.between("    def total", "\n    def legacy"), ROUNDED)


def test_an_import_and_a_function_with_no_marker_between_them():
    imported = ("{ findUser,", "{ audit, findUser,")
    called = before("  await applyChanges", "  audit(changes);\n")
    new = ROUTES.changed(imported, called)
    snippet = new.between("import {", "const router") + new.between("async function sync", "\nexport")
    assert_merges(ROUTES, snippet, imported, called)


def test_hunks_out_of_order():
    snippet = """
        # ... existing code ...
            record.seal()
            store.index(record)
            store.flush()
        # ... existing code ...
                tax = round(net * TAX_RATE, 2)
                return net + tax
        # ... existing code ...
        """
    assert_merges(ORDERS, snippet, ROUNDED, INDEXED)


def test_blocks_out_of_order():
    first, second = BOTH.between("def archive"), BOTH.between("    def total", "\n    def legacy")
    answer = f"Index the record:\n\n```python\n{first}```\n\nThen round the tax:\n\n```python\n{second}```\n"
    assert_merges(ORDERS, answer, ROUNDED, INDEXED)
