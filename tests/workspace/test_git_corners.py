"""Sparse checkouts, flags and modes in the index, and git folders in unusual places."""

import signal
import sys

import pytest

from tests.cli.samples import VALUES, create, delete, negate, patch, values
from tests.workspace.test_faults import FAULTY

EITHER = pytest.mark.parametrize("flag", ["--stage", "--cached"])
RENAME = "diff --git a/{0} b/{1}\nrename from {0}\nrename to {1}\n"


@pytest.fixture(params=["cone", "sparse index", "linked worktree", "by hand"])
def sparse(repo, request):
    """kept/a.py is checked out, and away/b.py is not."""
    repo.commit({"kept/a.py": VALUES, "away/b.py": VALUES})
    if request.param == "linked worktree":
        repo.git("worktree", "add", "-q", "../linked")
        repo.root = repo.base / "linked"
    if request.param == "by hand":
        repo.git("update-index", "--skip-worktree", "away/b.py")
        (repo.root / "away/b.py").unlink()
    else:
        repo.git("sparse-checkout", "set", *["--sparse-index"] * (request.param == "sparse index"), "kept")
    return repo


def test_a_file_that_is_not_checked_out_is_not_taken_for_a_new_one(sparse):
    for answer in (patch(create("away/b.py")), RENAME.format("kept/a.py", "away/b.py"), negate(1, path="away/b.py")):
        for flags in ([], ["--stage"]):
            assert "sparse-checkout add" in sparse.refuses("not-checked-out", *flags, answer=answer)
    sparse.refuses("not-checked-out", "away/b.py", "--whole", answer="other = 1\n")
    assert sparse.git("status", "--porcelain") == ""


def test_a_file_that_is_not_checked_out_can_be_edited_in_the_index(sparse):
    sparse.run("--cached", answer=negate(1, path="away/b.py"))
    assert (sparse.staged("away/b.py"), sparse.git("status", "--porcelain")) == (values(1), "M  away/b.py\n")


def test_a_sparse_checkout_takes_a_file_that_is_new(sparse):
    sparse.run("--stage", answer=patch(create("kept/c.py")))
    assert sparse.git("status", "--porcelain") == "A  kept/c.py\n"


@pytest.mark.parametrize("answer", [patch(create("b.py")), RENAME.format("a.py", "b.py")], ids=["create", "rename"])
def test_nothing_is_staged_over_a_file_whose_removal_is_unstaged(repo, answer):
    repo.commit({"a.py": VALUES, "b.py": "mine = True\n"})
    (repo.root / "b.py").unlink()
    repo.fails("stage-overlap", "--stage", answer=answer)
    assert repo.staged("b.py") == "mine = True\n"


@EITHER
@pytest.mark.parametrize(
    ("flags", "tag"), [("skip-worktree", "S"), ("assume-unchanged", "h"), ("skip-worktree assume-unchanged", "s")]
)
def test_an_entry_keeps_its_flags_through_staging_and_undo(repo, flag, flags, tag):
    repo.commit({"a.py": VALUES, "b.py": VALUES, "c.py": VALUES})
    for each in flags.split():
        repo.git("update-index", f"--{each}", "a.py", "b.py", "c.py")
    repo.write("a.py", values(30))
    before = repo.git("ls-files", "-v", "--stage")
    repo.run(flag, answer=patch("*** Update File: a.py\n@@\n-v5 = 5\n+v5 = -5\n", delete("b.py")))
    repo.run(flag, answer=RENAME.format("c.py", "d.py"))
    assert (repo.git("ls-files", "-v"), repo.staged("a.py")) == (f"{tag} a.py\n{tag} d.py\n", values(5))
    repo.run("undo"), repo.run("undo")
    assert repo.git("ls-files", "-v", "--stage") == before


def test_a_kill_before_the_flags_are_set_does_not_lose_them(repo):
    repo.commit({"a.py": VALUES})
    repo.git("update-index", "--skip-worktree", "a.py")

    def faulty(fault, step, number):
        return repo.call(sys.executable, FAULTY, fault, step, "a.py", "--stage", feed=negate(number))

    repo.run("a.py", "--stage", answer=negate(1))  # The journal's folders are made by the first run only.
    steps = [line for line in faulty("none", 0, 2).said.splitlines() if line.startswith("step ")]
    last_of_git = max(number for number, line in enumerate(steps, 1) if "Popen" in line)
    assert faulty("kill", last_of_git, 3).status == -signal.SIGKILL
    repo.run("log")
    assert (repo.git("ls-files", "-v"), repo.staged("a.py")) == ("S a.py\n", values(1, 2, 3))


