"""A second thread forks. In the child it is the only thread and has the process's id, while the
interpreter's record of it may still hold the id that it had in the parent."""
import warnings

import flametest


def spin_in_child(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def work_as_child() -> None:
    for rounds in case.phase("child"):
        spin_in_child(rounds)


def forking_thread() -> None:
    case.in_child("child", work_as_child, stays=True)


with flametest.Case() as case:
    warnings.simplefilter("ignore", DeprecationWarning)  # of a fork with threads
    case.gate()
    case.in_threads(forking_thread)
