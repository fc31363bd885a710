"""Where the code of an answer starts and ends."""

import json
from textwrap import indent

import pytest

from fapply.answer.read import bare_edit, read_edit
from tests.answer.support import APP, EDIT, fence, read, reason, snippets

DRAFT = "def area(r): pass\n"
GUIDE = "# Guide\n\nInstall the package first.\n\n```sh\npip install shapes\n```\n\nThen import it.\n"


@pytest.mark.parametrize(
    "answer",
    [
        EDIT,
        f"\n\n{EDIT}\n\n",
        "\ufeff" + EDIT.replace("\n", "\r\n"),
        fence(EDIT),
        fence(EDIT, ""),
        fence(EDIT, run="~~~"),
        fence(EDIT, run="`````"),
        fence(EDIT).rstrip("\n"),
        fence(EDIT).replace("```\n", "```  \n"),
        f"Round it:\n\n{fence(EDIT)}\nThat keeps two digits.\n",
        f"Here it is: {fence(EDIT)}",
        f"1. Round it:\n\n{indent(fence(EDIT), '   ')}\n2. Done.\n",
        f"- ```python\n{indent(EDIT, '  ')}  ```\n",
        indent(fence(EDIT), "> "),
        f"```python\n{EDIT.rstrip()}```\n",
        f"{EDIT}```\n",
        f"Here is the updated function:\n\n{EDIT}\nLet me know if you need more.\n",
        f"To round the result, change the function like this:\n\n{EDIT}\nThis keeps two digits.\n",
        f"<updated-code>{EDIT}</updated-code>",
        f"<code_edit>\n{fence(EDIT)}</code_edit>\n",
        f"<think>\nMaybe:\n{fence('def area(r): pass' + chr(10))}</think>\n{fence(EDIT)}",
        f"A draft:\n{fence('def area(r): pass' + chr(10))}</think>\n\n{fence(EDIT)}",
        f"<thinking>Round it.</thinking>{EDIT}",
        f"Let me see.\n<think>\n{fence('x = 1' + chr(10))}</think>\n{fence(EDIT)}",
        fence(fence(EDIT), "markdown", "````"),
        fence(fence(EDIT), "python", "````"),
        fence(fence(EDIT)),
        fence(fence(EDIT), "") + "Done.\n",
        fence(EDIT) + "```\n",
        f"```python\n{EDIT.rstrip()}```\n\nIt rounds now.\n",
        f"```python\n{EDIT.rstrip()}```\n\nThen run:\n{fence('pytest' + chr(10), '')}",
        f"<think>\nRound it.\n</thinking>\n{EDIT}",
        f"A draft:\n{fence(DRAFT)}No, round it.</think>Here:\n{fence(EDIT)}",
        f"[THINK]\n{fence(DRAFT)}[/THINK]{fence(EDIT)}",
        f"<|channel|>analysis<|message|>{fence(DRAFT)}<|end|><|start|>assistant<|channel|>final<|message|>{EDIT}<|return|>",
        f"{EDIT}<|im_end|>",
        f"<answer>\n{EDIT}</answer>\n",
        f"{EDIT}</content>\n</write_to_file>\n",
        fence(EDIT.replace(" ", "\u00a0")),
        fence(EDIT.replace("return", "\x1b[35mreturn\x1b[0m")),
        fence("4 | def area(radius):\n5 |     return round(math.pi * radius**2, 2)\n"),
        fence("     4\tdef area(radius):\n     5\t    return round(math.pi * radius**2, 2)\n"),
    ],
)
def test_the_code_is_found(answer):
    assert snippets(answer) == [EDIT]


def test_blocks_keep_their_order_and_their_words():
    edit = read(f"Import it:\n{fence('import cmath' + chr(10))}\nThen round it:\n{fence(EDIT)}\nDone.\n")
    assert [(one.prose, one.lines[0]) for one in edit.snippets] == [
        ("Import it:", "import cmath"),
        ("Then round it:", "def area(radius):"),
    ]
    assert edit.prose.endswith("Done.")


@pytest.mark.parametrize(
    "code",
    [
        'def area(radius):\n    """Use it so:\n\n    ```python\n    area(2)\n    ```\n    """\n',
        'HELP = """\n```python\narea(2)\n```\n"""\n',
        'HELP = """\n```\narea(2)\n```\n"""\n',
        'SAMPLE = """\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n"""\n',
        'SAMPLE = """\n<<<<<<< SEARCH\na\n=======\nb\n>>>>>>> REPLACE\n"""\n',
        'SAMPLE = """\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n"""\n',
        'def area(radius):\n    pass\nEND = "\\n</think>"\n',
        'SEEN = "got: <function=f>"\nRAW = "<|channel|>final<|message|>hi"\n',
        'USAGE = "a\\nb\\nc"\n',
        "CODES = {\n1: 'one',\n2: 'two',\n}\n",
    ],
)
@pytest.mark.parametrize("wrap", [str, fence])
def test_fences_and_diffs_in_the_code_are_code(code, wrap):
    assert snippets(wrap(code)) == [code]


