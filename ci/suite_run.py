"""Running the suite from a script, and reading its results."""
import json
import os
import re
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

ADAPTERS = Path(__file__).resolve().parent.parent / "harness/adapters"


@dataclass
class SuiteRun:
    status: int
    seconds: float
    cases: list[dict[str, Any]]  # the entries of results.json
    whole_run: list[dict[str, Any]]
    output: bytes  # of a quiet run


def run_suite(build: Path, out: Path, *arguments: object, quiet: bool = False,
              variables: dict[str, str] | None = None) -> SuiteRun:
    return run_command([build / "bin/flametest", "run", "--out", out, *arguments], out, quiet,
                       variables)


def run_command(command: list[object], out: Path, quiet: bool,
                variables: dict[str, str] | None) -> SuiteRun:
    """One that leaves a run's results in `out`."""
    results = out / "results.json"
    results.unlink(missing_ok=True)
    started = time.monotonic()
    done = subprocess.run([str(word) for word in command], env={**os.environ, **(variables or {})},
                          stdout=subprocess.PIPE if quiet else None,
                          stderr=subprocess.STDOUT if quiet else None)
    seconds = time.monotonic() - started
    written = json.loads(results.read_text()) if results.exists() else {}
    return SuiteRun(done.returncode, seconds, written.get("cases", []),
                    written.get("findings", []), done.stdout or b"")


def list_cases(build: Path, *arguments: str) -> list[dict[str, Any]]:
    listing = subprocess.run([str(build / "bin/flametest"), "list", "--json", *arguments],
                             capture_output=True, check=True).stdout
    cases: list[dict[str, Any]] = json.loads(listing)
    return cases


def describe_adapters(build: Path) -> dict[str, dict[str, Any]]:
    """The bundled adapters by name, each with what it inherits."""
    answer = subprocess.run([str(build / "bin/flametest"), "doctor", "--json", "--no-probe"],
                            stdout=subprocess.PIPE, check=True).stdout
    return {adapter["name"]: adapter for adapter in json.loads(answer)["adapters"]}


def runs_only_in_a_guest(adapter: str) -> bool:
    keys = yaml.safe_load((ADAPTERS / f"{adapter}.yaml").read_bytes())
    if "confine" not in keys and "extends" in keys:
        return runs_only_in_a_guest(keys["extends"])
    return bool(keys.get("confine") == "guest")


def baseline_of(adapter: str) -> Path:
    return ADAPTERS / f"{adapter}.baseline"


def listed_failures(baseline: Path) -> list[tuple[str, str]]:
    """The case and the check of each entry that allows a failure. Either may be a glob."""
    text = baseline.read_text() if baseline.exists() else ""
    return re.findall(r"^ +(\S+) (\S+): (?:pass or )?fail\b", text, re.MULTILINE)
