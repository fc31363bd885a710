"""Jobs for a real model or its tokenizer."""

from fapply.model.writer import Job

NAMES = ["apples", "pears", "plums", "figs", "dates", "limes", "melons", "grapes", "lemons", "olives", "beans", "leeks"]
MARKER = "# ... existing code ..."


def function(name, price=None):
    return (
        f"def price_of_{name}(count):\n"
        f'    """What so many {name} cost."""\n'
        f"    if count < 0:\n"
        f'        raise ValueError("cannot sell fewer than no {name}")\n'
        f"    return count * {price or len(name)}"
    )


def module(*functions):
    return "\n\n\n".join(functions)


CODE = module(*map(function, NAMES))
MERGED = CODE.replace(function("limes"), function("limes", 99))
PRICES = Job(CODE, f"{MARKER}\n{function('limes', 99)}\n{MARKER}", (MERGED,))
