"""One run of the suite under a variant, and the `must` checks that it failed."""
import json
import signal
import subprocess
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .variants import BugsError

WHOLE_RUN = ""  # stands for the case in a check of the whole run


class Failure(NamedTuple):
    case: str
    check: str

    def __str__(self) -> str:
        return f"{self.case} {self.check}".strip()


@dataclass
class Trial:
    status: int  # what flametest exited with, or would have
    failures: list[Failure]  # the whole run's first
    undecided: list[str]  # the cases that are broken or inconclusive

    @property
    def is_red(self) -> bool:
        return self.status == 1 and bool(self.failures)


def run_trial(flametest: Path, out: Path, arguments: list[str], stop_early: bool,
              known: Collection[Failure]) -> Trial:
    """`known` are the failures of the profiler without the variant, which do not count."""
    (out / "results.json").unlink(missing_ok=True)
    was_stopped = False
    with subprocess.Popen([flametest, "run", "--out", out, *arguments], stdout=subprocess.PIPE,
                          text=True, errors="replace") as run:
        assert run.stdout
        for line in run.stdout:
            if (stop_early and not was_stopped and line.startswith("FAIL ")
                    and not any(failure.case in line.split() for failure in known)):
                run.send_signal(signal.SIGINT)
                was_stopped = True
    if not (out / "results.json").exists():
        raise BugsError(f"flametest exited with {run.returncode}, and wrote no results")

    results = json.loads((out / "results.json").read_bytes())
    groups = [(WHOLE_RUN, results.get("findings") or []),
              *((case["id"], case["checks"]) for case in results["cases"])]
    failures = [Failure(case, check["name"]) for case, checks in groups for check in checks
                if (check["level"], check["result"]) == ("must", "fail")]
    return Trial(1 if was_stopped else run.returncode,
                 [failure for failure in dict.fromkeys(failures) if failure not in known],
                 [case["id"] for case in results["cases"]
                  if case["result"] in ("broken", "inconclusive")])
