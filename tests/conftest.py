"""Every test runs apart from the user's own settings, journal and git configuration."""

import os
import signal
from dataclasses import fields

import pytest

from fapply.settings import Settings
from tests.cli.project import Project


@pytest.fixture(autouse=True, scope="session")
def _apart_from_the_user(tmp_path_factory):
    home = tmp_path_factory.mktemp("user")
    with pytest.MonkeyPatch.context() as patch:
        for setting in fields(Settings):
            patch.delenv(f"FAPPLY_{setting.name.upper()}", raising=False)
        for name in [name for name in os.environ if name.startswith("GIT_")]:
            patch.delenv(name)
        for name in ("NO_COLOR", "COLUMNS", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"):
            patch.delenv(name, raising=False)
        patch.setenv("XDG_CONFIG_HOME", str(home / "config"))
        patch.setenv("XDG_STATE_HOME", str(home / "state"))
        patch.setenv("FAPPLY_KEEP_WARM", "0")  # Only the tests of the warm process start one.
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        for role in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{role}_NAME", "Test")
            patch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
        yield


@pytest.fixture(autouse=True, scope="session")
def _ctrl_c_is_heard():
    """A script's background job ignores SIGINT, and so would every command that a test starts and interrupts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def project(tmp_path):
    """An empty folder that is no repository."""
    return Project(tmp_path)


@pytest.fixture
def repo(project):
    """A repository with no commit yet."""
    project.git("init", "-q", "-b", "main")
    return project
