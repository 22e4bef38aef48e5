"""One template makes functions in turn, each in the memory of the last. Their names are equally
long, and differ only at the start or only in the middle, so no part of a name can stand for it."""
import gc
from typing import Callable

import flametest

TURNS = 3
NAME = "{}_handler_of_the_generated_request_for_{}_with_the_usual_arguments_and_results"
addresses: set[int] = set()


def spin_under_plain(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_under_other_start(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_under_other_middle(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def template_work(leaf: Callable[[int], None]) -> None:
    for rounds in case.phase("generated", share=0.5 / TURNS):
        leaf(rounds)


def run_once(verb: str, noun: str, leaf: Callable[[int], None]) -> None:
    gc.collect()  # without the GIL, only the collector frees code
    function = flametest.altered(template_work, co_name=NAME.format(verb, noun))
    addresses.add(id(function.__code__))
    function(leaf)


with flametest.Case() as case:
    case.gate()
    for _ in range(TURNS):
        run_once("get", "users", spin_under_plain)
        run_once("put", "users", spin_under_other_start)
        run_once("get", "items", spin_under_other_middle)
    flametest.prove(len(addresses) < 3 * TURNS, "no address was used twice")
