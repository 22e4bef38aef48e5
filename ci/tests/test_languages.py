"""A user's own cases in each language, and adapters that claim only some runtimes."""
import json
import os
import re
import shutil
from pathlib import Path

import pytest

from runs import CONTROL, Run, write_adapter
from support import ROOT, flametest, need_tool, run

# The tool, the variable that names another, its package, the workload, and a further source.
LANGUAGES = {
    "cc": ("g++", None, "g++", """// sources: helper.cc
#include <flametest/workload.h>
int answer();
int main(int argc, char **argv) {
    ft_start(argc, argv); ft_gate(); ft_fact("answer", answer());
    FT_PHASE("work", rounds) FT_SPIN(rounds);
    ft_finish();
}""", "int answer() { return 41; }"),
    "rs": ("rustc", "FT_RUSTC", "rustc", """mod helper;
fn main() {
    let workload = flametest::start!();
    workload.gate();
    workload.fact("answer", helper::ANSWER);
    for rounds in workload.phase("work") { flametest::spin!(rounds); }
    workload.finish();
}""", "pub const ANSWER: i64 = 41;"),
    "go": ("go", "FT_GO", "golang-go", """// sources: helper.go
package main
import "flametest"
func main() {
    w := flametest.Start(); w.Gate(); w.Fact("answer", answer)
    w.Phase("work", func(rounds int) { for i := 0; i < rounds; i++ {} })
    w.Finish()
}""", "package main\nconst answer = 41"),
    "py": ("python3", "FT_PYTHON", "python3", """# sources: helper.py
import flametest, helper
with flametest.Case() as case:
    case.gate()
    case.fact("answer", helper.ANSWER)
    for rounds in case.phase("work"):
        sum(range(rounds))
""", "ANSWER = 41"),
    "js": ("node", "FT_NODE", "nodejs", """// sources: helper.js
require('flametest').run((w) => {
    w.gate(); w.fact('answer', require('./helper.js'));
    w.phase('work', (rounds) => { while (rounds--); });
});""", "module.exports = 41;"),
    "java": ("javac", "FT_JAVAC", "default-jdk-headless", """// sources: helper.java
class Main {
    public static void main(String[] words) throws Exception {
        flametest.Workload.run(words, w -> {
            w.gate(); w.fact("answer", Helper.answer());
            w.phase("work", rounds -> { while (rounds-- > 0) { } });
        });
    }
}""", "class Helper { static int answer() { return 41; } }"),
}
EXPECTATION = "checks: [{name: sampled, phase: work, stack: ['*']}]\n"


def write_case(suffix, newline="\n", mark=""):
    folder = Path("my suite/mine")
    folder.mkdir(parents=True)
    (folder / "case.yaml").write_text(EXPECTATION)
    for name, text in zip(("case", "helper"), LANGUAGES[suffix][3:]):
        (folder / f"{name}.{suffix}").write_text(mark + text, newline=newline)
    return folder


def build():
    flametest("run", "--suite", "my suite", "mine/case", "--dry-run")
    return json.loads(flametest("list", "--json", "--suite", "my suite", "mine").stdout)[0]["path"]


def truth_of(program, status=0):
    run(program, "--cpu-ms", 20, "--seed", 7, "--truth", "truth.json", status=status)
    return json.loads(Path("truth.json").read_text())


@pytest.mark.parametrize("suffix", LANGUAGES)
def test_a_case_runs_by_hand_and_is_rebuilt_when_a_source_changes(suffix):
    need_tool(LANGUAGES[suffix][0])
    folder = write_case(suffix, newline="\r\n", mark="" if suffix == "java" else "\ufeff")
    program = build()
    truth = truth_of(program)
    assert (truth["case"], truth["seed"], truth["facts"]["answer"]) == ("mine/case", 7, 41)
    assert truth["phases"][0]["cpu_ns"] >= 20e6

    built = os.stat(program).st_ino
    assert os.stat(build()).st_ino == built
    (folder / f"helper.{suffix}").write_text(LANGUAGES[suffix][4].replace("41", "42"))
    assert truth_of(build())["facts"]["answer"] == 42


def test_a_build_in_rust_writes_nothing_into_the_current_folder():
    """Builds that run at once would take each other's files there. Not even root can in /proc."""
    need_tool("rustc")
    run(ROOT / "workloads/build-workload", ROOT / "workloads/rust/v0-names.rs",
        Path("it").resolve(), cwd="/proc", timeout=300)
    assert "rust/v0-names" in run("./it", "--help").stdout


def test_a_file_that_the_flags_of_rust_name_is_an_input():
    need_tool("rustc")
    source, script = write_case("rs") / "case.rs", Path("names.ld").resolve()
    source.write_text(f"// build: -C link-arg={script}\n{source.read_text()}")
    for name in "first", "second":
        script.write_text(f"{name} = 1;\n")
        assert name in run("nm", build()).stdout.split()


