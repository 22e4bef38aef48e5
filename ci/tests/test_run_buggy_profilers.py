"""Whatever a profiler does, it gets the right result and message, and nothing outlives the run."""
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from runs import CONTROL, PLAIN_CASE, READY, RECORD_COMMAND, Run, buggy_adapter, write_adapter
from support import FLAMETEST, flametest

PROFILER, WORKLOAD = "profiler-survives", "workload-survives"
# Each wait for a hang takes this long; a working profiler needs a small part of it.
TIMEOUT_MS = 1500


@pytest.mark.parametrize("bug, mode, check, words", [
    ("crashes-at-once", "attach", PROFILER, "was killed by SIGSEGV before it was ready"),
    ("crashes-at-once", "launch", PROFILER, "was killed by SIGSEGV before the workload reached"),
    ("crashes-at-work", "attach", PROFILER, "was killed by SIGSEGV"),
    ("crashes-at-the-end", "attach", PROFILER, "was killed by SIGABRT after the work"),
    ("crashes-at-the-end", "launch", PROFILER, "was killed by SIGABRT after the work"),
    ("fails", "attach", PROFILER, "exited with status 3"),
    ("never-ready", "attach", PROFILER, "never got ready"),
    ("spins-instead-of-starting", "launch", PROFILER, "of CPU time"),
    ("ignores-stop", "attach", PROFILER, "ignored its stop signal, SIGINT"),
    ("stops-target", "attach", WORKLOAD, "stopped"),
    ("kills-target", "attach", WORKLOAD, "was killed by SIGKILL"),
    ("writes-nothing", "attach", PROFILER, "wrote no profile"),
    ("writes-garbage", "attach", PROFILER, "cannot be read"),
    ("writes-half", "launch", PROFILER, "cannot be read"),
    ("writes-a-fifo", "launch", PROFILER, "not a regular file"),
])
def test_a_bug_fails_its_check_and_says_which_it_was(tracks, bug, mode, check, words):
    run = Run(PLAIN_CASE, "--profiler", buggy_adapter(bug, mode, timeout_ms=TIMEOUT_MS), status=1,
              env=tracks.env)
    assert (run.result(CONTROL), run.result(PLAIN_CASE)) == ("pass", "fail")
    assert run.failed(PLAIN_CASE) == {check}
    assert words in run.check(PLAIN_CASE, check)["message"]
    tracks.assert_nothing_is_left()


@pytest.mark.parametrize("bug", ["writes-an-empty-file", "replays-the-control"])
def test_a_profile_without_this_runs_samples_passes_no_check_on_samples(bug):
    run = Run(PLAIN_CASE, "--profiler", buggy_adapter(bug), status=1)
    passed = {check["name"] for check in run.cases[PLAIN_CASE]["checks"]
              if check["result"] == "pass" and not check["name"].startswith("cost/")}
    assert passed == {PROFILER, WORKLOAD}
    assert run.failed(PLAIN_CASE) > {"profile/not-empty"}


def test_a_profile_that_is_empty_once_is_not_the_cases_failure():
    run = Run(PLAIN_CASE, "--profiler", buggy_adapter("is-empty-once"), status=1)
    assert run.failed(PLAIN_CASE) == {"profile/not-empty"}
    assert "race" in run.stdout and "usual cause" not in run.stdout


@pytest.mark.parametrize("bug, mode, note", [
    ("leaves-daemons", "attach", "behind"),
    ("floods", "attach", "flooded"),
    ("misses-first-stop", "attach", "was sent it again"),
    ("lingers", "launch", "was sent its stop signal"),
    ("slow-to-finish", "attach", ""),
])
def test_bad_manners_cost_no_verdict(tracks, bug, mode, note):
    run = Run(PLAIN_CASE, "--profiler", buggy_adapter(bug, mode), env=tracks.env)
    assert run.result(PLAIN_CASE) == "pass"
    assert note in (run.cases[PLAIN_CASE].get("message") or "")
    assert Path("out/cases", PLAIN_CASE, "profiler.log").stat().st_size <= 1 << 20
    tracks.assert_nothing_is_left()