@pytest.mark.parametrize("language", ["sh", ""])
@pytest.mark.parametrize(
    "form",
    ["{}", "```markdown\n{}```\n", "README.md\n```\n{}```\n", "Here is the guide:\n\n```md\n{}```\n\nEnjoy!\n"],
)
def test_a_markdown_file_keeps_its_own_fences(form, language):
    guide = GUIDE.replace("```sh", "```" + language)
    changed = guide.replace("import it", "call it")
    assert snippets(form.format(changed), "README.md", guide) == [changed]


@pytest.mark.parametrize("last", ["...", "Then import it."])
def test_a_marker_or_a_line_of_the_document_outside_a_fence_makes_the_fence_content(last):
    answer = f"To check the result, run this:\n\n```\nshapes check\n```\n\n{last}\n"
    assert snippets(answer, "README.md", GUIDE) == [answer]


def test_a_no_break_space_in_a_string_is_meant():
    assert snippets('UNIT = "5\u00a0cm"\n') == ['UNIT = "5\u00a0cm"\n']


def test_a_snippet_may_start_at_a_fence_in_a_block_comment():
    code = " * ```\n * @see area\n */\n"
    assert snippets(code, "a.ts", "/**\n * ```\n * area(1)\n * ```\n */\n") == [code]


def test_ruby_class_variables_are_no_hunk_headers():
    assert snippets("@@count = 0\n", "a.rb", "@@count = 1\n") == ["@@count = 0\n"]


def test_a_patch_file_takes_a_diff_as_its_content():
    content = "--- a/x.c\n+++ b/x.c\n@@ -1 +1 @@\n-a\n+c\n"
    assert snippets(fence(content, "diff"), "fix.patch", content.replace("+c", "+b")) == [content]


def test_a_bare_edit_is_taken_as_it_is():
    assert bare_edit(GUIDE).snippets[0].lines == tuple(GUIDE.splitlines())


@pytest.mark.parametrize(
    "answer",
    [
        f"```python\n{EDIT}",
        f"{fence(EDIT)}\nAnd:\n\n```python\n",
        f"{fence(EDIT)}\nAnd:\n\n``",
        f"{fence(EDIT)}\nThen change `report` to match:\n",
        f"{fence(EDIT)}\n**src/util.py**\n",
        f"````python\n{EDIT}```\n",
        f"<think>\n{fence(EDIT)}",
        f"<updated-code>\n{EDIT}",
    ],
)
def test_an_answer_that_is_cut_off_is_refused(answer):
    assert reason(read, answer) == "cut-off"


@pytest.mark.parametrize(
    "answer",
    [
        "",
        " \n\n",
        "```python\n```\n",
        "<think>Nothing to do.</think>\n",
        fence("pip install shapes\n", "bash"),
        "I can't help with that request.\n",
        "The function is already correct. No changes are needed.\n",
    ],
)
def test_an_answer_with_no_edit_is_refused(answer):
    assert reason(read, answer) == "empty"


def test_a_sentence_is_an_edit_of_a_document():
    assert snippets("Then call it as you like.\n", "README.md", GUIDE) == ["Then call it as you like.\n"]


@pytest.mark.parametrize(
    "answer",
    [
        "I've changed the guide so that it says to call the package. Here i",
        "Sorry, I can't tell whether you install the package first.\n",
        "The guide already covers that, so nothing changes.\n\n- It installs.\n",
    ],
)
def test_talk_about_a_document_is_no_edit_of_it(answer):
    assert reason(read, answer, "README.md", GUIDE) == "empty"


def test_a_sentence_is_an_edit_where_the_user_has_placed_it():
    assert read_edit("We thank you all.\n", "README.md", GUIDE, takes_prose=True)[0].snippets


def test_a_greeting_is_not_written_into_a_document():
    assert snippets("Here is the new section:\n\n## Help\n\nAsk.\n", "README.md", GUIDE) == ["## Help\n\nAsk.\n"]


@pytest.mark.parametrize("form", ["{}", '"{}"', "```python\n{}\n```\n"])
def test_escaped_newlines_are_newlines(form):
    assert snippets(form.format(json.dumps(APP)[1:-1])) == [APP]


def test_a_whole_file_is_one_snippet():
    assert snippets(APP) == [APP]
