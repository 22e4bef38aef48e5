"""flametest verify, on profiles written here and on one that perf recorded."""
import json
import sys
from pathlib import Path

import pytest

from support import BUILD, ROOT, WORKLOADS, flametest, need_tool, run

CASE = "basics/one-thread"
CHAIN = "main;chain_top;chain_middle;chain_leaf"
OWN_CASE = """\
title: A case of our own
checks:
  - {name: sampled, phase: chain, stack: [chain_leaf]}
  - {name: in-app, of: [chain_leaf], stack: ["*@app"]}
  - {name: unwound, needs: [unwind-tables], of: [chain_leaf], stack: [main]}
  - {name: shallow, level: should, never: [chain_middle]}
  - {name: none-lost, counter: samples.lost, share: 0}
"""


@pytest.fixture(autouse=True)
def files(private_folders):
    """A truth for which 399 samples are due at 997 Hz, and a profile that has them."""
    Path("truth.json").write_text(json.dumps({
        "version": 1, "case": CASE, "seed": 7, "status": "ok", "reason": "",
        "processes": [{"role": "main", "pid": 4242}],
        "phases": [{"name": "chain", "cpu_ns": 400_000_000}], "facts": {}}))
    Path("good").write_text(f"{CHAIN} 399\n")
    Path("own.yaml").write_text(OWN_CASE)


def verify(case, profile, *options, status=0, **more):
    return flametest("verify", case, profile, "--truth", "truth.json", *options, status=status,
                     **more)


def results(done):
    """Of the checks that are not on the whole profile."""
    return {check["name"]: check["result"] for check in json.loads(done.stdout)["checks"]
            if "/" not in check["name"]}


def words(text):
    return " ".join(text.split())


def perf_script(pid, samples, period_ns):
    frames = "".join(f"\t{4096 + i:x} {name}+0x1 (/bin/app)\n"
                     for i, name in enumerate(reversed(CHAIN.split(";"))))
    return "".join(f"app {pid}/{pid} {10 + i / 1000:.6f}: {period_ns} cpu-clock:\n{frames}\n"
                   for i in range(samples))


def test_a_right_profile_passes():
    entry = json.loads(verify(CASE, "good", "--json").stdout)
    assert (entry["id"], entry["result"], entry["seed"]) == (CASE, "pass", 7)
    first = entry["checks"][0]
    assert (first["observed"], first["expected"], first["known"]) == (399, 398.8, False)
    assert [check["name"] for check in entry["checks"][-2:]] == [
        "workload-survives", "profiler-survives"]


@pytest.mark.parametrize("samples, status", [(200, 1), (325, 3), (385, 0), (800, 1)])
def test_the_exit_code_follows_the_count(samples, status):
    verify(CASE, "-", status=status, input=f"{CHAIN} {samples}\n")


def test_a_failure_explains_itself():
    text = words(verify(CASE, "-", status=1, input="main;chain_top;chain_leaf 399\n").stdout)
    assert "[chain_top, chain_middle, chain_leaf]" in text
    assert "0 matching samples where 399 were due" in text
    assert "997 Hz (assumed" in text
    assert "main > chain_top > chain_leaf" in text
    assert "this should be chain_middle, the caller of chain_leaf" in text


def test_an_empty_profile_passes_nothing():
    Path("counters.json").write_text('{"version": 1, "global": {"samples.lost": 0}}')
    found = results(verify("own.yaml", "-", "--counters", "counters.json", "--json", status=1,
                           input=""))
    assert {found[name] for name in found if not name.endswith("-survives")} == {"fail"}


def test_checks_that_need_a_truth_are_skipped_without_one():
    found = results(flametest("verify", CASE, "good", "--json"))
    assert (found["chain-sampled"], found["chain-whole"]) == ("skip", "pass")
    flametest("verify", CASE, "good", "--check", "chain-sampled", status=3)


def test_the_rate_is_the_flags_then_the_adapters_then_the_profiles():
    Path("at-250").write_text(perf_script(4242, 100, 4_000_000))
    Path("fast.yaml").write_text("name: fast\nlaunch: [x, '{profile}', '{command}']\nhz: 2000\n")
    verify(CASE, "at-250")
    assert "2000 Hz (the adapter's rate)" in words(
        verify(CASE, "at-250", "--profiler", "fast.yaml", status=1).stdout)
    verify(CASE, "at-250", "--profiler", "fast.yaml", "--hz", 250)


def test_a_profile_from_another_run_fails():
    done = verify(CASE, "-", status=1, input=perf_script(4000, 399, 1_003_009))
    assert "from another run" in words(done.stdout)


