"""Generated code has texts that the compiler never gives: an empty path, an empty name, and a path
that is an instance of a subclass of str, whose characters lie apart from its header."""
# generated: pathless_function
import os
from typing import Callable

import flametest


class Path(str):
    pass


def spin_under_empty(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_under_subclass(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def pathless_function(rounds: int) -> None:
    nameless_function(spin_under_empty, rounds)


def moved_function(leaf: Callable[[int], None], rounds: int) -> None:
    leaf(rounds)  # line=subclass-call


def call_odd_functions() -> None:
    pathless = flametest.altered(pathless_function, co_filename="")
    moved = flametest.altered(moved_function, co_filename=Path(f"/{os.path.basename(__file__)}"))
    flametest.prove(type(moved.__code__.co_filename) is Path, "the path became a plain text")
    for rounds in case.phase("empty"):
        pathless(rounds)
    for rounds in case.phase("subclass"):
        moved(spin_under_subclass, rounds)


with flametest.Case() as case:
    nameless_function = flametest.altered(moved_function, co_name="")
    case.gate()
    call_odd_functions()
