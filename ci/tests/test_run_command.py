"""The options of `flametest list` and `flametest run`, and the folder that a run writes."""
import json
import os
import pty
import shlex
import subprocess
from pathlib import Path

import pytest

from runs import CONTROL, PLAIN_CASE, Run, buggy_adapter
from support import FLAMETEST, ROOT, flametest, run

QUICK = ["--profiler", "reference-perf-event"]
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can stand in for two users")
NOBODY = 65534


def listed(*arguments):
    return [case["id"] for case in json.loads(flametest("list", "--json", *arguments).stdout)]


def test_list_gives_each_case_a_title_and_a_workload(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "empty"))
    cases = json.loads(flametest("list", "--json").stdout)
    assert sum(":" not in case["id"] for case in cases) == len(list(ROOT.glob("expected/*/*.yaml")))
    for case in cases:
        is_in_c = (ROOT / f"workloads/{case['id']}.c").exists()
        assert case["title"] and os.access(case["path"], os.X_OK) == case["built"] == is_in_c


def test_a_selector_is_an_id_an_area_or_a_glob():
    assert listed(CONTROL) == [CONTROL]
    assert listed("harm") == [case for case in listed() if case.startswith("harm/")]
    assert listed("l*/threads-*-attach") == ["lifecycle/threads-after-attach",
                                             "lifecycle/threads-before-attach"]
    assert listed(CONTROL + ":clang") == [CONTROL + ":clang"]
    assert CONTROL + ":musl-static" in listed(CONTROL, "--all-builds")


@pytest.mark.parametrize("arguments, words", [
    (["lifecycle/main-thread-exits"], "did you mean 'lifecycle/main-thread-exit'"),
    (["fork-no-exec"], "did you mean 'lifecycle/fork-no-exec'"),
    (["lifecycel"], "did you mean 'lifecycle'"),
    (["--profiler", "perf-dwraf"], "did you mean 'perf-dwarf'"),
    (["--profiler", "missing.yaml"], "missing.yaml"),
    (["--jobs", "0"], "--jobs takes"),
    (["--hz", "fast"], "--hz takes"),
    (["--seed", "-1"], "--seed takes"),
    (["--shard", "3/2"], "--shard takes"),
    (["--mode", "sideways"], "--mode takes"),
    (["--profiler", "gperftools", "--mode", "attach"], "has only launch"),
    (["--launch", "x -o {profile}"], "{command}"),
    (["--launch", "x {command} > {profile}"], "no shell"),
    (["--launch", "x {command} {profil}"], "did you mean {profile}"),
    (["--attach", "x {pid}"], "--ready"),
    (["--launch", "x {command}", "--profiler", "reference"], "cannot go with"),
    (["--update-baseline"], "needs --baseline"),
    (["--baseline", "missing.txt"], "missing.txt"),
    (["--baseline", "reference"], "reference has no known failures"),
    ([CONTROL, "--check", "chain-hole"], "did you mean 'chain-whole'"),
    (["--suite", "missing"], "missing"),
    (["--no-such-flag"], "--help"),
])
def test_bad_usage_names_the_cause(arguments, words):
    assert words in flametest("run", *arguments, status=2).stderr


def test_out_holds_the_reports_and_a_folder_a_case_whose_command_repeats_it():
    first = Run(PLAIN_CASE, *QUICK, "--seed", 42)
    assert {"results.json", "results.tap", "junit.xml", "report.html"} < set(os.listdir("out"))
    folder = Path("out", first.cases[PLAIN_CASE]["folder"])
    assert {"truth.json", "profile", "profiler.log", "command"} <= set(os.listdir(folder))
    run(*shlex.split((folder / "command").read_text()), "--out", "again")
    truth = Path("again", first.cases[PLAIN_CASE]["folder"], "truth.json")
    assert json.loads(truth.read_text())["seed"] == 42


def test_without_out_nothing_is_left(tracks):
    flametest("run", CONTROL, *QUICK, env=tracks.env)
    assert os.listdir() == ["temp"]
    tracks.assert_nothing_is_left()


def test_each_repetition_is_an_entry_with_its_own_seed():
    cases = Run(CONTROL, *QUICK, "--repeat", 3, "--seed", 7).results["cases"]
    assert [(case["id"], case["seed"]) for case in cases] == [(CONTROL, 7), (CONTROL, 8),
                                                              (CONTROL, 9)]


def test_shards_cover_the_selection_once():
    selection = "lifecycle", "unwinding/huge-*"

    def shard(number):
        script = flametest("run", *selection, "--dry-run", "--shard", f"{number}/3").stdout
        return [line[2:] for line in script.splitlines() if line.startswith("# ") and "/" in line]
    assert sorted(shard(1) + shard(2) + shard(3)) == sorted(listed(*selection))


def test_check_judges_only_that_one():
    checks = Run("lifecycle/threads-before-attach", *QUICK, "--check",
                 "first-thread-sampled").cases["lifecycle/threads-before-attach"]["checks"]
    assert {check["name"] for check in checks} == {"first-thread-sampled", "workload-survives",
                                                   "profiler-survives"}


