"""The collector walks a large heap, and then runs a finalizer and a weak reference's callback. No
Python frame stands for it, so its time belongs to the function that set it off."""
import gc
import weakref

import flametest

LIVE_OBJECTS = 20_000


def spin_in_finalizer(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_in_callback(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


class Cycle:
    def __init__(self, rounds: int) -> None:
        self.rounds, self.itself = rounds, self

    def __del__(self) -> None:
        spin_in_finalizer(self.rounds)


def walk_heap(rounds: int) -> None:
    for _ in range(rounds):
        gc.collect()


def collect_cycle(rounds: int) -> None:
    reference = weakref.ref(Cycle(rounds), lambda _: spin_in_callback(rounds))
    flametest.prove(reference(), "the object went without the collector")
    gc.collect(0)


with flametest.Case() as case:
    gc.disable()
    heap: list[list[int]] = [[] for _ in range(LIVE_OBJECTS)]
    case.gate()
    for count in case.phase("walk"):
        walk_heap(count)
    for count in case.phase("finalize"):
        collect_cycle(count)
