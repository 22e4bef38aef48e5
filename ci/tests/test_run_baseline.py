"""One bug gives one message, and a run against a baseline is red exactly when there is news."""
import os
import re
import time
from pathlib import Path

import pytest

from made_up_runs import case, check, write_run
from runs import CONTROL, PLAIN_CASE, RECORD_COMMAND, Run, write_adapter
from support import flametest

TWO_PHASES = "lifecycle/threads-after-attach"
NEW_CASE = "unwinding/vdso:i386"
BASELINE = ["--baseline", "known.txt"]
CLOCK_MONOTONIC_COARSE = 6
TICK_HZ = round(1 / time.clock_getres(CLOCK_MONOTONIC_COARSE))
SLOW_CLOCK = RECORD_COMMAND.replace("{hz}", "400") + " -- {command}"


def editing_adapter(script):
    """A right profiler whose folded stacks then go through this shell command."""
    record = "flametest-record --backend perf-event -F {hz} -o {tmp}/raw.folded -- {command}"
    export = ["sh", "-c", f'exec <"$0"; {script}', "{tmp}/raw.folded"]
    return ["--profiler", write_adapter(launch=record.split(), profiles={"export": export})]


def test_a_wrong_rate_fails_once_and_says_which_rate_to_set():
    run = Run(TWO_PHASES, "--launch", SLOW_CLOCK, status=1)
    rate = int(run.check(CONTROL, "chain-sampled")["cause"].split("`hz: ")[1].split("`")[0])
    assert 340 < rate < 460
    assert run.check(CONTROL, "chain-whole")["result"] == "pass"
    assert run.result(TWO_PHASES) == "pass"


def test_a_rate_that_is_not_claimed_is_taken_from_the_control():
    run = Run(CONTROL, TWO_PHASES, "--launch", SLOW_CLOCK, "--lacks", "exact-rate")
    assert (run.result(CONTROL), run.result(TWO_PHASES)) == ("pass", "pass")


def test_a_rate_that_is_not_claimed_is_no_excuse_for_losing_nine_samples_in_ten():
    run = Run(CONTROL, "--launch", SLOW_CLOCK.replace("400", "100"), "--lacks", "exact-rate",
              status=1)
    assert "loses samples" in run.check(CONTROL, "chain-sampled")["cause"]


@pytest.mark.parametrize("fastest, chosen", [(2000, 2000), (TICK_HZ, TICK_HZ), (600, 90)])
def test_the_control_finds_the_fastest_rate_that_is_delivered(fastest, chosen):
    record = RECORD_COMMAND.replace("{hz}", f"$(({{hz}} < {fastest} ? {{hz}} : {fastest}))")
    adapter = write_adapter(launch=["sh", "-c", f"exec {record} -- {{command}}"],
                            hz={"ask": 90, "max": 2000})
    run = Run(CONTROL, "--profiler", adapter)
    assert run.results["hz"] == chosen and f"--hz {chosen}" in run.cases[CONTROL]["command"]


def test_a_case_with_busy_threads_keeps_the_safe_rate():
    parallel = "statistics/blocked-signals"
    note_rate = "echo {hz} >> {dir}/rates"
    script = f"{note_rate}; exec {RECORD_COMMAND} -- {{command}}"
    adapter = write_adapter(launch=["sh", "-c", script], hz={"ask": 700, "max": 2000})
    run = Run(PLAIN_CASE, parallel, "--profiler", adapter)
    for name, rate in (PLAIN_CASE, 2000), (parallel, 700):
        assert f"--hz {rate}" in run.cases[name]["command"]
        assert Path("out/cases", name, "rates").read_text() == f"{rate}\n"


def test_wrong_stacks_in_the_control_are_a_bug_and_the_rest_is_judged():
    adapter = editing_adapter("sed 's/;chain_middle//'")
    run = Run(PLAIN_CASE, *adapter, status=1)
    assert "chain-whole" in run.failed(CONTROL)
    assert run.result(PLAIN_CASE) == "pass"
    flametest("run", PLAIN_CASE, "--bisect", *adapter, status=125)


def test_a_check_that_is_no_longer_judged_is_news():
    adapter = ["--launch", RECORD_COMMAND + " -- {command}"]
    renames = "lifecycle/thread-rename"
    Run(renames, *adapter, *BASELINE, "--update-baseline")
    Run(renames, *adapter, *BASELINE, "--strict")
    run = Run(renames, *adapter, "--lacks", "thread-names", *BASELINE, "--strict", status=1)
    assert not run.failed(renames)
    assert any(check["lost"] for check in run.cases[renames]["checks"])
    assert "the baseline says that it passes" in run.stdout


def test_a_case_that_is_newer_than_the_baseline_counts_once_it_is_updated():
    Path("known.txt").write_text("revision: 1\n")
    right = editing_adapter("cat")
    Path(right[1]).rename("right.yaml")
    wrong = editing_adapter("if grep -q chain_leaf \"$0\"; then cat; else echo 'lost 200'; fi")
    run = Run(NEW_CASE, *wrong, *BASELINE)
    assert run.result(NEW_CASE) == "fail" and "(new)" in run.stdout
    Run(PLAIN_CASE, *wrong, *BASELINE, status=1)
    Run(NEW_CASE, "--profiler", "right.yaml", *BASELINE, "--update-baseline")
    Run(NEW_CASE, *wrong, *BASELINE, status=1)


