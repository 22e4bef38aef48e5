"""The program enables faulthandler, as pytest does, before the profiler attaches and again after
it. That handler ends the process at any fault, even one that a profiler makes on purpose while it
reads frames. And a real crash must still be reported by it."""
import faulthandler
import os
import resource
import signal
from typing import Callable

import flametest

DEPTH = 30


def come_and_go(depth: int) -> None:
    """Its frames are freed while a profiler may still be reading them."""
    if depth:
        come_and_go(depth - 1)


def work_with_early_handler(rounds: int) -> None:
    for _ in range(rounds):
        come_and_go(DEPTH)


def work_with_late_handler(rounds: int) -> None:
    for _ in range(rounds):
        come_and_go(DEPTH)


def crash_in_child() -> int:
    """Returns how it ended."""
    pid = os.fork()
    if pid == 0:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.raise_signal(signal.SIGSEGV)
        os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def work_and_crash(phase: str, work: Callable[[int], None]) -> None:
    for rounds in case.phase(phase):
        work(rounds)
    report.truncate(0)
    has_died = crash_in_child() == -signal.SIGSEGV
    report.seek(0)
    case.fact("crashes_unreported", int(not has_died or b"crash_in_child" not in report.read()))
    faulthandler.disable()


with flametest.Case() as case, open(case.scratch("report"), "a+b", buffering=0) as report:
    faulthandler.enable(report)
    case.gate()
    work_and_crash("early", work_with_early_handler)
    faulthandler.enable(report)
    work_and_crash("late", work_with_late_handler)
