"""Real changes: the files that differ between two releases of a public package. Their text stays out of the project."""

import difflib
import subprocess
import tarfile
import zipfile
from itertools import pairwise
from pathlib import Path

from fapply.text.languages import language_of

#: A registry, a package and its releases, oldest first.
RELEASES = """
pypi aiohttp 3.9.5 3.10.0 3.10.11 3.11.0 3.11.18 3.12.0
pypi black 23.1.0 23.7.0 23.12.0 24.4.0 24.10.0
pypi click 8.0.4 8.1.0 8.1.8 8.2.0
pypi wandb 0.21.0 0.21.3 0.22.0 0.22.3
pypi psutil 5.9.0 5.9.5 6.0.0 7.0.0
pypi pybind11 2.10.0 2.11.0 2.12.0 2.13.6
pypi pydantic-core 2.14.6 2.18.4 2.20.1 2.23.4 2.27.2
pypi pytest 7.2.0 7.4.0 8.0.0 8.2.0 8.3.0
pypi requests 2.26.0 2.28.0 2.31.0 2.32.3
pypi rich 12.6.0 13.3.0 13.7.0 13.9.4
pypi sphinx 7.1.0 7.2.0 7.3.0 7.4.0
pypi tokenizers 0.15.0 0.19.1 0.20.3
npm @tanstack/react-router 1.61.1 1.81.1 1.102.1 1.114.1
npm bulma 1.0.0 1.0.2 1.0.4
npm element-ui 2.12.0 2.13.2 2.15.0 2.15.14
npm eslint 8.40.0 8.50.0 8.57.0 9.0.0
npm expo-modules-core 1.5.11 1.11.13 1.12.26 2.0.0 2.2.3
npm mobx 6.3.0 6.6.0 6.10.0 6.13.0
npm pino 8.0.0 8.11.0 8.21.0 9.5.0
npm react-native 0.72.0 0.73.0
npm react-native-paper 5.0.0 5.6.0 5.10.0 5.12.5
npm react-native-svg 13.4.0 14.1.0 15.2.0 15.8.0
npm rxjs 7.0.0 7.4.0 7.8.1
npm webpack 5.80.0 5.88.0 5.91.0
"""

_FOREIGN = {"vendor", "dist", "build", "node_modules", "third_party", "_vendor", "commonjs", "module", "versions"}


def changes(releases, cache):
    """Each change of a size that one answer might make, as a case that has no snippet yet."""
    for row in releases.strip().splitlines():
        registry, package, *versions = row.split()
        trees = (_texts(_archive(registry, package, version, cache)) for version in versions)
        for (_, old), (version, new) in pairwise(zip(versions, trees, strict=True)):
            for path in sorted(old.keys() & new.keys()):
                if old[path] != new[path] and _is_one_edit(old[path], new[path]):
                    source = f"{package} {version} {path}"
                    yield {"source": source, "path": Path(path).name, "original": old[path], "expected": new[path]}


def _archive(registry, package, version, cache):
    folder = cache / f"{package.replace('/', '-')}-{version}"
    if not any(folder.glob("*")):
        folder.mkdir(parents=True, exist_ok=True)
        if registry == "npm":
            command = ["npm", "pack", "--silent", "--ignore-scripts", f"{package}@{version}"]
            subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        else:
            from unearth import PackageFinder

            finder = PackageFinder(no_binary=[package], ignore_compatibility=True)
            link = finder.find_best_match(f"{package}=={version}").best.link
            with finder.session.get_stream(link.normalized) as response:
                (folder / link.filename).write_bytes(b"".join(response.iter_bytes()))
    return next(folder.iterdir())


def _texts(archive):
    texts = {}
    for name, read in _members(archive):
        path = name.partition("/")[2]
        if language_of(path).name != "text" and not _FOREIGN.intersection(path.split("/")):
            data = read()
            if 20 <= data.count(b"\n") <= 700 and len(data) < 40_000 and b"\r" not in data and data.endswith(b"\n"):
                texts[path] = data.decode(errors="replace")
    return texts


def _members(archive):
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as bundle:
            yield from ((name, lambda name=name: bundle.read(name)) for name in bundle.namelist())
    else:
        with tarfile.open(archive) as bundle:
            yield from ((member.name, bundle.extractfile(member).read) for member in bundle if member.isfile())


def _is_one_edit(old, new):
    before, after = ([line for line in text.split("\n") if line.strip()] for text in (old, new))
    edits = [op for op in difflib.SequenceMatcher(None, before, after).get_opcodes() if op[0] != "equal"]
    size = sum(old_end - old_start + new_end - new_start for _, old_start, old_end, new_start, new_end in edits)
    return 1 <= len(edits) <= 10 and size <= 100
