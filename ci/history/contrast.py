"""Decides whether two releases' results tell them apart."""
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ..suite_run import SuiteRun

Check = tuple[str, str]  # a case's id and a check's name
WHOLE_RUN = "run"


@dataclass
class Record:
    """How each `must` check has ended under one release, over all of its runs."""
    results: defaultdict[Check, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    controls: set[str] = field(default_factory=set)

    def add(self, run: SuiteRun, whole: bool) -> None:
        """The sums of a few cases are not those of a whole run, and are left out."""
        self.controls |= {case["id"] for case in run.cases if case["control"]}
        for case in [*run.cases, {"id": WHOLE_RUN, "checks": run.whole_run if whole else []}]:
            for check in case["checks"]:
                if check["level"] == "must":
                    self.results[case["id"], check["name"]][check["result"]] += 1

    def count(self, check: Check, result: str) -> int:
        return self.results.get(check, Counter())[result]

    def failed_cases(self) -> set[str]:
        return {case for (case, _), results in self.results.items() if results["fail"]}

    def mostly_fails(self, check: Check) -> bool:
        return 2 * self.count(check, "fail") > self.results[check].total()

    def always_passes(self, check: Check) -> bool:
        return self.count(check, "pass") > 0 and self.count(check, "fail") == 0


def telling_checks(unfixed: Record, fixed: Record | None) -> list[Check]:
    """A race that both releases have must not count, so the newer may not fail even once."""
    return [check for check in sorted(unfixed.results) if unfixed.mostly_fails(check)
            and (fixed is None or fixed.always_passes(check))]
