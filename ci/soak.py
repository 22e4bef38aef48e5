"""Looks for false alarms: runs cases that a profiler passes, over and over, half of them beside
CPU hogs. A failed check, a case without a verdict and any exit code but 0 are alarms."""
import argparse
import contextlib
import os
import random
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any, Iterator, Sequence

from .suite_run import SuiteRun, baseline_of, list_cases, listed_failures, run_suite

DEFAULT_RUNS = {"reference": 3000, "perf-dwarf": 150, "sigprof-guarded": 50}
HOGS = 4
ALARMING = ("fail", "broken", "inconclusive")


@contextlib.contextmanager
def cpu_hogs(count: int) -> Iterator[None]:
    hogs = [subprocess.Popen(["setpriv", "--pdeathsig", "KILL", "sh", "-c", "while :; do :; done"],
                             start_new_session=True) for _ in range(count)]
    try:
        yield
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


def passing_cases(build: Path, profiler: str, selection: Sequence[str]) -> list[str]:
    listed = {case for case, _ in listed_failures(baseline_of(profiler))}
    # Baselines cover only a default run; a profiler that needs none must pass every build.
    cases = list_cases(build, *([] if listed else ["--all-builds"]), *selection)
    return [case["id"] for case in cases if not listed & {case["id"], case["id"].partition(":")[0]}]


def alarms_of_checks(checks: list[dict[str, Any]]) -> list[str]:
    return [f"{check['name']} is '{check['result']}': {check['message']}"
            for check in checks if check["result"] in ALARMING and not check["known"]]


def alarms_of(run: SuiteRun) -> list[str]:
    """One for each case and each check of the run; or one for an exit code that none explains."""
    alarms = alarms_of_checks(run.whole_run)
    for case in run.cases:
        reasons = alarms_of_checks(case["checks"])
        if reasons or case["result"] in ALARMING:
            alarms.append(f"{case['id']}: {'; '.join(reasons) or case['message']}")
    return alarms or ([f"flametest exited with {run.status}"] if run.status else [])


class Soak:
    def __init__(self, build: Path, profiler: str, folder: Path,
                 selection: Sequence[str] = ()) -> None:
        self.build, self.profiler, self.folder = build, profiler, folder
        self.ids = passing_cases(build, profiler, selection)
        self.runs: Counter[int] = Counter()  # of cases, by the number of hogs
        self.passes = self.alarms = 0

    def run_pass(self, hogs: int, most_cases: int) -> None:
        """Keeps the folder and the output of a pass through the suite that raised an alarm."""
        self.passes += 1
        out = self.folder / f"{Path(self.profiler).stem}-{self.passes}-with-{hogs}-hogs"
        baseline = baseline_of(self.profiler)
        # More jobs than cores make the machine busier still, and give the cases a fair part of it.
        options = ["--profiler", self.profiler, "--strict",
                   "--jobs", len(os.sched_getaffinity(0)) * (1 + hogs),
                   *(["--baseline", baseline] if baseline.exists() else [])]
        chosen = random.sample(self.ids, min(len(self.ids), most_cases))
        load = os.getloadavg()[0]
        with cpu_hogs(hogs):
            run = run_suite(self.build, out, *options, *chosen, quiet=True)
        if not run.cases:
            sys.exit(f"the suite does not run under {self.profiler}:\n"
                     + run.output.decode(errors="replace"))
        unjudged = {case["id"] for case in run.cases if case["result"] in ("skip", "unsupported")}
        self.ids = [case for case in self.ids if case not in unjudged]
        self.runs[hogs] += len(run.cases) - len(unjudged)
        if unjudged >= set(chosen):  # its exit code says only that nothing was judged
            run.status = 0
        alarms = alarms_of(run)
        self.alarms += len(alarms)
        if not alarms:
            shutil.rmtree(out)
            return
        notes = f"exit {run.status}; the load average before it was {load:.1f}\n"
        (out / "output.txt").write_bytes(run.output + notes.encode())
        for alarm in alarms:
            print(f"ALARM {alarm}\n      see {out}/output.txt", flush=True)

    def run(self, runs: int, loads: list[int]) -> None:
        """The loads take turns, so that a soak which is cut short has tried each as much."""
        share = -(-runs // len(loads))
        while self.ids and (left := [hogs for hogs in loads if self.runs[hogs] < share]):
            hogs = min(left, key=lambda hogs: self.runs[hogs])
            self.run_pass(hogs, share - self.runs[hogs])
            print(f"{self.profiler}: {self.alarms} alarms in {self.runs.total()} of {runs} case "
                  f"runs, {self.runs.total() - self.runs[0]} of them under load", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--runs", type=int, help="case runs a profiler")
    parser.add_argument("--hogs", type=int, help="run them all beside this many")
    parser.add_argument("--select", default="", help="ids, areas or runtimes, between spaces")
    parser.add_argument("profilers", nargs="*", default=list(DEFAULT_RUNS))
    arguments = parser.parse_args()

    # A folder of its own, so that the next soak does not replace this one's alarms.
    folder = arguments.build / "soak" / time.strftime("%Y-%m-%d-%H%M%S")
    soaks = [Soak(arguments.build, profiler, folder, arguments.select.split())
             for profiler in arguments.profilers]
    for soak in soaks:
        soak.run(arguments.runs or DEFAULT_RUNS.get(soak.profiler, 100),
                 [0, HOGS] if arguments.hogs is None else [arguments.hogs])
    return 1 if any(soak.alarms for soak in soaks) else 0


if __name__ == "__main__":
    sys.exit(main())
