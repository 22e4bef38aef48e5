"""One thread works while others come and go by the thousand: first those of a native library, then
Python's. A profiler that lists the threads and then looks at each finds some of them gone."""
# part extension.so:
import ctypes
import threading
import time

import flametest

BATCH, LIFETIME_SECONDS = 4, 0.0002
extension = flametest.native_library("extension.so", keep_gil=False)
is_over = threading.Event()


# These two work in C, since a thread that held the GIL would slow the others' coming and going.
def work_beside_native_threads(rounds: int) -> None:
    extension.extension_spin(ctypes.c_ulong(rounds))


def work_beside_python_threads(rounds: int) -> None:
    extension.extension_spin(ctypes.c_ulong(rounds))


def brief_thread() -> None:
    time.sleep(LIFETIME_SECONDS)


def churn_python_threads() -> None:
    while not is_over.is_set():
        case.in_threads(*[brief_thread] * BATCH)


with flametest.Case() as case:
    case.gate()
    flametest.prove(extension.start_churn(), "the library could not start its threads")
    for count in case.phase("native-threads"):
        work_beside_native_threads(count)
    flametest.prove(extension.stop_churn() > 0, "no thread came and went")
    with case.beside(churn_python_threads):
        for count in case.phase("python-threads"):
            work_beside_python_threads(count)
        is_over.set()
