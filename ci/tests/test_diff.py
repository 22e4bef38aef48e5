"""`flametest diff` exits 1 only for a regression, and 0 only if there can be none."""
import random
from pathlib import Path

import pytest

from made_up_runs import MARKUP, case, check, hostile_run, write_run
from support import flametest

PROFILER = {"name": "mine", "version": "1"}


def run_of(folder, *checks, **keys):
    result = "fail" if any(each["result"] == "fail" for each in checks) else "pass"
    cases = [case("a/b", result, checks=[check("pass", "steady"), *checks])]
    return write_run(folder, cases, profiler=PROFILER, **keys)


KNOWN = {"known_reason": "r", "allowed": ["fail"], "allowed_too_few": 0.25, "allowed_too_many": 0}
FLAKY = {**KNOWN, "allowed": ["pass", "fail"]}


def counted(samples, **keys):
    return check("pass" if samples == 1000 else "fail", observed=samples, expected=1000, base=1000,
                 **keys)


@pytest.mark.parametrize("before, after, status, heading", [
    (check("pass"), check("fail", message="half are wrong"), 1, "Regressed"),
    (check("pass", level="should"), check("fail", level="should"), 1, "Regressed"),
    (check("pass"), check("unsupported"), 1, "now unsupported"),
    (check("pass"), check("inconclusive"), 3, "no verdict"),
    (check("fail"), check("pass"), 0, "Fixed"),
    (check("unsupported"), check("fail"), 3, "no verdict to compare"),
    (check("skip", "profile/period"), check("fail", "profile/period"), 3, "no verdict to compare"),
    (check("unsupported"), check("fail", known=True), 0, "first time, and fail"),
    (check("skip"), check("fail", new=True, allowed=["pass"]), 0, "first time, and fail"),
    (counted(1000, **FLAKY), counted(300, **FLAKY), 1, "Regressed"),
    (counted(1000, **FLAKY), counted(300), 1, "Regressed"),
    (counted(1000, **FLAKY), counted(780, **FLAKY), 0, "flaky"),
    (counted(780, **KNOWN), counted(600, **KNOWN), 1, "Regressed"),
    (counted(780, **KNOWN), counted(740, **KNOWN), 0, "No check ended"),
    (counted(780, **KNOWN), counted(300, **{**KNOWN, "allowed_too_few": 0.8}), 0, "No check ended"),
    (counted(300, **KNOWN), counted(290, **KNOWN), 0, "No check ended"),
    (counted(800), counted(300), 1, "Regressed"),
    (counted(800), counted(600), 0, "No check ended"),
    (counted(300), counted(800), 0, "No check ended"),
    (check("unsupported"), check("pass"), 0, "first time, and pass"),
    (check("pass"), check("fail", known=True, flaky=True), 0, "flaky"),
    (check("pass", "profile/period"), check("skip", "profile/period"), 0, "No check ended"),
    (check("fail"), check("fail"), 0, "No check ended"),
])
def test_each_change_of_a_check_has_its_heading_and_exit_code(before, after, status, heading):
    done = flametest("diff", run_of("old", before), run_of("new", after), "-o", "changes.md",
                     status=status)
    assert heading in done.stdout and "steady" not in done.stdout
    assert Path("changes.md").read_text() == done.stdout


def test_a_regression_in_a_case_that_failed_before_is_found():
    old = run_of("old", check("fail", "one"), check("pass", "two"))
    new = run_of("new", check("fail", "one"), check("fail", "two", message="seen"))
    assert "- **a/b** (two): seen\n" in flametest("diff", old, new, status=1).stdout
    flametest("report", old, new, "--out", "both.md")
    assert "- **a/b** (two): seen\n" in Path("both.md").read_text().split("### Scores")[0]


@pytest.mark.parametrize("failed, status", [("phase", 1), ("workload-survives", 0)])
def test_a_skip_beside_an_old_failure_is_news_unless_that_is_a_crash(failed, status):
    old = run_of("old", check("fail", failed), check("pass", "two"))
    new = run_of("new", check("fail", failed), check("skip", "two"))
    assert ("(two)" in flametest("diff", old, new, status=status).stdout) == bool(status)


def test_findings_and_an_unselected_control_can_regress():
    def run(folder, result):
        return write_run(folder, [case("basics/one-thread", result, control_only=True)],
                         findings=[check(result, "samples-due")])

    text = flametest("diff", run("old", "pass"), run("new", "fail"), status=1).stdout
    regressed = text.split("#### Regressed")[1].split("####")[0]
    assert "**run** (samples-due)" in regressed and "**basics/one-thread**" in regressed


def test_every_repetition_is_held_to_the_bound():
    def run(folder, *counts):
        return write_run(folder, [
            case("a/b", "fail", checks=[counted(count, **KNOWN)], repetition=i)
            for i, count in enumerate(counts, 1)])

    flametest("diff", run("old", 780, 790), run("new", 780, 300), status=1)


