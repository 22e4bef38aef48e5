"""The work is done in a signal's handler, which Python runs on top of whatever frame was running.
That frame has made no call to it."""
import signal

import flametest


def spin_in_handler(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def handle_signal(number: int, frame: object) -> None:
    for rounds in case.phase("handler"):
        spin_in_handler(rounds)


def interrupted_function() -> None:
    signal.raise_signal(signal.SIGUSR1)


with flametest.Case() as case:
    signal.signal(signal.SIGUSR1, handle_signal)
    case.gate()
    interrupted_function()
