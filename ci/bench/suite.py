"""How long the suite takes: against its floor, against perf, and against no harness at all."""
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ..suite_run import SuiteRun, run_suite
from .measure import at_most, build_folder

SEED = 1


def describe(name: str, run: SuiteRun) -> None:
    median = statistics.median(case["seconds"] for case in run.cases)
    print(f"{name}: {len(run.cases)} cases in {run.seconds:.1f} s, median {median:.2f} s a case")


def seconds_without_harness(build: Path, out: Path, ids: list[str]) -> float:
    """The same profiler and workloads one after another, from a shell script."""
    script = subprocess.run([str(build / "bin/flametest"), "run", "--dry-run", "--out", str(out),
                             "--seed", str(SEED), *ids], capture_output=True, check=True).stdout
    lines = script.splitlines()
    subprocess.run(["sh", "-e"], check=True,
                   input=b"\n".join(line for line in lines if line.startswith(b"mkdir ")))
    started = time.monotonic()
    subprocess.run(["sh", "-ec", b"\n".join(line for line in lines
                                            if not line.startswith(b"mkdir "))],
                   check=True, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.monotonic() - started


def main() -> int:
    build = build_folder(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "out")
        reference = run_suite(build, out, "--seed", SEED, "--profiler", "reference", quiet=True)
        perf = run_suite(build, out, "--seed", SEED, "--profiler", "perf-dwarf", quiet=True)
        if reference.status != 0 or len(perf.cases) != len(reference.cases):
            sys.exit("the suite does not pass under reference, or does not run under perf-dwarf")
        describe("reference", reference)
        describe("perf-dwarf", perf)

        # A script has no gates and no second rounds, so take the cases that need neither. The
        # first has to be the control, which the harness runs anyway.
        ids = [case["id"] for case in reference.cases[::2]
               if case["mode"] == "launch" and case["rounds"] == 1]
        harnessed = run_suite(build, out, "--seed", SEED, "--profiler", "reference", "--jobs", 1,
                              *ids, quiet=True).seconds
        bare = seconds_without_harness(build, Path(folder, "bare"), ids)
        print(f"{len(ids)} cases in turn: {harnessed:.2f} s with the harness, {bare:.2f} s without")

    floor = sum(case["cpu_seconds"] for case in reference.cases) / len(os.sched_getaffinity(0))
    print(f"floor: {floor:.1f} s")
    return int(not all([
        at_most("time against the floor", reference.seconds / floor, 1.3),
        at_most("time against perf-dwarf", reference.seconds / perf.seconds, 1),
        at_most("time against no harness", harnessed / bare, 1.1),
    ]))


if __name__ == "__main__":
    sys.exit(main())
