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
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from . import damage, witnesses
from .files import CaseFiles, MutateError
from .mutants import HARM, Mutant, mutants_of

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Trial:
    """One case of a run, and what its mutants came to."""
    id: str
    folder: Path
    flametest: Path
    hz: int
    witnesses: list[Mutant]
    unclaimed: set[str]  # the checks that the reference profiler lacks an ability for
    totals: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)

    @property
    def expectation(self) -> Path:
        return ROOT / "expected" / f"{self.id.partition(':')[0]}.yaml"

    def verify(self, files: CaseFiles, with_code: bool = True) -> dict[str, Any]:
        """Given a case's id, verify also reads the workload's code, which takes longer."""
        return files.verify(self.flametest, self.id if with_code else self.expectation, self.hz)

    def try_mutant(self, kind: str, mutant: Mutant, files: CaseFiles) -> None:
        self.totals[kind] += 1
        checks = self.verify(damage.apply(files, mutant.damages), with_code=kind == "witnesses")
        if unknown := set(mutant.fails) - set(checks):
            raise MutateError(f"there is no check {', '.join(unknown)}")
        survivors = [checks[name] for name in mutant.fails if checks[name]["result"] != "fail"]
        self.totals[f"{kind} killed"] += not survivors
        self.problems += [f"{check['name']} is '{check['result']}' although {mutant.what} "
                          f"({check['message']})" for check in survivors]

    def run(self) -> None:
        try:
            files = CaseFiles.load(self.folder)
            self.problems += [f"{name} fails with no damage ({check['message']})"
                              for name, check in self.verify(files).items()
                              if check["result"] == "fail" and name not in self.unclaimed]
            checks = yaml.load(self.expectation.read_bytes(), yaml.CSafeLoader)["checks"]
            for mutant in [HARM, *(m for check in checks for m in mutants_of(check, files))]:
                self.try_mutant("mutants", mutant, files)
            for witness in self.witnesses:
                self.try_mutant("witnesses", witness, files)
        except (MutateError, OSError) as error:
            self.problems.append(str(error))


def try_run(folder: Path, flametest: Path, by_case: dict[str, list[Mutant]]) -> list[str]:
    """Prints the totals, and returns the problems."""
    results = json.loads((folder / "results.json").read_bytes())
    cases = {case["id"]: case for case in reversed(results["cases"])}
    trials = [Trial(name, folder / case["folder"], flametest, results["hz"], by_case.get(name, []),
                    {check["name"] for check in case["checks"] if check["result"] == "unsupported"})
              for name, case in sorted(cases.items()) if case["result"] == "pass"]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(Trial.run, trials))

    totals: Counter[str] = sum((trial.totals for trial in trials), Counter())
    skipped = [name for name, case in cases.items() if case["result"] == "skip"]
    print(f"mutate: {totals['mutants killed']}/{totals['mutants']} mutants killed, "
          f"{totals['witnesses killed']}/{totals['witnesses']} witnesses bite, "
          f"in {len(trials)} cases" + (f"; skipped here: {', '.join(skipped)}" if skipped else ""))
    return [*(f"{trial.id}: {problem}" for trial in trials for problem in trial.problems),
            *(f"{name}: it is '{case['result']}' in the run, so there is no good profile to damage"
              for name, case in cases.items() if case["result"] not in ("pass", "skip"))]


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
              if check["name"].startswith("profile/")}
    witnessed = {name for mutants in by_case.values() for item in mutants for name in item.fails}
    return [f"{name}: no witness shows that it can fail" for name in sorted(in_run - witnessed)]


def mutate(arguments: argparse.Namespace, scratch: Path) -> list[str]:
    flametest = (arguments.build / "bin/flametest").resolve()
    by_case = witnesses.load(ROOT / "ci/tests/witnesses")
    folder = arguments.run or scratch
    if not arguments.run:
        subprocess.run([flametest, "run", *arguments.select, "--out", folder], check=False)
    cases = json.loads((folder / "results.json").read_bytes())["cases"]
    return (try_run(folder, flametest, by_case) + check_profile_checks(by_case, cases)
            + check_witnessed(by_case, {case["id"] for case in cases}))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m ci.mutate", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--run", type=Path, help="the folder of a run under `reference`")
    source.add_argument("select", nargs="*", default=[], help="else the cases to run first")
    try:
        with tempfile.TemporaryDirectory(prefix="flametest-mutate-") as scratch:
            problems = mutate(parser.parse_args(), Path(scratch, "run"))
    except (MutateError, OSError, yaml.YAMLError) as error:
        problems = [str(error)]
    for problem in problems:
        print(f"mutate: {problem}", file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
