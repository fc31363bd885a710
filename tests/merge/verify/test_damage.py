"""The check passes true results, and stops them once they are damaged."""

import random

import pytest

from fapply.merge.plan import Source
from fapply.merge.verify import Severity, verify
from fapply.text.structure import Structure
from tests.merge.verify.support import edit_of

NOUNS = ("order", "ticket", "parcel", "invoice", "member", "shelf", "route", "batch", "coupon", "ledger")
VERBS = ("load", "price", "label", "audit", "merge", "close", "notify", "archive", "split", "verify", "count", "ship")
#: For each file: its first and last lines, its marker, and a member, in which `{0}` is a verb and `{1}` a noun.
FORMS = {
    "shop.py": (
        "class Shop:",
        "",
        "    # ... existing code ...",
        "    def {0}_{1}(self, key):|        {1} = self.find(key, '{0}')|        if {1}.stale:"
        "|            self.refresh({1}, {2})|        return {0}({1})",
    ),
    "shop.ts": (
        "export class Shop {",
        "}",
        "  // ... existing code ...",
        "  {0}_{1}(key: string) {{|    const {1} = this.find(key, '{0}');|    if ({1}.stale) {{"
        "|      this.refresh({1}, {2});|    }}|    return {0}({1});|  }}",
    ),
    "shop.go": (
        "package shop",
        "",
        "// ...",
        'func {0}_{1}(key string) error {{|\t{1} := find(key, "{0}")|\tif {1}.stale {{|\t\trefresh({1}, {2})|\t}}'
        "|\treturn {0}({1})|}}",
    ),
    "shop.rb": (
        "class Shop",
        "end",
        "  # ... rest unchanged ...",
        "  def {0}_{1}(key)|    {1} = find(key, :{0})|    if {1}.stale?|      refresh({1}, {2})|    end"
        "|    {0}({1})|  end",
    ),
    "shop.css": (
        "@import 'base.css';",
        "",
        "/* ... existing styles ... */",
        ".{0}-{1} {{|  grid-area: {1};|  animation-name: {0};|  z-index: {2};|}}",
    ),
    "shop.yml": (
        "jobs:",
        "",
        "  # ... other jobs ...",
        "  {0}_{1}:|    queue: {1}|    limits:|      retries: {2}|    command: {0}",
    ),
    "shop.html": (
        "<main>",
        "</main>",
        "  <!-- ... existing code ... -->",
        '  <section id="{0}-{1}">|    <h2>{0} {1}</h2>|    <p>|      {2} left|    </p>|  </section>',
    ),
}


def case(path, chance):
    """A file, a snippet with a marker on each side, and the true result."""
    first, last, marker, form = FORMS[path]
    names = zip(chance.sample(VERBS, 6), chance.choices(NOUNS, k=6), chance.sample(range(10, 99), 6), strict=True)
    new, *old = ([*form.format(*name).split("|"), ""] for name in names)
    members, at = list(old), chance.randrange(1, 4)
    kind = chance.choice(("change", "add", "remove"))
    if kind == "change":
        members[at] = shown = [line.translate(str.maketrans("123456789", "234567891")) for line in old[at]]
    else:
        between = [new] if kind == "add" else []
        members[at : at + (kind == "remove")] = between
        shown = [*members[at - 1], *(new if between else ()), members[at + len(between)][0]]
    file, result = ([first, "", *(line for member in each for line in member), last] for each in (old, members))
    return Source("\n".join(file) + "\n", path), edit_of("\n".join([marker, *shown, marker])), result


def damaged(result, path, chance):
    """The result with a member dropped, doubled and moved, with a closer lost, and with a line left out."""
    member = chance.choice([each for each in Structure(result, path).walk() if len(each.parent.children) > 1])
    other = chance.choice([each for each in member.parent.children if each is not member])
    lines, rest = result[member.start : member.end], result[: member.start] + result[member.end :]
    yield rest
    yield result[: member.end] + lines + result[member.end :]
    at = other.start if other.start < member.start else other.end - len(lines)
    yield rest[:at] + lines + rest[at:]
    closers = [row for row, line in enumerate(result) if line.strip() in ("}", "end") or line.strip()[:2] == "</"]
    for rows in filter(None, (closers, [row for row, line in enumerate(result) if line])):
        row = chance.choice(rows)
        yield result[:row] + result[row + 1 :]


def is_stopped(source, edit, result):
    return any(finding.severity > Severity.WARNING for finding in verify(source, edit, result))


@pytest.mark.parametrize("path", FORMS)
def test_true_results_pass(path):
    chance = random.Random(path)
    assert [verify(*case(path, chance)) for _ in range(12)] == [[]] * 12


def test_at_least_98_in_100_damaged_results_are_stopped():
    chance, stopped = random.Random(0), []
    for path in [*FORMS] * 12:
        source, edit, result = case(path, chance)
        stopped += [is_stopped(source, edit, lines) for lines in damaged(result, path, chance)]
    assert len(stopped) > 350
    assert sum(stopped) >= 0.98 * len(stopped)
