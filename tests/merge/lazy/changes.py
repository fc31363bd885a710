"""Seeded cases: a few true changes to a sample, elided in one of the generator's styles."""

from random import Random

from tests.merge.lazy.elide import STYLES, elide
from tests.merge.samples import CARD, ORDERS, QUEUE, ROUTES, STORE
from tests.merge.support import after, before

CHANGES = {
    ORDERS: [
        after("import json\n", "import logging\n"),
        ("MAX_ITEMS = 50", "MAX_ITEMS = 200"),
        before("        reserve(product", '        if quantity < 1:\n            raise ValueError("nothing to add")\n'),
        ("tax = net * TAX_RATE", "tax = round(net * TAX_RATE, 2)"),
        ('        print("charged", amount)\n', ""),
        ("open(path)", 'open(path, encoding="utf-8")'),
        before("def invoice_path", "def is_empty(order):\n    return not order.items\n\n\n"),
        ("archive(order, store)", "archive(order, store, *, wait=False)"),
    ],
    ROUTES: [
        ("{ findUser,", "{ countUsers, findUser,"),
        ("(page, PAGE_SIZE)", "(page, PAGE_SIZE, req.query.sort)"),
        before("  res.json(user);\n", "  if (user.banned) {\n    throw new Forbidden();\n  }\n"),
        before("async function sync", "function initials(user) {\n  return user.first[0] + user.last[0];\n}\n\n"),
        ("session.pull()", "session.pull({ limit: 500 })"),
    ],
    STORE: [
        after('\t"errors"\n', '\t"strings"\n'),
        ("sync.Mutex", "sync.RWMutex"),
        before("\ts.items[key] = value\n", '\tif key == "" {\n\t\tpanic("empty key")\n\t}\n'),
        before("func (s *Store) Len", "func (s *Store) Clear() {\n\tclear(s.items)\n}\n\n"),
    ],
    CARD: [
        after("  email: string;\n", "  onClose?: () => void;\n"),
        ("useState(false)", "useState(email === '')"),
        ("<h2>{name}", '<h2 className="title">{name}'),
        before("      <footer>\n", "      <hr />\n"),
    ],
    QUEUE: [
        ("last = 0 }", "last = 0, limit = 100 }"),
        after("Queue:pop()\n", "  if self.first > self.last then\n    return nil\n  end\n"),
        before("return Queue\n", "function Queue:size()\n  return self.last - self.first + 1\nend\n\n"),
    ],
}


def cases(style, seeds):
    """Cases as the fitting tools read them. A style cannot state every change, so some seeds give none."""
    for seed in seeds:
        random = Random(seed)
        sample = random.choice(list(CHANGES))
        expected = sample.changed(*random.sample(CHANGES[sample], random.randint(1, 3))).text
        if snippet := elide(sample.text, expected, sample.path, STYLES[style], random):
            yield {"id": seed, "path": sample.path, "original": sample.text, "snippet": snippet, "expected": expected}
