import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fapply.errors import FapplyError
from fapply.model.prompt import SYSTEM, user_message
from fapply.server.prompt import Prompt, read_prompt

FILE, SNIPPET = "\n  a = 1\r\nb = 2\n\n", "# ...\nb = 3"


def morph(code, update, tag="instruction", words="Set b", between="\n"):
    return between.join([f"<{tag}>{words}</{tag}>", f"<code>{code}</code>", f"<update>{update}</update>"])


@pytest.mark.parametrize("tag", ["instruction", "instructions"])
@pytest.mark.parametrize("between", ["\n", "", " ", "\r\n", "\n\n"])
def test_morph_format_is_read_to_the_byte_and_answered_bare(tag, between):
    prompt = read_prompt(morph(FILE, SNIPPET, tag, between=between))
    assert prompt == Prompt(FILE, SNIPPET, "Set b")
    assert prompt.reply("x") == "x"


def test_the_instruction_may_be_missing_or_come_last():
    core = f"<code>{FILE}</code>\n<update>{SNIPPET}</update>"
    assert read_prompt(core) == Prompt(FILE, SNIPPET)
    assert read_prompt(core + "\n<instruction>Set b</instruction>") == Prompt(FILE, SNIPPET, "Set b")


def test_the_fastapply_prompt_is_answered_in_its_tags():
    prompt = read_prompt(user_message(FILE, SNIPPET), SYSTEM)
    assert (prompt.original, prompt.answer) == (FILE, SNIPPET)
    assert prompt.reply("x") == "<updated-code>x</updated-code>"


def test_the_reply_has_the_tags_that_the_prompt_asks_for():
    message = user_message(FILE, SNIPPET)
    assert read_prompt(message.replace("updated-code", "updated_code")).reply("x") == "<updated_code>x</updated_code>"
    assert read_prompt(message.replace("<updated-code> and </updated-code>", "no")).reply("x") == "x"
    assert read_prompt(morph(FILE, SNIPPET), "Reply in <updated-code> tags.").opening == "<updated-code>"
    assert read_prompt(message, prefill="<updated-code>").reply("x") == "x</updated-code>"


@pytest.mark.parametrize(
    "text",
    [
        "<p><code>x</code></p>\n<code>\ny\n</code>\n",
        '<code class="x">x</code>\n',
        "<update>x</update>\n",
        "<instruction>x</instruction> <updated-code>",
        "a = '<code>%s</code>\n<update>%s</update>'\n",
        user_message("{code}", "{update}"),
    ],
)
def test_the_tags_may_stand_in_the_file_and_the_snippet(text):
    assert read_prompt(morph(text, SNIPPET)) == Prompt(text, SNIPPET, "Set b")
    assert read_prompt(morph(FILE, text)) == Prompt(FILE, text, "Set b")
    assert read_prompt(morph(text, text)) == Prompt(text, text, "Set b")
    assert read_prompt(user_message(text, SNIPPET)).original == text


@pytest.mark.parametrize("tag", ["<instruction>", "<instructions></instruction>", "</code> ", "<code ", " ", "\n"])
def test_a_million_stray_tags_are_read_in_one_pass(tag):
    """At a pass for each, this would take hours."""
    assert read_prompt(morph(FILE, SNIPPET) + tag * 1_000_000) == Prompt(FILE, SNIPPET, "Set b")


def test_tags_in_the_instruction_are_only_words():
    words = "Drop <updated-code> and use\n<code>x</code> there"
    assert read_prompt(morph(FILE, SNIPPET, words=words)) == Prompt(FILE, SNIPPET, words)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("Hello", "no <code>"),
        ("<instruction>x\n<code>a</code><update>b</update>", "does not close its <instruction>"),
        ("<code>a</code>\n<update>b", "cut off"),
        ("<code>a\n<update>b</update>", "no <update> after"),
        (morph("a</code><update>b", "c"), "unclear"),
        (morph("a <code> left open", "b</code><update>c"), "unclear"),
        (morph("a</code><update>b <code> left open", "c"), "unclear"),
        ("Reply to\n<code>an example</code>\nlike so.\n" + morph("a", "b"), "start is unclear"),
        (morph("<p>\n<code>x</code>\n</p>\n", "b").partition("<p")[2], "start is unclear"),
    ],
)
def test_a_malformed_message_names_its_fault(message, cause):
    with pytest.raises(FapplyError, match=cause) as caught:
        read_prompt(message)
    assert caught.value.reason == "bad-request"


ELEMENTS = st.recursive(
    st.sampled_from(["x", "\n", " "]),
    lambda inner: st.one_of(
        st.lists(inner, max_size=3).map("".join),
        inner.map("<code>{}</code>".format),
        inner.map("<update>{}</update>".format),
    ),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, database=None)
@given(ELEMENTS, ELEMENTS)
def test_whole_elements_never_move_the_cut(code, update):
    assert read_prompt(morph(code, update)) == Prompt(code, update, "Set b")
