"""Two functions of the same depth work one after the other, in the same native code. Their stacks
differ in nothing but one Python frame, which has neither a file's id nor an address."""
import flametest


def first_half(rounds: int) -> None:
    sum(range(rounds * 100))


def second_half(rounds: int) -> None:
    sum(range(rounds * 100))


with flametest.Case() as case:
    case.gate()
    for count in case.phase("first"):
        first_half(count)
    for count in case.phase("second"):
        second_half(count)
