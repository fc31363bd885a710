"""A file that is too large to parse is read in parts."""

from fapply.text.structure import Structure


def test_a_member_is_the_same_however_it_is_reached():
    body = "    return " + "1 + " * 60 + "1"
    lines = [line for number in range(13_000) for line in (f"def step_{number}():", body, "", "")]
    structure = Structure(lines, "steps.py")
    [member] = structure.at(4 * 7000 + 1)
    assert (structure.tree, member.name, member.parent) == (None, "step_7000", structure.root)
    assert structure.named("step_7000") == [member]
    assert [one.name for one in structure.first_in(structure.root, 2)] == ["step_0", "step_1"]
    assert [one.head for one in structure.root.children] == list(range(0, len(lines), 4))
    assert structure.root.children[7000] is member
