"""The program takes all three interval timers and their signals, before the profiler attaches and
again after it. Its ticks must arrive, and none once it has stopped its timers."""
import collections
import signal
from typing import Callable

import flametest

TIMERS = {signal.SIGPROF: signal.ITIMER_PROF, signal.SIGVTALRM: signal.ITIMER_VIRTUAL,
          signal.SIGALRM: signal.ITIMER_REAL}
TICK_SECONDS = 0.02
MOST_EXTRA_SPINS = 1000
ticks: collections.Counter[int] = collections.Counter()


def spin_with_early_timers(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_with_late_timers(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def count_tick(number: int, frame: object) -> None:
    ticks[number] += 1


def take_timers() -> None:
    for number, timer in TIMERS.items():
        signal.signal(number, count_tick)
        signal.setitimer(timer, TICK_SECONDS, TICK_SECONDS)


def work_with_timers(phase: str, leaf: Callable[[int], None]) -> None:
    ticks.clear()
    for rounds in case.phase(phase, share=0.75):
        leaf(rounds)
    for _ in range(MOST_EXTRA_SPINS):  # a short phase can end before the first tick
        if len(ticks) < len(TIMERS):
            sum(range(50_000))
    case.fact("silent_timers", len(TIMERS) - len(ticks))
    for timer in TIMERS.values():
        interval = signal.setitimer(timer, 0)[1]
        case.fact("changed_timers", int(abs(interval - TICK_SECONDS) > TICK_SECONDS / 2))
    case.progress()  # a tick that was on its way has arrived after this
    ticks.clear()
    for rounds in case.phase(phase, share=0.25):
        leaf(rounds)
    case.fact("foreign_ticks", sum(ticks.values()))


with flametest.Case() as case:
    take_timers()
    case.gate()
    work_with_timers("early", spin_with_early_timers)
    take_timers()
    work_with_timers("late", spin_with_late_timers)
