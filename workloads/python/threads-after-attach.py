"""Threads start after the attach: one through `threading`, and from it one through `_thread`, which
`threading` and its hooks know nothing of."""
import _thread
import threading

import flametest


def spin_in_registered(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_in_bare(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def bare_thread(is_done: threading.Event) -> None:
    try:
        for rounds in case.phase("bare"):
            spin_in_bare(rounds)
    finally:
        is_done.set()


def registered_thread() -> None:
    for rounds in case.phase("registered"):
        spin_in_registered(rounds)
    is_done = threading.Event()
    _thread.start_new_thread(bare_thread, (is_done,))
    is_done.wait()


with flametest.Case() as case:
    case.gate()
    case.in_threads(registered_thread)
