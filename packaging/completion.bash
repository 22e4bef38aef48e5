# Completion for flametest and flametest-record. Commands, options and cases are asked of the
# program itself, so they are always those of the installed version.
# shellcheck shell=bash

_flametest_offer() {
    local word
    for word; do
        [[ $word != "$cur"* ]] || COMPREPLY+=("$word")
    done
}

_flametest_offer_lines() {
    local lines
    mapfile -t lines
    _flametest_offer "${lines[@]}"
}

# The bundled adapters' files with the suffix $1.
_flametest_offer_bundled() {
    local path file
    path=$(realpath -- "$(type -P -- "$program")" 2>/dev/null) || return
    for file in "${path%/*/*}"/share/flametest/adapters/*"$1"; do
        [[ ! -e $file ]] || _flametest_offer "$(basename "$file" "$1")"
    done
}

_flametest_offer_cases() {
    local i options=() without_build='s/:.*//;' # builds are offered only after a colon
    [[ $cur != *:* ]] || options=(--all-builds) without_build=''
    for ((i = 2; i < cword; i++)); do
        [[ ${words[i]} != --suite=* ]] || options+=("${words[i]}")
        [[ ${words[i]} != --suite ]] || options+=(--suite "${words[i + 1]}")
    done
    _flametest_offer_lines < <("$program" list --json "${options[@]}" 2>/dev/null |
        grep -oE '"(id|runtime)": *"[^"]*"' | cut -d '"' -f 4 |
        sed "$without_build p; s,/.*,," | sort -u)
    __ltrim_colon_completions "$cur"
}

# Completes an option or its value, going by the help text $1. Fails if the word is neither.
_flametest_option() {
    local takes_value=" $prev(, --[a-z-]+)?=([^[:space:]]+)"
    if [[ $prev == -* && $1 =~ $takes_value ]]; then
        case ${BASH_REMATCH[2]} in
        DIR) _filedir -d ;;
        *FILE*) _filedir ;;
        PID*) _pids ;;
        esac
        case $prev in
        --profiler) _flametest_offer_bundled .yaml ;;
        --baseline) _flametest_offer_bundled .baseline ;;
        --mode) _flametest_offer launch attach system ;;
        --backend) _flametest_offer bpf perf-event ;;
        esac
    elif [[ $cur == -* ]]; then
        _flametest_offer_lines < <(sed -En 's/^  (-., )?(--[a-z-]+).*/\2/p' <<<"$1")
    else
        return 1
    fi
    return 0
}

_flametest() {
    local cur prev words cword program=${1/#\~\//$HOME/}
    _init_completion -s -n : || return
    if ((cword == 1)); then
        _flametest_offer --help --version
        _flametest_offer_lines < <("$program" --help | sed -En 's/^  ([a-z]+) .*/\1/p')
        return
    fi
    _flametest_option "$("$program" "${words[1]}" --help 2>/dev/null)" && return
    case ${words[1]} in
    list | run) _flametest_offer_cases ;;
    verify)
        _filedir
        _flametest_offer_cases
        ;;
    report | diff) _filedir -d ;;
    show) _filedir ;;
    esac
}

_flametest_record() {
    local cur prev words cword i program=${1/#\~\//$HOME/}
    _init_completion -s || return
    for ((i = 1; i < COMP_CWORD; i++)); do
        if [[ ${COMP_WORDS[i]} == -- ]]; then
            _command_offset $((i + 1))
            return
        fi
    done
    _flametest_option "$("$program" --help 2>/dev/null)"
}

complete -F _flametest flametest
complete -F _flametest_record flametest-record
