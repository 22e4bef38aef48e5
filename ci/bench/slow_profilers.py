"""How long the whole suite takes under a profiler with a slow timer, and under an agent."""
import sys
from pathlib import Path
from typing import Iterator

from ..profilers import why_it_cannot_run
from .measure import Figure, at_most
from .suite import against_floor, count_cases, reference_run, run_whole_suite

AGENTS = ("otel-ebpf-profiler", "otel-ebpf-profiler-within-memlock")


def first_usable(build: Path, *profilers: str) -> str:
    for profiler in profilers:
        if not (problem := why_it_cannot_run(build, profiler)):
            return profiler
    sys.exit(problem)


def benchmark(build: Path) -> Iterator[Figure]:
    library, agent = first_usable(build, "gperftools"), first_usable(build, *AGENTS)
    reference = reference_run(build)
    run = run_whole_suite(build, agent)
    yield at_most(f"`{agent}` on {count_cases(build, run)}: {run.seconds:.1f} s, against "
                  f"{reference.seconds:.1f} s under `reference`",
                  run.seconds / reference.seconds, 2.5)
    yield against_floor(build, library, run_whole_suite(build, library), 1.2)
