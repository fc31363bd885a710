"""`fapply -n | git apply` gives what fapply would have written. Lines are diffed and merged soundly."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fapply.text.linediff import differences
from fapply.workspace.lines import Overlap, changed_lines, grouped, rows, split_lines, three_way
from tests.cli.samples import AFTER, BEFORE, EVERY_ACTION, VALUES, negate, patch, texts, values

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=300)
LINES = st.lists(st.sampled_from(["a\n", "b\n", "c\n", "\n", "}\n", "d\r\n", "e\n", "f\n"]), max_size=25)


@pytest.mark.parametrize("flags", [[], ["--index"]])
def test_every_action(repo, flags):
    repo.commit(BEFORE)
    repo.git("apply", *flags, feed=repo.run("-n", answer=EVERY_ACTION).out)
    assert texts(repo) == AFTER


@pytest.mark.parametrize("name", ["a.py", "with space.py", 'q"uo\\te é.py', "tab\t.py"])
def test_from_a_subfolder_with_any_name(repo, name):
    repo.commit({f"sub/{name}": VALUES})
    repo.git("apply", feed=repo.run("-n", name, answer=negate(1, 8, 40), cwd="sub").out, cwd="sub")
    assert repo.read(f"sub/{name}") == values(1, 8, 40)


def test_empty_files_and_a_bare_rename(repo):
    repo.commit({"empty.py": "", "a.py": VALUES})
    parts = (
        "*** Delete File: empty.py\n",
        "*** Add File: pkg/__init__.py\n",
        "*** Update File: a.py\n*** Move to: b.py\n",
    )
    repo.git("apply", feed=repo.run("-n", answer=patch(*parts)).out)
    assert texts(repo) == {"pkg/__init__.py": "", "b.py": VALUES}


def test_under_autocrlf(repo):
    repo.git("config", "core.autocrlf", "true")
    repo.commit({"a.py": VALUES.replace("\n", "\r\n")})
    repo.git("apply", feed=repo.run("-n", "a.py", answer=negate(5)).out)
    assert repo.read("a.py") == values(5).replace("\n", "\r\n")


@SEEDED
@given(LINES, LINES, LINES, LINES, st.sampled_from(["", "a"]))
def test_the_changed_lines_give_the_hunks_that_all_lines_would(head, old, new, tail, unended):
    def shown(skipped, old, new):
        found = [row for group in grouped(differences(old, new)) for row in rows(old, new, group)]
        return [(sign, skipped + i, skipped + j) for sign, i, j in found]

    before, after = ("".join([*head, *middle, *tail, unended]) for middle in (old, new))
    assert shown(*changed_lines(before, after)) == shown(0, split_lines(before), split_lines(after))


def test_only_the_lines_around_a_change_are_split():
    skipped, old, new = changed_lines(VALUES, values(20))
    assert (skipped, old[0], len(old), new[3]) == (16, "v17 = 17\n", 7, "v20 = -20\n")


@SEEDED
@given(LINES, LINES, st.booleans(), st.booleans())
def test_a_merge_with_an_unchanged_side_is_the_other_side(old, new, old_ended, new_ended):
    base, changed = "".join(old) + "end" * (not old_ended), "".join(new) + "end" * (not new_ended)
    assert (
        three_way(base, changed, base) == three_way(base, base, changed) == three_way(base, changed, changed) == changed
    )


@SEEDED
@given(st.sets(st.integers(1, 40)), st.sets(st.integers(1, 40)))
def test_changes_to_different_lines_both_survive(ours, theirs):
    assert three_way(VALUES, values(*ours), values(*theirs - ours)) == values(*ours | theirs)


@pytest.mark.parametrize(("ours", "theirs"), [("a\nx\nb\n", "a\ny\nb\n"), ("a\nx\n", "a\n")])
def test_rival_changes_overlap(ours, theirs):
    with pytest.raises(Overlap):
        three_way("a\nb\n", ours, theirs)
