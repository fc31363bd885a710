"""The names in `fapply`."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import fapply
from tests.cli.samples import (
    AFTER,
    AMBIGUOUS,
    BEFORE,
    EVERY_ACTION,
    GOODBYE,
    GREETING,
    LAZY,
    TWINS,
    VALUES,
    delete,
    lay_out,
    negate,
    patch,
    texts,
    twins,
    values,
)


def test_the_public_names():
    names = ["FapplyError", "FileResult", "Refusal", "Result", "apply_answer", "merge_text", "to_json", "undo"]
    assert dir(fapply) == names
    assert all(getattr(fapply, name).__name__ == name for name in names)


def test_using_it_loads_neither_typer_nor_a_model(project):
    script = f"import sys; from fapply import *; merge_text({GREETING!r}, {LAZY!r}, path='a.py'); print(*sys.modules)"
    loaded = set(project.call(sys.executable, "-c", script).out.decode().split())
    assert "fapply.merge.lazy" in loaded
    assert not loaded & {"typer", "rich", "git", "llama_cpp", "numpy", "fapply.cli", "fapply.model"}


def test_merge_text():
    merged = fapply.merge_text(GREETING, LAZY, path="greeting.py")
    assert (merged.text, merged.status, merged.before) == (GOODBYE, "applied", GREETING)
    assert fapply.merge_text(GOODBYE, LAZY).status == "unchanged"


def test_merge_text_keeps_a_byte_order_mark_and_line_endings():
    def saved(text):
        return "\ufeff" + text.replace("\n", "\r\n")

    assert fapply.merge_text(saved(VALUES), "\ufeff" + negate(1)).text == saved(values(1))


def test_a_refusal_carries_its_candidates_and_a_pick_settles_it():
    with pytest.raises(fapply.Refusal) as caught:
        fapply.merge_text(TWINS, AMBIGUOUS, path="t.py")
    assert caught.value.reason == "ambiguous"
    assert fapply.to_json(caught.value)["files"][0]["hunks"][0]["candidate_count"] == 2
    assert fapply.merge_text(TWINS, AMBIGUOUS, picks={1: 2}).text == twins("write")
    assert fapply.merge_text(TWINS, AMBIGUOUS, lines=(1, 4)).text == twins("read")


@pytest.mark.parametrize(
    ("answer", "options", "reason"),
    [
        (negate(1), {"strategy": "guess"}, "usage"),
        (negate(1), {"lines": (0, 3)}, "usage"),
        (negate(1), {"lines": (90, 99)}, "usage"),
        (negate(1), {"picks": {3: 1}}, "bad-pick"),
        ("x = '\ud800'", {}, "bad-encoding"),
        ("", {}, "empty"),
        (patch(delete("a.py")), {}, "not-an-update"),
    ],
    ids=["strategy", "line 0", "past the end", "pick", "surrogate", "empty", "deletion"],
)
def test_errors_have_a_reason_and_cross_between_processes(answer, options, reason):
    with pytest.raises(fapply.FapplyError) as caught:
        fapply.merge_text(VALUES, answer, path="a.py", **options)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.reason, str(copy)) == (reason, str(caught.value))


def test_a_model_is_sought_only_when_asked_for_and_needed():
    assert fapply.merge_text(GREETING, LAZY, model="absent.gguf").text == GOODBYE
    with pytest.raises(fapply.FapplyError, match=r"absent\.gguf"):
        fapply.merge_text(GREETING, LAZY, model="absent.gguf", strategy="model")


def test_apply_answer_and_undo(repo):
    repo.commit(BEFORE)
    result = fapply.apply_answer(EVERY_ACTION, repo.root, stage=True)
    assert (result.status, result.staged, texts(repo)) == ("applied", True, AFTER)
    assert [(file.path, file.moved_to) for file in result.files][-1] == ("d.py", "lib/e.py")
    fapply.undo(result.undo_id, repo.root)
    assert (texts(repo), repo.git("status", "--porcelain")) == (BEFORE, "")


def test_the_missing_id_of_an_apply_that_changed_nothing_undoes_no_other(project):
    project.write("a.py", VALUES)
    _, again = (fapply.apply_answer(negate(1), project.root, file="a.py") for _ in range(2))
    with pytest.raises(fapply.FapplyError, match="empty"):
        fapply.undo(again.undo_id, project.root)
    project.fails("usage", "undo", "")


def test_threads_lose_no_edit(project):
    project.write("a.py", VALUES)
    numbers = range(1, 41, 2)
    with ThreadPoolExecutor(len(numbers)) as pool:
        list(pool.map(lambda number: fapply.apply_answer(negate(number), project.root, file="a.py"), numbers))
    assert project.read("a.py") == values(*numbers)


def test_to_json_is_what_the_command_prints(project):
    lay_out(project, BEFORE)
    result = fapply.apply_answer(EVERY_ACTION, project.root, dry_run=True)
    assert fapply.to_json(result) == project.run("-n", "--json", answer=EVERY_ACTION).json


def test_nothing_leaves_the_root(project):
    project.write("a.py", VALUES)
    inner = project.write("inner/b.py", VALUES).parent
    with pytest.raises(fapply.Refusal, match="leads out"):
        fapply.apply_answer(negate(1), inner, file="../a.py")
    undo_id = fapply.apply_answer(negate(1), project.root, file="a.py").undo_id
    with pytest.raises(fapply.FapplyError, match="No apply has"):
        fapply.undo(undo_id, inner)


def test_a_users_type_checker_sees_the_types(project):
    project.write("use.py", "import fapply\nsize: int = fapply.merge_text('', '').text\nfapply.nothing\n")
    said = project.call(sys.executable, "-m", "mypy", "--follow-imports=silent", "use.py").out.decode()
    assert 'use.py:2: error: Incompatible types in assignment (expression has type "str"' in said
    assert 'use.py:3: error: Module has no attribute "nothing"' in said
