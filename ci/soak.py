"""Looks for false alarms: runs cases that a profiler passes, over and over, half of them beside
CPU hogs. Any failed check, broken case or inconclusive case is an alarm."""
import argparse
import contextlib
import itertools
import os
import random
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any, Iterator

from .suite_run import baseline_of, list_cases, run_suite

DEFAULT_RUNS = {"reference": 3000, "perf-dwarf": 150, "sigprof-guarded": 50}
HOGS = 4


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


def passing_cases(build: Path, profiler: str) -> list[str]:
    baseline = baseline_of(profiler)
    lines = baseline.read_text().splitlines() if baseline.exists() else []
    listed = {line.split()[0] for line in lines if line.strip() and not line.startswith("#")}
    # Baselines cover only the default builds; a profiler that needs none must pass every build.
    cases = list_cases(build) if listed else list_cases(build, "--all-builds")
    return [case["id"] for case in cases if case["id"] not in listed]


def is_alarm(case: dict[str, Any]) -> bool:
    results = [case["result"], *(check["result"] for check in case["checks"])]
    return any(result in ("fail", "broken", "inconclusive") for result in results)


def soak(build: Path, profiler: str, runs: int, hogs: int) -> Counter[str]:
    """Keeps the folder of each pass through the suite that raised an alarm."""
    tally: Counter[str] = Counter()
    ids = passing_cases(build, profiler)
    # More jobs than cores make the machine busier still, and give the cases a fair part of it.
    jobs = len(os.sched_getaffinity(0)) * (1 + hogs)
    for number in itertools.count(1):
        if tally["runs"] >= runs:
            break
        out = build / "soak" / f"{profiler}-{hogs}-hogs-{number}"
        chosen = random.sample(ids, min(len(ids), runs - tally["runs"]))
        with cpu_hogs(hogs):
            run = run_suite(build, out, "--profiler", profiler, "--jobs", jobs, *chosen, quiet=True)
        if not run.cases:
            sys.exit(f"the suite does not run under {profiler}")
        unjudged = {case["id"] for case in run.cases if case["result"] in ("skip", "unsupported")}
        ids = [case for case in ids if case not in unjudged]
        alarms = [case for case in run.cases if is_alarm(case)]
        tally.update(runs=len(run.cases) - len(unjudged), alarms=len(alarms))
        for case in alarms:
            print(f"ALARM {case['id']}: {case['result']}; see {out}/report.html", flush=True)
        if not alarms:
            shutil.rmtree(out)
        print(f"{profiler}, {hogs} hogs: {tally['runs']} of {runs} case runs, "
              f"{tally['alarms']} alarms", flush=True)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--runs", type=int, help="case runs a profiler")
    parser.add_argument("--hogs", type=int, help="run only the half that has this many")
    parser.add_argument("profilers", nargs="*", default=list(DEFAULT_RUNS))
    arguments = parser.parse_args()

    alarms = 0
    for profiler in arguments.profilers:
        runs = arguments.runs or DEFAULT_RUNS.get(profiler, 100)
        total: Counter[str] = Counter()
        for hogs in (0, HOGS) if arguments.hogs is None else (arguments.hogs,):
            total += soak(arguments.build, profiler, (runs + 1) // 2, hogs)
        print(f"{profiler}: {total['alarms']} alarms in {total['runs']} case runs", flush=True)
        alarms += total["alarms"]
    return 1 if alarms else 0


if __name__ == "__main__":
    sys.exit(main())
