"""The file's indentation wins, unless the edit changes it on purpose."""

from textwrap import dedent, indent

import pytest

from tests.merge.samples import ORDERS, ROUTES, STORE
from tests.merge.support import assert_merges, before

GUARD = before("        amount = self.total()\n", "        if self.paid:\n            return None\n")
METHOD = dedent(ORDERS.changed(GUARD).between("    def pay", "\n\ndef load"))


@pytest.mark.parametrize("margin", [0, 8])
def test_a_method_at_the_wrong_margin(margin):
    assert_merges(ORDERS, indent(METHOD, " " * margin), GUARD)


@pytest.mark.parametrize("level", ["  ", "\t"])
def test_a_snippet_with_another_width_of_level(level):
    assert_merges(ORDERS, indent(METHOD, "    ").replace("    ", level), GUARD)


def test_spaces_become_the_files_tabs():
    change = before("\ts.items[key] = value\n", '\tif key == "" {\n\t\treturn\n\t}\n')
    assert_merges(STORE, STORE.changed(change).between("func (s *Store) Put", "\nfunc").expandtabs(4), change)


def test_old_lines_behind_a_marker_move_into_a_new_try():
    snippet = """
        async function sync(remote) {
          const session = await remote.connect();
          try {
            // ... existing code ...
          } finally {
            await session.close();
          }
        }
        """
    body = ROUTES.between("  const changes", "}\n\nexport")
    wrapped = "  try {\n" + indent(body, "  ") + "  } finally {\n    await session.close();\n  }\n"
    assert_merges(ROUTES, snippet, (body, wrapped))


def test_old_lines_behind_a_marker_move_into_a_new_if():
    snippet = """
        def archive(order, store):
            record = store.create(order.customer)
            if order.items:
                record.attach(order.items)
                # ... existing code ...
                store.flush()
            return record.id
        """
    body = ORDERS.between("    record.attach", "    return record.id")
    assert_merges(ORDERS, snippet, (body, "    if order.items:\n" + indent(body, "    ")))


def test_shown_lines_move_into_a_new_block():
    body = ORDERS.between("    record.attach", "    store.flush")
    wrapped = "    with store.lock:\n" + indent(body, "    ")
    snippet = f"# ...\n    record = store.create(order.customer)\n{wrapped}    store.flush()\n# ...\n"
    assert_merges(ORDERS, snippet, (body, wrapped))


def test_a_line_moves_out_of_its_block_on_purpose():
    sample = ORDERS.changed(("    return order\n", "        return order\n"))
    snippet = ORDERS.between("def load_order", "\n\ndef invoice_path")
    assert_merges(sample, snippet, ("        return order\n", "    return order\n"))
