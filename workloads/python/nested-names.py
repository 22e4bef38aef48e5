"""The work passes through a method, a property, a closure, a generator expression, a lambda and the
body of a class. From 3.11 on each has a qualified name too, and a profiler may show either."""
import functools
from typing import Callable

import flametest


def spin_at_innermost(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def with_wrapper(function: Callable[[int], None]) -> Callable[[int], None]:
    @functools.wraps(function)  # renames the function, but not its code
    def wrapper_closure(rounds: int) -> None:
        function(rounds)
    return wrapper_closure


@with_wrapper
def wrapped_function(rounds: int) -> None:
    class LocalClass:
        list((lambda: spin_at_innermost(rounds))() for _ in range(1))


class Outer:
    class Inner:
        def __init__(self, rounds: int) -> None:
            self.rounds = rounds

        @property
        def inner_property(self) -> None:
            wrapped_function(self.rounds)

    @classmethod
    def outer_method(cls, rounds: int) -> None:
        cls.Inner(rounds).inner_property


with flametest.Case() as case:
    case.gate()
    for count in case.phase("nested"):
        Outer.outer_method(count)