def test_java_says_that_it_cannot_be_built_into_a_path_with_a_colon():
    need_tool("javac")
    said = run(ROOT / "workloads/build-workload", write_case("java") / "case.java", "a:b/case",
               status=1).stderr
    assert "a:b/case: a Java class path cannot hold a colon" in said


def write_program(name, line):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(f"#!/bin/sh\n{line}\n")
    Path(name).chmod(0o755)
    return str(Path(name).resolve())


def test_rustups_rustc_is_used_from_another_home(monkeypatch):
    need_tool("rustc")
    real = run("rustc", "--print", "sysroot").stdout.strip() + "/bin/rustc"
    write_program("user/.rustup/toolchains/stable/rustc", f'exec {real} "$@"')
    proxy = 'exec "${RUSTUP_HOME:-$HOME/.rustup}"/toolchains/stable/rustc "$@"'
    monkeypatch.setenv("FT_RUSTC", write_program("user/.cargo/bin/rustc", proxy))
    monkeypatch.setenv("HOME", os.getcwd())
    monkeypatch.delenv("RUSTUP_HOME", raising=False)
    write_case("rs")
    assert truth_of(build())["status"] == "ok"


def test_a_javac_behind_a_wrapper_brings_its_own_jvm(monkeypatch):
    need_tool("javac")
    write_program("other/bin/java", "exit 9")
    monkeypatch.setenv("FT_JAVAC", write_program("other/bin/javac", 'exec javac "$@"'))
    write_case("java")
    assert truth_of(build())["status"] == "ok"


@pytest.mark.parametrize("suffix, tool, variable, pretence", [
    ("py", "/usr/bin/python3", "FT_PYTHON",
     ["-c", "import runpy, sys; sys.version = '3.99.0 (other)'; del sys.argv[0];"
            "runpy.run_path(sys.argv[0], run_name='__main__')"]),
    ("js", "node", "FT_NODE",
     ["-e", "Object.defineProperty(process, 'version', {value: 'v3.99.0'});"
            "process.execArgv = []; require(process.argv[1])"]),
])
def test_a_launcher_with_another_interpreter_than_the_chosen_one_is_an_error(
        suffix, tool, variable, pretence, monkeypatch):
    need_tool(tool)
    write_case(suffix)
    options = ["--cpu-ms", 1, "--truth", "truth.json"]
    run(tool, *pretence, build(), *options)
    monkeypatch.setenv(variable, tool)
    run(tool, build(), *options)
    run(tool, *pretence, build(), *options, status=99)
    reason = json.loads(Path("truth.json").read_text())["reason"]
    assert all(word in reason for word in (variable, "3.99.0", "{interpreter}"))


def test_a_case_follows_a_shim_to_another_interpreter(monkeypatch):
    monkeypatch.setenv("FT_PYTHON", write_program("shim", 'exec "$CHOICE" "$@"'))
    write_case("py")
    for name in "one", "two":
        monkeypatch.setenv("CHOICE", shutil.copy("/usr/bin/python3", os.path.abspath(name)))
        assert Path(build()).read_text().startswith(f"#!{os.environ['CHOICE']}\n")


def test_runs_with_different_tools_do_not_share_a_program(monkeypatch):
    write_case("py")
    usual = build()
    monkeypatch.setenv("FT_PYTHON", "/usr/bin/python3")
    assert build() != usual


def test_a_launcher_starts_the_interpreter_that_the_case_needs():
    need_tool("node")
    done = Run("node/renamed-binary", "--profiler", "node-cpu-prof", status=None)
    case = done.cases["node/renamed-binary"]
    assert done.check(case["id"], "workload-survives")["result"] == "pass" and case["samples"] > 0
    assert case["runtime_version"] == run("node", "-p", "process.versions.node").stdout.strip()


@pytest.mark.parametrize("suffix", [suffix for suffix in LANGUAGES if LANGUAGES[suffix][1]])
def test_a_missing_toolchain_is_a_skip_that_names_its_package(suffix, monkeypatch):
    _, variable, package, *_ = LANGUAGES[suffix]
    monkeypatch.setenv(variable, "no-such-tool")
    write_case(suffix)
    assert f"install {package}" in truth_of(build(), status=77)["reason"]


def test_a_missing_tool_is_a_skip_under_a_launcher_that_starts_an_interpreter(monkeypatch):
    monkeypatch.setenv("FT_PYTHON", "no-such-tool")
    done = Run("python/control", "--runtimes", "python", "--launch", "python3 {command}",
               status=None)
    assert done.result("python/control") == "skip"
    assert "install python3" in done.cases["python/control"]["message"]
    assert done.cases["python/control"]["command"].startswith("env FT_PYTHON=no-such-tool ")


def test_a_runtime_without_its_toolchain_does_not_spoil_the_run(bpf, monkeypatch):
    monkeypatch.setenv("FT_NODE", "no-such-tool")
    done = Run(CONTROL, "node/renamed-binary")
    assert [case["result"] for case in done.cases.values()] == ["pass", "skip", "skip"]


