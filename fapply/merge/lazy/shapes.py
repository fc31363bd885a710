"""What one line is, read alone: its brackets, its words and what it is about.

A fragment of a body does not parse, so its lines and the file's are read with the same patterns. A line that is misread
is then misread alike on both sides, and the error cancels.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal, cast

from fapply.text.comments import is_comment
from fapply.text.languages import TEMPLATE_BLOCKS, Language
from fapply.text.patterns import lazy_compile

Job = Literal["", "comment", "doc", "import", "set", "flow", "call", "tag", "attribute"]
#: The jobs of the lines that lead up to a member.
LEAD_JOBS = ("comment", "attribute")

#: In characters: how much of a line is read for its job and its words, and the longest that is searched for more.
_JOB_REACH = 300
_WORDS_REACH = 1000
_LONGEST_LINE = 2000

names_of = re.compile(r"[^\W\d]\w*").findall
#: `parseHTTPDate` and `parse_date` share words, so a renamed name still resembles the old one.
_words_of = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[\u00c0-\u052f]+|[^\x00-\x7f\s]").findall
_tokens_of = re.compile(r"[A-Za-z0-9_\u00c0-\u052f]+|\S").findall

_FLOW = (
    r"(?:return|if|else if|elif|else|for|foreach|while|raise|throw|with|switch|match|try|catch|except|finally|yield"
    r"|assert|defer|guard|unless|when|break|continue|new|delete|del|do|go)\b(?![.:=]\s?\S| [-+]?= )"
)
#: The first pattern that matches wins. A group's name starts with the job, and its text is what the line is about.
_JOBS = (
    r'[rub]?(?P<doc>)"""',
    r"from (?P<import>[\w.]+) import\b",
    r"""(?:import|export|\}).*\bfrom ['"](?P<import_from>[^'"]+)""",
    r"""(?:const|let|var|local|\}).*= require\(?\s*['"](?P<import_require>[^'"]+)""",
    r"(?:pub(?:\(\w+\))? )?(?:import|use|using(?! ?\(| var)|# ?include|#import|require(?:_relative)?|@use|@import) "
    r"(?:static |type )?(?P<import_plain>[^\s;{]*)",
    rf"(?:\}} )?(?P<flow>{_FLOW})",
    r"(?:\w+ )*?(?:const|let|var|val|auto|local|#define) (?:mut )?"
    r"(?P<set_declared>[\w$]+(?! \w+ ?[=;(])\b|[{\[(].*?[}\])])",
    r"""(?P<set>[\w$@.\->\[\]'"*]+(?:, [\w.]+)*)(?:: [^=]+?)? *[:|&?]{0,2}=(?![=>])""",
    r"""['"]?(?P<set_key>[\w$@.\-/]+)['"]?\??(?::(?!:)| =>)""",
    r"""(?:await )?(?P<call>[\w$.:!?]+\((?:['"][^'"]*)?)""",
    r"(?:[\w.:<>\[\],?*&]+ ){1,5}[*&]*(?P<set_typed>\w+)(?: = | =$)",
    r"(?P<set_listed>[\w$]+),$",
    r"<(?P<tag>[\w.:-]+)",
    r"(?P<attribute>(?:@|#!?\[|\[(?=[A-Z]))[\w.:]+)",
)
_job_of = re.compile("|".join(_JOBS)).match
_STRING = r"""\"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'(?!\w)|`[^`]*`"""
#: The line may have a string or a comment, whose brackets do not count.
_is_noisy = re.compile(r"""["'`/#]|--""").search
_is_closer = re.compile(
    r"[)\]}]|</|/?>|(?:end|fi|done|esac|else|elif|elsif|elseif|except|finally|rescue|ensure|when|catch)\b"
    r"(?! ?[=.,]| ?: ?\S)"
    r"|end,|end(?:if|for(?:each)?|while|function|macro)\b|\{%-? *(?:end|el)|\{[/:]\w|# *(?:endif|el)"
    r"|(?:END|ELSE|ELSIF|EXCEPTION)\b"
).match
#: A closer that opens nothing in turn, as `else` does.
_is_final = re.compile(r"(?i)[<)\]}/]|\W*(?:end|fi|done|esac)|\{/").match
_TEMPLATE_TAG = lazy_compile(r"\{%.*%\}$|\{[#/:](?:if|each|await|key|else|then|catch)\b.*\}$")
_TEMPLATE_OPENER = lazy_compile(r"\{%-? *" + TEMPLATE_BLOCKS + r"|\{#(?:if|each|await|key)\b")
_TEMPLATE_CLOSER = lazy_compile(r"\{%-? *end" + TEMPLATE_BLOCKS + r"|\{/")
_is_leaving = re.compile(r"(?:return|raise|throw|break|continue)\b(?!.* (?:if|unless) (?!.* else ))").match
#: Markup within other code, as PHP and the strings of a script have it.
_OPENING_TAG = r"<(?:div|tr|td|ul|ol|li|p|table|t(?:head|body|foot)|form|section|select|label)\b[^<]{0,200}>"
_BARE_WORDS = frozenset(("end", "else", "fi", "done", "esac", "div"))
_ENDS_OPEN = ("{", "(", "[", ":", "=>", "->", "=", " do", " then", "|", "\\", "else", "&&", "+", " ?", "<")


