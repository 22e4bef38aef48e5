"""The case of ci/tests/test_protocol.py."""
import os

import flametest


def work(share: float) -> None:
    for rounds in case.phase("work", share):
        sum(range(rounds))


with flametest.Case() as case:
    course, reason = os.environ["COURSE"], os.environ["REASON"]
    if course == "hasty":
        work(1)
    case.gate()
    work(1)
    work(0.5)
    case.fact("sum", 2)
    case.fact("sum", 3)
    if course == "skip":
        raise flametest.Skip(reason)
    if course == "harmed":
        raise flametest.Harmed(reason)
    flametest.prove(course != "broken", reason)
