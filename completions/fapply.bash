# Written by `fapply --show-completion`. Do not edit.

_fapply() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command= first=1 words paths i
    # Bash splits --color=never into three words.
    [[ $current == = ]] && current=
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    for ((i = 1; i < COMP_CWORD; i++)); do
        case ${COMP_WORDS[i]} in
            --from|--pick|--instruction|--lines|--encoding|--strategy|--model|--draft|--draft-tokens|--ngram|--draft-model|--draft-layer|--endpoint|--endpoint-model|--color|--show-completion) [[ ${COMP_WORDS[++i]} == = ]] && ((++i)) ;;
            -*) ;;
            apply|undo|log|scan|repair|model|serve|mcp|bench|doctor) command=${COMP_WORDS[i]} first=0; break ;;
            *) first=0; break ;;
        esac
    done
    case ${command:-apply}:$previous in
        apply:--from) words='' paths=1 ;;
        apply:--pick) words='' paths=0 ;;
        apply:--instruction) words='' paths=0 ;;
        apply:--lines) words='' paths=0 ;;
        apply:--encoding) words='' paths=0 ;;
        apply:--strategy) words='auto diff ast model' paths=0 ;;
        apply:--model) words='' paths=1 ;;
        apply:--draft) words='guided lookup model pld+ pld+attention none' paths=0 ;;
        apply:--draft-tokens) words='' paths=0 ;;
        apply:--ngram) words='' paths=0 ;;
        apply:--draft-model) words='' paths=1 ;;
        apply:--draft-layer) words='' paths=0 ;;
        apply:--endpoint) words='' paths=0 ;;
        apply:--endpoint-model) words='' paths=0 ;;
        apply:--color) words='auto always never' paths=0 ;;
        apply:--show-completion) words='bash zsh fish' paths=0 ;;
        apply:*) words='' paths=1
            [[ $current == -* ]] && words='--from --clipboard -n --dry-run --stdout --stage --cached -p --patch --pick --force --partial --strict --no-strict --instruction --lines --whole --encoding --strategy --no-model --model --draft --draft-tokens --ngram --draft-model --draft-layer --window --no-window --endpoint --endpoint-model --json -q --quiet -v --verbose --color --show-completion --version -h --help' paths=0 ;;
        undo:--color) words='auto always never' paths=0 ;;
        undo:*) words='' paths=0
            [[ $current == -* ]] && words='-n --dry-run --json -q --quiet --color -h --help' paths=0 ;;
        log:--last) words='' paths=0 ;;
        log:--color) words='auto always never' paths=0 ;;
        log:*) words='' paths=0
            [[ $current == -* ]] && words='--all -p --patch --last --json --color -h --help' paths=0 ;;
        scan:--against) words='' paths=0 ;;
        scan:*) words='' paths=1
            [[ $current == -* ]] && words='--against --json -q --quiet -h --help' paths=0 ;;
        repair:--pick) words='' paths=0 ;;
        repair:--encoding) words='' paths=0 ;;
        repair:--model) words='' paths=1 ;;
        repair:--color) words='auto always never' paths=0 ;;
        repair:*) words='' paths=1
            [[ $current == -* ]] && words='-n --dry-run --pick --force --partial --strict --no-strict --encoding --no-model --model --json -q --quiet --color -h --help' paths=0 ;;
        model:*) words='pull list stop remove 1.5b 7b' paths=0
            [[ $current == -* ]] && words='--json -h --help' paths=0 ;;
        serve:--host) words='' paths=0 ;;
        serve:--port) words='' paths=0 ;;
        serve:--strategy) words='auto model' paths=0 ;;
        serve:--model) words='' paths=1 ;;
        serve:--draft) words='guided lookup model pld+ pld+attention none' paths=0 ;;
        serve:--draft-tokens) words='' paths=0 ;;
        serve:--ngram) words='' paths=0 ;;
        serve:--draft-model) words='' paths=1 ;;
        serve:--draft-layer) words='' paths=0 ;;
        serve:--endpoint) words='' paths=0 ;;
        serve:--endpoint-model) words='' paths=0 ;;
        serve:*) words='' paths=0
            [[ $current == -* ]] && words='--host --port --strategy --strict --no-strict --model --no-model --draft --draft-tokens --ngram --draft-model --draft-layer --window --no-window --endpoint --endpoint-model -h --help' paths=0 ;;
        mcp:--root) words='' paths=1 ;;
        mcp:--strategy) words='auto model' paths=0 ;;
        mcp:--model) words='' paths=1 ;;
        mcp:--endpoint) words='' paths=0 ;;
        mcp:--endpoint-model) words='' paths=0 ;;
        mcp:*) words='' paths=0
            [[ $current == -* ]] && words='--root --strategy --strict --no-strict --model --no-model --endpoint --endpoint-model -h --help' paths=0 ;;
        bench:--model) words='' paths=1 ;;
        bench:--cases) words='' paths=1 ;;
        bench:--sizes) words='' paths=0 ;;
        bench:--draft) words='' paths=0 ;;
        bench:--draft-tokens) words='' paths=0 ;;
        bench:--ngram) words='' paths=0 ;;
        bench:--draft-model) words='' paths=1 ;;
        bench:--draft-layer) words='' paths=0 ;;
        bench:*) words='' paths=0
            [[ $current == -* ]] && words='--model --replay --cases --sizes --draft --draft-tokens --ngram --draft-model --draft-layer --json -h --help' paths=0 ;;
        doctor:--model) words='' paths=1 ;;
        doctor:*) words='' paths=0
            [[ $current == -* ]] && words='--model --json -h --help' paths=0 ;;
    esac
    ((first && i == COMP_CWORD)) && [[ $current != -* ]] && words='apply undo log scan repair model serve mcp bench doctor'
    COMPREPLY=($(compgen -W "$words" -- "$current"))
    if ((paths)); then
        compopt -o filenames 2>/dev/null
        local path
        while IFS= read -r path; do COMPREPLY+=("$path"); done < <(compgen -f -- "$current")
    fi
}

complete -F _fapply fapply
