"""How long the whole suite takes under the reference profiler, with and without its builds."""
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Iterator
from unittest import mock

from ..suite_run import SuiteRun, baseline_of, list_cases, run_suite
from .measure import Figure, at_most


def run_whole_suite(build: Path, profiler: str) -> SuiteRun:
    known = ["--baseline", baseline_of(profiler)] if baseline_of(profiler).exists() else []
    with tempfile.TemporaryDirectory() as out:
        run = run_suite(build, Path(out), "--seed", 1, "--profiler", profiler, *known, quiet=True)
    # A failure takes nothing from the time, but a case that did not run would.
    if not run.cases or any(case["result"] == "broken" for case in run.cases):
        sys.exit(f"the suite does not run under {profiler}:\n{run.output.decode()}")
    return run


@cache
def reference_run(build: Path) -> SuiteRun:
    """With every case built. All benchmarks of one `make bench` compare with this one run."""
    subprocess.run([build / "bin/flametest", "run", "--dry-run"], stdout=subprocess.DEVNULL,
                   check=True)
    return run_whole_suite(build, "reference")


def against_floor(build: Path, profiler: str, run: SuiteRun, target: float) -> Figure:
    floor = sum(case["cpu_seconds"] or 0 for case in run.cases) / len(os.sched_getaffinity(0))
    return at_most(f"`{profiler}` on {count_cases(build, run)}: {run.seconds:.1f} s, against its "
                   f"floor of {floor:.1f} s", run.seconds / floor, target)


def count_cases(build: Path, run: SuiteRun) -> str:
    suite = {case["id"] for case in list_cases(build)}
    ran = suite & {case["id"] for case in run.cases if case["rounds"] or case.get("deferred_to")}
    return f"all {len(suite)} cases" if ran == suite else f"{len(ran)} of the {len(suite)} cases"


def benchmark(build: Path) -> Iterator[Figure]:
    warm = reference_run(build)
    yield against_floor(build, "reference", warm, 1.2)
    with tempfile.TemporaryDirectory() as empty, mock.patch.dict(os.environ, XDG_CACHE_HOME=empty):
        cold = run_whole_suite(build, "reference")
    yield at_most(f"the same with an empty cache of builds: {cold.seconds:.1f} s, against that run",
                  cold.seconds / warm.seconds, 1.25)
