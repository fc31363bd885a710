"""No member is there twice, no name loses its definition, and the file still parses."""

import pytest

from tests.merge.verify.support import CANCEL, JOB, MARKER, findings, verdict

SCRIPT = "function run(job) {\n  job.start();\n  job.wait();\n  return job.code;\n}\n"
START = "  job.start();\n"


def appended(file, path, new):
    return verdict(new, (file, file + new), file=file, path=path)


@pytest.mark.parametrize(
    ("path", "file", "new"),
    [
        ("job.py", JOB, "def cancel(job):\n    job.kill()\n"),
        ("job.py", JOB, "LIMIT = 5\n"),
        ("job.py", JOB, "import queue\n"),
        ("a.toml", "[server]\nport = 80\nhost = 'a'\n", "port = 81\n"),
        ("a.css", ".card {\n  color: red;\n}\n", ".card {\n  margin: 0;\n}\n"),
        ("a.js", "function f(a){return a+1};function g(a){return a+2};\n", "function f(a){return a-1};\n"),
    ],
)
def test_a_member_is_not_there_twice(path, file, new):
    assert appended(file, path, new) == "doubt duplicate"


@pytest.mark.parametrize(
    ("path", "file", "new"),
    [
        ("a.cpp", "int area(int side) {\n  return side * side;\n}\n", "int area(int w, int h) {\n  return w * h;\n}\n"),
        ("a.rs", "#[cfg(unix)]\nfn open() {}\n", "#[cfg(windows)]\nfn open() { wide() }\n"),
        ("a.rs", "impl Job {\n    fn run() {}\n}\n", "impl Job {\n    fn stop() {}\n}\n"),
        ("a.c", "#ifdef FAST\nint limit = 9;\n#endif\n", "#ifdef SLOW\nint limit = 1;\n#endif\n"),
        ("a.py", "if fast:\n    limit = 9\n", "else:\n    limit = 1\n"),
        ("a.yml", "kind: Pod\n", "---\nkind: Job\n"),
        ("a.js", "const { a } = require('a');\n", "const { b } = require('b');\n"),
    ],
)
def test_lawful_namesakes(path, file, new):
    assert appended(file, path, new) is None


def test_a_case_label_is_not_there_twice():
    file = "switch (key) {\n  case 'up':\n    rise();\n    break;\n  case 'down':\n    sink();\n}\n"
    arm = "  case 'up':\n    jump();\n"
    assert verdict(arm, ("sink();\n", "sink();\n" + arm), file=file, path="a.js") == "doubt duplicate"


@pytest.mark.parametrize(("line", "name"), [("LIMIT = 3", "LIMIT"), ("import queue", "queue")])
def test_a_name_that_is_still_used_keeps_its_definition(line, name):
    (found,) = findings(f"{MARKER}\n-{line}\n{MARKER}\n", (line, ""))
    assert found.message.startswith(f"`{name}` would lose its definition")


def test_what_a_loop_runs_over_is_a_use_and_no_definition():
    split = "def split(text):\n    return text.split()\n"
    file = f"{split}\n\ndef show(text):\n    for word in split(text):\n        print(word)\n"
    (found,) = findings("-def split(text):\n-    return text.split()\n", (split, ""), file=file)
    assert found.message.startswith("`split` would lose its definition")


def test_a_definition_may_become_an_import():
    assert verdict("-LIMIT = 3\n+from config import LIMIT\n", ("LIMIT = 3", "from config import LIMIT")) is None


def test_a_private_function_that_loses_its_last_use_is_a_warning():
    file = JOB.replace(CANCEL, CANCEL.replace("cancel", "_cancel")).replace("job.wait()", "_cancel(job)")
    assert verdict(["-    _cancel(job)"], ("    _cancel(job)\n", ""), file=file) == "warning code-lost"


@pytest.mark.parametrize("path", ["job.js", "job.unknown"])
@pytest.mark.parametrize(("line", "words"), [("  if (job.late) {\n", "leave a bracket open"), ("  }\n", "too many")])
def test_brackets_stay_balanced(path, line, words):
    found = findings(START + line, (START, START + line), file=SCRIPT, path=path)
    assert [words in each.message for each in found if each.reason == "syntax"] == [True]


@pytest.mark.parametrize("line", ['  log("{(");\n', "  log('}');\n", "  log(1); // :-)\n", "  split(/\\(/);\n"])
def test_brackets_in_strings_and_comments_do_not_count(line):
    assert verdict(START + line, (START, START + line), file=SCRIPT, path="job.unknown") is None


def test_prose_has_no_brackets():
    assert appended("Steps:\n", "notes.md", "1) Run it.\n") is None


def test_tags_stay_balanced():
    assert appended("<p>One</p>\n", "a.html", "<div>\n") == "doubt syntax"


@pytest.mark.parametrize(
    ("path", "file", "change"),
    [
        ("a.json", '{\n  "name": "shop"\n}\n', ('"shop"\n', '"shop"\n  "port": 80\n')),
        ("a.json", '{\n  // Ours\n  "name": "shop"\n}\n', ("Ours\n", 'Ours\n  "port" 80,\n')),
        ("job.js", SCRIPT, (START, f"{START}  job.retries = = 3;\n")),
        ("job.py", JOB, ("= 3\n", "= 3\n  DELAY = 1\n")),
    ],
)
def test_a_file_that_parsed_still_does(path, file, change):
    assert verdict(change[1].splitlines()[1], change, file=file, path=path) == "doubt syntax"


def test_one_more_line_of_the_kind_that_a_grammar_fails_on_is_no_alarm():
    file = SCRIPT.replace("job.wait();", "job |> wait(%);")
    line = "  job |> report(%);\n"
    assert verdict(START + line, (START, START + line), file=file, path="job.js") is None


def test_a_merge_may_close_a_bracket_that_the_file_left_open():
    file = SCRIPT.removesuffix("}\n")
    assert verdict("  return job.code;\n}\n", ("code;\n", "code;\n}\n"), file=file, path="job.js") is None


@pytest.mark.parametrize(
    ("context", "expected"), [("job.start();", "warning syntax"), ("job.begin();", "doubt syntax")]
)
def test_only_a_diff_that_is_placed_exactly_states_its_intent(context, expected):
    hunk = [f"   {context}", "+  if (job.late) {"]
    assert verdict(hunk, (START, f"{START}  if (job.late) {{\n"), file=SCRIPT, path="job.js") == expected


def test_a_name_may_be_imported_from_elsewhere():
    file = "import app.old.render\n\nfun main() {\n    render()\n}\n"
    assert verdict("import app.views.render\n", ("old", "views"), file=file, path="a.kt") is None


def test_a_word_in_a_docstring_is_no_use():
    file = f'"""Jobs.\n\nWe never cancel one.\n"""\n{JOB}'
    assert verdict(f"def halt(job):\n    {MARKER}\n", ("def cancel", "def halt"), file=file) is None
