"""Every way of connecting a profiler: flags, adapter keys and the three modes."""
import subprocess
import sys
from pathlib import Path

import pytest

from runs import CONTROL, MOCKS, PLAIN_CASE, READY, RECORD_COMMAND, Run, write_adapter
from support import WORKLOADS, flametest, need_tool

RECORD = RECORD_COMMAND.split()
LAUNCH = [*RECORD, "--", "{command}"]
AS_FOLDED = {"export": ["flametest", "show", "{profile}"], "format": "folded"}
ATTACH = [*RECORD, "-p", "{pid}"]


def test_launch_and_attach_need_no_file():
    launched = Run(CONTROL, "--launch", RECORD_COMMAND + " -- {command}")
    assert launched.cases[CONTROL]["mode"] == "launch"
    attached = Run(CONTROL, "--attach", RECORD_COMMAND + " -p {pid}", "--ready", READY)
    assert attached.cases[CONTROL]["mode"] == "attach"


@pytest.mark.parametrize("keys", [
    pytest.param({"launch": ["sh", "-c", RECORD_COMMAND + " -- {command}"]}, id="inside-a-word"),
    pytest.param({"attach": ["sh", "-c", RECORD_COMMAND + " -p {pid}; exit"],
                  "ready": {"output": READY}}, id="shell-that-dies-first"),
    pytest.param({"attach": ATTACH, "ready": {"output": READY}, "stop": "TERM"}, id="stop"),
    pytest.param({"attach": ["bash", "-c", f"exec {RECORD_COMMAND} -p {{pid}} 2> >(trap '' INT; "
                             "grep -q ready; touch {dir}/up; cat)"],
                  "ready": {"file": "{dir}/up"}}, id="ready-file"),
    pytest.param({"launch": LAUNCH, "ready": {"delay_ms": 50}}, id="ready-delay"),
    pytest.param({"launch": LAUNCH, "profiles": AS_FOLDED}, id="export"),
    pytest.param({"launch": ["flametest-record", "--backend", "perf-event", "-o", "{dir}/a.folded",
                             "--", "{command}"], "profiles": "*.folded"}, id="profiles"),
    pytest.param({"launch": ["sh", "-c", "flametest-record --backend perf-event -o {tmp}/p -- "
                             "{command} && cat {tmp}/p"]}, id="stdout"),
    pytest.param({"launch": LAUNCH, "profiles": {"files": "{profile}*", **AS_FOLDED}},
                 id="export-before-profiles"),
    pytest.param({"launch": ["sh", "-c", RECORD_COMMAND + " -p $$ & exec {command}"],
                  "ready": {"output": READY}}, id="recorder-in-the-background"),
    pytest.param({"launch": LAUNCH, "hz": 499, "warmup_ms": 100, "profiles": {"drain_ms": 20}},
                 id="times"),
])
def test_adapter_keys(keys):
    assert Run(CONTROL, "--profiler", write_adapter(**keys)).result(CONTROL) == "pass"


def test_an_adapter_finds_its_own_files_from_a_folder_with_an_awkward_name():
    folder = Path("my prófiler [1]")
    folder.mkdir()
    (folder / "record").write_text('#!/bin/sh\nexec flametest-record --backend perf-event "$@"\n')
    (folder / "record").chmod(0o755)
    adapter = write_adapter(folder / "mine.yaml", version=["echo", "1.2.3"], profiles="{profile}*",
                            launch=["{here}/record", "-o", "{profile}", "--", "{command}"])
    flametest("run", CONTROL, "--profiler", adapter, "--out", folder / "out *")
    run = Run(CONTROL, "--profiler", adapter)
    profiler = run.results["profiler"]
    assert (profiler["name"], profiler["version"]) == ("mine", "1.2.3")


