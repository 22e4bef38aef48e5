"""From 3.13 on, a call of a class that has run often enough puts a frame of the interpreter's own
above `__init__`, under the same name. No traceback shows it."""
import flametest


def spin_in_constructor() -> None:
    for _ in range(2000):
        pass


class Widget:
    def __init__(self) -> None:
        spin_in_constructor()


def make_widgets(rounds: int) -> None:
    for _ in range(rounds):
        Widget()


with flametest.Case() as case:
    make_widgets(100)  # until the call is specialised
    case.gate()
    for count in case.phase("constructed"):
        make_widgets(count)
