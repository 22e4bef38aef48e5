"""A profiler that lacks exact-rate is held between a phase's CPU time and its elapsed time."""
import json
from pathlib import Path

import pytest

from support import ROOT, flametest, run

WHOLE, NO_LEAF = "chain_top;chain_middle;chain_leaf", "chain_top;chain_middle"
SECOND = 10**9


def moment(seconds):
    return {"real_ns": int((100 + seconds) * SECOND), "monotonic_ns": int((5 + seconds) * SECOND)}


def verify(stacks, status, measured=True, own_seconds=2.1):
    """The phase used 2 s of CPU time in 8 s, so 400 to 1,600 samples are due."""
    truth = {"version": 1, "case": "python/control", "status": "ok",
             "processes": [{"role": "main", "pid": 4242}],
             "phases": [{"name": "chain", "cpu_ns": 2 * SECOND}],
             "times": {"attached": moment(0), "work_began": moment(0), "work_ended": moment(8),
                       "finished": moment(8)}}
    if measured:
        truth["phases"][0]["wall_ns"] = 8 * SECOND
        truth["lifetime"] = {"cpu_ns": own_seconds * SECOND, "wall_ns": 8.4 * SECOND}
    Path("truth.json").write_text(json.dumps(truth))
    done = flametest("verify", "python/control", "-", "--truth", "truth.json", "--profiler",
                     "py-spy", "--hz", 200, "--json", status=status,
                     input="".join(f"{stack} {count}\n" for stack, count in stacks.items()))
    return json.loads(done.stdout)["checks"][0]["message"]


@pytest.mark.parametrize("measured", [True, False])
@pytest.mark.parametrize("stacks", [
    {WHOLE: 400, "start_up": 20},
    {WHOLE: 1600, "start_up": 80},
    {WHOLE: 1600, "other_thread;sleep": 16000},
])
def test_either_clock_passes_without_a_percentage(private_folders, stacks, measured):
    message = verify(stacks, 0, measured)
    assert "where 400 to 1600 were due" in message and "%" not in message


@pytest.mark.parametrize("stacks, says, measured", [
    ({WHOLE: 160}, "40% of the fewest", True),
    ({WHOLE: 240}, "give its rate with --hz", True),
    ({WHOLE: 3200}, "200% of the most", True),
    ({WHOLE: 640, NO_LEAF: 960}, "960 of the workload's 1600 belong to no phase", True),
    ({WHOLE: 640, "[unknown]": 960}, "belong to no phase", True),
    ({WHOLE: 640, "": 960}, "belong to no phase", True),
    ({WHOLE: 640, "wrong_name": 960}, "belong to no phase", True),
    ({WHOLE: 1600, NO_LEAF: 14400}, "belong to no phase", True),
    ({WHOLE: 640, NO_LEAF: 5760}, "belong to no phase", False),
])
def test_lost_samples_and_broken_stacks_fail(private_folders, stacks, says, measured):
    assert says in verify(stacks, 1, measured)


def test_start_up_is_explained_where_a_child_that_still_lives_did_the_work(private_folders):
    stacks = {WHOLE: 1200, "start_up": 400}
    verify(stacks, 0, own_seconds=0.5)
    verify(stacks, 3)


def test_a_loss_that_start_up_could_explain_does_not_pass(private_folders):
    assert "too short to tell" in verify({WHOLE: 640, "start_up": 960}, 3, measured=False)


def test_a_lifetime_in_python_holds_the_work_of_a_child_that_stays():
    Path("mine").mkdir()
    Path("mine/stays.py").write_text("""\
import flametest


def work():
    for rounds in case.phase("work"):
        sum(range(rounds))


with flametest.Case() as case:
    case.gate()
    case.in_child("child", work, stays=True)
""")
    run(ROOT / "workloads/build-workload", "mine/stays.py", "stays")
    run("./stays", "--cpu-ms", 300, "--truth", "truth.json")
    truth = json.loads(Path("truth.json").read_text())
    assert truth["lifetime"]["cpu_ns"] > truth["phases"][0]["cpu_ns"] >= 300e6