@pytest.mark.parametrize("encode", [
    lambda text: text.replace("\n", "\r\n").encode(),
    lambda text: text.encode("utf-8-sig"),
    lambda text: text.encode("utf-16"),
    lambda text: text.replace("\n", "\n\n").rstrip().encode(),
], ids=["crlf", "bom", "utf-16", "blank-lines"])
def test_an_adapter_reads_the_same_however_it_was_saved(encode):
    path = Path(write_adapter(launch=LAUNCH, hz=499))
    clean = flametest("run", CONTROL, "--profiler", path, "--dry-run", "--seed", 1).stdout
    path.write_bytes(encode(path.read_text()))
    assert flametest("run", CONTROL, "--profiler", path, "--dry-run", "--seed", 1).stdout == clean


def test_a_timeout_factor_stretches_the_warm_up_and_the_budgets():
    adapter = write_adapter(launch=LAUNCH, warmup_ms=20, budgets={"cpu": "7 s"})
    arguments = (CONTROL, "--profiler", adapter, "--timeout-factor", 1.5)
    assert "--warmup-ms 30 " in flametest("run", *arguments, "--dry-run").stdout
    checks = {check["name"]: check for check in Run(*arguments).cases[CONTROL]["checks"]}
    assert checks["cost/cpu"]["expected"] == 10.5


@pytest.mark.parametrize("factor", ["1,5", "0.5", "nan", "", "2x"])
def test_a_timeout_factor_that_is_no_number_from_1_up_is_refused(factor):
    said = flametest("run", CONTROL, "--timeout-factor", factor, status=2).stderr
    assert "such as 1.5" in said


def test_a_launcher_may_put_itself_and_the_workload_into_a_pid_namespace(bpf):
    adapter = write_adapter(launch=["unshare", "-m", "-pf", "--mount-proc", "flametest-record",
                                    "-o", "{profile}", "--", "{command}"])
    assert Run(PLAIN_CASE, "--profiler", adapter).result(PLAIN_CASE) == "pass"


def test_only_the_control_waits_for_a_launcher_that_never_says_it_is_ready():
    adapter = write_adapter(launch=LAUNCH, attach=ATTACH, ready={"output": "attached"},
                            timeout_ms=2000)
    run = Run(PLAIN_CASE, "--profiler", adapter)
    assert "modes: [attach]" in run.cases[CONTROL]["message"]
    assert (run.result(PLAIN_CASE), run.cases[PLAIN_CASE].get("message")) == ("pass", None)


def test_an_export_is_not_hung_while_its_profile_keeps_arriving():
    trickle = "for i in 1 2 3 4 5 6 7 8; do echo; sleep 0.4; done; flametest show {profile}"
    adapter = write_adapter(launch=LAUNCH, profiles={"export": ["sh", "-c", trickle]},
                            timeout_ms=1500)
    assert Run(CONTROL, "--profiler", adapter).result(CONTROL) == "pass"


def test_each_mode_in_use_has_a_control():
    adapter = write_adapter(launch=LAUNCH, attach=["false", "{pid}"], ready={"output": READY})
    run = Run("lifecycle/threads-before-attach", "--profiler", adapter, status=3)
    assert "attach mode" in run.stdout
    assert "lifecycle/threads-before-attach" not in run.cases


def test_what_modes_and_lacks_rule_out_is_unsupported_and_is_no_verdict():
    adapter = write_adapter(launch=LAUNCH, lacks=["children"])
    cases = ["lifecycle/threads-before-attach", "lifecycle/fork-no-exec"]
    run = Run(*cases, "--profiler", adapter, status=3)
    assert [run.result(case) for case in cases] == ["unsupported", "unsupported"]


def test_a_tool_that_is_not_installed_is_named_with_its_remedy():
    adapter = write_adapter(launch=["no-such-tool", "{command}"],
                            probe={"command": ["no-such-tool"],
                                   "remedy": "Install no-such-package."})
    run = Run("--profiler", adapter, status=3)
    assert "no-such-tool is not installed" in run.stdout and "no-such-package" in run.stdout


