"""`make history` names cases of a default run, and takes no race for a fix."""
from pathlib import Path

import pytest

from ci.history.fixes import Profiler, read_fix, read_fixes
from ci.history.table import BLIND, GREEN, NOT_RUN, OTHER, OWN, RED, add_to_table, row_of
from ci.history.trial import Trial
from ci.profilers import BUNDLED
from ci.suite_run import SuiteRun, list_cases
from support import BUILD


def test_each_fix_names_a_bundled_adapter_and_cases_of_a_default_run():
    fixes = read_fixes()
    assert {fix.unfixed.adapter for fix in fixes} <= set(BUNDLED)
    checks = {case["id"]: case["checks"] for case in list_cases(BUILD)}
    assert {case for fix in fixes for case in fix.cases} - set(checks) == set()
    for fix in fixes:
        assert set(fix.checks) <= {name for case in fix.cases for name in checks[case]}


def test_a_release_is_text_and_an_unknown_key_names_its_file():
    entry = "fixes: [{fix: address, bug: text, unfixed: 2.10%s}]"
    Path("gperftools.yaml").write_text(entry % "")
    assert read_fixes(Path())[0].unfixed.version == "2.10"
    Path("gperftools.yaml").write_text(entry % ", fixd: 2.11")
    with pytest.raises(SystemExit, match="gperftools.yaml: .*fixd"):
        read_fixes(Path())
    Path("gperftools.yaml").write_text(entry % ", cases: a/own")
    with pytest.raises(SystemExit, match="must name the checks"):
        read_fixes(Path())


TOOL = Profiler("tool")


def fix_of(fixed="new", **keys):
    return read_fix(TOOL, "address", "bug", "old", fixed, **keys)


class Scripted(Trial):
    """Each release gives, for each case, the results that a word spells: p passes and f fails."""
    def play(self, **script):
        self.script = {version: {case: list(word) for case, word in cases.items()}
                       for version, cases in script.items()}
        self.asked = {}
        self.run_releases()
        return [self.judge(fix)[0] for fix in self.fixes]

    def suite(self, release, name, cases, repeat):
        self.asked[name] = cases
        if (left := self.script.get(release.version)) is None:
            return None

        def checks(case):
            result = {"p": "pass", "f": "fail"}[left[case].pop(0)]
            return [{"name": "seen", "level": "must", "result": result}]

        ids = [case for case in cases or left if case != "run"] * repeat
        return SuiteRun(0, 0, [{"id": case, "result": "pass", "control": case == "a/control",
                                "checks": checks(case)} for case in ids],
                        checks("run") if "run" in left else [], b"")


def trial_of(*fixes):
    return Scripted(list(fixes), BUILD, Path())


@pytest.mark.parametrize("fix, old, new, outcome", [
    (fix_of(cases="a/b"), "fff", "ppp", OWN),
    (fix_of(cases="a/b"), "pff", "ppp", OWN),
    (fix_of(cases="a/b"), "fpp", "ppp", BLIND),
    (fix_of(cases="a/b"), "fff", "ppf", BLIND),
    (fix_of(), "fff", "ppp", OTHER),
    (fix_of(), "fpp", "ppp", BLIND),
    (fix_of("", cases="a/b", checks="seen"), "fff", "", RED),
    (fix_of("", cases="a/b", checks="another"), "fff", "", GREEN),
])
def test_a_difference_counts_only_if_it_holds_when_repeated(fix, old, new, outcome):
    assert trial_of(fix).play(old={"a/b": old}, new={"a/b": new}) == [outcome]


def test_a_pair_has_not_run_unless_both_releases_have():
    assert trial_of(fix_of()).play(old={"a/b": "f"}) == [NOT_RUN]
    assert trial_of(fix_of()).play(new={"a/b": "p"}) == [NOT_RUN]


def test_a_fix_gets_no_credit_for_the_case_of_another():
    trial = trial_of(fix_of(cases="a/b"), fix_of())
    assert trial.play(old={"a/b": "fff"}, new={"a/b": "ppp"}) == [OWN, BLIND]


@pytest.mark.parametrize("old, asked, outcome", [
    ({"a/control": "p", "a/b": "fff"}, {"a/b"}, OTHER),
    ({"a/control": "p", "a/b": "p"}, {"a/control"}, BLIND),
    ({"a/control": "p", "a/b": "p", "run": "f"}, set(), OTHER),
])
def test_the_newer_release_runs_what_failed_under_the_older(old, asked, outcome):
    trial = trial_of(fix_of())
    assert trial.play(old=old, new={"a/control": "p", "a/b": "ppp", "run": "ppp"}) == [outcome]
    assert (trial.asked["tool-old"], trial.asked["tool-new"]) == (set(), asked)


def test_a_release_in_a_guest_runs_only_own_cases_and_repeats_them_in_one_boot():
    tool = Profiler("tool", pinned="new", adapter_keys={"confine": "guest"})
    trial = trial_of(*(read_fix(tool, "address", "bug", "old", "new", cases=case)
                       for case in ("a/b", "a/c")))
    assert trial.play(old={"a/b": "fff", "a/c": "fff", "a/d": "p"},
                      new={"a/b": "ppp", "a/c": "ppp"}) == [OWN, OWN]
    assert [cases for name, cases in trial.asked.items() if "old" in name] == [{"a/b", "a/c"}] * 2


def test_the_table_joins_the_latest_rows_of_each_adapter():
    add_to_table(Path(), "first", [row_of(fix_of(), BLIND, [])])
    add_to_table(Path(), "second", [row_of(fix_of(), OTHER, [])] * 2)
    table = add_to_table(Path(), "first", [row_of(fix_of(), OWN, []), row_of(fix_of(""), RED, [])])
    assert "pairs that ran: 3\n" in table and f"{BLIND}: 0\n" in table
    assert "change: 2 (distinct pairs of releases: 1)" in table
    assert Path("history.md").read_text() == f"{table}\n"
