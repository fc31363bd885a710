"""The prompt as tokens, and replies fed token by token."""

import pytest

from fapply.errors import Refusal
from fapply.model.local.reply import Reply, opening, question
from fapply.model.writer import Job

END = "<|im_end|>"


def text_of(vocabulary, tokens):
    return b"".join(map(vocabulary.piece, tokens)).decode()


def fed(vocabulary, job, text):
    """The reply of a model that writes `text`, in which a control token's name is that token."""
    reply = Reply(vocabulary, job)
    for token in vocabulary.tokenize(text.encode()[len(reply.data) :], special=True):
        if not reply.done:
            reply.take(token, None)
    return reply


def test_the_prompt_is_fastapplys_to_the_letter(vocabulary):
    assert text_of(vocabulary, question(vocabulary, Job("a = 1", "a = 2"))) == (
        "<|im_start|>system\n"
        "You are an coding assistant that helps merge code updates, ensuring every modification is fully integrated."
        "<|im_end|>\n<|im_start|>user\n"
        "Merge all changes from the <update> snippet into the <code> below.\n"
        "- Preserve the code's structure, order, comments, and indentation exactly.\n"
        "- Output only the updated code, enclosed within <updated-code> and </updated-code> tags.\n"
        "- Do not include any additional text, explanations, placeholders, ellipses, or code fences.\n\n"
        "<code>a = 1</code>\n\n<update>a = 2</update>\n\n"
        "Provide the complete updated code.<|im_end|>\n<|im_start|>assistant\n"
    )


def test_a_control_token_in_the_file_is_read_as_text(vocabulary):
    [end] = vocabulary.tokenize(END, special=True)
    job = Job(f'stop = "{END}"\nx', END, lead=f'stop = "{END}"\n')
    assert (question(vocabulary, job) + opening(vocabulary, job)).count(end) == 2


@pytest.mark.parametrize("code", ["a = 1", "naïve = '日本語 🙂'", f'stop = "{END}"', 'tag = "</updated-code>"\nb = 2'])
def test_the_reply_is_what_stands_between_the_tags(vocabulary, code):
    assert fed(vocabulary, Job(code, ""), f"<updated-code>{code}</updated-code>{END}More words.").text() == code


def test_the_reply_ends_with_its_closing_tag(vocabulary):
    assert fed(vocabulary, Job("a", ""), "<updated-code>a</updated-code>").done


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("a = 1", "<updated-code>a = "),
        ("a = 1", f"<updated-code>a = 1{END}"),
        ("a = 1", "<updated-code is this</updated-code>"),
        ('tag = "</updated-code>"\nb = 2', '<updated-code>tag = "</updated-code>'),
        ('tag = "</updated-code>"\nb = 2', f'<updated-code>tag = "</updated-code>"\nb{END}'),
    ],
)
def test_a_reply_that_is_not_finished_is_refused(vocabulary, code, text):
    with pytest.raises(Refusal, match="did not finish"):
        fed(vocabulary, Job(code, ""), text).text()


def test_a_reply_stops_after_the_last_junction_of_a_guess(vocabulary):
    job = Job("a\nb\nc", "new", ("a\nnew\nb\nc", "new\na\nb\nc"), tail="c")
    assert not fed(vocabulary, job, "<updated-code>a\nnew\n").done
    assert fed(vocabulary, job, "<updated-code>a\nnew\nb\nunread").text() == job.guess


@pytest.mark.parametrize("text", ["other\nb\n", "a\nb\n"])
def test_a_reply_goes_on_where_it_is_no_guess_or_could_become_two(vocabulary, text):
    job = Job("a\nb\nc", "b", ("a\nb\nc", "a\nb\nb\nc"), tail="c")
    assert not fed(vocabulary, job, f"<updated-code>{text}").done


def test_a_bound_reply_stops_at_the_first_line_that_no_guess_has(vocabulary):
    job = Job("a\nb", "new", ("a\nnew\nb",), bound=True)
    assert fed(vocabulary, job, "<updated-code>a\n\nother\nunread").text() == "a\n\nother\n"
