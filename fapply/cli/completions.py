"""Write the completion scripts for bash, zsh and fish from the commands' own declarations.

    python -m fapply.cli.completions FOLDER

The scripts are static, so a Tab never waits for Python.
"""

from __future__ import annotations

import sys
from pathlib import Path
from shlex import quote
from typing import Any, NamedTuple, get_type_hints

from fapply.cli import COMMANDS, command
from fapply.cli.flags import Function, choices
from fapply.settings import DRAFTS

_NOTICE = "# Written by `fapply --show-completion`. Do not edit."
#: The placeholders that stand for a path, and those that stand for a few words that the type does not list.
_PATHS = ("PATH", "NAME|PATH", "FILE", "FILES")
_WORDS = {"KIND": DRAFTS}


class _Option(NamedTuple):
    #: Empty for the positional argument.
    names: list[str]
    help: str
    valued: bool
    words: tuple[str, ...]
    paths: bool


class _Command(NamedTuple):
    name: str
    options: list[_Option]
    #: What may follow it: a group's subcommands and then their words, or else files.
    words: tuple[str, ...]
    paths: bool


def _option(parameter: Any, callback: Function) -> _Option:
    metavar = parameter.metavar or ""
    words = choices(get_type_hints(callback)[parameter.name]) or _WORDS.get(metavar) or ()
    names = [name for name in (*parameter.opts, *parameter.secondary_opts) if name.startswith("-")]
    if not names and "|" in metavar:
        words = tuple(metavar.strip("[]").split("|"))
    valued = not getattr(parameter, "is_flag", False)
    return _Option(names, parameter.help or "", valued, words, metavar in _PATHS)


def _command(name: str) -> _Command:
    built = command(name)
    inner = getattr(built, "commands", {})
    found = [_option(parameter, each.callback) for each in (built, *inner.values()) for parameter in each.params]
    arguments = [option for option in found if not option.names]
    words = dict.fromkeys([*inner, *(word for argument in arguments for word in argument.words)])
    options = [option for option in found if option.names] + [_Option(["-h", "--help"], "Show help.", False, (), False)]
    return _Command(name, options, tuple(words), any(argument.paths for argument in arguments))


def _valued(commands: list[_Command]) -> list[str]:
    """Apply's options may stand before a subcommand, and their values must not be taken for one."""
    return [name for option in commands[0].options if option.valued for name in option.names]


def _bash(commands: list[_Command]) -> str:
    cases = []
    for each in commands:
        for option in (option for option in each.options if option.valued):
            pattern = "|".join(f"{each.name}:{name}" for name in option.names)
            cases.append(f"        {pattern}) words={quote(' '.join(option.words))} paths={int(option.paths)} ;;")
        names = " ".join(name for option in each.options for name in option.names)
        cases.append(
            f"        {each.name}:*) words={quote(' '.join(each.words))} paths={int(each.paths)}\n"
            f"            [[ $current == -* ]] && words={quote(names)} paths=0 ;;"
        )
    body = "\n".join(cases)
    return f"""{_NOTICE}

_fapply() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} command= first=1 words paths i
    # Bash splits --color=never into three words.
    [[ $current == = ]] && current=
    [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    for ((i = 1; i < COMP_CWORD; i++)); do
        case ${{COMP_WORDS[i]}} in
            {"|".join(_valued(commands))}) [[ ${{COMP_WORDS[++i]}} == = ]] && ((++i)) ;;
            -*) ;;
            {"|".join(COMMANDS)}) command=${{COMP_WORDS[i]}} first=0; break ;;
            *) first=0; break ;;
        esac
    done
    case ${{command:-apply}}:$previous in
{body}
    esac
    ((first && i == COMP_CWORD)) && [[ $current != -* ]] && words={quote(" ".join(COMMANDS))}
    COMPREPLY=($(compgen -W "$words" -- "$current"))
    if ((paths)); then
        compopt -o filenames 2>/dev/null
        local path
        while IFS= read -r path; do COMPREPLY+=("$path"); done < <(compgen -f -- "$current")
    fi
}}

complete -F _fapply fapply
"""


def _zsh(commands: list[_Command]) -> str:
    def action(words: tuple[str, ...], paths: bool) -> str:
        return "_files" if paths else f"({' '.join(words)})" if words else " "

    cases = []
    for each in commands:
        specifications = [
            f"*{name}{'=' * option.valued}[{option.help.replace(']', ')').replace('[', '(')}]"
            + f":value:{action(option.words, option.paths)}" * option.valued
            for option in each.options
            for name in option.names
        ]
        if each.words or each.paths:
            specifications.append(f"*:argument:{action(each.words, each.paths)}")
        lines = "".join(f" \\\n            {quote(specification)}" for specification in specifications)
        cases.append(f"        {each.name}) _arguments -s{lines} ;;")
    body = "\n".join(cases)
    described = "".join(f"\n        {quote(f'{name}:{summary}')}" for name, summary in COMMANDS.items())
    return f"""#compdef fapply
{_NOTICE}

_fapply() {{
    local command=apply i
    local -a commands=({described}
    )
    for ((i = 2; i < CURRENT; i++)); do
        case $words[i] in
            {"|".join(_valued(commands))}) ((++i)) ;;
            -*) ;;
            {"|".join(COMMANDS)}) command=$words[i]; words[i]=(); ((CURRENT--)); i=0; break ;;
            *) break ;;
        esac
    done
    ((i == CURRENT)) && [[ $PREFIX != -* ]] && _describe command commands
    case $command in
{body}
    esac
    ((compstate[nmatches]))
}}

if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _fapply "$@"; else compdef _fapply fapply; fi
"""


def _fish(commands: list[_Command]) -> str:
    lines = [f"complete -c fapply -n '__fapply_in none' -a {name} -d {quote(text)}" for name, text in COMMANDS.items()]
    for each in commands:
        start = f"complete -c fapply -n '__fapply_in {each.name}{' none' * (each.name == 'apply')}'"
        if each.words or each.paths:
            lines.append(f"{start} {'-F' if each.paths else '-a ' + quote(' '.join(each.words))}")
        for option in each.options:
            names = " ".join(f"-l {name[2:]}" if name[1] == "-" else f"-s {name[1:]}" for name in option.names)
            value = " -r -F" if option.paths else f" -x -a {quote(' '.join(option.words))}" if option.valued else ""
            lines.append(f"{start} {names}{value} -d {quote(option.help)}")
    body = "\n".join(lines)
    return f"""{_NOTICE}

function __fapply_in
    set -l words (commandline -opc)[2..]
    set -l command none
    while set -q words[1]
        if contains -- $words[1] {" ".join(_valued(commands))}
            set -e words[1]
        else if not string match -q -- '-*' $words[1]
            contains -- $words[1] {" ".join(COMMANDS)}; and set command $words[1]; or set command apply
            break
        end
        set -e words[1]
    end
    contains $command $argv
end

complete -c fapply -f
{body}
"""


def script(shell: str) -> str:
    return {"bash": _bash, "zsh": _zsh, "fish": _fish}[shell]([_command(name) for name in COMMANDS])


def scripts() -> dict[str, str]:
    """By the file name that each shell looks for."""
    return {"fapply.bash": script("bash"), "_fapply": script("zsh"), "fapply.fish": script("fish")}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for file, text in scripts().items():
        (folder / file).write_text(text)
