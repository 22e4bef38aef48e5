"""Agents: confinement, one start a run, draining by what has arrived, and served counters."""
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml

from runs import CONTROL, MOCKS, PLAIN_CASE, READY, RECORD_COMMAND, Run, write_adapter
from support import FLAMETEST, ROOT, flametest, need_tool

DAMAGED = "counters/no-mapping"
# The mock claims unwind tables, so that its counters are judged, but stops in the C library.
BY_FRAME_POINTERS = {"profile/entry-point"}


@pytest.fixture
def agent(bpf, namespaces):
    need_tool("perf")

    def write(fault="none", in_order=False, url="http://localhost:8888/metrics", **keys):
        return write_adapter(**{
            "system": [sys.executable, "-B", str(MOCKS / "streaming_agent.py"), "{hz}", "{cgroup}",
                       "{profile}", fault],
            "ready": {"output": "Events enabled"}, "confine": "namespaces",
            "profiles": {"streams": True, "in_order": in_order},
            "counters": {"url": url, "lag_ms": 800,
                         "names": {"unwind_errors": "unwind.no_mapping"}}, **keys})
    return write


def looking_adapter(confine, look):
    return write_adapter(launch=["sh", "-c", f"{look}; exec {RECORD_COMMAND} -- {{command}}"],
                         ready={"output": READY}, confine=confine)


def starts():
    return len(list(Path("out/cases").glob("agent.*")))


@pytest.mark.parametrize("confine, own_pids", [("namespaces", True), ("network", False)])
def test_a_confined_run_has_only_loopback_and_leaves_no_mount(namespaces, confine, own_pids):
    mounts = Path("/proc/self/mountinfo").read_text()
    Run(CONTROL, "--profiler", looking_adapter(
        confine, "cat /proc/net/dev >devices; cat /proc/1/comm >first; cat /proc/net/fib_trie "
        ">routes; ls /sys/kernel/tracing >tracefs"))
    assert [line.split()[0] for line in open("devices") if ":" in line] == ["lo:"]
    assert "127.0.0.1" in Path("routes").read_text()
    assert (Path("first").read_text() == "flametest\n") == own_pids
    assert "events" in Path("tracefs").read_text().split()
    assert Path("/proc/self/mountinfo").read_text() == mounts


