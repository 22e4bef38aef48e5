"""flametest hunt, on the reference profiler and on one with a bug that no case is about."""
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml

from runs import write_adapter
from support import FLAMETEST, flametest

SEED = 26  # its program has callbacks from qsort, and signal handlers


def forgetful_adapter(frame):
    """It loses the callers of a function, and gives what is left a name that is markup."""
    cut = ("import re, sys; print(re.sub(r'(?m)^.*;(?=' + sys.argv[1] + ')', '<b>`x`;', "
           "open(sys.argv[2]).read()), end='')")
    return write_adapter(
        name="forgetful", lacks=["children", "static"],
        launch=["flametest-record", "-F", "{hz}", "-o", "{tmp}/p.folded", "--", "{command}"],
        profiles={"export": [sys.executable, "-SE", "-c", cut, frame, "{tmp}/p.folded"]})


def hunt(*options, status=0):
    done = flametest("hunt", "--seed", SEED, "--out", "found", *options, status=status, timeout=400)
    return json.loads(Path("found/hunt.json").read_text()), done.stdout


def test_the_reference_gets_every_stack_of_a_shard_right(bpf):
    """In the first of these programs, a library calls its own functions through the PLT."""
    summary, said = hunt("--programs", 4, "--shard", "2/2", "--strict")
    assert (summary["programs"], summary["findings"], summary["broken"]) == (2, [], 0)
    assert summary["stacks"] > 40 and "No finding" in said


def test_a_bug_is_found_once_and_shrinks_to_a_case(bpf):
    adapter = forgetful_adapter("compare_and_step")
    summary, said = hunt("--programs", 1, "--profiler", adapter, status=1)
    (finding,) = summary["findings"]
    assert finding["traits"] == ["a callback from qsort"] and finding["repeats"] > 0
    assert finding["shrunk"] and finding["reference"] == "passes"
    assert f"FOUND {finding['case']}" in said
    assert 0 < summary["false_alarm_chance"] < 1e-6

    stem = Path("found/findings", finding["case"])
    assert len(stem.with_suffix(".c").read_text().splitlines()) < 40
    note = stem.with_suffix(".md").read_text()
    assert re.search(r"main > start_path\d+ > .*_a > \(the C library.*_leaf", note)
    assert all(line.startswith("    ") for line in note.splitlines() if "<b>" in line)
    assert "<b>`x` > compare_and_step" in note
    (command,) = [line for line in note.splitlines() if "flametest run" in line]
    again = subprocess.run(command, shell=True, cwd="/", capture_output=True, text=True,
                           env={**os.environ, "PATH": f"{FLAMETEST.parent}:{os.environ['PATH']}"})
    assert again.returncode == 1 and finding["check"] in again.stdout


def test_ctrl_c_keeps_a_finding_that_has_not_shrunk(bpf, tracks):
    command = [FLAMETEST, "hunt", "--seed", str(SEED), "--programs", "1", "--out", "found",
               "--profiler", forgetful_adapter("compare_and_step")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=tracks.env) as hunting:
        assert any("shrinking" in line for line in hunting.stdout)
        hunting.send_signal(signal.SIGINT)
        hunting.communicate()
    assert hunting.returncode == 130
    summary = json.loads(Path("found/hunt.json").read_text())
    assert summary["interrupted"] and not summary["findings"][0]["shrunk"]
    assert summary["findings"][0]["case"] in flametest("list", "--suite", "found/findings").stdout
    tracks.assert_nothing_is_left()


def test_a_known_failure_is_set_aside(bpf):
    Path("known").write_text("unwinding/signal-handler interrupted-code-follows: it stops there\n")
    summary, _ = hunt("--programs", 1, "--profiler", forgetful_adapter("step_in_handler"),
                      "--baseline", "known")
    assert summary["known"] > 0 and summary["findings"] == []


KNOWN_PATHS = "unwinding/signal-handler interrupted-code-follows: it stops there\n"


def stuttering_adapter():
    """It doubles the root of every stack, and stops at a signal handler."""
    return write_adapter(
        name="stutter", lacks=["children", "static"],
        launch=["flametest-record", "-F", "{hz}", "-o", "{tmp}/p.folded", "--", "{command}"],
        profiles={"export": ["sed", "-E", "s/^_start;/&&/; s/^.*;(step_in_handler)/\\1/",
                             "{tmp}/p.folded"]})


