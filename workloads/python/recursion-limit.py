"""The program works within a few frames of its recursion limit. A profiler that runs Python on the
sampled thread, in a signal's handler or a hook, raises RecursionError in the program."""
import sys
import traceback

import flametest

ROOM = 25
SPARE_FRAMES = 1  # for a comparison, which counts as a call in older versions


def spin_at_limit(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def descend_and_spin(depth: int, rounds: int) -> None:
    if depth:
        descend_and_spin(depth - 1, rounds)
    else:
        spin_at_limit(rounds)


def fits_limit(depth: int, rounds: int) -> bool:
    try:
        descend_and_spin(depth, rounds)
    except RecursionError:
        return False
    return True


with flametest.Case() as case:
    usual_limit, deepest = sys.getrecursionlimit(), ROOM
    sys.setrecursionlimit(len(traceback.extract_stack()) + ROOM)
    while not fits_limit(deepest, 1):
        deepest -= 1
    flametest.prove(deepest < ROOM, "the limit was never reached")
    case.gate()
    for count in case.phase("deep"):
        case.fact("recursion_errors", int(not fits_limit(deepest - SPARE_FRAMES, count)))
    sys.setrecursionlimit(usual_limit)
