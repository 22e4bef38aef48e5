"""The program has a byte written for each signal, as asyncio does, before the profiler attaches and
again after it. It sends itself thousands, and must get each once, and no byte for any other."""
import os
import signal

import flametest

SPIN_ROUNDS = 40


def spin_between_signals(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def take_wakeups() -> int:
    """Returns where they can be read."""
    wakeups, writer = os.pipe2(os.O_NONBLOCK)
    signal.signal(signal.SIGUSR1, lambda number, frame: None)
    signal.set_wakeup_fd(writer)
    return wakeups


def read_wakeups(wakeups: int) -> bytes:
    try:
        return os.read(wakeups, 4096)
    except BlockingIOError:
        return b""


def send_signals(wakeups: int) -> None:
    lost = foreign = 0
    for rounds in case.phase("signalled", share=0.5):
        for _ in range(rounds):
            spin_between_signals(SPIN_ROUNDS)
            signal.raise_signal(signal.SIGUSR1)
            numbers = read_wakeups(wakeups)
            own = numbers.count(signal.SIGUSR1)
            lost, foreign = lost + abs(own - 1), foreign + len(numbers) - own
    case.fact("signals_lost_or_doubled", lost)
    case.fact("foreign_wakeups", foreign)


with flametest.Case() as case:
    early = take_wakeups()
    case.gate()
    send_signals(early)
    send_signals(take_wakeups())
