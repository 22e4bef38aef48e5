"""The interpreter forks, as a pre-forking server does. No file is mapped in the child, so nothing
announces that it is an interpreter too."""
import flametest


def spin_in_parent(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_in_child(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def work_as_child() -> None:
    for rounds in case.phase("child"):
        spin_in_child(rounds)


with flametest.Case() as case:
    case.gate()
    case.in_child("child", work_as_child, stays=True)
    for count in case.phase("parent"):
        spin_in_parent(count)
