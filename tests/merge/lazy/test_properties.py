"""What holds for any snippet. Each seed is a case of its own, named in the failure."""

from random import Random

import pytest

from fapply import Refusal, merge_text
from tests.merge.lazy.changes import CHANGES, cases
from tests.merge.lazy.elide import STYLES

SEEDS = range(60)
#: What a broken answer may hold anywhere.
DEBRIS = [
    *("{", "}", "(", ")", "]", "end", "else:", "try {", "</div>", '"""', "/*", "+", "-", "...", "\t", "\f", "é"),
    *(
        "# ... existing code ...",
        "// removed total",
        "f(...)",
        "def f(): ...",
        "{ /* unchanged */ }",
        "# add this here",
    ),
]


def outcome(text, case, **options):
    """The merged text, or None for a refusal."""
    try:
        return merge_text(text, case["snippet"], path=case["path"], **options).text
    except Refusal:
        return None


def code(text):
    return [line for line in text.split("\n") if line]


@pytest.mark.parametrize("style", STYLES)
def test_an_elided_true_result_merges_back_or_is_refused(style):
    results = [(case, outcome(case["original"], case)) for case in cases(style, SEEDS)]
    assert [case["id"] for case, text in results if text and code(text) != code(case["expected"])] == []
    assert sum(text == case["expected"] for case, text in results) > len(results) / 2


@pytest.mark.parametrize("style", STYLES)
def test_applying_twice_is_applying_once(style):
    results = [(case, outcome(case["expected"], case)) for case in cases(style, SEEDS)]
    assert [case["id"] for case, text in results if text not in (None, case["expected"])] == []
    assert sum(text is not None for _, text in results) > len(results) / 2


def test_untouched_bytes_stay():
    merges = 0
    for case in cases("agent", SEEDS):
        random = Random(case["id"])
        old = [
            line + random.choice(("", " ", "\t")) + random.choice(("\n", "\r\n"))
            for line in case["original"].splitlines()
        ]
        text = outcome("\ufeff" + "".join(old).rstrip("\r\n"), case)
        if text is None:
            continue
        merges += 1
        assert text[0] == "\ufeff" and text[-1] not in "\r\n", case["id"]
        wanted, new = set(code(case["expected"])), iter(text[1:].splitlines(keepends=True))
        assert all(line in new for line in old[:-1] if line.rstrip() in wanted), case["id"]
    assert merges > len(SEEDS) / 2


def spoiled(text, random):
    lines = text.split("\n")
    for _ in range(random.randrange(5)):
        at, debris = random.randrange(len(lines)), random.choice(DEBRIS)
        line = lines[at]
        cut = random.randint(0, len(line))
        lines[at] = random.choice(
            (
                debris,
                f"{line}\n{debris}",
                line[:cut] + debris + line[cut:],
                line[:cut],
                line.strip(),
                random.choice(lines),
            )
        )
    return "\n".join(lines)[: random.choice((None, None, None, random.randint(1, 200)))]


@pytest.mark.parametrize("style", STYLES)
def test_no_input_gives_a_traceback(style):
    refused = set()
    for case in cases(style, SEEDS):
        random = Random(case["id"])
        other = random.choice(list(CHANGES))
        text = spoiled(random.choice((case["original"], case["original"], other.text)), random)
        path = random.choice((case["path"], case["path"], other.path, "a.yaml", "a.md", ""))
        options = random.choice(({}, {}, {"force": True}, {"partial": True}, {"lines": (1, random.randint(1, 30))}))
        broken = {"path": path, "snippet": spoiled(case["snippet"], random)}
        refused.add(outcome(text or "\n", broken, **options) is None)
    assert refused == {True, False}
