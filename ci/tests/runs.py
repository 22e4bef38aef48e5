"""Running `flametest run` in a test, and looking at what it left."""
import glob
import json
import os
import uuid
from pathlib import Path

import yaml

from support import flametest

MOCKS = Path(__file__).resolve().parent / "mocks"
CONTROL = "basics/one-thread"
# An ordinary case with one phase, which every profiler passes.
PLAIN_CASE = "lifecycle/exec-from-thread"
RECORD_COMMAND = "flametest-record --backend perf-event -F {hz} -o {profile}"
READY = "flametest-record: ready"


def write_adapter(path="adapter.yaml", **keys):
    Path(path).write_text(yaml.safe_dump(keys, allow_unicode=True, sort_keys=False))
    return path


def buggy_adapter(bug, mode="attach", **keys):
    target = ["-p", "{pid}"] if mode == "attach" else ["--", "{command}"]
    command = [str(MOCKS / "buggy-profiler"), bug, "{dir}", "{profile}", *target]
    return write_adapter(**{"name": "buggy", mode: command, "ready": {"output": READY}, **keys})


class Run:
    """One finished run, whose results are in ./out."""

    def __init__(self, *arguments, status=0, **options):
        done = flametest("run", *arguments, "--out", "out", status=status, **options)
        self.stdout, self.stderr = done.stdout, done.stderr
        self.results = json.loads(Path("out/results.json").read_text())
        self.cases = {case["id"]: case for case in self.results["cases"]}

    def result(self, case):
        return self.cases[case]["result"]

    def check(self, case, name):
        return next(check for check in self.cases[case]["checks"] if check["name"] == name)

    def failed(self, case):
        return {check["name"] for check in self.cases[case]["checks"] if check["result"] == "fail"}


class Tracks:
    """Marks a run's processes and temporary files, to find any that outlive it."""

    def __init__(self, folder):
        self.mark = uuid.uuid4().hex
        self.temp = folder / "temp"
        self.temp.mkdir()
        self.env = {**os.environ, "TEST_MARK": self.mark, "TMPDIR": str(self.temp)}

    def processes(self):
        found = []
        for environment in map(Path, glob.glob("/proc/[0-9]*/task/*/environ")):
            try:
                if self.mark.encode() in environment.read_bytes():
                    found.append(environment.with_name("comm").read_text().strip())
            except OSError:
                continue
        return found

    def assert_nothing_is_left(self):
        assert self.processes() == []
        assert list(self.temp.iterdir()) == []
