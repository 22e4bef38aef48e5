"""Two threads run Python at once. With the GIL they take turns, and without it each runs a copy of
its own of the function that they share. Each is owed its own time and its own frames."""
from typing import Callable

import flametest


def spin_for_left(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_for_right(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def shared_step(leaf: Callable[[int], None], rounds: int) -> int:
    leaf(rounds)  # line=shared-call
    return rounds  # so that the table's last line is not the call's


def left_rival() -> None:
    for rounds in case.phase("left"):
        shared_step(spin_for_left, rounds)


def right_rival() -> None:
    for rounds in case.phase("right"):
        shared_step(spin_for_right, rounds)


with flametest.Case() as case:
    case.gate()
    with case.beside(right_rival):
        left_rival()
