"""Each folder KIND/NAME is one edit, as a model would write it. It holds the file under its own name, and:

answer.md    what the model wrote
instruction  optional: what the user asked for
result       the right file, or
refused      the reason for which the answer must be refused
assumed      optional: why the result rests on a choice. Without it, the merge must be certain.

The cases that fail today stay here, and known_failures.toml says how each of them fails.
"""

import tomllib
from difflib import unified_diff
from pathlib import Path

import pytest

from fapply import Refusal, merge_text
from fapply.text.languages import LANGUAGES, language_of

ROOT = Path(__file__).parent
CASES = sorted(answer.parent.relative_to(ROOT).as_posix() for answer in ROOT.glob("*/*/answer.md"))
KNOWN_FAILURES = tomllib.loads((ROOT / "known_failures.toml").read_text(encoding="utf-8"))
PARTS = {"answer.md", "instruction", "result", "refused", "assumed"}


class Case:
    def __init__(self, name):
        files = (file for file in (ROOT / name).iterdir() if file.is_file())
        self.files = {file.name: file.read_text(encoding="utf-8") for file in files}
        (self.path,) = self.files.keys() - PARTS

    def expected(self):
        if "refused" in self.files:
            return f"refused: {self.files['refused'].strip()}"
        return "assumed" if "assumed" in self.files else "certain"

    def outcome(self, strict=False):
        """A refusal with its reason, or how sure the merge is and, if it is wrong, how it differs from the result."""
        original, answer, instruction = (
            self.files[self.path],
            self.files["answer.md"],
            self.files.get("instruction", ""),
        )
        try:
            merged = merge_text(original, answer, path=self.path, instruction=instruction.strip(), strict=strict)
        except Refusal as refusal:
            return f"refused: {refusal.reason}"
        sureness = "assumed" if merged.assumptions else "certain"
        right = self.files.get("result", original)
        if merged.text == right:
            return sureness
        diff = list(unified_diff(right.split("\n"), merged.text.split("\n"), n=0, lineterm=""))[2:]
        return "\n".join((f"{sureness}, and wrong:", *diff, ""))


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    assert Case(name).outcome() == KNOWN_FAILURES.get(name, Case(name).expected())


@pytest.mark.parametrize("name", CASES)
def test_case_under_strict(name):
    case = Case(name)
    usual = KNOWN_FAILURES.get(name, case.expected())
    assert case.outcome(strict=True) == ("refused: assumed" if usual.startswith("assumed") else usual)


def test_every_known_failure_is_a_case_that_should_end_otherwise():
    assert [name for name, outcome in KNOWN_FAILURES.items() if outcome == Case(name).expected()] == []


def test_every_language_has_a_case():
    covered = {language_of(Case(name).path).name for name in CASES}
    assert [language.name for language in LANGUAGES if language.name not in covered] == []
