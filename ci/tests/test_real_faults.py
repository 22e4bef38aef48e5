"""The suite catches real faults of a real profiler, and passes it where it is right."""
from pathlib import Path

import pytest

from runs import CONTROL, Run
from support import WORKLOADS, flametest, need_tool, run

PERF = "perf record --no-bpf-event --no-buildid -e cpu-clock -F {hz} -g -D 1 -o {tmp}/data "
AROUND = ["--ready", "Events enabled", "--export", "perf script --no-inline -i {tmp}/data"]
BEFORE, AFTER = "lifecycle/threads-before-attach", "lifecycle/threads-after-attach"
MAIN_EXIT = "lifecycle/main-thread-exit"


@pytest.fixture(autouse=True)
def perf():
    need_tool("perf")


@pytest.mark.parametrize("target, before, after", [
    ("-p {pid}", "pass", "pass"),
    ("-p {pid} --no-inherit", "pass", "fail"),
    ("-t {pid}", "fail", "fail"),
])
def test_perf_misses_threads_when_it_is_told_to(target, before, after):
    done = Run(BEFORE, AFTER, "--attach", PERF + target, *AROUND, status=int(after == "fail"))
    assert [done.result(case) for case in (CONTROL, BEFORE, AFTER)] == ["pass", before, after]


def test_a_failure_explains_itself():
    output = Run(AFTER, "--attach", PERF + "-p {pid} --no-inherit", *AROUND, status=1).stdout
    for part in ["expected", "seen", "https://github.com/microsoft/one-collect/pull/209",
                 f"flametest run {AFTER}"]:
        assert part in output


def record_by_hand(case):
    run("perf", "record", "--no-bpf-event", "--no-buildid", "-e", "cpu-clock", "-F", 997,
        "--call-graph", "dwarf", "-o", "perf.data", WORKLOADS / case, "--truth", "truth.json")
    return run("perf", "script", "--no-inline", "-i", "perf.data").stdout


def verify(case, text, status):
    Path("profile.txt").write_text(text)
    return flametest("verify", case, "profile.txt", "--truth", "truth.json", status=status).stdout


def test_a_profile_made_by_hand_passes_until_it_loses_its_libcrypto_frames():
    text = record_by_hand(MAIN_EXIT)
    verify(MAIN_EXIT, text, 0)
    without = "".join(line for line in text.splitlines(True) if "libcrypto" not in line)
    assert "late-library-seen" in verify(MAIN_EXIT, without, 1)
    verify(MAIN_EXIT, "", 1)
