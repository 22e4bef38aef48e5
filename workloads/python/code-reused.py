"""Functions are compiled, run and freed in turn, so that one takes the address of the other. A
profiler that remembers names by the address of the code gives both the same."""
import gc
from typing import Callable

import flametest

TURNS = 4
MOST_TRIES = 1000


def spin_under_first(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_under_other(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def template(leaf: Callable[[int], None]) -> None:
    for rounds in case.phase("generated", share=1 / TURNS):
        leaf(rounds)


def run_once(name: str, leaf: Callable[[int], None], vacated: set[int]) -> int:
    """Returns where the code was."""
    # Without the GIL, only the collector frees code, and the allocator hands out new places first.
    gc.collect()
    tenants = [flametest.altered(template, co_name=name)]
    while vacated and id(tenants[-1].__code__) not in vacated and len(tenants) < MOST_TRIES:
        tenants.append(flametest.altered(template, co_name=name))
    tenants[-1](leaf)
    return id(tenants[-1].__code__)


with flametest.Case() as case:
    case.gate()
    first: set[int] = set()
    other: set[int] = set()
    for _ in range(TURNS):
        first.add(run_once("first_tenant", spin_under_first, other))
        other.add(run_once("other_tenant", spin_under_other, first))
    flametest.prove(first & other, "no address was used for both functions")
