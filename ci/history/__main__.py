"""Runs the default suite under the releases before and after real fixes, and prints which pairs it
tells apart, and by which check."""
import argparse
import sys
from pathlib import Path

from ..profilers import PARANOID
from .fixes import read_fixes
from .table import NOT_RUN, OWN, RED, add_to_table, row_of
from .trial import Trial


def main() -> int:
    fixes = read_fixes()
    adapters = sorted({fix.unfixed.adapter for fix in fixes})
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--lower-paranoid", action="store_true",
                        help=f"set {PARANOID.name} to 1 while a profiler runs that needs it")
    parser.add_argument("--own-cases", action="store_true",
                        help="run only the cases that are about the fixes")
    parser.add_argument("adapters", nargs="*", default=adapters, help=", ".join(adapters))
    arguments = parser.parse_args()
    if unknown := set(arguments.adapters) - set(adapters):
        parser.error(f"no fix is listed for {', '.join(sorted(unknown))}")

    out = arguments.build / ("history/own-cases" if arguments.own_cases else "history")
    table, missed = "", False
    for adapter in arguments.adapters:
        chosen = [fix for fix in fixes if fix.unfixed.adapter == adapter
                  and (fix.cases or not arguments.own_cases)]
        trial = Trial(chosen, arguments.build, out, arguments.lower_paranoid, arguments.own_cases)
        trial.run_releases()
        verdicts = [(fix, *trial.judge(fix)) for fix in chosen]
        table = add_to_table(out, adapter, [row_of(*verdict) for verdict in verdicts])
        missed |= any(outcome == NOT_RUN or (fix.cases and outcome not in (OWN, RED))
                      for fix, outcome, _ in verdicts)
    print(table)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