def test_a_launcher_cannot_hide_that_it_killed_its_workload_at_the_end():
    script = ("flametest-record --backend perf-event -o {profile} -- {command} & "
              "until [ -s {dir}/truth.json ]; do sleep 0.05; done; sleep 0.2; "
              "kill -KILL $(cat /proc/$!/task/$!/children); wait; exit 0")
    adapter = write_adapter(launch=["sh", "-c", script], profiles={"drain_ms": 30000})
    run = Run(CONTROL, "--profiler", adapter, status=3)
    assert "died before its end" in run.check(CONTROL, "workload-survives")["message"]


def test_the_run_goes_on_after_a_crash():
    run = Run("lifecycle/threads-*", "--profiler", buggy_adapter("crashes-at-once"), status=1)
    assert [case["result"] for case in run.results["cases"]] == ["pass", "fail", "fail", "fail"]


def test_a_profiler_that_fails_the_control_stops_the_run_and_is_shown():
    run = Run("--launch", "sh -c 'echo out of luck >&2; exit 9' {profile} {command}", status=3)
    assert list(run.cases) == [CONTROL]
    assert run.result(CONTROL) == "broken"
    assert "out of luck" in run.stdout and "$ sh -c" in run.stdout


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def start_a_run_that_waits(tracks, bug="never-ready"):
    # It would wait for ever, so it must not outlive a test that fails.
    process = subprocess.Popen(["setpriv", "--pdeathsig", "TERM", FLAMETEST, "run", PLAIN_CASE,
                                "--profiler", buggy_adapter(bug), "--out", "out", "--no-timeout"],
                               env=tracks.env, start_new_session=True)
    wait_until(lambda: "sleep" in tracks.processes())
    return process


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_cleans_up_and_keeps_what_it_has(tracks, number):
    process = start_a_run_that_waits(tracks)
    os.killpg(process.pid, number)
    assert process.wait(60) == 128 + number
    tracks.assert_nothing_is_left()
    results = Path("out/results.json").read_text()
    assert CONTROL in results and PLAIN_CASE not in results and '"interrupted": true' in results


def test_no_process_outlives_a_killed_run(tracks):
    process = start_a_run_that_waits(tracks)
    os.killpg(process.pid, signal.SIGKILL)
    process.wait(60)
    wait_until(lambda: not tracks.processes())


def test_a_run_removes_the_folder_of_a_killed_run_and_no_other(tracks):
    users_own = tracks.temp / "flametest-output"
    users_own.mkdir()
    process = start_a_run_that_waits(tracks)
    in_use = set(tracks.temp.iterdir())
    flametest("run", CONTROL, env=tracks.env)
    assert len(in_use) == 2 and set(tracks.temp.iterdir()) == in_use
    os.killpg(process.pid, signal.SIGKILL)
    process.wait(60)
    wait_until(lambda: not tracks.processes())
    flametest("run", CONTROL, env=tracks.env)
    assert list(tracks.temp.iterdir()) == [users_own]


def test_no_timeout_lets_a_debugger_pause_the_workload(tracks):
    process = start_a_run_that_waits(tracks, "stops-target")
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(5)
    process.terminate()
    process.wait(60)


@pytest.mark.parametrize("bug, status", [("none", 0), ("writes-an-empty-file", 1)])
def test_bisect_tells_good_from_bad(bug, status):
    flametest("run", PLAIN_CASE, "--bisect", "--profiler", buggy_adapter(bug), status=status)


def test_bisect_skips_a_commit_with_no_verdict_and_gives_up_on_bad_usage():
    flametest("run", "--bisect", "--launch", "./did-not-build {profile} {command}", status=125)
    flametest("run", "--bisect", "no/such-case", status=128)


def test_a_hung_case_lends_its_job_and_gets_it_back_for_the_run_with_no_profiler():
    """The first repetition hangs, the second holds the other job, and both wait for the third."""
    script = f"""await_third() (until [ -e third ]; do sleep 0.05; done)
        case {{dir}} in
        */{PLAIN_CASE}) kill -STOP {{pid}}; (await_third; kill -KILL {{pid}}) & ;;
        *.2) await_third ;;
        *.3) touch third ;;
        esac
        exec {RECORD_COMMAND} -p {{pid}}"""
    adapter = write_adapter(attach=["sh", "-c", script], ready={"output": READY})
    run = Run(PLAIN_CASE, "--repeat", 3, "--jobs", 2, "--timeout-factor", 100, "--profiler",
              adapter, status=1)
    assert [case["result"] for case in run.results["cases"]] == ["pass", "fail", "pass", "pass"]
    assert Path("out/cases", PLAIN_CASE, "no-profiler/truth.json").exists()