def test_formats_and_adapters_decide_what_is_unsupported():
    assert results(verify("own.yaml", "good", "--json")) == {
        "sampled": "pass", "in-app": "unsupported", "unwound": "pass", "shallow": "fail",
        "none-lost": "skip", "workload-survives": "pass", "profiler-survives": "skip"}
    Path("fp.yaml").write_text("name: fp\nlaunch: [x, '{profile}', '{command}']\n"
                               "lacks: [unwind-tables]\n"
                               "counters: {names: {dropped_total: samples.lost}}\n")
    Path("metrics").write_text("dropped_total 150\n")
    found = results(verify("own.yaml", "good", "--profiler", "fp.yaml", "--counters", "metrics",
                           "--json", status=1))
    assert (found["unwound"], found["none-lost"]) == ("unsupported", "fail")


def test_strict_and_check():
    verify("own.yaml", "good", "--strict", status=1)
    found = results(verify("own.yaml", "good", "--strict", "--check", "sampled", "--json"))
    assert list(found) == ["sampled", "workload-survives", "profiler-survives"]


@pytest.mark.parametrize("status, result, code", [
    ("harmed", "fail", 1), ("skip", "skip", 3), ("broken", "broken", 3)])
def test_the_truths_status_comes_first(status, result, code):
    truth = json.loads(Path("truth.json").read_text())
    Path("truth.json").write_text(json.dumps(truth | {"status": status, "reason": "a reason"}))
    done = verify(CASE, "good", "--json", status=code)
    assert json.loads(done.stdout)["result"] == result
    assert "a reason" in done.stdout


def test_a_case_of_another_suite():
    Path("suite/mine").mkdir(parents=True)
    Path("suite/mine/own.yaml").write_text(OWN_CASE)
    Path("suite/mine/own.c").write_text("int main(void) { return 0; }\n")
    assert results(flametest("verify", "mine/own", "good", "--suite", "suite", "--json"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_people_save_them(encoding):
    clean = results(verify("own.yaml", "good", "--json"))
    for path in map(Path, ["own.yaml", "truth.json", "good"]):
        path.write_bytes(path.read_text().replace("\n", "\r\n").rstrip().encode(encoding))
    assert results(verify("own.yaml", "good", "--json")) == clean


@pytest.mark.parametrize("arguments, says", [
    (["basics/one-thred", "good"], CASE),
    (["lifecycle/main-thread-exit", "good"], f"truth.json: this is the truth of {CASE}"),
    ([CASE, "missing"], "missing"),
    ([CASE, "good", "extra"], "--help"),
    ([CASE, "good", "--hz", "0"], "--hz takes"),
    ([CASE, "good", "--check", "chain-hole"], "did you mean 'chain-whole'"),
    ([CASE, "good", "--format", "pprof"], "good"),
    (["typo.yaml", "good"], "typo.yaml:3: unknown phase 'chian'"),
    (["huge.yaml", "good"], "huge.yaml"),
])
def test_bad_input_gives_no_verdict(arguments, says):
    Path("typo.yaml").write_text(OWN_CASE.replace("phase: chain", "phase: chian"))
    Path("huge.yaml").write_text(OWN_CASE + "#\n" * 2**20)
    done = verify(*arguments, status=2)
    assert says in done.stderr
    assert not done.stdout


def test_by_hand_with_perf(bpf):
    need_tool("perf")
    run("perf", "record", "--no-bpf-event", "--no-buildid-cache", "-e", "cpu-clock", "-F", 499,
        "-g", "-o", "perf.data", "--", WORKLOADS / CASE, "--cpu-ms", 1000, "--truth", "truth.json")
    verify(CASE, "-", input=run("perf", "script", "-i", "perf.data").stdout)


def test_mutate_kills_the_mutants_of_a_case(bpf):
    done = run(sys.executable, "-B", "-m", "ci.mutate", "--build", BUILD, CASE, cwd=ROOT)
    assert "24/24 mutants killed" in done.stdout


def test_a_result_names_the_abilities_that_ruled_its_case_out():
    Path("needy.yaml").write_text("needs: [children]\nchecks: [{name: a, never: [a]}]\n")
    for lacks, named in ("children,modules", "children"), ("modules", None):
        Path("mine.yaml").write_text(f"launch: ['{{command}}']\nlacks: [{lacks}]\n")
        done = flametest("verify", "needy.yaml", "-", "--profiler", "./mine.yaml", "--json",
                         input="b 1000\n", status=None)
        assert json.loads(done.stdout)["lacks"] == named, done.stderr
