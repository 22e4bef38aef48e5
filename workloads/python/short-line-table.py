"""A tool that rewrites bytecode has left line tables that end too soon: inside an entry, inside a
number, and before the first entry. The functions run as ever, on no line that anyone can know."""
# generated: rewritten_caller
import sys

import flametest

LONG_FORM, ONE_LINE_FORM, NUMBER_GOES_ON = 0x80 | 14 << 3, 0x80 | 11 << 3, 0x40
# Before 3.11 an entry is two bytes, so each of these is half of one or more.
TABLES = [bytes([LONG_FORM, 2]), bytes([LONG_FORM, NUMBER_GOES_ON, NUMBER_GOES_ON]),
          bytes([ONE_LINE_FORM]), b""]
FIELD = "co_linetable" if sys.version_info >= (3, 10) else "co_lnotab"


def spin_under_short_table(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_afterwards(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def rewritten_caller(rounds: int) -> None:
    spin_under_short_table(rounds)


with flametest.Case() as case:
    callers = [flametest.altered(rewritten_caller, **{FIELD: table}) for table in TABLES]
    case.gate()
    for caller in callers:
        for count in case.phase("short", share=1 / len(callers)):
            caller(count)
    for count in case.phase("afterwards"):
        spin_afterwards(count)
