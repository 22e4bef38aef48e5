"""run --fail-fast and run --rerun."""
import json
import re
import shutil
from pathlib import Path

import pytest

from runs import CONTROL, PLAIN_CASE, Run, Tracks, buggy_adapter
from support import ROOT, flametest

OTHER = "lifecycle/threads-after-attach"
PROFILER = ["--profiler", "reference-perf-event"]


def case(name, result, seed=7, mode="launch", **check):
    return {"id": name, "result": result, "seed": seed, "mode": mode,
            "checks": [{"name": "it", "result": result, **check}]}


def write_earlier(*cases, **keys):
    Path("earlier").mkdir()
    Path("earlier/results.json").write_text(json.dumps(
        {"version": 1, "profiler": {"name": "theirs"}, "seed": 7, "cases": cases, **keys}))


def rerun(*options, status=0):
    return flametest("run", "--rerun", "earlier", *PROFILER, "--dry-run", *options, status=status)


def seeds(done):
    return sorted(set(re.findall(r"--seed (\d+)", done.stdout)))


def test_a_run_stops_at_its_first_failure_and_the_rerun_takes_that_up(tmp_path):
    tracks = Tracks(tmp_path)
    run = Run(PLAIN_CASE, "--repeat", 5, "--jobs", 2, "--fail-fast", "--profiler",
              buggy_adapter("crashes-at-once"), status=1, env=tracks.env)
    tracks.assert_nothing_is_left()
    _, failed = run.results["cases"]
    assert failed["result"] == "fail" and "Stopped early" in run.stdout
    assert run.results["interrupted"] and run.results["failed_fast"]
    shutil.move("out", "earlier")
    said = flametest("diff", "earlier", "earlier", status=3)
    assert "stopped at its first failure" in said.stdout + said.stderr

    mended = Run("--rerun", "earlier", *PROFILER, status=3)
    assert "it lacks cases" in mended.stdout
    again = mended.cases[PLAIN_CASE]
    assert (again["result"], again["seed"], again["mode"]) == ("pass", failed["seed"], "attach")


def test_a_known_failure_does_not_stop_a_run():
    Path("known.txt").write_text(f"{PLAIN_CASE} profiler-survives: it crashes\n")
    run = Run(PLAIN_CASE, "--repeat", 2, "--jobs", 1, "--fail-fast", "--baseline", "known.txt",
              "--profiler", buggy_adapter("crashes-at-once"))
    assert len(run.results["cases"]) == 3 and not run.results["interrupted"]


def test_a_rerun_passes_only_if_it_judges_what_failed():
    write_earlier(case(CONTROL, "fail"), case("python/control", "fail"))
    assert "was not judged this time" in Run("--rerun", "earlier", *PROFILER, status=3).stdout
    Run("native", "--rerun", "earlier", *PROFILER)


def test_a_rerun_takes_each_open_case_with_its_seed_and_mode():
    write_earlier(case(PLAIN_CASE, "pass"), case(PLAIN_CASE, "fail", 8, "attach"),
                  case(PLAIN_CASE, "fail", 9, known=True), case(OTHER, "inconclusive", 10),
                  case(OTHER, "skip", 11), case(OTHER, "fail", 12, level="should"))
    done = rerun()
    assert seeds(done) == ["10", "8"] and "That run judged theirs" in done.stderr
    assert seeds(rerun("--strict")) == ["10", "12", "8"]
    narrowed = rerun(PLAIN_CASE)
    assert seeds(narrowed) == ["8"] and " -p " in narrowed.stdout


def test_a_failed_finding_brings_back_the_cases_that_it_counted():
    write_earlier(case(PLAIN_CASE, "pass", pool="samples-due"), case(OTHER, "pass", 8),
                  findings=[{"name": "samples-due", "result": "fail"}])
    assert seeds(rerun()) == ["7"]


@pytest.mark.parametrize("release", ["0.1.0", "5f29282"])
def test_results_of_earlier_releases_are_rerun(release):
    results = json.loads((ROOT / "ci/tests/release" / release / "results.json").read_text())
    results["cases"][0]["checks"][0]["result"] = "fail"
    write_earlier(**results)
    assert seeds(rerun("basics")) == ["7"]


def test_nothing_to_rerun_is_no_pass():
    write_earlier(case(PLAIN_CASE, "pass"))
    assert "Nothing to rerun" in rerun(status=3).stdout


@pytest.mark.parametrize("options, cause", [
    (["--out", "./earlier/"], "another folder"),
    (["--seed", "1"], "cannot go with --seed"),
    ([], "there is no case mine/own"),
])
def test_a_rerun_refuses(options, cause):
    write_earlier(case("mine/own", "fail"))
    assert cause in rerun(*options, status=2).stderr


def test_a_run_that_stops_early_cannot_update_a_baseline():
    done = flametest("run", "--fail-fast", "--baseline", "new", "--update-baseline", status=2)
    assert "--fail-fast cannot go with --update-baseline" in done.stderr
