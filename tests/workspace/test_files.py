"""Files and answers as people save them, and those that cannot be written."""

import codecs
import os
import stat

import pytest

from fapply.workspace.encoding import ANSWER_LIMIT, FILE_LIMIT, MIB, Codec, decode
from tests.cli.samples import GOODBYE, GOODBYES, GREETING, LAZY, VALUES, delete, negate, patch, values

#: How a text may be on the disk.
FORMS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16, no bom": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "cp1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed endings": lambda text: text.replace("():\n", "():\r\n").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "trailing blank lines": lambda text: (text + "\n\n\n").encode(),
}
ANSWERS = pytest.mark.parametrize("answer", [LAZY, GOODBYES["wrong line numbers"]], ids=["lazy", "diff"])


def accented(text):
    return text.replace("show a greeting", "show a greeting, café style").replace("Goodbye", "Tschüß")


@ANSWERS
@pytest.mark.parametrize("form", FORMS)
def test_a_file_keeps_its_form_and_git_apply_gives_the_same_bytes(project, form, answer):
    before, after = (FORMS[form](accented(text)) for text in (GREETING, GOODBYE))
    path = project.write("greeting.py", before)
    diff = project.run("greeting.py", answer=accented(answer)).out
    assert path.read_bytes() == after
    path.write_bytes(before)
    project.git("apply", feed=diff)
    assert path.read_bytes() == after


@ANSWERS
@pytest.mark.parametrize("form", FORMS)
def test_an_answers_form_does_not_reach_the_file(project, form, answer):
    project.write("greeting.py", accented(GREETING))
    project.run("greeting.py", answer=FORMS[form](accented(answer)))
    assert project.read("greeting.py") == accented(GOODBYE)


@pytest.mark.parametrize(
    ("encoding", "old", "new"),
    [
        ("cp1251", "Показать приветствие пользователю", "Попрощаться"),
        ("cp1250", "Zobrazit přátelský pozdrav uživateli", "Rozloučit se"),
        ("cp1253", "Εμφάνιση χαιρετισμού στον χρήστη", "Αντίο"),
        ("cp932", "ユーザーに挨拶を表示する", "さようなら"),
        ("cp936", "向用户显示问候语", "再见"),
        ("cp949", "사용자에게 인사말을 표시합니다", "안녕히 가세요"),
    ],
)
@pytest.mark.parametrize("answer_too", [False, True])
def test_windows_code_pages(project, encoding, old, new, answer_too):
    path = project.write("a.py", f"# {old}\nx = 1\n".encode(encoding))
    project.run("a.py", answer=f"@@\n # {old}\n-x = 1\n+x = '{new}'\n".encode(encoding if answer_too else "utf-8"))
    assert path.read_bytes().decode(encoding) == f"# {old}\nx = '{new}'\n"


@pytest.mark.parametrize(
    ("top", "encoding"),
    [
        ("#!/usr/bin/python\n# -*- coding: latin-1 -*-\n", "latin-1"),
        ('<?xml version="1.0" encoding="windows-1250"?>\n', "cp1250"),
        ('<!doctype html>\n<html>\n<head>\n<meta charset="ISO-8859-1">\n', "latin-1"),
        ('@charset "iso-8859-15";\n', "iso-8859-15"),
        ('data = open(name, encoding="latin-1")\n', "utf-8"),
        ("PAGE = '<meta charset=latin-1>'\n", "utf-8"),
        ("# coding: style guide\n", "utf-8"),
        ("# coding: unicode_escape\n", "utf-8"),
    ],
)
def test_an_ascii_file_gets_its_first_accent_in_the_encoding_that_it_declares(project, top, encoding):
    path = project.write("a.txt", top + "old\n")
    project.run("a.txt", answer="@@\n-old\n+café\n")
    assert path.read_bytes() == (top + "café\n").encode(encoding)


@pytest.mark.parametrize("comment", ["naïve", "Größe der Datei", "não há configuração", "l'élève a reçu 5 €"])
def test_a_few_western_accents_among_code_are_read_as_cp1252(comment):
    text = f"{GREETING}# {comment}\n{VALUES}"
    assert decode(text.encode("cp1252"), "a.py") == (text, Codec("cp1252", guessed=True))


def test_a_word_of_a_million_letters_does_not_stall_the_choice_of_a_code_page(project):
    long = "x" * 1_000_000
    path = project.write("a.txt", "café\nold\n".encode("cp1252"))
    project.run("-q", "a.txt", answer=f"@@\n café\n-old\n+{long}\n")
    assert path.read_bytes().decode("cp1252") == f"café\n{long}\n"


def test_a_guessed_code_page_is_said_and_can_be_named(project):
    path = project.write("a.py", "# è\nx = 1\n".encode("cp1252"))
    assert "taken to be cp1252" in project.run("a.py", "-n", answer="@@\n-x = 1\n+x = 'é'\n").said
    project.run("a.py", "--encoding", "cp1250", answer="@@\n-x = 1\n+x = 'ř'\n")
    assert path.read_bytes().decode("cp1250") == "# č\nx = 'ř'\n"


