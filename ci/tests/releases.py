"""Comparing with a release. Each folder in release/ holds files that its version wrote or read, and
they are never changed. A later version may add to anything, so every comparison is one-sided."""
import json
import re
import shutil
from pathlib import Path

import pytest

from runs import Run
from support import flametest

RELEASES = Path(__file__).resolve().parent / "release"


def identity(item):
    return item.get("id") or item.get("name") or item.get("role")


def pairs(old, new, place):
    """The old items of a list or an object, each with the new one that stands for it."""
    if isinstance(old, list) and all(isinstance(item, dict) and identity(item) for item in old):
        old, new = ({identity(item): item for item in items} for items in (old, new))
    elif isinstance(old, list):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    assert [key for key in old if key not in new] == [], f"{place} has lost these"
    return [(old[key], new[key], f"{place}/{key}") for key in old]


def assert_values_kept(old, new, place=""):
    if isinstance(old, (dict, list)):
        for pair in pairs(old, new, place):
            assert_values_kept(*pair)
    elif old is not None:
        assert new == (pytest.approx(old) if isinstance(old, float) else old), place


def kind(value):
    return float if type(value) is int else type(value)


def assert_keys_kept(old, new, place=""):
    """For what another run wrote. A list whose items have no names is judged by its first."""
    if old is None or new is None:
        return
    assert kind(new) is kind(old), place
    if isinstance(old, list) and not all(isinstance(item, dict) and identity(item) for item in old):
        old = old[:min(1, len(new))]
    if isinstance(old, (dict, list)):
        for pair in pairs(old, new, place):
            assert_keys_kept(*pair)


def outcomes(case, *keys):
    return {"result": case["result"],
            "checks": [{key: check[key] for key in ("name", "level", "result", *keys)}
                       for check in case["checks"]]}


def assert_results_open_whole(path):
    flametest("report", path, "--out", "whole.html")
    page = Path("whole.html").read_text()
    data = json.loads(re.search(r'type="application/json"[^>]*>(.*?)</script>', page, re.S)[1])
    shown = [entry for row in data["rows"] for entry in row["cells"][0]["entries"]]
    old = json.loads(Path(path).read_text())
    old["cases"] = [case for case in old["cases"] if not case["control_only"]]
    (column,) = data["columns"]
    assert_values_kept(old, {**column["runs"][0], "cases": shown,
                             "findings": column["whole"]["checks"]})


def assert_an_update_keeps(baseline, arguments, texts):
    shutil.copy(baseline, "updated.baseline")
    Run(*arguments, "--baseline", "updated.baseline", "--update-baseline")
    updated = Path("updated.baseline").read_text()
    assert [text for text in texts if text not in updated] == []
