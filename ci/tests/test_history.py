"""`make history` names cases of a default run, and takes no race for a fix."""
from pathlib import Path

import pytest

from ci.history.__main__ import BLIND, GREEN, NOT_RUN, OTHER, OWN, RED, History
from ci.history.fixes import Profiler, read_fix, read_fixes
from ci.profilers import BUNDLED
from ci.suite_run import SuiteRun, list_cases
from support import BUILD


def test_each_fix_names_a_bundled_adapter_and_cases_of_a_default_run():
    fixes = read_fixes()
    assert {fix.unfixed.adapter for fix in fixes} <= set(BUNDLED)
    in_a_default_run = {case["id"] for case in list_cases(BUILD)}
    assert {case for fix in fixes for case in fix.cases} - in_a_default_run == set()


def test_a_release_is_text_and_an_unknown_key_names_its_file():
    entry = "fixes: [{fix: address, bug: text, unfixed: 2.10%s}]"
    Path("gperftools.yaml").write_text(entry % "")
    assert read_fixes(Path())[0].unfixed.version == "2.10"
    Path("gperftools.yaml").write_text(entry % ", fixd: 2.11")
    with pytest.raises(SystemExit, match="gperftools.yaml: .*fixd"):
        read_fixes(Path())


class Scripted(History):
    """Each release gives, for each case, the results that a word spells: p passes and f fails."""
    def play(self, script):
        self.script = {version: {case: list(word) for case, word in cases.items()}
                       for version, cases in script.items()}

    def run(self, release, name, *arguments):
        left = self.script[release.version]
        ids = list(arguments[2:]) * arguments[1] if arguments else list(left)
        self.records[release].add(SuiteRun(0, 0, [
            {"id": case, "checks": [{"name": "seen", "level": "must",
                                     "result": {"p": "pass", "f": "fail"}[left[case].pop(0)]}]}
            for case in ids], [], b""))


@pytest.mark.parametrize("old, new, outcome", [
    ({"a/own": "fff"}, {"a/own": "ppp"}, OWN),
    ({"a/own": "ffp"}, {"a/own": "ppp"}, OWN),
    ({"a/own": "fpp"}, {"a/own": "ppp"}, BLIND),
    ({"a/own": "fff"}, {"a/own": "ppf"}, BLIND),
    ({"a/own": "p", "a/other": "fff"}, {"a/own": "p", "a/other": "ppp"}, OTHER),
    ({"a/own": "fpp", "a/other": "fpp"}, {"a/own": "ppp", "a/other": "ppp"}, BLIND),
    ({"a/own": "fff"}, None, RED),
    ({"a/own": "p", "a/other": "f"}, None, GREEN),
])
def test_a_difference_counts_only_if_it_holds_when_repeated(old, new, outcome):
    fix = read_fix(Profiler("tool"), "address", "bug", "old", "new" if new else "", cases="a/own")
    history = Scripted(BUILD, lower_paranoid=False)
    history.play({"old": old, "new": new or {}})
    assert history.judge(fix) == (NOT_RUN, [])
    for release in filter(None, [fix.unfixed, fix.fixed]):
        history.run(release, "")
    assert history.judge(fix)[0] == outcome
