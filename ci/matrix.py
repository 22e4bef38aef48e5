"""Runs the suite under each bundled profiler that is installed, against its baseline, and writes
the matrix and its rows of docs/figures.md. Arguments after "--" go to `flametest run`."""
import contextlib
import subprocess
import sys

from .matrix_figures import write_rows
from .profilers import each_usable, parse_arguments
from .revisions import REVISIONS, unrecorded, why_it_is_stale
from .suite_run import baseline_of, run_suite


def main() -> int:
    choice = parse_arguments(__doc__)
    folders, problems = [], []
    with contextlib.closing(each_usable(choice, choice.adapters)) as usable:
        for adapter in usable:
            folders.append(choice.build / "matrix" / adapter)
            known = ["--baseline", baseline_of(adapter)] if baseline_of(adapter).exists() else []
            # A profiler with no baseline must pass, so an update has nothing to write for it.
            passed_on = [word for word in choice.passed_on if known or word != "--update-baseline"]
            if run_suite(choice.build, folders[-1], "--profiler", adapter, "--strict", *known,
                         *passed_on).status != 0:
                problems.append(f"{adapter} did not do as its baseline says")
            # Any other option selects cases or checks, or changes how they run.
            if set(passed_on) <= {"--update-baseline"}:
                write_rows(choice.build, folders[-1:])
    problems += filter(None, map(why_it_is_stale, choice.adapters))
    if unrecorded(choice.build):
        problems.append(f"{REVISIONS.name} lacks some of the checks; run `make baselines`")

    reports = [choice.build / "matrix" / name for name in ("matrix.html", "matrix.md")]
    if not folders or subprocess.run([choice.build / "bin/flametest", "report", *folders,
                                      *(f"--out={path}" for path in reports)]).returncode:
        problems.append("the matrix is not whole")
    print(*problems or [f"wrote {path}" for path in reports], sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
