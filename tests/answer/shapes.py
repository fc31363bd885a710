"""Write a tool call in each wire shape."""

import json

from tests.answer.support import fence


def each(form, arguments):
    return "".join(form.format(*pair) for pair in arguments.items())


SHAPES = {
    "json": lambda tool, given: json.dumps({"name": tool, "input": given}),
    "fenced": lambda tool, given: fence(json.dumps({"tool": tool, "args": given}, indent=2) + "\n", "json"),
    "openai": lambda tool, given: json.dumps(
        {"role": "assistant", "tool_calls": [{"id": "1", "function": {"name": tool, "arguments": json.dumps(given)}}]}
    ),
    "anthropic": lambda tool, given: json.dumps(
        [{"type": "text", "text": "Done."}, {"type": "tool_use", "name": tool, "input": given}], indent=1
    ),
    "hermes": lambda tool, given: f"<tool_call>\n{json.dumps({'name': tool, 'arguments': given})}\n</tool_call>",
    "llama": lambda tool, given: f"<function={tool}>{json.dumps(given)}</function>",
    "mistral": lambda tool, given: f"[TOOL_CALLS]{tool}[ARGS]{json.dumps(given)}",
    "qwen": lambda tool, given: (
        f"<tool_call>\n<function={tool}>\n"
        + each("<parameter={}>\n{}\n</parameter>\n", given)
        + "</function>\n</tool_call>"
    ),
    "glm": lambda tool, given: (
        f"<tool_call>{tool}" + each("<arg_key>{}</arg_key><arg_value>{}</arg_value>", given) + "</tool_call>"
    ),
    "invoke": lambda tool, given: (
        f'<function_calls>\n  <invoke name="{tool}">\n'
        + each('    <parameter name="{}">{}</parameter>\n', given)
        + "  </invoke>\n</function_calls>"
    ),
    "dsml": lambda tool, given: (
        f'<｜DSML｜invoke name="{tool}">\n'
        + each('<｜DSML｜parameter name="{}" string="true">{}</｜DSML｜parameter>\n', given)
        + "</｜DSML｜invoke>"
    ),
    "harmony": lambda tool, given: (
        f"<|channel|>commentary to=functions.{tool} <|constrain|>json<|message|>{json.dumps(given)}<|call|>"
    ),
    "gemini": lambda tool, given: fence(f"print(default_api.{tool}({each('{}={!r}, ', given)}))\n", "tool_code"),
    "cline": lambda tool, given: f"<{tool}>\n" + each("<{0}>{1}</{0}>\n", given) + f"</{tool}>",
}
