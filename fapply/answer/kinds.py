"""Kinds of text, as a fence's language or a file's name gives them. Names of one kind may stand for each other."""

from __future__ import annotations

_NAMES = {
    "python": "python python3 py pyi pyw pyx bzl starlark",
    "script": "javascript js jsx mjs cjs typescript ts tsx mts cts node",
    "c": "c h cpp c++ cc cxx hh hpp hxx cu cuh cuda objc m mm ino",
    "csharp": "csharp cs c#",
    "go": "go golang",
    "rust": "rust rs",
    "jvm": "java kotlin kt kts scala sc sbt groovy gradle jenkinsfile",
    "ruby": "ruby rb rake gemspec podspec gemfile rakefile",
    "swift": "swift",
    "lua": "lua",
    "sql": "sql",
    "style": "css scss sass less",
    "json": "json jsonc json5 jsonl",
    "yaml": "yaml yml",
    "config": "toml ini cfg conf properties env dotenv",
    "page": "html htm vue svelte astro xml svg csproj php erb jinja j2 twig hbs ejs",
    "shell": "sh bash zsh fish shell bashrc zshrc ps1 powershell pwsh bat cmd",
    "build": "dockerfile docker containerfile makefile make mk cmake justfile",
    "document": "md markdown mdx rst adoc txt",
    "diff": "diff patch udiff rej",
    "output": "console output terminal log shell-session shellsession pycon traceback stdout stderr",
    "other": "dart zig proto sol ex exs erl pl r jl tf hcl hs elm ml clj nix pas vb fs tex csv tsv lock mod graphql"
    " gql prisma plist gitignore dockerignore gitattributes editorconfig",
}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names.split()}

_WHOLE_NAMES = frozenset(("Dockerfile", "Containerfile", "Makefile", "Gemfile", "Rakefile", "Jenkinsfile", "LICENSE"))
#: Files that come in variants, which differ in what follows this.
_STEMS = ("Dockerfile.", "Containerfile.", "Makefile.", "Jenkinsfile.", ".env.")
#: Spelt as files are, and nearly always something else.
_LOOKALIKES = (
    " node.js vue.js next.js nuxt.js react.js express.js three.js d3.js chart.js nest.js console.log process.env"
    " res.json response.json request.json req.json math.log os.env "
)
#: Endings that are languages' names or common attributes, and end no file's name.
_NO_ENDINGS = " python node shell console output terminal traceback stdout stderr make docker ruby rust m r "
#: Kinds in which a plain sentence can only be part of a comment or a string.
_PROGRAMS = ("python", "script", "c", "csharp", "go", "rust", "jvm", "ruby", "swift", "lua", "style", "json")


def is_plain_text(language: str) -> bool:
    return language in ("text", "txt", "plain", "plaintext")


def kind_of_language(language: str) -> str | None:
    """None for a fence that says nothing: no language, plain text, or one that is not known here."""
    kind = _KINDS.get(language)
    return None if kind == "other" or language == "txt" else kind


def is_known_language(language: str) -> bool:
    """Whether the table has a fence's language, though it may be of no kind."""
    return language in _KINDS


def kind_of_file(path: str) -> str | None:
    name = _name(path)
    kind = _KINDS.get("cmake" if name == "CMakeLists.txt" else name.lower().rpartition(".")[2])
    if not kind and name.startswith(_STEMS):
        kind = _KINDS[name.lstrip(".").partition(".")[0].lower()]
    return None if kind in ("other", "output") else kind


def is_program(path: str) -> bool:
    return kind_of_file(path) in _PROGRAMS


def is_file_name(path: str) -> bool:
    """Whether a word is a path, and not a dotted name such as `os.path` or `Promise.all`."""
    name = _name(path)
    stem, dot, ending = name.rpartition(".")
    if "//" in path or f" {path.lower()} " in _LOOKALIKES or stem in ("self", "this") or stem.endswith(")"):
        return False
    if not dot:
        return name in _WHOLE_NAMES or name in ("justfile", "Justfile", "Procfile", "Caddyfile", "Vagrantfile")
    if name.startswith(_STEMS) and ending.isalnum():
        return True
    if not stem:
        return ending in ("env", "bashrc", "zshrc") or ending.endswith(("ignore", "attributes", "config", "rc"))
    if name != path:
        return ending.isalnum() and ending.islower() and (ending in _KINDS or len(ending) <= 4)
    return ending in _KINDS and f" {ending} " not in _NO_ENDINGS


def _name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]
