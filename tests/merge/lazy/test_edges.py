"""A hunk that starts or ends on a new line may insert or replace, and one with no anchor must find its like."""

from tests.merge.samples import ORDERS, ROUTES, STORE
from tests.merge.support import after, assert_merges, before


def test_a_new_last_line_with_another_job_is_inserted():
    snippet = """
        # ... existing code ...
            name = f"{order.customer.id}.pdf"
            logger.debug("naming an invoice")
        # ... existing code ...
        """
    assert_merges(ORDERS, snippet, before("    return os.path", '    logger.debug("naming an invoice")\n'))


def test_a_new_first_line_with_another_job_is_inserted():
    snippet = """
        # ... existing code ...
                audit_log.write(self.customer, "payment")
                self.paid = True
                send_mail(self.customer, receipt)
        # ... existing code ...
        """
    line = '        audit_log.write(self.customer, "payment")\n'
    assert_merges(ORDERS, snippet, before("        self.paid = True\n", line))


def test_a_last_line_with_the_same_target_replaces():
    snippet = """
        # ... existing code ...
            def total(self):
                net = sum(product.price * count for product, count in self.items)
                tax = round(net * TAX_RATE, 2)
        # ... existing code ...
        """
    assert_merges(ORDERS, snippet, ("tax = net * TAX_RATE", "tax = round(net * TAX_RATE, 2)"))


def test_a_first_line_with_the_same_call_replaces():
    snippet = """
        // ... existing code ...
          const users = await listUsers(page, PAGE_SIZE, req.query.sort);
          res.json(users);
        // ... existing code ...
        """
    assert_merges(ROUTES, snippet, ("(page, PAGE_SIZE)", "(page, PAGE_SIZE, req.query.sort)"))


def test_a_guard_under_a_header_is_inserted():
    snippet = """
        # ... existing code ...
            def pay(self, card):
                if self.paid:
                    raise RuntimeError("already paid")
                # ... existing code ...
        """
    guard = '        if self.paid:\n            raise RuntimeError("already paid")\n'
    assert_merges(ORDERS, snippet, after("    def pay(self, card):\n", guard))


def test_a_new_block_keeps_its_own_closer():
    snippet = """
        // ... existing code ...
            return res.status(404).end();
          }
          if (user.banned) {
            return res.status(403).end();
          }
        // ... existing code ...
        """
    guard = "  if (user.banned) {\n    return res.status(403).end();\n  }\n"
    assert_merges(ROUTES, snippet, before("  res.json(user);\n", guard))


def test_a_lone_constant_replaces_its_namesake():
    snippet = "# ... existing code ...\nMAX_ITEMS = 200\n# ... existing code ...\n"
    assert_merges(ORDERS, snippet, ("MAX_ITEMS = 50", "MAX_ITEMS = 200"))


def test_a_lone_statement_replaces_the_one_that_it_resembles():
    snippet = """
        # ... existing code ...
            name = f"invoice-{order.customer.id}.pdf"
        # ... existing code ...
        """
    assert_merges(ORDERS, snippet, ('f"{order', 'f"invoice-{order'))


def test_a_new_method_with_no_anchor_goes_after_its_like():
    method = "func (s *Store) Clear() {\n\tclear(s.items)\n}\n"
    assert_merges(STORE, f"// ... existing code ...\n\n{method}", after("\treturn len(s.items)\n}\n", f"\n{method}"))


def test_code_after_the_last_shown_line_stays_with_no_marker():
    snippet = """
        # ... existing code ...
        def archive(order, store):
            record = store.create(order.customer)
            record.stamp(store.clock.now())
            record.attach(order.items)
        """
    assert_merges(ORDERS, snippet, before("    record.attach(", "    record.stamp(store.clock.now())\n"))


def test_code_before_the_first_shown_line_stays_with_no_marker():
    snippet = """
            record.seal()
            store.index(record)
            store.flush()
            # ... existing code ...
        """
    assert_merges(ORDERS, snippet, before("    store.flush()\n", "    store.index(record)\n"))
