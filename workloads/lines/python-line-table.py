"""The time is spent on known lines of a function with gaps and statements of several lines, for
which the line table needs its long forms and steps backwards."""
import flametest


def spin_for_early(rounds: int) -> int:
    return sum(range(rounds * 100))  # line=python-leaf


def spin_for_late(rounds: int) -> int:
    return sum(range(rounds * 100))


def long_function(rounds: int, is_late: bool) -> list[int]:
    results = [
        rounds,

        -rounds,
    ]
    if not is_late:
        results.append(
            max(
                spin_for_early(rounds),  # line=python-early
                0,
            )
        )
        return results

    # No code is on these lines,
    # so the next entry of the table
    # has to step over them all.

    while len(results) < 3:
        results.append(spin_for_late(rounds))  # line=python-late
    return results


with flametest.Case() as case:
    case.gate()
    for count in case.phase("early"):
        long_function(count, is_late=False)
    for count in case.phase("late"):
        long_function(count, is_late=True)
