"""A user's suite brings a runtime that flametest has never heard of."""
import json
import re
import shutil
from pathlib import Path

import pytest

from runs import MOCKS, Run, write_adapter
from support import ROOT, flametest, need_tool, run

SUITE = ["--suite", "my suite"]
BUILDER = ROOT / "workloads/build-workload"
MANIFEST = Path("my suite/lib/perl/runtime.yaml")
CONTROL, CASE = "perl/control", "perl/through-eval"


@pytest.fixture(autouse=True)
def suite():
    need_tool("perl")
    shutil.copytree(ROOT / "ci/tests/perl-suite", "my suite")
    write_adapter(launch=["{interpreter}", f"-I{MOCKS}", "-MSampler={hz},{profile}", "{command}"],
                  runtimes=["perl"], lacks=["pids", "modules"])


def judge(*arguments, status=0):
    return Run(*SUITE, "--profiler", "adapter.yaml", *arguments, status=status)


def results_of(done):
    return {name: case["result"] for name, case in done.cases.items()}


def test_its_cases_are_listed_built_and_judged(monkeypatch):
    MANIFEST.write_text("\ufeff" + MANIFEST.read_text(), newline="\r\n")
    listed = json.loads(flametest("list", "--json", *SUITE, "perl").stdout)
    assert [(case["id"], case["runtime"]) for case in listed] == [(CONTROL, "perl"), (CASE, "perl")]
    done = judge("--baseline", "known", "--update-baseline")
    assert results_of(done) == {CONTROL: "pass", CASE: "pass"}
    assert re.search(r"^claims:.* perl\b", Path("known").read_text(), re.M)
    shutil.move("out", "good")

    monkeypatch.setenv("STOPS_AT_EVAL", "1")
    done = judge("--baseline", "known", status=1)
    assert results_of(done) == {CONTROL: "pass", CASE: "fail"}
    assert done.failed(CASE) == {"callers-kept"}

    # What the runs left opens where the suite is not.
    shutil.copy(f"my suite/{CASE}.yaml", "alone.yaml")
    shutil.move("my suite", "elsewhere")
    assert "callers-kept" in flametest("diff", "good", "out", status=1).stdout
    flametest("report", "good", "out", "-o", "matrix.md", status=None)
    assert CASE in Path("matrix.md").read_text()
    [truth] = sorted(Path("good/cases", CASE).rglob("truth.json"))[-1:]
    stored = [truth.with_name("profile"), "--truth", truth, "--profiler", "adapter.yaml"]
    assert "inside" in flametest("show", stored[0]).stdout
    assert not flametest("verify", f"elsewhere/{CASE}.yaml", *stored).stderr
    # Only the manifest says how the names are spelt.
    said = flametest("verify", "alone.yaml", *stored, status=1).stderr
    assert "No manifest describes the runtime perl" in said


def test_a_baseline_that_claims_it_opens_without_the_suite():
    Path("known").write_text("revision: 1\nclaims: native perl launch\n")
    Path("profile").write_text("main;chain_top;chain_middle;chain_leaf 1000\n")
    flametest("verify", "basics/one-thread", "profile", "--check", "chain-whole", "--baseline",
              "known")
    said = flametest("run", "--baseline", "known", "--dry-run", status=2).stderr
    assert "known:2" in said and "perl" in said


def test_without_its_tool_its_cases_are_skipped(monkeypatch):
    monkeypatch.setenv("FT_PERL", "no-such-tool")
    done = judge(status=None)
    assert results_of(done) == {CONTROL: "skip", CASE: "skip"}
    assert "install perl" in done.cases[CASE]["message"]


def test_a_tool_may_have_no_package(monkeypatch):
    MANIFEST.write_text(MANIFEST.read_text().replace("packages: [perl]", "packages: []"))
    assert results_of(judge(CONTROL)) == {CONTROL: "pass"}
    monkeypatch.setenv("FT_PERL", "no-such-tool")
    assert "perl no install perl" in run(BUILDER, "--check", "my suite").stdout.splitlines()


