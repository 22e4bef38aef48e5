"""A function's name has 200 characters and another's 5,000, in a file whose path is as long. A
profiler may shorten the longer ones, but must keep the sample and the frames around them."""
from typing import Callable

import flametest

LONG_NAME = "long_name_" + "x" * 180 + "_to_its_end"
HUGE_NAME = "huge_name_" + "y" * 5000
HUGE_PATH = "/" + "folder/" * 700 + "generated.py"


def spin_under_long(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_under_huge(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def template_call(leaf: Callable[[int], None], rounds: int) -> None:
    leaf(rounds)


def call_by_names() -> None:
    long = flametest.altered(template_call, co_name=LONG_NAME)
    huge = flametest.altered(template_call, co_name=HUGE_NAME, co_filename=HUGE_PATH)
    for rounds in case.phase("long"):
        long(spin_under_long, rounds)
    for rounds in case.phase("huge"):
        huge(spin_under_huge, rounds)


with flametest.Case() as case:
    case.gate()
    call_by_names()
