# Reads a runtime.yaml for build-workload and ci/setup. flametest itself checks it.
# shellcheck shell=bash

# read_manifest FILE: fills the map `manifest`. A list becomes words with spaces between them.
read_manifest() {
    local line words word key=_
    declare -gA manifest=()
    while IFS= read -r line || [ -n "$line" ]; do
        line=" ${line#$'\xef\xbb\xbf'}"
        line=${line%%[[:space:]]#*}
        read -ra words <<<"${line//[][{\},\"\'$'\r']/ }"
        for word in "${words[@]}"; do
            case $word in
            [a-z]*:) key=${word%:} ;;
            - | ... | ---) ;;
            *) manifest[$key]+=${manifest[$key]:+ }$word ;;
            esac
        done
    done <"$1"
}

# read_table FILE: prints the rows of a builds.txt, with no spaces around their columns.
read_table() {
    sed -E '/^\s*(#|$)/d; s/\s*\|\s*/|/g; s/^\s+|\s+$//g' "$1" | awk 1
}

# Where `ci/setup runtimes` installs each version, as RUNTIME-VERSION.
runtimes_folder() {
    realpath -ms -- "${FLAMETEST_RUNTIMES:-/opt/flametest-runtimes}"
}
