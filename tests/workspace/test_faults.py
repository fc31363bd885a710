"""Nothing is lost: not to a fault at any write step, to other runs, or to an editor that saves meanwhile."""

import resource
import shutil
import signal
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.cli.project import FAPPLY
from tests.cli.samples import AFTER, BEFORE, EVERY_ACTION, VALUES, lay_out, negate, texts, values
from tests.cli.terminal import Terminal

FAULTY = Path(__file__).with_name("faulty.py")


def state(project):
    """The files, the folders and the index."""
    return project.files(), project.git("ls-files", "--stage")


def faulty(project, fault, step, *arguments):
    return project.call(sys.executable, FAULTY, fault, step, *arguments, feed=EVERY_ACTION)


def steps(project, *arguments):
    """The write steps of a run, which is then made for real."""
    return [line for line in faulty(project, "none", 0, *arguments).said.splitlines() if line.startswith("step ")]


class Snapshot:
    """The tree, the repository and the journal, to go back to."""

    def __init__(self, project):
        self._base, self._copy = project.base, Path(tempfile.mkdtemp(dir=project.base.parent), "copy")
        shutil.copytree(self._base, self._copy)

    def restore(self):
        shutil.rmtree(self._base)
        shutil.copytree(self._copy, self._base)


def assert_whole(project):
    """Each file is its old or its new self, and a renamed one has at least one of its names."""
    files = {name: text for name, text in texts(project).items() if ".fapply-" not in name}
    assert all(text in (BEFORE.get(name), AFTER.get(name)) for name, text in files.items())
    assert "a.py" in files
    assert "d.py" in files or "lib/e.py" in files


@pytest.mark.parametrize(
    ("command", "fault"),
    [
        ("apply", "kill"),
        ("apply", "full"),
        ("apply", "error"),
        ("apply", "interrupt"),
        ("apply --stage", "kill"),
        ("apply --stage", "full"),
        ("undo", "kill"),
    ],
)
def test_a_fault_at_every_write_step_leaves_all_or_nothing(repo, command, fault):
    repo.commit(BEFORE)
    if command == "undo":
        repo.run(answer=EVERY_ACTION)
    snapshot, before = Snapshot(repo), state(repo)
    listed = steps(repo, *command.split())
    after, outcomes = state(repo), set()
    assert after != before
    # Staging adds steps only after the last file is in place.
    first = max(n for n, name in enumerate(listed) if name.endswith(".tmp")) if "--stage" in command else 0
    for step, name in list(enumerate(listed, 1))[first:]:
        snapshot.restore()
        done = faulty(repo, fault, step, *command.split())
        assert "Traceback" not in done.said, name
        assert_whole(repo)
        if done.status == 0:  # The step was one that may fail, such as keeping the file's owner.
            assert state(repo) == after, name
            continue
        assert done.status == {"kill": -signal.SIGKILL, "interrupt": 130}.get(fault, 2), (name, done.said)
        assert "A bug" not in done.said, name
        if fault == "error" or (fault == "full" and "the next run" not in done.said):
            assert state(repo) == before, name
        said = repo.run("log").said
        assert not list(repo.journal.glob("*.pending")), name
        now = state(repo)
        # An undo that is cut short after its last write leaves the emptied folders.
        assert now == before or (texts(repo), now[1]) == (BEFORE if command == "undo" else AFTER, after[1]), name
        outcomes.add((now == before, "Rolled back" in said))
    assert (True, fault in ("kill", "full")) in outcomes


def killed_halfway(project):
    """a.py has its new content, and the other files do not."""
    lay_out(project, BEFORE)
    snapshot = Snapshot(project)
    renames = [n for n, name in enumerate(steps(project), 1) if "os.rename" in name and ".fapply-" in name]
    snapshot.restore()
    faulty(project, "kill", renames[1])
    assert project.read("a.py") == AFTER["a.py"]
    assert "new/deep/b.py" not in texts(project)


def test_a_kill_at_every_step_of_the_rollback_is_survived_too(project):
    killed_halfway(project)
    snapshot = Snapshot(project)
    for step, name in enumerate(steps(project, "log"), 1):
        snapshot.restore()
        assert faulty(project, "kill", step, "log").status == -signal.SIGKILL
        assert_whole(project)
        project.run("log")
        assert texts(project) == BEFORE, name


def test_the_next_apply_rolls_back_first_and_says_so_even_when_it_is_refused(project):
    killed_halfway(project)
    done = project.call(FAPPLY, "a.py", "--json", feed="@@\n-nowhere\n+else\n")
    assert (done.status, texts(project)) == (1, BEFORE)
    assert done.json["warnings"][0].startswith("Rolled back an interrupted run on a.py")


