"""One thread spins in Python while four spin in C without the GIL. A profiler that samples only the
thread which holds the GIL misses those four, or gives their time to the one."""
# part extension.so:
import ctypes

import flametest

extension = flametest.native_library("extension.so", keep_gil=False)


def spin_with_gil(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def interpreted_thread() -> None:
    for rounds in case.phase("with-gil", share=0.5):
        spin_with_gil(rounds)


def released_thread() -> None:
    for rounds in case.phase("without-gil", share=0.5):
        extension.spin_without_gil(ctypes.c_ulong(rounds))


with flametest.Case() as case:
    flametest.prove(not ctypes.CDLL(None).PyGILState_Check(), "a call of C keeps the GIL")
    case.gate()
    case.in_threads(interpreted_thread, *[released_thread] * 4)
