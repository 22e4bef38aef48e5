"""Adapters that extend others, and `doctor --json`, which shows the outcome."""
import json
import re
import subprocess
from pathlib import Path

import pytest

from runs import CONTROL
from support import ROOT, flametest

BASE = """\
name: base
launch: [p, "{here}/base.conf", "{command}"]
attach: [p, "{pid}"]
ready: {output: up}
lacks: [static, pids]
environment: {KEPT: a, CHANGED: b, GONE: c}
"""


def write(own, base=BASE):
    Path("common").mkdir()
    Path("common/base.yaml").write_text(base)
    Path("mine.yaml").write_text(own)


def describe(*options, status=0):
    return json.loads(flametest("doctor", "--json", *options, status=status).stdout)["adapters"]


def test_keys_are_inherited_replaced_merged_and_taken_away():
    write("extends: common/base.yaml\nattach: null\nlacks: [lines]\n"
          "environment: {CHANGED: 'null', GONE: ~, OWN: '{here}/own'}\n")
    assert describe("--profiler", "mine.yaml", "--no-probe") == [
        {"name": "mine", "modes": ["launch"], "runtimes": ["native"], "lacks": ["lines"],
         "hz": 997}]
    said = flametest("run", CONTROL, "--profiler", "mine.yaml", "--dry-run").stdout
    for text in "KEPT=a", "CHANGED=null", f"{Path.cwd()}/own", f"{Path.cwd()}/common/base.conf":
        assert text in said
    assert "GONE" not in said


@pytest.mark.parametrize("own, base, place, cause", [
    ("hz: 5\nextends: none.yaml", BASE, "mine.yaml:2: ", "there is no file"),
    ("extends: perf-pf", BASE, "mine.yaml:1: ", "'perf-fp'"),
    ("extends: mine.yaml", BASE, "mine.yaml:1: ", "a circle"),
    ("extends: common/base.yaml", BASE + "extends: ../mine.yaml", "base.yaml:7: ", "a circle"),
    ("extends: common/base.yaml", BASE + "hz: 0", "base.yaml:7: ", "the rate"),
    ("extends: common/base.yaml\nhz: fast", BASE, "mine.yaml:2: ", "whole number"),
    ("extends: common/base.yaml\natach: null", BASE, "mine.yaml:2: ", "not inherited"),
    ("extend: common/base.yaml", BASE, "mine.yaml:1: ", "'extends'"),
])
def test_an_error_names_its_own_file_and_line(own, base, place, cause):
    write(own, base)
    said = flametest("doctor", "--json", "--profiler", "mine.yaml", status=2).stderr
    assert place in said and cause in said


def test_doctor_answers_from_the_probe_alone():
    write("extends: common/base.yaml\nprobe: [ls, there]\nversion: [echo, v1]",
          BASE + "probe: {command: ['false'], remedy: Make it.}")
    missing, = describe("--profiler", "mine.yaml", status=3)
    assert not missing["can_run"] and "Make it." in missing["problem"]
    Path("there").touch()
    found, = describe("--profiler", "mine.yaml")
    assert (found["can_run"], found["problem"], found["version"]) == (True, None, "v1")


def test_older_keys_extend_a_bundled_adapter():
    write("extends: otel-ebpf-profiler\nhz: 499\nruntime_warmup_ms: {native: 777}\ndrain_ms: 5")
    said = flametest("run", "lifecycle/short-lived-process", "--profiler", "mine.yaml",
                     "--dry-run").stdout
    for text in "--warmup-ms 777 --hz 499 ", "--warmup-ms 777 --hz 20 ":
        assert text in said


def test_doctor_describes_the_bundled_adapters_with_what_they_inherit():
    bundled = {adapter["name"]: adapter for adapter in describe("--no-probe")}
    assert bundled["lightswitch-without-modules"]["runtimes"] == ["native", "go"]
    assert bundled["reference-perf-event"]["modes"] == ["launch", "attach"]
    assert "error-frames" in bundled["sigprof-guarded"]["lacks"]


@pytest.mark.parametrize("confine", ["guest", "network", "null"])
def test_another_confinement_ends_the_copies_side_by_side(confine):
    own = f"extends: otel-ebpf-profiler\nconfine: {confine}\n"
    write(own)
    assert describe("--profiler", "mine.yaml", "--no-probe")[0]["name"] == "mine"
    Path("mine.yaml").write_text(own + "side_by_side: true\n")
    stderr = flametest("doctor", "--json", "--no-probe", "--profiler", "mine.yaml", status=2).stderr
    assert "mine.yaml:3: side_by_side: " in stderr


# A guest gets the peers that these files name. Its flametest may be for another processor.
@pytest.mark.parametrize("own", [
    "extends: common/base.yaml", "\ufeffextends: 'common/base.yaml'  # why\r\n",
    "# extends: other\n{hz: 5, extends: common/base.yaml}", '{"extends": "common/base.yaml"}'])
def test_boot_finds_the_files_that_an_adapter_extends(own):
    write(own, "extends: perf-fp\n")
    bundled = Path("opt/flametest/adapters/perf-fp.yaml")
    bundled.parent.mkdir(parents=True)
    bundled.touch()
    script = (ROOT / "ci/machines/boot").read_text()
    function = re.search(r"^adapter_files\(\).*?^}", script, re.MULTILINE | re.DOTALL)[0]
    found = subprocess.check_output(["bash", "-euc", f"{function}; adapter_files . mine.yaml ."],
                                    text=True)
    assert found.splitlines() == [str(Path(path).resolve())
                                  for path in ("mine.yaml", "common/base.yaml", bundled)]