def test_a_character_that_the_encoding_lacks_is_named(project):
    project.write("a.py", "# café\nx = 1\n".encode("cp1252"))
    message = project.fails("unencodable", "a.py", answer="@@\n-x = 1\n+x = '→'\n")
    assert "cp1252, which lacks '→' (U+2192 RIGHTWARDS ARROW), wanted on line 2" in message


def test_a_file_in_two_encodings_is_named_with_its_line(project):
    project.write("a.py", "# é è ü\nx = 1\n".encode() + "# café\n".encode("cp1252"))
    assert "line 3" in project.fails("bad-encoding", "a.py", answer="@@\n-x = 1\n+x = 2\n")


def test_only_line_feeds_end_lines(project):
    odd = "s = 'a\x0cb\x1cc\x85d\u2028e'\n"
    project.write("a.py", odd + VALUES)
    project.run("a.py", answer=negate(1))
    assert project.read("a.py") == odd + values(1)


@pytest.mark.parametrize("mode", [0o600, 0o755, 0o664])
def test_the_mode_is_kept(project, mode):
    path = project.write("a.py", VALUES)
    path.chmod(mode)
    project.run("a.py", answer=negate(1), umask=0o077)
    assert stat.S_IMODE(path.stat().st_mode) == mode


def test_a_new_file_follows_the_umask(project):
    project.run("a.py", "--whole", answer=VALUES, umask=0o027)
    assert stat.S_IMODE((project.root / "a.py").stat().st_mode) == 0o640


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_the_owner_is_kept(project):
    path = project.write("a.py", VALUES)
    os.chown(path, 1234, 5678)
    project.run("a.py", answer=negate(1))
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 5678)


def test_the_write_is_atomic_so_a_reader_keeps_the_whole_old_file(project):
    with project.write("a.py", VALUES).open() as reader:
        project.run("a.py", answer=negate(1))
        assert reader.read() == VALUES


def test_a_symlink_is_written_through_and_never_deleted(project):
    project.write("real/a.py", VALUES)
    (project.root / "link.py").symlink_to("real/a.py")
    project.run("link.py", answer=negate(1))
    assert (os.readlink(project.root / "link.py"), project.read("real/a.py")) == ("real/a.py", values(1))
    project.refuses("symlink", answer=patch(delete("link.py")))


def test_a_hard_link_is_refused(project):
    os.link(project.write("a.py", VALUES), project.root / "b.py")
    assert "2 hard links" in project.fails("hard-link", "a.py", answer=negate(1))


def test_a_read_only_file_is_refused_but_can_be_printed(project):
    project.write("a.py", VALUES).chmod(0o444)
    project.fails("read-only", "a.py", answer=negate(1))
    project.fails("read-only", answer=patch(delete("a.py")))
    assert project.run("a.py", "--stdout", answer=negate(1)).out.decode() == values(1)


def test_what_is_no_text_file_is_refused(project):
    project.write("folder/image.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    os.mkfifo(project.root / "pipe")
    (project.root / "loop").symlink_to("loop")
    for name, reason in {
        "folder": "not-a-file",
        "pipe": "not-a-file",
        "folder/image.png": "binary",
        "loop": "io",
    }.items():
        assert name in project.fails(reason, name, answer=negate(1))
    project.write("a.py", VALUES)
    assert "The answer is binary: line 3 holds a NUL byte" in project.fails(
        "binary", "a.py", "--from", "folder/image.png"
    )


def test_a_name_that_is_not_utf8(project):
    name = os.fsdecode(b"caf\xe9.py")
    project.write(name, VALUES)
    project.git("apply", feed=project.run("-n", name, answer=negate(1)).out)
    project.run(name, answer=negate(2))
    project.run("undo")
    assert project.read(name) == values(1)


def test_past_the_limits_it_is_refused_unread(project):
    project.write("a.py", VALUES)
    assert "8 MiB" in project.fails("too-large", "a.py", answer="x" * (ANSWER_LIMIT + 1))
    os.truncate(project.write("../huge.py", ""), 1000 * FILE_LIMIT)
    assert "32 MiB" in project.fails("too-large", "../huge.py", answer=negate(1))


def test_a_path_longer_than_any_real_one_is_refused_at_once(project):
    project.refuses("bad-path", answer=negate(1, path="a/" * 3000 + "a.py"))


def test_a_file_of_16_mib_and_an_answer_of_4_mib_work(project):
    padding = "".join(f"{number} {'words ' * 170}\n" for number in range(16 * 1024 + 100))
    added = "".join(f"new {line}\n" for line in padding.splitlines()[:4200])
    assert (len(padding) > 16 * MIB, len(added) > 4 * MIB) == (True, True)
    project.write("a.txt", padding + "end\n")
    project.run("-q", "a.txt", answer="@@\n-end\n" + "".join(f"+{line}\n" for line in added.splitlines()))
    assert project.read("a.txt") == padding + added
