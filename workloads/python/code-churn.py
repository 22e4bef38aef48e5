"""Hundreds of functions are made in turn, as by a template engine. Each works for a millisecond and
is freed. A profiler that holds on to their code keeps all that it refers to, and grows without end.
"""
import gc

import flametest

STRETCHES, FIRST_ROUND_STRETCH, FIRST_ROUND_SAMPLES, MOST_GROWTH = 6, 40, 200, 3
CONSTANT_BYTES = 256 << 10
LIFETIME_MS = 1


def spin_after_churn(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def template_work() -> None:
    for rounds in case.phase("generated", share=LIFETIME_MS / case.options.cpu_ms):
        for _ in range(rounds * 50):
            pass


def use_function(number: int) -> None:
    constants = (*template_work.__code__.co_consts, bytes([number % 255 + 1]) * CONSTANT_BYTES)
    flametest.altered(template_work, co_name=f"generated_{number}", co_consts=constants)()


with flametest.Case() as case:
    # A longer round has more of them, so that a large cache gets to fill.
    growth = case.options.cpu_ms * case.options.hz / 1000 / FIRST_ROUND_SAMPLES
    stretch = int(FIRST_ROUND_STRETCH * min(max(growth, 1), MOST_GROWTH))
    case.gate()
    for done in range(1, STRETCHES * stretch + 1):
        use_function(done)
        if done % stretch == 0:
            gc.collect()  # without the GIL, only the collector frees code
            case.checkpoint(done)
    for count in case.phase("afterwards"):
        spin_after_churn(count)
