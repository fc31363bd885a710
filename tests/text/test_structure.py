"""The members of files, and of the pieces of them that a snippet shows."""

import random

import pytest

from fapply.text.languages import LANGUAGES, language_of
from fapply.text.structure import Structure, piece_members
from tests.text.samples import SAMPLES

GAP = "..."


def lines_of(path):
    return [line.partition(" @@ ")[0] for line in SAMPLES[path].splitlines()]


def noted(path):
    notes = enumerate(line.partition(" @@ ")[2] for line in SAMPLES[path].splitlines())
    return {row: note for row, note in notes if note}


def described(members):
    """The outermost member that begins on each line."""
    found = {}
    for member in (inner for outer in members for inner in (outer, *outer.walk())):
        found.setdefault(member.head, f"{member.kind} {member.name}{member.signature and ' | ' + member.signature}")
    return found


def piece(path, text):
    lines = text.split("\n") if isinstance(text, str) else text
    gaps = [row for row, line in enumerate(lines) if line.strip() == GAP]
    return piece_members(["" if row in gaps else line for row, line in enumerate(lines)], path, gaps)


def extent(member):
    return member.start, member.head, member.body, member.closer, member.end


def only(path, name):
    (member,) = Structure(lines_of(path), path).named(name)
    return member


def test_every_grammar_has_a_sample():
    assert {language for language in LANGUAGES if language.grammar} <= set(map(language_of, SAMPLES))


@pytest.mark.parametrize("path", SAMPLES)
def test_a_file_has_its_members(path):
    assert described(Structure(lines_of(path), path).root.children) == noted(path)


@pytest.mark.parametrize("path", SAMPLES)
def test_a_file_with_gaps_for_its_blank_lines_has_the_same_members(path):
    assert described(piece(path, [line or GAP for line in lines_of(path)])) == noted(path)


@pytest.mark.parametrize("dedented", [False, True])
@pytest.mark.parametrize("path", SAMPLES)
def test_a_member_shown_alone_keeps_its_identity_and_extent(path, dedented):
    lines, shown, expected = lines_of(path), [], []
    for member in Structure(lines, path).walk():
        # With no indentation, an object in a JSON list cannot be told from a whole document.
        is_document = dedented and lines[member.head].strip() == "{"
        if (member.parent.head != member.head or member.parent.kind == "file") and not is_document:
            margin = lines[member.head].removesuffix(lines[member.head].lstrip()) * dedented
            found = piece(path, [line.removeprefix(margin) for line in lines[member.start : member.end]])
            shown += [(one.key, [row + member.start for row in extent(one)], one.closed) for one in found]
            expected.append((member.key, list(extent(member)), True))
    assert shown == expected


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("path", SAMPLES)
def test_a_header_and_a_gap_keep_the_identity(path, closed):
    lines, shown, expected = lines_of(path), [], []
    for member in Structure(lines, path).walk():
        named_inside = (
            member.kind in ("item", "import") or "artifactId" in member.name or "typedef" in lines[member.head]
        )
        if member.body < member.closer and not named_inside and not lines[member.head].lstrip().startswith("- "):
            found = piece(path, [*lines[member.start : member.body], GAP, *lines[member.closer : member.end] * closed])
            shown += [(one.key, one.closed) for one in found]
            expected.append((member.key, closed or member.closer == member.end))
    assert shown == expected


@pytest.mark.parametrize(
    ("path", "name", "lines"),
    [
        ("cart.py", "Cart", (8, 12, 13, 39, 39)),
        ("cart.js", "Cart", (4, 7, 8, 20, 21)),
        ("cart.rs", "size", (13, 13, 17, 20, 21)),
        ("Cart.cs", "Add", (9, 10, 12, 13, 14)),
        ("cart.cpp", "first", (14, 15, 16, 17, 18)),
        ("cart.rb", "self.empty?", (6, 6, 7, 10, 11)),
        ("Cart.tsx", "Field name=email", (3, 3, 7, 7, 7)),
        ("ci.yml", "uses=actions/checkout", (5, 5, 6, 6, 6)),
        ("ci.yml", "name=Test", (6, 7, 8, 10, 10)),
        ("Cargo.toml", "dependencies", (2, 3, 4, 8, 8)),
        ("README.md", "Install", (5, 5, 6, 10, 10)),
        ("index.rst", "Shop", (0, 1, 3, 8, 8)),
    ],
)
def test_extents(path, name, lines):
    assert extent(only(path, name)) == lines


