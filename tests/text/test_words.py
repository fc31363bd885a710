from typing import get_args

import pytest

from fapply.text.patterns import cues_of
from fapply.text.words import LANGUAGES, Meaning, object_of, says, spans


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_row_has_every_meaning(language):
    assert set(LANGUAGES[language].words) | {"postposed"} == set(get_args(Meaning))


@pytest.mark.parametrize(
    ("meaning", "text"),
    [
        *(("remove", text) for text in ["删掉旧的重试", "刪除這個函式", "Drop the retry", "再試行を削除します"]),
        *(("remove", text) for text in ["재시도를 제거하세요", "Удалите повтор", "Elimina el reintento"]),
        *(("remove", text) for text in ["Remova a repetição", "Entferne die Schleife", "Supprimez la boucle"]),
        ("whole", "下面是修改后的完整 `cart.py` 文件："),
        ("whole", "Here is the complete, updated file:"),
        ("whole", "Hier ist die vollständige Datei:"),
        ("example", "使用例："),
        ("changed", "NEW: retry once"),
        ("add", "请add一个方法"),
    ],
)
def test_a_meaning_is_read_in_any_language(meaning, text):
    assert says(text, meaning)


@pytest.mark.parametrize(
    ("meaning", "text"),
    [
        ("remove", "Call `remove the item` here"),
        ("remove", "It calls items.remove and remove(x) and remove_all"),
        ("changed", "其余部分无需修改"),
        ("changed", "not changed"),
        ("before", "same as before"),
        ("after", "加在文件最后"),
        ("after", "然后运行测试"),
    ],
)
def test_code_and_parts_of_other_phrases_are_no_words(meaning, text):
    assert not says(text, meaning)


@pytest.mark.parametrize(
    ("text", "thing"),
    [
        ("İ: put it after `Cart.total`, then run it", "`Cart.total`"),
        ("好的，在 `total` 方法之后添加：", "`total` 方法"),
        ("これを `total` の後に追加します", "`total`"),
        ("`total` 뒤에 추가하세요", "`total`"),
        ("Добавьте после `total`:", "`total`"),
    ],
)
def test_a_position_word_has_its_object_on_its_languages_side(text, thing):
    [span] = spans(text, "after")
    assert object_of(text, span) == thing


def test_the_cues_of_every_pattern_are_plain_words():
    cues = (cue for row in LANGUAGES.values() for pattern in row.words.values() for cue in cues_of(pattern))
    assert [cue for cue in cues if set(cue) & set("[](){}?*+\\\n")] == []
