"""A chain of generators is resumed by `send`, and then by `throw`. For the latter, the interpreter
links the outer generators' frames without running them. 3.9 does not, and loses them."""
# since: 3.10
from typing import Generator

import flametest

Chain = Generator[None, int, None]


class Spin(Exception):
    """Its argument is the number of rounds."""


def spin_when_sent(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_when_thrown(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def inner_generator() -> Chain:
    while True:
        try:
            spin_when_sent((yield))
        except Spin as order:
            spin_when_thrown(order.args[0])


def middle_generator() -> Chain:
    yield from inner_generator()


def outer_generator() -> Chain:
    yield from middle_generator()


def resume(case: flametest.Case, chain: Chain) -> None:
    next(chain)
    for rounds in case.phase("sent"):
        chain.send(rounds)
    for rounds in case.phase("thrown"):
        chain.throw(Spin(rounds))


with flametest.Case() as running:
    running.gate()
    resume(running, outer_generator())
