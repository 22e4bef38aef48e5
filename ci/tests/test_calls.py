"""Which stacks a workload in another language can have, as its build lists them for verify."""
import json
from pathlib import Path

import pytest

from support import flametest, need_tool

PYTHON = """\
# generated: made_*
def spin_long(rounds: int) -> None:
    for _ in range(rounds):
        pass
def pass_on(rounds: int) -> None:
    spin_long(rounds)
def never_called() -> None:
    pass_on(1)
def start_up() -> None:
    pass_on(5)
def made_again() -> None:
    pass
def wrap(inner):
    def wrapper():
        inner()
    return wrapper
@wrap
def is_wrapped() -> None:
    pass_on(2)
async def inner_task():
    spin_long(3)
async def outer_task():
    await inner_task()
class Job:
    def do_step(self) -> None:
        pass_on(4)
start_up()
Job().do_step()
is_wrapped()
outer_task().send(None)
"""
NODE = """\
function spinLong(n) { while (n--); }
const passOn = (n) => spinLong(n);
function neverCalled() { passOn(1); }
class Job { doStep() { passOn(2); } get size() { return passOn(3); } }
async function inTask() { await 0; passOn(4); }
new Job().doStep(new Job().size);
[5].forEach((n) => passOn(n));
inTask();
"""
GO = """\
package main
type job struct{}
//go:noinline
func spinLong[T any](n int) { for ; n > 0; n-- {} }
//go:noinline
func passOn(n int) { spinLong[int](n) }
func helper() { passOn(1) }
//go:noinline
func neverCalled() { passOn(2) }
//go:noinline
func (j *job) step() { defer passOn(3) }
func main() { helper(); new(job).step(); go func() { passOn(4) }() }
"""
JAVA = """\
final class Main {
    static void spinLong(int n) { while (n > 0) { n--; } }
    static void passOn(int n) { spinLong(n); }
    static void neverCalled() { passOn(1); }
    static void choose(int n) { switch (n) { case 1: case 2: case 3: passOn(2); break; default: } }
    static final class Job implements Runnable { public void run() { passOn(3); } }
    public static void main(String[] arguments) { choose(1); new Thread(() -> passOn(4)).start(); }
}
"""

# The tool, the source, stacks that it can have, and stacks that it cannot.
LANGUAGES = {
    "py": ("python3", PYTHON,
           ["<module>;Job.do_step;pass_on;spin_long", "<module>;do_step;pass_on;spin_long",
            "<module>;wrap.<locals>.wrapper;is_wrapped;pass_on;spin_long",
            "<module>;outer_task;gen_send_ex;inner_task;spin_long",
            "<module>;made_again;spin_long"],
           ["<module>;never_called;pass_on;spin_long", "<module>;is_wrapped;spin_long",
            "<module>;do_step;pass_on;nowhere;spin_long", "<module>;start_up",
            "<module>;outer_task;inner_task;inner_task;spin_long"]),
    "js": ("node", NODE,
           ["(anonymous);doStep;passOn;spinLong", "(anonymous);Job.doStep;passOn;spinLong",
            "(anonymous);get size;passOn;spinLong", "inTask;passOn;spinLong",
            "(anonymous);forEach;(anonymous);passOn;spinLong"],
           ["(anonymous);neverCalled;passOn;spinLong", "inTask;spinLong;passOn",
            "inTask;passOn;nowhere;spinLong", "inTask;passOn;passOn;spinLong"]),
    "go": ("go", GO,
           ["main.main;main.helper;main.passOn;main.spinLong[go.shape.int]",
            "main.main;main.passOn;main.spinLong[...]", "main.main.func1;main.passOn;main.spinLong",
            "main.main;main.(*job).step;main.(*job).step.deferwrap1;main.passOn;main.spinLong"],
           ["main.main;main.neverCalled;main.passOn;main.spinLong", "main.main;main.nowhere",
            "main.main;main.helper;main.helper;main.passOn;main.spinLong"]),
    "java": ("javac", JAVA,
             ["Main.main;Main.choose;Main.passOn;Main.spinLong", "Interpreter;Main.spinLong",
              "java/lang/Thread.run;Main$Job.run;Main.passOn;Main.spinLong",
              "java/lang/Thread.run;Main$$Lambda.run;Main.lambda$main$0;Main.passOn;Main.spinLong"],
             ["Main.main;Main.neverCalled;Main.passOn;Main.spinLong", "Main.main;Main.choose",
              "Main.main;Main.passOn;Main.spinLong",
              "Main.main;Main.choose;nowhere;Main.passOn;Main.spinLong"]),
}


def write_case(suffix, source):
    Path("suite/mine").mkdir(parents=True)
    Path(f"suite/mine/x.{suffix}").write_text(source)
    Path("suite/mine/x.yaml").write_text('checks:\n  - {name: any, never: ["_x"]}\n')


def verify(stacks, *options, **keywords):
    return flametest("verify", "--suite", "suite", "mine/x", "-", "--format", "folded", *options,
                     input="".join(f"{stack} 200\n" for stack in stacks), **keywords)


def results(stacks):
    checks = json.loads(verify(stacks, "--json", status=None).stdout)["checks"]
    return {check["name"]: check["result"] for check in checks}


@pytest.mark.parametrize("suffix", LANGUAGES)
def test_only_stacks_that_the_source_allows_pass(suffix):
    tool, source, possible, impossible = LANGUAGES[suffix]
    need_tool(tool)
    write_case(suffix, source)
    verdict = results(possible)
    assert (verdict["profile/call-chain"], verdict["profile/entry-point"]) == ("pass", "pass")
    assert results([*possible, ""]) == verdict, "a sample with no frames has no wrong call"
    assert [stack for stack in impossible
            if results([stack])["profile/call-chain"] != "fail"] == []


def test_a_runtime_of_ones_own_lists_its_calls_in_a_file():
    write_case("sh", "#!/bin/sh\n")
    Path("program").touch()
    Path("program.calls").write_text("function\tstart_up\tx.sh\t1\t2\troot\tstart_up\n"
                                     "calls\t2\t2\twork_hard\n"
                                     "function\twork_hard\tx.sh\t3\t4\t\twork_hard\nloops\t4\t4\n")
    assert "fail" not in verify(["start_up;work_hard"], "--workload", "program", status=None).stdout
    doubled = verify(["start_up;work_hard;work_hard"], "--workload", "program", status=1)
    assert "work_hard is doubled" in doubled.stdout
    Path("program.calls").write_text("\nfunctoin\n")
    refused = verify(["start_up"], "--workload", "program", status=2)
    assert "program.calls:2: unknown row 'functoin'" in refused.stderr
