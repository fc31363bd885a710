"""Large files of awkward shapes. Each maker gives the file, a snippet, and the true result or None for a refusal."""

MARKER = "# ... existing code ...\n"


def _function(number, step="1"):
    return (
        f"def handle_{number}(request):\n"
        f"    payload = request.read({number})\n"
        "    if not payload:\n"
        "        return None\n"
        f"    total = count(payload) + {step}\n"
        "    return total\n\n\n"
    )


def _functions(size, changed):
    numbers = range(size // 8)
    hunks = (_function(number, "2").rstrip("\n") + "\n" for number in changed)
    expected = "".join(_function(number, "2" if number in changed else "1") for number in numbers)
    return "".join(map(_function, numbers)), MARKER + MARKER.join(hunks) + MARKER, expected


def one_hunk(size):
    return _functions(size, [size // 12])


def hundred_hunks(size):
    return _functions(size, range(0, size // 8, size // 800)[:100])


def near_identical(size):
    rows = [f"    Row({number}, 'pending', 0),\n" for number in range(size)]
    at = size * 2 // 3
    changed = [*rows[:at], f"    Row({at}, 'done', 0),\n", *rows[at + 1 :]]
    snippet = MARKER + "".join(changed[at - 1 : at + 2]) + MARKER
    return "ROWS = [\n" + "".join(rows) + "]\n", snippet, "ROWS = [\n" + "".join(changed) + "]\n"


def identical(size):
    half = "step()\n" * (size // 2)
    snippet = f"{MARKER}step()\nmiddle()\nadded()\nstep()\n{MARKER}"
    return f"{half}middle()\n{half}", snippet, f"{half}middle()\nadded()\n{half}"


def no_match(size):
    hunks = (f"    socket_{letter}.bind(address)\n    socket_{letter}.listen()\n" for letter in "abcdefghij")
    return _functions(size, [])[0], MARKER + MARKER.join(hunks) + MARKER, None


def whole_file(size):
    original, _, expected = _functions(size, range(0, size // 8, 50))
    return original, expected, expected


SHAPES = {make.__name__: make for make in (one_hunk, hundred_hunks, near_identical, identical, no_match, whole_file)}
