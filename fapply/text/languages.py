"""What fapply knows of each language: one row each."""

from __future__ import annotations

from typing import NamedTuple

from fapply.text import member_rules as rules


class Language(NamedTuple):
    """One row of `LANGUAGES`."""

    name: str
    #: File endings and whole file names, in lower case.
    files: str
    #: The tree-sitter wheel's module and function, if there is one.
    grammar: str = ""
    #: What starts a comment.
    comments: tuple[str, ...] = ("//", "/*")
    #: Indentation is syntax: a block ends where it falls back.
    offside: bool = False
    #: The text is prose, so its lines have no brackets or blocks to respect.
    prose: bool = False
    #: Patterns for what opens and closes a block, beside brackets.
    blocks: tuple[str, str] | None = None
    #: The file is data, of which a model shows only the path to what changes.
    data: bool = False
    #: A block is named by all that stands before its brace.
    selectors: bool = False
    #: A pattern for how typical lines start, once stripped. It tells the language of a text that has no name.
    cues: str = ""
    #: Which nodes and lines are members, and what names them.
    members: rules.Members = rules.GENERIC


_HASH = ("#",)
_MARKUP = ("<!--", "//", "/*")
_VOID = "area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr"
_TAGS = (
    rf"(?<![\w.])<(?!(?:{_VOID})\b(?:[^<]*[^/])?>)(?:[A-Za-z]|>)|(?<=\w)<(?:a|b|i|em|code|span|strong)[ >]",
    r"</|/>",
)
#: The tags of Jinja and Django templates that have an end tag.
TEMPLATE_BLOCKS = r"(?:if|for|block\w*|with|macro|call|filter|comment)\b"
_TEMPLATE = (_TAGS[0] + r"|\{%-? *" + TEMPLATE_BLOCKS, _TAGS[1] + r"|\{%-? *end" + TEMPLATE_BLOCKS)
_RUBY = (
    r"(?:^|=\s)(?:def|class|module|if|unless|case|while|until|begin|for)\b(?!:)|\bdo(?: \|.*\|)?$",
    r"(?<![.:])\bend\b(?!:)",
)
_LUA = (r"\b(?:function|if|do|repeat)\b", r"\b(?:end|until)\b")
_CMAKE = (r"^(?:if|foreach|while|function|macro) ?\(", r"^end(?:if|foreach|while|function|macro) ?\(")
_MACROS = (r"^# *if", r"^# *endif")
_SHELL = (r"(?:^|[;|&] *)(?:if|do|case)\b", r"(?:^|; *)(?:fi|done|esac)\b")

_C = (
    r"#\s*(?:include|define|ifn?def|endif|pragma)\b|typedef "
    r"|(?:static |const |unsigned )*(?:void|int|char|struct) \**\w+.*[(;{]"
)
_JS = (
    r"""import .*['"];?$|\} from ['"]|export |module\.exports|['"]use (?:strict|client)|(?:async )?function[ *]"""
    r"|(?:const|let|var) [\w${\[].*=|.*(?: === | !== |\) => |\brequire\(['\"])"
)
_TS = (
    r"(?:export |declare )*(?:interface \w|type \w.*=|enum \w)|import type |(?:readonly )?\w+\??: [\w<>\[\] |]+;$"
    r"|.*\w\??: (?:string|number|boolean|any|unknown|void)\b"
)
_JSX = r".*(?:className=|=\{.*/?>$)|</[A-Z]"
_CSS = r"-*[a-z][-a-z]*: [^=]+;$|[.#*:][-\w:]+[^(=]*[{,]$|@(?:media|keyframes|font-face)"

