"""Each call holds an object that must be freed when the call returns, as an open file is. A
profiler that keeps the frames which it has sampled keeps their variables alive too."""
import gc
import weakref

import flametest

CALLS = 40


class Resource:
    pass


def spin_with_resource(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def hold_resource() -> "weakref.ref[Resource]":
    resource = Resource()
    for rounds in case.phase("holding", share=1 / CALLS):
        spin_with_resource(rounds)
    return weakref.ref(resource)


with flametest.Case() as case:
    gc.disable()  # a profiler's cycle of references must not be mended by chance
    case.gate()
    references = [hold_resource() for _ in range(CALLS)]
    case.fact("still_alive", sum(reference() is not None for reference in references))
