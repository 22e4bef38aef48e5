"""Profilers that cost too much, and workloads that die by themselves."""
import os
import shlex
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from runs import CONTROL, READY, RECORD_COMMAND, Run, write_adapter
from support import ROOT, flametest, run

MIB = 1 << 20
RECORD = RECORD_COMMAND.split()
HOARDER = shlex.join([sys.executable, "-c", """
import os, time
held, files = b"x" * (100 << 20), [os.dup(2) for _ in range(300)]
while time.process_time() < 0.3:
    pass
print(flush=True)
time.sleep(600)
"""])


def preloading(*flags, **keys):
    run("gcc", "-shared", "-fPIC", *flags, ROOT / "ci/tests/costly_library.c", "-o", "costly.so")
    return write_adapter(
        launch=[*RECORD, "--", "env", "LD_PRELOAD={here}/costly.so", "{command}"], **keys)


@pytest.mark.parametrize("mode, target", [("launch", "-- {command}"), ("attach", "-p {pid}")])
def test_a_helper_that_left_its_parent_counts_and_the_workload_does_not(mode, target):
    script = f"(setsid {HOARDER} &) | read -r line; exec {RECORD_COMMAND} {target}"
    adapter = write_adapter(**{mode: ["sh", "-c", script]}, ready={"output": READY},
                            budgets={"memory": "90 MB", "descriptors": 5000})
    done = Run(CONTROL, "--profiler", adapter, status=1)
    costs = done.cases[CONTROL]["costs"]
    assert done.failed(CONTROL) == {"cost/memory"}
    assert done.check(CONTROL, "cost/memory")["level"] == "must"
    assert done.check(CONTROL, "cost/cpu")["level"] == "should"
    assert costs["scope"] == "own"
    assert costs["peak_memory_bytes"] > 100 * MIB and costs["descriptors"] > 300
    assert costs["cpu_seconds"] > 0.3


def test_a_launcher_is_not_charged_for_its_workload():
    Path("folded").write_text("main;chain_top;chain_middle;chain_leaf 400\n")
    adapter = write_adapter(launch=["sh", "-c", "{command} && cp {here}/folded {profile}"])
    case = Run(CONTROL, "--profiler", adapter, status=None).cases[CONTROL]
    assert case["costs"]["cpu_seconds"] < case["cpu_seconds"] / 2


def test_every_report_gives_the_costs():
    done = Run(CONTROL, "--profiler", "reference-perf-event")
    costs = done.cases[CONTROL]["costs"]
    assert None not in costs.values()
    flametest("report", "out", "--out", "report.md")
    descriptors = costs["descriptors"]
    assert f"{descriptors} fds" in done.stdout and "Cost:" in done.stdout
    assert f"{descriptors} fds" in Path("report.md").read_text()
    for name in ["results.tap", "report.html"]:
        assert f"{descriptors} descriptors" in Path("out", name).read_text()
    properties = ElementTree.parse("out/junit.xml").findall(".//testcase/properties/property")
    assert {each.get("name"): each.get("value") for each in properties}["cost.descriptors"] == \
        str(descriptors)


def test_a_frugal_library_is_within_its_budgets():
    done = Run(CONTROL, "--profiler", "sigprof-guarded", "--hz", 100)
    assert done.cases[CONTROL]["costs"]["scope"] == "library"
    check = done.check(CONTROL, "cost/memory")
    assert check["result"] == "pass" and check["observed"] > 0
    assert not Path(f"out/cases/{CONTROL}/no-profiler").exists()


PRELOAD = "LD_PRELOAD={here}/costly.so"


@pytest.mark.parametrize("keys", [
    {"launch": ["env", PRELOAD, "{command}"], "profiles": {"export": ["cat", "{here}/folded"]},
     "lacks": ["exact-rate"]},
    {"launch": [*RECORD, "--", "env", PRELOAD, "{command}"]},
    {"attach": [*RECORD, "-p", "{pid}"], "ready": {"output": READY},
     "environment": {"LD_PRELOAD": "./costly.so"}},
], ids=["library", "under-a-launcher", "attach"])
def test_what_a_profiler_holds_inside_the_workload_counts(keys):
    preloading("-DHOARDS")
    Path("folded").write_text("main;chain_top;chain_middle;chain_leaf 400\n")
    budgets = {"memory": "200 MB", "descriptors": 150, "cpu": "400 ms"}
    done = Run(CONTROL, "--profiler", write_adapter(**keys, budgets=budgets), status=None)
    assert done.failed(CONTROL) >= {"cost/memory", "cost/descriptors", "cost/cpu"}
    assert done.check(CONTROL, "cost/memory")["observed"] > 290 * MIB


def test_a_helper_that_spins_fails_a_strict_run_with_no_budget():
    # It shares its processor with the workload and gets a tenth of it, as on a busy machine.
    spinner = "nice -n 10 sh -c 'while :; do :; done'"
    script = f"{spinner} & {RECORD_COMMAND} -- {{command}}; kill $!"
    one_processor = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    done = Run("cost/overhead", "--strict", "--profiler",
               write_adapter(launch=[*one_processor, "sh", "-c", script]), status=1)
    assert done.failed("cost/overhead") == {"cost/steady-cpu"}


def test_a_librarys_thread_that_spins_is_the_profilers():
    done = Run("cost/overhead", "--check", "cost/steady-cpu", "--profiler",
               preloading("-DSPINS", budgets={"steady_cpu": "50%"}), status=1)
    assert done.failed("cost/overhead") == {"cost/steady-cpu"}


def test_a_budget_that_none_of_the_profilers_cases_measures_is_refused():
    adapter = write_adapter(launch=[*RECORD, "--", "{command}"], runtimes=["python"],
                            budgets={"overhead": "3%"})
    done = flametest("run", "--profiler", adapter, "--dry-run", status=2)
    assert "'overhead' cannot be measured" in done.stderr


def test_a_slow_signal_handler_is_overhead():
    done = Run("cost/overhead", "--check", "cost/overhead", "--profiler",
               preloading(budgets={"overhead": "10%"}), status=1)
    assert done.check("cost/overhead", "cost/overhead")["observed"] > 0.2


def test_leaks_for_each_process_are_measured():
    case = "cost/process-churn"
    done = Run(case, "--profiler", preloading("-DLEAKS", budgets={"memory_growth": "16K"}),
               status=1)
    assert done.failed(case) == {"cost/memory-growth", "cost/descriptor-growth"}
    assert done.check(case, "cost/descriptor-growth")["observed"] == pytest.approx(1, abs=0.2)


@pytest.mark.parametrize("mode", ["launch", "attach"])
def test_a_workload_that_dies_with_no_profiler_too_is_broken(mode):
    endings = {"crash": ("raise(SIGSEGV)", "was killed by SIGSEGV"),
               "return": ("return 0", "exited without calling ft_finish")}
    Path("suite/mine").mkdir(parents=True)
    for name, (statement, _) in endings.items():
        Path(f"suite/mine/{name}.c").write_text(
            "#include <flametest/workload.h>\n#include <signal.h>\n"
            "int main(int argc, char **argv)\n"
            f"{{ ft_start(argc, argv); ft_gate(); {statement}; }}\n")
        Path(f"suite/mine/{name}.yaml").write_text("checks: [{name: a, phase: p, stack: [main]}]\n")
    done = Run("mine", "--suite", "suite", "--profiler", "reference-perf-event", "--mode", mode,
               status=3)
    for name, (_, reason) in endings.items():
        assert done.result(f"mine/{name}") == "broken"
        message = done.cases[f"mine/{name}"]["message"]
        assert f"with no profiler too, the workload {reason}" in message