def test_an_update_finds_a_race_by_itself_and_leaves_the_file_its_owner():
    Path("known.txt").touch()
    owner = 12345 if os.geteuid() == 0 else os.geteuid()
    os.chown("known.txt", owner, -1)
    only_once = (f'if grep -q chain_leaf "$0" || ! mkdir {Path.cwd()}/failed; then cat; '
                 "else echo 'lost 200'; fi")
    run = Run(TWO_PHASES, *editing_adapter(only_once), *BASELINE, "--update-baseline")
    assert run.failed(TWO_PHASES)
    assert re.search(rf"^  {TWO_PHASES} \S+: pass or fail", Path("known.txt").read_text(), re.M)
    assert Path("known.txt").stat().st_uid == owner
    Run(TWO_PHASES, *editing_adapter("cat"), *BASELINE)


def test_a_case_that_was_not_run_is_not_excused():
    crash = (f'case "{{command}}" in *{CONTROL}*) exec {RECORD_COMMAND} -- {{command}};; esac; '
             "{command}; kill -SEGV $$")
    adapter = ["--profiler", write_adapter(launch=["sh", "-c", crash])]
    Run(CONTROL, *adapter, *BASELINE, "--update-baseline")
    assert len(Path("known.txt").read_text().splitlines()) < 6
    assert "profiler-survives" in Run(PLAIN_CASE, *adapter, *BASELINE, status=1).failed(PLAIN_CASE)


def test_a_known_loss_does_not_excuse_a_larger_one():
    def losing(share):
        return editing_adapter(f"awk '{{ $NF = int($NF * {1 - share} + rand()) }} $NF'")
    Run(CONTROL, *losing(0.35), *BASELINE, "--update-baseline")
    Run(CONTROL, *losing(0.35), *BASELINE)
    beyond = Run(CONTROL, *losing(0.9), *BASELINE, status=1)
    assert "the baseline allows only up to" in beyond.stdout


def test_a_listed_fault_of_the_control_hides_no_worse_one_elsewhere():
    Path("known.txt").write_text(f"cause: why\n  {CONTROL} profile/call-chain: fail\n"
                                 "  * profile/call-chain: pass or fail, up to 20% too many\n")
    run = Run("unwinding/longjmp", *editing_adapter("sed 's/;main;/;main;main;/'"), *BASELINE,
              status=1)
    assert run.check(CONTROL, "profile/call-chain")["known"]
    assert "profile/call-chain" in run.failed("unwinding/longjmp")


def test_no_baseline_is_written_of_a_broken_set_up_or_where_it_cannot_be():
    broken = ["--launch", "false {command} {profile}", "--update-baseline"]
    assert "The baseline is not written" in Run(PLAIN_CASE, *broken, *BASELINE, status=3).stdout
    assert not Path("known.txt").exists()
    done = flametest("run", *broken, "--baseline", "no-folder/known.txt", status=2)
    assert "cannot write no-folder/known.txt" in done.stderr and not done.stdout


def shard_that_loses_samples(number, **keys):
    sampled = check("pass", "sampled", pool="samples-due", observed=4750, expected=5000, base=5000)
    finding = check("skip", "samples-due", **keys)
    return write_run(f"shard {number}", [case(f"a/case-{number}", checks=[sampled])],
                     profiler={"name": "p"}, shard=number, shards=4, findings=[finding])


def test_shards_together_show_a_loss_that_none_shows_alone():
    shards = [shard_that_loses_samples(number) for number in range(1, 5)]
    done = flametest("report", *shards, "--out", "all.md", "--out", "all.html", status=1)
    assert "19000 samples where 20000 were due" in done.stderr
    assert "| samples-due | ❌ **fail** 95.0% |" in Path("all.md").read_text()
    assert "19000 samples where 20000 were due" in Path("all.html").read_text()


def test_a_listed_finding_stays_known_when_shards_are_merged():
    shards = [shard_that_loses_samples(number, known=True) for number in range(1, 5)]
    flametest("report", *shards, "--out", "all.md")
    assert "95.0% (known)" in Path("all.md").read_text()


def test_a_small_fault_in_every_case_fails_the_run_and_can_be_listed():
    one_in_25 = "awk '{ n = int($NF / 25); $NF -= n; print } n { print \"other;chain_leaf\", n }'"
    arguments = [CONTROL, "--repeat", 10, *editing_adapter(one_in_25)]
    run = Run(*arguments, status=1)
    assert "FAIL: the whole run" in run.stdout
    assert "not ok" in next(line for line in Path("out/results.tap").read_text().splitlines()
                            if "run/stray-stacks" in line)
    Path("known.txt").write_text("cause: one in 25\n  run stray-stacks: fail, up to 6% too many\n")
    findings = Run(*arguments, *BASELINE, status=None).results["findings"]
    assert [(finding["result"], finding["known"]) for finding in findings
            if finding["name"] == "stray-stacks"] == [("fail", True)]
