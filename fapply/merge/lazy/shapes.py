"""What one line is, read alone: its words, its brackets and the job that it does.

Snippets rarely parse, so both sides are read line by line with the same rules. A line that is misread is then misread
alike in the file and in the snippet, and the error cancels.
"""

from __future__ import annotations

import re
from typing import Literal

from fapply.text.languages import Language

Job = Literal["", "comment", "import", "type", "function", "declare", "set", "flow", "call", "tag", "attribute"]

DEFINITIONS = ("type", "function")
#: The jobs that give a name its meaning.
NAMING = ("declare", "set", "import", *DEFINITIONS)

#: `parseHTTPDate` and `parse_date` share words, so a renamed name still resembles the old one.
words_of = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\x00-\x7f\s]").findall
names_of = re.compile(r"[^\W\d]\w*").findall

_MODIFIERS = (
    r"(?:(?:export|default|public|private|protected|internal|static|final|abstract|async|pub(?:\([\w ]+\))?|open"
    r"|override|inline|virtual|unsafe|extern|suspend|data|sealed|partial|declare|readonly|lazy|lateinit|fileprivate"
    r"|mutating|companion|typedef|local(?= function)"
    r"|(?:const|class|case|enum)(?= (?:unsafe|fn|func|class|enum) )|@\w+) )*+"
)
_FLOW = (
    r"(?:return|if|else if|elif|else|for|foreach|while|raise|throw|with|switch|match|try|catch|except|finally|yield"
    r"|assert|defer|guard|unless|when|break|continue|new|delete|del|do|go)\b(?![.:=]\s?\S| [-+]?= )"
)
_TYPE = r"[\w.:<>\[\],?*& ]*?[\w>\]?*&] +[*&]*"
#: The first pattern that matches wins. A group's name starts with the job, and its text is what the line is about.
_PLAIN = (
    r"from (?P<import>[\w.]+) import\b",
    r"""(?:import|export|\}).*\bfrom ['"](?P<import_from>[^'"]+)""",
    r"""(?:const|let|var|local|\}).*= require\(?\s*['"](?P<import_require>[^'"]+)""",
    r"(?:pub(?:\(\w+\))? )?(?:import|use|using(?! ?\(| var)|# ?include|require(?:_relative)?|@use|@import) "
    r"(?:static |type )?(?P<import_plain>[^\s;{]*)",
    rf"(?:\}} )?(?P<flow>{_FLOW})",
    r"(?P<set_case>case .*?)(?::$|: | =>| ->)",
)
_MODIFIED = (
    r"(?:class|struct|enum|interface|trait|module|object|namespace|protocol|extension|record|union|type|mod) "
    r"(?P<type>[\w$.:]*\w)",
    r"impl\b(?:<.*?>)? (?P<type_impl>[^{]*[^{ ])",
    r"(?:def|fn|func|function\*?|fun|sub|macro_rules!) (?:\([^)]*\) (?=\w+[(\[]))?(?:<.*?> )?(?:[\w<>]+[.:])?"
    r"(?P<function>[\w$]+[?!]?)",
    r"(?:const|let|var) (?P<function_arrow>[\w$]+)(?::[^=]+)? = (?:async )?"
    r"(?:function\b|(?:<.*>)?\(.*=> [{(]$|\w+ => [{(]$|\(\{?$)",
    r"(?:const|let|var|val|auto|local|static|#define) (?:mut )?(?P<declare>[\w$]+(?! \w+ ?[=;(])\b|[{\[(].*?[}\])])",
    r"""(?:it|test|describe|context|t\.Run)(?:\.\w+)?[( ]['"`](?P<function_test>.+?)['"`](?:, |\)? (?:do|\{))""",
    r"(?P<declare_go>\w+(?:, \w+)*) :=",
    r"""(?P<set>[\w$@.\->\[\]'"*]+(?:, [\w.]+)*)(?:: [^=]+?)? *[-+*/|&?]{0,2}=(?![=>])""",
    r"""['"]?(?P<set_key>[\w$@.\-/]+)['"]?\??(?::(?!:)| =>)""",
    r"(?:[gs]et |\*)?(?P<function_method>[\w$#~]+) ?(?:<.*>)?\((?:[^()]|\([^()]*\))*\)(?:: .*| throws .*)? \{\}?$",
    r"(?P<function_bare>(?:de)?init) \{$",
    r"""(?:await )?(?P<call>[\w$.:!?]+\((?:['"][^'"]*)?)""",
    rf"""{_TYPE}(?:(?P<function_typed>[\w:~]+)\((?!['"\d])|(?P<declare_typed>\w+)(?: = | =$|;$))""",
)
_MARKUP = (r"<(?P<tag>[\w.:-]+)", r"(?P<attribute>(?:@|#!?\[|\[(?=[A-Z]))[\w.:]+)", r"(?P<type_table>\[[\w.-]+\])$")
_JOBS = re.compile("|".join((*_PLAIN, f"{_MODIFIERS}(?:{'|'.join(_MODIFIED)})", *_MARKUP)))
_STRING = r"""\"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'(?!\w)|`[^`]*`"""
_NOISY = re.compile(r"""["'`/#]|--""").search
_CLOSER = re.compile(
    r"[)\]}]|</|/?>|(?:end|fi|done|esac|else|elif|elsif|elseif|except|finally|rescue|ensure|when|catch)\b(?! ?=)"
)
_LEAVES = re.compile(r"(?:return|raise|throw|break|continue)\b(?!.* (?:if|unless) (?!.* else ))")
_IMPORTING = frozenset(("import", "export", "type", "as", "const", "let", "var", "use", "using", "pub", "static", "_"))
_ENDS_OPEN = ("{", "(", "[", ":", "=>", "->", "=", " do", " then", "|")


