# A launcher, itself Python, that runs the source from "$out.files" under its own name.
# shellcheck shell=bash disable=SC2034,SC2154  # build-workload sets and reads the variables
tool=${FT_PYTHON:-$(PATH=/usr/bin:$PATH command -v python3 || echo python3)} tool_package=python3

build_program() {
    local interpreter
    gather_files "$here/lib/python/flametest.py"
    "$tool_path" -m compileall -q -s "$out.files" -p "$output.files" "$out.files" >&2
    interpreter=$("$tool_path" -c 'import sys; print(sys.executable)') # not a version manager's shim
    write_launcher "#!$interpreter" 'import os, runpy, sys' \
        'program = os.path.abspath(__file__)' \
        'sys.path.insert(0, program + ".files")' \
        'import flametest' \
        "flametest.case_id, flametest.program = $(quoted_text "$id"), program" \
        "runpy.run_path(program + $(quoted_text ".files/${source##*/}"), run_name='__main__')"
}
