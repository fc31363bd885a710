import json

from fapply.server.naming import name_for


def test_a_nameless_notebook_is_told_from_other_json():
    cell = {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": [], "source": ["size = 1\n"]}
    notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    assert name_for(json.dumps(notebook, indent=1), "size = 2\n") == "file.ipynb"
    assert name_for(json.dumps({"nbformat": "a word"}, indent=1), '{"size": 2}\n') == "file.json"
