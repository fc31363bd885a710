"""The journal that 37fe2f2 wrote, and a settings file that it read, open whole.

The journal is from a repository at /tmp/project that held BEFORE, after these runs:

1. an answer that edits, creates, deletes and renames;
2. an edit of staged.py, with --stage;
3. an edit of undone.py;
4. `fapply undo`, which took the third back;
5. an edit of one.py and two.py, killed after it wrote the first.
"""

import json
import tomllib
from pathlib import Path

import pytest

from fapply.settings import load_settings

STORED = Path(__file__).parent / "37fe2f2"
BEFORE = {
    "menu.txt": "caf\xe9 = 1\r\ntea = 2\r\n".encode("cp1252"),
    "run.sh": b"echo gone\n",
    "old.py": b"name = 1\n",
    **dict.fromkeys(("staged.py", "undone.py", "one.py", "two.py"), b"value = 1\n"),
}
AFTER = {
    "menu.txt": BEFORE["menu.txt"].replace(b"2", b"3"),
    "lib/made.py": b"made = True\n",
    "new.py": b"name = 2\n",
    **dict.fromkeys(("staged.py", "one.py"), b"value = 2\n"),
    **dict.fromkeys(("undone.py", "two.py"), b"value = 1\n"),
}


def contents(project):
    return {name: entry and entry[0] for name, entry in project.files().items()}


@pytest.fixture
def tree(repo):
    """The repository as those runs left it. The entries move to this folder, and to a time before any clock's."""
    for name, data in AFTER.items():
        repo.write(name, data)
    repo.git("add", "staged.py")
    for file in (STORED / "journal").iterdir():
        header, _, body = file.read_bytes().partition(b"\n")
        header = header.replace(b'"/tmp/project', json.dumps(str(repo.root))[:-1].encode())
        name, header = (text.replace(b"1798216", b"1698216") for text in (file.name.encode(), header))
        repo.write(repo.journal / name.decode(), header + b"\n" + body)
    return repo


def test_the_log_lists_every_finished_run_and_rolls_back_the_killed_one(tree):
    entries = tree.run("log", "--json").json["entries"]
    assert [(e["command"], e["files"], e["staged"], e["undone"], e["added"]) for e in entries] == [
        ("undo", ["undone.py"], False, False, 1),
        ("apply", ["undone.py"], False, True, 1),
        ("apply", ["staged.py"], True, False, 1),
        ("apply", ["menu.txt", "lib/made.py", "run.sh", "old.py", "new.py"], False, False, 3),
    ]
    assert tree.read("one.py") == "value = 1\n"


def test_undo_brings_back_every_byte_the_mode_and_the_index(tree):
    tree.run("undo")
    assert tree.staged("staged.py") == "value = 1\n"
    tree.run("undo")
    assert contents(tree) == BEFORE
    assert (tree.root / "run.sh").stat().st_mode & 0o777 == 0o755
    tree.fails("no-such-apply", "undo")


def test_an_undo_can_be_redone(tree):
    tree.run("undo", tree.run("log", "--json").json["entries"][0]["id"])
    assert tree.read("undone.py") == "value = 2\n"


def test_every_setting_keeps_its_value(project, monkeypatch):
    project.write(project.config, text := (STORED / "config.toml").read_text())
    monkeypatch.setenv("XDG_CONFIG_HOME", project.environment["XDG_CONFIG_HOME"])
    written = {key.replace("-", "_"): value for key, value in tomllib.loads(text).items()}
    assert {key: getattr(load_settings(), key) for key in written} == written
