"""The files of released packages. Archives are downloaded once and only read: nothing in them is unpacked or run."""

import os
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from functools import cache
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "fapply-accuracy"


class Unavailable(Exception):
    """A release that could not be downloaded."""


def archive(registry, package, version, cache_folder):
    """The npm tarball or PyPI source distribution of a release."""
    path = cache_folder / registry / f"{package.replace('/', '+')}@{version}"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            {"npm": _from_npm, "pypi": _from_pypi}[registry](package, version, Path(folder)).replace(path)
    return path


def read_files(archive_path, wanted):
    """The bytes of each file whose path, below the archive's top folder, `wanted` accepts."""
    if zipfile.is_zipfile(archive_path) and not tarfile.is_tarfile(archive_path):
        with zipfile.ZipFile(archive_path) as bundle:
            return {_below_top(name): bundle.read(name) for name in bundle.namelist() if wanted(_below_top(name))}
    with tarfile.open(archive_path) as bundle:
        return {
            _below_top(member.name): bundle.extractfile(member).read()
            for member in bundle
            if member.isfile() and wanted(_below_top(member.name))
        }


def _below_top(name):
    return name.partition("/")[2]


def _from_npm(package, version, folder):
    command = ["npm", "pack", "--loglevel=error", "--ignore-scripts", "--", f"{package}@{version}"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise Unavailable(f"npm could not fetch {package} {version}:\n{done.stderr}")
    return next(folder.iterdir())


def _from_pypi(package, version, folder):
    # `pip download` would run the package's build backend.
    from unearth import PackageFinder

    finder = PackageFinder(index_urls=_pip_index(), no_binary=[package], ignore_compatibility=True)
    best = finder.find_best_match(f"{package}=={version}", allow_yanked=True).best
    if best is None:
        raise Unavailable(f"The package index has no source distribution of {package} {version}.")
    path = folder / "archive"
    with finder.session.get_stream(best.link.normalized) as response:
        if response.status_code != 200:
            raise Unavailable(f"The package index answered {response.status_code} for {package} {version}.")
        path.write_bytes(b"".join(response.iter_bytes()))
    return path


@cache
def _pip_index():
    """The index that pip is set to use, as a list; empty for the default one."""
    command = [sys.executable, "-m", "pip", "config", "get", "global.index-url"]
    return (os.environ.get("PIP_INDEX_URL") or subprocess.run(command, capture_output=True, text=True).stdout).split()
