"""Shows that every check can fail, and that every case has a witness.

Damages what each case left in a run under the reference profiler, and wants `flametest verify` to
fail the right check. Run it from the top of the checkout, as `python3 -m ci.mutate`.
"""
import argparse
import json
import os
import subprocess
import sys
import tempfile
import zlib
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import yaml

from . import lacks, whole_stacks, witnesses
from .files import MutateError
from .mutants import Mutant
from .trial import ROOT, Trial

NOT_RUN = ("skip", "unsupported")


def try_run(folder: Path, flametest: Path, by_case: dict[str, list[Mutant]],
            sets_of_lacks: list[lacks.Lacks], thorough_in: int) -> list[str]:
    """Prints the totals, and returns the problems."""
    results = json.loads((folder / "results.json").read_bytes())
    cases = {case["id"]: case for case in reversed(results["cases"])}
    trials = [Trial(name, folder / case["folder"], flametest, results["hz"], by_case.get(name, []),
                    {check["name"] for check in case["checks"] if check["result"] == "unsupported"},
                    sets_of_lacks, zlib.crc32(name.encode()) % thorough_in == 0)
              for name, case in sorted(cases.items()) if case["result"] == "pass"]
    # The one more than the cores fills the waits for the disk.
    with ProcessPoolExecutor(len(os.sched_getaffinity(0)) + 1) as pool:
        trials = list(pool.map(Trial.run, trials))

    totals: Counter[str] = sum((trial.totals for trial in trials), Counter())
    skipped = [name for name, case in cases.items() if case["result"] in NOT_RUN]
    print(f"mutate: {totals['mutants killed']}/{totals['mutants']} mutants killed, "
          f"{totals['witnesses killed']}/{totals['witnesses']} witnesses bite, "
          f"in {len(trials)} cases, under {len(sets_of_lacks) + 1} sets of lacks"
          + (f"; skipped here: {', '.join(skipped)}" if skipped else ""))
    return [*(f"{trial.id}: {problem}" for trial in trials for problem in trial.problems),
            *whole_stacks.summarise([one for trial in trials for one in trial.damaged_stacks]),
            *(f"{name}: it is '{case['result']}' in the run, so there is no good profile to damage"
              for name, case in cases.items() if case["result"] not in ("pass", *NOT_RUN))]


def check_witnessed(by_case: dict[str, list[Mutant]], in_run: set[str]) -> list[str]:
    cases = {f"{path.parent.name}/{path.stem}" for path in ROOT.glob("expected/*/*.yaml")}
    listed = {name.partition(":")[0] for name in by_case}
    witnessed = listed | witnesses.cases_in_baselines(ROOT / "harness/adapters")
    return [*(f"{name}: a witness names it, but there is no such case" for name in listed - cases),
            *(f"{name}: no witness, and no bundled profiler's baseline, shows that it bites"
              for name in sorted((cases & in_run) - witnessed))]


def check_profile_checks(by_case: dict[str, list[Mutant]], cases: list[Any]) -> list[str]:
    """The checks that every case has are in no expectation, so no mutant follows from them."""
    in_run = {check["name"] for case in cases for check in case["checks"]
              if check["kind"] in ("aspect", "presence")}
    witnessed = {name for mutants in by_case.values() for item in mutants for name in item.fails}
    return [f"{name}: no witness shows that it can fail" for name in sorted(in_run - witnessed)]


def mutate(arguments: argparse.Namespace, scratch: Path) -> list[str]:
    flametest = (arguments.build / "bin/flametest").resolve()
    by_case = witnesses.load(ROOT / "ci/tests/witnesses")
    sets_of_lacks = lacks.load(arguments.build, scratch)
    folder = arguments.run or scratch / "run"
    if not arguments.run:
        subprocess.run([flametest, "run", *arguments.select, "--out", folder], check=False)
    cases = json.loads((folder / "results.json").read_bytes())["cases"]
    return (try_run(folder, flametest, by_case, sets_of_lacks, arguments.thorough_in)
            + check_profile_checks(by_case, cases)
            + check_witnessed(by_case, {case["id"] for case in cases}))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m ci.mutate", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--thorough-in", type=int, default=1, metavar="N",
                        help="try whole stacks, lacks and baselines in only one case of N")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--run", type=Path, help="the folder of a run under `reference`")
    source.add_argument("select", nargs="*", default=[], help="else the cases to run first")
    try:
        with tempfile.TemporaryDirectory(prefix="flametest-mutate-") as scratch:
            problems = mutate(parser.parse_args(), Path(scratch))
    except (MutateError, OSError, yaml.YAMLError) as error:
        problems = [str(error)]
    for problem in problems:
        print(f"mutate: {problem}", file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
