"""flametest-record's Python frames, under each interpreter that this machine has."""
import functools
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from folded import samples_with, stacks
from support import RECORD, ROOT, run

pytestmark = [pytest.mark.skipif(not RECORD.exists(), reason="flametest-record is not built"),
              pytest.mark.usefixtures("bpf")]
SPIN = """
import time
def spin():
    end = time.thread_time() + 0.15
    while time.thread_time() < end:
        for _ in range(20000):
            pass
"""


@functools.cache
def installed_versions():
    lines = run(ROOT / "workloads/build-workload", "--versions").stdout.splitlines()
    return {tuple(words[:2]): words[2] for line in lines if len(words := line.split(" ", 2)) == 3}


def interpreter(minor):
    """The one that the build of that name has, or else one on PATH that works."""
    path = installed_versions().get(("python", f"3.{minor}")) or shutil.which(f"python3.{minor}")
    if not path or run(path, "-V", status=None).returncode != 0:
        pytest.skip(f"Python 3.{minor} is not installed")
    return path


@pytest.fixture(params=[9, 10, 11, 12, 13, 14, "14t", 15, "15t"])
def python(request):
    return interpreter(request.param)


def record(python, program, *options):
    Path("prögram.py").write_text(SPIN + program)
    done = run(RECORD, "-o", "p.folded", "--counters", "counters.json", *options, "--", python,
               "prögram.py")
    return json.loads(Path("counters.json").read_text())["global"], done.stderr


def test_frames_lie_in_order_among_the_native_ones(python):
    counters, _ = record(python, """
import threading
class Größe:
    def 排序(self):
        sorted([1], key=lambda _: spin())
thread = threading.Thread(target=Größe().排序)
thread.start()
thread.join()""")
    in_order = r"_PyEval_[^;]*;.*Thread.run;(.*;)?Größe.排序;.+;Größe.排序.<locals>.<lambda>;spin"
    if re.search(r"3\.(9|10)\b", python):  # no qualified names, and a native call for each frame
        in_order = ".+".join(f"_PyEval_EvalFrameDefault;{name}"
                             for name in ("run", "排序", "<lambda>", "spin"))
    spinning = [stack for stack in stacks() if "spin" in stack.split(";")]
    assert spinning and all(re.search(in_order, stack) for stack in spinning), spinning
    assert counters["python.complete"] >= samples_with(";spin")


def test_a_line_far_into_a_long_function(python):
    """In a second thread, which without the GIL runs a copy of the instructions."""
    filler = "    x = [1, 2, 3]\n" * 2000
    start = "import threading\nthreading.Thread(target=long).start()"
    Path("long.py").write_text(f"{SPIN}def long():\n{filler}    spin()\n{start}")
    run(RECORD, "-o", "p.pb.gz", "--", python, "long.py")
    shown = run("go", "tool", "pprof", "-raw", "p.pb.gz").stdout
    assert re.search(rf" long \S*long.py:{len(SPIN.splitlines()) + 2002}\b", shown)


def test_a_stack_beyond_the_limit_is_marked_and_counted():
    counters, _ = record(interpreter(11), """
import sys
sys.setrecursionlimit(9000)
def descend(depth):
    descend(depth - 1) if depth else spin()
descend(3000)""")
    cut = sum(count for stack, count in stacks().items()
              if stack.startswith("[unwind-error:truncated]") and "descend;spin" in stack)
    assert 0 < samples_with("descend;spin") == cut <= counters["python.truncated"]