def test_a_rollback_leaves_a_file_that_was_edited_since(project):
    killed_halfway(project)
    project.write("a.py", "mine = True\n")
    assert "Left alone, as changed since: a.py" in project.run("log").said
    assert texts(project) == {**BEFORE, "a.py": "mine = True\n"}


def test_a_real_write_error_changes_nothing(project):
    project.write("small.py", VALUES)
    project.write("large.py", VALUES + "# padding\n" * 20_000)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    answer = negate(1, path="small.py") + negate(1, path="large.py")
    quiet = {"PYTHONDONTWRITEBYTECODE": "1"}
    assert "large.py: File too large" in project.fails("io", answer=answer, preexec_fn=limit, env=quiet)


@pytest.mark.parametrize("how", ["one user", "a journal each", "staging"])
def test_twenty_runs_at_once_on_one_file_lose_no_edit(repo, how):
    repo.commit({"a.py": VALUES})
    numbers = range(1, 41, 2)

    def run(number):
        own = {"XDG_STATE_HOME": str(repo.base / f"state{number}")} if how == "a journal each" else {}
        repo.run("a.py", *["--stage"] * (how == "staging"), answer=negate(number), env=own)

    with ThreadPoolExecutor(len(numbers)) as pool:
        list(pool.map(run, numbers))
    assert texts(repo) == {"a.py": values(*numbers)}
    assert repo.staged("a.py") == (values(*numbers) if how == "staging" else VALUES)


def many_folders(project):
    names = [f"part{number}/a.py" for number in range(150)]
    lay_out(project, dict.fromkeys(names, VALUES))
    return names, "".join(negate(1, path=name) for name in names)


def test_an_answer_may_span_more_folders_than_there_are_descriptors(project):
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (100, 100))

    names, answer = many_folders(project)
    project.run("-q", answer=answer, preexec_fn=limit)
    assert texts(project) == dict.fromkeys(names, values(1))
    project.run("undo", preexec_fn=limit)
    assert texts(project) == dict.fromkeys(names, VALUES)


def test_among_many_folders_each_is_still_locked_while_its_file_is_replaced(project):
    rival = (
        "import fcntl, os, sys, fapply.cli\n"
        "def try_lock(event, arguments):\n"
        "    if event == 'os.rename' and arguments[1].endswith('a.py'):\n"
        "        try:\n"
        "            fcntl.flock(os.open(os.path.dirname(arguments[1]), os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)\n"
        "        except BlockingIOError:\n"
        "            print('locked')\n"
        "sys.addaudithook(try_lock)\n"
        "sys.exit(fapply.cli.main())"
    )
    names, answer = many_folders(project)
    assert project.call(sys.executable, "-c", rival, "-q", feed=answer).out.count(b"locked") == len(names)


def test_of_twenty_rival_edits_to_one_line_exactly_one_succeeds(project):
    project.write("a.py", VALUES)
    answers = [f"@@\n v4 = 4\n-v5 = 5\n+rival({number})\n v6 = 6\n" for number in range(20)]
    with ThreadPoolExecutor(20) as pool:
        statuses = list(pool.map(lambda answer: project.call(FAPPLY, "a.py", feed=answer).status, answers))
    assert statuses.count(0) == 1
    assert project.read("a.py") == VALUES.replace("v5 = 5\n", f"rival({statuses.index(0)})\n")


def test_a_file_saved_during_a_review_is_not_overwritten(project):
    project.write("a.py", VALUES)
    with Terminal(project, FAPPLY, "-p", "a.py", piped=negate(5)) as terminal:
        terminal.expect("]? ")
        project.write("a.py", values(30))
        terminal.type("y\n")
        assert terminal.wait() == 2
        assert "changed after it was read" in terminal.screen
    assert project.read("a.py") == values(30)


def test_a_file_saved_in_the_middle_of_the_write_is_not_overwritten(project):
    lay_out(project, BEFORE)
    editor = (
        "import pathlib, sys, fapply.cli\n"
        "def save(event, arguments):\n"
        "    if event == 'os.rename' and arguments[1].endswith('a.py'):\n"
        "        pathlib.Path('c.py').write_text('saved = True')\n"
        "sys.addaudithook(save)\n"
        "sys.exit(fapply.cli.main())"
    )
    done = project.call(sys.executable, "-c", editor, "--json", feed=EVERY_ACTION)
    assert (done.status, done.json["reason"]) == (2, "file-changed")
    assert texts(project) == {**BEFORE, "c.py": "saved = True"}
