# A launcher, itself Python, that runs the source from "$out.files" under its own name.
# shellcheck shell=bash disable=SC2034,SC2154  # build-workload sets and reads the variables
tool=${FT_PYTHON:-$(PATH=/usr/bin:$PATH command -v python3 || echo python3)} tool_package=python3

describe_tool() {
    "$tool_path" -S -c 'import sys; print(sys.executable, sys.version)' && echo "${FT_PYTHON:+chosen}"
}

build_program() {
    local interpreter chosen=None
    gather_files "$here/lib/python/flametest.py"
    "$tool_path" -m compileall -q -s "$out.files" -p "$output.files" "$out.files" >&2
    interpreter=$("$tool_path" -c 'import sys; print(sys.executable)') # not a version manager's shim
    [ -z "${FT_PYTHON:-}" ] || chosen=$("$tool_path" -c 'import sys; print(ascii(sys.version))')
    write_launcher "#!$interpreter" 'import os, runpy, sys' \
        'program = os.path.abspath(__file__)' \
        'sys.path.insert(0, program + ".files")' \
        'import flametest' \
        "flametest.case_id, flametest.program = $(quoted_text "$id"), program" \
        "flametest.chosen_version = $chosen" \
        "runpy.run_path(program + $(quoted_text ".files/${source##*/}"), run_name='__main__')"
}
