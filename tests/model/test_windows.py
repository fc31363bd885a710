from hypothesis import given
from hypothesis import strategies as st

from fapply.merge.plan import Source, Splice
from fapply.model.windows import Window
from tests.model.scripted import SHOP

JAVA = Source(
    """\
class Till
{
    int total;

    void add(int[] prices) {
        check();
        for (int price : prices) {
            one();
            two();
            three();
            total += price;
            four();
            five();
            six();
        }
        print();
    }

    void clear() {}
}
""",
    "Till.java",
)


def test_a_window_shows_the_span_its_context_and_the_lines_that_enclose_it():
    assert Window.around(SHOP, [(16, 17)]).text().split("\n") == [
        "class Shop:",
        "    def close(self):",
        "        self.floor.sweep()",
        "        self.bins.empty()",
        '        self.log("busy")',
        "        self.door.lock()",
        "        self.lights.off()",
    ]


def test_a_window_closes_the_brackets_that_it_opens():
    assert [line.strip() for line in Window.around(JAVA, [(10, 11)]).text().split("\n")] == [
        *("class Till", "{", "void add(int[] prices) {", "for (int price : prices) {"),
        *("two();", "three();", "total += price;", "four();", "five();"),
        *("}", "}", "}"),
    ]


def test_a_window_does_not_grow_with_the_file():
    padding = "".join(f"def helper_{number}():\n    return {number}\n" for number in range(2000))
    long = Source(padding + SHOP.text + padding, SHOP.path)
    assert Window.around(long, [(4016, 4017)]).text() == Window.around(SHOP, [(16, 17)]).text()


def test_blank_lines_at_the_ends_of_a_reply_and_trailing_spaces_change_nothing():
    window = Window.around(SHOP, [(16, 17)])
    assert window.splices("\n" + window.text().replace("\n", " \r\n") + "\n\n") == []


def test_blank_lines_beside_a_change_are_the_models_and_all_others_the_files():
    text = SHOP.text.replace("math\n\n", "math\n").replace("play()\n", "play()\n\n    def nap(self): ...\n")
    assert Window.whole(SHOP).splices(text) == [Splice(12, 12, ("    def nap(self): ...", ""))]


def test_a_change_across_lines_that_the_model_did_not_see_has_no_plan():
    window = Window.around(SHOP, [(16, 17)])
    assert window.splices(window.text().replace("    def close(self):\n        self.floor.sweep()\n", "")) is None


def test_an_insertion_at_a_gap_goes_to_the_side_of_the_hunk():
    window = Window.around(SHOP, [(16, 17)])
    text = window.text().replace("(self):\n", "(self):\n        new()\n")
    assert window.splices(text) == [Splice(14, 14, ("        new()",))]


def test_an_empty_file_takes_the_whole_reply():
    assert Window.whole(Source("")).splices("\na\nb\n") == [Splice(0, 0, ("a", "b"))]


@given(st.integers(0, 19), st.integers(0, 3), st.lists(st.sampled_from(["new();", "other();", "more();"]), max_size=3))
def test_a_change_comes_back_from_its_window_as_it_went_in(start, count, lines):
    source = Source("".join(f"{line or '// nothing'} // {at}\n" for at, line in enumerate(JAVA.lines)), JAVA.path)
    splice = Splice(start, min(start + count, len(source.lines)), tuple(lines))
    window = Window.around(source, [(splice.start, splice.end)])
    assert source.spliced(window.splices(window.text([splice]))) == source.spliced([splice])
