"""A new interpreter is held up for 300 ms, as on a cold disk, before any of its code has run.
A profiler that looks then finds its symbols with no state behind them, or not even those."""
# part delay.so:
import ctypes
import os
import subprocess
import sys

import flametest


def spin_after_slow_start(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def start_slowly(options: list[str]) -> None:
    # LD_PRELOAD cannot hold a path with a space or a colon.
    with open(flametest.part("delay.so"), "rb") as library:
        preload = f"{os.environ.get('LD_PRELOAD', '')} /proc/self/fd/{library.fileno()}"
        subprocess.call([sys.executable, flametest.program, *options], pass_fds=[library.fileno()],
                        env=os.environ | {"LD_PRELOAD": preload})


with flametest.Case() as case:
    case.gate()
    if case.role == "slow":
        flametest.prove(hasattr(ctypes.CDLL(None), "was_held_up"), "the start was not slow")
        for count in case.phase("started"):
            spin_after_slow_start(count)
    else:
        with case.child("slow") as words:
            start_slowly(words)
