"""The program turns on the interpreter's support for perf. Each call then goes through a generated
stub, which has no unwind rules, and gets a native frame of the interpreter to itself."""
# since: 3.12
import os
import sys

import flametest


def spin_behind_stubs(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def inner_call(rounds: int) -> None:
    spin_behind_stubs(rounds)


def outer_call(rounds: int) -> None:
    inner_call(rounds)


with flametest.Case() as case:
    try:
        getattr(sys, "activate_stack_trampoline")("perf")
    except ValueError as error:
        raise flametest.Skip(f"this interpreter has no perf trampoline: {error}") from None
    perf_map = f"/tmp/perf-{os.getpid()}.map"
    case.leftover(perf_map)
    flametest.prove(os.path.exists(perf_map), "the interpreter writes no perf map")
    case.gate()
    for count in case.phase("stubs"):
        outer_call(count)
