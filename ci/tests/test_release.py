"""What a release promised. Each folder in release/ holds files that its version wrote or read, and
they are never changed. A later version may add to anything, so every comparison is one-sided."""
import json
import os
import re
import shlex
import shutil
from pathlib import Path

import pytest
import yaml

from runs import Run
from support import BUILD, RECORD, WORKLOADS, flametest, run

RELEASE = Path(__file__).resolve().parent / "release/0.1.0"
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
    monkeypatch.setenv("XDG_CACHE_HOME", str(users_folder.parent / "cache"))
    monkeypatch.setenv("FT_LIBRARY", str(BUILD / "lib/libflametest-workload.a"))


def stored(name):
    return json.loads((RELEASE / name).read_text())


def identity(item):
    return item.get("id") or item.get("name") or item.get("role")


def pairs(old, new, place):
    """The old items of a list or an object, each with the new one that stands for it."""
    if isinstance(old, list) and all(isinstance(item, dict) and identity(item) for item in old):
        old, new = ({identity(item): item for item in items} for items in (old, new))
    elif isinstance(old, list):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    assert [key for key in old if key not in new] == [], f"{place} has lost these"
    return [(old[key], new[key], f"{place}/{key}") for key in old]


def assert_values_kept(old, new, place=""):
    if isinstance(old, (dict, list)):
        for pair in pairs(old, new, place):
            assert_values_kept(*pair)
    elif old is not None:
        assert new == (pytest.approx(old) if isinstance(old, float) else old), place


def kind(value):
    return float if type(value) is int else type(value)


def assert_keys_kept(old, new, place=""):
    """For what another run wrote. A list whose items have no names is judged by its first."""
    if old is None or new is None:
        return
    assert kind(new) is kind(old), place
    if isinstance(old, list) and not all(isinstance(item, dict) and identity(item) for item in old):
        old = old[:min(1, len(new))]
    if isinstance(old, (dict, list)):
        for pair in pairs(old, new, place):
            assert_keys_kept(*pair)


def outcomes(case, *keys):
    return {"result": case["result"],
            "checks": [{key: check[key] for key in ("name", "level", "result", *keys)}
                       for check in case["checks"]]}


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
    flametest("report", "results.json", "--out", "whole.html")
    page = Path("whole.html").read_text()
    data = json.loads(re.search(r'type="application/json"[^>]*>(.*?)</script>', page, re.S)[1])
    shown = [entry for row in data["rows"] for entry in row["cells"][0]["entries"]]
    old = stored("results.json")
    old["cases"] = [case for case in old["cases"] if not case["control_only"]]
    assert_values_kept(old, {**data["columns"][0]["runs"][0], "cases": shown})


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
    shutil.copy("my.baseline", "updated.baseline")
    Run("mine/tail-call", *USER, "--baseline", "updated.baseline", "--update-baseline")
    new = Path("updated.baseline").read_text().splitlines()
    assert set((RELEASE / "my.baseline").read_text().splitlines()) <= set(new)


@pytest.mark.parametrize("ending, status", [("harmed", 1), ("skip", 77), ("broken", 99)])
def test_a_users_workload_keeps_its_exit_codes(ending, status):
    run(BUILD / "share/flametest/workloads/build-workload", f"suite/workloads/{CASE}.c", "by-hand",
        env={**os.environ, "WERROR": "-Werror"})
    run("./by-hand", "--truth", "ended.json", env={**os.environ, "END_AS": ending}, status=status)
    assert json.loads(Path("ended.json").read_text())["status"] == ending
