"""One case of a run, and what its mutants come to."""
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from . import baselines, damage, whole_stacks
from .files import CaseFiles, MutateError
from .lacks import Lacks, widest
from .mutants import HARM, Check, Mutant, mutants_of

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Trial:
    id: str
    folder: Path
    flametest: Path
    hz: int
    witnesses: list[Mutant]
    unclaimed: set[str]  # the checks that the reference profiler lacks an ability for
    sets_of_lacks: list[Lacks]
    is_thorough: bool  # it also tries whole stacks, the sets of lacks and a baseline
    totals: Counter[str] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)
    damaged_stacks: list[tuple[str, str, bool]] = field(default_factory=list)

    @property
    def expectation(self) -> Path:
        return ROOT / "expected" / f"{self.id.partition(':')[0]}.yaml"

    def try_mutant(self, kind: str, mutant: Mutant, files: CaseFiles,
                   lacks: Lacks | None = None) -> None:
        self.totals[kind] += 1
        # Given a case's id, verify also reads the workload's code, which takes longer.
        case: str | Path = self.id if kind == "witnesses" else self.expectation
        with damage.apply(files, mutant.damages).written(self.flametest, self.hz) as verifier:
            checks = verifier.checks(case, *([f"--profiler={lacks.adapter}"] if lacks else []))
        if unknown := set(mutant.fails) - set(checks):
            raise MutateError(f"there is no check {', '.join(unknown)}")
        survivors = [checks[name] for name in mutant.fails if checks[name]["result"] != "fail"]
        self.totals[f"{kind} killed"] += not survivors
        self.problems += [f"{check['name']} is '{check['result']}' although {mutant.what} "
                          f"({check['message']})" + (f", under {lacks}" if lacks else "")
                          for check in survivors]

    def note_false_alarms(self, verdicts: dict[str, Any], lacks: Lacks | None = None) -> None:
        self.problems += [f"{name} fails with no damage ({check['message']})"
                          + (f", under {lacks}" if lacks else "")
                          for name, check in verdicts.items()
                          if check["result"] == "fail" and name not in self.unclaimed]

    def try_lacks(self, checks: list[Check], files: CaseFiles, needs: set[str]) -> None:
        """Sets under which a check says the same of the good profile judge it alike, so its
        mutants are tried under the largest of them."""
        with files.written(self.flametest, self.hz) as verifier:
            verdicts = {lacks: verifier.checks(self.expectation, "--profiler", lacks.adapter)
                        for lacks in widest(self.sets_of_lacks, needs | {"exact-rate"})}
        tried = set()
        for lacks, verdict in verdicts.items():
            self.note_false_alarms(verdict, lacks)
            on_wall_clock = "exact-rate" in lacks.abilities
            for check in checks:
                said = verdict[check["name"]]
                way = (check["name"], said["message"], on_wall_clock and "phase" in check)
                if said["result"] != "unsupported" and way not in tried:
                    tried.add(way)
                    for mutant in mutants_of(check, files, on_wall_clock):
                        self.try_mutant("mutants", mutant, files, lacks)

    def try_baseline(self, check: Check, files: CaseFiles) -> None:
        """A check's first mutant damages all its samples."""
        name, mutant = check["name"], mutants_of(check, files)[0]
        entry = baselines.flaky_entry(self.id, name)
        with damage.apply(files, mutant.damages).written(self.flametest, self.hz) as verifier:
            (verifier.folder / "flaky.baseline").write_text(baselines.with_entry(entry))
            done = verifier.run(self.id, "--check", name, "--strict", "--baseline",
                                "./flaky.baseline")
        self.totals["mutants"] += 1
        self.totals["mutants killed"] += done.returncode == 1
        if done.returncode != 1:
            self.problems.append(f"verify exits with {done.returncode} although {mutant.what}, "
                                 f"against the entry '{entry}'")

    def try_whole_stacks(self, files: CaseFiles) -> None:
        for kind, damaged in whole_stacks.mutants_of(files, self.id):
            with damaged.written(self.flametest, self.hz) as verifier:
                results = {check["result"] for name, check in verifier.checks(self.id).items()
                           if name not in self.unclaimed}
            self.damaged_stacks.append((self.id, kind, "fail" not in results))

    def run(self) -> "Trial":
        try:
            files = CaseFiles.load(self.folder)
            with files.written(self.flametest, self.hz) as verifier:
                verdicts = verifier.checks(self.id)
            self.note_false_alarms(verdicts)
            checks = yaml.load(self.expectation.read_bytes(), yaml.CSafeLoader)["checks"]
            for witness in self.witnesses:
                self.try_mutant("witnesses", witness, files)
            if ":" in self.id:  # the other builds of a case have the same checks
                return self
            for mutant in [HARM, *(m for check in checks for m in mutants_of(check, files))]:
                self.try_mutant("mutants", mutant, files)
            if self.is_thorough:
                self.try_whole_stacks(files)
                self.try_lacks(checks, files, {
                    ability for check in checks
                    for ability in (verdicts[check["name"]].get("needs") or "").split(", ")})
                on_samples = [check for check in checks if verdicts[check["name"]]["on_samples"]
                              and verdicts[check["name"]]["result"] == "pass"]
                for check in on_samples[:1] + on_samples[1:][-1:]:
                    self.try_baseline(check, files)
        except (MutateError, OSError) as error:
            self.problems.append(str(error))
        return self
