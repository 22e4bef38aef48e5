"""How long other profilers take against the reference, on the cases of release 0.1.0."""
import os
import sys
import tempfile
from pathlib import Path

from ..profilers import why_it_cannot_run
from ..revisions import read_revisions
from ..suite_run import SuiteRun, run_suite
from .measure import at_most, build_folder

SLOW_PROFILERS = ("gperftools", "otel-ebpf-profiler", "otel-ebpf-profiler-within-memlock")


def seconds_at_default_rate(run: SuiteRun) -> float:
    """Those cases are newer than the release, and run after all others, with their own agent."""
    return float(sum(case["seconds"] for case in run.cases if case["id"].endswith(":default-rate")))


def run_released_cases(build: Path, profiler: str) -> SuiteRun:
    released = [case for case in read_revisions()[0] if case != "*"]
    with tempfile.TemporaryDirectory() as out:
        run = run_suite(build, Path(out), "--seed", 1, "--profiler", profiler,
                        *released, quiet=True)
    if len(run.cases) < len(released):
        sys.exit(f"the suite does not run under {profiler}:\n{run.output.decode()}")
    print(f"{profiler}: {len(run.cases)} cases in {run.seconds:.1f} s, of which "
          f"{seconds_at_default_rate(run):.1f} s at its default rate", flush=True)
    return run


def main() -> int:
    build = build_folder(__doc__)
    reference = run_released_cases(build, "reference")
    floor = sum(case["cpu_seconds"] for case in reference.cases) / len(os.sched_getaffinity(0))
    met = [at_most(f"reference against its floor of {floor:.1f} s", reference.seconds / floor, 1.2)]
    for profiler in SLOW_PROFILERS:
        problem = why_it_cannot_run(build, profiler)
        if problem:
            print(f"{problem}{profiler} is left out.")
        else:
            run = run_released_cases(build, profiler)
            seconds = run.seconds - seconds_at_default_rate(run)
            met.append(at_most(f"{profiler} against reference", seconds / reference.seconds, 3))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
