"""Python frames lie on the heap, so 500 of them take almost no native stack."""
import flametest

DEPTH = 500


def spin_at_bottom(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def descend(depth: int) -> None:
    if depth > 1:
        descend(depth - 1)
        return
    for rounds in case.phase("deep"):
        spin_at_bottom(rounds)


def start_descent() -> None:
    descend(DEPTH)


with flametest.Case() as case:
    case.gate()
    start_descent()
