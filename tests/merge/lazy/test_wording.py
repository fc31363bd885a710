"""Markers in any comment syntax, wording and place, and text that only looks like one."""

import pytest

from tests.merge.samples import CARD, ORDERS, QUEUE, ROUTES
from tests.merge.support import Sample, after, assert_merges, before


@pytest.mark.parametrize(
    "marker",
    [
        "// ... existing code ...",
        "/* ... */",
        "...",
        "# …",
        "# (unchanged)",
        "# The rest of the function stays the same",
        "# ... create the record as before ...",
        "# [previous code omitted for brevity]",
    ],
)
def test_any_marker_keeps_the_code_that_it_stands_for(marker):
    snippet = f"def archive(order, store):\n    {marker}\n    store.flush()\n    order.close()\n    return record.id\n"
    assert_merges(ORDERS, snippet, after("    store.flush()\n", "    order.close()\n"))


def test_slashes_mark_in_lua():
    snippet = """
        // ... existing code ...
        function Queue:pop()
          if self.first > self.last then
            return nil
          end
          local value = self[self.first]
        // ... existing code ...
        """
    assert_merges(QUEUE, snippet, after("Queue:pop()\n", "  if self.first > self.last then\n    return nil\n  end\n"))


def test_markers_in_jsx():
    snippet = """
            <div className="card">
              {/* ... existing header and email ... */}
              <footer>
                {/* ... existing button ... */}
                <a href={`mailto:${email}`}>Write</a>
              </footer>
            </div>
        """
    assert_merges(CARD, snippet, before("      </footer>\n", "        <a href={`mailto:${email}`}>Write</a>\n"))


def test_a_marker_in_place_of_parameters():
    snippet = """
        function describe(/* same arguments */) {
          const name = user.nickname ?? `${user.first} ${user.last}`;
          // ... existing code ...
        }
        """
    assert_merges(ROUTES, snippet, ("const name = ", "const name = user.nickname ?? "))


def test_a_marker_in_place_of_a_body():
    new = "function initials(user) {\n  return user.first[0] + user.last[0];\n}\n\n"
    snippet = "function describe(user, locale, options) { /* unchanged */ }\n\n"
    snippet += new + "async function sync(remote) { ... }\n"
    assert_merges(ROUTES, snippet, before("async function sync", new))


def test_dots_in_a_protocol_are_code():
    sample = Sample("ports.py", "class Reader(Protocol):\n    def read(self, size):\n        ...\n")
    new = "\n    def close(self):\n        ...\n"
    assert_merges(sample, sample.text + new, after("        ...\n", new))


def test_a_marker_that_the_file_has_there_is_text():
    sample = Sample("hooks.py", "def on_start(app):\n    app.warm()\n    # ... other hooks ...\n    app.listen(80)\n")
    assert_merges(sample, sample.text.replace("80", "8080"), ("80", "8080"))


def test_a_marker_in_a_string_is_text():
    new = 'HINT = "# ... existing code ..."\n'
    snippet = f"# ... existing code ...\nMAX_ITEMS = 50\n{new}# ... existing code ...\n"
    assert_merges(ORDERS, snippet, after("MAX_ITEMS = 50\n", new))
