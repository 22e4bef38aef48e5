"""Which profiler a command judges, and on which cases."""
import json
import os
import subprocess

import pytest

from runs import CONTROL, write_adapter
from support import FLAMETEST, flametest

LAUNCH = ["true", "{command}"]


def without_bpf(*arguments):
    """Root keeps only what perf events need."""
    drop = ["setpriv", "--bounding-set=-all,+perfmon,+dac_override,+ipc_lock"]
    command = [*(drop if os.geteuid() == 0 else []), FLAMETEST, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize("command", [["run", CONTROL], ["hunt", "--programs", "1"], ["doctor"]])
def test_a_named_profiler_is_never_swapped(command):
    done = without_bpf(*command, "--profiler", "reference")
    assert done.returncode == 3 and "Using" not in done.stderr
    assert "--profiler reference-perf-event" in " ".join(done.stdout.split())


def test_an_open_choice_is_made_and_said():
    done = without_bpf("run", CONTROL, "--out", "out")
    assert done.returncode == 0 and "Using reference-perf-event instead" in done.stderr
    with open("out/results.json") as results:
        assert json.load(results)["profiler"]["name"] == "reference-perf-event"


def test_a_baseline_leaves_no_choice():
    assert without_bpf("run", CONTROL, "--baseline", "/dev/null").returncode == 3


@pytest.mark.parametrize("name", ["nope", "./nope.yaml"])
def test_a_fallback_must_exist(name):
    with open("mine.yaml", "w") as adapter:
        adapter.write(f"launch: [tool, '{{command}}']\nprobe:\n  fallback: {name}\n")
    said = flametest("run", "--profiler", "mine.yaml", status=2).stderr
    assert "mine.yaml:3" in said and "neither a file nor a bundled adapter" in said


def planned(*arguments):
    script = flametest("run", "--dry-run", *arguments).stdout
    return {line[2:].split()[0].rstrip(":") for line in script.splitlines()
            if line.startswith("# ") and "/" in line.split()[1]}


def listed(*selectors):
    return {case["id"]: case for case in json.loads(flametest("list", "--json", *selectors).stdout)}


@pytest.mark.parametrize("runtime", ["native", "go", "python", "node", "jvm"])
def test_a_runtime_selects_its_cases_in_every_area(runtime):
    assert set(listed(runtime)) >= {name for name, case in listed().items()
                                    if case["runtime"] == runtime}


def test_unclaimed_runtimes_are_left_out_unless_named():
    adapter = "--profiler", write_adapter(launch=LAUNCH, runtimes=["python"])
    assert planned(*adapter) == set(listed("python"))
    assert planned("lines", *adapter) == set(listed("lines")) & set(listed("python"))
    assert planned("python/control", CONTROL, *adapter) == {"python/control", CONTROL}


def test_every_shard_gets_a_case_that_can_be_judged():
    adapter = "--profiler", write_adapter(launch=LAUNCH, lacks=["children"])
    supported = {CONTROL, "unwinding/longjmp"}
    cases = *supported, "lifecycle/fork-no-exec"
    for shard in "1/2", "2/2":
        assert len(planned(*cases, *adapter, "--shard", shard) & supported) == 1
    assert "nothing to judge" in flametest("run", "--dry-run", *cases, *adapter,
                                           "--shard", "3/3").stderr
