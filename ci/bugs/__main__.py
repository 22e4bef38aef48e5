"""Puts bugs into flametest-record, one at a time, and says which check catches each.

Run it from the top of the checkout, as `python3 -m ci.bugs`. ci/bugs/README.md is the manual.
"""
import argparse
import json
import platform
import shutil
import sys
from collections import Counter
from pathlib import Path

import yaml

from .hunting import KINDS, hunt_down
from .trial import WHOLE_RUN, Failure, Trial, run_trial
from .variants import FAIR, BugsError, Variant, choose, own_variants, patch_variants, split_setting
from .workshop import ROOT, Workshop

SHOWN_FAILURES = 2
CAUGHT, ELSEWHERE, MISSED = "caught", "caught elsewhere", "MISSED"
PASSES, REFUSED = "passes", "REFUSED"


class Series:
    def __init__(self, build: Path, commit: str | None) -> None:
        self.flametest = build / "bin/flametest"
        self.folder = build / "bugs"
        self.workshop = Workshop(self.folder, commit)
        self.known: list[Failure] = []
        self.memory_path = self.folder / "catchers.json"
        self.catchers: dict[str, str] = (  # for each patch, the case that caught it last
            json.loads(self.memory_path.read_bytes()) if self.memory_path.exists() else {})

    def run(self, variant: Variant, cases: list[str], stop_early: bool) -> Trial:
        """With no cases, it runs the whole suite. Only the variant's last run is kept."""
        arguments = ["--profiler", str(self.workshop.build(variant)), *variant.options, *cases]
        out = self.folder / "runs" / variant.name
        shutil.rmtree(out, ignore_errors=True)
        return run_trial(self.flametest, out, arguments, stop_early, self.known)

    def learn_known_failures(self) -> None:
        """An old commit may fail today's checks by itself, and no patch may get credit for that."""
        self.known = self.run(Variant("unchanged", FAIR), [], stop_early=False).failures
        for failure in self.known:
            print(f"fails without any patch, and so does not count: {failure}", flush=True)

    def likely_cases(self, patch: Variant) -> list[str]:
        last = self.catchers.get(patch.name)
        earlier = set(self.catchers.values()) if last is None else {last}
        return patch.cases or sorted(earlier - {WHOLE_RUN})

    def try_patch(self, patch: Variant) -> tuple[str, Trial]:
        likely = self.likely_cases(patch)
        trial = self.run(patch, likely, stop_early=True)
        if likely and not trial.is_red:
            trial = self.run(patch, [], stop_early=True)
        self.catchers[patch.name] = trial.failures[0].case if trial.is_red else WHOLE_RUN
        self.memory_path.write_text(json.dumps(self.catchers, indent=1))
        return CAUGHT if trial.is_red else MISSED, trial

    def try_bug(self, bug: Variant) -> tuple[str, Trial]:
        trial = self.run(bug, bug.cases, stop_early=False)
        if trial.is_red or not bug.cases:
            return CAUGHT if trial.is_red else MISSED, trial
        trial = self.run(bug, [], stop_early=True)
        return ELSEWHERE if trial.is_red else MISSED, trial

    def try_fair_design(self, design: Variant) -> tuple[str, Trial]:
        trial = self.run(design, [], stop_early=False)
        is_green = trial.status == 0 or (trial.status == 1 and self.known and not trial.undecided)
        return PASSES if is_green and not trial.failures else REFUSED, trial

    def try_variant(self, variant: Variant) -> str:
        outcome, trial = (self.try_fair_design if variant.kind == FAIR
                          else self.try_patch if variant.patch else self.try_bug)(variant)
        return self.report(variant, outcome, describe(trial))

    def hunt_variant(self, bug: Variant, minutes: str) -> str:
        options = ["--profiler", str(self.workshop.build(bug)), "--minutes", minutes, *bug.options]
        is_found, detail = hunt_down(self.flametest, self.folder / "runs" / bug.name, options)
        return self.report(bug, CAUGHT if is_found else MISSED, detail)

    def report(self, variant: Variant, outcome: str, detail: str) -> str:
        print(f"{outcome:17}{variant.kind:10}{variant.name:31}{detail}".rstrip(), flush=True)
        if outcome in (MISSED, REFUSED):
            print(f"{'':17}{variant.what or variant.patch}; see {self.folder}/runs/{variant.name}")
        return outcome


def describe(trial: Trial) -> str:
    if not trial.is_red:
        return f"exit {trial.status} {' '.join(trial.undecided)}" if trial.status else ""
    more = len(trial.failures) - SHOWN_FAILURES
    return (", ".join(map(str, trial.failures[:SHOWN_FAILURES]))
            + (f" and {more} more" if more > 0 else ""))


def chosen_variants(arguments: argparse.Namespace) -> list[Variant]:
    variants = patch_variants(arguments.patches) if arguments.patches else own_variants()
    for setting in arguments.hint:
        meant, select = split_setting(setting, variants)
        for variant in meant:
            variant.cases.append(select)
    for setting in arguments.lacks:
        meant, abilities = split_setting(setting, variants)
        for variant in meant:
            variant.options += ["--lacks", abilities]
    names = arguments.names or (KINDS if arguments.hunt else [])
    return [variant for variant in choose(variants, names)
            if variant.processor in ("", platform.machine())]


def try_all(arguments: argparse.Namespace) -> int:
    variants = chosen_variants(arguments)
    series = Series(arguments.build, arguments.commit)
    if arguments.patches:
        series.learn_known_failures()
    totals = Counter(series.hunt_variant(variant, arguments.hunt) if arguments.hunt
                     else series.try_variant(variant) for variant in variants)
    caught = totals[CAUGHT] + totals[ELSEWHERE]
    print(f"caught {caught}/{caught + totals[MISSED]}, {totals[ELSEWHERE]} of them elsewhere; "
          f"{totals[PASSES]}/{totals[PASSES] + totals[REFUSED]} fair designs pass")
    return 1 if totals[MISSED] or totals[REFUSED] else 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m ci.bugs", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME|KIND", help="default: all")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    way = parser.add_mutually_exclusive_group()
    way.add_argument("--hunt", metavar="MINUTES", help="hunt for each bug, without the cases")
    way.add_argument("--patches", type=Path, metavar="DIR", help="try these in place of ours")
    parser.add_argument("--commit", metavar="REV", help="take the profiler's sources from there")
    parser.add_argument("--hint", action="append", default=[], metavar="[NAME=]SELECT",
                        help="cases to run first")
    parser.add_argument("--lacks", action="append", default=[], metavar="[NAME=]A,B",
                        help="abilities that a variant does not claim")
    try:
        return try_all(parser.parse_args())
    except (BugsError, OSError, yaml.YAMLError) as error:
        print(f"bugs: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
