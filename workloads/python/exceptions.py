"""An exception leaves twenty frames, all of which its traceback keeps alive. The work is done in a
`finally` on the way and in the handler, where those frames are no longer on the stack."""
import flametest

DEPTH = 20


def spin_in_finally(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_in_handler(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def raise_from_depth(depth: int) -> None:
    if depth == 0:
        raise LookupError
    raise_from_depth(depth - 1)


def clean_up(rounds: int) -> None:
    try:
        raise_from_depth(DEPTH)
    finally:
        spin_in_finally(rounds)  # line=in-finally


def catch_error(rounds: int) -> None:
    try:
        clean_up(rounds)
    except LookupError:
        spin_in_handler(rounds)  # line=in-handler


with flametest.Case() as case:
    case.gate()
    for count in case.phase("raised"):
        catch_error(count)
