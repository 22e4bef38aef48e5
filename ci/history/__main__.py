"""Runs the default suite under the releases before and after real fixes, and prints which pairs it
tells apart, and by which check."""
import argparse
import contextlib
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from .. import figures
from ..profilers import PARANOID, lowered, why_it_cannot_run
from .contrast import WHOLE_RUN, Check, Record, telling_checks
from .fixes import Fix, Release, read_fixes
from .releases import install, run_under

REPEATS = 2  # further runs of a case that seems to tell two releases apart
MOST_REPEATED = 3  # such cases for each fix
OWN, OTHER, BLIND = "by its own case", "only by another case", "not told apart"
RED, GREEN, NOT_RUN = "red, with no fixed release yet", "green, though not fixed", "not run"


@dataclass
class History:
    build: Path
    lower_paranoid: bool
    records: defaultdict[Release, Record] = field(default_factory=lambda: defaultdict(Record))
    repeated: defaultdict[Release, set[str]] = field(default_factory=lambda: defaultdict(set))

    def run(self, release: Release, name: str, *arguments: object) -> None:
        with contextlib.ExitStack() as permissions:
            if self.lower_paranoid and why_it_cannot_run(self.build, release.adapter):
                permissions.enter_context(lowered(PARANOID))
            run = run_under(release, self.build, self.build / "history" / name, *arguments)
        print(f"{name}: {len(run.cases)} case runs in {run.seconds:.0f} s", flush=True)
        # A broken control may be our set-up's fault, so it says nothing about a fix.
        if any(case["result"] != "broken" for case in run.cases):
            self.records[release].add(run)
        else:
            print(run.output.decode(errors="replace"), flush=True)

    def has_run(self, fix: Fix) -> bool:
        return all(release in self.records for release in releases_of(fix))

    def evidence(self, fix: Fix) -> list[Check]:
        """A pair of releases holds many changes, so the fix's own cases count first."""
        checks = telling_checks(self.records[fix.unfixed],
                                self.records[fix.fixed] if fix.fixed else None)
        own = [check for check in checks if check[0] in fix.cases]
        return own if own or not fix.fixed else checks

    def confirm(self, fix: Fix) -> list[Check]:
        """Repeats the telling cases under both releases, until those that it names have held."""
        while True:
            checks = self.evidence(fix)
            cases = list(dict.fromkeys(case for case, _ in checks))[:MOST_REPEATED]
            due = {release: set(cases) - self.repeated[release] - {WHOLE_RUN}
                   for release in releases_of(fix)}
            if not any(due.values()):
                return [check for check in checks if check[0] in cases]
            for release, ids in due.items():
                if ids:
                    self.repeated[release] |= ids
                    self.run(release, f"{release}-again-{len(self.repeated[release])}",
                             "--repeat", REPEATS, *sorted(ids))

    def judge(self, fix: Fix) -> tuple[str, list[Check]]:
        if not self.has_run(fix):
            return NOT_RUN, []
        checks = self.confirm(fix)
        if not fix.fixed:
            return RED if checks else GREEN, checks
        return BLIND if not checks else OWN if checks[0][0] in fix.cases else OTHER, checks


def releases_of(fix: Fix) -> list[Release]:
    return [fix.unfixed, fix.fixed] if fix.fixed else [fix.unfixed]


def row_of(fix: Fix, outcome: str, checks: list[Check]) -> str:
    first_of_each_case = dict(reversed(checks))
    return figures.row(
        f"`{fix.unfixed.adapter}`", " and ".join(each.version for each in releases_of(fix)),
        f"[{figures.plain(fix.bug)}]({fix.address})", outcome,
        ", ".join(f"`{case} {name}`" for case, name in sorted(first_of_each_case.items())))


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
    fixes = [fix for fix in fixes if fix.unfixed.adapter in arguments.adapters
             and (fix.cases or not arguments.own_cases)]

    history = History(arguments.build, arguments.lower_paranoid)
    for release in dict.fromkeys(release for fix in fixes for release in releases_of(fix)):
        own = {case for fix in fixes if release in releases_of(fix) for case in fix.cases}
        if install(release):
            history.run(release, str(release), *(sorted(own) if arguments.own_cases else []))
    verdicts = [(fix, *history.judge(fix)) for fix in fixes]

    tally = Counter(outcome for _, outcome, _ in verdicts)
    report = "\n".join([
        figures.row("adapter", "releases", "bug", "outcome", "checks"), "|---|---|---|---|---|",
        *(row_of(*verdict) for verdict in verdicts), "",
        *(f"- {outcome}: {tally[outcome]}" for outcome in (OWN, OTHER, BLIND, RED, GREEN, NOT_RUN)
          if tally[outcome])])
    print(report)
    (arguments.build / "history").mkdir(exist_ok=True)
    (arguments.build / "history/history.md").write_text(f"{report}\n")
    return 1 if any(outcome == NOT_RUN or (fix.cases and outcome not in (OWN, RED))
                    for fix, outcome, _ in verdicts) else 0


if __name__ == "__main__":
    sys.exit(main())