#: A dialect holds its base's cues, and follows it.
LANGUAGES = (
    Language(
        "python",
        ".py .pyi .pyw .bzl",
        "tree_sitter_python:language",
        _HASH,
        offside=True,
        cues=r"(?:async )?def \w+\(.*[:(,]$|class \w+.*:$|from [\w.]+ import |import [\w.]+(?: as \w+)?$"
        r"|self\.\w.*[^;{]$"
        r'|(?:if|elif|for|while|with|except) .*:$|(?:else|try|finally):$|r?"""|raise [A-Z]\w+\(|[A-Z_]+ = .*[^;]$',
        members=rules.PYTHON,
    ),
    Language(
        "javascript",
        ".js .jsx .mjs .cjs",
        "tree_sitter_javascript:language",
        blocks=_TAGS,
        cues=_JS,
        members=rules.JAVASCRIPT,
    ),
    Language(
        "typescript",
        ".ts .mts .cts",
        "tree_sitter_typescript:language_typescript",
        cues=f"{_JS}|{_TS}",
        members=rules.JAVASCRIPT,
    ),
    Language(
        "tsx",
        ".tsx",
        "tree_sitter_typescript:language_tsx",
        blocks=_TAGS,
        cues=f"{_JS}|{_TS}|{_JSX}",
        members=rules.JAVASCRIPT,
    ),
    Language(
        "go",
        ".go",
        "tree_sitter_go:language",
        cues=r"package \w+$|func (?:\(\w+ |\w+\((?![^)]*:))|type \w+ (?:struct|interface)|(?:import|const|var) \($"
        r"|.* := |.*[!=]= nil \{",
        members=rules.GO,
    ),
    Language(
        "rust",
        ".rs",
        "tree_sitter_rust:language",
        cues=r"(?:pub(?:\(\w+\))? )?(?:(?:async |unsafe |const )*fn \w|mod \w+|use \w+::)|impl[ <]|#!?\[|let mut "
        r"|pub \w|match .*\{$",
        members=rules.RUST,
    ),
    Language(
        "java",
        ".java",
        "tree_sitter_java:language",
        cues=r"(?:package|import) (?:static )?[\w.*]+;$|@Override"
        r"|(?:public|private|protected) (?!fun |va[lr] |func |let |function )[^:]*[;{]$",
        members=rules.JAVA,
    ),
    Language("c", ".c", "tree_sitter_c:language", blocks=_MACROS, cues=_C, members=rules.C),
    Language(
        "cpp",
        ".cpp .cc .cxx .h .hh .hpp .hxx .cu .cuh",
        "tree_sitter_cpp:language",
        blocks=_MACROS,
        cues=rf"{_C}|namespace \w+ \{{|template ?<|using namespace |(?:public|private|protected):$|.*\bstd::(?!\w+::)",
        members=rules.CPP,
    ),
    Language(
        "csharp",
        ".cs",
        "tree_sitter_c_sharp:language",
        blocks=_MACROS,
        cues=r"using [A-Z][\w.]*;$|namespace [A-Z][\w.]*;?$|.*\{ get;"
        r"|(?:public|private|protected|internal) [^:]*[;)\w]$|foreach \(var ",
        members=rules.CSHARP,
    ),
    Language(
        "ruby",
        ".rb .rake .gemspec .podspec gemfile rakefile",
        "tree_sitter_ruby:language",
        _HASH,
        blocks=_RUBY,
        cues=r"end$|def [\w.]+[?!=]?(?:\(.*\))?$|require(?:_relative)? ['\"]|module [A-Z][\w:]*$"
        r"|class [A-Z][\w:]*(?: < \S+)?$"
        r"|# frozen_|attr_\w+ :|elsif |unless |(?!def).* do(?: \|.*\|)?$",
        members=rules.RUBY,
    ),
    Language(
        "php",
        ".php",
        "tree_sitter_php:language_php",
        ("//", "/*", "#"),
        cues=r"<\?php|(?:\w+ )*function \w+\(.*\$|(?:use|namespace) \w+\\|\$\w+(?:->| = .*;$)|.*\$this->",
        members=rules.PHP,
    ),
    Language(
        "kotlin",
        ".kt .kts",
        "tree_sitter_kotlin:language",
        cues=r"(?:\w+ )*(?:fun [\w<`]|val \w)|(?:package|import) [a-z]\w*\.[\w.*]+$"
        r"|(?:data |sealed |companion )(?:class|object)",
        members=rules.KOTLIN,
    ),
    Language(
        "swift",
        ".swift",
        "tree_sitter_swift:language",
        cues=r"import [A-Z]\w+$"
        r"|(?:@?\w+ )*(?:func \w|init\(|extension \w|protocol \w|(?:let|var) \w+: [\[A-Z].*[^;]$)"
        r"|(?:guard|if let) .*\{",
        members=rules.SWIFT,
    ),
    Language(
        "scala",
        ".scala .sc .sbt",
        "tree_sitter_scala:language",
        cues=r"(?:\w+ )*(?:def \w.*=|val \w|trait \w)|(?:package|import) [a-z]\w*\.[\w.{}, ]+$"
        r"|case (?:class |object |.*=>)|object \w",
        members=rules.SCALA,
    ),
    Language(
        "lua",
        ".lua",
        "tree_sitter_lua:language",
        ("--",),
        blocks=_LUA,
        cues=r"end[,)]*$|local \w|function [\w.:]+\(.*\)$|(?:else)?if .* then$|for .* do$",
        members=rules.LUA,
    ),
    Language(
        "bash",
        ".sh .bash .bashrc",
        "tree_sitter_bash:language",
        _HASH,
        blocks=_SHELL,
        cues=r"#!.*sh\b|(?:fi|done|esac|;;)$|.*; (?:then|do)$|(?:export |local )?\w+=[\"'$(]|echo |set -[a-z]",
        members=rules.BASH,
    ),
    Language(
        "html",
        ".html .htm",
        "tree_sitter_html:language",
        _MARKUP,
        blocks=_TEMPLATE,
        cues=r"</?[a-z][-\w]*(?:[ >]|$)|<!(?:--|DOCTYPE|doctype)",
        members=rules.HTML,
    ),
    Language("css", ".css", "tree_sitter_css:language", ("/*",), selectors=True, cues=_CSS, members=rules.CSS),
    Language("json", ".json .jsonc", "tree_sitter_json:language", data=True, members=rules.JSON),
    Language(
        "yaml",
        ".yaml .yml",
        "tree_sitter_yaml:language",
        _HASH,
        offside=True,
        data=True,
        cues=r"(?:- )?[\w./-]+:(?:$| .*[^;,{(}]$)|- \S+$|---$",
        members=rules.YAML,
    ),
    Language(
        "toml",
        ".toml",
        "tree_sitter_toml:language",
        _HASH,
        data=True,
        cues=r"""\[\[?[\w."-]+\]\]?$|[\w.-]+ = (?:["'\[{\d]|true|false).*(?<![;,])$""",
        members=rules.TOML,
    ),
    Language("markup", ".vue .svelte .astro", comments=_MARKUP, blocks=_TAGS, members=rules.HTML),
    Language(
        "xml",
        ".xml .svg .csproj .props .targets .xaml .plist .xsd .xsl .resx",
        "tree_sitter_xml:language_xml",
        _MARKUP,
        blocks=_TAGS,
        members=rules.XML,
    ),
    Language("less", ".less", selectors=True, members=rules.CSS),
    Language(
        "scss",
        ".scss",
        "tree_sitter_scss:language",
        selectors=True,
        cues=rf"{_CSS}|\$[-\w]+:|&|@(?:mixin|include|use|extend|if|each|function)\b",
        members=rules.CSS,
    ),
    Language("braces", ".dart .zig .groovy .gradle .proto .m .mm .sol"),
    Language(
        "hash",
        ".ex .exs .pl .r .jl .ps1 .tf .zsh .fish",
        comments=_HASH,
        cues=r"end$|def(?:module|p|macro|struct)? .* do$|defp? .*, do:|@(?:module)?doc |@spec |\|> |alias [A-Z]"
        r"|\$\w+ = .*[^;]$|(?:function )?[A-Z][a-z]+-[A-Z]\w+|[Pp]aram ?\(|\[(?:Parameter|CmdletBinding)",
    ),
    Language("cmake", ".cmake cmakelists.txt", comments=_HASH, blocks=_CMAKE),
    Language("make", ".mk makefile gnumakefile", comments=_HASH, members=rules.MAKE),
    Language("nginx", ".nginx nginx.conf", comments=_HASH, members=rules.NGINX),
    Language("docker", ".dockerfile dockerfile containerfile", comments=_HASH, members=rules.DOCKER),
    Language(
        "ini", ".ini .cfg .env .properties .editorconfig .gitconfig .service", comments=("#", ";"), members=rules.INI
    ),
    Language("requirements", "requirements.txt constraints.txt", comments=_HASH, members=rules.REQUIREMENTS),
    Language("dashes", ".hs .elm", comments=("--", "/*")),
    Language(
        "sql",
        ".sql",
        "tree_sitter_sql:language",
        comments=("--", "/*"),
        cues=r"(?i:(?:create|alter|drop) (?:table|index|view)|insert into )"
        r"|(?:CREATE|ALTER|DROP|GRANT|SELECT|FROM|WHERE|JOIN|AS|RETURNS|LANGUAGE)\b",
        members=rules.SQL,
    ),
    Language(
        "prose",
        ".md .mdx .markdown .rst .txt .adoc",
        comments=("<!--",),
        prose=True,
        cues=r"#{2,6} \w|```|[-*] [\w\[`*]+ \w|\d+\. \w|\|.*\|$|!?\[.*\]\(|[A-Z][a-z]* (?:[\w,'`-]+ ){5}.*\.$|={4,}$",
    ),
)

#: Any other text is read by brackets and indentation.
UNKNOWN = Language("text", "", comments=("//", "/*", "#"))

_BY_FILE = {file: language for language in LANGUAGES for file in language.files.split()}


def language_of(path: str) -> Language:
    name = path.replace("\\", "/").rpartition("/")[2].lower()
    if name.startswith((".env.", "dockerfile.")) and name[name.rfind(".") :] not in _BY_FILE:
        name = name[: name.index(".", 1)]
    elif name.startswith("requirements") and name.endswith((".txt", ".in")):
        name = "requirements.txt"
    return _BY_FILE.get(name) or _BY_FILE.get(name[name.rfind(".") :], UNKNOWN)
