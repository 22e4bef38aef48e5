"""Holds the workload library of every manifest to the protocol of docs/writing-a-case.md.

Each has the same small case, `tests/protocol.SUFFIX` in its folder. After the gate it runs the
phase "work" twice, the second time for half as long, and adds 2 and 3 to the fact "sum". If $COURSE
is a status, it then ends with that and $REASON. If $COURSE is "hasty", a phase precedes the gate.
"""
import json
import os
import re
import subprocess
import time
from pathlib import Path

import pytest
import yaml

from support import ROOT, need_tool, run

MANIFESTS = {path.parent: yaml.safe_load(path.read_text())
             for path in sorted(ROOT.glob("workloads/lib/*/runtime.yaml"))}
# A folder with nothing else in it is for programs that keep to the protocol by themselves.
LIBRARIES = [folder for folder in MANIFESTS
             if {path.name for path in folder.iterdir()} != {"runtime.yaml", "build.mk"}]
KEYS = {"version", "case", "seed", "status", "reason", "processes", "warmup_ns", "phases", "facts",
        "times", "lifetime"}
MOMENTS = ["attached", "work_began", "work_ended", "finished"]
REASON = 'a "reason"\\'
CASE = "tests/protocol"


class Workload:
    def __init__(self, folder, cache):
        self.manifest = MANIFESTS[folder]
        self.runtime = next(other for other in MANIFESTS.values()
                            if other["runtime"] == self.manifest["runtime"] and "control" in other)
        need_tool(self.manifest["tool"].split()[-1])
        self.program = cache / folder.name
        source = folder / f"{CASE}{self.manifest['suffixes'][0]}"
        run(ROOT / "workloads/build-workload", source, self.program, timeout=600,
            env={**os.environ, "WERROR": "-Werror"})

    def truth(self, *options, status=0):
        run(self.program, "--cpu-ms", 20, "--truth", "truth.json", *options, status=status)
        return json.loads(Path("truth.json").read_text())


@pytest.fixture(scope="module", params=LIBRARIES, ids=lambda folder: folder.name)
def workload(request, tmp_path_factory):
    return Workload(request.param, tmp_path_factory.getbasetemp() / "protocol")


@pytest.fixture(autouse=True)
def usual_course(monkeypatch):
    monkeypatch.setenv("COURSE", "ok")
    monkeypatch.setenv("REASON", REASON)


def test_the_truth_says_what_the_case_did(workload):
    before_ns = time.time_ns()
    truth = workload.truth("--seed=7", "--warmup-ms", 10, "--hz", 99, "--scratch", "scratch")
    assert truth.keys() == KEYS | set(workload.manifest["truth_adds"])
    assert [truth[key] for key in ("version", "case", "seed", "status", "reason")] == [
        1, CASE, 7, "ok", ""]
    assert [process["role"] for process in truth["processes"]] == ["main"]
    assert {name: amount for name, amount in truth["facts"].items()
            if not name.startswith("ft-")} == {"sum": 5}
    [phase] = truth["phases"]
    assert phase["name"] == "work" and phase["cpu_ns"] >= 30e6 and truth["warmup_ns"] >= 10e6
    assert truth["lifetime"]["wall_ns"] >= phase["wall_ns"] > 0 and truth["lifetime"]["cpu_ns"] > 0
    for clock in "real_ns", "monotonic_ns":
        times = [truth["times"][moment][clock] for moment in MOMENTS]
        assert times == sorted(times)
    assert before_ns <= truth["times"]["finished"]["real_ns"] <= time.time_ns()
    assert 0 <= time.monotonic_ns() - truth["times"]["finished"]["monotonic_ns"] < 600e9
    assert re.match(r"\d+(\.\d+)*", truth.get("runtime_version", "0"))


def read_gate(process, fifo):
    while process.poll() is None:
        try:
            return os.read(fifo, 100).decode()
        except BlockingIOError:
            time.sleep(0.01)
    return f"exit {process.returncode}"


def test_it_works_only_between_the_gates(workload):
    os.mkfifo("out")
    os.mkfifo("in")
    said, answers = os.open("out", os.O_RDWR | os.O_NONBLOCK), os.open("in", os.O_RDWR)
    process = subprocess.Popen([workload.program, "--cpu-ms", "20", "--truth", "truth.json",
                                "--gate-out", "out", "--gate-in", "in", "--progress", "progress"])
    try:
        assert read_gate(process, said) == f"attach {process.pid}\n"
        progress, opened_ns = Path("progress").read_bytes()[:4], time.monotonic_ns()
        os.write(answers, b"\n")
        assert read_gate(process, said) == f"end {process.pid}\n"
        truth = json.loads(Path("truth.json").read_text())
        assert truth["processes"][0]["pid"] == process.pid
        assert truth["times"]["attached"]["monotonic_ns"] > opened_ns
        assert Path("progress").read_bytes()[:4] != progress
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.2)
        os.write(answers, b"\n")
        assert process.wait(60) == 0
    finally:
        process.kill()
        process.wait()
        os.close(said)
        os.close(answers)


def test_a_person_opens_the_gates(workload):
    done = run(workload.program, "--cpu-ms", 1, "--truth", "truth.json", "--wait", input="\n\n")
    assert int(done.stdout) == json.loads(Path("truth.json").read_text())["processes"][0]["pid"]
    assert done.stderr.count("press Enter") == 2 and f"{CASE}: ok" in done.stderr


@pytest.mark.parametrize("status, code", [("skip", 77), ("harmed", 1), ("broken", 99)])
def test_a_case_can_end_early(workload, status, code, monkeypatch):
    monkeypatch.setenv("COURSE", status)
    truth = workload.truth(status=code)
    assert (truth["status"], truth["reason"]) == (status, REASON)


def test_a_phase_before_the_gate_is_a_broken_case(workload, monkeypatch):
    monkeypatch.setenv("COURSE", "hasty")
    assert "before" in workload.truth(status=99)["reason"]


def test_it_warms_up_early_if_its_runtime_says_so(workload):
    options = ["--early-warmup-ms", 10]
    if workload.runtime.get("early_warm_up"):
        assert workload.truth(*options)["warmup_ns"] >= 10e6
    else:
        run(workload.program, *options, status=2)


@pytest.mark.parametrize("words", [
    "--cpu-ms soon", "--cpu-ms 0", "--hz 0", "--warmup-ms -1", "--truth", "--speed 1", "word"])
def test_bad_usage(workload, words):
    assert run(workload.program, *words.split(), status=2).stderr


def test_the_help_names_the_case_and_the_options(workload):
    said = run(workload.program, "--help").stdout
    protocol = (ROOT / "workloads/lib/flametest/protocol.h").read_text()
    options = set(re.findall(r'FT_OPTION_\w+ "--(.*)"', protocol)) - {"early-warmup-ms"}
    assert CASE in said and options and all(f"-{option}" in said for option in options)
