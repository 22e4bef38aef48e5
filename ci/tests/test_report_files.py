"""What a real run prints and leaves in --out, as a terminal, `prove` and a JUnit parser see it."""
import json
import os
import pty
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from junitparser import Failure, JUnitXml, Skipped

from made_up_runs import MARKUP
from support import FLAMETEST, RECORD, flametest, need_tool, run

CASE = "lifecycle/main-thread-exit"
RENAMING_PROFILER = f"""
import re, subprocess, sys
profile, *command = sys.argv[1:]
subprocess.run([{str(RECORD)!r}, "-F", "997", "-o", profile + ".folded", "--", *command])
with open(profile + ".folded") as stacks, open(profile, "w") as out:
    out.write(re.sub("orphan_worker", {MARKUP!r} + "\\x1b[2J", stacks.read()))
"""


@pytest.fixture
def failing_run(bpf):
    """Arguments for a profiler that gives one of the case's functions a hostile name."""
    Path("profiler.py").write_text(RENAMING_PROFILER)
    launch = shlex.join([sys.executable, str(Path("profiler.py").resolve())])
    return ["run", CASE, "--launch", launch + " {profile} {command}", "--out", "out"]


def prove(status):
    need_tool("prove")
    return run("prove", "--norc", "--exec", "cat", "out/results.tap", status=status).stdout


def junit_results():
    suites = JUnitXml.fromfile("out/junit.xml")
    return {test.name: test.result for suite in suites for test in suite}


def test_a_failure_fails_every_consumer_and_stays_text(failing_run):
    terminal = flametest(*failing_run, status=1).stdout
    verdict = prove(status=1)
    assert "Failed test:  2" in verdict and "Parse errors" not in verdict
    results = junit_results()
    assert results["basics/one-thread"] == []
    [failure] = results[CASE]
    assert isinstance(failure, Failure)
    for text in (terminal, Path("out/results.tap").read_text(), failure.text):
        assert MARKUP + r"\x1b[2J > spin_after_main_exit" in text
        assert "\x1b" not in text
    assert "<img" not in Path("out/report.html").read_text()
    entry = json.loads(Path("out/results.json").read_text())["cases"][1]
    assert MARKUP in entry["folded"]


def test_a_known_failure_fails_no_consumer(failing_run):
    flametest(*failing_run, "--baseline", "known.txt", "--update-baseline")
    assert "Result: PASS" in prove(status=0)
    assert f"not ok 2 - {CASE} # TODO" in Path("out/results.tap").read_text()
    [known] = junit_results()[CASE]
    assert isinstance(known, Skipped) and known.type == "todo"


def on_a_terminal(*arguments, **variables):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    with open(ours, "rb", buffering=0) as terminal, open(theirs, "wb") as screen:
        subprocess.run([FLAMETEST, *arguments], stdout=screen, env=environment, timeout=120)
        os.write(theirs, b"\0")
        output = b""
        while not output.endswith(b"\0"):
            output += terminal.read(4096)
    return output.decode()


@pytest.mark.parametrize("variables, colour, progress", [
    ({}, True, True),
    ({"NO_COLOR": "1"}, False, True),
    ({"TERM": "dumb"}, False, False),
])
def test_colour_and_progress_on_a_terminal(variables, colour, progress):
    output = on_a_terminal("run", "basics/one-thread", "--launch", "false {profile} {command}",
                           "--out", "out", **variables)
    assert "BROKEN" in output
    assert ("\x1b[0m" in output, "\r\x1b[K" in output) == (colour, progress)
