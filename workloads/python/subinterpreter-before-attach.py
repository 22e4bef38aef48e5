"""A thread has made a second interpreter before the profiler attaches, so that the runtime's list
starts with the guest. The main thread then works in the host, and that thread in the guest."""
import importlib
import inspect
import sys
import threading

import flametest

interpreters = importlib.import_module(
    "_interpreters" if sys.version_info >= (3, 13) else "_xxsubinterpreters")
guest_exists, host_is_done = threading.Event(), threading.Event()


def spin_in_old_guest(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_in_old_host(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def run_in_guest(guest: object, source: str) -> None:
    error = interpreters.run_string(guest, source)
    flametest.prove(not error, f"the guest failed: {error}")


def guest_thread() -> None:
    try:
        guest = interpreters.create()
        # The guest gets the function with the file and the lines that it has here.
        lines, first_line = inspect.getsourcelines(spin_in_old_guest)
        definition = "\n" * (first_line - 1) + "".join(lines)
        run_in_guest(guest, f"exec(compile({definition!r}, {__file__!r}, 'exec'))")
    finally:
        guest_exists.set()
    host_is_done.wait()
    for rounds in case.phase("guest"):
        run_in_guest(guest, f"spin_in_old_guest({rounds})")
    interpreters.destroy(guest)


with flametest.Case() as case:
    with case.beside(guest_thread):
        guest_exists.wait()
        flametest.prove(len(interpreters.list_all()) == 2, "there is no guest before the attach")
        case.gate()
        for count in case.phase("host"):
            spin_in_old_host(count)
        host_is_done.set()
