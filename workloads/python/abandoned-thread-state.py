"""A thread of C enters the interpreter, and ends without giving its state back. So the list of
threads holds one that cannot be stopped or asked, between two that work. A profiler that stops
each in turn meets an error in every sample, as it otherwise does only in a rare race."""
# part extension.so:
import ctypes

import flametest

extension = flametest.native_library("extension.so", keep_gil=False)
extension.abandon_thread_state.restype = ctypes.c_void_p


def spin_in_newer_thread(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_in_older_thread(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def work_as_newer_thread() -> None:
    for rounds in case.phase("newer"):
        spin_in_newer_thread(rounds)


with flametest.Case() as case:
    case.gate()
    flametest.prove(extension.abandon_thread_state(), "no thread left a state behind")
    case.in_threads(work_as_newer_thread)
    for count in case.phase("older"):
        spin_in_older_thread(count)
