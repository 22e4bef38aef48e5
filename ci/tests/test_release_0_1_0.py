"""What release 0.1.0 promised."""
import json
import os
import re
import shlex
import shutil
from pathlib import Path

import pytest
import yaml

from releases import (RELEASES, assert_an_update_keeps, assert_keys_kept, assert_results_open_whole,
                      assert_values_kept, outcomes)
from runs import Run
from support import BUILD, RECORD, WORKLOADS, flametest, run

RELEASE = RELEASES / "0.1.0"
INTERFACE = yaml.safe_load((RELEASE / "interface.yaml").read_text())
EXIT_CODES = yaml.safe_load((RELEASE / "exit-codes.yaml").read_text())
USER = ["--suite", "suite", "--profiler", "adapter.yaml"]
CASE = "mine/whole-header"


@pytest.fixture(scope="module")
def users_folder(tmp_path_factory):
    """One for all the tests, so that the user's cases are compiled once."""
    return shutil.copytree(RELEASE, tmp_path_factory.mktemp("release") / "my-profiler")


@pytest.fixture(autouse=True)
def in_users_folder(private_folders, users_folder, monkeypatch):
    monkeypatch.chdir(users_folder)
    monkeypatch.setenv("FT_LIBRARY", str(BUILD / "lib/libflametest-workload.a"))


def stored(name):
    return json.loads((RELEASE / name).read_text())


def words_of_help(*command):
    return set(re.findall(r"[\w.-]*\w", run(*command, "--help").stdout))


@pytest.mark.parametrize("command, flags", INTERFACE["commands"].items())
def test_commands_keep_their_flags(command, flags):
    assert set(flags) <= words_of_help(BUILD / "bin/flametest", command)


def test_the_profiler_and_the_workloads_keep_their_flags():
    assert set(INTERFACE["record_flags"]) <= words_of_help(RECORD)
    assert set(INTERFACE["workload_flags"]) <= words_of_help(WORKLOADS / "basics/one-thread")


def test_formats_and_bundled_adapters_keep_their_names():
    assert set(INTERFACE["formats"]) <= words_of_help(BUILD / "bin/flametest", "show")
    bundled = {path.stem for path in (BUILD / "share/flametest/adapters").glob("*.yaml")}
    assert set(INTERFACE["adapters"]) <= bundled


def test_cases_keep_their_ids_builds_and_checks():
    """A baseline that lists a check which is gone fails the run."""
    listed = {case["id"]: case
              for case in json.loads(flametest("list", "--json", "--all-builds").stdout)}
    for name, old in INTERFACE["cases"].items():
        checks = {*old["checks"], "workload-survives", "profiler-survives"}
        for case in [name, *(f"{name}:{build}" for build in old.get("builds", []))]:
            assert case in listed
            assert checks <= set(listed[case]["checks"]), case
            assert set(INTERFACE["list_keys"]) <= set(listed[case])


@pytest.mark.parametrize("line, status", [
    (line, status) for status, lines in EXIT_CODES.items() for line in lines])
def test_command_lines_keep_their_exit_codes(line, status):
    flametest(*shlex.split(line), status=status)


@pytest.mark.parametrize("name", ["profile.pb.gz", "profile.folded"])
def test_a_profile_opens_whole(name):
    shown = flametest("show", name).stdout.replace("_[k]", "").replace("_[i]", "")
    kept = (RELEASE / "profile.folded").read_text()
    assert sorted(shown.splitlines()) == sorted(kept.splitlines())


def test_a_profile_with_its_truth_and_counters_gets_the_same_verdict():
    """The programs that the profile names are not on this machine, as is usual for a kept one."""
    old = stored("verdict.json")
    new = json.loads(flametest("verify", CASE, "profile.pb.gz", *USER, "--truth", "truth.json",
                               "--counters", "counters.json", "--strict", "--json").stdout)
    assert_keys_kept(old, new)
    # 0.1.0 took the child's 4 samples of warm-up for its phase's.
    next(check for check in old["checks"] if check["name"] == "child-counted")["observed"] -= 4
    assert_values_kept(outcomes(old, "expected", "observed"), new)
    for key in "id", "title", "cause", "sources", "samples", "cpu_seconds", "counters":
        assert_values_kept(old[key], new[key], key)


def test_results_open_whole():
    assert_results_open_whole("results.json")


def test_a_users_job_stays_green_and_writes_every_key():
    new = Run("mine", *USER, "--baseline", "my.baseline", "--strict", "--seed", 7)
    old = stored("results.json")
    assert_keys_kept(old, new.results)
    for case in old["cases"]:
        assert_values_kept(outcomes(case, "known", "flaky", "known_reason"), new.cases[case["id"]])
    assert {"results.tap", "junit.xml", "report.html"} <= set(os.listdir("out"))

    folder = Path("out/cases", CASE)
    assert (folder / "command").exists() and (folder / "profile").exists()
    truth, counters = (json.loads((folder / name).read_text())
                       for name in ("truth.json", "counters.json"))
    assert_keys_kept(stored("truth.json"), truth)
    assert_values_kept(stored("truth.json")["facts"], truth["facts"])
    assert_keys_kept(stored("counters.json")["global"], counters["global"])
    assert set(stored("counters.json")["processes"][0]) <= set(counters["processes"][0])


def test_updating_a_baseline_keeps_what_the_user_wrote():
    assert_an_update_keeps("my.baseline", ["mine/tail-call", *USER], [
        "# Known failures of my-profiler.", "a race at the start of a thread",
        "402 of 402 samples do not match: 100%; up to 1% is right"])


@pytest.mark.parametrize("ending, status", [("harmed", 1), ("skip", 77), ("broken", 99)])
def test_a_users_workload_keeps_its_exit_codes(ending, status):
    run(BUILD / "share/flametest/workloads/build-workload", f"suite/workloads/{CASE}.c", "by-hand",
        env={**os.environ, "WERROR": "-Werror"})
    run("./by-hand", "--truth", "ended.json", env={**os.environ, "END_AS": ending}, status=status)
    assert json.loads(Path("ended.json").read_text())["status"] == ending
