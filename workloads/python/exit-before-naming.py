"""Each child compiles a function of its own, spins in it for a moment, and exits. Its names were
only ever in its memory, so a profiler that reads them later finds nothing."""
import flametest

CHILDREN = 5
SOURCE = "def spin_and_vanish(rounds):\n    for _ in range(rounds * 50):\n        pass\n"


def brief_life() -> None:
    names: dict[str, object] = {}
    exec(compile(SOURCE, "vanishing.py", "exec"), names)
    spin = names["spin_and_vanish"]
    assert callable(spin)
    for rounds in case.phase("children", share=1 / CHILDREN):
        spin(rounds)


with flametest.Case() as case:
    case.gate()
    for _ in range(CHILDREN):
        case.in_child("child", brief_life)