@pytest.mark.parametrize("why, status", [("it has failed in the control", 0), ("too few", 3)])
def test_a_check_that_the_older_control_failed_is_no_news(why, status):
    def run(folder, in_control, in_case):
        return write_run(folder, [
            case("basics/one-thread", in_control, checks=[check(in_control, "profile/period")]),
            case("a/b", checks=[check("pass"), check(in_case, "profile/period", message=why)])])

    old = run("old", "fail", "skip")
    flametest("diff", old, old)
    flametest("diff", old, run("new", "pass", "fail"), status=status)


def test_a_folder_of_shards_is_one_side():
    for side, result in [("old", "pass"), ("new", "fail")]:
        Path(side).mkdir()
        for shard, own in [(1, "pass"), (2, result)]:
            write_run(f"{side}/{shard}", [case(f"a/case-{shard}", own)], profiler=PROFILER,
                      shard=shard, shards=2)
    assert "**a/case-2**" in flametest("diff", "old", "new", status=1).stdout


BOTH = [case("a/one"), case("a/two")]
BROKEN_CONTROL = case("python/control", "broken", control_only=True, checks=[],
                      message="it took no samples in attach mode")


@pytest.mark.parametrize("old, new, keys, why", [
    (BOTH, [*BOTH, BROKEN_CONTROL], {}, "is broken, so cases did not run: it took no samples"),
    ([*BOTH, BROKEN_CONTROL], [*BOTH, BROKEN_CONTROL], {}, "python/control is broken"),
    ([BROKEN_CONTROL], [BROKEN_CONTROL], {}, "no case was judged in both"),
    (BOTH, BOTH, {"interrupted": True}, "interrupted"),
    (BOTH, BOTH, {"shard": 1, "shards": 2}, "shard 2/2 is missing"),
    (BOTH, BOTH[:1], {}, "not in the newer run"),
    (BOTH, [BOTH[0], case("a/two", checks=[check("pass", "other")])], {}, "not in the newer run"),
    (BOTH, [BOTH[0], case("a/two", "broken", checks=[check("skip")])], {}, "now have no verdict"),
    ([case("a/one", "skip")], BOTH, {}, "no case was judged in both"),
    (BOTH, [*BOTH, case("a/two", "broken", repetition=2)], {}, "no verdict on a/two"),
    ([BOTH[0], case("a/two", "fail")], [BOTH[0], case("a/two", "inconclusive")], {}, "on a/two"),
    ([BOTH[0], case("a/two", "broken")], [BOTH[0], case("a/two", "fail")], {}, "to compare"),
    (BOTH, [*BOTH, case("a/x", "fail", checks=[check("fail", "profiler-survives")])], {},
     "to compare"),
    ([*BOTH, BROKEN_CONTROL], [*BOTH, case("python/x", "fail")], {}, "to compare"),
])
def test_a_regression_that_could_hide_is_no_verdict(old, new, keys, why):
    said = flametest("diff", write_run("old", old), write_run("new", new, **keys), status=3).stdout
    assert why in said and "no regression" not in said


def test_a_gap_in_the_older_run_hides_nothing_that_now_passes():
    flametest("diff", write_run("old", BOTH[:1], interrupted=True), write_run("new", BOTH))


def test_a_runtime_that_is_no_longer_claimed_is_lost_support():
    new = write_run("new", BOTH[:1], unclaimed=["a/two"])
    assert "now unsupported" in flametest("diff", write_run("old", BOTH), new, status=1).stdout


def costly_run(folder, seed, cpu=1.0, last_memory=1.0):
    noise = random.Random(seed)
    costs = [{"scope": "own", "cpu_seconds": 0.2 * cpu * noise.lognormvariate(0, 0.2),
              "peak_memory_bytes": 30e6 * noise.lognormvariate(0, 0.05)} for _ in range(40)]
    costs[-1]["peak_memory_bytes"] *= last_memory
    return write_run(folder, [case(f"a/c{i}", costs=own) for i, own in enumerate(costs)])


def test_costs_are_listed_only_beyond_their_noise():
    old = costly_run("old", 1)
    assert "no cost moved" in flametest("diff", old, costly_run("same", 2)).stdout
    text = flametest("diff", old, costly_run("new", 3, cpu=1.6, last_memory=4)).stdout
    assert [line.split("**")[1] for line in text.splitlines() if line.startswith("- ")] == [
        "CPU time in the median case", "peak memory in a/c39"]


def test_foreign_text_stays_text():
    text = flametest("diff", run_of("old"), hostile_run("new"), status=3).stdout
    assert "&lt;/script&gt;" in text and MARKUP not in text and "\x1b" not in text


@pytest.mark.parametrize("arguments, words", [(["one"], "two folders"), (["one", "two"], "one")])
def test_bad_usage_names_the_cause(arguments, words):
    assert words in flametest("diff", *arguments, status=2).stderr
