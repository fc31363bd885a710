import pytest

from fapply.server.sniff import sniff
from fapply.text.languages import LANGUAGES, language_of

SAMPLES = {
    "a.py": "import os\n\n\ndef home():\n    return os.getcwd()\n",
    "script.py": "#!/usr/bin/env python3\nprint(1)\n",
    "a.js": "const fs = require('fs')\n\nfunction read(name) {\n  return fs.readFileSync(name)\n}\n",
    "a.ts": "export interface Box {\n  size: number;\n}\n\nexport const of = <T>(x: T): T => x;\n",
    "a.tsx": 'export function Tag({ name }: { name: string }) {\n  return <b className="tag">{name}</b>;\n}\n',
    "a.go": "package main\n\nfunc main() {\n\tx := 1\n\tprintln(x)\n}\n",
    "a.rs": "use std::fmt;\n\npub fn twice(x: u32) -> u32 {\n    x * 2\n}\n",
    "A.java": "package shop;\n\npublic class Cart {\n    private int size;\n}\n",
    "A.cs": "using System;\n\nnamespace Shop;\n\npublic class Cart\n{\n    public int Size { get; set; }\n}\n",
    "a.kt": "package shop.cart\n\nfun total(prices: List<Int>): Int {\n    val sum = prices.sum()\n    return sum\n}\n",
    "a.scala": "object Cart {\n  def total(prices: List[Int]): Int = prices.sum\n}\n",
    "a.swift": "import Foundation\n\nfunc total(of prices: [Int]) -> Int {\n    return prices.reduce(0, +)\n}\n",
    "a.c": "#include <stdio.h>\n\nint main(void) {\n    return 0;\n}\n",
    "a.cpp": "#include <vector>\n\nnamespace shop {\nstd::vector<int> prices;\n}\n",
    "a.php": "<?php\necho 1;\n",
    "a.rb": "class Cart\n  def total\n    @prices.sum\n  end\nend\n",
    "a.lua": "local M = {}\n\nfunction M.total(prices)\n  return #prices\nend\n\nreturn M\n",
    "a.ex": "defmodule Cart do\n  def total(prices) do\n    Enum.sum(prices)\n  end\nend\n",
    "a.ps1": "param(\n  $Name\n)\n$count = 3\nWrite-Host $Name\n",
    "a.sh": 'set -e\nif [ -f "$1" ]; then\n  echo yes\nfi\n',
    "a.sql": "-- Prices\nCREATE TABLE price (\n  id integer\n);\n",
    "a.css": ".cart {\n  color: red;\n  margin: 0;\n}\n",
    "a.scss": "$gap: 4px;\n.cart {\n  margin: $gap;\n  &:hover {\n    color: red;\n  }\n}\n",
    "a.json": '\ufeff{\n  "name": "cart"\n}\n',
    "a.yaml": "name: cart\nitems:\n  - apple\n",
    "a.toml": '[cart]\nname = "mine"\nsize = 3\n',
    "a.html": "<!DOCTYPE html>\n<script>\nconst a = 1\nconst b = 2\n</script>\n",
    "a.xml": '<?xml version="1.0"?>\n<cart size="3"/>\n',
    "a.vue": "<script setup>\nconst a = 1\n</script>\n",
    "Dockerfile": "# The image\nFROM debian:12 AS build\nRUN make\n",
    "README.md": "# Cart\n\nUse it so:\n\n```python\nimport cart\nfrom cart import total\ndef f():\n    pass\n```\n",
    "docstring.py": 'def f():\n    """Use it so:\n\n```\nf()\n```\n"""\n\n\nclass G:\n    pass\n',
    "unknown": "one\ntwo\nthree\n",
    "empty": "",
}


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("name", SAMPLES)
def test_a_text_gets_the_language_of_its_name(name, ending):
    assert language_of(sniff(SAMPLES[name].replace("\n", ending))).name == language_of(name).name


def test_python_that_is_mostly_constants():
    constants = "".join(f"SIGN_{number} = 'x'\n" for number in range(600))
    assert sniff(SAMPLES["a.py"] + constants) == "file.py"


def test_every_grammar_has_a_sample():
    assert {language for language in LANGUAGES if language.grammar} <= set(map(language_of, SAMPLES))
