"""The accuracy benchmark, on a package that is already in the cache."""

import io
import json
import tarfile

import pytest

from benchmarks.accuracy.__main__ import main
from benchmarks.accuracy.cases import digest
from benchmarks.accuracy.grades import grade
from benchmarks.accuracy.quoting import pack, unpack

OLD = "import os\n\n\ndef home():\n    path = os.getcwd()  \n    print(path)\n    return path\n"
NEW = OLD.replace("print(path)", "print(path, flush=True)")
FILES = {"old": OLD, "new": NEW}
ANSWER = "# ... existing code ...\n    path = os.getcwd()\n    print(path, flush=True)\n    return path\n"


@pytest.mark.parametrize(
    ("text", "items"),
    [
        (NEW, [["new", 1, 8]]),
        ("# ...\nprint(path)\nreturn path", ["# ...", ["old", 6, 2, 4, ""]]),
        ("-    print(path)\n+\tprint(path, flush=True)", [["old", 6, 1, 0, "-"], ["new", 6, 1, 4, "+\t"]]),
        ("    path = os.getcwd()", [["old", 5, 1, 0, "", ""]]),
        ("\n+\n- mine\n", ["", "+", "- mine", ""]),
    ],
)
def test_only_the_writers_own_lines_stay_text(text, items):
    assert pack(text, FILES) == items
    assert unpack(items, FILES) == text


@pytest.mark.parametrize(
    ("merged", "path", "expected"),
    [
        (NEW.replace("\n\n", "\n").replace("  \n", "\n"), "a.py", "right"),
        (None, "a.py", "refused"),
        (NEW + "# done\n", "a.py", "cosmetic"),
        (NEW + "# done\n", "a.md", "harmful"),
        (NEW.replace("    return", "return"), "a.js", "cosmetic"),
        (NEW.replace("    return", "return"), "a.py", "harmful"),
        (OLD, "a.py", "harmful"),
        (NEW.replace("import os\n", ""), "a.py", "lost"),
    ],
)
def test_grades(merged, path, expected):
    assert grade({"path": path, "original": OLD, "expected": NEW}, merged) == expected


@pytest.fixture
def run(tmp_path):
    """Runs the command on a round of a real change and of an invented edit whose answer does not give its result."""
    (tmp_path / "npm").mkdir()
    for version, text in (("1.0", OLD), ("1.1", NEW)):
        with tarfile.open(tmp_path / "npm" / f"@demo+paths@{version}", "w:gz") as bundle:
            member = tarfile.TarInfo("package/src/paths.py")
            member.size = len(text)
            bundle.addfile(member, io.BytesIO(text.encode()))
    common = {"registry": "npm", "package": "@demo/paths", "path": "src/paths.py", "language": "English"}
    real = {"id": "a", "versions": ["1.0", "1.1"], "style": "agent", "answer": pack(ANSWER, FILES)}
    invented = {"id": "b", "versions": ["1.0"], "style": "terse", "answer": pack(ANSWER, {"old": OLD})}
    real["hash"] = digest(OLD, ANSWER, NEW)
    invented |= {"result": pack(NEW + "home()\n", {"old": OLD}), "hash": digest(OLD, ANSWER, NEW + "home()\n")}

    def run(*arguments, **changes):
        cases = [{**common, "instruction": "", **case, **changes} for case in (real, invented)]
        (tmp_path / "1.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))
        main([*arguments, "--cache", str(tmp_path)], tmp_path)

    return run


def test_the_table_has_a_row_for_each_round_and_style(run, capsys):
    run("--strict")
    assert [line.split() for line in capsys.readouterr().out.splitlines()[2:]] == [
        ["round", "1", "2", *["50.0%", "0.0%", "50.0%", "50.0%", "0.0%"] * 2],
        ["agent", "1", *["100.0%", "0.0%", "0.0%", "0.0%", "0.0%"] * 2],
        ["terse", "1", *["0.0%", "0.0%", "100.0%", "100.0%", "0.0%"] * 2],
        ["all", "2", *["50.0%", "0.0%", "50.0%", "50.0%", "0.0%"] * 2],
    ]


def test_export_writes_the_full_texts(run, tmp_path):
    run("1", "--export", str(tmp_path / "full"))
    cases = map(json.loads, (tmp_path / "full").read_text().splitlines())
    assert [(case["path"], case["original"], case["snippet"], case["expected"]) for case in cases] == [
        ("paths.py", OLD, ANSWER, NEW),
        ("paths.py", OLD, ANSWER, NEW + "home()\n"),
    ]


def test_a_round_on_its_own_files_needs_no_package(tmp_path):
    case = {"package": "shop", "path": "paths.py", "style": "chat", "language": "English", "instruction": ""}
    case |= {"answer": pack(ANSWER, {"old": OLD}), "result": pack(NEW, {"old": OLD}), "hash": digest(OLD, ANSWER, NEW)}
    cases = [{**case, "id": "a", "file": OLD.split("\n")}, {**case, "id": "b"}]
    (tmp_path / "a1.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))
    main(["a1", "--export", str(tmp_path / "full"), "--cache", str(tmp_path / "empty")], tmp_path)
    rebuilt = map(json.loads, (tmp_path / "full").read_text().splitlines())
    assert [(case["original"], case["snippet"], case["expected"]) for case in rebuilt] == [(OLD, ANSWER, NEW)] * 2


def test_a_case_that_rebuilds_to_other_text_stops_the_run(run):
    with pytest.raises(SystemExit, match="Case a does not match its hash"):
        run(versions=["1.1", "1.0"])


def test_an_unknown_round_is_named_with_the_known_ones(run, capsys):
    with pytest.raises(SystemExit):
        run("7")
    assert "holds: 1" in capsys.readouterr().err
