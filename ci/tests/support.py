"""Where the built files are, and how the tests run them."""
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("FLAMETEST_BUILD", "build")
FLAMETEST = BUILD / "bin/flametest"
RECORD = BUILD / "bin/flametest-record"
WORKLOADS = BUILD / "workloads"
SAMPLES = ROOT.parent / "shared/samples"


def in_ci():
    return os.environ.get("CI", "") not in ("", "false")


def run(*command, status=0, timeout=120, **options):
    """Runs a command to its end, and asserts its exit status unless that is None."""
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                          errors="replace", timeout=timeout, **options)
    if status is not None:
        assert done.returncode == status, f"exit {done.returncode}\n{done.stdout}\n{done.stderr}"
    return done


def flametest(*arguments, **options):
    return run(FLAMETEST, *arguments, **options)


def need_tool(name):
    """ci/setup installs every tool that a test uses, so in CI a missing one is a failure."""
    if not shutil.which(name):
        (pytest.fail if in_ci() else pytest.skip)(f"{name} is not installed")


def bpf_problem():
    if not RECORD.exists():
        return "flametest-record is not built"
    done = run(RECORD, "--check", status=None)
    return done.stderr.strip() if done.returncode else None
