"""Files and answers that several tests share."""

MARKER = "# ... existing code ...\n"

GREETING = '"""Greet whoever runs this."""\n\n\ndef main():\n    # show a greeting\n    print("Hello!")\n\n\nmain()\n'
GOODBYE = GREETING.replace("Hello!", "Goodbye!")
_CHANGE = '     # show a greeting\n-    print("Hello!")\n+    print("Goodbye!")\n'
GOODBYES = {
    "wrong line numbers": f"--- a/greeting.py\n+++ b/greeting.py\n@@ -41,3 +41,3 @@\n def main():\n{_CHANGE}",
    "no line numbers": f"@@ ... @@\n{_CHANGE}",
    "whole function": f'{MARKER}def main():\n    # show a greeting\n    print("Goodbye!")\n{MARKER}',
    "body alone": f'    {MARKER}    # show a greeting\n    print("Goodbye!")\n    {MARKER}',
}
LAZY = GOODBYES["whole function"]

SHOP = """\
RATES = {"de": 0.19, "fr": 0.2}


def tax(amount, country):
    rate = RATES[country]
    return amount * rate


def total(items):
    prices = [item.price for item in items]
    return sum(prices)


def receipt(items):
    return f"Total: {total(items)}"
"""
NEW_SHOP = SHOP.replace("sum(prices)", "round(sum(prices), 2)")
#: What an agent leaves when it writes its snippet over the file.
LAZY_SHOP = MARKER + NEW_SHOP[NEW_SHOP.index("def total") : NEW_SHOP.index("\n\ndef receipt")] + MARKER

#: Forty distinct lines, from `v1 = 1` to `v40 = 40`.
VALUES = "".join(f"v{n} = {n}\n" for n in range(1, 41))

#: `retry = 1` stands twice, between the same neighbours.
TWINS = (
    "".join(f"def {name}():\n    connect()\n    retry = 1\n    close()\n\n\n" for name in ("read", "write")) + "go()\n"
)
LAZY_TWIN = f"{MARKER}    connect()\n    retry = 2\n    close()\n{MARKER}"
AMBIGUOUS = "@@ ... @@\n     connect()\n-    retry = 1\n+    retry = 2\n"


def values(*negated):
    return "".join(f"v{n} = {-n if n in negated else n}\n" for n in range(1, 41))


def negate(*numbers, path=None):
    """A diff from `values()` to `values(*numbers)`."""
    header = f"--- a/{path}\n+++ b/{path}\n" if path else ""
    return header + "".join(f"@@ ... @@\n-v{n} = {n}\n+v{n} = -{n}\n" for n in numbers)


def twins(name):
    """TWINS with the one function changed."""
    return TWINS.replace(f"{name}():\n    connect()\n    retry = 1", f"{name}():\n    connect()\n    retry = 2")


def patch(*parts):
    return "*** Begin Patch\n" + "".join(parts) + "*** End Patch\n"


def create(path, text="fresh = True\n"):
    return f"*** Add File: {path}\n" + "".join(f"+{line}\n" for line in text.splitlines())


def update(path, number, moved_to=None):
    move = f"*** Move to: {moved_to}\n" if moved_to else ""
    return f"*** Update File: {path}\n{move}@@\n-v{number} = {number}\n+v{number} = -{number}\n"


def delete(path):
    return f"*** Delete File: {path}\n"


#: One of each action, and the files before and after.
EVERY_ACTION = patch(update("a.py", 3), create("new/deep/b.py"), delete("c.py"), update("d.py", 5, "lib/e.py"))
BEFORE = {"a.py": VALUES, "c.py": "gone = True\n", "d.py": VALUES}
AFTER = {"a.py": values(3), "new/deep/b.py": "fresh = True\n", "lib/e.py": values(5)}


def texts(project):
    return {name: entry[0].decode() for name, entry in project.files().items() if entry}


def lay_out(project, files):
    for name, text in files.items():
        project.write(name, text)
