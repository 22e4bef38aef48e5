"""One thread works while others wait, each in another way. They use no CPU time. A profiler that
knows a waiting thread by the name of its innermost function knows only some of the ways."""
import os
import queue
import select
import threading

import flametest

alarm_out, alarm_in = os.pipe()
letters: "queue.SimpleQueue[None]" = queue.SimpleQueue()
lock = threading.Lock()


def spin_among_sleepers(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def asleep_in_read() -> None:
    os.read(alarm_out, 1)


def asleep_in_select() -> None:
    select.select([alarm_out], [], [])


def asleep_on_lock() -> None:
    lock.acquire()


def asleep_on_queue() -> None:
    letters.get()


with flametest.Case() as case:
    lock.acquire()
    with case.beside(asleep_in_read, asleep_in_select, asleep_on_lock, asleep_on_queue):
        flametest.prove(threading.active_count() >= 5, "the sleepers do not exist")
        case.gate()
        for count in case.phase("awake"):
            spin_among_sleepers(count)
        os.close(alarm_in)
        lock.release()
        letters.put(None)
