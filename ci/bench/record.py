"""The cost of flametest-record, beside that of perf. Needs root and a quiet machine."""
import math
import operator
import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Iterator

from .measure import Figure, at_most
from .profilers import (PERF_SCRIPT, Command, output_of, reference_counters, under_perf,
                        under_reference)

USUAL_HZ, HIGH_HZ = 997, 9973
REPEATS = 5
SLOWDOWN_ROUNDS = 100


def target(seconds: float) -> Command:
    return ["./interruptions", str(seconds)]


def target_in_python(seconds: float) -> Command:
    """The same, below twenty Python frames."""
    return ["/usr/bin/python3", "-c", "import ctypes\n"
            f"words = (ctypes.c_char_p * 2)(b'', b'{seconds}')\n"
            "def descend(depth):\n"
            "    descend(depth - 1) if depth else "
            "ctypes.CDLL('./interruptions.so').main(2, words)\n"
            "descend(20)"]


def on_every_core(seconds: float) -> Command:
    return ["sh", "-c", f"{' '.join(target(seconds))} & " * len(os.sched_getaffinity(0)) + "wait"]


def percent_taken(build: Path, folder: Path, hz: int, busy: Command,
                  rounds: int) -> tuple[float, float, float]:
    """What flametest-record, and what perf, takes from the target's time, and the 95% margin of
    their difference. A virtual machine's noise drifts, so short runs take turns."""
    commands = [busy, under_reference(build, hz, busy), under_perf(hz, busy)]
    percents: list[list[float]] = [[] for _ in commands]
    for _ in range(rounds):
        for index in random.sample(range(len(commands)), len(commands)):
            shares = map(float, output_of(commands[index], folder).split())
            percents[index].append(100 * statistics.mean(shares))
    alone, ours, perfs = (statistics.fmean(runs) for runs in percents)
    differences = map(operator.sub, percents[1], percents[2])
    return ours - alone, perfs - alone, 2 * statistics.stdev(differences) / math.sqrt(rounds)


def slowdown(build: Path, folder: Path, hz: int) -> Iterator[Figure]:
    # With every core busy there is no target: our unwinding then counts, and perf's comes later.
    for where, busy, rounds, has_target in [
            ("", target(0.4), SLOWDOWN_ROUNDS, True),
            (" below 20 Python frames", target_in_python(0.4), SLOWDOWN_ROUNDS, True),
            (" with every core busy", on_every_core(1), 2 * REPEATS, False)]:
        ours, perfs, margin = percent_taken(build, folder, hz, busy, rounds)
        yield Figure(f"slowdown at {hz:,} Hz{where} (perf: {perfs:.2f}%, margin {margin:.2f})",
                     f"{ours:.2f}%", "at most perf's" if has_target else "",
                     ours <= perfs or not has_target)


def loss(build: Path, folder: Path) -> Figure:
    output_of(under_reference(build, HIGH_HZ, on_every_core(5)), folder)
    counters = reference_counters(folder)
    return at_most(f"samples lost of {counters['samples.taken']:,}, at {HIGH_HZ:,} Hz with every "
                   "core busy", counters["samples.lost"], 0, "{:,}")


def seconds_for(folder: Path, *commands: Command) -> float:
    start = time.monotonic()
    for command in commands:
        output_of(command, folder)
    return time.monotonic() - start


def added_time(build: Path, folder: Path) -> Figure:
    rounds = [(seconds_for(folder, target(1)),
               seconds_for(folder, under_reference(build, USUAL_HZ, target(1))),
               seconds_for(folder, under_perf(USUAL_HZ, target(1)),
                           PERF_SCRIPT))
              for _ in range(REPEATS)]
    alone, ours, perfs = (1000 * statistics.median(times) for times in zip(*rounds))
    return at_most(f"time added to a 1 s command until the profile is on disk, {ours - alone:.0f} "
                   f"ms, against perf's {perfs - alone:.0f} ms",
                   (ours - alone) / (perfs - alone), 0.5)


def peak_mb(build: Path, folder: Path, seconds: float) -> float:
    profiler = subprocess.Popen(under_reference(build, HIGH_HZ, on_every_core(seconds)), cwd=folder,
                                stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, profiler.returncode, usage = os.wait4(profiler.pid, 0)
    if profiler.returncode != 0:
        raise SystemExit("flametest-record failed")
    return float(usage.ru_maxrss) / 1024


def benchmark(build: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = Path(__file__).resolve().with_name("interruptions.c")
        output_of(["gcc", "-O2", "-g", "-o", "interruptions", str(source)], folder)
        output_of(["gcc", "-O2", "-shared", "-fPIC", "-o", "interruptions.so", str(source)], folder)
        yield from slowdown(build, folder, USUAL_HZ)
        yield from slowdown(build, folder, HIGH_HZ)
        yield loss(build, folder)
        yield added_time(build, folder)
        short, long = peak_mb(build, folder, 2), peak_mb(build, folder, 20)
    yield at_most(f"peak memory at {HIGH_HZ:,} Hz, in MB", short, 150, "{:.0f}")
    yield at_most("that of a run ten times as long, against it", long / short, 1.05)
