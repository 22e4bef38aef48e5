"""Every workload in C is a plain program that runs by hand, with no harness."""
import json
import os
import re
import subprocess
from pathlib import Path

import pytest
import yaml

from support import ROOT, WORKLOADS, run

SKIPPED = 77
ALL_CASES = sorted(f"{path.parent.name}/{path.stem}" for path in ROOT.glob("expected/*/*.yaml"))
CASES = [case for case in ALL_CASES if (ROOT / f"workloads/{case}.c").exists()]  # make builds them


def named_by_checks(case, key):
    expectation = yaml.safe_load((ROOT / f"expected/{case}.yaml").read_text())
    return {check[key] for check in expectation["checks"] if key in check}


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_each_workload_has_an_expectation():
    flametest_start = re.compile(r"ft_start\(|flametest(::start|\.(Case|Start|run))|Workload\.run")
    sources = [path for path in ROOT.glob("workloads/*/*.*") if path.parent.name != "lib"
               and "." not in path.stem and flametest_start.search(path.read_text())
               and path.suffix != ".h"]
    assert {f"{path.parent.name}/{path.stem}" for path in sources} <= set(ALL_CASES)


@pytest.mark.parametrize("case", CASES)
def test_runs_by_hand(case, tmp_path):
    program = WORKLOADS / case
    assert case in run(program, "--help").stdout
    assert "--help" in run(program, "--no-such-option", status=2).stderr

    done = run(program, "--cpu-ms", 10, "--seed", 7, "--truth", "truth.json", status=None,
               env={**os.environ, "TMPDIR": str(tmp_path)})
    truth = json.loads(Path("truth.json").read_text())
    assert os.listdir(tmp_path) == ["truth.json"]
    assert (truth["version"], truth["case"], truth["seed"]) == (1, case, 7)
    if done.returncode == SKIPPED:
        assert truth["status"] == "skip" and truth["reason"]
        pytest.skip(truth["reason"])

    assert (done.returncode, truth["status"]) == (0, "ok"), truth["reason"]
    pids = {process["pid"] for process in truth["processes"]} - {1}  # 1 is of another namespace
    assert not [pid for pid in pids if is_running(pid)]
    timed = {phase["name"] for phase in truth["phases"] if phase["cpu_ns"] > 0}
    assert named_by_checks(case, "phase") <= timed
    assert named_by_checks(case, "fact") <= set(truth["facts"])
    assert named_by_checks(case, "process") <= {process["role"] for process in truth["processes"]}


@pytest.mark.parametrize("arguments", [["--cpu-ms", "0"], ["--cpu-ms", "-1"], ["--hz", "9x"],
                                       ["--seed", ""], ["--truth"], ["stray"]])
def test_bad_usage_is_refused(arguments):
    done = run(WORKLOADS / "basics/one-thread", *arguments, status=2)
    assert arguments[0] in done.stderr


def test_a_phase_lasts_at_least_its_cpu_time():
    run(WORKLOADS / "basics/one-thread", "--cpu-ms", 50, "--truth", "truth.json")
    assert json.loads(Path("truth.json").read_text())["phases"][0]["cpu_ns"] >= 50e6


def test_an_unwritable_truth_is_an_error():
    done = run(WORKLOADS / "basics/one-thread", "--cpu-ms", 1, "--truth", "no/truth", status=99)
    assert "cannot write no/truth" in done.stderr


def test_wait_stops_at_both_gates():
    command = [WORKLOADS / "basics/one-thread", "--wait", "--cpu-ms", "1", "--truth", "truth.json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, text=True, bufsize=1) as workload:
        assert int(workload.stdout.readline()) == workload.pid
        assert "Attach" in workload.stderr.readline()
        assert not Path("truth.json").exists()
        workload.stdin.write("\n")
        assert "Stop the profiler" in workload.stderr.readline()
        assert Path("truth.json").exists() and workload.poll() is None
        workload.stdin.write("\n")
        assert workload.wait(timeout=60) == 0
