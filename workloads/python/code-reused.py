"""Functions are compiled, run and freed in turn, so that one takes the address of the other. A
profiler that remembers names by the address of the code gives both the same."""
from typing import Callable

import flametest

TURNS = 4


def spin_under_first(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_under_other(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def template(leaf: Callable[[int], None]) -> None:
    for rounds in case.phase("generated", share=1 / TURNS):
        leaf(rounds)


def run_once(name: str, leaf: Callable[[int], None]) -> int:
    """Returns where the code was."""
    tenant = flametest.altered(template, co_name=name)
    tenant(leaf)
    return id(tenant.__code__)


with flametest.Case() as case:
    case.gate()
    first, other = set(), set()
    for _ in range(TURNS):
        first.add(run_once("first_tenant", spin_under_first))
        other.add(run_once("other_tenant", spin_under_other))
    flametest.prove(first & other, "no address was used for both functions")