def test_what_describes_its_tool_needs_no_last_newline():
    steps = MANIFEST.with_name("build.mk")
    steps.write_text(steps.read_text() + "describe_tool = printf %s /usr/bin/perl\n")
    run(BUILDER, f"my suite/{CONTROL}.pl", "built/control")
    assert Path("built/control").read_text().startswith("#!/usr/bin/perl\n")


def test_a_library_whose_recipe_failed_is_made_again(monkeypatch):
    with open(MANIFEST.with_name("build.mk"), "a") as steps:
        steps.write("workload-libraries: $(language_fd)/shared\n$(language_fd)/shared:\n"
                    '\techo half >$@\n\t[ -z "$$DISK_IS_FULL" ]\n\techo whole >$@\n')
    for is_full, status in ("yes", 1), ("", 0):
        monkeypatch.setenv("DISK_IS_FULL", is_full)
        run(BUILDER, f"my suite/{CONTROL}.pl", "built/control", status=status)
    assert [path.read_text() for path in Path("built").glob(".libraries/*/shared")] == ["whole\n"]


def test_a_report_knows_its_control():
    write_adapter(launch=["sh", "-c", "exit 9", "{command}"], runtimes=["perl"])
    assert results_of(judge(status=3)) == {CONTROL: "broken"}
    said = flametest("report", "out", "-o", "matrix.md", status=None).stderr
    assert f"the control {CONTROL} is broken" in said


def test_doctor_walks_its_control():
    assert "The control of perl" in flametest("doctor", "--profiler", "adapter.yaml", *SUITE).stdout


def test_another_suite_can_use_it():
    Path("other/more").mkdir(parents=True)
    for suffix in "pl", "yaml":
        shutil.copy(f"my suite/{CONTROL}.{suffix}", f"other/more/again.{suffix}")
    assert "more/again" in flametest("run", "--suite", "other", *SUITE, "more", "--dry-run",
                                     "--profiler", "adapter.yaml").stdout


@pytest.mark.parametrize("old, new, message", [
    ("suffixes:", "sufixes:", r":2: .*did you mean 'suffixes'"),
    ("[.pl]", "[.py]", r":2: the suffix .py is in .*lib/python/runtime.yaml already"),
    ("[.pl]", "[pl]", r":2: 'pl' is no suffix"),
    ("tool: perl\n", "", r":1: the key 'tool' is missing"),
    ("tool:", '"tool":', r":4: write 'tool:' with no quotes"),
    ("comment:", "comment :", r":3: write 'comment:' with no quotes and no space"),
    ('"#"', '"# "', r":3: 'comment' is the mark alone"),
    ('"#"', '"{-"', r":3: 'comment' cannot hold a bracket"),
    ("FT_PERL", "FT-PERL", r":5: 'FT-PERL' is no name of a variable"),
    ("runtime: perl", "runtime: Perl 5", r":1: a runtime's name takes"),
    ("runtime: perl", "runtime: static", r":1: 'static' is the name of a mode or an ability"),
    ("runtime: perl", "runtime: go", r":7: the runtime go has the control go/control already"),
    ("control: perl/control\n", "", r":7: 'spellings' belongs in the manifest that has"),
    ("perl/control", "go/control", r": the control go/control is no case of the runtime perl"),
    ("spellings: []", "spellings: [v9]", r":8: .*did you mean 'v8'"),
    (r"(\w+)$", r"\w+$", r":9: 'name_pattern' needs a group"),
    (r"(\w+)$", r"(\w+$", r":9: .*regular expression"),
])
def test_a_bad_manifest_is_refused_with_its_place(old, new, message):
    MANIFEST.write_text(MANIFEST.read_text().replace(old, new))
    assert re.search(f"runtime.yaml{message}", flametest("list", *SUITE, status=2).stderr)