def test_the_members_at_a_line_are_outermost_first():
    found = Structure(lines_of("package.json"), "package.json").at(3)
    assert [member.label for member in found] == ["scripts", "scripts.build"]


def test_a_line_between_members_is_in_none():
    assert Structure(lines_of("cart.py"), "cart.py").at(2) == []


@pytest.mark.parametrize("path", SAMPLES)
def test_every_member_is_found_by_its_name(path):
    structure = Structure(lines_of(path), path)
    assert [member for member in structure.walk() if member not in structure.named(member.name)] == []


@pytest.mark.parametrize(
    ("path", "text", "found"),
    [
        ("a.js", "    done();\n  }\n}\n\nfunction next() {\n}", [("next", 4, 6, True)]),
        ("a.js", "add() {\n    go();\n  }\n\n  drop() {\n  }", [("add", 0, 3, True), ("drop", 4, 6, True)]),
        (
            "a.py",
            "def add(self):\n        go()\n    def drop(self):\n        go()",
            [("add", 0, 2, True), ("drop", 2, 4, True)],
        ),
        ("a.py", "import os\n...\n    def add(self):\n        go()", [("os", 0, 1, True), ("add", 2, 4, True)]),
        ("a.go", "func a() {\n...\nfunc b() {\n}", [("a", 0, 1, False), ("b", 2, 4, True)]),
        ("a.go", "func a() {\n...\n\t\tgo()\n\t}\n}", [("a", 0, 5, True)]),
        ("a.ts", "export const add = (\n  ...\n  last,\n) => {\n  ...\n};", [("add", 0, 6, True)]),
        ("a.json", ',\n"a": 1,\n...\n"b": [\n...\n],', [("a", 1, 2, True), ("b", 3, 6, True)]),
        ("a.cc", "namespace a {\nclass B {\n...\n};\n...\n}\nint c;", [("a", 0, 6, True), ("c", 6, 7, True)]),
        ("a.vue", ".a {\n  top: 0;\n}\n...\nfunction b() {\n}", [(".a", 0, 3, True), ("b", 4, 6, True)]),
        ("a.py", '    this class is fast.\n    """', []),
        ("a.go", "func a() {\n...\n\t\tgo()\n\t}\n\tstop()", [("a", 0, 5, False)]),
        ("a.yml", "a: 1\n    b: 2", [("a", 0, 1, True), ("b", 1, 2, True)]),
        ("a.yml", "- name: a\n      run: b\n    - name: c", [("name=a", 0, 2, True), ("name=c", 2, 3, True)]),
        ("a.py", "    limit: int = 3,\n):\n    if limit:\n        go()", []),
    ],
)
def test_ragged_pieces(path, text, found):
    assert [(member.name, member.start, member.end, member.closed) for member in piece(path, text)] == found


def test_a_statement_after_a_gap_in_a_class_is_no_method():
    (cart,) = piece("a.ts", "class Cart {\n...\n    check(line);\n    if (line) {\n...\n  add() {\n  }\n}")
    assert [member.name for member in cart.children] == ["add"]


@pytest.mark.parametrize(
    ("path", "text", "names"),
    [
        ("a.js", "function a(){return 1}function b(){}var c=1;", ["a", "b", "c"]),
        ("a.css", "a{top:0}b{top:1px}", ["a", "a.top", "b", "b.top"]),
        ("a.json", '{"a":{"b":1},"a":2}', ["a", "a.b", "a"]),
    ],
)
def test_a_minified_line_has_several_members(path, text, names):
    assert [member.label for member in Structure([text], path).walk()] == names


