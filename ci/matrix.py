"""Runs the suite under each bundled profiler that is installed, against its baseline, and writes
the matrix. Arguments after "--" go to `flametest run`."""
import argparse
import contextlib
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Generator, Iterable, Iterator

import yaml

from .suite_run import ADAPTERS, baseline_of, run_suite

PARANOID = Path("/proc/sys/kernel/perf_event_paranoid")


@contextlib.contextmanager
def permissions_for(adapter: str) -> Iterator[None]:
    """Some profilers read this setting and refuse even root; their adapters' remedies say so."""
    remedy = yaml.safe_load((ADAPTERS / f"{adapter}.yaml").read_text()).get("remedy", "")
    before = PARANOID.read_text()
    lowered = PARANOID.name in remedy and int(before) > 1 and os.access(PARANOID, os.W_OK)
    if lowered:
        PARANOID.write_text("1")
    try:
        yield
    finally:
        if lowered:
            PARANOID.write_text(before)


def why_it_cannot_run(build: Path, adapter: str) -> str | None:
    answers = subprocess.run([str(build / "bin/flametest"), "doctor", "--profiler", adapter],
                             capture_output=True, text=True).stdout
    # A profiler that is installed and fails the control is not left out: its run shows that.
    return None if "The control" in answers else answers


def each_usable(build: Path, adapters: Iterable[str]) -> Generator[str, None, None]:
    """Each has the permissions that it needs until the next is asked for."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the setting is restored
    for adapter in adapters:
        print(f"== {adapter}", flush=True)
        with permissions_for(adapter):
            if problem := why_it_cannot_run(build, adapter):
                print(f"{problem}{adapter} is left out.", flush=True)
            else:
                yield adapter


def parse_arguments(description: str) -> tuple[Path, list[str], list[str]]:
    """The build folder, the adapters, and what follows "--"."""
    words = [*sys.argv[1:], "--"]
    own, passed_on = words[:words.index("--")], words[words.index("--") + 1:-1]
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("adapters", nargs="*",
                        default=sorted((path.stem for path in ADAPTERS.glob("*.yaml")),
                                       key=lambda name: (not name.startswith("reference"), name)))
    arguments = parser.parse_args(own)
    return arguments.build, arguments.adapters, passed_on


def main() -> int:
    build, adapters, passed_on = parse_arguments(__doc__)
    folders, surprises = [], []
    with contextlib.closing(each_usable(build, adapters)) as usable:
        for adapter in usable:
            folders.append(build / "matrix" / adapter)
            known = ["--baseline", baseline_of(adapter)] if baseline_of(adapter).exists() else []
            if run_suite(build, folders[-1], "--profiler", adapter, "--strict", *known,
                         *passed_on).status != 0:
                surprises.append(adapter)

    for name in ("matrix.html", "matrix.md"):
        report = build / "matrix" / name
        subprocess.run([build / "bin/flametest", "report", *folders, "--out", report],
                       check=True)
        print(f"wrote {report}")
    if surprises:
        print(f"not as their baselines say: {', '.join(surprises)}")
    return 1 if surprises else 0


if __name__ == "__main__":
    sys.exit(main())
