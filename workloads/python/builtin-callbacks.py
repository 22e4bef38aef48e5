"""Python is entered five times on one stack: by sorted, an operator, a look-up, re.sub and next.
Each entry has a native frame and, from 3.12 on, a shim frame. Plain calls between have neither."""
import re
from typing import Iterator

import flametest


def spin_at_innermost(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def innermost_generator(rounds: int) -> Iterator[str]:
    spin_at_innermost(rounds)
    yield ""


class Operand:
    def __init__(self, rounds: int) -> None:
        self.rounds = rounds

    def __neg__(self) -> str:
        return plain_call(self)

    def __getattr__(self, name: str) -> str:
        return re.sub("x", self.replace_match, "x")

    def replace_match(self, match: "re.Match[str]") -> str:
        return next(innermost_generator(self.rounds))


def plain_call(operand: Operand) -> str:
    return operand.missing


def sorting_key(rounds: int) -> str:
    return -Operand(rounds)


def sort_once(rounds: int) -> None:
    sorted([rounds], key=sorting_key)


with flametest.Case() as case:
    case.gate()
    for count in case.phase("entered"):
        sort_once(count)
