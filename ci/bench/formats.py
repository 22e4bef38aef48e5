"""The time and memory to read and to judge a profile, at a usual size and at ten times that."""
import gzip
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..messages import pprof_profile
from .measure import Figure, at_most

FUNCTIONS = 20_000
PPROF_STACKS = 30_000
PERF_STACKS = 2_000
PERF_BYTES = 100_000_000
REPEATS = 3


@dataclass(order=True)
class Cost:
    seconds: float
    megabytes: float


def measure(command: list[str], feed: Iterable[bytes] = (), status: int = 0) -> Cost:
    """GNU time forks the command, so this process's own memory is not counted as its peak."""
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.monotonic()
        with subprocess.Popen(["time", "-q", "-f", "%M", "-o", peak.name, *command],
                              stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
            assert process.stdin
            process.stdin.writelines(feed)
        if process.returncode != status:
            sys.exit(f"{' '.join(command)}: exit {process.returncode}")
        return Cost(time.monotonic() - start, int(peak.read()) / 1000)


def best(command: list[str], status: int = 0) -> Cost:
    return min(measure(command, status=status) for _ in range(REPEATS))


def stacks(count: int) -> Iterator[list[int]]:
    """Each is the leaf first, and shares its callers with the one before, as in a real profile."""
    chance = random.Random(1)
    stack: list[int] = []
    for _ in range(count):
        del stack[chance.randint(0, 30):]
        stack += (chance.randint(1, FUNCTIONS) for _ in range(chance.randint(8, 16)))
        yield stack[::-1]


def name(function: int) -> str:
    return f"example::module{function % 97}::function{function}"


def pprof(stack_count: int) -> bytes:
    strings = ["", "samples", "count", "/no/app", *map(name, range(1, FUNCTIONS + 1))]
    functions = range(1, FUNCTIONS + 1)
    profile = pprof_profile(
        sample_type=[{"type": 1, "unit": 2}],
        sample=({"location_id": stack, "value": [1]} for stack in stacks(stack_count)),
        mapping=[{"id": 1, "memory_limit": 1 << 30, "filename": 3, "has_functions": True}],
        location=({"id": i, "mapping_id": 1, "address": 16 * i, "line": [{"function_id": i}]}
                  for i in functions),
        function=({"id": i, "name": 3 + i} for i in functions),
        string_table=map(str.encode, strings))
    return gzip.compress(profile.SerializeToString(), compresslevel=1)


def perf_script(size: int) -> Iterator[bytes]:
    block = "".join(
        f"app  4242/4243  [001]  1000.{number:06}:    1003009 cpu-clock: \n"
        + "".join(f"\t{16 * i:16x} {name(i)}+0x1f (/usr/lib/libexample.so.1)\n" for i in stack)
        + "\n" for number, stack in enumerate(stacks(PERF_STACKS))).encode()
    return (block for _ in range(-(-size // len(block))))


def benchmark(build: Path) -> Iterator[Figure]:
    show = [str(build / "bin/flametest"), "show"]
    # No stack is the case's, so each is also weighed as a suspect, and the verdict is exit 1.
    verify = [show[0], "verify", "basics/one-thread"]

    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "profile.pb.gz")
        Path(path).write_bytes(pprof(PPROF_STACKS))
        usual, judged = best([*show, path]), best([*verify, path], status=1)
        Path(path).write_bytes(pprof(10 * PPROF_STACKS))
        large, judged_large = best([*show, path]), best([*verify, path], status=1)
        go = best(["go", "tool", "pprof", "-top", path])
    short = measure([*show, "-"], perf_script(PERF_BYTES))
    long = measure([*show, "-"], perf_script(10 * PERF_BYTES))

    yield at_most(f"time for a pprof file of {10 * PPROF_STACKS:,} stacks, {large.seconds:.1f} s, "
                  "against `go tool pprof -top`", large.seconds / go.seconds, 0.5)
    # Linear growth is 10; the rest is for noise, and for tables that outgrow the processor's cache.
    yield at_most("that time, against a tenth of the stacks",
                  large.seconds / usual.seconds, 12, "{:.1f}")
    yield at_most(f"its memory, {large.megabytes:.0f} MB, against a tenth of the stacks",
                  large.megabytes / usual.megabytes, 10, "{:.1f}")
    yield at_most(f"time to verify it, {judged_large.seconds:.1f} s, against a tenth of the stacks",
                  judged_large.seconds / judged.seconds, 12, "{:.1f}")
    yield at_most(f"time for 1 GB of `perf script`, {long.seconds:.1f} s, against 100 MB",
                  long.seconds / short.seconds, 12, "{:.1f}")
    yield at_most(f"its memory, {long.megabytes:.0f} MB, against 100 MB",
                  long.megabytes / short.megabytes, 1.1)
