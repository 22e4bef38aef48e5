"""Profiles that other people's profilers wrote of our workloads get the verdicts that their
baselines give. So CI covers those profilers' formats and adapters without installing them."""
import json
from pathlib import Path

import pytest

from support import flametest

RECORDED = Path(__file__).parent / "recorded"
FOLDERS = sorted(truth.parent for truth in RECORDED.glob("*/*/*/truth.json"))


def verdict_on(folder):
    adapter, case = str(folder.relative_to(RECORDED)).split("/", 1)
    counters = [word for path in folder.glob("counters*") for word in ("--counters", path)]
    done = flametest("verify", case, folder / "profile", "--truth", folder / "truth.json",
                     *counters, "--profiler", adapter, "--baseline", adapter, "--json", status=None)
    assert done.stdout, done.stderr
    # The profile/ and cost/ checks need the very programs that ran, or the run itself.
    return [check for check in json.loads(done.stdout)["checks"]
            if check["kind"] not in ("aspect", "presence", "cost")]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: str(folder.relative_to(RECORDED)))
def test_a_recorded_profile_fails_what_the_baseline_says(folder):
    checks = verdict_on(folder)
    assert any(check["on_samples"] and check["result"] in ("pass", "fail") for check in checks)
    for check in checks:
        assert check["result"] != "inconclusive" and check["result"] in check["allowed"], check
        assert check["known"] or check["result"] != "fail", check


@pytest.mark.parametrize("adapter", sorted({path.parent.parent.name for path in FOLDERS
                                            if path.name != "control"}))
def test_a_profiler_has_a_profile_that_passes_and_one_that_fails(adapter):
    assert {any(check["result"] == "fail" for check in verdict_on(folder))
            for folder in FOLDERS if folder.parent.parent.name == adapter} == {True, False}
