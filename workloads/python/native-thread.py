"""A thread that C has started calls Python again and again. It gets a new state in the interpreter
for each call, and has none in between."""
# part extension.so:
import ctypes

import flametest

CALLS = 8
extension = flametest.native_library("extension.so", keep_gil=False)


def spin_as_guest(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def called_from_c() -> None:
    for rounds in case.phase("called", share=1 / CALLS):
        spin_as_guest(rounds)


def wait_for_native_thread() -> None:
    error = extension.call_from_new_thread(ctypes.CFUNCTYPE(None)(called_from_c), CALLS)
    flametest.prove(error == 0, "no thread could be started")


with flametest.Case() as case:
    case.gate()
    wait_for_native_thread()
