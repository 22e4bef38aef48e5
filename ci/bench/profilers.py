"""How the benchmarks of the reference profiler run it, and perf beside it."""
import json
import subprocess
from pathlib import Path

Command = list[str]


def output_of(command: Command, folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(command)} exited with {done.returncode}:\n{done.stderr}")
    return done.stdout


def under_reference(build: Path, hz: int, command: Command) -> Command:
    return [str(build / "bin/flametest-record"), "-F", str(hz), "--counters", "counters.json",
            "--", *command]


def under_perf(hz: int, command: Command) -> Command:
    """perf at its fastest: it neither looks for BPF programs nor collects build ids."""
    return ["perf", "record", "--quiet", "--no-bpf-event", "--no-buildid", "--call-graph", "dwarf",
            "-o", "perf.data", "-e", "cpu-clock", "-F", str(hz), "--", *command]


def reference_counters(folder: Path) -> dict[str, int]:
    counters: dict[str, int] = json.loads((folder / "counters.json").read_text())["global"]
    return counters


def whole_under_reference(build: Path, hz: int, command: Command, folder: Path) -> float:
    """The percentage of whole stacks. It prints what became of all."""
    output_of(under_reference(build, hz, command), folder)
    counters = reference_counters(folder)
    print(*(f"{counter} {count}" for counter, count in counters.items()
            if counter.startswith("unwind.") and count), sep=", ")
    return 100 * counters["unwind.complete"] / counters["samples.taken"]


PERF_SCRIPT = ["perf", "script", "-i", "perf.data", "--no-inline"]
# perf does not say whether it reached the root. A stripped program's _start has no name, so the
# frame inside it counts too.
ROOTS = {"_start", "_dl_start", "_dl_start_user", "__libc_start_main", "__libc_start_main_impl",
         "start_thread", "clone", "clone3", "__clone", "__clone3"}
