"""Python functions call each other and then C, which spins or calls Python again. From 3.11 on, one
native frame of the interpreter runs many Python frames, so they cannot be paired one by one."""
# part extension.so:
import ctypes

import flametest

CALLBACK = ctypes.CFUNCTYPE(None, ctypes.c_ulong)
extension = flametest.native_library("extension.so")


def ping(rounds: int, is_last: bool = False) -> None:
    if is_last:
        extension.extension_entry(ctypes.c_ulong(rounds))
    else:
        pong(rounds)


def pong(rounds: int) -> None:
    ping(rounds, is_last=True)


def called_back(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def through_c(rounds: int) -> None:
    extension.extension_call_back(CALLBACK(called_back), ctypes.c_ulong(rounds))


with flametest.Case() as case:
    case.gate()
    for count in case.phase("in-c"):
        ping(count)
    for count in case.phase("called-back"):
        through_c(count)
