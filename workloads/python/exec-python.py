"""An interpreter works and then execs itself, as a launcher or a reloading server does. The pid and
the files stay, while every address that a profiler has learnt is stale."""
import flametest


def spin_before_exec(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_after_exec(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def work_as_first_image() -> None:
    for rounds in case.phase("before"):
        spin_before_exec(rounds)


with flametest.Case() as case:
    case.gate()
    if case.role == "main":
        case.in_child("child", work_as_first_image, then=flametest.program)
    else:
        for count in case.phase("after"):
            spin_after_exec(count)