def test_attaching_to_a_running_interpreter():
    program = SPIN + "print(flush=True)\ninput()\nspin()"
    with subprocess.Popen([interpreter(11), "-c", program], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as target:
        target.stdout.readline()
        with subprocess.Popen([RECORD, "-o", "p.folded", "-p", str(target.pid)],
                              stderr=subprocess.PIPE) as profiler:
            assert b"ready" in profiler.stderr.readline()
            target.communicate(b"\n")
            profiler.communicate()
    assert samples_with("<module>;spin") > 0


def assert_none_is_whole(counters):
    assert counters["unwind.no_info"] == samples_with("[unwind-error:no_info]") > 0
    assert all(stack.startswith("[unwind-error:") for stack in stacks() if "_PyEval_" in stack)


def test_an_unknown_version_is_counted_and_said():
    counters, said = record(interpreter(8), "spin()")
    assert counters["python.unknown_version"] > 0 == counters["python.complete"]
    assert "cannot read the frames of a Python before 3.9" in said
    assert samples_with("<module>") == 0
    assert_none_is_whole(counters)


def test_the_backend_without_bpf_says_that_it_reads_no_frames():
    counters, said = record(interpreter(11), "spin()", "--backend", "perf-event")
    assert counters["python.not_read"] > 0 and "python.not_read" in said
    assert_none_is_whole(counters)


def test_each_of_many_functions_that_recur_keeps_its_name():
    """They are more than the profiler remembers within a sample."""
    record(interpreter(11), """
for i in range(100):
    exec(f"def f{i}(laps): return f{(i + 1) % 100}(laps - {int(i == 99)}) if laps else spin()")
f0(2)""", "-F", "199")
    lap = "".join(f"f{i};" for i in range(100))
    spinning = [stack for stack in stacks() if "spin" in stack.split(";")]
    assert spinning and all(f"<module>;{lap}{lap}f0;spin" in stack for stack in spinning)


def spinning_stacks():
    found = [stack for stack in stacks() if "spin" in stack.split(";")]
    assert found
    return found


THROWN_THROUGH_GENERATOR = """
def inner():
    try:
        yield
    except KeyError:
        yield spin()
def outer():
    yield from inner()
def resume(chain):
    next(chain)
    chain.throw(KeyError())
resume(outer())"""


def test_generators_that_throw_passes_do_not_shift_their_callers():
    record(interpreter(10), THROWN_THROUGH_GENERATOR)
    evaluator = "_PyEval_EvalFrameDefault"
    in_order = f"{evaluator};<module>;.+;{evaluator};resume;outer;.+;{evaluator};inner;"
    assert all(re.search(in_order, stack) for stack in spinning_stacks())


def test_a_stack_whose_list_of_frames_ends_early_is_not_whole():
    """In 3.9, throw does not link a generator to its caller."""
    record(interpreter(9), THROWN_THROUGH_GENERATOR)
    assert all(stack.startswith("[unwind-error:") for stack in spinning_stacks())


BORROWED_INTERPRETER = f"""
import threading, _xxsubinterpreters as interpreters
def host(guest):
    interpreters.run_string(guest, {SPIN + "spin()"!r})
thread = threading.Thread(target=host, args=[interpreters.create()])
thread.start()
thread.join()"""


@pytest.mark.parametrize("minor", [11, 12])
def test_a_subinterpreter_that_another_thread_made(minor):
    record(interpreter(minor), BORROWED_INTERPRETER)
    assert all(re.search(";host;.+;<module>;spin", stack) for stack in spinning_stacks())


def test_a_stack_whose_subinterpreter_was_not_found_is_not_whole():
    counters, _ = record(interpreter(10), BORROWED_INTERPRETER)
    assert counters["unwind.stack_unreadable"] >= counters["python.torn"] > 50
    assert all(stack.startswith("[unwind-error:") for stack in stacks() if ";spin" in stack)


@pytest.mark.skipif(os.uname().machine != "x86_64", reason="generated code is read only there")
@pytest.mark.parametrize("minor", [12, 13, 14, 15])
def test_the_trampolines_for_perf_hide_no_caller(minor):
    record(interpreter(minor), """
import os, sys
sys.activate_stack_trampoline("perf")
def outer():
    spin()
    time.sleep(0.1)  # the profiler reads generated code from the live process
outer()
os.remove(f"/tmp/perf-{os.getpid()}.map")""")
    whole = sum(count for stack, count in stacks().items()
                if re.match("_start;.*;<module>;.*;outer;.*;py::spin:.*;spin", stack))
    assert whole > 0.9 * samples_with("py::spin:") > 0, stacks()


def test_helpers_that_are_inlined_into_the_interpreter_call_no_script():
    record(interpreter(14), "spin()")
    assert all(re.search(r"(_PyEval_EvalFrameDefault[^;]*|_TAIL_CALL_\w+);<module>;spin", stack)
               for stack in spinning_stacks())


def test_a_host_that_has_its_own_copy_of_the_type_of_code():
    headers = "/usr/include/python3.11"
    if not os.path.exists(f"{headers}/Python.h"):
        pytest.skip("libpython3.11-dev is not installed")
    Path("host.c").write_text("""#include <Python.h>
int main(int argc, char **argv) { return PyCode_Check(Py_None) || Py_BytesMain(argc, argv); }""")
    run("gcc", f"-I{headers}", "-o", "host", "host.c", "-lpython3.11")
    assert re.search("COPY.*PyCode_Type", run("readelf", "-rW", "host").stdout)
    counters, _ = record("./host", "spin()")
    assert counters["python.complete"] >= samples_with("<module>;spin") > 0
