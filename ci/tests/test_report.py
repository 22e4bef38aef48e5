"""`flametest report`: its Markdown, its shards and its errors."""
from pathlib import Path

import pytest

from made_up_runs import case, failure, hostile_run, write_run
from support import flametest


def shard(index, *cases):
    control = case("basics/one-thread", control_only=True)
    return write_run(f"shard {index}", [control, *cases], profiler={"name": "perf"},
                     shard=index, shards=2)


def test_runs_become_columns_in_both_formats():
    good = write_run("good", [case("harm/a"), case("symbols/b")])
    bad = write_run("bad", [case("harm/a"), failure("symbols/b")])
    flametest("report", good, bad / "results.json", "--out", "m.md", "--out", "m.html")
    markdown = Path("m.md").read_text()
    assert "| Score | good | bad |" in markdown
    assert "| symbols | 100% right, claims 100% | 0% right, claims 100% |" in markdown
    assert "| symbols/b | ✅ pass | ❌ **fail** |" in markdown
    assert r"- bad, symbols/b: stack-whole failed: wrong\_caller does" in markdown
    assert Path("m.html").read_text().startswith("<!DOCTYPE html>")


def test_shards_share_a_column():
    done = flametest("report", shard(2, case("harm/b")), shard(1, case("harm/a")), "--out", "m.md")
    assert "2 cases, 1 column" in done.stdout
    assert done.stderr == ""


@pytest.mark.parametrize("name", ["m.md", "m.html"])
def test_a_missing_shard_is_no_verdict_but_still_a_report(name):
    done = flametest("report", shard(1, case("harm/a")), "--out", name, status=3)
    assert "perf: shard 2/2 is missing" in done.stderr
    assert "perf: shard 2/2 is missing" in Path(name).read_text()


@pytest.mark.parametrize("cases, keys, why", [
    ([case("a/b")], {"interrupted": True}, "interrupted"),
    ([case("a/b"), case("go/control", "broken")], {}, "the control go/control is broken"),
    ([case("a/b"), case("a/c", "inconclusive")], {}, "no verdict on a/c"),
    ([case("go/control", control_only=True), case("a/b", "skip")], {}, "no case was judged"),
])
def test_what_a_run_did_not_judge_is_no_verdict(cases, keys, why):
    runs = write_run("whole", [case("a/b")]), write_run("partial", cases, **keys)
    done = flametest("report", *runs, "--out", "m.md", status=3)
    assert why in done.stderr and why in Path("m.md").read_text()


def test_a_doubled_shard_is_a_warning():
    first = shard(1, case("harm/a"))
    done = flametest("report", first, first, shard(2), "--out", "m.md")
    assert "shard 1/2 is given more than once" in done.stderr


def test_foreign_text_stays_text():
    done = flametest("report", hostile_run("run"), "--out", "m.md", "--out", "m.html")
    markdown, page = Path("m.md").read_text(), Path("m.html").read_text()
    assert r"&lt;/script&gt;&lt;img src=x&gt;\\x1b\[2J" in markdown
    assert "<" not in markdown
    assert "<img" not in page and "<!--" not in page
    for text in (markdown, page, done.stderr):
        assert not set(text) & set("\x1b\x07\u202e")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_results_may_have_been_saved_by_an_editor(encoding):
    results = write_run("run", [case("harm/a")]) / "results.json"
    results.write_text(results.read_text() + "\r\n", encoding=encoding)
    assert "1 case, 1 column" in flametest("report", "run", "--out", "m.md").stdout


@pytest.mark.parametrize("old, new, message", [
    ('"version": 1', '"version": 2', "use a newer flametest"),
    ('"result": "pass"', '"result": "pas"', 'cases[0].result is "pas"'),
    ("]}]}", "", "results.json:1: not valid JSON"),
])
def test_a_bad_file_is_refused_and_the_old_report_stays(old, new, message):
    results = write_run("run", [case("harm/a")]) / "results.json"
    results.write_text(results.read_text().replace(old, new))
    Path("m.md").write_text("old")
    stderr = flametest("report", "run", "--out", "m.md", status=2).stderr
    assert "run/results.json" in stderr and message in stderr
    assert Path("m.md").read_text() == "old"


@pytest.mark.parametrize("arguments, message", [
    (["--out", "m.md"], "at least one folder"),
    (["run"], "--out FILE.html"),
    (["run", "--out", "m.pdf"], "must end in .html or .md"),
    ([".", "--out", "m.md"], "results.json"),
    (["run", "--out", "nowhere/m.md"], "nowhere/m.md"),
])
def test_bad_usage(arguments, message):
    write_run("run", [case("harm/a")])
    assert message in flametest("report", *arguments, status=2).stderr
