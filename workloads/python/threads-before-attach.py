"""Threads have entered the interpreter, and wait, before the profiler attaches. No hook on the
start of a thread tells of them."""
import threading

import flametest

go = threading.Event()


def spin_in_first(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_in_second(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def first_thread() -> None:
    go.wait()
    for rounds in case.phase("first"):
        spin_in_first(rounds)


def second_thread() -> None:
    first_is_done.wait()
    for rounds in case.phase("second"):
        spin_in_second(rounds)


with flametest.Case() as case:
    first_is_done = threading.Event()
    with case.beside(second_thread):
        with case.beside(first_thread):
            flametest.prove(threading.active_count() >= 3, "the threads do not exist")
            case.gate()
            go.set()
        first_is_done.set()
