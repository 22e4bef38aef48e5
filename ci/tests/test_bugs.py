"""The bugs of `make bugs` still fit the profiler and the suite, and it reads a run rightly."""
import json
import sys
from pathlib import Path

import pytest

from support import FLAMETEST, ROOT, flametest

sys.path.append(str(ROOT))
from ci.bugs.trial import run_trial  # noqa: E402
from ci.bugs.variants import BugsError, Variant, own_variants  # noqa: E402
from ci.bugs.workshop import lay_out, patched, sources_in  # noqa: E402
from runs import PLAIN_CASE, buggy_adapter  # noqa: E402


def test_every_edit_applies():
    original = sources_in(ROOT)
    for variant in own_variants():
        assert (variant.edited(original) != original) == bool(variant.edits), variant.name


def test_names_are_unique_and_cases_exist():
    variants = own_variants()
    assert len({variant.name for variant in variants}) == len(variants)
    cases = {case["id"] for case in json.loads(flametest("list", "--json").stdout)}
    assert {case for variant in variants for case in variant.cases} - cases == set()


@pytest.mark.parametrize("text", [b"", b"old old"])
def test_an_edit_that_does_not_fit_is_refused(text):
    bug = Variant("bug", "naming", edits=[{"in": "lib/a.c", "replace": "old", "with": "new"}])
    with pytest.raises(BugsError, match="lib/a.c has 'old'"):
        bug.edited({"lib/a.c": text})


def test_only_the_files_that_a_patch_changes_are_written(tmp_path):
    original = {"lib/a.c": b"old\n", "lib/b.c": b"same\n"}
    Path("bug.patch").write_text("--- a/lib/a.c\n+++ b/lib/a.c\n@@ -1 +1 @@\n-old\n+new\n")
    lay_out(original, tmp_path)
    before = Path("lib/b.c").stat().st_mtime_ns
    lay_out(patched(original, tmp_path / "bug.patch"), tmp_path)
    assert sources_in(tmp_path) == {**original, "lib/a.c": b"new\n"}
    assert Path("lib/b.c").stat().st_mtime_ns == before


def test_a_failure_counts_unless_the_profiler_has_it_anyway():
    arguments = ["--profiler", buggy_adapter("writes-an-empty-file"), "--jobs", "1", PLAIN_CASE]
    caught = run_trial(FLAMETEST, Path("out"), arguments, True, [])
    assert caught.is_red and PLAIN_CASE in [failure.case for failure in caught.failures]
    assert not run_trial(FLAMETEST, Path("out"), arguments, True, caught.failures).is_red
