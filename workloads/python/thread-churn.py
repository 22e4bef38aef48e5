"""One thread works while those of a native library come and go by the thousand. A profiler that
lists the threads and then looks at each finds one of them gone nearly every time."""
# part extension.so:
import flametest

extension = flametest.native_library("extension.so")


def spin_beside_churn(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


with flametest.Case() as case:
    case.gate()
    flametest.prove(extension.start_churn(), "the library could not start its threads")
    for count in case.phase("beside-churn"):
        spin_beside_churn(count)
    flametest.prove(extension.stop_churn() > 0, "no thread came and went")
