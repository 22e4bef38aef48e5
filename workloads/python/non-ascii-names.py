"""CPython stores a text with one, two or four bytes for each character, and one outside ASCII
behind a longer header. None of these is UTF-8."""
import flametest


def spin_under_one_byte(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_under_two_bytes(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_under_four_bytes(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def größe_ändern(rounds: int) -> None:
    spin_under_one_byte(rounds)


def считать_итог(rounds: int) -> None:
    spin_under_two_bytes(rounds)


def 𠮷田_集計(rounds: int) -> None:
    spin_under_four_bytes(rounds)


with flametest.Case() as case:
    case.gate()
    for count in case.phase("one-byte"):
        größe_ändern(count)
    for count in case.phase("two-bytes"):
        считать_итог(count)
    for count in case.phase("four-bytes"):
        𠮷田_集計(count)
