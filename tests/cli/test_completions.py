"""The scripts in completions/ are current, and real shells complete with them when Tab is pressed."""

import os
import shutil

import pytest

from fapply.cli.completions import scripts
from tests.cli.project import CHECKOUT
from tests.cli.terminal import Terminal

FOLDER = CHECKOUT / "completions"
#: What is typed before Tab, and the arguments that the command then gets.
CASES = {
    "und": "undo",
    "--stra": "--strategy",
    "--strategy di": "--strategy diff",
    "--color=nev": "--color=never",
    "gree": "greeting.py",
    "greeting.py --dry": "greeting.py --dry-run",
    "--from ans": "--from answer.md",
    "--instruction scan --cach": "--instruction scan --cached",
    "scan --ag": "scan --against",
    "-q scan --ag": "-q scan --against",
    "model pul": "model pull",
    "undo gree": "undo gree",
}


def test_the_scripts_have_not_drifted():
    assert {path.name: path.read_text() for path in FOLDER.iterdir()} == scripts(), "Run `make completions`."


@pytest.mark.parametrize(("shell", "name"), [("bash", "fapply.bash"), ("zsh", "_fapply"), ("fish", "fapply.fish")])
def test_the_command_prints_each_script(project, shell, name):
    assert project.run("--show-completion", shell).out == (FOLDER / name).read_bytes()


def _shell(name):
    found = shutil.which(name) or shutil.which(name, path=CHECKOUT / "build/shells/bin")
    if not found and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed")
    assert found, f"{name} is not installed"
    return found


def _completed(project, command, setup):
    """Press Tab and Enter after each case. A stand-in for fapply prints its arguments."""
    project.write("greeting.py", "")
    project.write("answer.md", "")
    stand_in = project.write("../bin/fapply", '#!/bin/sh\necho "ran<$*>ran"\n')
    stand_in.chmod(0o755)
    environment = {"PATH": f"{stand_in.parent}:{os.defpath}", "HOME": str(project.base)}
    found = {}
    with Terminal(project, *command, env=environment, columns=200) as terminal:
        terminal.expect("ready>")
        terminal.type(f"{setup}; fapply\r")
        terminal.expect(">ran")
        for typed in CASES:
            terminal.expect("ready>")
            terminal.type(f"fapply {typed}\t\r")
            terminal.expect("ran<")
            found[typed] = terminal.expect(">ran").removesuffix(">ran").removesuffix("=")
    return found


def test_bash(project):
    command = ["env", "PS1=ready> ", _shell("bash"), "--norc", "--noprofile", "-i"]
    assert _completed(project, command, f"source '{FOLDER}/fapply.bash'") == CASES


@pytest.mark.parametrize("how", ["fpath", "source"])
def test_zsh(project, how):
    start = "autoload -U compinit; compinit -u -D"
    setup = f"fpath=('{FOLDER}' $fpath); {start}" if how == "fpath" else f"{start}; source '{FOLDER}/_fapply'"
    assert _completed(project, ["env", "PS1=ready> ", _shell("zsh"), "-f", "-i"], setup) == CASES


def test_fish(project):
    """Newer versions wait for a terminal to answer their queries, so fish's own completer is asked directly."""
    project.write("greeting.py", "")
    project.write("answer.md", "")
    for typed, expected in CASES.items():
        script = f"source '{FOLDER}/fapply.fish'; complete -C 'fapply {typed}'"
        done = project.call(_shell("fish"), "--no-config", "-c", script)
        # It also lists loose matches, which Tab passes over when there is an exact one.
        offered = [line.split("\t")[0] for line in done.out.decode().splitlines() if line.startswith(typed.split()[-1])]
        assert (offered, done.said) == ([expected.split()[-1]] if expected != typed else [], ""), typed
