"""The program forks again and again while a second thread is being sampled. Each child runs some
Python and starts a thread, for which it needs any lock that it may have inherited."""
import os
import threading
import warnings

import flametest

MOST_FORKS = 40
is_over = threading.Event()


def spin_beside_forks(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def busy_thread() -> None:
    for rounds in case.phase("beside-forks"):
        spin_beside_forks(rounds)
    is_over.set()


def fork_and_wait() -> int:
    pid = os.fork()
    if pid == 0:
        case.in_threads(lambda: None)
        os._exit(0)
    return os.waitpid(pid, 0)[1]


with flametest.Case() as case:
    warnings.simplefilter("ignore", DeprecationWarning)  # of a fork with threads
    case.gate()
    with case.beside(busy_thread):
        for _ in range(MOST_FORKS):
            case.fact("failed_children", int(fork_and_wait() != 0))
            case.progress()
            if is_over.is_set():
                break