#: The text by which two lines are the same.
key_of = str.strip


class Shape:
    """`net` is how many blocks the line leaves open, and `name` what its job is about."""

    def __init__(self, key: str, job: Job = "") -> None:
        self.key, self.job, self.name = key, job, ""
        self.net = 0
        self.opens = self.closes = False
        #: Nothing below it in its block runs, as with `return`.
        self.leaves = False
        #: It starts or ends a string of several lines.
        self.quotes = False
        #: Only its place makes it a comment, so its new version may be shown with no sign of one.
        self.enclosed = False

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(map(str.lower, _words_of(self.key[:_WORDS_REACH].replace("@returns", "@return"))))

    @cached_property
    def pairs(self) -> frozenset[tuple[str, str]]:
        """Each token with the next, which keeps the order that `words` loses."""
        return frozenset(pairwise(["", *_tokens_of(self.key[:_WORDS_REACH].replace("'", '"'))]))

    @property
    def without_brace(self) -> str:
        """A condition or a loop as it reads with no brace. Empty for any other line."""
        return self.key.removesuffix(" {") if self.job == "flow" and self.key.endswith(") {") else ""

    @cached_property
    def bare(self) -> bool:
        """It says nothing of its own, as `});` and `end` do."""
        return not self.words or (self.closes and self.words <= _BARE_WORDS)


class Shapes(dict[str, Shape]):
    """The shape of each key, read on first use."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._plain: dict[str, Shape] = {}
        self._starred = "/*" in language.comments
        tails = "|".join(re.escape(start) + r"(?!\{)" * (start == "#") for start in language.comments)
        self._without_noise = re.compile(rf"{_STRING}|/\*.*?\*/|\s(?:{tails}).*").sub
        self._blocks = [re.compile(pattern).findall for pattern in language.blocks or ()]

    def plain(self, text: str) -> Shape:
        """A shape that is only compared, such as that of several lines joined."""
        if text not in self._plain:
            self._plain[text] = Shape(text)
        return self._plain[text]

    def note_comment(self, keys: Sequence[str], is_own: Callable[[str], bool]) -> None:
        """Take the lines of a block comment for comments, as far as `is_own` says that they are nothing else."""
        for index, key in enumerate(keys):
            if key and not (self._starred and key.startswith(("*", "/*"))) and is_own(key):
                shape = self[key] = Shape(key, "comment")
                is_first, is_last = index == 0, index == len(keys) - 1
                shape.net, shape.enclosed = is_first - is_last, not is_first

    def __missing__(self, key: str) -> Shape:
        shape = self[key] = self._read(key)
        return shape

    def _read(self, key: str) -> Shape:
        if is_comment(key, self.language):
            shape = Shape(key, "comment")
            if self._starred and key[:2] != "//":
                shape.net = key.startswith(("/*", "{/*")) - key.endswith(("*/", "*/}"))
            return shape
        shape = Shape(key)
        if self.language.prose:
            shape.quotes = key.startswith("```")
            shape.bare = not shape.words or key.startswith((".. code-block::", ".. code::"))
            return shape
        noisy = len(key) < _LONGEST_LINE and _is_noisy(key)
        code = self._without_noise("S", key).removesuffix("S") if noisy else key
        shape.net = self._net(key, code)
        shape.quotes = key.count('"""') % 2 == 1
        end_is_name = self._starred and self.language.name != "sql"  # Braces close the blocks there.
        shape.closes = bool(_is_closer(key)) and not (end_is_name and key[:3] == "end")
        ends_open = key == ">" or (code.rstrip().endswith(_ENDS_OPEN) and key[-1] not in "\"'`")
        ends_open |= self.language.data and bool(re.search(r": &[-\w]+$", key))  # A YAML anchor.
        ends_open |= key[:1] == "<" and not self._blocks and bool(re.fullmatch(_OPENING_TAG, key))
        reopens = shape.closes and not shape.net and not _is_final(key)
        shape.opens = shape.net > 0 or ends_open or reopens
        if (found := _job_of(key[:_JOB_REACH])) and found.lastgroup:
            shape.job, shape.name = cast("Job", found.lastgroup.partition("_")[0]), found[found.lastgroup]
            shape.leaves = shape.job == "flow" and bool(_is_leaving(key))
        return shape

    def _net(self, key: str, code: str) -> int:
        """How many blocks a line leaves open. `code` is the line without its strings and comments."""
        count = code.count
        net = count("(") + count("{") + count("[") - count(")") - count("}") - count("]")
        if len(key) < _LONGEST_LINE:
            if key[:1] == "{" and _TEMPLATE_TAG.match(key) and "<" not in key:
                net = len(_TEMPLATE_OPENER.findall(key)) - len(_TEMPLATE_CLOSER.findall(key))
            elif self._blocks:
                openers, closers = self._blocks
                net += len(openers(code)) - len(closers(code))
        ends_case_pattern = self.language.name == "bash" and count(")") > count("(") and key[0] != ")"
        return net + ends_case_pattern
