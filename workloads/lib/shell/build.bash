# Any program can be a workload: this script execs one that speaks the protocol by itself.
# shellcheck shell=bash disable=SC2034,SC2154  # build-workload sets and reads the variables
tool=sh tool_package=dash

describe_tool() {
    :
}

# shellcheck disable=SC2016  # the launcher expands them
build_program() {
    gather_files
    chmod +x "$out.files/${source##*/}"
    local script=.files/${source##*/}
    write_launcher '#!/bin/sh' "FT_CASE=${id@Q} exec \"\$0\"${script@Q}"' "$@"'
}
