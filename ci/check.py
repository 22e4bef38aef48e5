"""Runs every test, for `make check`, and ends with the line "N passed, N failed, N skipped"."""
import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable
from xml.etree import ElementTree

from .suite_run import run_suite

ROOT = Path(__file__).resolve().parent.parent
Tally = Counter[str]  # from "passed", "failed", "skipped" and OUTSIDE to a number of tests
CORES = len(os.sched_getaffinity(0))
MOST_TEST_WORKERS = 8
UNCLAIMED = "jit-metadata"  # an ability that a JVM takes if it writes no perf map
OUTSIDE = "outside the repository"  # how the reason starts when a test skips for want of such files


def tally_junit(path: Path, status: int) -> Tally:
    """A program that failed without saying which test did, as on a leak, counts as a failure."""
    tally: Tally = Counter()
    try:
        # cmocka writes a root element for each group of tests.
        text = path.read_text(errors="replace").split("?>", 1)[-1]
        cases = list(ElementTree.fromstring(f"<all>{text}</all>").iter("testcase"))
    except (OSError, ElementTree.ParseError):
        cases = []
    for case in cases:
        tags = {child.tag for child in case}
        failed = tags & {"failure", "error"}
        tally["failed" if failed else "skipped" if "skipped" in tags else "passed"] += 1
        tally[OUTSIDE] += any(skip.get("message", "").startswith(OUTSIDE)
                              for skip in case.iter("skipped"))
    if not tally or (status != 0 and not tally["failed"]):
        tally["failed"] += 1
    return tally


def run_unit_test(program: str) -> Tally:
    with tempfile.NamedTemporaryFile() as report:
        done = subprocess.run([program], stdout=report, stderr=subprocess.PIPE, timeout=600,
                              env={**os.environ, "CMOCKA_MESSAGE_OUTPUT": "xml"})
        tally = tally_junit(Path(report.name), done.returncode)
    if tally["failed"]:
        readable = subprocess.run([program], stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                  timeout=600).stdout
        print(f"FAILED {program}\n{(done.stderr + readable).decode(errors='replace')}", flush=True)
    return tally


def run_unit_tests(build: Path) -> Tally:
    with ThreadPoolExecutor(CORES) as pool:
        return sum(pool.map(run_unit_test, (build / "unit/list").read_text().split()), Counter())


def run_end_to_end_tests(build: Path) -> Tally:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "junit.xml")
        # Many tests wait for a time limit, a report or the disk, so it takes two to fill a core.
        workers = min(2 * CORES, MOST_TEST_WORKERS)
        done = subprocess.run([sys.executable, "-m", "pytest", "-q", "-rfEs", "--junitxml", report,
                               f"--numprocesses={workers}", "--dist=loadfile"],
                              env={**os.environ, "FLAMETEST_BUILD": str(build)})
        return tally_junit(report, done.returncode)


def suite_folder(build: Path) -> Path:
    return build / "check-run"


def run_cases(build: Path) -> Tally:
    """Our own profiler has to pass every check, those that are only `should` too."""
    probe = subprocess.run(["sh", "-c", '"$0" --check', build / "bin/flametest-record"])
    shutil.rmtree(suite_folder(build), ignore_errors=True)
    if probe.returncode != 0:
        return Counter(["failed" if os.environ.get("CI", "false") != "false" else "skipped"])
    run = run_suite(build, suite_folder(build), "--profiler", "reference", "--strict")
    outcomes = {"pass": "passed", "skip": "skipped"}
    tally = Counter("skipped" if case.get("lacks") == UNCLAIMED
                    else outcomes.get(case["result"], "failed") for case in run.cases)
    if run.status != 0 and not tally["failed"]:
        tally["failed"] += 1
    return tally


def run_mutations(build: Path) -> Tally:
    if not suite_folder(build).exists():
        return Counter(["skipped"])
    done = subprocess.run([sys.executable, "-m", "ci.mutate", "--build", build,
                           "--run", suite_folder(build), "--thorough-in", "5"])
    return Counter(["passed" if done.returncode == 0 else "failed"])


STAGES: dict[str, Callable[[Path], Tally]] = {
    "unit": run_unit_tests,
    "sanitized": lambda build: run_unit_tests(build / "sanitized"),
    "end-to-end": run_end_to_end_tests,
    "suite": run_cases,
    "mutations": run_mutations,
}


def describe(tally: Tally) -> str:
    return f"{tally['passed']} passed, {tally['failed']} failed, {tally['skipped']} skipped"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--only", action="append", choices=STAGES, help="run only this stage")
    arguments = parser.parse_args()
    os.chdir(ROOT)

    total: Tally = Counter()
    for name in arguments.only or STAGES:
        print(f"== {name}", flush=True)
        started = time.monotonic()
        tally = STAGES[name](arguments.build)
        print(f"== {name} took {time.monotonic() - started:.0f} s ({describe(tally)})", flush=True)
        total += tally
    if total[OUTSIDE]:
        print(f"Of the skipped tests, {total[OUTSIDE]} need files that lie {OUTSIDE}.")
    print(describe(total))
    return 1 if total["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
