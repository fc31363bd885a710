"""`fapply scan` and `fapply repair`."""

import json

import pytest

from tests.cli.samples import LAZY_SHOP, MARKER, NEW_SHOP, SHOP


@pytest.fixture(autouse=True)
def _shop(repo):
    repo.commit({"shop.py": SHOP})


def flagged(repo, *arguments, **options):
    done = repo.call("fapply", "scan", "--json", *arguments, **options)
    markers = [(marker["path"], marker["line"]) for marker in done.json["markers"]]
    assert done.status == bool(markers)
    return markers


def test_scan_reports_markers_that_are_new(repo):
    repo.write("shop.py", NEW_SHOP)
    assert repo.run("scan").out == b""
    repo.write("shop.py", LAZY_SHOP)
    done = repo.run("scan", status=1)
    assert done.out.decode() == f"shop.py:1: {MARKER}shop.py:5: {MARKER}"
    assert "fapply repair" in done.said


def test_scan_passes_a_marker_that_was_committed_even_if_it_or_its_file_moves(repo):
    repo.commit({"old.py": MARKER + SHOP})
    repo.git("mv", "old.py", "new.py")
    repo.write("new.py", SHOP + "    " + MARKER)
    assert flagged(repo) == flagged(repo, "new.py") == []


def test_scan_against_a_revision(repo):
    repo.commit({"shop.py": LAZY_SHOP})
    assert flagged(repo) == []
    assert flagged(repo, "--against", "HEAD~") == [("shop.py", 1), ("shop.py", 5)]
    repo.fails("bad-revision", "scan", "--against", "nope")


def test_scan_takes_files_and_folders_and_an_untracked_file_only_by_name(repo):
    repo.commit({"sub/a.py": SHOP})
    for name in ("shop.py", "sub/a.py", "untracked.py"):
        repo.write(name, MARKER)
    assert flagged(repo, cwd="sub") == [("../shop.py", 1), ("a.py", 1)]
    assert flagged(repo, "sub", "untracked.py") == [("sub/a.py", 1), ("untracked.py", 1)]
    repo.fails("missing-file", "scan", "absent.py")


def test_dots_count_only_where_code_went(repo):
    repo.write("shop.py", SHOP + "\n\nclass Sized(Protocol):\n    def size(self):\n        ...\n")
    assert flagged(repo) == []
    repo.write("shop.py", SHOP.replace("    rate = RATES[country]\n    return amount * rate\n", "    ...\n"))
    assert len(flagged(repo)) == 1


@pytest.mark.parametrize(
    ("added", "count"),
    [
        ("# Other functions\n", 0),
        ("# Use it so:\n#   ...\n#   close()\n", 0),
        ("# A negative rate leaves the total\n# unchanged.\n", 0),
        ("# ... other helpers ...\n", 1),
        ("# Helpers\n# ... existing code ...\n", 1),
        ("# The rest of the file stays the same\n", 1),
    ],
)
def test_where_nothing_was_lost_only_a_plain_marker_counts(repo, added, count):
    repo.write("shop.py", SHOP + added)
    assert len(flagged(repo)) == count


def test_scan_passes_a_documents_example_and_binary_files(repo):
    repo.write("guide.md", f"Write it so:\n\n```python\n{MARKER}```\n")
    repo.write("image.png", b"\x89PNG\0\0\x01\x02\n" + MARKER.encode())
    assert flagged(repo, "guide.md", "image.png") == []


def test_scan_before_the_first_commit_and_outside_a_repository(repo):
    repo.write("../plain/a.py", MARKER)
    repo.fails("no-repository", "scan", cwd="../plain")
    repo.git("init", "-q", cwd="../plain")
    repo.git("add", "a.py", cwd="../plain")
    assert flagged(repo, cwd="../plain") == [("a.py", 1)]


@pytest.mark.parametrize("staged", [False, True])
def test_repair_brings_the_code_back_keeps_the_edit_and_can_be_undone(repo, staged):
    repo.write("shop.py", LAZY_SHOP)
    if staged:
        repo.git("add", "shop.py")
    assert b"+def tax(" in repo.run("repair", "-n").out
    assert repo.read("shop.py") == LAZY_SHOP
    repo.run("repair")
    assert (repo.read("shop.py"), repo.staged("shop.py")) == (NEW_SHOP, LAZY_SHOP if staged else SHOP)
    assert "Nothing to repair." in repo.run("repair").said
    repo.run("undo")
    assert repo.read("shop.py") == LAZY_SHOP


def test_repair_prefers_the_staged_version(repo):
    repo.write("shop.py", "import math\n" + SHOP)
    repo.git("add", "shop.py")
    repo.write("shop.py", LAZY_SHOP)
    repo.run("repair")
    assert repo.read("shop.py") == "import math\n" + NEW_SHOP


def test_repair_restores_the_files_own_encoding_and_line_endings(repo):
    def saved(text):
        return f"# café\n{text}".replace("\n", "\r\n").encode("cp1252")

    repo.commit({"shop.py": saved(SHOP)})
    path = repo.write("shop.py", LAZY_SHOP)
    repo.run("repair")
    assert path.read_bytes() == saved(NEW_SHOP)


def test_a_file_with_no_whole_version_stops_the_repair_unless_partial(repo):
    repo.write("shop.py", LAZY_SHOP)
    repo.write("new.py", LAZY_SHOP)
    repo.refuses("no-whole-version", "repair", "shop.py", "new.py")
    repo.run("repair", "--partial", "shop.py", "new.py", status=3)
    assert (repo.read("shop.py"), repo.read("new.py")) == (NEW_SHOP, LAZY_SHOP)


STEPS = "".join(f"  step{number}(order);\n" for number in range(12))
SHIP = f"function ship(order) {{\n  check(order);\n{STEPS}}}\n"


@pytest.mark.parametrize("comment", ["既存のコード", "其余逻辑保持不变", "loput vaiheet ennallaan", "the usual steps"])
def test_a_comment_in_any_wording_where_code_went_is_found_and_repaired(repo, comment):
    repo.commit({"ship.js": SHIP})
    repo.write("ship.js", f"function ship(order) {{\n  log(order);\n  check(order);\n  // {comment}\n}}\n")
    assert flagged(repo) == [("ship.js", 4)]
    repo.run("repair")
    assert repo.read("ship.js") == SHIP.replace("  check", "  log(order);\n  check")


@pytest.mark.parametrize(
    "body",
    [
        "  // The courier does the steps now.\n",
        "  // 这些步骤已移到 courier.js\n",
        "  // One call does it all.\n  runSteps(order);\n",
        STEPS.replace("  step", "  // step"),
    ],
    ids=["a reason", "a reason in Chinese", "a comment on new code", "commented out"],
)
def test_a_comment_of_the_programs_own_where_code_went_passes(repo, body):
    repo.commit({"ship.js": SHIP})
    repo.write("ship.js", SHIP.replace(STEPS, body))
    assert flagged(repo) == []


def test_a_notebooks_cell_is_repaired_and_keeps_its_outputs(repo):
    def notebook(source, count):
        cell = {"cell_type": "code", "execution_count": count, "source": source.splitlines(keepends=True)}
        return json.dumps({"cells": [cell], "nbformat": 4}, indent=1)

    repo.commit({"shop.ipynb": notebook(SHOP, 1)})
    repo.write("shop.ipynb", notebook(LAZY_SHOP, 2))
    repo.run("repair")
    assert repo.read("shop.ipynb") == notebook(NEW_SHOP, 2)
