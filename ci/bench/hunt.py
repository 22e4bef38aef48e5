"""How many stacks a hunt judges in a minute, and how long a finding takes to shrink."""
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Iterator

from .measure import Figure, at_most

# Frame pointers alone, claimed as if they were unwind tables: a profiler with many bugs.
BUGGY = ["--launch", "perf record -q --no-bpf-event -e cpu-clock -F {hz} -g -o {tmp}/perf.data "
         "-- {command}", "--export", "perf script -i {tmp}/perf.data"]


def hunt(build: Path, minutes: int, *options: str) -> Any:
    with tempfile.TemporaryDirectory() as out:
        done = subprocess.run([build / "bin/flametest", "hunt", "--seed", "1", "--out", out,
                               "--minutes", str(minutes), *options], check=False)
        if done.returncode not in (0, 1):
            sys.exit("the hunt has no verdict")
        return json.loads(Path(out, "hunt.json").read_bytes())


def benchmark(build: Path) -> Iterator[Figure]:
    clean = hunt(build, 2)
    rate = clean["stacks"] * 60 / clean["seconds"]
    yield Figure("stacks judged in a minute under `reference`", f"{rate:,.0f}", "at least 1,000",
                 rate >= 1000)
    findings = hunt(build, 3, *BUGGY)["findings"]
    seconds = [finding["shrink_seconds"] for finding in findings if finding["shrunk"]]
    if not seconds:
        sys.exit("no finding has shrunk")
    yield at_most(f"median seconds to shrink, of {len(seconds)} findings in perf with frame "
                  "pointers alone", statistics.median(seconds), 60, "{:.1f}")