@pytest.mark.parametrize("suffix", ["py", "js"])
def test_a_syntax_error_is_shown_with_its_place(suffix):
    (write_case(suffix) / f"case.{suffix}").write_text("\n(]\n")
    said = flametest("run", "--suite", "my suite", "mine/case", "--dry-run", status=2).stderr
    assert re.search(rf"case\.{suffix}(:|\", line )2", said), said


def test_a_misspelt_function_is_refused(bpf):
    (write_case("py") / "case.yaml").write_text("checks: [{name: gone, never: [hepler]}]")
    assert "did you mean 'helper'" in flametest("run", "--suite", "my suite", "mine/case",
                                                status=2).stdout.replace("\n", " ")


def test_a_workload_without_an_expectation_is_refused_but_a_tool_is_not():
    folder = write_case("py")
    (folder / "generate.py").write_text("print('a tool for the flametest cases')")
    flametest("list", "--suite", "my suite")
    (folder / "other.py").write_text("import flametest")
    said = flametest("list", "--suite", "my suite", status=2).stderr
    assert "other.py has no expectation" in said


def test_any_program_can_be_a_workload(bpf):
    page = (ROOT / "docs/writing-a-case.md").read_text()
    example = re.search(r"```sh\n(#!/bin/sh.*?)```", page, re.S)
    Path("suite/mine").mkdir(parents=True)
    Path("suite/mine/case.sh").write_text(example[1])
    Path("suite/mine/case.yaml").write_text(
        "checks: [{name: in-the-shell, of: ['*'], never: ['*@no-such.so']}]")
    assert Run("--suite", "suite", "mine/case").result("mine/case") == "pass"


def test_an_adapter_that_says_nothing_claims_only_native_code(bpf):
    done = Run(CONTROL, "python/fork", "go/control",
               "--launch", "flametest-record -F {hz} -o {profile} -- {command}")
    assert [case["result"] for case in done.cases.values()] == ["pass", *["unsupported"] * 2]
    assert "does not claim the runtime python" in done.stdout


def test_a_profiler_for_python_alone_meets_no_native_control(bpf):
    done = Run("python/control", "lines/call-site", "--runtimes", "python",
               "--launch", "flametest-record -F {hz} -o {profile} -- {command}")
    assert {name: case["result"] for name, case in done.cases.items()} == {
        "python/control": "pass", "lines/call-site": "unsupported"}


def test_a_control_that_is_broken_stops_only_its_own_runtime(bpf):
    script = ('case $1 in */python/*) exit 9 ;; esac; '
              'exec flametest-record -F {hz} -o "$0" -- "$@"')
    adapter = write_adapter(launch=["sh", "-c", script, "{profile}", "{command}"],
                            runtimes=["native", "python"])
    done = Run("lines/leaf-line", "python/fork", "--profiler", adapter, status=3)
    assert {name: case["result"] for name, case in done.cases.items()} == {
        CONTROL: "pass", "python/control": "broken", "lines/leaf-line": "pass"}
    assert "no python case was judged" in done.cases["python/control"]["message"]


@pytest.mark.parametrize("mode", ["attach", "system"])
def test_the_environment_reaches_a_workload_that_the_harness_starts(bpf, mode):
    need_tool("node")
    assert Run("node/control", "--mode", mode).result("node/control") == "pass"
    assert not list(Path().glob("isolate-*"))


@pytest.mark.parametrize("mode", ["launch", "attach"])
def test_the_environment_has_the_same_values_as_the_command(mode):
    """The loader writes a file for each process there."""
    record = ["flametest-record", "--backend", "perf-event", "-F", "{hz}", "-o", "{profile}"]
    adapter = write_adapter(
        launch=[*record, "--", "{command}"], attach=[*record, "-p", "{pid}"],
        ready={"output": "ready"},
        environment={"LD_DEBUG": "statistics", "LD_DEBUG_OUTPUT": "{dir}/at-{hz}"})
    Run(CONTROL, "--profiler", adapter, "--mode", mode)
    assert list(Path("out/cases").rglob("at-997.*"))


def test_a_runtime_can_have_a_longer_warm_up():
    adapter = write_adapter(launch=["{command}"], runtimes=["native", "python"],
                            warmup_ms={"all": 5, "python": 70})
    shown = flametest("run", CONTROL, "python/control", "--profiler", adapter, "--dry-run").stdout
    assert re.findall(r"--warmup-ms (\d+)", shown) == ["5", "70"]


@pytest.mark.parametrize("keys, message", [
    ({"runtimes": ["pyton"]}, "python"), ({"runtimes": []}, "is empty"),
    ({"environment": ["A=b"]}, "takes a map"), ({"environment": {"A=b": "c"}}, "no name of"),
])
def test_bad_keys_are_refused_with_their_line(keys, message):
    adapter = write_adapter(launch=["{command}"], **keys)
    said = flametest("run", "--profiler", adapter, status=2).stderr
    assert re.search(r"adapter.yaml:\d", said) and message in said