def test_a_file_too_large_to_parse_is_read_by_its_lines():
    structure = Structure(["def a():", f"    b = = '{'c' * 2_000_000}'", "def d():", "    pass"], "a.py")
    assert (structure.tree, structure.errors) == (None, [])
    assert [(member.name, member.end) for member in structure.root.children] == [("a", 2), ("d", 4)]


def test_members_outlast_syntax_that_the_grammar_lacks():
    lines = ["impl Cart {", "    fn a(&self) ~~ ?? {", "        go(@);", "    }", "    fn b() {", "    }", "}"]
    structure = Structure(lines, "a.rs")
    assert structure.errors
    assert [(member.label, member.end) for member in structure.walk()] == [
        ("impl Cart", 7),
        ("impl Cart.a", 4),
        ("impl Cart.b", 6),
    ]


@pytest.mark.parametrize(("path", "text"), [("a.json", "[" * 5000 + "]" * 5000), ("a.dart", "if (a) {\n" * 1500)])
def test_deep_brackets_need_no_deep_recursion(path, text):
    assert {member.kind for member in Structure(text.split("\n"), path).walk()} <= {"item"}


@pytest.mark.parametrize("path", SAMPLES)
def test_shuffled_lines_give_members_that_nest_in_order(path):
    chance = random.Random(path)
    for _ in range(15):
        lines = [
            chance.choice([line, line, line, line.strip(), GAP]) for line in lines_of(path) if chance.random() < 0.8
        ]
        for root in (*piece(path, lines), *Structure(lines, path).root.children):
            for member in (root, *root.walk()):
                assert 0 <= member.start <= member.head < member.body <= member.closer <= member.end <= len(lines)
                assert all(member.head <= child.start and child.end <= member.end for child in member.children)


def test_a_templates_macros_and_blocks_are_members():
    nested = ["{% block nav %}", "{% block logo %}<b>x</b>{% endblock %}", "{% endblock %}"]
    found = Structure([*nested, "<p></p>", "{%- macro row(n) %}", "<tr></tr>"], "page.html").root.children
    assert [(each.name, each.head, each.end, each.closed) for each in found] == [
        ("block name=nav", 0, 3, True),
        ("p", 3, 4, True),
        ("row", 4, 6, False),
    ]


def test_a_templates_blocks_are_read_only_five_deep():
    members = Structure(["{% block a %}"] * 200, "page.html").named("block name=a")
    assert [member.head for member in members] == [0, 1, 2, 3, 4]


def facts(members):
    return [(member.label, member.key, extent(member)) for member in members]


@pytest.mark.parametrize("path", SAMPLES)
def test_reading_a_part_gives_the_members_that_reading_all_does(path):
    lines = lines_of(path)
    everything = list(Structure(lines, path).walk())
    for row in range(len(lines)):
        structure = Structure(lines, path)
        found = structure.holding([row])
        assert facts(found) == facts(member for member in everything if member.head <= row < member.end)
        assert set(found) <= set(structure.walk())
    for name in {member.name for member in everything}:
        assert facts(Structure(lines, path).named(name)) == facts(each for each in everything if each.name == name)


def test_members_far_from_a_line_stay_unread():
    structure = Structure(["class A:", "    def f(self): pass", "", "    def g(self): pass", "class B: pass"], "a.py")
    outer, inner = structure.holding([3])
    assert inner.label == "A.g"
    assert not structure.has_namesake(inner)
    assert not outer.is_read
    assert not structure.root.is_read


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.js", "function f() {}\nlet a;\nfunction f() {}"),
        ("a.js", "function f() {}\nlet a = = 1;\nfunction f() {}"),
        ("a.yml", "it's: 1\na: 2\nits: 3"),
        ("a.yml", "- Name: '*'\n- a\n- name: '*'"),
    ],
)
def test_a_namesake_is_found_however_it_is_written(path, text):
    structure = Structure(text.split("\n"), path)
    assert structure.has_namesake(structure.holding([2])[0])
