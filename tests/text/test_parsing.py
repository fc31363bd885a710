"""The parser's budget, the limit on nesting, and who has the last word on syntax."""

import subprocess
import sys

import pytest

from fapply.errors import FapplyError
from fapply.text.languages import language_of
from fapply.text.parsing import DEEPEST, parse, syntax_errors

YAML = language_of("a.yml").grammar
#: Runs in a process of its own, since a grammar that crashes takes the process with it.
EVERY_GRAMMAR = r"""
from fapply.errors import FapplyError
from fapply.text.languages import LANGUAGES
from fapply.text.parsing import parse

DEPTH = 300
texts = [opener * DEPTH for opener in ("(", "[", "a {\n", "<a>", "a<", "- ", "? ", "- a: ", "`${", 'f"{', "<<A ")]
texts += ["".join(" " * level + line for level in range(DEPTH)) for line in ("if a:\n", "a:\n", "a:\r")]
for grammar in sorted({language.grammar for language in LANGUAGES} - {""}):
    for text in texts:
        try:
            parse(text + "x\n", grammar)
        except FapplyError:
            pass
print("survived")
"""


def stairs(levels):
    """Each step is two of the grammar's own levels: a key, and a list at the key's indentation."""
    return "".join(f"{'  ' * level}{'- ' * bool(level)}a:\n" for level in range(levels))


def test_no_grammar_crashes_past_the_limit():
    assert subprocess.run([sys.executable, "-c", EVERY_GRAMMAR], capture_output=True, text=True).stdout == "survived\n"


@pytest.mark.parametrize(
    ("path", "text", "line"),
    [
        ("a.yml", "a:\n" + "- " * 300 + "x", 2),
        ("a.py", "".join(" " * level + "if a:\n" for level in range(300)), DEEPEST + 1),
        ("a.java", "a<" * 300, 1),
        ("a.xml", "<a>" * 300, 1),
    ],
)
def test_nesting_past_the_limit_is_refused(path, text, line):
    with pytest.raises(FapplyError, match=f"Line {line} is nested") as caught:
        parse(text, language_of(path).grammar)
    assert caught.value.reason == "too-deep"


@pytest.mark.parametrize("text", [stairs(DEEPEST - 1), "a:\n" + " " * 300 + "b: 1\n", "a: |\n  " + "-" * 300 + "\n"])
def test_text_within_the_limit_parses(text):
    assert not parse(text, YAML).root_node.has_error


def test_a_parse_past_its_budget_is_one_error_over_the_file():
    assert syntax_errors(["/*" * 5000, ""], "a.kt") == [range(2)]


@pytest.mark.parametrize(
    ("path", "lines", "errors"),
    [
        ("a.py", ["a = 1", "  b = 2"], [range(1, 2)]),
        ("a.json", ["{", '"a": 1,', "}"], [range(1, 3)]),
        ("a.js", ["a = 1;", "b = = 2;"], [range(1, 2)]),
        ("a.dart", ["}{"], []),
    ],
)
def test_syntax_errors(path, lines, errors):
    assert syntax_errors(lines, path) == errors


def test_grammars_load_without_their_packages_which_can_still_be_imported():
    script = """
import importlib, sys
from fapply.text.languages import LANGUAGES
from fapply.text.parsing import parse

grammars = {language.grammar for language in LANGUAGES} - {""}
assert all(parse("", grammar) for grammar in grammars)
for package, _, function in (grammar.partition(":") for grammar in grammars):
    assert package not in sys.modules
for package, _, function in (grammar.partition(":") for grammar in grammars):
    assert getattr(importlib.import_module(package), function)()
"""
    subprocess.run([sys.executable, "-c", script], check=True)
