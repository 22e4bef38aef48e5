"""One thread runs Python in the main interpreter, and below that in a second one. It has a state in
each, and the second interpreter comes first in the runtime's list."""
import importlib
import inspect
import sys

import flametest

interpreters = importlib.import_module(
    "_interpreters" if sys.version_info >= (3, 13) else "_xxsubinterpreters")


def spin_in_guest(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_in_host(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def run_in_guest(guest: object, source: str) -> None:
    error = interpreters.run_string(guest, source)
    flametest.prove(not error, f"the guest failed: {error}")


with flametest.Case() as case:
    second = interpreters.create()
    # The guest gets the function with the file and the lines that it has here.
    lines, first_line = inspect.getsourcelines(spin_in_guest)
    definition = "\n" * (first_line - 1) + "".join(lines)
    run_in_guest(second, f"exec(compile({definition!r}, {__file__!r}, 'exec'))")
    case.gate()
    for count in case.phase("guest"):
        run_in_guest(second, f"spin_in_guest({count})")
    for count in case.phase("host"):
        spin_in_host(count)
    interpreters.destroy(second)
