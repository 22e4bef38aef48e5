"""A hundred Python threads each do a little of the work and end, as a server's do that has one for
each request. The interpreter's list of threads changes all the time."""
import flametest

THREADS = 100


def spin_in_brief_thread(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def brief_thread() -> None:
    for rounds in case.phase("brief", share=1 / THREADS):
        spin_in_brief_thread(rounds)


with flametest.Case() as case:
    case.gate()
    for _ in range(THREADS):
        case.in_threads(brief_thread)
