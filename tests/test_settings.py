"""Flags, then FAPPLY_* variables, then the user's file. Never the repository."""

import pytest

from tests.cli.samples import VALUES, negate


def coloured(project, *arguments, **env):
    return b"\x1b[" in project.run("-n", "a.py", *arguments, answer=negate(1), env=env).out


@pytest.fixture(autouse=True)
def _file(project):
    project.write("a.py", VALUES)


def test_each_layer_wins_over_the_next(project):
    assert not coloured(project)
    project.write(project.config, 'color = "always"\n')
    assert coloured(project)
    assert not coloured(project, FAPPLY_COLOR="never")
    assert coloured(project, "--color", "always", FAPPLY_COLOR="never")


def test_a_file_saved_on_windows_is_read(project):
    project.write(project.config, '\ufeffcolor = "always"\r\nno-model = true\r\n')
    assert coloured(project)


def test_a_repository_cannot_set_them(repo):
    for name in ("fapply.toml", ".fapply.toml", "config.toml", "fapply/config.toml", ".config/fapply/config.toml"):
        repo.write(name, 'color = "always"\n')
    repo.write("pyproject.toml", '[tool.fapply]\ncolor = "always"\n')
    repo.write(".env", "FAPPLY_COLOR=always\n")
    assert not coloured(repo)
    assert not coloured(repo, XDG_CONFIG_HOME=".", HOME=str(repo.base))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("colour = 1", "unknown key, colour"),
        ("color = [", "Cannot read"),
        ("ngram = 0", "at least 1"),
        ("window = 1", "true"),
    ],
)
def test_a_bad_file_is_named(project, text, cause):
    project.write(project.config, text)
    message = project.fails("bad-setting", "a.py", answer=negate(1))
    assert cause in message
    assert str(project.config) in message


def test_a_bad_variable_is_named(project):
    message = project.fails("bad-setting", "a.py", answer=negate(1), env={"FAPPLY_DRAFT_TOKENS": "many"})
    assert message == "FAPPLY_DRAFT_TOKENS is 'many'. It must be a whole number."
