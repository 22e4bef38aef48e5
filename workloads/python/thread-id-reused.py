"""Threads run one after another, so each gets the pthread id of an earlier one, and often the
address of its state. What a profiler remembers by either is about a thread that has gone."""
import threading

import flametest

TURNS = 5
thread_ids: set[int] = set()


def spin_in_even(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_in_odd(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def even_thread() -> None:
    thread_ids.add(threading.get_ident())
    for rounds in case.phase("even", share=1 / TURNS):
        spin_in_even(rounds)


def odd_thread() -> None:
    thread_ids.add(threading.get_ident())
    for rounds in case.phase("odd", share=1 / TURNS):
        spin_in_odd(rounds)


with flametest.Case() as case:
    case.gate()
    for _ in range(TURNS):
        case.in_threads(even_thread)
        case.in_threads(odd_thread)
    flametest.prove(len(thread_ids) < 2 * TURNS, "no id was used twice")
