"""What is routine is not said again and again."""

import sys

from tests.cli.samples import AMBIGUOUS, TWINS, VALUES, negate
from tests.cli.terminal import Terminal

#: The real command, but that the resolver misses its model whatever the answer is.
MISSING = """
import sys
from fapply.cli import main
from fapply.model import resolver

resolver.resolver_for = lambda settings, observer: observer.no_model()
sys.exit(main())
"""


def test_only_a_terminal_is_told_of_a_missing_model_and_only_once(project):
    project.write("t.py", TWINS)
    command = (sys.executable, "-c", MISSING, "t.py")
    said = [project.call(*command, feed=AMBIGUOUS).said]
    for _ in range(2):
        with Terminal(project, *command, piped=AMBIGUOUS) as terminal:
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
