"""Debian's profilers do on a selection what their baselines say; `make matrix` runs everything."""
import pytest

from runs import Run
from support import need_tool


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
