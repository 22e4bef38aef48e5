"""What the installed perf and gperftools really write, read back by `flametest show`."""
import ctypes.util
import os
import re

import pytest

from support import flametest, in_ci, need_tool, run

PROGRAM = """
__attribute__((noinline)) void inner(void) { for (volatile long i = 0; i < 100000000; i++); }
__attribute__((noinline)) void outer(void) { inner(); __asm__ volatile(""); }
int main(void) { outer(); return 0; }
"""


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    """Its name, which becomes its thread's, looks like a comm and a tid."""
    path = tmp_path_factory.mktemp("program") / "app 12"
    run("gcc", "-O0", "-g", "-x", "c", "-", "-o", path, input=PROGRAM)
    return path


def total(folded, ending=""):
    stacks = (line.rsplit(" ", 1) for line in folded.splitlines())
    return sum(int(count) for stack, count in stacks if stack.endswith(ending))


def perf_script(options=""):
    return run("perf", "script", "-i", "perf.data", *options.split()).stdout


def shown(options=""):
    return flametest("show", "-", input=perf_script(options)).stdout


@pytest.mark.parametrize("chains", [["-g"], []], ids=["chains", "leaves"])
def test_perf_script_with_any_columns(program, chains, tmp_path, monkeypatch):
    need_tool("perf")
    monkeypatch.setenv("HOME", str(tmp_path))
    recorded = run("perf", "record", "--no-bpf-event", "-e", "cpu-clock:u", "-F", 499, *chains,
                   "-o", "perf.data", "--", program, status=None)
    if recorded.returncode != 0 and os.geteuid() != 0:
        pytest.skip("this user may not run perf")
    samples = len(perf_script("-F time").splitlines())
    expected = shown()
    assert total(expected) == samples
    assert total(expected, "main;outer;inner" if chains else "inner") > samples / 2

    for options in ("-F ip,sym", "-F tid,ip,sym,dso", "-F comm,ip,sym,symoff",
                    "-F comm,pid,tid,period,event,ip,sym", "-F comm,time,ip,sym", "-F +misc --ns",
                    "--header --show-mmap-events --show-task-events"):
        folded = shown(options)
        assert (total(folded), total(folded, "inner")) == (samples, total(expected, "inner"))
    # These lack names. With the last, perf stops sorting, and may see a sample before its mapping.
    for options in ("-F tid", "-F comm,tid", "-F comm,ip", "-F event", "--show-round-events"):
        assert total(shown(options)) == samples, options


def test_gperftools_profile_gets_its_names(program):
    if not ctypes.util.find_library("profiler"):
        (pytest.fail if in_ci() else pytest.skip)("gperftools is not installed")
    done = run("env", "LD_PRELOAD=libprofiler.so.0", "CPUPROFILE=cpu", "CPUPROFILE_FREQUENCY=250",
               program)
    folded = flametest("show", "cpu").stdout
    assert total(folded) == int(re.search(r"interrupts/evictions/bytes = (\d+)", done.stderr)[1])
    assert total(folded, "main;outer;inner") > total(folded) / 2
