"""What users of commit 5f29282 have stored."""
import json
import shutil
from pathlib import Path

import pytest
import yaml

from releases import RELEASES, assert_an_update_keeps, assert_keys_kept, assert_results_open_whole
from runs import Run
from support import BUILD, flametest, need_tool

RELEASE = RELEASES / "5f29282"
USER = ["--suite", "suite", "--profiler", "adapter.yaml"]
LANGUAGES = ["c", "cxx", "rust", "go", "python", "node", "java", "shell"]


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


def test_adapters_with_every_key_open():
    names = "adapter.yaml", "agent.yaml"
    assert len({key for name in names for key in yaml.safe_load(Path(name).read_text())}) == 30
    own, agents = (flametest("run", "basics", "--profiler", name, "--dry-run").stdout
                   for name in names)
    assert "--warmup-ms 10 " in own and "MY_LOG_FORMAT={time} {pid} {message}" in own
    assert "my-agent --rate 997 --cgroup CGROUP" in agents


def test_a_job_with_a_case_in_each_language_stays_green(bpf):
    for tool in "g++", "rustc", "go", "node", "javac":
        need_tool(tool)
    done = Run("mine", *USER, "--baseline", "my.baseline", "--seed", 7)
    assert {language: done.result(f"mine/in-{language}") for language in LANGUAGES} == {
        language: "fail" if language == "c" else "pass" for language in LANGUAGES}
    known = done.check("mine/in-c", "jumper-restored")
    assert known["known"] and known["known_reason"] == "a tail call leaves no frame"
    for language in LANGUAGES:
        old = stored(f"truths/in-{language}.json")
        new = json.loads(Path(f"out/cases/mine/in-{language}/truth.json").read_text())
        assert old.pop("facts", {}).get("answer") == new.get("facts", {}).get("answer")
        assert_keys_kept(old, new)


def test_a_check_that_the_baseline_has_as_passed_must_not_fail(bpf):
    shutil.copytree("suite", "stricter")
    expectation = Path("stricter/mine/in-c.yaml")
    expectation.write_text(expectation.read_text().replace("stir@no-such.so", "stir"))
    done = Run("mine/in-c", "--suite", "stricter", "--profiler", "adapter.yaml",
               "--baseline", "my.baseline", status=1)
    assert not done.check("mine/in-c", "module-named")["known"]


def test_updating_a_baseline_keeps_its_reasons_and_comments(bpf):
    assert_an_update_keeps("my.baseline", ["mine/in-c", *USER], [
        "# Known failures of my-profiler.",
        "# We do not read the call sites in the debug information.", "# Two races.",
        "a tail call leaves no frame", "the same, seen from main", "the interpreter is found late"])


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_truth_still_says_what_is_due(language):
    truth = f"truths/in-{language}.json"
    due = round(stored(truth)["phases"][0]["cpu_ns"] * 9999 / 1e9)
    Path("any.yaml").write_text("checks: [{name: sampled, phase: work, stack: [stir]}]")
    for count, status in (due, 0), (due // 3, 1):
        Path("any.folded").write_text(f"main;stir {count}\n")
        flametest("verify", "any.yaml", "any.folded", "--truth", truth, "--hz", 9999,
                  "--check", "sampled", status=status)


def test_results_open_whole():
    checks = [check for case in stored("results.json")["cases"] for check in case["checks"]]
    assert all(any(check[key] for check in checks) for key in ("known", "flaky", "new", "lost"))
    assert_results_open_whole("results.json")


def test_a_hunts_finding_runs_as_a_case(bpf):
    (finding,) = stored("hunt/hunt.json")["findings"]
    done = Run("--strict", "--suite", "hunt/findings", finding["case"])
    assert done.check(finding["case"], finding["check"])["result"] == "pass"


def test_a_hunt_goes_on_in_the_same_folder_and_writes_every_key():
    shutil.copytree("hunt", "again")
    flametest("hunt", "--profiler", "reference-perf-event", "--minutes", 0.001, "--out", "again",
              status=3)
    assert_keys_kept(stored("hunt/hunt.json"), json.loads(Path("again/hunt.json").read_text()))
    for path in (RELEASE / "hunt/findings/hunt").iterdir():
        assert Path("again/findings/hunt", path.name).read_bytes() == path.read_bytes()
