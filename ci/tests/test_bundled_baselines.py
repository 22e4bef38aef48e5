"""The bundled baselines keep up with the suite, and `make matrix` leaves the machine as it was."""
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from runs import CONTROL, PLAIN_CASE, RECORD_COMMAND
from support import BUILD, ROOT, flametest

sys.path.append(str(ROOT))
from ci import revisions, suite_run  # noqa: E402

BUNDLED = sorted(path.stem for path in suite_run.ADAPTERS.glob("*.baseline"))


def test_every_check_and_build_has_its_revision():
    assert "profile/call-chain" in revisions.checks_of_every_case()
    assert revisions.unrecorded(BUILD) == {}, "run `make baselines`"


@pytest.mark.parametrize("adapter", BUNDLED)
def test_a_bundled_baseline_is_of_the_latest_revision_and_names_only_what_exists(adapter):
    assert revisions.why_it_is_stale(adapter) is None
    done = flametest("run", CONTROL, "--launch", "false {command} {profile}", "--baseline", adapter,
                     status=3)
    assert "Problem:" not in done.stdout


def test_a_new_check_makes_a_new_revision_and_the_baselines_stale(monkeypatch):
    copy = Path("revisions.ini")
    copy.write_text(revisions.REVISIONS.read_text().replace("=chain-sampled ", "=", 1))
    latest = len(revisions.read_revisions())
    monkeypatch.setattr(revisions, "REVISIONS", copy)
    monkeypatch.setattr(sys, "argv", ["revisions", str(BUILD)])
    revisions.main()
    assert revisions.read_revisions()[latest:] == [{CONTROL: ["chain-sampled"]}]
    assert "make baselines" in revisions.why_it_is_stale("perf-fp")
    assert revisions.why_it_is_stale("parca-agent-0.31") is None


def test_an_installed_baseline_is_not_updated():
    done = flametest("run", PLAIN_CASE, "--launch", RECORD_COMMAND + " -- {command}",
                     "--baseline", "perf-fp", "--update-baseline", status=2)
    assert "Copy " in done.stderr and not done.stdout


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGKILL])
def test_a_lowered_setting_is_restored_however_the_script_ends(ending):
    setting = Path("setting").resolve()
    setting.write_text("2\n")
    script = ("import pathlib, sys, ci.profilers\n"
              "with ci.profilers.lowered(pathlib.Path(sys.argv[1])):\n"
              "    print(flush=True), sys.stdin.read()")
    with subprocess.Popen([sys.executable, "-B", "-c", script, setting], cwd=ROOT,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        assert setting.read_text() == "1"
        process.send_signal(ending)
        process.stderr.read()  # until the process that restores it has gone too
    assert setting.read_text() == "2\n"
