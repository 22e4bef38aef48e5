"""Profiles that other people's profilers wrote of our workloads get the verdicts that their
baselines give. So CI covers those profilers' formats and adapters without installing them."""
import json
import re
from pathlib import Path

import pytest

from support import ROOT, flametest

RECORDED = Path(__file__).parent / "recorded"
FOLDERS = sorted(truth.parent for truth in RECORDED.glob("*/*/*/truth.json"))


def known_failures(adapter, case):
    baseline = (ROOT / f"harness/adapters/{adapter}.baseline").read_text()
    return set(re.findall(rf"^{re.escape(case)} ([^ /:]+)(?: flaky)?:", baseline, re.MULTILINE))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: str(folder.relative_to(RECORDED)))
def test_a_recorded_profile_fails_what_the_baseline_says(folder):
    adapter, case = str(folder.relative_to(RECORDED)).split("/", 1)
    counters = [word for path in folder.glob("counters*") for word in ("--counters", path)]
    done = flametest("verify", case, folder / "profile", "--truth", folder / "truth.json",
                     *counters, "--profiler", adapter, "--json", status=None)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    # The profile/ and cost/ checks need the very programs that ran, or the run itself.
    results = {check["name"]: check["result"] for check in json.loads(done.stdout)["checks"]
               if "/" not in check["name"]}
    failed = {name for name, result in results.items() if result == "fail"}
    assert failed == known_failures(adapter, case)
    assert "inconclusive" not in results.values()


def test_each_profiler_has_a_profile_that_passes_and_one_that_fails():
    outcomes = {}
    for folder in FOLDERS:
        adapter, case = str(folder.relative_to(RECORDED)).split("/", 1)
        outcomes.setdefault(adapter, set()).add(bool(known_failures(adapter, case)))
    assert outcomes
    for adapter, seen in outcomes.items():
        baseline = (ROOT / f"harness/adapters/{adapter}.baseline").read_text()
        assert seen == ({False} if "has no known failure" in baseline else {True, False}), adapter
