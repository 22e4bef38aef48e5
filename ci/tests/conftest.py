"""Fixtures for the end-to-end tests, which use the built commands as a user would."""
import os
import subprocess
from pathlib import Path

import pytest

from ci.suite_run import list_cases
from runs import Tracks
from support import BUILD, SAMPLES, WORKLOADS, bpf_problem, in_ci

# The workers take whole files. These start first, so that none is left with one at the end.
LONG_FILES = ["test_hunt", "test_run_agents", "test_run_buggy_profilers", "test_padata",
              "test_sigprof", "test_run_baseline", "test_languages", "test_builder", "test_costs",
              "test_run_adapters", "test_run_command", "test_record", "test_record_stacks",
              "test_report_page", "test_workloads"]


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [*LONG_FILES, item.path.stem].index(item.path.stem))


@pytest.fixture(scope="session")
def cache_of_builds(tmp_path_factory):
    """What the tests build of their own is thrown away. The bundled cases are built only once, in
    the user's cache, for all workers and for the run of the suite."""
    cache = tmp_path_factory.mktemp("cache")
    (cache / "flametest").mkdir()
    folders = {Path(case["path"]).parents[1] for case in list_cases(BUILD, "--all-builds")}
    folders -= {WORKLOADS.resolve()}
    for shared in folders | {folder.with_name("libraries") for folder in folders}:
        shared.mkdir(parents=True, exist_ok=True)
        (cache / "flametest" / shared.name).symlink_to(shared)
    return cache


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch, cache_of_builds):
    """Each test starts in an empty folder outside the checkout."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache_of_builds))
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
