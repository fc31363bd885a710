"""`fapply log`, `fapply undo` and the journal behind them."""

import json
import os
import stat
import time
import zlib

import pytest

import fapply
from fapply.workspace import journal
from tests.cli.samples import BEFORE, EVERY_ACTION, VALUES, create, lay_out, negate, patch, values


def applied(project, *numbers, flags=(), **options):
    return project.run("a.py", "--json", *flags, answer=negate(*numbers), **options).json["undo_id"]


@pytest.fixture(autouse=True)
def _file(project):
    project.write("a.py", VALUES)


def test_undo_brings_back_bytes_modes_and_folders(project):
    lay_out(project, BEFORE)
    (project.root / "c.py").chmod(0o751)
    files = project.files()
    project.run(answer=EVERY_ACTION)
    project.run("undo")
    assert project.files() == files


def test_each_undo_goes_one_further_back(project):
    applied(project, 1), applied(project, 2)
    for expected in (values(1), VALUES):
        project.run("undo")
        assert project.read("a.py") == expected
    project.fails("no-such-apply", "undo")


def test_an_id_takes_back_an_older_apply_and_keeps_later_edits(project):
    first = applied(project, 5)
    applied(project, 6)
    project.write("a.py", "import os\n" + values(5, 6))
    undo_id = project.run("undo", first[:6], "--json").json["undo_id"]
    assert project.read("a.py") == "import os\n" + values(6)
    assert f"To redo it, undo {undo_id}." in project.refuses("already-undone", "undo", first)


def test_an_undo_says_what_it_undid_and_not_that_it_staged(repo):
    repo.commit()
    first = applied(repo, 5, flags=["--stage"])
    assert f"\nUndid {first}, staging included. To redo it: fapply undo " in repo.run("undo").said


def test_undoing_an_undo_redoes(project):
    applied(project, 5)
    project.run("undo", project.run("undo", "--json").json["undo_id"])
    assert project.read("a.py") == values(5)
    project.run("undo")
    assert project.read("a.py") == VALUES


def test_a_later_edit_of_the_same_line_refuses_the_whole_undo(project):
    project.write("b.py", VALUES)
    project.run(answer=negate(1, path="b.py") + negate(5, path="a.py"))
    project.write("a.py", values(5).replace("-5", "five"))
    assert "a.py has been edited at line 5" in project.refuses("undo-overlap", "undo")


def test_a_created_file_that_was_edited_is_not_removed(project):
    project.run(answer=patch(create("b.py")))
    project.write("b.py", "fresh = True\nmine = True\n")
    project.refuses("undo-overlap", "undo")


def test_undo_follows_a_change_of_line_endings(project):
    applied(project, 5)
    project.write("a.py", values(5).replace("\n", "\r\n"))
    project.run("undo")
    assert project.read("a.py") == VALUES.replace("\n", "\r\n")


def test_undo_keeps_later_edits_in_utf16(project):
    path = project.write("a.py", VALUES.encode("utf-16"))
    applied(project, 5)
    project.write("a.py", values(5, 30).encode("utf-16"))
    project.run("undo")
    assert path.read_bytes() == values(30).encode("utf-16")


def test_an_apply_that_was_reverted_by_hand_does_not_block_the_one_before(project):
    applied(project, 1), applied(project, 2)
    project.write("a.py", values(1))
    assert "gone already" in project.run("undo").said
    project.run("undo")
    assert project.read("a.py") == VALUES


def test_a_dry_undo_shows_the_change(project):
    applied(project, 5)
    assert b"-v5 = -5\n+v5 = 5\n" in project.run("undo", "-n").out
    assert project.read("a.py") == values(5)


def test_undo_unstages_and_keeps_later_staging(repo):
    repo.commit()
    applied(repo, 5, flags=["--stage"])
    repo.write("a.py", values(5, 20))
    repo.git("add", "a.py")
    repo.write("a.py", values(5, 20, 30))
    repo.run("undo")
    assert (repo.staged("a.py"), repo.read("a.py")) == (values(20), values(20, 30))


def test_log_lists_this_trees_applies_newest_first(project):
    project.write("../other/a.py", VALUES)
    first, elsewhere = applied(project, 1), applied(project, 2, cwd="../other")
    undo = project.run("undo", "--json").json["undo_id"]
    entries = project.run("log", "--json").json["entries"]
    assert [(entry["id"], entry["files"], entry["undoes"], entry["undone"]) for entry in entries] == [
        (undo, ["a.py"], first, False),
        (first, ["a.py"], None, True),
    ]
    lines = project.run("log", "--all").out.decode().splitlines()
    assert [line.split()[0] for line in lines] == [undo, elsewhere, first]
    assert lines[2].endswith("apply   +1 -1    a.py  (undone)")
    assert project.read("../other/a.py") == values(2)


