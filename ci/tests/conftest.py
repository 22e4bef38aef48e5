"""Fixtures for the end-to-end tests, which use the built commands as a user would."""
import os
import subprocess
from pathlib import Path

import pytest

from runs import Tracks
from support import SAMPLES, bpf_problem, in_ci


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    """Each test starts in an empty folder outside the checkout, with a cache of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    # With an empty cache, Go would first compile its standard library.
    monkeypatch.setenv("GOCACHE", os.environ.get("GOCACHE", str(Path.home() / ".cache/go-build")))


@pytest.fixture(scope="session")
def bpf():
    problem = bpf_problem()
    if problem:
        (pytest.fail if in_ci() else pytest.skip)(f"this machine cannot load BPF: {problem}")


@pytest.fixture(scope="session")
def samples():
    if not SAMPLES.is_dir():
        pytest.skip("outside the repository: the folder of public sample profiles")
    return SAMPLES


@pytest.fixture
def tracks(tmp_path):
    return Tracks(tmp_path)


@pytest.fixture
def namespaces():
    if subprocess.run(["unshare", "-mnpf", "true"], capture_output=True).returncode != 0:
        pytest.skip("confinement needs root")
