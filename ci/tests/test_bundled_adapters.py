"""Debian's profilers do on a selection what their baselines say; `make matrix` runs everything."""
import os
import subprocess
from pathlib import Path

import pytest

from runs import CONTROL, Run
from support import FLAMETEST, need_tool


@pytest.mark.parametrize("adapter, tool, passes, fails", [
    ("perf-fp", "perf", "lifecycle/threads-before-attach", "unwinding/noreturn-last-call"),
    ("perf-dwarf", "perf", "lifecycle/main-thread-exit", "lifecycle/attach-after-main-exit"),
    ("bpftrace", "bpftrace", "lifecycle/threads-after-attach", "mappings/dlclose-reuse"),
    ("gperftools", "env", "mappings/path-with-spaces", "harm/dl-iterate-phdr"),
    ("reference-perf-event", "env", "lifecycle/many-threads", "unwinding/huge-frame"),
])
def test_an_adapter_matches_its_baseline(bpf, adapter, tool, passes, fails):
    need_tool(tool)
    run = Run(passes, fails, "--profiler", adapter, "--baseline", adapter, "--strict")
    assert (run.result(passes), run.failed(passes)) == ("pass", set())
    assert run.failed(fails)


SAMPLY = """#!/bin/bash
case $* in
--version | *'-- true') ;;
'record --help') echo '      FLAG' ;;
'record --save-only FLAG -r '*)
    exec flametest-record --backend perf-event -F "$5" -o "$7" "${@:8}" ;;
*) exit 2 ;;
esac
"""


@pytest.mark.parametrize("flag", ["--unstable-presymbolicate", "--presymbolicate"])
def test_samply_gets_the_flag_that_its_version_knows(flag, monkeypatch):
    Path("samply").write_text(SAMPLY.replace("FLAG", flag))
    Path("samply").chmod(0o755)
    monkeypatch.setenv("PATH", os.getcwd(), prepend=":")
    assert Run(CONTROL, "--profiler", "samply", "--mode", "launch").result(CONTROL) == "pass"


def test_a_profiler_that_reports_the_hosts_pids_is_told_of_the_pid_namespace():
    profile = "my-app 4000000/4000000 1.0: cpu-clock:\n\t401000 chain_leaf (/my-app)\n\n"
    Path("host.txt").write_text(profile)
    command = ["unshare", "--pid", "--fork", "--mount", "--mount-proc"]
    if subprocess.run([*command, "true"]).returncode != 0:
        pytest.skip("this user cannot make a pid namespace")
    done = subprocess.run([*command, FLAMETEST, "run", CONTROL, "--launch", "{command}",
                           "--export", "cat host.txt"], capture_output=True, text=True)
    assert done.returncode == 3 and "running in a pid namespace" in " ".join(done.stdout.split())
