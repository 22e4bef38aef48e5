"""`make matrix` and `make bench` keep their parts of docs/figures.md current, and no others."""
import json
import shutil

import pytest

from ci import figures
from ci.bench import __main__ as bench
from ci.bench.measure import at_most
from ci.matrix_figures import write_rows
from ci.profilers import BUNDLED
from ci.suite_run import list_cases
from support import BUILD


@pytest.fixture
def page(tmp_path):
    copy = shutil.copy(figures.PAGE, tmp_path / "figures.md")
    figures.write_part("matrix", [], copy)
    return copy


@pytest.fixture(scope="module")
def suite():
    return [case["id"] for case in list_cases(BUILD)]


def ended_run(folder, profiler, results, unclaimed=()):
    folder.mkdir()
    (folder / "results.json").write_text(json.dumps({
        "profiler": {"name": profiler, "version": "perf version 6.1.187"}, "seconds": 61.2,
        "machine": {"cores": 2, "processor": "A|B <i>", "kernel": "6.1.0-18-amd64"},
        "unclaimed": list(unclaimed),
        "cases": [{"id": case, "result": result, "control_only": False}
                  for case, result in results.items()]}))
    return folder


def rows(page):
    return {line.split("`")[1]: line for line in figures.read_part("matrix", page)[2:]}


def test_the_page_has_a_row_for_each_adapter_and_a_part_for_each_benchmark():
    assert list(rows(figures.PAGE)) == BUNDLED, "run `python3 -m ci.matrix_figures`"
    assert all(figures.read_part(name) for name in bench.BENCHMARKS)


def test_a_run_rewrites_its_own_row_and_nothing_else(page, suite, tmp_path):
    write_rows(BUILD, [ended_run(tmp_path / "a", "reference", dict.fromkeys(suite, "pass"))], page)
    before, old_row = page.read_text(), rows(page)["perf-fp"]
    assert "has not run" in old_row

    go = [case for case in suite if case.startswith("go/")]
    results = {**{case: "pass" for case in suite if case not in go}, "unwinding/vdso": "fail",
               "basics/one-thread": "inconclusive", "basics/one-thread:default-rate": "fail"}
    write_rows(BUILD, [ended_run(tmp_path / "b", "perf-fp", results, go)], page)
    assert page.read_text() == before.replace(old_row, (
        f"| `perf-fp` | 6.1.187 | {len(suite)} | {len(suite) - len(go) - 2} | 1 | {len(go)} | 1 | "
        r"unwinding (1) | 61 s | 2 cores of A\|B \<i\>, Linux 6.1 |"))


def test_only_a_bundled_profilers_run_of_the_whole_suite_gets_a_row(page, suite, tmp_path):
    write_rows(BUILD, [ended_run(tmp_path / "a", "perf-fp", dict.fromkeys(suite[1:], "pass")),
                       ended_run(tmp_path / "b", "mine", dict.fromkeys(suite, "pass")),
                       tmp_path / "killed"], page)
    assert list(rows(page)) == BUNDLED
    assert all("has not run" in row for row in rows(page).values())


def test_a_benchmark_writes_its_misses_too_but_nothing_if_it_gives_up(page, monkeypatch):
    def misses(_):
        return [at_most("fast", 1, 2), at_most("slow", 3, 2)]

    def gives_up(_):
        yield at_most("fast", 1, 2)
        raise SystemExit("no profiler")

    monkeypatch.setattr(bench, "BENCHMARKS", {"hunt": misses, "suite": gives_up})
    before = page.read_text()
    assert not bench.run("suite", BUILD, page)
    assert page.read_text() == before
    assert not bench.run("hunt", BUILD, page)
    assert figures.read_part("hunt", page)[-2:] == ["| fast | 1.00 | at most 2 |",
                                                    "| slow | **3.00** | at most 2 |"]
