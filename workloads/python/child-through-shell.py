"""The program runs another interpreter through a shell, as a build tool does. The grandchild has
the same files at other addresses, and between the two stands a process that is no interpreter."""
import subprocess
import sys

import flametest


def spin_in_grandchild(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_after_grandchild(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


with flametest.Case() as case:
    case.gate()
    if case.role == "grandchild":
        for count in case.phase("grandchild"):
            spin_in_grandchild(count)
    else:
        with case.child("grandchild") as options:
            shell = ["/bin/sh", "-c", '"$@"; exit', "sh"]  # `exit` keeps it from an exec
            status = subprocess.call([*shell, sys.executable, flametest.program, *options])
        case.fact("failed_children", int(status != 0))
        for count in case.phase("parent"):
            spin_after_grandchild(count)
