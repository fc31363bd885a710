"""The hints, the ways out of a doubt, and what is reported of each hunk."""

import pytest

from fapply import FapplyError, to_json
from tests.merge.samples import ORDERS, TWINS
from tests.merge.support import assert_merges, before, merged, refusal

MARKER = "# ... existing code ...\n"
EITHER = f"{MARKER}    rows = cursor.fetchall()\n    cursor.close()\n    connection.close()\n{MARKER}"
IN_USERS = before("    connection.close()\n    return rows\n\n\ndef export_orders", "    cursor.close()\n")
IN_ORDERS = before("    connection.close()\n    return rows\n\n\ndef describe", "    cursor.close()\n")
UNCLOSED = f"{MARKER}    record.seal()\n    store.index(record, fields=[\n    store.flush()\n{MARKER}"
SURE = f"def describe(database):\n    title = database.name.title()\n{MARKER}"


@pytest.mark.parametrize(("name", "change"), [("export_users", IN_USERS), ("export_orders", IN_ORDERS)])
def test_an_instruction_names_the_place(name, change):
    assert_merges(TWINS, EITHER, change, instruction=f"Close the cursor in {name}")


def test_an_instruction_that_names_neither_place_leaves_the_doubt():
    assert refusal(TWINS, EITHER, instruction="Close the cursor").reason == "ambiguous"


def test_prose_names_the_place():
    assert_merges(TWINS, f"In `export_orders`, close the cursor:\n\n```python\n{EITHER}```\n", IN_ORDERS)


@pytest.mark.parametrize(("lines", "change"), [((1, 6), IN_USERS), ((9, 14), IN_ORDERS)])
def test_lines_name_the_place(lines, change):
    assert_merges(TWINS, EITHER, change, lines=lines)


def test_lines_are_a_bound():
    assert refusal(TWINS, EITHER, lines=(17, 19)).reason == "no-anchor"


def test_whole_drops_what_the_snippet_lacks():
    function = ORDERS.between("def archive")
    assert merged(ORDERS, function, whole=True).text == function


def test_whole_takes_no_marker():
    assert refusal(ORDERS, MARKER + ORDERS.between("def archive"), whole=True).reason == "marker-left"


def rivals():
    """The number of the candidate that starts at each line."""
    (hunk,) = to_json(refusal(TWINS, EITHER))["files"][0]["hunks"]
    return {candidate["start_line"]: candidate["number"] for candidate in reversed(hunk["candidates"])}


@pytest.mark.parametrize(("line", "change"), [(4, IN_USERS), (12, IN_ORDERS)])
def test_a_pick_takes_the_candidate_that_the_refusal_listed(line, change):
    assert_merges(TWINS, EITHER, change, picks={1: rivals()[line]})


@pytest.mark.parametrize("picks", [{1: 0}, {1: 99}, {0: 1}, {2: 1}])
def test_a_pick_of_nothing_is_an_error(picks):
    with pytest.raises(FapplyError) as caught:
        merged(TWINS, EITHER, picks=picks)
    assert caught.value.reason == "bad-pick"


def test_force_takes_the_first_candidate():
    assert_merges(TWINS, EITHER, IN_USERS if rivals()[4] == 1 else IN_ORDERS, force=True)


def test_a_syntax_error_is_a_doubt():
    assert refusal(ORDERS, UNCLOSED).reason == "syntax"


def test_force_writes_a_syntax_error_and_warns_of_it():
    result = merged(ORDERS, UNCLOSED, force=True)
    assert result.text == ORDERS.changed(before("    store.flush()\n", "    store.index(record, fields=[\n")).text
    assert result.warnings == ("The change at line 61 would leave a bracket open.",)


def test_partial_applies_the_sure_hunk_and_reports_the_other():
    result = merged(TWINS, EITHER + SURE, partial=True)
    assert (result.status, result.text) == ("partial", TWINS.text.replace("upper()", "title()"))
    hunks = to_json(result)["files"][0]["hunks"]
    assert [(hunk["status"], hunk["reason"]) for hunk in hunks] == [("refused", "ambiguous"), ("applied", "ok")]


def test_partial_with_no_sure_hunk_is_a_refusal():
    assert refusal(TWINS, EITHER, partial=True).reason == "ambiguous"


def test_each_hunk_says_where_it_went_and_on_what_evidence():
    snippet = """
        class Order:
            # ... existing code ...
                tax = round(net * TAX_RATE, 2)
                return net + tax
        # ... existing code ...
            record.seal()
            store.index(record)
            store.flush()
        # ... existing code ...
        """
    hunks = to_json(merged(ORDERS, snippet))["files"][0]["hunks"]
    assert {hunk["strategy"] for hunk in hunks} == {"ast"}
    assert [
        (hunk["status"], place["start_line"], place["end_line"], place["evidence"])
        for hunk in hunks
        for place in hunk["candidates"]
    ] == [
        ("unchanged", 14, 14, "already at line 14"),
        ("applied", 28, 29, "a change of line 28 in `Order.total`"),
        ("applied", 60, 61, "new after line 60 in `archive`"),
    ]
