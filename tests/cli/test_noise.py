"""What is routine is not said again and again."""

import sys

from tests.cli.samples import LAZY_TWIN, TWINS, VALUES, negate
from tests.cli.terminal import Terminal


def test_only_a_terminal_is_told_of_a_missing_model_and_only_once(project):
    project.write("t.py", TWINS)
    command = (sys.executable, "-m", "fapply", "t.py")
    said = [project.call(*command, feed=LAZY_TWIN).said]
    for _ in range(2):
        with Terminal(project, *command, piped=LAZY_TWIN) as terminal:
            assert terminal.wait() == 1
        said.append(terminal.screen)
    assert [text.count("No model is installed") for text in said] == [0, 1, 0]


def test_a_skipped_command_is_kept_for_verbose_and_json(project):
    project.write("a.py", VALUES)
    answer = f"```diff\n{negate(2)}```\n\nThen run the tests:\n\n```sh\npytest -q\n```\n"
    assert "pytest" not in project.run("a.py", "-n", answer=answer).said
    assert "pytest -q" in project.run("a.py", "-n", "-v", answer=answer).said
    (file,) = project.run("a.py", "-n", "--json", answer=answer).json["files"]
    assert (file["warnings"], len(file["skipped"])) == ([], 1)
