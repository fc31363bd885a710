"""Old text that is not whole lines: exact text, every place of it, and text that was respelled."""

import random

import pytest

from fapply.answer.edit import Edit, Hunk
from fapply.answer.formats.passage import between
from fapply.errors import Refusal
from fapply.merge.diff import place_hunks
from fapply.merge.plan import Options, Source
from tests.merge.diff.support import applied, block, diff, merge, refusal


def pair(old, new, **fields):
    return Hunk(between(old.split("\n"), new.split("\n")), format="search-replace", **fields)


def replaced(text, *hunks):
    source = Source(text, "app.py")
    placements = place_hunks(source, Edit(hunks=hunks), Options())
    for placement in placements:
        if placement.doubt:
            raise Refusal(placement.doubt.reason, placement.doubt.message)
    return source.render(sorted(splice for placement in placements for splice in placement.candidates[0].splices))


@pytest.mark.parametrize("every", [False, True])
def test_exact_text_is_replaced_as_a_string_is(every):
    chance = random.Random(4)
    tried = 0
    for _ in range(1500):
        text = "".join(chance.choices(["(", ")", ";", " ", "\n"], k=30)) + "!\n"
        start = chance.randrange(28)
        old = text[start : min(start + chance.randint(1, 6), 30)]
        new = "".join(chance.choices(["[", "]", " ", "\n"], k=chance.randint(0, 4)))
        if old.strip() and (every or text.count(old) == 1):
            tried += 1
            assert replaced(text, pair(old, new, literal=True, every=every)) == text.replace(old, new)
    assert tried > 300


@pytest.mark.parametrize("literal", [False, True])
def test_a_word_is_renamed_everywhere_but_inside_others(literal):
    text = "size = resize(size, size)\n" * 150
    assert replaced(text, pair("size", "area", every=True, literal=literal)) == "area = resize(area, area)\n" * 150


def test_a_word_that_is_already_part_of_the_new_text_stays():
    assert replaced("self.size = size\n", pair("size", "self.size", every=True)) == "self.size = self.size\n"


def test_lines_are_replaced_everywhere_each_at_its_depth():
    text = "if a:\n    stop()\n    if b:\n        stop()\n"
    result = "if a:\n    log()\n    halt()\n    if b:\n        log()\n        halt()\n"
    assert replaced(text, pair("stop()", "log()\nhalt()", every=True)) == result


def test_exact_text_in_two_places_is_refused():
    with pytest.raises(Refusal, match="fits 2 places"):
        replaced("f(size)\ng(size)\n", pair("size", "area", literal=True))


def test_two_hunks_change_parts_of_one_line():
    text = "connect(host, retries=1, timeout=5)\n"
    hunks = pair("retries=1", "retries=3"), pair("timeout=5", "timeout=9")
    assert replaced(text, *hunks) == "connect(host, retries=3, timeout=9)\n"


def test_a_hunk_uses_the_name_that_an_earlier_one_gave():
    hunks = pair("size", "area", every=True), pair("print(area)", "log(area)")
    assert replaced("size = 1\nprint(size)\n", *hunks) == "area = 1\nlog(area)\n"


def test_a_diff_of_a_few_words_keeps_the_rest_of_their_line_and_says_so():
    result = merge("connect(host, timeout_seconds=30)\n", diff("-timeout_seconds=30", "+timeout_seconds=60"))
    assert result.text == "connect(host, timeout_seconds=60)\n"
    assert "only a part of a line" in result.placements[0].assumption


def test_a_diff_does_not_remove_a_part_of_a_line():
    assert refusal("total = fetch_orders(user)\n", diff("-fetch_orders(user)")).reason == "no-match"


NOTICE = 'def notify(n):\n    print("还剩%d天（含今天）。" % n)\n    return n\n'
RESPELLED = '    print("还剩 %d 天 (含今天)." % n)'


@pytest.mark.parametrize(
    "answer",
    [
        block(f"{RESPELLED}\n    return n\n", f"{RESPELLED}\n    return -n\n"),
        diff(f"-{RESPELLED}", "-    return n", f"+{RESPELLED}", "+    return -n"),
    ],
)
def test_respelled_cjk_text_matches_and_stays_as_the_file_has_it(answer):
    assert applied(NOTICE, answer) == NOTICE.replace("return n", "return -n")


def test_a_change_of_width_alone_is_made_once():
    answer = block("f(a，b)\n", "f(a, b)\n")
    assert applied("f(a，b)\n", answer) == applied("f(a, b)\n", answer) == "f(a, b)\n"


def test_a_respelled_part_of_a_sentence_is_found():
    text = "备份每天运行，保留3周（默认），之后删除。\n"
    assert applied(text, block("保留 3 周(默认)\n", "永久保留\n"), "说明.md") == "备份每天运行，永久保留，之后删除。\n"


def test_old_text_may_end_in_the_start_of_a_line_that_stays():
    text = "items = []\n\ndef put(item):\n    items.append(item)\n"
    hunk = pair("items = []\n\ndef put(", "items = []\nlimit = 3\n\ndef put(")
    assert replaced(text, hunk) == text.replace("[]\n", "[]\nlimit = 3\n")
