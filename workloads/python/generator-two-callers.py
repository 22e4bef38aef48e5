"""Two functions take turns at resuming one generator. Its frame stays where it is while its caller
changes, so a profiler that remembers the frames above it shows the other caller."""
from typing import Callable, Generator

import flametest

Shared = Generator[None, Callable[[], None], None]


def spin_for_first() -> None:
    for _ in range(20_000):
        pass


def spin_for_second() -> None:
    for _ in range(20_000):
        pass


def shared_generator() -> Shared:
    while True:
        (yield)()


def first_caller(generator: Shared) -> None:
    generator.send(spin_for_first)


def second_caller(generator: Shared) -> None:
    generator.send(spin_for_second)


with flametest.Case() as case:
    shared = shared_generator()
    next(shared)
    case.gate()
    for count in case.phase("turns", share=2):
        for _ in range(count):
            first_caller(shared)
            second_caller(shared)
