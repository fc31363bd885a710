"""Elements of a file's markup that share a name with a tool's tag."""

import pytest

from tests.answer.support import changes, fence, read, reason, snippets

MARKUP = '<main className="page">\n  <p>Nothing found</p>\n</main>\n'
FILES = {
    "Page.tsx": f"export const Page = () => (\n{MARKUP});\n",
    "page.mdx": f"# Results\n\n{MARKUP}",
    "page.rs": f"fn page() {{\nview! {{\n{MARKUP}}}\n}}\n",
    "page.html": MARKUP,
    "Page.vue": f"<template>\n{MARKUP}</template>\n",
}
PAIR = "<search>\n  <p>Nothing found</p>\n</search>\n<replace>\n  <p>No results</p>\n</replace>\n"
WRAPS = pytest.mark.parametrize("wrap", [str, lambda code: fence(code, "")])


@WRAPS
@pytest.mark.parametrize("path", FILES)
@pytest.mark.parametrize(
    "code",
    [
        "<header>\n  <Search onChange={find} />\n</header>\n",
        "<div>\n  <search>\n    <input />\n  </search>\n</div>\n",
        "<form>\n  <Find>Look for</Find>\n  <Replace>Put</Replace>\n</form>\n",
        "<li>\n  <File>index.ts</File>\n</li>\n",
        '<main className="wide">\n  <Old>9.99</Old>\n  <New>4.99</New>\n</main>\n',
    ],
)
def test_the_child_of_an_element_is_content(code, path, wrap):
    assert snippets(wrap(code), path, FILES[path]) == [code]


@WRAPS
@pytest.mark.parametrize(
    "code", ["<search>\n  <input />\n</search>\n", "<app-bar>\n  <Search />\n</app-bar>\n", "<old>9.99</old>\n"]
)
def test_an_element_that_quotes_nothing_is_content(code, wrap):
    assert snippets(wrap(code), "Page.tsx", FILES["Page.tsx"]) == [code]


@WRAPS
@pytest.mark.parametrize(("path", "start"), [("icons.qrc", ""), ("Main.xaml", ""), ("rules.conf", "<?xml?>\n")])
@pytest.mark.parametrize(
    "code", ["<file>icon.png</file>\n", "<update>\n  <id>2</id>\n</update>\n", "<result>\n  <id>2</id>\n</result>\n"]
)
def test_any_name_is_an_element_in_xml(code, path, start, wrap):
    assert snippets(wrap(code), path, f"{start}<root>\n</root>\n") == [code]


def test_a_files_own_element_is_no_reasoning():
    code = "<reasoning>It is even.</reasoning>\n<score>2</score>\n"
    assert snippets(code, "quiz.xml", "<quiz>\n  <reasoning>It is odd.</reasoning>\n</quiz>\n") == [code]


@pytest.mark.parametrize("path", FILES)
@pytest.mark.parametrize("answer", [PAIR, f"<edit>\n{PAIR}</edit>\n"])
def test_a_pair_of_tags_still_edits_markup(answer, path):
    assert changes(read(answer, path, FILES[path])) == [["-  <p>Nothing found</p>", "+  <p>No results</p>"]]


def test_a_pair_in_xml_is_an_edit_only_if_it_quotes_the_file():
    assert changes(read(PAIR, "page.xml", MARKUP)) == [["-  <p>Nothing found</p>", "+  <p>No results</p>"]]
    assert snippets(PAIR, "rules.xml", "<rules>\n</rules>\n") == [PAIR]


@pytest.mark.parametrize("start", ["", "<edit>\n"])
@pytest.mark.parametrize(
    ("end", "why"), [("found</p>", "cut-off"), ("<replace>\n  <p>No", "cut-off"), ("</search>\n<repl", None)]
)
def test_a_pair_that_is_cut_off_is_refused(start, end, why):
    answer = start + PAIR[: PAIR.index(end) + len(end)]
    assert reason(read, answer, "Page.tsx", FILES["Page.tsx"]) == (why or ("cut-off" if start else "malformed"))