def test_a_fault_of_the_whole_profile_is_found_behind_known_wrong_paths(bpf):
    """The control has that fault too."""
    adapter = stuttering_adapter()
    Path("known").write_text(KNOWN_PATHS)
    summary, _ = hunt("--programs", 1, "--profiler", adapter, "--baseline", "known", status=1)
    checks = [finding["check"] for finding in summary["findings"]]
    assert "profile/entry-point" in checks and summary["known"] > 0

    Path("known").write_text(KNOWN_PATHS + "".join(f"basics/one-thread {check}: so it is\n"
                                                   for check in checks))
    hunt("--programs", 1, "--profiler", adapter, "--baseline", "known")


def test_a_control_that_fails_fails_the_hunt(bpf):
    """It counts each sample twice, which only the control shows: no program need run."""
    adapter = write_adapter(
        lacks=["children", "static"],
        launch=["flametest-record", "-F", "{hz}", "-o", "{tmp}/p.folded", "--", "{command}"],
        profiles={"export": ["sed", "p", "{tmp}/p.folded"]})
    summary, said = hunt("--programs", 1, "--shard", "2/2", "--profiler", adapter, status=1)
    assert summary["control_fails"] and "The control fails" in said and "No finding" not in said
    assert "this shard has no seed" in said


def interrupted_hunt(adapter, tracks, *options):
    """The profiler hangs on its second generated program, and the user gives up."""
    keys = yaml.safe_load(Path(adapter).read_text())
    stall = ('grep -q path.*_leaf "$0" && echo >>programs && '
             '[ $(wc -l <programs) -gt 1 ] && touch stalled && sleep 600; exec "$@"')
    keys["profiles"]["export"][:0] = ["sh", "-c", stall, "{tmp}/p.folded"]
    adapter = write_adapter(**keys)
    command = [FLAMETEST, "hunt", "--seed", str(SEED), "--minutes", "10", "--jobs", "1",
               "--profiler", adapter, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=tracks.env) as hunting:
        while not Path("stalled").exists():
            assert hunting.poll() is None
            time.sleep(0.01)
        hunting.send_signal(signal.SIGINT)
        return hunting.communicate()[0]


def test_a_failure_that_is_cut_short_is_not_called_clean(bpf, tracks):
    said = interrupted_hunt(forgetful_adapter("compare_and_step"), tracks)
    assert "a check failed once" in said and f"--seed {SEED} --programs 1" in said


def test_an_open_suspect_of_the_whole_profile_is_counted(bpf, tracks):
    Path("known").write_text(KNOWN_PATHS)
    said = interrupted_hunt(stuttering_adapter(), tracks, "--baseline", "known")
    assert "still open at the end" in said and f"--seed {SEED} --programs 1" in said


def test_nothing_is_generated_that_a_format_without_names_cannot_show():
    if flametest("doctor", "--profiler", "gperftools", status=None).returncode != 0:
        pytest.skip("it needs gperftools")
    done = flametest("hunt", "--seed", 7, "--programs", 1, "--profiler", "gperftools",
                     "--out", "found", status=None, timeout=400)
    summary = json.loads(Path("found/hunt.json").read_text())
    assert summary["skipped"] == 0 and summary["stacks"] > 0, done.stdout


def test_the_end_of_the_time_stops_a_profiler_that_hangs(tracks):
    done = flametest("hunt", "--minutes", "0.01", "--launch", "sh -c 'sleep 600' {command}",
                     status=3, env=tracks.env)
    assert "No verdict: the time ended" in done.stdout
    assert not json.loads(Path("flametest-hunt/hunt.json").read_text())["interrupted"]
    tracks.assert_nothing_is_left()


def test_a_profiler_that_does_not_work_is_no_finding():
    summary, said = hunt("--launch", "no-such-profiler {command}", status=3)
    assert summary["findings"] == [] and "no-such-profiler" in said


@pytest.mark.parametrize("options, message", [
    (["--minutes", "1,5"], "--minutes takes a number"),
    (["--minutes", "nan"], "--minutes takes a number"),
    (["--programs", "0"], "--programs takes a whole number"),
    (["--minutes", "1", "--programs", "1"], "not both"),
    (["unwinding"], "is not an option"),
    (["--profiler", "py-spy"], "does not claim native programs"),
])
def test_bad_usage(options, message):
    assert message in flametest("hunt", *options, status=2).stderr
