"""Answers in other human languages. Turkish has no row in the table of words, so it shows what needs none."""

import pytest

from fapply import merge_text
from tests.answer.support import APP, EDIT, actions, changes, fence, read, reason, snippets

MAIN = fence(EDIT)
OLD, NEW = "    return math.pi * radius**2\n", "    return math.tau * radius**2 / 2\n"
SWAP = [["-" + OLD.rstrip(), "+" + NEW.rstrip()]]


@pytest.mark.parametrize(
    "words",
    ["调用一下：", "修改后的使用示例：", "使い方：", "사용 예:", "Проверка:", "Se usa así:", "Şöyle çağrılır:", ""],
)
def test_a_block_that_only_calls_what_the_file_defines_is_an_example(words):
    assert snippets(f"{MAIN}\n{words}\n{fence('size = area(2)' + chr(10) + 'print(size)' + chr(10))}") == [EDIT]


@pytest.mark.parametrize("words", ["在文件末尾：", "再加上：", "最後に追加します：", "Добавьте вызов:", "Al final:"])
def test_a_call_that_the_words_place_is_kept(words):
    assert snippets(f"{MAIN}\n{words}\n{fence('report(1)' + chr(10))}") == [EDIT, "report(1)\n"]


@pytest.mark.parametrize("code", ["DIGITS = 2\n", "UNIT = area(1)\n", "    check(area(radius))\n", "import os\n"])
def test_other_code_is_kept_whatever_the_words(code):
    assert snippets(f"{MAIN}\nBir de şu lazım olacak:\n{fence(code)}") == [EDIT, code]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("把这一行：", "改成："),
        ("修改前：", "修改后："),
        ("変更前:", "変更後:"),
        ("변경 전:", "변경 후:"),
        ("Было:", "Стало:"),
        ("Antes:", "Después:"),
        ("Ersetze diese Zeile:", "durch:"),
        ("Avant :", "Après :"),
    ],
)
@pytest.mark.parametrize("form", ["{}\n```python\n{}```\n{}\n```python\n{}```\n", "```python\n# {}\n{}\n# {}\n{}```\n"])
def test_before_and_after_are_one_hunk(form, old, new):
    edit = read(form.format(old, OLD, new, NEW))
    assert (changes(edit), edit.snippets) == (SWAP, ())


@pytest.mark.parametrize(("old", "new"), [("Remplacez ceci :", "par :"), ("Sustituye esta línea:", "con esta:")])
def test_any_word_will_do_after_replace_this(old, new):
    assert changes(read(f"{old}\n{fence(OLD)}{new}\n{fence(NEW)}")) == SWAP


def test_a_quotation_and_a_block_like_it_are_a_pair_with_no_words():
    old, new = (f"def area(radius):\n{line}" for line in (OLD, NEW))
    assert changes(read(f"Şunu:\n{fence(old)}şöyle yapın:\n{fence(new)}")) == SWAP


def test_a_quotation_and_a_new_definition_like_it_are_no_pair():
    old = f"def area(radius):\n{OLD}"
    assert not read(f"Şunun gibi:\n{fence(old)}yenisi:\n{fence(old.replace('area', 'disc'))}").hunks


@pytest.mark.parametrize("words", ["修改后：", "更新这个函数："])
def test_a_block_that_only_leaves_lines_out_is_no_quotation(words):
    shorter = "import math\ndef report(radius):\n"
    assert snippets(f"{words}\n{fence(shorter)}{words}\n{MAIN}") == [shorter, EDIT]


def test_a_quotation_may_say_where_lines_go():
    edit = read(f"找到这一行：\n{fence('import math' + chr(10))}在它下面添加：\n{fence('import os' + chr(10))}")
    assert edit.hunks[0].lines == ((" ", "import math"), ("+", "import os"))


@pytest.mark.parametrize(
    "words", ["删除这一行：", "次の行を削除します：", "Удалите эту строку:", "Elimina esta línea:"]
)
def test_lines_to_remove_are_a_hunk(words):
    assert changes(read(f"{words}\n{fence('import math' + chr(10))}")) == [["-import math"]]


@pytest.mark.parametrize(
    "words",
    [
        "修改src/app.py中的函数：",
        "**文件：** `src/app.py`",
        "### src/app.py（已更新）",
        "`src/app.py` を次のように直します。",
        "src/app.py에서 반올림합니다:",
        "В файле `src/app.py`:",
        "Datei: src/app.py",
        "`src/util.py` gibi, `src/app.py` de yuvarlasın:",
    ],
)
def test_the_path_in_the_sentence_labels_the_block(words):
    assert actions(f"{words}\n{MAIN}") == [("update", "src/app.py")]


@pytest.mark.parametrize(
    ("words", "code"), [("参考 `util.py` 的写法：", EDIT), ("从 `util.py` 导入：", "from util import clamp\n")]
)
def test_a_file_that_is_only_spoken_of_is_no_label(words, code):
    assert snippets(f"{words}\n{fence(code)}") == [code]


@pytest.mark.parametrize(
    "words", ["下面是完整的文件：", "ファイル全体です：", "Вот весь файл:", "Aquí está el archivo completo:"]
)
def test_an_answer_that_says_so_is_the_whole_file(words):
    shorter = APP[: APP.index("\n\ndef report")]
    assert merge_text(APP, f"{words}\n{fence(shorter)}", path="app.py").after == shorter


@pytest.mark.parametrize(
    "words", ["下面是修改后的函数：\n\n{}\n这样就保留两位小数了。\n", "Вот новая версия функции:\n\n{}"]
)
def test_sentences_around_code_with_no_fence_are_not_code(words):
    assert snippets(words.format(EDIT)) == [EDIT]


@pytest.mark.parametrize(
    "answer", ["抱歉，我无法完成这个修改。\n", "Здесь ничего менять не нужно.\n", "I can't find that section.\n"]
)
@pytest.mark.parametrize("path", ["app.py", "README.md", "ci.yml"])
def test_a_reply_with_only_prose_is_no_edit(answer, path):
    assert reason(read, answer, path, "# Notes\n\nThe port is 8000.\n") == "empty"


@pytest.mark.parametrize("words", ["方案二：", "Вариант 2:"])
def test_numbered_options_are_the_users_to_choose(words):
    assert reason(read, f"{MAIN}{words}\n{fence(NEW)}") == "ambiguous"


def test_words_that_lead_up_to_no_block_are_a_cut():
    assert reason(read, f"{MAIN}\n然后修改 `report`：\n") == "cut-off"