class Shape:
    """`net` is how many blocks the line leaves open, and `name` what its job is about."""

    __slots__ = ("closes", "job", "leaves", "name", "net", "opens", "words")

    def __init__(self, words: frozenset[str], job: Job = "", name: str = "") -> None:
        self.words, self.job, self.name = words, job, name
        self.net = 0
        self.opens = self.closes = self.leaves = False


class Shapes(dict[str, Shape]):
    """The shape of each stripped line, read on first use."""

    def __init__(self, language: Language) -> None:
        self.language = language
        starred = ("* ", "*/", "*\t", "{/*") if "/*" in language.comments else ()
        self._starred = bool(starred)
        self._comments = language.comments + starred
        tails = "|".join(re.escape(start) for start in language.comments)
        self._noise = re.compile(rf"{_STRING}|/\*.*?\*/|\s(?:{tails}).*").sub
        self._blocks = [re.compile(pattern).findall for pattern in language.blocks or ()]

    def __missing__(self, key: str) -> Shape:
        shape = self[key] = self._read(key)
        return shape

    def _read(self, key: str) -> Shape:
        found_words = words_of(key)
        words = frozenset(found_words if key.islower() else map(str.lower, found_words))
        if self.language.prose:
            return Shape(words, "type", key) if re.match(r"#+ ", key) else Shape(words)
        if key == "*" or (key.startswith(self._comments) and not key.startswith("#[")):
            shape = Shape(words, "comment")
            if self._starred:
                shape.net = (key.startswith(("/*", "{/*")) - key.endswith(("*/", "*/}"))) * (key[:2] != "//")
            return shape
        shape = Shape(words)
        code = self._noise("S", key).removesuffix("S") if len(key) < 2000 and _NOISY(key) else key
        count = code.count
        shape.net = count("(") + count("{") + count("[") - count(")") - count("}") - count("]")
        if self._blocks:
            shape.net += len(self._blocks[0](code)) - len(self._blocks[1](code))
        shape.closes = bool(_CLOSER.match(key))
        shape.opens = shape.net > 0 or (code.rstrip().endswith(_ENDS_OPEN) and key[-1] not in "\"'`")
        if self.language.selectors and key.endswith("{"):
            rule = re.match(r"@(?:(?:mixin|function|keyframes) ([\w-]+))?", key)
            shape.job, shape.name = (
                ("flow", "@") if rule and not rule[1] else ("function", rule[1] if rule else key[:-1].strip())
            )
        elif words and (found := _JOBS.match(key[:300])) and found.lastgroup:
            shape.job, shape.name = found.lastgroup.partition("_")[0], found[found.lastgroup]  # type: ignore[assignment]
            if found.lastgroup == "function_typed" and self.language.offside:
                shape.job = shape.name = ""
            shape.leaves = shape.job == "flow" and bool(_LEAVES.match(key))
        return shape


def defined(shape: Shape, key: str) -> list[str]:
    """The names that a line brings into being."""
    if shape.job == "import":
        listed = key.partition(" import ")[2] or key.partition(" from ")[0].partition(" = ")[0]
        if listed == key and key[-1] in "\"'>":
            return []
        names = names_of(re.sub(r"\w+ as ", "", listed.rpartition(".")[2].rpartition("::")[2]))
        return [name for name in names if name not in _IMPORTING]
    if shape.job in (*DEFINITIONS, "declare") and " " not in shape.name.replace(", ", ","):
        return names_of(shape.name)
    return [shape.name] if shape.job == "set" and shape.name.isidentifier() and f"{shape.name} = " in key else []


def short_name(name: str) -> str:
    """The last part of a name: `paid` of `self.paid`."""
    return "".join(names_of(name.partition("(")[0])[-1:])


def owner(key: str) -> str:
    """The type of a Go method's receiver, which is part of its name."""
    return "".join(names_of(key[6:].partition(")")[0].partition("[")[0])[-1:]) if key.startswith("func (") else ""
