"""Snippets with `+` and `-` lines."""

import pytest

from fapply.answer.edit import Edit, Snippet
from fapply.merge.diff import place_signed
from fapply.merge.plan import Options, Source

TANK = """\
class Tank:
    def fill(self, litres):
        self.level += litres
        self.log()

    def leak(self):
        self.level -= 1
        self.warn()

    def drain(self):
        self.level = 0
        self.log()
"""
CAPPED = TANK.replace("+= litres\n", "= min(self.size, self.level + litres)\n")
PUMP = "function pump(tank) {\n  if (tank.low) {\n    tank.fill(5);\n  }\n  return tank;\n}\n"


def placed(text, snippet, path):
    source = Source(text, path)
    return source, place_signed(source, Edit(snippets=(Snippet(tuple(snippet.split("\n")), fenced=True),)), Options())


def merged(text, snippet, path="tank.py"):
    source, placements = placed(text, snippet, path)
    assert [placement.doubt for placement in placements if placement.doubt] == []
    return source.render(sorted(splice for placement in placements for splice in placement.candidates[0].splices))


@pytest.mark.parametrize("context", ["", " "])
@pytest.mark.parametrize("sign", ["{}        ", "{}       ", "{}         ", "        {} ", "      {} "])
def test_the_signs_column_comes_off(sign, context):
    lines = [
        "# ... existing code ...",
        context + "    def fill(self, litres):",
        sign.format("-") + "self.level += litres",
        sign.format("+") + "self.level = min(self.size, self.level + litres)",
        context + "        self.log()",
        "# ... existing code ...",
    ]
    assert merged(TANK, "\n".join(lines)) == CAPPED


@pytest.mark.parametrize("context", ["", " "])
@pytest.mark.parametrize("sign", ["+    ", "+   ", "+     ", "    + "])
def test_added_lines_alone_take_their_depth_from_their_neighbours(sign, context):
    snippet = f"// ...\n{context}    tank.fill(5);\n{sign}tank.stir();\n{context}  }}\n// ..."
    assert merged(PUMP, snippet, "pump.js") == PUMP.replace("(5);\n", "(5);\n    tank.stir();\n")


def test_context_may_be_padded_as_far_as_a_sign_and_its_space():
    snippet = "      tank.fill(5);\n+   }\n+   if (tank.full) {\n+     tank.drain();\n    }"
    assert merged(PUMP, snippet, "pump.js") == PUMP.replace(
        "  }\n", "  }\n  if (tank.full) {\n    tank.drain();\n  }\n"
    )


def test_a_sign_in_place_of_the_space_before_a_comments_star():
    text = "/**\n * Fills a tank.\n */\n" + PUMP
    assert merged(text, " * Fills a tank.\n+* @param tank\n */", "pump.js") == text.replace(
        ".\n */", ".\n * @param tank\n */"
    )


def test_a_file_with_tabs_keeps_them():
    text = "func run() {\n\tstart()\n}\n"
    assert merged(text, "\tstart()\n+ \twait()\n}", "run.go") == "func run() {\n\tstart()\n\twait()\n}\n"


def test_a_header_before_a_marker_chooses_among_equal_lines():
    snippet = "    def drain(self):\n        ...\n-        self.log()\n+        self.alarm()"
    assert merged(TANK, snippet) == TANK.replace("0\n        self.log", "0\n        self.alarm")


def test_an_indented_marker_parts_two_changes():
    snippet = "+        self.open()\n        self.level += litres\n        # ... existing code ...\n"
    snippet += "        self.warn()\n+        self.shut()"
    result = TANK.replace("litres):\n", "litres):\n        self.open()\n")
    assert merged(TANK, snippet) == result.replace("warn()\n", "warn()\n        self.shut()\n")


def test_context_may_skip_lines_with_no_marker():
    snippet = "class Tank:\n    def drain(self):\n-        self.level = 0\n+        self.level = 1"
    assert merged(TANK, snippet) == TANK.replace("= 0", "= 1")


def test_a_definition_goes_with_its_header_and_a_marker():
    snippet = "-    def leak(self):\n-        ...\n-\n    def drain(self):"
    assert merged(TANK, snippet) == TANK.replace(TANK[TANK.index("    def leak") : TANK.index("    def drain")], "")


def test_a_change_with_no_sign_is_not_dropped():
    snippet = "-        self.level = 0\n+        self.level = 1\n# ...\n"
    snippet += "    def leak(self):\n        self.level -= 1\n        self.count()\n        self.warn()\n# ..."
    assert merged(TANK, snippet) == TANK.replace("= 0", "= 1").replace("-= 1\n", "-= 1\n        self.count()\n")


def test_a_snippet_that_is_already_there_changes_nothing():
    snippet = "    def fill(self, litres):\n-        self.level += litres\n"
    assert merged(CAPPED, snippet + "+        self.level = min(self.size, self.level + litres)") == CAPPED


def test_a_removed_line_that_the_file_lacks_is_a_doubt():
    _, placements = placed(TANK, "    def leak(self):\n-        self.drip(3)\n+        self.drip(4)", "tank.py")
    assert [placement.doubt.reason for placement in placements if placement.doubt] == ["no-match"]


def test_a_list_keeps_its_dashes():
    text = "ports:\n- 80\n- 8080\n"
    assert merged(text, "ports:\n- 80\n-- 8080\n+- 443", "app.yml") == "ports:\n- 80\n- 443\n"


@pytest.mark.parametrize(
    ("path", "text", "snippet"),
    [
        ("app.yml", "name: web\n", "- name: web\n- name: db"),
        ("notes.md", "Milk\n", "- Milk\n- Eggs"),
        ("notes.md", "+ Milk\n", "+ Milk\n+ Eggs"),
        ("notes.rst", "Sizes\n", "+-----+\n| one |\n+-----+"),
        ("move.py", "step(\n    offset,\n)\n", "step(\n    -offset,\n)"),
        ("sum.py", "total = (\n    net\n)\n", "total = (\n    net\n    + tax\n)"),
        ("query.sql", "SELECT 1;\n", "-- SELECT 1;\nSELECT 2;"),
        ("count.c", "int n;\n", "++n;\n--n;"),
        ("Tank.m", "@end\n", "+ (void)load {\n}\n@end"),
        ("list.scss", "li {\n}\n", "li {\n  + li { margin: 0; }\n}"),
        ("fix.patch", "+old\n", "+old\n+new"),
    ],
)
def test_bullets_operators_and_comments_are_no_signs(path, text, snippet):
    assert placed(text, snippet, path)[1] is None
