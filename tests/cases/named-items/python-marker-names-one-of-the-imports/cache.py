import json
import os
import shutil


def load(path):
    return json.loads(path.read_text())


def purge(path):
    shutil.rmtree(os.fspath(path))