@EITHER
@pytest.mark.parametrize(("trusted", "mode"), [("false", "100644"), ("true", "100755")])
def test_a_new_entry_gets_the_mode_that_git_add_would_give(repo, flag, trusted, mode):
    repo.git("config", "core.fileMode", trusted)
    repo.write("a.py", VALUES).chmod(0o777)
    repo.run("a.py", flag, answer=negate(5))
    assert repo.git("ls-files", "--stage").split()[0] == mode


def test_a_mode_that_the_diff_states_is_staged_where_every_file_is_executable(repo):
    repo.git("config", "core.fileMode", "false")
    repo.write("a.py", VALUES).chmod(0o777)
    repo.commit()
    repo.run("--stage", answer=f"diff --git a/a.py b/a.py\nold mode 100644\nnew mode 100755\n{negate(5, path='a.py')}")
    assert repo.git("ls-files", "--stage").split()[0] == "100755"


@pytest.fixture(params=["absolute", "relative", "core.worktree"])
def named(project, request):
    """The variables for a tree with no .git, as they would be in its folder `sub`."""
    project.git("init", "-q", "--bare", "../store")
    store, root = str(project.base / "store"), str(project.root)
    project.write("sub/a.py", VALUES)
    project.git("add", ".", env={"GIT_DIR": store, "GIT_WORK_TREE": root})
    if request.param == "core.worktree":
        project.git("--git-dir", store, "config", "core.bare", "false")
        project.git("--git-dir", store, "config", "core.worktree", root)
        return {"GIT_DIR": store}
    store, root = (store, root) if request.param == "absolute" else ("../../store", "..")
    return {"GIT_DIR": store, "GIT_WORK_TREE": root}


def test_git_dir_names_the_repository_and_undo_remembers_it(project, named):
    project.run("--stage", answer=negate(5, path="sub/a.py"), cwd="sub", env=named)
    assert project.git("show", ":sub/a.py", cwd="sub", env=named) == values(5)
    project.run("undo")
    assert (project.git("show", ":sub/a.py", cwd="sub", env=named), project.read("sub/a.py")) == (VALUES, VALUES)


def test_a_hooks_variables_do_not_reach_a_nested_repository(repo):
    repo.commit({"a.py": VALUES})
    repo.write("inner/b.py", VALUES)
    repo.git("init", "-q", cwd="inner")
    repo.git("add", "b.py", cwd="inner")
    hook = {"GIT_DIR": str(repo.root / ".git"), "GIT_INDEX_FILE": str(repo.root / ".git/index")}
    repo.run("--stage", answer=negate(2, path="inner/b.py"), env=hook)
    assert (repo.git("ls-files"), repo.git("show", ":b.py", cwd="inner")) == ("a.py\n", values(2))


@pytest.mark.parametrize(
    "command",
    [
        "git init -q --separate-git-dir=store .",
        "git init -q && mv .git store && ln -s store .git",
        "git init -q && git init -q --separate-git-dir=store inner",
        "git init -q --bare store",
    ],
)
def test_an_answer_cannot_reach_a_git_folder_of_any_name(project, command):
    assert project.call("sh", "-c", command).status == 0
    (project.root / "link").symlink_to("store/hooks")
    project.refuses("outside-tree", answer="--- a/store/config\n+++ b/store/config\n@@\n [core]\n+\tpager = cat\n")
    for name in ("store/hooks/pre-commit", "link/pre-commit"):
        project.refuses("outside-tree", answer=patch(create(name)))


def test_a_worktree_inside_its_bare_repository_can_be_edited(repo):
    repo.commit({"a.py": VALUES})
    repo.git("clone", "-q", "--bare", ".", "../bare")
    repo.git("worktree", "add", "-q", "main", cwd="../bare")
    repo.run(answer=negate(1, path="a.py"), cwd="../bare/main")
    repo.run(answer=negate(2, path="main/a.py"), cwd="../bare")
    assert repo.read("../bare/main/a.py") == values(1, 2)
