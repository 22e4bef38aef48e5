"""The program has a profile hook and a trace hook, as under a debugger or a coverage tool, before
the profiler attaches and again after it. A thread has one of each, and they must see every call."""
import sys
from types import FrameType
from typing import Callable

import flametest

calls_seen = {"profile": 0, "trace": 0}


def spin_with_early_hooks(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_with_late_hooks(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def profile_hook(frame: FrameType, event: str, argument: object) -> None:
    calls_seen["profile"] += event == "call" and frame.f_code.co_name.startswith("spin_with")


def trace_hook(frame: FrameType, event: str, argument: object) -> None:
    calls_seen["trace"] += frame.f_code.co_name.startswith("spin_with")


def take_hooks() -> None:
    sys.setprofile(profile_hook)
    sys.settrace(trace_hook)


def work_with_hooks(phase: str, leaf: Callable[[int], None]) -> None:
    calls_seen.update(profile=0, trace=0)
    calls = 0
    for rounds in case.phase(phase):
        leaf(rounds)
        calls += 1
    case.fact("calls_missed", sum(abs(calls - seen) for seen in calls_seen.values()))
    case.fact("hooks_replaced", (sys.getprofile() != profile_hook) + (sys.gettrace() != trace_hook))
    sys.setprofile(None)
    sys.settrace(None)


with flametest.Case() as case:
    take_hooks()
    case.gate()
    work_with_hooks("early", spin_with_early_hooks)
    take_hooks()
    work_with_hooks("late", spin_with_late_hooks)
