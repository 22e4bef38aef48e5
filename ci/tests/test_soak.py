"""The soak keeps what it needs to explain an alarm."""
import re
import sys

from runs import PLAIN_CASE, buggy_adapter
from support import BUILD, ROOT

sys.path.append(str(ROOT))
from ci.soak import Soak, alarms_of  # noqa: E402
from ci.suite_run import SuiteRun  # noqa: E402


def test_an_alarm_keeps_its_output_and_files(tmp_path):
    soak = Soak(BUILD, buggy_adapter("writes-an-empty-file"), tmp_path / "soak")
    soak.ids = [PLAIN_CASE]
    soak.run(1, [0])
    (kept,) = (tmp_path / "soak").iterdir()
    assert soak.alarms > 0
    assert re.search(f"^FAIL .* {PLAIN_CASE}", (kept / "output.txt").read_text(), re.MULTILINE)
    assert (kept / "cases" / PLAIN_CASE / "profile").exists()


def test_checks_of_the_run_and_unexplained_exit_codes_are_alarms():
    pooled = {"name": "run/samples-due", "result": "fail", "message": "95%", "known": False}
    assert alarms_of(SuiteRun(1, 0, [], [pooled], b"")) == ["run/samples-due is 'fail': 95%"]
    assert alarms_of(SuiteRun(0, 0, [], [{**pooled, "known": True}], b"")) == []
    assert alarms_of(SuiteRun(1, 0, [], [], b"")) == ["flametest exited with 1"]