@pytest.mark.parametrize("number, status", [(signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_nothing_outlives_a_confined_run(namespaces, tracks, number, status):
    adapter = looking_adapter("namespaces", "touch started; sleep 100")
    run = subprocess.Popen([FLAMETEST, "run", CONTROL, "--profiler", adapter], env=tracks.env)
    while not Path("started").exists():
        assert run.poll() is None
        time.sleep(0.01)
    run.send_signal(number)
    assert run.wait() == status
    deadline = time.monotonic() + 20
    while tracks.processes() and time.monotonic() < deadline:
        time.sleep(0.01)
    tracks.assert_nothing_is_left()


def test_a_run_that_cannot_be_confined_starts_no_profiler():
    adapter = looking_adapter("namespaces", "touch started")
    without = ["setpriv", "--bounding-set=-sys_admin"] if os.geteuid() == 0 else []
    for command in (["doctor"], ["run", CONTROL]):
        done = subprocess.run([*without, FLAMETEST, *command, "--profiler", adapter],
                              capture_output=True, text=True)
        assert done.returncode == 3
        assert "cannot make mount and network namespaces" in " ".join(done.stdout.split())
    assert not Path("started").exists()


def test_a_whole_machine_agent_runs_only_if_the_user_says_so(namespaces):
    adapter = looking_adapter("guest", "cat /proc/net/dev >devices")
    assert "guest" in Run(CONTROL, "--profiler", adapter, status=3).stdout
    assert not Path("devices").exists()
    run = Run(CONTROL, "--profiler", adapter, "--whole-machine")
    assert "--whole-machine" in run.cases[CONTROL]["command"]
    assert Path("devices").read_text().count(":") == 1


def test_a_global_counter_is_judged_where_the_machine_serves_as_a_guest(agent):
    run = Run(DAMAGED, "--profiler", agent(confine="guest"), "--whole-machine", status=None)
    assert run.check(DAMAGED, "reason-counted")["result"] == "pass"


# These only load the adapter, and contact nothing.
@pytest.mark.parametrize("url", [
    "http://192.0.2.1/metrics", "http://agent.invalid/", "http://127.0.0.1.invalid/",
    "http://localhost.invalid/", "http://127.0.0.1@agent.invalid/", "http://[2001:db8::1]/",
    "http://0.0.0.0/", "https://127.0.0.1/", "file:///etc/hostname", "127.0.0.1:8888"])
def test_counters_come_only_from_loopback(url):
    adapter = write_adapter(counters={"url": url}, system=["true"], ready={"delay_ms": 1})
    stderr = flametest("run", CONTROL, "--profiler", adapter, "--dry-run", status=2).stderr
    assert "adapter.yaml:2: " in stderr
    assert "not a loopback address" in stderr or "not a URL" in stderr


@pytest.mark.parametrize("host", ["127.0.0.1:8888", "127.1.2.3", "[::1]:80", "LOCALHOST"])
def test_every_spelling_of_loopback_is_taken(host):
    adapter = write_adapter(counters={"url": f"http://{host}/metrics?a=b"}, system=["true"],
                            ready={"delay_ms": 1})
    flametest("run", CONTROL, "--profiler", adapter, "--dry-run")


def test_one_start_serves_the_control_and_all_cases(agent):
    run = Run(PLAIN_CASE, "lifecycle/threads-before-attach", DAMAGED, "--profiler", agent(),
              status=None)
    assert starts() == 1
    assert set().union(*map(run.failed, run.cases)) <= BY_FRAME_POINTERS
    assert run.check(DAMAGED, "reason-counted")["result"] == "pass"
    assert sum(case["seconds"] for case in run.cases.values()) < run.results["seconds"]
    rise = json.loads(Path(f"out/cases/{DAMAGED}/profiler/counters.json").read_text())
    assert 100 < rise["global"]["unwind.no_mapping"] < 1000


def test_copies_of_an_agent_keep_their_counters_apart(agent):
    quiet = ["lifecycle/main-thread-exit", "lifecycle/attach-after-main-exit"]
    alone = [*quiet, DAMAGED, "counters/stack-unreadable"]
    # The first of these raises the counter of its own copy.
    company = ["counters/blame-one-process", "symbols/[ai]*", "symbols/*-edges", "symbols/*-names",
               "symbols/*-split", "symbols/debuglink", PLAIN_CASE]
    adapter = Path(agent(side_by_side=True))
    keys = yaml.safe_load(adapter.read_text())
    keys["system"][:0] = ["sh", "-c", 'readlink /proc/self/ns/pid >>spaces; exec "$@"', "sh"]
    adapter.write_text(yaml.safe_dump(keys))
    run = Run(*alone, *company, "--profiler", adapter, "--jobs", 2, status=None)
    assert starts() == 3
    assert len(set(Path("spaces").read_text().split()[1:])) == 2
    assert {run.check(case, "profiler-survives")["result"] for case in run.cases} == {"pass"}
    assert run.check(DAMAGED, "reason-counted")["result"] == "pass"
    rises = {case: json.loads(Path(f"out/cases/{case}/profiler/counters.json").read_text())
             ["global"].get("unwind.no_mapping", 0) for case in [*quiet, company[0]]}
    assert [rise > 0 for rise in rises.values()] == [False, False, True]


def test_copies_need_namespaces_of_their_own():
    adapter = write_adapter(system=["true"], ready={"delay_ms": 1}, profiles={"streams": True},
                            confine="guest", side_by_side=True)
    stderr = flametest("run", CONTROL, "--profiler", adapter, "--dry-run", status=2).stderr
    assert "side_by_side: it needs `streams`, and `confine: namespaces`" in stderr


def test_an_agent_that_learns_in_order_shares_one_wait_among_its_workloads(agent):
    cases = ["harm/errno-clobber", "lifecycle/fork-no-exec"]
    run = Run(*cases, "--profiler", agent(warmup_ms=150, in_order=True), status=None)
    assert set().union(*map(run.failed, run.cases)) <= BY_FRAME_POINTERS
    control, plain, with_child = (
        json.loads(Path(f"out/cases/{case}/truth.json").read_text())["warmup_ns"] / 1e6
        for case in (CONTROL, *cases))
    assert 10 < plain < 150 <= min(control, with_child)


def test_a_check_that_an_error_frame_could_pass_gets_the_counter_if_there_is_none(agent):
    Path("suite/own").mkdir(parents=True)
    shutil.copy(ROOT / f"workloads/{DAMAGED}.c", "suite/own/cut.c")
    for header in ROOT.glob("workloads/counters/*.h"):
        shutil.copy(header, "suite/own")
    checks = yaml.safe_load((ROOT / f"expected/{DAMAGED}.yaml").read_text())["checks"]
    Path("suite/own/cut.yaml").write_text(yaml.safe_dump({"title": "Cut", "checks": checks[:2]}))
    run = Run("--suite", "suite", "own/cut", PLAIN_CASE, "--profiler", agent(), status=None)
    assert run.check("own/cut", "whole-or-counted")["result"] == "pass"
    assert Path("out/cases/own/cut/round-2/profiler/counters.json").exists()


def test_a_global_counter_that_does_not_rise_fails(agent):
    run = Run(DAMAGED, "--profiler", agent("never-counts"), status=1)
    assert run.failed(DAMAGED) - BY_FRAME_POINTERS == {"reason-counted", "whole-or-counted"}


def test_a_counter_that_starts_again_is_not_judged(agent):
    run = Run(DAMAGED, "--profiler", agent("resets"), status=None)
    check = run.check(DAMAGED, "reason-counted")
    assert run.result(DAMAGED) == check["result"] == "broken" and "reset" in check["message"]


def test_an_agent_that_crashes_fails_only_the_cases_that_it_served(agent):
    run = Run(PLAIN_CASE, DAMAGED, "counters/zero-register", "--profiler", agent("crashes"),
              status=1)
    assert run.failed(CONTROL) <= BY_FRAME_POINTERS
    assert "SIGABRT" in run.check(DAMAGED, "profiler-survives")["message"]
    assert starts() == 2


def test_a_stream_that_is_rotated_once_is_noticed(agent):
    run = Run(DAMAGED, "--profiler", agent("rotates"), status=1)
    message = run.check(DAMAGED, "profiler-survives")["message"]
    assert message.startswith("the profiler was still running, but it rotated its profile")


def test_an_agent_does_not_outlive_a_run_that_is_killed_in_a_stalled_fetch(agent, tracks):
    adapter = agent("stalls", confine="network")
    run = subprocess.Popen([FLAMETEST, "run", CONTROL, "--profiler", adapter], env=tracks.env)
    while not Path("stalled").exists():
        assert run.poll() is None
        time.sleep(0.01)
    run.kill()
    run.wait()
    deadline = time.monotonic() + 20
    while tracks.processes() and time.monotonic() < deadline:
        time.sleep(0.01)
    assert tracks.processes() == []


def test_an_agent_that_fails_as_it_stops_is_not_excused(agent):
    run = Run(PLAIN_CASE, "--profiler", agent("fails-to-stop"), status=1)
    assert "status 3" in run.check(PLAIN_CASE, "profiler-survives")["message"]


def test_an_agent_that_reports_nothing_ends_the_run_at_the_control(agent):
    run = Run(PLAIN_CASE, "--profiler", agent("never-reports", timeout_ms=2000), status=3)
    assert list(run.cases) == [CONTROL]
    assert "stopped reporting" in run.check(CONTROL, "profiler-survives")["message"]


def test_a_wrong_url_shows_in_the_control(agent):
    adapter = agent(url="http://127.0.0.1:8888/other")
    run = Run(PLAIN_CASE, "--profiler", adapter, status=3)
    assert "answered with status 404" in run.check(CONTROL, "profiler-survives")["message"]


def test_a_case_about_late_starts_runs_at_the_default_rate_too(agent):
    case = "lifecycle/short-lived-process"
    commands = flametest("run", case, "--profiler", agent(hz={"default": 20}), "--dry-run").stdout
    assert f"{case}:default-rate" in commands
    assert "--hz 997 " in commands and "--hz 20 " in commands


def test_a_profiler_that_says_nothing_is_ready_once_it_holds_a_perf_event():
    command = ["sh", "-c", f"sleep 1; exec {RECORD_COMMAND} -p {{pid}}"]
    Run(CONTROL, "--profiler", write_adapter(attach=command, ready={"perf_event": True}))


def test_the_two_builds_of_the_opentelemetry_agent_are_driven_alike():
    def commands(name):
        said = flametest("run", CONTROL, "--profiler", name, "--seed", 1, "--dry-run").stdout
        return said.replace("-within-memlock", "")
    assert commands("otel-ebpf-profiler") == commands("otel-ebpf-profiler-within-memlock")


# The OpenTelemetry agent wrote these of counters/no-mapping. The program that ran is not here, so
# no frame has a name, and only the timestamps tell the warm-up from the work.
@pytest.mark.parametrize("check, result", [
    ({"phase": "damaged", "stack": ["*@no-mapping", "$"]}, "pass"),
    ({"phase": "damaged", "stack": ["<error>", "*@no-mapping", "*@no-mapping", "$"]}, "pass"),
    ({"never": ["<error>"]}, "fail"),
    ({"counter": "unwind.no_mapping", "at_least": 190, "at_most": 230}, "pass")])
def test_a_recorded_profile_of_the_opentelemetry_agent_is_judged(check, result):
    folder = ROOT / "ci/tests/recorded-agent"
    Path("case.yaml").write_text(yaml.safe_dump({"checks": [{"name": "it", **check}]}))
    done = flametest("verify", "case.yaml", folder / "profile.gz", "--truth", folder / "truth.json",
                     "--counters", folder / "counters.json", "--profiler", "otel-ebpf-profiler",
                     "--json", status=None)
    assert json.loads(done.stdout)["checks"][0]["result"] == result, done.stdout