def test_an_adapter_that_cannot_run_here_says_so_and_only_names_its_fallback():
    adapter = write_adapter(name="mine", launch=LAUNCH,
                            probe={"command": ["sh", "-c", "echo no privileges; false"],
                                   "fallback": "reference-perf-event"})
    run = Run(CONTROL, "--profiler", adapter, status=3)
    assert "no privileges" in run.stdout and "reference-perf-event" in run.stdout
    assert run.results["profiler"]["name"] == "mine"


def test_system_mode_never_counts_a_decoy(bpf, tracks):
    """The decoy is the very same program, in the cgroup that the profiler watches."""
    Path("decoy").write_text(
        f'echo $$ > "$1/cgroup.procs"; exec "{WORKLOADS / CONTROL}" --cpu-ms 600000')
    adapter = write_adapter(
        system=["sh", "-c", "sh {here}/decoy {cgroup} & "
                "exec flametest-record -o {profile} --cgroup {cgroup}"],
        ready={"output": READY})
    run = Run(CONTROL, PLAIN_CASE, "lifecycle/threads-before-attach", "--profiler", adapter,
              env=tracks.env)
    assert {case["result"] for case in run.cases.values()} == {"pass"}
    shown = flametest("show", Path("out/cases", PLAIN_CASE, "profiler/profile")).stdout
    assert "chain_leaf" in shown, "the decoy was not sampled, so this test shows nothing"
    tracks.assert_nothing_is_left()


def test_no_cgroup_outlives_a_run(bpf):
    adapter = write_adapter(
        system=["sh", "-c", "echo {cgroup} > {here}/cgroup; "
                "exec flametest-record -o {profile} --cgroup {cgroup}"], ready={"output": READY})
    Run(CONTROL, "--profiler", adapter)
    assert not Path(Path("cgroup").read_text().strip()).parent.exists()


def test_a_slow_agent_gets_fair_verdicts_with_cases_running_at_once(bpf):
    need_tool("perf")
    adapter = write_adapter(
        system=[sys.executable, str(MOCKS / "slow_agent.py"), "{hz}", "{cgroup}", "{tmp}",
                "{profile}"],
        ready={"output": "Events enabled"}, hz=20, warmup_ms=1000, profiles={"drain_ms": 2500},
        lacks=["unwind-tables"])
    cases = [PLAIN_CASE, "mappings/path-with-spaces", "lifecycle/non-dumpable"]
    run = Run(*cases, "--profiler", adapter, "--jobs", 3, timeout=600)
    assert [run.result(case) for case in cases] == ["pass"] * 3


def test_dry_run_prints_commands_that_work_in_a_shell():
    script = flametest("run", CONTROL, "--profiler", "reference-perf-event", "--dry-run").stdout
    assert not Path("flametest-out").exists()
    subprocess.run(["sh", "-e", "-c", script], check=True)
    folder = Path("flametest-out/cases", CONTROL)
    assert "chain_leaf" in flametest("show", folder / "profile").stdout
    assert (folder / "truth.json").exists()


def test_doctor_answers_for_the_machine_and_each_adapter_with_remedies():
    output = flametest("doctor").stdout
    for subject in ["BPF", "perf_event_paranoid", "mount namespaces", "clang", "perf-dwarf"]:
        assert subject in output
    refusals = [line.split(None, 2) for line in output.splitlines() if line.startswith("  no ")]
    assert all(len(words) == 3 for words in refusals)


def test_doctor_walks_an_adapter_through_the_control_and_stops_where_it_breaks():
    working = flametest("doctor", "--profiler", "reference-perf-event").stdout
    assert working.count("its profile was read") == 2
    adapter = write_adapter(attach=["true", "{pid}"], ready={"output": "never"})
    broken = flametest("doctor", "--profiler", adapter, status=3).stdout
    assert "the profiler started" in broken and "the profiler is ready" not in broken
    assert "before it was ready" in broken
