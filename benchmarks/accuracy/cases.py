"""A round's cases, as they are stored and as they are merged.

A stored case has `id`, `registry`, `package`, `versions`, `path`, `style`, `language` (the human one), `instruction`,
`answer` and `hash`. A real change has two versions, and its true result is the file in the second. An invented edit
has one version, a kind of `edit` and a `result`. `answer` and `result` are lists in the form of `quoting.py`.

A case on an application's file, which was written for its round, has no release. It has the `file` as a list of lines,
unless an earlier case of its `package` has that `path`.
"""

import hashlib
import json
from collections import defaultdict
from pathlib import PurePosixPath

from benchmarks.accuracy.packages import archive, read_files
from benchmarks.accuracy.quoting import unpack


class Mismatch(Exception):
    """A release does not hold the text that a case was written for."""


def digest(original, answer, expected):
    return hashlib.sha256(json.dumps([original, answer, expected]).encode()).hexdigest()[:10]


def rebuild(stored_cases, cache_folder):
    """The full cases, with their texts. Releases that are not in the cache are downloaded."""
    paths = defaultdict(set)
    for stored in stored_cases:
        for release in _releases(stored):
            paths[release].add(stored["path"])
    files = {release: read_files(archive(*release, cache_folder), paths[release].__contains__) for release in paths}
    own = {(stored["package"], stored["path"]): stored["file"] for stored in stored_cases if "file" in stored}
    return [_full_case(stored, _texts(stored, files, own)) for stored in stored_cases]


def _releases(stored):
    return [(stored["registry"], stored["package"], version) for version in stored.get("versions", ())]


def _texts(stored, files, own):
    if "versions" not in stored:
        return {"old": "\n".join(own[stored["package"], stored["path"]])}
    return {
        side: files[release].get(stored["path"], b"").decode(errors="replace")
        for side, release in zip(("old", "new"), _releases(stored), strict=False)
    }


def _full_case(stored, texts):
    source = f"{stored['package']} {' to '.join(stored.get('versions', ()))}".rstrip() + f": {stored['path']}"
    answer = unpack(stored["answer"], texts)
    expected = unpack(stored["result"], texts) if "result" in stored else texts["new"]
    if digest(texts["old"], answer, expected) != stored["hash"]:
        raise Mismatch(f"Case {stored['id']} does not match its hash. Check {source}, or clear the cache.")
    return {
        "id": stored["id"],
        "kind": stored["style"],
        "format": "lazy",
        "path": PurePosixPath(stored["path"]).name,
        "source": source,
        "edit": stored.get("edit", "invented" if "result" in stored else "real"),
        "language": stored["language"],
        "instruction": stored["instruction"],
        "original": texts["old"],
        "snippet": answer,
        "expected": expected,
    }
