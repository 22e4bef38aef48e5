"""An interpreter works, and then execs a native program. A profiler that still takes the process
for an interpreter reads frames from memory that is gone; one that forgets too soon loses some."""
# part native:
import flametest


def spin_before_exec(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def work_as_interpreter() -> None:
    for rounds in case.phase("interpreted"):
        spin_before_exec(rounds)


with flametest.Case() as case:
    case.gate()
    case.in_child("child", work_as_interpreter, then=flametest.part("native"))
