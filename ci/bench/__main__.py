"""Runs benchmarks, for `make bench`, and writes the figures of each into docs/figures.md."""
import argparse
import os
import platform
import re
import sys
from pathlib import Path
from typing import Callable, Iterable

from .. import figures
from . import accuracy, formats, hunt, record, runtimes, slow_profilers, suite
from .measure import Figure

BENCHMARKS: dict[str, Callable[[Path], Iterable[Figure]]] = {
    module.__name__.rpartition(".")[2]: module.benchmark
    for module in (suite, slow_profilers, formats, accuracy, runtimes, record, hunt)}


def this_machine() -> str:
    model = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return figures.describe_machine(len(os.sched_getaffinity(0)),
                                    model[1] if model else platform.machine(), platform.release())


def run(name: str, build: Path, page: Path = figures.PAGE) -> bool:
    """One that gives up leaves its figures as they were."""
    print(f"== {name}", flush=True)
    lines = [f"`make bench BENCHMARKS={name}`, on {this_machine()}:", "",
             figures.row("figure", "measured", "target"), "|---|--:|---|"]
    all_met = True
    try:
        for figure in BENCHMARKS[name](build):
            all_met &= figure.is_met
            lines.append(figures.row(
                figure.what, figure.measured if figure.is_met else f"**{figure.measured}**",
                figure.target))
            print(lines[-1] + ("" if figure.is_met else " MISSED"), flush=True)
    except SystemExit as reason:
        print(reason, file=sys.stderr, flush=True)
        return False
    figures.write_part(name, lines, page)
    return all_met


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m ci.bench", description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("names", nargs="*", default=list(BENCHMARKS), help=", ".join(BENCHMARKS))
    arguments = parser.parse_args()
    for name in set(arguments.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {name}, only {', '.join(BENCHMARKS)}")
    return int(not all([run(name, arguments.build.resolve()) for name in arguments.names]))


if __name__ == "__main__":
    sys.exit(main())
