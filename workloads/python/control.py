"""The control: one thread burns CPU three calls deep."""
import flametest


def chain_leaf(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def chain_middle(rounds: int) -> None:
    chain_leaf(rounds)


def chain_top(rounds: int) -> None:
    chain_middle(rounds)


with flametest.Case() as case:
    case.gate()
    for count in case.phase("chain"):
        chain_top(count)
