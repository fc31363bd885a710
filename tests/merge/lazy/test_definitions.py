"""Definitions that are copied, moved or renamed, imports, and the blank lines around them."""

from tests.merge.samples import ORDERS, QUEUE, ROUTES, STORE
from tests.merge.support import after, assert_merges, before, block

MARKER = "# ... existing code ...\n"


def test_a_new_function_that_repeats_an_old_one_is_added_beside_it():
    new = block("""
        def receipt_path(order, folder):
            name = f"{order.customer.id}.txt"
            return os.path.join(folder, name)


        """)
    assert_merges(ORDERS, f"{MARKER}{new}def archive(order, store):\n    {MARKER}", before("def archive(", new))


def test_a_new_method_that_repeats_its_neighbours_lines_is_added():
    new = "func (s *Store) Delete(key string) {\n\ts.mu.Lock()\n\tdefer s.mu.Unlock()\n\tdelete(s.items, key)\n}\n"
    snippet = f"// ... existing code ...\n\ts.items[key] = value\n}}\n\n{new}// ... existing code ...\n"
    assert_merges(STORE, snippet, before("func (s *Store) Len", new + "\n"))


def test_a_new_route_that_repeats_an_old_one_is_added():
    new = block("""
        router.delete('/users/:id', async (req, res) => {
          const user = await findUser(req.params.id);
          if (!user) {
            return res.status(404).end();
          }
          await user.destroy();
          res.status(204).end();
        });

        """)
    snippet = f"// ... existing code ...\n  res.json(user);\n}});\n\n{new}// ... existing code ...\n"
    assert_merges(ROUTES, snippet, before("function describe", new))


def test_two_functions_change_places():
    new, push = (
        QUEUE.between("function Queue.new", "function Queue:"),
        QUEUE.between("function Queue:", "function Queue:pop"),
    )
    pop = QUEUE.between("function Queue:pop", "return Queue\n")
    assert_merges(QUEUE, f"-- ... existing code ...\n{new}{pop}{push}return Queue\n", (push + pop, pop + push))


def test_lines_move_into_a_new_helper():
    snippet = """
        # ... existing code ...
        def read_json(path):
            with open(path) as file:
                return json.load(file)


        def load_order(path):
            data = read_json(path)
            order = Order(data["customer"])
        # ... existing code ...
        """
    assert_merges(ORDERS, snippet, (ORDERS.between("def load_order", "    for row"), block(snippet).split(MARKER)[1]))


def test_a_changed_signature_replaces_the_old_one():
    snippet = """
        # ... existing code ...
            def pay(self, card, *, notify=True):
                # ... existing code ...
        """
    assert_merges(ORDERS, snippet, ("pay(self, card)", "pay(self, card, *, notify=True)"))


def test_a_signature_may_grow_to_several_lines():
    signature = "def archive(\n    order: Order,\n    store: Store,\n) -> int:\n"
    snippet = f"{MARKER}{signature}    record = store.create(order.customer)\n    {MARKER}"
    assert_merges(ORDERS, snippet, ("def archive(order, store):\n", signature))


def test_a_new_name_above_the_old_body_renames():
    snippet = """
        # ... existing code ...
            return os.path.join(folder, name)


        def archive_order(order, store):
            record = store.create(order.customer)
            # ... existing code ...
        """
    assert_merges(ORDERS, snippet, ("def archive(", "def archive_order("))


def test_prose_tells_a_rename_from_a_copy():
    function = ORDERS.between("def invoice_path", "\n\ndef archive").replace("invoice_path", "pdf_path")
    answer = f"I renamed `invoice_path` to `pdf_path`:\n\n```python\n{function}```\n"
    assert_merges(ORDERS, answer, ("invoice_path", "pdf_path"))


def test_a_new_import_joins_its_group():
    new = "from shop.tax import rate_for\n"
    snippet = f"{new}{MARKER}    record.seal()\n    record.note(rate_for(order))\n    store.flush()\n{MARKER}"
    use = before("    store.flush()\n", "    record.note(rate_for(order))\n")
    assert_merges(ORDERS, snippet, after("from shop.stock import reserve\n", new), use)


def test_an_import_with_more_names_replaces_the_old_one():
    snippet = f"{MARKER}from shop.stock import release, reserve\n{MARKER}"
    assert_merges(ORDERS, snippet, ("import reserve", "import release, reserve"))


def test_a_named_import_grows_in_javascript():
    snippet = "import { createUser, findUser, listUsers } from './users.js';\n// ... existing code ...\n"
    assert_merges(ROUTES, snippet, ("{ findUser,", "{ createUser, findUser,"))


def test_an_import_goes_inside_the_brackets_in_go():
    snippet = 'import (\n\t"errors"\n\t"fmt"\n\t"sync"\n)\n\n// ... existing code ...\n'
    assert_merges(STORE, snippet, after('\t"errors"\n', '\t"fmt"\n'))


def test_a_new_function_gets_the_files_two_blank_lines():
    new = "def is_empty(order):\n    return not order.items\n"
    assert_merges(ORDERS, f"{MARKER}    return record.id\n\n{new}", after("    return record.id\n", "\n\n" + new))


def test_a_new_method_gets_the_files_one_blank_line():
    new = "    def clear(self):\n        self.items.clear()\n"
    snippet = f"{MARKER}        return net + tax\n\n{new}{MARKER}"
    assert_merges(ORDERS, snippet, before("    def legacy_total", new + "\n"))


def test_blank_lines_around_a_marker_are_not_written():
    snippet = f"{MARKER}\n\n    record.seal()\n    store.index(record)\n    store.flush()\n\n\n{MARKER}"
    assert_merges(ORDERS, snippet, before("    store.flush()\n", "    store.index(record)\n"))
