"""Installs a release of a profiler by name, and runs the suite under it."""
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from ..suite_run import SuiteRun, list_cases, run_command, run_suite
from .fixes import HERE, Release

PEERS = Path(os.environ.get("FLAMETEST_PEERS", "/opt/flametest-peers"))


def folder_of(release: Release) -> Path:
    profiler = release.profiler
    if release.version == profiler.pinned:
        return PEERS
    return PEERS / f"{profiler.peer or profiler.conda}@{release.version}"


def install(release: Release) -> bool:
    profiler, folder = release.profiler, folder_of(release)
    if profiler.peer:
        command = [str(HERE.parent / "peers/install"),
                   profiler.peer if folder == PEERS else folder.name]
    elif folder == PEERS or (folder / "conda-meta/history").exists():
        return True
    else:
        command = ["env", "micromamba", "create", "--quiet", "--yes", "--prefix", str(folder),
                   "--override-channels", "--channel", "conda-forge",
                   f"{profiler.conda}=={release.version}"]
    return subprocess.run(command).returncode == 0


def needs_a_guest(release: Release) -> bool:
    profiler = release.profiler
    return release.version != profiler.pinned and profiler.adapter_keys.get("confine") == "guest"


def to_build(build: Path, cases: list[str]) -> list[str]:
    """The cases that an installation does not have built, and the controls that a run adds."""
    ids = set()
    for case in list_cases(build, *cases):
        name, colon, variant = case["id"].partition(":")
        if case["runtime"] != "native":
            ids |= {f"{case['runtime']}/control", f"{case['runtime']}/control{colon}{variant}"}
        if colon or not (HERE.parent.parent / f"workloads/{name}.c").exists():
            ids.add(case["id"])
    return sorted(ids)


def run_in_guest(adapter: Path, build: Path, out: Path, cases: list[str], repeat: int,
                 variables: dict[str, str]) -> SuiteRun:
    subprocess.run(["packaging/install", build, build / "staged"], check=True)
    shutil.rmtree(out, ignore_errors=True)
    with tempfile.TemporaryDirectory() as files:
        shutil.copy(adapter, files)
        return run_command([HERE.parent / "machines/boot", "--prefix", build / "staged",
                            "--cache", build / "machines", "--out", out, "--files", files,
                            "--built", " ".join(to_build(build, cases)), "--", "--profiler",
                            f"./{adapter.name}", "--repeat", repeat, *cases],
                           out, quiet=True, variables=variables)


def run_under(release: Release, build: Path, out: Path, cases: list[str], repeat: int) -> SuiteRun:
    def filled_in(value: object) -> str:
        return json.dumps(value).replace("{release}", json.dumps(str(folder_of(release)))[1:-1])

    profiler = release.profiler
    keys = {"extends": release.adapter, "version": ["echo", release.version]}
    variables = {"FLAMETEST_PEERS": str(folder_of(release))}
    if release.version != profiler.pinned:
        keys |= profiler.adapter_keys
        variables |= json.loads(filled_in(profiler.variables))
    adapter = out.parent / f"{release}.yaml"
    adapter.parent.mkdir(parents=True, exist_ok=True)
    adapter.write_text(filled_in(keys))
    if needs_a_guest(release):
        return run_in_guest(adapter, build, out, cases, repeat, variables)
    return run_suite(build, out, "--profiler", adapter, "--repeat", repeat, *cases, quiet=True,
                     variables=variables)
