"""The program watches itself through sys.monitoring, as a debugger before the profiler attaches and
as a coverage tool after it. That rewrites the instructions of the functions that it watches."""
# since: 3.12
import sys
from types import CodeType
from typing import Callable

import flametest

monitoring = getattr(sys, "monitoring")
lines_seen: list[int] = []


def spin_under_debugger(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def spin_under_coverage(rounds: int) -> None:
    for _ in range(rounds * 50):
        pass


def watched_call(leaf: Callable[[int], None], rounds: int) -> None:
    leaf(rounds)  # line=watched-call


def note_line(code: CodeType, line: int) -> None:
    lines_seen.append(line)


def take_tool(tool: int) -> None:
    try:
        monitoring.use_tool_id(tool, "the program's own")
    except ValueError as error:
        raise flametest.Harmed(f"the program was refused a tool's id: {error}") from None
    monitoring.register_callback(tool, monitoring.events.LINE, note_line)
    monitoring.set_local_events(tool, watched_call.__code__, monitoring.events.LINE)


def work_as_tool(tool: int, phase: str, leaf: Callable[[int], None]) -> None:
    lines_seen.clear()
    calls = 0
    for rounds in case.phase(phase):
        watched_call(leaf, rounds)
        calls += 1
    case.fact("lines_missed", abs(calls - len(lines_seen)))
    monitoring.set_local_events(tool, watched_call.__code__, 0)


with flametest.Case() as case:
    take_tool(monitoring.DEBUGGER_ID)
    case.gate()
    work_as_tool(monitoring.DEBUGGER_ID, "early", spin_under_debugger)
    take_tool(monitoring.COVERAGE_ID)
    work_as_tool(monitoring.COVERAGE_ID, "late", spin_under_coverage)