def test_a_baseline_excuses_what_it_lists_and_nothing_else():
    crashing = ["--profiler", buggy_adapter("crashes-at-once"), "--baseline", "known.txt"]
    Path("known.txt").write_text("# kept\nharm/eintr workload-survives: did not run\n")
    Run(PLAIN_CASE, *crashing, status=1)
    Run(PLAIN_CASE, *crashing, "--update-baseline")
    text = Path("known.txt").read_text()
    assert "# kept" in text and "did not run" in text and f"{PLAIN_CASE} profiler-survives" in text
    assert Run(PLAIN_CASE, *crashing).check(PLAIN_CASE, "profiler-survives")["known"]
    Run(PLAIN_CASE, *QUICK, "--baseline", "known.txt", status=1)


def test_a_baseline_entry_for_a_check_that_is_gone_fails_the_run():
    Path("known.txt").write_text(f"\n{PLAIN_CASE} no-such-check: once upon a time\n")
    assert "known.txt:2" in Run(CONTROL, *QUICK, "--baseline", "known.txt", status=1).stdout


def write_own_case(spin="FT_SPIN(rounds);"):
    for folder in ["my suite/workloads/mine", "my suite/expected/mine"]:
        Path(folder).mkdir(parents=True, exist_ok=True)
    Path("my suite/workloads/mine/own.c").write_text(f"""#include <flametest/workload.h>
static FT_FRAME void own_spin(unsigned long rounds) {{ {spin} }}
int main(int argc, char **argv)
{{
    ft_start(argc, argv);
    ft_gate();
    FT_PHASE("own", rounds) own_spin(rounds);
    ft_finish();
}}
""")
    Path("my suite/expected/mine/own.yaml").write_text(
        "title: Mine\nchecks:\n  - {name: sampled, phase: own, stack: [main, own_spin]}\n")
    return ["mine", "--suite", "my suite", *QUICK]


def test_a_users_own_case_is_built_run_and_built_again_when_it_changes():
    assert Run(*write_own_case()).result("mine/own") == "pass"
    assert "does_not_compile" in Run(*write_own_case("does_not_compile;"), status=3).stdout
    skipped = Run(*write_own_case('(void)rounds; ft_skip("not today");'), status=3)
    assert skipped.result("mine/own") == "skip" and "not today" in skipped.stdout
    # What happens with no profiler too is the author's mistake.
    harmed = Run(*write_own_case('(void)rounds; ft_harmed("ouch");'), status=3)
    assert harmed.result("mine/own") == "broken" and "ouch" in harmed.stdout
    spinning = Run(*write_own_case("for (;;) FT_SPIN(rounds);"), status=3)
    assert "no progress" in spinning.cases["mine/own"]["message"]


def test_colour_and_progress_are_for_a_terminal_only():
    def on_terminal(**variables):
        leader, follower = pty.openpty()
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        subprocess.run([FLAMETEST, "run", CONTROL, *QUICK], stdout=follower, env=environment,
                       check=True)
        return os.read(leader, 65536)
    assert b"\x1b[32m" in on_terminal() and b"0/1" in on_terminal()
    assert b"\x1b[32m" not in on_terminal(NO_COLOR="1")
    assert "\x1b" not in flametest("run", CONTROL, *QUICK).stdout


def test_out_replaces_an_earlier_run_and_nothing_else():
    Path("out").mkdir()
    Path("out/notes.txt").write_text("mine")
    Run(PLAIN_CASE, *QUICK)
    Run(CONTROL, *QUICK)
    assert Path("out/notes.txt").read_text() == "mine"
    assert not Path("out/cases", PLAIN_CASE).exists()

    Path("other").mkdir()
    Path("other/results.json").write_text("mine")
    assert "will not overwrite" in flametest("run", "--out", "other", status=2).stderr
    assert Path("other/results.json").read_text() == "mine"


@needs_root
def test_out_does_not_go_through_another_users_link_or_folder():
    Path("precious").mkdir()
    os.symlink("precious", "link")
    os.lchown("link", NOBODY, NOBODY)
    assert "another user" in flametest("run", "--out", "link/out", status=2).stderr
    assert os.listdir("precious") == []
    os.chown("precious", NOBODY, NOBODY)
    assert "another user" in flametest("run", "--out", "precious", status=2).stderr


@needs_root
def test_a_full_disk_is_an_error_and_leaves_no_half_file():
    Path("disk").mkdir()
    script = """mount -t tmpfs -o size=16k none disk; head -c 16k /dev/zero > disk/filler
                "$@" --out disk/out; echo "exit $?"; ls disk/out"""
    done = run("unshare", "-m", "sh", "-c", script, "sh", FLAMETEST, "run", CONTROL, *QUICK)
    assert "No space left" in done.stderr and "exit 2" in done.stdout
    assert "results.json" not in done.stdout
