"""No command deletes or overwrites a file that it did not write, or leaves one of its own about."""
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from runs import CONTROL, Run
from support import FLAMETEST, flametest

QUICK = ["--profiler", "reference-perf-event"]
# A profiler that cannot start ends a hunt as soon as it has its folder.
FUTILE_HUNT = ["hunt", "--launch", "false {command}", "--programs", "1", "--out", "out"]


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_a_hunt_leaves_a_runs_results_and_replaces_only_a_hunts_summary():
    Run(CONTROL, *QUICK)
    before = contents("out")
    for _ in range(2):
        flametest(*FUTILE_HUNT, status=3)
    assert before.items() < contents("out").items()
    Path("out/hunt.json").write_text('{"findings": "mine"}')
    assert "will not overwrite" in flametest(*FUTILE_HUNT, status=2).stderr
    assert Path("out/hunt.json").read_text() == '{"findings": "mine"}'


def test_a_run_removes_nothing_that_was_added_to_the_last_one_or_edited():
    Run(CONTROL, *QUICK)
    for number, name in enumerate(["cases/notes.txt", f"cases/{CONTROL}/command", "report.html"]):
        copy = shutil.copytree("out", f"copy-{number}")
        Path(copy, name).write_text("mine")
        before = contents(copy)
        assert name in flametest("run", CONTROL, *QUICK, "--out", copy, status=2).stderr
        assert contents(copy) == before
    flametest("run", CONTROL, *QUICK, "--out", shutil.copytree("out", "untouched"))


def test_without_a_list_of_the_last_runs_files_none_is_lost():
    Run(CONTROL, *QUICK)
    Path("out/cases/.flametest").write_text("")
    for name in (f"cases/{CONTROL}/notes.txt", "report.html"):
        Path("out", name).write_text("mine")
    before = contents("out")
    said = flametest("run", CONTROL, *QUICK, "--out", "out").stderr
    Run(CONTROL, *QUICK)
    [aside] = Path("out").glob("earlier-*")
    assert aside.name in said
    assert contents(aside) == {aside / path.relative_to("out"): data
                               for path, data in before.items()}


@pytest.mark.parametrize("name", ["cases/notes.txt", "cases/basics/notes.txt"])
def test_a_file_that_is_added_between_the_cases_during_a_run_stays(name):
    note = Path("out", name).absolute()
    run = ["run", CONTROL, "--launch", f"sh -c 'echo mine >{note}' {{command}}", "--out", "out"]
    flametest(*run, status=3)
    assert name in flametest(*run, status=2).stderr
    note.unlink()
    flametest(*run, status=3)


def test_no_output_replaces_an_input():
    Run(CONTROL, *QUICK)
    os.symlink("out/results.json", "link.md")
    before = contents("out")
    for command in (["diff", "out", "out", "--out", "out/results.json"],
                    ["diff", ".", "out", "--out", "link.md"],
                    ["report", "out", "--out", "link.md"]):
        assert "an input" in flametest(*command, status=2).stderr
    assert contents("out") == before

    program = shutil.copy("/bin/true", "program")
    done = subprocess.run([Path(FLAMETEST).with_name("flametest-record"), "-o", program, "--",
                           f"./{program}"], capture_output=True, text=True)
    assert "an input" in done.stderr
    assert Path(program).read_bytes() == Path("/bin/true").read_bytes()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_compile_leaves_no_object_file(tracks, number):
    Path("suite/own").mkdir(parents=True)
    Path("suite/own/case.c").write_text("int main(void) {}\n")
    Path("suite/own/case.yaml").write_text("checks: [{name: it, never: [main]}]\n")
    Path("cc").write_text(f'#!/bin/sh\ntouch "$TMPDIR/cc1.o" {Path.cwd()}/compiling; sleep 100\n')
    Path("cc").chmod(0o755)
    run = subprocess.Popen([FLAMETEST, "run", "--suite", "suite", "own/case", *QUICK],
                           env={**tracks.env, "CC": str(Path("cc").resolve())})
    while not Path("compiling").exists():
        assert run.poll() is None
        time.sleep(0.01)
    run.send_signal(number)
    assert run.wait() == 128 + number
    tracks.assert_nothing_is_left()