def test_the_journal_is_private_and_versioned(project):
    applied(project, 1, umask=0)
    (entry,) = project.journal.glob("*.entry")
    assert [stat.S_IMODE(path.stat().st_mode) for path in (project.journal, entry)] == [0o700, 0o600]
    assert entry.read_bytes().startswith(b'{"version": 1,')


def test_without_xdg_the_journal_is_under_home_and_never_in_the_tree(project):
    applied(project, 1, env={"XDG_STATE_HOME": "relative", "HOME": str(project.base)})
    assert len(list(project.base.glob(".local/state/fapply/journal/*.entry"))) == 1
    assert list(project.files()) == ["a.py"]


def test_with_nowhere_to_keep_the_journal_nothing_is_written(project):
    blocked = {"XDG_STATE_HOME": str(project.write("../blocked", "").resolve())}
    assert "XDG_STATE_HOME" in project.fails("io", "a.py", answer=negate(1), env=blocked)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data.replace(b'"version": 1', b'"version": 2'), "format version 2"),
        (lambda data: data[:-9], "damaged"),
        (lambda data: b"", "damaged"),
    ],
    ids=["newer", "cut", "empty"],
)
def test_an_entry_that_cannot_be_read_is_named_and_stops_nothing_else(project, spoil, cause):
    first = applied(project, 1)
    (entry,) = project.journal.glob("*.entry")
    entry.write_bytes(spoil(entry.read_bytes()))
    assert cause in project.fails("bad-journal", "undo", first)
    applied(project, 2)
    project.run("undo")
    assert project.read("a.py") == values(1)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:70],
        lambda data: b"",
        lambda data: b"[]\n",
        lambda data: data.replace(b'"version": 1', b'"version": 2'),
        lambda data: data.replace(b'"time_ns": 1', b'"time_ns": 2'),
        lambda data: data.replace(b'"size": ', b'"size": 1', 1),
    ],
    ids=["cut", "empty", "other JSON", "newer", "another time", "another size"],
)
def test_undo_does_not_pass_over_a_damaged_entry_to_the_one_before(project, spoil):
    first, _ = applied(project, 1), applied(project, 2)
    newest = max(project.journal.glob("*.entry"))
    newest.write_bytes(spoil(newest.read_bytes()))
    assert newest.name in project.fails("bad-journal", "undo")
    project.run("undo", first)
    assert project.read("a.py") == values(2)


def test_an_entry_of_the_first_release_is_undone(repo):
    repo.commit({"a.py": values(1)})
    sides = {"before": len(VALUES), "after": len(values(1))}
    header = {"version": 1, "id": "0badcafe", "time_ns": 17, "command": "apply", "root": str(repo.root)}
    header |= {"undoes": None, "folders": []}
    for key, mode in (("files", 0o644), ("index", 0o100644)):
        listed = {side: {"size": size, "mode": mode} for side, size in sides.items()}
        header[key] = [{"path": str(repo.root / "a.py"), **listed}]
    contents = zlib.compress((VALUES + values(1)).encode() * 2)
    repo.write(repo.journal / f"{17:020}-0badcafe.entry", json.dumps(header).encode() + b"\n" + contents)
    repo.run("undo")
    assert (repo.read("a.py"), repo.staged("a.py")) == (VALUES, VALUES)


def test_old_entries_are_pruned(project):
    applied(project, 1)
    (entry,) = project.journal.glob("*.entry")
    os.utime(entry, (0, time.time() - (journal.KEPT_DAYS + 1) * 86400))
    newest = applied(project, 2)
    assert [entry["id"] for entry in project.run("log", "--json").json["entries"]] == [newest]


@pytest.mark.parametrize(("limit", "value", "kept"), [("KEPT_ENTRIES", 3, 3), ("KEPT_BYTES", 1, 1)])
def test_the_journal_is_pruned_by_count_and_size(project, monkeypatch, limit, value, kept):
    monkeypatch.setenv("XDG_STATE_HOME", project.environment["XDG_STATE_HOME"])
    monkeypatch.setattr(journal, limit, value)
    ids = [fapply.apply_answer(negate(number), project.root, file="a.py").undo_id for number in range(1, 6)]
    assert [entry.id for entry in journal.history()] == ids[::-1][:kept]
