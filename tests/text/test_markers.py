"""Which wording stands for unchanged code, and which is a comment of the program."""

import pytest

from fapply.text.markers import (
    comment_text,
    continues,
    has_marker,
    hole,
    inline_marker,
    is_dots,
    is_marker,
    may_be_marker,
    without_remark,
)

MARKERS = """\
# ... existing code ...
//...existing code...
-- ... other routes ...
/* ... */
{/* ... rest of the form ... */}
<!-- ... existing markup ... -->
{# ... unchanged ... #}
; ... same as before ...
# …
# . . .
# The rest stays the same
// rest of the file unchanged
// (unchanged)
# [previous code omitted for brevity]
// Keep existing imports
// Other methods remain unchanged
// parseHeader() stays as is
// existing code goes here
# no changes below
# --- snip ---
... existing code ...
[...]
...  # unchanged
# 其余路由保持不变
//原有逻辑
#（此处省略其他方法）
// 其餘程式碼不變
// ……其他字段……
... 其余代码 ...
// 既存の初期化処理
// 残りのメソッドはそのままです
// 기존 로직 유지
# 다른 함수들은 변경 없음
// Остальные методы остаются без изменений
// lógica existente
# O restante da função permanece igual
// Bestehender Code bleibt unverändert
// Les autres méthodes restent inchangées
// ... (de rest van de code blijft hetzelfde)
// ... övrig kod
# reszta metody bez zmian
// Il resto del codice rimane invariato
// codice esistente
# Overige methodes blijven ongewijzigd
// zbytek souboru beze změny
# mevcut kod
// kode lainnya tetap sama
# Решта коду без змін
// phần còn lại giữ nguyên
.. ... existing content ...
.. (Text unverändert)
.. （中间内容保持不变）
.. rest unchanged
... (first three props unchanged)
(rest of the section unchanged)
（其余章节不变）
[... unchanged ...]
*(unchanged)*
_(unchanged)_"""

COMMENTS = """\
// Existing entries stay unchanged unless the remote one is newer
// ... and then retry
# Wait for the lock...
# Check that the original file is untouched
# Returns the same list if nothing changes
# Keep the connection alive
// Use the previous value as a fallback
# The order must stay the same
# Modify the header before sending
print("# ... existing code ...")
const rest = { ...existing };
...others,
def join(*parts): ...
#include <existing.h>
--unchanged
# Original implementation:
# 如果缓存命中，结果保持不变
# 处理其他参数
# 超时参数可省略
// ... 然后重试
// そのまま返す
// 既存のユーザーを削除
// 동일한 키를 병합
// Проверяем, что код остался без изменений
// Actualiza el registro existente
// Bestehende Verbindung schließen
# Original sizing logic
# Sprawdź, czy plik jest bez zmian
// Aggiorna il record esistente
# Mevcut kullanıcıyı sil
# Якщо файл без змін
# lines remaining
.. note:: The rest is unchanged
.. _unchanged:
.. unchanged
[unchanged]
[Other options]
[old_row for old_row in unchanged]
(not unchanged)"""


@pytest.mark.parametrize("line", MARKERS.split("\n"))
def test_a_marker(line):
    assert is_marker(line)
    assert is_marker(f"\t  {line}  ")


@pytest.mark.parametrize("line", COMMENTS.split("\n"))
def test_a_comment_or_code(line):
    assert not has_marker(line)


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("  # note", "note"),
        ("/** note */", "note"),
        ("{/* note */}", "note"),
        ("<!-- note -->", "note"),
        (".. a short note", "a short note"),
        ('.. " and " .. name', None),
        (".. [1] A footnote.", None),
        ("#!/bin/sh", None),
        ("#[derive(Debug)]", None),
        ("*pointer = 0;", None),
        ("x = 1  # note", None),
    ],
)
def test_the_words_of_a_comment(line, text):
    assert comment_text(line) == text


def test_bare_dots_are_left_to_the_merger():
    assert is_dots("    ...")
    assert not is_marker("    ...")
    assert not is_dots("...rest")


@pytest.mark.parametrize(
    ("line", "maybe"),
    [("# checks as before", True), ("# Original sizing logic", True), ("# stays until it expires", False)],
)
def test_wording_that_is_a_marker_only_where_code_is_missing(line, maybe):
    assert may_be_marker(line) == maybe


def test_the_end_of_a_wrapped_sentence_is_no_marker():
    assert continues("# A failed write leaves every byte of the file", "# unchanged")
    assert not continues("# A failed write leaves every byte of the file.", "# unchanged")
    assert not continues("# A failed write leaves every byte of the file", "# ... unchanged ...")


@pytest.mark.parametrize(
    ("line", "halves"),
    [
        ("f(/* existing args */, x)", ("f(", ", x)")),
        ("fn stop() { /* unchanged */ }", ("fn stop() {", "}")),
        ("<ul>{/* ... existing items ... */}</ul>", ("<ul>", "</ul>")),
        ("def load(...):  # unchanged", ("def load(", "):")),
        ("f(/* timeout */ 5)", None),
        ('log("/* unchanged */")', None),
    ],
)
def test_a_marker_inside_a_line(line, halves):
    assert inline_marker(line) == halves


@pytest.mark.parametrize(
    ("line", "halves"),
    [("f(a, ...)", ("f(a,", ")")), ("f(...args)", None), ("func f(xs ...int)", None), ('print("(...)")', None)],
)
def test_dots_in_place_of_content(line, halves):
    assert hole(line) == halves


@pytest.mark.parametrize(
    ("line", "code"),
    [("x = 1  # unchanged", "x = 1"), ("x = 1  # in cents", "x = 1  # in cents"), ('x = "a # unchanged',) * 2],
)
def test_a_trailing_marker_comes_off(line, code):
    assert without_remark(line) == code


@pytest.mark.parametrize("sign", ["REM", "::", "'", "!", '"', "-#", "//-"])
def test_a_marker_in_the_comment_of_a_rarer_language(sign):
    assert is_marker(f"{sign} ... existing code ...")
