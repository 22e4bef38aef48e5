"""Two functions of one file have the same name, even as a qualified one, and the same instructions.
Only their lines tell them apart, as with a property's getter and setter or two lambdas."""
from typing import Callable

import flametest


def spin_under_first(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_under_second(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def handle_request(leaf: Callable[[int], None], rounds: int) -> None:
    leaf(rounds)  # line=first-definition


first_definition = handle_request


def handle_request(leaf: Callable[[int], None], rounds: int) -> None:  # type: ignore[no-redef]
    leaf(rounds)  # line=second-definition


with flametest.Case() as case:
    flametest.prove(first_definition is not handle_request, "there is only one function")
    case.gate()
    for count in case.phase("both"):
        first_definition(spin_under_first, count)
        handle_request(spin_under_second, count)
