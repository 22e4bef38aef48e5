"""Runs what it takes to judge the fixes of one adapter, and no more."""
import contextlib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from ..profilers import PARANOID, lowered, why_it_cannot_run
from ..suite_run import SuiteRun
from .contrast import WHOLE_RUN, Check, Record, telling_checks
from .fixes import Fix, Release
from .releases import install, needs_a_guest, run_under
from .table import BLIND, GREEN, NOT_RUN, OTHER, OWN, RED

REPEATS = 2  # further runs of a fix's own case, or of one that seems to tell two releases apart
MOST_REPEATED = 3  # such cases for each fix


@dataclass
class Trial:
    fixes: list[Fix]
    build: Path
    out: Path
    lower_paranoid: bool = False
    own_cases: bool = False
    records: defaultdict[Release, Record] = field(default_factory=lambda: defaultdict(Record))
    repeated: defaultdict[Release, set[str]] = field(default_factory=lambda: defaultdict(set))

    def suite(self, release: Release, name: str, cases: set[str], repeat: int) -> SuiteRun | None:
        if release not in self.records and not install(release):
            return None
        with contextlib.ExitStack() as permissions:
            if self.lower_paranoid and why_it_cannot_run(self.build, release.adapter):
                permissions.enter_context(lowered(PARANOID))
            run = run_under(release, self.build, self.out / name, sorted(cases), repeat)
        return run

    def run(self, release: Release, name: str, cases: set[str], repeat: int = 1) -> None:
        """No cases means the whole default run."""
        if not (run := self.suite(release, name, cases, repeat)):
            return
        print(f"{name}: {len(run.cases)} case runs in {run.seconds:.0f} s", flush=True)
        # A broken control may be our set-up's fault, so it says nothing about a fix.
        if any(case["result"] != "broken" for case in run.cases):
            self.records[release].add(run, whole=not cases)
        else:
            print(run.output.decode(errors="replace"), flush=True)

    def run_releases(self) -> None:
        """The older of a pair gets a whole run, and any other only what can change a verdict.
        So does one in a guest, which may be emulated."""
        older = [fix.unfixed for fix in self.fixes
                 if fix.fixed and not self.own_cases and not needs_a_guest(fix.unfixed)]
        for release in dict.fromkeys(older):
            self.run(release, str(release), set())
        for release in dict.fromkeys(each for fix in self.fixes for each in fix.releases):
            if release not in older and (cases := self.cases_for(release)):
                self.run(release, str(release), set() if WHOLE_RUN in cases else cases)

    def cases_for(self, release: Release) -> set[str]:
        cases: set[str] = set()
        for fix in self.fixes:
            if release in fix.releases:
                cases |= set(fix.cases)
            if release == fix.fixed and not fix.cases and fix.unfixed in self.records:
                before = self.records[fix.unfixed]
                cases |= before.failed_cases() or {min(before.controls)}
        return cases

    def evidence(self, fix: Fix) -> list[Check]:
        """Two releases differ in many changes, so a fix gets no credit for another one's cases."""
        checks = telling_checks(self.records[fix.unfixed],
                                self.records[fix.fixed] if fix.fixed else None)
        if fix.cases or not fix.fixed:
            return [(case, name) for case, name in checks
                    if case in fix.cases and (name in fix.checks or not fix.checks)]
        claimed = {case for other in self.fixes if other.unfixed == fix.unfixed
                   for case in other.cases}
        return [(case, name) for case, name in checks if case not in claimed]

    def confirm(self, fix: Fix) -> list[Check]:
        """Repeats the telling cases under both releases, until those that it names have held."""
        while True:
            checks = self.evidence(fix)
            cases = fix.cases or list(dict.fromkeys(case for case, _ in checks))[:MOST_REPEATED]
            due = {release: set(cases) - self.repeated[release] - {WHOLE_RUN}
                   for release in fix.releases}
            if not any(due.values()):
                return [check for check in checks if check[0] in cases]
            for release, ids in due.items():
                if ids:
                    if fix.cases and needs_a_guest(release):  # one boot serves all of its fixes
                        ids = self.cases_for(release) - self.repeated[release] - {WHOLE_RUN}
                    self.repeated[release] |= ids
                    name = f"{release}-again-{len(self.repeated[release])}"
                    self.run(release, name, ids, REPEATS)

    def judge(self, fix: Fix) -> tuple[str, list[Check]]:
        if not all(release in self.records for release in fix.releases):
            return NOT_RUN, []
        checks = self.confirm(fix)
        if not fix.fixed:
            return RED if checks else GREEN, checks
        return BLIND if not checks else OWN if fix.cases else OTHER, checks
