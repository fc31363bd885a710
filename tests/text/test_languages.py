"""One merge in each language, and in text that has no grammar."""

import pytest

from fapply.merge.lazy.syntax import errors_in
from fapply.merge.plan import Source
from fapply.text.languages import LANGUAGES, language_of
from tests.merge.polyglot import CASES
from tests.merge.support import Sample, block, merged


@pytest.mark.parametrize("path", CASES)
def test_a_lazy_snippet_merges(path):
    original, snippet, *changes = CASES[path]
    sample = Sample(path, block(original))
    result = merged(sample, snippet)
    assert (result.text, result.warnings) == (sample.changed(*changes).text, ())


def test_every_grammar_has_a_case():
    assert {language for language in LANGUAGES if language.grammar} <= set(map(language_of, CASES))


@pytest.mark.parametrize("path", [path for path in CASES if language_of(path).grammar])
def test_the_grammar_tells_the_file_from_a_broken_one(path):
    text = block(CASES[path][0])
    assert not errors_in(Source(text, path), ())
    assert errors_in(Source(text + ']) <"}{ :\n', path), ())


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("a/b/Main.PY", "python"),
        ("a.py\\Gemfile", "ruby"),
        ("types.d.ts", "typescript"),
        ("notes", "text"),
        ("", "text"),
    ],
)
def test_the_name_selects_the_language(path, name):
    assert language_of(path).name == name
