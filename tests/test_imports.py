"""Imports point one way, from the front ends inwards."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import fapply

PACKAGE = Path(fapply.__file__).parent
#: Outermost first. A part imports only from rows below its own.
LAYERS = [
    ["__init__", "__main__"],
    ["cli"],
    ["server"],
    ["api", "report"],
    ["workspace", "model"],
    ["merge", "settings"],
    ["answer"],
    ["text"],
    ["errors"],
]
DEPTHS = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}
MODULES = {".".join(path.relative_to(PACKAGE).with_suffix("").parts): path for path in sorted(PACKAGE.rglob("*.py"))}


def imported(node, module, *, lazily=True):
    """The package's modules that this code imports when it runs. Imports for the type checker alone do not count."""
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        assert not node.level, f"{module} has a relative import"
        names = [f"{node.module}.{alias.name}" for alias in node.names]
    else:
        children = ast.iter_child_nodes(node)
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            children = node.orelse
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and not lazily:
            children = ()
        return {name for child in children for name in imported(child, module, lazily=lazily)}
    return {home(name) for name in names if name.startswith("fapply.")}


def home(name):
    """The module that a dotted name is, or is in."""
    name = name.removeprefix("fapply.")
    parent = name.rpartition(".")[0]
    return next(
        found for found in (name, f"{name}.__init__", parent, f"{parent}.__init__", "__init__") if found in MODULES
    )


def part_of(module):
    return module.partition(".")[0]


def breaches(module, text):
    own = part_of(module)
    others = (name for name in imported(ast.parse(text), module) if part_of(name) != own)
    return sorted(name for name in others if DEPTHS[part_of(name)] <= DEPTHS[own])


def test_every_part_has_a_layer():
    assert set(map(part_of, MODULES)) == set(DEPTHS)


def test_imports_point_inwards():
    found = {module: breaches(module, path.read_text(encoding="utf-8")) for module, path in MODULES.items()}
    assert {module: names for module, names in found.items() if names} == {}


def test_no_modules_import_each_other_as_they_load():
    graph = {
        module: imported(ast.parse(path.read_text(encoding="utf-8")), module, lazily=False)
        for module, path in MODULES.items()
    }
    assert set(TopologicalSorter(graph).static_order()) == set(MODULES)


@pytest.mark.parametrize(
    ("module", "text", "found"),
    [
        ("merge.plan", "import fapply.workspace.files", ["workspace.files"]),
        ("merge.plan", "def late():\n    from fapply import api", ["api"]),
        ("model.store", "from fapply.workspace.tree import Tree", ["workspace.tree"]),
        ("answer.read", "from fapply import merge_text", ["__init__"]),
    ],
)
def test_a_breach_is_seen(module, text, found):
    assert breaches(module, text) == found
