"""Running the suite from a script, and reading its results."""
import json
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ADAPTERS = Path(__file__).resolve().parent.parent / "harness/adapters"


@dataclass
class SuiteRun:
    status: int
    seconds: float
    cases: list[dict[str, Any]]  # the entries of results.json


def run_suite(build: Path, out: Path, *arguments: object, quiet: bool = False) -> SuiteRun:
    command = [build / "bin/flametest", "run", "--out", out, *arguments]
    results = out / "results.json"
    results.unlink(missing_ok=True)
    started = time.monotonic()
    done = subprocess.run([str(word) for word in command],
                          stdout=subprocess.DEVNULL if quiet else None)
    seconds = time.monotonic() - started
    cases = json.loads(results.read_text())["cases"] if results.exists() else []
    return SuiteRun(done.returncode, seconds, cases)


def list_cases(build: Path, *arguments: str) -> list[dict[str, Any]]:
    listing = subprocess.run([str(build / "bin/flametest"), "list", "--json", *arguments],
                             capture_output=True, check=True).stdout
    cases: list[dict[str, Any]] = json.loads(listing)
    return cases


def baseline_of(adapter: str) -> Path:
    return ADAPTERS / f"{adapter}.baseline"
