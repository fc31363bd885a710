"""The docs' examples work, and their lists are complete.

Each `sh` block must succeed, each `console` block print what it shows, and each `python` block run. A block
starts in a new repository that holds the files of examples/, both there and at its top.
"""

import re
import shutil
import sys
from dataclasses import fields
from pathlib import Path

import pytest

from benchmarks.picture import PICTURE, picture
from fapply.cli import command
from fapply.settings import Settings
from tests.cli.project import CHECKOUT, FAPPLY

PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]
#: What needs a model, a service, a person or an install, or is a measurement.
NOT_RUN = re.compile(
    r"://|--(?:endpoint|model|draft|clipboard|strategy model|patch)\b|fapply .*-p\b"
    r"|fapply (?:serve|mcp|model|bench|doctor)\b"
    r"|(?:^|[|;&$] *)(?:\w+=\S* )*(?:make|pipx?|uvx?|git clone|claude|codex|vllm|ollama|llama-server|pre-commit)\b"
    r"|-m (?:benchmarks|tests|pip|pytest|venv)\b|\.venv/",
    re.M,
)
#: A block can run nothing else, so an example for some other program fails here and does not run by accident.
TOOLS = ("git", "cat", "cp", "diff", "grep", "head", "mkdir", "sed", "sh", "tail")
_BLOCK = re.compile(r"^(`{3,})(sh|bash|console|python)\n(.*?)^\1$", re.M | re.S)


def examples():
    for page in PAGES:
        text = page.read_text()
        for found in _BLOCK.finditer(text):
            kind, body = found[2], found[3]
            script = "".join(re.findall(r"^\$ (.*\n)", body, re.M)) if kind == "console" else body
            # Most Python blocks are files or snippets to merge.
            if not NOT_RUN.search(script) and (kind != "python" or "import fapply" in body):
                line = text.count("\n", 0, found.start()) + 1
                yield pytest.param(kind, body, script, id=f"{page.name}:{line}")


def steady(output):
    """Without the undo ID, which is random."""
    return re.sub(r"\b[0-9a-f]{8}\b", "ID", output).rstrip()


@pytest.mark.parametrize(("kind", "body", "script"), list(examples()))
def test_an_example(repo, kind, body, script):
    for folder in (repo.root, repo.root / "examples"):
        shutil.copytree(CHECKOUT / "examples", folder, dirs_exist_ok=True)
    repo.commit()
    tools = repo.base / "bin"
    tools.mkdir()
    for name in TOOLS:
        (tools / name).symlink_to(shutil.which(name))
    (tools / "fapply").symlink_to(FAPPLY)
    repo.write(tools / "python", f'#!/bin/sh\nexec "{sys.executable}" "$@"\n').chmod(0o755)
    environment = {"PATH": str(tools), "HOME": str(repo.base)}
    if kind == "console":
        done = repo.call(shutil.which("bash"), "-c", f"exec 2>&1\n{script}", env=environment)
        assert steady(done.out.decode()) == steady(re.sub(r"(?m)^\$ .*\n", "", body))
    else:
        program = [sys.executable] if kind == "python" else [shutil.which("bash"), "-e", "-o", "pipefail"]
        done = repo.call(*program, "-c", script, env=environment)
        assert done.status == 0, done.said


def test_the_picture_shows_todays_output(project):
    def words(svg):
        return re.findall(r">([^<>]+)</text>", svg)

    assert words(PICTURE.read_text()) == words(picture(project)) != [], "Run `make picture`."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!\w+://)([\w./-]*)(?:#([\w-]+))?\)", _BLOCK.sub("", page.read_text())):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles], anchor


def test_every_option_and_setting_is_documented():
    manual = "".join(map(Path.read_text, PAGES))
    options = {
        name for each in ("apply", "undo", "log", "scan", "repair") for p in command(each).params for name in p.opts
    }
    names = {name for name in options - {"--version"} if name.startswith("--")} | {f.name for f in fields(Settings)}
    assert {name for name in names if not re.search(rf"(?<![\w-]){name}(?![\w-])", manual)} == set()


def test_every_reason_is_documented():
    source = "".join(map(Path.read_text, CHECKOUT.glob("fapply/**/*.py")))
    reasons = set(re.findall(r'(?:Error|Refusal|Doubt)\(\s*"([a-z-]+)",', source))
    manual = (CHECKOUT / "docs/json.md").read_text()
    assert "no-match" in reasons
    assert {reason for reason in reasons if f"`{reason}`" not in manual} == set()
